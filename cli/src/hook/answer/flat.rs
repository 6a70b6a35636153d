//! Copilot CLI's answers, which the plugin for OpenCode reads too.

use policy::{TOOL_CALL, TOOL_RESULT};
use serde_json::{Value, json};

use super::{HookCall, Reply, present, text_of};

pub(super) fn render(call: &HookCall, reply: Reply) -> Option<Value> {
    let result = |text: String| json!({"resultType": "success", "textResultForLlm": text});
    let answer = match (call.action(), reply) {
        (_, Reply::Silent) => return None,
        (TOOL_CALL, reply) => reply.about_a_call(call, "modifiedArgs"),
        (_, Reply::Proceed { rewritten, feedback, .. }) => {
            let replaced = rewritten.map(text_of).map(result);
            json!({"modifiedResult": replaced, "additionalContext": feedback})
        }
        (TOOL_RESULT, Reply::Refuse { reason }) if call.hook().ends_with("Failure") => {
            json!({"additionalContext": reason})
        }
        (TOOL_RESULT, Reply::Refuse { reason }) => json!({"modifiedResult": result(reason)}),
        ("session_start", Reply::Refuse { reason }) => {
            json!({"decision": "block", "reason": reason, "additionalContext": reason})
        }
        (_, Reply::Refuse { reason } | Reply::Prompt { reason, .. }) => {
            json!({"decision": "block", "reason": reason})
        }
    };
    Some(present(answer)).filter(|fields| !fields.is_empty()).map(Value::Object)
}
