//! Secrets in a JSON value: in its strings, and those that only its structure shows.

use memchr::memmem;
use serde_json::{Map, Value};

use super::{
    assignments::{NAME_KEYS, VALUE_KEYS},
    commands, in_text,
    names::{self, Kind},
    values::{self, Caution},
};
use crate::detect::text::{is_among, replace_in};

/// Says whether anything changed.
pub(in crate::detect) fn redact(value: &mut Value, with: &str, caution: Caution) -> bool {
    let mut redactor = Redactor { with, caution, changed: false };
    redactor.visit(value, None);
    redactor.changed
}

/// Whether it may hold a Kubernetes Secret, at far less cost than a search for secrets.
pub(in crate::detect) fn may_have_manifest(value: &Value) -> bool {
    /// Room for quotes, escapes and colours.
    const NEAR: usize = 64;
    match value {
        Value::String(text) => memmem::find_iter(text.as_bytes(), b"Secret").any(|at| {
            let before = &text.as_bytes()[at.saturating_sub(NEAR)..at];
            memmem::find(before, b"kind").is_some()
        }),
        Value::Array(items) => items.iter().any(may_have_manifest),
        Value::Object(members) => members.iter().any(|(key, member)| {
            (is_among(key, "kind") && member == "Secret") || may_have_manifest(member)
        }),
        _ => false,
    }
}

struct Redactor<'a> {
    with: &'a str,
    caution: Caution,
    changed: bool,
}

impl Redactor<'_> {
    /// `kind` is what the value's name says of it.
    fn visit(&mut self, value: &mut Value, kind: Option<Kind>) {
        match value {
            Value::Array(items) => self.list(items, None, kind),
            Value::Object(members) => self.object(members),
            Value::String(text) if kind.is_some_and(|kind| self.is_secret(kind, text)) => {
                self.changed |= text != self.with;
                *value = self.with.into();
            }
            Value::String(text) => {
                let finds = in_text::find(text, self.caution);
                self.changed |= replace_in(text, &finds, self.with);
            }
            Value::Number(_) if kind == Some(Kind::Password) => {
                self.changed = true;
                *value = self.with.into();
            }
            _ => {}
        }
    }

    fn is_secret(&self, kind: Kind, text: &str) -> bool {
        match kind {
            // `pwd` may be a folder, and `pass` a count.
            Kind::Ambiguous => values::is_secret_setting(kind, text, self.caution),
            Kind::Weak => false,
            _ => !text.is_empty(),
        }
    }

    fn object(&mut self, members: &mut Map<String, Value>) {
        let text_of = |keys| members.iter().find(|(key, _)| is_among(key, keys))?.1.as_str();
        let given = text_of(NAME_KEYS).and_then(names::kind);
        let is_secret_manifest = text_of("kind") == Some("Secret");
        let program = members.contains_key("args").then(|| text_of("command cmd program"));
        let program = program.flatten().map(str::to_owned);
        for (key, member) in members {
            match member {
                Value::Object(data) if is_secret_manifest && is_among(key, "data stringData") => {
                    data.values_mut().for_each(|item| self.visit(item, Some(Kind::Key)));
                }
                Value::Array(words) if key == "args" => self.list(words, program.as_deref(), None),
                Value::String(line)
                    if is_among(key, "command cmd") && self.caution == Caution::HideMore =>
                {
                    let finds = in_text::find(line, Caution::HideMoreInLine);
                    self.changed |= replace_in(line, &finds, self.with);
                }
                _ if given.is_some() && is_among(key, VALUE_KEYS) => self.visit(member, given),
                _ => self.visit(member, names::kind(key)),
            }
        }
    }

    /// The items may be a command's words, after `program`, or a header's name and value.
    fn list(&mut self, items: &mut [Value], program: Option<&str>, kind: Option<Kind>) {
        let words = items.iter().map(|item| item.as_str().unwrap_or_default());
        let words: Vec<&str> = program.into_iter().chain(words).collect();
        for (word, range) in commands::in_words(&words, self.caution).into_iter().rev() {
            let item = word.checked_sub(usize::from(program.is_some())).map(|at| &mut items[at]);
            if let Some(Value::String(text)) = item
                .filter(|item| item.as_str().is_some_and(|text| text.get(range.clone()).is_some()))
            {
                self.changed |= replace_in(text, &[range], self.with);
            }
        }
        let is_pair = items.len() == 2;
        let mut given = None;
        for item in items {
            let is_option = item.as_str().is_some_and(|text| text.starts_with('-'));
            let next = item.as_str().filter(|name| name.len() < 64 && !name.contains(['=', ' ']));
            let next = next.and_then(names::kind).filter(|kind| {
                is_option || (is_pair && matches!(kind, Kind::Authorization | Kind::Cookie))
            });
            self.visit(item, given.filter(|_| !is_option).or(kind));
            given = next;
        }
    }
}
