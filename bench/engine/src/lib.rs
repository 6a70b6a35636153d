//! What the engine's benchmarks share.

use std::{env, fs, path::PathBuf};

use policy::{Evaluation, Event, Facts, Policy};
use timing::{Result, read_cases};

/// The path that is the `number`th argument.
pub fn argument(number: usize) -> Result<PathBuf> {
    Ok(env::args_os().nth(number).ok_or("usage: PROFILE [CASES]")?.into())
}

pub fn compile(text: &str) -> Result<Policy> {
    Ok(Policy::parse(text).map_err(|mut mistakes| mistakes.remove(0))?)
}

/// The policy and the events that the arguments name, once every answer has proved right.
pub fn checked_workload() -> Result<(Policy, Vec<Event>)> {
    let policy = compile(&fs::read_to_string(argument(1)?)?)?;
    let mut events = Vec::new();
    for case in read_cases::<Event>(&argument(2)?)? {
        match policy.evaluate(&case.event, &Facts::default()) {
            Evaluation::Done(outcome) if outcome.verdict.decision.as_str() == case.expect => {}
            other => {
                return Err(
                    format!("expected {} for {:?}: {other:?}", case.expect, case.event).into()
                );
            }
        }
        events.push(case.event);
    }
    Ok((policy, events))
}
