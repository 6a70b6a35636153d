//! The hosts, and how to tell which one sent a payload.

use std::fmt;

use serde_json::Value;

use crate::{known, spec::Spec};

/// A program that runs agents and offers hooks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Host {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex.
    Codex,
    /// Google's Gemini CLI.
    Gemini,
    /// The Cursor editor and its command-line agent.
    Cursor,
    /// GitHub Copilot CLI.
    Copilot,
    /// The agent in VS Code's chat.
    VsCode,
    /// Qwen Code.
    Qwen,
    /// OpenCode.
    OpenCode,
    /// Factory's Droid.
    Droid,
    /// Docker's agent runtime.
    DockerAgent,
    /// The telos runtime, and anything else that speaks its policy protocol.
    Telos,
}

impl Host {
    /// Every host.
    pub const ALL: [Self; 11] = [
        Self::ClaudeCode,
        Self::Codex,
        Self::Gemini,
        Self::Cursor,
        Self::Copilot,
        Self::VsCode,
        Self::Qwen,
        Self::OpenCode,
        Self::Droid,
        Self::DockerAgent,
        Self::Telos,
    ];

    /// What Countersign knows of the host.
    pub fn spec(self) -> &'static Spec {
        match self {
            Self::ClaudeCode => &known::claude_code::SPEC,
            Self::Codex => &known::codex::SPEC,
            Self::Gemini => &known::gemini::SPEC,
            Self::Cursor => &known::cursor::SPEC,
            Self::Copilot => &known::copilot::SPEC,
            Self::VsCode => &known::vscode::SPEC,
            Self::Qwen => &known::qwen::SPEC,
            Self::OpenCode => &known::opencode::SPEC,
            Self::Droid => &known::droid::SPEC,
            Self::DockerAgent => &known::docker_agent::SPEC,
            Self::Telos => &known::telos::SPEC,
        }
    }

    /// The name on the command line and in an event's `client`.
    pub fn name(self) -> &'static str {
        self.spec().client.name()
    }

    /// The name that people know the host by.
    pub fn title(self) -> &'static str {
        self.spec().title
    }

    /// The host called `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|host| host.name() == name)
    }

    /// The host that most likely sent `payload`; none if it is no hook's input, such as an event.
    pub fn detect(payload: &Value) -> Option<Self> {
        if Self::Telos.hook_name(payload).is_some() {
            return Some(Self::Telos);
        }
        let has = |key: &str| payload.get(key).is_some();
        let Some(hook) = payload["hook_event_name"].as_str() else {
            return match (has("hookEventName"), has("sessionId")) {
                (true, _) => Some(Self::VsCode),
                (_, true) => Self::Copilot.hook_name(payload).map(|_| Self::Copilot),
                _ => None,
            };
        };
        let transcript = payload.get("transcript_path").and_then(Value::as_str).unwrap_or("");
        Some(if has("cursor_version") || has("conversation_id") {
            Self::Cursor
        } else if hook.contains('.') {
            Self::OpenCode
        } else if hook.contains('_') || hook == "stop" {
            Self::DockerAgent
        } else if hook.starts_with(char::is_lowercase) {
            Self::Cursor
        } else if hook.starts_with("Before") || hook.starts_with("After") {
            Self::Gemini
        } else if has("timestamp") {
            Self::among_timestamped(hook, payload)
        } else if has("turn_id") || transcript.contains(".codex") {
            Self::Codex
        } else if transcript.contains("/.factory/") {
            Self::Droid
        } else {
            Self::ClaudeCode
        })
    }

    /// These hosts name their points as Claude Code does, which sends no `timestamp`.
    fn among_timestamped(hook: &str, payload: &Value) -> Self {
        let has = |key: &str| payload.get(key).is_some();
        if has("permission_mode") {
            Self::Qwen
        } else if !has("tool_use_id") && (!has("transcript_path") || has("stop_reason")) {
            Self::Copilot
        } else if Self::VsCode.action(hook).is_some()
            && payload.get("source").is_none_or(|source| source == "new")
        {
            Self::VsCode
        } else {
            Self::Gemini
        }
    }

    /// The host that sent `payload` to the hook in this one's settings, which others may run too.
    pub fn sender(self, payload: &Value) -> Self {
        let borrows = |host: &Self| self.spec().borrowers.contains(&host.spec().client);
        Self::detect(payload).filter(borrows).unwrap_or(self)
    }

    /// The host's own name for the point at which it sent `payload`, such as `PreToolUse`.
    pub fn hook_name(self, payload: &Value) -> Option<&str> {
        let named = |key: &str| payload.get(key)?.as_str();
        named(self.hook_key()).or_else(|| match self {
            Self::VsCode => named("hookEventName"),
            Self::Copilot => named("hookName").or_else(|| known::copilot::point_of(payload)),
            _ => None,
        })
    }

    /// The action that Countersign judges at the host's point `hook`, if any.
    pub fn action(self, hook: &str) -> Option<&'static str> {
        self.spec().points.iter().find(|point| point.hook == hook).map(|point| point.action)
    }

    /// The environment variable in which the host names the project.
    pub fn project_variable(self) -> Option<&'static str> {
        self.spec().project_variable
    }

    pub(crate) fn hook_key(self) -> &'static str {
        if self == Self::Telos { "point" } else { "hook_event_name" }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
