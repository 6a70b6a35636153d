//! Judging waiting calls again, after a grant, a publish or a change to their agent.
//!
//! This only moves approvals out of the queue. A call's verdict always comes from judging the call
//! itself, when it is repeated or woken.

use api::ApprovalStatus;
use policy::{Cause, Decision};
use serde_json::json;

use super::{
    Judge,
    evaluate::{JudgeInput, Judgement},
};
use crate::{
    Caller, Result, clock,
    feed::Signal,
    store::approvals::{
        close::{Batch, batches, select_ids},
        quorum::Requirement,
        record::{Ending, StoredApproval},
    },
    tx::Tx,
};

/// Whose waiting calls a change can affect.
pub(crate) enum Affected {
    Agent(i64),
    /// The agents of these profiles.
    Profiles(Vec<String>),
    Everyone,
}

impl Judge {
    pub(crate) async fn rejudge(&self, affected: &Affected) -> Result<()> {
        let pending = select_ids().then("status = 'pending'");
        let pending = match affected {
            Affected::Agent(id) => pending.with("AND agent_id = ?", *id),
            Affected::Profiles(profiles) => pending
                .then("AND agent_id IN (SELECT id FROM agents WHERE profile")
                .among(profiles)
                .then(")"),
            Affected::Everyone => pending,
        };
        for batch in batches(&self.storage.db, pending).await? {
            self.rejudge_batch(batch).await?;
        }
        Ok(())
    }

    async fn rejudge_batch(&self, batch: Batch) -> Result<()> {
        let Some(snapshot) = self.agents.read_by_id(batch.agent_id).await? else { return Ok(()) };
        let (_guard, mut tx) = self.storage.begin_for(batch.agent_id).await?;
        for id in batch.ids {
            let Some(mut approval) = self.approvals.still_pending(&id, &mut tx).await? else {
                continue;
            };
            let Some(payload) = &approval.payload else { continue };
            let event = &payload.preview.event;
            let stored_facts =
                self.read_facts(&snapshot, event, clock::now(), (&mut tx).into()).await?;
            let input = JudgeInput {
                checks: &payload.checks,
                judged_before: true,
                ..JudgeInput::new(&snapshot, approval.record.kind, event, &stored_facts)
            };
            // Only the final payload is kept, and rewriting that again says nothing about the call.
            let is_conclusive = |judgement: &Judgement| {
                !approval.record.rewritten
                    || !judgement.rewritten
                    || judgement.verdict.cause == Cause::Paused
            };
            if let Some(judgement) = input.judge().ok().filter(is_conclusive) {
                self.reconsider(&mut approval, &judgement, !judgement.rewritten, &mut tx).await?;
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
        judgement: &Judgement,
        same_payload: bool,
        tx: &mut Tx,
    ) -> Result<()> {
        let (now, verdict) = (clock::now(), &judgement.verdict);
        let is_new = |fresh: &Requirement| {
            approval.record.requirements.iter().all(|kept| kept.id != fresh.id)
        };
        let overtaken = match verdict.decision {
            _ if !judgement.enforced => Some("its agent is now only observed".to_owned()),
            Decision::Deny => Some(format!("the call is now denied: {}", verdict.reason)),
            Decision::Ask if !same_payload => {
                Some("the call is now rewritten differently".to_owned())
            }
            Decision::Ask if judgement.requirements.iter().any(is_new) => {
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
        } else if !approval.keep_requirements(&judgement.requirements) {
            return Ok(());
        } else if approval.is_satisfied() {
            approval.settle(
                ApprovalStatus::Accepted,
                Some("the rules that still ask are satisfied".to_owned()),
                now,
            );
        }
        self.approvals
            .save_audited(approval, (&Caller::Nobody, "approval.rejudge"), json!({}), tx)
            .await
    }
}
