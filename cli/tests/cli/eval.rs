//! `countersign eval`

use serde_json::{Value, json};

use crate::support::{Machine, Output, assert_contains, encodings};

const PROFILE: &str = "default: ask
rules:
  - {name: status, command: git status, decision: allow}
  - {name: private, path: './données privées/**', decision: deny}
  - {name: refunds, tool: refund, decision: allow}
  - {name: budget, tool: refund, over: {max: 1}, decision: deny}
";
const STATUS: &str = r#"{"tool": "Bash", "arguments": {"command": "git status"}}"#;
const PRIVATE: &str = r#"{"tool": "Read", "arguments": {"file_path": "données privées/a b"}}"#;
const OTHER: &str = r#"{"tool": "other"}"#;
const EVAL: [&str; 3] = ["eval", "--profile", "p.yaml"];

fn eval(events: impl AsRef<[u8]>) -> Output {
    let machine = Machine::new();
    machine.write("p.yaml", PROFILE);
    machine.run(&EVAL, events)
}

fn decisions(output: &Output) -> Vec<String> {
    let decision = |line| {
        serde_json::from_str::<Value>(line).unwrap()["decision"].as_str().unwrap().to_owned()
    };
    output.stdout.lines().map(decision).collect()
}

#[test]
fn profiles_and_events_read_the_same_however_they_were_saved() {
    let events = format!("{STATUS}\n{PRIVATE}\n{OTHER}\n");
    let expected = eval(&events).succeeded();
    assert_eq!(decisions(&expected), ["allow", "deny", "ask"]);
    let machine = Machine::new();
    for ((name, profile), (_, events)) in encodings(PROFILE).into_iter().zip(encodings(&events)) {
        machine.write("p.yaml", profile);
        assert_eq!(machine.run(&EVAL, events).succeeded().stdout, expected.stdout, "{name}");
    }
}

#[test]
fn events_may_be_pretty_printed_listed_or_side_by_side() {
    let events: Vec<Value> =
        [STATUS, PRIVATE].map(|text| serde_json::from_str(text).unwrap()).into();
    for text in [
        format!("{:#}\n{:#}", events[0], events[1]),
        format!("{:#}", json!(events)),
        format!("[\n{STATUS},\n{PRIVATE}\n]"),
        format!("{STATUS} {PRIVATE}"),
    ] {
        assert_eq!(decisions(&eval(&text).succeeded()), ["allow", "deny"], "{text}");
    }
}

#[test]
fn each_session_keeps_its_own_limits() {
    let events =
        ["a", "b", "a"].map(|session| json!({"tool": "refund", "session": session}).to_string());
    assert_eq!(decisions(&eval(events.join("\n"))), ["allow", "allow", "deny"]);
}

#[test]
fn a_bad_event_is_denied_by_line_and_costs_no_other() {
    let deep = format!(r#"{{"arguments": {}{}}}"#, "[".repeat(70), "]".repeat(70));
    for (bad, cause) in [
        (r#"{"tool": "Bash", "arguments": {"comm"#, "line 2 is not JSON"),
        (
            r#"{"tool": "Bash", "argumnets": {}}"#,
            "line 2 is not an event: unknown field `argumnets`",
        ),
        ("42", "line 2 is not an event"),
        (&deep, "limit of 64"),
    ] {
        let output = eval(format!("{STATUS}\n{bad}\n{STATUS}\n"));
        assert_eq!(decisions(&output), ["allow", "deny", "allow"], "{bad}");
        assert_contains(output.failure(), cause);
    }
}

#[test]
fn a_verdict_comes_before_the_input_ends() {
    let machine = Machine::new();
    machine.write("p.yaml", PROFILE);
    let mut running = machine.start_listening(&EVAL);
    running.send(STATUS);
    assert_contains(running.wait_for("\n"), r#""decision":"allow""#);
}

#[test]
fn a_trace_is_added_on_request() {
    let machine = Machine::new();
    machine.write("p.yaml", PROFILE);
    assert_eq!(machine.run(&EVAL, STATUS).json()["trace"], Value::Null);
    let traced = machine.run(&["eval", "--trace", "--profile", "p.yaml"], STATUS).json();
    assert_contains(&traced["trace"], "git status");
}

#[test]
fn numbers_are_judged_and_printed_with_every_digit() {
    let machine = Machine::new();
    machine.write(
        "p.yaml",
        "default: allow
rules:
  - {match: {key: arguments.n, gt: 100000000000000000000}, decision: deny}
  - {rewrite: {set: {arguments.rate: 0.12345678901234567890123}}}",
    );
    let event = |n: &str| format!(r#"{{"tool": "pay", "arguments": {{"n": {n}}}}}"#);
    let events = ["100000000000000000001", "1e400", "99999999999999999999"].map(event);
    let output = machine.run(&EVAL, events.join("\n")).succeeded();
    assert_eq!(decisions(&output), ["deny", "deny", "allow"]);
    assert_contains(
        &output.stdout,
        r#"{"n":99999999999999999999,"rate":0.12345678901234567890123}"#,
    );

    let disguised = machine.run(&EVAL, event(r#"{"$serde_json::private::Number": "1"}"#));
    assert_contains(format!("{}{}", disguised.stdout, disguised.stderr), "is reserved");
}

#[test]
fn the_time_is_the_clocks_unless_it_is_given() {
    let machine = Machine::new();
    let rule = "{during: {from: 2020-01-01, zone: Asia/Tokyo}, decision: deny}";
    machine.write("p.yaml", format!("default: allow\nrules: [{rule}]"));
    let at = |time| machine.run(&[&EVAL[..], &["--at", time]].concat(), STATUS);
    assert_eq!(decisions(&machine.run(&EVAL, STATUS)), ["deny"]);
    assert_eq!(decisions(&at("2019-12-31T14:59:59Z")), ["allow"]);
    assert_eq!(decisions(&at("2019-12-31 16:00 Europe/Berlin")), ["deny"]);
    assert_contains(&at("2019-12-31 16:00").stderr, "does not say in which zone");
}
