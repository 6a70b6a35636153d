//! What is kept between events: a session's place and memory, and an agent's totals for the day.

use std::sync::Mutex;

use api::Timestamp;
use foldhash::HashMap;
use policy::{Anchor, Event, Memory, Totals, Writes};

use crate::{
    Result, Service,
    agents::Standing,
    clock::{self, DAY},
    db::{Json, On, Row, sql},
    feed::{Signal, Stamp},
    locked,
    tx::Tx,
};

const MOST_CACHED_PLACES: usize = 16_384;

/// The first project and home of recent sessions.
#[derive(Default)]
pub(crate) struct Places(Mutex<HashMap<i64, (Stamp, Anchor)>>);

impl Service {
    /// Gives `event` its session's first project and home, storing them if they are its own.
    /// Returns `id` if it took the session to have none.
    pub(super) async fn pin_place(
        &self,
        id: i64,
        agent_id: i64,
        event: &mut Event,
    ) -> Result<Option<i64>> {
        let stamp = self.feed().stamp();
        let cached = locked(&self.places.0).get(&id).cloned().filter(|(stamp, place)| {
            (place.project.is_some() && place.home.is_some())
                || self.feed().places_unchanged_since(*stamp)
        });
        let is_cached = cached.is_some();
        let is_new = !is_cached && !self.feed().known.may_have(id);
        let mut place = match cached {
            Some((_, place)) => place,
            None if is_new => Anchor::default(),
            None => {
                let row = sql("SELECT project, home FROM session_places WHERE id = $1")
                    .bind(id)
                    .optional(self.db())
                    .await?;
                row.as_ref().map(read_place).transpose()?.unwrap_or_default()
            }
        };
        if place.pin(event) {
            // Another call may have been first.
            place = self.writer.pin(id, agent_id, place).await?;
            place.pin(event);
        } else if is_new || is_cached {
            return Ok(is_new.then_some(id));
        }
        let mut places = locked(&self.places.0);
        if places.len() >= MOST_CACHED_PLACES {
            places.clear();
        }
        places.insert(id, (stamp, place));
        Ok(None)
    }
}

pub(super) fn read_place(row: &Row) -> Result<Anchor> {
    Ok(Anchor { project: row.get("project")?, home: row.get("home")? })
}

/// The stored facts that one event may depend on. Most depend on none.
#[derive(Default)]
pub(crate) struct Recollection {
    /// With its row's id.
    pub(super) memory: Option<(i64, Memory)>,
    /// With the day's number.
    pub(super) day: Option<(i64, Totals)>,
    /// The memory's id, if it was taken to have no row and so was not read.
    pub(super) absent: Option<i64>,
}

impl Service {
    /// Outside a transaction, a session that this server has not heard of is taken to be new.
    pub(crate) async fn recollect(
        &self,
        standing: &Standing,
        event: &Event,
        now: Timestamp,
        mut on: On<'_>,
    ) -> Result<Recollection> {
        let mut recollection = Recollection::default();
        let Ok(policy) = &standing.rulebook.policy else { return Ok(recollection) };
        let needs = policy.needs(event);
        if needs.session
            && let Some(ids) = self.keys.session(standing.id, event)
        {
            let mut memory = Memory::default();
            if matches!(on, On::Pool(_)) && !self.feed().known.may_have(ids.memory) {
                recollection.absent = Some(ids.memory);
            } else {
                let query =
                    sql("SELECT memory FROM session_memories WHERE id = $1").bind(ids.memory);
                if let Some(row) = query.optional(on.again()).await? {
                    Json(memory) = row.get("memory")?;
                }
            }
            recollection.memory = Some((ids.memory, memory));
        }
        if needs.day {
            let day = clock::period_number(now, DAY);
            let query = sql("SELECT totals FROM day_totals WHERE agent_id = $1 AND day = $2");
            let row = query.bind(standing.id).bind(day).optional(on).await?;
            let totals = row.map(|row| row.get::<Json<Totals>>("totals")).transpose()?;
            recollection.day = Some((day, totals.map(|Json(totals)| totals).unwrap_or_default()));
        }
        Ok(recollection)
    }
}

impl Recollection {
    /// Whether `writes` would leave everything as it is, such as a label that is set already.
    pub(super) fn is_unchanged_by(&self, writes: &Writes) -> bool {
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
    pub(super) async fn save(&mut self, writes: &Writes, agent_id: i64, tx: &mut Tx) -> Result<()> {
        if let Some((id, memory)) = self.memory.as_mut().filter(|_| writes.changes_session()) {
            writes.apply(memory);
            let upsert =
                sql("INSERT INTO session_memories (id, agent_id, memory) VALUES ($1, $2, $3)
                 ON CONFLICT (id) DO UPDATE SET memory = $3");
            upsert.bind(*id).bind(agent_id).bind(Json(memory)).run(&mut *tx).await?;
            tx.signal(Signal::Known(*id));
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
