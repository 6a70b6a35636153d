//! A call, as a transcript has it.

use std::{
    hash::{BuildHasher, Hash},
    path::PathBuf,
    sync::Arc,
};

use hosts::{Host, Surroundings};
use policy::{Event, Machine, Timestamp};
use serde_json::{Value, json};

/// What the calls of one transcript share.
#[derive(Debug, Clone)]
pub(crate) struct Session {
    pub(crate) host: Host,
    pub(crate) id: String,
    pub(crate) project: Option<String>,
    pub(crate) home: Option<String>,
    pub(crate) file: PathBuf,
}

/// What became of a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Whatever its exit code.
    Ran,
    /// By the user, the host or a hook.
    Refused,
    /// The host could not carry it out, or the transcript does not say.
    Unknown,
}

/// All that a verdict can depend on, but the time and the session.
#[derive(Debug, Default, Hash)]
pub(crate) struct Request {
    /// As the host's hook would get them.
    pub(crate) tool: String,
    pub(crate) arguments: Value,
    pub(crate) cwd: Option<String>,
    pub(crate) branch: Option<String>,
    pub(crate) subagent: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) session: Arc<Session>,
    pub(crate) request: Request,
    pub(crate) at: Option<Timestamp>,
    pub(crate) fate: Fate,
}

impl Call {
    /// It is the same for calls that a profile with no memory and no clock judges alike.
    pub(crate) fn key(&self) -> u64 {
        let Session { host, project, home, .. } = &*self.session;
        fingerprint((host, project, home, &self.request))
    }

    /// The event that the hook would have made, for which the request is used up.
    pub(crate) fn take_event(&mut self) -> Option<Event> {
        let Request { tool, arguments, cwd, branch, subagent } = std::mem::take(&mut self.request);
        let Session { host, id, project, home, .. } = &*self.session;
        let hook = if *host == Host::Gemini { "BeforeTool" } else { "PreToolUse" };
        let mut payload = json!({"hook_event_name": hook, "session_id": id, "tool_name": tool});
        payload["tool_input"] = arguments;
        if let Some(subagent) = subagent {
            payload["agent_type"] = subagent.into();
        }
        let cwd = cwd.or_else(|| project.clone());
        let surroundings = Surroundings { cwd: None, project: None, home: home.clone() };
        let event = host.event(&payload, &surroundings).ok()??;
        let mut machine = Machine::default();
        machine.branch = branch;
        Some(Event { cwd, project: project.clone(), machine: Some(Box::new(machine)), ..event })
    }
}

pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Roughly the bytes of memory that `value` takes.
pub(crate) fn weight(value: &Value) -> usize {
    64 + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(members) => members.iter().map(|(key, it)| key.len() + weight(it)).sum(),
        _ => 0,
    }
}
