//! Outside checks. The engine says which one it needs; the caller runs it and supplies the result.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Agent, Decision, Event, StateUpdate, number};

/// The programs and evaluators that a server has, for a profile to be checked against.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct KnownChecks {
    /// The programs' names.
    pub programs: BTreeSet<String>,
    /// Each evaluator's outcomes: `true` and `false`, or its choices.
    pub evaluators: BTreeMap<String, Vec<String>>,
}

/// A program or an evaluator, by the server's name for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Checker {
    /// A policy program.
    Program(String),
    /// A classifier.
    Evaluator(String),
}

impl Checker {
    /// Its name.
    pub fn name(&self) -> &str {
        let (Self::Program(name) | Self::Evaluator(name)) = self;
        name
    }
}

/// A check that must run before an event can be decided.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The rule that needs it.
    pub rule: String,
    /// What to run.
    pub checker: Checker,
    /// The event, as rewritten so far.
    pub event: Event,
    /// Who sent it, if that is known.
    pub agent: Option<Agent>,
    /// What the rule calls the checker.
    pub(crate) alias: String,
    pub(crate) payload: String,
}

impl CheckRequest {
    /// The record to add to [`crate::Facts::checks`], and to keep with the call.
    pub fn answer(self, result: CheckResult) -> CheckRecord {
        CheckRecord { rule: self.rule, checker: self.checker, payload: self.payload, result }
    }
}

/// What a check said of one payload.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CheckRecord {
    /// The rule that needed it.
    pub rule: String,
    /// What ran.
    pub checker: Checker,
    /// A fingerprint of what it was shown. The record counts for no other payload.
    pub payload: String,
    /// What it said.
    pub result: CheckResult,
}

/// What a check said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum CheckResult {
    /// An evaluator's answer.
    Classified {
        /// The likeliest outcome.
        outcome: String,
        /// How likely it is, from 0 to 1.
        #[serde(deserialize_with = "number::deserialize_float")]
        probability: f64,
        /// The model that answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        model: Option<String>,
    },
    /// A program's answer.
    Replied(Reply),
    /// No usable answer, which denies.
    Failed {
        /// What went wrong. It reaches the agent and the log, so it must hold no secret.
        error: String,
    },
}

impl CheckResult {
    /// The answer of a yes-or-no evaluator that gives `true` this probability.
    pub fn boolean(probability: f64, model: Option<String>) -> Self {
        if probability >= 0.5 {
            return Self::Classified { outcome: "true".into(), probability, model };
        }
        Self::Classified {
            outcome: "false".into(),
            probability: number::complement(probability),
            model,
        }
    }

    /// A failure.
    pub fn failed(error: impl Into<String>) -> Self {
        Self::Failed { error: error.into() }
    }

    /// Reads what a program printed. Anything but one valid reply is a failure.
    pub fn from_program_output(output: &[u8]) -> Self {
        match serde_json::from_slice(output) {
            Ok(json) => Self::from_reply(json),
            Err(error) => Self::failed(format!(
                "the program printed invalid JSON (line {}, column {})",
                error.line(),
                error.column()
            )),
        }
    }

    /// Reads a program's reply, such as `{"decision": "continue"}`. An invalid one is a failure.
    pub fn from_reply(json: Value) -> Self {
        match super::reply::read(json) {
            Ok(reply) => Self::Replied(reply),
            Err(fault) => Self::failed(format!("the program's reply {fault}")),
        }
    }
}

/// A policy program's answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ProgramReply))]
#[non_exhaustive]
pub struct Reply {
    /// Allow for `continue`, which is no objection and authorises nothing; deny for `reject`.
    pub decision: Decision,
    /// Why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Notes for the model.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub feedback: Vec<String>,
    /// Labels to write. A value that a label does not permit is dropped.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set_labels: BTreeMap<String, String>,
    /// Changes to the state.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub update_state: Vec<StateUpdate>,
    /// The new payload, from a program that a `rewrite` names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}
