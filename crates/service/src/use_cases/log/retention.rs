//! Removing what is older than the retention period, from the start of the log.

use api::Timestamp;
use serde_json::json;

use super::verify::{ChainPosition, PRUNE};
use crate::{
    Caller, Result, Service,
    clock::{self, HOUR},
    db::sql,
    installation::InstallationValue,
    log::{index::rebuild_stale_segments, search::seq_range, terms::SEGMENT_BITS},
};

/// Few enough that decisions do not wait long for a transaction.
const ROWS_PER_TRANSACTION: i64 = 5_000;

impl Service {
    pub(in crate::use_cases) async fn apply_retention(&self) -> Result<()> {
        let Some(retention) = self.config().retention else { return Ok(()) };
        let cutoff = clock::before(clock::now(), retention);
        // First, since it reads the entries that are about to go.
        let mut has_removed = self.prune_sessions(cutoff).await? > 0;
        let mut kept_from = seq_range(self.db(), Some(cutoff), None).await?.start;
        if let Some((stream, sent_through)) = self.0.streams.furthest_behind(self.storage()).await?
            && sent_through + 1 < kept_from
        {
            kept_from = sent_through + 1;
            tracing::warn!(stream, kept_from, "retention keeps what a stream has yet to send");
        }
        while self.prune_some(kept_from, cutoff).await? {
            has_removed = true;
        }
        // The oldest segment that stays has the words of the entries that went.
        rebuild_stale_segments(self.db()).await?;
        sql("DELETE FROM earlier_owners WHERE through_seq < $1")
            .bind(kept_from)
            .run(self.db())
            .await?;
        sql("DELETE FROM log_terms WHERE segment < $1")
            .bind(kept_from >> SEGMENT_BITS)
            .run(self.db())
            .await?;
        sql("DELETE FROM log_words WHERE segment < $1")
            .bind(kept_from >> SEGMENT_BITS)
            .run(self.db())
            .await?;
        sql("DELETE FROM log_counts WHERE hour < $1")
            .bind(clock::period_number(cutoff, HOUR))
            .run(self.db())
            .await?;
        let old_approvals = || {
            let delete = sql("DELETE FROM approvals WHERE id IN
                 (SELECT id FROM approvals WHERE settled_at < $1 AND open_until IS NULL LIMIT $2)");
            delete.bind(cutoff).bind(ROWS_PER_TRANSACTION)
        };
        while old_approvals().run(self.db()).await? > 0 {
            has_removed = true;
        }
        if has_removed {
            self.db().release_space().await?;
            // SQLite's file shrinks when its write-ahead log is folded in.
            self.storage().erased.notify_one();
        }
        Ok(())
    }

    /// Says whether there was anything to remove. The entry that it adds vouches for the new start.
    async fn prune_some(&self, kept_from: i64, cutoff: Timestamp) -> Result<bool> {
        let mut tx = self.storage().begin().await?;
        InstallationValue::PrunedThrough.lock(tx.bare()).await?;
        // Before the deletion, which may take the head with it.
        tx.lock_log().await?;
        let last = sql(
            "SELECT seq, hash FROM (SELECT seq, hash FROM log WHERE seq < $1 ORDER BY seq LIMIT $2) AS oldest
             ORDER BY seq DESC LIMIT 1",
        );
        let Some(last) = last.bind(kept_from).bind(ROWS_PER_TRANSACTION).optional(&mut tx).await?
        else {
            return Ok(false);
        };
        let through = ChainPosition { seq: last.get("seq")?, hash: last.get("hash")? };
        let removed = sql("DELETE FROM log WHERE seq <= $1").bind(through.seq).run(&mut tx).await?;
        InstallationValue::PrunedThrough.set(tx.bare(), &through.to_string()).await?;
        if through.seq >> SEGMENT_BITS == kept_from >> SEGMENT_BITS {
            sql("INSERT INTO stale_segments (segment) VALUES ($1) ON CONFLICT DO NOTHING")
                .bind(kept_from >> SEGMENT_BITS)
                .run(&mut tx)
                .await?;
        }
        tx.audit(
            &Caller::Nobody,
            PRUNE,
            &through.to_string(),
            json!({"removed": removed, "before": cutoff}),
        );
        tx.commit().await?;
        Ok(true)
    }
}
