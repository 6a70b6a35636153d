//! What asks most, what people said to it, and the change that would end it.

use api::{
    AnswerAction::{Accept, Cancel, Decline},
    Insights, Role,
};
use policy::Event;
use serde_json::{Value, json};

use crate::support::*;

both!(
    each_row_counts_what_its_filter_lists,
    answers_at_the_terminal_count_as_those_in_the_queue_do,
    days_start_at_the_readers_midnight,
    a_row_leads_to_an_exception_in_the_profile_that_asks,
    a_deleted_agent_is_still_listed_and_counted,
);

async fn insights(world: &World, filter: Value) -> Insights {
    world.insights(&world.admin, from(filter)).await.unwrap()
}

/// Each row as its topic, prompts, acceptances, refusals and rules.
fn rows(insights: &Insights) -> Value {
    let rows = insights.asking_topics.iter();
    rows.map(|it| json!([it.topic.to_string(), it.count, it.accepted, it.declined, it.rules]))
        .collect()
}

fn prompted(id: &str, line: &str) -> Event {
    let context = json!({"hook": "PreToolUse", "permission_mode": "default", "own_prompt": true});
    Event { client: Some("claude-code".to_owned()), context, ..bash(id, line) }
}

async fn each_row_counts_what_its_filter_lists(world: World) {
    let profile = "default: ask\nrules:
- {name: pushes, command: git push, decision: ask}
- {command: ls, decision: allow}";
    let bot = world.bot(profile).await;
    let member = world.person("member", Role::Member, &[]).await;
    let other =
        world.register(json!({"name": "other", "profile": "main", "owner": "member"})).await;
    let push = bash("c1", "git push a && git push b");
    world.accept(&world.hold(&bot, &push).await).await;
    world.send(&bot, &push).await;
    let id = world.hold(&bot, &bash("c2", "git fsck")).await;
    world.reply(&world.admin, &id, json!({"action": "decline"})).await.unwrap();
    world.hold(&bot, &read("c3", "/home/dev/notes/a/b.md")).await;
    world.hold(&bot, &call("c4", "WebFetch", json!({"url": "https://a.example/"}))).await;
    world.hold(&bot, &call("c5", "refund", json!({}))).await;
    world.hold(&other, &bash("c6", "git push c")).await;
    for nth in 0..45 {
        let listing = bash(&format!("ls{nth}"), "ls");
        world.send(&bot, &listing).await;
        world.send(&bot, &Event { action: Some("tool_result".into()), ..listing }).await;
    }
    eventually(async || world.is_indexed().await).await;
    world.sql("UPDATE approvals SET created_at = settled_at - 500 WHERE settled_at > 0").await;

    let own = insights(&world, json!({"agent": "bot"})).await;
    let expected = json!([
        ["program:git", 2, 1, 1, [null, "pushes"]],
        ["folder:~/notes", 1, 0, 0, [null]],
        ["host:a.example", 1, 0, 0, [null]],
        ["tool:refund", 1, 0, 0, [null]],
    ]);
    assert_eq!(rows(&own), expected);
    let (calls, asks) = own.decisions.iter().fold((0, 0), |(a, b), it| (a + it.calls, b + it.ask));
    assert_eq!((calls, asks, own.asking_topics[0].waited_seconds), (50, 5, 1.0));
    assert!(own.answer_times.waited_seconds > 1.0, "what still waits counts too");
    for row in &own.asking_topics {
        let filter =
            json!({"about": row.topic.to_string(), "agent": "bot", "since": own.topics_since});
        assert_eq!(world.log(filter).await.len() as u64, row.count);
    }
    let theirs = world.insights(&member, Default::default()).await.unwrap();
    assert_eq!(rows(&theirs), json!([["program:git", 1, 0, 0, ["pushes"]]]));
}

async fn answers_at_the_terminal_count_as_those_in_the_queue_do(world: World) {
    let bot = world.bot("default: ask\nask_at: both").await;
    let answers = [
        ("make all", Accept),
        ("make all", Accept),
        ("make lint", Accept),
        ("make lint", Accept),
        ("make lint", Cancel),
        ("make clean", Decline),
    ];
    for (nth, (line, answer)) in answers.into_iter().enumerate() {
        let event = prompted(&nth.to_string(), line);
        let id = world.hold(&bot, &event).await;
        // This call runs on past its approval's deadline.
        if nth == 0 {
            world.sql("UPDATE approvals SET open_until = 1 + created_at").await;
        }
        world.report(&bot, &id, answer, event).await.unwrap();
    }
    let all = insights(&world, json!({})).await;
    assert_eq!(rows(&all), json!([["program:make", 6, 4, 1, [null]]]));
    let times = all.answer_times;
    assert_eq!((times.answered, times.accepted, times.expired), (5, 4, 0));
    assert_eq!(times.histogram.iter().map(|bucket| bucket.count).sum::<u64>(), 5);

    let advice =
        world.advise(&world.admin, "main", String::new(), Default::default()).await.unwrap();
    let suggested = advice.suggestions.iter().map(|it| json!([it.rule["command"], it.accepted]));
    assert_eq!(suggested.collect::<Value>(), json!([["make all", 2]]));
}

async fn days_start_at_the_readers_midnight(world: World) {
    world.send(&world.bot("default: allow").await, &bash("c", "ls")).await;
    for (zone, start) in [("UTC", "00:00"), ("Asia/Tokyo", "15:00"), ("Asia/Kolkata", "19:00")] {
        let days = insights(&world, json!({"hours": 168, "zone": zone})).await.decisions;
        let starts: Vec<_> =
            days.iter().map(|day| day.start.strftime("%H:%M").to_string()).collect();
        assert_eq!(starts, [start; 7]);
        assert_eq!(days.iter().map(|day| day.calls).sum::<u64>(), 1);
    }
    let nowhere = world.insights(&world.admin, from(json!({"zone": "Mars/Base"}))).await;
    assert_eq!(refusal(nowhere), "400 invalid_query");
}

async fn a_row_leads_to_an_exception_in_the_profile_that_asks(world: World) {
    let company = "default: allow\nrules: [{name: pushes, command: git push, decision: ask}]";
    world.publish("company", company).await;
    let bot = world.bot("default: allow\ninclude: [company]").await;
    world.accept(&world.hold(&bot, &bash("c1", "git push origin topic")).await).await;
    let id = world.hold(&bot, &bash("c2", "git push origin main")).await;
    world.reply(&world.admin, &id, json!({"action": "decline"})).await.unwrap();

    let row = insights(&world, json!({})).await.asking_topics.remove(0);
    assert_eq!(row.profile.as_deref(), Some("company"));
    let propose = async |caller, about: &str| {
        world.propose_remedy(caller, "company", company.into(), from(json!({"about": about}))).await
    };
    let changes = propose(&world.admin, "program:git").await.unwrap().changes;
    let commands = json!(["git push", {"run": "!git push origin topic", "exact": true}]);
    assert_eq!(
        (changes.len(), changes[0].index, &changes[0].rule["command"]),
        (1, Some(0), &commands)
    );
    assert_eq!(refusal(propose(&world.admin, "git").await), "400 invalid_query");
    let member = world.person("member", Role::Member, &[]).await;
    assert!(refusal(propose(&member, "program:git").await).starts_with("403"));
}

async fn a_deleted_agent_is_still_listed_and_counted(world: World) {
    world.bot("default: deny").await;
    for name in ["gone", "again", "again"] {
        let agent = world.register(json!({"name": name, "profile": "main"})).await;
        world.send(&agent, &bash("c", "ls")).await;
        world.delete_agent(&world.admin, name).await.unwrap();
    }
    world.register(json!({"name": "again", "profile": "main"})).await;
    let listed = world.logged_agents(&world.admin).await.unwrap();
    let listed: Vec<_> = listed.iter().map(|agent| (&*agent.name, agent.deleted)).collect();
    assert_eq!(listed, [("again", false), ("bot", false), ("gone", true)]);
    for (name, calls) in [("gone", 1), ("again", 2), ("bot", 0)] {
        let buckets = insights(&world, json!({"agent": name})).await.decisions;
        assert_eq!(buckets.iter().map(|bucket| bucket.deny).sum::<u64>(), calls);
        assert_eq!(world.log(json!({"agent": name})).await.len() as u64, calls);
    }
    let member = world.person("member", Role::Member, &[]).await;
    assert_eq!(world.logged_agents(&member).await.unwrap(), []);
}
