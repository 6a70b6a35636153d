//! Finding a person's calls, in the log and in an export.

use api::Role;
use serde_json::{Value, json};

use crate::support::*;

both!(
    a_decision_stays_with_the_owner_of_its_time,
    an_export_is_filtered_and_resumes,
    the_first_release_is_found_by_owner_and_action,
    earlier_owners_follow_handovers_and_deletions,
);

/// Ann's agent makes two calls and a request, and then one as Bo's.
async fn hand_over(world: &World) {
    world.publish("main", "default: allow").await;
    for name in ["Ann", "bo"] {
        world.person(name, Role::Member, &[]).await;
    }
    let agent = world.register(json!({"name": "laptop", "profile": "main", "owner": "ann"})).await;
    world.send(&agent, &bash("a1", "ls")).await;
    world.send(&agent, &bash("a2", "ls")).await;
    world.send(&agent, &from(json!({"action": "request", "call_id": "a3", "content": "hi"}))).await;
    world.update_agent(&world.admin, "laptop", from(json!({"owner": "bo"}))).await.unwrap();
    world.send(&agent, &bash("b1", "ls")).await;
}

async fn calls(world: &World, filter: Value) -> String {
    let ids = world.log(filter).await.into_iter().rev().filter_map(|entry| entry.event.call_id);
    ids.collect::<Vec<_>>().join(" ")
}

async fn a_decision_stays_with_the_owner_of_its_time(world: World) {
    hand_over(&world).await;
    let other = world.register(json!({"name": "other", "profile": "main"})).await;
    for is_indexed in [false, true] {
        assert_eq!(calls(&world, json!({"owner": "aNN"})).await, "a1 a2 a3", "{is_indexed}");
        assert_eq!(calls(&world, json!({"owner": "bo"})).await, "b1");
        assert_eq!(calls(&world, json!({"owner": "nobody"})).await, "");
        assert_eq!(calls(&world, json!({"owner": "ann", "action": "tool_call"})).await, "a1 a2");
        assert_eq!(calls(&world, json!({"action": "request"})).await, "a3");
        for _ in 0..40 {
            world.send(&other, &bash("c", "ls")).await;
        }
        eventually(async || world.is_indexed().await).await;
    }
    assert_eq!(world.log(json!({"action": "request"})).await[0].owner.as_deref(), Some("Ann"));
    let member = world.person("cy", Role::Member, &[]).await;
    let seen = world.list_decisions(&member, from(json!({"owner": "ann"}))).await.unwrap();
    assert!(seen.items.is_empty());
}

async fn an_export_is_filtered_and_resumes(world: World) {
    hand_over(&world).await;
    let all = world.exported(json!({})).await;
    assert_eq!(world.exported(json!({"after": 3})).await, all[3..]);
    for after in [all.len() as u64, u64::MAX] {
        assert!(world.exported(json!({"after": after})).await.is_empty());
    }
    let anns = world.exported(json!({"owner": "ann"})).await;
    assert_eq!(anns.len(), 3);
    assert_eq!(world.exported(json!({"owner": "ann", "after": anns[0]["seq"]})).await, anns[1..]);
    for (filter, count) in [
        (json!({"agent": "laptop"}), 4),
        (json!({"agent": "laptop", "action": "tool_call"}), 3),
        (json!({"action": "user.create"}), 3),
        (json!({"owner": "bo", "until": "2000-01-01T00:00:00Z"}), 0),
        (json!({"owner": ""}), all.len()),
    ] {
        assert_eq!(world.exported(filter.clone()).await.len(), count, "{filter}");
    }
}

async fn the_first_release_is_found_by_owner_and_action(fresh: World) {
    let world = fresh.of_first_release().await;
    world.update_agent(&world.admin, "bot", from(json!({"owner": "reviewer"}))).await.unwrap();
    eventually(async || world.is_indexed().await).await;
    let found = world.log(json!({"owner": "admin", "action": "tool_call"})).await;
    assert_eq!((found.len(), found[0].owner.as_deref()), (45, Some("admin")));
    assert_eq!(calls(&world, json!({"owner": "reviewer"})).await, "");
    let exported = world.exported(json!({"owner": "admin"})).await;
    assert_eq!((exported.len(), &exported[0]["owner"]), (45, &json!("admin")));
}

async fn earlier_owners_follow_handovers_and_deletions(world: World) {
    hand_over(&world).await;
    world.delete_agent(&world.admin, "laptop").await.unwrap();
    let again = world.register(json!({"name": "laptop", "profile": "main", "owner": "ann"})).await;
    world.send(&again, &bash("a4", "ls")).await;
    world.delete_user(&world.admin, "ann").await.unwrap();
    world.close().await;
    for statement in [
        r#"UPDATE log SET body = REPLACE(body, '"owner":', '"x":') WHERE agent_id IS NOT NULL"#,
        "INSERT INTO installation SELECT 'ownerless_through', CAST(MAX(seq) AS TEXT) FROM log",
    ] {
        world.sql(statement).await;
    }
    let world = world.another(|_| {}).await;
    assert_eq!(calls(&world, json!({"owner": "ann"})).await, "a1 a2 a3 a4");
    assert_eq!(calls(&world, json!({"owner": "bo"})).await, "b1");
}
