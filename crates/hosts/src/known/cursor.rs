//! Cursor. What it can change depends on the tool, which `abilities` goes into.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Answers, Entry, Point, Rewrites, Spec, at, in_both, managed, spare, usual};

/// Despite its name, it follows the read. It is the only point at which Cursor shows a file's text.
pub const CURSOR_READ: &str = "beforeReadFile";

const POINTS: &[Point] = &[
    at("sessionStart", "session_start"),
    at("beforeSubmitPrompt", "request"),
    at("preToolUse", TOOL_CALL),
    at("beforeMCPExecution", TOOL_CALL),
    spare("beforeShellExecution", TOOL_CALL),
    at(CURSOR_READ, TOOL_RESULT),
    at("postToolUse", TOOL_RESULT),
    at("postToolUseFailure", TOOL_RESULT),
    at("stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("CURSOR_PROJECT_DIR"),
    before_tool: "preToolUse",
    hooks_file: in_both(".cursor", "hooks.json"),
    managed_file: managed("etc/cursor", "Library/Application Support/Cursor", "hooks.json"),
    borrowers: &[Client::ClaudeCode],
    entry: Entry::Cursor,
    attachment_reader: Some(("Read", "file_path")),
    answers: Answers::Cursor,
    defers_feedback: true,
    rewrites: Rewrites::Merged,
    ..usual(Client::Cursor, "Cursor", POINTS)
};
