//! What a host can carry out at each of its points. The engine, the log and the hook all ask here,
//! so that they agree on what happened.

use std::mem::discriminant;

use effects::{Event, TOOL_CALL, TOOL_RESULT};
use serde_json::Value;

use crate::{
    Host,
    known::{claude_code::SKILL_SHELL, cursor::CURSOR_READ},
    spec::{Denial, Rewrites},
};

/// What the host that sent an event can do about it.
#[derive(Debug, Clone, Copy)]
pub struct Abilities<'a> {
    host: Host,
    hook: &'a str,
    sent: &'a Event,
}

/// The key of `context` by which a hook says that somebody can answer its host's own prompt.
pub const OWN_PROMPT: &str = "own_prompt";

/// How a host's own prompt can stand in for the queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnPrompt {
    /// A hook runs while it shows, and can close it with the queue's answer.
    Races,
    /// Only the person at it can close it.
    Alone,
}

/// Why a hook or the gateway left the payload out of `event`, if it did. Such an event is denied.
pub fn fault_of(event: &Event) -> Option<&str> {
    let fault = event.context.get("unreadable")?.as_str()?;
    (Abilities::of(event).is_some() || event.client.as_deref() == Some(effects::GATEWAY))
        .then_some(fault)
}

impl<'a> Abilities<'a> {
    /// None for an event that no hook made. Whoever sent that carries out every verdict.
    pub fn of(sent: &'a Event) -> Option<Self> {
        let host = Host::from_name(sent.client.as_deref()?)?;
        Some(Self { host, hook: sent.context.get("hook")?.as_str()?, sent })
    }

    /// The host.
    pub fn host(self) -> Host {
        self.host
    }

    /// Why the host cannot use these `arguments` and this `content` for its own, if it cannot.
    pub fn objection_to(self, arguments: &Value, content: &Value) -> Option<String> {
        let is_possible = if self.sent.action() == TOOL_CALL {
            *arguments == self.sent.arguments || self.can_change_call(arguments)
        } else {
            *content == self.sent.content || self.can_change_content(content)
        };
        let host = self.host.title();
        (!is_possible).then(|| format!("it must be rewritten, and {host} cannot do that here"))
    }

    /// How the host would put the call to a person who sits at it, if it would.
    pub fn own_prompt(self) -> Option<OwnPrompt> {
        let context = &self.sent.context;
        let prompts = matches!(
            context["permission_mode"].as_str(),
            Some("default" | "acceptEdits" | "auto-edit" | "auto_edit" | "plan" | "auto")
        );
        // A yes to these is an answer to the model's question, and not to an ask.
        let tool = self.sent.tool.as_deref().unwrap_or_default();
        let is_question = self.host.spec().questions.contains(&tool);
        match (self.host, self.hook) {
            _ if is_question || self.sent.session.is_none() => None,
            // The prompt of a subagent in the background does not show until its hooks have ended.
            (Host::ClaudeCode, "PreToolUse") if prompts => Some(match context.get("subagent") {
                Some(_) => OwnPrompt::Alone,
                None => OwnPrompt::Races,
            }),
            (Host::Gemini, "BeforeTool") => Some(OwnPrompt::Alone),
            // It denies what a subagent in the background would ask.
            (Host::Qwen, "PreToolUse") if prompts && context.get("subagent").is_none() => {
                Some(OwnPrompt::Alone)
            }
            _ => None,
        }
    }

    /// What comes of denying the event.
    pub fn denial(self) -> Denial {
        let holds = match (self.sent.action(), self.host) {
            (TOOL_CALL, _) | (_, Host::Telos) => true,
            (TOOL_RESULT, Host::Cursor) => self.hook == CURSOR_READ || self.is_cursor_mcp_result(),
            (TOOL_RESULT, host) if self.is_failure() => return host.spec().failure_denial,
            (TOOL_RESULT, host) => return host.spec().result_denial,
            ("session_start", host) => return host.spec().session_denial,
            ("model_response" | "turn_finish", Host::DockerAgent) => false,
            ("turn_finish", _) => self.sent.context["continued"] != true,
            _ => true,
        };
        if holds { Denial::Holds } else { Denial::OnlyReported }
    }

    fn can_change_call(self, new: &Value) -> bool {
        let (Some(old), Some(new)) = (self.sent.arguments.as_object(), new.as_object()) else {
            return false;
        };
        let removes_nothing = old.keys().all(|key| new.contains_key(key));
        let is_at_a_point_that_can = match (self.host, self.hook) {
            // A file that a prompt attaches is read with no call to change.
            (host, hook) if host.action(hook) == Some("request") => false,
            (Host::ClaudeCode, hook) => hook != SKILL_SHELL,
            (Host::DockerAgent, hook) => matches!(hook, "tool_input_transform" | "pre_tool_use"),
            (Host::Cursor, hook) => {
                let mut changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
                hook == "preToolUse" && changed.all(|(key, value)| self.cursor_applies(key, value))
            }
            _ => true,
        };
        let keeps_its_type = |(key, value): (&String, &Value)| {
            old.get(key).map(discriminant) == Some(discriminant(value))
        };
        is_at_a_point_that_can
            && match self.host.spec().rewrites {
                Rewrites::Never => false,
                Rewrites::Whole => true,
                Rewrites::Merged => removes_nothing,
                Rewrites::Checked => removes_nothing && new.iter().all(keeps_its_type),
            }
    }

    /// Cursor takes a few keys of each built-in tool's input, and passes over the rest in silence.
    fn cursor_applies(self, key: &str, value: &Value) -> bool {
        match (self.sent.tool.as_deref().unwrap_or_default(), key) {
            ("Shell", "command" | "cwd")
            | ("Read" | "Write" | "Delete" | "List" | "ReadLints" | "Grep", "file_path")
            | ("Grep", "pattern")
            | ("Fetch", "url")
            | ("ListMcpResources", "server")
            | ("FetchMcpResource", "server" | "uri" | "download_path") => value.is_string(),
            // A shell in the background has none, and takes none.
            ("Shell", "timeout") => value.is_u64() && self.sent.arguments.get(key).is_some(),
            (tool, _) => tool.starts_with("mcp__"),
        }
    }

    fn can_change_content(self, new: &Value) -> bool {
        let lines = |text: &Value| text.as_str().map(|text| text.split('\n').count());
        match (self.host, self.sent.action()) {
            (Host::Telos, _) => false,
            (Host::Cursor, TOOL_RESULT) => self.is_cursor_mcp_result(),
            (_, TOOL_RESULT) => !self.is_failure() && self.denial() == Denial::Holds,
            // Only text that keeps its lines can be dealt back to the messages that it came from.
            (Host::DockerAgent, "model_request") => lines(&self.sent.content) == lines(new),
            _ => false,
        }
    }

    fn is_failure(self) -> bool {
        self.hook.ends_with("Failure")
    }

    fn is_cursor_mcp_result(self) -> bool {
        self.hook == "postToolUse"
            && self.sent.tool.as_deref().is_some_and(|tool| tool.starts_with("mcp__"))
    }
}
