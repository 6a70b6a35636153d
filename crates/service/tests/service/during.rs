//! Whose clock a rule's `during` goes by.

use std::time::Duration;

use api::{History, Timestamp};
use futures::TryStreamExt as _;
use policy::Decision;

use crate::support::*;

both!(
    a_call_accepted_before_a_freeze_is_denied_in_it,
    a_replay_goes_by_each_entrys_time,
    a_simulation_is_now_unless_it_gives_a_time,
);

fn frozen_from(start: Timestamp, default: &str) -> String {
    let from = start.strftime("%F %T");
    format!(
        "default: {default}\nrules: [{{name: freeze, during: {{from: {from}}}, decision: deny}}]"
    )
}

fn in_seconds(seconds: i64) -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second() + seconds).unwrap()
}

async fn until(time: Timestamp) {
    while Timestamp::now() < time {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

async fn a_call_accepted_before_a_freeze_is_denied_in_it(world: World) {
    let bot = world.bot("default: ask").await;
    let push = bash("c1", "git push");
    world.accept(&world.hold(&bot, &push).await).await;
    let start = in_seconds(2);
    world.publish("main", &frozen_from(start, "ask")).await;
    until(start).await;
    let verdict = world.send(&bot, &push).await;
    assert_eq!((gist(&verdict), &*verdict.deciding_rules[0]), ("deny rule".into(), "freeze"));
}

async fn a_replay_goes_by_each_entrys_time(world: World) {
    let bot = world.bot("default: allow").await;
    world.send(&bot, &bash("c1", "git push early")).await;
    let start = in_seconds(1);
    until(start).await;
    world.send(&bot, &bash("c2", "git push late")).await;
    let draft = frozen_from(start, "allow");
    let reports = world.replay_draft(&world.admin, "main", draft, History::default()).await;
    let report = reports.unwrap().try_collect::<Vec<_>>().await.unwrap().pop().unwrap();
    assert_eq!(report.summary(), "1 call that was allowed would be denied");
}

async fn a_simulation_is_now_unless_it_gives_a_time(world: World) {
    world.publish("main", &frozen_from(in_seconds(-60), "allow")).await;
    for (at, expected) in [(None, Decision::Deny), (Some(in_seconds(-600)), Decision::Allow)] {
        let simulated = world.simulate(&world.admin, "main", bash("c", "ls"), at).await.unwrap();
        assert_eq!(simulated.ruling.decision, expected);
    }
}
