//! Agents, people and grants, searched and in pages.

use api::{Page, Role};
use countersign_service::Caller;
use serde_json::{Value, json};

use crate::support::*;

both!(
    agents_are_searched_and_paged,
    people_are_searched_and_paged,
    a_list_without_a_limit_is_whole,
    grants_are_searched_and_paged_but_not_by_their_secrets,
    a_search_of_grants_reaches_the_oldest,
);

/// Each page's items, as `name` gives them, with `|` between pages.
async fn pages<T>(
    mut filter: Value,
    list: impl AsyncFn(Value) -> Page<T>,
    name: impl Fn(&T) -> String,
) -> String {
    let mut pages = Vec::new();
    loop {
        let page = list(filter.clone()).await;
        pages.push(page.items.iter().map(&name).collect::<Vec<_>>().join(" "));
        let Some(next) = page.next else { return pages.join(" | ") };
        filter["cursor"] = next.into();
    }
}

async fn agents(world: &World, caller: &Caller, filter: Value) -> String {
    let list = async |filter| world.find_agents(caller, from(filter)).await.unwrap();
    pages(filter, list, |agent| agent.name.clone()).await
}

async fn people(world: &World, filter: Value) -> String {
    let list = async |filter| world.find_users(&world.admin, from(filter)).await.unwrap();
    pages(filter, list, |user| user.name.clone()).await
}

async fn grants(world: &World, caller: &Caller, filter: Value) -> String {
    let list = async |filter| world.list_grants(caller, from(filter)).await.unwrap();
    pages(filter, list, |grant| grant.target.to_string()).await
}

async fn agents_are_searched_and_paged(world: World) {
    let mia = world.person("Mia", Role::Member, &[]).await;
    for (name, owner, profile) in [
        ("ci_1", "admin", json!("strict")),
        ("ci-2", "admin", json!(null)),
        ("Laptop", "Mia", json!("strict")),
        ("desk", "Mia", json!("loose")),
    ] {
        world.register(json!({"name": name, "owner": owner, "profile": profile})).await;
    }
    for (filter, found) in [
        (json!({"limit": 3}), "Laptop ci-2 ci_1 | desk"),
        (json!({"limit": 2}), "Laptop ci-2 | ci_1 desk"),
        (json!({"q": "APT"}), "Laptop"),
        (json!({"q": " strict  mia "}), "Laptop"),
        (json!({"q": "ci", "limit": 1}), "ci-2 | ci_1"),
        (json!({"q": "i_"}), "ci_1"),
        (json!({"q": "%"}), ""),
        (json!({"owner": "mia"}), "Laptop desk"),
    ] {
        assert_eq!(agents(&world, &world.admin, filter.clone()).await, found, "{filter}");
    }
    assert_eq!(agents(&world, &mia, json!({"q": "strict"})).await, "Laptop");
    assert_eq!(agents(&world, &mia, json!({"owner": "admin"})).await, "");
    world.register(json!({"name": "Émile", "owner": "admin"})).await;
    assert_eq!(agents(&world, &world.admin, json!({"q": "émile"})).await, "Émile");
    let endless = from(json!({"q": "a ".repeat(2_000)}));
    assert_eq!(refusal(world.find_agents(&mia, endless).await), "400 malformed_query");
}

async fn people_are_searched_and_paged(world: World) {
    let member = world.person("Zoe", Role::Member, &["Équipe"]).await;
    world.person("a.z", Role::Viewer, &["ops"]).await;
    world.person("ab", Role::Reviewer, &["ops", "devops"]).await;
    for (filter, found) in [
        (json!({"limit": 2}), "a.z ab | admin Zoe"),
        (json!({"q": "Z", "limit": 1}), "a.z | Zoe"),
        (json!({"q": "éQUIPE"}), "Zoe"),
        (json!({"q": "reviewer ops"}), "ab"),
        (json!({"group": "ops"}), "a.z ab"),
        (json!({"group": "op"}), ""),
    ] {
        assert_eq!(people(&world, filter.clone()).await, found, "{filter}");
    }
    assert_eq!(refusal(world.find_users(&member, Default::default()).await), "403 forbidden");
}

async fn a_list_without_a_limit_is_whole(world: World) {
    let numbers = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1100)";
    for insert in [
        "users (name, folded_name, role, created_at) SELECT 'p' || n, 'p' || n, 'member', 0",
        "agents (id, name, token_hash, enforce, paused, created_at) SELECT n, 'a' || n, 't' || n, 1, 0, 0",
    ] {
        world.sql(&format!("{numbers} INSERT INTO {insert} FROM numbers")).await;
    }
    let agents = world.find_agents(&world.admin, Default::default()).await.unwrap();
    let people = world.find_users(&world.admin, Default::default()).await.unwrap();
    assert_eq!((agents.items.len(), agents.next), (1_100, None));
    assert_eq!((people.items.len(), people.next), (1_101, None));
}

async fn grant(world: &World, agent: &Caller, command: &str) {
    let id = world.hold(agent, &bash(command, command)).await;
    let answer = json!({"action": "accept", "grant": {"command": command, "scope": "project"}});
    world.reply(&world.admin, &id, answer).await.unwrap();
}

async fn grants_are_searched_and_paged_but_not_by_their_secrets(world: World) {
    let bot = world.bot("default: ask").await;
    let mia = world.person("mia", Role::Member, &[]).await;
    let hers = world.register(json!({"name": "hers", "owner": "mia", "profile": "main"})).await;
    for (agent, command) in [(&bot, "make Docs"), (&bot, "ninja"), (&hers, "make all")] {
        grant(&world, agent, command).await;
    }
    for (filter, found) in [
        (json!({"q": "MAKE", "limit": 1}), "run `make all` | run `make Docs`"),
        (json!({"q": "make bot"}), "run `make Docs`"),
        (json!({"q": "/work/app admin", "agent": "bot"}), "run `ninja` run `make Docs`"),
        (json!({"q": "created_by"}), ""),
    ] {
        assert_eq!(grants(&world, &world.admin, filter.clone()).await, found, "{filter}");
    }
    assert_eq!(grants(&world, &mia, json!({"q": "make"})).await, "run `make all`");

    grant(&world, &bot, "deploy --password=tr0ub4dor3horse").await;
    assert!(grants(&world, &world.admin, json!({"q": "deploy"})).await.contains("--password"));
    assert_eq!(grants(&world, &world.admin, json!({"q": "tr0ub"})).await, "");
}

async fn a_search_of_grants_reaches_the_oldest(world: World) {
    let bot = world.bot("default: ask").await;
    grant(&world, &bot, "ninja").await;
    let copy = "WITH RECURSIVE numbers (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 3100)
        INSERT INTO grants (id, agent_id, record)
        SELECT 'z' || n, agent_id, REPLACE(REPLACE(record, 'ninja', 'make'), id, 'z' || n) FROM grants, numbers";
    world.sql(copy).await;
    assert_eq!(grants(&world, &world.admin, json!({"q": "ninja"})).await, "run `ninja`");
}
