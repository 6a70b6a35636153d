//! The log: decisions, answers and admin actions in one hash chain.

mod chain;
mod export;
mod index;
mod insights;
mod retention;
mod search;
pub(crate) mod stored;
mod terms;
mod verify;

use api::{AuditEntry, AuditFilter, LogEntry, LogFilter, Page, Timestamp};
use serde::de::DeserializeOwned;

use self::{
    chain::Link,
    search::Search,
    terms::{Class, Field},
};
pub(crate) use self::{
    chain::{Head, NewEntry},
    stored::{Losses, MOST_LISTED, cut, cut_text},
    terms::for_each_text,
};
use crate::{
    Caller, Error, Result, Service,
    agents::StoredAgent,
    paging::{Limit, malformed_cursor},
    secret,
};

const RECENT_ENTRIES: usize = 10;

/// A decision with the number of its agent.
pub(crate) struct NumberedDecision {
    /// Unlike the name, never reused.
    pub(crate) agent_id: i64,
    pub(crate) entry: LogEntry,
}

impl Service {
    /// The decisions that the caller may see, newest first.
    pub async fn list_decisions(
        &self,
        caller: &Caller,
        filter: LogFilter,
    ) -> Result<Page<LogEntry>> {
        let mut search = self.search_as(caller).await?;
        search.class = filter.decision.map(|decision| Some(decision).into());
        (search.since, search.until) = (filter.since, filter.until);
        search.require_words(filter.q.as_deref())?;
        let exact = [
            (Field::Approval, filter.approval),
            (Field::Session, filter.session),
            (Field::Rule, filter.rule),
            (Field::Tool, filter.tool),
            (Field::Agent, filter.agent),
            (Field::Cause, filter.cause),
        ];
        for (field, text) in exact {
            // A form sends its blank fields too.
            search.require(field, text.filter(|text| !text.is_empty()));
        }
        self.page(search, filter.limit, filter.cursor).await
    }

    /// The entry of the verdict with this id.
    pub async fn get_decision(&self, caller: &Caller, id: &str) -> Result<LogEntry> {
        let mut search = self.search_as(caller).await?;
        search.require(Field::Id, Some(secret::parse_id("decision", id)?));
        let link = search.run(self.db(), 1).await?.pop();
        link.ok_or_else(|| Error::not_found("such decision"))?.decode()
    }

    /// Answers and admin actions, newest first.
    pub async fn list_audit(
        &self,
        caller: &Caller,
        filter: AuditFilter,
    ) -> Result<Page<AuditEntry>> {
        caller.require_full_sight()?;
        let mut search = Search::default();
        search.class = Some(Class::Audit);
        search.require_words(filter.q.as_deref())?;
        self.page(search, filter.limit, filter.cursor).await
    }

    /// A session's last entries up to and including the time `through`, newest first.
    pub(crate) async fn recent_decisions(
        &self,
        agent_id: i64,
        session: &str,
        through: Timestamp,
    ) -> Result<Vec<LogEntry>> {
        let until = Timestamp::from_millisecond(through.as_millisecond() + 1).ok();
        self.latest_of_session(agent_id, session, until, RECENT_ENTRIES)
            .await?
            .iter()
            .map(Link::decode)
            .collect()
    }

    /// The number of a session's newest entry.
    pub(crate) async fn last_seq_of_session(
        &self,
        agent_id: i64,
        session: &str,
    ) -> Result<Option<i64>> {
        Ok(self.latest_of_session(agent_id, session, None, 1).await?.first().map(|link| link.seq))
    }

    /// The numbers of the entries from `since` to the present end of the log.
    pub(crate) async fn seqs_since(
        &self,
        since: Option<Timestamp>,
    ) -> Result<std::ops::Range<i64>> {
        search::seq_range(self.db(), since, None).await
    }

    /// Reads a page from the start of `seqs`, oldest first, and takes it off. A page can hold no
    /// decision; go on until `seqs` is empty.
    pub(crate) async fn next_decisions(
        &self,
        seqs: &mut std::ops::Range<i64>,
    ) -> Result<Vec<NumberedDecision>> {
        let links = Link::next_page(self.db().into(), seqs).await?;
        let decisions = links.iter().filter_map(|link| Some((link, link.agent_id?)));
        decisions
            .map(|(link, agent_id)| Ok(NumberedDecision { agent_id, entry: link.decode()? }))
            .collect()
    }

    async fn latest_of_session(
        &self,
        agent_id: i64,
        session: &str,
        until: Option<Timestamp>,
        wanted: usize,
    ) -> Result<Vec<Link>> {
        let mut search = Search::default();
        search.until = until;
        search.require(Field::Session, Some(session));
        search.require_agent([agent_id]);
        search.run(self.db(), wanted).await
    }

    async fn search_as(&self, caller: &Caller) -> Result<Search> {
        let mut search = Search::default();
        if let Some(owner) = caller.sight()?.owner() {
            search.require_agent(
                StoredAgent::list(Some(owner), self.db().into())
                    .await?
                    .iter()
                    .map(|stored| stored.id),
            );
        }
        Ok(search)
    }

    async fn page<T: DeserializeOwned>(
        &self,
        mut search: Search,
        limit: Option<u32>,
        cursor: Option<String>,
    ) -> Result<Page<T>> {
        let limit = Limit::new(limit);
        let parse = |cursor: String| {
            cursor.parse().ok().filter(|seq| *seq > 0).ok_or_else(malformed_cursor)
        };
        search.before_seq = cursor.map(parse).transpose()?;
        let links = search.run(self.db(), limit.to_fetch() as usize).await?;
        let items = links.iter().map(|link| Ok((link.seq.to_string(), link.decode()?)));
        Ok(limit.page(items.collect::<Result<_>>()?))
    }
}
