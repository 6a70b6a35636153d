//! Slips in a correction, and the call that it replaced.

use api::{ApprovalStatus, Role};
use policy::Event;
use serde_json::{Value, json};

use crate::support::*;

both!(
    an_empty_correction_is_refused,
    a_number_that_the_host_may_round_is_refused,
    the_call_before_its_first_correction_is_kept_masked,
    a_correction_that_asks_anew_shows_the_call_before_it,
    the_reasons_are_those_of_the_corrected_call,
);

fn correcting(arguments: Value) -> Value {
    json!({"action": "accept", "arguments": arguments})
}

async fn an_empty_correction_is_refused(world: World) {
    let bot = world.bot("default: ask").await;
    let edit =
        |path: &str, new: &str| json!({"file_path": path, "old_string": "a", "new_string": new});
    let fetch = |url: &str, prompt: &str| json!({"url": url, "prompt": prompt});
    let cases = [
        (
            "Bash",
            json!({"command": "make", "description": "Build"}),
            vec![
                json!({"command": " \n", "description": "Build"}),
                json!({"command": null, "description": "Build"}),
                json!({"description": "Build"}),
            ],
            json!({"command": "make", "description": ""}),
        ),
        ("Edit", edit("/work/app/a", "b"), vec![edit("", "b")], edit("/work/app/a", "")),
        (
            "WebFetch",
            fetch("https://a.example", "Sum"),
            vec![fetch("", "Sum")],
            fetch("https://a.example", ""),
        ),
        (
            "Pay",
            json!({"to": "ann"}),
            vec![json!({}), json!({"to": ""}), json!(""), json!([])],
            json!({"amount": 0}),
        ),
    ];
    for (tool, sent, empty_ones, fine) in cases {
        let id = world.hold(&bot, &call(tool, tool, sent)).await;
        for empty in empty_ones {
            let answer = world.reply(&world.admin, &id, correcting(empty.clone())).await;
            assert_eq!(refusal(answer), "422 empty_correction", "{tool} {empty}");
        }
        let accepted = world.reply(&world.admin, &id, correcting(fine)).await.unwrap();
        assert_eq!(
            (accepted.status, accepted.reviews.len()),
            (ApprovalStatus::Accepted, 1),
            "{tool}"
        );
    }
}

async fn a_number_that_the_host_may_round_is_refused(world: World) {
    let bot = world.bot("default: ask").await;
    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let hooked = Event {
        client: Some("claude-code".into()),
        context: json!({"hook": "PreToolUse"}),
        ..call("c1", "Pay", parsed(r#"{"id": 18446744073709551617, "n": 1}"#))
    };
    let with = |n: &str| parsed(&format!(r#"{{"id": 18446744073709551617, "n": {n}}}"#));
    let (id, waiter) = world.wait_on(&bot, &hooked).await;
    for inexact in [
        "123456789012345678901234567890",
        "9007199254740993",
        "[0.12345678901234567890123]",
        "1e400",
        "1e-400",
    ] {
        let answer = world.reply(&world.admin, &id, correcting(with(inexact))).await;
        assert_eq!(refusal(answer), "422 inexact_correction", "{inexact}");
    }
    let exact =
        with(r#"[9007199254740992, -0.10, 0, 1500, 2.5e30, "123456789012345678901234567890"]"#);
    world.reply(&world.admin, &id, correcting(exact.clone())).await.unwrap();
    assert_eq!(waiter.await.unwrap().arguments, Some(exact));
}

async fn the_call_before_its_first_correction_is_kept_masked(world: World) {
    let bot = world
        .bot("default: deny\nrules: [{tool: Pay, decision: ask, approvers: {group: finance, count: 2}}]")
        .await;
    let fay = world.person("fay", Role::Reviewer, &["finance"]).await;
    let finn = world.person("finn", Role::Reviewer, &["finance"]).await;
    let sent = json!({"amount": 900, "password": "tr0ub4dor3horse", "memo": "x ".repeat(20_000)});
    let id = world.hold(&bot, &call("c1", "Pay", sent)).await;
    assert_eq!(world.approval(&id).await.before_correction, None);
    for (person, amount) in [(&fay, 600), (&finn, 500), (&fay, 500)] {
        world.reply(person, &id, correcting(json!({"amount": amount}))).await.unwrap();
        let earlier = world.approval(&id).await.before_correction.unwrap();
        assert_eq!((&earlier.arguments["amount"], earlier.cut), (&json!(900), true));
        assert!(!earlier.arguments.to_string().contains("tr0ub4dor"));
    }
    assert_eq!(world.approval(&id).await.status, ApprovalStatus::Accepted);
}

async fn a_correction_that_asks_anew_shows_the_call_before_it(world: World) {
    let bot = world.bot("default: ask").await;
    let sent = call("c1", "Pay", json!({"amount": 900}));
    let first = world.hold(&bot, &sent).await;
    world.reply(&world.admin, &first, correcting(json!({"amount": 500}))).await.unwrap();
    let stricter =
        "default: deny\nrules: [{tool: Pay, decision: ask, approvers: {group: finance}}]";
    world.publish("main", stricter).await;
    let second = world.approval(&world.hold(&bot, &sent).await).await;
    assert_ne!(second.id, first);
    assert_eq!(second.event.arguments, json!({"amount": 500}));
    assert_eq!(second.before_correction.unwrap().arguments, json!({"amount": 900}));
}

async fn the_reasons_are_those_of_the_corrected_call(world: World) {
    let bot = world.bot("default: ask").await;
    let id = world.hold(&bot, &bash("c1", "./wipe")).await;
    let answer = correcting(json!({"command": "./tidy"}));
    let reason = world.reply(&world.admin, &id, answer).await.unwrap().askers.remove(0).reason;
    assert!(reason.contains("tidy") && !reason.contains("wipe"), "{reason}");
}
