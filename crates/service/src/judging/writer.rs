//! The one task that commits, as a batch, whatever verdicts are waiting.
//!
//! Those verdicts were reached from caches. Holding the log's lock, the writer learns all that any
//! server has committed, and rejects each verdict whose preconditions no longer hold.

use std::sync::Arc;

use api::{Change, Timestamp};
use policy::{Anchor, Event};
use tokio::sync::{mpsc, oneshot};

use crate::{
    AgentCaller, Error, Result,
    cache::agents::AgentSnapshot,
    clock,
    db::{Row, sql},
    feed::{Feed, Signal},
    log::NewEntry,
    plain_name::is_plain_name,
    tx::{Storage, Tx},
};

const MOST_IN_A_BATCH: usize = 512;

/// Its queue is as long as admission lets it grow.
pub(crate) struct BatchWriter(mpsc::UnboundedSender<Job>);

type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Job {
    Append { entry: Option<NewEntry>, preconditions: Preconditions, reply: Reply<bool> },
    Pin { id: i64, agent_id: i64, anchor: Anchor, reply: Reply<Anchor> },
    Seen { snapshot: Arc<AgentSnapshot>, sighting: Sighting },
}

/// An event, as far as it shows that its agent is alive.
pub(crate) struct Sighting {
    at: Timestamp,
    is_first: bool,
    starts_session: bool,
    host: Option<String>,
    hook_version: Option<String>,
}

/// What a verdict took for granted.
pub(crate) struct Preconditions {
    pub(crate) snapshot: Arc<AgentSnapshot>,
    /// The ids of the call and the session, where they were taken to have no row.
    pub(crate) absent: [Option<i64>; 3],
}

impl BatchWriter {
    pub(crate) fn new() -> (Self, mpsc::UnboundedReceiver<Job>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), receiver)
    }

    /// True once the entry is on disk; false if its preconditions no longer hold.
    pub(super) async fn append(
        &self,
        entry: NewEntry,
        preconditions: Preconditions,
    ) -> Result<bool> {
        self.request(|reply| Job::Append { entry: Some(entry), preconditions, reply }).await
    }

    /// Stores what is new in `anchor`, and gives the session's first project and home.
    pub(super) async fn pin(&self, id: i64, agent_id: i64, anchor: Anchor) -> Result<Anchor> {
        self.request(|reply| Job::Pin { id, agent_id, anchor, reply }).await
    }

    /// Nobody waits for it, and most events are too soon after the last to be stored at all.
    pub(crate) fn update_last_seen(
        &self,
        snapshot: &Arc<AgentSnapshot>,
        agent: &AgentCaller,
        event: &Event,
    ) {
        let (at, starts_session) = (clock::now(), event.action() == "session_start");
        let Some(is_first) = snapshot.last_seen_due(at).or(starts_session.then_some(false)) else {
            return;
        };
        let host = event.client.as_ref().filter(|name| is_plain_name(name, "._-")).cloned();
        let hook_version = agent.hook_version.as_deref().map(str::to_owned);
        let sighting = Sighting { at, is_first, starts_session, host, hook_version };
        let _ = self.0.send(Job::Seen { snapshot: snapshot.clone(), sighting });
    }

    async fn request<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        self.0.send(job(reply)).map_err(|_| Error::shutting_down())?;
        replied.await.map_err(|_| Error::shutting_down())?
    }
}

pub(crate) async fn write_batches(storage: Arc<Storage>, mut queue: mpsc::UnboundedReceiver<Job>) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MOST_IN_A_BATCH).await > 0 {
        let written = write_batch(&storage, &mut batch, &mut queue).await;
        metrics::counter!("countersign_log_commits_total").increment(1);
        for job in batch.drain(..) {
            // A client that hung up needs no reply.
            match job {
                Job::Append { entry, reply, .. } => {
                    drop(reply.send(written.clone().map(|()| entry.is_none())))
                }
                Job::Pin { anchor, reply, .. } => {
                    drop(reply.send(written.clone().map(|()| anchor)))
                }
                Job::Seen { .. } => {}
            }
        }
    }
}

/// Takes the entries that it appends, and fills in the anchors that it pins.
async fn write_batch(
    storage: &Arc<Storage>,
    batch: &mut Vec<Job>,
    queue: &mut mpsc::UnboundedReceiver<Job>,
) -> Result<()> {
    let mut tx = storage.begin().await?;
    tx.lock_log().await?;
    let room = MOST_IN_A_BATCH.saturating_sub(batch.len());
    batch.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
    let mut pinned = Vec::new();
    for job in batch {
        match job {
            Job::Append { entry, preconditions, .. } => {
                if let Some(entry) = entry.take_if(|_| still_hold(&storage.feed, preconditions)) {
                    tx.append(entry);
                }
            }
            Job::Pin { id, agent_id, anchor, .. } => {
                *anchor = pin(&mut tx, *id, *agent_id, anchor).await?;
                if storage.feed.rows.may_have(*id) || pinned.contains(id) {
                    tx.signal(Signal::AnchorCompleted);
                }
                tx.signal(Signal::RowAdded(*id));
                pinned.push(*id);
            }
            Job::Seen { snapshot, sighting } => {
                update_last_seen(&mut tx, snapshot, sighting).await?
            }
        }
    }
    tx.commit().await
}

fn still_hold(feed: &Feed, preconditions: &Preconditions) -> bool {
    preconditions.snapshot.is_current(feed)
        && !preconditions.absent.iter().flatten().any(|id| feed.rows.may_have(*id))
}

async fn pin(tx: &mut Tx, id: i64, agent_id: i64, anchor: &Anchor) -> Result<Anchor> {
    let upsert = sql(
        "INSERT INTO session_places (id, agent_id, project, home) VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE
         SET project = COALESCE(session_places.project, $3), home = COALESCE(session_places.home, $4)
         RETURNING project, home",
    );
    let upsert =
        upsert.bind(id).bind(agent_id).bind(anchor.project.as_ref()).bind(anchor.home.as_ref());
    read_anchor(&upsert.one(tx).await?)
}

async fn update_last_seen(
    tx: &mut Tx,
    snapshot: &AgentSnapshot,
    sighting: &Sighting,
) -> Result<()> {
    if sighting.is_first {
        tx.announce(
            Change::Agent { name: snapshot.agent.name.clone() },
            snapshot.agent.owner.as_deref(),
        );
    }
    sql("INSERT INTO agent_sightings (agent_id, last_seen, host, hook_version, last_start)
         VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (agent_id) DO UPDATE SET last_seen = $2, host = COALESCE($3, agent_sightings.host),
             hook_version = $4, last_start = COALESCE($5, agent_sightings.last_start)")
        .bind(snapshot.id)
        .bind(sighting.at)
        .bind(sighting.host.as_ref())
        .bind(sighting.hook_version.as_ref())
        .bind(sighting.starts_session.then_some(sighting.at))
        .run(tx)
        .await
        .map(drop)
}

pub(super) fn read_anchor(row: &Row) -> Result<Anchor> {
    Ok(Anchor { project: row.get("project")?, home: row.get("home")? })
}
