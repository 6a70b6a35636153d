//! Saving, listing, including and simulating profiles.

use api::{Problem, SaveProfile};
use serde_json::json;

use crate::support::*;

both!(
    an_agent_with_no_profile_is_allowed_and_one_with_a_missing_profile_is_denied,
    saving_again_keeps_the_text_and_the_creation_time,
    profiles_list_newest_first_survive_a_restart_and_clear_only_when_confirmed,
    a_bad_profile_stores_nothing_and_names_its_mistake,
    a_stale_edit_is_refused_and_an_old_version_can_be_restored,
    includes_are_live_and_stay_valid,
    a_failing_test_of_an_including_profile_stops_the_save,
    the_baseline_binds_every_agent,
    simulation_gives_the_same_verdict_and_saves_nothing,
);

const NO_RM: &str = "default: allow\nrules: [{name: no-rm, command: rm, decision: deny}]";

async fn ids(world: &World) -> Vec<String> {
    world.list_profiles(&world.admin).await.unwrap().into_iter().map(|profile| profile.id).collect()
}

async fn an_agent_with_no_profile_is_allowed_and_one_with_a_missing_profile_is_denied(
    world: World,
) {
    let free = world.register(json!({"name": "free", "profile": null})).await;
    for event in [bash("c1", "rm -rf /"), from(json!({"action": "backend"}))] {
        assert_eq!(gist(&world.send(&free, &event).await), "allow default");
    }
    let lost = world.register(json!({"name": "lost", "profile": "gone"})).await;
    let verdict = world.send(&lost, &bash("c1", "ls")).await;
    assert_eq!(gist(&verdict), "deny unknown_profile");
    assert!(verdict.reason.contains("unknown policy profile"));

    world.publish("gone", "default: allow").await;
    assert_eq!(gist(&world.send(&lost, &bash("c2", "ls")).await), "allow default");
    world.delete_profile(&world.admin, "gone").await.unwrap();
    assert_eq!(gist(&world.send(&lost, &bash("c3", "ls")).await), "deny unknown_profile");
}

async fn saving_again_keeps_the_text_and_the_creation_time(world: World) {
    assert_eq!(refusal(world.get_profile(&world.admin, "team").await), "404 not_found");
    let first = world.publish("team", "default: ask").await;
    let source =
        "# Ours\r\ndefault: deny  # strict\r\nmetadata: {owner: platförm, tags: [a, 1]}\r\n";
    world.publish("team", source).await;
    let second = world.get_profile(&world.admin, "team").await.unwrap();
    assert_eq!(
        (second.source.as_str(), second.version, second.created_at),
        (source, 2, first.created_at)
    );
    assert!(second.updated_at > first.updated_at);
    assert_eq!(second.metadata, json!({"owner": "platförm", "tags": ["a", 1]}));
}

async fn profiles_list_newest_first_survive_a_restart_and_clear_only_when_confirmed(world: World) {
    for id in ["b", "a", "c"] {
        world.publish(id, "default: ask").await;
    }
    world.sql("UPDATE profile_versions SET created_at = CASE profile WHEN 'c' THEN 3 WHEN 'coding' THEN 1 ELSE 2 END").await;
    let world = world.restart(|_| {}).await;
    assert_eq!(ids(&world).await, ["c", "a", "b", "coding"]);

    assert_eq!(
        refusal(world.clear_profiles(&world.admin, false).await),
        "400 confirmation_required"
    );
    assert_eq!(world.clear_profiles(&world.admin, true).await.unwrap().count, 4);
    assert!(ids(&world.restart(|_| {}).await).await.is_empty(), "the starter does not come back");
}

async fn a_bad_profile_stores_nothing_and_names_its_mistake(world: World) {
    let problem = Problem::from(world.try_publish("bad", "\ndefault: perhaps").await.unwrap_err());
    assert_eq!((problem.status, problem.code.as_str()), (422, "invalid_default"));
    assert_eq!(
        (problem.errors[0].value.as_deref(), problem.errors[0].span.line),
        (Some("perhaps"), 2)
    );

    let unknown_program = "default: ask\nrules: [{check: {program: nowhere}}]";
    assert_eq!(refusal(world.try_publish("bad", unknown_program).await), "422 invalid_profile");
    assert_eq!(
        refusal(world.try_publish("../bad", "default: ask").await),
        "422 invalid_profile_id"
    );
    assert_eq!(
        refusal(world.try_publish("bad", &"#".repeat((4 << 20) + 1)).await),
        "413 too_large"
    );
    assert_eq!(ids(&world).await, ["coding"]);
}

async fn a_stale_edit_is_refused_and_an_old_version_can_be_restored(world: World) {
    let save = |source: &str, if_version| {
        let save = SaveProfile {
            source: source.into(),
            note: Some("why".into()),
            if_version: Some(if_version),
        };
        world.save_profile(&world.admin, "team", save)
    };
    save("default: ask", 0).await.unwrap();
    assert_eq!(refusal(save("default: deny", 0).await), "412 version_conflict");
    let (one, other) = tokio::join!(save("default: deny", 1), save("default: allow", 1));
    assert!(one.is_ok() != other.is_ok());

    let restored = world.restore_profile(&world.admin, "team", 1, Some(2)).await.unwrap();
    assert_eq!((restored.version, restored.source.as_str()), (3, "default: ask"));
    let versions = world.list_profile_versions(&world.admin, "team").await.unwrap();
    let history: Vec<_> = versions
        .iter()
        .map(|saved| (saved.version, &*saved.author, saved.note.as_deref().unwrap()))
        .collect();
    assert_eq!(
        history,
        [(3, "admin", "Restore version 1"), (2, "admin", "why"), (1, "admin", "why")]
    );

    world.delete_profile(&world.admin, "team").await.unwrap();
    assert_eq!(world.list_deleted_profiles(&world.admin).await.unwrap(), ["team"]);
    let member = world.person("member", api::Role::Member, &[]).await;
    assert!(world.list_deleted_profiles(&member).await.unwrap().is_empty());
    assert_eq!(world.restore_profile(&world.admin, "team", 2, Some(0)).await.unwrap().version, 4);
    assert!(world.list_deleted_profiles(&world.admin).await.unwrap().is_empty());
}

async fn includes_are_live_and_stay_valid(world: World) {
    let including =
        "default: allow\ninclude: [company]\nlabels: {trust: {values: [a, b], initial: a}}";
    assert_eq!(refusal(world.try_publish("main", including).await), "422 invalid_profile");
    world.publish("company", "default: deny").await;
    let bot = world.bot(including).await;
    assert_eq!(gist(&world.send(&bot, &bash("c1", "rm x")).await), "allow default");

    world.publish("company", NO_RM).await;
    let verdict = world.send(&bot, &bash("c2", "rm x")).await;
    assert_eq!(verdict.deciding_rules, ["company/no-rm"]);
    let entry = world.get_decision(&world.admin, &verdict.id).await.unwrap();
    assert_eq!((entry.profile_version, entry.included["company"]), (Some(1), 2));

    for breaking in [
        "default: ask\ninclude: [main]",
        "default: ask\nlabels: {trust: {values: [x], initial: x}}",
    ] {
        assert_eq!(refusal(world.try_publish("company", breaking).await), "422 invalid_profile");
    }
    assert_eq!(
        refusal(world.delete_profile(&world.admin, "company").await),
        "409 profile_included"
    );
}

async fn a_failing_test_of_an_including_profile_stops_the_save(world: World) {
    let test = "tests: [{name: rm is refused, event: {tool: Bash, arguments: {command: rm x}}, expect: deny}]";
    assert_eq!(
        refusal(world.try_publish("main", &format!("default: allow\n{test}")).await),
        "422 tests_failed"
    );
    world.publish("company", NO_RM).await;
    world.publish("team", "default: allow\ninclude: [company]").await;
    world.publish("main", &format!("default: allow\ninclude: [team]\n{test}")).await;

    let error = world.try_publish("company", "default: allow").await.unwrap_err();
    assert!(error.to_string().contains("test `rm is refused` of `main`"), "{error}");
    assert_eq!(world.get_profile(&world.admin, "company").await.unwrap().version, 1);
}

async fn the_baseline_binds_every_agent(world: World) {
    let world = world.restart(|settings| settings.baseline = Some("base".into())).await;
    let agents = [
        world.bot("default: allow").await,
        world.register(json!({"name": "free", "profile": null})).await,
    ];
    for agent in &agents {
        assert_eq!(gist(&world.send(agent, &bash("c1", "ls")).await), "deny unknown_profile");
    }
    world.publish("base", NO_RM).await;
    for agent in &agents {
        assert_eq!(gist(&world.send(agent, &bash("c2", "ls")).await), "allow default");
        assert_eq!(world.send(agent, &bash("c3", "rm x")).await.deciding_rules, ["base/no-rm"]);
    }
    assert_eq!(refusal(world.delete_profile(&world.admin, "base").await), "409 profile_included");
    assert_eq!(
        world.profile_sources(&world.admin).await.unwrap().baseline.as_deref(),
        Some("base")
    );
}

async fn simulation_gives_the_same_verdict_and_saves_nothing(world: World) {
    let bot = world.bot("default: allow\nrules: [{name: pushes, command: git push, decision: ask, update_state: {increment: {pushes: 1}}}]").await;
    let push = bash("c1", "git push");
    let simulated = world.simulate(&world.admin, "main", push.clone(), None).await.unwrap();
    assert_eq!((simulated.writes.state.len(), simulated.trace.effects.is_empty()), (1, false));
    assert!(world.pending().await.is_empty() && world.log(json!({})).await.is_empty());
    assert!(world.sql("SELECT memory FROM session_memories").await.is_empty());

    assert_eq!(simulated.ruling, world.send(&bot, &push).await.ruling);
    assert_eq!(refusal(world.simulate(&world.admin, "nothing", push, None).await), "404 not_found");
}
