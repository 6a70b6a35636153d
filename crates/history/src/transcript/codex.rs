//! Codex writes what the model sent and got, and beside that an item for what it carried out.
//!
//! Its hooks get other names and arguments than the model's, so these are turned into those.

use std::path::Path;

use effects::quoting::quoted_line;
use hosts::Host;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{
    Format, owned,
    pending::{Mention, Pending},
    start_of, take, text,
};
use crate::{
    call::{Fate, Request},
    scan::{Keep, Members, START},
};

pub(super) const WANTED: Members = &[("payload", Keep::Only(PAYLOAD))];

const PAYLOAD: Members = &[
    ("type", START),
    ("id", START),
    ("session_id", START),
    ("cwd", Keep::Whole),
    ("git", Keep::Only(&[("branch", Keep::Whole)])),
    ("call_id", START),
    ("name", Keep::Whole),
    ("namespace", Keep::Whole),
    ("arguments", Keep::Whole),
    ("input", Keep::Whole),
    ("action", Keep::Whole),
    ("output", Keep::Only(&[("text", START), ("content", START)])),
    ("item", Keep::Only(ITEM)),
];

const ITEM: Members = &[
    ("type", START),
    ("id", START),
    ("status", START),
    ("command", Keep::Whole),
    ("cwd", Keep::Whole),
    ("changes", Keep::Whole),
    ("server", Keep::Whole),
    ("tool", Keep::Whole),
    ("arguments", Keep::Whole),
];

/// No hook sees these. `exec` runs a script, whose own calls are items.
const UNHOOKED: [&str; 3] = ["write_stdin", "exec", "wait"];
/// How the ids of a script's calls start.
const IN_SCRIPT: &str = "exec-";
/// How the output of a tool that ran starts.
const OUTPUTS: [&str; 5] = ["Chunk ID:", "Exit code:", "Wall time:", "Success.", "{"];
const REFUSALS: [&str; 4] = ["rejected", "Rejected", "blocked by", "denied the action"];
const MCP_REFUSALS: [&str; 2] = ["user rejected MCP tool call", "user cancelled MCP tool call"];
const FAILURES: [&str; 4] = ["failed", "aborted", "unsupported", "approval policy is"];

#[derive(Default)]
pub(super) struct Codex {
    cwd: Option<String>,
    branch: Option<String>,
}

impl Format for Codex {
    fn read(&mut self, mut record: Value, pending: &mut Pending<'_>) {
        let Some(mut payload) = take(&mut record, "payload") else { return };
        if matches!(text(&record, "type"), "session_meta" | "turn_context") {
            self.cwd = owned(&payload, "cwd").or(self.cwd.take());
            self.branch = owned(&payload["git"], "branch").or(self.branch.take());
        }
        if pending.session().is_none_or(|session| session.project.is_none()) {
            let id = owned(&payload, "session_id").or(owned(&payload, "id"));
            let is_start = record["type"] == "session_meta";
            pending.begin(Host::Codex, id.filter(|_| is_start), self.cwd.clone());
        }
        let timestamp = text(&record, "timestamp");
        match text(&payload, "type") {
            "function_call" | "custom_tool_call" | "local_shell_call" => {
                if let Some(request) = self.request(&mut payload) {
                    pending.open(Mention { id: text(&payload, "call_id"), timestamp }, request);
                }
            }
            "function_call_output" | "custom_tool_call_output" => {
                pending.close(text(&payload, "call_id"), |_| fate(&payload["output"]));
            }
            "item_completed" => {
                let item = &payload["item"];
                let id = text(item, "id");
                if let Some(request) = id.starts_with(IN_SCRIPT).then(|| self.item(item)).flatten()
                {
                    pending.open(Mention { id, timestamp }, request);
                }
                match (text(item, "status"), text(item, "type")) {
                    ("declined", _) => pending.close(id, |_| Fate::Refused),
                    ("completed", _) | ("failed", "CommandExecution") => {
                        pending.close(id, |_| Fate::Ran)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

impl Codex {
    fn request(&self, payload: &mut Value) -> Option<Request> {
        let arguments = match ["arguments", "input", "action"].map(|key| take(payload, key)) {
            [Some(Value::String(text)), ..] => serde_json::from_str(&text).unwrap_or(json!({})),
            [_, Some(Value::String(input)), _] => json!({"input": input}),
            [arguments, input, action] => arguments.or(input).or(action).unwrap_or(json!({})),
        };
        let first = |keys: [&str; 2]| keys.iter().find_map(|key| arguments.get(key));
        let (namespace, name) = (text(payload, "namespace"), text(payload, "name"));
        Some(match (namespace, name) {
            _ if arguments.is_null() => return None,
            ("" | "functions", name) if UNHOOKED.contains(&name) => return None,
            (
                "" | "functions",
                "exec_command" | "shell" | "shell_command" | "container.exec" | "",
            ) => {
                let folder = first(["workdir", "working_directory"]).and_then(Value::as_str);
                self.shell(first(["cmd", "command"]).unwrap_or(&Value::Null), folder)
            }
            ("" | "functions", "apply_patch") => self.patch(text(&arguments, "input")),
            ("" | "functions", _) => self.call(name.to_owned(), arguments),
            _ if namespace.starts_with("mcp__") => {
                let [server, tool] = [namespace, name].map(|it| it.trim_matches('_'));
                self.call(format!("{server}__{tool}"), arguments)
            }
            _ => self.call(format!("{namespace}{name}"), arguments),
        })
    }

    fn item(&self, item: &Value) -> Option<Request> {
        Some(match text(item, "type") {
            "CommandExecution" => {
                let cwd = text(item, "cwd");
                let cwd = match cwd.strip_prefix("file://") {
                    Some(path) => percent_decode_str(path).decode_utf8_lossy(),
                    None => cwd.into(),
                };
                self.shell(&item["command"], Some(&cwd))
            }
            "FileChange" => {
                let changes = item["changes"].as_object()?.iter().map(header);
                self.patch(&format!("*** Begin Patch\n{}*** End Patch", String::from_iter(changes)))
            }
            "McpToolCall" => {
                let name = format!("mcp__{}__{}", text(item, "server"), text(item, "tool"));
                let arguments = item.get("arguments").filter(|it| !it.is_null()).cloned();
                self.call(name.replace('-', "_"), arguments.unwrap_or(json!({})))
            }
            _ => return None,
        })
    }

    /// `command` is a line, or a list of words.
    fn shell(&self, command: &Value, folder: Option<&str>) -> Request {
        let words = command.as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut request = match words.collect::<Vec<_>>()[..] {
            [] => self.call("Bash".into(), json!({"command": command})),
            ["apply_patch", patch] => self.patch(patch),
            [shell, "-c" | "-lc", line] if shell.ends_with("sh") => {
                self.call("Bash".into(), json!({"command": line}))
            }
            ref words => self.call("Bash".into(), json!({"command": quoted_line(words)})),
        };
        if let Some(folder) = folder.filter(|folder| !folder.is_empty()) {
            let has_drive = folder.get(1..2) == Some(":");
            let from = self.cwd.as_deref().filter(|_| !has_drive).unwrap_or_default();
            request.cwd = Path::new(from).join(folder).to_str().map(str::to_owned);
        }
        request
    }

    fn patch(&self, patch: &str) -> Request {
        self.call("apply_patch".into(), json!({"command": patch}))
    }

    fn call(&self, tool: String, arguments: Value) -> Request {
        let (cwd, branch) = (self.cwd.clone(), self.branch.clone());
        Request { tool, arguments, cwd, branch, subagent: None }
    }
}

/// The lines of a patch that name the file at `path`.
fn header((path, change): (&String, &Value)) -> String {
    match (text(change, "type"), text(change, "move_path")) {
        ("add", _) => format!("*** Add File: {path}\n"),
        ("delete", _) => format!("*** Delete File: {path}\n"),
        (_, "") => format!("*** Update File: {path}\n"),
        (_, new) => format!("*** Update File: {path}\n*** Move to: {new}\n"),
    }
}

fn fate(output: &Value) -> Fate {
    let said = start_of(output.get("content").unwrap_or(output));
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
    let is_output = OUTPUTS.iter().any(|start| said.starts_with(start));
    let last = text(&output[1], "text");
    if MCP_REFUSALS.iter().any(|it| said.contains(it) || last.contains(it)) {
        Fate::Refused
    } else if is_output && !has(&["\\naborted by user", "command rejected by user"]) {
        Fate::Ran
    } else if has(&REFUSALS) {
        Fate::Refused
    } else if has(&FAILURES) {
        Fate::Unknown
    } else {
        Fate::Ran
    }
}
