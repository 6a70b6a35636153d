//! Judging waiting calls again, after a grant, a publish or a change to their agent.
//!
//! This only moves approvals out of the queue. A call's verdict always comes from judging the call
//! itself, when it is repeated or woken.

use api::ApprovalStatus;
use policy::{Cause, Decision};
use serde_json::json;

use super::{
    Ending, StoredApproval,
    close::{Batch, select_ids},
};
use crate::{
    Caller, Result, Service, clock,
    decide::{Case, Judged},
    feed::Signal,
    tx::Tx,
};

impl Service {
    /// Commits, and then judges the pending approvals of one agent, or of all.
    pub(crate) async fn commit_and_rejudge(&self, tx: Tx, agent_id: Option<i64>) -> Result<()> {
        let service = self.clone();
        let task = async move {
            tx.commit().await?;
            // The change holds whether or not this works.
            if let Err(error) = service.rejudge(agent_id).await {
                tracing::warn!(%error, "waiting calls were not judged again");
            }
            Ok(())
        };
        self.run_whole(Box::pin(task)).await
    }

    async fn rejudge(&self, agent_id: Option<i64>) -> Result<()> {
        let pending =
            select_ids().then("status = 'pending'").with_some("AND agent_id = ?", agent_id);
        for batch in self.batches(pending).await? {
            self.rejudge_batch(batch).await?;
        }
        Ok(())
    }

    async fn rejudge_batch(&self, batch: Batch) -> Result<()> {
        let Some(standing) = self.standing_by_id(batch.agent_id).await? else { return Ok(()) };
        let (_turn, mut tx) = self.begin_for(batch.agent_id).await?;
        for id in batch.ids {
            let Some(mut approval) = self.still_pending(&id, &mut tx).await? else { continue };
            let Some(held) = &approval.held else { continue };
            let event = &held.shown.event;
            let recollection =
                self.recollect(&standing, event, clock::now(), (&mut tx).into()).await?;
            let case = Case {
                checks: &held.checks,
                judged_before: true,
                ..Case::new(&standing, approval.record.kind, event, &recollection)
            };
            // Only the final payload is kept, and rewriting that again says nothing about the call.
            let is_conclusive = |judged: &Judged| {
                !approval.record.rewritten
                    || !judged.rewritten
                    || judged.verdict.cause == Cause::Paused
            };
            if let Some(judged) = case.judge().ok().filter(is_conclusive) {
                self.reconsider(&mut approval, &judged, !judged.rewritten, &mut tx).await?;
                if !approval.record.rewritten {
                    continue;
                }
            }
            // Its calls have the original payload and can run checks, so wake them to judge themselves.
            tx.signal(Signal::Settled(id));
        }
        tx.commit().await
    }

    /// Brings a pending approval in line with a fresh judgement of its call.
    pub(crate) async fn reconsider(
        &self,
        approval: &mut StoredApproval,
        judged: &Judged,
        same_payload: bool,
        tx: &mut Tx,
    ) -> Result<()> {
        let (now, verdict) = (clock::now(), &judged.verdict);
        let is_new = |fresh: &super::Requirement| {
            approval.record.requirements.iter().all(|kept| kept.id != fresh.id)
        };
        let overtaken = match verdict.decision {
            _ if !judged.enforced => Some("its agent is now only observed".to_owned()),
            Decision::Deny => Some(format!("the call is now denied: {}", verdict.reason)),
            Decision::Ask if !same_payload => {
                Some("the call is now rewritten differently".to_owned())
            }
            Decision::Ask if judged.requirements.iter().any(is_new) => {
                Some("the call now asks for another reason".to_owned())
            }
            Decision::Ask | Decision::Allow => None,
        };
        if overtaken.is_some() {
            approval.settle(ApprovalStatus::Cancelled, overtaken, now);
            approval.end(Ending::Overtaken, now);
        } else if verdict.decision == Decision::Allow {
            let because = if verdict.cause == Cause::Grant {
                "a grant covers the call"
            } else {
                "the profile now allows the call"
            };
            approval.settle(ApprovalStatus::Accepted, Some(because.to_owned()), now);
        } else if !approval.drop_silent_askers(judged) {
            return Ok(());
        } else if approval.is_satisfied() {
            approval.settle(
                ApprovalStatus::Accepted,
                Some("the rules that still ask are satisfied".to_owned()),
                now,
            );
        }
        self.save_audited(approval, (&Caller::Nobody, "approval.rejudge"), json!({}), tx).await
    }
}
