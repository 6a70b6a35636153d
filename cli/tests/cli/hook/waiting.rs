//! The hook and the real server, while a person answers.

use serde_json::{Value, json};

use super::{bash, permission, permission_reason, with};
use crate::support::{Machine, Running, Server, assert_contains, payload};

fn start(machine: &Machine, host: &str, payload: &Value) -> Running {
    machine.start(&["hook", host], payload.to_string())
}

fn asking(profile: &str) -> (Server, Machine, Running) {
    let (server, machine) = Server::with_agent(profile);
    let hook = start(&machine, "claude-code", &bash("git push"));
    hook.wait_for(&format!("{}/approvals/{}", server.url, server.pending()));
    (server, machine, hook)
}

fn accept() -> Value {
    json!({"action": "accept"})
}

#[test]
fn an_ask_waits_through_a_restart_until_it_is_accepted() {
    let (mut server, _machine, hook) = asking("default: ask");
    server.kill();
    server.restart();
    server.answer(accept());
    assert_eq!(permission(&hook.finish().json()), "allow");
}

#[test]
fn the_model_learns_that_a_person_declined_and_why() {
    let (server, _machine, hook) = asking("default: ask");
    server.answer(json!({"action": "decline", "note": "Open a pull request."}));
    let answer = hook.finish().json();
    assert_eq!(permission(&answer), "deny");
    assert_contains(permission_reason(&answer), "A person declined");
    assert_contains(permission_reason(&answer), "Open a pull request.");
}

#[test]
fn the_model_learns_that_nobody_answered() {
    let (_server, machine) = Server::with_agent("default: ask\nask_timeout: 1s");
    let answer = start(&machine, "claude-code", &bash("git push")).finish().json();
    assert_eq!(permission(&answer), "deny");
    assert_contains(permission_reason(&answer), "nobody answered");
}

#[test]
fn the_hook_gives_up_and_withdraws_before_the_hosts_deadline() {
    let (server, machine) = Server::with_agent("default: ask");
    let answer = machine
        .run(&["hook", "claude-code", "--deadline", "5"], bash("git push").to_string())
        .json();
    assert_contains(permission_reason(&answer), "nobody answered");
    assert_eq!(server.list("/v1/approvals?status=cancelled").len(), 1);
}

#[test]
fn an_interrupted_hook_withdraws_its_approval_and_denies() {
    let (server, machine) = Server::with_agent("default: ask");
    for signal in ["TERM", "INT", "HUP"] {
        let hook =
            start(&machine, "claude-code", &with(bash("git push"), json!({"tool_use_id": signal})));
        let approval = server.pending();
        hook.signal(signal);
        assert_eq!(permission(&hook.finish().json()), "deny");
        assert_eq!(server.status_of(&approval), "cancelled");
    }
}

#[test]
fn a_reviewers_correction_is_what_runs() {
    let (server, _machine, hook) = asking("default: ask");
    server.answer(json!({"action": "accept", "arguments": {"command": "git push --dry-run"}}));
    let answer = &hook.finish().json()["hookSpecificOutput"];
    assert_eq!(answer["updatedInput"], json!({"command": "git push --dry-run"}));
    assert_contains(&answer["additionalContext"], "corrected");
}

#[test]
fn an_id_that_the_host_uses_again_is_another_call() {
    let (server, machine, hook) = asking("default: ask");
    server.answer(accept());
    hook.finish().succeeded();
    let other = start(&machine, "claude-code", &bash("git push --force"));
    server.answer(json!({"action": "decline"}));
    assert_contains(permission_reason(&other.finish().json()), "declined");
}

#[test]
fn the_hosts_own_prompt_is_answered_once_for_an_accepted_call_but_never_codexs_sandbox() {
    let (server, machine) = Server::with_agent("default: ask");
    for (host, tool, is_answered) in [
        ("claude-code", "Bash", true),
        ("codex", "mcp__notes__save_note", true),
        ("codex", "Bash", false),
    ] {
        let call = payload(&format!("{host}.PreToolUse.{tool}"));
        let hook = start(&machine, host, &call);
        server.answer(accept());
        hook.finish().succeeded();
        let prompt =
            with(call, json!({"hook_event_name": "PermissionRequest", "tool_use_id": null}));
        let answer = || start(&machine, host, &prompt).finish().json();
        assert_eq!(
            answer()["hookSpecificOutput"]["decision"] == json!({"behavior": "allow"}),
            is_answered
        );
        assert_eq!(answer(), Value::Null);
    }
}

#[test]
fn a_patch_that_codex_reports_twice_is_asked_about_once() {
    let (server, machine) = Server::with_agent("default: ask");
    start(&machine, "codex", &payload("codex.SessionStart.startup")).finish().succeeded();
    let line = start(&machine, "codex", &payload("codex.PreToolUse.Bash-patch"));
    server.answer(accept());
    assert_eq!(line.finish().json(), Value::Null);
    let repeat = start(&machine, "codex", &payload("codex.PreToolUse.apply_patch-nested"));
    assert_eq!(repeat.finish().json(), Value::Null);
    assert_eq!(server.list("/v1/approvals?status=accepted").len(), 1);
}

#[test]
fn an_agent_that_is_only_observed_gets_silence() {
    let (server, machine) = Server::with_agent("default: deny");
    server.admin("PATCH", "/v1/agents/agent", json!({"enforce": false}));
    assert_eq!(start(&machine, "claude-code", &bash("ls")).finish().json(), Value::Null);
}
