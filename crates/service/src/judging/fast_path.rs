//! Deciding a call that changes nothing and asks nobody, from caches alone.

use api::{ApprovalKind, Verdict};
use policy::Event;

use super::{
    Judge,
    entry::{CallHistory, VerdictAndEntry, verdict_and_entry},
    evaluate::JudgeInput,
    writer::Preconditions,
};
use crate::{Result, cache::agents::AgentSnapshot, clock};

#[expect(clippy::large_enum_variant, reason = "the large variant is the usual one")]
pub(crate) enum FastPath {
    Logged(Verdict),
    /// Its preconditions no longer held when it came to be logged.
    Stale,
    NeedsTransaction,
}

impl Judge {
    pub(crate) async fn try_fast_path(
        &self,
        kind: ApprovalKind,
        event: &Event,
        mut preconditions: Preconditions,
    ) -> Result<FastPath> {
        let (snapshot, now): (&AgentSnapshot, _) = (&preconditions.snapshot, clock::now());
        let read = || self.read_facts(snapshot, event, now, (&self.storage.db).into());
        // Most results hide nothing, and then their session's memory is not worth a query.
        let unread = self.unread_facts(snapshot, event);
        let is_unread = unread.is_some();
        let mut stored_facts = match unread {
            Some(unread) => unread,
            None => read().await?,
        };
        // The entry has the very time that the call was judged at, so that a replay agrees.
        let input = JudgeInput { now, ..JudgeInput::new(snapshot, kind, event, &stored_facts) };
        let Some(judgement) = input.judge().ok().filter(|it| !it.needs_approval()) else {
            return Ok(FastPath::NeedsTransaction);
        };
        if is_unread && !judgement.writes.is_empty() {
            stored_facts = read().await?;
        }
        if !stored_facts.is_unchanged_by(&judgement.writes) {
            return Ok(FastPath::NeedsTransaction);
        }
        let VerdictAndEntry { verdict, entry, .. } =
            verdict_and_entry(&self.keys, snapshot, judgement, CallHistory::default(), now)?;
        preconditions.absent[2] = stored_facts.absent;
        if !self.writer.append(entry, preconditions).await? {
            return Ok(FastPath::Stale);
        }
        Ok(FastPath::Logged(verdict))
    }
}
