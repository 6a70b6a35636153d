//! The dates of a filter, on the reader's own clocks.

use api::Timestamp;
use leptos::prelude::*;
use policy::time::{DAY, Zone};

use crate::{Failure, PageRequest, pages::PageResult, ui::Input};

/// What the clocks of `zone` show at `at`.
pub(in crate::pages) fn wall_clock(zone: &Zone, at: Timestamp, pattern: &str) -> String {
    Timestamp::from_second(zone.wall(at)).unwrap_or(at).strftime(pattern).to_string()
}

/// The address's `since` and `until`. A date in `until` is included whole.
pub(super) fn period(request: &PageRequest) -> PageResult<(Option<Timestamp>, Option<Timestamp>)> {
    let read = |name: &str, past_midnight: i64| {
        let Some(text) = request.query.get(name) else { return Ok(None) };
        let wall = |rest: &str| format!("{text}{rest}").parse().ok().map(Timestamp::as_second);
        let local = || wall("Z").or_else(|| Some(wall("T00:00Z")? + past_midnight));
        let time = text.parse::<Timestamp>().ok().or_else(|| request.zone.when(local()?));
        let invalid = || Failure::invalid(format!("`{text}` is not a date such as 2026-01-31."));
        time.map(Some).ok_or_else(invalid)
    };
    Ok((read("since", 0)?, read("until", DAY)?))
}

/// A field has a time of day only if the address does, as in a link from the insights.
pub(super) fn fields(request: &PageRequest) -> AnyView {
    let field = |label: &'static str, name: &'static str| {
        let given = request.query.text(name);
        let kind = if given.contains('T') { "datetime-local" } else { "date" };
        let exact = given.parse().ok().map(|at| wall_clock(&request.zone, at, "%Y-%m-%dT%H:%M:%S"));
        let value = exact.unwrap_or(given);
        view! { <Input label name kind value /> }
    };
    // Without a date, the page is the same in every zone.
    let has_date = ["since", "until"].iter().any(|name| request.query.get(name).is_some());
    let zone = has_date.then(|| view! { <span hidden data-zone=request.zone.name()></span> });
    (field("From", "since"), field("To", "until"), zone).into_any()
}
