//! A stretch of one session, from any of its calls and in either direction.

use api::{Timeline, TimelinePlace};

use crate::{
    Caller, Result, Service,
    log::{chain::StoredEntry, search::Search, terms::Field},
};

const PAGE: usize = 100;
/// How many earlier calls lead up to the one that it opens at.
const LEAD_IN: usize = 20;

impl Service {
    /// Some of a session's entries. A place that the log does not have stands for the latest.
    pub async fn timeline(
        &self,
        caller: &Caller,
        agent: &str,
        session: &str,
        place: TimelinePlace,
    ) -> Result<Timeline> {
        let mut search = self.search_as(caller).await?;
        search.require(Field::Session, Some(session));
        search.require(Field::Agent, Some(agent));
        let found = match &place {
            TimelinePlace::Latest => None,
            TimelinePlace::At(id) | TimelinePlace::Before(id) | TimelinePlace::After(id) => {
                self.entry_named(&search, id).await?
            }
        };
        // The entries below `split` are read backwards, and the others forwards.
        let (split, most_earlier, opened) = match (&place, found) {
            (TimelinePlace::At(_), Some(stored)) => {
                (stored.seq, LEAD_IN, Some(stored.decision()?.id))
            }
            (TimelinePlace::Before(_), Some(stored)) => (stored.seq, PAGE, None),
            (TimelinePlace::After(_), Some(stored)) => (stored.seq + 1, 0, None),
            _ => (i64::MAX, PAGE, None),
        };
        let most_later = PAGE - most_earlier;
        let mut later = search.clone().run_from(self.db(), split, most_later + 1).await?;
        search.before_seq = Some(split);
        let mut earlier = search.run(self.db(), most_earlier + 1).await?;
        let (has_earlier, has_later) = (earlier.len() > most_earlier, later.len() > most_later);
        earlier.truncate(most_earlier);
        later.truncate(most_later);
        let entries = earlier.iter().rev().chain(&later).map(StoredEntry::decision);
        Ok(Timeline { entries: entries.collect::<Result<_>>()?, opened, has_earlier, has_later })
    }

    /// The entry with this id, or the first of the approval with it.
    async fn entry_named(&self, among: &Search, id: &str) -> Result<Option<StoredEntry>> {
        for field in [Field::Id, Field::Approval] {
            let mut search = among.clone();
            search.require(field, Some(id));
            if let Some(stored) = search.run_from(self.db(), 0, 1).await?.pop() {
                return Ok(Some(stored));
            }
        }
        Ok(None)
    }
}
