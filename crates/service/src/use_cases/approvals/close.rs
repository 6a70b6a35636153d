//! The ways in which an approval ends without being judged: expiry, withdrawal and cancelling.

use api::{AnswerAction, ApprovalStatus, CancelAll, Count, Review, Role};
use serde_json::json;

use super::{answer::storable_note, missing};
use crate::{
    Caller, Error, Result, Service, clock, secret,
    store::approvals::{
        close::{batches, select_ids},
        record::StoredApproval,
    },
};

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
                caller.visibility()?.owner(),
            )
            .with_some("AND agent_id IN (SELECT id FROM agents WHERE name = ?)", which.agent)
            .with_some("AND session = ?", which.session);
        let mut count = 0;
        for batch in batches(self.db(), pending).await? {
            let (_guard, mut tx) = self.storage().begin_for(batch.agent_id).await?;
            for id in &batch.ids {
                let Some(mut approval) = self.approval_store().still_pending(id, &mut tx).await?
                else {
                    continue;
                };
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
                self.approval_store()
                    .save_audited(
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
        let agent_id = self.agent_cache().get(caller.require_agent()?).await?.id;
        let id = secret::parse_id("approval", id)?;
        let (_guard, mut tx) = self.storage().begin_for(agent_id).await?;
        let approval = StoredApproval::by_id(&id, (&mut tx).into()).await?;
        let mut approval =
            approval.filter(|approval| approval.agent_id == agent_id).ok_or_else(missing)?;
        let now = clock::now();
        approval.close_if_overdue(now);
        if !approval.withdraw("the agent withdrew it", now) {
            approval.check_pending()?;
        }
        self.approval_store()
            .save_audited(&mut approval, (caller, "approval.withdraw"), json!({}), &mut tx)
            .await?;
        tx.commit().await
    }

    /// Sends the reminders and makes the escalations that are due.
    pub(in crate::use_cases) async fn follow_up(&self) -> Result<()> {
        let due = select_ids().with("follow_up_at <= ?", clock::now());
        for batch in batches(self.db(), due).await? {
            let (_guard, mut tx) = self.storage().begin_for(batch.agent_id).await?;
            for id in &batch.ids {
                if let Some(mut approval) = self.approval_store().still_pending(id, &mut tx).await?
                {
                    self.approval_store().follow_up(&mut approval, &mut tx).await?;
                }
            }
            tx.commit().await?;
        }
        Ok(())
    }

    /// Expires the approvals that no call is waiting for. A waiting call sees to its own.
    pub(in crate::use_cases) async fn close_overdue(&self) -> Result<()> {
        for batch in batches(self.db(), select_ids().with("open_until <= ?", clock::now())).await? {
            let (_guard, mut tx) = self.storage().begin_for(batch.agent_id).await?;
            for id in &batch.ids {
                self.approval_store().still_pending(id, &mut tx).await?;
            }
            tx.commit().await?;
        }
        Ok(())
    }
}
