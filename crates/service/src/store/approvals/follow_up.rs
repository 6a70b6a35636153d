//! Reminding people of an approval that still waits, and escalating it.

use std::time::Duration;

use api::{ApprovalStatus, Timestamp};
use policy::Escalate;
use serde_json::json;

use super::{
    ApprovalStore,
    quorum::Requirement,
    record::{Record, StoredApproval},
};
use crate::{Caller, Result, clock, tx::Tx};

impl Record {
    pub(super) fn time_of(&self, escalate: &Escalate) -> Timestamp {
        clock::after(self.created_at, Duration::from_millis(escalate.after_ms))
    }

    /// When `needs` is to be escalated, unless it has been or need not be.
    fn escalation_due(&self, needs: &Requirement) -> Option<Timestamp> {
        let escalate = needs.escalate.as_ref().filter(|_| !needs.escalated && !needs.is_met())?;
        Some(self.time_of(escalate))
    }
}

impl StoredApproval {
    pub(super) fn follow_up_at(&self) -> Option<Timestamp> {
        let record = &self.record;
        let escalations = record.requirements.iter().filter_map(|it| record.escalation_due(it));
        escalations.chain(record.remind_at).min().filter(|_| self.status == ApprovalStatus::Pending)
    }

    /// Gives the groups that it has now been escalated to.
    fn escalate(&mut self, now: Timestamp) -> Vec<String> {
        let record = &mut self.record;
        let is_due = |needs| record.escalation_due(needs).is_some_and(|due| due <= now);
        let due: Vec<_> = record.requirements.iter().map(is_due).collect();
        let mut groups = Vec::new();
        for (needs, _) in record.requirements.iter_mut().zip(due).filter(|(_, is_due)| *is_due) {
            needs.escalated = true;
            groups.extend(needs.escalate.as_ref().map(|escalate| escalate.to.clone()));
        }
        groups.sort();
        groups.dedup();
        groups
    }
}

impl ApprovalStore {
    /// Does what is due. `tx` must hold the agent's lock, and so no other server does it too.
    pub(crate) async fn follow_up(&self, approval: &mut StoredApproval, tx: &mut Tx) -> Result<()> {
        let now = clock::now();
        if approval.follow_up_at().is_none_or(|due| due > now) {
            return Ok(());
        }
        // Before the escalation, so that nobody is reminded of what they only now hear of.
        if let Some(due) = approval.record.remind_at.filter(|due| *due <= now) {
            self.webhooks.remind(tx, &self.subject(approval), due..=now).await?;
        }
        let groups = approval.escalate(now);
        let subject = self.subject(approval);
        approval.record.remind_at = self.webhooks.next_reminder(&subject, now);
        if groups.is_empty() {
            return self.save(approval, tx).await;
        }
        self.webhooks.tell_of_escalation(tx, &subject, now).await?;
        let action = (&Caller::Nobody, "approval.escalate");
        self.save_audited(approval, action, json!({"to": groups}), tx).await
    }
}
