//! The labels, state and limits that logged sessions would have had, under each version.

use std::hash::Hash;

use api::{Alteration, LogEntry};
use foldhash::HashMap;
use policy::{
    Agent, Cause, CheckRequest, CheckResult, Checker, Decision, Event, Facts, Memory, Outcome,
    Policy, Totals, Verdict,
};

use super::{
    compiled_draft::Versions,
    missing::{Doubt, Missing},
};
use crate::clock;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SessionKey {
    pub(super) agent_id: i64,
    pub(super) session: Option<String>,
}

impl SessionKey {
    pub(super) fn of(agent_id: i64, entry: &LogEntry) -> Self {
        Self { agent_id, session: entry.event.session.clone() }
    }
}

/// One call, decided twice.
pub(super) struct Replayed {
    pub(super) live: Verdict,
    pub(super) draft: Verdict,
    /// Its session's start is missing.
    pub(super) is_cut: bool,
    pub(super) lacks_check: bool,
    pub(super) lacks_facts: bool,
    /// It may depend on a prompt or a result that the log does not have.
    pub(super) lacks_content: bool,
    /// It may depend on text that was cut.
    pub(super) lacks_text: bool,
}

#[derive(Default)]
pub(super) struct Sessions {
    sessions: HashMap<SessionKey, Session>,
    /// Each agent's latest day, and its totals under the live version and the draft.
    days: HashMap<i64, (i64, [Totals; 2])>,
}

#[derive(Default)]
struct Session {
    is_cut: bool,
    lacks_content: bool,
    lacks_text: bool,
    /// Under the live version, and under the draft.
    sides: [VersionState; 2],
}

#[derive(Default)]
struct VersionState {
    memory: Memory,
    /// The askers of calls whose writes wait for the answer that a later entry holds, by call id.
    waiting: HashMap<Option<String>, Vec<String>>,
}

impl Versions {
    /// Whether deciding `event` may read or change what is remembered.
    pub(super) fn remembers(&self, event: &Event) -> bool {
        self.live
            .iter()
            .chain([&self.draft])
            .map(|p| p.needs(event))
            .any(|needs| needs.session || needs.day)
    }
}

impl Sessions {
    pub(super) fn len(&self) -> usize {
        self.sessions.len()
    }

    pub(super) fn keys(&self) -> Vec<SessionKey> {
        self.sessions.keys().cloned().collect()
    }

    pub(super) fn holds(&self, key: &SessionKey) -> bool {
        self.sessions.contains_key(key)
    }

    pub(super) fn open(&mut self, key: SessionKey, is_cut: bool) {
        self.sessions.insert(key, Session { is_cut, ..Session::default() });
    }

    pub(super) fn forget(&mut self, key: &SessionKey) {
        self.sessions.remove(key);
    }

    /// Decides `entry`'s call under both versions. `None` if the entry only ends an earlier ask, or if
    /// no profile had a say in it, or if its call has been erased.
    pub(super) fn replay(
        &mut self,
        agent_id: i64,
        agent: &Agent,
        versions: &Versions,
        entry: &LogEntry,
    ) -> Option<Replayed> {
        let is_question = entry.approval.is_some() && entry.event.action() == api::QUESTION;
        let is_erased = entry.altered.contains(&Alteration::Erased);
        if is_question || is_erased || (entry.cause == Cause::Paused && !entry.resumed) {
            return None;
        }
        let mut unkept = Session::default();
        let session = match versions.remembers(&entry.event) {
            true => self.sessions.entry(SessionKey::of(agent_id, entry)).or_default(),
            false => &mut unkept,
        };
        let today = clock::period_number(entry.at, clock::DAY);
        let (day, [live_day, draft_day]) = self.days.entry(agent_id).or_default();
        if std::mem::replace(day, today) != today {
            live_day.clear();
            draft_day.clear();
        }

        let [omitted, cut] =
            [Alteration::Omitted, Alteration::Cut].map(|how| Missing::doubt(entry, how, versions));
        session.lacks_content |= omitted == Doubt::Session;
        session.lacks_text |= cut == Doubt::Session;
        let mut call = CallToReplay { agent, entry, lacks_check: false };
        let [live_side, draft_side] = &mut session.sides;
        let live = match &versions.live {
            Some(policy) => call.replay(policy, live_side, live_day),
            None => Some(Verdict::unknown_profile(&versions.id)),
        };
        let draft = call.replay(&versions.draft, draft_side, draft_day);
        Some(Replayed {
            live: live?,
            draft: draft?,
            is_cut: session.is_cut,
            lacks_check: call.lacks_check,
            lacks_facts: versions.draft.may_lack_facts(&entry.event),
            lacks_content: session.lacks_content || omitted != Doubt::None,
            lacks_text: session.lacks_text || cut != Doubt::None,
        })
    }
}

struct CallToReplay<'a> {
    agent: &'a Agent,
    entry: &'a LogEntry,
    lacks_check: bool,
}

impl CallToReplay<'_> {
    fn replay(
        &mut self,
        policy: &Policy,
        side: &mut VersionState,
        day: &mut Totals,
    ) -> Option<Verdict> {
        let entry = self.entry;
        let went_ahead = entry.decision == Decision::Allow || !entry.enforced;
        if entry.resumed {
            let askers = side.waiting.remove(&entry.event.call_id)?;
            if went_ahead {
                self.decide(policy, &mut side.memory, day, &askers);
            }
            return None;
        }
        let outcome = self.decide(policy, &mut side.memory, day, &[]);
        if outcome.verdict.decision == Decision::Ask && !outcome.deferred.is_empty() {
            let askers: Vec<_> = outcome.askers.into_iter().map(|asker| asker.id).collect();
            // Nobody was asked about a call that went ahead, but the calls after it assume it did.
            if went_ahead {
                self.decide(policy, &mut side.memory, day, &askers);
            } else if entry.decision == Decision::Ask {
                side.waiting.insert(entry.event.call_id.clone(), askers);
            }
        }
        Some(outcome.verdict)
    }

    fn decide(
        &mut self,
        policy: &Policy,
        memory: &mut Memory,
        day: &mut Totals,
        accepted: &[String],
    ) -> Outcome {
        let event = &self.entry.event;
        let facts = Facts {
            agent: Some(self.agent),
            memory: event.session.as_ref().map(|_| &*memory),
            day: Some(day),
            now: Some(self.entry.at),
            accepted,
            judged_before: !accepted.is_empty(),
            ..Facts::default()
        };
        let outcome = policy.decide(event, &facts, |request| self.recorded(policy, request));
        outcome.writes.apply(memory);
        outcome.writes.apply_to_day(day);
        outcome
    }

    fn recorded(&mut self, policy: &Policy, request: &CheckRequest) -> CheckResult {
        let same_checker =
            || self.entry.checks.iter().filter(|record| record.checker == request.checker);
        let record = same_checker()
            .find(|record| record.rule == request.rule)
            .or_else(|| same_checker().next());
        self.lacks_check |= record.is_none();
        record.map_or_else(|| most_lenient(policy, request), |record| record.result.clone())
    }
}

/// The result that objects least, so that a check which never ran hides no loosening.
fn most_lenient(policy: &Policy, request: &CheckRequest) -> CheckResult {
    use policy::profile::{Check, Response};

    if let Checker::Program(_) = request.checker {
        return CheckResult::from_reply(serde_json::json!({"decision": "continue"}));
    }
    let outcome = policy.rules().find(|(name, _)| *name == request.rule).and_then(|(_, rule)| {
        let Response::Check(Check::Evaluator(check)) = &rule.response else { return None };
        let (outcome, decision) = check.decisions.iter().min_by_key(|(_, decision)| **decision)?;
        (*decision < check.fallback).then(|| outcome.clone())
    });
    // An outcome that the rule does not list gets its fallback.
    CheckResult::Classified { outcome: outcome.unwrap_or_default(), probability: 1.0, model: None }
}
