//! Who may do what.

use std::time::Duration;

use api::{Role, SaveProfile};
use countersign_service::{Caller, Error, Person};
use serde_json::json;

use crate::support::*;

both!(each_use_case_admits_only_its_callers, a_member_sees_only_their_own_agents);

/// The initials of those who get past the permission check: nobody, an agent, an enrolment token, a
/// member who does not own the agent, a viewer, a reviewer and an admin.
const CALLERS: &str = "ngemvra";

async fn each_use_case_admits_only_its_callers(world: World) {
    let bot = world.bot("default: ask").await;
    let callers = [
        Caller::Nobody,
        bot.clone(),
        Caller::Enrolment(Person { name: "admin".into(), role: Role::Admin, groups: Vec::new() }),
        world.person("member", Role::Member, &[]).await,
        world.person("viewer", Role::Viewer, &[]).await,
        world.person("reviewer", Role::Reviewer, &[]).await,
        world.admin.clone(),
    ];
    let granting = world.hold(&bot, &bash("c0", "ls")).await;
    world.reply(&world.admin, &granting, json!({"action": "accept", "grant": {}})).await.unwrap();
    let grant =
        world.list_grants(&world.admin, Default::default()).await.unwrap().items.remove(0).id;
    let verdict = world.send(&bot, &bash("c1", "make")).await;
    let id = &verdict.approval.as_ref().unwrap().id;

    macro_rules! admits {
        ($expected:literal, |$caller:ident| $use_case:expr) => {
            let mut admitted = String::new();
            for (initial, $caller) in CALLERS.chars().zip(&callers) {
                let outcome: Result<_, Error> = $use_case;
                match outcome.err().map(|error| error.kind().status()) {
                    None | Some(409) => admitted.push(initial),
                    Some(status) => assert!(if initial == 'n' {
                        status == 401
                    } else {
                        status == 403 || status == 404
                    }),
                }
            }
            assert_eq!(admitted, $expected, "{}", stringify!($use_case));
        };
    }
    let save = || SaveProfile { source: "default: ask".into(), ..SaveProfile::default() };
    admits!("g", |caller| world.try_send(caller, &bash("c2", "ls")).await);
    admits!("g", |caller| world
        .ask(caller, from(json!({"message": "Go on?"})), Duration::ZERO)
        .await);
    admits!("mvra", |caller| world.subscribe(caller));
    admits!("mvra", |caller| world.list_profiles(caller).await);
    admits!("mvra", |caller| world.list_deleted_profiles(caller).await);
    admits!("mvra", |caller| world.profile_sources(caller).await);
    admits!("vra", |caller| world.get_profile(caller, "main").await);
    admits!("vra", |caller| world.list_profile_versions(caller, "main").await);
    admits!("vra", |caller| world.get_profile_version(caller, "main", 1).await);
    admits!("vra", |caller| world.simulate(caller, "main", bash("c", "ls"), None).await);
    admits!("a", |caller| world.save_profile(caller, "new", save()).await);
    admits!("a", |caller| world.restore_profile(caller, "new", 1, None).await);
    admits!("a", |caller| world.delete_profile(caller, "new").await);
    admits!("mvra", |caller| world.list_approvals(caller, Default::default()).await);
    admits!("mvra", |caller| world.count_pending(caller).await);
    admits!("vra", |caller| world.get_approval(caller, id).await);
    admits!("ra", |caller| world.reply(caller, id, json!({"action": "accept"})).await);
    admits!("ra", |caller| world.reply(caller, id, json!({"action": "decline"})).await);
    let no = api::AnswerAction::Decline;
    admits!("g", |caller| world.report(caller, id, no, bash("c", "ls")).await);
    admits!("g", |caller| world.withdraw(caller, id).await);
    admits!("mra", |caller| world.cancel_all(caller, Default::default()).await);
    admits!("mvra", |caller| world.list_grants(caller, Default::default()).await);
    admits!("r", |caller| world.revoke_grant(caller, &grant).await);
    admits!("mvra", |caller| world.list_decisions(caller, Default::default()).await);
    admits!("vra", |caller| world.get_decision(caller, &verdict.id).await);
    admits!("mvra", |caller| world.insights(caller, Default::default()).await);
    admits!("vra", |caller| world.list_audit(caller, Default::default()).await);
    admits!("vra", |caller| world.export_audit(caller, Default::default()).await);
    admits!("a", |caller| world.verify_audit(caller, None).await);
    world.person("leaver", Role::Member, &[]).await;
    admits!("a", |caller| world.erase_person(caller, "leaver").await);
    admits!("", |caller| world.backup(caller, &world.path("copy.db")).await);
    admits!("", |caller| world.move_to(caller, "postgres://").await);
    admits!("mvra", |caller| world.list_agents(caller).await);
    admits!("vra", |caller| world.get_agent(caller, "bot").await);
    admits!("emra", |caller| world.create_agent(caller, from(json!({"name": "new"}))).await);
    admits!("mra", |caller| world.sample_call(caller).await);
    admits!("a", |caller| world.update_agent(caller, "bot", from(json!({"enforce": false}))).await);
    admits!("ra", |caller| world.update_agent(caller, "bot", from(json!({"paused": true}))).await);
    admits!("mra", |caller| world.pause_all(caller, true).await);
    admits!("a", |caller| world.rotate_agent_token(caller, "new").await);
    admits!("a", |caller| world.delete_agent(caller, "new").await);
    admits!("a", |caller| world.clear_profiles(caller, true).await);
}

async fn a_member_sees_only_their_own_agents(world: World) {
    let member = world.person("member", Role::Member, &[]).await;
    world.publish("own", "default: ask").await;
    let own = world.register(json!({"name": "own", "profile": "own", "owner": "member"})).await;
    for agent in [world.bot("default: ask").await, own] {
        let id = world.hold(&agent, &bash("c1", "ls")).await;
        world.reply(&world.admin, &id, json!({"action": "accept", "grant": {}})).await.unwrap();
        world.hold(&agent, &bash("c2", "make")).await;
    }
    let seen = json!([
        world.list_agents(&member).await.unwrap(),
        world.list_profiles(&member).await.unwrap(),
        world.list_grants(&member, Default::default()).await.unwrap().items,
        world.list_approvals(&member, Default::default()).await.unwrap().items,
        world.list_decisions(&member, Default::default()).await.unwrap().items,
        world.list_decisions(&member, from(json!({"agent": "bot"}))).await.unwrap().items,
    ]);
    let lengths: Vec<_> =
        seen.as_array().unwrap().iter().map(|list| list.as_array().unwrap().len()).collect();
    assert_eq!(lengths, [1, 1, 1, 2, 2, 0]);
    assert!(!seen.to_string().contains("bot"));

    let insights = world.insights(&member, Default::default()).await.unwrap();
    assert_eq!(
        (
            insights.decisions.iter().map(|bucket| bucket.ask).sum::<u64>(),
            insights.answer_times.answered
        ),
        (2, 1)
    );
    assert_eq!(world.count_pending(&member).await.unwrap().count, 1);
    assert_eq!(world.cancel_all(&member, Default::default()).await.unwrap().count, 1);
    assert_eq!(world.pause_all(&member, true).await.unwrap().count, 1);
    assert_eq!(world.pending().await[0].agent, "bot");
}
