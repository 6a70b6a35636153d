//! Counts every failed delivery, and warns of few.

use std::{sync::Mutex, time::Duration};

use tokio::time::Instant;

use crate::locks::locked;

const WARN_EVERY: Duration = Duration::from_mins(10);

/// The failures of one webhook.
pub(super) struct Failures<'a> {
    webhook: &'a str,
    retried: Throttle,
    dropped: Throttle,
    stalled: Throttle,
}

impl<'a> Failures<'a> {
    pub(super) fn new(webhook: &'a str) -> Self {
        let [retried, dropped, stalled] = <[Throttle; 3]>::default();
        let failures = Self { webhook, retried, dropped, stalled };
        // A rate can be taken only of a series that was there before its first failure.
        failures.count(0, 0);
        failures
    }

    pub(super) fn will_retry(&self, fault: &str) {
        self.count(1, 0);
        if let Some(failures) = self.retried.due() {
            tracing::warn!(webhook = self.webhook, failures, "the receiver {fault}");
        }
    }

    pub(super) fn gave_up(&self, fault: &str) {
        self.count(1, 1);
        if let Some(messages) = self.dropped.due() {
            tracing::error!(webhook = self.webhook, messages, "giving up: the receiver {fault}");
        }
    }

    pub(super) fn outbox_failed(&self, error: &crate::Error) {
        if self.stalled.due().is_some() {
            tracing::warn!(webhook = self.webhook, %error, "cannot work through the outbox");
        }
    }

    fn count(&self, failed: u64, dropped: u64) {
        let labels = [("webhook", self.webhook.to_owned())];
        metrics::counter!("countersign_webhook_failures_total", &labels).increment(failed);
        metrics::counter!("countersign_webhook_dropped_total", &labels).increment(dropped);
    }
}

/// When it was last due, and how many times it has been asked since.
#[derive(Default)]
struct Throttle(Mutex<(Option<Instant>, u64)>);

impl Throttle {
    /// If it is time for a line, how many failures that stands for.
    fn due(&self) -> Option<u64> {
        let (last, count) = &mut *locked(&self.0);
        *count += 1;
        last.is_none_or(|last| last.elapsed() >= WARN_EVERY).then(|| {
            *last = Some(Instant::now());
            std::mem::take(count)
        })
    }
}
