//! Answers for the hosts that have copied the main part of Claude Code's.

use policy::{TOOL_CALL, TOOL_RESULT};
use serde_json::{Value, json};

use super::{HookCall, Reply, compose, specific, text_of, with_feedback};

pub(super) fn render(call: &HookCall, reply: Reply) -> Option<Value> {
    let stop = |reason: &str| json!({"continue": false, "stopReason": reason, "decision": "block", "reason": reason});
    match (call.action(), reply) {
        (_, Reply::Silent) => None,
        (TOOL_CALL, reply) => specific(call, reply.about_a_call(call, "updatedInput")),
        (_, Reply::Proceed { rewritten: None, feedback, .. }) => {
            specific(call, json!({"additionalContext": feedback}))
        }
        // Qwen Code goes on, and shows the model the reason in place of the result, as an error.
        (_, Reply::Proceed { rewritten: Some(content), feedback, .. }) => {
            let text = with_feedback(&text_of(content), feedback.as_slice());
            Some(stop(&format!("The tool has run, and Countersign changed its result to:\n{text}")))
        }
        ("session_start", Reply::Refuse { reason }) => {
            compose(call, json!({"systemMessage": reason}), json!({"additionalContext": reason}))
        }
        (TOOL_RESULT | "request", Reply::Refuse { reason }) => Some(stop(&reason)),
        // At the end of a turn, VS Code reads only the inner fields.
        (_, Reply::Refuse { reason } | Reply::Prompt { reason, .. }) => {
            let block = json!({"decision": "block", "reason": reason});
            compose(call, block.clone(), block)
        }
    }
}
