//! What calls are broken into, and how selectors and grants match it.

#[cfg(unix)]
mod against_bash;
mod calls;
mod classes;
mod grants;
mod hosts;
mod options;
mod properties;
mod selectors;
mod spellings;
mod starters;
mod targets;
mod tasks;
mod tools;

use countersign_policy::{Decision, Event, Policy, Simulation, Supplied};
use effects::{EffectSettings, Effects, analyse};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};

const CODING_PROFILE: &str = include_str!("data/profile.yaml");

fn call(tool: &str, arguments: Value) -> Event {
    let (cwd, home) = (Some("/home/dev/project".to_owned()), Some("/home/dev".to_owned()));
    Event { cwd, home, ..Event::tool_call(tool, arguments) }
}

fn shell(line: &str) -> Event {
    call("Bash", json!({"command": line}))
}

fn read(path: &str) -> Event {
    call("Read", json!({"file_path": path}))
}

fn effects(event: &Event) -> Effects {
    analyse(event, &EffectSettings::default())
}

fn decision(policy: &Policy, event: &Event) -> Decision {
    Simulation::new(policy).step(event, &Supplied::default()).verdict.decision
}

/// The cases of a text whose lines are a decision and a shell line, with `⏎` for a newline.
fn labelled_lines(text: &str) -> impl Iterator<Item = (&str, String)> {
    let cases =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    cases
        .map(|case| case.split_once(' ').unwrap())
        .map(|(expected, line)| (expected, line.trim_start().replace('⏎', "\n")))
}

#[track_caller]
fn assert_lines(profile: &str, text: &str) {
    assert_decisions(
        profile,
        labelled_lines(text).map(|(expected, line)| (expected, shell(&line))),
    );
}

/// Reports every case that is wrong, with its effects.
#[track_caller]
fn assert_decisions<'a>(profile: &str, cases: impl IntoIterator<Item = (&'a str, Event)>) {
    let policy = Policy::parse(profile).unwrap();
    let report = |(expected, event): (&str, Event)| {
        let got = decision(&policy, &event);
        (got.as_str() != expected).then(|| {
            let described =
                |effect: &effects::Effect| format!("{} {:?}", effect.describe(), effect.doubt());
            let found: Vec<_> =
                analyse(&event, policy.settings()).iter().take(12).map(described).collect();
            format!("{got}, not {expected}: {}\n    {}\n", event.arguments, found.join("; "))
        })
    };
    let wrong: String = cases.into_iter().filter_map(report).collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

/// Runs `cases` cases from a fixed seed, or as many as `PROPTEST_CASES` says.
fn runner(cases: u32) -> TestRunner {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 400, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
