//! What `countersign connect` does to a host's settings.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::support::{Machine, Output, assert_contains, encodings, payload};

const CLAUDE: &str = "~/.claude/settings.json";
const OWN_SETTINGS: &str = r#"{
  // Keep this.
  "model": "größer",
  "hooks": {
    "PreToolUse": [
      {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}, /* mine */
    ],
  },
}
"#;

fn connect(machine: &Machine, host: &str, options: &[&str]) -> Output {
    let profile = machine.write("it's mine.yaml", "default: deny");
    machine.run(&[&["connect", host, "--profile", &profile], options].concat(), "")
}

fn remove(machine: &Machine, host: &str) {
    machine.run(&["connect", host, "--remove"], "").succeeded();
}

fn read(machine: &Machine, path: &str) -> Value {
    jsonc_parser::parse_to_serde_value(&machine.read(path), &Default::default()).unwrap()
}

#[test]
fn every_host_is_connected_once_fails_closed_and_is_left_clean() {
    for (host, path, handler, key, value) in [
        ("claude-code", CLAUDE, "/hooks/PreToolUse/0/hooks/0", "onFailure", json!("block")),
        (
            "codex",
            "~/.codex/hooks.json",
            "/hooks/PreToolUse/0/hooks/0",
            "onFailure",
            json!("block"),
        ),
        (
            "gemini",
            "~/.gemini/settings.json",
            "/hooks/BeforeTool/0/hooks/0",
            "timeout",
            json!(86_400_000),
        ),
        ("cursor", "~/.cursor/hooks.json", "/hooks/preToolUse/0", "failClosed", json!(true)),
        (
            "copilot",
            "~/.copilot/hooks/countersign.json",
            "/hooks/preToolUse/0",
            "timeoutSec",
            json!(86_400),
        ),
        (
            "vscode",
            "~/.copilot/hooks/countersign-vscode.json",
            "/hooks/PreToolUse/0",
            "timeout",
            json!(86_400),
        ),
        (
            "qwen",
            "~/.qwen/settings.json",
            "/hooks/PreToolUse/0/hooks/0",
            "timeout",
            json!(86_400_000),
        ),
        ("droid", "~/.factory/hooks.json", "/PreToolUse/0/hooks/0", "timeout", json!(86_400)),
        (
            "docker-agent",
            "~/.config/cagent/hooks.d/50-countersign.yaml",
            "/tool_guard/0/hooks/0",
            "on_error",
            json!("block"),
        ),
        (
            "telos",
            "~/.config/countersign/telos-plugin/plugin.json",
            "/policies/toolBeforeInvoke/0",
            "timeout",
            json!(86_400_000),
        ),
    ] {
        let machine = Machine::new();
        assert_contains(
            connect(&machine, host, &["--dry-run"]).succeeded().stdout,
            &format!("hook {host}"),
        );
        assert!(!machine.path(path).exists());
        connect(&machine, host, &[]).succeeded();
        let first = machine.read(path);
        assert_eq!(read(&machine, path).pointer(handler).unwrap()[key], value, "{host}");
        assert_contains(connect(&machine, host, &[]).succeeded().stdout, "up to date");
        assert_eq!(machine.read(path), first);
        machine.run(&["doctor"], "").succeeded();
        remove(&machine, host);
        assert!(!machine.path(path).exists(), "{host}");
    }
}

#[test]
fn the_installed_line_runs_in_a_shell_and_blocks_gemini_if_the_program_is_gone() {
    let machine = Machine::new();
    connect(&machine, "gemini", &[]).succeeded();
    let settings = read(&machine, "~/.gemini/settings.json");
    let line = settings["hooks"]["BeforeTool"][0]["hooks"][0]["command"].as_str().unwrap();
    let run = |line: &str| {
        let call = payload("gemini.BeforeTool.read_file").to_string();
        machine.start_command(machine.command("sh").args(["-c", line]), call).finish()
    };
    assert_contains(&run(line).json()["reason"], "Denied by Countersign");
    assert_eq!(run(&line.replacen(" hook ", "-gone hook ", 1)).code, 2);
}

#[test]
fn what_was_there_survives_connecting_and_removing() {
    let machine = Machine::new();
    machine.write(CLAUDE, OWN_SETTINGS);
    connect(&machine, "claude-code", &[]).failure();
    for kept in
        ["// Keep this.", "/* mine */", "größer", r#"{"type": "command", "command": "lint"}"#]
    {
        assert_contains(machine.read(CLAUDE), kept);
    }
    remove(&machine, "claude-code");
    assert_eq!(machine.read(CLAUDE), OWN_SETTINGS);
}

#[test]
fn a_file_that_its_host_would_pass_over_is_reported() {
    let machine = Machine::new();
    machine.write(CLAUDE, OWN_SETTINGS);
    let output = connect(&machine, "claude-code", &[]);
    assert_eq!(output.code, 1);
    assert_contains(output.stderr, "line ");
    assert_contains(output.stdout, "NOT GUARDED");
    assert_contains(machine.run(&["doctor"], "").failure(), "never runs the hook");
}

#[test]
fn settings_read_the_same_however_they_were_saved() {
    let machine = Machine::new();
    machine.write(CLAUDE, OWN_SETTINGS);
    connect(&machine, "claude-code", &[]).failure();
    let expected = read(&machine, CLAUDE);
    for (name, bytes) in encodings(OWN_SETTINGS) {
        machine.write(CLAUDE, bytes);
        connect(&machine, "claude-code", &[]).failure();
        assert_eq!(read(&machine, CLAUDE), expected, "{name}");
    }
}

#[test]
fn a_hook_that_was_pasted_by_hand_is_replaced_and_its_neighbour_kept() {
    let machine = Machine::new();
    let handlers = json!([{"command": "countersign hook claude-code"}, {"command": "lint"}]);
    machine.write(CLAUDE, json!({"hooks": {"PreToolUse": [{"hooks": handlers}]}}).to_string());
    connect(&machine, "claude-code", &[]).succeeded();
    let entries = &read(&machine, CLAUDE)["hooks"]["PreToolUse"];
    assert_eq!(entries[0], json!({"hooks": [{"command": "lint"}]}));
    assert_eq!(entries.to_string().matches("hook claude-code").count(), 1);
}

#[test]
fn settings_that_cannot_be_understood_are_left_alone() {
    for (text, cause) in [
        ("{\n\"a\": 1\n\"b\": 2}", "line"),
        ("[]", "a JSON object"),
        (r#"{"hooks": []}"#, "`hooks` to be an object"),
        (r#"{"hooks": {"Stop": 1}}"#, "`Stop` to be a list"),
        (r#"{"hooks": {}, "hooks": {}}"#, "only one"),
    ] {
        let machine = Machine::new();
        machine.write(CLAUDE, text);
        assert_contains(connect(&machine, "claude-code", &[]).failure(), cause);
        assert_eq!(machine.read(CLAUDE), text);
    }
}

#[test]
fn a_linked_file_stays_a_link_and_keeps_its_mode() {
    let machine = Machine::new();
    let real = machine.write("~/dotfiles/claude.json", "{}");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    std::fs::create_dir(machine.path("~/.claude")).unwrap();
    symlink(&real, machine.path(CLAUDE)).unwrap();
    connect(&machine, "claude-code", &[]).succeeded();
    assert_contains(machine.read("~/dotfiles/claude.json"), "hook claude-code");
    assert_eq!(std::fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_projects_settings_name_nothing_of_this_machine() {
    let machine = Machine::new();
    connect(&machine, "claude-code", &["--project"]).succeeded();
    let command =
        &read(&machine, ".claude/settings.json")["hooks"]["Stop"][0]["hooks"][0]["command"];
    assert_eq!(
        command,
        r#"countersign hook claude-code --profile "$CLAUDE_PROJECT_DIR"/'it'\''s mine.yaml' --deadline 86340"#
    );
}

#[test]
fn codex_trust_is_added_removed_and_follows_the_users_own_hooks() {
    let (machine, hooks, config) = (Machine::new(), "~/.codex/hooks.json", "~/.codex/config.toml");
    let own = "# Keep this.\nmodel = \"mine\"\n";
    machine.write(config, own);
    connect(&machine, "codex", &[]).succeeded();
    assert!(machine.read(config).starts_with(own));
    assert_eq!(machine.read(config).matches("trusted_hash").count(), 6);

    let mut settings = read(&machine, hooks);
    settings["hooks"]["Stop"].as_array_mut().unwrap().push(json!({"hooks": [{"command": "lint"}]}));
    let path = machine.write(hooks, settings.to_string());
    let trusted = |place| {
        format!("\n[hooks.state.\"{path}:stop:{place}:0\"]\ntrusted_hash = \"sha256:mine\"\n")
    };
    machine.write(config, machine.read(config) + &trusted(1));
    remove(&machine, "codex");
    assert_eq!(machine.read(config), format!("{own}{}", trusted(0)));
}

#[test]
fn a_hook_that_lacks_newer_events_is_reported_and_mended() {
    let docker = "~/.config/cagent/hooks.d/50-countersign.yaml";
    for (host, path, hooks, event) in [
        ("claude-code", CLAUDE, "/hooks", "PreSkillShellCommand"),
        ("cursor", "~/.cursor/hooks.json", "/hooks", "beforeReadFile"),
        ("docker-agent", docker, "", "user_steering_messages_submit"),
        ("docker-agent", docker, "", "user_followup_submit"),
    ] {
        let machine = Machine::new();
        connect(&machine, host, &[]).succeeded();
        let mut settings = read(&machine, path);
        settings.pointer_mut(hooks).unwrap().as_object_mut().unwrap().remove(event).unwrap();
        machine.write(path, settings.to_string());
        assert_contains(machine.run(&["doctor"], "").failure(), &format!("{event} has no hook"));
        connect(&machine, host, &[]).succeeded();
        machine.run(&["doctor"], "").succeeded();
    }
}

#[test]
fn qwens_hook_denies_within_the_minute_that_qwen_waits() {
    let machine = Machine::new();
    connect(&machine, "qwen", &[]).succeeded();
    let settings = machine.read("~/.qwen/settings.json");
    assert_contains(&settings, "--deadline 50 || ");
    for (timeout, code) in [("20000", 1), ("20", 1), ("900", 0)] {
        machine.write("~/.qwen/settings.json", settings.replace("86400000", timeout));
        assert_eq!(machine.run(&["doctor"], "").code, code, "{timeout}");
    }
}

#[test]
fn droids_own_hooks_are_never_hidden() {
    const SETTINGS: &str = "~/.factory/settings.json";
    const HOOKS: &str = "~/.factory/hooks.json";
    let own = r#"{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "lint"}]}]}}"#;
    let machine = Machine::new();
    machine.write(SETTINGS, own);
    connect(&machine, "droid", &[]).succeeded();
    assert!(!machine.path(HOOKS).exists());
    assert_contains(&read(&machine, SETTINGS)["hooks"]["PreToolUse"][1], "hook droid");
    machine.run(&["doctor"], "").succeeded();

    machine.write(HOOKS, r#"{"Notification": []}"#);
    connect(&machine, "droid", &[]).succeeded();
    let entries = read(&machine, HOOKS)["PreToolUse"].as_array().unwrap().clone();
    assert_eq!((entries.len(), &entries[0]["hooks"][0]["command"]), (2, &json!("lint")));
    remove(&machine, "droid");
    assert!(!(machine.read(HOOKS) + &machine.read(SETTINGS)).contains("countersign"));
    assert_contains(machine.read(SETTINGS), "lint");
}

#[test]
fn a_switch_in_the_file_beside_the_hooks_is_reported_and_fails() {
    for (host, path, switch) in [
        ("copilot", "~/.copilot/settings.json", r#"{"disableAllHooks": true}"#),
        ("droid", "~/.factory/settings.json", r#"{"hooks": {"hooksDisabled": true}}"#),
    ] {
        let machine = Machine::new();
        machine.write(path, switch);
        assert_contains(connect(&machine, host, &[]).failure(), "NOT GUARDED");
        assert_contains(machine.run(&["doctor"], "").failure(), "turns every hook off");
    }
}

#[test]
fn opencodes_plugin_is_checked_and_mended_and_anothers_file_is_left() {
    const PLUGIN: &str = "~/.config/opencode/plugins/countersign.js";
    let machine = Machine::new();
    connect(&machine, "opencode", &[]).succeeded();
    let plugin = machine.read(PLUGIN);
    for (name, text) in encodings(&plugin).into_iter().take(2) {
        machine.write(PLUGIN, text);
        assert_eq!(machine.run(&["doctor"], "").code, 0, "{name}");
    }
    machine.write(PLUGIN, plugin.replace("throw ", ""));
    assert_contains(machine.run(&["doctor"], "").failure(), "was changed");
    connect(&machine, "opencode", &[]).succeeded();
    assert_eq!(machine.read(PLUGIN), plugin);
    remove(&machine, "opencode");
    assert!(!machine.path(PLUGIN).exists());

    machine.write(PLUGIN, "export const Mine = 1;");
    assert_contains(connect(&machine, "opencode", &[]).failure(), "not Countersign's plugin");
    assert_eq!(machine.read(PLUGIN), "export const Mine = 1;");
}
