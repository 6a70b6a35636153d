//! Deciding a call that must be remembered: its approval, its writes and its log entry are one
//! transaction, under its agent's lock.

use std::borrow::Cow;

use api::{ApprovalStatus, Timestamp, Verdict};
use policy::{Cause, CheckRecord, CheckRequest, Decision, Event};
use serde_json::Value;

use super::{
    Call,
    admission::Queue,
    calls::{Progress, Waiting},
    entry::{Conclusion, History, conclude},
    judge::{Case, Judged, paused, without_payload},
    session::Recollection,
};
use crate::{
    Error, Result, Service,
    agents::Standing,
    approvals::{Ending, Held, StoredApproval},
    clock,
    tx::Tx,
};

/// Why a hearing ended without a verdict. Its transaction is rolled back.
enum Adjourned {
    Check(Box<CheckRequest>),
    Failed(Error),
}

impl From<Error> for Adjourned {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Service {
    /// Takes `call` as far as it can go without waiting for a person.
    ///
    /// Each step is boxed, so that thousands of calls can wait for their turn in little memory.
    pub(super) async fn advance(&self, call: &Call) -> Result<Verdict> {
        let _one_at_a_time = self.turns.take(Queue::Call(call.id)).await;
        let (mut checks, mut is_claimed) = (Vec::new(), false);
        loop {
            let standing = Box::pin(self.standing(&call.agent)).await?;
            let (turn, mut tx) = self.begin_for(standing.id).await?;
            match Box::pin(self.hear(call, &standing, &checks, &mut tx)).await {
                Ok(verdict) => {
                    if is_claimed {
                        Box::pin(super::claim::release(call.id, &mut tx)).await?;
                    }
                    // Whatever any server has published, paused or revoked by now holds.
                    Box::pin(tx.lock_log()).await?;
                    if standing.is_current(self.feed()) {
                        return Box::pin(tx.commit()).await.map(|()| verdict);
                    }
                }
                Err(Adjourned::Check(request)) => {
                    drop((tx, turn));
                    if is_claimed {
                        let result = Box::pin(self.run_claimed(call.id, &request)).await;
                        checks.push(request.answer(result));
                    } else {
                        is_claimed = Box::pin(self.claim_checks(call.id)).await?;
                    }
                }
                Err(Adjourned::Failed(error)) => return Err(error),
            }
        }
    }

    async fn hear(
        &self,
        call: &Call,
        standing: &Standing,
        checks: &[CheckRecord],
        tx: &mut Tx,
    ) -> Result<Verdict, Adjourned> {
        let now = clock::now();
        let waiting = match Progress::load(call, now, tx).await? {
            // It bound nobody then, and must not stand in for a verdict that would now.
            Some(Progress::Done { verdict, .. }) if !verdict.enforced && standing.is_enforced() => {
                None
            }
            Some(Progress::Done { verdict, .. })
                if standing.agent.paused && verdict.decision != Decision::Deny =>
            {
                let judged = Judged::plain(paused(standing), without_payload(&call.event));
                let Conclusion { verdict, entry, .. } =
                    conclude(standing, judged, History::default(), now)?;
                tx.append(entry);
                return Ok(verdict);
            }
            Some(Progress::Done { verdict, .. }) => return Ok(*verdict),
            Some(Progress::Waiting(waiting)) => Some(waiting),
            Some(Progress::Spent) | None => None,
        };
        let kept = waiting.iter().flat_map(|waiting| &waiting.checks);
        let mut hearing = Hearing {
            service: self,
            call,
            standing,
            now,
            recollection: self.recollect(standing, &call.event, now, (&mut *tx).into()).await?,
            event: Cow::Borrowed(&call.event),
            correction: None,
            checks: kept.chain(checks).cloned().collect(),
            waiting,
            tx,
        };
        hearing.run().await
    }
}

struct Hearing<'a> {
    service: &'a Service,
    call: &'a Call,
    standing: &'a Standing,
    now: Timestamp,
    recollection: Recollection,
    /// The call's event, with any correction.
    event: Cow<'a, Event>,
    correction: Option<Value>,
    checks: Vec<CheckRecord>,
    /// Set if the call has asked before.
    waiting: Option<Waiting>,
    tx: &'a mut Tx,
}

impl Hearing<'_> {
    async fn run(&mut self) -> Result<Verdict, Adjourned> {
        if let Some(waiting) = &self.waiting
            && let Some(approval) =
                StoredApproval::by_id(&waiting.approval, (&mut *self.tx).into()).await?
            && let Some(verdict) = self.consult(approval).await?
        {
            return Ok(verdict);
        }
        let mut judged = self.judge(&[])?;
        while judged.needs_approval() {
            let Some(shared) =
                StoredApproval::open_for(&self.call.digest, self.now, self.tx).await?
            else {
                return Ok(self.ask_anew(judged).await?);
            };
            if let Some(verdict) = self.consult(shared).await? {
                return Ok(verdict);
            }
            judged = self.judge(&[])?;
        }
        Ok(self.finish(judged, None).await?)
    }

    /// The verdict that `approval` gives this call; `None` once it has nothing more to say.
    async fn consult(
        &mut self,
        mut approval: StoredApproval,
    ) -> Result<Option<Verdict>, Adjourned> {
        self.service.close_if_overdue(&mut approval, self.now, self.tx).await?;
        if let Some(refusal) = approval.refusal() {
            let judged = Judged {
                rewritten: approval.record.rewritten,
                ..Judged::plain(refusal, approval.event_for(&self.event))
            };
            return Ok(Some(self.finish(judged, Some(&approval)).await?));
        }
        let Some(held) = &approval.held else { return Ok(None) };
        if let Some(arguments) = &held.correction {
            self.event.to_mut().arguments = arguments.clone();
            self.correction = Some(arguments.clone());
            self.recollection = self
                .service
                .recollect(self.standing, &self.event, self.now, (&mut *self.tx).into())
                .await?;
            let news: Vec<_> = held
                .checks
                .iter()
                .filter(|record| !self.checks.contains(record))
                .cloned()
                .collect();
            self.checks.extend(news);
        }
        let reviewed_digest = held.digest.clone();
        let is_as_reviewed =
            |hearing: &Self, judged: &Judged| hearing.digest(judged) == reviewed_digest;

        if approval.status == ApprovalStatus::Pending {
            let judged = self.judge(&[])?;
            let same_payload = is_as_reviewed(self, &judged);
            self.service.reconsider(&mut approval, &judged, same_payload, self.tx).await?;
            match approval.status {
                ApprovalStatus::Pending => {
                    return Ok(Some(self.wait_for(&approval, judged).await?));
                }
                ApprovalStatus::Accepted => {}
                _ => return Ok(None),
            }
        }
        let judged = self.judge(&approval.accepted_askers())?;
        let ending = match judged.verdict.decision {
            Decision::Allow
                if judged.verdict.cause != Cause::Accepted || is_as_reviewed(self, &judged) =>
            {
                Ending::Used
            }
            _ => Ending::Overtaken,
        };
        let verdict = match (ending, judged.verdict.decision) {
            (Ending::Used, _) | (_, Decision::Deny) => {
                Some(self.finish(judged, Some(&approval)).await?)
            }
            _ => None,
        };
        approval.end(ending, self.now);
        self.service.save_approval(&mut approval, self.tx).await?;
        Ok(verdict)
    }

    fn case<'a>(&'a self, accepted: &'a [String]) -> Case<'a> {
        Case {
            standing: self.standing,
            kind: self.call.kind,
            event: &self.event,
            recollection: &self.recollection,
            now: self.now,
            checks: &self.checks,
            accepted,
            judged_before: self.waiting.is_some(),
        }
    }

    fn judge(&self, accepted: &[String]) -> Result<Judged, Adjourned> {
        self.case(accepted).judge().map_err(Adjourned::Check)
    }

    fn digest(&self, judged: &Judged) -> String {
        self.service.keys.payload(self.call.kind, self.standing.id, &judged.event)
    }

    async fn ask_anew(&mut self, mut judged: Judged) -> Result<Verdict> {
        if StoredApproval::pending_count(self.standing.id, self.tx).await?
            >= api::MAX_PENDING_APPROVALS
        {
            let reason = format!(
                "an agent may have at most {} pending approvals",
                api::MAX_PENDING_APPROVALS
            );
            judged.verdict = policy::Verdict::new(Decision::Deny, Cause::Limit, reason);
            return self.finish(judged, None).await;
        }
        let case = self.case(&[]);
        let held = Held::new(&self.service.keys, &case, &judged, self.correction.clone());
        let mut approval = StoredApproval::new(&case, &judged, &self.call.digest, held);
        self.service.save_approval(&mut approval, self.tx).await?;
        self.wait_for(&approval, judged).await
    }

    async fn wait_for(&mut self, approval: &StoredApproval, judged: Judged) -> Result<Verdict> {
        if self.waiting.is_none() {
            self.recollection.save(&judged.writes, self.standing.id, self.tx).await?;
        }
        let history =
            History { answered_by: Vec::new(), answer: None, ..self.history(Some(approval)) };
        let Conclusion { mut verdict, entry, .. } =
            conclude(self.standing, judged, history, self.now)?;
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
        mut judged: Judged,
        approval: Option<&StoredApproval>,
    ) -> Result<Verdict> {
        // A call with nothing to remember can get here too, and must fare as it would elsewhere.
        let is_stateless = self.waiting.is_none()
            && approval.is_none()
            && self.checks.is_empty()
            && self.recollection.is_unchanged_by(&judged.writes);
        self.recollection.save(&judged.writes, self.standing.id, self.tx).await?;
        let mut history = self.history(approval);
        if judged.verdict.decision == Decision::Allow {
            judged.verdict.feedback.extend(approval.iter().flat_map(|approval| approval.notes()));
        } else {
            history.answer = None;
        }
        let Conclusion { verdict, entry, losses } =
            conclude(self.standing, judged, history, self.now)?;
        self.tx.append(entry);
        if !is_stateless {
            Progress::done(verdict.clone(), losses, self.now)
                .save(self.call, self.now, self.tx)
                .await?;
        }
        Ok(verdict)
    }

    fn history(&self, approval: Option<&StoredApproval>) -> History {
        History {
            approval: approval.map(|approval| self.service.approval_link(approval)),
            resumed: self.waiting.is_some(),
            corrected: self.correction.is_some()
                || approval.is_some_and(|approval| approval.record.corrected),
            answered_by: approval.map(StoredApproval::answered_by).unwrap_or_default(),
            answer: approval.and_then(|approval| approval.held.as_ref()?.answer.clone()),
            checks: self.checks.clone(),
        }
    }
}
