//! Counterexamples and warnings for rules that apply only at some times.

use countersign_analysis::{Diff, Direction, lint};
use policy::Policy;

use super::confirmed_diff;

const WEEKEND: &str = "{from: fri 16:00, to: mon 08:00, zone: Europe/Berlin}";

fn policy(default: &str, rules: &str) -> Policy {
    let text = format!("default: {default}\nrules: [{rules}]");
    Policy::parse(&text).unwrap_or_else(|errors| panic!("{errors:?}"))
}

fn freeze(during: &str) -> String {
    format!("{{name: freeze, command: git push, during: {during}, decision: deny}}")
}

fn between(default: &str, old: &str, new: &str) -> Diff {
    confirmed_diff(&policy(default, old), &policy(default, new))
}

fn directions(diff: &Diff) -> Vec<Direction> {
    let mut directions: Vec<_> = diff.items.iter().map(|item| item.direction).collect();
    directions.dedup();
    directions
}

#[test]
fn a_window_that_shrinks_is_shown_at_a_time_that_it_gave_up() {
    for (old, new, at) in [
        (
            WEEKEND,
            "{from: fri 16:01, to: mon 08:00, zone: Europe/Berlin}",
            "2027-01-08T16:00:00+01:00",
        ),
        (
            WEEKEND,
            "{from: fri 16:00, to: mon 07:59, zone: Europe/Berlin}",
            "2027-01-11T07:59:00+01:00",
        ),
        ("{days: [sat, sun]}", "{days: sat}", "2027-01-10T00:00:00Z"),
        (
            "{dates: 2031-12-01..2031-12-31}",
            "{dates: 2031-12-01..2031-12-30}",
            "2031-12-31T00:00:00Z",
        ),
        ("[{days: sun}, {dates: 2029-05-01}]", "{days: sun}", "2029-05-01T00:00:00Z"),
    ] {
        let found = between("allow", &freeze(old), &freeze(new));
        assert_eq!(directions(&found), [Direction::Loosening], "{new}");
        assert_eq!(found.items[0].at.as_deref(), Some(at));
        assert_eq!(
            directions(&between("allow", &freeze(new), &freeze(old))),
            [Direction::Tightening]
        );
    }
}

#[test]
fn zones_that_differ_only_in_summer_are_told_apart() {
    let found = between(
        "allow",
        &freeze(WEEKEND),
        &freeze(&WEEKEND.replace("Europe/Berlin", "Africa/Lagos")),
    );
    assert_eq!(directions(&found), [Direction::Loosening, Direction::Tightening]);
    assert!(found.items[0].summary.contains("on Fri 2027-04-02 16:00 Europe/Berlin"), "{found:?}");
}

#[test]
fn a_window_that_is_added_is_shown_outside_it() {
    let found =
        between("allow", "{name: freeze, command: git push, decision: deny}", &freeze(WEEKEND));
    assert_eq!(directions(&found), [Direction::Loosening]);
    assert_eq!(found.items[0].new.decision, policy::Decision::Allow);
}

#[test]
fn an_edit_is_shown_at_a_time_when_other_rules_let_it_through() {
    let office = "{command: git, during: {days: thu, from: '09:00', to: '09:05'}, decision: allow}";
    let found =
        between("deny", &format!("{office}, {{command: git push, decision: deny}}"), office);
    assert_eq!(found.items[0].at.as_deref(), Some("2027-01-07T09:00:00Z"));

    let always = freeze("{from: mon 00:01, to: sun 24:00}");
    let found =
        between("ask", &always, &format!("{always}, {{command: git push, decision: allow}}"));
    assert_eq!(found.items[0].at.as_deref(), Some("2027-01-11T00:00:00Z"));
}

#[test]
fn an_edit_that_shows_at_any_time_gives_none() {
    let kept = freeze(WEEKEND);
    let found = between("ask", &kept, &format!("{kept}, {{command: ls, decision: allow}}"));
    assert_eq!((directions(&found), &found.items[0].at), (vec![Direction::Loosening], &None));
    assert!(
        between("ask", &freeze("{days: sat-sun}"), &freeze("{days: [Sunday, sat]}")).proved_equal
    );
}

#[test]
fn warnings_take_windows_into_account() {
    let weekend = freeze(WEEKEND);
    for (rules, expected) in [
        (format!("{weekend}, {{command: git push, decision: allow}}"), ""),
        (format!("{weekend}, {{command: git push, during: {{days: wed}}, decision: deny}}"), ""),
        ("{does: publishes, during: {days: sun}, decision: deny}, {command: git push, decision: allow}".into(), ""),
        (format!("{weekend}, {{command: git push, during: {WEEKEND}, decision: allow}}"), "never_effective"),
        (freeze("{dates: 2026-12-25, days: mon}"), "never_effective"),
        (freeze("{dates: 2026-12-25, days: fri}"), ""),
        ("{command: bash, during: {days: sun}, decision: allow}".into(), "wide_allow"),
    ] {
        let found: Vec<_> = lint(&policy("ask", &rules), None).iter().map(|it| it.code.as_str()).collect();
        assert_eq!(found.join(" "), expected, "{rules}");
    }
}
