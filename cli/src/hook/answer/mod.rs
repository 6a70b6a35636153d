//! A ruling in the words of each host.

mod claude_code;
mod codex;
mod cursor;
mod docker_agent;
mod flat;
mod gemini;
mod nested;
mod telos;

use hosts::{Abilities, Answers, Host, SKILL_SHELL};
use policy::{TOOL_CALL, TOOL_RESULT};
use serde_json::{Map, Value, json};

use super::call::HookCall;
use super::headless;
use super::ruling::{Permission, Ruling};

/// A ruling that its host can carry out, or come closest to.
enum Reply {
    Silent,
    Proceed {
        reason: String,
        rewritten: Option<Value>,
        feedback: Option<String>,
        accepted: bool,
    },
    Prompt {
        reason: String,
        rewritten: Option<Value>,
        feedback: Option<String>,
    },
    /// At the end of a turn, this continues it.
    Refuse {
        reason: String,
    },
}

impl Reply {
    /// The fields that decide a call, with any new arguments under `rewrite_key`.
    fn about_a_call(self, call: &HookCall, rewrite_key: &str) -> Value {
        let (decision, reason, rewritten, feedback) = match self {
            Self::Silent => return Value::Null,
            Self::Proceed { reason, rewritten, feedback, accepted } => {
                let keeps_prompt = prompt_is_the_tool(call) || (leaves_sandbox(call) && !accepted);
                ((!keeps_prompt).then_some("allow"), reason, rewritten, feedback)
            }
            Self::Prompt { reason, rewritten, feedback } => {
                (Some("ask"), format!("Countersign: {reason}"), rewritten, feedback)
            }
            Self::Refuse { reason } => (Some("deny"), reason, None, None),
        };
        json!({
            "permissionDecision": decision,
            "permissionDecisionReason": decision.map(|_| reason),
            rewrite_key: rewritten.map(|new| call.host.raw_arguments(&call.payload, new)),
            "additionalContext": feedback.filter(|_| !call.host.spec().defers_feedback),
        })
    }
}

/// These tools put a question or a plan to the user through the prompt, which an allow would skip.
pub(super) fn prompt_is_the_tool(call: &HookCall) -> bool {
    call.host.spec().questions.contains(&call.tool())
}

/// A rule that allows a command has not agreed to its running outside the host's sandbox.
pub(super) fn leaves_sandbox(call: &HookCall) -> bool {
    call.host
        .spec()
        .sandbox_exit
        .is_some_and(|key| Host::sent_arguments(&call.payload)[key] == true)
}

/// What to print, if anything.
pub(super) fn render(call: &HookCall, ruling: Ruling) -> Option<Value> {
    let ruling = fit(call, ruling);
    let render = match call.host.spec().answers {
        Answers::Telos => return Some(telos::render(ruling)),
        Answers::ClaudeCode => claude_code::render,
        Answers::Codex => codex::render,
        Answers::Gemini => gemini::render,
        Answers::Cursor => cursor::render,
        Answers::DockerAgent => docker_agent::render,
        Answers::Nested => nested::render,
        Answers::Flat => flat::render,
    };
    let joined = |feedback: Vec<String>| (!feedback.is_empty()).then(|| feedback.join("\n"));
    let reply = match ruling {
        Ruling::NoOpinion => Reply::Silent,
        Ruling::Allow(Permission { reason, rewritten, feedback, accepted, .. }) => {
            Reply::Proceed { reason, rewritten, feedback: joined(feedback), accepted }
        }
        Ruling::Ask(Permission { reason, rewritten, feedback, .. }) => {
            Reply::Prompt { reason, rewritten, feedback: joined(feedback) }
        }
        Ruling::Deny { reason, feedback } => {
            Reply::Refuse { reason: with_feedback(&reason, &feedback) }
        }
        Ruling::Failed { reason } if call.action() == TOOL_RESULT => {
            Reply::Refuse { reason: format!("The tool has run. {reason}") }
        }
        Ruling::Failed { reason } => Reply::Refuse { reason },
    };
    render(call, reply)
}

/// Turns what the host cannot carry out into a deny that says so. Doing it twice changes nothing.
pub(super) fn fit(call: &HookCall, ruling: Ruling) -> Ruling {
    let host = call.host.title();
    let ruling = match ruling {
        Ruling::Ask(permission) if !can_prompt(call) => Ruling::deny(format!(
            "Denied by Countersign, because this needs approval and {host} cannot ask for it here: {}",
            permission.reason
        )),
        // The engine denies these itself. The hook does not count on the server for that.
        Ruling::Allow(permission) | Ruling::Ask(permission)
            if permission.rewritten.as_ref().is_some_and(|new| !can_rewrite(call, new)) =>
        {
            let reason = format!(
                "Denied by Countersign, because it must be rewritten and {host} cannot do that here."
            );
            Ruling::Deny { reason, feedback: permission.feedback }
        }
        Ruling::Failed { .. } if call.hook() == "PermissionRequest" => Ruling::NoOpinion,
        other => other,
    };
    if call.action() == "turn_finish" && call.host != Host::Telos {
        end_turn(call, ruling)
    } else {
        ruling
    }
}

/// Refusing the end of a turn continues it: once, and never for a failure, which would repeat.
fn end_turn(call: &HookCall, ruling: Ruling) -> Ruling {
    let continued = call.payload["stop_hook_active"] == true
        || call.payload["loop_count"].as_u64().is_some_and(|count| count > 0);
    match ruling {
        Ruling::Allow(permission) if !continued && !permission.feedback.is_empty() => {
            Ruling::deny(permission.feedback.join("\n"))
        }
        deny @ Ruling::Deny { .. } if !continued => deny,
        _ => Ruling::NoOpinion,
    }
}

fn can_prompt(call: &HookCall) -> bool {
    call.action() == TOOL_CALL
        && match call.host {
            Host::ClaudeCode => call.hook() != SKILL_SHELL,
            Host::Gemini => !headless::gemini_is_headless(),
            // At its other points, Cursor takes an ask for an allow.
            Host::Cursor => call.hook() == "beforeShellExecution",
            host => host.spec().prompts,
        }
}

fn can_rewrite(call: &HookCall, new: &Value) -> bool {
    let Ok(Some(sent)) = call.event() else { return false };
    let (arguments, content) =
        if call.action() == TOOL_CALL { (new, &sent.content) } else { (&sent.arguments, new) };
    Abilities::of(&sent).is_some_and(|host| host.objection_to(arguments, content).is_none())
}

pub(super) fn with_feedback(reason: &str, feedback: &[String]) -> String {
    feedback.iter().fold(reason.to_owned(), |text, note| format!("{text}\n{note}"))
}

/// Rewritten content as text; a rule may have set it to any value.
fn text_of(content: Value) -> String {
    match content {
        Value::String(text) if text.is_empty() => "(removed by Countersign)".to_owned(),
        Value::String(text) => text,
        Value::Null => "(removed by Countersign)".to_owned(),
        other => other.to_string(),
    }
}

/// `object` without its null fields, which Codex refuses and no host needs.
fn present(object: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = object else { return Map::new() };
    fields.retain(|_, value| !value.is_null());
    fields
}

/// An answer in the form that Claude Code, Codex and Gemini CLI share: the fields of `general`, and
/// those of `specific` under the hook's name. With no field in either, there is nothing to say.
fn compose(call: &HookCall, general: Value, specific: Value) -> Option<Value> {
    let (mut answer, mut specific) = (present(general), present(specific));
    if !specific.is_empty() {
        specific.insert("hookEventName".to_owned(), json!(call.hook()));
        answer.insert("hookSpecificOutput".to_owned(), Value::Object(specific));
    }
    (!answer.is_empty()).then_some(Value::Object(answer))
}

fn specific(call: &HookCall, fields: Value) -> Option<Value> {
    compose(call, Value::Null, fields)
}

/// For a host that starts the session whatever the hook says: the person and the model are told.
fn protest_at_start(call: &HookCall, reason: &str) -> Option<Value> {
    let general = json!({"continue": false, "stopReason": reason, "systemMessage": reason});
    compose(call, general, json!({"additionalContext": reason}))
}
