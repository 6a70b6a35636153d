//! Opening a database.

use std::{fs::OpenOptions, io, path::Path, str::FromStr, time::Duration};

use sqlx::{
    ConnectOptions, Connection,
    postgres::{PgConnectOptions, PgPoolOptions},
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::Db;
use crate::{Error, Result};

/// How long to wait for a connection or a lock before answering 503.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// Of a new SQLite file. A page of the usual size holds three entries, and wastes a seventh of itself.
const PAGE_BYTES: u32 = 16 << 10;
/// Room for an `INSERT` of each batch size beside the ordinary queries.
const CACHED_STATEMENTS: usize = 256;

impl Db {
    /// Connects, and brings the schema up to date.
    pub(crate) async fn open(url: &str) -> Result<Self> {
        let db = match url.split_once(':') {
            Some(("sqlite", _)) => {
                let options = SqliteConnectOptions::from_str(url).map_err(unusable)?;
                if url.contains(":memory:") || url.contains("mode=memory") {
                    return Err(unusable("an SQLite database must be a file"));
                }
                Self::sqlite(options)?
            }
            Some(("postgres" | "postgresql", _)) => Self::postgres(url).await?,
            _ => return Err(unusable("its URL must start with sqlite:// or postgres://")),
        };
        db.migrate().await?;
        Ok(db)
    }

    /// Makes the file if it is missing, but not the schema.
    pub(super) fn sqlite(options: SqliteConnectOptions) -> Result<Self> {
        let path = options.get_filename();
        match create_private(path) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(unusable(format!("cannot create {}: {error}", path.display())));
            }
            _ => {}
        }
        let options = options
            .busy_timeout(PATIENCE)
            .statement_cache_capacity(CACHED_STATEMENTS)
            .disable_statement_logging();
        let writing = (options.clone())
            .page_size(PAGE_BYTES)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // A payload that has been masked must not linger in free pages.
            .pragma("secure_delete", "ON")
            // Otherwise a savepoint copies its pages to a temporary file.
            .pragma("temp_store", "MEMORY")
            // Writing over an old part of the `-wal` file costs less than lengthening it.
            .pragma("wal_autocheckpoint", ((4 << 20) / PAGE_BYTES).to_string())
            .pragma("journal_size_limit", (16 << 20).to_string());
        let pool = SqlitePoolOptions::new().acquire_timeout(PATIENCE).test_before_acquire(false);
        Ok(Self::Sqlite {
            // Every commit empties a reader's cache, so a large one would only hold memory.
            read: (pool.clone().max_connections(4))
                .connect_lazy_with(options.pragma("cache_size", "-256")),
            write: pool
                .max_connections(1)
                .idle_timeout(None)
                .max_lifetime(None)
                .connect_lazy_with(writing),
        })
    }

    async fn postgres(url: &str) -> Result<Self> {
        let options = PgConnectOptions::from_str(url)
            .map_err(unusable)?
            .statement_cache_capacity(CACHED_STATEMENTS)
            .disable_statement_logging();
        // A pool would retry, and then report only that it timed out.
        let first = tokio::time::timeout(PATIENCE, options.connect()).await;
        first.map_err(|_| unusable("it does not answer"))?.map_err(unusable)?.close().await?;
        let pool = PgPoolOptions::new().max_connections(8).acquire_timeout(PATIENCE / 2);
        // A server that vanishes inside a transaction must not keep the others out of the log.
        let writing = pool.clone().after_connect(|connection, _| {
            Box::pin(async move {
                let limit = sqlx::query("SET idle_in_transaction_session_timeout = '30s'");
                limit.execute(connection).await.map(drop)
            })
        });
        Ok(Self::Postgres {
            read: pool.connect_lazy_with(options.clone()),
            write: writing.connect_lazy_with(options),
        })
    }
}

/// Makes an empty file that only its owner can read. Fails if there is one.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path).map(drop)
}

pub(super) fn unusable(cause: impl std::fmt::Display) -> Error {
    Error::internal(format!("cannot open the database: {cause}"))
}
