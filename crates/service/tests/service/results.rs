//! What the log keeps of results, and what a replay makes of that.

use api::{Alteration, History, Inexact, LogEntry};
use countersign_service::{Caller, Service};
use futures::TryStreamExt;
use policy::Event;
use serde_json::{Value, json};

use crate::support::*;

both!(
    an_ordinary_result_leaves_its_start_its_size_and_a_digest,
    a_result_that_was_questioned_is_kept,
    the_config_can_ask_for_more,
    an_edits_old_file_is_kept_nowhere,
    a_secret_shows_neither_in_the_head_nor_in_the_digest,
    replay_is_inexact_only_where_a_rule_reads_what_was_cut,
);

const PROFILE: &str = "default: allow\nrules:
  - {name: withheld, action: tool_result, tool: Denied, decision: deny}
  - {name: shown, action: tool_result, tool: Asked, decision: ask}
  - {name: tried, action: tool_result, tool: Shadowed, decision: deny, shadow: true}";

fn result(tool: &str, arguments: Value, content: Value) -> Event {
    let action = Some("tool_result".to_owned());
    Event { action, content, call_id: None, ..call("", tool, arguments) }
}

fn lines(count: usize) -> String {
    (0..count).map(|n| format!("line {n}\n")).collect()
}

async fn logged(world: &World, bot: &Caller, event: &Event) -> LogEntry {
    world.get_decision(&world.admin, &world.send(bot, event).await.id).await.unwrap()
}

async fn an_ordinary_result_leaves_its_start_its_size_and_a_digest(world: World) {
    let bot = world.bot(PROFILE).await;
    let text = lines(10_000);
    let written = |text: &str| {
        let arguments = json!({"file_path": "/work/app/a", "content": text});
        result("Write", arguments, json!({"stdout": text, "stderr": "", "type": "text"}))
    };
    let entry = logged(&world, &bot, &written(&text)).await;
    assert!(json!(entry).to_string().len() < 1500, "{}", json!(entry));
    assert_eq!(entry.altered, [Alteration::Cut]);
    let head = entry.event.content["stdout"].as_str().unwrap().strip_suffix("…[cut]").unwrap();
    assert!(head.len() > 90 && text.starts_with(head));
    assert_eq!(entry.event.content["type"], "text");
    assert_eq!(entry.event.arguments["file_path"], "/work/app/a");
    let whole = entry.whole_result.unwrap();
    assert_eq!(whole.bytes as usize, text.len() + "text".len());

    assert_eq!(logged(&world, &bot, &written(&text)).await.whole_result.unwrap(), whole);
    let other = logged(&world, &bot, &written(&text.replace("9999", "9990"))).await;
    assert_ne!(other.whole_result.unwrap().digest, whole.digest);
    let many = logged(&world, &bot, &result("Glob", json!({}), json!(vec!["a.rs"; 9000]))).await;
    assert!(many.event.content.to_string().len() < 500 && many.whole_result.is_some());
    let short = logged(&world, &bot, &written("ok")).await;
    assert_eq!(short.event.content["stdout"], "ok");
    assert_eq!((short.altered, short.whole_result), (vec![], None));
}

async fn a_result_that_was_questioned_is_kept(world: World) {
    let bot = world.bot(PROFILE).await;
    let event = |tool| result(tool, json!({}), json!(lines(500)));
    let asked = Event { call_id: Some("c".to_owned()), ..event("Asked") };
    world.accept(&world.hold(&bot, &asked).await).await;
    for event in [event("Denied"), event("Shadowed"), asked] {
        world.send(&bot, &event).await;
    }
    let entries = world.log(json!({})).await;
    assert_eq!(entries.len(), 4);
    for entry in entries {
        assert_eq!((entry.event.content, entry.whole_result), (json!(lines(500)), None));
    }
}

async fn the_config_can_ask_for_more(world: World) {
    let world = world.restart(|settings| settings.keep_result_bytes = 8000).await;
    let bot = world.bot(PROFILE).await;
    let entry = logged(&world, &bot, &result("Read", json!({}), json!(lines(500)))).await;
    assert_eq!((entry.event.content, entry.altered), (json!(lines(500)), vec![]));
    let entry = logged(&world, &bot, &result("Read", json!({}), json!(lines(5000)))).await;
    assert!((8000..8100).contains(&entry.event.content.as_str().unwrap().len()));

    let mut settings = world.settings.clone();
    settings.keep_result_bytes = 20_000;
    assert_eq!(refusal(Service::open(settings).await.map(drop)), "422 invalid_config");
}

async fn an_edits_old_file_is_kept_nowhere(world: World) {
    let bot = world.bot(PROFILE).await;
    let contents = [
        json!({"newString": "b", "originalFile": "a quokka"}),
        json!({"returnDisplay": {"originalContent": "a quokka"}}),
        json!([{"structuredPatch": [{"lines": ["-a quokka", "+b"]}]}]),
    ];
    for content in contents {
        for tool in ["Edit", "Denied", "Asked"] {
            let entry = logged(&world, &bot, &result(tool, json!({}), content.clone())).await;
            assert_eq!(entry.altered, [Alteration::Cut]);
            if let Some(id) = &entry.approval {
                world.reply(&world.admin, id, json!({"action": "decline"})).await.unwrap();
            }
        }
    }
    assert_eq!(world.columns_with("quokka").await, [""; 0]);
}

async fn a_secret_shows_neither_in_the_head_nor_in_the_digest(world: World) {
    let bot = world.bot(PROFILE).await;
    let read = |content: Value| result("Read", json!({}), content);
    // The cut falls before, inside and after it.
    for padding in (70..150).step_by(8) {
        let text = format!("{} ghp_{}\n{}", "x".repeat(padding), "z1Y2".repeat(9), lines(99));
        world.send(&bot, &read(json!(text))).await;
    }
    // What shows it to be a secret is beyond the head.
    let padding = vec![lines(30); 9];
    let manifest = json!({"data": {"a": "z1Y2c3d4"}, "items": padding, "kind": "Secret"});
    world.send(&bot, &read(manifest)).await;
    let key = format!("{}\n", "z1Y2".repeat(16)).repeat(90) + "z1Y=\n-----END PRIVATE KEY-----\n";
    let long_line = format!("echo z1Y2c3d4 | docker login {}--password-stdin\n", " ".repeat(9000));
    for text in [key, long_line] {
        world.send(&bot, &read(json!(text + &lines(999)))).await;
    }
    let large = format!("data:\n  a: ejFZMmMzZDQ=\n  b: {}\nkind: Secret\n", "QUJD".repeat(12_000));
    let members = (0..3000).map(|n| (format!("key{n}"), json!("z1Y2c3d4")));
    let many = json!({"data": serde_json::Map::from_iter(members), "kind": "Secret"});
    for tool in ["Read", "Denied"] {
        for content in [json!({"stdout": large}), many.clone()] {
            world.send(&bot, &result(tool, json!({}), content)).await;
        }
    }
    assert_eq!(world.columns_with("ejFZMmMz").await, [""; 0]);
    assert_eq!(world.columns_with("z1Y2").await, [""; 0]);

    let mut wholes = Vec::new();
    for password in ["hunter2", "correct-horse-9"] {
        let text = format!("DB_PASSWORD={password}\n{}", lines(9000));
        let entry = logged(&world, &bot, &read(json!(text))).await;
        assert_eq!(entry.altered, [Alteration::Masked, Alteration::Cut]);
        wholes.push(entry.whole_result.unwrap());
    }
    assert_eq!(wholes[0], wholes[1]);
    let beyond = read(json!(format!("{}DB_PASSWORD=hunter2", lines(99))));
    assert_eq!(logged(&world, &bot, &beyond).await.altered, [Alteration::Cut]);
}

async fn replay_is_inexact_only_where_a_rule_reads_what_was_cut(world: World) {
    let live = "default: allow\nrules:
  - {name: hide, action: tool_result, rewrite: {redact: secrets}}
  - {name: keys, path: '**/*.key', decision: deny}\n";
    let bot = world.bot(live).await;
    let long = lines(4000);
    for event in [
        result("Bash", json!({"command": "ls"}), json!({"stdout": long, "interrupted": false})),
        result("Task", json!({"prompt": long}), json!("done")),
        call("c", "Write", json!({"file_path": "/work/app/a", "content": long})),
    ] {
        assert_eq!(logged(&world, &bot, &event).await.altered, [Alteration::Cut]);
    }
    let inexact = async |rule: &str| {
        let draft = format!("{live}  - {{{rule}}}");
        let reports = world.replay_draft(&world.admin, "main", draft, History::default()).await;
        reports.unwrap().try_collect::<Vec<_>>().await.unwrap().pop().unwrap().inexact
    };
    let on_results =
        |test: &str| format!("action: tool_result, tool: Bash, decision: deny, match: {test}");
    for (rule, masked) in [
        ("command: rm, decision: deny".to_owned(), 0),
        ("action: tool_result, command: ls, decision: deny".to_owned(), 0),
        (on_results("{key: content.interrupted, eq: true}"), 0),
        (on_results("{key: arguments.command, contains: x}"), 0),
        (
            "action: tool_result, tool: Task, match: {key: content.error, eq: 1}, decision: deny"
                .into(),
            0,
        ),
        (on_results("{key: content.stdout, contains: x}"), 1),
        ("action: tool_result, tool: Bash, rewrite: {redact: emails}".to_owned(), 1),
        (
            "action: tool_result, match: {key: arguments.prompt, contains: x}, decision: deny"
                .into(),
            1,
        ),
        ("match: {key: arguments.content, contains: x}, decision: deny".to_owned(), 1),
    ] {
        assert_eq!(inexact(&rule).await, Inexact { masked, ..Inexact::default() }, "{rule}");
    }
    world.send(&bot, &bash("long", &format!("echo {}; cat a.txt", "x ".repeat(12_000)))).await;
    assert_eq!(inexact("command: rm, decision: deny").await.masked, 1);
}
