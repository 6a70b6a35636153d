//! What the hook has to tell its host, in no host's words yet.

use std::fmt::Display;

use policy::{Cause, Decision, Machine};
use serde_json::Value;

use super::handover::Handover;
use crate::client::{NOBODY_ANSWERED, refusal};

#[derive(Debug)]
pub(super) enum Ruling {
    /// The host goes on as if there were no hook.
    NoOpinion,
    Allow(Permission),
    /// For the host's own prompt.
    Ask(Permission),
    Deny {
        reason: String,
        feedback: Vec<String>,
    },
    /// The hook could not judge. That denies wherever a deny is safe.
    Failed {
        reason: String,
    },
}

/// How a call may go ahead.
#[derive(Debug, Default)]
pub(super) struct Permission {
    pub(super) reason: String,
    /// The arguments or content to use in place of the call's own.
    pub(super) rewritten: Option<Value>,
    pub(super) feedback: Vec<String>,
    /// Whether a person has seen and accepted this very call.
    pub(super) accepted: bool,
    /// The facts that it was judged on.
    pub(super) machine: Option<Box<Machine>>,
    /// The approval that the host's prompt stands for, if a server made one.
    pub(super) handover: Option<Box<Handover>>,
}

impl Permission {
    /// Takes in what `earlier` said of the same call, before its facts changed.
    pub(super) fn follow(&mut self, mut earlier: Self) {
        self.rewritten = self.rewritten.take().or(earlier.rewritten);
        earlier.feedback.retain(|note| !self.feedback.contains(note));
        self.feedback.splice(..0, earlier.feedback);
    }
}

impl Ruling {
    pub(super) fn failed(cause: impl Display) -> Self {
        Self::Failed { reason: format!("The Countersign hook could not judge this: {cause}") }
    }

    pub(super) fn unanswered() -> Self {
        Self::deny(format!("{NOBODY_ANSWERED}."))
    }

    pub(super) fn deny(reason: String) -> Self {
        Self::Deny { reason, feedback: Vec::new() }
    }

    pub(super) fn from_verdict(verdict: policy::Verdict, is_tool_call: bool) -> Self {
        if verdict.decision == Decision::Deny {
            return Self::Deny { reason: refusal(&verdict), feedback: verdict.feedback };
        }
        let permission = Permission {
            reason: verdict.reason,
            rewritten: if is_tool_call { verdict.arguments } else { verdict.content },
            feedback: verdict.feedback,
            accepted: verdict.cause == Cause::Accepted,
            machine: None,
            handover: None,
        };
        if verdict.decision == Decision::Allow {
            Self::Allow(permission)
        } else {
            Self::Ask(permission)
        }
    }
}
