//! A profile's tests, as its rules change under them.

use countersign_edit::{Edit, EditError, apply, read, update_test};
use policy::{Policy, TestResult, starters};
use serde_json::json;

const PROFILE: &str = "\
default: allow
labels: {trust: {values: [clean, tainted], initial: clean}}
rules:
  - {name: pushes, command: git push, decision: ask, reason: It leaves.}
  - {command: rm, decision: deny}
  - {name: taint, command: curl, set_labels: {trust: tainted}, feedback: Careful.}
tests:
  - name: a push asks  # always
    event: {tool: Bash, arguments: {command: git push}}
    expect: {decision: ask, rules: [pushes], reason: leaves}
  - name: a session
    steps:
      - {event: {tool: Bash, arguments: {command: ls}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: rm a}}, expect: {rules: rule-2}}
      - {event: {tool: Bash, arguments: {command: curl a.com}}}
    expect: {labels: {trust: tainted}, feedback: Careful.}
";

fn failing(text: &str) -> Vec<u32> {
    let results = Policy::parse(text).unwrap().run_tests();
    (0..).zip(&results).filter(|(_, it)| !TestResult::passed(it)).map(|(at, _)| at).collect()
}

fn updated(text: &str) -> String {
    failing(text).into_iter().fold(text.to_owned(), |text, index| {
        update_test(&text, index, &Policy::parse(&text).unwrap()).unwrap()
    })
}

fn renamed(text: &str, index: u32, name: &str) -> String {
    let mut rule = read(text).unwrap()["rules"][index as usize].clone();
    rule["name"] = name.into();
    apply(text, &Edit::SetRule { index, rule }).unwrap()
}

#[test]
fn tests_follow_a_rule_to_its_new_name_or_place() {
    assert_eq!(renamed(PROFILE, 0, "leaving"), PROFILE.replace("pushes", "leaving"));
    assert!(renamed(PROFILE, 1, "wipes").contains("{rules: wipes}"));
    for (from, to) in (0..3).flat_map(|from| (0..3).map(move |to| (from, to))) {
        assert!(failing(&apply(PROFILE, &Edit::MoveRule { from, to }).unwrap()).is_empty());
    }
    assert_eq!(failing(&apply(PROFILE, &Edit::RemoveRule(0)).unwrap()), [0]);
}

#[test]
fn tests_do_not_follow_a_rule_to_a_name_that_is_taken() {
    let text = "rules:\n  - {name: a, tool: A}\n  - {name: b, tool: B}\ntests:\n  - {expect: {rules: [a]}}\n";
    assert_eq!(renamed(text, 0, "b"), text.replace("name: a", "name: b"));
}

#[test]
fn a_checks_result_follows_its_rule_but_not_its_evaluator() {
    let text = "rules:\n  - {name: risky, check: {evaluator: model}}\n  - {name: model, tool: X}\ntests:\n  - {checks: {risky: 1, model: 0}}\n";
    assert_eq!(
        read(&renamed(text, 0, "new")).unwrap()["tests"][0]["checks"],
        json!({"new": 1, "model": 0})
    );
    assert!(renamed(text, 1, "new").ends_with("{checks: {risky: 1, model: 0}}\n"));
}

#[test]
fn a_rule_that_a_starters_tests_name_can_be_renamed() {
    let text = starters::get("coding").unwrap().text;
    let rules = read(text).unwrap()["rules"].as_array().unwrap().clone();
    let index = rules.iter().position(|rule| rule["name"] == "outward").unwrap();
    assert!(failing(&renamed(text, index as u32, "leaving")).is_empty());
}

#[test]
fn an_updated_test_passes_and_still_checks_its_rule() {
    for index in 0..3 {
        let text = apply(PROFILE, &Edit::RemoveRule(index)).unwrap();
        assert_eq!(failing(&text).len(), 1);
        let text = updated(&text);
        assert!(failing(&text).is_empty(), "{text}");
        let tests = text.split_once("tests:").unwrap().1;
        let with_rule = format!("{}tests:{tests}", PROFILE.split_once("tests:").unwrap().0);
        assert!(!failing(&with_rule).is_empty(), "{with_rule}");
    }
    let denying = PROFILE.replace("git push, decision: ask", "git push, decision: deny");
    assert_eq!(updated(&denying), denying.replace("{decision: ask,", "{decision: deny,"));
}

#[test]
fn a_test_is_changed_or_removed_in_place() {
    let mut test = read(PROFILE).unwrap()["tests"][0].clone();
    test["name"] = "so".into();
    let text = apply(PROFILE, &Edit::SetTest { index: 0, test }).unwrap();
    assert_eq!(text, PROFILE.replace("a push asks", "so"));
    let text = apply(PROFILE, &Edit::RemoveTest(1)).unwrap();
    assert_eq!(text, PROFILE.split_once("  - name: a session").unwrap().0);
    assert_eq!(apply(PROFILE, &Edit::RemoveTest(2)), Err(EditError::NoSuchTest));
}
