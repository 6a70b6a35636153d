//! Forgetting idle sessions. When each was last used is read from the log, so a verdict pays nothing.

use std::collections::BTreeMap;

use api::Timestamp;

use crate::{
    Result, Service, clock,
    db::sql,
    installation::InstallationValue::SessionsReadThrough,
    log::{Head, chain::StoredEntry, terms::Facets},
};

const SESSIONS_PER_TRANSACTION: usize = 128;
const TABLES: [&str; 2] = ["session_places", "session_memories"];

impl Service {
    /// Says how many rows it removed.
    pub(super) async fn prune_sessions(&self, cutoff: Timestamp) -> Result<u64> {
        // The second round covers what was logged during a long first one.
        for _ in 0..2 {
            self.note_session_use().await?;
        }
        let mut removed = 0;
        for table in TABLES {
            let unseen = sql("UPDATE").then(table).then("SET used_at = $1 WHERE used_at IS NULL");
            unseen.bind(clock::now()).run(self.db()).await?;
            // A call that waits is judged again, and must find its session's labels.
            let idle = || {
                (sql("DELETE FROM").then(table))
                    .then("WHERE used_at < $1 AND id IN (SELECT id FROM")
                    .then(table)
                    .then(
                        "WHERE used_at < $1 AND agent_id NOT IN
                         (SELECT agent_id FROM approvals WHERE open_until IS NOT NULL) LIMIT 5000)",
                    )
                    .bind(cutoff)
            };
            while let count @ 1.. = idle().run(self.db()).await? {
                removed += count;
            }
        }
        Ok(removed)
    }

    async fn note_session_use(&self) -> Result<()> {
        let read = SessionsReadThrough.number(self.db().into()).await?;
        let mut unread = read + 1..Head::read(self.db().into()).await?.seq + 1;
        while !unread.is_empty() {
            let mut last_used = BTreeMap::new();
            while !unread.is_empty() && last_used.len() < SESSIONS_PER_TRANSACTION {
                for stored in StoredEntry::next_page(self.db().into(), &mut unread).await? {
                    if let (Some(agent_id), Some(facets)) = (stored.agent_id, Facets::of(&stored))
                        && let Some(session) = facets.session()
                    {
                        last_used.insert((agent_id, session.to_owned()), stored.at);
                    }
                }
            }
            let mut tx = self.db().begin().await?;
            SessionsReadThrough.lock(&mut tx).await?;
            for ((agent_id, session), at) in last_used {
                let ids = self.judge().keys.session_named(agent_id, &session);
                for (table, id) in TABLES.into_iter().zip([ids.anchor, ids.memory]) {
                    let update = sql("UPDATE").then(table).then(
                        "SET used_at = $2 WHERE id = $1 AND (used_at IS NULL OR used_at < $2)",
                    );
                    update.bind(id).bind(at).run(&mut tx).await?;
                }
            }
            SessionsReadThrough.set(&mut tx, &(unread.start - 1).to_string()).await?;
            tx.commit().await?;
        }
        Ok(())
    }
}
