//! Runs the simulator's steps as one session.

use std::error::Error;

use edit::typed;
use hosts::{Host, Surroundings};
use policy::{
    Answer, CheckResult, Event, Policy, Simulation, Supplied, profile::Per, time::parse_at,
};
use serde_json::{Value, json};

use crate::{Case, Input, NOT_JSON, Run, Step, StepResult};

const SESSION: &str = "simulator";

pub(super) fn case(policy: &Policy, case: &Case) -> Vec<Run> {
    let mut simulation = Simulation::new(policy).with_trace();
    if let Some(agent) = case.sender() {
        simulation = simulation.with_agent(agent);
    }
    let mut runs = Vec::new();
    for step in &case.steps {
        // What a step gets may depend on any earlier one.
        runs.push(match runs.iter().position(Run::is_faulty) {
            _ if step.text.trim().is_empty() && step.tool.trim().is_empty() => Run::Blank,
            Some(index) => Run::Unreadable(format!("Mend step {} first.", index + 1)),
            None => run(policy, &mut simulation, step, case),
        });
    }
    runs
}

fn run(policy: &Policy, simulation: &mut Simulation, step: &Step, case: &Case) -> Run {
    let (mut event, host) =
        match event(step, case).and_then(|(event, host)| Ok((with_facts(event, step)?, host))) {
            Ok(read) => read,
            Err(why) => return Run::Unreadable(why.to_string()),
        };
    match given(&step.at).map(|at| parse_at(&at)) {
        Some(Ok(at)) => simulation.set_time(Some(at)),
        Some(Err(slip)) => return Run::Unreadable(format!("The time {slip}.")),
        None => {}
    }
    (event.session, event.call_id) = (None, None);
    let written = json!(event);
    event.session = Some(SESSION.to_owned());
    let outcome = simulation.step(&event, &supplied(step));
    let trace = outcome.trace.map(|trace| *trace).unwrap_or_default();
    let fault = trace.checks.iter().find_map(|check| {
        let given = step.checks.get(&check.rule).or(step.checks.get(check.checker.name()))?;
        check_result(given).err()
    });
    Run::Judged(Box::new(StepResult {
        event: written,
        host: host.map(|host| host.title().to_owned()),
        fault,
        verdict: outcome.verdict,
        trace,
        session: session(policy, simulation),
    }))
}

fn given(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn event(step: &Step, case: &Case) -> Result<(Event, Option<Host>), Box<dyn Error>> {
    let text = step.text.as_str();
    let is_json = serde_json::from_str(text).is_ok_and(|json: Value| json.is_object());
    // As the server would, this refuses a key that is given twice.
    let pasted = is_json.then(|| api::json::from_str::<Value>(text)).transpose()?;
    let (tool, arguments) = match (step.input, pasted) {
        (Input::Tool, _) => (typed::tool(&step.tool)?, typed::arguments(text)?),
        (_, Some(pasted)) => return Ok(payload(pasted, case)?),
        (Input::Event, None) => return Ok(payload(typed::object(text)?, case)?),
        (Input::Command, None) => ("Bash", json!({"command": typed::command(text)?})),
        (Input::Read, None) => ("Read", json!({"file_path": typed::path(text)?})),
        (Input::Write, None) => ("Write", json!({"file_path": typed::path(text)?})),
        (Input::Url, None) => ("WebFetch", json!({"url": typed::url(text)?})),
    };
    let call = Event::tool_call(tool, arguments);
    Ok((Event { cwd: given(&case.project), home: given(&case.home), ..call }, None))
}

fn with_facts(mut event: Event, step: &Step) -> Result<Event, Box<dyn Error>> {
    // The engine prefers what a hook found, so the fields would silently count for nothing.
    let is_gathered = event.machine.as_ref().is_some_and(|machine| machine.watchlist.is_some());
    if is_gathered && step.machine.values().any(|text| given(text).is_some()) {
        let why = "A hook gathered this event's facts. Change them under machine in the event, and leave the fields for facts empty.";
        return Err(why.into());
    }
    let mut machine = json!(event.machine);
    for (key, text) in &step.machine {
        if let Some(text) = given(text) {
            machine[key] = text.into();
        }
    }
    event.machine = serde_json::from_value(machine)?;
    Ok(event)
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
        supplied
            .checks
            .insert(name.clone(), check_result(result).unwrap_or_else(CheckResult::failed));
    }
    supplied
}

/// Reads a result in any of the forms that a test may give it.
fn check_result(result: &Value) -> Result<CheckResult, String> {
    if let Some(probability) = result.as_f64() {
        Ok(CheckResult::boolean(probability, None))
    } else if let Some(error) = result["error"].as_str() {
        Ok(CheckResult::failed(error))
    } else if result.get("decision").is_some() {
        if result.get(NOT_JSON).is_some() {
            return Err("The new payload is no valid JSON.".to_owned());
        }
        Ok(CheckResult::from_reply(result.clone()))
    } else {
        let outcome = result.get("outcome").unwrap_or(result);
        let outcome =
            outcome.as_str().map_or_else(|| outcome.to_string(), |it| it.trim().to_owned());
        match result.get("probability").map_or(Some(1.0), Value::as_f64) {
            Some(probability) if (0.0..=1.0).contains(&probability) => {
                Ok(CheckResult::Classified { outcome, probability, model: None })
            }
            _ => Err("A probability is a number from 0 to 1, such as 0.6.".to_owned()),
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
        let used = totals.get(name).cloned().unwrap_or_else(|| 0.into());
        Some(["Limit".into(), name.to_owned(), format!("{used} of {}{per}", over.max)])
    });
    labels.chain(state).chain(limits.take(MOST_LIMITS)).collect()
}
