//! Finding one's way in a session, and in the audit trail.

use std::time::Duration;

use api::{AuditEntry, Role, TimelinePlace};
use futures::TryStreamExt;
use serde_json::{Value, json};

use crate::support::*;

both!(
    a_timeline_opens_at_a_call_and_pages_both_ways,
    an_answer_says_what_it_was_for_and_is_found_by_it,
    an_export_has_what_the_same_filter_lists,
    retention_takes_the_words_with_the_entries,
);

async fn audit(world: &World, filter: Value) -> Vec<AuditEntry> {
    world.list_audit(&world.admin, from(filter)).await.unwrap().items
}

async fn a_timeline_opens_at_a_call_and_pages_both_ways(world: World) {
    let bot = world.bot("default: allow\nrules: [{command: make, decision: ask}]").await;
    let (mut ids, mut approval) = (Vec::new(), String::new());
    for nth in 0..230 {
        let verdict =
            world.send(&bot, &bash(&nth.to_string(), if nth == 3 { "make" } else { "ls" })).await;
        approval = verdict.approval.map_or(approval, |link| link.id);
        ids.push(verdict.id);
        if nth % 10 == 0 {
            world.send(&bot, &in_session("s2", bash("", "ls"))).await;
        }
        if nth == 210 {
            eventually(async || world.is_indexed().await).await;
        }
    }
    let id = |nth: usize| ids[nth].clone();
    for (place, shown, opened) in [
        (TimelinePlace::Latest, 130..230, None),
        (TimelinePlace::At(id(60)), 40..140, Some(id(60))),
        (TimelinePlace::At(approval), 0..83, Some(id(3))),
        (TimelinePlace::At("unknown".into()), 130..230, None),
        (TimelinePlace::Before(id(40)), 0..40, None),
        (TimelinePlace::Before(id(130)), 30..130, None),
        (TimelinePlace::After(id(39)), 40..140, None),
        (TimelinePlace::After(id(139)), 140..230, None),
    ] {
        let timeline = world.timeline(&world.admin, "bot", "s1", place.clone()).await.unwrap();
        let found: Vec<_> = timeline.entries.into_iter().map(|entry| entry.id).collect();
        assert_eq!(
            (timeline.has_earlier, timeline.has_later, timeline.opened),
            (shown.start > 0, shown.end < 230, opened),
            "{place:?}"
        );
        assert_eq!(found, ids[shown], "{place:?}");
    }
    let member = world.person("member", Role::Member, &[]).await;
    let theirs = world.timeline(&member, "bot", "s1", TimelinePlace::At(id(60))).await.unwrap();
    assert_eq!(theirs.entries, []);
}

async fn an_answer_says_what_it_was_for_and_is_found_by_it(world: World) {
    let quorum = "{command: deploy, decision: ask, approvers: {group: ops, count: 2}}";
    let bot = world.bot(&format!("default: ask\nrules: [{quorum}]")).await;
    let rita = world.person("Rita", Role::Reviewer, &["ops"]).await;
    let secret = format!("ghp_{}", "a1B2".repeat(9));
    world.accept(&world.hold(&bot, &bash("c1", "terraform apply")).await).await;
    let id = world.hold(&bot, &bash("c2", &format!("deploy {secret}"))).await;
    world.reply(&rita, &id, json!({"action": "accept"})).await.unwrap();

    let calls = async |filter| -> Value {
        audit(&world, filter).await.iter().map(|entry| entry.detail["call"].clone()).collect()
    };
    let (applied, deployed) = ("Bash: terraform apply", "Bash: deploy [REDACTED]");
    assert_eq!(calls(json!({"q": "terra"})).await, json!([applied]));
    assert_eq!(calls(json!({"action": "approval.accept"})).await, json!([deployed, applied]));
    assert_eq!(calls(json!({"actor": "rita"})).await, json!([deployed]));
    let at = audit(&world, json!({"actor": "rita"})).await[0].at;
    assert_eq!(calls(json!({"actor": "rita", "since": at})).await, json!([deployed]));
    assert_eq!(calls(json!({"actor": "rita", "until": at})).await, json!([]));

    let deletion = json!({"path": "a.md", "repo": "billing", "force": true, "api_key": secret});
    world.accept(&world.hold(&bot, &call("c3", "Delete", deletion)).await).await;
    let whole = "Delete: a.md (api_key: [REDACTED], force: true, repo: billing)";
    assert_eq!(calls(json!({"q": "billing"})).await, json!([whole]));
    let long = format!("echo {} && shred precious", "word ".repeat(300));
    world.accept(&world.hold(&bot, &bash("c4", &long)).await).await;
    assert!(calls(json!({"q": "precious"})).await[0].as_str().unwrap().contains("shred precious"));
}

async fn an_export_has_what_the_same_filter_lists(world: World) {
    let bot = world.bot("default: ask\nrules: [{name: no-rm, command: rm, decision: deny}]").await;
    let event = bash("c1", "terraform apply");
    let id = world.hold(&bot, &event).await;
    world.accept(&id).await;
    world.send(&bot, &event).await;
    world.send(&bot, &in_session("s2", bash("c2", "rm terra"))).await;

    let exported = async |kind: &str, mut filter: Value| -> Value {
        filter["kind"] = kind.into();
        world.exported(filter).await.iter().rev().map(|line| line["entry"].clone()).collect()
    };
    for (filter, count) in [
        (json!({}), 3),
        (json!({"q": "terraf"}), 2),
        (json!({"decision": "deny", "session": "s2", "rule": "no-rm"}), 1),
        (json!({"cause": "accepted", "tool": "Bash"}), 1),
        (json!({"about": "program:terraform"}), 1),
    ] {
        let listed = world.log(filter.clone()).await;
        assert_eq!((listed.len(), json!(listed)), (count, exported("decision", filter).await));
    }
    for filter in
        [json!({}), json!({"q": "terra"}), json!({"actor": "ADMIN", "action": "profile.save"})]
    {
        let listed = audit(&world, filter.clone()).await;
        assert!(!listed.is_empty());
        assert_eq!(json!(listed), exported("audit", filter).await);
    }

    let csv =
        world.export_audit(&world.admin, from(json!({"format": "csv", "approval": id}))).await;
    let csv = csv.unwrap().try_concat().await.unwrap();
    let rows = csv::Reader::from_reader(&csv[..]).into_deserialize();
    let rows = rows.map(Result::<std::collections::HashMap<String, String>, _>::unwrap);
    let rows = rows.map(|row| {
        assert!(row["approval"] == id && row["detail"].contains("terraform apply"));
        format!("{} {} {}", row["action"], row["decision"], row["answered_by"])
    });
    assert_eq!(
        Vec::from_iter(rows),
        ["tool_call ask ", "approval.accept  ", "tool_call allow admin"]
    );
}

async fn retention_takes_the_words_with_the_entries(world: World) {
    let bot = world.bot("default: allow").await;
    for _ in 0..70 {
        world.send(&bot, &bash("", "ls quokka")).await;
    }
    eventually(async || world.is_indexed().await).await;
    assert!(world.columns_with("quokka").await.contains(&"log_words.words".to_owned()));
    let world = world.restart(|settings| settings.retention = Some(Duration::ZERO)).await;
    eventually(async || world.columns_with("quokka").await.is_empty()).await;
}
