//! Codex.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Answers, Denial, Entry, Point, Rewrites, Spec, at, in_both, managed, usual};

const POINTS: &[Point] = &[
    at("SessionStart", "session_start"),
    at("UserPromptSubmit", "request"),
    at("PreToolUse", TOOL_CALL),
    at("PermissionRequest", TOOL_CALL),
    at("PostToolUse", TOOL_RESULT),
    at("Stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    hooks_file: in_both(".codex", "hooks.json"),
    folder_variable: Some(("CODEX_HOME", "")),
    managed_file: managed("etc/codex", "etc/codex", "requirements.toml"),
    entry: Entry::GroupWithOnFailure,
    default_deadline: 590,
    answers: Answers::Codex,
    rewrites: Rewrites::Whole,
    result_denial: Denial::Holds,
    session_denial: Denial::Holds,
    ..usual(Client::Codex, "Codex", POINTS)
};
