//! Qwen Code. Its docs offer `updatedInput`, which the program passes over.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Denial, Point, Spec, TimeoutUnit, at, in_both, managed, usual};

const POINTS: &[Point] = &[
    at("SessionStart", "session_start"),
    at("UserPromptSubmit", "request"),
    at("PreToolUse", TOOL_CALL),
    at("PostToolUse", TOOL_RESULT),
    at("PostToolUseFailure", TOOL_RESULT),
    at("Stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("QWEN_PROJECT_DIR"),
    hooks_file: in_both(".qwen", "settings.json"),
    folder_variable: Some(("QWEN_HOME", "")),
    managed_file: managed("etc/qwen-code", "Library/Application Support/QwenCode", "settings.json"),
    reads_comments: true,
    timeout_unit: TimeoutUnit::BySize,
    // The part of it that waits for a hook gives up after a minute, and runs the call.
    default_deadline: 50,
    longest_deadline: 50,
    attachment_reader: Some(("read_file", "file_path")),
    prompts: true,
    questions: &["ask_user_question", "exit_plan_mode"],
    defers_feedback: true,
    resubmits_feedback: true,
    result_denial: Denial::Holds,
    failure_denial: Denial::StopsTurn,
    ..usual(Client::Qwen, "Qwen Code", POINTS)
};
