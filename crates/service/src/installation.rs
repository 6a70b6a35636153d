//! Values that an installation has one of.

use crate::{
    Error, Result,
    db::{Db, On, Transaction, sql},
};

#[derive(Clone, Copy)]
pub(crate) enum InstallationValue {
    /// The key of payload digests, and of the ids of calls and sessions.
    DigestKey,
    /// Present once the starter has been saved, so that deleting it lasts.
    Seeded,
    /// The last log entry that the search index and the totals cover.
    IndexedThrough,
    /// `NUMBER:HASH` of the last log entry that retention removed.
    PrunedThrough,
    /// The last log entry from before decisions carried their owner, until their owners are stored.
    OwnerlessThrough,
    /// The last log entry that the sessions' times of use cover.
    SessionsReadThrough,
}

impl InstallationValue {
    fn name(self) -> &'static str {
        match self {
            Self::DigestKey => "digest_key",
            Self::Seeded => "seeded",
            Self::IndexedThrough => "indexed_through",
            Self::PrunedThrough => "pruned_through",
            Self::OwnerlessThrough => "ownerless_through",
            Self::SessionsReadThrough => "sessions_read_through",
        }
    }

    pub(crate) async fn get(self, on: On<'_>) -> Result<Option<String>> {
        let row = sql("SELECT value FROM installation WHERE name = $1")
            .bind(self.name())
            .optional(on)
            .await?;
        row.map(|row| row.get("value")).transpose()
    }

    /// Zero if it has no value.
    pub(crate) async fn number(self, on: On<'_>) -> Result<i64> {
        self.get(on).await?.map_or(Ok(0), |text| text.parse().map_err(Error::internal))
    }

    pub(crate) async fn remove(self, tx: &mut Transaction) -> Result<()> {
        sql("DELETE FROM installation WHERE name = $1").bind(self.name()).run(tx).await.map(drop)
    }

    /// Its value, which is `first` unless it had one.
    pub(crate) async fn get_or_set(self, db: &Db, first: &str) -> Result<String> {
        if self.get(db.into()).await?.is_none() {
            let insert = sql(
                "INSERT INTO installation (name, value) VALUES ($1, $2) ON CONFLICT (name) DO NOTHING",
            );
            insert.bind(self.name()).bind(first).run(db).await?;
        }
        self.get(db.into()).await?.ok_or_else(|| sqlx::Error::RowNotFound.into())
    }

    /// Reads it, and keeps other transactions from doing so until this one ends.
    pub(crate) async fn lock(self, tx: &mut Transaction) -> Result<Option<String>> {
        tx.lock(self.name()).await?;
        self.get(tx.into()).await
    }

    pub(crate) async fn set(self, tx: &mut Transaction, value: &str) -> Result<()> {
        let upsert = sql("INSERT INTO installation (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = excluded.value");
        upsert.bind(self.name()).bind(value).run(tx).await.map(drop)
    }
}
