//! All that a decision needs to know of an agent, cached until a signal says that it changed.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicI64, Ordering},
};

use api::{Agent, Grant, Timestamp};
use foldhash::HashMap;
use policy::{Event, grant::GrantTarget};

use super::StoredAgent;
use crate::{
    AgentCaller, Caller, Error, Result, Service,
    db::Sql,
    decide::Queue,
    feed::{Feed, Stamp},
    grants, locked,
    profiles::Rulebook,
    secret,
};

/// How stale `last_seen` may be.
const SIGHTING_MILLISECONDS: i64 = 10_000;

/// An agent with its compiled profile and its grants, as of one moment.
pub(crate) struct Standing {
    pub(crate) id: i64,
    pub(crate) agent: Agent,
    /// The agent as rules see it.
    pub(crate) facts: policy::Agent,
    pub(crate) rulebook: Arc<Rulebook>,
    token_hash: Arc<str>,
    grants: Vec<Grant>,
    stamp: Stamp,
    /// Zero until its first event.
    seen_at: AtomicI64,
}

/// By the hash of the agent's token.
#[derive(Default)]
pub(crate) struct Standings(Mutex<HashMap<Arc<str>, Arc<Standing>>>);

impl Standing {
    pub(crate) fn is_current(&self, feed: &Feed) -> bool {
        feed.agent_unchanged_since(self.id, self.stamp) && feed.profiles_unchanged_since(self.stamp)
    }

    /// A pause holds even for an agent that is only observed.
    pub(crate) fn is_enforced(&self) -> bool {
        self.agent.enforce || self.agent.paused
    }

    pub(crate) fn grants_for(&self, event: &Event, now: Timestamp) -> Vec<GrantTarget> {
        let in_force = self.grants.iter().filter(|grant| grants::holds_for(grant, event, now));
        in_force.map(|grant| grant.target.clone()).collect()
    }

    /// If `last_seen` is due to be stored, whether this is the agent's first event.
    pub(crate) fn sighting(&self, now: Timestamp) -> Option<bool> {
        let now = now.as_millisecond();
        let due = |seen| (now - seen >= SIGHTING_MILLISECONDS).then_some(now);
        self.seen_at
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, due)
            .ok()
            .map(|seen| seen == 0)
    }
}

impl Service {
    /// The agent whose token this is.
    pub(crate) async fn authenticate_agent(&self, token: &str) -> Result<Option<Caller>> {
        let standing = self.standing_by_token(&secret::hash(token)).await?;
        Ok(standing.map(|standing| {
            Caller::Agent(AgentCaller {
                name: standing.agent.name.clone(),
                token_hash: standing.token_hash.clone(),
            })
        }))
    }

    pub(crate) async fn standing(&self, agent: &AgentCaller) -> Result<Arc<Standing>> {
        self.standing_by_token(&agent.token_hash).await?.ok_or_else(Error::unauthenticated)
    }

    /// Read afresh. `None` if the agent was deleted.
    pub(crate) async fn standing_by_id(&self, agent_id: i64) -> Result<Option<Arc<Standing>>> {
        self.load_standing(StoredAgent::select().with("AND id = ?", agent_id)).await
    }

    async fn standing_by_token(&self, token_hash: &str) -> Result<Option<Arc<Standing>>> {
        let current = || {
            let cached = locked(&self.standings.0).get(token_hash).cloned();
            cached.filter(|standing| standing.is_current(self.feed()))
        };
        if let Some(standing) = current() {
            return Ok(Some(standing));
        }
        let reload = async {
            let _alone = self.turns.take(Queue::Token(token_hash.to_owned())).await;
            if let Some(standing) = current() {
                return Ok(Some(standing));
            }
            locked(&self.standings.0).remove(token_hash);
            self.load_standing(StoredAgent::select().with("AND token_hash = ?", token_hash)).await
        };
        Box::pin(reload).await
    }

    async fn load_standing(&self, query: Sql) -> Result<Option<Arc<Standing>>> {
        let stamp = self.feed().stamp();
        let Some(StoredAgent { id, token_hash, agent, .. }) =
            StoredAgent::find(query, self.db().into()).await?
        else {
            return Ok(None);
        };
        let standing = Arc::new(Standing {
            id,
            facts: policy::Agent { name: agent.name.clone(), owner: agent.owner.clone() },
            rulebook: self.rulebook(agent.profile.as_deref()).await?,
            token_hash: token_hash.into(),
            grants: grants::of_agent(id, self.db().into()).await?,
            stamp,
            seen_at: agent.last_seen.map_or(0, Timestamp::as_millisecond).into(),
            agent,
        });
        locked(&self.standings.0).insert(standing.token_hash.clone(), standing.clone());
        Ok(Some(standing))
    }
}
