//! A profile's own tests.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Cause, Decision, Event, Span, Supplied, Timestamp};

/// Events in one session, and what should come of each.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// Its name, or `test-N` by its place in the profile.
    pub name: String,
    /// The agent that sends the events.
    pub agent: Option<crate::Agent>,
    /// Its steps; one if it has a single `event`.
    pub steps: Vec<Step>,
    /// Where it is.
    pub span: Span,
}

/// One event of a test.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The event, in the test's session unless it names another or `null`.
    pub event: Event,
    /// The time: its own, or else that of the step before or of the test.
    pub at: Option<Timestamp>,
    /// The checks' results and the reviewer's answer.
    pub supplied: Supplied,
    /// What should come of it.
    pub expect: Expectation,
    /// Where it is.
    pub span: Span,
}

/// What should come of a step. Only what is given is compared.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// The decision, after any answer.
    pub decision: Option<Decision>,
    /// Its cause.
    pub cause: Option<Cause>,
    /// The deciding rules, in order.
    pub rules: Option<Vec<String>>,
    /// Text that the reason contains.
    pub reason: Option<String>,
    /// The feedback, in order.
    pub feedback: Option<Vec<String>>,
    /// The arguments after all rewrites.
    pub arguments: Option<Value>,
    /// The content after all rewrites.
    pub content: Option<Value>,
    /// Labels afterwards; null for one that is unset.
    pub labels: BTreeMap<String, Option<String>>,
    /// State afterwards; null for a key that is absent.
    pub state: BTreeMap<String, Value>,
}
