//! Claude Code.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Answers, Denial, Entry, Point, Rewrites, Spec, at, in_both, managed, usual};

/// Follows the results of one step, which have each had their own hook. It is the only point at which
/// Claude Code can be kept from reading a failed tool's output.
pub(crate) const TOOL_BATCH: &str = "PostToolBatch";
/// Stands before each shell line in one of Claude Code's skills or slash commands.
pub const SKILL_SHELL: &str = "PreSkillShellCommand";

const POINTS: &[Point] = &[
    at("SessionStart", "session_start"),
    at("UserPromptSubmit", "request"),
    at("PreToolUse", TOOL_CALL),
    at("PermissionRequest", TOOL_CALL),
    at("PostToolUse", TOOL_RESULT),
    at("Stop", "turn_finish"),
    at("PostToolUseFailure", TOOL_RESULT),
    at(TOOL_BATCH, TOOL_RESULT),
    at(SKILL_SHELL, TOOL_CALL),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("CLAUDE_PROJECT_DIR"),
    hooks_file: in_both(".claude", "settings.json"),
    folder_variable: Some(("CLAUDE_CONFIG_DIR", "")),
    managed_file: managed(
        "etc/claude-code",
        "Library/Application Support/ClaudeCode",
        "managed-settings.d/50-countersign.json",
    ),
    borrowers: &[Client::Cursor, Client::Copilot, Client::VsCode],
    entry: Entry::GroupWithOnFailure,
    default_deadline: 590,
    attachment_reader: Some(("Read", "file_path")),
    answers: Answers::ClaudeCode,
    prompts: true,
    questions: &["AskUserQuestion", "ExitPlanMode"],
    sandbox_exit: Some("dangerouslyDisableSandbox"),
    rewrites: Rewrites::Whole,
    result_denial: Denial::Holds,
    failure_denial: Denial::StopsTurn,
    ..usual(Client::ClaudeCode, "Claude Code", POINTS)
};
