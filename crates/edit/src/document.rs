//! A profile's text as keys and values, and those written back into it.

use policy::yaml;
use serde_json::{Map, Value};

use crate::{
    layout,
    render::{self, Syntax},
    splice::Splicer,
};

/// Why a text was left as it is.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The text does not parse, or has another shape than a profile.
    #[error("the text is not laid out as a profile; mend it in the source first")]
    Unreadable,
    /// The profile has fewer rules.
    #[error("that rule is no longer there")]
    NoSuchRule,
    /// The profile has fewer tests.
    #[error("that test is no longer there")]
    NoSuchTest,
    /// The new text would not have meant exactly what was asked for.
    #[error("this part shares its text through a YAML anchor or tag; change it in the source")]
    Entangled,
}

/// The keys of a profile's text, valid or not. A text of only comments has none.
pub fn read(text: &str) -> Result<Value, EditError> {
    keys(&yaml::parse(text).map_err(|_| EditError::Unreadable)?).map(Value::Object)
}

/// `value` as YAML on one line, which [`yaml::parse`] reads back.
pub fn inline(value: &Value) -> String {
    render::inline(value, Syntax::Block)
}

/// `text` with `\n` at the end of every line.
pub(crate) fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// `text`, which parses as `root` and holds `old`, changed to hold `new`. It is yet to be read back.
pub(crate) fn rewritten(
    text: &str,
    root: &yaml::Node,
    old: &Map<String, Value>,
    new: &Map<String, Value>,
) -> Option<String> {
    if root.is_null() {
        let entries = render::entries(new, 0);
        return Some(entries.iter().fold(text.to_owned(), |text, entry| text + entry + "\n"));
    }
    let is_json = text[root.span.range()]
        .strip_prefix('{')
        .is_some_and(|inside| inside.trim_start().starts_with(['"', '}']));
    let splicer = Splicer { text, flow: if is_json { Syntax::Json } else { Syntax::Flow } };
    splicer.document(&layout::read(text, root), old, new)
}

pub(crate) fn keys(root: &yaml::Node) -> Result<Map<String, Value>, EditError> {
    match root.to_json() {
        Value::Object(keys) => Ok(keys),
        Value::Null => Ok(Map::new()),
        _ => Err(EditError::Unreadable),
    }
}
