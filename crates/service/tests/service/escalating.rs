//! Who is told of an approval: routes, reminders and escalations.

use api::{ApprovalStatus, Role};
use serde_json::{Value, json};

use crate::support::{receiver::Receiver, *};

both!(
    webhooks_are_routed_and_say_who_must_answer,
    an_escalation_lets_a_further_group_answer_but_never_the_owner,
    an_escalation_happens_once_across_restarts_and_servers,
    reminders_go_on_until_it_is_settled,
    a_publish_takes_an_escalation_back,
);

const PROFILE: &str = "default: allow\nrules:
- {name: refunds, tool: Refund, decision: ask, approvers: {group: finance, count: 2}}
- {name: soon, tool: Soon, decision: ask, approvers: {group: finance}, escalate: {after: 1ms, to: leads}}
- {name: late, tool: Late, decision: ask, ask_timeout: 9h, escalate: {after: 1h, to: leads}}
- {name: making, command: make, decision: ask}";

/// Each webhook posts to the path of its name.
async fn telling(world: World, hooks: Value) -> (World, Receiver) {
    let receiver = Receiver::start().await;
    receiver.answer(200, "");
    let config = |(name, hook): (&String, &Value)| {
        let mut hook = hook.clone();
        hook["name"] = json!(name);
        hook["url"] = json!(format!("{}/{name}", receiver.url));
        hook["secret"] = json!("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw");
        from(hook)
    };
    let hooks = hooks.as_object().unwrap().iter().map(config).collect();
    (world.restart(|settings| settings.webhooks = hooks).await, receiver)
}

/// Such as `/finance created`, sorted, once the outbox is empty.
async fn told(world: &World, receiver: &Receiver) -> Vec<String> {
    eventually(async || world.sql("SELECT id FROM outbox").await.is_empty()).await;
    let line = |request: &receiver::Request| {
        let topic = request.json()["type"].as_str().unwrap().replace("approval.", "");
        format!("{} {topic}", request.path)
    };
    let mut lines: Vec<_> = receiver.requests().iter().map(line).collect();
    lines.sort();
    lines
}

/// Makes every approval two hours old, behind the back of a server that has stopped.
async fn age(world: &World) {
    let then = api::Timestamp::from_second(api::Timestamp::now().as_second() - 7_200).unwrap();
    for text in world.sql("SELECT record FROM approvals").await {
        let mut record: Value = serde_json::from_str(&text).unwrap();
        record["created_at"] = json!(then);
        if record.get("remind_at").is_some() {
            record["remind_at"] = json!(then);
        }
        let update = format!(
            "UPDATE approvals SET follow_up_at = 0, record = '{record}' WHERE record = '{text}'"
        );
        world.sql(&update).await;
    }
}

async fn escalated(world: &World, id: &str) {
    let has = async || world.approval(id).await.askers[0].escalation.as_ref().unwrap().escalated;
    eventually(has).await;
}

async fn webhooks_are_routed_and_say_who_must_answer(world: World) {
    let hooks = json!({
        "finance": {"groups": ["finance"]},
        "ci": {"agents": ["ci-*"], "events": ["approval.created"]},
        "both": {"profiles": ["builds"], "groups": ["finance"]},
        "main": {"profiles": ["main"], "events": ["approval.created"]},
    });
    let (world, receiver) = telling(world, hooks).await;
    let bot = world.bot(PROFILE).await;
    world.publish("builds", PROFILE).await;
    let ci = world.register(json!({"name": "ci-7", "profile": "builds"})).await;
    let id = world.hold(&bot, &call("r", "Refund", json!({}))).await;
    world.hold(&ci, &bash("m", "make")).await;
    world.reply(&world.admin, &id, json!({"action": "decline"})).await.unwrap();
    assert_eq!(
        told(&world, &receiver).await,
        ["/ci created", "/finance created", "/finance settled", "/main created"]
    );
    let requests = receiver.requests();
    let data = &requests.iter().find(|it| it.path == "/main").unwrap().json()["data"];
    let awaited = json!([{"rule": "refunds", "group": "finance", "needed": 2, "accepted_by": [], "escalated_to": null}]);
    assert_eq!((&data["waiting_for"], &data["profile"]), (&awaited, &json!("main")));
}

async fn an_escalation_lets_a_further_group_answer_but_never_the_owner(world: World) {
    let lead = world.person("lead", Role::Member, &["leads"]).await;
    let owner = world.person("owner", Role::Member, &["leads"]).await;
    world.publish("main", PROFILE).await;
    let bot = world.register(json!({"name": "bot", "profile": "main", "owner": "owner"})).await;
    let late = world.hold(&bot, &call("l", "Late", json!({}))).await;
    let (soon, waiter) = world.wait_on(&bot, &call("s", "Soon", json!({}))).await;
    escalated(&world, &soon).await;

    let accept = json!({"action": "accept"});
    assert_eq!(world.count_pending(&lead).await.unwrap().count, 1);
    assert_eq!(refusal(world.reply(&lead, &late, accept.clone()).await), "404 not_found");
    assert_eq!(refusal(world.reply(&owner, &soon, accept.clone()).await), "403 forbidden");
    world.reply(&lead, &soon, accept).await.unwrap();
    assert_eq!(gist(&waiter.await.unwrap()), "allow accepted");
}

async fn an_escalation_happens_once_across_restarts_and_servers(world: World) {
    let hooks = json!({"leads": {"groups": ["leads"]}, "all": {"remind_every": "50m"}});
    let (world, receiver) = telling(world, hooks).await;
    let lead = world.person("lead", Role::Member, &["leads"]).await;
    let bot = world.bot(PROFILE).await;
    let id = world.hold(&bot, &call("l", "Late", json!({}))).await;
    let answered = world.hold(&bot, &call("a", "Late", json!({"n": 2}))).await;
    world.accept(&answered).await;
    told(&world, &receiver).await;
    world.close().await;
    age(&world).await;
    world.sql("UPDATE approvals SET follow_up_at = NULL WHERE status <> 'pending'").await;

    let (first, second) = tokio::join!(world.another(|_| ()), world.another(|_| ()));
    escalated(&first, &id).await;
    told(&first, &receiver).await;
    second.close().await;
    let world = first.restart(|_| ()).await;
    let accepted = world.reply(&lead, &id, json!({"action": "accept"})).await.unwrap();
    assert_eq!(accepted.status, ApprovalStatus::Accepted);
    assert_eq!(
        told(&world, &receiver).await,
        [
            "/all created",
            "/all created",
            "/all escalated",
            "/all reminder",
            "/all settled",
            "/all settled",
            "/leads escalated",
            "/leads settled"
        ]
    );
    assert_eq!(
        world.sql("SELECT body FROM log WHERE body LIKE '%approval.escalate%'").await.len(),
        1
    );
}

async fn reminders_go_on_until_it_is_settled(world: World) {
    let hooks = json!({"eager": {"remind_every": "1s"}, "calm": {"remind_every": "1h"}});
    let (world, receiver) = telling(world, hooks).await;
    let id = world.hold(&world.bot(PROFILE).await, &bash("m", "make")).await;
    receiver.wait_for(4).await;
    world.accept(&id).await;
    let mut lines = told(&world, &receiver).await;
    assert!(lines.iter().filter(|line| *line == "/eager reminder").count() >= 2);
    lines.retain(|line| line != "/eager reminder");
    assert_eq!(lines, ["/calm created", "/calm settled", "/eager created", "/eager settled"]);
    assert!(world.sql("SELECT id FROM approvals WHERE follow_up_at IS NOT NULL").await.is_empty());
}

async fn a_publish_takes_an_escalation_back(world: World) {
    let lead = world.person("lead", Role::Member, &["leads"]).await;
    let id = world.hold(&world.bot(PROFILE).await, &call("s", "Soon", json!({}))).await;
    escalated(&world, &id).await;
    world.publish("main", &PROFILE.replace("to: leads", "to: board")).await;
    assert_eq!(world.approval(&id).await.status, ApprovalStatus::Cancelled);
    assert_eq!(
        refusal(world.reply(&lead, &id, json!({"action": "accept"})).await),
        "409 already_settled"
    );
}
