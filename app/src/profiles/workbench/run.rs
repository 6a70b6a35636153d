//! Runs the simulator's steps as one session.

use policy::{
    Agent, Answer, CheckResult, Event, Policy, Simulation, Supplied, edit,
    hosts::{Host, Surroundings},
    profile::Per,
    yaml,
};
use serde_json::{Value, json};

use super::{Judged, Run};
use crate::profiles::simulator::{Case, Input, Step};

const SESSION: &str = "simulator";

pub(super) fn case(policy: &Policy, case: &Case) -> Vec<Run> {
    let mut simulation = Simulation::new(policy).with_trace();
    if let Some(name) = given(&case.agent) {
        simulation = simulation.with_agent(Agent { name, owner: given(&case.owner) });
    }
    let run = |step: &Step| {
        if step.text.trim().is_empty() && step.tool.trim().is_empty() {
            return Run::Blank;
        }
        let (mut event, host) = match event(step, case) {
            Ok(read) => read,
            Err(why) => return Run::Unreadable(why),
        };
        (event.session, event.call_id) = (None, None);
        let written = json!(event);
        event.session = Some(SESSION.to_owned());
        let outcome = simulation.step(&event, &supplied(step));
        Run::Judged(Box::new(Judged {
            event: written,
            host: host.map(|host| host.title().to_owned()),
            verdict: outcome.verdict,
            trace: outcome.trace.map(|trace| *trace).unwrap_or_default(),
            session: session(policy, &simulation),
        }))
    };
    case.steps.iter().map(run).collect()
}

fn given(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn event(step: &Step, case: &Case) -> Result<(Event, Option<Host>), String> {
    let text = step.text.trim();
    let pasted = serde_json::from_slice(text.as_bytes()).ok().filter(Value::is_object);
    let (tool, arguments) = match (step.input, pasted) {
        (Input::Tool, pasted) => (step.tool.trim(), pasted.map_or_else(|| value(text), Ok)?),
        (_, Some(pasted)) => return payload(pasted, case),
        (Input::Event, None) => return payload(value(text)?, case),
        (Input::Command, None) => ("Bash", json!({"command": step.text})),
        (Input::Read, None) => ("Read", json!({"file_path": text})),
        (Input::Write, None) => ("Write", json!({"file_path": text})),
        (Input::Url, None) if text.contains(':') => ("WebFetch", json!({"url": text})),
        (Input::Url, None) => ("WebFetch", json!({"url": format!("https://{text}")})),
    };
    let call = Event::tool_call(tool, arguments);
    Ok((Event { cwd: given(&case.project), home: given(&case.home), ..call }, None))
}

fn value(text: &str) -> Result<Value, String> {
    match yaml::parse(text) {
        Ok(node) => Ok(node.to_json()),
        Err(mistakes) => {
            let first = mistakes.first().map(ToString::to_string).unwrap_or_default();
            Err(format!("This is neither JSON nor YAML: {first}"))
        }
    }
}

fn payload(json: Value, case: &Case) -> Result<(Event, Option<Host>), String> {
    let Some(host) = Host::detect(&json) else {
        let event = serde_json::from_value(json).map_err(|why| format!("This is no event: {why}"));
        return Ok((event?, None));
    };
    let surroundings = Surroundings { home: given(&case.home), ..Surroundings::default() };
    match host.event(&json, &surroundings) {
        Ok(Some(event)) => Ok((event, Some(host))),
        Ok(None) => Err(format!("There is nothing to judge at this hook of {}.", host.title())),
        Err(why) => Err(format!("This looks like a payload of {}, but {why}.", host.title())),
    }
}

fn supplied(step: &Step) -> Supplied {
    let answer = Answer::ALL.into_iter().find(|answer| answer.as_str() == step.answer);
    let mut supplied = Supplied { answer, ..Supplied::default() };
    for (name, result) in step.checks.as_object().into_iter().flatten() {
        supplied.checks.insert(name.clone(), check_result(result));
    }
    supplied
}

/// Reads a result in any of the forms that a test may give it.
fn check_result(result: &Value) -> CheckResult {
    if let Some(probability) = result.as_f64() {
        CheckResult::boolean(probability, None)
    } else if let Some(error) = result["error"].as_str() {
        CheckResult::failed(error)
    } else if result.get("decision").is_some() {
        CheckResult::from_reply(result.clone())
    } else {
        let outcome = result.get("outcome").unwrap_or(result);
        let outcome = outcome.as_str().map_or_else(|| outcome.to_string(), str::to_owned);
        match result.get("probability").map_or(Some(1.0), Value::as_f64) {
            Some(probability) if (0.0..=1.0).contains(&probability) => {
                CheckResult::Classified { outcome, probability, model: None }
            }
            _ => CheckResult::failed("a probability is a number from 0 to 1"),
        }
    }
}

fn session(policy: &Policy, simulation: &Simulation) -> Vec<[String; 3]> {
    const MOST_LIMITS: usize = 20;
    let memory = simulation.memory(SESSION).cloned().unwrap_or_default();
    let labels = policy.labels(&memory).into_iter();
    let labels = labels.map(|(name, value)| ["Label".into(), name.to_string(), value.to_string()]);
    let state =
        memory.state.iter().map(|(key, value)| ["State".into(), key.clone(), edit::inline(value)]);
    let limits = policy.rules().filter_map(|(name, rule)| {
        let over = rule.over.as_ref()?;
        let (totals, per) =
            if over.per == Per::Day { (simulation.day(), " today") } else { (&memory.totals, "") };
        let used = totals.get(name).copied().unwrap_or_default();
        Some(["Limit".into(), name.to_owned(), format!("{used} of {}{per}", over.max)])
    });
    labels.chain(state).chain(limits.take(MOST_LIMITS)).collect()
}
