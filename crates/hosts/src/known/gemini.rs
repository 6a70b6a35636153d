//! Gemini CLI.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{
    Answers, Denial, Point, Rewrites, Spec, TimeoutUnit, at, in_both, managed, usual,
};

const POINTS: &[Point] = &[
    at("SessionStart", "session_start"),
    at("BeforeAgent", "request"),
    at("BeforeModel", "model_request"),
    at("AfterModel", "model_response"),
    at("BeforeTool", TOOL_CALL),
    at("AfterTool", TOOL_RESULT),
    at("AfterAgent", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("GEMINI_PROJECT_DIR"),
    before_tool: "BeforeTool",
    hooks_file: in_both(".gemini", "settings.json"),
    folder_variable: Some(("GEMINI_CLI_HOME", ".gemini")),
    managed_file: managed(
        "etc/gemini-cli",
        "Library/Application Support/GeminiCli",
        "settings.json",
    ),
    reads_comments: true,
    timeout_unit: TimeoutUnit::Milliseconds,
    default_deadline: 55,
    attachment_reader: Some(("read_file", "file_path")),
    answers: Answers::Gemini,
    questions: &["ask_user", "exit_plan_mode"],
    defers_feedback: true,
    resubmits_feedback: true,
    rewrites: Rewrites::Whole,
    result_denial: Denial::Holds,
    ..usual(Client::Gemini, "Gemini CLI", POINTS)
};
