//! Calls that ask, are answered or write to a session share commits.

use api::{Answer, AnswerAction};
use futures::future::join_all;
use policy::Event;
use serde_json::json;

use crate::support::*;

both!(
    asks_answers_and_writes_share_commits,
    a_refused_or_failing_write_fails_no_neighbour,
    of_answers_that_race_one_counts,
    a_publish_judges_only_the_calls_that_get_its_rules,
);

const PROFILE: &str = "default: ask\nrules:
  - {name: budget, tool: refund, over: {max: 40}, decision: deny}
  - {name: refunds, tool: refund, decision: allow}";
const CALLS: usize = 60;

/// Each of these commits has one row of signals.
async fn commits(world: &World) -> usize {
    world.sql("SELECT CAST(COUNT(*) AS TEXT) FROM signals").await[0].parse().unwrap()
}

fn deploy(n: usize) -> Event {
    call(&format!("d{n}"), "deploy", json!({"n": n}))
}

/// Makes the database refuse the rows of `table` whose `column` has `poison` in it.
async fn poison(world: &World, table: &str, column: &str) {
    world
        .sql(&if world.is_postgres() {
            format!("ALTER TABLE {table} ADD CHECK ({column} NOT LIKE '%poison%') NOT VALID")
        } else {
            format!(
                "CREATE TRIGGER {table}_poison BEFORE INSERT ON {table}
                 WHEN NEW.{column} LIKE '%poison%' BEGIN SELECT RAISE(ABORT, 'no'); END"
            )
        })
        .await;
}

async fn asks_answers_and_writes_share_commits(world: World) {
    let bot = world.bot(PROFILE).await;
    let (asks, before): (Vec<_>, _) = ((0..CALLS).map(deploy).collect(), commits(&world).await);
    let ids = join_all(asks.iter().map(|event| world.hold(&bot, event))).await;
    assert_eq!(world.pending().await.len(), CALLS);
    join_all(ids.iter().map(|id| world.accept(id))).await;
    let verdicts = join_all(asks.iter().map(|event| world.send(&bot, event))).await;
    assert!(verdicts.iter().all(|verdict| gist(verdict) == "allow accepted"));

    let refunds: Vec<_> = (0..CALLS).map(|n| call(&format!("r{n}"), "refund", json!({}))).collect();
    let verdicts = join_all(refunds.iter().map(|event| world.send(&bot, event))).await;
    assert_eq!(verdicts.iter().filter(|verdict| gist(*verdict) == "allow rule").count(), 40);

    let made = commits(&world).await - before;
    assert!(made < 2 * CALLS, "{made} commits for {} writes", 4 * CALLS);
    assert_eq!(world.verify_audit(&world.admin, None).await.unwrap().fault, None);
}

async fn a_refused_or_failing_write_fails_no_neighbour(world: World) {
    let bot = world.bot(PROFILE).await;
    // The first fails amid its statements, and the second only with the commit.
    for (round, (table, column)) in [("calls", "progress"), ("log", "body")].iter().enumerate() {
        let first = round * CALLS;
        world.hold(&bot, &deploy(first)).await;
        poison(&world, table, column).await;
        let mut events: Vec<_> = (first..first + CALLS).map(deploy).collect();
        events[0].arguments = json!("changed");
        events[CALLS / 2] = match round {
            0 => call("bad", "poison", json!({})),
            _ => call("worse", "deploy", json!("poison")),
        };
        if round == 0 {
            // Its verdict quotes the tool, and is kept for its repeats.
            let id = world.hold(&bot, &events[CALLS / 2]).await;
            world.accept(&id).await;
        }
        let outcomes = join_all(events.iter().map(|event| world.try_send(&bot, event))).await;
        for (n, outcome) in outcomes.into_iter().enumerate() {
            match n {
                0 => assert_eq!(refusal(outcome), "409 call_changed"),
                _ if n == CALLS / 2 => assert!(outcome.is_err(), "{outcome:?}"),
                _ => assert_eq!(gist(&outcome.unwrap()), "ask default"),
            }
        }
    }
    let pending = world.sql("SELECT id FROM approvals WHERE status = 'pending'").await;
    assert_eq!(pending.len(), 2 * (CALLS - 1));
    // The first round's acceptance is still unused, and each ask is logged once.
    assert!(world.log(json!({"cause": "accepted"})).await.is_empty());
    let logged = world.sql("SELECT hash FROM log WHERE agent_id IS NOT NULL").await;
    assert_eq!(logged.len(), pending.len() + 1);
    assert_eq!(world.verify_audit(&world.admin, None).await.unwrap().fault, None);
}

async fn of_answers_that_race_one_counts(world: World) {
    let bot = world.bot(PROFILE).await;
    let other = world.another(|_| {}).await;
    let id = world.hold(&bot, &deploy(0)).await;
    let answers = (0..20).map(|n| {
        let action = if n % 3 == 0 { AnswerAction::Decline } else { AnswerAction::Accept };
        [&world, &other][n % 2].answer(&world.admin, &id, Answer::from(action))
    });
    let outcomes = join_all(answers).await;
    let counted: Vec<_> = outcomes.iter().flatten().collect();
    assert_eq!(counted.len(), 1);
    assert_eq!(world.approval(&id).await.status, counted[0].status);
}

async fn a_publish_judges_only_the_calls_that_get_its_rules(world: World) {
    let allowing = "default: ask\nrules: [{tool: deploy, decision: allow}]";
    world.publish("part", "default: ask").await;
    world.publish("other", "default: ask").await;
    let bot = world.bot("default: ask\ninclude: [part]").await;
    let bystander = world.register(json!({"name": "bystander", "profile": "other"})).await;
    world.hold(&bot, &deploy(0)).await;
    let unaffected = world.hold(&bystander, &deploy(0)).await;
    // Judging it again would find that its agent is only observed, and so cancel it.
    world.sql("UPDATE agents SET enforce = 0 WHERE name = 'bystander'").await;

    world.publish("part", allowing).await;
    let pending: Vec<_> = world.pending().await.into_iter().map(|it| it.id).collect();
    assert_eq!(pending, [unaffected]);

    let world = world.restart(|settings| settings.baseline = Some("part".to_owned())).await;
    world.publish("part", allowing).await;
    assert!(world.pending().await.is_empty());
}
