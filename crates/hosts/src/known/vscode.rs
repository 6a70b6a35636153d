//! The agent in VS Code's chat.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Denial, Entry, HooksFile, Point, Rewrites, Spec, at, usual};

const POINTS: &[Point] = &[
    at("SessionStart", "session_start"),
    at("UserPromptSubmit", "request"),
    at("PreToolUse", TOOL_CALL),
    at("PostToolUse", TOOL_RESULT),
    at("Stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    hooks_file: Some(HooksFile {
        folder: ".copilot",
        name: "hooks/countersign-vscode.json",
        project_folder: Some(".github"),
    }),
    borrowers: &[Client::Copilot],
    entry: Entry::Handler("command", "timeout"),
    mcp_names: Some(("mcp_", "_")),
    prompts: true,
    questions: &[
        "vscode_askQuestions",
        "vscode_get_confirmation",
        "vscode_get_confirmation_with_options",
        "vscode_get_terminal_confirmation",
        "vscode_reviewPlan",
    ],
    sandbox_exit: Some("requestUnsandboxedExecution"),
    rewrites: Rewrites::Checked,
    result_denial: Denial::StopsTurn,
    ..usual(Client::VsCode, "VS Code", POINTS)
};
