//! Enrolment keys.

use api::Role;
use countersign_service::{Caller, Error};
use serde_json::{Value, json};

use crate::support::{World, from, refusal};

both!(a_key_gets_what_the_person_would_and_no_more, a_key_ends_with_its_makers_powers);

async fn new_key(world: &World, admin: &Caller) -> api::IssuedToken {
    world
        .create_token(admin, from(json!({"name": "fleet", "kind": "enrolment_key"})))
        .await
        .unwrap()
}

async fn enrol(world: &World, key: &api::IssuedToken, changes: Value) -> Result<api::Agent, Error> {
    let mut new = json!({"name": "laptop", "owner": "Mia", "origin": "codex on laptop"});
    new.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let caller = world.sign_in_with(key.token.expose()).await;
    Ok(world.create_agent(&caller, from(new)).await?.agent)
}

async fn a_key_gets_what_the_person_would_and_no_more(world: World) {
    world.person("mia", Role::Member, &[]).await;
    world.person("val", Role::Viewer, &[]).await;
    let key = new_key(&world, &world.admin).await;
    for (changes, expected) in [
        (json!({"profile": null}), "403 forbidden"),
        (json!({"owner": "admin", "enforce": false}), "403 forbidden"),
        (json!({"owner": null}), "403 forbidden"),
        (json!({"owner": "nobody"}), "422 unknown_owner"),
        (json!({"owner": "val"}), "422 invalid_owner"),
    ] {
        assert_eq!(refusal(enrol(&world, &key, changes).await), expected);
    }
    assert_eq!(enrol(&world, &key, json!({})).await.unwrap().owner.as_deref(), Some("mia"));
    let entry = world.list_audit(&world.admin, Default::default()).await.unwrap().items.remove(0);
    assert_eq!((&*entry.actor, &entry.detail["by"]), ("admin", &json!("enrolment_key")));

    assert_eq!(refusal(enrol(&world, &key, json!({})).await), "409 agent_exists");
    world.update_agent(&world.admin, "laptop", from(json!({"paused": true}))).await.unwrap();
    let another = json!({"name": "desk", "origin": "codex on desk"});
    assert_eq!(refusal(enrol(&world, &key, another).await), "409 agent_paused");
}

async fn a_key_ends_with_its_makers_powers(world: World) {
    world.person("mia", Role::Member, &[]).await;
    let key = new_key(&world, &world.person("ops", Role::Admin, &[]).await).await;
    world.update_user(&world.admin, "ops", from(json!({"role": "reviewer"}))).await.unwrap();
    assert_eq!(refusal(enrol(&world, &key, json!({})).await), "403 forbidden");
    world.revoke_token(&world.admin, &key.details.id).await.unwrap();
    assert!(refusal(enrol(&world, &key, json!({})).await).starts_with("401"));
}
