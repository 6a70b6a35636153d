//! Reads a hook's payload, or as much of a bad one as says which point it is from.

use std::{fmt, io::Read};

use serde::{
    Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::{Map, Value};

use crate::error::{Context, Error, Result};

/// Far over the limit of an event, since the result of an edit may repeat the whole file.
const MAX_MIB: u64 = 256;
/// The fields that decide the form of an answer, and where it is logged.
const IDENTIFYING: [&str; 13] = [
    "hookEventName",
    "hookName",
    "sessionId",
    "toolName",
    "timestamp",
    "tool_use_id",
    "transcript_path",
    "hook_event_name",
    "point",
    "tool_name",
    "cursor_version",
    "session_id",
    "conversation_id",
];

/// What could not be read of a payload.
pub(super) enum ReadFault {
    /// Bytes that are not UTF-8, which are now U+FFFD.
    Bytes(Error),
    /// All but the identifying fields. A deny in the form of another point would block nothing.
    Body(Error),
}

pub(super) fn read(input: impl Read) -> (Value, Option<ReadFault>) {
    let mut bytes = Vec::new();
    let read = input.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes);
    let (text, fault) = match policy::text::decode(&bytes).context("the payload") {
        Ok(text) => (text, None),
        Err(error) => (String::from_utf8_lossy(&bytes), Some(ReadFault::Bytes(error))),
    };
    match read.context("the payload cannot be read").and_then(|size| parse(&text, size)) {
        Ok(payload) => (payload, fault),
        Err(error) => {
            let mut fields = Map::new();
            let _ = serde_json::Deserializer::from_str(&text)
                .deserialize_map(IdentifyingFields(&mut fields));
            (Value::Object(fields), Some(ReadFault::Body(error)))
        }
    }
}

fn parse(text: &str, size: usize) -> Result<Value> {
    if size as u64 > MAX_MIB << 20 {
        return Err(Error::new(format!("the payload is over the limit of {MAX_MIB} MiB")));
    }
    let payload: Value = api::json::from_str(text)
        .or_else(|_| api::json::from_str(&api::json::without_lone_surrogates(text)))
        .context("the payload is not JSON that can be judged")?;
    // Cursor and Copilot CLI send some calls' arguments as JSON inside a string.
    let inner = payload["tool_input"].as_str().or(payload["toolArgs"].as_str()).unwrap_or_default();
    api::json::refuse_reserved_keys(inner).context("the arguments cannot be judged")?;
    Ok(payload)
}

/// Keeps the identifying fields that come before a fault. Skipping has no limit of depth.
struct IdentifyingFields<'a>(&'a mut Map<String, Value>);

impl<'de> Visitor<'de> for IdentifyingFields<'_> {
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
