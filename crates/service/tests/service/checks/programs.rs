use serde_json::{Value, json};

use super::configured;
use crate::support::{World, bash, eventually, from, gist};

both!(
    a_program_reads_what_telos_would_send,
    every_failure_denies_and_names_the_rule,
    a_program_that_times_out_is_killed_with_its_children,
    the_first_rejection_stops_later_checks,
    a_program_gets_no_shell_and_only_the_configured_environment,
    a_program_can_ask_write_and_rewrite,
    a_paused_call_is_never_logged_as_it_was_before_its_rewrites,
    an_observed_verdict_is_not_reused_once_the_agent_is_enforced,
);

const CONTINUE: &str = r#"echo '{"decision": "continue"}'"#;
const GUARDED: &str = "default: allow\nrules: [{name: guard, action: '*', check: {program: p}}]";

fn script(world: &World, text: &str) -> Value {
    json!({"command": "/bin/sh", "args": ["-c", text], "cwd": world.path(""), "pass_env": ["PATH"]})
}

async fn with_script(world: World, text: &str) -> World {
    let program = script(&world, text);
    configured(world, json!({"programs": {"p": program}})).await
}

async fn a_program_reads_what_telos_would_send(world: World) {
    let world = with_script(world, &format!("cat > input; {CONTINUE}")).await;
    let bot = world.bot(GUARDED).await;
    let call = json!({"id": "c", "name": "Grep", "arguments": {"pattern": "x"}});
    let message = json!({"role": "Assistant", "blocks": [{"Text": {"text": "Done."}}]});
    let cases = [
        (
            json!({"action": "session_start", "context": {"mode": "resume", "message_count": 4}}),
            json!({"point": "session_start", "mode": "resume", "message_count": 4}),
        ),
        (
            json!({"action": "model_response", "content": message, "context": {"turn_id": 2, "iteration": 3}}),
            json!({"point": "model_response", "turn_id": 2, "iteration": 3, "message": message}),
        ),
        (
            json!({"tool": "Grep", "arguments": {"pattern": "x"}}),
            json!({"point": "tool_before_invoke", "turn_id": 0, "call": call}),
        ),
        (
            json!({"action": "tool_result", "tool": "Grep", "arguments": {"pattern": "x"}, "content": "no", "context": {"is_error": true}}),
            json!({"point": "tool_after_invoke", "turn_id": 0, "call": call,
                "result": {"tool_call_id": "c", "name": "Grep", "content": "no", "is_error": true}}),
        ),
        (
            json!({"action": "turn_finish", "content": "Done."}),
            json!({"point": "turn_before_finish", "turn_id": 0, "message": message}),
        ),
    ];
    for (mut event, mut expected) in cases {
        (event["session"], event["call_id"], expected["session_id"]) =
            (json!("s"), json!("c"), json!("s"));
        (event["cwd"], expected["cwd"], expected["project"]) =
            (json!("/app"), json!("/app"), json!("/app"));
        expected["agent"] = json!({"name": "bot", "owner": "admin", "groups": []});
        assert_eq!(gist(&world.send(&bot, &from(event)).await.ruling), "allow default");
        let input = std::fs::read(world.path("input")).unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&input).unwrap(), expected);
    }
}

async fn every_failure_denies_and_names_the_rule(world: World) {
    let cases = [
        (script(&world, &format!("{CONTINUE}; exit 3")), "exit status: 3"),
        (script(&world, "echo hunter2"), "invalid JSON"),
        (script(&world, "true"), "invalid JSON"),
        (script(&world, r#"echo '{"decision": "reject"}'"#), "reason"),
        (script(&world, "yes"), "over 1 MiB"),
        (json!({"command": world.path("missing")}), "could not start"),
    ];
    let programs: Value =
        cases.iter().enumerate().map(|(n, (p, _))| (format!("p{n}"), p.clone())).collect();
    let world = configured(world, json!({"programs": programs})).await;
    let bot = world.bot("default: allow").await;
    for (n, (_, cause)) in cases.iter().enumerate() {
        world.publish("main", &GUARDED.replace("program: p", &format!("program: p{n}"))).await;
        // Larger than a pipe, which none of these programs reads.
        let event = from(json!({"action": "request", "content": "x ".repeat(100_000)}));
        let verdict = world.send(&bot, &event).await;
        assert_eq!(gist(&verdict), "deny check_failed");
        assert_eq!(verdict.deciding_rules, ["guard"]);
        assert!(
            verdict.reason.contains(cause) && !verdict.reason.contains("hunter2"),
            "{}",
            verdict.reason
        );
    }
}

async fn a_program_that_times_out_is_killed_with_its_children(world: World) {
    let mut program = script(&world, "sleep 600 & echo $! > child; wait");
    program["timeout"] = json!("2s");
    let world = configured(world, json!({"programs": {"p": program}})).await;
    let verdict = world.send(&world.bot(GUARDED).await, &bash("c", "ls")).await;
    assert!(verdict.reason.contains("timed out after 2s"), "{}", verdict.reason);

    let child = std::fs::read_to_string(world.path("child")).unwrap();
    eventually(async || {
        let state =
            std::process::Command::new("ps").args(["-o", "stat=", "-p", child.trim()]).output();
        matches!(state.unwrap().stdout.trim_ascii(), [] | [b'Z', ..])
    })
    .await;
}

async fn the_first_rejection_stops_later_checks(world: World) {
    let programs = json!({
        "a": script(&world, r#"echo '{"decision": "continue", "feedback": ["one"]}'"#),
        "b": script(&world, r#"echo '{"decision": "reject", "reason": "Not today.", "feedback": ["two"]}'"#),
        "c": script(&world, &format!("touch ran; {CONTINUE}")),
    });
    let world = configured(world, json!({"programs": programs})).await;
    let rules = ["a", "b", "c"].map(|name| json!({"name": name, "check": {"program": name}}));
    let bot = world.bot(&json!({"default": "allow", "rules": rules}).to_string()).await;
    let verdict = world.send(&bot, &bash("c", "ls")).await;
    assert_eq!(
        (gist(&verdict), &verdict.deciding_rules[..]),
        ("deny rule".into(), &["b".to_owned()][..])
    );
    assert!(verdict.reason.contains("Not today."));
    assert_eq!(verdict.feedback, ["one", "two"]);
    assert!(!world.path("ran").exists());
}

async fn a_program_gets_no_shell_and_only_the_configured_environment(world: World) {
    let report = r#"printf '{"decision": "continue", "feedback": ["%s", "%s", "%s", "%s"]}' "$0" "$GIVEN" "$CARGO_PKG_NAME" "$CARGO_PKG_VERSION""#;
    let program = json!({
        "command": "/bin/sh",
        "args": ["-c", report, "$GIVEN; *"],
        "env": {"GIVEN": "yes"},
        "pass_env": ["CARGO_PKG_NAME"],
    });
    let world = configured(world, json!({"programs": {"p": program}})).await;
    let verdict = world.send(&world.bot(GUARDED).await, &bash("c", "ls")).await;
    assert_eq!(verdict.feedback, ["$GIVEN; *", "yes", env!("CARGO_PKG_NAME"), ""]);
}

async fn a_program_can_ask_write_and_rewrite(world: World) {
    let programs = json!({
        "mend": script(&world, r#"echo '{"decision": "continue", "data": {"command": "ls -a"}}'"#),
        "wary": script(&world, r#"cat >> seen; echo '{"decision": "ask", "reason": "Odd.", "set_labels": {"risk": "high"}}'"#),
    });
    let world = configured(world, json!({"programs": programs})).await;
    let profile = "
default: allow
labels: {risk: {values: [low, high], initial: low}}
rules:
  - {rewrite: {program: mend}}
  - {name: risky, match: {key: labels.risk, eq: high}, decision: deny}
  - {check: {program: wary}}";
    let bot = world.bot(profile).await;
    let (id, waiter) = world.wait_on(&bot, &bash("c1", "ls")).await;
    world.accept(&id).await;
    assert_eq!(waiter.await.unwrap().arguments, Some(json!({"command": "ls -a"})));
    let seen = std::fs::read_to_string(world.path("seen")).unwrap();
    assert!(seen.lines().count() == 1 && seen.contains("ls -a"), "{seen}");
    assert_eq!(world.send(&bot, &bash("c2", "ls")).await.deciding_rules, ["risky"]);
}

async fn a_paused_call_is_never_logged_as_it_was_before_its_rewrites(world: World) {
    let world = with_script(world, CONTINUE).await;
    let profile =
        "default: allow\nrules: [{rewrite: {remove: arguments.pin}}, {check: {program: p}}]";
    let bot = world.bot(profile).await;
    world.update_agent(&world.admin, "bot", from(json!({"paused": true}))).await.unwrap();
    let event = from(json!({"tool": "pay", "arguments": {"pin": "PIN4711"}}));
    assert_eq!(gist(&world.send(&bot, &event).await.ruling), "deny paused");
    assert!(world.sql("SELECT body FROM log").await.iter().all(|body| !body.contains("PIN4711")));
}

async fn an_observed_verdict_is_not_reused_once_the_agent_is_enforced(world: World) {
    let world = with_script(world, r#"echo '{"decision": "reject", "reason": "No."}'"#).await;
    let bot = world.bot(GUARDED).await;
    for enforce in [false, true] {
        world.update_agent(&world.admin, "bot", from(json!({"enforce": enforce}))).await.unwrap();
        let verdict = world.send(&bot, &bash("c", "ls")).await;
        assert_eq!((gist(&verdict), verdict.enforced), ("deny rule".to_owned(), enforce));
    }
}
