//! Reviewing, replaying and importing, over HTTP.

use serde_json::Value;

use crate::support::{Team, call, text};

#[test]
fn a_replay_streams_reports_up_to_a_last_one_and_publishes_nothing() {
    let team = Team::new();
    team.agent.decide(call("Wipe", "c1"));
    let replay = team.admin.send("POST", "/v1/profiles/test/replay?days=1", "default: allow");
    assert_eq!(replay.header("content-type"), "application/x-ndjson");
    let last = replay.text.lines().last().unwrap();
    assert_eq!(serde_json::from_str::<Value>(last).unwrap()["done"], true);
    assert!(last.contains("Wipe"), "{last}");
    assert_eq!(team.agent.decide(call("Wipe", "c2"))["decision"], "deny");

    for route in ["review", "replay", "advice"] {
        let path = format!("/v1/profiles/test/{route}");
        team.admin.send("POST", &path, "default: maybe").problem(422, "invalid_default");
    }
}

#[test]
fn starters_and_imported_rules_can_be_published_as_they_come() {
    let Team { admin, server: _server, installation: _installation, .. } = Team::new();
    let publish = |source: &Value| admin.send("PUT", "/v1/profiles/new", text(source).to_owned());
    publish(&admin.items("/v1/starters")[0]["source"]).ok();

    let settings = r#"{"permissions": {"deny": ["Bash(rm:*)"]}}"#;
    publish(&admin.send("POST", "/v1/imports/claude-code", settings).ok()["profile"]).ok();
    let event = r#"{"tool": "Bash", "arguments": {"command": "rm notes.txt"}}"#;
    assert_eq!(admin.send("POST", "/v1/profiles/new/simulate", event).ok()["decision"], "deny");
    admin.send("POST", "/v1/imports/claude-code", "{").problem(422, "invalid_import");
    admin.send("POST", "/v1/imports/other", settings).problem(400, "malformed_path");
}
