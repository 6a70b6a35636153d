//! Requests that are too large, too slow or too many.

use std::{
    io::{Cursor, Read, Write},
    net::TcpStream,
};

use reqwest::blocking::Body;
use serde_json::json;

use crate::support::{Installation, Team, call, eventually, text};

const MIB: usize = 1 << 20;

/// The head of a request for a decision with a body of `length` bytes.
fn decide_head(team: &Team, length: usize) -> String {
    let issued = team.admin.post("/v1/agents", json!({"name": "raw", "profile": "test"})).ok();
    let token = text(&issued["token"]);
    format!(
        "POST /v1/decide HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {token}\r\n\
         Content-Length: {length}\r\n\r\n"
    )
}

fn read_until_closed(mut stream: TcpStream) -> String {
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn a_body_that_is_announced_too_large_is_refused_before_it_is_sent() {
    let team = Team::new();
    let response = read_until_closed(team.server.connect(&decide_head(&team, 1 << 40)));
    assert!(response.starts_with("HTTP/1.1 413") && response.contains("8 MiB"), "{response}");
}

#[test]
fn a_client_that_sends_all_of_a_refused_body_still_reads_the_refusal() {
    let team = Team::new();
    let mut stream = team.server.connect(&decide_head(&team, 9 * MIB));
    stream.write_all(&vec![b' '; 9 * MIB]).unwrap();
    assert!(read_until_closed(stream).contains("event_too_large"));
}

#[test]
fn each_limit_on_a_body_is_exact_and_named() {
    let team = Team::new();
    // With no length given, so that it must be counted.
    let padded = |start: &str, length: usize| {
        Body::new(Cursor::new(format!("{start}{}", " ".repeat(length - start.len()))))
    };
    team.agent.send("POST", "/v1/decide", padded("{}", 8 * MIB)).ok();
    team.agent
        .send("POST", "/v1/decide", padded("{}", 8 * MIB + 1))
        .problem(413, "event_too_large");
    let profile = team.admin.send("PUT", "/v1/profiles/big", padded("default: ask", 4 * MIB + 1));
    assert!(text(&profile.problem(413, "profile_too_large")["detail"]).contains("4 MiB"));
    team.admin.get("/v1/profiles/big").problem(404, "not_found");
    let anonymous = team.server.nobody().send("POST", "/v1/session", padded("{}", 17 << 10));
    anonymous.problem(413, "body_too_large");

    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    for (path, key) in [("/v1/decide", "arguments"), ("/v1/questions", "requested_schema")] {
        let reply = team.agent.send("POST", path, format!("{{\"{key}\": {deep}}}"));
        assert!(reply.status / 100 == 4 && reply.text.contains("64"), "{reply:?}");
    }
}

#[test]
fn large_bodies_have_a_budget_for_each_caller() {
    let team = Team::new();
    let other = team.admin.new_agent("other", "admin");
    let head = decide_head(&team, 8 * MIB);
    let body = format!("{{}}{}", " ".repeat(8 * MIB - 2));
    let unfinished = || team.server.connect(&format!("{head}{}", body.strip_suffix(' ').unwrap()));
    let held: Vec<_> = (0..9).map(|_| unfinished()).collect();

    // Nine do not fit, and only a refusal answers an unfinished request.
    eventually("one is refused", || {
        held.iter().any(|stream| {
            let mut start = [0; 12];
            stream.set_nonblocking(true).unwrap();
            stream.peek(&mut start).is_ok() && start == *b"HTTP/1.1 429"
        })
    });
    other.send("POST", "/v1/decide", body.clone()).ok();
    drop(held);
    let token = head.split("Bearer ").nth(1).unwrap().lines().next().unwrap();
    let again = || team.agent.bearing(token).send("POST", "/v1/decide", body.clone());
    eventually("its share is back", || again().status == 200);
}

#[test]
fn slow_clients_are_cut_off_and_hold_nobody_up() {
    let mut team = Team::new();
    let head = decide_head(&team, 100);
    team.installation.configure("limits.client_timeout = '3s'");
    team.restart();
    let silent = team.server.connect("");
    let slow_head = team.server.connect("POST /v1/decide HTTP/1.1\r\nHost:");
    let slow_body = team.server.connect(&format!("{head}{{"));
    let mut deaf = team.server.connect("");
    assert_eq!(team.agent.decide(call("Look", "meanwhile"))["decision"], "allow");

    // It never reads, so the responses fill the socket's buffers, and then its writes fail.
    let requests = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n".repeat(1_000);
    deaf.set_write_timeout(Some(crate::support::PATIENCE)).unwrap();
    let cut_off =
        std::iter::repeat_with(|| deaf.write_all(requests.as_bytes())).find_map(Result::err);
    assert_ne!(cut_off.unwrap().kind(), std::io::ErrorKind::WouldBlock);

    assert_eq!(read_until_closed(silent), "");
    assert_eq!(read_until_closed(slow_head), "");
    assert!(read_until_closed(slow_body).starts_with("HTTP/1.1 408"));
}

#[test]
fn a_connection_past_the_limit_is_told_to_retry() {
    let installation = Installation::new("limits.connections = 2");
    let server = installation.serve();
    let held = [server.connect(""), server.connect("")];
    let refused = server.nobody().get("/healthz");
    refused.problem(503, "overloaded");
    assert_eq!(refused.header("retry-after"), "1");
    drop(held);
    eventually("there is room again", || server.nobody().get("/healthz").status == 200);
}

#[test]
fn a_noisy_agent_is_told_to_retry_while_others_are_served() {
    // The program holds each check until the test removes the file.
    let installation = Installation::new(
        r#"
        limits.decisions_per_agent = 1
        [programs.slow]
        command = "/bin/sh"
        args = ["-c", ": > busy; while [ -e busy ]; do /bin/sleep 0.05; done; echo '{\"decision\": \"continue\"}'"]
        timeout = "120s"
        "#,
    );
    let team = installation.team();
    let profile = "{default: allow, rules: [{tool: Slow, check: {program: slow}}]}";
    team.admin.send("PUT", "/v1/profiles/test", profile).ok();
    let (quiet, busy) = (team.admin.new_agent("quiet", "admin"), team.installation.path("busy"));

    let noisy = team.agent.clone();
    let slow = std::thread::spawn(move || noisy.decide(call("Slow", "first")));
    eventually("the check runs", || busy.exists());
    let refused = team.agent.post("/v1/decide", call("Look", "second"));
    assert_eq!((refused.status, refused.header("retry-after")), (429, "1"));
    assert_eq!(quiet.decide(call("Look", "third"))["decision"], "allow");
    std::fs::remove_file(busy).unwrap();
    assert_eq!(slow.join().unwrap()["decision"], "allow");
}
