//! Every single edit that is known to change a decision must get a counterexample. What is known
//! comes from sessions that the search never sees: a starter's own tests, or an exhaustive list.

use policy::{Decision, Event, Library, Policy, Profile, Simulation, Supplied, starters, yaml};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::{confirmed_diff, generated};

/// An unoptimised build checks a sample; `cargo test --release` checks every mutant.
const STARTER_STRIDE: usize = if cfg!(debug_assertions) { 23 } else { 1 };
const GENERATED_STRIDE: usize = if cfg!(debug_assertions) { 3 } else { 1 };
const GENERATED_PROFILES: u32 = if cfg!(debug_assertions) { 4 } else { 120 };

/// Every document in which one value is changed or removed.
fn mutants(key: &str, value: &Value) -> Vec<Value> {
    const DECISIONS: [&str; 3] = ["allow", "ask", "deny"];
    match value {
        _ if ["name", "reason", "metadata", "feedback", "form"].contains(&key) => Vec::new(),
        Value::Object(entries) => entries
            .iter()
            .flat_map(|(key, child)| {
                let changes = mutants(key, child).into_iter().map(Some).chain([None]);
                changes.filter(move |_| key != "name" && key != "reason").map(move |change| {
                    let mut entries = entries.clone();
                    entries.remove(key);
                    entries.extend(change.map(|child| (key.clone(), child)));
                    Value::Object(entries)
                })
            })
            .collect(),
        Value::Array(items) => (0..items.len())
            .flat_map(|at| {
                mutants(key, &items[at]).into_iter().map(Some).chain([None]).map(move |change| {
                    let mut items = items.clone();
                    items.splice(at..=at, change);
                    Value::Array(items)
                })
            })
            .collect(),
        Value::Number(number) => {
            [1, -1].map(|step| json!(number.as_f64().unwrap() as i64 + step)).into()
        }
        Value::Bool(truth) => vec![json!(!truth)],
        Value::String(text) if DECISIONS.contains(&text.as_str()) => {
            DECISIONS.iter().filter(|other| *other != text).map(|other| json!(other)).collect()
        }
        Value::String(text) => {
            let wider = match key {
                "command" | "run" => text.rsplit_once(' ').map(|(start, _)| start.to_owned()),
                "flags" => text.rsplit_once('|').map(|(start, _)| start.to_owned()),
                "path" => text
                    .trim_end_matches("/**")
                    .rsplit_once('/')
                    .map(|(start, _)| format!("{start}/**")),
                "tool" | "host" => Some(format!("{text}*")),
                _ => None,
            };
            wider.map(Value::String).into_iter().collect()
        }
        Value::Null => Vec::new(),
    }
}

/// Every document in which a rule has one more selector. Each is also checked as a removal.
fn with_a_selector_added(document: &Value) -> Vec<Value> {
    let selectors = json!({
        "tool": ["Bash", "Read", "WebFetch", "!Bash", ["Bash", "Read", "Write", "WebFetch"]],
        "action": ["tool_result", "*"],
        "access": ["read", "write"],
        "command": ["git"],
        "does": ["reads", "destroys"],
        "path": ["./**"],
        "host": ["a.com"],
        "match": [{"key": "arguments.n", "gt": 10}, {"key": "tool", "eq": "Bash"}],
        "over": [{"max": 1}],
    });
    let mut edited = Vec::new();
    for (at, rule) in document["rules"].as_array().unwrap().iter().enumerate() {
        let absent = selectors.as_object().unwrap().iter().filter(|it| rule.get(it.0).is_none());
        for (key, values) in absent {
            for value in values.as_array().unwrap() {
                let mut document = document.clone();
                document["rules"][at][key] = value.clone();
                edited.push(document);
            }
        }
    }
    edited
}

fn compile(document: &Value, library: &Library) -> Option<Policy> {
    Policy::compile("mutant", Profile::parse(&document.to_string()).ok()?, library).ok()
}

fn decisions(policy: &Policy, sessions: &[Vec<Event>]) -> Vec<Decision> {
    let run = |events: &Vec<Event>| {
        let mut simulation = Simulation::new(policy);
        events
            .iter()
            .map(|event| simulation.step(event, &Supplied::default()).verdict.decision)
            .collect::<Vec<_>>()
    };
    sessions.iter().flat_map(run).collect()
}

/// Checks every `stride`th mutant, in both directions, and says how many changed a decision.
fn check(document: &Value, library: &Library, sessions: &[Vec<Event>], stride: usize) -> usize {
    let original = compile(document, library).unwrap();
    let before = decisions(&original, sessions);
    let mut changing = 0;
    let edits = [mutants("", document), with_a_selector_added(document)].concat();
    for edited in edits.iter().step_by(stride) {
        let Some(mutant) = compile(edited, library) else { continue };
        let after = decisions(&mutant, sessions);
        let Some(at) = before.iter().zip(&after).position(|(old, new)| old != new) else {
            continue;
        };
        changing += 1;
        for (old, new) in [(&original, &mutant), (&mutant, &original)] {
            let found = confirmed_diff(old, new);
            let witness = sessions.iter().flatten().nth(at).unwrap();
            // Saving a placeholder is denied only because of a redaction, which is what a diff shows.
            let saves_placeholder = witness.arguments.to_string().contains("[REDACTED]");
            let is_shown = found.items.iter().any(|item| {
                item.old.decision != item.new.decision
                    || (saves_placeholder && item.old.content != item.new.content)
            });
            assert!(is_shown, "missed {}\nbefore {document}\nafter  {edited}", json!(witness));
        }
    }
    changing
}

#[test]
fn each_edit_of_a_starter_that_changes_a_decision_is_found() {
    let mut library = Library::default();
    for starter in starters::ALL {
        library
            .profiles
            .insert(starter.id.to_owned(), Profile::parse(starter.text).unwrap().into());
    }
    for starter in starters::ALL {
        let tests = library.profiles[starter.id].tests.iter();
        let mut sessions: Vec<Vec<Event>> =
            tests.map(|test| test.steps.iter().map(|step| step.event.clone()).collect()).collect();
        sessions.extend(
            generated::sessions().into_iter().filter(|session| session.len() == 1).step_by(5),
        );
        let mut document = yaml::parse(starter.text).unwrap().to_json();
        document.as_object_mut().unwrap().remove("tests");
        assert!(check(&document, &library, &sessions, STARTER_STRIDE) > 0, "{}", starter.id);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: GENERATED_PROFILES, rng_seed: RngSeed::Fixed(6), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_edit_of_a_generated_profile_that_changes_a_decision_is_found(profile in generated::profile()) {
        check(&profile, &Library::default(), &generated::sessions(), GENERATED_STRIDE);
    }
}

#[test]
fn an_edit_of_a_rule_on_a_class_of_all_but_some_programs_is_found() {
    let rule = json!({"does": "installs", "command": "!docker", "decision": "deny"});
    let sessions = [vec![Event::tool_call("Bash", json!({"command": "pip install requests"}))]];
    let document = json!({"default": "allow", "rules": [rule]});
    assert!(check(&document, &Library::default(), &sessions, 1) > 5);
}
