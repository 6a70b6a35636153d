//! The ways in which an approval ends without being judged: expiry, withdrawal and cancelling.

use api::{AnswerAction, ApprovalStatus, CancelAll, Count, Review, Role, Timestamp};
use serde_json::json;

use super::{Ending, StoredApproval, answer::storable_note, missing};
use crate::{
    Caller, Error, Result, Service, clock,
    db::{Sql, sql},
    secret,
    tx::Tx,
};

/// How many approvals one transaction goes through, so that decisions are not kept waiting.
const APPROVALS_PER_TRANSACTION: usize = 50;

impl StoredApproval {
    /// Says whether it was.
    pub(super) fn close_if_overdue(&mut self, now: Timestamp) -> bool {
        let Some(deadline) = self.open_until.filter(|deadline| *deadline <= now) else {
            return false;
        };
        match self.status {
            ApprovalStatus::Pending => self.settle(ApprovalStatus::Expired, None, deadline),
            // A grant or a publish released it, and those have no deadline.
            _ if self.accepted_askers().is_empty() => self.end(Ending::Overtaken, now),
            _ => self.end(Ending::Lapsed, now),
        }
        true
    }
}

/// Some approvals of one agent, few enough for one transaction.
pub(super) struct Batch {
    pub(super) agent_id: i64,
    pub(super) ids: Vec<String>,
}

impl Service {
    /// Cancels the pending approvals of a session, of an agent, or all that the caller can.
    pub async fn cancel_all(&self, caller: &Caller, which: CancelAll) -> Result<Count> {
        let person = caller.require_person()?;
        if person.role == Role::Viewer {
            return Err(Error::forbidden("A viewer cannot cancel approvals in bulk."));
        }
        let note = storable_note(which.note)?;
        let pending = select_ids()
            .then("status = 'pending'")
            .with_some(
                "AND agent_id IN (SELECT id FROM agents WHERE owner = ?)",
                caller.sight()?.owner(),
            )
            .with_some("AND agent_id IN (SELECT id FROM agents WHERE name = ?)", which.agent)
            .with_some("AND session = ?", which.session);
        let mut count = 0;
        for batch in self.batches(pending).await? {
            let (_turn, mut tx) = self.begin_for(batch.agent_id).await?;
            for id in &batch.ids {
                let Some(mut approval) = self.still_pending(id, &mut tx).await? else { continue };
                let (by, at) = (person.name.clone(), clock::now());
                let review = Review {
                    by,
                    action: AnswerAction::Cancel,
                    note: note.clone(),
                    at,
                    corrected: false,
                    lapsed: false,
                };
                approval.record.reviews.push(review);
                approval.settle(ApprovalStatus::Cancelled, None, at);
                self.save_audited(
                    &mut approval,
                    (caller, "approval.cancel"),
                    json!({"note": note}),
                    &mut tx,
                )
                .await?;
                count += 1;
            }
            tx.commit().await?;
        }
        Ok(Count { count })
    }

    /// An agent takes back an approval of its own that is pending, or accepted and unused.
    pub async fn withdraw(&self, caller: &Caller, id: &str) -> Result<()> {
        let agent_id = self.standing(caller.require_agent()?).await?.id;
        let id = secret::parse_id("approval", id)?;
        let (_turn, mut tx) = self.begin_for(agent_id).await?;
        let approval = StoredApproval::by_id(&id, (&mut tx).into()).await?;
        let mut approval =
            approval.filter(|approval| approval.agent_id == agent_id).ok_or_else(missing)?;
        let now = clock::now();
        approval.close_if_overdue(now);
        if approval.status == ApprovalStatus::Accepted && approval.open_until.is_some() {
            approval.end(Ending::Lapsed, now);
        } else {
            approval.check_pending()?;
            approval.settle(
                ApprovalStatus::Cancelled,
                Some("the agent withdrew it".to_owned()),
                now,
            );
        }
        self.save_audited(&mut approval, (caller, "approval.withdraw"), json!({}), &mut tx).await?;
        tx.commit().await
    }

    /// `tx` must hold the agent's lock.
    pub(crate) async fn cancel_approvals_of(
        &self,
        tx: &mut Tx,
        caller: &Caller,
        agent_id: i64,
        because: &str,
    ) -> Result<()> {
        let pending = select_ids().with("status = 'pending' AND agent_id = ?", agent_id);
        for row in pending.all(&mut *tx).await? {
            let Some(mut approval) = self.still_pending(&row.get::<String>("id")?, tx).await?
            else {
                continue;
            };
            approval.settle(ApprovalStatus::Cancelled, Some(because.to_owned()), clock::now());
            self.save_audited(&mut approval, (caller, "approval.cancel"), json!({}), tx).await?;
        }
        Ok(())
    }

    /// Expires the approvals that no call is waiting for. A waiting call sees to its own.
    pub(crate) async fn close_overdue(&self) -> Result<()> {
        for batch in self.batches(select_ids().with("open_until <= ?", clock::now())).await? {
            let (_turn, mut tx) = self.begin_for(batch.agent_id).await?;
            for id in &batch.ids {
                self.still_pending(id, &mut tx).await?;
            }
            tx.commit().await?;
        }
        Ok(())
    }

    pub(crate) async fn close_if_overdue(
        &self,
        approval: &mut StoredApproval,
        now: Timestamp,
        tx: &mut Tx,
    ) -> Result<()> {
        if approval.close_if_overdue(now) {
            self.save_audited(approval, (&Caller::Nobody, "approval.expire"), json!({}), tx)
                .await?;
        }
        Ok(())
    }

    /// The approval if it is pending, closing it if it is overdue.
    pub(super) async fn still_pending(
        &self,
        id: &str,
        tx: &mut Tx,
    ) -> Result<Option<StoredApproval>> {
        let Some(mut approval) = StoredApproval::by_id(id, (&mut *tx).into()).await? else {
            return Ok(None);
        };
        self.close_if_overdue(&mut approval, clock::now(), tx).await?;
        Ok(Some(approval).filter(|approval| approval.status == ApprovalStatus::Pending))
    }

    /// What a query from [`select_ids`] finds.
    pub(super) async fn batches(&self, query: Sql) -> Result<Vec<Batch>> {
        let rows = query.all(self.db()).await?;
        let found = rows.iter().map(|row| Ok((row.get("agent_id")?, row.get("id")?)));
        let mut found: Vec<(i64, String)> = found.collect::<Result<_>>()?;
        found.sort();
        let by_agent = found.chunk_by(|one, other| one.0 == other.0);
        let chunks = by_agent.flat_map(|approvals| approvals.chunks(APPROVALS_PER_TRANSACTION));
        Ok(chunks
            .map(|chunk| Batch {
                agent_id: chunk[0].0,
                ids: chunk.iter().map(|(_, id)| id.clone()).collect(),
            })
            .collect())
    }
}

pub(super) fn select_ids() -> Sql {
    sql("SELECT id, agent_id FROM approvals WHERE")
}
