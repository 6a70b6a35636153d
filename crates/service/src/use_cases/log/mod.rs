//! Reading the log.

mod agents;
mod export;
mod insights;
mod retention;
mod sessions;
mod timeline;
mod topics;
mod verify;

use api::{AuditEntry, AuditFilter, LogEntry, LogFilter, Page};

use crate::{
    Caller, Error, Result, Service,
    log::{
        chain::StoredEntry,
        search::Search,
        terms::{Class, Field},
    },
    paging::{Limit, malformed_cursor},
    secret,
    store::agents::StoredAgent,
};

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
        search.require_given([
            (Field::Approval, filter.approval),
            (Field::Session, filter.session),
            (Field::Rule, filter.rule),
            (Field::Tool, filter.tool),
            (Field::Agent, filter.agent),
            (Field::Owner, filter.owner),
            (Field::Action, filter.action),
            (Field::Cause, filter.cause),
            (Field::Topic, filter.about),
        ]);
        self.page(search, filter.limit, filter.cursor, StoredEntry::decision).await
    }

    /// The entry of the verdict with this id.
    pub async fn get_decision(&self, caller: &Caller, id: &str) -> Result<LogEntry> {
        let mut search = self.search_as(caller).await?;
        search.require(Field::Id, Some(secret::parse_id("decision", id)?));
        let stored = search.run(self.db(), 1).await?.pop();
        stored.ok_or_else(|| Error::not_found("such decision"))?.decision()
    }

    /// Answers and admin actions, newest first.
    pub async fn list_audit(
        &self,
        caller: &Caller,
        filter: AuditFilter,
    ) -> Result<Page<AuditEntry>> {
        caller.for_reading_log().require_full_visibility()?;
        let mut search = Search::default();
        search.class = Some(Class::Audit);
        search.require_words(filter.q.as_deref())?;
        search.require_given([(Field::Action, filter.action), (Field::Actor, filter.actor)]);
        (search.since, search.until) = (filter.since, filter.until);
        self.page(search, filter.limit, filter.cursor, StoredEntry::decode).await
    }

    async fn search_as(&self, caller: &Caller) -> Result<Search> {
        let mut search = Search::default();
        if let Some(owner) = caller.for_reading_log().visibility()?.owner() {
            search.require_agent(
                StoredAgent::list(Some(owner), self.db().into())
                    .await?
                    .iter()
                    .map(|stored| stored.id),
            );
        }
        Ok(search)
    }

    async fn page<T>(
        &self,
        mut search: Search,
        limit: Option<u32>,
        cursor: Option<String>,
        decode: fn(&StoredEntry) -> Result<T>,
    ) -> Result<Page<T>> {
        let limit = Limit::new(limit);
        let parse = |cursor: String| {
            cursor.parse().ok().filter(|seq| *seq > 0).ok_or_else(malformed_cursor)
        };
        search.before_seq = cursor.map(parse).transpose()?;
        let stored_entries = search.run(self.db(), limit.to_fetch() as usize).await?;
        let items =
            stored_entries.iter().map(|stored| Ok((stored.seq.to_string(), decode(stored)?)));
        Ok(limit.page(items.collect::<Result<_>>()?))
    }
}
