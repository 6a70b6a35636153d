//! Which events one call of the hook leads to, and what it leaves for the next.

use hosts::{CURSOR_READ, Host};
use policy::{Event, TOOL_CALL, TOOL_RESULT};
use serde_json::{Value, json};

use super::{
    Args, answer, attachments,
    call::HookCall,
    facts,
    judge::{Judge, Waiting},
    notes::{self, Note},
    prompt_note,
    ruling::{Permission, Ruling},
    search, shared, terminal, vscode,
};
use crate::{
    connect,
    error::{Error, Result},
};

/// How often feedback may continue one turn, in a host that keeps no count of its own.
const MAX_CONTINUATIONS: u32 = 3;

pub(super) fn judge(args: &Args, call: &HookCall, waiting: &Waiting) -> Result<Ruling> {
    let earlier = terminal::report_answers(args, call, waiting);
    let mut ruling = judge_step(args, call, waiting)?;
    if let Ruling::Allow(permission) = &mut ruling {
        permission.feedback.splice(..0, earlier);
    }
    Ok(ruling)
}

fn judge_step(args: &Args, call: &HookCall, waiting: &Waiting) -> Result<Ruling> {
    // Claude Code cannot replace a failed tool's output, but can stop before the model reads it.
    let withheld = |id: &Value| Note::new(call.session(), "withheld", id.clone());
    match (call.host, call.hook()) {
        // So can Qwen Code, at the empty prompt with which it sends a step's results.
        (Host::Qwen, "PostToolUseFailure") => {
            let ruling = judge_point(args, call, waiting).unwrap_or_else(Ruling::failed);
            let ruling = answer::fit(call, ruling);
            if let Ruling::Deny { reason, .. } | Ruling::Failed { reason } = &ruling {
                withheld(&Value::Null).put(reason);
            }
            Ok(ruling)
        }
        (Host::Qwen, "UserPromptSubmit") => match withheld(&Value::Null).take() {
            Some(reason) if call.payload.get("submitted_prompt").is_none() => {
                Ok(Ruling::deny(reason))
            }
            _ => judge_point(args, call, waiting),
        },
        (Host::ClaudeCode, "PostToolUseFailure") => {
            let note = withheld(&call.payload["tool_use_id"]);
            note.put("Countersign could not judge the output of a failed tool.");
            let ruling = answer::fit(call, judge_point(args, call, waiting)?);
            match &ruling {
                Ruling::Deny { reason, .. } => note.put(reason),
                _ => drop(note.take()),
            }
            Ok(ruling)
        }
        (Host::ClaudeCode, "PostToolBatch") if call.event().is_ok() => {
            let calls = call.payload["tool_calls"].as_array().into_iter().flatten();
            let reasons = calls.filter_map(|done| withheld(&done["tool_use_id"]).take());
            Ok(reasons.collect::<Vec<_>>().pop().map_or(Ruling::NoOpinion, Ruling::deny))
        }
        _ => judge_point(args, call, waiting),
    }
}

/// A payload that the server cannot be given is denied, unless its agent is only observed.
fn judge_point(args: &Args, call: &HookCall, waiting: &Waiting) -> Result<Ruling> {
    let judge = |event| shared::judge_once(call, event, |it| judge_event(args, call, it, waiting));
    let fault = match call.event().map(|event| event.map(judge)) {
        Ok(None) => return Ok(Ruling::NoOpinion),
        Ok(Some(Err(fault))) if is_about_the_event(&fault) => fault,
        Ok(Some(ruling)) => return ruling,
        Err(fault) => fault,
    };
    let is_observed = call.hook() != "PermissionRequest"
        && Judge::new(args, call.configured_host, waiting)
            .is_ok_and(|judge| judge.only_observes(call.placeholder_event(&fault)));
    if is_observed { Ok(Ruling::NoOpinion) } else { Err(fault) }
}

fn is_about_the_event(fault: &Error) -> bool {
    match fault {
        Error::Client(refusal) => matches!(refusal.status(), Some(400 | 413)),
        other => matches!(other, Error::TooLarge(_)),
    }
}

fn judge_event(
    args: &Args,
    call: &HookCall,
    mut event: Event,
    waiting: &Waiting,
) -> Result<Ruling> {
    if is_judged_elsewhere(args, call) {
        return Ok(Ruling::NoOpinion);
    }
    recall_names(call, &mut event);
    if call.hook() == "PermissionRequest" {
        let raced = terminal::race(args, call, &event, waiting);
        return raced.unwrap_or_else(|| Ok(answer_second_prompt(call, &event)));
    }
    let judge = Judge::new(args, call.configured_host, waiting)?;
    match call.action() {
        TOOL_CALL => tool_call(call, &judge, event),
        TOOL_RESULT if call.hook() == CURSOR_READ => cursor_read(call, &judge, event),
        TOOL_RESULT => tool_result(call, &judge, event),
        "request" => request(call, &judge, event),
        "turn_finish" => turn_finish(call, &judge, event),
        "session_start" => {
            notes::forget_old();
            prompt_note::forget_old();
            judge.store.forget_expired();
            facts::rule_on(&judge, event)
        }
        _ => facts::rule_on(&judge, event),
    }
}

/// Whether another Countersign hook sees this same call, so that judging here would ask twice.
fn is_judged_elsewhere(args: &Args, call: &HookCall) -> bool {
    let deferred = args.defer_mcp && call.hook() == "preToolUse" && call.tool().starts_with("MCP:");
    let borrowed = call.host == Host::Cursor && call.configured_host != Host::Cursor;
    deferred || (borrowed && connect::is_installed(Host::Cursor, call.hook()))
}

fn note(event: &Event, topic: &str, subject: Value) -> Note {
    Note::new(event.session.as_deref(), topic, subject)
}

/// A note about the call that runs with `arguments`. Not every point has the call's id.
fn call_note(event: &Event, topic: &str, arguments: &Value) -> Note {
    note(event, topic, json!([event.tool, arguments]))
}

/// Fills in what this payload leaves out, and an earlier one of the session said.
fn recall_names(call: &HookCall, event: &mut Event) {
    if event.project.is_none() {
        let project = note(event, "project", Value::Null);
        event.project = project.read();
        // The judge keeps a session to its first folder, and facts must be gathered for that.
        if let (None, Some(cwd)) = (&event.project, &event.cwd) {
            project.put(cwd);
        }
    }
    if call.host == Host::VsCode {
        vscode::follow_terminal(event);
    }
    if call.host == Host::Cursor {
        let short_name = call.tool().strip_prefix("MCP:");
        let full_name = note(event, "mcp-tool", json!(short_name.unwrap_or(call.tool())));
        if call.hook() == "beforeMCPExecution" {
            full_name.put(event.tool.as_deref().unwrap_or_default());
        } else if short_name.is_some() && call.action() == TOOL_RESULT {
            event.tool = full_name.read().or(event.tool.take());
        }
    }
}

/// Whether the hook may answer the host's own prompt for a call that a person has accepted. In
/// Codex, that answer would also let a command out of the sandbox.
fn may_answer_prompt(call: &HookCall) -> bool {
    match call.host {
        Host::ClaudeCode => !answer::prompt_is_the_tool(call),
        Host::Codex => call.tool().starts_with("mcp__"),
        _ => false,
    }
}

fn answer_second_prompt(call: &HookCall, event: &Event) -> Ruling {
    match call_note(event, "accepted", &event.arguments).take() {
        Some(_) if may_answer_prompt(call) => Ruling::Allow(Permission::default()),
        _ => Ruling::NoOpinion,
    }
}

fn tool_call(call: &HookCall, judge: &Judge<'_>, mut event: Event) -> Result<Ruling> {
    let pinned = search::pinned_arguments(call.host, &event);
    if let Some(pinned) = &pinned {
        event.arguments.clone_from(pinned);
    }
    // docker-agent rewrites at one point and guards at the next; the call is judged at the first.
    let transformed =
        |arguments: &Value| note(&event, "judged", json!([event.call_id, event.tool, arguments]));
    if call.hook() == "tool_guard" && transformed(&event.arguments).take().is_some() {
        return Ok(Ruling::Allow(Permission::default()));
    }
    if may_answer_prompt(call) {
        // An acceptance is for one call, not for the next that looks the same.
        call_note(&event, "accepted", &event.arguments).take();
    }
    let offering = terminal::offering_prompt(call, judge, event.clone());
    let mut ruling = answer::fit(call, facts::rule_on(judge, offering)?);
    if let Ruling::Allow(permission) | Ruling::Ask(permission) = &mut ruling {
        permission.rewritten = permission.rewritten.take().or(pinned);
    }
    terminal::hand_over(&event, &mut ruling)?;
    if call.host == Host::Cursor && call.hook() == "preToolUse" && call.tool() == "Read" {
        match &ruling {
            Ruling::Allow(Permission { rewritten: Some(new), .. }) => {
                read_note(&event, "allowed", new).put("")
            }
            Ruling::Allow(_) | Ruling::NoOpinion => {
                read_note(&event, "allowed", &event.arguments).put("")
            }
            _ => {}
        }
    }
    let (Ruling::Allow(permission) | Ruling::Ask(permission)) = &ruling else { return Ok(ruling) };
    let arguments = permission.rewritten.as_ref().unwrap_or(&event.arguments);
    if matches!(ruling, Ruling::Ask(_)) && judge.client().is_none() {
        let asked = Event { machine: permission.machine.clone(), ..event.clone() };
        call_note(&event, "asked", arguments).put(&json!(asked).to_string());
    } else if call.hook() == "tool_input_transform" {
        transformed(arguments).put("");
    } else if permission.accepted && may_answer_prompt(call) {
        call_note(&event, "accepted", arguments).put("");
    }
    if !permission.feedback.is_empty() && call.host.spec().defers_feedback {
        call_note(&event, "feedback", arguments).put(&permission.feedback.join("\n"));
    }
    Ok(ruling)
}

/// A note about Cursor's read of a file, whose points agree only on its path.
fn read_note(event: &Event, topic: &str, arguments: &Value) -> Note {
    note(event, topic, arguments["file_path"].clone())
}

/// Cursor has read a file, and can still keep it from the model.
fn cursor_read(call: &HookCall, judge: &Judge<'_>, result: Event) -> Result<Ruling> {
    // Not every read has been through `preToolUse`.
    if read_note(&result, "allowed", &result.arguments).take().is_none() {
        let read = Event { action: None, content: Value::Null, ..result.clone() };
        if let refusal @ Ruling::Deny { .. } = answer::fit(call, facts::rule_on(judge, read)?) {
            return Ok(refusal);
        }
    }
    let judged = read_note(&result, "shown", &result.arguments);
    let ruling = answer::fit(call, facts::rule_on(judge, result)?);
    match &ruling {
        Ruling::Allow(permission) => judged.put(&permission.feedback.join("\n")),
        _ => judged.put(""),
    }
    Ok(ruling)
}

fn tool_result(call: &HookCall, judge: &Judge<'_>, event: Event) -> Result<Ruling> {
    let take = |topic| call_note(&event, topic, &event.arguments).take();
    // A result is the only sign that the person at the host's own prompt said yes.
    if let Some(asked) = take("asked").and_then(|text| serde_json::from_str(&text).ok()) {
        judge.accepted_by_host(asked)?;
    }
    let earlier = call.host.spec().defers_feedback.then(|| take("feedback")).flatten();
    let is_cursor_read = call.host == Host::Cursor && call.tool() == "Read";
    let shown = is_cursor_read.then(|| read_note(&event, "shown", &event.arguments).take());
    let mut ruling = match shown.flatten() {
        // It was judged with its text, at a point that takes no feedback.
        Some(feedback) => Ruling::Allow(Permission {
            feedback: Some(feedback).into_iter().filter(|text| !text.is_empty()).collect(),
            ..Permission::default()
        }),
        None => facts::rule_on(judge, event)?,
    };
    if let (Ruling::Allow(permission), Some(earlier)) = (&mut ruling, earlier) {
        permission.feedback.insert(0, earlier);
    }
    Ok(ruling)
}

fn request(call: &HookCall, judge: &Judge<'_>, event: Event) -> Result<Ruling> {
    // Some hosts submit the feedback that continued a turn as if the user had typed it.
    let is_own_feedback = note(&event, "continued", event.content.clone()).take().is_some();
    if is_own_feedback {
        return Ok(Ruling::NoOpinion);
    }
    let reads = attachments::reads(call, &event);
    let ruling = facts::rule_on(judge, event)?;
    if matches!(ruling, Ruling::Deny { .. }) {
        return Ok(ruling);
    }
    for read in reads {
        let path =
            read.arguments.get("file_path").unwrap_or(&read.arguments["filePath"]).to_string();
        let refusal = match facts::rule_on(judge, read.clone())? {
            Ruling::Deny { reason, .. } => reason,
            Ruling::Allow(permission) | Ruling::Ask(permission)
                if permission.rewritten.is_some() =>
            {
                "Countersign rewrites reads of it, which cannot be done to an attachment".to_owned()
            }
            // The person whom the host would ask is the one who attached it.
            Ruling::Ask(_) => {
                judge.accepted_by_host(read)?;
                continue;
            }
            _ => continue,
        };
        return Ok(Ruling::deny(format!("The prompt attaches {path}. {refusal}")));
    }
    Ok(ruling)
}

fn turn_finish(call: &HookCall, judge: &Judge<'_>, event: Event) -> Result<Ruling> {
    let mut ruling = answer::fit(call, facts::rule_on(judge, event.clone())?);
    match (call.host, &mut ruling) {
        (host, Ruling::Deny { reason, feedback }) if host.spec().resubmits_feedback => {
            note(&event, "continued", json!(answer::with_feedback(reason, feedback))).put("");
        }
        (Host::Telos, Ruling::Allow(permission)) if !permission.feedback.is_empty() => {
            let count = note(&event, "continuations", call.payload["turn_id"].clone());
            let so_far = count.read().and_then(|text| text.parse().ok()).unwrap_or(0);
            count.put(&(so_far + 1).to_string());
            if so_far >= MAX_CONTINUATIONS {
                permission.feedback.clear();
            }
        }
        _ => {}
    }
    Ok(ruling)
}
