//! A rule's `during`: the times at which it applies.

use std::ops::{Range, RangeInclusive};

use jiff::Timestamp;

use crate::time::{DAY, Zone, weekday};

/// Windows, of which any one must hold.
#[derive(Debug, Clone, PartialEq)]
pub struct During(pub(crate) Vec<Window>);

impl During {
    /// Its windows.
    pub fn windows(&self) -> &[Window] {
        &self.0
    }

    /// Whether `at` is in one of them.
    pub fn holds(&self, at: Timestamp) -> bool {
        self.0.iter().any(|window| window.holds(at))
    }
}

/// Times by the wall clocks of one zone. All its parts must hold.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Whose clocks count.
    pub zone: Zone,
    /// Its `from` and `to`.
    pub period: Option<Period>,
    /// Whether it holds on each day of the week, from Monday.
    pub days: [bool; 7],
    /// Its `dates`, in days since 1970; any date if empty.
    pub dates: Vec<RangeInclusive<i64>>,
}

/// A `from` and a `to`, in seconds. It holds at the first, and no longer at the second. One that
/// repeats and ends before it starts runs on into the next day or week.
#[derive(Debug, Clone, PartialEq)]
pub enum Period {
    /// Since midnight.
    Daily(Range<i64>),
    /// Since the start of Monday.
    Weekly(Range<i64>),
    /// Since the start of 1970. An open end is the least or the greatest number.
    Dated(Range<i64>),
}

impl Window {
    fn holds(&self, at: Timestamp) -> bool {
        let wall = self.zone.wall(at);
        let (mut day, second) = (wall.div_euclid(DAY), wall.rem_euclid(DAY));
        let is_in_period = match &self.period {
            None => true,
            Some(Period::Daily(hours)) => {
                // A night belongs to the day on which it began.
                day -= i64::from(second < hours.start);
                goes_round(hours, second)
            }
            Some(Period::Weekly(span)) => goes_round(span, weekday(day) as i64 * DAY + second),
            Some(Period::Dated(span)) => span.contains(&wall),
        };
        is_in_period
            && self.days[weekday(day)]
            && (self.dates.is_empty() || self.dates.iter().any(|dates| dates.contains(&day)))
    }
}

fn goes_round(span: &Range<i64>, second: i64) -> bool {
    span.contains(&second) || (span.end < span.start && !(span.end..span.start).contains(&second))
}
