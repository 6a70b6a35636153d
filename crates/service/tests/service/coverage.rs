//! Whose machines are guarded.

use std::time::Duration;

use api::{AgentCoverage, CoverageFilter, Health, Role};
use countersign_service::Caller;
use serde_json::json;

use crate::support::{World, bash, from, refusal};

both!(people_are_listed_by_machine_or_as_having_no_agent, health_follows_events_and_reports);

async fn connect(world: &World, person: &Caller, name: &str, origin: &str) -> Caller {
    let issued = world.create_agent(person, from(json!({"name": name, "origin": origin}))).await;
    world.sign_in_with(issued.unwrap().token.expose()).await.using(Some("countersign/1.2.3"))
}

async fn first_agent(world: &World, silent_days: Option<u32>) -> AgentCoverage {
    let coverage = world.coverage(&world.admin, CoverageFilter { silent_days }).await.unwrap();
    coverage.people[0].machines[0].agents[0].clone()
}

async fn people_are_listed_by_machine_or_as_having_no_agent(world: World) {
    let mia = world.person("mia", Role::Member, &[]).await;
    let eve = world.person("eve", Role::Member, &[]).await;
    world.person("val", Role::Viewer, &[]).await;
    for (name, origin) in
        [("a", "codex on laptop"), ("b", "gemini on laptop"), ("c", "codex on desk")]
    {
        connect(&world, &mia, name, origin).await;
    }
    world.create_agent(&eve, from(json!({"name": "sample"}))).await.unwrap();

    let coverage = world.coverage(&world.admin, CoverageFilter::default()).await.unwrap();
    assert_eq!(coverage.without_agent, ["admin", "eve"]);
    let machines = coverage.people[0].machines.iter().map(|machine| {
        json!([machine.name, Vec::from_iter(machine.agents.iter().map(|agent| &agent.host))])
    });
    assert_eq!(
        Vec::from_iter(machines),
        [json!(["desk", ["codex"]]), json!(["laptop", ["codex", "gemini"]])]
    );
    let own = world.coverage(&eve, CoverageFilter::default()).await.unwrap();
    assert!(own.people.is_empty() && own.without_agent == ["eve"], "{own:?}");
    let no_days = CoverageFilter { silent_days: Some(0) };
    assert_eq!(refusal(world.coverage(&eve, no_days).await), "400 invalid_query");
}

async fn health_follows_events_and_reports(world: World) {
    let bot = connect(&world, &world.admin, "bot", "codex on laptop").await;
    let health = async || first_agent(&world, None).await.health;
    assert_eq!(health().await, Health::Unused);
    world.send(&bot, &bash("c1", "ls")).await;
    let seen = first_agent(&world, None).await;
    assert_eq!((seen.health, seen.hook_version.as_deref()), (Health::Healthy, Some("1.2.3")));

    world.sql("UPDATE agent_sightings SET last_seen = last_seen - 8 * 86400000").await;
    assert_eq!(health().await, Health::Silent);
    assert_eq!(first_agent(&world, Some(9)).await.health, Health::Healthy);

    let report = json!({"host": "codex", "machine": "laptop", "state": "removed"});
    world.report_hook(&bot, from(report)).await.unwrap();
    let entry = world.list_audit(&world.admin, Default::default()).await.unwrap().items.remove(0);
    assert_eq!((&*entry.actor, &*entry.action), ("agent:bot", "agent.report_hook"));
    world.send(&bot, &bash("c2", "ls")).await;
    assert_eq!(health().await, Health::Removed);
    // Times are kept to the millisecond.
    tokio::time::sleep(Duration::from_millis(2)).await;
    world.send(&bot, &from(json!({"action": "session_start", "session": "s2"}))).await;
    assert_eq!(health().await, Health::Healthy);
}
