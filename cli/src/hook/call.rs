//! One call of the hook: what the host sent, and from which point.

use policy::hosts::{Host, Surroundings};
use policy::{Event, TOOL_CALL};
use serde_json::Value;

use crate::error::{Context, Result};
use crate::files;

pub(super) struct Call {
    /// The host that sent the payload.
    pub(super) host: Host,
    /// The host on the command line, whose agent is asked.
    pub(super) configured_host: Host,
    pub(super) payload: Value,
}

impl Call {
    /// The call, and whether its payload is whole.
    pub(super) fn from_stdin(configured_host: Host) -> (Self, Result<()>) {
        let (payload, whole) = super::payload::read(std::io::stdin().lock());
        // Cursor also runs the hooks in Claude Code's settings, so either may get either's payload.
        let host = match (configured_host, Host::detect(&payload)) {
            (Host::ClaudeCode, Some(Host::Cursor)) => Host::Cursor,
            (Host::Cursor, Some(Host::ClaudeCode)) => Host::ClaudeCode,
            _ => configured_host,
        };
        (Self { host, configured_host, payload }, whole)
    }

    /// Stands in for a payload that could not be read, which is answered as a tool call.
    pub(super) fn unread(host: Host) -> Self {
        Self { host, configured_host: host, payload: Value::Null }
    }

    /// The host's name for this point; the one before a tool, unless the payload names a known one.
    pub(super) fn hook(&self) -> &str {
        let named = self.host.hook_name(&self.payload);
        named.filter(|hook| self.host.action(hook).is_some()).unwrap_or(match self.host {
            Host::Gemini => "BeforeTool",
            Host::Cursor => "preToolUse",
            Host::DockerAgent => "tool_guard",
            Host::Telos => "tool_before_invoke",
            _ => "PreToolUse",
        })
    }

    pub(super) fn action(&self) -> &'static str {
        self.host.action(self.hook()).unwrap_or(TOOL_CALL)
    }

    /// The host's own name for the tool, or nothing.
    pub(super) fn tool(&self) -> &str {
        self.payload["tool_name"].as_str().unwrap_or_default()
    }

    pub(super) fn event(&self) -> Result<Option<Event>> {
        let text = |path: std::path::PathBuf| path.into_os_string().into_string().ok();
        let project = project_variable(self.host).and_then(|name| std::env::var(name).ok());
        let surroundings = Surroundings {
            cwd: std::env::current_dir().ok().and_then(text),
            project: project.filter(|project| !project.is_empty()),
            home: files::home().ok().and_then(text),
        };
        self.host.event(&self.payload, &surroundings).context("the payload cannot be judged")
    }
}

/// The environment variable in which `host` names the project.
pub(crate) fn project_variable(host: Host) -> Option<&'static str> {
    match host {
        Host::ClaudeCode => Some("CLAUDE_PROJECT_DIR"),
        Host::Gemini => Some("GEMINI_PROJECT_DIR"),
        Host::Cursor => Some("CURSOR_PROJECT_DIR"),
        _ => None,
    }
}
