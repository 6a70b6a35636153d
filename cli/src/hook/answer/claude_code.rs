//! Claude Code's answers.

use hosts::{SKILL_SHELL, with_only, with_text};
use policy::{TOOL_CALL, TOOL_RESULT};
use serde_json::{Value, json};

use super::{HookCall, Reply, compose, present, protest_at_start, specific, text_of};

pub(super) fn render(call: &HookCall, reply: Reply) -> Option<Value> {
    match (call.action(), reply) {
        (_, Reply::Silent) => None,
        (_, Reply::Proceed { .. }) if call.hook() == SKILL_SHELL => {
            specific(call, json!({"permissionDecision": "allow"}))
        }
        (TOOL_CALL, Reply::Proceed { rewritten, .. }) if call.hook() == "PermissionRequest" => {
            let decision = present(json!({"behavior": "allow", "updatedInput": rewritten}));
            specific(call, json!({"decision": decision}))
        }
        (TOOL_CALL, Reply::Refuse { reason }) if call.hook() == "PermissionRequest" => {
            specific(call, json!({"decision": {"behavior": "deny", "message": reason}}))
        }
        (TOOL_CALL, reply) | (_, reply @ Reply::Prompt { .. }) => {
            specific(call, reply.about_a_call(call, "updatedInput"))
        }
        (_, Reply::Proceed { rewritten, feedback, .. }) => {
            let shape = || call.host.raw_content(&call.payload);
            let output = rewritten.map(|content| tidy(with_text(shape(), &text_of(content))));
            specific(call, json!({"updatedToolOutput": output, "additionalContext": feedback}))
        }
        // There is no result whose shape a replacement could take, so the turn is stopped.
        (TOOL_RESULT, Reply::Refuse { reason }) if call.payload["tool_response"].is_null() => {
            Some(json!(
                {"continue": false, "stopReason": reason, "decision": "block", "reason": reason}
            ))
        }
        (TOOL_RESULT, Reply::Refuse { reason }) => {
            let output = withhold(call, &reason);
            compose(
                call,
                json!({"decision": "block", "reason": reason}),
                json!({"updatedToolOutput": output}),
            )
        }
        ("session_start", Reply::Refuse { reason }) => protest_at_start(call, &reason),
        (_, Reply::Refuse { reason }) => Some(json!({"decision": "block", "reason": reason})),
    }
}

/// Drops the names that a replacement has emptied.
fn tidy(mut output: Value) -> Value {
    if let Some(Value::Array(names)) = output.get_mut("filenames") {
        names.retain(|name| name != "");
    }
    output
}

/// A result that holds `reason` and nothing of its own, not even an image.
fn withhold(call: &HookCall, reason: &str) -> Value {
    if call.tool().starts_with("mcp__") {
        return json!([{"type": "text", "text": reason}]);
    }
    if call.tool() == "Read" {
        let lines = reason.lines().count();
        let path = &call.payload["tool_input"]["file_path"];
        return json!({"type": "text", "file": {
            "filePath": path, "content": reason, "numLines": lines, "startLine": 1, "totalLines": lines,
        }});
    }
    let mut output = tidy(with_only(call.host.raw_content(&call.payload), reason));
    if let Some(is_image) = output.get_mut("isImage") {
        *is_image = json!(false);
    }
    output
}
