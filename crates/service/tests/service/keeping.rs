//! Keeping less: no prompts and results, no idle sessions, and no empty space.

use std::time::Duration;

use api::{Alteration, History};
use futures::TryStreamExt;
use policy::Event;
use serde_json::json;

use crate::support::*;

both!(
    prompts_and_results_can_be_kept_out,
    replay_is_inexact_only_where_content_could_matter,
    retention_forgets_only_idle_sessions,
    retention_gives_the_space_back,
);

const TAINT: &str = "default: allow
labels: {trust: {values: [clean, tainted], initial: clean}}
rules:
  - {name: taint, action: tool_result, set_labels: {trust: tainted}}
  - {name: careful, tool: Send, match: {key: labels.trust, eq: tainted}, decision: deny}
  - {name: asks, tool: Deploy, decision: ask}";

fn saying(action: &str, content: &str) -> Event {
    from(json!({"action": action, "session": "s1", "call_id": action, "content": content}))
}

async fn prompts_and_results_can_be_kept_out(world: World) {
    let world = world.restart(|settings| settings.keep_content = false).await;
    let profile = "default: allow\nrules:
  - {name: replies, action: model_response, decision: ask}
  - {name: ends, action: turn_finish, decision: ask}";
    let bot = world.bot(profile).await;
    world.send(&bot, &bash("c", "make kept")).await;
    for action in ["request", "tool_result"] {
        world.send(&bot, &saying(action, "my quokka")).await;
    }
    for (action, answer, verdict) in [
        ("model_response", "accept", "allow accepted"),
        ("turn_finish", "decline", "deny declined"),
    ] {
        let event = saying(action, "my quokka");
        let id = world.hold(&bot, &event).await;
        assert_eq!(world.pending().await[0].event.content, "my quokka");
        world.reply(&world.admin, &id, json!({"action": answer})).await.unwrap();
        assert_eq!(gist(&world.send(&bot, &event).await), verdict);
    }
    let question = from(json!({"message": "Is it a quokka?"}));
    let asked = world.ask(&bot, question, Duration::ZERO).await.unwrap();
    world.withdraw(&bot, &asked.approval.unwrap().id).await.unwrap();
    let form =
        json!({"type": "object", "properties": {"pet": {"type": "string", "title": "A quokka?"}}});
    let question = json!({"message": "Which?", "requested_schema": form, "call_id": "q"});
    let ask = async || world.ask(&bot, from(question.clone()), Duration::ZERO).await.unwrap();
    let answer = json!({"action": "accept", "content": {"pet": "wombat"}});
    world.reply(&world.admin, &ask().await.approval.unwrap().id, answer).await.unwrap();
    assert_eq!(ask().await.answer, Some(json!({"pet": "wombat"})));

    // A repeat of the question gets it for a minute.
    assert_eq!(world.columns_with("wombat").await, ["calls.progress"]);
    assert_eq!(world.columns_with("quokka").await, [""; 0]);
    assert!(world.log(json!({"q": "quokka"})).await.is_empty());
    assert_eq!(world.log(json!({"action": "request"})).await[0].altered, [Alteration::Omitted]);
    assert!(world.log(json!({"q": "make kept"})).await[0].altered.is_empty());
}

async fn replay_is_inexact_only_where_content_could_matter(world: World) {
    let world = world.restart(|settings| settings.keep_content = false).await;
    let bot = world.bot(TAINT).await;
    for event in [saying("request", "a"), saying("tool_result", "b"), call("c", "Send", json!({}))]
    {
        world.send(&bot, &event).await;
    }
    let reading = TAINT.replace("set_labels", "match: {key: content, eq: b}, set_labels");
    // The result, and the call that depends on its label.
    for (draft, omitted) in [(TAINT.to_owned(), 0), (reading, 2)] {
        let reports = world.replay_draft(&world.admin, "main", draft, History::default()).await;
        let report = reports.unwrap().try_collect::<Vec<_>>().await.unwrap().pop().unwrap();
        assert_eq!(report.inexact, api::Inexact { omitted, ..Default::default() });
    }
}

async fn retention_forgets_only_idle_sessions(world: World) {
    let bot = world.bot(TAINT).await;
    let waiter = world.register(json!({"name": "waiter", "profile": "main"})).await;
    let send = |session| in_session(session, call("send", "Send", json!({})));
    for (agent, session) in [(&bot, "idle"), (&bot, "busy"), (&waiter, "waiting")] {
        let result = Event { cwd: Some(format!("/{session}")), ..saying("tool_result", "x") };
        world.send(agent, &in_session(session, result)).await;
    }
    world.hold(&waiter, &in_session("waiting", call("d", "Deploy", json!({})))).await;
    world.sql("UPDATE log SET at = at - 7200000").await;
    world.send(&bot, &in_session("busy", bash("c", "ls"))).await;

    let world = world.restart(|it| it.retention = Some(Duration::from_secs(3600))).await;
    eventually(async || world.log(json!({})).await.len() == 1).await;
    let projects = world.sql("SELECT project FROM session_places ORDER BY project").await;
    assert_eq!(projects, ["/busy", "/waiting"]);
    assert_eq!(gist(&world.send(&bot, &send("idle")).await), "allow default");
    assert_eq!(gist(&world.send(&bot, &send("busy")).await), "deny rule");
    assert_eq!(gist(&world.send(&waiter, &send("waiting")).await), "deny rule");
}

async fn retention_gives_the_space_back(world: World) {
    let bot = world.bot("default: allow").await;
    for n in 0..360_u64 {
        // PostgreSQL would compress a text that repeats itself.
        let words =
            (0..700).map(|m| format!("{:x}", (n * 700 + m).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        world.send(&bot, &saying("request", &words.collect::<Vec<_>>().join("x"))).await;
    }
    let size = async |world: &World| -> u64 {
        if world.is_postgres() {
            let bytes = world.sql("SELECT CAST(pg_table_size('log') AS TEXT)").await;
            return bytes[0].parse().unwrap();
        }
        let files = ["countersign.db", "countersign.db-wal"].map(|name| world.path(name));
        files.iter().filter_map(|file| std::fs::metadata(file).ok()).map(|it| it.len()).sum()
    };
    world.close().await;
    let before = size(&world).await;
    let world = world.another(|settings| settings.retention = Some(Duration::ZERO)).await;
    eventually(async || size(&world).await < before / 3).await;
    assert_eq!(world.verify_audit(&world.admin, None).await.unwrap().fault, None);
}
