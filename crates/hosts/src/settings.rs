//! The settings that install a hook.

use effects::{TOOL_CALL, TOOL_RESULT};
use serde_json::{Map, Value, json};

use crate::{
    Host,
    spec::{Entry, Point, TimeoutUnit},
};

impl Host {
    /// The `hooks` object of the host's settings, which runs `command` at every point, fails closed
    /// and allows [`HOST_TIMEOUT_SECONDS`].
    ///
    /// `command` is a shell line such as `countersign hook codex`; its `--deadline` is added here.
    /// `status` is shown while the hook runs, by hosts that can.
    pub fn hook_settings(self, command: &str, status: Option<&str>) -> Value {
        hooks(self, command, status)
    }
}

/// How long an installed hook may run before its host gives up on it: a day.
pub const HOST_TIMEOUT_SECONDS: u32 = 86_400;
/// When an installed hook stops waiting and denies, safely before [`HOST_TIMEOUT_SECONDS`].
pub const HOOK_DEADLINE_SECONDS: u32 = HOST_TIMEOUT_SECONDS - 60;

fn hooks(host: Host, command: &str, status: Option<&str>) -> Value {
    let deadline = HOOK_DEADLINE_SECONDS.min(host.spec().longest_deadline);
    let command = format!("{command} --deadline {deadline}");
    let entries = host
        .spec()
        .points
        .iter()
        .filter(|point| point.installed)
        .map(|point| (key(host, point.hook), json!([entry(host, point, &command, status)])));
    Value::Object(entries.collect::<Map<_, _>>())
}

/// A telos plugin names its points in camel case.
fn key(host: Host, hook: &str) -> String {
    if host != Host::Telos {
        return hook.to_owned();
    }
    let mut words = hook.split('_');
    let mut key = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        key.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        key.extend(letters);
    }
    key
}

fn entry(host: Host, point: &Point, command: &str, status: Option<&str>) -> Value {
    // Blocking the end of a turn continues it, so a broken hook would loop for ever; and blocking a
    // prompt of the host's would answer it.
    let fails_closed = point.action != "turn_finish" && point.hook != "PermissionRequest";
    let is_tool = matches!(point.action, TOOL_CALL | TOOL_RESULT);
    let per_second = if host.spec().timeout_unit == TimeoutUnit::Seconds { 1 } else { 1000 };
    let timeout = HOST_TIMEOUT_SECONDS * per_second;
    let block = r#" || { echo "the Countersign hook failed" >&2; exit 2; }"#;
    let or_block = format!("{command}{}", if fails_closed { block } else { "" });
    let mut hook = json!({"type": "command", "command": command, "timeout": timeout});
    match host.spec().entry {
        Entry::GroupWithOnFailure => {
            if fails_closed {
                hook["onFailure"] = json!("block");
            }
            if let Some(status) = status.filter(|_| point.hook == "PreToolUse") {
                hook["statusMessage"] = json!(status);
            }
            json!({"hooks": [hook]})
        }
        Entry::Group => {
            if host == Host::Gemini {
                hook["name"] = json!("countersign");
            }
            hook["command"] = json!(or_block);
            json!({"hooks": [hook]})
        }
        Entry::Handler(line, limit) => json!({"type": "command", line: or_block, limit: timeout}),
        Entry::Cursor => {
            let defer = if point.hook == "preToolUse" { " --defer-mcp" } else { "" };
            let command = format!("{command}{defer}");
            json!({"command": command, "timeout": timeout, "failClosed": fails_closed})
        }
        Entry::DockerAgent => {
            if matches!(point.action, TOOL_CALL | "request" | "model_request") {
                hook["on_error"] = json!("block");
            }
            if is_tool { json!({"matcher": "*", "hooks": [hook]}) } else { hook }
        }
        Entry::Telos => json!({"name": "countersign", "command": "sh", "args": ["-c", command],
            "timeout": timeout}),
    }
}
