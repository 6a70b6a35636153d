//! Verdicts, repeats, sessions and limits.

use countersign_service::parse_event;
use futures::future::join_all;
use policy::{Decision, Event};
use serde_json::{Value, json};

use crate::support::*;

both!(
    a_stateless_call_is_logged_and_not_remembered,
    a_session_keeps_its_first_project_and_home,
    labels_belong_to_one_session_of_one_agent,
    a_deny_keeps_earlier_writes_but_not_those_of_an_asker,
    three_askers_make_one_approval_whose_writes_wait_for_its_use,
    the_reviewer_the_agent_and_the_log_get_only_the_rewritten_payload,
    a_limit_holds_when_fifty_calls_arrive_at_once,
    an_approved_call_is_charged_once,
    a_daily_limit_spans_sessions,
    a_repeat_counts_once_and_cannot_change_or_outlive_its_allow,
    an_ask_with_nobody_to_wait_for_is_denied,
    an_observed_agent_is_judged_but_never_held,
    wholly_denied_tools_are_named_to_an_enforced_agent_and_not_logged,
    a_repeat_may_spell_a_number_otherwise,
    times_have_one_width,
    input_past_a_limit_is_refused_by_name,
);

/// `Probe` is denied once a rule has set `marked`.
fn with_probe(rules: &str) -> String {
    format!(
        "default: allow\nlabels: {{marked: {{values: ['no', 'yes'], initial: 'no'}}}}\nrules:\n\
         - {{name: probe, tool: Probe, match: {{key: labels.marked, eq: 'yes'}}, decision: deny}}\n{rules}"
    )
}

async fn is_marked(world: &World, agent: &countersign_service::Caller, session: &str) -> bool {
    world.send(agent, &in_session(session, call("", "Probe", json!({})))).await.decision
        == Decision::Deny
}

async fn a_stateless_call_is_logged_and_not_remembered(world: World) {
    let bot =
        world.bot("default: deny\nrules: [{name: listing, command: ls, decision: allow}]").await;
    let verdict = world.send(&bot, &bash("c1", "ls")).await;
    assert_eq!(
        (gist(&verdict), &verdict.arguments, verdict.enforced),
        ("allow rule".into(), &None, true)
    );
    let entry = world.get_decision(&world.admin, &verdict.id).await.unwrap();
    assert_eq!(
        (&entry.event, &entry.ruling, &*entry.agent),
        (&bash("c1", "ls"), &verdict.ruling, "bot")
    );
    assert!(entry.altered.is_empty());

    assert_eq!(gist(&world.send(&bot, &bash("c1", "rm x")).await), "deny default");
    assert!(world.sql("SELECT digest FROM calls").await.is_empty());
    let unnamed = Event { call_id: None, ..bash("", "ls") };
    assert_ne!(world.send(&bot, &unnamed).await.call_id, world.send(&bot, &unnamed).await.call_id);
}

async fn a_session_keeps_its_first_project_and_home(world: World) {
    let bot =
        world.bot("default: deny\nrules: [{path: ['./**', '~/notes/**'], decision: allow}]").await;
    let moved =
        |path| Event { cwd: Some("/".into()), home: Some("/etc".into()), ..read("c", path) };
    world.send(&bot, &read("c", "/work/app/a")).await;
    for world in [world.clone(), world.another(|_| {}).await] {
        for (path, expected) in [
            ("/etc/passwd", "deny"),
            ("/etc/notes/a", "deny"),
            ("/work/app/a", "allow"),
            ("/home/dev/notes/a", "allow"),
        ] {
            assert_eq!(world.send(&bot, &moved(path)).await.decision.as_str(), expected, "{path}");
        }
    }
    assert_eq!(
        world.send(&bot, &in_session("s2", moved("/etc/passwd"))).await.decision,
        Decision::Allow
    );

    let racer = |nth| {
        in_session(
            "s3",
            Event { cwd: Some(format!("/p{nth}")), ..read("c", &format!("/p{nth}/a")) },
        )
    };
    let racers: Vec<_> = (0..10).map(racer).collect();
    let verdicts = join_all(racers.iter().map(|event| world.send(&bot, event))).await;
    assert_eq!(verdicts.iter().filter(|verdict| verdict.decision == Decision::Allow).count(), 1);
}

async fn labels_belong_to_one_session_of_one_agent(world: World) {
    let bot = world.bot(&with_probe("- {tool: Mark, set_labels: {marked: 'yes'}}")).await;
    let other = world.register(json!({"name": "other", "profile": "main"})).await;
    assert!(!is_marked(&world, &bot, "s1").await);
    world.send(&bot, &call("c1", "Mark", json!({}))).await;
    let world = world.restart(|_| {}).await;
    assert!(is_marked(&world, &bot, "s1").await);
    assert!(!is_marked(&world, &bot, "s2").await && !is_marked(&world, &other, "s1").await);
}

async fn a_deny_keeps_earlier_writes_but_not_those_of_an_asker(world: World) {
    let bot = world
        .bot(&with_probe(
            "- {tool: Allowed, decision: allow, set_labels: {marked: 'yes'}}\n\
         - {tool: Asked, decision: ask, set_labels: {marked: 'yes'}}\n\
         - {name: stop, tool: [Allowed, Asked, Later], decision: deny}\n\
         - {tool: Later, set_labels: {marked: 'yes'}}",
        ))
        .await;
    for (tool, is_kept) in [("Allowed", true), ("Asked", false), ("Later", false)] {
        let verdict = world.send(&bot, &in_session(tool, call("c1", tool, json!({})))).await;
        assert_eq!(
            (verdict.decision, &verdict.deciding_rules),
            (Decision::Deny, &vec!["stop".to_owned()])
        );
        assert_eq!(is_marked(&world, &bot, tool).await, is_kept, "{tool}");
    }
    assert!(world.pending().await.is_empty());
}

async fn three_askers_make_one_approval_whose_writes_wait_for_its_use(world: World) {
    let bot = world
        .bot(&with_probe(
            "- {tool: Hasty, decision: ask, ask_timeout: 1ms, set_labels: {marked: 'yes'}}\n\
         - {name: one, tool: Ship, decision: ask, set_labels: {marked: 'yes'}}\n\
         - {name: two, tool: Ship, decision: ask}\n\
         - {name: three, tool: Ship, decision: ask}",
        ))
        .await;
    for action in ["decline", "cancel", "accept"] {
        let event = in_session(action, call("c1", "Ship", json!({})));
        let id = world.hold(&bot, &event).await;
        let approval = world.reply(&world.admin, &id, json!({"action": action})).await.unwrap();
        assert_eq!(approval.deciding_rules, ["one", "two", "three"]);
        assert!(approval.deciding_rules.iter().all(|rule| approval.reason.contains(rule)));
        assert!(!is_marked(&world, &bot, action).await);
        world.send(&bot, &event).await;
        assert_eq!(is_marked(&world, &bot, action).await, action == "accept");
    }
    let expired = world.decide(&bot, call("c1", "Hasty", json!({})), PATIENCE).await.unwrap();
    assert_eq!(
        (gist(&expired), is_marked(&world, &bot, "s1").await),
        ("deny expired".into(), false)
    );
}

async fn the_reviewer_the_agent_and_the_log_get_only_the_rewritten_payload(world: World) {
    let bot = world
        .bot(
            "default: ask\nrules:\n\
         - {rewrite: {redact: {regex: original, with: second}}}\n\
         - {rewrite: {redact: {regex: second, with: third}}}",
        )
        .await;
    let rewritten = json!({"text": "the third"});
    for action in ["accept", "decline"] {
        let (id, waiter) =
            world.wait_on(&bot, &call(action, "Post", json!({"text": "the original"}))).await;
        assert_eq!(world.approval(&id).await.event.arguments, rewritten);
        let stored = world.sql("SELECT record || COALESCE(held, '') FROM approvals UNION SELECT progress FROM calls").await;
        assert!(!stored.concat().contains("original"));
        world.reply(&world.admin, &id, json!({"action": action})).await.unwrap();
        assert_eq!(
            waiter.await.unwrap().arguments,
            (action == "accept").then(|| rewritten.clone())
        );
    }
    let entries = world.log(json!({})).await;
    assert_eq!(entries.len(), 4);
    assert!(
        entries.iter().all(|entry| entry.event.arguments == rewritten
            && entry.altered == [api::Alteration::Rewritten])
    );
}

async fn a_limit_holds_when_fifty_calls_arrive_at_once(world: World) {
    let bot =
        world.bot("default: allow\nrules: [{tool: Pay, over: {max: 2}, decision: deny}]").await;
    let servers = [world.clone(), world.another(|_| {}).await];
    let events: Vec<_> = (0..50).map(|nth| call(&format!("c{nth}"), "Pay", json!({}))).collect();
    let verdicts = join_all(
        events.iter().zip(servers.iter().cycle()).map(|(event, server)| server.send(&bot, event)),
    )
    .await;
    assert_eq!(verdicts.iter().filter(|verdict| verdict.decision == Decision::Allow).count(), 2);
}

async fn an_approved_call_is_charged_once(world: World) {
    let bot = world.bot("default: ask\nrules: [{tool: Pay, over: {sum: arguments.amount, max: 100}, decision: deny}]").await;
    let pay = |call_id, amount: u32| call(call_id, "Pay", json!({"amount": amount}));
    for (call_id, amount) in [("c1", 60), ("c2", 40)] {
        world.accept(&world.hold(&bot, &pay(call_id, amount)).await).await;
        for _ in 0..2 {
            assert_eq!(gist(&world.send(&bot, &pay(call_id, amount)).await), "allow accepted");
        }
    }
    assert_eq!(gist(&world.send(&bot, &pay("c3", 1)).await), "deny rule");
}

async fn a_daily_limit_spans_sessions(world: World) {
    let bot = world
        .bot("default: allow\nrules: [{tool: Pay, over: {max: 1, per: day}, decision: deny}]")
        .await;
    let pay = async |session| {
        world.send(&bot, &in_session(session, call("c1", "Pay", json!({})))).await.decision
    };
    assert_eq!([pay("s1").await, pay("s2").await], [Decision::Allow, Decision::Deny]);
    world.sql("UPDATE day_totals SET day = day - 1").await;
    assert_eq!(pay("s3").await, Decision::Allow);
}

async fn a_repeat_counts_once_and_cannot_change_or_outlive_its_allow(world: World) {
    let bot =
        world.bot("default: allow\nrules: [{tool: Pay, over: {max: 1}, decision: deny}]").await;
    let pay = call("c1", "Pay", json!({"a": 1, "b": 2}));
    let first = world.send(&bot, &pay).await;
    let reordered =
        Event { arguments: serde_json::from_str(r#"{"b": 2, "a": 1}"#).unwrap(), ..pay.clone() };
    assert_eq!(world.send(&bot, &reordered).await, first);
    assert_eq!(world.log(json!({})).await.len(), 1);
    assert_eq!(refusal(world.try_send(&bot, &bash("c1", "ls")).await), "409 call_changed");

    let result =
        Event { action: Some("tool_result".into()), content: "done".into(), ..pay.clone() };
    assert_eq!(
        world.send(&bot, &result).await.decision,
        Decision::Allow,
        "another action is another call"
    );

    let mut progress: Value =
        serde_json::from_str(&world.sql("SELECT progress FROM calls").await[0]).unwrap();
    progress["done"]["at"] = "2020-01-01T00:00:00Z".into();
    world
        .sql(&format!("UPDATE calls SET progress = '{}'", progress.to_string().replace('\'', "''")))
        .await;
    assert_eq!(refusal(world.try_send(&bot, &pay).await), "409 call_spent");
}

async fn an_ask_with_nobody_to_wait_for_is_denied(world: World) {
    let bot = world.bot("default: ask").await;
    let verdict = world.send(&bot, &Event { interactive: Some(false), ..bash("c1", "ls") }).await;
    assert_eq!((gist(&verdict), verdict.approval), ("deny unattended".into(), None));
    assert!(world.pending().await.is_empty());
}

async fn an_observed_agent_is_judged_but_never_held(world: World) {
    world.publish("main", "default: ask").await;
    let bot = world.register(json!({"name": "bot", "profile": "main", "enforce": false})).await;
    let verdict = world.decide(&bot, bash("c1", "ls"), PATIENCE).await.unwrap();
    assert_eq!(
        (verdict.decision, verdict.enforced, &verdict.approval),
        (Decision::Ask, false, &None)
    );
    assert!(world.pending().await.is_empty() && !world.log(json!({})).await[0].enforced);

    world.update_agent(&world.admin, "bot", from(json!({"paused": true}))).await.unwrap();
    let verdict = world.send(&bot, &bash("c2", "ls")).await;
    assert_eq!((gist(&verdict), verdict.enforced), ("deny paused".into(), true));
}

#[test]
fn an_event_that_parsing_would_change_is_refused() {
    let parse =
        |arguments: &str| parse_event(format!(r#"{{"arguments": {arguments}}}"#).as_bytes());
    for (arguments, fault) in [
        (r#"{"command": "rm x", "command": "true"}"#, "same key twice"),
        (r#"[{"a": {"b": 1, "\u0062": 2}}]"#, "same key twice"),
        (r#"{}, "links": {"/a": "/b", "/a": "/c"}"#, "same key twice"),
        (r#"{"amount": {"$serde_json::private::Number": "1"}}"#, "is reserved"),
        (r#"{"a": "\\", "\u0024serde_json::private::Number" : 1}"#, "is reserved"),
        (r#"{"$serde_json::private::RawValue": "{}"}"#, "is reserved"),
    ] {
        let problem = parse(arguments).unwrap_err().to_string();
        assert!(problem.contains(fault), "{arguments}: {problem}");
    }
    for arguments in [
        r#"{"a": "\\", "b": "\": {100000000000000000001", "c": {"a": [{"a": null}]}}"#,
        r#"{"text": "\"$serde_json::private::Number\": 1", "b": "$serde_json::private::Number"}"#,
        "[100000000000000000001, -9223372036854775809, 500.00000000000000000001, 1e400]",
        "[18446744073709551615, -9223372036854775808, 100000000000000000000, -0]",
        "[0.10000000000000001, -1.2345678901234567e-300, 500.000000000000000000000, 1E+3]",
    ] {
        assert!(parse(arguments).is_ok(), "{arguments}");
    }
    let output =
        r#"{"action": "tool_result", "content": [100000000000000000001], "links": {"/a": "/b"}}"#;
    assert!(parse_event(output.as_bytes()).is_ok());
}

async fn a_repeat_may_spell_a_number_otherwise(world: World) {
    let bot = world.bot("default: ask").await;
    let pay = |amount| call("c1", "pay", json!({ "amount": amount }));
    assert_eq!(world.hold(&bot, &pay(json!(10))).await, world.hold(&bot, &pay(json!(10.0))).await);
    assert_eq!(refusal(world.try_send(&bot, &pay(json!(10.01))).await), "409 call_changed");

    let spelt = |amount: &str| pay(amount.parse().unwrap());
    assert_eq!(world.hold(&bot, &spelt("10.00")).await, world.hold(&bot, &spelt("1e1")).await);
    let close = spelt("10.00000000000000000001");
    assert_eq!(refusal(world.try_send(&bot, &close).await), "409 call_changed");
}

async fn times_have_one_width(world: World) {
    let bot = world.bot("default: allow").await;
    world.send(&bot, &bash("c1", "ls")).await;
    let mut entry = world.log(json!({})).await.remove(0);
    entry.at = "2026-01-02T03:04:05.1Z".parse().unwrap();
    assert_eq!(json!(entry)["at"], "2026-01-02T03:04:05.100Z");
}

async fn input_past_a_limit_is_refused_by_name(world: World) {
    let bot = world.bot("default: allow").await;
    let nested = |depth: usize| {
        format!(r#"{{"arguments": {}{}}}"#, "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    world.send(&bot, &parse_event(nested(64).as_bytes()).unwrap()).await;
    assert_eq!(
        refusal(world.try_send(&bot, &parse_event(nested(65).as_bytes()).unwrap()).await),
        "400 too_deep"
    );
    assert_eq!(refusal(parse_event(nested(100_000).as_bytes())), "400 too_deep");
    assert_eq!(refusal(parse_event(&vec![b' '; (8 << 20) + 1])), "413 too_large");
    for malformed in ["[]", "", r#"{"argumnets": {}}"#, r#"{"profile": "other"}"#] {
        assert_eq!(refusal(parse_event(malformed.as_bytes())), "400 invalid_event", "{malformed}");
    }
    for session in ["a\0b".to_owned(), "s".repeat(2_000)] {
        assert_eq!(
            refusal(world.try_send(&bot, &in_session(&session, bash("c1", "ls"))).await),
            "400 invalid_event"
        );
    }
    let verdict = world.send(&bot, &call("c1", "Post", json!({"text": "a\0b"}))).await;
    assert_eq!(
        world.get_decision(&world.admin, &verdict.id).await.unwrap().event.arguments["text"],
        "a\0b"
    );
}

async fn wholly_denied_tools_are_named_to_an_enforced_agent_and_not_logged(world: World) {
    let bot = world.bot("{default: allow, rules: [{tool: wipe, decision: deny}]}").await;
    let observed = json!({"name": "observed", "profile": "main", "enforce": false});
    let observed = world.register(observed).await;
    let tools = ["wipe", "look"].map(|tool| Event::tool_call(tool, Value::Null));
    let offer = || api::OfferedTools { tools: tools.to_vec() };
    assert_eq!(world.denied_tools(&bot, offer()).await.unwrap().denied, ["wipe"]);
    let answer = world.denied_tools(&observed, offer()).await.unwrap();
    assert!(answer.denied.is_empty() && !answer.enforced);
    assert!(world.log(json!({})).await.is_empty());
    let tools = vec![Event::default(); api::MAX_OFFERED_TOOLS + 1];
    assert!(world.denied_tools(&bot, api::OfferedTools { tools }).await.is_err());
}
