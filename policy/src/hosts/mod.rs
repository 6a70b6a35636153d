//! Reads what agent hosts send to their hooks, and says how to install a hook in each.
//!
//! ```
//! use countersign_policy::hosts::{Host, Surroundings};
//!
//! let payload = serde_json::json!({
//!     "hook_event_name": "BeforeTool", "session_id": "s1", "cwd": "/srv/app",
//!     "tool_name": "read_file", "tool_input": {"file_path": "README.md"}
//! });
//! let host = Host::detect(&payload).unwrap();
//! let event = host.event(&payload, &Surroundings::default()).unwrap().unwrap();
//! assert_eq!((host, event.action()), (Host::Gemini, "tool_call"));
//! ```

mod fields;
mod patch;
mod read;
mod settings;
mod text;

use std::fmt;

use serde_json::Value;

use crate::Event;

pub use patch::heredoc_for_patch;
pub use settings::{HOOK_DEADLINE_SECONDS, HOST_TIMEOUT_SECONDS};
pub use text::with_text;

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
    /// Docker's agent runtime.
    DockerAgent,
    /// The telos runtime, and anything else that speaks its policy protocol.
    Telos,
}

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

/// Why a payload is not one that its host would send.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PayloadError {
    /// The payload is a list, a string or the like.
    #[error("the payload is not a JSON object")]
    NotAnObject,
    /// A field is missing or has another type.
    #[error("the payload needs `{field}`, as {expected}")]
    Field {
        /// The field's name.
        field: &'static str,
        /// What it should hold.
        expected: &'static str,
    },
    /// The payload is about a tool, at a point that the host is not known to have.
    #[error("`{hook}` is not a {host} hook that Countersign knows")]
    UnknownHook {
        /// The host that the payload was read as.
        host: Host,
        /// The name in the payload.
        hook: String,
    },
}

impl Host {
    /// Every host.
    pub const ALL: [Self; 6] =
        [Self::ClaudeCode, Self::Codex, Self::Gemini, Self::Cursor, Self::DockerAgent, Self::Telos];

    /// The name on the command line and in an event's `client`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::Cursor => "cursor",
            Self::DockerAgent => "docker-agent",
            Self::Telos => "telos",
        }
    }

    /// The name that people know the host by.
    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
            Self::Cursor => "Cursor",
            Self::DockerAgent | Self::Telos => self.name(),
        }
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
        let hook = payload.get("hook_event_name")?.as_str()?;
        let has = |key: &str| payload.get(key).is_some();
        let transcript = payload.get("transcript_path").and_then(Value::as_str).unwrap_or("");
        Some(if has("cursor_version") || has("conversation_id") {
            Self::Cursor
        } else if hook.contains('_') || hook == "stop" {
            Self::DockerAgent
        } else if hook.starts_with(char::is_lowercase) {
            Self::Cursor
        } else if hook.starts_with("Before") || hook.starts_with("After") || has("timestamp") {
            Self::Gemini
        } else if has("turn_id") || transcript.contains(".codex") {
            Self::Codex
        } else {
            Self::ClaudeCode
        })
    }

    /// The host's own name for the point at which it sent `payload`, such as `PreToolUse`.
    pub fn hook_name(self, payload: &Value) -> Option<&str> {
        payload.get(self.hook_key())?.as_str()
    }

    /// The action that Countersign judges at the host's point `hook`, if any.
    pub fn action(self, hook: &str) -> Option<&'static str> {
        settings::points(self).iter().find(|point| point.hook == hook).map(|point| point.action)
    }

    /// The event that `payload` stands for; none at a point where there is nothing to judge.
    ///
    /// A lifecycle event's `content` is plain text for every host, so that one rule reads them all;
    /// [`with_text`] puts rewritten text back into the host's shape.
    pub fn event(
        self,
        payload: &Value,
        surroundings: &Surroundings,
    ) -> Result<Option<Event>, PayloadError> {
        read::event(self, payload, surroundings)
    }

    /// The part of `payload` that the event's `content` is the text of.
    pub fn raw_content(self, payload: &Value) -> Value {
        read::raw_content(self, payload).into_owned()
    }

    /// The `hooks` object of the host's settings, which runs `command` at every point, fails closed
    /// and allows [`HOST_TIMEOUT_SECONDS`].
    ///
    /// `command` is a shell line such as `countersign hook codex`; its `--deadline` is added here.
    /// `status` is shown while the hook runs, by hosts that can.
    pub fn hook_settings(self, command: &str, status: Option<&str>) -> Value {
        settings::hooks(self, command, status)
    }

    fn hook_key(self) -> &'static str {
        if self == Self::Telos { "point" } else { "hook_event_name" }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
