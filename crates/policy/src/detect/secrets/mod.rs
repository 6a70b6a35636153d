//! Finds secrets by their shape, by the name that they are given, and by their place in a command.

mod assignment;
mod assignments;
mod clues;
mod commands;
mod encoded;
mod escapes;
mod formats;
mod headers;
mod in_json;
mod in_text;
mod names;
mod private_keys;
mod values;

pub(super) use in_json::{may_have_manifest, redact};
pub(super) use in_text::{find, reach};
pub(super) use names::is_secret_name;
pub(super) use values::Caution;
