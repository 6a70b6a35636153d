//! Keeps a redaction's placeholder from being written over the value that it hid.
//!
//! An agent that read `KEY=[REDACTED]` and saves the file would destroy the key. One that writes
//! about `[REDACTED]` must not be stopped, so a placeholder is known by the word before it.

use std::collections::BTreeSet;

use effects::EffectKind;
use serde_json::Value;

use super::run::Run;
use crate::{
    TOOL_CALL, TOOL_RESULT,
    compile::Placeholder,
    detect::{Detector, is_secret_name},
    fingerprint::fingerprint_value,
    session::MOST_REDACTED,
};

/// How much of a line before a placeholder is looked at.
const CONTEXT_BYTES: usize = 200;

impl<'a> Run<'a> {
    /// The marks of the placeholders that this result gives the agent.
    pub(super) fn new_marks(&self) -> BTreeSet<String> {
        let mut marks = BTreeSet::new();
        if self.event.action() == TOOL_RESULT && self.event.content != self.sent.event.content {
            for placeholder in &self.policy.placeholders {
                let uses = uses(&self.event.content, &placeholder.text);
                marks.extend(uses.iter().map(Occurrence::mark));
            }
        }
        marks
    }

    /// The placeholder that this call would save in place of a hidden value.
    pub(super) fn saved_placeholder(&self) -> Option<&'a Placeholder> {
        let call = self.sent.event;
        let mut present =
            self.policy.placeholders.iter().filter(|placeholder| {
                call.action() == TOOL_CALL && placeholder.is_in(&call.arguments)
            });
        present.find(|placeholder| {
            let has = |kind| self.effects().iter().any(|effect| effect.kind() == kind);
            let names_a_file = ["path", "file", "file_path", "filePath", "filename", "files"]
                .iter()
                .any(|key| call.arguments.get(key).is_some());
            if has(EffectKind::Write) || (has(EffectKind::Event) && names_a_file) {
                self.hides_a_value(placeholder)
            } else {
                has(EffectKind::Event) && is_given_as_secret(&call.arguments, &placeholder.text)
            }
        })
    }

    fn hides_a_value(&self, placeholder: &Placeholder) -> bool {
        let uses = uses(&self.sent.event.arguments, &placeholder.text);
        let (old, new): (Vec<_>, Vec<_>) = uses.iter().partition(|used| used.is_replaced);
        let old: BTreeSet<_> = old.into_iter().map(Occurrence::mark).collect();
        new.into_iter().any(|used| {
            let mark = used.mark();
            // A session whose memory is not at hand may have hidden anything.
            let has_session = self.sent.event.session.is_some();
            let was_redacted = self.facts.memory.map_or(has_session, |memory| {
                memory.redacted.contains(&mark) || memory.redacted.len() >= MOST_REDACTED
            });
            // The value may have been hidden in another session. If the text that an edit replaces
            // has the placeholder too, the file really holds it, or the edit fails.
            if used.is_expected() && (!was_redacted || old.contains(&mark)) {
                return false;
            }
            was_redacted
                || (placeholder.hides_secrets && !old.contains(&mark) && used.stands_for_a_secret())
        })
    }
}

/// One occurrence of a placeholder.
struct Occurrence<'a> {
    /// The line up to it, and after it.
    before: &'a str,
    after: &'a str,
    /// It is in the text that an edit looks for, not in what the edit writes.
    is_replaced: bool,
}

impl Occurrence<'_> {
    /// A digest of the word before it, which outlasts line numbers, quoting and indentation.
    fn mark(&self) -> String {
        let mut words = self.before.rsplit(|c: char| !c.is_alphabetic());
        let word = words.find(|word| !word.is_empty()).unwrap_or_default();
        fingerprint_value(&word.to_lowercase().into()).chars().skip(20).collect()
    }

    /// A test of code that masks.
    fn is_expected(&self) -> bool {
        ["assert", "expect"].iter().any(|word| self.before.to_lowercase().contains(word))
    }

    fn stands_for_a_secret(&self) -> bool {
        const SAMPLE: &str = "Zq8vK2mX7pL4wN9r";
        let Self { before, after, .. } = self;
        let lower = before.to_lowercase();
        let defines_it = ["redact", "mask", "placeholder"].iter().any(|word| lower.contains(word));
        let finds = Detector::Secrets.find(&[before, SAMPLE, after].concat());
        // Known by its format, a secret may have had any name, or a line to itself.
        let name = before.trim_start_matches([' ', '\t', '+', '-']).trim_end();
        let name = name.strip_prefix("export ").unwrap_or(name);
        let is_whole_value = after.trim().is_empty()
            && (name.is_empty() || (name.ends_with(['=', ':']) && !name.contains(' ')));
        let is_in_url = before.rsplit(' ').next().is_some_and(|word| word.contains("://"));
        !defines_it
            && (is_whole_value
                || is_in_url
                || finds.iter().any(|find| find.contains(&before.len())))
    }
}

fn uses<'a>(value: &'a Value, placeholder: &str) -> Vec<Occurrence<'a>> {
    fn gather<'a>(
        value: &'a Value,
        placeholder: &str,
        is_old: bool,
        uses: &mut Vec<Occurrence<'a>>,
    ) {
        match value {
            Value::Array(items) => {
                items.iter().for_each(|item| gather(item, placeholder, is_old, uses));
            }
            Value::Object(members) => {
                for (key, member) in members {
                    gather(member, placeholder, is_old || key.starts_with("old"), uses);
                }
            }
            Value::String(text) => {
                let is_patch = text.trim_start().starts_with("*** Begin Patch");
                for line in text.lines() {
                    let is_replaced = is_old || (is_patch && !line.starts_with('+'));
                    uses.extend(line.match_indices(placeholder).map(|(at, _)| {
                        let start = line.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES));
                        let after = &line[at + placeholder.len()..];
                        let after = &after[..after.floor_char_boundary(CONTEXT_BYTES)];
                        Occurrence { before: &line[start..at], after, is_replaced }
                    }));
                }
            }
            _ => {}
        }
    }
    let mut uses = Vec::new();
    gather(value, placeholder, false, &mut uses);
    uses
}

/// As in `{"password": "[REDACTED]"}`, sent back to the service that it came from.
fn is_given_as_secret(value: &Value, placeholder: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| is_given_as_secret(item, placeholder)),
        Value::Object(members) => members.iter().any(|(key, member)| {
            let name = if key == "value" { value["name"].as_str().unwrap_or(key) } else { key };
            (member == placeholder && is_secret_name(name))
                || is_given_as_secret(member, placeholder)
        }),
        _ => false,
    }
}
