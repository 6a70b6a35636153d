//! Concrete events on which two policies differ.
//!
//! `edits` finds the rules that changed. `search` makes events that each of them selects, alone and
//! then together with other rules, and `compare` runs each event through both policies. So nothing is
//! reported that the engine has not confirmed.

mod compare;
mod edits;
mod events;
mod search;
mod session;
mod targets;
mod witnesses;

use std::collections::BTreeMap;

use policy::{Agent, CheckResult, Event, Policy, Verdict};
use serde::{Deserialize, Serialize};

/// Looks for events that `old` and `new` treat differently, from the two policies alone.
///
/// Rule names, reasons and shadow rules are not behaviour. The cost grows with the number of rules
/// in a straight line, however many of them changed.
pub fn diff(old: &Policy, new: &Policy) -> Diff {
    let edits = edits::Edits::between(old, new);
    if edits.are_none() {
        return Diff { items: Vec::new(), proved_equal: true };
    }
    let mut items = search::run([old, new], &edits);
    items.sort_by_key(|item| (item.direction, item.old.decision == item.new.decision));
    Diff { items, proved_equal: false }
}

/// What [`diff`] found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Diff {
    /// The differences, loosening first.
    pub items: Vec<Difference>,
    /// Whether the policies are known to behave alike. Without it, no items only means none found.
    pub proved_equal: bool,
}

impl Diff {
    /// Whether the new policy lets through something that the old one did not.
    pub fn loosens(&self) -> bool {
        self.items.iter().any(|item| item.direction == Direction::Loosening)
    }

    /// The result in one line.
    pub fn summary(&self) -> String {
        let counts =
            [Direction::Loosening, Direction::Tightening, Direction::Other].map(|direction| {
                let count = self.items.iter().filter(|item| item.direction == direction).count();
                (count > 0).then(|| format!("{count} {}", direction.as_str()))
            });
        let counts = counts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        match self.items.len() {
            0 if self.proved_equal => "no difference found: the profiles are equivalent".to_owned(),
            0 => "no difference found".to_owned(),
            1 => format!("1 difference: {counts}"),
            all => format!("{all} differences: {counts}"),
        }
    }
}

/// One event that the two policies treat differently.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Difference {
    /// The event.
    pub event: Event,
    /// Its verdict under the old policy.
    pub old: Verdict,
    /// Its verdict under the new one.
    pub new: Verdict,
    /// Which way it changed.
    pub direction: Direction,
    /// The change in words.
    pub summary: String,
    /// The edited rule that it shows, if it shows one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The events that must come first, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Event>,
    /// Whether a person must accept those of the steps that ask.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub steps_accepted: bool,
    /// The time at which the events must be judged, if it matters, in RFC 3339.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// What each evaluator or program answers, as [`policy::Supplied::checks`] takes it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checks: BTreeMap<String, CheckResult>,
    /// The agent that must send the events, if it matters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub agent: Option<Agent>,
}

/// Which way a policy changed for an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DiffDirection))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// A milder decision, a rewrite that no longer happens, or an approval that is easier to get.
    Loosening,
    /// The opposite.
    Tightening,
    /// Another rewrite, feedback, form or timeout.
    Other,
}

impl Direction {
    /// The word that JSON uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Loosening => "loosening",
            Self::Tightening => "tightening",
            Self::Other => "other",
        }
    }
}
