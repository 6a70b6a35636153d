//! The hook denies on any failure of its own, since its host would otherwise run the call.

use std::{
    io::{Read, Write},
    net::TcpListener,
};

use serde_json::{Value, json};

use super::{Offline, bash, permission, permission_reason, with};
use crate::support::{Machine, Output, Server, assert_contains, encodings, payload};

#[track_caller]
fn assert_denied(output: Output, cause: &str) {
    let answer = output.json();
    assert_eq!(permission(&answer), "deny");
    assert_contains(permission_reason(&answer), cause);
}

fn call(machine: &Machine, options: &[&str]) -> Output {
    machine.run(&[&["hook", "claude-code"], options].concat(), bash("ls").to_string())
}

fn machine_for(listener: &TcpListener) -> Machine {
    let mut machine = Machine::new();
    machine.set("COUNTERSIGN_URL", format!("http://{}", listener.local_addr().unwrap()));
    machine.set("COUNTERSIGN_TOKEN", "csa_test");
    machine
}

#[test]
fn bad_input_is_denied() {
    let hook = Offline::with_profile("default: allow");
    let nameless = with(bash("ls"), json!({"tool_name": null})).to_string();
    let unknown = with(bash("ls"), json!({"hook_event_name": "PreTool"})).to_string();
    for (input, cause) in [
        (&b""[..], "not JSON"),
        (b"{\"tool_name\": ", "not JSON"),
        (b"[]", "not a JSON object"),
        (b"{}", "hook_event_name"),
        (b"{\"a\": \"\xE9\"}", "UTF-8"),
        (br#"{"a": {"$serde_json::private::Number": "1"}}"#, "reserved"),
        (nameless.as_bytes(), "tool_name"),
        (unknown.as_bytes(), "PreTool"),
        (&vec![b'['; 100_000], "not JSON"),
        (&vec![b' '; 257 << 20], "limit"),
    ] {
        assert_denied(hook.0.run(&["hook", "claude-code", "--profile", "../p.yaml"], input), cause);
    }
}

#[test]
fn half_an_emoji_is_judged_as_a_replacement_character() {
    let hook =
        Offline::with_rules("- {action: tool_result, rewrite: {redact: {regex: README, with: X}}}");
    let input = payload("claude-code.PostToolUse.Bash").to_string();
    let input = input.replace("README", r"README \ud83d \ude00\ud83d\ude00 \\ud83d ");
    let answer = hook.0.run(&["hook", "claude-code", "--profile", "../p.yaml"], input).json();
    let stdout = answer["hookSpecificOutput"]["updatedToolOutput"]["stdout"].as_str().unwrap();
    assert_contains(stdout, "X \u{fffd} \u{fffd}\u{1f600} \\ud83d ");
}

#[test]
fn a_payload_that_cannot_be_read_is_refused_in_the_form_of_its_own_point() {
    let machine = Machine::new();
    let deep = format!("{}{}", "[".repeat(500), "]".repeat(500));
    for fault in [deep, "\"cut short".to_owned()] {
        let answer = |point: &str| {
            let input = format!(
                r#"{{"a": {{"hook_event_name": "Stop"}}, "hook_event_name": "{point}", "b": {fault}}}"#
            );
            machine.run(&["hook", "claude-code"], input).json()
        };
        assert_eq!(answer("UserPromptSubmit")["decision"], "block");
        assert_eq!(answer("PostToolBatch")["continue"], false);
    }
}

#[test]
fn every_host_gets_a_failure_in_its_own_form() {
    for (host, pointer, word) in [
        ("codex", "/hookSpecificOutput/permissionDecision", "deny"),
        ("gemini", "/decision", "deny"),
        ("cursor", "/permission", "deny"),
        ("docker-agent", "/hook_specific_output/permission_decision", "deny"),
        ("telos", "/decision", "reject"),
        ("copilot", "/permissionDecision", "deny"),
        ("opencode", "/permissionDecision", "deny"),
        ("vscode", "/hookSpecificOutput/permissionDecision", "deny"),
        ("qwen", "/hookSpecificOutput/permissionDecision", "deny"),
        ("droid", "/hookSpecificOutput/permissionDecision", "deny"),
    ] {
        assert_eq!(
            Machine::new().run(&["hook", host], "?").json().pointer(pointer),
            Some(&json!(word))
        );
    }
}

#[test]
fn a_payload_reads_the_same_in_any_encoding() {
    let hook = Offline::with_profile("default: allow");
    for (name, input) in encodings(&format!("{:#}", bash("ls"))) {
        let answer = hook.0.run(&["hook", "claude-code", "--profile", "../p.yaml"], input).json();
        assert_eq!(permission(&answer), "allow", "{name}");
    }
}

#[test]
fn a_bad_set_up_is_denied_with_its_cause() {
    let mut machine = Machine::new();
    assert_denied(call(&machine, &[]), "countersign connect claude-code");
    assert_denied(call(&machine, &["--profil", "p"]), "--profil");
    assert_denied(call(&machine, &["--deadline", "soon"]), "soon");
    assert_denied(call(&machine, &["--profile", "missing.yaml"]), "missing.yaml");
    machine.write("p.yaml", "default: perhaps");
    assert_denied(call(&machine, &["--profile", "p.yaml"]), "p.yaml:1:10");
    machine.set("COUNTERSIGN_URL", "localhost:3000");
    assert_denied(call(&machine, &[]), "COUNTERSIGN_URL");
    machine.write("~/.config/countersign/config.toml", "\ntoken = csa_unquoted");
    let output = call(&machine, &[]);
    assert!(!output.stdout.contains("csa_unquoted"));
    assert_denied(output, "config.toml, line 2");
}

#[test]
fn an_unknown_host_gets_the_exit_code_at_which_all_block() {
    let output = Machine::new().run(&["hook", "clod"], bash("ls").to_string());
    assert_eq!(output.code, 2);
    assert_contains(output.stderr, "clod");
}

#[test]
fn input_that_never_ends_is_denied_at_the_deadline() {
    let machine = Machine::new();
    assert_denied(
        machine.start_listening(&["hook", "claude-code", "--deadline", "1"]).finish(),
        "1 s",
    );
}

#[test]
fn a_failure_never_continues_a_turn_and_always_withholds_a_result() {
    let machine = Machine::new();
    let answer = |name| machine.run(&["hook", "claude-code"], payload(name).to_string()).json();
    assert_eq!(answer("claude-code.Stop.none"), Value::Null);
    let output = &answer("claude-code.PostToolUse.Bash")["hookSpecificOutput"]["updatedToolOutput"];
    assert_contains(&output["stdout"], "could not judge");
}

#[test]
fn an_unreachable_server_denies_though_the_user_would_leave_it_to_the_host() {
    let (mut server, mut machine) = Server::with_agent("default: allow");
    machine.set("COUNTERSIGN_TOKEN", "csa_wrong");
    assert_denied(call(&machine, &["--on-unreachable", "host"]), "refused");
    server.kill();
    assert_denied(call(&machine, &[]), "cannot reach");
    machine.write("~/.config/countersign/config.toml", "on_unreachable = 'host'");
    assert_denied(call(&machine, &[]), "an admin has not opened");
}

#[test]
fn a_server_that_never_answers_is_unreachable() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    assert_denied(call(&machine_for(&silent), &[]), "did not answer in time");
}

#[test]
fn an_answer_that_is_no_verdict_is_denied() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let machine = machine_for(&listener);
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 8192]);
            let _ = stream.write_all(
                b"HTTP/1.1 200 OK\r\ncontent-length: 20\r\n\r\n{\"decision\":\"allow\"}",
            );
            let _ = std::io::copy(&mut stream, &mut std::io::sink());
        }
    });
    assert_denied(call(&machine, &["--on-unreachable", "host"]), "did not answer as");
}
