//! OpenCode, which has no command hooks. A plugin of Countersign's makes these payloads.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Answers, Denial, Entry, HooksFile, Point, Rewrites, Spec, at, managed, usual};

const POINTS: &[Point] = &[
    at("session.start", "session_start"),
    at("chat.message", "request"),
    at("tool.execute.before", TOOL_CALL),
    at("tool.execute.after", TOOL_RESULT),
];

pub(crate) const SPEC: Spec = Spec {
    project_variable: Some("OPENCODE_PROJECT_DIR"),
    before_tool: "tool.execute.before",
    hooks_file: Some(HooksFile {
        folder: ".config/opencode",
        name: "plugins/countersign.js",
        project_folder: Some(".opencode"),
    }),
    folder_variable: Some(("XDG_CONFIG_HOME", "opencode")),
    managed_file: managed("etc/opencode", "Library/Application Support/opencode", "countersign.js"),
    entry: Entry::Handler("command", "timeout"),
    mcp_names: Some(("", "_")),
    attachment_reader: Some(("read", "filePath")),
    answers: Answers::Flat,
    defers_feedback: true,
    rewrites: Rewrites::Whole,
    result_denial: Denial::Holds,
    session_denial: Denial::Holds,
    ..usual(Client::OpenCode, "OpenCode", POINTS)
};
