//! The telos policy protocol.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Answers, Denial, Entry, Point, Spec, TimeoutUnit, at, usual};

const POINTS: &[Point] = &[
    at("session_start", "session_start"),
    at("model_response", "model_response"),
    at("tool_before_invoke", TOOL_CALL),
    at("tool_after_invoke", TOOL_RESULT),
    at("turn_before_finish", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    before_tool: "tool_before_invoke",
    hooks_key: Some("policies"),
    entry: Entry::Telos,
    timeout_unit: TimeoutUnit::Milliseconds,
    answers: Answers::Telos,
    result_denial: Denial::Holds,
    session_denial: Denial::Holds,
    ..usual(Client::Telos, "telos", POINTS)
};
