//! A transaction, with the log entries and signals that commit along with it.

use std::sync::atomic::Ordering;

use api::{AuditEntry, Change};
use serde_json::Value;

use crate::{
    Caller, Result, Service, clock,
    db::{Json, On, Transaction, sql},
    feed::Signal,
    log::{Head, NewEntry},
};

/// Rolled back when dropped. Run no check, and hash no password, while holding one: SQLite has
/// one at a time.
pub(crate) struct Tx {
    service: Service,
    transaction: Transaction,
    head: Option<Head>,
    entries: Vec<Result<NewEntry>>,
    signals: Vec<Signal>,
}

impl Service {
    pub(crate) async fn begin(&self) -> Result<Tx> {
        let transaction = self.db().begin().await?;
        Ok(Tx {
            service: self.clone(),
            transaction,
            head: None,
            entries: Vec::new(),
            signals: Vec::new(),
        })
    }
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
        self.lock(&format!("agent {agent_id}")).await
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
        self.signal(Signal::Announce { change, owner: owner.map(str::to_owned) });
    }

    /// Takes the log's lock, and brings this server up to date with all that was committed before.
    /// Take no other lock after it.
    pub(crate) async fn lock_log(&mut self) -> Result<Head> {
        if let Some(head) = &self.head {
            return Ok(head.clone());
        }
        self.transaction.lock("log").await?;
        let head = Head::read((&mut self.transaction).into()).await?;
        self.service.feed().reach(head.generation, (&mut self.transaction).into()).await?;
        Ok(self.head.insert(head).clone())
    }

    /// Once this returns, the entries are on disk and this server has acted on the signals.
    pub(crate) async fn commit(self) -> Result<()> {
        let (service, has_entries) = (self.service.clone(), !self.entries.is_empty());
        let committed = self.write_and_commit().await;
        if has_entries {
            service.log_is_failing.store(committed.is_err(), Ordering::Relaxed);
        }
        committed
    }

    async fn write_and_commit(mut self) -> Result<()> {
        if self.entries.is_empty() && self.signals.is_empty() {
            return self.transaction.commit().await;
        }
        let head = self.lock_log().await?;
        let Self { service, mut transaction, entries, signals, .. } = self;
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
        service.feed().apply(generation, signals);
        Ok(())
    }
}
