//! Empties the outbox, at least once for each message, on any number of servers.

use std::time::Duration;

use futures::future::join_all;
use reqwest::{Client, Url, header::CONTENT_TYPE};

use super::{Destination, Format, Webhook, Webhooks, failures::Failures, slack::posts::Post};
use crate::{
    Result, clock,
    db::{Db, Row, sql},
    outbound::{self, DeliveryFailure},
};

pub(super) const TIMEOUT: Duration = Duration::from_secs(15);
/// How long a server has a message to itself. If it dies, another attempt follows after this.
const LEASE: Duration = Duration::from_secs(30);
const IDLE: Duration = Duration::from_millis(500);
const AT_ONCE: u32 = 8;
/// Slack takes one message a second, and may disable a webhook that keeps sending more.
const SLACK_GAP: Duration = Duration::from_secs(1);
/// The most that a `Retry-After` holds up a webhook.
const LONGEST_PAUSE: Duration = clock::HOUR;
/// The waits between attempts. They start short since an approval is only worth minutes, and add up
/// to over three days.
const RETRY_SECONDS: [u64; 12] =
    [1, 5, 15, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];

impl Webhooks {
    /// Runs until it is dropped. Each webhook has a loop of its own, so a dead one delays no other.
    pub(crate) async fn deliver(&self, db: &Db) {
        let deliverers = self.hooks.iter().map(|(hook, client)| {
            Deliverer { hook, client, db, failures: Failures::new(&hook.name) }.run()
        });
        join_all(deliverers).await;
    }
}

struct Deliverer<'a> {
    hook: &'a Webhook,
    client: &'a Client,
    db: &'a Db,
    failures: Failures<'a>,
}

impl Deliverer<'_> {
    async fn run(self) {
        loop {
            let pause = self.deliver_due().await.unwrap_or_else(|error| {
                self.failures.outbox_failed(&error);
                IDLE
            });
            tokio::time::sleep(pause).await;
        }
    }

    /// Says how long to wait before the next round.
    async fn deliver_due(&self) -> Result<Duration> {
        let (at_once, gap) = match self.hook.format {
            Format::Json => (AT_ONCE, Duration::ZERO),
            Format::Slack => (1, SLACK_GAP),
        };
        let due = sql("SELECT id, body, attempts FROM outbox WHERE webhook = $1 AND due_at <= $2")
            .then("ORDER BY due_at, id LIMIT $3")
            .bind(self.hook.name.as_str())
            .bind(clock::now())
            .bind(at_once)
            .all(self.db)
            .await?;
        if due.is_empty() {
            return Ok(IDLE);
        }
        self.hold_back(gap).await?;
        let pauses = join_all(due.iter().map(|message| self.attempt(message))).await;
        let pause = pauses.into_iter().try_fold(gap, |most, pause| pause.map(|it| it.max(most)))?;
        self.hold_back(pause).await.map(|()| pause)
    }

    /// Keeps the other servers, and this one after a restart, from sending what is in the outbox.
    async fn hold_back(&self, pause: Duration) -> Result<()> {
        if pause.is_zero() {
            return Ok(());
        }
        sql("UPDATE outbox SET due_at = $1 WHERE webhook = $2 AND due_at < $1")
            .bind(clock::after(clock::now(), pause))
            .bind(self.hook.name.as_str())
            .run(self.db)
            .await
            .map(drop)
    }

    /// Gives the pause that the receiver asked for.
    async fn attempt(&self, message: &Row) -> Result<Duration> {
        let id: String = message.get("id")?;
        let earlier: u32 = message.get("attempts")?;
        if !self.postpone(&id, earlier, earlier + 1, LEASE).await? {
            return Ok(Duration::ZERO);
        }
        let body: String = message.get("body")?;
        let failure = match &self.hook.destination {
            Destination::Url(url) => self.send(url, &id, body.clone()).await.err(),
            Destination::Channel { app, channel } => {
                Post::read(&body, channel)?.send(app, &self.hook.name, self.db).await?.err()
            }
        };
        let pause = failure.as_ref().map_or(Duration::ZERO, |it| it.pause.min(LONGEST_PAUSE));
        if let Some(DeliveryFailure { fault, .. }) = failure {
            if let Some(&seconds) = RETRY_SECONDS.get(earlier as usize) {
                let wait = Duration::from_secs(seconds).max(pause);
                self.failures.will_retry(&fault);
                return self.postpone(&id, earlier + 1, earlier + 1, wait).await.map(|_| pause);
            }
            self.failures.gave_up(&fault);
        }
        let delete = sql("DELETE FROM outbox WHERE id = $1 AND body = $2").bind(&id).bind(body);
        if delete.run(self.db).await? == 0 {
            // A newer message has taken its place meanwhile.
            self.postpone(&id, earlier + 1, 0, Duration::ZERO).await?;
        }
        Ok(pause)
    }

    /// False when another server has made an attempt since `seen` was read.
    async fn postpone(&self, id: &str, seen: u32, attempts: u32, wait: Duration) -> Result<bool> {
        let update =
            sql("UPDATE outbox SET attempts = $1, due_at = $2 WHERE id = $3 AND attempts = $4");
        let update =
            update.bind(attempts).bind(clock::after(clock::now(), wait)).bind(id).bind(seen);
        Ok(update.run(self.db).await? == 1)
    }

    async fn send(&self, url: &Url, id: &str, body: String) -> Result<(), DeliveryFailure> {
        let timestamp = clock::now().as_second();
        let mut request = self
            .client
            .post(url.clone())
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        if let Some(signature) = self.hook.signature(id, timestamp, &body) {
            request = request.header("webhook-signature", signature);
        }
        outbound::deliver(request.body(body)).await.map(drop)
    }
}
