//! Times at which to try a rule: one for each way that the windows of rules can hold together.

use std::collections::BTreeSet;

use foldhash::HashSet;
use policy::{
    Policy, Simulation, Timestamp,
    profile::{During, Period, Rule, Window},
    time::{DAY, Zone},
};

/// A Wednesday in January 2027, in days since 1970. The engine has no clock, so any week must do.
const SOME_DAY: i64 = 20_824;
const NOON: i64 = DAY / 2;
/// The days that are tried around one that matters: a whole week on each side, the nearest first.
const NEARBY: [i64; 17] = [0, 1, 2, 3, 4, 5, 6, 7, 8, -1, -2, -3, -4, -5, -6, -7, -8];
/// How many days that matter are tried, and how many times on each.
const MOST_LANDMARKS: usize = 128;
const MOST_EDGES: usize = 48;
/// How many further rules' windows are taken into account.
pub(super) const MOST_OTHERS: usize = 12;
const MOST_MOMENTS: usize = 24;

/// A time, and the zone to show it in.
#[derive(Clone)]
pub(super) struct Moment {
    pub(super) at: Timestamp,
    pub(super) zone: Zone,
}

/// Times at which `own` holds, each with another choice of `edited` and `others` holding. Those at
/// which the fewest do come first, since any of them may hide what a rule does.
pub(super) fn moments(
    own: Option<&During>,
    edited: Option<&During>,
    others: &[&During],
) -> Vec<Moment> {
    let all = own.into_iter().chain(edited).chain(others.iter().copied());
    let windows: Vec<_> = all.flat_map(During::windows).collect();
    let zone = windows.first().map_or(Zone::UTC, |window| window.zone.clone());
    let mut seen = HashSet::default();
    let mut found = Vec::new();
    for at in candidates(&windows).filter(|at| own.is_none_or(|own| own.holds(*at))) {
        let holding: Vec<_> = others.iter().map(|it| it.holds(at)).collect();
        let rank =
            (edited.is_some_and(|it| it.holds(at)), holding.iter().filter(|it| **it).count());
        if seen.insert((rank, holding)) {
            found.push((rank, Moment { at, zone: zone.clone() }));
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().take(MOST_MOMENTS).map(|(_, moment)| moment).collect()
}

/// A simulation at a time when `rule` applies.
pub(super) fn simulation_during<'a>(rule: &Rule, policy: &'a Policy) -> Simulation<'a> {
    let mut simulation = Simulation::new(policy);
    let usual = || Timestamp::from_second(SOME_DAY * DAY + NOON).ok();
    simulation.set_time(rule.during.as_deref().and_then(some_time).or_else(usual));
    simulation
}

/// A time at which `during` holds.
pub(super) fn some_time(during: &During) -> Option<Timestamp> {
    during.windows().iter().find_map(|window| candidates(&[window]).find(|at| during.holds(*at)))
}

/// Whether it was shown that `during` never holds, as when no date falls on its days.
pub(super) fn never_holds(during: &During) -> bool {
    let is_searched = |window: &Window| window.dates.len() * 2 + 8 <= MOST_LANDMARKS;
    during.windows().iter().all(is_searched) && some_time(during).is_none()
}

/// What holds changes only where a window starts or ends, so those times stand for all.
fn candidates<'a>(windows: &[&'a Window]) -> impl Iterator<Item = Timestamp> + use<'a> {
    let mut edges: Vec<(&Zone, i64)> = Vec::new();
    for window in windows {
        let ends = match &window.period {
            Some(Period::Daily(span) | Period::Weekly(span) | Period::Dated(span)) => {
                vec![span.start, span.end]
            }
            None => Vec::new(),
        };
        for second in ends.into_iter().filter(is_closed).chain([0]) {
            let edge = (&window.zone, second.rem_euclid(DAY));
            if edges.len() < MOST_EDGES && !edges.contains(&edge) {
                edges.push(edge);
            }
        }
    }
    let mut seen = BTreeSet::new();
    let days = landmarks(windows).into_iter().flat_map(|day| NEARBY.map(|offset| day + offset));
    days.filter(move |day| seen.insert(*day)).flat_map(move |day| {
        let times = edges.iter().filter_map(|(zone, second)| zone.when(day * DAY + second));
        times.collect::<Vec<_>>()
    })
}

fn is_closed(second: &i64) -> bool {
    ![i64::MIN, i64::MAX].contains(second)
}

/// The days around which the windows may relate differently: their dates, and the changes of clocks.
fn landmarks(windows: &[&Window]) -> Vec<i64> {
    let mut days = vec![SOME_DAY];
    for window in windows {
        let mut dated: Vec<_> =
            window.dates.iter().flat_map(|it| [*it.start(), *it.end()]).collect();
        if let Some(Period::Dated(span)) = &window.period {
            let ends = [span.start, span.end].into_iter().filter(is_closed);
            dated.extend(ends.map(|second| second.div_euclid(DAY)));
        }
        let start = window.zone.when(dated.first().unwrap_or(&SOME_DAY) * DAY);
        let changes = start.into_iter().flat_map(|at| window.zone.changes(at).take(2));
        for day in dated.iter().copied().chain(changes.map(|at| at.as_second().div_euclid(DAY))) {
            if days.len() < MOST_LANDMARKS && !days.contains(&day) {
                days.push(day);
            }
        }
    }
    days
}
