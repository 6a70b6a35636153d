//! How long one call's facts may take.

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

/// Leaves the hook time to answer within a second.
const ALLOWED: Duration = Duration::from_millis(800);
const GRACE: Duration = Duration::from_millis(100);

/// Why a fact could not be had, as a phrase that follows "as".
pub(crate) type Failure = String;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    pub(crate) fn from_now() -> Self {
        Self(Instant::now() + ALLOWED)
    }

    /// For a command that a person runs, and will wait for.
    pub(crate) fn for_a_person() -> Self {
        Self(Instant::now() + Duration::from_secs(60))
    }

    /// What `work` gives. It should watch the time itself, but a disk or a pipe may never answer.
    pub(crate) fn within<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, receiver) = mpsc::channel();
        let started = thread::Builder::new().spawn(move || drop(sender.send(work())));
        started.map_err(|error| format!("no thread could be started: {error}"))?;
        receiver.recv_timeout(self.left().unwrap_or_default() + GRACE).map_err(|_| Self::passed())
    }

    /// The time that is left, if there is any.
    pub(crate) fn left(self) -> Result<Duration, Failure> {
        self.0.checked_duration_since(Instant::now()).ok_or_else(Self::passed)
    }

    pub(crate) fn passed() -> Failure {
        "looking took too long".to_owned()
    }
}
