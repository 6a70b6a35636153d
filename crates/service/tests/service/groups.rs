//! Profiles by group, and `agent.groups`.

use api::{History, Role};
use countersign_service::{Caller, Error};
use futures::TryStreamExt;
use serde_json::{Value, json};

use crate::support::{World, bash, from, gist, refusal};

both!(
    agents_follow_their_owners_groups,
    a_profile_that_an_admin_chose_stays,
    a_bad_mapping_changes_nothing,
    rules_and_replays_see_the_groups,
    an_earlier_agent_follows_if_it_had_the_default,
);

async fn map(world: &World, rows: &[(&str, &str)]) -> Result<api::GroupProfiles, Error> {
    let items =
        Value::from_iter(rows.iter().map(|(group, id)| json!({"group": group, "profile": id})));
    world.set_group_profiles(&world.admin, from(json!({"items": items}))).await
}

async fn with_profiles(world: &World) {
    world.publish("strict", "default: deny").await;
    world.publish("loose", "default: allow").await;
    map(world, &[("contractors", "strict"), ("engineers", "loose")]).await.unwrap();
}

async fn own_agent(world: &World, person: &Caller, name: &str) -> Caller {
    let issued = world.create_agent(person, from(json!({"name": name}))).await.unwrap();
    world.sign_in_with(issued.token.expose()).await
}

async fn regroup(world: &World, groups: &[&str]) {
    world.update_user(&world.admin, "mia", from(json!({"groups": groups}))).await.unwrap();
}

async fn profile(world: &World, agent: &str) -> String {
    world.get_agent(&world.admin, agent).await.unwrap().profile.unwrap()
}

async fn agents_follow_their_owners_groups(world: World) {
    let mia = world.person("mia", Role::Member, &["engineers"]).await;
    let laptop = own_agent(&world, &mia, "laptop").await;
    with_profiles(&world).await;
    let other = world.another(|_| {}).await;
    assert_eq!(gist(&other.send(&laptop, &bash("c1", "make")).await), "allow default");

    regroup(&world, &["engineers", "contractors"]).await;
    assert_eq!(gist(&other.send(&laptop, &bash("c2", "make")).await), "deny default");
    own_agent(&world, &mia, "desk").await;
    assert_eq!(profile(&world, "desk").await, "strict");

    world.person("eve", Role::Member, &["engineers"]).await;
    world.update_agent(&world.admin, "desk", from(json!({"owner": "eve"}))).await.unwrap();
    regroup(&world, &[]).await;
    assert_eq!(
        [profile(&world, "laptop").await, profile(&world, "desk").await],
        ["coding", "loose"]
    );
}

async fn a_profile_that_an_admin_chose_stays(world: World) {
    with_profiles(&world).await;
    let mia = world.person("mia", Role::Member, &["engineers"]).await;
    own_agent(&world, &mia, "laptop").await;
    let change = async |caller, change| world.update_agent(caller, "laptop", from(change)).await;
    change(&world.admin, json!({"profile": "coding"})).await.unwrap();
    regroup(&world, &["engineers", "ops"]).await;
    world.delete_agent(&mia, "laptop").await.unwrap();
    own_agent(&world, &mia, "laptop").await;
    assert_eq!(profile(&world, "laptop").await, "coding");

    assert_eq!(refusal(change(&mia, json!({"follows_groups": true})).await), "403 forbidden");
    change(&world.admin, json!({"follows_groups": true})).await.unwrap();
    assert_eq!(profile(&world, "laptop").await, "loose");
}

async fn a_bad_mapping_changes_nothing(world: World) {
    with_profiles(&world).await;
    for rows in [&[("a", "missing")][..], &[("a", "loose"), (" a", "strict")], &[("", "loose")]] {
        assert!(refusal(map(&world, rows).await).starts_with("422"), "{rows:?}");
    }
    assert_eq!(world.group_profiles(&world.admin).await.unwrap().items.len(), 2);
}

async fn rules_and_replays_see_the_groups(world: World) {
    let source =
        "default: deny\nrules: [{match: {key: agent.groups, contains: ops}, decision: allow}]";
    world.publish("main", source).await;
    world.person("mia", Role::Member, &["devops"]).await;
    let bot = world.register(json!({"name": "bot", "profile": "main", "owner": "mia"})).await;
    assert_eq!(gist(&world.send(&bot, &bash("c1", "make")).await), "deny default");
    regroup(&world, &["ops"]).await;
    assert_eq!(gist(&world.send(&bot, &bash("c2", "make")).await), "allow rule");

    let draft = source.replace("ops", "sre");
    let reports = world.replay_draft(&world.admin, "main", draft.clone(), History::default()).await;
    let replay = reports.unwrap().try_collect::<Vec<_>>().await.unwrap().pop().unwrap();
    assert_eq!(replay.summary(), "2 calls that were allowed would be denied");
    let found = json!(world.review_draft(&world.admin, "main", draft).await.unwrap().diff);
    let groups =
        Vec::from_iter(found["items"].as_array().unwrap().iter().map(|it| &it["agent"]["groups"]));
    assert!(groups.contains(&&json!(["ops"])) && groups.contains(&&json!(["sre"])), "{found}");
}

async fn an_earlier_agent_follows_if_it_had_the_default(world: World) {
    world.person("mia", Role::Member, &["engineers"]).await;
    world.register(json!({"name": "usual", "profile": "coding", "owner": "mia"})).await;
    world.register(json!({"name": "chosen", "profile": "strict", "owner": "mia"})).await;
    world.sql("UPDATE agents SET follows_groups = NULL").await;
    let world = world.restart(|_| {}).await;
    with_profiles(&world).await;
    assert_eq!(
        [profile(&world, "usual").await, profile(&world, "chosen").await],
        ["loose", "strict"]
    );
}
