//! Chores that every server does on a timer. Each is safe to do on several at once.

use std::time::Duration;

use crate::{
    Result, Service,
    clock::{self, DAY, HOUR, MINUTE},
    db::sql,
};

const SECOND: Duration = Duration::from_secs(1);

impl Service {
    pub(crate) fn start_housekeeping(&self) {
        self.every(
            SECOND,
            "expiring approvals",
            |service| async move { service.close_overdue().await },
        );
        self.every(SECOND, "indexing the log", |service| async move { service.index_log().await });
        self.every(MINUTE / 4, "forgetting calls", |service| async move {
            service.forget_calls().await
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

    async fn tidy(&self) -> Result<()> {
        let now = clock::now();
        let deletions = [
            sql("DELETE FROM signals WHERE at < $1 AND generation < (SELECT MAX(generation) FROM signals)")
                .bind(clock::before(now, HOUR)),
            sql("DELETE FROM check_claims WHERE lapses_at < $1").bind(now),
            sql("DELETE FROM grants WHERE expires_at < $1").bind(now),
            sql("DELETE FROM day_totals WHERE day < $1").bind(clock::period_number(now, DAY) - 1),
            sql("DELETE FROM agent_sightings WHERE agent_id NOT IN (SELECT id FROM agents)"),
            sql("DELETE FROM session_places WHERE agent_id NOT IN (SELECT id FROM agents)"),
            sql("DELETE FROM session_memories WHERE agent_id NOT IN (SELECT id FROM agents)"),
        ];
        for deletion in deletions {
            deletion.run(self.db()).await?;
        }
        Ok(())
    }
}
