//! Reads JSON from outside strictly, so that what is judged is what a tool would act on.

use std::borrow::Cow;

use memchr::memchr_iter;
use serde::{Deserialize, de::Error as _};
use serde_json::Error;

/// serde_json reads an object that has such a key as the value that the key's string spells.
const RESERVED_KEYS: [&str; 2] = ["$serde_json::private::Number", "$serde_json::private::RawValue"];

/// Like [`serde_json::from_str`], but refuses a repeated key, of which programs keep either the
/// first or the last, and what [`refuse_reserved_keys`] does.
pub fn from_str<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    let value = serde_json::from_str(json);
    let mut objects: Vec<Vec<Key>> = Vec::new();
    for mark in marks(json) {
        match mark {
            Mark::Key(key) => {
                key.refuse_if_reserved()?;
                if let Some(keys) = objects.last_mut() {
                    keys.push(key);
                }
            }
            // What is no JSON has a better error, and may nest without end.
            _ if value.is_err() => {}
            Mark::Open => objects.push(Vec::new()),
            Mark::Close => {
                let mut keys = objects.pop().unwrap_or_default();
                keys.sort_unstable();
                if keys.windows(2).any(|pair| pair[0] == pair[1]) {
                    return Err(Error::custom("an object has the same key twice"));
                }
            }
        }
    }
    value
}

/// Refuses an object that serde_json would read as something else.
pub fn refuse_reserved_keys(json: &str) -> Result<(), Error> {
    marks(json).try_for_each(|mark| match mark {
        Mark::Key(key) => key.refuse_if_reserved(),
        Mark::Open | Mark::Close => Ok(()),
    })
}

/// Replaces each half of a surrogate pair that stands alone by U+FFFD.
///
/// JavaScript writes half an emoji when it cuts a string. In UTF-8, it makes that U+FFFD too.
pub fn without_lone_surrogates(json: &str) -> String {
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

enum Mark<'a> {
    Open,
    Key(Key<'a>),
    Close,
}

/// The objects' braces and keys. A visitor could not tell a reserved key from a real number, and
/// would unescape every long text a second time.
fn marks(json: &str) -> impl Iterator<Item = Mark<'_>> {
    let (bytes, mut at) = (json.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match bytes.get(start)? {
                b'{' => return Some(Mark::Open),
                b'}' => return Some(Mark::Close),
                b'"' => at += string_length(&bytes[at..])? + 1,
                _ => continue,
            }
            if bytes[at..].trim_ascii_start().starts_with(b":")
                && let Ok(key) = serde_json::from_str(&json[start..at])
            {
                return Some(Mark::Key(key));
            }
        }
    })
}

/// `rest` follows an opening quote.
fn string_length(rest: &[u8]) -> Option<usize> {
    let backslashes = |end: usize| rest[..end].iter().rev().take_while(|it| **it == b'\\').count();
    memchr_iter(b'"', rest).find(|quote| backslashes(*quote).is_multiple_of(2))
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl Key<'_> {
    fn refuse_if_reserved(&self) -> Result<(), Error> {
        match RESERVED_KEYS.contains(&&*self.0) {
            true => Err(Error::custom(format!("the key `{}` is reserved", self.0))),
            false => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    #[test]
    fn only_a_key_of_the_same_object_is_a_repeat() {
        let read = |json| super::from_str::<Value>(json).map(drop).map_err(|it| it.to_string());
        for json in [
            r#"{"a": {"a": 1}, "b": [{"a": 1}, {"a": 2}], "c": "a"}"#,
            r#"{"a": "}{\"a\": 1, \"a\": 2", "b": "\\", "c": "\\\"a\":"}"#,
        ] {
            assert_eq!(read(json), Ok(()));
        }
        for json in [r#"{"a": "\\", "b": {"c": "}"}, "a" : 2}"#, r#"[{"\"": 1, "\u0022": 2}]"#] {
            assert!(read(json).unwrap_err().contains("same key twice"), "{json}");
        }
        assert!(read(r#"{"a": 1, "a": "\"#).unwrap_err().contains("EOF"));
    }
}
