//! Secrets reach neither what is kept nor the model, and are not overwritten.

use policy::{Event, starters};
use serde_json::json;

use crate::support::*;

both!(
    a_task_is_kept_whole_but_for_its_secrets,
    credentials_in_commands_are_not_kept,
    a_redacted_value_is_not_overwritten_after_a_restart
);

async fn credentials_in_commands_are_not_kept(world: World) {
    let bot = world.bot("default: ask").await;
    let lines = [
        "curl -u a:Zebra7horse https://example.com",
        "mysql -pZebra7horse shop",
        "sshpass -p Zebra7horse ssh host",
        "curl -H 'Cookie: session=Zebra7horse' https://example.com",
        "DB_PASS=Zebra7horse SECRET_KEY_BASE=Zebra7horse ./run",
        "az storage blob list --connection-string 'AccountName=a;AccountKey=Zebra7horse'",
        "aws configure set aws_secret_access_key Zebra7horse",
        r#"curl -d '{"name":"API_KEY","value":"Zebra7horse"}' https://example.com"#,
    ];
    for (number, line) in lines.into_iter().enumerate() {
        let event = bash(&number.to_string(), line);
        world.accept(&world.hold(&bot, &event).await).await;
        assert_eq!(gist(&world.send(&bot, &event).await), "allow accepted");
    }
    let kept = "SELECT body FROM log UNION SELECT record || search || COALESCE(held, '') FROM approvals UNION SELECT progress FROM calls";
    let rows = world.sql(kept).await;
    assert!(rows.len() > lines.len());
    for row in rows {
        assert!(!row.to_lowercase().contains("zebra7horse"), "{row}");
    }
}

async fn a_task_is_kept_whole_but_for_its_secrets(world: World) {
    let bot = world.bot(starters::get("coding").unwrap().text).await;
    let run =
        format!("{}curl -u a:Zebra7horse -d a https://example.com # end", "# a\n".repeat(12_000));
    let steps = json!([{"run": run, "env": {"DB_PASS": "Zebra7horse"}}, "a".repeat(1 << 19)]);
    let machine = serde_json::from_value(json!({"tasks": {"make a PASSWORD=Zebra7horse": steps}}));
    let event = Event { machine: machine.unwrap(), ..bash("1", "make a PASSWORD=Zebra7horse") };
    world.accept(&world.hold(&bot, &event).await).await;
    assert_eq!(gist(&world.send(&bot, &event).await), "allow accepted");
    let kept =
        "SELECT body FROM log UNION SELECT record || search || COALESCE(held, '') FROM approvals";
    let rows = world.sql(kept).await;
    assert!(
        rows.iter()
            .any(|row| row.contains("example.com # end") && row.matches("# a").count() >= 12_000)
    );
    for row in rows {
        assert!(!row.to_lowercase().contains("zebra7horse") && row.len() < 1 << 19, "{row:.300}");
    }
}

async fn a_redacted_value_is_not_overwritten_after_a_restart(world: World) {
    let bot = world.bot(starters::get("coding").unwrap().text).await;
    let source = format!("hub = Github('ghp_{}')", "a1B2".repeat(9));
    let result = Event {
        action: Some("tool_result".into()),
        content: source.into(),
        ..read("c1", "/work/app/hub.py")
    };
    let shown = world.send(&bot, &result).await.ruling.content.unwrap();
    assert_eq!(shown, "hub = Github('[REDACTED]')");

    let world = world.restart(|_| {}).await;
    let write = call("c2", "Write", json!({"file_path": "/work/app/hub.py", "content": shown}));
    assert_eq!(gist(&world.send(&bot, &write).await), "deny rule");
}
