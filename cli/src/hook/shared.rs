//! Copilot CLI and VS Code run each other's hooks and Claude Code's, one after the other. So up to
//! three of Countersign's get the same call, and only one should judge it.
//!
//! Either host can be told to pass over a file of hooks. So a hook never steps aside only because
//! another is installed: that one must have left a note. A lost note makes a call be judged twice.

use hosts::Host;
use jiff::Timestamp;
use policy::{Event, TOOL_CALL, TOOL_RESULT};
use serde_json::{Value, json};

use super::{answer, call::HookCall, notes::Note, ruling::Ruling};
use crate::{config::managed, connect, error::Result};

/// The ruling of `judge` on `event`, unless another hook has judged it or is about to.
pub(super) fn judge_once(
    call: &HookCall,
    event: Event,
    judge: impl FnOnce(Event) -> Result<Ruling>,
) -> Result<Ruling> {
    if !matches!(call.host, Host::Copilot | Host::VsCode) {
        return judge(event);
    }
    let (is_own, session) = (call.host == call.configured_host, event.session.clone());
    let own_hook_runs = Note::new(session.as_deref(), "own-hook", Value::Null);
    if is_own {
        own_hook_runs.put("");
    } else if own_hook_runs.read().is_some() && connect::guards(call.host, event.project()) {
        return Ok(Ruling::NoOpinion);
    }
    let Some(time) = milliseconds(&call.payload["timestamp"]) else { return judge(event) };
    let identity = json!([time, event.action(), event.call_id, event.tool]);
    let note =
        |arguments: &Value| Note::new(session.as_deref(), "once", json!([identity, arguments]));
    let (as_sent, hook) = (note(&event.arguments), call.configured_host.name());
    // The labels of a start or a prompt belong with the agent that judges the session's calls.
    let may_step_aside = managed::in_force().is_none()
        && (!is_own || matches!(call.action(), TOOL_CALL | TOOL_RESULT));
    let earlier = as_sent.read().filter(|_| may_step_aside).unwrap_or_default();
    match earlier.split_once('\n').filter(|(by, _)| *by != hook) {
        Some((_, "")) => return Ok(Ruling::NoOpinion),
        Some((_, refusal)) => return Ok(Ruling::deny(refusal.to_owned())),
        None => {}
    }
    let ruling = answer::fit(call, judge(event)?);
    match &ruling {
        Ruling::Deny { reason, .. } => as_sent.put(&format!("{hook}\n{reason}")),
        Ruling::Allow(permission) | Ruling::Ask(permission) => {
            // Copilot CLI gives the next hook the call as this one has rewritten it.
            let rewritten = permission.rewritten.as_ref().filter(|_| call.action() == TOOL_CALL);
            rewritten
                .map(note)
                .iter()
                .chain([&as_sent])
                .for_each(|it| it.put(&format!("{hook}\n")));
        }
        Ruling::NoOpinion | Ruling::Failed { .. } => {}
    }
    Ok(ruling)
}

/// Every hook gets the same time for one call, though not in the same form.
fn milliseconds(timestamp: &Value) -> Option<i64> {
    let written = || Some(timestamp.as_str()?.parse::<Timestamp>().ok()?.as_millisecond());
    timestamp.as_i64().or_else(written)
}
