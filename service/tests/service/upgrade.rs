//! A database that version 0.1.0 wrote, which every later version must open whole.

use api::Role;
use countersign_service::Caller;
use serde_json::json;

use crate::support::*;

both!(the_first_format_opens_whole);

/// Never regenerate it once released. Its one pending approval expires in the year 3000.
const FIXTURE: &[u8] = include_bytes!("../fixtures/0.1.0.sqlite");

async fn the_first_format_opens_whole(fresh: World) {
    let path = fresh.path("old.db");
    std::fs::write(&path, FIXTURE).unwrap();
    let mut world = fresh
        .another(|settings| settings.database_url = format!("sqlite://{}", path.display()))
        .await;
    if fresh.settings.database_url.starts_with("postgres") {
        let url = crate::support::postgres::new_database();
        world.move_to(&Caller::Operator, &url).await.unwrap();
        world = world.restart(|settings| settings.database_url = url).await;
    }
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
    let second = world.person("second", Role::Reviewer, &["finance"]).await;
    assert_eq!(
        world.reply(&second, &id, json!({"action": "accept"})).await.unwrap().askers[0].accepted_by,
        ["reviewer", "second"]
    );
    assert_eq!(gist(&waiter.await.unwrap()), "allow accepted");
}
