//! Decides an event: rewrites, then decisions, then checks.

mod asks;
mod checks;
mod conclude;
mod condition;
mod explain;
mod facts;
mod leave_out;
mod matching;
mod outcome;
mod path_prefix;
mod placeholders;
mod repository;
mod rewrite;
mod run;
mod view;
mod whole_tool;
mod writes;

pub use condition::value_passes;
pub use facts::Facts;
pub use outcome::{Asker, Evaluation, Outcome, ShadowHit};
use run::Run;

use crate::{CheckRecord, CheckRequest, CheckResult, Decision, Event, Policy, grant::GrantTarget};

impl Policy {
    /// Decides `event`, or says which check it needs first. It changes nothing: saving the
    /// outcome's writes is up to the caller.
    pub fn evaluate(&self, event: &Event, facts: &Facts) -> Evaluation {
        Run::new(self, event, facts, false).finish()
    }

    /// Like [`Self::evaluate`], and the outcome has a trace.
    pub fn explain(&self, event: &Event, facts: &Facts) -> Evaluation {
        Run::new(self, event, facts, true).finish()
    }

    /// Decides `event`, with `check` giving the result of each check that is needed.
    pub fn decide(
        &self,
        event: &Event,
        facts: &Facts,
        check: impl FnMut(&CheckRequest) -> CheckResult,
    ) -> Outcome {
        self.run_checks(event, facts, false, &mut facts.checks.to_vec(), check)
    }

    /// Grants that together turn this event's ask into an allow; none if no grants could.
    pub fn grant_offers(&self, event: &Event, facts: &Facts) -> Vec<GrantTarget> {
        let facts = Facts { accepted: &[], ..*facts };
        let mut used = Vec::new();
        let offers = Run::new(self, event, &facts, false).offers(&mut used);
        if offers.is_empty() {
            return offers;
        }
        used.sort_unstable();
        used.dedup();
        let used = used.into_iter().map(|place| &facts.grants[place]);
        let grants: Vec<_> = used.chain(&offers).cloned().collect();
        match self.evaluate(event, &Facts { grants: &grants, grant_finder: None, ..facts }) {
            Evaluation::Done(outcome) if outcome.verdict.decision == Decision::Allow => offers,
            _ => Vec::new(),
        }
    }

    /// `records` takes the place of the facts' own, and gains each new result.
    pub(crate) fn run_checks(
        &self,
        event: &Event,
        facts: &Facts,
        traced: bool,
        records: &mut Vec<CheckRecord>,
        mut check: impl FnMut(&CheckRequest) -> CheckResult,
    ) -> Outcome {
        loop {
            let facts = Facts { checks: records, ..*facts };
            let evaluation = Run::new(self, event, &facts, traced).finish();
            match evaluation {
                Evaluation::Done(outcome) => return outcome,
                Evaluation::NeedsCheck(request) => {
                    let result = check(&request);
                    records.push(request.answer(result));
                }
            }
        }
    }
}
