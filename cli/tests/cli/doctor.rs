//! `countersign doctor`

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{Machine, Server, assert_contains};

fn problems(machine: &Machine) -> String {
    machine.run(&["doctor"], "").failure()
}

#[test]
fn a_machine_with_nothing_set_up_is_told_what_to_run() {
    assert_contains(problems(&Machine::new()), "countersign connect");
}

#[test]
fn each_weakening_of_the_settings_is_named_and_mended_by_connecting() {
    let machine = Machine::new();
    machine.write("p.yaml", "default: ask");
    let connect = || machine.run(&["connect", "codex", "--profile", "p.yaml"], "").succeeded();
    for (file, old, new, problem) in [
        ("hooks.json", "\"block\"", "\"ignore\"", "PreToolUse does not fail closed"),
        ("hooks.json", "86400", "60", "times out before"),
        ("hooks.json", "\"hooks\": [", "\"matcher\": \"Bash\", \"hooks\": [", "has a matcher"),
        ("hooks.json", "\"PostToolUse\"", "\"Other\"", "PostToolUse has no hook"),
        ("hooks.json", "countersign hook", "countersign-gone hook", "missing or not executable"),
        ("config.toml", "sha256:", "sha256:0", "does not trust"),
    ] {
        connect();
        machine.run(&["doctor"], "").succeeded();
        let path = format!("~/.codex/{file}");
        machine.write(&path, machine.read(&path).replace(old, new));
        assert_contains(problems(&machine), problem);
    }
}

#[test]
fn an_open_config_a_revoked_token_and_a_stopped_server_are_named() {
    let (mut server, machine) = Server::with_agent("default: ask");
    machine.run(&["connect", "claude-code"], "").succeeded();
    assert_contains(machine.run(&["doctor"], "").succeeded().stdout, "is the agent agent");
    let config = machine.path("~/.config/countersign/config.toml");
    std::fs::set_permissions(config, PermissionsExt::from_mode(0o644)).unwrap();
    assert_contains(problems(&machine), "chmod 600");
    server.admin("DELETE", "/v1/agents/agent", Value::Null);
    assert_contains(problems(&machine), "does not accept the agent's token");
    server.kill();
    assert_contains(problems(&machine), "cannot reach");
}
