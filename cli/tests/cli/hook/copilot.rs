//! Copilot CLI, and the hooks that it and VS Code borrow from each other and from Claude Code.

use serde_json::{Value, json};

use super::{Offline, permission, vscode, vscode_call, with};
use crate::support::{Machine, Server, assert_contains, payload};

const RULES: &str = "
- {command: git push, decision: deny, reason: No pushes.}
- {command: git log, rewrite: {set: {arguments.command: git log -3}}}
- {tool: mcp__my-team__save_note, decision: deny}
- {path: '**/.env', decision: deny}";

/// One shell line, as Copilot CLI's own hook gets it and as the others do.
fn both_forms(command: &str, second: u8) -> (Value, Value) {
    let time = format!("2026-12-31T10:41:{second:02}.889Z");
    let number = time.parse::<jiff::Timestamp>().unwrap().as_millisecond();
    let input = json!({"command": command});
    (
        with(payload("copilot.preToolUse.bash"), json!({"toolArgs": input, "timestamp": number})),
        with(payload("copilot.PreToolUse.Bash"), json!({"tool_input": input, "timestamp": time})),
    )
}

#[test]
fn each_hook_that_copilot_runs_reads_its_calls_and_answers_in_its_form() {
    for hook in ["copilot", "vscode", "claude-code"] {
        let machine = Offline::with_rules(RULES);
        let answer = |line| {
            let (own, borrowed) = both_forms(line, 0);
            machine.answer(hook, if hook == "copilot" { &own } else { &borrowed })
        };
        assert_eq!(answer("ls")["permissionDecision"], "allow", "{hook}");
        assert_contains(&answer("git push")["permissionDecisionReason"], "No pushes.");
        assert_eq!(answer("git log")["modifiedArgs"], json!({"command": "git log -3"}));
    }
    let machine = Offline::with_rules(RULES);
    let call =
        with(payload("copilot.preToolUse.bash"), json!({"toolArgs": r#"{"command": "git push"}"#}));
    assert_contains(machine.answer("copilot", &call), "No pushes.");
    let prompt = json!({"hookName": "permissionRequest", "sessionId": "s", "toolName": "bash"});
    assert_eq!(machine.answer("claude-code", &prompt), Value::Null);
}

#[test]
fn a_patch_is_judged_by_its_files_under_either_name() {
    let machine = Offline::with_profile(
        "{default: allow, rules: [{path: '**/p.txt', decision: deny, reason: Mine.}]}",
    );
    assert_contains(machine.captured("copilot.preToolUse.apply_patch"), "Mine.");
    assert_contains(machine.answer("claude-code", &payload("copilot.PreToolUse.Edit")), "Mine.");
    let machine = Offline::with_rules(
        "- {tool: apply_patch, rewrite: {set: {arguments.input: '*** Add File: q'}}}",
    );
    assert_eq!(
        machine.captured("copilot.preToolUse.apply_patch")["modifiedArgs"],
        "*** Add File: q"
    );
}

#[test]
fn powershell_is_never_allowed_as_a_shell_line() {
    let machine = Offline::with_profile("{default: deny, rules: [{command: ls, decision: allow}]}");
    let (own, borrowed) = both_forms("ls", 0);
    assert_eq!(machine.answer("copilot", &own)["permissionDecision"], "allow");
    let named = with(own, json!({"toolName": "powershell"}));
    assert_eq!(machine.answer("copilot", &named)["permissionDecision"], "deny");
    let on_windows = json!({"cwd": "C:\\Users\\me\\app", "session_id": "w"});
    let answer = machine.answer("claude-code", &with(borrowed, on_windows.clone()));
    assert_eq!(answer["permissionDecision"], "deny");
    let call = with(vscode_call("run_in_terminal", json!({"command": "ls"})), on_windows);
    assert_eq!(permission(&machine.answer("vscode", &call)), "deny");
}

#[test]
fn an_mcp_tools_name_is_cut_after_its_servers() {
    let machine = Offline::with_rules(RULES);
    machine.0.write("~/.copilot/mcp-config.json", r#"{"mcpServers": {"my": {}, "my-team": {}}}"#);
    assert_eq!(
        machine.captured("copilot.preToolUse.my-team-save_note")["permissionDecision"],
        "deny"
    );
}

fn run(machine: &Machine, hook: &str, payload: &Value) -> Value {
    machine.run(&["hook", hook], payload.to_string()).json()
}

#[test]
fn a_call_is_judged_once_in_whatever_order_the_hooks_get_it() {
    let (server, machine) = Server::with_agent(&format!("default: allow\nrules:{RULES}"));
    let judged = || server.list("/v1/decisions").len();

    let (own, borrowed) = both_forms("git log", 1);
    assert_eq!(run(&machine, "vscode", &borrowed)["modifiedArgs"]["command"], "git log -3");
    let rewritten = json!({"command": "git log -3"});
    assert_eq!(run(&machine, "copilot", &with(own, json!({"toolArgs": rewritten}))), Value::Null);
    assert_eq!(
        run(&machine, "claude-code", &with(borrowed, json!({"tool_input": rewritten}))),
        Value::Null
    );
    assert_eq!(judged(), 1);

    // The same line again is another call.
    assert_eq!(
        run(&machine, "claude-code", &both_forms("git log", 2).1)["permissionDecision"],
        "allow"
    );
    let push = vscode_call("run_in_terminal", json!({"command": "git push"}));
    for hook in ["claude-code", "copilot", "vscode"] {
        assert_contains(&run(&machine, hook, &push)["hookSpecificOutput"], "No pushes.");
    }
    assert_eq!(judged(), 3);
}

#[test]
fn a_borrowed_hook_leaves_calls_to_the_hosts_own_only_while_that_runs() {
    let machine = Offline::with_rules(RULES);
    let profile = machine.0.path("~/p.yaml");
    machine.0.run(&["connect", "vscode", "--profile", profile.to_str().unwrap()], "").succeeded();
    let borrowed = |id: &str| {
        let read = vscode_call("read_file", json!({"filePath": "/srv/app/.env"}));
        machine.answer("claude-code", &with(read, json!({"tool_use_id": id})))
    };
    assert_eq!(permission(&borrowed("installed, but never run")), "deny");
    machine.answer("vscode", &vscode("SessionStart", json!({"source": "new"})));
    assert_eq!(borrowed("running"), Value::Null);
    machine.0.run(&["connect", "vscode", "--remove"], "").succeeded();
    assert_eq!(permission(&borrowed("removed")), "deny");
}
