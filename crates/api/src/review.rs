//! What a draft of a profile would change, before it is published.

use analysis::{Diff, Lint};
use jiff::Timestamp;
use policy::Decision;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// All that can be said of a draft without replaying the log.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DraftReview {
    /// The version that it was compared with; null for a new profile.
    pub live_version: Option<u32>,
    /// Its tests, then those of the profiles that include it. One failure stops the publish.
    pub tests: Vec<TestReport>,
    /// Its own rules that none of its tests reaches.
    pub unreached_rules: Vec<String>,
    /// The agents whose verdicts depend on it.
    pub affected_agents: Vec<String>,
    /// Events on which it differs from the live version; null for a new profile.
    pub diff: Option<Diff>,
    /// What looks wrong, and how to mend it.
    pub warnings: Vec<Lint>,
}

impl DraftReview {
    /// Whether the server would accept the draft.
    pub fn can_publish(&self) -> bool {
        self.tests.iter().all(|test| test.failures.is_empty())
    }
}

/// All that can be said of a change to several profiles without replaying the log.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ChangeReview {
    /// The changed profiles, in the order given.
    pub profiles: Vec<ProfileReview>,
    /// Their tests, then those of the profiles that include them. One failure stops the publish.
    pub tests: Vec<TestReport>,
    /// The agents whose verdicts depend on the change.
    pub affected_agents: Vec<String>,
}

/// One profile, with the whole change in place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProfileReview {
    /// Its id.
    pub id: String,
    /// The version that it was compared with; null for a new profile.
    pub live_version: Option<u32>,
    /// Its own rules that none of its tests reaches.
    pub unreached_rules: Vec<String>,
    /// Events on which it differs from the live version; null for a new profile.
    pub diff: Option<Diff>,
    /// What looks wrong, and how to mend it.
    pub warnings: Vec<Lint>,
}

impl ChangeReview {
    /// Whether the server would accept the change.
    pub fn can_publish(&self) -> bool {
        self.tests.iter().all(|test| test.failures.is_empty())
    }
}

/// How one test fared with the draft in place.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TestReport {
    /// The profile that has the test.
    pub profile: String,
    /// The test's name.
    pub name: String,
    /// Its line in that profile.
    pub line: u32,
    /// What was not as expected; empty if it passed.
    pub failures: Vec<String>,
}

/// How much history to read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct History {
    /// The last this many days; 30 when absent.
    pub days: Option<u32>,
}

/// The logged calls that a draft would decide otherwise. A replay sends one whole report after
/// another as it goes, and the last has `done`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Replay {
    /// Whether this is the final report.
    pub done: bool,
    /// How much of the history has been read, from 0 to 100.
    pub percent: u32,
    /// When the first replayed call was made.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub since: Option<Timestamp>,
    /// How many calls were replayed.
    pub replayed: u64,
    /// How many of them could not be replayed exactly.
    pub inexact: Inexact,
    /// The calls that change, those that loosen first.
    pub changes: Vec<ReplayChange>,
}

/// Calls whose replay may not be what would really have happened, each under its first reason.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Inexact {
    /// The log has the call with its secrets masked, or a rule may read text that was cut.
    pub masked: u64,
    /// The log has the call as a rule or a reviewer rewrote it.
    pub rewritten: u64,
    /// The call depends on its session or day, whose start is pruned or before the history.
    pub pruned: u64,
    /// The call needs a check that never ran, which is taken to have no objection.
    pub unchecked: u64,
    /// The draft may be about files or facts that the hook was not asked for.
    #[serde(default)]
    pub ungathered: u64,
    /// A rule may read a prompt or a result that the log does not keep: this call's, or an earlier
    /// one's in its session.
    #[serde(default)]
    pub omitted: u64,
}

impl Inexact {
    /// Each reason that applies, in words, with its number of calls.
    pub fn reasons(&self) -> Vec<(&'static str, u64)> {
        let all = [
            ("masked or cut in the log", self.masked),
            ("rewritten", self.rewritten),
            ("earlier calls of the session are missing", self.pruned),
            ("a check never ran", self.unchecked),
            ("its facts were gathered for other rules", self.ungathered),
            ("the log keeps no prompts and results", self.omitted),
        ];
        all.into_iter().filter(|(_, calls)| *calls > 0).collect()
    }
}

/// Calls that change in the same way because of the same rule.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ReplayChange {
    /// The rule that objects on the stricter side, or else the one that allows; null between two
    /// defaults.
    pub rule: Option<String>,
    /// What the live version gives.
    pub old: Decision,
    /// What the draft gives. Where it is the same, the draft rewrites the call differently.
    pub new: Decision,
    /// How many calls.
    pub calls: u64,
    /// How many of them were not replayed exactly.
    pub inexact: u64,
    /// Up to 20 different calls among them.
    pub examples: Vec<LoggedCall>,
}

impl ReplayChange {
    /// Whether the draft is more lenient.
    pub fn loosens(&self) -> bool {
        self.new < self.old
    }

    /// Such as "41 calls that asked would be allowed".
    pub fn summary(&self) -> String {
        sentence(self.calls, self.old, self.new)
    }
}

impl Replay {
    /// Such as "41 calls that asked would be allowed, 2 calls that were allowed would be denied".
    pub fn summary(&self) -> String {
        let mut totals: Vec<(Decision, Decision, u64)> = Vec::new();
        for change in &self.changes {
            match totals.iter_mut().find(|(old, new, _)| (*old, *new) == (change.old, change.new)) {
                Some((.., calls)) => *calls += change.calls,
                None => totals.push((change.old, change.new, change.calls)),
            }
        }
        let parts: Vec<_> =
            totals.iter().map(|&(old, new, calls)| sentence(calls, old, new)).collect();
        if parts.is_empty() { "No logged call would change".to_owned() } else { parts.join(", ") }
    }
}

fn sentence(calls: u64, old: Decision, new: Decision) -> String {
    let (noun, were) = if calls == 1 { ("call", "was") } else { ("calls", "were") };
    let did = match old {
        Decision::Allow => format!("{were} allowed"),
        Decision::Ask => "asked".to_owned(),
        Decision::Deny => format!("{were} denied"),
    };
    let would = match new {
        _ if new == old => "be rewritten differently",
        Decision::Allow => "be allowed",
        Decision::Ask => "ask",
        Decision::Deny => "be denied",
    };
    format!("{calls} {noun} that {did} would {would}")
}

/// A call in the log, in brief.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LoggedCall {
    /// Its entry's id.
    pub id: String,
    /// When it was made.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// The agent that made it.
    pub agent: String,
    /// Its command, path or other payload, cut to a line.
    pub summary: String,
}

/// What the log says about a profile's prompts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Advice {
    /// How many prompts there were, or would have been for an observed agent.
    pub prompts: u64,
    /// Rules that would have saved prompts, the most useful first. No choice among them would have
    /// allowed a declined call.
    pub suggestions: Vec<Suggestion>,
    /// What each shadow rule would have done.
    pub shadow: Vec<ShadowReport>,
}

/// A rule to add.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Suggestion {
    /// The rule, as it would stand in a JSON profile, under a name that is free.
    pub rule: Value,
    /// How many prompts it would have saved, alone or with other suggestions.
    pub saves: u64,
    /// How many of those people accepted. The rest came from observed agents.
    pub accepted: u64,
    /// Some of those calls.
    pub evidence: Vec<LoggedCall>,
}

/// Logged calls on which a shadow rule would have done the same thing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShadowReport {
    /// The rule.
    pub rule: String,
    /// What it would have decided, if it decides.
    pub decision: Option<Decision>,
    /// How many calls.
    pub calls: u64,
    /// Some of them.
    pub examples: Vec<LoggedCall>,
}
