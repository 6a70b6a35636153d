//! How decisions add up.

use std::time::Duration;

use countersign_policy::{
    Answer, Cause,
    Decision::{Allow, Ask, Deny},
    Memory,
};

use super::*;

fn answered(answer: Answer) -> Supplied {
    Supplied { answer: Some(answer), ..Supplied::default() }
}

fn three_askers() -> Policy {
    rules(
        "deny",
        &[
            "name: a, decision: ask, reason: First., set_labels: {a: seen}",
            "name: b, decision: ask, update_state: {increment: n}",
            "name: c, decision: ask, reason: Third.",
        ],
    )
}

#[test]
fn an_allow_has_no_payload_and_a_deny_one_rule_and_no_payload() {
    let allowed = verdict(&rules("deny", &["name: all, decision: allow"]), &bash("ls"));
    assert_eq!(
        json!(allowed),
        json!({"decision": "allow", "cause": "rule", "reason": "all: allowed", "deciding_rules": ["all"], "feedback": []})
    );
    let policy =
        rules("allow", &["rewrite: {set: {arguments.a: 1}}", "decision: deny", "decision: deny"]);
    let denied = verdict(&policy, &bash("ls"));
    assert_eq!((denied.deciding_rules, denied.arguments), (vec!["rule-2".to_owned()], None));
}

#[test]
fn a_deny_keeps_earlier_writes_but_not_an_askers_or_later_ones() {
    let policy = rules(
        "allow",
        &[
            "decision: allow, set_labels: {allower: x}",
            "decision: ask, set_labels: {asker: x}",
            "decision: deny, set_labels: {denier: x}",
            "set_labels: {later: x}, feedback: later",
        ],
    );
    let outcome = step(&mut Simulation::new(&policy), &bash("ls"));
    assert_eq!(outcome.verdict.decision, Deny);
    assert!(outcome.askers.is_empty() && outcome.verdict.feedback.is_empty());
    assert_eq!(json!(outcome.writes), json!({"labels": {"allower": "x", "denier": "x"}}));
}

#[test]
fn asks_add_up_in_order() {
    let verdict = verdict(&three_askers(), &bash("ls"));
    assert_eq!((verdict.decision, verdict.cause), (Ask, Cause::Rule));
    assert_eq!(verdict.deciding_rules, ["a", "b", "c"]);
    assert_eq!(verdict.reason, "a: First. b: approval required; c: Third.");
}

#[test]
fn the_writes_of_an_ask_wait_for_its_acceptance() {
    let policy = three_askers();
    let mut simulation = Simulation::new(&policy);
    let proposed = step(&mut simulation, &bash("ls")).deferred;
    for (answer, cause) in [
        (Answer::Decline, Cause::Declined),
        (Answer::Cancel, Cause::Cancelled),
        (Answer::Expire, Cause::Expired),
    ] {
        let verdict = simulation.step(&bash("ls"), &answered(answer)).verdict;
        assert_eq!((verdict.decision, verdict.cause), (Deny, cause));
    }
    assert_eq!(simulation.memory("s"), Some(&Memory::default()));

    let accepted = simulation.step(&bash("ls"), &answered(Answer::Accept));
    assert_eq!((accepted.verdict.decision, accepted.verdict.cause), (Allow, Cause::Accepted));
    assert_eq!(accepted.writes, proposed);
    let memory = simulation.memory("s").unwrap();
    assert_eq!(json!([memory.labels, memory.state]), json!([{"a": "seen"}, {"n": 1}]));
}

#[test]
fn an_acceptance_holds_only_for_the_askers_that_it_answered() {
    let first =
        outcome(&rules("allow", &["name: a, decision: ask"]), &bash("ls"), &Facts::default());
    let accepted = [first.askers[0].id.clone()];
    let facts = Facts { accepted: &accepted, ..Facts::default() };
    for (default, now, expected) in [
        ("allow", &["name: a, decision: ask, reason: Reworded."][..], Allow),
        ("allow", &["name: a, decision: ask", "name: b, decision: ask"], Ask),
        ("allow", &["name: a, decision: ask, approvers: {group: finance}"], Ask),
        ("allow", &["name: a, decision: deny"], Deny),
        ("ask", &["name: a, tool: Other, decision: ask"], Ask),
    ] {
        assert_eq!(
            outcome(&rules(default, now), &bash("ls"), &facts).verdict.decision,
            expected,
            "{now:?}"
        );
    }
}

#[test]
fn the_first_askers_timeout_beats_the_profiles() {
    let timeout = |text: &str| outcome(&policy(text), &bash("ls"), &Facts::default()).ask_timeout();
    let rules = |first| {
        format!(
            "default: ask\nask_timeout: 1h30m\nrules: [{{decision: ask{first}}}, {{decision: ask, ask_timeout: 5s}}]"
        )
    };
    assert_eq!(timeout(&rules(", ask_timeout: 90")), Some(Duration::from_secs(90)));
    assert_eq!(timeout(&rules("")), Some(Duration::from_secs(5400)));
    assert_eq!(timeout("default: ask"), Some(Duration::from_secs(600)));
}

#[test]
fn an_ask_on_a_request_follows_the_answer() {
    let policy = rules("deny", &["action: request, decision: ask, reason: Prompts are reviewed."]);
    let request = event(json!({"action": "request", "content": "hello"}));
    let after = |answer| Simulation::new(&policy).step(&request, &answered(answer)).verdict;
    assert_eq!(after(Answer::Accept).decision, Allow);
    assert_eq!(after(Answer::Decline).decision, Deny);
    assert!(after(Answer::Decline).reason.contains("Prompts are reviewed."));
}

#[test]
fn an_ask_denies_when_nobody_can_be_waited_for() {
    let rules =
        "rules: [{decision: ask, set_labels: {a: x}}, {decision: ask}, {set_labels: {b: x}}]";
    let by_event = (policy(&format!("default: ask\n{rules}")), Some(false));
    let by_profile = (policy(&format!("default: ask\ninteractive: false\n{rules}")), Some(true));
    for (policy, interactive) in [by_event, by_profile] {
        let outcome = step(&mut Simulation::new(&policy), &Event { interactive, ..bash("ls") });
        assert_eq!((outcome.verdict.decision, outcome.verdict.cause), (Deny, Cause::Unattended));
        assert_eq!(outcome.verdict.deciding_rules, ["rule-1"]);
        assert_eq!(json!(outcome.writes), json!({"labels": {"b": "x"}}));
    }
}

#[test]
fn every_ask_says_which_effect_needs_it_and_why() {
    let policy = rules(
        "ask",
        &[
            "command: ls, decision: allow",
            "name: pushes, command: git push, decision: ask",
            "name: force, command: {run: git push, flags: [--force]}, decision: deny",
        ],
    );
    let line = "ls && git push $FLAGS && npm install";
    let verdict = verdict(&policy, &bash(line));
    let part = |span: Option<[u32; 2]>| {
        span.map(|[start, end]| &line[start as usize..end as usize]).unwrap()
    };
    let asked: Vec<_> =
        verdict.asked.iter().map(|asked| (asked.rule.as_deref(), part(asked.span))).collect();
    assert_eq!(
        asked,
        [
            (Some("pushes"), "git push $FLAGS"),
            (Some("force"), "git push $FLAGS"),
            (None, "npm install")
        ]
    );
    assert!(verdict.asked[1].why.starts_with("the rule may apply, as "), "{verdict:?}");
    assert!(
        verdict.reason.ends_with("; default: no rule lets it run `npm install`"),
        "{}",
        verdict.reason
    );
}

#[test]
fn a_default_deny_beats_an_ask_on_another_effect() {
    let verdict =
        verdict(&rules("deny", &["command: git push, decision: ask"]), &bash("git push; reboot"));
    assert_eq!((verdict.decision, verdict.cause), (Deny, Cause::Default));
    assert_eq!(
        verdict.reason,
        "default: no rule lets it run `reboot`, which stops or restarts this machine"
    );
}

#[test]
fn shadow_rules_are_logged_and_change_nothing() {
    let policy = rules(
        "ask",
        &[
            "name: r, shadow: true, rewrite: {set: {arguments.a: 1}}",
            "name: a, shadow: true, decision: allow, set_labels: {a: x}, feedback: hello",
            "name: d, shadow: true, decision: deny",
            "name: c, shadow: true, check: {program: missing}",
        ],
    );
    let outcome = step(&mut Simulation::new(&policy), &bash("ls"));
    assert_eq!(outcome.verdict, verdict(&super::policy("default: ask"), &bash("ls")));
    assert!(outcome.writes.is_empty() && outcome.deferred.is_empty());
    let hits: Vec<_> = outcome.shadow.iter().map(|hit| (hit.rule.as_str(), hit.decision)).collect();
    assert_eq!(hits, [("r", None), ("a", Some(Allow)), ("d", Some(Deny)), ("c", Some(Deny))]);
}

#[test]
fn a_reason_that_ends_a_sentence_gets_no_semicolon() {
    let rules = "default: allow\nrules:
- {name: a, decision: ask, reason: It is late.}
- {name: b, decision: ask, reason: it is large}
- {name: c, decision: ask, reason: Sure?}";
    let verdict = outcome(&policy(rules), &bash("ls"), &Facts::default()).verdict;
    assert_eq!(verdict.reason, "a: It is late. b: it is large; c: Sure?");
}

#[test]
fn an_escalation_stands_only_for_its_own_rule() {
    let askers = |to: &str| {
        let rules = format!(
            "default: allow\nrules:
- {{name: a, command: rm, decision: ask, escalate: {{after: 5m, to: {to}}}}}
- {{name: b, command: git push, decision: ask}}"
        );
        outcome(&policy(&rules), &bash("$UNKNOWN"), &Facts::default()).askers
    };
    let (leads, others) = (askers("leads"), askers("others"));
    let escalate = leads[0].escalate.as_ref().unwrap();
    assert_eq!((escalate.after_ms, &*escalate.to), (300_000, "leads"));
    assert_eq!((leads[1].rule.as_deref(), &leads[1].escalate), (Some("b"), &None));
    assert_ne!(leads[0].id, others[0].id);
}
