//! Runs events against a policy with sessions kept in memory, asking nobody and saving nothing.

use std::collections::BTreeMap;

use crate::{
    Agent, Anchor, Answer, CheckRequest, CheckResult, Decision, Event, Facts, Memory, Outcome,
    Policy, Supplied, Timestamp, Totals, time::DAY,
};

/// One agent's events, in any number of sessions.
#[derive(Debug, Clone)]
pub struct Simulation<'a> {
    policy: &'a Policy,
    agent: Option<Agent>,
    traced: bool,
    sessions: BTreeMap<String, (Anchor, Memory)>,
    day: Totals,
    now: Option<Timestamp>,
}

impl<'a> Simulation<'a> {
    /// A simulation in which nothing has happened yet.
    pub fn new(policy: &'a Policy) -> Self {
        let (sessions, day) = Default::default();
        Self { policy, agent: None, traced: false, sessions, day, now: None }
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

    /// Sets the clock for the steps that follow. Without one, a rule's `during` is a maybe. On
    /// another UTC day, the limits that are per day start afresh.
    pub fn set_time(&mut self, now: Option<Timestamp>) {
        let day = |at: Timestamp| at.as_second().div_euclid(DAY);
        if self.now.zip(now).is_some_and(|(before, now)| day(before) != day(now)) {
            self.day.clear();
        }
        self.now = now;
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
                now: self.now,
                grants: &[],
                grant_finder: None,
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

    /// Drops a session that will have no more events.
    pub fn forget(&mut self, session: &str) {
        self.sessions.remove(session);
    }
}
