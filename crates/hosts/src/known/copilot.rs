//! GitHub Copilot CLI.

use effects::{Client, TOOL_CALL, TOOL_RESULT};
use serde_json::{Value, json};

use crate::spec::{
    Answers, Denial, Entry, HooksFile, Point, Rewrites, Spec, at, managed, spare, usual,
};

const POINTS: &[Point] = &[
    at("sessionStart", "session_start"),
    at("userPromptSubmitted", "request"),
    at("preToolUse", TOOL_CALL),
    at("postToolUse", TOOL_RESULT),
    at("postToolUseFailure", TOOL_RESULT),
    at("agentStop", "turn_finish"),
    // The same points, for the hooks of Claude Code and VS Code.
    spare("SessionStart", "session_start"),
    spare("UserPromptSubmit", "request"),
    spare("PreToolUse", TOOL_CALL),
    spare("PostToolUse", TOOL_RESULT),
    spare("PostToolUseFailure", TOOL_RESULT),
    spare("Stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("COPILOT_PROJECT_DIR"),
    before_tool: "preToolUse",
    hooks_file: Some(HooksFile {
        folder: ".copilot",
        name: "hooks/countersign.json",
        project_folder: Some(".github"),
    }),
    folder_variable: Some(("COPILOT_HOME", "")),
    managed_file: managed(
        "etc/github-copilot",
        "etc/github-copilot",
        "policy.d/50-countersign.json",
    ),
    switches_file: Some("../settings.json"),
    borrowers: &[Client::VsCode],
    entry: Entry::Handler("bash", "timeoutSec"),
    mcp_names: Some(("", "-")),
    aliases: &[
        ("Bash", "bash"),
        ("Read", "view"),
        ("Write", "create"),
        ("Edit", "edit"),
        ("str_replace_editor", "edit"),
        ("Grep", "grep"),
        ("Glob", "glob"),
        ("WebFetch", "web_fetch"),
        ("WebSearch", "web_search"),
        ("AskUserQuestion", "ask_user"),
        ("TodoWrite", "update_todo"),
        ("Agent", "task"),
        ("Task", "task"),
    ],
    answers: Answers::Flat,
    prompts: true,
    questions: &["ask_user", "AskUserQuestion", "exit_plan_mode"],
    sandbox_exit: Some("requestSandboxBypass"),
    resubmits_feedback: true,
    rewrites: Rewrites::Whole,
    result_denial: Denial::Holds,
    ..usual(Client::Copilot, "Copilot CLI", POINTS)
};

/// Its own payloads do not name their point, which only their keys show.
pub(crate) fn point_of(payload: &Value) -> Option<&'static str> {
    let signs: [(&[&str], _); 6] = [
        (&["toolResult"], "postToolUse"),
        (&["toolName", "error"], "postToolUseFailure"),
        (&["toolName"], "preToolUse"),
        (&["stopReason"], "agentStop"),
        (&["prompt"], "userPromptSubmitted"),
        (&["source"], "sessionStart"),
    ];
    let shown = signs.iter().find(|(keys, _)| keys.iter().all(|key| payload.get(key).is_some()));
    shown.map(|(_, point)| *point)
}

/// Tells apart the tools that arrive as `edit`. A patch is bare text, and becomes the `input`.
pub(crate) fn own_call(tool: String, arguments: Value) -> (String, Value) {
    let own = match (tool.as_str(), arguments["command"].as_str()) {
        ("edit" | "apply_patch", _) if arguments.is_string() => {
            return ("apply_patch".to_owned(), json!({"input": arguments}));
        }
        // The plain `edit` would pass over a `command`, and edit.
        ("edit", Some("view"))
            if arguments.get("old_str").or(arguments.get("new_str")).is_none() =>
        {
            "view"
        }
        ("edit", Some("create")) => "create",
        _ => return (tool, arguments),
    };
    (own.to_owned(), arguments)
}
