//! Factory's Droid. A hook's `ask` only leaves the call to Droid's own rules, which may run it.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Denial, Point, Rewrites, Spec, at, in_both, managed, usual};

const POINTS: &[Point] = &[
    at("SessionStart", "session_start"),
    at("UserPromptSubmit", "request"),
    at("PreToolUse", TOOL_CALL),
    at("PostToolUse", TOOL_RESULT),
    at("Stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("FACTORY_PROJECT_DIR"),
    hooks_file: in_both(".factory", "hooks.json"),
    folder_variable: Some(("FACTORY_HOME_OVERRIDE", ".factory")),
    managed_file: managed("etc/factory", "Library/Application Support/Factory", "settings.json"),
    hooks_key: None,
    switches_file: Some("settings.json"),
    reads_comments: true,
    default_deadline: 55,
    mcp_names: Some(("", "___")),
    questions: &["AskUser", "ExitSpecMode", "ProposeMission"],
    defers_feedback: true,
    rewrites: Rewrites::Merged,
    result_denial: Denial::StopsTurn,
    ..usual(Client::Droid, "Droid", POINTS)
};
