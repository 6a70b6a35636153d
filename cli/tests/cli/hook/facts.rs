//! Facts from the machine, through the real server.

use serde_json::{Value, json};

use super::{bash, permission, permission_reason, with};
use crate::support::{Machine, Running, Server, assert_contains, eventually};

const CODING: &str = include_str!("../../../../profiles/coding.yaml");

/// In a mode without prompts, so that an ask waits in the queue.
fn start(machine: &Machine, line: &str) -> Running {
    let call = with(
        bash(line),
        json!({"cwd": machine.project, "tool_use_id": line, "permission_mode": "dontAsk"}),
    );
    machine.start(&["hook", "claude-code"], call.to_string())
}

fn answer(machine: &Machine, line: &str) -> Value {
    start(machine, line).finish().json()
}

fn rewritten(answer: &Value) -> &Value {
    &answer["hookSpecificOutput"]["updatedInput"]["command"]
}

fn saved_calls(machine: &Machine) -> usize {
    machine.run(&["undo", "--list"], "").succeeded().stdout.lines().count() - 1
}

#[test]
fn a_search_leaves_out_what_the_profile_denies_today() {
    let (server, machine) = Server::with_agent(CODING);
    machine.write(".env", "KEY=1");
    machine.write("pay.csv", "KEY");
    let first = answer(&machine, "grep -r KEY .");
    assert_eq!(
        (permission(&first), rewritten(&first)),
        ("allow", &json!("grep -r --exclude=.env KEY ."))
    );
    assert_contains(&first["hookSpecificOutput"]["additionalContext"], "left .env out");

    server.put_profile("test", "{default: allow, rules: [{path: '**/*.csv', decision: deny}]}");
    assert_eq!(rewritten(&answer(&machine, "grep -rn KEY .")), "grep -rn --exclude=pay.csv KEY .");
    let log = server.list("/v1/decisions");
    assert_eq!(log.len(), 2);
    assert_eq!(log[0]["event"]["machine"]["files"], json!([machine.path("pay.csv")]));
}

#[test]
fn a_copy_is_kept_only_for_a_call_that_may_run() {
    let (server, machine) = Server::with_agent(CODING);
    machine.write("notes.txt", "mine");
    assert_eq!(permission(&answer(&machine, "rm notes.txt; sudo reboot")), "deny");
    assert_eq!(saved_calls(&machine), 0);

    let hook = start(&machine, "rm notes.txt; npm publish");
    hook.wait_for("waiting for approval");
    assert_eq!(saved_calls(&machine), 0);
    machine.write("notes.txt", "written while it waited");
    server.answer(json!({"action": "accept"}));
    assert_eq!(permission(&hook.finish().json()), "allow");
    std::fs::remove_file(machine.path("notes.txt")).unwrap();
    machine.run(&["undo", "--yes"], "").succeeded();
    assert_eq!(machine.read("notes.txt"), "written while it waited");
}

#[test]
fn an_acceptance_holds_only_for_the_facts_that_it_was_given_on() {
    let (server, machine) = Server::with_agent(CODING);
    machine.write("site/index.html", "");
    let hook = start(&machine, "scp -r site web:/srv");
    server.pending();
    machine.write("site/about.html", "");
    server.answer(json!({"action": "accept"}));
    assert_eq!(permission(&hook.finish().json()), "allow");

    let hook = start(&machine, "scp -r site web:/var");
    server.pending();
    machine.write("site/.env", "KEY=1");
    server.answer(json!({"action": "accept"}));
    let answer = hook.finish().json();
    assert_eq!(permission(&answer), "deny");
    assert_contains(permission_reason(&answer), "site/.env");
}

#[test]
fn a_corrected_call_gets_facts_of_its_own() {
    let (server, machine) = Server::with_agent(CODING);
    machine.write("notes.txt", "mine");
    let hook = start(&machine, "npm publish");
    server.pending();
    server.answer(json!({"action": "accept", "arguments": {"command": "rm notes.txt"}}));
    assert_eq!(rewritten(&hook.finish().json()), "rm notes.txt");
    assert_eq!(saved_calls(&machine), 1);
}

#[test]
fn a_call_on_the_store_is_denied_and_logged_so() {
    let (server, machine) = Server::with_agent("default: allow");
    assert_eq!(permission(&answer(&machine, "rm -r ~/.config/countersign/state/undo")), "deny");
    assert_eq!(server.list("/v1/decisions")[0]["decision"], "deny");
}

#[test]
fn a_hook_that_meets_an_older_server_says_so() {
    use std::io::{Read, Write};
    // What the first release answers to a key that it does not know.
    let body = json!({"type": "about:blank", "title": "Bad Request", "status": 400, "code": "invalid_event",
        "detail": "The event is invalid: unknown field `machine`, expected one of `action`, `session`."});
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut machine = Machine::new();
    machine.set("COUNTERSIGN_URL", format!("http://{}", listener.local_addr().unwrap()));
    machine.set("COUNTERSIGN_TOKEN", "csa_test");
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (mut request, body) = (Vec::new(), body.to_string());
            eventually("the request", || {
                let mut bytes = [0; 4096];
                let count = stream.read(&mut bytes).unwrap();
                request.extend(&bytes[..count]);
                request.ends_with(b"}").then_some(())
            });
            let head = format!(
                "HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-length: {}",
                body.len()
            );
            write!(stream, "{head}\r\n\r\n{body}").unwrap();
        }
    });
    assert_contains(permission_reason(&answer(&machine, "ls")), "Upgrade the server first");
}
