//! Several profiles as one change, and the tokens that CI uses.

use api::{ChangedProfile, History, Problem, ProfileChange, Role};
use countersign_service::Caller;
use futures::TryStreamExt;
use serde_json::json;

use crate::support::{World, bash, from, gist, refusal};

both!(
    a_profile_and_its_include_change_together,
    a_refused_change_publishes_nothing,
    a_new_include_is_reviewed_and_replayed,
    a_limited_token_does_one_job_and_no_more_than_its_owner,
);

fn base(decision: &str) -> String {
    format!("default: ask\nrules: [{{command: make, decision: {decision}}}]")
}

fn main_profile(expected: &str) -> String {
    let event = "{tool: Bash, arguments: {command: make}}";
    format!("default: ask\ninclude: [base]\ntests: [{{event: {event}, expect: {expected}}}]")
}

fn profiles(files: &[(&str, &str)]) -> Vec<ChangedProfile> {
    files.iter().map(|(id, source)| from(json!({"id": id, "source": source}))).collect()
}

fn change(files: &[(&str, &str)]) -> ProfileChange {
    ProfileChange { profiles: profiles(files), note: None }
}

async fn a_profile_and_its_include_change_together(world: World) {
    world.publish("base", &base("deny")).await;
    let bot = world.bot(&main_profile("deny")).await;
    let (base, main) = (base("allow"), main_profile("allow"));
    assert_eq!(refusal(world.try_publish("base", &base).await), "422 tests_failed");
    assert_eq!(refusal(world.try_publish("main", &main).await), "422 tests_failed");

    let both = change(&[("main", &main), ("base", &base)]);
    let saved = world.publish_change(&world.admin, both).await.unwrap();
    assert_eq!(
        Vec::from_iter(saved.iter().map(|it| (&*it.id, it.version))),
        [("main", 2), ("base", 2)]
    );
    assert_eq!(gist(&world.send(&bot, &bash("c1", "make")).await), "allow rule");
}

async fn a_refused_change_publishes_nothing(world: World) {
    world.publish("base", &base("deny")).await;
    world.publish("main", &main_profile("deny")).await;
    let fresh = ("fresh", "default: ask");
    let mut stale = change(&[fresh, ("base", &base("deny"))]);
    stale.profiles[1].if_version = Some(7);
    let cycle = [fresh, ("a", "default: ask\ninclude: [b]"), ("b", "default: ask\ninclude: [a]")];
    for (change, status, profile) in [
        (stale, 412, None),
        (change(&[]), 422, None),
        (change(&[fresh, fresh]), 422, None),
        (change(&[fresh, ("base", &base("allow"))]), 422, None),
        (change(&[fresh, ("odd", "default: perhaps")]), 422, Some("odd")),
        (change(&cycle), 422, Some("a")),
    ] {
        let problem = Problem::from(world.publish_change(&world.admin, change).await.unwrap_err());
        assert_eq!((problem.status, problem.profile.as_deref()), (status, profile), "{problem:?}");
        assert_eq!(refusal(world.get_profile(&world.admin, "fresh").await), "404 not_found");
    }
}

async fn a_new_include_is_reviewed_and_replayed(world: World) {
    let bot = world.bot("default: deny").await;
    world.send(&bot, &bash("c1", "make")).await;
    let files = profiles(&[("main", &main_profile("allow")), ("base", &base("allow"))]);

    let review = world.review_change(&world.admin, files.clone()).await.unwrap();
    assert!(review.can_publish() && review.tests.len() == 1, "{review:?}");
    assert_eq!(review.affected_agents, ["bot"]);
    assert_eq!(Vec::from_iter(review.profiles.iter().map(|it| it.live_version)), [Some(1), None]);
    let reports = world.replay_change(&world.admin, files, History::default()).await.unwrap();
    let replay = reports.try_collect::<Vec<_>>().await.unwrap().pop().unwrap();
    assert_eq!(replay.summary(), "1 call that was denied would be allowed");
    assert_eq!(refusal(world.get_profile(&world.admin, "base").await), "404 not_found");
}

async fn a_limited_token_does_one_job_and_no_more_than_its_owner(world: World) {
    let token = async |owner: &Caller, kind: &str| {
        let issued = world.create_token(owner, from(json!({"name": "ci", "kind": kind}))).await;
        world.sign_in_with(issued.unwrap().token.expose()).await
    };
    let (publisher, reader) =
        (token(&world.admin, "publish").await, token(&world.admin, "read_log").await);
    let bot = world.bot("default: allow").await;
    world.send(&bot, &bash("c1", "make")).await;
    let files = [("main", "default: deny")];
    let log = async |caller| world.list_decisions(caller, Default::default()).await;

    world.review_change(&publisher, profiles(&files)).await.unwrap();
    world.publish_change(&publisher, change(&files)).await.unwrap();
    assert_eq!(log(&reader).await.unwrap().items.len(), 1);
    assert_eq!(refusal(log(&publisher).await), "403 forbidden");
    assert_eq!(refusal(world.publish_change(&reader, change(&files)).await), "403 forbidden");

    let member = world.person("mia", Role::Member, &[]).await;
    let (publisher, reader) = (token(&member, "publish").await, token(&member, "read_log").await);
    assert_eq!(refusal(world.publish_change(&publisher, change(&files)).await), "403 forbidden");
    assert_eq!(world.list_decisions(&reader, Default::default()).await.unwrap().items.len(), 0);
}
