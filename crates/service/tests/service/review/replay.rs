use api::{History, Inexact, Replay};
use futures::TryStreamExt as _;
use serde_json::json;

use crate::support::{World, bash, call, from, in_session};

both!(
    changes_are_grouped_by_rule_with_loosening_first,
    sessions_are_replayed_whole_with_their_answers,
    recorded_checks_are_reused_and_none_is_run,
    what_cannot_be_replayed_exactly_is_counted,
    a_baseline_is_replayed_for_every_agent,
);

async fn replay(world: &World, id: &str, draft: &str) -> Replay {
    let reports =
        world.replay_draft(&world.admin, id, draft.to_owned(), History::default()).await.unwrap();
    let last = reports.try_collect::<Vec<_>>().await.unwrap().pop().unwrap();
    assert!(last.done && last.percent == 100);
    last
}

async fn changes_are_grouped_by_rule_with_loosening_first(world: World) {
    let live = "default: ask\nrules:\n  - {name: reading, command: [ls, cat], decision: allow}\n";
    let bot = world.bot(live).await;
    let stranger = world.register(json!({"name": "stranger", "profile": "coding"})).await;
    world.send(&stranger, &bash("c", "make")).await;
    for (n, command) in ["cat a", "make", "make test", "ls", "make"].iter().enumerate() {
        world.send(&bot, &bash(&format!("c{n}"), command)).await;
    }
    assert_eq!(replay(&world, "main", live).await.summary(), "No logged call would change");

    let draft = format!(
        "{live}  - {{name: no-cat, command: cat, decision: deny}}\n  - {{name: builds, command: make, decision: allow}}"
    );
    let report = replay(&world, "main", &draft).await;
    assert_eq!(
        report.summary(),
        "3 calls that asked would be allowed, 1 call that was allowed would be denied"
    );
    let groups: Vec<_> =
        report.changes.iter().map(|c| (c.rule.as_deref(), c.examples.len())).collect();
    assert_eq!(groups, [(Some("builds"), 2), (Some("no-cat"), 1)]);
    assert_eq!((report.replayed, report.inexact), (5, Inexact::default()));
    let example =
        world.get_decision(&world.admin, &report.changes[1].examples[0].id).await.unwrap();
    assert_eq!(example.event.arguments["command"], "cat a");
}

async fn sessions_are_replayed_whole_with_their_answers(world: World) {
    let live = "default: ask\nrules:\n  - {tool: refund, over: {sum: arguments.amount, max: 1000}, decision: deny, name: budget}";
    let bot = world.bot(live).await;
    for (n, (session, answer)) in
        [("a", "accept"), ("a", "decline"), ("b", "accept"), ("a", "accept"), ("a", "accept")]
            .into_iter()
            .enumerate()
    {
        let event = in_session(session, call(&format!("c{n}"), "refund", json!({"amount": 100})));
        let (id, waiter) = world.wait_on(&bot, &event).await;
        world.reply(&world.admin, &id, json!({"action": answer})).await.unwrap();
        waiter.await.unwrap();
    }
    // Only the third accepted refund of one session passes 250: the declined one was never charged.
    let report = replay(&world, "main", &live.replace("1000", "250")).await;
    assert_eq!(
        (report.replayed, report.summary()),
        (5, "1 call that asked would be denied".to_owned())
    );
    let example =
        world.get_decision(&world.admin, &report.changes[0].examples[0].id).await.unwrap();
    assert_eq!(example.event.call_id.as_deref(), Some("c4"));
}

async fn recorded_checks_are_reused_and_none_is_run(world: World) {
    let reject = r#"echo ran >> runs; echo '{"decision": "reject", "reason": "No."}'"#;
    let program = json!({"command": "/bin/sh", "args": ["-c", reject], "cwd": world.path("")});
    let world =
        world.restart(|settings| settings.checks = from(json!({"programs": {"p": program}}))).await;
    let live = "default: allow\nrules:\n  - {name: guard, command: make, check: {program: p}}";
    let bot = world.bot(live).await;
    world.send(&bot, &bash("c1", "make")).await;
    world.send(&bot, &bash("c2", "ls")).await;

    assert_eq!(
        replay(&world, "main", "default: allow").await.summary(),
        "1 call that was denied would be allowed"
    );
    let wider = replay(&world, "main", &live.replace("command: make", "tool: Bash")).await;
    assert_eq!((wider.changes, wider.inexact.unchecked), (vec![], 1));
    assert_eq!(std::fs::read_to_string(world.path("runs")).unwrap(), "ran\n");
}

async fn what_cannot_be_replayed_exactly_is_counted(world: World) {
    let live = "
default: allow
rules:
  - {tool: mail, rewrite: {redact: emails}}
  - {tool: refund, over: {max: 5}, decision: deny}";
    let bot = world.bot(live).await;
    world.send(&bot, &in_session("old", call("c0", "refund", json!({})))).await;
    world.sql("UPDATE log SET at = 1").await;
    world.send(&bot, &in_session("old", call("c1", "refund", json!({})))).await;
    world.send(&bot, &call("c2", "refund", json!({}))).await;
    world.send(&bot, &call("c3", "mail", json!({"to": "someone@example.com"}))).await;
    world.send(&bot, &bash("c4", "deploy --password=hunter22")).await;

    let report = replay(&world, "main", &live.replace("default: allow", "default: deny")).await;
    assert_eq!(
        report.inexact,
        Inexact { masked: 1, rewritten: 1, pruned: 1, ..Inexact::default() }
    );
    assert_eq!((report.changes[0].calls, report.changes[0].inexact), (4, 3));
}

async fn a_baseline_is_replayed_for_every_agent(world: World) {
    world.publish("floor", "default: ask").await;
    let world = world.restart(|settings| settings.baseline = Some("floor".to_owned())).await;
    let unprofiled = world.register(json!({"name": "free", "profile": null})).await;
    for agent in [unprofiled, world.bot("default: allow").await] {
        world.send(&agent, &bash("c", "sudo id")).await;
    }
    let report =
        replay(&world, "floor", "default: ask\nrules: [{command: sudo, decision: deny}]").await;
    assert_eq!(report.summary(), "2 calls that were allowed would be denied");
}
