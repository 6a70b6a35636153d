//! Sends the log to other systems, in order and at least once.
//!
//! The log is the queue. A stream is only the number of the last entry that its receiver has taken,
//! so a verdict pays nothing for it.

mod config;
mod delivery;
mod message;

use std::sync::Arc;

use config::Stream;
pub use config::StreamConfig;
use futures::future::join_all;
use serde_json::json;

use crate::{
    Caller, Result,
    clock::{self, DAY},
    db::{Db, sql},
    outbound::ConfigError,
    tx::Storage,
};

pub(crate) struct Streams(Vec<Stream>);

impl Streams {
    pub(crate) fn new(configs: Vec<StreamConfig>) -> Result<Self, ConfigError> {
        let mut streams: Vec<Stream> = Vec::new();
        for config in configs {
            let section = format!("stream `{}`", config.name);
            if streams.iter().any(|stream| stream.name == config.name) {
                return Err(ConfigError::new(section, "two streams have this name"));
            }
            streams.push(config.resolve().map_err(|fault| ConfigError::new(section, fault))?);
        }
        Ok(Self(streams))
    }

    /// Notes that they are configured. A new one starts with the oldest entry.
    pub(crate) async fn register(&self, db: &Db) -> Result<()> {
        for stream in &self.0 {
            stream.register(db).await?;
        }
        Ok(())
    }

    /// Runs until it is dropped.
    pub(crate) async fn send(&self, db: &Db) {
        join_all(self.0.iter().map(|stream| stream.send(db))).await;
    }

    /// Of the streams of all servers, the one that has sent least, and its last entry. One that no
    /// server has had in its config for a day is given up, and the log says so.
    pub(crate) async fn furthest_behind(
        &self,
        storage: &Arc<Storage>,
    ) -> Result<Option<(String, i64)>> {
        self.register(&storage.db).await?;
        let mut tx = storage.begin().await?;
        let abandoned =
            sql("DELETE FROM streams WHERE configured_at < $1 RETURNING name, sent_through");
        for row in abandoned.bind(clock::before(clock::now(), DAY)).all(&mut tx).await? {
            let detail = json!({"sent_through": row.get::<i64>("sent_through")?});
            tx.audit(&Caller::Nobody, "stream.drop", &row.get::<String>("name")?, detail);
        }
        tx.commit().await?;
        let last = sql("SELECT name, sent_through FROM streams ORDER BY sent_through LIMIT 1");
        let last = last.optional(&storage.db).await?;
        last.map(|row| Ok((row.get("name")?, row.get("sent_through")?))).transpose()
    }
}
