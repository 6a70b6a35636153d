//! `countersign hook`

mod answers;
mod copilot;
mod distance;
mod facts;
mod failures;
mod large;
mod local;
mod logged;
mod nested;
mod other_hosts;
mod outages;
mod paths;
mod payloads;
mod terminal;
mod waiting;

use serde_json::{Value, json};

use crate::support::{Machine, payload};

/// A machine whose hooks judge with a profile file.
struct Offline(Machine);

impl Offline {
    /// `rules` are YAML list items; whatever they leave open is allowed.
    fn with_rules(rules: &str) -> Self {
        Self::with_profile(&format!("default: allow\nrules:\n{rules}\n"))
    }

    fn with_profile(profile: &str) -> Self {
        let machine = Machine::new();
        machine.write("~/p.yaml", profile);
        Self(machine)
    }

    #[track_caller]
    fn answer(&self, host: &str, payload: &Value) -> Value {
        let profile = self.0.path("~/p.yaml");
        self.0
            .run(&["hook", host, "--profile", profile.to_str().unwrap()], payload.to_string())
            .json()
    }

    /// The answer to a captured payload, by the hook of the host that sent it.
    #[track_caller]
    fn captured(&self, name: &str) -> Value {
        self.answer(name.split('.').next().unwrap(), &payload(name))
    }
}

/// `base` with the fields of `changes`.
fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn bash(command: &str) -> Value {
    with(payload("claude-code.PreToolUse.Bash"), json!({"tool_input": {"command": command}}))
}

fn permission(answer: &Value) -> &str {
    answer["hookSpecificOutput"]["permissionDecision"].as_str().unwrap_or("none")
}

fn permission_reason(answer: &Value) -> &Value {
    &answer["hookSpecificOutput"]["permissionDecisionReason"]
}

fn cursor(hook: &str, fields: Value) -> Value {
    let common = json!({"hook_event_name": hook, "conversation_id": "c1", "cursor_version": "3.0", "workspace_roots": ["/srv/app"]});
    with(common, fields)
}

fn vscode(hook: &str, fields: Value) -> Value {
    let common = json!({"hook_event_name": hook, "session_id": "s1", "cwd": "/srv/app",
        "timestamp": "2026-02-09T10:30:00.000Z", "transcript_path": "/tmp/s1.jsonl"});
    with(common, fields)
}

fn vscode_call(tool: &str, input: Value) -> Value {
    vscode("PreToolUse", json!({"tool_name": tool, "tool_input": input, "tool_use_id": "t1"}))
}

fn docker(hook: &str, fields: Value) -> Value {
    with(json!({"hook_event_name": hook, "session_id": "s1", "cwd": "/srv/app"}), fields)
}
