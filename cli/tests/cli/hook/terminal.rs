//! The hook and the real server, while the host's own prompt asks too.

use serde_json::{Value, json};

use super::{bash, permission, with};
use crate::support::{Machine, Running, Server, assert_contains, payload};

const BOTH: &str = "default: ask\nask_at: both";

fn run(machine: &Machine, payload: &Value) -> Value {
    machine.run(&["hook", "claude-code"], payload.to_string()).json()
}

fn at(hook: &str, call: &Value, fields: Value) -> Value {
    with(with(call.clone(), json!({"hook_event_name": hook})), fields)
}

fn result_of(call: &Value) -> Value {
    at("PostToolUse", call, json!({"tool_response": {"stdout": "", "stderr": ""}}))
}

/// The approval of `call`, which the host now prompts for, and the hook that waits beside it.
fn prompt(server: &Server, machine: &Machine, call: &Value) -> (String, Running) {
    assert_eq!(permission(&run(machine, call)), "ask");
    let request = at("PermissionRequest", call, json!({"tool_use_id": null}));
    let hook = machine.start(&["hook", "claude-code"], request.to_string());
    crate::support::eventually("the hook to wait", || {
        let notes = machine.path("~/.config/countersign/state/prompts").read_dir().ok()?;
        let mut texts = notes.filter_map(|it| std::fs::read_to_string(it.ok()?.path()).ok());
        texts.any(|text| text.contains("watched")).then_some(())
    });
    (server.pending(), hook)
}

fn decision(hook: Running) -> Value {
    hook.finish().json()["hookSpecificOutput"]["decision"].clone()
}

/// Each of the approval's entries, oldest first.
fn logged(server: &Server, id: &str) -> Vec<String> {
    let gist = |entry: &Value| {
        let reported = if entry["reported"] == true { " reported" } else { "" };
        format!("{} {}{reported}", entry["decision"], entry["cause"]).replace('"', "")
    };
    server.list(&format!("/v1/decisions?approval={id}")).iter().rev().map(gist).collect()
}

#[test]
fn a_result_reports_a_yes_and_ends_the_waiting_hook() {
    let ((server, machine), call) = (Server::with_agent(BOTH), bash("git push"));
    let (id, hook) = prompt(&server, &machine, &call);
    run(&machine, &result_of(&call));
    assert_eq!(decision(hook), Value::Null);
    assert_eq!(server.status_of(&id), "accepted");
    assert_eq!(logged(&server, &id), ["ask default", "allow accepted reported"]);
}

#[test]
fn the_queues_acceptance_closes_the_prompt_with_its_correction_and_note() {
    let ((server, machine), call) = (Server::with_agent(BOTH), bash("git push"));
    let (id, hook) = prompt(&server, &machine, &call);
    let corrected = "git push --dry-run";
    server.answer(
        json!({"action": "accept", "arguments": {"command": corrected}, "note": "Gently."}),
    );
    assert_eq!(
        decision(hook),
        json!({"behavior": "allow", "updatedInput": {"command": corrected}})
    );
    let answer = run(&machine, &result_of(&bash(corrected)));
    assert_contains(&answer["hookSpecificOutput"]["additionalContext"], "Gently.");
    assert_contains(&answer["hookSpecificOutput"]["additionalContext"], "corrected");
    assert_eq!(logged(&server, &id), ["ask default", "allow accepted"]);
}

#[test]
fn the_queues_refusal_closes_the_prompt_and_a_result_after_it_is_reported() {
    let ((server, machine), call) = (Server::with_agent(BOTH), bash("git push"));
    let (id, hook) = prompt(&server, &machine, &call);
    server.answer(json!({"action": "decline", "note": "Not today."}));
    let refusal = decision(hook);
    assert_eq!(refusal["behavior"], "deny");
    assert_contains(&refusal["message"], "Not today.");
    run(&machine, &result_of(&call));
    assert_eq!(logged(&server, &id), ["ask default", "deny declined", "allow accepted reported"]);
}

#[test]
fn a_stopped_hook_claims_no_answer_that_it_does_not_know() {
    let (server, machine) = Server::with_agent(BOTH);
    let (id, hook) = prompt(&server, &machine, &bash("git push"));
    hook.signal("TERM");
    hook.finish();
    assert_eq!(logged(&server, &id), ["ask default", "deny cancelled reported"]);
}

#[test]
fn a_call_without_a_result_is_closed_by_its_batch_or_by_the_end_of_the_turn() {
    let rejected = "The tool use was rejected. To tell you how to proceed, the user said:\nno";
    let batch = json!({"tool_calls": [{"tool_use_id": "toolu_01", "tool_response": rejected}]});
    for (sign, status) in [
        (at("PostToolBatch", &bash("git push"), batch), "declined"),
        (payload("claude-code.Stop.none"), "cancelled"),
    ] {
        let (server, machine) = Server::with_agent(BOTH);
        let (id, hook) = prompt(&server, &machine, &bash("git push"));
        run(&machine, &sign);
        assert_eq!((decision(hook), server.status_of(&id)), (Value::Null, json!(status)));
    }
}

#[test]
fn a_yes_during_an_outage_is_reported_by_the_next_hook() {
    let ((mut server, machine), call) = (Server::with_agent(BOTH), bash("git push"));
    assert_eq!(permission(&run(&machine, &call)), "ask");
    let id = server.pending();
    server.kill();
    run(&machine, &result_of(&call));
    server.restart();
    run(&machine, &payload("claude-code.Stop.none"));
    assert_eq!(logged(&server, &id), ["ask default", "allow accepted reported"]);
}

#[test]
fn a_yes_during_an_outage_outlasts_the_waiting_hook() {
    let ((mut server, machine), call) = (Server::with_agent(BOTH), bash("git push"));
    let (id, hook) = prompt(&server, &machine, &call);
    server.kill();
    run(&machine, &result_of(&call));
    hook.signal("TERM");
    hook.finish();
    server.restart();
    run(&machine, &payload("claude-code.Stop.none"));
    assert_eq!(logged(&server, &id), ["ask default", "allow accepted reported"]);
}

#[test]
fn a_yes_during_an_outage_is_reported_though_its_session_has_ended() {
    let (mut server, machine) = Server::with_agent(&format!("{BOTH}\noffline: 1d"));
    let call = bash("git push");
    assert_eq!(permission(&run(&machine, &call)), "ask");
    let id = server.pending();
    server.kill();
    run(&machine, &result_of(&call));
    server.restart();
    crate::support::eventually("the report", || {
        (server.status_of(&id) == "accepted").then_some(())
    });
}

#[test]
fn a_subagents_prompt_is_not_held_up_by_the_hook() {
    let (server, machine) = Server::with_agent(BOTH);
    let call = with(bash("git push"), json!({"agent_id": "a1"}));
    assert_eq!(permission(&run(&machine, &call)), "ask");
    assert_eq!(run(&machine, &at("PermissionRequest", &call, json!({}))), Value::Null);
    let id = server.pending();
    run(&machine, &result_of(&call));
    assert_eq!(server.status_of(&id), "accepted");
}

#[test]
fn an_ask_waits_in_the_queue_where_the_host_would_not_prompt() {
    let (server, mut machine) = Server::with_agent(BOTH);
    let waits = |machine: &Machine, host: &str, call: Value| {
        let hook = machine.start(&["hook", host], call.to_string());
        hook.wait_for("waiting for approval");
        server.answer(json!({"action": "decline"}));
        assert_eq!(permission(&hook.finish().json()), "deny");
    };
    waits(
        &machine,
        "codex",
        with(payload("codex.PreToolUse.Bash"), json!({"tool_input": {"command": "a"}})),
    );
    for mode in ["bypassPermissions", "dontAsk"] {
        waits(&machine, "claude-code", with(bash(mode), json!({"permission_mode": mode})));
    }
    machine.set("CLAUDE_CODE_SESSION_ATTENDED", "0");
    waits(&machine, "claude-code", bash("headless"));
}

#[test]
fn the_copy_for_undo_outlasts_the_prompt() {
    let (server, machine) = Server::with_agent(BOTH);
    let file = machine.write("notes.txt", "my notes\n");
    let call = with(bash("rm notes.txt"), json!({"cwd": machine.project}));
    let (_, hook) = prompt(&server, &machine, &call);
    std::fs::remove_file(file).unwrap();
    server.answer(json!({"action": "decline"}));
    hook.finish();
    run(&machine, &result_of(&call));
    machine.run(&["undo", "--yes"], "").succeeded();
    assert_eq!(machine.read("notes.txt"), "my notes\n");
}

#[test]
fn the_queues_acceptance_holds_only_for_the_facts_that_it_was_given_on() {
    let (server, machine) = Server::with_agent(include_str!("../../../../profiles/coding.yaml"));
    machine.write("site/index.html", "");
    let call = with(bash("scp -r site web:/srv"), json!({"cwd": machine.project}));
    let (_, hook) = prompt(&server, &machine, &call);
    machine.write("site/.env", "KEY=1");
    server.answer(json!({"action": "accept"}));
    let refusal = decision(hook);
    assert_eq!(refusal["behavior"], "deny");
    assert_contains(&refusal["message"], "site/.env");
}
