//! The reads of decisions that approvals and reviews need.

use api::{LogEntry, Timestamp};

use super::{chain::StoredEntry, search::Search, terms::Field};
use crate::{Result, db::Db};

const RECENT_ENTRIES: usize = 10;

/// A decision with the number of its agent.
pub(crate) struct NumberedDecision {
    /// Unlike the name, never reused.
    pub(crate) agent_id: i64,
    pub(crate) entry: LogEntry,
}

/// A session's last entries up to and including the time `through`, newest first.
pub(crate) async fn recent_decisions(
    db: &Db,
    agent_id: i64,
    session: &str,
    through: Timestamp,
) -> Result<Vec<LogEntry>> {
    let until = Timestamp::from_millisecond(through.as_millisecond() + 1).ok();
    latest_of_session(db, agent_id, session, until, RECENT_ENTRIES)
        .await?
        .iter()
        .map(StoredEntry::decision)
        .collect()
}

/// The number of a session's newest entry.
pub(crate) async fn last_seq_of_session(
    db: &Db,
    agent_id: i64,
    session: &str,
) -> Result<Option<i64>> {
    Ok(latest_of_session(db, agent_id, session, None, 1).await?.first().map(|stored| stored.seq))
}

/// Reads a page from the start of `seqs`, oldest first, and takes it off. A page can hold no
/// decision; go on until `seqs` is empty.
pub(crate) async fn next_decisions(
    db: &Db,
    seqs: &mut std::ops::Range<i64>,
) -> Result<Vec<NumberedDecision>> {
    let stored_entries = StoredEntry::next_page(db.into(), seqs).await?;
    let decisions = stored_entries.iter().filter_map(|stored| Some((stored, stored.agent_id?)));
    decisions
        .map(|(stored, agent_id)| Ok(NumberedDecision { agent_id, entry: stored.decision()? }))
        .collect()
}

async fn latest_of_session(
    db: &Db,
    agent_id: i64,
    session: &str,
    until: Option<Timestamp>,
    wanted: usize,
) -> Result<Vec<StoredEntry>> {
    let mut search = Search::default();
    search.until = until;
    search.require(Field::Session, Some(session));
    search.require_agent([agent_id]);
    search.run(db, wanted).await
}
