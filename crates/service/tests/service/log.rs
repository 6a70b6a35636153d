//! Searching and counting the log.

use api::{Alteration, LogEntry, LogFilter};
use countersign_service::Caller;
use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

both!(
    searches_agree_with_a_plain_scan_whether_or_not_entries_are_indexed,
    secrets_are_masked_and_large_payloads_cut_in_what_is_kept,
    shadow_hits_are_logged,
    insights_count_verdicts_askers_and_answers,
);

const PROFILE: &str = "default: ask\ninteractive: false\nrules:
- {name: reads, tool: Look, decision: allow}
- {name: drops, tool: Drop, decision: deny, reason: Nothing is dropped.}";

async fn fill(world: &World, agents: &[Caller; 2], numbers: std::ops::Range<usize>) {
    let send = async |n: usize| {
        let arguments =
            json!({"text": format!("Übung item-{n} {}", ["red", "green", "東京"][n / 2 % 3])});
        let event =
            call(&n.to_string(), ["Look", "Drop", "Other", "Look", "Look"][n % 5], arguments);
        world.send(&agents[n % 2], &in_session(&format!("s{}", n % 7), event)).await
    };
    join_all(numbers.map(send)).await;
}

async fn every_page(world: &World, filter: &Value) -> Vec<LogEntry> {
    let (mut entries, mut filter) =
        (Vec::new(), LogFilter { limit: Some(70), ..from(filter.clone()) });
    loop {
        let page = world.list_decisions(&world.admin, filter.clone()).await.unwrap();
        entries.extend(page.items);
        filter.cursor = page.next;
        if filter.cursor.is_none() {
            return entries;
        }
    }
}

async fn is_indexed(world: &World) -> bool {
    let behind = "SELECT value FROM installation WHERE name = 'indexed_through' AND CAST(value AS BIGINT) + 32 > (SELECT MAX(seq) FROM log)";
    !world.sql(behind).await.is_empty()
}

async fn searches_agree_with_a_plain_scan_whether_or_not_entries_are_indexed(world: World) {
    let agents = [
        world.bot(PROFILE).await,
        world.register(json!({"name": "other", "profile": "main"})).await,
    ];
    fill(&world, &agents, 0..150).await;
    // As if a long history had been pruned, so that what follows straddles two segments.
    world.close().await;
    for statement in [
        "UPDATE log SET seq = seq + 16150",
        "DELETE FROM log_terms",
        "DELETE FROM log_words",
        "DELETE FROM log_counts",
        "DELETE FROM installation WHERE name = 'indexed_through'",
    ] {
        world.sql(statement).await;
    }
    let mut world = world.another(|_| {}).await;
    fill(&world, &agents, 150..300).await;
    eventually(async || is_indexed(&world).await).await;
    world.close().await;
    world.service =
        countersign_service::Service::open_offline(world.settings.clone()).await.unwrap();
    fill(&world, &agents, 300..400).await;

    let stored =
        world.sql("SELECT body FROM log WHERE agent_id IS NOT NULL ORDER BY seq DESC").await;
    let all: Vec<LogEntry> =
        stored.iter().map(|body| serde_json::from_str(body).unwrap()).collect();
    let text = |entry: &LogEntry| entry.event.arguments["text"].as_str().unwrap().to_owned();
    type Holds<'a> = &'a dyn Fn(&LogEntry) -> bool;
    let searches: [(Value, Holds); 17] = [
        (json!({}), &|_| true),
        (json!({"agent": "other"}), &|entry| entry.agent == "other"),
        (json!({"decision": "deny"}), &|entry| gist(entry).starts_with("deny")),
        (json!({"cause": "unattended"}), &|entry| gist(entry) == "deny unattended"),
        (json!({"rule": "drops", "agent": "bot"}), &|entry| {
            entry.deciding_rules == ["drops"] && entry.agent == "bot"
        }),
        (json!({"tool": "Look", "session": "s3"}), &|entry| {
            gist(entry) == "allow rule" && entry.event.session.as_deref() == Some("s3")
        }),
        (json!({"q": "üBUNG Green", "decision": "allow"}), &|entry| {
            text(entry).ends_with("green") && gist(entry) == "allow rule"
        }),
        (json!({"q": "京"}), &|entry| text(entry).ends_with('京')),
        (json!({"q": "item-17"}), &|entry| text(entry).contains("item-17 ")),
        (json!({"q": "REE bun"}), &|entry| text(entry).ends_with("green")),
        (json!({"q": "ppe", "agent": "bot"}), &|entry| {
            entry.deciding_rules == ["drops"] && entry.agent == "bot"
        }),
        (json!({"q": "othe", "decision": "allow"}), &|entry| {
            entry.agent == "other" && gist(entry) == "allow rule"
        }),
        (json!({"q": "\"gree\""}), &|_| false),
        (json!({"q": "\"green\" 146"}), &|entry| text(entry).ends_with("146 green")),
        (json!({"q": "ee"}), &|_| false),
        (json!({"q": "dropped"}), &|entry| entry.deciding_rules == ["drops"]),
        (json!({"tool": "Look", "decision": "deny"}), &|_| false),
    ];
    for (filter, holds) in searches {
        let expected: Vec<_> =
            all.iter().filter(|entry| holds(entry)).map(|entry| &entry.id).collect();
        assert_eq!(
            every_page(&world, &filter).await.iter().map(|entry| &entry.id).collect::<Vec<_>>(),
            expected,
            "{filter}"
        );
    }
    for entry in [&all[0], &all[200], &all[399]] {
        assert_eq!(&world.get_decision(&world.admin, &entry.id).await.unwrap(), entry);
    }
    let earliest = |entries: &[LogEntry]| entries.iter().map(|entry| entry.at).min().unwrap();
    let period = json!({"since": earliest(&all[100..250]), "until": earliest(&all[..100])});
    assert_eq!(every_page(&world, &period).await, all[100..250]);
    assert_eq!(
        refusal(world.list_decisions(&world.admin, from(json!({"cursor": "x"}))).await),
        "400 malformed_cursor"
    );

    let buckets = world.insights(&world.admin, Default::default()).await.unwrap().decisions;
    assert_eq!(
        buckets
            .iter()
            .fold((0, 0), |(allow, deny), bucket| (allow + bucket.allow, deny + bucket.deny)),
        (240, 160)
    );
}

async fn secrets_are_masked_and_large_payloads_cut_in_what_is_kept(world: World) {
    let bot = world.bot("default: ask\nrules: [{tool: Write, decision: allow}]").await;
    let secret = format!("ghp_{}", "a1B2".repeat(9));
    let (id, waiter) = world.wait_on(&bot, &bash("c1", &format!("gh auth {secret}"))).await;
    assert!(
        json!(world.approval(&id).await.event).to_string().contains(&secret),
        "a reviewer sees the exact call"
    );
    world
        .reply(&world.admin, &id, json!({"action": "accept", "note": format!("Replace {secret}")}))
        .await
        .unwrap();
    assert_eq!(
        world.get_decision(&world.admin, &waiter.await.unwrap().id).await.unwrap().altered,
        [Alteration::Masked]
    );

    // Reasons quote a shortened command.
    for length in [150, 165, 180] {
        let event = bash(&length.to_string(), &format!("gh {} {secret}", "x".repeat(length)));
        world
            .reply(&world.admin, &world.hold(&bot, &event).await, json!({"action": "decline"}))
            .await
            .unwrap();
        world.send(&bot, &event).await;
    }

    // The cut falls inside the secret.
    let content = format!("{} {secret} {}", "x".repeat((16 << 10) + 220), "y ".repeat(100_000));
    let verdict = world
        .send(&bot, &call("c2", "Write", json!({"content": content, "file_path": "/work/app/a"})))
        .await;
    let entry = world.get_decision(&world.admin, &verdict.id).await.unwrap();
    assert!(entry.altered.contains(&Alteration::Cut) && json!(entry).to_string().len() < 20_000);
    assert_eq!(entry.event.arguments["file_path"], "/work/app/a");

    let kept = "SELECT body FROM log UNION SELECT record || search || COALESCE(held, '') FROM approvals UNION SELECT progress FROM calls";
    for row in world.sql(kept).await {
        assert!(!row.contains("ghp_a1"), "{}", row.replace("xxxx", ""));
    }
}

async fn shadow_hits_are_logged(world: World) {
    let bot = world
        .bot("default: allow\nrules: [{name: trial, command: rm, decision: deny, shadow: true}]")
        .await;
    assert_eq!(gist(&world.send(&bot, &bash("c1", "rm x")).await), "allow default");
    assert_eq!(
        world.log(json!({"rule": "trial"})).await[0].shadow[0].decision,
        Some(policy::Decision::Deny)
    );
}

async fn insights_count_verdicts_askers_and_answers(world: World) {
    let bot =
        world.bot("default: ask\nrules: [{name: pushes, command: git push, decision: ask}]").await;
    for command in ["git push a", "git push b", "make"] {
        world.accept(&world.hold(&bot, &bash(command, command)).await).await;
    }
    world.sql("UPDATE approvals SET created_at = settled_at - CASE WHEN search LIKE '%make%' THEN 400000 ELSE 10000 END").await;
    let insights =
        world.insights(&world.admin, from(json!({"hours": 168, "agent": "bot"}))).await.unwrap();
    assert_eq!((insights.bucket_hours, insights.decisions.len()), (24, 7));
    assert_eq!(
        json!(insights.asking_rules),
        json!([{"rule": "pushes", "count": 2}, {"rule": null, "count": 1}])
    );
    let times = insights.answer_times;
    assert_eq!(
        (times.answered, times.median_seconds, times.p90_seconds),
        (3, Some(10.0), Some(400.0))
    );
    assert_eq!(
        times.histogram.iter().map(|bucket| bucket.count).collect::<Vec<_>>(),
        [0, 2, 0, 0, 0, 0, 1, 0]
    );
}
