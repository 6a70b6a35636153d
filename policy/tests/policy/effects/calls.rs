//! Real calls get the verdicts that their profile's owner would expect.

use countersign_policy::{Event, Policy};
use serde_json::Value;

use super::{CODING_PROFILE, decision};

#[test]
fn every_sampled_call_gets_its_verdict() {
    let policy = Policy::parse(CODING_PROFILE).unwrap();
    let wrong = include_str!("data/calls.jsonl").lines().filter_map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let event: Event = serde_json::from_value(case["event"].clone()).unwrap();
        let got = decision(&policy, &event);
        (case["expect"] != got.as_str())
            .then(|| format!("{got}, not {}: {}", case["expect"], event.arguments))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), Vec::<String>::new());
}
