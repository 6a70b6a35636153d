//! One evaluation, of an event or of a question, for one agent.

use std::time::Duration;

use api::{ApprovalKind, Timestamp};
use policy::{
    Cause, CheckRecord, CheckRequest, Decision, Evaluation, Event, Facts, Policy, ShadowHit,
    Verdict, Writes, effects::EffectSummary, grant::GrantTarget, profile::DEFAULT_ASK_TIMEOUT,
};
use serde_json::Value;

use super::session::Recollection;
use crate::{agents::Standing, approvals::Requirement, clock};

const QUESTION_ASKER: &str = "question";

/// All that an evaluation takes.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) standing: &'a Standing,
    pub(crate) kind: ApprovalKind,
    pub(crate) event: &'a Event,
    pub(crate) recollection: &'a Recollection,
    pub(crate) now: Timestamp,
    pub(crate) checks: &'a [CheckRecord],
    /// The askers that people have accepted.
    pub(crate) accepted: &'a [String],
    pub(crate) judged_before: bool,
}

/// What came of one.
pub(crate) struct Judged {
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
pub(crate) struct Briefing {
    pub(crate) effects: Vec<EffectSummary>,
    pub(crate) line: Option<String>,
    pub(crate) offers: Vec<GrantTarget>,
}

impl Judged {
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

impl<'a> Case<'a> {
    /// A call that is judged now, for the first time.
    pub(crate) fn new(
        standing: &'a Standing,
        kind: ApprovalKind,
        event: &'a Event,
        recollection: &'a Recollection,
    ) -> Self {
        Self {
            standing,
            kind,
            event,
            recollection,
            now: clock::now(),
            checks: &[],
            accepted: &[],
            judged_before: false,
        }
    }

    /// Or the check that must run first.
    pub(crate) fn judge(&self) -> Result<Judged, Box<CheckRequest>> {
        let standing = self.standing;
        let plain = |verdict| Judged::plain(verdict, self.event.clone());
        let mut judged = match (&standing.rulebook.policy, self.kind) {
            (Ok(policy), ApprovalKind::Question) if !standing.agent.paused => {
                return Ok(self.judge_question(policy));
            }
            // Even a paused agent's payload is logged as its rewrites leave it.
            (Ok(policy), _) => match self.evaluate(policy) {
                Err(_) if standing.agent.paused => {
                    Judged::plain(paused(standing), without_payload(self.event))
                }
                evaluated => evaluated?,
            },
            (Err(deny), _) => plain(Verdict::clone(deny)),
        };
        if standing.agent.paused {
            judged = Judged {
                rewritten: judged.rewritten,
                ..Judged::plain(paused(standing), judged.event)
            };
        }
        judged.enforced = standing.is_enforced();
        Ok(judged)
    }

    /// For a case that asks.
    pub(crate) fn brief(&self) -> Briefing {
        let (Ok(policy), ApprovalKind::Call) = (&self.standing.rulebook.policy, self.kind) else {
            return Briefing::default();
        };
        self.with_facts(|facts| {
            let Evaluation::Done(outcome) = policy.explain(self.event, facts) else {
                return Briefing::default();
            };
            let trace = outcome.trace.unwrap_or_default();
            let asking =
                trace.effects.into_iter().filter(|effect| effect.decision == Decision::Ask);
            Briefing {
                effects: asking.map(|traced| traced.effect).collect(),
                line: trace.line,
                offers: policy.grant_offers(self.event, facts),
            }
        })
    }

    fn with_facts<T>(&self, evaluate: impl FnOnce(&Facts) -> T) -> T {
        evaluate(&Facts {
            agent: Some(&self.standing.facts),
            memory: self.recollection.memory.as_ref().map(|(_, memory)| memory),
            day: self.recollection.day.as_ref().map(|(_, totals)| totals),
            grants: &self.standing.grants_for(self.event, self.now),
            checks: self.checks,
            accepted: self.accepted,
            judged_before: self.judged_before,
        })
    }

    fn evaluate(&self, policy: &Policy) -> Result<Judged, Box<CheckRequest>> {
        let outcome = match self.with_facts(|facts| policy.evaluate(self.event, facts)) {
            Evaluation::Done(outcome) => outcome,
            Evaluation::NeedsCheck(request) => return Err(request),
        };
        let mut event = self.event.clone();
        outcome.rewrite(&mut event);
        Ok(Judged {
            rewritten: event.arguments != self.event.arguments
                || event.content != self.event.content,
            timeout: outcome.ask_timeout().unwrap_or(DEFAULT_ASK_TIMEOUT),
            requirements: outcome.askers.into_iter().map(Requirement::from).collect(),
            writes: outcome.writes,
            shadow: outcome.shadow,
            ..Judged::plain(outcome.verdict, event)
        })
    }

    /// No rule has a say in a question, and an agent that is only observed may still ask one.
    fn judge_question(&self, policy: &Policy) -> Judged {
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
        Judged {
            requirements: vec![Requirement::of_anyone(QUESTION_ASKER, message, form)],
            timeout: policy.profile().ask_timeout.unwrap_or(DEFAULT_ASK_TIMEOUT),
            ..Judged::plain(verdict, self.event.clone())
        }
    }
}

pub(super) fn paused(standing: &Standing) -> Verdict {
    Verdict::new(
        Decision::Deny,
        Cause::Paused,
        format!("agent `{}` is paused", standing.agent.name),
    )
}
