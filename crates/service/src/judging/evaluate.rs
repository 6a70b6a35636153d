//! One evaluation, of an event or of a question, for one agent.

use std::time::Duration;

use api::{ApprovalKind, Timestamp};
use effects::EffectSummary;
use policy::{
    Cause, CheckRecord, CheckRequest, Decision, Evaluation, Event, Facts, Policy, ShadowHit,
    Verdict, Writes, grant::GrantTarget, profile::DEFAULT_ASK_TIMEOUT,
};
use serde_json::Value;

use crate::{
    Result,
    cache::agents::AgentSnapshot,
    clock,
    store::{approvals::quorum::Requirement, facts::StoredFacts, grants},
};

const QUESTION_ASKER: &str = "question";

/// All that an evaluation takes.
#[derive(Clone, Copy)]
pub(crate) struct JudgeInput<'a> {
    pub(crate) snapshot: &'a AgentSnapshot,
    pub(crate) kind: ApprovalKind,
    pub(crate) event: &'a Event,
    pub(crate) stored_facts: &'a StoredFacts,
    pub(crate) now: Timestamp,
    pub(crate) checks: &'a [CheckRecord],
    /// The askers that people have accepted.
    pub(crate) accepted: &'a [String],
    pub(crate) judged_before: bool,
}

/// What came of an evaluation.
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// The final payload.
    pub(crate) event: Event,
    pub(crate) rewritten: bool,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) timeout: Duration,
    pub(crate) writes: Writes,
    pub(crate) shadow: Vec<ShadowHit>,
    /// False when the agent is only observed.
    pub(crate) enforced: bool,
}

/// What helps a reviewer, and is not worth working out for any other verdict.
#[derive(Default)]
pub(crate) struct ReviewerDetails {
    pub(crate) effects: Vec<EffectSummary>,
    pub(crate) line: Option<String>,
    pub(crate) offers: Vec<GrantTarget>,
}

impl Judgement {
    pub(crate) fn plain(verdict: Verdict, event: Event) -> Self {
        Self {
            verdict,
            event,
            rewritten: false,
            requirements: Vec::new(),
            timeout: DEFAULT_ASK_TIMEOUT,
            writes: Writes::default(),
            shadow: Vec::new(),
            enforced: true,
        }
    }

    pub(crate) fn needs_approval(&self) -> bool {
        self.enforced && self.verdict.decision == Decision::Ask
    }
}

/// What to log where the payload, as its rewrites would leave it, is not at hand.
pub(super) fn without_payload(event: &Event) -> Event {
    Event { arguments: Value::Null, content: Value::Null, ..event.clone() }
}

impl<'a> JudgeInput<'a> {
    /// A call that is judged now, for the first time.
    pub(crate) fn new(
        snapshot: &'a AgentSnapshot,
        kind: ApprovalKind,
        event: &'a Event,
        stored_facts: &'a StoredFacts,
    ) -> Self {
        Self {
            snapshot,
            kind,
            event,
            stored_facts,
            now: clock::now(),
            checks: &[],
            accepted: &[],
            judged_before: false,
        }
    }

    /// Or the check that must run first.
    pub(crate) fn judge(&self) -> Result<Judgement, Box<CheckRequest>> {
        let snapshot = self.snapshot;
        let plain = |verdict| Judgement::plain(verdict, self.event.clone());
        let mut judgement = match (&snapshot.compiled.policy, self.kind) {
            (Ok(policy), ApprovalKind::Question) if !snapshot.agent.paused => {
                return Ok(self.judge_question(policy));
            }
            // Even a paused agent's payload is logged as its rewrites leave it.
            (Ok(policy), _) => match self.evaluate(policy) {
                Err(_) if snapshot.agent.paused => {
                    Judgement::plain(paused(snapshot), without_payload(self.event))
                }
                evaluated => evaluated?,
            },
            (Err(deny), _) => plain(Verdict::clone(deny)),
        };
        if snapshot.agent.paused {
            judgement = Judgement {
                rewritten: judgement.rewritten,
                ..Judgement::plain(paused(snapshot), judgement.event)
            };
        }
        judgement.enforced = snapshot.is_enforced();
        Ok(judgement)
    }

    /// For a call that asks.
    pub(crate) fn reviewer_details(&self) -> ReviewerDetails {
        let (Ok(policy), ApprovalKind::Call) = (&self.snapshot.compiled.policy, self.kind) else {
            return ReviewerDetails::default();
        };
        self.with_facts(|facts| {
            let Evaluation::Done(outcome) = policy.explain(self.event, facts) else {
                return ReviewerDetails::default();
            };
            let trace = outcome.trace.unwrap_or_default();
            let asking =
                trace.effects.into_iter().filter(|effect| effect.decision == Decision::Ask);
            ReviewerDetails {
                effects: asking.map(|traced| traced.effect).collect(),
                line: trace.line,
                offers: policy.grant_offers(self.event, facts),
            }
        })
    }

    fn with_facts<T>(&self, evaluate: impl FnOnce(&Facts) -> T) -> T {
        let grants = self.snapshot.grants.at(self.now);
        evaluate(&Facts {
            agent: Some(&self.snapshot.facts),
            memory: self.stored_facts.memory.as_ref().map(|(_, memory)| memory),
            day: self.stored_facts.day.as_ref().map(|(_, totals)| totals),
            now: Some(self.now),
            grants: grants.targets(),
            grant_finder: Some(&grants),
            checks: self.checks,
            accepted: self.accepted,
            judged_before: self.judged_before,
        })
    }

    fn evaluate(&self, policy: &Policy) -> Result<Judgement, Box<CheckRequest>> {
        let evaluation = self.with_facts(|facts| {
            let mut evaluation = policy.evaluate(self.event, facts);
            if let Evaluation::Done(outcome) = &mut evaluation {
                let used = outcome.grants_used.iter().filter_map(|nth| facts.grants.get(*nth));
                used.for_each(|grant| mask_grant_in(&mut outcome.verdict.reason, grant));
            }
            evaluation
        });
        let outcome = match evaluation {
            Evaluation::Done(outcome) => outcome,
            Evaluation::NeedsCheck(request) => return Err(request),
        };
        let mut event = self.event.clone();
        outcome.rewrite(&mut event);
        Ok(Judgement {
            rewritten: event.arguments != self.event.arguments
                || event.content != self.event.content,
            timeout: outcome.ask_timeout().unwrap_or(DEFAULT_ASK_TIMEOUT),
            requirements: outcome.askers.into_iter().map(Requirement::from).collect(),
            writes: outcome.writes,
            shadow: outcome.shadow,
            ..Judgement::plain(outcome.verdict, event)
        })
    }

    /// No rule has a say in a question, and an agent that is only observed may still ask one.
    fn judge_question(&self, policy: &Policy) -> Judgement {
        let message = self.event.content.as_str().unwrap_or_default();
        let verdict = if self.accepted.iter().any(|asker| asker == QUESTION_ASKER) {
            Verdict::new(Decision::Allow, Cause::Accepted, "answered")
        } else if policy.profile().interactive {
            Verdict::new(Decision::Ask, Cause::Default, message)
        } else {
            Verdict::new(
                Decision::Deny,
                Cause::Unattended,
                "the profile says that nobody can be waited for",
            )
        };
        let form = Some(self.event.context.clone()).filter(Value::is_object);
        Judgement {
            requirements: vec![Requirement::of_anyone(QUESTION_ASKER, message, form)],
            timeout: policy.profile().ask_timeout.unwrap_or(DEFAULT_ASK_TIMEOUT),
            ..Judgement::plain(verdict, self.event.clone())
        }
    }
}

/// A command's secrets are surely recognised only while it stands alone, not inside a sentence.
fn mask_grant_in(reason: &mut String, grant: &GrantTarget) {
    let masked = grants::masked(grant).map(|masked| masked.to_string());
    *reason = reason.replace(&grant.to_string(), &masked.unwrap_or_default());
}

pub(super) fn paused(snapshot: &AgentSnapshot) -> Verdict {
    Verdict::new(
        Decision::Deny,
        Cause::Paused,
        format!("agent `{}` is paused", snapshot.agent.name),
    )
}
