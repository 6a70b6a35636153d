//! Makes a failing test expect what it now gets.

use policy::{Event, Memory, Policy, Simulation, Verdict};
use serde_json::{Map, Value, json};

use crate::{
    Edit,
    apply::apply,
    document::{EditError, read},
    test_steps::TestStep,
};

/// `text`, which compiles to `policy`, with the failing steps of test `index` made to pass. They
/// go on checking the same things; the other steps are left alone.
pub fn update_test(text: &str, index: u32, policy: &Policy) -> Result<String, EditError> {
    let at = index as usize;
    let mut written = read(text)?["tests"][at].clone();
    let test = policy.profile().tests.get(at).ok_or(EditError::NoSuchTest)?;
    let failures = policy.run_tests().into_iter().nth(at).ok_or(EditError::NoSuchTest)?.failures;

    let mut simulation = Simulation::new(policy);
    if let Some(agent) = &test.agent {
        simulation = simulation.with_agent(agent.clone());
    }
    for ((number, step), place) in (1..).zip(&test.steps).zip(TestStep::all(&written)) {
        simulation.set_time(step.at);
        let outcome = simulation.step(&step.event, &step.supplied);
        if failures.iter().all(|failure| failure.step != number) {
            continue;
        }
        let mut event = step.event.clone();
        outcome.rewrite(&mut event);
        let memory = step.event.session.as_ref().and_then(|id| simulation.memory(id));
        match written.pointer_mut(&place.expect) {
            Some(Value::Object(expect)) => {
                update_verdict(expect, &outcome.verdict, event);
                update_session(expect, policy, memory.unwrap_or(&Memory::default()));
            }
            Some(decision) => *decision = json!(outcome.verdict.decision),
            None => {}
        }
    }
    apply(text, &Edit::SetTest { index, test: written })
}

fn update_verdict(expect: &mut Map<String, Value>, verdict: &Verdict, rewritten: Event) {
    let mut set = |key: &str, value: Value| _ = expect.get_mut(key).map(|old| *old = value);
    set("decision", json!(verdict.decision));
    set("cause", json!(verdict.cause));
    set("rules", json!(verdict.deciding_rules));
    set("feedback", json!(verdict.feedback));
    set("arguments", rewritten.arguments);
    set("content", rewritten.content);

    let count = expect.len();
    expect.retain(|key, value| match key.as_str() {
        "rules" | "feedback" => value.as_array().is_some_and(|list| !list.is_empty()),
        "reason" => value.as_str().is_some_and(|part| verdict.reason.contains(part)),
        _ => true,
    });
    // What can no longer be said gives way to what can, so the step still checks something.
    if expect.len() < count {
        expect.insert("decision".to_owned(), json!(verdict.decision));
        expect.insert("cause".to_owned(), json!(verdict.cause));
    }
}

fn update_session(expect: &mut Map<String, Value>, policy: &Policy, memory: &Memory) {
    for (key, now) in [("labels", json!(policy.labels(memory))), ("state", json!(memory.state))] {
        for (name, value) in
            expect.get_mut(key).and_then(Value::as_object_mut).into_iter().flatten()
        {
            *value = now[name.as_str()].clone();
        }
    }
}
