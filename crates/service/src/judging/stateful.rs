//! Deciding a call that must be remembered: its approval, its writes and its log entry commit
//! together, under its agent's lock.

use std::{borrow::Cow, sync::Arc};

use api::{ApprovalStatus, EarlierArguments, Timestamp, Verdict};
use futures::future::BoxFuture;
use hosts::Abilities;
use policy::{Cause, CheckRecord, CheckRequest, Decision, Event};
use serde_json::Value;

use super::{
    Judge,
    entry::{CallHistory, VerdictAndEntry, verdict_and_entry},
    evaluate::{JudgeInput, Judgement, paused, without_payload},
};
use crate::{
    Error, Result,
    cache::agents::AgentSnapshot,
    clock,
    feed::Feed,
    shared_commits::AgentWrite,
    store::{
        approvals::record::{Ending, StoredApproval},
        calls::{IncomingCall, Progress, Waiting},
        claims,
        facts::StoredFacts,
    },
    tx::Tx,
};

/// Why a decision ended without a verdict. What it wrote is rolled back.
pub(super) enum EarlyExit {
    Check(Box<CheckRequest>),
    /// Its agent or its profile has changed.
    Stale,
    Failed(Error),
}

impl From<Error> for EarlyExit {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// One try at deciding a call, by one snapshot of its agent.
struct Attempt {
    judge: Arc<Judge>,
    call: Arc<IncomingCall>,
    snapshot: Arc<AgentSnapshot>,
    checks: Vec<CheckRecord>,
    /// Whether this server has claimed the call's checks.
    is_claimed: bool,
}

impl AgentWrite for Attempt {
    type Done = Verdict;
    type Refusal = EarlyExit;

    fn agent_id(&self) -> i64 {
        self.snapshot.id
    }

    fn run<'a>(&'a self, tx: &'a mut Tx) -> BoxFuture<'a, Result<Verdict, EarlyExit>> {
        Box::pin(async move {
            let verdict =
                self.judge.decide_in(&self.call, &self.snapshot, &self.checks, tx).await?;
            if self.is_claimed {
                claims::release(self.call.id, tx).await?;
            }
            Ok(verdict)
        })
    }

    fn check(&self, feed: &Feed) -> Result<(), EarlyExit> {
        if self.snapshot.is_current(feed) { Ok(()) } else { Err(EarlyExit::Stale) }
    }
}

impl Judge {
    /// Takes `call` as far as it can go without waiting for a person.
    ///
    /// Each step is boxed, so that thousands of calls can wait for their turn in little memory.
    pub(crate) async fn advance(self: &Arc<Self>, call: &Arc<IncomingCall>) -> Result<Verdict> {
        let _one_at_a_time = self.call_locks.lock(call.id).await;
        let (mut checks, mut is_claimed) = (Vec::new(), false);
        loop {
            let snapshot = Box::pin(self.agents.get(&call.agent)).await?;
            let (judge, checks_so_far) = (self.clone(), checks.clone());
            let attempt =
                Attempt { judge, call: call.clone(), snapshot, checks: checks_so_far, is_claimed };
            match self.commits.commit(attempt).await {
                Ok(verdict) => return Ok(verdict),
                Err(EarlyExit::Stale) => {}
                Err(EarlyExit::Check(request)) => {
                    if is_claimed {
                        let result = Box::pin(claims::run_claimed(
                            &self.storage.db,
                            &self.checks,
                            call.id,
                            &request,
                        ))
                        .await;
                        checks.push(request.answer(result));
                    } else {
                        is_claimed =
                            Box::pin(claims::claim_checks(&self.storage.db, call.id)).await?;
                    }
                }
                Err(EarlyExit::Failed(error)) => return Err(error),
            }
        }
    }

    async fn decide_in(
        &self,
        call: &IncomingCall,
        snapshot: &AgentSnapshot,
        checks: &[CheckRecord],
        tx: &mut Tx,
    ) -> Result<Verdict, EarlyExit> {
        if let Some(report) = &call.report {
            return Box::pin(self.take_report(call, report, snapshot, checks, tx)).await;
        }
        let now = clock::now();
        let waiting = match Progress::load(call, now, tx).await? {
            // It bound nobody then, and must not stand in for a verdict that would now.
            Some(Progress::Done { verdict, .. }) if !verdict.enforced && snapshot.is_enforced() => {
                None
            }
            Some(Progress::Done { verdict, .. })
                if snapshot.agent.paused && verdict.decision != Decision::Deny =>
            {
                let judgement = Judgement::plain(paused(snapshot), without_payload(&call.event));
                let VerdictAndEntry { verdict, entry, .. } = verdict_and_entry(
                    &self.keys,
                    snapshot,
                    judgement,
                    CallHistory::default(),
                    now,
                )?;
                tx.append(entry);
                return Ok(verdict);
            }
            Some(Progress::Done { verdict, .. }) => return Ok(*verdict),
            Some(Progress::Waiting(waiting)) => Some(waiting),
            Some(Progress::Spent) | None => None,
        };
        let kept = waiting.iter().flat_map(|waiting| &waiting.checks);
        let mut decision = StatefulDecision {
            judge: self,
            call,
            snapshot,
            now,
            stored_facts: self.read_facts(snapshot, &call.event, now, (&mut *tx).into()).await?,
            event: Cow::Borrowed(&call.event),
            correction: None,
            before_correction: None,
            checks: kept.chain(checks).cloned().collect(),
            waiting,
            tx,
        };
        decision.run().await
    }
}

struct StatefulDecision<'a> {
    judge: &'a Judge,
    call: &'a IncomingCall,
    snapshot: &'a AgentSnapshot,
    now: Timestamp,
    stored_facts: StoredFacts,
    /// The call's event, with any correction.
    event: Cow<'a, Event>,
    correction: Option<Value>,
    /// The call as the corrector saw it, for an approval that asks about the correction anew.
    before_correction: Option<EarlierArguments>,
    checks: Vec<CheckRecord>,
    /// Set if the call has asked before.
    waiting: Option<Waiting>,
    tx: &'a mut Tx,
}

impl StatefulDecision<'_> {
    async fn run(&mut self) -> Result<Verdict, EarlyExit> {
        if let Some(waiting) = &self.waiting
            && let Some(approval) =
                StoredApproval::by_id(&waiting.approval, (&mut *self.tx).into()).await?
            && let Some(verdict) = self.apply_approval(approval).await?
        {
            return Ok(verdict);
        }
        let mut judgement = self.evaluate(&[])?;
        while judgement.needs_approval() {
            let Some(shared) =
                StoredApproval::open_for(&self.call.digest, self.now, self.tx).await?
            else {
                return Ok(self.ask_anew(judgement).await?);
            };
            if let Some(verdict) = self.apply_approval(shared).await? {
                return Ok(verdict);
            }
            judgement = self.evaluate(&[])?;
        }
        Ok(self.finish(judgement, None).await?)
    }

    /// The verdict that `approval` gives this call; `None` once it has nothing more to say.
    async fn apply_approval(
        &mut self,
        mut approval: StoredApproval,
    ) -> Result<Option<Verdict>, EarlyExit> {
        self.judge.approvals.close_if_overdue(&mut approval, self.now, self.tx).await?;
        if let Some(refusal) = approval.refusal() {
            let judgement = Judgement {
                rewritten: approval.record.rewritten,
                ..Judgement::plain(refusal, approval.event_for(&self.event))
            };
            return Ok(Some(self.finish(judgement, Some(&approval)).await?));
        }
        let Some(payload) = &approval.payload else { return Ok(None) };
        if let Some(arguments) = &payload.correction {
            self.event.to_mut().arguments = arguments.clone();
            self.correction = Some(arguments.clone());
            self.before_correction.clone_from(&approval.record.before_correction);
            self.stored_facts = self
                .judge
                .read_facts(self.snapshot, &self.event, self.now, (&mut *self.tx).into())
                .await?;
            let news: Vec<_> = payload
                .checks
                .iter()
                .filter(|record| !self.checks.contains(record))
                .cloned()
                .collect();
            self.checks.extend(news);
        }
        let reviewed_digest = payload.digest.clone();
        let is_as_reviewed =
            |decision: &Self, judgement: &Judgement| decision.digest(judgement) == reviewed_digest;

        if approval.status == ApprovalStatus::Pending {
            let judgement = self.evaluate(&[])?;
            let same_payload = is_as_reviewed(self, &judgement);
            self.judge.reconsider(&mut approval, &judgement, same_payload, self.tx).await?;
            match approval.status {
                ApprovalStatus::Pending => {
                    return Ok(Some(self.wait_for(&approval, judgement).await?));
                }
                ApprovalStatus::Accepted => {}
                _ => return Ok(None),
            }
        }
        let judgement = self.evaluate(&approval.accepted_askers())?;
        let ending = match judgement.verdict.decision {
            Decision::Allow
                if judgement.verdict.cause != Cause::Accepted
                    || is_as_reviewed(self, &judgement) =>
            {
                Ending::Used
            }
            _ => Ending::Overtaken,
        };
        let verdict = match (ending, judgement.verdict.decision) {
            (Ending::Used, _) | (_, Decision::Deny) => {
                Some(self.finish(judgement, Some(&approval)).await?)
            }
            _ => None,
        };
        approval.end(ending, self.now);
        self.judge.approvals.save(&mut approval, self.tx).await?;
        Ok(verdict)
    }

    fn input<'a>(&'a self, accepted: &'a [String]) -> JudgeInput<'a> {
        JudgeInput {
            snapshot: self.snapshot,
            kind: self.call.kind,
            event: &self.event,
            stored_facts: &self.stored_facts,
            now: self.now,
            checks: &self.checks,
            accepted,
            judged_before: self.waiting.is_some(),
        }
    }

    fn evaluate(&self, accepted: &[String]) -> Result<Judgement, EarlyExit> {
        let judgement = self.input(accepted).judge().map_err(EarlyExit::Check)?;
        // The engine knows a corrected call only as corrected, and not as its host has it.
        let Event { arguments, content, .. } = &judgement.event;
        let is_correction =
            self.correction.is_some() && judgement.verdict.decision != Decision::Deny;
        let host = Abilities::of(&self.call.event).filter(|_| is_correction);
        let Some(objection) = host.and_then(|host| host.objection_to(arguments, content)) else {
            return Ok(judgement);
        };
        let reason = format!("a reviewer corrected it, so {objection}");
        let refusal = policy::Verdict::new(Decision::Deny, Cause::Unsupported, reason);
        Ok(Judgement { enforced: judgement.enforced, ..Judgement::plain(refusal, judgement.event) })
    }

    fn digest(&self, judgement: &Judgement) -> String {
        self.judge.keys.payload(self.call.kind, self.snapshot.id, &judgement.event)
    }

    async fn ask_anew(&mut self, mut judgement: Judgement) -> Result<Verdict> {
        if StoredApproval::pending_count(self.snapshot.id, self.tx).await?
            >= api::MAX_PENDING_APPROVALS
        {
            let reason = format!(
                "an agent may have at most {} pending approvals",
                api::MAX_PENDING_APPROVALS
            );
            judgement.verdict = policy::Verdict::new(Decision::Deny, Cause::Limit, reason);
            return self.finish(judgement, None).await;
        }
        let input = self.input(&[]);
        let payload = input.exact_payload(&self.judge.keys, &judgement, self.correction.clone());
        let mut approval = input.new_approval(&judgement, &self.call.digest, payload);
        approval.record.before_correction = self.before_correction.take();
        self.judge.approvals.save(&mut approval, self.tx).await?;
        self.wait_for(&approval, judgement).await
    }

    async fn wait_for(
        &mut self,
        approval: &StoredApproval,
        judgement: Judgement,
    ) -> Result<Verdict> {
        if self.waiting.is_none() {
            self.stored_facts.save(&judgement.writes, self.snapshot.id, self.tx).await?;
        }
        let history =
            CallHistory { answered_by: Vec::new(), answer: None, ..self.history(Some(approval)) };
        let VerdictAndEntry { mut verdict, entry, .. } =
            verdict_and_entry(&self.judge.keys, self.snapshot, judgement, history, self.now)?;
        match self.waiting.as_ref().filter(|waiting| waiting.approval == approval.id) {
            Some(waiting) => verdict.id.clone_from(&waiting.entry),
            None => self.tx.append(entry),
        }
        let is_saved =
            |waiting: &Waiting| waiting.entry == verdict.id && waiting.checks == self.checks;
        if !self.waiting.as_ref().is_some_and(is_saved) {
            let waiting = Waiting {
                approval: approval.id.clone(),
                entry: verdict.id.clone(),
                checks: self.checks.clone(),
            };
            Progress::Waiting(waiting).save(self.call, approval.record.expires_at, self.tx).await?;
        }
        Ok(verdict)
    }

    async fn finish(
        &mut self,
        mut judgement: Judgement,
        approval: Option<&StoredApproval>,
    ) -> Result<Verdict> {
        // A call with nothing to remember can get here too, and must fare as it would elsewhere.
        let is_stateless = self.waiting.is_none()
            && approval.is_none()
            && self.checks.is_empty()
            && self.stored_facts.is_unchanged_by(&judgement.writes);
        self.stored_facts.save(&judgement.writes, self.snapshot.id, self.tx).await?;
        let mut history = self.history(approval);
        if judgement.verdict.decision == Decision::Allow {
            judgement
                .verdict
                .feedback
                .extend(approval.iter().flat_map(|approval| approval.notes()));
        } else {
            history.answer = None;
        }
        let VerdictAndEntry { verdict, entry, redactions } =
            verdict_and_entry(&self.judge.keys, self.snapshot, judgement, history, self.now)?;
        self.tx.append(entry);
        if !is_stateless {
            Progress::done(verdict.clone(), redactions, self.now)
                .save(self.call, self.now, self.tx)
                .await?;
        }
        Ok(verdict)
    }

    fn history(&self, approval: Option<&StoredApproval>) -> CallHistory {
        CallHistory {
            approval: approval.map(|approval| self.judge.approvals.link(approval)),
            resumed: self.waiting.is_some(),
            corrected: self.correction.is_some()
                || approval.is_some_and(|approval| approval.record.corrected),
            answered_by: approval.map(StoredApproval::answered_by).unwrap_or_default(),
            reported: false,
            answer: approval.and_then(|approval| approval.payload.as_ref()?.answer.clone()),
            checks: self.checks.clone(),
            offline: None,
        }
    }
}
