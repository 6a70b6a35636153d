//! All that a decision needs to know of an agent, cached until a signal says that it changed.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicI64, Ordering},
};

use api::{Agent, Timestamp};
use foldhash::HashMap;

use super::{
    grants::AgentGrants,
    profiles::{CompiledProfile, ProfileCache},
};
use crate::{
    AgentCaller, Caller, Error, Result,
    db::Sql,
    feed::{Feed, Stamp},
    locks::{KeyedLocks, locked},
    secret,
    store::{agents::StoredAgent, grants, groups::Memberships},
    tx::Storage,
};

/// How stale `last_seen` may be.
const LAST_SEEN_MILLISECONDS: i64 = 10_000;

/// An agent with its compiled profile and its grants, as of one moment.
pub(crate) struct AgentSnapshot {
    pub(crate) id: i64,
    pub(crate) agent: Agent,
    /// The agent as rules see it.
    pub(crate) facts: policy::Agent,
    pub(crate) compiled: Arc<CompiledProfile>,
    /// Whether its prompts and results are logged.
    pub(crate) keeps_content: bool,
    /// How much is logged of an ordinary result.
    pub(crate) result_bytes: usize,
    pub(crate) grants: AgentGrants,
    /// The version of its terms for an outage, once it has been needed.
    pub(crate) outage_terms: OnceLock<Option<String>>,
    token_hash: Arc<str>,
    stamp: Stamp,
    /// Zero until its first event.
    seen_at: AtomicI64,
}

impl AgentSnapshot {
    pub(crate) fn is_current(&self, feed: &Feed) -> bool {
        feed.agent_unchanged_since(self.id, self.stamp) && feed.profiles_unchanged_since(self.stamp)
    }

    /// A pause holds even for an agent that is only observed.
    pub(crate) fn is_enforced(&self) -> bool {
        self.agent.enforce || self.agent.paused
    }

    /// If `last_seen` is due to be stored, whether this is the agent's first event.
    pub(crate) fn last_seen_due(&self, now: Timestamp) -> Option<bool> {
        let now = now.as_millisecond();
        let due = |seen| (now - seen >= LAST_SEEN_MILLISECONDS).then_some(now);
        self.seen_at
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, due)
            .ok()
            .map(|seen| seen == 0)
    }
}

pub(crate) struct AgentCache {
    storage: Arc<Storage>,
    profiles: Arc<ProfileCache>,
    by_token_hash: Mutex<HashMap<Arc<str>, Arc<AgentSnapshot>>>,
    /// By the token's hash, so that a burst of calls reads the agent once.
    loading: KeyedLocks<String>,
}

impl AgentCache {
    pub(crate) fn new(storage: Arc<Storage>, profiles: Arc<ProfileCache>) -> Self {
        Self { storage, profiles, by_token_hash: Mutex::default(), loading: KeyedLocks::default() }
    }

    /// The agent whose token this is.
    pub(crate) async fn authenticate(&self, token: &str) -> Result<Option<Caller>> {
        let snapshot = self.by_token(&secret::hash(token)).await?;
        Ok(snapshot.map(|snapshot| {
            Caller::Agent(AgentCaller {
                name: snapshot.agent.name.clone(),
                token_hash: snapshot.token_hash.clone(),
                hook_version: None,
            })
        }))
    }

    pub(crate) async fn get(&self, agent: &AgentCaller) -> Result<Arc<AgentSnapshot>> {
        self.by_token(&agent.token_hash).await?.ok_or_else(Error::unauthenticated)
    }

    /// Read afresh. `None` if the agent was deleted.
    pub(crate) async fn read_by_id(&self, agent_id: i64) -> Result<Option<Arc<AgentSnapshot>>> {
        self.load(StoredAgent::select().with("AND id = ?", agent_id)).await
    }

    async fn by_token(&self, token_hash: &str) -> Result<Option<Arc<AgentSnapshot>>> {
        let current = || {
            let cached = locked(&self.by_token_hash).get(token_hash).cloned();
            cached.filter(|snapshot| snapshot.is_current(&self.storage.feed))
        };
        if let Some(snapshot) = current() {
            return Ok(Some(snapshot));
        }
        let reload = async {
            let _alone = self.loading.lock(token_hash.to_owned()).await;
            if let Some(snapshot) = current() {
                return Ok(Some(snapshot));
            }
            locked(&self.by_token_hash).remove(token_hash);
            self.load(StoredAgent::select().with("AND token_hash = ?", token_hash)).await
        };
        Box::pin(reload).await
    }

    async fn load(&self, query: Sql) -> Result<Option<Arc<AgentSnapshot>>> {
        let stamp = self.storage.feed.stamp();
        let Some(StoredAgent { id, token_hash, agent, .. }) =
            StoredAgent::find(query, (&self.storage.db).into()).await?
        else {
            return Ok(None);
        };
        let groups =
            Memberships::of_owner(agent.owner.as_deref(), (&self.storage.db).into()).await?;
        let snapshot = Arc::new(AgentSnapshot {
            id,
            facts: groups.facts(&agent),
            compiled: self.profiles.get(agent.profile.as_deref()).await?,
            keeps_content: self.storage.keeps_content,
            result_bytes: self.storage.result_bytes,
            token_hash: token_hash.into(),
            grants: AgentGrants::new(grants::of_agent(id, (&self.storage.db).into()).await?),
            stamp,
            outage_terms: OnceLock::new(),
            seen_at: agent.last_seen.map_or(0, Timestamp::as_millisecond).into(),
            agent,
        });
        locked(&self.by_token_hash).insert(snapshot.token_hash.clone(), snapshot.clone());
        Ok(Some(snapshot))
    }
}
