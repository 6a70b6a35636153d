//! Runs events against a policy with sessions kept in memory, asking nobody and saving nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Agent, Anchor, Cause, CheckRequest, CheckResult, Checker, Decision, Event, Facts, Memory,
    Outcome, Policy, Totals, grant::GrantTarget,
};

/// What becomes of an approval.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Answer {
    /// Everyone who must accepts.
    Accept,
    /// Someone declines.
    Decline,
    /// It is cancelled.
    Cancel,
    /// Nobody answers.
    Expire,
}

impl Answer {
    /// Every answer.
    pub const ALL: [Self; 4] = [Self::Accept, Self::Decline, Self::Cancel, Self::Expire];

    /// The word that a profile's tests use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Accept => "accept",
            Self::Decline => "decline",
            Self::Cancel => "cancel",
            Self::Expire => "expire",
        }
    }

    fn refusal(self) -> Option<Cause> {
        match self {
            Self::Accept => None,
            Self::Decline => Some(Cause::Declined),
            Self::Cancel => Some(Cause::Cancelled),
            Self::Expire => Some(Cause::Expired),
        }
    }
}

/// What stands in for the outside world in one step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Supplied {
    /// Checks' results, by the name of the rule, or else of the evaluator or program. A check that
    /// has none fails.
    pub checks: BTreeMap<String, CheckResult>,
    /// What the reviewer does if the event asks. Without it, the ask stays open.
    pub answer: Option<Answer>,
}

impl Supplied {
    fn result_for(&self, request: &CheckRequest) -> CheckResult {
        let names = [request.rule.as_str(), request.alias.as_str(), request.checker.name()];
        names.iter().find_map(|name| self.checks.get(*name)).cloned().unwrap_or_else(|| {
            CheckResult::failed(match request.checker {
                Checker::Program(_) => "programs run only on a server, and no reply was supplied",
                Checker::Evaluator(_) => {
                    "evaluators run only on a server, and no result was supplied"
                }
            })
        })
    }
}

/// One agent's events on one day, in any number of sessions.
#[derive(Debug, Clone)]
pub struct Simulation<'a> {
    policy: &'a Policy,
    agent: Option<Agent>,
    grants: Vec<GrantTarget>,
    traced: bool,
    sessions: BTreeMap<String, (Anchor, Memory)>,
    day: Totals,
}

impl<'a> Simulation<'a> {
    /// A simulation in which nothing has happened yet.
    pub fn new(policy: &'a Policy) -> Self {
        let (sessions, day) = Default::default();
        Self { policy, agent: None, grants: Vec::new(), traced: false, sessions, day }
    }

    /// Names the agent that sends the events.
    #[must_use]
    pub fn with_agent(self, agent: Agent) -> Self {
        Self { agent: Some(agent), ..self }
    }

    /// Gives every outcome its trace.
    #[must_use]
    pub fn with_trace(self) -> Self {
        Self { traced: true, ..self }
    }

    /// Sets the grants that are in force from now on.
    pub fn set_grants(&mut self, grants: Vec<GrantTarget>) {
        self.grants = grants;
    }

    /// Decides `event`, and remembers what it writes.
    pub fn step(&mut self, event: &Event, supplied: &Supplied) -> Outcome {
        self.step_with(event, supplied.answer, |request| supplied.result_for(request))
    }

    /// Like [`Self::step`], with `check` giving the result of each check that is needed.
    pub fn step_with(
        &mut self,
        event: &Event,
        answer: Option<Answer>,
        mut check: impl FnMut(&CheckRequest) -> CheckResult,
    ) -> Outcome {
        let mut event = event.clone();
        let mut memory = event.session.clone().map(|session| {
            let (anchor, memory) = self.sessions.entry(session).or_default();
            anchor.pin(&mut event);
            memory
        });
        let mut records = Vec::new();
        let mut judge = |accepted: &[String]| {
            let facts = Facts {
                agent: self.agent.as_ref(),
                memory: memory.as_deref(),
                day: Some(&self.day),
                grants: &self.grants,
                checks: &[],
                accepted,
                judged_before: !accepted.is_empty(),
            };
            let outcome =
                self.policy.run_checks(&event, &facts, self.traced, &mut records, &mut check);
            if let Some(memory) = &mut memory {
                outcome.writes.apply(memory);
            }
            outcome.writes.apply_to_day(&mut self.day);
            outcome
        };

        let mut outcome = judge(&[]);
        match answer.filter(|_| outcome.verdict.decision == Decision::Ask).map(Answer::refusal) {
            None => {}
            Some(Some(cause)) => {
                outcome.refuse(cause, format!("{cause}: {}", outcome.verdict.reason))
            }
            Some(None) => {
                let accepted: Vec<_> = outcome.askers.into_iter().map(|asker| asker.id).collect();
                outcome = judge(&accepted);
            }
        }
        outcome
    }

    /// What a session holds, if it has had an event.
    pub fn memory(&self, session: &str) -> Option<&Memory> {
        self.sessions.get(session).map(|(_, memory)| memory)
    }

    /// The totals of the limits that are per day.
    pub fn day(&self) -> &Totals {
        &self.day
    }

    /// Starts the limits that are per day afresh.
    pub fn start_day(&mut self) {
        self.day.clear();
    }

    /// Drops a session that will have no more events.
    pub fn forget(&mut self, session: &str) {
        self.sessions.remove(session);
    }
}
