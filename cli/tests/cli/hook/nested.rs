//! Qwen Code on captured payloads; VS Code and Droid on payloads written from their docs and source.

use serde_json::{Value, json};

use super::{Offline, permission, permission_reason, vscode, vscode_call, with};
use crate::support::{assert_contains, payload};

const RULES: &str = "
- {command: git push, decision: deny, reason: No pushes.}
- {command: git commit, decision: ask}
- {command: git log, rewrite: {set: {arguments.command: git log -3}}}
- {command: git diff, rewrite: {remove: [arguments.note]}}
- {tool: mcp__billing__refund, decision: deny, reason: No refunds.}
- {action: tool_result, rewrite: {redact: {regex: 'PIN-\\d+', with: X}}}
- {action: turn_finish, feedback: Run the tests.}";

fn droid(hook: &str, fields: Value) -> Value {
    let common = json!({"hook_event_name": hook, "session_id": "s1", "cwd": "/srv/app", "permission_mode": "off"});
    with(common, fields)
}

fn shell_call(host: &str, command: &str) -> Value {
    let input = json!({"command": command, "note": "n"});
    match host {
        "vscode" => vscode_call("run_in_terminal", input),
        "droid" => droid("PreToolUse", json!({"tool_name": "Execute", "tool_input": input})),
        _ => with(payload("qwen.PreToolUse.run_shell_command"), json!({"tool_input": input})),
    }
}

#[test]
fn what_a_host_would_pass_over_is_denied() {
    let hook = Offline::with_rules(RULES);
    for (host, expected) in [
        ("vscode", ["allow", "deny", "ask", "allow", "deny"]),
        ("droid", ["allow", "deny", "deny", "allow", "deny"]),
        ("qwen", ["allow", "deny", "ask", "deny", "deny"]),
    ] {
        let lines = ["ls", "git push", "git commit", "git log", "git diff"];
        let answers = lines.map(|line| hook.answer(host, &shell_call(host, line)));
        assert_eq!(answers.each_ref().map(permission), expected, "{host}");
        let rewritten = &answers[3]["hookSpecificOutput"]["updatedInput"]["command"];
        assert_eq!(rewritten == "git log -3", host != "qwen");
    }
}

#[test]
fn mcp_tools_have_their_usual_names() {
    let hook = Offline::with_rules(RULES);
    let call = droid("PreToolUse", json!({"tool_name": "billing___refund"}));
    assert_contains(permission_reason(&hook.answer("droid", &call)), "No refunds.");
    let call = vscode_call("mcp_billing_refund", json!({}));
    assert_contains(permission_reason(&hook.answer("vscode", &call)), "No refunds.");
}

#[test]
fn an_allow_skips_no_question_and_no_prompt_to_leave_the_sandbox() {
    let hook = Offline::with_rules(RULES);
    let leaving = json!({"command": "ls", "requestUnsandboxedExecution": true});
    for call in
        [vscode_call("vscode_get_confirmation", json!({})), vscode_call("run_in_terminal", leaving)]
    {
        assert_eq!(hook.answer("vscode", &call), Value::Null);
    }
    assert_eq!(
        hook.answer("droid", &droid("PreToolUse", json!({"tool_name": "ExitSpecMode"}))),
        Value::Null
    );
}

#[test]
fn vscode_is_read_in_the_spelling_of_its_docs_too_and_continues_a_turn() {
    let hook = Offline::with_rules(RULES);
    let call = json!({"hookEventName": "PreToolUse", "sessionId": "s2", "cwd": "/srv/app",
        "tool_name": "run_in_terminal", "tool_input": {"command": "git push"}});
    assert_contains(permission_reason(&hook.answer("claude-code", &call)), "No pushes.");
    let stop = |active| hook.answer("vscode", &vscode("Stop", json!({"stop_hook_active": active})));
    assert_eq!(stop(false)["hookSpecificOutput"]["decision"], "block");
    assert_eq!(stop(true), Value::Null);
}

#[test]
fn a_result_that_cannot_be_redacted_stops_the_turn() {
    let hook = Offline::with_rules(RULES);
    let result = json!({"tool_name": "x", "tool_use_id": "t1", "tool_response": "PIN-4711"});
    assert_eq!(hook.answer("vscode", &vscode("PostToolUse", result.clone()))["continue"], false);
    assert_eq!(hook.answer("droid", &droid("PostToolUse", result))["continue"], false);

    assert_contains(&hook.captured("qwen.PostToolUse.read_file")["stopReason"], r"to:\nX");
    let mut next_step = with(payload("qwen.UserPromptSubmit.none"), json!({"prompt": ""}));
    next_step.as_object_mut().unwrap().remove("submitted_prompt");
    assert_eq!(hook.answer("qwen", &next_step), Value::Null);
    hook.captured("qwen.PostToolUseFailure.run_shell_command");
    assert_eq!(hook.answer("qwen", &next_step)["decision"], "block");
    assert_eq!(hook.answer("qwen", &next_step), Value::Null);
}

#[test]
fn vscodes_terminal_is_followed_from_line_to_line() {
    let hook = Offline::with_rules("- {path: ./private/key, decision: deny}");
    hook.0.write("private/key", "");
    let step = |point: &str, input: Value| {
        let call = vscode_call("run_in_terminal", input);
        hook.answer("vscode", &with(call, json!({"hook_event_name": point, "cwd": hook.0.project})))
    };
    for (line, expected) in [
        ("ls", "allow"),
        ("cd missing; ls", "allow"),
        ("cd private && make || true", "deny"),
        ("(cd ..; ls) # and back", "deny"),
        ("cd mistyped", "deny"),
        ("# a note", "deny"),
        ("cd ..; ls; cd private", "deny"),
        ("cd ..", "allow"),
        ("cd private; ls; cd ..", "allow"),
        ("cd private && make; cd ..", "allow"),
        ("cd private", "deny"),
    ] {
        step("PostToolUse", json!({"command": line}));
        assert_eq!(
            permission(&step("PreToolUse", json!({"command": "cat key"}))),
            expected,
            "{line}"
        );
    }
    let apart = json!({"command": "cat private/key", "isBackground": true});
    assert_eq!(permission(&step("PreToolUse", apart)), "deny");
}
