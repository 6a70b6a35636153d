//! From a host's payload to an event.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

use super::fields::{find, optional, pick, required};
use super::settings::TOOL_BATCH;
use super::{Host, PayloadError, Surroundings, patch, text};
use crate::{Event, TOOL_CALL, TOOL_RESULT};

pub(super) fn event(
    host: Host,
    payload: &Value,
    surroundings: &Surroundings,
) -> Result<Option<Event>, PayloadError> {
    if !payload.is_object() {
        return Err(PayloadError::NotAnObject);
    }
    let hook = required(payload, host.hook_key())?;
    let Some(action) = host.action(&hook) else {
        // Passing over a point that may stand before a tool would let the tool run unjudged.
        let about_a_tool = ["tool_name", "call"].iter().any(|key| payload.get(key).is_some());
        return if about_a_tool { Err(PayloadError::UnknownHook { host, hook }) } else { Ok(None) };
    };
    if hook == TOOL_BATCH {
        return Ok(None);
    }
    let workspace = payload.pointer("/workspace_roots/0").and_then(Value::as_str);
    let project = surroundings.project.clone().or(workspace.map(str::to_owned));
    let mut event = Event {
        action: Some(action.to_owned()),
        client: Some(host.name().to_owned()),
        session: optional(payload, "conversation_id")?.or(optional(payload, "session_id")?),
        cwd: optional(payload, "cwd")?.or(project.clone()).or(surroundings.cwd.clone()),
        project: project.or(optional(payload, "workspace_cwd")?),
        home: surroundings.home.clone(),
        context: context(host, &hook, action, payload),
        ..Event::default()
    };
    if matches!(action, TOOL_CALL | TOOL_RESULT) {
        read_call(host, &hook, payload, &mut event)?;
    }
    if !matches!(action, TOOL_CALL | "session_start") {
        event.content = Value::String(text::text_of(raw_content(host, payload).into_owned()));
    }
    Ok(Some(event))
}

fn read_call(
    host: Host,
    hook: &str,
    payload: &Value,
    event: &mut Event,
) -> Result<(), PayloadError> {
    let (tool, arguments) = match (host, hook) {
        (Host::Telos, _) => (required(payload, "call.name")?, arguments(payload, "call.arguments")),
        (Host::Cursor, "beforeShellExecution") => ("Shell".into(), pick(payload, &["command"])),
        (Host::Cursor, "beforeReadFile") => ("Read".into(), pick(payload, &["file_path"])),
        _ => (tool_name(host, hook, payload)?, arguments(payload, "tool_input")),
    };
    event.tool = Some(tool);
    event.arguments = arguments;
    event.call_id = optional(payload, if host == Host::Telos { "call.id" } else { "tool_use_id" })?;
    if host == Host::Codex {
        patch::unify(event, optional(payload, "parent_tool_use_id")?);
    }
    Ok(())
}

/// The tool's name, with an MCP tool's as `mcp__server__tool`.
fn tool_name(host: Host, hook: &str, payload: &Value) -> Result<String, PayloadError> {
    let name = required(payload, "tool_name")?;
    let (server, tool) = match host {
        Host::Gemini if find(payload, "mcp_context").is_some() => (
            required(payload, "mcp_context.server_name")?,
            required(payload, "mcp_context.tool_name")?,
        ),
        Host::Cursor if hook == "beforeMCPExecution" || name.starts_with("MCP:") => (
            optional(payload, "mcp_server_name")?.unwrap_or_else(|| "unknown".to_owned()),
            name.strip_prefix("MCP:").unwrap_or(&name).to_owned(),
        ),
        _ => return Ok(name),
    };
    Ok(format!("mcp__{server}__{tool}"))
}

/// A call's arguments. Some hosts leave them out when there are none.
fn arguments(payload: &Value, path: &str) -> Value {
    find(payload, path).map_or_else(|| json!({}), |value| unwrapped(value).into_owned())
}

/// Cursor sends some objects as JSON inside a string.
fn unwrapped(value: &Value) -> Cow<'_, Value> {
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    parsed.filter(Value::is_object).map_or(Cow::Borrowed(value), Cow::Owned)
}

pub(super) fn raw_content(host: Host, payload: &Value) -> Cow<'_, Value> {
    let action = host.hook_name(payload).and_then(|hook| host.action(hook));
    let paths: &[&str] = match (action.unwrap_or_default(), host) {
        ("request", _) => &["prompt"],
        ("model_request", _) => &["llm_request.messages", "messages"],
        ("model_response" | "turn_finish", Host::Telos) => &["message"],
        ("model_response", _) => &["llm_response.candidates", "llm_response.text", "stop_response"],
        ("turn_finish", _) => &["last_assistant_message", "prompt_response", "stop_response"],
        (TOOL_RESULT, Host::Telos) => &["result.content"],
        (TOOL_RESULT, Host::Gemini) => &["tool_response.llmContent", "tool_response"],
        (TOOL_RESULT, Host::Cursor) => &["tool_output", "error_message"],
        (TOOL_RESULT, _) => &["tool_response", "error"],
        _ => &[],
    };
    match paths.iter().find_map(|path| find(payload, path)) {
        Some(content) if host == Host::Cursor && action == Some(TOOL_RESULT) => unwrapped(content),
        Some(content) => Cow::Borrowed(content),
        None => Cow::Owned(Value::Null),
    }
}

/// What else rules may want to know, under the same keys for every host.
fn context(host: Host, hook: &str, action: &str, payload: &Value) -> Value {
    let text = |path: &str| find(payload, path).and_then(Value::as_str);
    let is_true = |path: &str| find(payload, path) == Some(&Value::Bool(true));
    let mut context = Map::new();
    let mut put = |key: &str, value: Option<Value>| {
        context.extend(value.map(|value| (key.to_owned(), value)));
    };
    put("permission_mode", text("permission_mode").map(Value::from));
    put("subagent", text("agent_type").or(text("agent_id")).map(Value::from));
    put("tool_category", text("tool_category").map(Value::from));
    match action {
        "session_start" => {
            let source = text(if host == Host::Telos { "mode" } else { "source" });
            // Compacting goes on with the same conversation; clearing starts another.
            let resumed = matches!(source, Some("resume" | "compact"));
            put("mode", Some(json!(if resumed { "resume" } else { "create" })));
            put("message_count", find(payload, "message_count").cloned());
        }
        "request" => {
            let notice = text("prompt").is_some_and(|text| text.starts_with("<task-notification>"));
            let from_host = host == Host::ClaudeCode && notice;
            put("speaker", Some(json!(if from_host { "host" } else { "user" })));
        }
        TOOL_RESULT => {
            let failed = hook.ends_with("Failure")
                || ["tool_error", "result.is_error", "tool_response.isError"]
                    .into_iter()
                    .any(is_true)
                || find(payload, "tool_response.error").is_some();
            put("is_error", Some(json!(failed)));
        }
        _ => {}
    }
    if host == Host::Telos {
        put("turn_id", find(payload, "turn_id").cloned());
        put("iteration", find(payload, "iteration").cloned());
    }
    if context.is_empty() { Value::Null } else { Value::Object(context) }
}
