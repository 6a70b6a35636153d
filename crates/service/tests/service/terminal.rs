//! Answers that an agent's machine reports from its host's own prompt.

use api::{
    AnswerAction::{Accept, Cancel, Decline},
    ApprovalStatus, LogEntry,
};
use policy::{AskAt, Event};
use serde_json::{Value, json};

use crate::support::*;

both!(
    an_ask_is_open_to_the_terminal_only_as_far_as_its_askers_and_host_allow,
    a_reported_yes_is_logged_and_charged_once_and_allows_nothing_more,
    a_reported_no_settles_the_approval,
    a_report_is_only_for_the_agents_own_call_that_is_open_to_the_terminal,
    a_call_that_ran_before_the_queues_answer_is_logged_as_run,
    a_yes_that_the_profile_no_longer_takes_is_logged_as_not_enforced,
);

const PROFILE: &str = "default: ask
ask_at: both
rules:
  - {command: here, decision: ask, ask_at: terminal}
  - {command: there, decision: ask, ask_at: queue}
  - {command: quorum, decision: ask, approvers: {group: g}}
  - {command: urgent, decision: ask, ask_at: terminal, escalate: {after: 5m, to: g}}
  - {command: spend, over: {max: 1}, decision: deny}";

fn from_host(host: &str, context: Value, line: &str) -> Event {
    let id = format!("{host} {} {line}", context["permission_mode"]);
    Event { client: Some(host.to_owned()), context, ..bash(&id, line) }
}

fn claude(mode: &str, line: &str) -> Event {
    let context = json!({"hook": "PreToolUse", "permission_mode": mode, "own_prompt": true});
    from_host("claude-code", context, line)
}

fn prompted(line: &str) -> Event {
    claude("default", line)
}

async fn last_entry(world: &World, id: &str) -> LogEntry {
    world.log(json!({"approval": id})).await.remove(0)
}

async fn an_ask_is_open_to_the_terminal_only_as_far_as_its_askers_and_host_allow(world: World) {
    let bot = world.bot(PROFILE).await;
    let gemini =
        |line| from_host("gemini", json!({"hook": "BeforeTool", "own_prompt": true}), line);
    let unattended = json!({"hook": "PreToolUse", "permission_mode": "auto"});
    for (event, expected) in [
        (prompted("any"), AskAt::Both),
        (prompted("any; here"), AskAt::Terminal),
        (prompted("any; here; there"), AskAt::Queue),
        (prompted("any; quorum"), AskAt::Queue),
        (prompted("urgent"), AskAt::Both),
        (claude("bypassPermissions", "here"), AskAt::Queue),
        (claude("dontAsk", "here"), AskAt::Queue),
        (from_host("claude-code", unattended, "here"), AskAt::Queue),
        (Event { client: Some("codex".to_owned()), ..claude("plan", "here") }, AskAt::Queue),
        (gemini("any"), AskAt::Terminal),
        (gemini("urgent"), AskAt::Queue),
        (bash("c", "here"), AskAt::Queue),
    ] {
        assert_eq!(world.send(&bot, &event).await.approval.unwrap().ask_at, expected, "{event:?}");
    }
    let id = world.hold(&bot, &prompted("here")).await;
    let answer = world.reply(&world.admin, &id, json!({"action": "accept"})).await;
    assert_eq!(refusal(answer), "409 at_terminal");
}

async fn a_reported_yes_is_logged_and_charged_once_and_allows_nothing_more(world: World) {
    let (bot, event) = (world.bot(PROFILE).await, prompted("spend"));
    let id = world.hold(&bot, &event).await;
    world.report(&bot, &id, Accept, event.clone()).await.unwrap();

    let (approval, entry) = (world.approval(&id).await, last_entry(&world, &id).await);
    assert_eq!((approval.status, approval.reported), (ApprovalStatus::Accepted, Some(Accept)));
    assert!(approval.used_at.is_some() && approval.reviews.is_empty());
    assert_eq!((&*gist(&entry), entry.reported, entry.resumed), ("allow accepted", true, true));
    assert!(entry.answered_by.is_empty() && entry.reason.contains("the machine reports"));

    assert_eq!(
        refusal(world.report(&bot, &id, Accept, event.clone()).await),
        "409 already_settled"
    );
    assert_eq!(refusal(world.try_send(&bot, &event).await), "409 call_spent");
    assert_eq!(world.log(json!({"approval": id})).await.len(), 2);
    assert_eq!(gist(&world.send(&bot, &bash("c", "spend")).await), "deny rule");
    assert!(world.list_grants(&world.admin, Default::default()).await.unwrap().items.is_empty());
}

async fn a_reported_no_settles_the_approval(world: World) {
    let bot = world.bot(PROFILE).await;
    for (line, answer, status, logged) in [
        ("spend 1", Decline, ApprovalStatus::Declined, "deny declined"),
        ("spend 2", Cancel, ApprovalStatus::Cancelled, "deny cancelled"),
    ] {
        let id = world.hold(&bot, &prompted(line)).await;
        world.report(&bot, &id, answer, prompted(line)).await.unwrap();
        let entry = last_entry(&world, &id).await;
        assert_eq!((world.approval(&id).await.status, &*gist(&entry)), (status, logged));
        assert!(entry.reported);
        assert_eq!(
            refusal(world.report(&bot, &id, Accept, prompted(line)).await),
            "409 already_settled"
        );
    }
    // An acceptance in the queue that came second is left for no other call.
    let id = world.hold(&bot, &prompted("any")).await;
    world.accept(&id).await;
    world.report(&bot, &id, Decline, prompted("any")).await.unwrap();
    let again = Event { call_id: Some("again".to_owned()), ..prompted("any") };
    assert_eq!(gist(&world.send(&bot, &again).await), "ask default");
}

async fn a_report_is_only_for_the_agents_own_call_that_is_open_to_the_terminal(world: World) {
    let bot = world.bot(PROFILE).await;
    for event in [prompted("there"), prompted("quorum"), claude("bypassPermissions", "any")] {
        let id = world.hold(&bot, &event).await;
        assert_eq!(refusal(world.report(&bot, &id, Accept, event).await), "409 queue_only");
    }
    let id = world.hold(&bot, &prompted("any")).await;
    let other = world.register(json!({"name": "other"})).await;
    assert_eq!(refusal(world.report(&other, &id, Accept, prompted("any")).await), "404 not_found");
    assert_eq!(
        refusal(world.report(&bot, &id, Accept, prompted("else")).await),
        "409 call_changed"
    );
    assert_eq!(world.pending().await.len(), 4);
}

async fn a_call_that_ran_before_the_queues_answer_is_logged_as_run(world: World) {
    let bot = world.bot(PROFILE).await;
    for (line, answer, says) in [
        ("one", json!({"action": "decline"}), "although its approval is declined"),
        (
            "two",
            json!({"action": "accept", "arguments": {"command": "three"}}),
            "without the queue's",
        ),
    ] {
        let id = world.hold(&bot, &prompted(line)).await;
        let status = world.reply(&world.admin, &id, answer).await.unwrap().status;
        let verdict = world.send(&bot, &prompted(line)).await;
        world.report(&bot, &id, Accept, prompted(line)).await.unwrap();
        let (approval, entry) = (world.approval(&id).await, last_entry(&world, &id).await);
        assert_eq!((approval.status, approval.reported), (status, Some(Accept)));
        assert_eq!(
            (&*gist(&entry), &entry.event.arguments["command"]),
            ("allow accepted", &json!(line))
        );
        assert!(entry.reason.contains(says) && entry.answered_by.is_empty(), "{entry:?}");
        assert_eq!(world.send(&bot, &prompted(line)).await.decision, verdict.decision);
    }
    let id = world.hold(&bot, &prompted("four")).await;
    world.accept(&id).await;
    world.send(&bot, &prompted("four")).await;
    assert_eq!(
        refusal(world.report(&bot, &id, Accept, prompted("four")).await),
        "409 already_settled"
    );
}

async fn a_yes_that_the_profile_no_longer_takes_is_logged_as_not_enforced(world: World) {
    world.publish("own", "default: ask\nask_at: both").await;
    let bot = world.register(json!({"name": "a", "profile": "own"})).await;
    let id = world.hold(&bot, &prompted("any")).await;
    world.publish("own", "default: ask").await;
    world.report(&bot, &id, Accept, prompted("any")).await.unwrap();
    let entry = last_entry(&world, &id).await;
    assert_eq!((&*gist(&entry), entry.enforced, entry.reported), ("ask default", false, true));
    assert_eq!(world.approval(&id).await.status, ApprovalStatus::Cancelled);
}
