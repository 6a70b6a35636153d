//! One face for SQLite and PostgreSQL.
//!
//! A query is written once, with `$N` placeholders, over columns that are `TEXT` or `BIGINT`. Only
//! connecting, migrating, locking and notifying differ between the two.

mod connect;
mod copy;
mod erase;
mod migrate;
mod query;
mod space;
mod value;

use sqlx::{PgPool, Postgres, Sqlite, SqlitePool};

pub(crate) use self::{
    query::{On, Sql, insert_rows, sql},
    value::{Arg, Json, Row},
};
use crate::Result;

/// The channel on which servers hint to each other that there are new signals.
const CHANNEL: &str = "countersign";

/// Reads and transactions have a pool each, so a transaction can never starve a read that it awaits.
#[derive(Clone)]
pub(crate) enum Db {
    Sqlite { read: SqlitePool, write: SqlitePool },
    Postgres { read: PgPool, write: PgPool },
}

/// A bare transaction, rolled back when dropped. Use cases take a [`crate::tx::Tx`].
pub(crate) enum Transaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

impl Db {
    pub(crate) async fn begin(&self) -> Result<Transaction> {
        Ok(match self {
            Self::Sqlite { write, .. } => Transaction::Sqlite(begin_immediate(write).await?),
            Self::Postgres { write, .. } => Transaction::Postgres(write.begin().await?),
        })
    }

    /// A read-only transaction that sees the database as it was at its first query.
    pub(crate) async fn snapshot(&self) -> Result<Transaction> {
        Ok(match self {
            Self::Sqlite { read, .. } => Transaction::Sqlite(read.begin().await?),
            Self::Postgres { read, .. } => Transaction::Postgres(
                read.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?,
            ),
        })
    }

    /// Calls `hint` for each notification until the connection fails. SQLite has none.
    pub(crate) async fn listen(&self, hint: impl Fn()) -> Result<()> {
        let Self::Postgres { read, .. } = self else { return std::future::pending().await };
        let mut listener = sqlx::postgres::PgListener::connect_with(read).await?;
        listener.listen(CHANNEL).await?;
        loop {
            listener.recv().await?;
            hint();
        }
    }

    pub(crate) async fn close(&self) {
        match self {
            Self::Sqlite { read, write } => {
                read.close().await;
                // The last to close folds the write-ahead log into the file.
                write.close().await;
            }
            Self::Postgres { read, write } => {
                tokio::join!(read.close(), write.close());
            }
        }
    }
}

/// A deferred transaction that reads and then writes could fail as busy, whatever the timeout.
async fn begin_immediate(pool: &SqlitePool) -> sqlx::Result<sqlx::Transaction<'static, Sqlite>> {
    match pool.begin_with("BEGIN IMMEDIATE").await {
        // When the disk is full SQLite rolls back by itself, and sqlx believes for ever after
        // that the connection is in a transaction.
        Err(sqlx::Error::InvalidSavePointStatement) => {
            pool.acquire().await?.close().await?;
            pool.begin_with("BEGIN IMMEDIATE").await
        }
        begun => begun,
    }
}

impl Transaction {
    /// Waits until no other transaction holds `name`, and holds it to the end. SQLite has one
    /// writer, so there it is held already.
    pub(crate) async fn lock(&mut self, name: &str) -> Result<()> {
        if let Self::Postgres(_) = self {
            sql("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))")
                .bind(name)
                .run(self)
                .await?;
        }
        Ok(())
    }

    /// Like [`Self::lock`], but says false where that would wait.
    pub(crate) async fn try_lock(&mut self, name: &str) -> Result<bool> {
        if let Self::Sqlite(_) = self {
            return Ok(true);
        }
        let query = sql("SELECT 1 WHERE pg_try_advisory_xact_lock(hashtextextended($1, 0))");
        Ok(query.bind(name).optional(self).await?.is_some())
    }

    /// Wakes the other servers on commit.
    pub(crate) async fn notify(&mut self) -> Result<()> {
        if let Self::Postgres(_) = self {
            sql("SELECT pg_notify($1, '')").bind(CHANNEL).run(self).await?;
        }
        Ok(())
    }

    pub(crate) async fn commit(self) -> Result<()> {
        match self {
            Self::Sqlite(transaction) => transaction.commit().await?,
            Self::Postgres(transaction) => transaction.commit().await?,
        }
        Ok(())
    }
}
