//! Counterexamples and lint.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod diff;
mod during;
mod generated;
mod lint;
mod mutation;
mod remedy;
mod suggest;
mod targets;

use countersign_analysis::{Diff, diff};
use policy::{Answer, Outcome, Policy, Simulation, Supplied};

/// The diff, with every item replayed as its reader would replay it.
fn confirmed_diff(old: &Policy, new: &Policy) -> Diff {
    let found = diff(old, new);
    for item in &found.items {
        let replay = |policy| -> Outcome {
            let mut simulation = Simulation::new(policy);
            if let Some(agent) = &item.agent {
                simulation = simulation.with_agent(agent.clone());
            }
            simulation.set_time(item.at.as_ref().map(|at| at.parse().unwrap()));
            let mut supplied = Supplied::default();
            supplied.checks.clone_from(&item.checks);
            supplied.answer = item.steps_accepted.then_some(Answer::Accept);
            item.steps.iter().for_each(|step| drop(simulation.step(step, &supplied)));
            supplied.answer = None;
            simulation.step(&item.event, &supplied)
        };
        let (before, after) = (replay(old), replay(new));
        assert_eq!((&before.verdict, &after.verdict), (&item.old, &item.new));
        assert!(before.verdict != after.verdict || before.askers != after.askers, "{item:?}");
    }
    assert!(found.items.is_sorted_by_key(|item| item.direction));
    found
}
