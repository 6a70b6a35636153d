//! From a host's payload to an event.

use std::borrow::Cow;

use effects::{Event, TOOL_CALL, TOOL_RESULT, is_built_in, lower_case};
use serde_json::{Map, Value, json};

use crate::{
    Host, PayloadError,
    fields::{any_of, find, optional, pick, required},
    known::{claude_code::TOOL_BATCH, copilot, cursor::CURSOR_READ},
    mcp_name, patch, text,
};

/// The key under which a hook adds the names of the host's MCP servers to a payload.
pub const MCP_SERVERS: &str = "mcp_servers";

/// What a hook knows from its own process, because no payload says it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Surroundings {
    /// The working directory, for a payload that names none.
    pub cwd: Option<String>,
    /// The project, from the host's environment.
    pub project: Option<String>,
    /// The user's home directory.
    pub home: Option<String>,
}

impl Host {
    /// The event that `payload` stands for; none at a point where there is nothing to judge.
    ///
    /// A lifecycle event's `content` is plain text for every host, so that one rule reads them all;
    /// [`crate::with_text`] puts rewritten text back into the host's shape.
    pub fn event(
        self,
        payload: &Value,
        surroundings: &Surroundings,
    ) -> Result<Option<Event>, PayloadError> {
        event(self, payload, surroundings)
    }

    /// The part of `payload` that the event's `content` is the text of.
    pub fn raw_content(self, payload: &Value) -> Value {
        raw_content(self, payload).into_owned()
    }

    /// The arguments of the call in `payload`, as they were sent.
    pub fn sent_arguments(payload: &Value) -> Value {
        arguments(
            payload,
            if payload.get("toolArgs").is_some() { "toolArgs" } else { "tool_input" },
        )
    }

    /// The `rewritten` arguments of the call in `payload`, under the names that the host sent.
    pub fn raw_arguments(self, payload: &Value, rewritten: Value) -> Value {
        match self {
            Self::DockerAgent => named_as_sent(payload, rewritten),
            Self::Copilot if Self::sent_arguments(payload).is_string() => {
                rewritten["input"].clone()
            }
            _ => rewritten,
        }
    }
}

pub(super) fn event(
    host: Host,
    payload: &Value,
    surroundings: &Surroundings,
) -> Result<Option<Event>, PayloadError> {
    if !payload.is_object() {
        return Err(PayloadError::NotAnObject);
    }
    let hook = match host.hook_name(payload).filter(|hook| !hook.is_empty()) {
        Some(hook) => hook.to_owned(),
        None => required(payload, host.hook_key())?,
    };
    let Some(action) = host.action(&hook) else {
        // Passing over a point that may stand before a tool would let the tool run unjudged.
        let about_a_tool = ["tool_name", "toolName", "call"].iter().any(|key| payload.get(key).is_some())
            // Copilot CLI's own prompt, about a call that has been judged.
            && !(host == Host::Copilot && hook == "permissionRequest");
        return if about_a_tool { Err(PayloadError::UnknownHook { host, hook }) } else { Ok(None) };
    };
    // Qwen Code submits an empty prompt along with each step's results.
    if hook == TOOL_BATCH || (host == Host::Qwen && action == "request" && payload["prompt"] == "")
    {
        return Ok(None);
    }
    let workspace = payload.pointer("/workspace_roots/0").and_then(Value::as_str);
    let project = surroundings.project.clone().or(workspace.map(str::to_owned));
    let mut event = Event {
        action: Some(action.to_owned()),
        client: Some(host.name().to_owned()),
        session: any_of(payload, &["conversation_id", "session_id", "sessionId"])?,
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
        (Host::Cursor, CURSOR_READ) => ("Read".into(), pick(payload, &["file_path"])),
        (Host::Copilot, _) => {
            copilot::own_call(tool_name(host, hook, payload)?, Host::sent_arguments(payload))
        }
        _ => (tool_name(host, hook, payload)?, Host::sent_arguments(payload)),
    };
    let ignores_case = host == Host::DockerAgent && is_built_in(&tool);
    event.arguments = if ignores_case { with_usual_names(arguments)? } else { arguments };
    event.tool = Some(tool);
    event.call_id = optional(payload, if host == Host::Telos { "call.id" } else { "tool_use_id" })?;
    if host == Host::Codex {
        patch::unify(event, optional(payload, "parent_tool_use_id")?);
    }
    Ok(())
}

const DOCKER_ARGUMENTS: &str = "cmd command cwd timeout path paths content edits query is_regex \
    excludePatterns urls format file line character new_name limit rev";

/// docker-agent's own tools take an argument's name in any letter case, and rules in only one.
fn with_usual_names(arguments: Value) -> Result<Value, PayloadError> {
    let Value::Object(sent) = arguments else { return Ok(arguments) };
    let mut usual = Map::new();
    for (name, value) in sent {
        let known = DOCKER_ARGUMENTS.split(' ').find(|it| lower_case(it) == lower_case(&name));
        let name = known.map_or(name, str::to_owned);
        if usual.insert(name.clone(), value).is_some() {
            return Err(PayloadError::Repeated(name));
        }
    }
    Ok(Value::Object(usual))
}

/// `rewritten`, with each argument that the call in `payload` has under the name that it has there.
pub(super) fn named_as_sent(payload: &Value, rewritten: Value) -> Value {
    let is_own_tool = payload["tool_name"].as_str().is_some_and(is_built_in);
    let (Value::Object(sent), Value::Object(new), true) =
        (arguments(payload, "tool_input"), &rewritten, is_own_tool)
    else {
        return rewritten;
    };
    let as_sent = |name| sent.keys().find(|sent| lower_case(sent) == lower_case(name));
    new.iter().map(|(name, value)| (as_sent(name).unwrap_or(name), value.clone())).collect()
}

/// The tool's name, with an MCP tool's as `mcp__server__tool`.
fn tool_name(host: Host, hook: &str, payload: &Value) -> Result<String, PayloadError> {
    let name = optional(payload, "toolName")?.map_or_else(|| required(payload, "tool_name"), Ok)?;
    if let Some((_, own)) = host.spec().aliases.iter().find(|(alias, _)| *alias == name) {
        return Ok((*own).to_owned());
    }
    if let Some(form) = host.spec().mcp_names {
        let servers = payload[MCP_SERVERS].as_array().into_iter().flatten();
        // A server can be named so that one of the host's own tools looks like its.
        let servers =
            servers.filter_map(Value::as_str).filter(|_| !host.spec().client.has_tool(&name));
        return Ok(mcp_name::usual(&name, form, servers).unwrap_or(name));
    }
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

/// Cursor and Copilot CLI send some objects as JSON inside a string.
fn unwrapped(value: &Value) -> Cow<'_, Value> {
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    parsed.filter(Value::is_object).map_or(Cow::Borrowed(value), Cow::Owned)
}

pub(super) fn raw_content(host: Host, payload: &Value) -> Cow<'_, Value> {
    let action = host.hook_name(payload).and_then(|hook| host.action(hook));
    let paths: &[&str] = match (action.unwrap_or_default(), host) {
        ("request", _) => &["prompt", "steering_messages"],
        ("model_request", _) => &["llm_request.messages", "messages"],
        ("model_response" | "turn_finish", Host::Telos) => &["message"],
        ("model_response", _) => &["llm_response.candidates", "llm_response.text", "stop_response"],
        ("turn_finish", _) => &["last_assistant_message", "prompt_response", "stop_response"],
        (TOOL_RESULT, Host::Telos) => &["result.content"],
        (TOOL_RESULT, Host::Gemini | Host::Qwen) => {
            &["tool_response.llmContent", "tool_response", "error"]
        }
        (TOOL_RESULT, Host::Copilot) => {
            &["toolResult.textResultForLlm", "tool_result.text_result_for_llm", "error"]
        }
        (TOOL_RESULT, Host::Cursor) if host.hook_name(payload) == Some(CURSOR_READ) => {
            return Cow::Borrowed(&payload["content"]);
        }
        (TOOL_RESULT, Host::Cursor) => &["tool_output", "error_message"],
        (TOOL_RESULT, _) => &["tool_response", "error"],
        _ => &[],
    };
    match paths.iter().find_map(|path| find(payload, path)) {
        Some(content) if host == Host::Cursor && action == Some(TOOL_RESULT) => unwrapped(content),
        Some(Value::Object(result)) if host == Host::ClaudeCode && is_edit(payload) => {
            let shown = |key: &str, value: &Value| match key {
                "originalFile" | "original_file" | "updated_file" if value.is_string() => json!(""),
                _ => value.clone(),
            };
            Cow::Owned(result.iter().map(|(key, value)| (key, shown(key, value))).collect())
        }
        Some(content) => Cow::Borrowed(content),
        None => Cow::Owned(Value::Null),
    }
}

/// The result of an edit holds the whole file, which the model does not get.
fn is_edit(payload: &Value) -> bool {
    matches!(payload["tool_name"].as_str(), Some("Edit" | "MultiEdit" | "Write" | "NotebookEdit"))
}

/// What else rules may want to know, under the same keys for every host.
fn context(host: Host, hook: &str, action: &str, payload: &Value) -> Value {
    let text = |path: &str| find(payload, path).and_then(Value::as_str);
    let is_true = |path: &str| find(payload, path) == Some(&Value::Bool(true));
    let mut context = Map::new();
    let mut put = |key: &str, value: Option<Value>| {
        context.extend(value.map(|value| (key.to_owned(), value)));
    };
    put("hook", Some(json!(hook)));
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
            // Claude Code leaves `source` out of some payloads.
            let from_host = matches!(host, Host::ClaudeCode | Host::Qwen)
                && text("source").map_or(notice, |source| !matches!(source, "user" | "sdk"));
            put("speaker", Some(json!(if from_host { "host" } else { "user" })));
        }
        "turn_finish" => {
            let continued = is_true("stop_hook_active")
                || payload["loop_count"].as_u64().is_some_and(|count| count > 0);
            put("continued", Some(json!(continued)));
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
    Value::Object(context)
}
