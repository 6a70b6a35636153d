//! Pausing. A pause can only be lifted by somebody of at least the rank that made it.

use api::{Agent, Count, Role};
use serde_json::json;

use super::StoredAgent;
use crate::{Caller, Error, Result, Service, tx::Tx};

/// How much say somebody has over an agent. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Nobody = 0,
    Owner = 1,
    Reviewer = 2,
    Admin = 3,
}

impl Rank {
    pub(super) fn from_number(number: i64) -> Self {
        match number {
            0 => Self::Nobody,
            1 => Self::Owner,
            2 => Self::Reviewer,
            _ => Self::Admin,
        }
    }

    pub(super) fn of(caller: &Caller, agent: &Agent) -> Self {
        match caller {
            _ if caller.is_admin() => Self::Admin,
            Caller::Person(person) if person.role == Role::Reviewer => Self::Reviewer,
            _ if is_owner(caller, agent) => Self::Owner,
            _ => Self::Nobody,
        }
    }

    pub(super) fn require(self) -> Result<Self> {
        let refusal =
            || Error::forbidden("Only the agent's owner, a reviewer or an admin can do this.");
        Some(self).filter(|rank| *rank != Self::Nobody).ok_or_else(refusal)
    }
}

/// A viewer changes no agent, not even their own.
pub(super) fn is_owner(caller: &Caller, agent: &Agent) -> bool {
    matches!(caller, Caller::Person(person) if person.role != Role::Viewer && agent.owner.as_ref() == Some(&person.name))
}

impl StoredAgent {
    /// Says whether that changed anything.
    pub(super) fn set_paused(&mut self, paused: bool, rank: Rank) -> Result<bool> {
        if !paused && rank < self.paused_by {
            let who =
                if self.paused_by == Rank::Admin { "an admin" } else { "a reviewer or an admin" };
            return Err(Error::forbidden(format!(
                "This agent stays paused until {who} resumes it."
            )));
        }
        let before = self.paused_by;
        self.paused_by = if paused { before.max(rank) } else { Rank::Nobody };
        self.agent.paused = paused;
        Ok(self.paused_by != before)
    }
}

impl Service {
    /// Pauses or resumes every agent that the caller can, and counts those that changed.
    pub async fn pause_all(&self, caller: &Caller, paused: bool) -> Result<Count> {
        let sight = caller.sight()?;
        if matches!(caller, Caller::Person(person) if person.role == Role::Viewer) {
            Rank::Nobody.require()?;
        }
        let mut tx = self.begin_on_agents().await?;
        let mut changed = Vec::new();
        for mut stored in StoredAgent::list(sight.owner(), (&mut tx).into()).await? {
            if stored.set_paused(paused, Rank::of(caller, &stored.agent)).unwrap_or(false) {
                stored.save(&mut tx).await?;
                changed.push(stored.agent.name);
            }
        }
        let action = if paused { "agent.pause_all" } else { "agent.resume_all" };
        tx.audit(caller, action, "agents", json!({"agents": changed}));
        self.commit_and_rejudge(tx, None).await?;
        Ok(Count { count: changed.len() as u64 })
    }

    /// Pauses the agents of a person who is being disabled, and cancels their approvals.
    pub(crate) async fn pause_agents_of(
        &self,
        tx: &mut Tx,
        caller: &Caller,
        owner: &str,
    ) -> Result<()> {
        tx.lock("agents").await?;
        for mut stored in StoredAgent::list(Some(owner), (&mut *tx).into()).await? {
            stored.set_paused(true, Rank::Admin)?;
            stored.save(tx).await?;
            tx.lock_agent(stored.id).await?;
            self.cancel_approvals_of(tx, caller, stored.id, "its agent was paused").await?;
            tx.audit(caller, "agent.update", &stored.agent.name, json!({"paused": true}));
        }
        Ok(())
    }
}
