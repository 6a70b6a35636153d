//! One call of the hook: what the host sent, and from which point.

use hosts::{Host, Surroundings};
use policy::{Event, TOOL_CALL};
use serde_json::{Value, json};

use super::{
    copilot,
    payload::{self, ReadFault},
};
use crate::{
    error::{Context, Error, Result},
    files,
};

/// Within what the server takes for a session or a tool.
const MAX_NAME: usize = 256;

pub(super) struct HookCall {
    /// The host that sent the payload.
    pub(super) host: Host,
    /// The host on the command line, whose agent is asked.
    pub(super) configured_host: Host,
    pub(super) payload: Value,
    /// Why the payload cannot be judged, if it was not read whole.
    fault: Option<String>,
}

impl HookCall {
    pub(super) fn from_stdin(configured_host: Host) -> Self {
        let (mut payload, fault) = payload::read(std::io::stdin().lock());
        let host = match configured_host.sender(&payload) {
            // Without a transcript, VS Code's payloads about no tool are like Copilot CLI's.
            Host::Copilot
                if configured_host == Host::VsCode
                    && payload.get("tool_name").is_none()
                    && std::env::var_os("COPILOT_CLI").is_none() =>
            {
                Host::VsCode
            }
            host => host,
        };
        if host == Host::Copilot {
            copilot::add_mcp_servers(&mut payload);
        }
        let mut call = Self { host, configured_host, payload, fault: None };
        call.fault = match fault {
            // Output may hold any bytes, but a call must be judged exactly as it will run.
            Some(ReadFault::Bytes(_)) if call.action() != TOOL_CALL => None,
            Some(ReadFault::Bytes(error) | ReadFault::Body(error)) => Some(error.to_string()),
            None => None,
        };
        call
    }

    /// Stands in for a payload that could not be read, which is answered as a tool call.
    pub(super) fn unread(host: Host) -> Self {
        Self { host, configured_host: host, payload: Value::Null, fault: None }
    }

    /// The host's name for this point; the one before a tool, unless the payload names a known one.
    pub(super) fn hook(&self) -> &str {
        let named = self.host.hook_name(&self.payload);
        named
            .filter(|hook| self.host.action(hook).is_some())
            .unwrap_or(self.host.spec().before_tool)
    }

    pub(super) fn action(&self) -> &'static str {
        self.host.action(self.hook()).unwrap_or(TOOL_CALL)
    }

    /// The host's own name for the tool, or nothing.
    pub(super) fn tool(&self) -> &str {
        self.text(&["tool_name", "toolName"]).unwrap_or_default()
    }

    pub(super) fn session(&self) -> Option<&str> {
        self.text(&["conversation_id", "session_id", "sessionId"])
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.payload[key].as_str())
    }

    /// Stands in the log for an event that cannot be sent, and is denied for `fault`.
    pub(super) fn placeholder_event(&self, fault: &Error) -> Event {
        let name = |name: &str| (1..=MAX_NAME).contains(&name.len()).then(|| name.to_owned());
        Event {
            action: Some(self.action().to_owned()),
            client: Some(self.host.name().to_owned()),
            session: self.session().and_then(name),
            tool: name(self.tool()),
            context: json!({"hook": self.hook(), "unreadable": fault.to_string()}),
            ..Event::default()
        }
    }

    pub(super) fn event(&self) -> Result<Option<Event>> {
        if let Some(fault) = &self.fault {
            return Err(Error::new(fault));
        }
        let text = |path: std::path::PathBuf| path.into_os_string().into_string().ok();
        let project = self.host.project_variable().and_then(|name| std::env::var(name).ok());
        let surroundings = Surroundings {
            cwd: std::env::current_dir().ok().and_then(text),
            project: project.filter(|project| !project.is_empty()),
            home: files::home().ok().and_then(text),
        };
        self.host.event(&self.payload, &surroundings).context("the payload cannot be judged")
    }
}
