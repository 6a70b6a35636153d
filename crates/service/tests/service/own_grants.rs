//! A member's grants for a project.

use api::{GrantScope, Role};
use policy::Event;
use serde_json::{Value, json};

use crate::support::*;

both!(a_profile_lets_a_member_grant_for_a_project_what_is_grantable);

const PROFILE: &str = "default: ask\nrules: [{command: deploy, decision: ask}]";

fn granting(scope: &str) -> Value {
    json!({"action": "accept", "grant": {"scope": scope}})
}

async fn a_profile_lets_a_member_grant_for_a_project_what_is_grantable(world: World) {
    let mia = world.person("mia", Role::Member, &[]).await;
    let other = world.person("max", Role::Member, &[]).await;
    let viewer = world.person("vic", Role::Viewer, &[]).await;
    world.publish("own", &format!("{PROFILE}\nmember_grants: project")).await;
    let bot = world.register(json!({"name": "a", "profile": "own", "owner": "mia"})).await;
    let viewers = world.register(json!({"name": "b", "profile": "own", "owner": "vic"})).await;

    let id = world.hold(&bot, &bash("c1", "shipit")).await;
    let scopes = world.get_approval(&mia, &id).await.unwrap().approval.grant_scopes;
    assert_eq!(scopes, [GrantScope::Session, GrantScope::Project]);
    assert_eq!(refusal(world.reply(&other, &id, granting("project")).await), "404 not_found");
    assert_eq!(refusal(world.reply(&mia, &id, granting("agent")).await), "403 forbidden");
    world.reply(&mia, &id, granting("project")).await.unwrap();
    assert_eq!(
        gist(&world.send(&bot, &in_session("s2", bash("c2", "shipit"))).await),
        "allow grant"
    );
    let elsewhere = Event { cwd: Some("/work/b".into()), ..in_session("s3", bash("c3", "shipit")) };
    assert_eq!(gist(&world.send(&bot, &elsewhere).await), "ask default");

    let id = world.hold(&bot, &bash("c4", "deploy")).await;
    assert_eq!(refusal(world.reply(&mia, &id, granting("project")).await), "422 invalid_grant");
    let id = world.hold(&viewers, &bash("c5", "shipit")).await;
    assert_eq!(refusal(world.reply(&viewer, &id, granting("project")).await), "403 forbidden");

    let id = world.hold(&bot, &bash("c6", "other")).await;
    world.publish("own", PROFILE).await;
    assert_eq!(refusal(world.reply(&mia, &id, granting("project")).await), "403 forbidden");
}
