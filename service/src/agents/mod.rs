//! Registering and managing agents.

mod pause;
mod sample;
mod standing;

use api::{Agent, AgentChange, Change, IssuedAgent, NewAgent, Role};
use serde_json::json;

use self::pause::Rank;
pub(crate) use self::standing::{Standing, Standings};
use crate::{
    Caller, Error, Result, Service, clock,
    db::{On, Row, Sql, sql},
    feed::Signal,
    profiles, secret,
    tx::Tx,
};

const TOKEN_PREFIX: &str = "csa_";

/// An agent, with what the API does not show.
#[derive(Debug, Clone)]
pub(crate) struct StoredAgent {
    /// Never reused, so that a new agent inherits nothing from a deleted one of its name.
    pub(crate) id: i64,
    pub(crate) token_hash: String,
    paused_by: Rank,
    pub(crate) agent: Agent,
}

impl StoredAgent {
    fn select() -> Sql {
        sql(
            "SELECT agents.*, last_seen FROM agents LEFT JOIN agent_sightings ON agent_id = id WHERE TRUE",
        )
    }

    fn read(row: &Row) -> Result<Self> {
        let paused_by = Rank::from_number(row.get("paused")?);
        let agent = Agent {
            name: row.get("name")?,
            profile: row.get("profile")?,
            owner: row.get("owner")?,
            enforce: row.get("enforce")?,
            paused: paused_by != Rank::Nobody,
            created_at: row.get("created_at")?,
            last_seen: row.get("last_seen")?,
        };
        Ok(Self { id: row.get("id")?, token_hash: row.get("token_hash")?, paused_by, agent })
    }

    async fn find(query: Sql, on: On<'_>) -> Result<Option<Self>> {
        query.optional(on).await?.as_ref().map(Self::read).transpose()
    }

    /// The agents of `owner`, or of everyone, by name.
    pub(crate) async fn list(owner: Option<&str>, on: On<'_>) -> Result<Vec<Self>> {
        let query = Self::select().with_some("AND owner = ?", owner).then("ORDER BY name");
        query.all(on).await?.iter().map(Self::read).collect()
    }

    /// An agent that the caller may not see is not found.
    async fn visible(caller: &Caller, name: &str, on: On<'_>) -> Result<Self> {
        let query = Self::select()
            .with("AND name = ?", name)
            .with_some("AND owner = ?", caller.sight()?.owner());
        Self::find(query, on).await?.ok_or_else(|| Error::not_found(format!("agent `{name}`")))
    }

    async fn save(&self, tx: &mut Tx) -> Result<()> {
        sql("UPDATE agents SET token_hash = $2, profile = $3, owner = $4, enforce = $5, paused = $6 WHERE id = $1")
            .bind(self.id)
            .bind(&self.token_hash)
            .bind(self.agent.profile.as_ref())
            .bind(self.agent.owner.as_ref())
            .bind(self.agent.enforce)
            .bind(self.paused_by as i64)
            .run(&mut *tx)
            .await?;
        self.tell(tx);
        Ok(())
    }

    fn tell(&self, tx: &mut Tx) {
        tx.signal(Signal::Agent(self.id));
        tx.announce(Change::Agent { name: self.agent.name.clone() }, self.agent.owner.as_deref());
    }
}

impl Service {
    /// The agents that the caller may see, by name.
    pub async fn list_agents(&self, caller: &Caller) -> Result<Vec<Agent>> {
        let agents = StoredAgent::list(caller.sight()?.owner(), self.db().into()).await?;
        Ok(agents.into_iter().map(|stored| stored.agent).collect())
    }

    /// One agent.
    pub async fn get_agent(&self, caller: &Caller, name: &str) -> Result<Agent> {
        Ok(StoredAgent::visible(caller, name, self.db().into()).await?.agent)
    }

    /// Registers an agent. All but admins get one of their own, with the default profile.
    pub async fn create_agent(&self, caller: &Caller, new: NewAgent) -> Result<IssuedAgent> {
        let registrant = match caller {
            Caller::Operator => None,
            Caller::Person(person) | Caller::Enrolment(person) if person.role != Role::Viewer => {
                Some(&person.name)
            }
            _ => return Err(caller.refusal("Only admins, reviewers and members register agents.")),
        };
        let owner = new.owner.as_ref().or(registrant);
        if new.profile.is_some() || new.enforce.is_some() || owner != registrant {
            require_admin_to_configure(caller)?;
        }
        check_name(&new.name)?;
        let profile = new.profile.unwrap_or_else(|| Some(self.settings.default_profile.clone()));
        profile.as_deref().map(profiles::check_id).transpose()?;

        let token = secret::mint(TOKEN_PREFIX);
        let mut tx = self.begin_on_agents().await?;
        let agent = Agent {
            name: new.name,
            profile,
            owner: existing_owner(owner, &mut tx).await?,
            enforce: new.enforce.unwrap_or(true),
            paused: false,
            created_at: clock::now(),
            last_seen: None,
        };
        let stored = StoredAgent {
            id: new_id(),
            token_hash: secret::hash(&token),
            paused_by: Rank::Nobody,
            agent,
        };
        let agent = &stored.agent;
        let insert = sql(
            "INSERT INTO agents (id, name, token_hash, enforce, paused, created_at) VALUES ($1, $2, $3, 1, 0, $4)
             ON CONFLICT (name) DO NOTHING",
        );
        let insert = insert
            .bind(stored.id)
            .bind(&agent.name)
            .bind(&stored.token_hash)
            .bind(agent.created_at);
        if insert.run(&mut tx).await? == 0 {
            return Err(Error::conflict(
                "agent_exists",
                format!("There is an agent named `{}` already.", agent.name),
            ));
        }
        stored.save(&mut tx).await?;
        let detail = json!({"id": stored.id, "profile": agent.profile, "owner": agent.owner, "enforce": agent.enforce});
        tx.audit(caller, "agent.create", &agent.name, detail);
        tx.commit().await?;
        Ok(IssuedAgent { agent: stored.agent, token: token.into() })
    }

    /// Changes an agent, and judges its waiting calls again.
    pub async fn update_agent(
        &self,
        caller: &Caller,
        name: &str,
        change: AgentChange,
    ) -> Result<Agent> {
        caller.sight()?;
        if change.profile.is_some() || change.owner.is_some() || change.enforce.is_some() {
            require_admin_to_configure(caller)?;
        }
        let mut tx = self.begin_on_agents().await?;
        let mut stored = StoredAgent::visible(caller, name, (&mut tx).into()).await?;
        let rank = Rank::of(caller, &stored.agent).require()?;
        if let Some(profile) = &change.profile {
            profile.as_deref().map(profiles::check_id).transpose()?;
            stored.agent.profile.clone_from(profile);
        }
        if let Some(owner) = &change.owner {
            tx.announce(Change::Everything, None);
            stored.agent.owner = existing_owner(owner.as_ref(), &mut tx).await?;
        }
        stored.agent.enforce = change.enforce.unwrap_or(stored.agent.enforce);
        if let Some(paused) = change.paused {
            stored.set_paused(paused, rank)?;
        }
        stored.save(&mut tx).await?;
        tx.audit(caller, "agent.update", name, serde_json::to_value(&change)?);
        self.commit_and_rejudge(tx, Some(stored.id)).await?;
        Ok(stored.agent)
    }

    /// Gives an agent a new token. The old one stops working.
    pub async fn rotate_agent_token(&self, caller: &Caller, name: &str) -> Result<IssuedAgent> {
        let (mut tx, mut stored) = self.begin_as_keeper(caller, name).await?;
        let token = secret::mint(TOKEN_PREFIX);
        stored.token_hash = secret::hash(&token);
        stored.save(&mut tx).await?;
        tx.audit(caller, "agent.rotate_token", name, json!(null));
        tx.commit().await?;
        Ok(IssuedAgent { agent: stored.agent, token: token.into() })
    }

    /// Deletes an agent with its grants, and cancels its approvals. Its log entries stay.
    pub async fn delete_agent(&self, caller: &Caller, name: &str) -> Result<()> {
        let (mut tx, stored) = self.begin_as_keeper(caller, name).await?;
        // Deleting and registering again must not be a way out of a pause.
        stored.clone().set_paused(false, Rank::of(caller, &stored.agent))?;
        tx.lock_agent(stored.id).await?;
        self.cancel_approvals_of(&mut tx, caller, stored.id, "its agent was deleted").await?;
        sql("DELETE FROM grants WHERE agent_id = $1").bind(stored.id).run(&mut tx).await?;
        sql("DELETE FROM agents WHERE id = $1").bind(stored.id).run(&mut tx).await?;
        stored.tell(&mut tx);
        tx.audit(caller, "agent.delete", name, json!(null));
        tx.commit().await
    }

    /// Changes to agents are rare, so they go one at a time.
    async fn begin_on_agents(&self) -> Result<Tx> {
        let mut tx = self.begin().await?;
        tx.lock("agents").await?;
        Ok(tx)
    }

    /// For what only an agent's owner or an admin may do.
    async fn begin_as_keeper(&self, caller: &Caller, name: &str) -> Result<(Tx, StoredAgent)> {
        caller.sight()?;
        let mut tx = self.begin_on_agents().await?;
        let stored = StoredAgent::visible(caller, name, (&mut tx).into()).await?;
        if !caller.is_admin() && !pause::is_owner(caller, &stored.agent) {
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

fn check_name(name: &str) -> Result<()> {
    if crate::is_plain_name(name, "._-@+") {
        return Ok(());
    }
    let detail = "An agent's name is up to 128 letters, digits and `. _ - @ +`, and starts with a letter or digit.";
    Err(Error::invalid("invalid_name", detail))
}

/// Random, and small enough to stay exact in any JSON reader.
fn new_id() -> i64 {
    (uuid::Uuid::new_v4().as_u64_pair().1 & ((1 << 52) - 1)).cast_signed() + 1
}
