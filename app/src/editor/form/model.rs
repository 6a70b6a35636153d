//! The value that a form fills in, and how its parts read as text.

use leptos::prelude::*;
use policy::yaml::{self, Kind, Style};
use serde_json::{Map, Value};

use super::faults::Faults;

/// A rule, a test or the settings, addressed by JSON pointers.
#[derive(Clone, Copy)]
pub(super) struct FormModel {
    pub(super) value: RwSignal<Value>,
    /// Fires when the form needs other fields.
    pub(super) shape: Trigger,
    pub(super) faults: Faults,
}

impl FormModel {
    pub(super) fn new(value: Value, faults: Faults) -> Self {
        Self { value: RwSignal::new(value), shape: Trigger::new(), faults }
    }

    /// Null if there is nothing.
    pub(super) fn get(self, pointer: &str) -> Value {
        self.value.read_untracked().pointer(pointer).cloned().unwrap_or_default()
    }

    /// Makes the maps on the way. Null removes the value, and the maps that this leaves empty.
    pub(super) fn put(self, pointer: &str, value: Value) {
        let keys: Vec<_> = pointer
            .split('/')
            .skip(1)
            .map(|key| key.replace("~1", "/").replace("~0", "~"))
            .collect();
        put(&mut self.value.write(), &keys, value);
    }

    /// Like [`Self::put`], for a change that calls for other fields.
    pub(super) fn reshape(self, pointer: &str, value: Value) {
        self.put(pointer, value);
        self.shape.notify();
    }
}

pub(super) fn child(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

fn put(target: &mut Value, keys: &[String], value: Value) {
    let Some((key, rest)) = keys.split_first() else { return *target = value };
    if let (Value::Array(items), Ok(index)) = (&mut *target, key.parse::<usize>()) {
        match items.get_mut(index) {
            Some(_) if rest.is_empty() && value.is_null() => drop(items.remove(index)),
            Some(item) => put(item, rest, value),
            None => items.push(value),
        }
        return;
    }
    if !target.is_object() {
        if value.is_null() {
            return;
        }
        *target = Value::Object(Map::new());
    }
    let is_removal = value.is_null();
    let inner = &mut target[key];
    put(inner, rest, value);
    if is_removal && (inner.is_null() || inner.as_object().is_some_and(Map::is_empty)) {
        _ = target.as_object_mut().map(|map| map.remove(key));
    }
}

/// A list's items, or the one value that stands for such a list.
pub(super) fn items(value: Value) -> Vec<Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        one => vec![one],
    }
}

/// One item stands by itself, unless it was in a list before.
pub(super) fn one_or_list(mut items: Vec<Value>, was_list: bool) -> Value {
    if items.len() > 1 || (was_list && !items.is_empty()) {
        items.into()
    } else {
        items.pop().into()
    }
}

/// For a field that holds text.
pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => edit::inline(other),
    }
}

pub(super) fn text_or_null(text: String) -> Value {
    if text.is_empty() { Value::Null } else { text.into() }
}

/// For a field that holds any value: a number, true or false, a list or a map is taken as one, and
/// quotes make it text.
pub(super) fn guess(text: &str) -> Value {
    let text = text.trim();
    let is_meant = |node: &yaml::Node| match node.kind {
        _ if node.span.range() != (0..text.len()) => false,
        Kind::Bool(_) | Kind::Number(..) => true,
        _ => matches!(node.style, Style::Quoted | Style::Flow),
    };
    yaml::parse(text).ok().filter(is_meant).map_or_else(|| text.into(), |node| node.to_json())
}

/// The text that [`guess`] reads as `value`.
pub(super) fn spell(value: &Value) -> String {
    match value.as_str() {
        Some(text) if guess(text) != *value || text.contains('\n') => value.to_string(),
        _ => as_text(value),
    }
}
