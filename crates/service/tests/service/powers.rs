//! What the console offers a person is what the service lets them do.

use api::{LoginAnswer, Role};
use countersign_service::{AgentPowers, Caller};
use serde_json::json;

use crate::support::*;

both!(the_powers_over_an_agent_are_those_that_work, a_viewer_can_only_refuse_a_login);

async fn the_powers_over_an_agent_are_those_that_work(world: World) {
    let owner = world.person("owner", Role::Member, &[]).await;
    let reviewer = world.person("reviewer", Role::Reviewer, &[]).await;
    let viewer = world.person("viewer", Role::Viewer, &[]).await;
    let switch = async |caller: &Caller, paused: bool| {
        world.update_agent(caller, "bot", from(json!({"paused": paused}))).await.is_ok()
    };
    for caller in [&viewer, &owner, &reviewer, &world.admin] {
        for pauser in [None, Some(&owner), Some(&reviewer), Some(&world.admin)] {
            let case = format!("{caller:?} after {pauser:?}");
            let pause = async || {
                assert!(switch(&world.admin, false).await);
                if let Some(pauser) = pauser {
                    world.pause_all(pauser, true).await.unwrap();
                }
            };
            world.register(json!({"name": "bot", "owner": "owner"})).await;
            pause().await;
            let over_all = world.powers_over_all(caller).await.unwrap();
            let switched =
                world.pause_all(caller, pauser.is_none()).await.is_ok_and(|it| it.count > 0);
            let expected = (switched && pauser.is_none(), switched && pauser.is_some());
            assert_eq!((over_all.pause, over_all.resume), expected, "{case}");

            pause().await;
            let offered = AgentPowers::of(caller, &world.get_agent(caller, "bot").await.unwrap());
            let switch = switch(caller, pauser.is_none()).await;
            pause().await;
            let replace_token = world.rotate_agent_token(caller, "bot").await.is_ok();
            let delete = world.delete_agent(caller, "bot").await.is_ok();
            assert_eq!(offered, AgentPowers { switch, replace_token, delete }, "{case}");
            if !delete {
                world.delete_agent(&world.admin, "bot").await.unwrap();
            }
        }
    }
}

async fn a_viewer_can_only_refuse_a_login(world: World) {
    let viewer = world.person("viewer", Role::Viewer, &[]).await;
    let visitor = world.visitor("192.0.2.1".parse().unwrap(), []);
    let login = world.start_login(&visitor, from(json!({"device": "laptop"}))).await.unwrap();
    let answer =
        async |confirm| world.answer_login(&viewer, &login.code, LoginAnswer { confirm }).await;
    assert_eq!(refusal(answer(true).await), "403 forbidden");
    answer(false).await.unwrap();
}
