//! Whether a rule reads a part of an event that the log has cut or left out.

use api::{Alteration, LogEntry};
use policy::{
    Decision, Event, Policy, TOOL_RESULT,
    profile::{Key, Response, Rewrite, Rule},
};
use serde_json::Value;

use super::compiled_draft::Versions;
use crate::masking::{CUT_MARK, facts_may_be_cut, has_cut_text, may_lack_members};

/// Whose replay may be wrong for what an entry lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    None,
    Call,
    /// The rule that reads it also writes, so the later calls' too.
    Session,
}

/// What an entry lacks.
pub(super) struct Missing<'a> {
    entry: &'a LogEntry,
    /// `Cut` or `Omitted`.
    how: Alteration,
}

impl<'a> Missing<'a> {
    pub(super) fn doubt(entry: &'a LogEntry, how: Alteration, versions: &Versions) -> Doubt {
        if !entry.altered.contains(&how) {
            return Doubt::None;
        }
        let (missing, live, draft) = (Self { entry, how }, versions.live.as_ref(), &versions.draft);
        let under_live = live.map_or(Doubt::None, |live| missing.doubt_under(live, Some(draft)));
        under_live.max(missing.doubt_under(draft, live))
    }

    fn doubt_under(&self, policy: &Policy, other: Option<&Policy>) -> Doubt {
        let event = &self.entry.event;
        let lacks_effects = self.lacks_effects(policy);
        let readers = rules_for(policy, event).filter(|(_, rule)| {
            let has_selector = rule.target.is_some() || !rule.lands_on.is_empty();
            let reads_payload = match &rule.response {
                // What both versions do alike to the missing part changes no verdict by itself.
                Response::Rewrite(Rewrite::Steps(_)) => !other.is_some_and(|other| {
                    rules_for(other, event).any(|(_, twin)| rewrites_alike(rule, twin))
                }),
                Response::Rewrite(Rewrite::Program(_)) | Response::Check(_) => true,
                _ => false,
            };
            let is_missing = |key: &Key| self.has_under(key);
            reads_payload
                || (has_selector && lacks_effects)
                || rule.condition.as_ref().is_some_and(|it| it.has_test(&|key, _| is_missing(key)))
                || rule.over.as_ref().is_some_and(|over| over.sum.as_ref().is_some_and(is_missing))
        });
        let doubts = readers.map(|(_, rule)| {
            let writes = !rule.set_labels.is_empty()
                || !rule.update_state.is_empty()
                || rule.over.is_some()
                || rule.checker().is_some();
            if writes { Doubt::Session } else { Doubt::Call }
        });
        // The default judges a call's effects, and a rule that hides values refuses a call that
        // would save its placeholder.
        let is_judged = (lacks_effects && !event.is_lifecycle())
            || policy.rules().any(|(name, rule)| {
                matches!(rule.response, Response::Rewrite(_)) && self.was_denied_by(name)
            });
        doubts.max().unwrap_or(if is_judged { Doubt::Call } else { Doubt::None })
    }

    fn was_denied_by(&self, rule: &str) -> bool {
        self.entry.decision == Decision::Deny
            && self.entry.deciding_rules.iter().any(|it| it == rule)
    }

    /// Whether the commands, paths or hosts come from something that was cut.
    fn lacks_effects(&self, policy: &Policy) -> bool {
        let event = &self.entry.event;
        if self.how != Alteration::Cut {
            return false;
        }
        if facts_may_be_cut(event) || may_lack_members(&event.arguments) {
            return true;
        }
        has_cut_text(&event.arguments) && {
            let mut emptied = event.clone();
            empty_cut_texts(&mut emptied.arguments);
            let settings = policy.settings();
            effects::analyse(event, settings) != effects::analyse(&emptied, settings)
        }
    }

    /// A machine that cuts a result does not say so apart from its other cuts.
    fn has_only_head(&self) -> bool {
        let LogEntry { whole_result, offline, event, .. } = self.entry;
        whole_result.is_some() || (offline.is_some() && event.action() == TOOL_RESULT)
    }

    /// Whether any of what `key` leads to is missing.
    fn has_under(&self, key: &Key) -> bool {
        let event: &'a Event = &self.entry.event;
        let path = key.segments().get(1..).unwrap_or_default();
        let (payload, is_head) = match key.root() {
            root if self.how == Alteration::Omitted => return root == "content",
            // It compares calls by their arguments.
            "arguments" | "repeats" => (&event.arguments, false),
            "content" => (&event.content, self.has_only_head()),
            "context" => (&event.context, false),
            "machine" | "links" | "cwd" | "project" | "home" => return facts_may_be_cut(event),
            _ => return false,
        };
        let lacks_members = is_head || may_lack_members(payload);
        let step = |value: &'a Value, name: &String| match value {
            Value::Array(items) => items.get(name.parse::<usize>().ok()?),
            // What stood here may have had the rest of the key.
            Value::String(text) if text == CUT_MARK => Some(value),
            _ => value.get(name),
        };
        match path.iter().try_fold(payload, step) {
            None => lacks_members,
            Some(found) => {
                has_cut_text(found) || (lacks_members && (found.is_array() || found.is_object()))
            }
        }
    }
}

fn rules_for<'a>(
    policy: &'a Policy,
    event: &'a Event,
) -> impl Iterator<Item = (&'a str, &'a Rule)> {
    policy.rules().filter(move |(_, rule)| {
        rule.is_for_action(event.action())
            && rule.tool_selector.as_ref().is_none_or(|it| it.matches(event.tool.as_deref()))
    })
}

fn rewrites_alike(one: &Rule, other: &Rule) -> bool {
    (&one.response, &one.target, &one.condition, one.shadow)
        == (&other.response, &other.target, &other.condition, other.shadow)
}

fn empty_cut_texts(value: &mut Value) {
    match value {
        Value::String(text) if text.ends_with(CUT_MARK) => text.clear(),
        Value::Array(items) => items.iter_mut().for_each(empty_cut_texts),
        Value::Object(members) => members.values_mut().for_each(empty_cut_texts),
        _ => {}
    }
}
