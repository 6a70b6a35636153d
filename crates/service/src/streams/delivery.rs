//! Sending one stream, a request at a time over all servers.

use std::time::Duration;

use reqwest::{StatusCode, header::CONTENT_TYPE};
use tokio::time::Instant;

use super::{
    config::{Format, Stream},
    message,
};
use crate::{
    Result,
    clock::{self, HOUR, MINUTE},
    db::{Db, sql},
    log::{Head, chain::StoredEntry},
    outbound,
    webhooks::config::signature,
};

pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// How long a server has the stream to itself. It outlasts a request.
const LEASE: Duration = Duration::from_secs(15);
const IDLE: Duration = Duration::from_millis(500);
/// Of entries in one request, which always has at least one.
const MOST_BYTES: usize = 512 << 10;

/// What one server remembers between requests.
struct Pace {
    /// Shrinks when the receiver finds a request too large.
    bytes: usize,
    retry_after: Duration,
}

struct Refusal {
    fault: String,
    status: Option<StatusCode>,
    retry_after: Duration,
}

impl Stream {
    pub(super) async fn register(&self, db: &Db) -> Result<()> {
        let upsert = sql(
            "INSERT INTO streams (name, sent_through, held_until, configured_at) VALUES ($1, 0, 0, $2)
             ON CONFLICT (name) DO UPDATE SET configured_at = $2",
        );
        upsert.bind(&self.name).bind(clock::now()).run(db).await.map(drop)
    }

    pub(super) async fn send(&self, db: &Db) {
        let mut pace = Pace { bytes: MOST_BYTES, retry_after: IDLE };
        let mut registered_at = Instant::now();
        loop {
            if registered_at.elapsed() > HOUR && self.register(db).await.is_ok() {
                registered_at = Instant::now();
            }
            let has_more = self.send_next(db, &mut pace).await.unwrap_or_else(|error| {
                tracing::warn!(stream = self.name, %error, "cannot read the log for a stream");
                false
            });
            if !has_more {
                tokio::time::sleep(IDLE).await;
            }
        }
    }

    /// Says whether to go on at once.
    async fn send_next(&self, db: &Db, pace: &mut Pace) -> Result<bool> {
        let state = sql("SELECT sent_through, held_until FROM streams WHERE name = $1");
        let Some(state) = state.bind(&self.name).optional(db).await? else {
            return self.register(db).await.map(|()| false);
        };
        let (sent, held_until): (i64, i64) = (state.get("sent_through")?, state.get("held_until")?);
        let head = Head::read(db.into()).await?.seq;
        metrics::gauge!("countersign_unsent_entries", "stream" => self.name.clone())
            .set((head - sent).max(0) as f64);
        if head <= sent || held_until > clock::now().as_millisecond() {
            return Ok(false);
        }
        let mut entries = read_batch(db, sent, head, pace.bytes).await?;
        let Some((first, last)) = entries.first().zip(entries.last()) else { return Ok(false) };
        let (id, last) = (format!("log_{}_{}_{:.16}", first.seq, last.seq, last.hash), last.seq);
        let (count, bytes) = (entries.len(), entries.iter().map(|it| it.body.len()).sum::<usize>());
        let format = self.format;
        let body =
            tokio::task::spawn_blocking(move || message::body(format, &mut entries)).await??;

        let lease = (sent, from_now(LEASE));
        if !self.replace(db, (sent, held_until), lease).await? {
            return Ok(false);
        }
        let Err(refusal) = self.post(&id, body).await else {
            pace.retry_after = IDLE;
            return Ok(self.replace(db, lease, (last, 0)).await? && last < head);
        };
        if refusal.status == Some(StatusCode::PAYLOAD_TOO_LARGE) && count > 1 {
            pace.bytes = bytes / 2;
            return self.replace(db, lease, (sent, 0)).await;
        }
        pace.retry_after = (pace.retry_after * 2).min(MINUTE);
        let wait = pace.retry_after.max(refusal.retry_after.min(HOUR));
        let retry_in_seconds = wait.as_secs();
        tracing::warn!(stream = self.name, id, retry_in_seconds, "the receiver {}", refusal.fault);
        self.replace(db, lease, (sent, from_now(wait))).await.map(|_| false)
    }

    /// Sets `sent_through` and `held_until`, unless another server has changed them.
    async fn replace(&self, db: &Db, old: (i64, i64), new: (i64, i64)) -> Result<bool> {
        let update = sql("UPDATE streams SET sent_through = $4, held_until = $5
             WHERE name = $1 AND sent_through = $2 AND held_until = $3");
        let update = update.bind(&self.name).bind(old.0).bind(old.1).bind(new.0).bind(new.1);
        Ok(update.run(db).await? == 1)
    }

    async fn post(&self, id: &str, body: String) -> Result<(), Refusal> {
        let timestamp = clock::now().as_second();
        let mut request = (self.client.post(self.url.clone()))
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        if let Some(signer) = &self.signer {
            request = request.header("webhook-signature", signature(signer, id, timestamp, &body));
        }
        let response = request.body(body).send().await.map_err(|error| Refusal {
            fault: outbound::describe(&error),
            status: None,
            retry_after: Duration::ZERO,
        })?;
        let status = response.status();
        if !status.is_success() {
            return Err(Refusal {
                fault: format!("returned HTTP status {}", status.as_u16()),
                status: Some(status),
                retry_after: outbound::retry_after(&response).unwrap_or_default(),
            });
        }
        // OTLP forbids sending these again, and does not say which they are.
        if let Ok(Some(reply)) = outbound::read_at_most(response, 64 << 10).await
            && self.format == Format::Otlp
            && let rejected @ 1.. = message::rejected_records(&reply)
        {
            metrics::counter!("countersign_rejected_entries_total", "stream" => self.name.clone())
                .increment(rejected);
            tracing::error!(stream = self.name, id, rejected, "the receiver dropped entries");
        }
        Ok(())
    }
}

fn from_now(span: Duration) -> i64 {
    clock::after(clock::now(), span).as_millisecond()
}

async fn read_batch(db: &Db, sent: i64, head: i64, most_bytes: usize) -> Result<Vec<StoredEntry>> {
    let (mut unread, mut batch, mut bytes) = (sent + 1..head + 1, Vec::new(), 0);
    while !unread.is_empty() {
        for stored in StoredEntry::next_page(db.into(), &mut unread).await? {
            bytes += stored.body.len();
            if bytes > most_bytes && !batch.is_empty() {
                return Ok(batch);
            }
            batch.push(stored);
        }
    }
    Ok(batch)
}
