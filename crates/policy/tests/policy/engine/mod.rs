//! The profile language and its evaluation.

mod answering;
mod asks;
mod checks;
mod docs;
mod during;
mod gateway;
mod generate;
mod grants;
mod host_settings;
mod host_tools;
mod includes;
mod matching;
mod mistakes;
mod numbers;
mod own_tests;
mod placeholders;
mod properties;
mod reference;
mod rewrites;
mod sessions;
mod trace;
mod yaml;

use std::sync::Arc;

use countersign_policy::{
    Decision, Diagnostic, Event, Facts, Library, Outcome, Policy, Profile, Simulation, Supplied,
    Verdict,
};
use serde_json::{Value, json};

#[track_caller]
fn policy(text: &str) -> Policy {
    Policy::parse(text).unwrap_or_else(|errors| panic!("{errors:#?}\n{text}"))
}

/// A policy with these rules, each a flow mapping without its braces.
#[track_caller]
fn rules(default: &str, rules: &[&str]) -> Policy {
    let rules: String = rules.iter().map(|rule| format!("  - {{{rule}}}\n")).collect();
    policy(&format!("default: {default}\nrules:\n{rules}"))
}

#[track_caller]
fn only_mistake(text: &str) -> Diagnostic {
    let mut errors = Policy::parse(text).expect_err(text);
    assert_eq!(errors.len(), 1, "{errors:#?}");
    errors.remove(0)
}

fn library(profiles: &[(&str, &str)]) -> Library {
    let parse =
        |(id, text): &(&str, &str)| (id.to_string(), Arc::new(Profile::parse(text).unwrap()));
    Library { profiles: profiles.iter().map(parse).collect(), ..Library::default() }
}

fn compile(text: &str, library: &Library) -> Result<Policy, Vec<Diagnostic>> {
    Policy::compile("main", Profile::parse(text)?, library)
}

fn event(json: Value) -> Event {
    serde_json::from_value(json).unwrap()
}

/// A call in the session `s`.
fn call(tool: &str, arguments: Value) -> Event {
    event(
        json!({"session": "s", "tool": tool, "arguments": arguments, "cwd": "/work/app", "home": "/home/dev"}),
    )
}

fn bash(line: &str) -> Event {
    call("Bash", json!({"command": line}))
}

fn step(simulation: &mut Simulation, event: &Event) -> Outcome {
    simulation.step(event, &Supplied::default())
}

fn verdict(policy: &Policy, event: &Event) -> Verdict {
    step(&mut Simulation::new(policy), event).verdict
}

fn decision(policy: &Policy, event: &Event) -> Decision {
    verdict(policy, event).decision
}

fn outcome(policy: &Policy, event: &Event, facts: &Facts) -> Outcome {
    policy.decide(event, facts, |request| panic!("unexpected check: {request:?}"))
}
