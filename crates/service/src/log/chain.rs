//! The hash chain: each entry's hash covers its own fields and the hash before it.

use std::ops::Range;

use api::{AuditEntry, LogEntry};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{
    Result,
    db::{Arg, On, Row, Transaction, insert_rows, sql},
    masking::make_storable,
};

/// An entry that has no place in the chain yet.
pub(crate) struct NewEntry {
    pub(crate) at: i64,
    pub(crate) agent_id: Option<i64>,
    pub(crate) body: String,
}

impl NewEntry {
    /// `entry` must be masked and cut already.
    pub(crate) fn decision(agent_id: i64, entry: &LogEntry) -> Result<Self> {
        let mut body = Vec::with_capacity(640);
        serde_json::to_writer(&mut body, entry)?;
        let body = String::from_utf8(body).map_err(crate::Error::internal)?;
        Ok(Self { at: entry.at.as_millisecond(), agent_id: Some(agent_id), body })
    }

    pub(crate) fn audit(mut entry: AuditEntry) -> Result<Self> {
        make_storable(&mut entry.detail);
        Ok(Self {
            at: entry.at.as_millisecond(),
            agent_id: None,
            body: serde_json::to_string(&entry)?,
        })
    }
}

/// An entry in the chain.
pub(crate) struct StoredEntry {
    pub(crate) seq: i64,
    /// Never less than that of the entry before, so that a time can be found by bisection.
    pub(crate) at: i64,
    /// `None` in all entries but decisions.
    pub(crate) agent_id: Option<i64>,
    pub(crate) body: String,
    pub(crate) hash: String,
    /// The owner, in a decision from before they carried one.
    pub(crate) earlier_owner: Option<String>,
}

impl StoredEntry {
    pub(crate) const SELECT: &str = "SELECT seq, at, agent_id, body, hash,
        (SELECT owner FROM earlier_owners AS earlier
         WHERE earlier.agent_id = log.agent_id AND after_seq < seq AND seq <= through_seq LIMIT 1) AS earlier_owner
        FROM log";
    /// How many entries are read at once.
    pub(crate) const PAGE: i64 = 256;

    pub(crate) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            seq: row.get("seq")?,
            at: row.get("at")?,
            agent_id: row.get("agent_id")?,
            body: row.get("body")?,
            hash: row.get("hash")?,
            earlier_owner: row.get("earlier_owner")?,
        })
    }

    /// The entries after `after` and up to `through`, oldest first; at most a page of them.
    pub(crate) async fn between(on: On<'_>, after: i64, through: i64) -> Result<Vec<Self>> {
        let query = sql(Self::SELECT).then("WHERE seq > $1 AND seq <= $2 ORDER BY seq LIMIT $3");
        query
            .bind(after)
            .bind(through)
            .bind(Self::PAGE)
            .all(on)
            .await?
            .iter()
            .map(Self::read)
            .collect()
    }

    /// Reads a page from the start of `unread`, and takes it off.
    pub(crate) async fn next_page(on: On<'_>, unread: &mut Range<i64>) -> Result<Vec<Self>> {
        let stored_entries =
            Self::between(on, unread.start.saturating_sub(1), unread.end - 1).await?;
        unread.start =
            stored_entries.get(Self::PAGE as usize - 1).map_or(unread.end, |last| last.seq + 1);
        Ok(stored_entries)
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.body)?)
    }

    pub(crate) fn decision(&self) -> Result<LogEntry> {
        let mut entry: LogEntry = self.decode()?;
        entry.owner = entry.owner.or_else(|| self.earlier_owner.clone());
        Ok(entry)
    }

    /// What its hash must be, given the one before.
    pub(crate) fn hash_after(&self, previous: &str) -> String {
        let fields =
            format!("{previous}\n{}\n{}\n{}\n", self.seq, self.at, self.agent_id.unwrap_or(0));
        let digest = Sha256::new().chain_update(fields).chain_update(&self.body).finalize();
        let mut text = [0; 64];
        let _ = hex::encode_to_slice(digest, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

/// The end of the log, and of the signals.
#[derive(Debug, Clone)]
pub(crate) struct Head {
    pub(crate) seq: i64,
    at: i64,
    hash: String,
    pub(crate) generation: i64,
}

impl Head {
    pub(crate) async fn read(on: On<'_>) -> Result<Self> {
        let row = sql("SELECT last.seq, last.at, last.hash, latest.generation
             FROM (SELECT MAX(generation) AS generation FROM signals) AS latest
             LEFT JOIN (SELECT seq, at, hash FROM log ORDER BY seq DESC LIMIT 1) AS last ON TRUE");
        let row = row.one(on).await?;
        let number = |column| row.get::<Option<i64>>(column).map(Option::unwrap_or_default);
        Ok(Self {
            seq: number("seq")?,
            at: number("at")?,
            hash: row.get::<Option<String>>("hash")?.unwrap_or_default(),
            generation: number("generation")?,
        })
    }

    /// The transaction must have held the log's lock since this head was read.
    pub(crate) async fn append(
        &self,
        transaction: &mut Transaction,
        entries: Vec<NewEntry>,
    ) -> Result<()> {
        let (mut at, mut previous) = (self.at, self.hash.clone());
        let mut rows: Vec<[Arg; 5]> = Vec::with_capacity(entries.len());
        for (seq, entry) in (self.seq + 1..).zip(entries) {
            at = at.max(entry.at);
            let stored = StoredEntry {
                seq,
                at,
                agent_id: entry.agent_id,
                body: entry.body,
                hash: String::new(),
                earlier_owner: None,
            };
            previous = stored.hash_after(&previous);
            rows.push([
                seq.into(),
                at.into(),
                stored.agent_id.into(),
                stored.body.into(),
                (&previous).into(),
            ]);
        }
        insert_rows(transaction, "INSERT INTO log (seq, at, agent_id, body, hash)", "", rows).await
    }
}
