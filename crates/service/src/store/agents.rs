//! Agents in the database.

use api::{Agent, Change};
use serde_json::{Value, json};

use super::pause::Pause;
use crate::{
    Caller, Error, Result,
    db::{On, Row, Sql, sql},
    feed::Signal,
    tx::Tx,
};

/// An agent, with what the API does not show.
#[derive(Debug, Clone)]
pub(crate) struct StoredAgent {
    /// Never reused, so that a new agent inherits nothing from a deleted one of its name.
    pub(crate) id: i64,
    pub(crate) token_hash: String,
    pub(crate) pause: Pause,
    /// Who registered it, and for which program and machine.
    pub(crate) origin: Option<String>,
    pub(crate) agent: Agent,
}

impl StoredAgent {
    pub(crate) fn select() -> Sql {
        sql(
            "SELECT agents.*, last_seen FROM agents LEFT JOIN agent_sightings ON agent_id = id WHERE TRUE",
        )
    }

    pub(crate) fn read(row: &Row) -> Result<Self> {
        let pause = Pause::read(row)?;
        let agent = Agent {
            name: row.get("name")?,
            profile: row.get("profile")?,
            follows_groups: row.get::<Option<i64>>("follows_groups")? == Some(1),
            owner: row.get("owner")?,
            enforce: row.get("enforce")?,
            paused: pause.holds(),
            paused_with_all: pause.is_only_with_all(),
            resumable_by: pause.rank().role(),
            created_at: row.get("created_at")?,
            last_seen: row.get("last_seen")?,
        };
        let (token_hash, origin) = (row.get("token_hash")?, row.get("origin")?);
        Ok(Self { id: row.get("id")?, token_hash, pause, origin, agent })
    }

    pub(crate) async fn find(query: Sql, on: On<'_>) -> Result<Option<Self>> {
        query.optional(on).await?.as_ref().map(Self::read).transpose()
    }

    /// The agents of `owner`, or of everyone, by name.
    pub(crate) async fn list(owner: Option<&str>, on: On<'_>) -> Result<Vec<Self>> {
        let query = Self::select().with_some("AND owner = ?", owner).then("ORDER BY name");
        query.all(on).await?.iter().map(Self::read).collect()
    }

    /// An agent that the caller may not see is not found.
    pub(crate) async fn visible(caller: &Caller, name: &str, on: On<'_>) -> Result<Self> {
        let query = Self::select()
            .with("AND name = ?", name)
            .with_some("AND owner = ?", caller.visibility()?.owner());
        Self::find(query, on).await?.ok_or_else(|| Error::not_found(format!("agent `{name}`")))
    }

    pub(crate) async fn save(&self, tx: &mut Tx) -> Result<()> {
        sql("UPDATE agents SET token_hash = $2, profile = $3, owner = $4, enforce = $5, paused = $6, paused_with_all = $7, follows_groups = $8 WHERE id = $1")
            .bind(self.id)
            .bind(&self.token_hash)
            .bind(self.agent.profile.as_ref())
            .bind(self.agent.owner.as_ref())
            .bind(self.agent.enforce)
            .bind(self.pause.alone as i64)
            .bind(self.pause.with_all as i64)
            .bind(self.agent.follows_groups)
            .run(&mut *tx)
            .await?;
        self.signal_change(tx);
        Ok(())
    }

    /// What people can change, as the audit log has it.
    pub(crate) fn settings(&self) -> Value {
        let Agent { profile, follows_groups, owner, enforce, paused, .. } = &self.agent;
        json!({"profile": profile, "follows_groups": follows_groups, "owner": owner, "enforce": enforce, "paused": paused})
    }

    /// Records the new value of each setting that `change` names, and under `from` the earlier one.
    pub(crate) fn audit_change(
        &self,
        before: &Value,
        mut change: Value,
        caller: &Caller,
        tx: &mut Tx,
    ) {
        let (after, mut from) = (self.settings(), json!({}));
        for (key, value) in change.as_object_mut().into_iter().flatten() {
            (from[key], *value) = (before[key].clone(), after[key].clone());
        }
        change["from"] = from;
        tx.audit(caller, "agent.update", &self.agent.name, change);
    }

    pub(crate) fn signal_change(&self, tx: &mut Tx) {
        tx.signal(Signal::Agent(self.id));
        tx.announce(Change::Agent { name: self.agent.name.clone() }, self.agent.owner.as_deref());
    }

    pub(crate) fn set_pause(&mut self, pause: Pause) {
        self.pause = pause;
        self.agent.paused = pause.holds();
        self.agent.paused_with_all = pause.is_only_with_all();
        self.agent.resumable_by = pause.rank().role();
    }

    pub(crate) async fn insert(&self, tx: &mut Tx) -> Result<()> {
        let name = &self.agent.name;
        let insert =
            sql("INSERT INTO agents (id, name, token_hash, origin, created_at, enforce, paused)
             VALUES ($1, $2, $3, $4, $5, 1, 0) ON CONFLICT (name) DO NOTHING");
        let insert = insert.bind(self.id).bind(name).bind(&self.token_hash);
        if insert.bind(self.origin.as_ref()).bind(self.agent.created_at).run(&mut *tx).await? == 0 {
            let detail = format!("There is an agent named `{name}` already.");
            return Err(Error::conflict("agent_exists", detail));
        }
        self.save(tx).await
    }
}
