//! Expiring and cancelling approvals, and going through many in batches.

use api::{ApprovalStatus, Timestamp};
use serde_json::json;

use super::{
    ApprovalStore,
    record::{Ending, StoredApproval},
};
use crate::{
    Caller, Result, clock,
    db::{Db, Sql, sql},
    tx::Tx,
};

/// How many approvals one transaction goes through, so that decisions are not kept waiting.
const APPROVALS_PER_TRANSACTION: usize = 50;

impl StoredApproval {
    /// Says whether it was.
    pub(crate) fn close_if_overdue(&mut self, now: Timestamp) -> bool {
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

    /// Leaves no question for a person, and no acceptance for another call to use. Says whether
    /// there was either.
    pub(crate) fn withdraw(&mut self, because: &str, now: Timestamp) -> bool {
        if self.awaits_call() {
            let was_accepted = self.status == ApprovalStatus::Accepted;
            self.end(if was_accepted { Ending::Lapsed } else { Ending::Overtaken }, now);
        } else if self.status == ApprovalStatus::Pending {
            self.settle(ApprovalStatus::Cancelled, Some(because.to_owned()), now);
        } else {
            return false;
        }
        true
    }
}

/// Some approvals of one agent, few enough for one transaction.
pub(crate) struct Batch {
    pub(crate) agent_id: i64,
    pub(crate) ids: Vec<String>,
}

impl ApprovalStore {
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

    /// Withdraws it if it is open. `tx` must hold the agent's lock.
    pub(crate) async fn withdraw(
        &self,
        id: &str,
        caller: &Caller,
        because: &str,
        tx: &mut Tx,
    ) -> Result<()> {
        let Some(mut approval) = StoredApproval::by_id(id, (&mut *tx).into()).await? else {
            return Ok(());
        };
        self.close_if_overdue(&mut approval, clock::now(), tx).await?;
        if approval.withdraw(because, clock::now()) {
            self.save_audited(&mut approval, (caller, "approval.withdraw"), json!({}), tx).await?;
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
    pub(crate) async fn still_pending(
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
}

/// What a query from [`select_ids`] finds.
pub(crate) async fn batches(db: &Db, query: Sql) -> Result<Vec<Batch>> {
    let rows = query.all(db).await?;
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

pub(crate) fn select_ids() -> Sql {
    sql("SELECT id, agent_id FROM approvals WHERE")
}
