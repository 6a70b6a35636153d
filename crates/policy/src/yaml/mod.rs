//! YAML and JSON text as a tree that knows where each part came from.

mod colon;
mod load;
mod scalar;
mod syntax_error;
mod unclosed;

use std::borrow::Cow;

pub use load::parse;
pub(crate) use load::parse_leniently;
use serde_json::{Number, Value};

use crate::Span;

/// The most bytes that a profile's text may have.
pub const MAX_PROFILE_BYTES: usize = 4 << 20;

/// A value in the text.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Node<'a> {
    /// Its text, with any quotes or brackets. A block collection runs from its first `-` or key to
    /// the end of its last value. An omitted value is empty. A block scalar starts at its `|` or `>`.
    pub span: Span,
    /// How it is written.
    pub style: Style,
    /// What it holds.
    pub kind: Kind<'a>,
}

/// How a value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A scalar without quotes.
    Plain,
    /// A scalar in single or double quotes.
    Quoted,
    /// A collection laid out by indentation, or a scalar after `|` or `>`.
    Block,
    /// A collection in brackets.
    Flow,
    /// `*name`. The spans inside it are those of the anchored value.
    Alias,
}

/// What a node holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind<'a> {
    /// `null`, `~` or nothing.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A finite number, and how it is spelt.
    Number(Number, Cow<'a, str>),
    /// Any other scalar.
    Text(Cow<'a, str>),
    /// A sequence.
    List(Vec<Node<'a>>),
    /// A mapping, in the order written, with no key twice. The entries that `<<` merges in come last.
    Map(Vec<Entry<'a>>),
}

/// A key and its value.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The key, as text even if it looks like a number or a boolean.
    pub key: Cow<'a, str>,
    /// Where the key is.
    pub key_span: Span,
    /// The value.
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// Its text, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }

    /// How a string, a number or a boolean is spelt.
    pub fn as_word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) | Kind::Number(_, text) => Some(text),
            Kind::Bool(truth) => Some(if *truth { "true" } else { "false" }),
            _ => None,
        }
    }

    /// Its items, if it is a list.
    pub fn as_list(&self) -> Option<&[Node<'a>]> {
        match &self.kind {
            Kind::List(items) => Some(items),
            _ => None,
        }
    }

    /// Its entries, if it is a mapping.
    pub fn as_map(&self) -> Option<&[Entry<'a>]> {
        match &self.kind {
            Kind::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// The entry under `key`, if it is a mapping that has one.
    pub fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        self.as_map()?.iter().find(|entry| entry.key == key)
    }

    /// The value under `key`, if it is a mapping that has one.
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// Whether it is null or omitted.
    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null)
    }

    /// The same value as JSON.
    pub fn to_json(&self) -> Value {
        match &self.kind {
            Kind::Null => Value::Null,
            Kind::Bool(truth) => Value::Bool(*truth),
            Kind::Number(number, _) => Value::Number(number.clone()),
            Kind::Text(text) => Value::String(text.to_string()),
            Kind::List(items) => items.iter().map(Self::to_json).collect(),
            Kind::Map(entries) => {
                entries.iter().map(|entry| (entry.key.to_string(), entry.value.to_json())).collect()
            }
        }
    }
}
