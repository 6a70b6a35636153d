//! What comes of an evaluation.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Cause, CheckRequest, Decision, Event, Trace, Verdict, Writes,
    profile::{Approvers, AskAt, Escalate},
};

/// A decision, or the reason that there is none yet.
#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "the large variant is the usual one")]
pub enum Evaluation {
    /// The event is decided.
    Done(Outcome),
    /// Run this, add its record to [`crate::Facts::checks`], and evaluate again.
    NeedsCheck(Box<CheckRequest>),
}

/// A decided event.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What the agent is told.
    pub verdict: Verdict,
    /// Who asks, in order, if the decision is ask or its cause is `accepted` or `unattended`.
    pub askers: Vec<Asker>,
    /// What to save now, whatever the decision.
    pub writes: Writes,
    /// On an ask, what would be saved if it were accepted at once. It is only for showing: the
    /// evaluation that uses the approval gives the writes to save.
    pub deferred: Writes,
    /// What shadow rules would have done.
    pub shadow: Vec<ShadowHit>,
    /// The grants that lifted an ask, by their place in [`crate::Facts::grants`].
    pub grants_used: Vec<usize>,
    /// How it came about, from [`crate::Policy::explain`].
    pub trace: Option<Box<Trace>>,
    /// The rewritten `arguments` and `content`, when a deny keeps them out of the verdict.
    pub(super) withheld: Option<Box<[Option<Value>; 2]>>,
}

impl Outcome {
    /// How long the approval waits, if anything asks.
    pub fn ask_timeout(&self) -> Option<Duration> {
        self.askers.first().map(|asker| Duration::from_millis(asker.timeout_ms))
    }

    /// Gives `event` the final payload, which is the only one to show, log and run, even on a deny.
    pub fn rewrite(&self, event: &mut Event) {
        let [arguments, content] = match &self.withheld {
            Some(withheld) => withheld.each_ref(),
            None => [&self.verdict.arguments, &self.verdict.content],
        };
        for (old, new) in [(&mut event.arguments, arguments), (&mut event.content, content)] {
            if let Some(new) = new {
                old.clone_from(new);
            }
        }
    }

    /// Makes it a deny, which carries no payload and defers nothing.
    pub(crate) fn refuse(&mut self, cause: Cause, reason: String) {
        let verdict = &mut self.verdict;
        (verdict.decision, verdict.cause, verdict.reason) = (Decision::Deny, cause, reason);
        if verdict.arguments.is_some() || verdict.content.is_some() {
            self.withheld = Some(Box::new([verdict.arguments.take(), verdict.content.take()]));
        }
        self.deferred = Writes::default();
    }
}

/// A rule, or the default, that wants a person's answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Asker {
    /// What to put in [`crate::Facts::accepted`]. It changes with the rule's approvers, form, escalation and `ask_at`.
    pub id: String,
    /// The rule; none for the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// Why it asks.
    pub reason: String,
    /// Who must accept, if not just anyone who may answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approvers: Option<Approvers>,
    /// Who else may answer once it has waited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub escalate: Option<Escalate>,
    /// Where it may be answered, given a host that can ask.
    #[serde(default, skip_serializing_if = "AskAt::is_queue")]
    pub ask_at: AskAt,
    /// How long it would wait, with the defaults applied.
    pub timeout_ms: u64,
    /// An MCP elicitation schema for the reviewer to fill in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Value>,
    /// Whether a grant can lift it.
    pub grantable: bool,
    /// Whether a member may make that grant for a project.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub members_grant_projects: bool,
}

/// What a shadow rule would have done.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ShadowHit {
    /// The rule.
    pub rule: String,
    /// What it would have decided, if it decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// What it would have done, in words.
    pub reason: String,
}
