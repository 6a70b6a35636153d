//! Judging on a machine that cannot reach its server.

use std::{collections::BTreeMap, time::Duration};

use hosts::{Abilities, OWN_PROMPT};
use serde_json::json;

use crate::{
    Agent, Asker, Cause, CheckResult, Decision, Event, Facts, Memory, Outcome, Policy, Timestamp,
    Writes,
    profile::Rule,
    yaml::{self, Kind, Node},
};

/// The keys that no verdict depends on. They can hold real calls and people's names.
const PRIVATE_KEYS: [&str; 2] = ["metadata", "tests"];

impl Policy {
    /// For how long a machine may judge alone: the profile's `offline`, within the baseline's.
    #[doc(hidden)]
    pub fn offline(&self) -> Option<Duration> {
        let most = self.baseline.as_ref().and_then(|it| it.offline).unwrap_or(Duration::MAX);
        Some(self.profile().offline?.min(most)).filter(|span| !span.is_zero())
    }

    /// Whether a user may leave calls to the host in an outage. The baseline can forbid it.
    #[doc(hidden)]
    pub fn opens_outages_to_host(&self) -> bool {
        self.profile().outages_to_host == Some(true)
            && self.baseline.as_ref().is_none_or(|it| it.outages_to_host != Some(false))
    }

    /// Decides `event` with no session, totals, grants, checks or queue. An ask is for the host's
    /// own prompt.
    #[doc(hidden)]
    pub fn decide_offline(&self, event: &Event, agent: &Agent, now: Timestamp) -> Outcome {
        let facts = Facts { agent: Some(agent), now: Some(now), ..Facts::default() };
        let mut outcome = self.decide_unchecked(event, &facts);
        if outcome.verdict.decision == Decision::Ask && !self.is_for_prompt(event, &outcome) {
            let reason = format!(
                "this needs a person's approval, and the server cannot be reached ({})",
                outcome.verdict.reason
            );
            outcome.verdict.deciding_rules.truncate(1);
            outcome.refuse(Cause::Unattended, reason);
        }
        outcome
    }

    /// A rule that tests what is stored may be a deny, which losing the network must not soften.
    fn is_for_prompt(&self, event: &Event, outcome: &Outcome) -> bool {
        let is_open = |asker: &Asker| {
            let mut rule = self.rules().filter(|(name, _)| asker.rule.as_deref() == Some(*name));
            !asker.ask_at.is_queue()
                && asker.escalate.is_none()
                && !rule.any(|(_, rule)| needs_stored_facts(rule))
        };
        event.context[OWN_PROMPT] == true
            && Abilities::of(event).and_then(Abilities::own_prompt).is_some()
            && outcome.askers.iter().all(is_open)
    }

    /// Decides `event`, and fails any check that it needs.
    #[doc(hidden)]
    pub fn decide_unchecked(&self, event: &Event, facts: &Facts) -> Outcome {
        self.decide(event, facts, |_| CheckResult::failed("the server cannot be reached"))
    }

    /// The labels that `event` would set in a new session. The server gets the event masked and
    /// cut, and so may miss what set one.
    #[doc(hidden)]
    pub fn labels_set_by(
        &self,
        event: &Event,
        agent: &Agent,
        now: Timestamp,
    ) -> BTreeMap<String, String> {
        if self.rules().all(|(_, rule)| rule.set_labels.is_empty()) {
            return BTreeMap::new();
        }
        let memory = Memory::default();
        let facts =
            Facts { agent: Some(agent), memory: Some(&memory), now: Some(now), ..Facts::default() };
        let Outcome { writes, deferred, .. } = self.decide_unchecked(event, &facts);
        writes.labels.into_iter().chain(deferred.labels).collect()
    }

    /// Adds to `writes` those of a machine's `reported` labels that an event alone could have set.
    #[doc(hidden)]
    pub fn add_reported_labels(
        &self,
        reported: &BTreeMap<String, String>,
        memory: &Memory,
        writes: &mut Writes,
    ) {
        let is_unconditional = |rule: &Rule| {
            !rule.shadow
                && rule.decision() != Some(Decision::Ask)
                && rule.checker().is_none()
                && !needs_stored_facts(rule)
        };
        for (name, value) in reported {
            let sets_it = |rule: &Rule| rule.set_labels.get(name) == Some(value);
            let old = writes.labels.get(name).map(String::as_str).or(self.label(memory, name));
            if self.rules().any(|(_, rule)| sets_it(rule) && is_unconditional(rule))
                && self.declared_labels.get(name).is_none_or(|label| label.may_move(old, value))
            {
                writes.labels.insert(name.clone(), value.clone());
            }
        }
    }
}

fn needs_stored_facts(rule: &Rule) -> bool {
    rule.over.is_some() || rule.reads(&["labels", "state", "repeats"])
}

/// A profile's text for a machine: it decides alike, and has no comments, tests or metadata.
pub fn copy_of(source: &str) -> Option<String> {
    let mut root = yaml::parse(source).ok()?;
    if let Kind::Map(entries) = &mut root.kind {
        entries.retain(|entry| !PRIVATE_KEYS.contains(&&*entry.key));
    }
    Some(flow(&root))
}

/// Like JSON, but a number keeps its spelling, since `1.10` may be a branch's name.
fn flow(node: &Node) -> String {
    match &node.kind {
        Kind::Number(_, spelling) => spelling.to_string(),
        Kind::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(",")),
        Kind::Map(entries) => {
            let pairs = entries.iter().map(|it| format!("{}: {}", json!(it.key), flow(&it.value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(","))
        }
        _ => node.to_json().to_string(),
    }
}
