//! docker-agent.

use effects::{Client, TOOL_CALL, TOOL_RESULT};

use crate::spec::{Answers, Denial, Entry, HooksFile, Point, Rewrites, Spec, at, spare, usual};

const POINTS: &[Point] = &[
    at("session_start", "session_start"),
    at("user_prompt_submit", "request"),
    at("user_steering_messages_submit", "request"),
    at("user_followup_submit", "request"),
    at("before_llm_call", "model_request"),
    at("after_llm_call", "model_response"),
    at("tool_input_transform", TOOL_CALL),
    at("tool_guard", TOOL_CALL),
    spare("pre_tool_use", TOOL_CALL),
    at("tool_response_transform", TOOL_RESULT),
    at("stop", "turn_finish"),
];

pub(crate) const SPEC: Spec = Spec {
    before_tool: "tool_guard",
    // JSON is YAML too, so this file of Countersign's own is edited like the others.
    hooks_file: Some(HooksFile {
        folder: ".config/cagent",
        name: "hooks.d/50-countersign.yaml",
        project_folder: None,
    }),
    folder_variable: Some(("DOCKER_AGENT_CONFIG_DIR", "")),
    hooks_key: None,
    entry: Entry::DockerAgent,
    default_deadline: 55,
    answers: Answers::DockerAgent,
    prompts: true,
    rewrites: Rewrites::Merged,
    result_denial: Denial::Holds,
    ..usual(Client::DockerAgent, "docker-agent", POINTS)
};
