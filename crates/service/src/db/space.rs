//! Giving the space of deleted rows back, without keeping decisions waiting for long.

use sqlx::{AssertSqlSafe, Connection, PgPool, SqlitePool};

use super::Db;
use crate::Result;

/// Those that retention and erasure take rows from.
const TABLES: [&str; 10] = [
    "log",
    "log_terms",
    "log_words",
    "log_counts",
    "approvals",
    "session_places",
    "session_memories",
    "grants",
    "calls",
    "signals",
];
/// SQLite's `auto_vacuum` mode in which free pages can be cut off the file, some at a time.
const INCREMENTAL: i64 = 2;
/// Nothing can be written during a rewrite, so one is only made of what takes a second or two.
const MOST_REWRITTEN_BYTES: i64 = 128 << 20;
const MOST_REWRITTEN_ROWS: i64 = 100_000;

impl Db {
    /// Rewrites an SQLite file, once, so that it can shrink. Call it before serving.
    pub(crate) async fn allow_shrinking(&self) -> Result<()> {
        let Self::Sqlite { write, .. } = self else { return Ok(()) };
        if pragma(write, "auto_vacuum").await? != INCREMENTAL {
            sqlx::raw_sql("PRAGMA auto_vacuum = INCREMENTAL").execute(write).await?;
            rewrite(write).await?;
        }
        Ok(())
    }

    pub(crate) async fn release_space(&self) -> Result<()> {
        match self {
            Self::Sqlite { write, .. } => {
                for _ in (0..pragma(write, "freelist_count").await?).step_by(256) {
                    sqlx::raw_sql("PRAGMA incremental_vacuum(256)").execute(write).await?;
                }
                Ok(())
            }
            Self::Postgres { write, .. } => vacuum(write, false).await,
        }
    }

    /// Rewrites what is small enough, since moving rows about leaves copies in unused space.
    pub(crate) async fn wipe_unused_space(&self) -> Result<()> {
        match self {
            Self::Sqlite { write, .. } => {
                let bytes = pragma(write, "page_count").await? * pragma(write, "page_size").await?;
                if bytes <= MOST_REWRITTEN_BYTES {
                    rewrite(write).await?;
                }
                self.erase_old_pages().await.map(drop)
            }
            Self::Postgres { write, .. } => vacuum(write, true).await,
        }
    }
}

/// Its copy of the database is made on disk, since that may not fit in memory.
async fn rewrite(pool: &SqlitePool) -> Result<()> {
    let mut connection = pool.acquire().await?;
    let outcome = sqlx::raw_sql("PRAGMA temp_store = FILE; VACUUM").execute(&mut *connection).await;
    sqlx::raw_sql("PRAGMA temp_store = MEMORY").execute(&mut *connection).await?;
    Ok(outcome.map(drop)?)
}

async fn pragma(pool: &SqlitePool, name: &str) -> Result<i64> {
    let query = sqlx::query_scalar(AssertSqlSafe(format!("PRAGMA {name}")));
    Ok(query.persistent(false).fetch_one(pool).await?)
}

/// A plain vacuum frees space for new rows. A small table is rewritten too, if it is mostly empty
/// or if `always`.
async fn vacuum(pool: &PgPool, always: bool) -> Result<()> {
    let mut connection = pool.acquire().await?.detach();
    for table in TABLES {
        let plain = format!("VACUUM (SKIP_LOCKED) {table}");
        sqlx::raw_sql(AssertSqlSafe(plain)).execute(&mut connection).await?;
        let measure = format!(
            "SELECT COUNT(*), COALESCE(SUM(size), 0), pg_table_size('{table}')
             FROM (SELECT pg_column_size(live.*) AS size FROM {table} AS live LIMIT {MOST_REWRITTEN_ROWS}) AS sizes"
        );
        let (rows, live, stored): (i64, i64, i64) =
            sqlx::query_as(AssertSqlSafe(measure)).fetch_one(&mut connection).await?;
        let is_small = rows < MOST_REWRITTEN_ROWS && live <= MOST_REWRITTEN_BYTES;
        if is_small && (always || stored > 2 * live + (64 << 10)) {
            // Waiting for a long reader, such as a backup, would hold up everybody else.
            let full = format!("VACUUM (FULL, SKIP_LOCKED) {table}");
            sqlx::raw_sql(AssertSqlSafe(full)).execute(&mut connection).await?;
        }
    }
    Ok(connection.close().await?)
}
