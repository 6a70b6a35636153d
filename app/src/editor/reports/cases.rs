//! Log entries and counterexamples, as cases for the simulator.

use analysis::Difference;
use api::LogEntry;
use policy::{Cause, CheckResult, Decision, StateUpdate};
use serde_json::{Value, json};
use worker::{Case, Step, list_groups};

pub(in crate::editor) fn logged_case(
    entry: LogEntry,
    owner: Option<String>,
    groups: &[String],
) -> Case {
    let answer = match entry.cause {
        Cause::Accepted => "accept",
        Cause::Declined => "decline",
        Cause::Cancelled => "cancel",
        Cause::Expired => "expire",
        _ => "",
    };
    let step = Step {
        checks: checks(entry.checks.iter().map(|record| (&record.rule, &record.result))),
        answer: answer.to_owned(),
        entry: entry.id,
        at: format!("{:.0}", entry.at),
        ..Step::event(&json!(entry.event))
    };
    Case {
        steps: vec![step],
        agent: entry.agent,
        groups: list_groups(groups),
        owner: owner.unwrap_or_default(),
        ..Case::default()
    }
}

pub(super) fn counterexample(difference: &Difference) -> Case {
    let step = |event, is_accepted: bool| Step {
        checks: checks(difference.checks.iter()),
        answer: if is_accepted { "accept" } else { "" }.to_owned(),
        ..Step::event(&json!(event))
    };
    let earlier = difference.steps.iter().map(|event| step(event, difference.steps_accepted));
    let agent = difference.agent.clone().unwrap_or_default();
    let mut steps: Vec<_> = earlier.chain([step(&difference.event, false)]).collect();
    steps[0].at = difference.at.clone().unwrap_or_default();
    Case {
        steps,
        agent: agent.name,
        owner: agent.owner.unwrap_or_default(),
        groups: list_groups(&agent.groups),
        ..Case::default()
    }
}

/// The results as a test gives them.
fn checks<'a>(results: impl Iterator<Item = (&'a String, &'a CheckResult)>) -> Value {
    let written = |result: &CheckResult| match result {
        CheckResult::Classified { outcome, probability, .. } => {
            json!({"outcome": outcome, "probability": probability})
        }
        CheckResult::Replied(reply) => {
            let mut written = json!(reply);
            written["decision"] = json!(match reply.decision {
                Decision::Allow => "continue",
                Decision::Ask => "ask",
                Decision::Deny => "reject",
            });
            if !reply.update_state.is_empty() {
                written["update_state"] = state_updates(&reply.update_state);
            }
            written
        }
        failed => json!({"error": json!(failed)["error"]}),
    };
    results.map(|(rule, result)| (rule.clone(), written(result))).collect()
}

fn state_updates(updates: &[StateUpdate]) -> Value {
    let mut written = json!({});
    let mut deleted = Vec::new();
    for update in updates {
        match update {
            StateUpdate::Set { key, value } => written["set"][key] = value.clone(),
            StateUpdate::Increment { key, by } => written["increment"][key] = json!(by),
            StateUpdate::Append { key, value } => written["append"][key] = value.clone(),
            StateUpdate::Delete { key } => deleted.push(key),
        }
    }
    written["delete"] = json!(deleted);
    written
}
