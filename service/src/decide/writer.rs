//! The one task that commits, as a batch, whatever verdicts are waiting.
//!
//! Those verdicts were reached from caches. Holding the log's lock, the writer learns all that any
//! server has committed, and turns back each verdict whose premises no longer hold.

use std::sync::Arc;

use api::{Change, Timestamp};
use policy::Anchor;
use tokio::sync::{mpsc, oneshot};

use crate::{
    Result, Service, agents::Standing, db::sql, feed::Signal, log::NewEntry,
    service::shutting_down, tx::Tx,
};

const MOST_IN_A_BATCH: usize = 512;

/// Its queue is as long as admission lets it grow.
pub(crate) struct Writer(mpsc::UnboundedSender<Job>);

type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Job {
    Append { entry: Option<NewEntry>, premises: Premises, reply: Reply<bool> },
    Pin { id: i64, agent_id: i64, place: Anchor, reply: Reply<Anchor> },
    Seen { standing: Arc<Standing>, at: Timestamp, first: bool },
}

/// What a verdict took for granted.
pub(crate) struct Premises {
    pub(super) standing: Arc<Standing>,
    /// The ids of the call and the session, where they were taken to have no row.
    pub(super) absent: [Option<i64>; 3],
}

impl Writer {
    pub(crate) fn new() -> (Self, mpsc::UnboundedReceiver<Job>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), receiver)
    }

    /// True once the entry is on disk; false if it was turned back.
    pub(super) async fn append(&self, entry: NewEntry, premises: Premises) -> Result<bool> {
        self.request(|reply| Job::Append { entry: Some(entry), premises, reply }).await
    }

    /// Stores what is new in `place`, and gives the session's first project and home.
    pub(super) async fn pin(&self, id: i64, agent_id: i64, place: Anchor) -> Result<Anchor> {
        self.request(|reply| Job::Pin { id, agent_id, place, reply }).await
    }

    pub(super) fn note_sighting(&self, standing: &Arc<Standing>, at: Timestamp) {
        if let Some(first) = standing.sighting(at) {
            let _ = self.0.send(Job::Seen { standing: standing.clone(), at, first });
        }
    }

    async fn request<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        self.0.send(job(reply)).map_err(|_| shutting_down())?;
        replied.await.map_err(|_| shutting_down())?
    }
}

impl Service {
    pub(crate) async fn write_batches(self, mut queue: mpsc::UnboundedReceiver<Job>) {
        let mut batch = Vec::new();
        while queue.recv_many(&mut batch, MOST_IN_A_BATCH).await > 0 {
            let written = self.write_batch(&mut batch, &mut queue).await;
            metrics::counter!("countersign_log_commits_total").increment(1);
            for job in batch.drain(..) {
                // A client that hung up needs no reply.
                match job {
                    Job::Append { entry, reply, .. } => {
                        drop(reply.send(written.clone().map(|()| entry.is_none())))
                    }
                    Job::Pin { place, reply, .. } => {
                        drop(reply.send(written.clone().map(|()| place)))
                    }
                    Job::Seen { .. } => {}
                }
            }
        }
    }

    /// Takes the entries that it appends, and fills in the places that it pins.
    async fn write_batch(
        &self,
        batch: &mut Vec<Job>,
        queue: &mut mpsc::UnboundedReceiver<Job>,
    ) -> Result<()> {
        let mut tx = self.begin().await?;
        tx.lock_log().await?;
        let room = MOST_IN_A_BATCH.saturating_sub(batch.len());
        batch.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
        let mut pinned = Vec::new();
        for job in batch {
            match job {
                Job::Append { entry, premises, .. } => {
                    if let Some(entry) = entry.take_if(|_| self.still_hold(premises)) {
                        tx.append(entry);
                    }
                }
                Job::Pin { id, agent_id, place, .. } => {
                    *place = pin(&mut tx, *id, *agent_id, place).await?;
                    if self.feed().known.may_have(*id) || pinned.contains(id) {
                        tx.signal(Signal::PlaceCompleted);
                    }
                    tx.signal(Signal::Known(*id));
                    pinned.push(*id);
                }
                Job::Seen { standing, at, first } => {
                    note_sighting(&mut tx, standing, *at, *first).await?
                }
            }
        }
        tx.commit().await
    }

    fn still_hold(&self, premises: &Premises) -> bool {
        let feed = self.feed();
        premises.standing.is_current(feed)
            && !premises.absent.iter().flatten().any(|id| feed.known.may_have(*id))
    }
}

async fn pin(tx: &mut Tx, id: i64, agent_id: i64, place: &Anchor) -> Result<Anchor> {
    let upsert = sql(
        "INSERT INTO session_places (id, agent_id, project, home) VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE
         SET project = COALESCE(session_places.project, $3), home = COALESCE(session_places.home, $4)
         RETURNING project, home",
    );
    let upsert =
        upsert.bind(id).bind(agent_id).bind(place.project.as_ref()).bind(place.home.as_ref());
    super::session::read_place(&upsert.one(tx).await?)
}

async fn note_sighting(tx: &mut Tx, standing: &Standing, at: Timestamp, first: bool) -> Result<()> {
    if first {
        tx.announce(
            Change::Agent { name: standing.agent.name.clone() },
            standing.agent.owner.as_deref(),
        );
    }
    let upsert = sql("INSERT INTO agent_sightings (agent_id, last_seen) VALUES ($1, $2)
         ON CONFLICT (agent_id) DO UPDATE SET last_seen = $2");
    upsert.bind(standing.id).bind(at).run(tx).await.map(drop)
}
