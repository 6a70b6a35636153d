//! Chores that every server does on a timer. Each is safe to do on several at once.

use std::time::Duration;

use crate::{
    Result, Service,
    clock::{self, DAY, HOUR, MINUTE},
    db::sql,
    log::index::index_log,
    store::calls::forget_calls,
};

const SECOND: Duration = Duration::from_secs(1);

impl Service {
    pub(crate) fn start_housekeeping(&self) {
        self.every(
            SECOND,
            "expiring approvals",
            |service| async move { service.close_overdue().await },
        );
        self.every(
            SECOND,
            "indexing the log",
            |service| async move { index_log(service.db()).await },
        );
        self.every(
            SECOND,
            "following up approvals",
            |service| async move { service.follow_up().await },
        );
        self.every(MINUTE / 4, "forgetting calls", |service| async move {
            forget_calls(service.storage()).await
        });
        self.every(MINUTE / 4, "forgetting grants", |service| async move {
            service.forget_grants().await
        });
        // For what a server that was killed has left behind.
        self.storage().erased.notify_one();
        self.every(SECOND, "erasing old pages", |service| async move {
            service.erase_old_pages().await
        });
        self.every(HOUR, "tidying", |service| async move { service.tidy().await });
        self.every(HOUR, "retention", |service| async move { service.apply_retention().await });
    }

    fn every<F>(&self, pause: Duration, chore: &'static str, run: fn(Self) -> F)
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let service = self.clone();
        self.run_in_background(async move {
            loop {
                if let Err(error) = run(service.clone()).await {
                    tracing::warn!(chore, %error, "a chore failed, and will be tried again");
                }
                tokio::time::sleep(pause).await;
            }
        });
    }

    async fn forget_grants(&self) -> Result<()> {
        let expired = sql("DELETE FROM grants WHERE expires_at < $1").bind(clock::now());
        if expired.run(self.db()).await? > 0 {
            self.storage().erased.notify_one();
        }
        Ok(())
    }

    async fn erase_old_pages(&self) -> Result<()> {
        self.storage().erased.notified().await;
        let outcome = self.db().erase_old_pages().await;
        if !matches!(outcome, Ok(true)) {
            tokio::time::sleep(SECOND).await;
            self.storage().erased.notify_one();
        }
        outcome.map(drop)
    }

    async fn tidy(&self) -> Result<()> {
        let now = clock::now();
        let deletions = [
            sql("DELETE FROM signals WHERE at < $1 AND generation < (SELECT MAX(generation) FROM signals)")
                .bind(clock::before(now, HOUR)),
            sql("DELETE FROM check_claims WHERE lapses_at < $1").bind(now),
            sql("DELETE FROM day_totals WHERE day < $1").bind(clock::period_number(now, DAY) - 1),
            sql("DELETE FROM agent_sightings WHERE agent_id NOT IN (SELECT id FROM agents)"),
            sql("DELETE FROM session_places WHERE agent_id NOT IN (SELECT id FROM agents)"),
            sql("DELETE FROM session_memories WHERE agent_id NOT IN (SELECT id FROM agents)"),
        ];
        for deletion in deletions {
            deletion.run(self.db()).await?;
        }
        self.storage().erased.notify_one();
        Ok(())
    }
}
