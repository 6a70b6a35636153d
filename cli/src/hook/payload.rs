//! Reads a hook's payload, or as much of a bad one as says which point it is from.

use std::fmt;
use std::io::Read;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{Context, Result};
use crate::files;

/// Twice the limit of an event, since a payload repeats some of its text.
const MAX_MIB: u64 = 16;
/// The fields that decide the form of an answer.
const IDENTIFYING: [&str; 4] = ["hook_event_name", "point", "tool_name", "cursor_version"];

/// The payload, and whether it is whole. A deny in the form of another point would block nothing.
pub(super) fn read(input: impl Read) -> (Value, Result<()>) {
    let mut bytes = Vec::new();
    let read = input.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes);
    match read.context("the payload cannot be read").and_then(|_| parse(&bytes)) {
        Ok(payload) => (payload, Ok(())),
        Err(error) => {
            let mut fields = Map::new();
            let text = String::from_utf8_lossy(&bytes);
            let _ = serde_json::Deserializer::from_str(&text).deserialize_map(Salvage(&mut fields));
            (Value::Object(fields), Err(error))
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Value> {
    let text = files::read_all(bytes, MAX_MIB).context("the payload")?;
    serde_json::from_str(&text)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)))
        .context("the payload is not JSON")
}

/// JavaScript writes half an emoji when it cuts a string. In UTF-8, it makes that U+FFFD too.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(start) = rest.find('\\') {
        let (before, escape) = rest.split_at(start);
        mended.push_str(before);
        let (length, is_lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ if escape.starts_with(r"\\") => (2, false),
            _ => (1, false),
        };
        let (escape, after) = escape.split_at(length);
        mended.push_str(if is_lone { "\u{fffd}" } else { escape });
        rest = after;
    }
    mended + rest
}

/// Keeps the identifying fields that come before a fault. Skipping has no limit of depth.
struct Salvage<'a>(&'a mut Map<String, Value>);

impl<'de> Visitor<'de> for Salvage<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            if IDENTIFYING.contains(&key.as_str()) {
                self.0.insert(key, fields.next_value()?);
            } else {
                fields.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
