//! `countersign install`, under a root of the test's own.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{Machine, Output, Server, assert_contains, payload};

const CONFIG: &str = "root/etc/countersign/config.toml";
const CODEX: &str = "root/etc/codex/requirements.toml";

/// A server whose member `mia` is denied everything, a machine with a key in `key`, and the key's id.
fn company() -> (Server, Machine, String) {
    let (server, machine) = (Server::start(), Machine::new());
    server.put_profile("strict", "default: deny");
    server.admin(
        "POST",
        "/v1/users",
        json!({"name": "mia", "role": "member", "groups": ["staff"]}),
    );
    server.admin(
        "PUT",
        "/v1/group-profiles",
        json!({"items": [{"group": "staff", "profile": "strict"}]}),
    );
    let key = server.admin("POST", "/v1/tokens", json!({"name": "fleet", "kind": "enrolment_key"}));
    machine.write("key", format!("\u{feff}{}\r\n", key["token"].as_str().unwrap()));
    (server, machine, key["id"].as_str().unwrap().to_owned())
}

fn install(server: &Server, machine: &Machine, user: &str) -> Output {
    let options = ["--root", "root", "--url", &server.url, "--user", user, "--key-file", "key"];
    machine.run(&[&["install"], &options[..]].concat(), "")
}

/// Runs the line that is in Codex's managed settings.
fn hook(machine: &Machine) -> Value {
    let settings: Value = toml::from_str(&machine.read(CODEX)).unwrap();
    let line = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
    let call = payload("codex.PreToolUse.Bash").to_string();
    let answer = machine.start_command(machine.command("sh").args(["-c", line]), call).finish();
    answer.json()["hookSpecificOutput"].clone()
}

#[test]
fn a_managed_hook_obeys_neither_the_users_config_nor_their_environment() {
    let (mut server, mut machine, _) = company();
    install(&server, &machine, "mia").succeeded();
    assert!(!machine.read(CONFIG).contains("cse_"));
    assert_eq!(machine.path(CONFIG).metadata().unwrap().permissions().mode() & 0o777, 0o644);

    let (lenient, _) = Server::with_agent("default: allow");
    let token = lenient.admin("POST", "/v1/agents/agent/token", Value::Null)["token"].clone();
    let config = format!("url = '{}'\ntoken = {token}\non_unreachable = 'host'\n", lenient.url);
    machine.write("~/.config/countersign/config.toml", config);
    machine.set("COUNTERSIGN_URL", &lenient.url);
    machine.set("COUNTERSIGN_TOKEN", token.as_str().unwrap());
    machine.set("COUNTERSIGN_ON_UNREACHABLE", "host");
    assert_eq!(hook(&machine)["permissionDecision"], "deny");
    assert_eq!((server.list("/v1/decisions").len(), lenient.list("/v1/decisions").len()), (1, 0));

    server.kill();
    assert_eq!(hook(&machine)["permissionDecision"], "deny");
    std::fs::remove_file(machine.path(CONFIG)).unwrap();
    assert_contains(&hook(&machine)["permissionDecisionReason"], "countersign install");
}

#[test]
fn installing_again_changes_nothing_and_removing_leaves_the_admins_own() {
    let (server, machine, key) = company();
    let own = "# Ours.\nallowed_approval_policies = [\"on-request\"]\n\n[[hooks.Stop]]\nhooks = [{ type = \"command\", command = \"notify\" }]\n";
    machine.write(CODEX, own);
    install(&server, &machine, "mia").succeeded();
    let written = [CONFIG, CODEX].map(|file| machine.read(file));

    server.admin("DELETE", &format!("/v1/tokens/{key}"), Value::Null);
    assert!(!install(&server, &machine, "mia").succeeded().stdout.contains("Wrote"));
    assert_eq!([CONFIG, CODEX].map(|file| machine.read(file)), written);
    let agents = server.list("/v1/agents");
    assert!(
        agents.len() >= 4
            && agents.iter().all(|it| it["owner"] == "mia" && it["profile"] == "strict")
    );

    machine.run(&["install", "--root", "root", "--remove"], "").succeeded();
    assert_eq!(machine.read(CODEX), own);
    assert!(!machine.path(CONFIG).exists());
}

#[test]
fn an_agent_whose_token_was_replaced_comes_back_only_with_the_new_one() {
    let (server, machine, _) = company();
    install(&server, &machine, "mia").succeeded();
    let agents = server.list("/v1/agents");
    let mut names = agents.iter().filter_map(|agent| agent["name"].as_str());
    let codex = names.find(|name| name.contains("codex")).unwrap();
    let issued = server.admin("POST", &format!("/v1/agents/{codex}/token"), Value::Null);
    assert_contains(&hook(&machine)["permissionDecisionReason"], "it was replaced");
    assert_contains(install(&server, &machine, "mia").failure(), "give its new one");
    machine.write("key", issued["token"].as_str().unwrap());
    install(&server, &machine, "mia").succeeded();
    hook(&machine);
    assert_eq!(server.list("/v1/decisions")[0]["agent"], codex);
    assert_eq!(server.list("/v1/agents").len(), agents.len());
}

#[test]
fn a_bad_key_person_or_file_is_named_and_nothing_is_installed() {
    let (server, machine, key) = company();
    assert_contains(install(&server, &machine, "nobody").failure(), "There is no user `nobody`");
    machine.write(CODEX, "[features\n");
    assert_contains(install(&server, &machine, "mia").failure(), "requirements.toml, line 1");
    machine.write(CODEX, "");
    server.admin("DELETE", &format!("/v1/tokens/{key}"), Value::Null);
    assert_contains(install(&server, &machine, "mia").failure(), "mistyped, revoked or expired");
    for (text, fault) in
        [("\n", "put the enrolment key"), (&server.admin_token, "not an enrolment key")]
    {
        machine.write("key", text);
        assert_contains(install(&server, &machine, "mia").failure(), fault);
    }
    assert!(server.list("/v1/agents").is_empty() && !machine.path(CONFIG).exists());
    assert_eq!(machine.read(CODEX), "");
}

#[test]
fn coverage_follows_a_hook_from_its_install_to_its_removal() {
    let (server, mut machine, _) = company();
    let codex = |person: &str| {
        let people = server.admin("GET", "/v1/coverage", Value::Null)["people"].clone();
        let person = people.as_array().unwrap().iter().find(|it| it["name"] == person).unwrap();
        let agents = person["machines"][0]["agents"].as_array().unwrap();
        let agent = agents.iter().find(|agent| agent["host"] == "codex").unwrap();
        json!([agent["health"], agent["managed"], agent["hook_version"]])
    };
    let version = env!("CARGO_PKG_VERSION");
    install(&server, &machine, "mia").succeeded();
    assert_eq!(codex("mia"), json!(["unused", true, null]));
    hook(&machine);
    assert_eq!(codex("mia"), json!(["healthy", true, version]));
    machine.run(&["install", "--root", "root", "--remove"], "").succeeded();
    assert_eq!(codex("mia"), json!(["removed", true, version]));
    install(&server, &machine, "mia").succeeded();
    assert_eq!(codex("mia"), json!(["unused", true, null]));
    machine.run(&["install", "--root", "root", "--remove"], "").succeeded();

    machine.set("COUNTERSIGN_URL", &server.url);
    machine.set("COUNTERSIGN_TOKEN", server.add_user("eve", "member"));
    machine.run(&["connect", "codex"], "").succeeded();
    machine.run(&["connect", "codex", "--remove"], "").succeeded();
    assert_eq!(codex("eve"), json!(["removed", false, null]));
    machine.run(&["connect", "codex"], "").succeeded();
    assert_eq!(codex("eve"), json!(["unused", false, null]));
    std::fs::remove_file(machine.path("~/.codex/hooks.json")).unwrap();
    machine.run(&["doctor"], "").failure();
    assert_eq!(codex("eve"), json!(["removed", false, null]));
}

#[test]
fn opencodes_plugin_is_listed_and_droids_settings_are_not_created_unasked() {
    const LIST: &str = "root/etc/opencode/opencode.json";
    const DROID: &str = "root/etc/factory/settings.json";
    let (server, machine, _) = company();
    machine.write(LIST, r#"{"plugin": ["ours"]}"#);
    let read = |path| serde_json::from_str::<Value>(&machine.read(path)).unwrap();
    install(&server, &machine, "mia").succeeded();
    assert_eq!(read(LIST)["plugin"], json!(["ours", "./countersign.js"]));
    assert!(!machine.path(DROID).exists());

    machine.write(DROID, "{}");
    install(&server, &machine, "mia").succeeded();
    assert_contains(&read(DROID)["hooks"]["PreToolUse"], "hook droid --managed");
    machine.run(&["install", "--root", "root", "--remove"], "").succeeded();
    assert_eq!(read(LIST), json!({"plugin": ["ours"]}));
    assert!(!machine.path("root/etc/opencode/countersign.js").exists());
}
