//! Managing agents.

mod by_group;
mod coverage;
mod pause;
mod powers;
mod register;
mod sample;

use api::{Agent, AgentChange, AgentFilter, Change, IssuedAgent, Page};
pub use powers::{AgentPowers, PowersOverAll};
use serde_json::json;

use super::profiles::check_id;
use crate::{
    Caller, Error, Result, Service,
    db::sql,
    judging::rejudge::Affected,
    paging::{Limit, Words},
    secret,
    store::{
        agents::StoredAgent,
        pause::{Rank, is_owner},
    },
    tx::Tx,
};

const TOKEN_PREFIX: &str = "csa_";

impl Service {
    /// The agents that the caller may see, by name.
    pub async fn list_agents(&self, caller: &Caller) -> Result<Vec<Agent>> {
        let agents = StoredAgent::list(caller.visibility()?.owner(), self.db().into()).await?;
        Ok(agents.into_iter().map(|stored| stored.agent).collect())
    }

    /// Those of them that `filter` names.
    pub async fn find_agents(&self, caller: &Caller, filter: AgentFilter) -> Result<Page<Agent>> {
        let (limit, words) = (Limit::or_all(filter.limit), Words::new(filter.q.as_deref())?);
        // The words are looked for here, since SQLite knows the letter case of ASCII alone.
        let query = StoredAgent::select()
            .with_some("AND owner = ?", caller.visibility()?.owner())
            .with_some("AND LOWER(owner) = ?", filter.owner.map(|name| name.to_lowercase()))
            .with_some("AND name > ?", filter.cursor)
            .then("ORDER BY name")
            .with_some("LIMIT ?", words.is_empty().then(|| limit.to_fetch()));
        let mut agents = Vec::new();
        for row in query.all(self.db()).await? {
            let agent = StoredAgent::read(&row)?.agent;
            let [owner, profile] =
                [&agent.owner, &agent.profile].map(|it| it.as_deref().unwrap_or_default());
            if words.are_in(&format!("{} {owner} {profile}", agent.name)) {
                agents.push((agent.name.clone(), agent));
            }
        }
        Ok(limit.page(agents))
    }

    /// One agent.
    pub async fn get_agent(&self, caller: &Caller, name: &str) -> Result<Agent> {
        Ok(StoredAgent::visible(caller, name, self.db().into()).await?.agent)
    }

    /// Whether an agent with this profile meets no rule at all, and so is allowed everything.
    pub fn is_unguarded(&self, profile: Option<&str>) -> bool {
        profile.is_none() && self.config().baseline.is_none()
    }

    /// Changes an agent, and judges its waiting calls again.
    pub async fn update_agent(
        &self,
        caller: &Caller,
        name: &str,
        change: AgentChange,
    ) -> Result<Agent> {
        caller.visibility()?;
        let sets_profile = change.profile.is_some() || change.follows_groups.is_some();
        if sets_profile || change.owner.is_some() || change.enforce.is_some() {
            require_admin_to_configure(caller)?;
        }
        if change.profile.is_some() && change.follows_groups == Some(true) {
            let detail = "Give a `profile`, or `follows_groups: true`, but not both.";
            return Err(Error::invalid("invalid_change", detail));
        }
        let mut tx = self.begin_on_agents().await?;
        let mut stored = StoredAgent::visible(caller, name, (&mut tx).into()).await?;
        let rank = Rank::of(caller, &stored.agent).require()?;
        let before = stored.settings();
        if let Some(profile) = &change.profile {
            profile.as_deref().map(check_id).transpose()?;
            stored.agent.profile.clone_from(profile);
            stored.agent.follows_groups = false;
        }
        if let Some(owner) = &change.owner {
            tx.announce(Change::Everything, None);
            stored.agent.owner = existing_owner(owner.as_ref(), &mut tx).await?;
        }
        stored.agent.follows_groups = change.follows_groups.unwrap_or(stored.agent.follows_groups);
        let mut changed = serde_json::to_value(&change)?;
        let has_new_owner = matches!(change.owner, Some(Some(_)));
        if stored.agent.follows_groups && (sets_profile || has_new_owner) {
            let usual = self.usual_profile(stored.agent.owner.as_deref(), &mut tx).await?;
            changed["profile"] = json!(usual);
            stored.agent.profile = Some(usual);
        }
        stored.agent.enforce = change.enforce.unwrap_or(stored.agent.enforce);
        if let Some(paused) = change.paused {
            stored.set_pause(if paused {
                stored.pause.alone_by(rank)
            } else {
                stored.pause.lifted_by(rank)?
            });
        }
        stored.save(&mut tx).await?;
        stored.audit_change(&before, changed, caller, &mut tx);
        self.commit_and_rejudge(tx, Affected::Agent(stored.id)).await?;
        Ok(stored.agent)
    }

    /// Gives an agent a new token. The old one stops working.
    pub async fn rotate_agent_token(&self, caller: &Caller, name: &str) -> Result<IssuedAgent> {
        let (mut tx, mut stored) = self.begin_as_owner_or_admin(caller, name).await?;
        let token = secret::mint(TOKEN_PREFIX);
        stored.token_hash = secret::hash(&token);
        stored.save(&mut tx).await?;
        tx.audit(caller, "agent.rotate_token", name, json!(null));
        tx.commit().await?;
        Ok(IssuedAgent { agent: stored.agent, token: token.into() })
    }

    /// Deletes an agent with its grants, and cancels its approvals. Its log entries stay.
    pub async fn delete_agent(&self, caller: &Caller, name: &str) -> Result<()> {
        let (mut tx, stored) = self.begin_as_owner_or_admin(caller, name).await?;
        // Deleting and registering again must not be a way out of a pause, or out of a profile.
        stored.pause.lifted_by(Rank::of(caller, &stored.agent))?;
        if !caller.is_admin() {
            self.keep_assigned_profile(&stored, &mut tx).await?;
        }
        tx.lock_agent(stored.id).await?;
        self.approval_store()
            .cancel_approvals_of(&mut tx, caller, stored.id, "its agent was deleted")
            .await?;
        sql("DELETE FROM grants WHERE agent_id = $1").bind(stored.id).run(&mut tx).await?;
        sql("DELETE FROM agents WHERE id = $1").bind(stored.id).run(&mut tx).await?;
        stored.signal_change(&mut tx);
        tx.audit(caller, "agent.delete", name, json!({"from": stored.settings()}));
        tx.commit().await
    }

    /// Changes to agents are rare, so they go one at a time.
    async fn begin_on_agents(&self) -> Result<Tx> {
        let mut tx = self.storage().begin().await?;
        tx.lock("agents").await?;
        Ok(tx)
    }

    /// For what only an agent's owner or an admin may do.
    async fn begin_as_owner_or_admin(
        &self,
        caller: &Caller,
        name: &str,
    ) -> Result<(Tx, StoredAgent)> {
        caller.visibility()?;
        let mut tx = self.begin_on_agents().await?;
        let stored = StoredAgent::visible(caller, name, (&mut tx).into()).await?;
        if !caller.is_admin() && !is_owner(caller, &stored.agent) {
            return Err(Error::forbidden("Only the agent's owner or an admin can do this."));
        }
        Ok((tx, stored))
    }
}

fn require_admin_to_configure(caller: &Caller) -> Result<()> {
    let detail = "Only an admin can set an agent's `profile`, `owner` or `enforce`.";
    caller.require_admin().map_err(|_| caller.refusal(detail))
}

/// The owner's name as their account spells it.
async fn existing_owner(owner: Option<&String>, tx: &mut Tx) -> Result<Option<String>> {
    let Some(owner) = owner else { return Ok(None) };
    let user = sql("SELECT name FROM users WHERE folded_name = $1")
        .bind(owner.to_lowercase())
        .optional(tx)
        .await?;
    user.ok_or_else(|| Error::invalid("unknown_owner", format!("There is no user `{owner}`.")))?
        .get("name")
}
