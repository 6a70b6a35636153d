//! Claude Code writes a line for each message. A call and its result are blocks in two of them.

use std::path::Path;

use hosts::Host;
use serde_json::{Value, json};

use super::{
    Format, owned,
    pending::{Mention, Pending},
    start_of, take, take_list, text,
};
use crate::{
    call::{Fate, Request},
    scan::{Keep, Members, START},
};

pub(super) const WANTED: Members = &[
    ("message", Keep::Only(&[("content", Keep::Only(BLOCK))])),
    ("cwd", Keep::Whole),
    ("gitBranch", Keep::Whole),
    ("agentId", START),
    ("attributionAgent", START),
    ("toolDenialKind", START),
    ("permissionDecision", Keep::Only(&[("decision", START)])),
];

const BLOCK: Members = &[
    ("type", START),
    ("id", START),
    ("name", Keep::Whole),
    ("input", Keep::Whole),
    ("tool_use_id", START),
    ("is_error", Keep::Whole),
    ("content", Keep::Only(&[("text", START)])),
];

/// What an error says of a refusal, in versions that record no decision.
const REFUSALS: [&str; 9] = [
    "The user doesn't want to",
    "Permission to use",
    "Permission for this",
    "requested permissions to",
    "requires approval",
    "denied by your permission settings",
    "was blocked",
    "blocked by hook",
    "PreToolUse",
];

pub(super) struct ClaudeCode;

impl Format for ClaudeCode {
    fn read(&mut self, mut record: Value, pending: &mut Pending<'_>) {
        if pending.session().is_none_or(|session| session.project.is_none()) {
            let project = owned(&record, "cwd").map(|cwd| project_of(pending.file, cwd));
            pending.begin(Host::ClaudeCode, owned(&record, "sessionId"), project);
        }
        let blocks = record.get_mut("message").map(|message| take_list(message, "content"));
        for mut block in blocks.into_iter().flatten() {
            match text(&block, "type") {
                "tool_use" => {
                    let request = Request {
                        tool: text(&block, "name").to_owned(),
                        arguments: take(&mut block, "input").unwrap_or_else(|| json!({})),
                        cwd: owned(&record, "cwd"),
                        branch: owned(&record, "gitBranch").filter(|branch| branch != "HEAD"),
                        subagent: owned(&record, "attributionAgent").or(owned(&record, "agentId")),
                    };
                    let timestamp = text(&record, "timestamp");
                    pending.open(Mention { id: text(&block, "id"), timestamp }, request);
                }
                "tool_result" => pending
                    .close(text(&block, "tool_use_id"), |call| fate(&call.tool, &block, &record)),
                _ => {}
            }
        }
    }
}

/// A subagent may start below the project. The transcript's folder is named after the project itself.
fn project_of(file: &Path, cwd: String) -> String {
    let names_folder = |project: &&str| {
        let name = project.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        file.iter().any(|part| *part == *name)
    };
    let project = Path::new(&cwd).ancestors().filter_map(Path::to_str).find(names_folder);
    project.map(str::to_owned).unwrap_or(cwd)
}

fn fate(tool: &str, result: &Value, record: &Value) -> Fate {
    let said = start_of(&result["content"]);
    let has_exited = ["Exit code", "Command timed out"].iter().any(|it| said.starts_with(it));
    if result["is_error"] != true || has_exited {
        return Fate::Ran;
    }
    match text(&record["permissionDecision"], "decision") {
        "accept" if tool == "Bash" || tool.starts_with("mcp__") => Fate::Ran,
        "accept" => Fate::Unknown,
        "reject" => Fate::Refused,
        _ if record["toolDenialKind"].is_string() => Fate::Refused,
        _ if REFUSALS.iter().any(|refusal| said.contains(refusal)) => Fate::Refused,
        _ => Fate::Unknown,
    }
}
