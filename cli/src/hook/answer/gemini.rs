//! Gemini CLI's answers.

use policy::TOOL_CALL;
use serde_json::{Value, json};

use super::{Call, Reply, compose, protest_at_start, text_of};

pub(super) fn render(call: &Call, reply: Reply) -> Option<Value> {
    match (call.action(), reply) {
        (_, Reply::Silent) | ("model_request" | "model_response", Reply::Proceed { .. }) => None,
        (TOOL_CALL, Reply::Proceed { rewritten, .. }) => {
            compose(call, json!({"decision": "allow"}), json!({"tool_input": rewritten}))
        }
        (_, Reply::Prompt { reason, rewritten, .. }) => {
            let shown = format!("Countersign: {reason}");
            let general = json!({"decision": "ask", "reason": reason, "systemMessage": shown});
            compose(call, general, json!({"tool_input": rewritten}))
        }
        (_, Reply::Proceed { rewritten, feedback, .. }) => match rewritten.map(text_of) {
            // Context beside a replaced result is dropped, so it goes inside.
            Some(text) => {
                let text = super::with_feedback(&text, feedback.as_slice());
                Some(json!({"decision": "deny", "reason": text}))
            }
            None => compose(call, Value::Null, json!({"additionalContext": feedback})),
        },
        // After a mere deny, Gemini still runs the calls in the response.
        ("model_response", Reply::Refuse { reason }) => Some(json!(
            {"continue": false, "stopReason": reason, "decision": "deny", "reason": reason}
        )),
        ("session_start", Reply::Refuse { reason }) => protest_at_start(call, &reason),
        (_, Reply::Refuse { reason }) => Some(json!({"decision": "deny", "reason": reason})),
    }
}
