//! Reads a rule's `during`, and a test's `at`.

use std::ops::RangeInclusive;

use jiff::{Timestamp, civil::Date};

use super::{Reader, reader::has_misspelt};
use crate::{
    diagnostic::nearest,
    profile::{During, Period, Window, vocabulary},
    time::{DAY, Slip, WEEKDAYS, Zone, day_number, parse_at},
    yaml::{Kind, Node},
};

const DAY_NAMES: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const EDGE_HELP: &str =
    "write it like `\"22:00\"`, `fri 16:00` or `2026-12-24 12:00`, on the 24-hour clock";

/// A `from` or a `to`, in the seconds of its [`Period`].
#[derive(Clone, Copy)]
enum Edge {
    Daily(i64),
    Weekly(i64),
    Dated(i64),
}

impl Reader {
    pub(super) fn during(&mut self, node: &Node, key: &str) -> Option<During> {
        self.one_or_more(node, key, Self::window).map(During)
    }

    pub(super) fn at(&mut self, node: &Node, key: &str) -> Option<Timestamp> {
        self.spelt(node, key, parse_at)
    }

    fn spelt<T>(
        &mut self,
        node: &Node,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, Slip>,
    ) -> Option<T> {
        let slip = match parse(&self.word(node, key)?) {
            Ok(value) => return Some(value),
            Err(slip) => slip,
        };
        self.refuse(node, format!("invalid `{key}`: {}", slip.message), Some(slip.help));
        None
    }

    fn window(&mut self, node: &Node, key: &str) -> Option<Window> {
        let Some(entries) = node.as_map().filter(|entries| !entries.is_empty()) else {
            let example =
                "a mapping such as `{from: fri 16:00, to: mon 08:00, zone: Europe/Berlin}`";
            return self.expected(node, key, example);
        };
        let mistakes = self.errors.len();
        self.known_keys(entries, "`during`", vocabulary::DURING, key_hint);
        let zone = self.field(node, "zone", Self::zone).unwrap_or(Zone::UTC);
        let days = self.field(node, "days", |reader, node, key| {
            let named = reader.one_or_more(node, key, |r, node, key| r.spelt(node, key, days))?;
            Some(std::array::from_fn(|day| named.iter().flatten().any(|it| *it == day)))
        });
        let dates = self.field(node, "dates", |r, node, key| r.one_or_more(node, key, Self::dates));
        let period = self.period(node);
        if let (Some(Period::Weekly(_)), Some(entry)) = (&period, node.entry("days")) {
            let message = "`days` cannot stand beside a `from` that names a day";
            self.refuse_key(
                entry,
                message,
                "give `from` and `to` as times alone, or list two windows",
            );
        }
        if self.errors.len() == mistakes && entries.iter().all(|entry| entry.key == "zone") {
            let help = "add `from` and `to`, `days` or `dates`".to_owned();
            self.refuse(node, "`during` names no time", Some(help));
        }
        let (days, dates) = (days.unwrap_or([true; 7]), dates.unwrap_or_default());
        (self.errors.len() == mistakes).then_some(Window { zone, period, days, dates })
    }

    fn zone(&mut self, node: &Node, key: &str) -> Option<Zone> {
        if let Some(zone) = self.zones.iter().find(|zone| Some(zone.name()) == node.as_str()) {
            return Some(zone.clone());
        }
        let zone = self.spelt(node, key, Zone::named)?;
        if !self.zones.contains(&zone) {
            self.zones.push(zone.clone());
        }
        Some(zone)
    }

    fn period(&mut self, node: &Node) -> Option<Period> {
        let [from, to] = ["from", "to"].map(|key| node.get(key).map(|it| self.edge(it, key)));
        let (message, help) = match (from, to) {
            (None, None) | (Some(None), _) | (_, Some(None)) => return None,
            (Some(Some(Edge::Dated(from))), None) => return Some(Period::Dated(from..i64::MAX)),
            (None, Some(Some(Edge::Dated(to)))) => return Some(Period::Dated(i64::MIN..to)),
            (None, _) | (_, None) => {
                let missing = if from.is_none() { "from" } else { "to" };
                let has_odd_key = node.as_map()?.iter().any(|it| key_hint(&it.key).is_some());
                if !has_odd_key && !has_misspelt(node, missing) {
                    let help = "a window that repeats has a `from` and a `to`".to_owned();
                    self.refuse(node, format!("`during` needs `{missing}`"), Some(help));
                }
                return None;
            }
            (Some(Some(from)), Some(Some(to))) => match (from, to) {
                (Edge::Daily(from), Edge::Daily(to)) if from % DAY != to => {
                    return Some(Period::Daily(from..to));
                }
                (Edge::Weekly(from), Edge::Weekly(to)) if from % (7 * DAY) != to => {
                    return Some(Period::Weekly(from..to));
                }
                (Edge::Dated(from), Edge::Dated(to)) if from < to => {
                    return Some(Period::Dated(from..to));
                }
                (Edge::Dated(_), Edge::Dated(_)) => {
                    ("`to` is not after `from`", "check the years, or swap the two")
                }
                (Edge::Daily(_), Edge::Daily(_)) | (Edge::Weekly(_), Edge::Weekly(_)) => {
                    ("the window ends just where it starts", "for whole days, use `days` alone")
                }
                _ => (
                    "`from` and `to` are not of one kind",
                    "give both a day of the week, both a date, or both a time alone",
                ),
            },
        };
        self.refuse(node.get("to")?, message, Some(help.to_owned()));
        None
    }

    fn edge(&mut self, node: &Node, key: &str) -> Option<Edge> {
        if let Kind::Number(_, spelling) = &node.kind {
            let help = "write it like `\"22:00\"`, in quotes: some YAML tools turn 22:00 into 1320";
            let message = format!("`{key}` must be a time, but is the number {spelling}");
            self.refuse(node, message, Some(help.to_owned()));
            return None;
        }
        self.spelt(node, key, |text| edge(text, key == "to"))
    }

    fn dates(&mut self, node: &Node, key: &str) -> Option<RangeInclusive<i64>> {
        let (first, last) = if node.as_map().is_some() {
            self.mapping(node, key, vocabulary::DATE_RANGE)?;
            let [first, last] = ["from", "to"].map(|end| {
                let given = self.required(node, "a range of dates", end)?;
                self.spelt(given, end, date)
            });
            first.zip(last)?
        } else {
            self.spelt(node, key, |text| {
                let (first, last) = ends(text, &["..", " to ", " - ", "–"]);
                Ok((date(first)?, date(last)?))
            })?
        };
        if last < first {
            let help = "check the years, or swap the two".to_owned();
            self.refuse(node, "the range of dates ends before it starts", Some(help));
            return None;
        }
        Some(first..=last)
    }
}

fn key_hint(key: &str) -> Option<String> {
    let meant = match key {
        "timezone" | "time_zone" | "tz" => "`zone`",
        "start" | "after" | "since" => "`from`",
        "end" | "until" | "before" => "`to`",
        "hours" | "time" | "times" => "`from` and `to`",
        "weekdays" | "on" => "`days`",
        _ => return None,
    };
    Some(format!("did you mean {meant}?"))
}

/// The two ends of a range, or one value twice.
fn ends<'a>(text: &'a str, separators: &[&str]) -> (&'a str, &'a str) {
    let (first, last) =
        separators.iter().find_map(|it| text.split_once(it)).unwrap_or((text, text));
    (first.trim(), last.trim())
}

/// A day without a time is whole: a window starts with it, or ends after it.
fn edge(text: &str, is_end: bool) -> Result<Edge, Slip> {
    let has_date = text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let words: Vec<_> = text
        .split(|c: char| c.is_whitespace() || (has_date && c == 'T'))
        .filter(|word| !word.is_empty())
        .collect();
    let unreadable = || {
        let names_zone = text.contains(['Z', '+']) || text.contains("UTC") || words.len() > 2;
        let help = if names_zone { "; the zone goes in `zone`" } else { "" };
        Slip::new(text, "is not a time", [EDGE_HELP, help].concat())
    };
    let (day, second) = match words[..] {
        [time] if time.contains(':') => return clock(time).map(Edge::Daily).ok_or_else(unreadable),
        [day] => (day, if is_end { DAY } else { 0 }),
        [day, time] => (day, clock(time).ok_or_else(unreadable)?),
        _ => return Err(unreadable()),
    };
    match has_date {
        true if day.contains(['-', '/', '.']) => Ok(Edge::Dated(date(day)? * DAY + second)),
        true => Err(unreadable()),
        false => Ok(Edge::Weekly(day_of_week(day)? as i64 * DAY + second)),
    }
}

/// The seconds since midnight. Unlike a parser of timestamps, it takes `8:00` and `24:00`.
fn clock(text: &str) -> Option<i64> {
    let number = |digits: &str, shortest: usize| {
        let fits = (shortest..=2).contains(&digits.len()) && !digits.starts_with(['+', '-']);
        digits.parse::<i64>().ok().filter(|number| fits && *number < 60)
    };
    let (hour, rest) = text.split_once(':')?;
    let (minute, second) = rest.split_once(':').unwrap_or((rest, "00"));
    let seconds = number(hour, 1)? * 3600 + number(minute, 2)? * 60 + number(second, 2)?;
    (seconds <= DAY).then_some(seconds)
}

fn date(text: &str) -> Result<i64, Slip> {
    // The parser would also take a time after the date, and drop it.
    let date = text.parse::<Date>().ok().filter(|_| text.len() == "2026-12-24".len());
    let help = if text.contains(':') {
        "`dates` are whole days; for times, use the window's own `from` and `to`"
    } else {
        "write year, month and day, like `2026-12-24`, and a range like `2026-12-24..2027-01-01`"
    };
    date.map(day_number).ok_or_else(|| Slip::new(text, "is not a date", help))
}

fn day_of_week(text: &str) -> Result<usize, Slip> {
    let word = text.to_lowercase();
    let found = DAY_NAMES.iter().position(|name| word.len() >= 3 && name.starts_with(&word));
    found.ok_or_else(|| {
        let help = match nearest(&word, WEEKDAYS.into_iter().chain(DAY_NAMES)) {
            _ if word.starts_with("weekend") => "did you mean `[sat, sun]`?".to_owned(),
            _ if word.starts_with("weekday") => "did you mean `mon-fri`?".to_owned(),
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("use `{}`", WEEKDAYS.join("`, `")),
        };
        Slip::new(text, "is not a day of the week", help)
    })
}

/// Days and ranges of them, which may run over the weekend: `fri-mon`.
fn days(text: &str) -> Result<Vec<usize>, Slip> {
    let mut days = Vec::new();
    for part in text.split(',') {
        let (first, last) = ends(part, &["..", " to ", "-", "–"]);
        let (first, last) = (day_of_week(first)?, day_of_week(last)?);
        days.extend((0..=(last + 7 - first) % 7).map(|after| (first + after) % 7));
    }
    Ok(days)
}
