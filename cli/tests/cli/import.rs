use serde_json::json;

use crate::support::{Machine, assert_contains, encodings};

const SETTINGS: &str = "{\n  // ours\n  \"permissions\": {\n    \"deny\": [\"Read(./mes clés/**)\"],\n    \"allow\": [7,],\n  },\n}\n";

#[test]
fn the_profile_goes_to_stdout_and_warnings_to_stderr() {
    let machine = Machine::new();
    let imported = machine.run(&["import", "claude-code", "-"], SETTINGS).succeeded();
    assert_contains(&imported.stderr, "line 5: 7: left out");
    let profile = machine.write("profile.yaml", &imported.stdout);
    let event = json!({"tool": "Read", "arguments": {"file_path": "mes clés/a"}});
    let verdict = machine.run(&["eval", "--profile", &profile], event.to_string()).json();
    assert_eq!(verdict["decision"], "deny");
}

#[test]
fn every_encoding_gives_the_same_profile() {
    let machine = Machine::new();
    // The comment above the profile has line numbers, which blank lines move.
    let rules = |file: &str| {
        let profile = machine.run(&["import", "claude-code", file], "").succeeded().stdout;
        profile.split_once("default:").unwrap().1.to_owned()
    };
    let expected = rules(&machine.write("settings.json", SETTINGS));
    for (name, bytes) in encodings(SETTINGS) {
        assert_eq!(rules(&machine.write("settings.json", bytes)), expected, "{name}");
    }
}

#[test]
fn an_unreadable_file_or_unknown_format_is_named() {
    let machine = Machine::new();
    let file = machine.write("policy.toml", "\n= 1");
    assert_contains(machine.run(&["import", "gemini", &file], "").failure(), "policy.toml: line 2");
    assert_contains(
        machine.run(&["import", "codex", "absent"], "").failure(),
        "cannot read absent",
    );
    assert_contains(machine.run(&["import", "other", &file], "").stderr, "docker-agent");
}
