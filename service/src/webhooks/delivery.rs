//! Empties the outbox, at least once for each message, on any number of servers.

use std::time::Duration;

use futures::future::join_all;
use reqwest::{Client, header::CONTENT_TYPE};

use super::{Webhook, Webhooks};
use crate::{
    Result, clock,
    db::{Db, Row, sql},
    outbound,
};

pub(super) const TIMEOUT: Duration = Duration::from_secs(15);
/// How long a server has a message to itself. If it dies, another attempt follows after this.
const LEASE: Duration = Duration::from_secs(30);
const IDLE: Duration = Duration::from_millis(500);
const AT_ONCE: u32 = 8;
/// The waits between attempts. They start short since an approval is only worth minutes, and add up
/// to over three days.
const RETRY_SECONDS: [u64; 12] =
    [1, 5, 15, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];

impl Webhooks {
    /// Runs until it is dropped. Each webhook has a loop of its own, so a dead one delays no other.
    pub(crate) async fn deliver(&self, db: &Db) {
        join_all(self.hooks.iter().map(|(hook, client)| Courier { hook, client, db }.run())).await;
    }
}

struct Courier<'a> {
    hook: &'a Webhook,
    client: &'a Client,
    db: &'a Db,
}

impl Courier<'_> {
    async fn run(self) {
        loop {
            let found = self.deliver_due().await.unwrap_or_else(|error| {
                tracing::warn!(webhook = self.hook.name, %error, "cannot work through the outbox");
                0
            });
            if found == 0 {
                tokio::time::sleep(IDLE).await;
            }
        }
    }

    async fn deliver_due(&self) -> Result<usize> {
        let due = sql("SELECT id, body, attempts FROM outbox WHERE webhook = $1 AND due_at <= $2")
            .then("ORDER BY due_at, id LIMIT $3")
            .bind(self.hook.name.as_str())
            .bind(clock::now())
            .bind(AT_ONCE)
            .all(self.db)
            .await?;
        let attempts = join_all(due.iter().map(|message| self.attempt(message))).await;
        attempts.into_iter().collect::<Result<()>>().map(|()| due.len())
    }

    async fn attempt(&self, message: &Row) -> Result<()> {
        let id: String = message.get("id")?;
        let earlier: u32 = message.get("attempts")?;
        if !self.postpone(&id, earlier, earlier + 1, LEASE).await? {
            return Ok(());
        }
        if let Err(fault) = self.send(&id, message.get("body")?).await {
            let webhook = &self.hook.name;
            if let Some(&seconds) = RETRY_SECONDS.get(earlier as usize) {
                tracing::warn!(webhook, id, retry_in_seconds = seconds, "the receiver {fault}");
                let wait = Duration::from_secs(seconds);
                return self.postpone(&id, earlier + 1, earlier + 1, wait).await.map(drop);
            }
            tracing::error!(webhook, id, "giving up: the receiver {fault}");
        }
        sql("DELETE FROM outbox WHERE id = $1").bind(id).run(self.db).await.map(drop)
    }

    /// False when another server has made an attempt since `seen` was read.
    async fn postpone(&self, id: &str, seen: u32, attempts: u32, wait: Duration) -> Result<bool> {
        let update =
            sql("UPDATE outbox SET attempts = $1, due_at = $2 WHERE id = $3 AND attempts = $4");
        let update =
            update.bind(attempts).bind(clock::after(clock::now(), wait)).bind(id).bind(seen);
        Ok(update.run(self.db).await? == 1)
    }

    async fn send(&self, id: &str, body: String) -> Result<(), String> {
        let timestamp = clock::now().as_second();
        let mut request = self
            .client
            .post(self.hook.url.clone())
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        if let Some(signature) = self.hook.signature(id, timestamp, &body) {
            request = request.header("webhook-signature", signature);
        }
        let response =
            request.body(body).send().await.map_err(|error| outbound::describe(&error))?;
        match response.status() {
            status if status.is_success() => Ok(()),
            status => Err(format!("returned HTTP status {}", status.as_u16())),
        }
    }
}
