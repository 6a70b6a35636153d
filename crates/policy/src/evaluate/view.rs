//! The values that a rule's keys lead to.

use std::{borrow::Cow, cell::OnceCell};

use effects::{Fact, RepositoryFacts};
use serde_json::Value;

use crate::{Event, Facts, Policy, fingerprint::fingerprint, profile::Key};

/// An event, with its agent and its session as they were before it.
pub(super) struct View<'a> {
    pub(super) policy: &'a Policy,
    pub(super) facts: &'a Facts<'a>,
    pub(super) event: &'a Event,
    /// The event as it was sent. `repeats` compares these, so that rewrites can test it too.
    pub(super) sent: &'a Sent<'a>,
    /// The repository that `machine` means, for a rule that tests it.
    pub(super) repository: Option<&'a RepositoryFacts>,
}

/// The event before any rewrite.
pub(super) struct Sent<'a> {
    pub(super) event: &'a Event,
    fingerprint: OnceCell<String>,
}

impl<'a> Sent<'a> {
    pub(super) fn new(event: &'a Event) -> Self {
        Self { event, fingerprint: OnceCell::new() }
    }

    pub(super) fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| fingerprint(self.event))
    }
}

/// What is under a key.
pub(super) enum Found<'a> {
    Missing,
    /// It is in a session, and the event has none; or it is a fact that is not known.
    Unknown,
    Text(&'a str),
    /// Anything but a string.
    Other(Cow<'a, Value>),
}

impl<'a> Found<'a> {
    /// What `path` leads to in `value`, through objects only.
    pub(super) fn within(value: &'a Value, path: &[String]) -> Self {
        match path.iter().try_fold(value, |value, name| value.as_object()?.get(name)) {
            None => Self::Missing,
            Some(Value::String(text)) => Self::Text(text),
            Some(other) => Self::Other(Cow::Borrowed(other)),
        }
    }

    fn made(value: impl Into<Value>) -> Self {
        Self::Other(Cow::Owned(value.into()))
    }

    fn text(text: Option<&'a str>) -> Self {
        text.map_or(Self::Missing, Self::Text)
    }
}

impl<'a> View<'a> {
    pub(super) fn find(&self, key: &Key) -> Found<'a> {
        let Some((root, path)) = key.segments().split_first() else { return Found::Missing };
        let event = self.event;
        let payload = |value: &'a Value| match value {
            Value::Null => Found::Missing,
            _ => Found::within(value, path),
        };
        match (root.as_str(), path) {
            ("arguments", _) => payload(&event.arguments),
            ("content", _) => payload(&event.content),
            ("context", _) => payload(&event.context),
            ("labels" | "state" | "repeats", _) => self.in_session(root, path),
            ("machine", _) => match self.fact(key) {
                Some(Ok(value)) => Found::text(value.as_deref()),
                _ => Found::Unknown,
            },
            ("action", []) => Found::Text(event.action()),
            ("tool", []) => Found::text(event.tool.as_deref()),
            ("client", []) => Found::text(event.client.as_deref()),
            ("session", []) => Found::text(event.session.as_deref()),
            ("call_id", []) => Found::text(event.call_id.as_deref()),
            ("cwd", []) => Found::text(event.cwd.as_deref()),
            ("project", []) => Found::text(event.project()),
            ("home", []) => Found::text(event.home.as_deref()),
            ("interactive", []) => Found::made(self.is_interactive()),
            ("links", []) if !event.links.is_empty() => {
                Found::made(Value::from_iter(event.links.clone()))
            }
            ("links", [link]) => Found::text(event.links.get(link).map(String::as_str)),
            ("agent", [name]) if name == "owner" => {
                Found::text(self.facts.agent.and_then(|agent| agent.owner.as_deref()))
            }
            ("agent", [name]) if name == "groups" => {
                Found::made(self.facts.agent.map(|agent| agent.groups.clone()).unwrap_or_default())
            }
            ("agent", _) => Found::text(self.facts.agent.map(|agent| agent.name.as_str())),
            _ => Found::Missing,
        }
    }

    /// The fact from the machine that `key` names, if it names one.
    pub(super) fn fact(&self, key: &Key) -> Option<&'a Fact> {
        let facts = self.repository.filter(|_| key.root() == "machine")?;
        Some(if key.is_repository() { &facts.repository } else { &facts.branch })
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.policy.interactive && self.event.interactive != Some(false)
    }

    fn in_session(&self, root: &str, path: &[String]) -> Found<'a> {
        let Some(memory) = self.facts.memory else { return Found::Unknown };
        match (root, path) {
            ("labels", []) => Found::made(Value::from_iter(self.policy.labels(memory))),
            ("labels", [name]) => Found::text(self.policy.label(memory, name)),
            ("state", []) => Found::made(Value::from_iter(memory.state.clone())),
            ("state", [name, rest @ ..]) => {
                memory.state.get(name).map_or(Found::Missing, |value| Found::within(value, rest))
            }
            ("repeats", []) if memory.last_call.as_deref() == Some(self.sent.fingerprint()) => {
                Found::made(memory.last_call_count.saturating_sub(self.facts.judged_before.into()))
            }
            ("repeats", []) => Found::made(0),
            _ => Found::Missing,
        }
    }
}
