//! What is kept between events: a session's memory, and an agent's totals for the day.

use policy::{Memory, Totals, Writes};

use crate::{
    Result,
    db::{Json, sql},
    feed::Signal,
    tx::Tx,
};

/// The stored facts that one event may depend on. Most depend on none.
#[derive(Default)]
pub(crate) struct StoredFacts {
    /// With its row's id.
    pub(crate) memory: Option<(i64, Memory)>,
    /// With the day's number.
    pub(crate) day: Option<(i64, Totals)>,
    /// The memory's id, if it was taken to have no row and so was not read.
    pub(crate) absent: Option<i64>,
}

impl StoredFacts {
    /// Whether `writes` would leave everything as it is, such as a label that is set already.
    pub(crate) fn is_unchanged_by(&self, writes: &Writes) -> bool {
        writes.is_empty()
            || (!writes.changes_day()
                && writes.state.is_empty()
                && self.memory.as_ref().is_none_or(|(_, before)| {
                    let mut after = before.clone();
                    writes.apply(&mut after);
                    after == *before
                }))
    }

    /// It must have been read in `tx`.
    pub(crate) async fn save(&mut self, writes: &Writes, agent_id: i64, tx: &mut Tx) -> Result<()> {
        if let Some((id, memory)) = self.memory.as_mut().filter(|_| writes.changes_session()) {
            writes.apply(memory);
            let upsert =
                sql("INSERT INTO session_memories (id, agent_id, memory) VALUES ($1, $2, $3)
                 ON CONFLICT (id) DO UPDATE SET memory = $3, used_at = NULL");
            upsert.bind(*id).bind(agent_id).bind(Json(memory)).run(&mut *tx).await?;
            tx.signal(Signal::RowAdded(*id));
        }
        if let Some((day, totals)) = self.day.as_mut().filter(|_| writes.changes_day()) {
            writes.apply_to_day(totals);
            let upsert = sql("INSERT INTO day_totals (agent_id, day, totals) VALUES ($1, $2, $3)
                 ON CONFLICT (agent_id, day) DO UPDATE SET totals = $3");
            upsert.bind(agent_id).bind(*day).bind(Json(totals)).run(tx).await?;
        }
        Ok(())
    }
}
