//! What the user last asked of an agent. Only the log has it, so it goes when the log's copy does.

use api::{LogEntry, Timestamp, UserRequest};
use policy::Decision;

use super::{
    search::Search,
    terms::{Field, for_each_text},
};
use crate::{Result, db::Db, masking::Redactions};

/// The action of a user's prompt.
pub(crate) const REQUEST: &str = "request";
const PAGE: usize = 32;
/// The index offers every entry that has the action's word, and a page must not wait for them all.
const MOST_PAGES: usize = 32;

/// The session's last request up to and including the time `through`, if the log has its words.
pub(crate) async fn latest_request(
    db: &Db,
    agent_id: i64,
    session: &str,
    through: Timestamp,
) -> Result<Option<UserRequest>> {
    let mut before_seq = None;
    for _ in 0..MOST_PAGES {
        let mut search = Search::default();
        search.until = Timestamp::from_millisecond(through.as_millisecond() + 1).ok();
        search.before_seq = before_seq;
        search.require(Field::Session, Some(session));
        search.require(Field::Word, Some(REQUEST));
        search.require_agent([agent_id]);
        let found = search.run(db, PAGE).await?;
        let mut entries = found.iter().filter_map(|stored| stored.decode::<LogEntry>().ok());
        if let Some(entry) = entries.find(came_from_the_user) {
            return Ok(words_of(&entry));
        }
        let Some(last) = found.get(PAGE - 1) else { break };
        before_seq = Some(last.seq);
    }
    Ok(None)
}

/// A prompt that was stopped, or that the host wrote, is not what the agent was asked to do.
fn came_from_the_user(entry: &LogEntry) -> bool {
    entry.event.action() == REQUEST
        && entry.event.context["speaker"] != "host"
        && (entry.decision == Decision::Allow || !entry.enforced)
}

fn words_of(entry: &LogEntry) -> Option<UserRequest> {
    let mut parts = Vec::new();
    for_each_text(&entry.event.content, &mut |part| parts.push(part.to_owned()));
    let mut text = parts.join("\n").trim().to_owned();
    Redactions::default().text(&mut text);
    (!text.is_empty()).then_some(UserRequest { text, at: entry.at })
}
