//! What calls are broken into, and how selectors and grants match it.

mod calls;
mod starters;

use countersign_policy::{Decision, Event, Policy, Simulation, Supplied, Verdict};
use serde_json::{Value, json};

const CODING_PROFILE: &str = include_str!("data/profile.yaml");

fn call(tool: &str, arguments: Value) -> Event {
    let (cwd, home) = (Some("/home/dev/project".to_owned()), Some("/home/dev".to_owned()));
    Event { cwd, home, ..Event::tool_call(tool, arguments) }
}

fn shell(line: &str) -> Event {
    call("Bash", json!({"command": line}))
}

fn verdict(policy: &Policy, event: &Event) -> Verdict {
    Simulation::new(policy).step(event, &Supplied::default()).verdict
}

fn decision(policy: &Policy, event: &Event) -> Decision {
    verdict(policy, event).decision
}
