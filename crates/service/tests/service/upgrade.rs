//! A database that version 0.1.0 wrote, which every later version must open whole.

use api::Role;
use serde_json::json;

use crate::support::*;

both!(the_first_format_opens_whole, what_the_first_format_left_open_is_closed);

async fn the_first_format_opens_whole(fresh: World) {
    let world = fresh.of_first_release().await;
    let admin = &world.admin;
    assert_eq!(world.verify_audit(admin, None).await.unwrap().fault, None);
    assert_eq!(world.get_user(admin, "reviewer").await.unwrap().groups, ["finance"]);
    assert_eq!(world.list_profile_versions(admin, "main").await.unwrap().len(), 2);
    assert_eq!(world.list_approvals(admin, Default::default()).await.unwrap().items.len(), 2);
    assert_eq!(
        (world.log(json!({})).await.len(), world.log(json!({"q": "item7"})).await.len()),
        (45, 1)
    );

    let bot = world.sign_in_with("csa_fixture").await;
    let remembered = [
        (read("new", "/data/a/g.txt"), "allow grant"),
        (call("new", "Send", json!({})), "deny rule"),
        (call("new", "Spend", json!({})), "deny rule"),
    ];
    for (event, expected) in remembered {
        assert_eq!(gist(&world.send(&bot, &event).await), expected, "{event:?}");
    }
    let (id, waiter) = world.wait_on(&bot, &call("refund", "Refund", json!({"amount": 900}))).await;
    let second = world.person("second", Role::Member, &["finance"]).await;
    assert_eq!(world.count_pending(&second).await.unwrap().count, 1);
    assert_eq!(
        world.reply(&second, &id, json!({"action": "accept"})).await.unwrap().askers[0].accepted_by,
        ["reviewer", "second"]
    );
    assert_eq!(gist(&waiter.await.unwrap()), "allow accepted");
}

/// The fixture has no such rows, and only this way does PostgreSQL migrate any.
async fn what_the_first_format_left_open_is_closed(world: World) {
    let bot = world.bot("default: ask\nrules: [{command: rm, decision: deny}]").await;
    for scope in ["agent", "session"] {
        let id = world.hold(&bot, &bash(scope, &format!("make {scope}"))).await;
        let answer = json!({"action": "accept", "grant": {"scope": scope}});
        world.reply(&world.admin, &id, answer).await.unwrap();
    }
    let watched =
        world.register(json!({"name": "seen", "profile": "main", "enforce": false})).await;
    world.send(&watched, &bash("ask", "make")).await;
    for n in 0..80 {
        world.send(&watched, &bash(&format!("n{n}"), "rm x")).await;
    }
    world.update_agent(&world.admin, "bot", from(json!({"paused": true}))).await.unwrap();
    let is_indexed = async |world: &World| {
        !world
            .sql("SELECT counter FROM log_counts WHERE counter = 'observed:deny'")
            .await
            .is_empty()
    };
    eventually(async || is_indexed(&world).await).await;
    world.close().await;
    for statement in [
        "DELETE FROM _sqlx_migrations WHERE version = 4",
        "DROP TABLE assigned_profiles",
        "ALTER TABLE agents DROP COLUMN origin",
        "ALTER TABLE agents DROP COLUMN paused_with_all",
        "UPDATE grants SET expires_at = NULL",
        "UPDATE log_counts SET counter = 'deny' WHERE counter = 'observed:deny'",
    ] {
        world.sql(statement).await;
    }

    let world = world.another(|_| {}).await;
    let admin = &world.admin;
    let grants = world.list_grants(admin, Default::default()).await.unwrap().items;
    let days = grants.iter().map(|grant| {
        grant.expires_at.map(|end| (end.as_second() + 1 - grant.created_at.as_second()) / 86_400)
    });
    assert_eq!(days.collect::<Vec<_>>(), [Some(1), None]);
    assert_eq!(world.pause_all(admin, false).await.unwrap().count, 0);
    eventually(async || is_indexed(&world).await).await;
    let insights = world.insights(admin, Default::default()).await.unwrap();
    let sum = |figure: fn(&api::DecisionBucket) -> u64| -> u64 {
        insights.decisions.iter().map(figure).sum()
    };
    assert_eq!(
        [sum(|it| it.ask), sum(|it| it.deny), sum(|it| it.would_ask), sum(|it| it.would_deny)],
        [2, 0, 1, 80]
    );
    assert_eq!(json!(insights.asking_rules), json!([{"rule": null, "count": 2, "would_ask": 1}]));
    assert_eq!(world.log(json!({"agent": "seen"})).await.len(), 81);
}
