//! The agents that the log can be filtered by, which include those that have been deleted.

use std::collections::BTreeMap;

use api::{AuditEntry, LoggedAgent};

use crate::{
    Caller, Result, Service,
    log::{
        search::Search,
        terms::{Class, Field},
    },
    store::agents::StoredAgent,
};

/// An agent that was deleted before this many others can still be named in the address.
const MOST_DELETIONS: usize = 500;

impl Service {
    /// The agents whose calls the caller may see: the present ones, then the deleted, each by name.
    pub async fn logged_agents(&self, caller: &Caller) -> Result<Vec<LoggedAgent>> {
        let visibility = caller.for_reading_log().visibility()?;
        let mut is_deleted = BTreeMap::new();
        if visibility.owner().is_none() {
            let names = self.deletions(None).await?.into_iter().map(|(_, name)| name);
            // An erasure leaves a mark in place of the name.
            is_deleted.extend(names.filter(|it| !it.starts_with('(')).map(|it| (it, true)));
        }
        let present = StoredAgent::list(visibility.owner(), self.db().into()).await?;
        is_deleted.extend(present.into_iter().map(|stored| (stored.agent.name, false)));
        let agents = is_deleted.into_iter().map(|(name, deleted)| LoggedAgent { name, deleted });
        let mut agents: Vec<_> = agents.collect();
        agents.sort_by_key(|agent| agent.deleted);
        Ok(agents)
    }

    /// The numbers of the deleted agents that had this name and made a call.
    pub(super) async fn earlier_agents_named(&self, name: &str) -> Result<Vec<i64>> {
        let mut ids = Vec::new();
        for (seq, _) in self.deletions(Some(name)).await? {
            let mut search = Search::default();
            search.before_seq = Some(seq);
            search.require(Field::Agent, Some(name));
            ids.extend(search.run(self.db(), 1).await?.first().and_then(|stored| stored.agent_id));
        }
        Ok(ids)
    }

    /// The place in the log of each deletion, and the agent's name.
    async fn deletions(&self, name: Option<&str>) -> Result<Vec<(i64, String)>> {
        let mut search = Search::default();
        search.class = Some(Class::Audit);
        search.require(Field::Action, Some("agent.delete"));
        search.require(Field::Subject, name);
        let found = search.run(self.db(), MOST_DELETIONS).await?;
        found
            .iter()
            .map(|stored| Ok((stored.seq, stored.decode::<AuditEntry>()?.subject)))
            .collect()
    }
}
