//! Pausing many agents at once.

use api::{Count, Role};
use serde_json::json;

use crate::{
    Caller, Result, Service,
    judging::rejudge::Affected,
    store::{agents::StoredAgent, pause::Rank},
    tx::Tx,
};

impl Service {
    /// Pauses every agent that the caller can, or takes that back, and counts those that stopped or
    /// started. An agent that was paused by itself stays paused.
    pub async fn pause_all(&self, caller: &Caller, paused: bool) -> Result<Count> {
        let visibility = caller.visibility()?;
        if matches!(caller, Caller::Person(person) if person.role == Role::Viewer) {
            Rank::Nobody.require()?;
        }
        let mut tx = self.begin_on_agents().await?;
        let mut changed = Vec::new();
        for mut stored in StoredAgent::list(visibility.owner(), (&mut tx).into()).await? {
            let before = stored.pause;
            stored.set_pause(before.all_switched_by(paused, Rank::of(caller, &stored.agent)));
            if stored.pause != before {
                stored.save(&mut tx).await?;
            }
            if stored.pause.holds() != before.holds() {
                changed.push(stored.agent.name);
            }
        }
        let action = if paused { "agent.pause_all" } else { "agent.resume_all" };
        tx.audit(caller, action, "agents", json!({"agents": changed}));
        self.commit_and_rejudge(tx, Affected::Everyone).await?;
        Ok(Count { count: changed.len() as u64 })
    }

    /// Pauses the agents of a person who is being disabled, and cancels their approvals.
    pub(in crate::use_cases) async fn pause_agents_of(
        &self,
        tx: &mut Tx,
        caller: &Caller,
        owner: &str,
    ) -> Result<()> {
        tx.lock("agents").await?;
        for mut stored in StoredAgent::list(Some(owner), (&mut *tx).into()).await? {
            let before = stored.settings();
            stored.set_pause(stored.pause.alone_by(Rank::Admin));
            stored.save(tx).await?;
            tx.lock_agent(stored.id).await?;
            self.approval_store()
                .cancel_approvals_of(tx, caller, stored.id, "its agent was paused")
                .await?;
            stored.audit_change(&before, json!({"paused": true}), caller, tx);
        }
        Ok(())
    }
}
