//! How long one call's facts may take.

use std::time::{Duration, Instant};

/// Leaves the hook time to answer within a second.
const ALLOWED: Duration = Duration::from_millis(800);

/// Why a fact could not be had, as a phrase that follows "since".
pub(crate) type Failure = String;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    pub(crate) fn from_now() -> Self {
        Self(Instant::now() + ALLOWED)
    }

    /// The time that is left, if there is any.
    pub(crate) fn left(self) -> Result<Duration, Failure> {
        self.0.checked_duration_since(Instant::now()).ok_or_else(Self::passed)
    }

    pub(crate) fn passed() -> Failure {
        "looking took too long".to_owned()
    }
}
