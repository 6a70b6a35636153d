//! Reading the stored facts that an event depends on.

use api::Timestamp;
use policy::{Event, Memory, Needs, TOOL_RESULT, Totals};

use super::Judge;
use crate::{
    Result,
    cache::agents::AgentSnapshot,
    clock::{self, DAY},
    db::{Json, On, sql},
    store::facts::StoredFacts,
};

impl Judge {
    /// For a result, a new session's facts, if no stored ones can change the verdict. They must not
    /// be saved.
    pub(super) fn unread_facts(
        &self,
        snapshot: &AgentSnapshot,
        event: &Event,
    ) -> Option<StoredFacts> {
        let policy = snapshot.compiled.policy.as_ref().ok()?;
        if event.action() != TOOL_RESULT || policy.needs_for_verdict(event) != Needs::default() {
            return None;
        }
        let memory = Some((self.keys.session(snapshot.id, event)?.memory, Memory::default()));
        Some(StoredFacts { memory, ..StoredFacts::default() })
    }

    /// Outside a transaction, a session that this server has not heard of is taken to be new.
    pub(crate) async fn read_facts(
        &self,
        snapshot: &AgentSnapshot,
        event: &Event,
        now: Timestamp,
        mut on: On<'_>,
    ) -> Result<StoredFacts> {
        let mut stored_facts = StoredFacts::default();
        let Ok(policy) = &snapshot.compiled.policy else { return Ok(stored_facts) };
        let needs = policy.needs(event);
        if needs.session
            && let Some(ids) = self.keys.session(snapshot.id, event)
        {
            let mut memory = Memory::default();
            if matches!(on, On::Pool(_)) && !self.storage.feed.rows.may_have(ids.memory) {
                stored_facts.absent = Some(ids.memory);
            } else {
                let query =
                    sql("SELECT memory FROM session_memories WHERE id = $1").bind(ids.memory);
                if let Some(row) = query.optional(on.again()).await? {
                    Json(memory) = row.get("memory")?;
                }
            }
            stored_facts.memory = Some((ids.memory, memory));
        }
        if needs.day {
            let day = clock::period_number(now, DAY);
            let query = sql("SELECT totals FROM day_totals WHERE agent_id = $1 AND day = $2");
            let row = query.bind(snapshot.id).bind(day).optional(on).await?;
            let totals = row.map(|row| row.get::<Json<Totals>>("totals")).transpose()?;
            stored_facts.day = Some((day, totals.map(|Json(totals)| totals).unwrap_or_default()));
        }
        Ok(stored_facts)
    }
}
