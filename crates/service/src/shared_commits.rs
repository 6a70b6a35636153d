//! The one task that runs, in a single transaction, whatever writes to agents' rows are waiting.
//!
//! Each write has a savepoint, so one that is refused or fails leaves nothing behind. No outcome is
//! given before the commit, since even a refusal may rest on a neighbour's write. A write that gets
//! no outcome here, for whatever reason, is run again in a transaction of its own.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use foldhash::HashMap;
use futures::{FutureExt as _, future::BoxFuture};
use tokio::sync::{mpsc, oneshot};

use crate::{
    Error, Result,
    feed::Feed,
    tx::{Storage, Tx},
};

/// PostgreSQL slows down once a transaction has had more savepoints than this.
const MOST_IN_A_BATCH: usize = 64;
/// How many batches a write lets pass while another transaction has its agent.
const MOST_DEFERRALS: u32 = 50;
const DEFERRAL: Duration = Duration::from_millis(2);

/// A change to one agent's rows.
pub(crate) trait AgentWrite: Send + Sync + 'static {
    type Done: Send + 'static;
    type Refusal: From<Error> + Send + 'static;

    fn agent_id(&self) -> i64;

    /// `tx` holds the agent's lock. It may be run twice, so it changes nothing outside `tx`.
    fn run<'a>(&'a self, tx: &'a mut Tx) -> BoxFuture<'a, Result<Self::Done, Self::Refusal>>;

    /// Refuses if something has changed that it took from a cache.
    fn check(&self, _feed: &Feed) -> Result<(), Self::Refusal> {
        Ok(())
    }
}

type Outcome<W> = Result<<W as AgentWrite>::Done, <W as AgentWrite>::Refusal>;

/// Its queue is as long as admission lets it grow.
pub(crate) struct SharedCommits {
    storage: Arc<Storage>,
    queue: mpsc::UnboundedSender<Queued>,
}

impl SharedCommits {
    /// Also gives the task, which must be run.
    pub(crate) fn new(storage: Arc<Storage>) -> (Self, impl Future<Output = ()> + Send) {
        let (queue, incoming) = mpsc::unbounded_channel();
        let committer = Committer { storage: storage.clone(), incoming, backlog: Vec::new() };
        (Self { storage, queue }, committer.run())
    }

    /// What it wrote is on disk when this returns.
    pub(crate) async fn commit<W: AgentWrite>(&self, write: W) -> Outcome<W> {
        let (write, (reply, replied)) = (Arc::new(write), oneshot::channel());
        let job = Box::new(Pending { write: write.clone(), outcome: None, reply });
        let _ = self.queue.send(Queued { agent_id: write.agent_id(), deferrals: 0, job });
        if let Ok(outcome) = replied.await {
            return outcome;
        }
        Box::pin(self.commit_alone(&*write)).await
    }

    async fn commit_alone<W: AgentWrite>(&self, write: &W) -> Outcome<W> {
        write.check(&self.storage.feed)?;
        let (_guard, mut tx) = self.storage.begin_for(write.agent_id()).await?;
        let done = write.run(&mut tx).await?;
        tx.lock_log().await?;
        write.check(&self.storage.feed)?;
        commit(tx).await?;
        Ok(done)
    }
}

async fn commit(tx: Tx) -> Result<()> {
    metrics::counter!("countersign_log_commits_total").increment(1);
    tx.commit().await
}

/// Dropping it sends its write off to commit alone.
struct Queued {
    agent_id: i64,
    deferrals: u32,
    job: Box<dyn Job>,
}

/// A write of any type, with somewhere to keep its outcome.
trait Job: Send {
    /// Says whether to keep what it wrote.
    fn run<'a>(&'a mut self, tx: &'a mut Tx) -> BoxFuture<'a, bool>;
    fn is_current(&self, feed: &Feed) -> bool;
    fn reply(self: Box<Self>);
}

struct Pending<W: AgentWrite> {
    write: Arc<W>,
    outcome: Option<Outcome<W>>,
    reply: oneshot::Sender<Outcome<W>>,
}

impl<W: AgentWrite> Job for Pending<W> {
    fn run<'a>(&'a mut self, tx: &'a mut Tx) -> BoxFuture<'a, bool> {
        Box::pin(async move {
            let outcome = self.write.run(tx).await;
            self.outcome.insert(outcome).is_ok()
        })
    }

    fn is_current(&self, feed: &Feed) -> bool {
        self.write.check(feed).is_ok()
    }

    fn reply(self: Box<Self>) {
        let Self { outcome, reply, .. } = *self;
        if let Some(outcome) = outcome {
            // A client that hung up needs no reply.
            let _ = reply.send(outcome);
        }
    }
}

struct Committer {
    storage: Arc<Storage>,
    incoming: mpsc::UnboundedReceiver<Queued>,
    backlog: Vec<Queued>,
}

impl Committer {
    async fn run(mut self) {
        while !self.backlog.is_empty() || self.incoming.recv_many(&mut self.backlog, 1).await > 0 {
            // Alone, a write that panics takes only its own request with it.
            if let Ok(Err(error)) = AssertUnwindSafe(self.commit_batch()).catch_unwind().await {
                tracing::debug!(%error, "a shared commit failed, so its writes are tried singly");
            }
        }
    }

    async fn commit_batch(&mut self) -> Result<()> {
        let begun = self.storage.begin().await;
        let (batch, mut done) = (self.next_batch(), Vec::new());
        let (mut tx, mut held) = (begun?, Vec::new());
        for mut queued in batch {
            if !queued.job.is_current(&self.storage.feed) {
                continue;
            }
            if !held.contains(&queued.agent_id) {
                // Waiting for one agent while holding others could deadlock.
                if !tx.try_lock_agent(queued.agent_id).await? {
                    queued.deferrals += 1;
                    self.backlog.extend(Some(queued).filter(|it| it.deferrals <= MOST_DEFERRALS));
                    continue;
                }
                held.push(queued.agent_id);
            }
            let savepoint = tx.savepoint().await?;
            if !queued.job.run(&mut tx).await {
                tx.roll_back_to(savepoint).await?;
            }
            tx.release_savepoint().await?;
            done.push(queued.job);
        }
        if done.is_empty() {
            drop(tx);
            tokio::time::sleep(DEFERRAL).await;
            return Ok(());
        }
        // Whatever any server has published, paused or revoked by now holds.
        tx.lock_log().await?;
        if done.iter().all(|job| job.is_current(&self.storage.feed)) {
            commit(tx).await?;
            done.into_iter().for_each(|job| job.reply());
        }
        Ok(())
    }

    /// Agents take turns, so that one's backlog does not hold up the others.
    fn next_batch(&mut self) -> Vec<Queued> {
        while let Ok(queued) = self.incoming.try_recv() {
            self.backlog.push(queued);
        }
        let mut counts = HashMap::<i64, u32>::default();
        let with_turn = |queued: Queued| {
            let count = counts.entry(queued.agent_id).or_default();
            *count += 1;
            (*count, queued)
        };
        let mut turns: Vec<_> = self.backlog.drain(..).map(with_turn).collect();
        turns.sort_by_key(|(turn, _)| *turn);
        let mut in_turn = turns.into_iter().map(|(_, queued)| queued);
        let batch = in_turn.by_ref().take(MOST_IN_A_BATCH).collect();
        self.backlog.extend(in_turn);
        batch
    }
}
