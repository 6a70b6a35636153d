//! `ask_at` and `member_grants`.

use countersign_policy::AskAt::{self, Both, Queue, Terminal};

use super::*;

fn under_baseline(baseline: &str, own: &str) -> Policy {
    let profiles = [("base".to_owned(), Arc::new(Profile::parse(baseline).unwrap()))].into();
    let library = Library { profiles, baseline: Some("base".to_owned()), checks: None };
    Policy::compile("own", Profile::parse(own).unwrap(), &library).unwrap()
}

fn places(policy: &Policy, line: &str) -> Vec<AskAt> {
    outcome(policy, &bash(line), &Facts::default()).askers.iter().map(|it| it.ask_at).collect()
}

#[test]
fn a_profiles_ask_at_covers_only_its_own_rules_and_default() {
    let base = "default: ask\nrules: [{command: base, decision: ask}]";
    let own = "default: ask\nrules: [{command: own, decision: ask}]";
    let open = |text: &str| format!("{text}\nask_at: both");
    for (policy, expected) in [
        (under_baseline(base, &open(own)), [Queue, Both, Both]),
        (under_baseline(&open(base), own), [Both, Queue, Queue]),
    ] {
        assert_eq!(["base", "own", "other"].map(|line| places(&policy, line)[0]), expected);
    }
}

#[test]
fn a_rule_overrides_its_profile_and_approvers_and_forms_stay_in_the_queue() {
    let policy = policy(
        "default: allow\nask_at: both\nrules:
- {command: a, decision: ask, ask_at: queue}
- {command: b, decision: ask, ask_at: terminal}
- {command: c, decision: ask, approvers: {group: g}}
- {command: d, decision: ask, form: {type: object, properties: {why: {type: string}}}}",
    );
    assert_eq!(places(&policy, "a; b; c; d"), [Queue, Terminal, Queue, Queue]);
}

#[test]
fn asks_that_are_joined_for_an_unclear_call_keep_the_strictest() {
    for rules in [
        "default: allow\nask_at: both\nrules: [{command: a, decision: ask}, {command: b, decision: ask, ask_at: queue}]",
        "default: ask\nrules: [{command: a, decision: ask, ask_at: both}]",
    ] {
        assert_eq!(places(&policy(rules), "$UNKNOWN").iter().min(), Some(&Queue), "{rules}");
    }
}

#[test]
fn ask_at_is_refused_where_it_cannot_hold() {
    for (rule, says) in [
        ("decision: ask, ask_at: both, approvers: {group: g}", "only in the queue"),
        (
            "decision: ask, ask_at: terminal, form: {type: object, properties: {}}",
            "only in the queue",
        ),
        ("decision: allow, ask_at: both", "only for"),
        ("decision: ask, ask_at: prompt", "must be one of"),
    ] {
        let mistake = only_mistake(&format!("default: ask\nrules: [{{{rule}}}]"));
        assert!(mistake.message.contains(says), "{rule}: {mistake:?}");
    }
}

#[test]
fn the_narrowest_member_grants_that_is_stated_holds() {
    let text = |scope: &str| match scope {
        "" => "default: ask".to_owned(),
        _ => format!("default: ask\nmember_grants: {scope}"),
    };
    for (base, own, expected) in [
        ("", "", false),
        ("", "project", true),
        ("project", "", true),
        ("session", "project", false),
        ("project", "session", false),
    ] {
        assert_eq!(under_baseline(&text(base), &text(own)).members_grant_projects(), expected);
    }
}
