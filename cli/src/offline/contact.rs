//! How long ago the server last answered.
//!
//! Each step counts by the clock or by the uptime, whichever has moved more. So setting the clock
//! back gains nothing, and nor does a restart.

use std::{path::Path, time::Duration};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    error::{Context, Result},
    files::{self, Privacy},
};

/// How far a time service may step the clock back.
const SLACK: SignedDuration = SignedDuration::from_secs(60);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Contact {
    at: Timestamp,
    /// The time from then to the last reading of the clocks.
    pub(super) age: Duration,
    clock: Timestamp,
    uptime: Duration,
}

impl Contact {
    pub(super) fn just_now() -> Self {
        let now = Timestamp::now();
        Self { at: now, age: Duration::ZERO, clock: now, uptime: machine::uptime() }
    }

    /// With its age brought up to date; none if the clock has been set back.
    pub(super) fn read(path: &Path) -> Result<Option<Self>> {
        let stored: Self = serde_json::from_str(&files::read_text(path)?)
            .context(format_args!("{} is damaged", path.display()))?;
        Ok(stored.advanced(Timestamp::now(), machine::uptime()))
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        files::write(path, &json!(self).to_string(), Privacy::Private)
    }

    /// The time, which has gone on even if the clock has not.
    pub(super) fn now(&self) -> Timestamp {
        self.at.checked_add(self.age).unwrap_or(Timestamp::MAX)
    }

    fn advanced(self, clock: Timestamp, uptime: Duration) -> Option<Self> {
        let by_clock = clock.duration_since(self.clock);
        // After a restart, at least the new uptime has passed.
        let by_uptime = uptime.checked_sub(self.uptime).unwrap_or(uptime);
        let step = by_uptime.max(by_clock.try_into().unwrap_or_default());
        let age = self.age.saturating_add(step);
        (by_clock >= -SLACK).then_some(Self { age, clock, uptime, ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_age_grows_by_whichever_clock_has_moved_more() {
        let start = Contact { uptime: Duration::from_secs(1000), ..Contact::just_now() };
        let age_at = |from: Contact, clock: i64, uptime| {
            let clock = start.at + SignedDuration::from_secs(clock);
            from.advanced(clock, Duration::from_secs(uptime))
        };
        let seconds = |contact: Option<Contact>| contact.map(|it| it.age.as_secs());
        assert_eq!(seconds(age_at(start, 10, 1010)), Some(10));
        // A clock that is held still, and the same across a restart.
        let held = age_at(start, 0, 4600);
        assert_eq!(seconds(held), Some(3600));
        assert_eq!(seconds(age_at(held.unwrap(), -30, 50)), Some(3650));
        // Switched off for a day.
        assert_eq!(seconds(age_at(start, 86_400, 50)), Some(86_400));
        assert_eq!(seconds(age_at(start, -3600, 1010)), None);
    }
}
