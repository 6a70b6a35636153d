//! Rules that apply only at some times.

use countersign_policy::{
    Decision::{Allow, Ask, Deny},
    Facts, Timestamp,
    time::parse_at,
};

use super::{bash, only_mistake, outcome, policy, rules, verdict};

/// `inside` and `outside` are times, parted by commas.
#[track_caller]
fn check(during: &str, inside: &str, outside: &str) {
    let policy = rules("allow", &[&format!("during: {during}, decision: deny")]);
    for (times, expected) in [(inside, Deny), (outside, Allow)] {
        for at in times.split(',') {
            let facts = Facts { now: Some(parse_at(at).unwrap()), ..Facts::default() };
            assert_eq!(outcome(&policy, &bash("ls"), &facts).verdict.decision, expected, "{at}");
        }
    }
}

#[test]
fn a_weekly_window_holds_from_its_start_until_its_end() {
    check(
        "{from: fri 16:00, to: mon 08:00, zone: Europe/Berlin}",
        "2027-01-08T15:00Z, 2027-01-10T23:30Z, 2027-01-11T06:59:59.999Z, 2027-07-09T14:00Z",
        "2027-01-08T14:59:59.999Z, 2027-01-11T07:00Z, 2027-01-13T20:00Z, 2027-07-12T06:00Z",
    );
    check(
        "{from: Tuesday, to: THU}",
        "2027-01-05T00:00Z, 2027-01-07T23:59Z",
        "2027-01-04T23:59Z, 2027-01-08T00:00Z",
    );
    check("{from: sat, to: sun}", "2027-01-10T23:59Z", "2027-01-11T00:00Z");
}

#[test]
fn hours_past_midnight_belong_to_the_day_that_they_start_on() {
    check(
        "{from: '22:00', to: 6:00}",
        "2027-01-08T22:00Z, 2027-01-08T05:59Z, 1969-12-31T05:59:59.5Z",
        "2027-01-08T06:00Z, 2027-01-08T21:59Z",
    );
    check(
        "{days: fri, from: 22:00, to: 06:00, zone: asia/kolkata}",
        "2027-01-08T22:00+05:30, 2027-01-09T05:00+05:30",
        "2027-01-08T05:00+05:30, 2027-01-09T22:00+05:30",
    );
    check(
        "{days: mon-fri, from: '09:00', to: '24:00'}",
        "2027-01-04T09:00Z, 2027-01-08T23:59Z",
        "2027-01-05T00:00Z, 2027-01-09T12:00Z",
    );
}

#[test]
fn days_and_dates_are_whole_in_their_zone() {
    check(
        "{days: fri-mon, zone: Pacific/Auckland}",
        "2027-01-07T11:00Z, 2027-01-11T10:59Z",
        "2027-01-07T10:59Z, 2027-01-11T11:00Z",
    );
    for dates in [
        "dates: 2026-12-24..2027-01-01",
        "dates: [2026-12-24, 2026-12-25 to 2027-01-01]",
        "dates: [{from: 2026-12-24, to: 2027-01-01}]",
        "from: 2026-12-24, to: 2027-01-01",
        "from: 2026-12-24T00:00, to: 2027-01-02 00:00",
    ] {
        check(
            &format!("{{{dates}, zone: America/New_York}}"),
            "2026-12-24T05:00Z, 2027-01-02T04:59Z",
            "2026-12-24T04:59Z, 2027-01-02T05:00Z, 2027-12-25T12:00Z",
        );
    }
    check(
        "[{to: 2020-01-01}, {from: 2030-01-01, days: sun}]",
        "2020-01-01T23:59Z, 2030-01-06T00:00Z",
        "2020-01-02T00:00Z, 2029-12-30T00:00Z, 2030-01-07T00:00Z",
    );
}

#[test]
fn a_window_follows_the_wall_clocks_when_they_change() {
    // Berlin skips 02:00 to 03:00 on 28 March 2027, and has that hour twice on 31 October.
    check(
        "{from: '02:30', to: '03:30', zone: Europe/Berlin}",
        "2027-03-28T01:00Z, 2027-10-31T00:45Z, 2027-10-31T01:45Z, 2027-10-31T02:29Z, 2099-07-01T00:30Z",
        "2027-03-28T00:59Z, 2027-03-28T01:30Z, 2027-10-31T00:29Z, 2027-10-31T02:30Z",
    );
    check(
        "{from: fri 16:00, to: mon 08:00, zone: Europe/Berlin}",
        "2027-03-26T15:00Z, 2027-03-29T05:59Z, 2027-10-29T14:00Z, 2027-11-01T06:59Z",
        "2027-03-26T14:59Z, 2027-03-29T06:00Z, 2027-10-29T13:59Z, 2027-11-01T07:00Z",
    );
}

#[test]
fn the_ends_of_time_are_judged_like_any_other() {
    let policy = rules("allow", &["during: {from: 2020-01-01, zone: Asia/Tokyo}, decision: deny"]);
    for (now, expected) in [(Timestamp::MIN, Allow), (Timestamp::MAX, Deny)] {
        let facts = Facts { now: Some(now), ..Facts::default() };
        assert_eq!(outcome(&policy, &bash("ls"), &facts).verdict.decision, expected);
    }
}

#[test]
fn without_a_clock_it_is_a_maybe() {
    let denying = verdict(&rules("allow", &["during: {days: sun}, decision: deny"]), &bash("ls"));
    assert_eq!(denying.decision, Ask);
    assert!(denying.reason.contains("no time was given with `at`"), "{}", denying.reason);
    let allowing = rules("deny", &["during: {days: mon-sun}, decision: allow"]);
    assert_eq!(verdict(&allowing, &bash("ls")).decision, Deny);
}

#[test]
fn a_tests_time_lasts_until_a_step_gives_another() {
    let policy = policy(
        "default: allow
rules:
  - {during: {days: sun}, decision: deny}
  - {over: {max: 1, per: day}, decision: ask}
tests:
  - at: 2027-01-10 12:00 UTC
    steps:
      - {event: {tool: a}, expect: deny}
      - {at: '2027-01-11T08:00[Europe/Berlin]', event: {tool: a}, expect: allow}
      - {event: {tool: a}, expect: {rules: rule-2}}
      - {at: 2027-01-12T08:00Z, event: {tool: a}, expect: allow}",
    );
    assert_eq!(policy.run_tests()[0].failures, []);
}

#[test]
fn a_slip_is_named_with_its_fix() {
    for (during, message, help) in [
        ("{days: sun, zone: Europe/Berln}", "not a time zone", "`Europe/Berlin`?"),
        ("{days: sun, zone: New York}", "not a time zone", "`America/New_York`?"),
        ("{days: sun, zone: UTC+2}", "not a time zone", "a region and a city"),
        ("{days: sun, zone: EST}", "no summer time", "America/New_York"),
        ("{days: sun, timezone: UTC}", "no key `timezone`", "`zone`"),
        ("{from: 1320, to: '06:00'}", "the number 1320", "in quotes"),
        ("{from: 22.00, to: '06:00'}", "the number 22.00", "\"22:00\""),
        ("{from: 4pm, to: '06:00'}", "not a time", "24-hour"),
        ("{from: '24:01', to: '06:00'}", "not a time", "24-hour"),
        ("{from: fri 16:60, to: mon}", "not a time", "24-hour"),
        ("{from: 2027-01-01T00:00Z}", "not a time", "`zone`"),
        ("{from: fir 16:00, to: mon}", "not a day", "`fri`?"),
        ("{from: fri 16:00}", "needs `to`", "repeats"),
        ("{from: fri 16:00, until: mon}", "no key `until`", "`to`"),
        ("{from: fri 16:00, to: '08:00'}", "not of one kind", "both"),
        ("{from: '08:00', to: '08:00'}", "ends just where it starts", "`days`"),
        ("{from: 2026-12-24, to: 2026-01-02}", "not after `from`", "years"),
        ("{dates: 2026-12-24..2026-01-02}", "ends before it starts", "years"),
        ("{dates: 2027-02-29}", "not a date", "2026-12-24"),
        ("{dates: 24.12.2026}", "not a date", "year, month and day"),
        ("{dates: 2026-12-24 12:00}", "not a date", "whole days"),
        ("{days: weekends}", "not a day", "[sat, sun]"),
        ("{days: sat, from: fri, to: mon}", "cannot stand beside", "two windows"),
        ("{zone: UTC}", "names no time", "`days`"),
        ("weekends", "must be a mapping such as", ""),
        ("[]", "an empty list", ""),
    ] {
        let mistake =
            only_mistake(&format!("default: ask\nrules: [{{during: {during}, decision: deny}}]"));
        assert!(mistake.message.contains(message), "{during}: {mistake:?}");
        assert!(mistake.help.clone().unwrap_or_default().contains(help), "{during}: {mistake:?}");
    }
    for (test, help) in [
        ("at: 2027-01-08 17:00, event: {}", "Europe/Berlin"),
        ("at: friday, event: {}", "2027-01-08"),
        ("event: {at: 2027-01-08T17:00Z}", "beside `event`"),
    ] {
        let mistake = only_mistake(&format!("default: ask\ntests: [{{{test}, expect: ask}}]"));
        assert!(mistake.help.unwrap().contains(help), "{test}");
    }
}
