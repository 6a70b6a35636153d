//! Finds secrets, e-mail addresses and card numbers in text.

mod personal;
mod secrets;
mod text;

use std::{borrow::Cow, ops::Range};

use secrets::Caution;
use serde_json::Value;

/// What stands in for a secret in the log.
pub const MASK: &str = "[REDACTED]";

/// A built-in kind of text that a rewrite can redact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Detector {
    /// Private keys, well-known token formats, and values given to names such as `password`.
    Secrets,
    /// E-mail addresses.
    Emails,
    /// Payment card numbers that pass the Luhn check.
    Cards,
}

impl Detector {
    /// Every detector.
    pub const ALL: [Self; 3] = [Self::Secrets, Self::Emails, Self::Cards];

    /// The name that profiles use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Secrets => "secrets",
            Self::Emails => "emails",
            Self::Cards => "cards",
        }
    }

    /// The detector with this name, in the singular or the plural.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.strip_suffix('s').unwrap_or(name) {
            "secret" => Some(Self::Secrets),
            "email" => Some(Self::Emails),
            "card" | "card_number" | "credit_card" => Some(Self::Cards),
            _ => None,
        }
    }

    /// The byte ranges that it finds in `text`, in order and without overlap.
    pub fn find(self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::Secrets => secrets::find(text, Caution::SpareCode),
            Self::Emails => personal::emails(text),
            Self::Cards => personal::cards(text),
        }
    }

    /// `text` with each find replaced; borrowed when there is none.
    pub fn redact<'a>(self, text: &'a str, replacement: &str) -> Cow<'a, str> {
        text::replace(text, &self.find(text), replacement)
    }

    /// Redacts all through `value`, and says whether anything changed. Unlike [`Self::redact`] on each
    /// string, it also finds the value of a key such as `password`, and a card given as a number.
    pub fn redact_value(self, value: &mut Value, replacement: &str) -> bool {
        let within = |any, item| any | self.redact_value(item, replacement);
        match value {
            _ if self == Self::Secrets => secrets::redact(value, replacement, Caution::SpareCode),
            Value::Array(items) => items.iter_mut().fold(false, within),
            Value::Object(entries) => entries.values_mut().fold(false, within),
            Value::String(string) => {
                let finds = self.find(string);
                text::replace_in(string, &finds, replacement)
            }
            Value::Number(n) if self == Self::Cards && personal::is_card(&n.to_string()) => {
                *value = replacement.into();
                true
            }
            _ => false,
        }
    }
}

/// `text` with its secrets replaced by [`MASK`], for a record that no agent works from. It hides more
/// than [`Detector::Secrets`] does: also a value that may be only a word in source code.
pub fn mask_secrets(text: &str) -> Cow<'_, str> {
    text::replace(text, &secrets::find(text, Caution::HideMoreInLine), MASK)
}

/// Like [`mask_secrets`], anywhere in `value`. Says whether there were any.
pub fn mask_secrets_in(value: &mut Value) -> bool {
    secrets::redact(value, MASK, Caution::HideMore)
}

/// How many bytes after `end` must be there when `text` is masked, before it is cut at `end`.
#[doc(hidden)]
pub fn margin_for_masking(text: &str, end: usize) -> usize {
    secrets::reach(text, end)
}

/// Whether what shows a value to be a secret may stand any distance after it, as a Kubernetes Secret's
/// `kind` does. Such a payload must be masked before it is cut.
#[doc(hidden)]
pub fn must_be_masked_whole(value: &Value) -> bool {
    secrets::may_have_manifest(value)
}

/// Like [`mask_secrets`], in a step of a task. Says whether there were any.
#[doc(hidden)]
pub fn mask_secrets_of(step: &mut effects::Step) -> bool {
    let mut has_any = false;
    for (name, value) in step.env.iter_mut().filter(|(_, value)| *value != MASK) {
        if is_secret_setting(name, value) {
            (*value, has_any) = (MASK.to_owned(), true);
        }
    }
    let labels = [&mut step.name, &mut step.file, &mut step.cwd].into_iter().flatten();
    for text in labels.chain([&mut step.run]) {
        let finds = secrets::find(text, Caution::HideMoreInLine);
        has_any |= text::replace_in(text, &finds, MASK);
    }
    has_any
}

/// Whether a variable with this name and value holds a secret.
#[doc(hidden)]
pub fn is_secret_setting(name: &str, value: &str) -> bool {
    let setting = format!("export {name}={}", effects::quoting::quoted(value));
    matches!(mask_secrets(&setting), Cow::Owned(_))
}

/// Whether a value with this name, such as `DB_PASS` or `apiKey`, is a secret.
pub(crate) fn is_secret_name(name: &str) -> bool {
    secrets::is_secret_name(name)
}
