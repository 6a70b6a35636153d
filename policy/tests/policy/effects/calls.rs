//! Real calls get the verdicts that their profile's owner would expect.

use countersign_policy::Event;
use serde_json::Value;

use super::{CODING_PROFILE, assert_decisions, assert_lines, labelled_lines};

#[test]
fn every_sampled_call_gets_its_verdict() {
    let cases: Vec<Value> = include_str!("data/calls.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let event = |case: &Value| serde_json::from_value::<Event>(case["event"].clone()).unwrap();
    assert_decisions(
        CODING_PROFILE,
        cases.iter().map(|case| (case["expect"].as_str().unwrap(), event(case))),
    );
}

#[test]
fn every_kind_of_shell_line_gets_its_verdict() {
    let lines = include_str!("data/lines.txt");
    assert!(labelled_lines(lines).count() > 500);
    assert_lines(CODING_PROFILE, lines);
}
