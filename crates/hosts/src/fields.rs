//! Typed access to a payload's fields.

use serde_json::Value;

use crate::PayloadError;

/// The value at the dotted `path`, unless it is absent or null.
pub(super) fn find<'a>(payload: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(payload, Value::get).filter(|value| !value.is_null())
}

/// The string at `path`, unless it is absent or empty.
pub(super) fn optional(
    payload: &Value,
    path: &'static str,
) -> Result<Option<String>, PayloadError> {
    match find(payload, path) {
        None => Ok(None),
        Some(Value::String(text)) => Ok(Some(text.clone()).filter(|text| !text.is_empty())),
        Some(_) => Err(PayloadError::Field { field: path, expected: "a string" }),
    }
}

/// The first string that is at one of `paths`.
pub(super) fn any_of(
    payload: &Value,
    paths: &[&'static str],
) -> Result<Option<String>, PayloadError> {
    paths.iter().find_map(|path| optional(payload, path).transpose()).transpose()
}

pub(super) fn required(payload: &Value, path: &'static str) -> Result<String, PayloadError> {
    optional(payload, path)?.ok_or(PayloadError::Field { field: path, expected: "a string" })
}

/// An object of those of `keys` that the payload has.
pub(super) fn pick(payload: &Value, keys: &[&str]) -> Value {
    let present = keys.iter().filter_map(|&key| Some((key, find(payload, key)?.clone())));
    present.collect()
}
