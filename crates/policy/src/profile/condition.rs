//! A rule's `match`.

use std::{fmt, sync::Arc};

use serde_json::{Number, Value};

use super::Pattern;

/// A test on the values of an event and its session.
#[derive(Debug, Clone, PartialEq)]
pub enum Condition {
    /// `"*"`, which always holds.
    Always,
    /// An operator on the value under a key. Inside `some` and `every` the key leads into the item,
    /// and is empty for the item itself.
    Test(Key, Operator),
    /// Every one of these.
    All(Vec<Condition>),
    /// At least one of these.
    Any(Vec<Condition>),
    /// The opposite of this.
    Not(Box<Condition>),
}

impl Condition {
    /// Whether `wanted` holds for any test in it, leaving out those on a list's items.
    pub fn has_test(&self, wanted: &impl Fn(&Key, &Operator) -> bool) -> bool {
        self.find_test(&|key, operator| wanted(key, operator).then_some(())).is_some()
    }

    /// The first thing that `find` makes of a test in it, leaving out those on a list's items.
    pub(crate) fn find_test<T>(&self, find: &impl Fn(&Key, &Operator) -> Option<T>) -> Option<T> {
        match self {
            Self::Always => None,
            Self::Test(key, operator) => find(key, operator),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().find_map(|part| part.find_test(find))
            }
            Self::Not(part) => part.find_test(find),
        }
    }
}

/// What a value is tested for.
#[derive(Debug, Clone, PartialEq)]
pub enum Operator {
    /// That it is there, or that it is not.
    Exists(bool),
    /// That it equals this.
    Eq(Value),
    /// That it equals one of these.
    Member(Vec<Value>),
    /// That it starts with this text.
    Prefix(String),
    /// That it is this path, or under it.
    PathPrefix(String),
    /// That it has this text in it.
    Contains(String),
    /// That all of it matches this glob.
    Glob(Pattern),
    /// That part of it matches this regex.
    Regex(Pattern),
    /// That it is more than this.
    Gt(Number),
    /// That it is this or more.
    Gte(Number),
    /// That it is less than this.
    Lt(Number),
    /// That it is this or less.
    Lte(Number),
    /// That some item of it passes.
    Some(Box<Condition>),
    /// That every item of it passes.
    Every(Box<Condition>),
}

/// The way to a value: the names of nested keys, outermost first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) Arc<[String]>);

impl Key {
    /// Its names.
    pub fn segments(&self) -> &[String] {
        &self.0
    }

    /// The label that it names, if it is a key of the event.
    pub(crate) fn label(&self) -> Option<&str> {
        match &*self.0 {
            [root, name] if root == "labels" => Some(name),
            _ => None,
        }
    }

    /// Whether it is `machine.repository`.
    pub(crate) fn is_repository(&self) -> bool {
        *self.0 == ["machine", "repository"]
    }

    pub fn root(&self) -> &str {
        self.0.first().map_or("", String::as_str)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}
