//! A transaction, with the log entries and signals that commit along with it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use api::{AuditEntry, Change};
use serde_json::Value;
use tokio::sync::Notify;

use crate::{
    Caller, Result, clock,
    db::{Db, Json, On, Transaction, sql},
    feed::{Feed, Signal},
    locks::{KeyedGuard, KeyedLocks},
    log::{Head, NewEntry},
};

/// The database, with what every transaction on it keeps up to date.
pub(crate) struct Storage {
    pub(crate) db: Db,
    pub(crate) feed: Feed,
    /// So that an agent's backlog waits here, and not in front of other agents for a connection.
    pub(crate) agent_locks: KeyedLocks<i64>,
    /// Notified when something that was kept unmasked may have been overwritten or deleted.
    pub(crate) erased: Notify,
    /// Whether prompts and results may be stored for good.
    pub(crate) keeps_content: bool,
    /// How much is stored of an ordinary result.
    pub(crate) result_bytes: usize,
    log_is_failing: AtomicBool,
}

impl Storage {
    pub(crate) async fn new(db: Db, keeps_content: bool, result_bytes: usize) -> Result<Self> {
        Ok(Self {
            feed: Feed::start((&db).into()).await?,
            db,
            agent_locks: KeyedLocks::default(),
            erased: Notify::new(),
            keeps_content,
            result_bytes,
            log_is_failing: AtomicBool::new(false),
        })
    }

    /// Whether the last attempt to write the log failed, as it does when the disk is full.
    pub(crate) fn log_is_failing(&self) -> bool {
        self.log_is_failing.load(Ordering::Relaxed)
    }

    pub(crate) async fn begin(self: &Arc<Self>) -> Result<Tx> {
        let transaction = self.db.begin().await?;
        Ok(Tx {
            storage: self.clone(),
            transaction,
            head: None,
            entries: Vec::new(),
            signals: Vec::new(),
        })
    }

    /// A transaction that has one agent's rows to itself. Keep the guard until it ends.
    pub(crate) async fn begin_for(
        self: &Arc<Self>,
        agent_id: i64,
    ) -> Result<(KeyedGuard<'_, i64>, Tx)> {
        let guard = self.agent_locks.lock(agent_id).await;
        // Opening a connection is a large future, which those that wait for the lock need not hold.
        let mut tx = Box::pin(self.begin()).await?;
        tx.lock_agent(agent_id).await?;
        Ok((guard, tx))
    }
}

/// Rolled back when dropped. Run no check, and hash no password, while holding one: SQLite has
/// one at a time.
pub(crate) struct Tx {
    storage: Arc<Storage>,
    transaction: Transaction,
    head: Option<Head>,
    entries: Vec<Result<NewEntry>>,
    signals: Vec<Signal>,
}

/// How many entries and signals a transaction had.
pub(crate) struct Savepoint {
    entries: usize,
    signals: usize,
}

impl<'a> From<&'a mut Tx> for On<'a> {
    fn from(tx: &'a mut Tx) -> Self {
        Self::Transaction(&mut tx.transaction)
    }
}

impl Tx {
    /// Waits until no other transaction, on any server, holds `name`, and holds it to the end.
    pub(crate) async fn lock(&mut self, name: &str) -> Result<()> {
        self.transaction.lock(name).await
    }

    /// Guards one agent's calls, approvals, grants, sessions and totals.
    pub(crate) async fn lock_agent(&mut self, agent_id: i64) -> Result<()> {
        self.lock(&agent_lock(agent_id)).await
    }

    /// Like [`Self::lock_agent`], but says false where that would wait.
    pub(crate) async fn try_lock_agent(&mut self, agent_id: i64) -> Result<bool> {
        self.transaction.try_lock(&agent_lock(agent_id)).await
    }

    /// There is one at a time, until it is released.
    pub(crate) async fn savepoint(&mut self) -> Result<Savepoint> {
        sql("SAVEPOINT one_write").run(&mut self.transaction).await?;
        Ok(Savepoint { entries: self.entries.len(), signals: self.signals.len() })
    }

    /// Undoes all since `savepoint`. If this fails, so has the whole transaction.
    pub(crate) async fn roll_back_to(&mut self, savepoint: Savepoint) -> Result<()> {
        self.entries.truncate(savepoint.entries);
        self.signals.truncate(savepoint.signals);
        sql("ROLLBACK TO SAVEPOINT one_write").run(&mut self.transaction).await.map(drop)
    }

    pub(crate) async fn release_savepoint(&mut self) -> Result<()> {
        sql("RELEASE SAVEPOINT one_write").run(&mut self.transaction).await.map(drop)
    }

    pub(crate) fn keeps_content(&self) -> bool {
        self.storage.keeps_content
    }

    /// For statements that need to know the database.
    pub(crate) fn bare(&mut self) -> &mut Transaction {
        &mut self.transaction
    }

    /// Records that `caller` did `action`, such as `user.create`, to `subject`.
    pub(crate) fn audit(&mut self, caller: &Caller, action: &str, subject: &str, detail: Value) {
        let entry = AuditEntry {
            at: clock::now(),
            actor: caller.actor(),
            action: action.to_owned(),
            subject: subject.to_owned(),
            detail,
            erased: false,
        };
        self.entries.push(NewEntry::audit(entry));
    }

    pub(crate) fn append(&mut self, entry: NewEntry) {
        self.entries.push(Ok(entry));
    }

    /// Tells every server, once this commits.
    pub(crate) fn signal(&mut self, signal: Signal) {
        self.signals.push(signal);
    }

    /// Tells the consoles of `owner` and of all who see everything.
    pub(crate) fn announce(&mut self, change: Change, owner: Option<&str>) {
        self.signal(Signal::Announce {
            change,
            owner: owner.map(str::to_owned),
            groups: Vec::new(),
        });
    }

    /// Takes the log's lock, and brings this server up to date with all that was committed before.
    /// Take no other lock after it.
    pub(crate) async fn lock_log(&mut self) -> Result<Head> {
        if let Some(head) = &self.head {
            return Ok(head.clone());
        }
        self.transaction.lock("log").await?;
        let head = Head::read((&mut self.transaction).into()).await?;
        self.storage.feed.reach(head.generation, (&mut self.transaction).into()).await?;
        Ok(self.head.insert(head).clone())
    }

    /// Once this returns, the entries are on disk and this server has acted on the signals.
    pub(crate) async fn commit(self) -> Result<()> {
        let (storage, has_entries) = (self.storage.clone(), !self.entries.is_empty());
        let committed = self.write_and_commit().await;
        if has_entries {
            storage.log_is_failing.store(committed.is_err(), Ordering::Relaxed);
        }
        committed
    }

    async fn write_and_commit(mut self) -> Result<()> {
        if self.entries.is_empty() && self.signals.is_empty() {
            return self.transaction.commit().await;
        }
        let head = self.lock_log().await?;
        let Self { storage, mut transaction, entries, signals, .. } = self;
        head.append(&mut transaction, entries.into_iter().collect::<Result<_>>()?).await?;
        if signals.is_empty() {
            return transaction.commit().await;
        }
        let generation = head.generation + 1;
        sql("INSERT INTO signals (generation, at, body) VALUES ($1, $2, $3)")
            .bind(generation)
            .bind(clock::now())
            .bind(Json(&signals))
            .run(&mut transaction)
            .await?;
        transaction.notify().await?;
        transaction.commit().await?;
        if signals.iter().any(may_erase) {
            storage.erased.notify_one();
        }
        storage.feed.apply(generation, signals);
        Ok(())
    }
}

fn agent_lock(agent_id: i64) -> String {
    format!("agent {agent_id}")
}

/// Whether it tells of a change that can drop an exact payload or a grant's target.
fn may_erase(signal: &Signal) -> bool {
    matches!(
        signal,
        Signal::Agent(_) | Signal::Announce { change: Change::Approval { created: false, .. }, .. }
    )
}
