//! A member of an approver group sees and answers that group's approvals, and no others.

use api::{ApprovalStatus, Change, Role};
use countersign_service::Caller;
use futures::StreamExt;
use serde_json::json;

use crate::support::*;

both!(
    a_member_sees_her_groups_approvals_and_no_others,
    her_say_ends_at_her_groups_rule,
    she_still_sees_a_call_that_she_corrected_out_of_her_rule,
    the_migration_finds_the_groups_of_stored_approvals,
);

const PROFILE: &str = "default: allow\nrules:
- {name: big, tool: Refund, match: {key: arguments.amount, gt: 500}, decision: ask, approvers: {group: finance}}
- {name: abroad, match: {key: arguments.abroad, eq: true}, decision: ask}
- {name: terms, tool: Sign, decision: ask, approvers: {group: legal}}
- {name: making, command: make, decision: ask, grantable: true}";

async fn listed(world: &World, person: &Caller) -> Vec<String> {
    let page = world.list_approvals(person, Default::default()).await.unwrap();
    page.items.into_iter().map(|approval| approval.id).collect()
}

async fn a_member_sees_her_groups_approvals_and_no_others(world: World) {
    let fay = world.person("fay", Role::Member, &["finance", "staff"]).await;
    let other = world.person("other", Role::Member, &[]).await;
    let bot = world.bot(PROFILE).await;
    let server = world.another(|_| ()).await;
    let mut changes = server.subscribe(&fay).unwrap();
    world.send(&bot, &bash("earlier", "ls")).await;
    let strangers = [
        world.hold(&bot, &call("sign", "Sign", json!({"group": "finance"}))).await,
        world.hold(&bot, &bash("make", "make")).await,
    ];
    let (id, waiter) = world.wait_on(&bot, &call("c", "Refund", json!({"amount": 900}))).await;

    assert_eq!(listed(&world, &fay).await, [id.as_str()]);
    assert_eq!(world.count_pending(&fay).await.unwrap().count, 1);
    assert_eq!(world.count_pending(&other).await.unwrap().count, 0);
    assert_eq!(refusal(world.get_approval(&other, &id).await), "404 not_found");
    for id in &strangers {
        assert_eq!(refusal(world.get_approval(&fay, id).await), "404 not_found");
        let decline = world.reply(&fay, id, json!({"action": "decline"})).await;
        assert_eq!(refusal(decline), "404 not_found");
    }
    let seen = world.get_approval(&fay, &id).await.unwrap();
    assert!(seen.cannot_answer.is_none() && seen.can_cancel && seen.recent.is_empty());
    assert!(!world.approval(&id).await.recent.is_empty());
    assert!(world.list_decisions(&fay, Default::default()).await.unwrap().items.is_empty());
    assert_eq!(world.cancel_all(&fay, Default::default()).await.unwrap().count, 0);

    world.reply(&fay, &id, json!({"action": "accept"})).await.unwrap();
    assert_eq!(gist(&waiter.await.unwrap()), "allow accepted");
    let mut heard = Vec::new();
    while heard.len() < 2 {
        heard.extend(changes.next().await.filter(|it| matches!(it, Change::Approval { .. })));
    }
    assert_eq!(heard, [true, false].map(|created| Change::Approval { id: id.clone(), created }));
}

async fn her_say_ends_at_her_groups_rule(world: World) {
    let fay = world.person("fay", Role::Member, &["finance"]).await;
    let viewer = world.person("viewer", Role::Viewer, &["finance"]).await;
    let refund = call("c", "Refund", json!({"amount": 900, "abroad": true}));
    let id = world.hold(&world.bot(PROFILE).await, &refund).await;
    let accept = json!({"action": "accept"});
    assert_eq!(refusal(world.reply(&viewer, &id, accept.clone()).await), "403 forbidden");
    let grant = json!({"action": "accept", "grant": {"tool": "Refund"}});
    assert_eq!(refusal(world.reply(&fay, &id, grant).await), "403 forbidden");

    let signed = world.reply(&fay, &id, accept).await.unwrap();
    let counts: Vec<_> = signed.askers.iter().map(|asker| asker.accepted_by.len()).collect();
    assert_eq!((signed.status, counts), (ApprovalStatus::Pending, vec![1, 0]));
    assert_eq!(world.accept(&id).await.status, ApprovalStatus::Accepted);
}

async fn she_still_sees_a_call_that_she_corrected_out_of_her_rule(world: World) {
    let fay = world.person("fay", Role::Member, &["finance"]).await;
    let refund = call("c", "Refund", json!({"amount": 900, "abroad": true}));
    let id = world.hold(&world.bot(PROFILE).await, &refund).await;
    let less = json!({"action": "accept", "arguments": {"amount": 90, "abroad": true}});
    assert_eq!(world.reply(&fay, &id, less).await.unwrap().status, ApprovalStatus::Pending);
    assert_eq!(listed(&world, &fay).await, [id.as_str()]);
    assert!(!world.get_approval(&fay, &id).await.unwrap().can_cancel);
    assert_eq!(refusal(world.reply(&fay, &id, json!({"action": "accept"})).await), "403 forbidden");
}

async fn the_migration_finds_the_groups_of_stored_approvals(world: World) {
    let bot = world.bot(PROFILE).await;
    let odd = json!({"amount": 900, "text": "\0 \\u0000", "requirements": [{"group": "legal"}]});
    world.hold(&bot, &call("refund", "Refund", odd)).await;
    world.hold(&bot, &call("other", "Ship", json!({"abroad": true, "group": "legal"}))).await;
    world.sql("DELETE FROM approval_groups").await;
    let migration = match world.settings.database_url.starts_with("sqlite") {
        true => include_str!("../../../../migrations/sqlite/0006_reviewers.sql"),
        false => include_str!("../../../../migrations/postgres/0006_reviewers.sql"),
    };
    world.sql(migration.split(';').find(|it| it.contains("INSERT")).unwrap()).await;
    assert_eq!(world.sql("SELECT group_name FROM approval_groups").await, ["finance"]);
}
