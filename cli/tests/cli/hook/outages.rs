//! The hook judges with its copy of the profile while the server is away, and uploads its log later.

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::{bash, permission, permission_reason, with};
use crate::support::{Machine, Output, Running, Server, assert_contains, eventually, payload};

const PROFILE: &str = "
# A comment for admins.
default: allow
offline: 1d
metadata: {contact: only-for-admins}
labels: {trust: {values: [clean, tainted], initial: clean, monotonic: increasing}}
rules:
  - {name: no-force, command: {run: git push, flags: [--force]}, decision: deny}
  - {name: deploys, command: deploy, decision: ask}
  - {name: budget, command: spend, over: {max: 5, per: day}, decision: deny}
  - {name: secrets, path: '**/.env', decision: deny}
  - {name: taint, action: tool_result, match: {key: content, contains: UNTRUSTED}, set_labels: {trust: tainted}}
  - {name: no-mail, command: mail, match: {key: labels.trust, eq: tainted}, decision: deny}
tests:
  - {name: only-for-admins, event: {tool: Bash, arguments: {command: ls}}, expect: allow}
";
const KEY: &str = "ghp_Zq8vK2mX7pL4wN9rT3yB6cD1fG5hJ0kQ2sVx";
const HOOK: [&str; 2] = ["hook", "claude-code"];

fn start(machine: &Machine, command: &str) -> Running {
    let call = with(bash(command), json!({"cwd": machine.project, "tool_use_id": null}));
    machine.start(&HOOK, call.to_string())
}

fn call(machine: &Machine, command: &str) -> Output {
    start(machine, command).finish()
}

#[track_caller]
fn assert_allowed(machine: &Machine, command: &str) {
    let answer = call(machine, command).json();
    assert_eq!(permission(&answer), "allow", "{answer}");
}

#[track_caller]
fn assert_denied(machine: &Machine, command: &str, why: &str) {
    let answer = call(machine, command).json();
    assert_eq!(permission(&answer), "deny", "{answer}");
    assert_contains(permission_reason(&answer), why);
}

/// A machine that has reached its server once, which is now down.
fn outage(profile: &str) -> (Server, Machine) {
    let (mut server, machine) = Server::with_agent(profile);
    call(&machine, "echo online").succeeded();
    server.kill();
    (server, machine)
}

/// The folder of the machine's only agent.
fn folder(machine: &Machine) -> PathBuf {
    files_in(&machine.path("~/.config/countersign/state/offline")).remove(0)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Keeps the hook's background process from starting, as a sandbox may.
fn hold_watch(machine: &Machine) -> fs::File {
    let lock = fs::File::create(folder(machine).join("watch.lock")).unwrap();
    lock.lock().unwrap();
    lock
}

/// Saves waiting five seconds for the hook to try the server again.
fn forget_outage(folder: &Path) {
    fs::remove_file(folder.join("outage")).unwrap();
}

/// Oldest first.
fn offline_entries(server: &Server) -> Vec<Value> {
    let entries = server.list("/v1/decisions?limit=200").into_iter().rev();
    entries.filter(|entry| entry["offline"].is_object()).collect()
}

fn gist(entry: &Value) -> String {
    let words =
        [&entry["event"]["arguments"]["command"], &entry["decision"], &entry["offline"]["finding"]];
    words.map(|word| word.as_str().unwrap_or("-")).join(" ")
}

#[test]
fn an_outage_is_judged_by_the_copy_and_logged_when_the_server_returns() {
    let (mut server, machine) = outage(PROFILE);
    machine.write("config/.env", "A=1");
    fs::remove_dir_all(machine.path("~/.config/countersign/state/watchlists")).unwrap();
    assert_allowed(&machine, "git status");
    assert_denied(&machine, "git push --force", "no-force");
    assert_denied(&machine, "cp -r config /tmp/x", "secrets");
    assert_denied(
        &machine,
        "deploy",
        "needs a person's approval, and the server cannot be reached",
    );
    assert_denied(&machine, "spend", "the day's total is not known");
    assert_denied(&machine, "mail", "its session's past is not known");
    assert_allowed(&machine, &format!("echo {KEY}"));
    let prompt = machine.run(&HOOK, payload("claude-code.UserPromptSubmit.none").to_string());
    assert_eq!(prompt.json()["decision"], Value::Null);

    let folder = folder(&machine);
    let stored = [folder.join("terms.json")].into_iter().chain(files_in(&folder.join("spool")));
    for path in stored {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        let text = fs::read_to_string(&path).unwrap();
        assert!(
            !text.contains(KEY) && !text.contains("admins") && !text.contains("csa_"),
            "{text}"
        );
    }

    // No further call is needed.
    server.restart();
    eventually("the upload", || files_in(&folder.join("spool")).is_empty().then_some(()));
    let logged: Vec<_> = offline_entries(&server).iter().map(gist).collect();
    let expected = [
        "git status allow",
        "git push --force deny",
        "cp -r config /tmp/x deny",
        "deploy deny",
        "spend deny",
        "mail deny",
        "echo [REDACTED] allow",
        "- allow",
    ];
    assert_eq!(logged, expected.map(|start| format!("{start} confirmed")));
    assert_allowed(&machine, "mail");
    assert_eq!(offline_entries(&server).len(), expected.len());
}

#[test]
fn the_coding_starter_outlasts_an_outage() {
    let (_server, machine) = outage(policy::starters::get("coding").unwrap().text);
    assert_allowed(&machine, "git status");
    assert_denied(&machine, "git push --force", "Push a new commit");
}

#[test]
fn an_ask_that_is_open_to_the_terminal_needs_no_server() {
    let queued = "rules:\n  - {command: release, decision: ask, ask_at: queue}";
    let (mut server, machine) =
        outage(&PROFILE.replace("rules:", &format!("ask_at: both\n{queued}")));
    let _held = hold_watch(&machine);
    for line in ["deploy refused", "deploy accepted"] {
        assert_eq!(permission(&machine.run(&HOOK, bash(line).to_string()).json()), "ask");
    }
    for line in ["release", "spend", "mail"] {
        assert_denied(&machine, line, "the server cannot be reached");
    }
    server.restart();
    forget_outage(&folder(&machine));
    let result = json!({"hook_event_name": "PostToolUse", "tool_response": {"stdout": ""}});
    machine.run(&HOOK, with(bash("deploy accepted"), result).to_string()).json();
    assert_allowed(&machine, "ls");
    let mut entries = offline_entries(&server);
    entries.retain(|entry| entry["decision"] != "deny");
    let expected = ["deploy refused ask", "deploy accepted ask", "deploy accepted allow"];
    assert_eq!(
        entries.iter().map(gist).collect::<Vec<_>>(),
        expected.map(|it| format!("{it} confirmed"))
    );
    assert_eq!(entries[2]["reported"], true);
}

#[test]
fn a_known_outage_does_not_wait_for_the_server() {
    let (server, machine) = outage(PROFILE);
    let _held = hold_watch(&machine);
    assert_contains(call(&machine, "ls").stderr, "cannot reach");
    let address = server.url.trim_start_matches("http://");
    let silent = eventually("the port to be free", || TcpListener::bind(address).ok());
    silent.set_nonblocking(true).unwrap();
    fs::write(folder(&machine).join("outage"), "\n").unwrap();
    assert_allowed(&machine, "ls");
    assert!(silent.accept().is_err(), "the hook tried the server");
    // Once the note is stale, the hook tries for itself.
    eventually("another try", || {
        assert_allowed(&machine, "ls");
        silent.accept().ok()
    });
}

#[test]
fn a_label_that_was_set_offline_holds_for_the_first_call_online() {
    let (mut server, machine) = outage(PROFILE);
    let _held = hold_watch(&machine);
    // The spool keeps only the start of this.
    let stdout = format!("{}UNTRUSTED", "some words\n".repeat(10_000));
    let changes =
        json!({"session_id": bash("")["session_id"], "tool_response": {"stdout": stdout}});
    machine.run(&HOOK, with(payload("claude-code.PostToolUse.Bash"), changes).to_string()).json();
    server.restart();
    forget_outage(&folder(&machine));
    assert_denied(&machine, "mail", "no-mail");
    assert_eq!(server.list("/v1/decisions")[0]["cause"], "rule");
}

#[test]
fn each_call_is_logged_once_and_a_damaged_one_is_kept() {
    let (mut server, machine) = outage(PROFILE);
    let (_held, folder) = (hold_watch(&machine), folder(&machine));
    let at_once = |name: &str| {
        let hooks: Vec<_> = (0..6).map(|n| start(&machine, &format!("echo {name}{n}"))).collect();
        let outputs = hooks.into_iter().map(Running::finish);
        outputs.inspect(|it| assert_contains(&it.stdout, "\"allow\"")).map(|it| it.stderr).collect()
    };
    let _: String = at_once("offline");
    let spooled = files_in(&folder.join("spool"));
    fs::write(&spooled[1], "{\"id\": ").unwrap();
    let mut refused: Value = serde_json::from_slice(&fs::read(&spooled[3]).unwrap()).unwrap();
    refused["event"]["tool"] = json!("x".repeat(2000));
    fs::write(&spooled[3], refused.to_string()).unwrap();
    let saved: Vec<_> = spooled.iter().map(|path| fs::read(path).unwrap()).collect();

    server.restart();
    forget_outage(&folder);
    assert_contains(at_once("online"), "cannot upload the call that is kept in");
    let drain = || {
        eventually("the upload", || {
            assert_allowed(&machine, "ls");
            files_in(&folder.join("spool")).is_empty().then_some(())
        })
    };
    drain();
    // As if the hook had been killed before it removed them.
    spooled.iter().zip(&saved).for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    drain();
    assert_eq!(offline_entries(&server).len(), 4);
    let kept = files_in(&folder.join("damaged"));
    let kept: Vec<_> = kept.iter().map(|path| fs::read(path).unwrap()).collect();
    assert_eq!(kept, [saved[1].clone(), saved[3].clone()]);
    let audit = server.list("/v1/audit");
    assert_eq!(audit.iter().filter(|entry| entry["action"] == "agent.offline_damaged").count(), 2);
}

#[test]
fn a_verdict_of_an_outdated_copy_is_disputed() {
    let (mut server, machine) = outage(PROFILE);
    let _held = hold_watch(&machine);
    assert_allowed(&machine, "make clean");
    server.restart();
    server.put_profile(
        "test",
        "{default: allow, offline: 1d, rules: [{command: make, decision: deny}]}",
    );
    forget_outage(&folder(&machine));
    assert_allowed(&machine, "ls");
    let entry = offline_entries(&server).remove(0);
    assert_eq!(
        (gist(&entry), &entry["profile_version"]),
        ("make clean allow disputed".into(), &json!(1))
    );
    // That call also brought the new profile.
    server.kill();
    assert_denied(&machine, "make clean", "rule-1");
}

#[test]
fn a_pause_drops_the_copy() {
    let (mut server, machine) = Server::with_agent(PROFILE);
    assert_allowed(&machine, "ls");
    let waiting = start(&machine, "deploy");
    server.pending();
    server.admin("PATCH", "/v1/agents/agent", json!({"paused": true}));
    assert_eq!(permission(&waiting.finish().json()), "deny");
    server.kill();
    assert_denied(&machine, "ls", "cannot reach");
}

#[test]
fn a_revoked_token_drops_the_copy_and_the_next_token_uploads_its_log() {
    let (mut server, mut machine) = outage(PROFILE);
    let (_held, old) = (hold_watch(&machine), folder(&machine));
    assert_allowed(&machine, "echo before");
    server.restart();
    let token = server.admin("POST", "/v1/agents/agent/token", Value::Null)["token"].clone();
    forget_outage(&old);
    assert_denied(&machine, "ls", "refused");
    server.kill();
    assert_denied(&machine, "ls", "cannot reach");

    server.restart();
    machine.set("COUNTERSIGN_TOKEN", token.as_str().unwrap());
    assert_allowed(&machine, "ls");
    assert_allowed(&machine, "ls");
    assert_eq!(
        offline_entries(&server).iter().map(gist).collect::<Vec<_>>(),
        ["echo before allow confirmed"]
    );
}

#[test]
fn a_copy_is_void_when_it_is_old_damaged_or_another_agents() {
    let (mut server, mut machine) = outage(PROFILE);
    let folder = folder(&machine);
    let (terms, contact) = (folder.join("terms.json"), folder.join("contact.json"));
    let (good_terms, good_contact) =
        (fs::read_to_string(&terms).unwrap(), fs::read(&contact).unwrap());
    let last_seen_at = |hours: i64| {
        let mut stored: Value = serde_json::from_slice(&good_contact).unwrap();
        stored["clock"] = json!(jiff::Timestamp::now() + jiff::SignedDuration::from_hours(hours));
        fs::write(&contact, stored.to_string()).unwrap();
    };
    last_seen_at(-25);
    assert_denied(&machine, "ls", "expired, 1d after the last contact");
    last_seen_at(2);
    assert_denied(&machine, "ls", "clock has been set back");
    fs::write(&contact, &good_contact).unwrap();
    fs::write(&terms, good_terms.replace("--force", "--other")).unwrap();
    assert_denied(&machine, "ls", "terms.json is damaged");

    server.restart();
    assert_allowed(&machine, "ls");
    assert_eq!(fs::read_to_string(&terms).unwrap(), good_terms);
    let other = server.admin("POST", "/v1/agents", json!({"name": "other", "profile": "test"}));
    machine.set("COUNTERSIGN_TOKEN", other["token"].as_str().unwrap());
    assert_allowed(&machine, "ls");
    server.kill();
    for each in files_in(folder.parent().unwrap()) {
        fs::write(each.join("terms.json"), &good_terms).unwrap();
    }
    assert_denied(&machine, "ls", "another agent's");
}

#[test]
fn a_full_spool_denies() {
    let (_server, machine) = outage(PROFILE);
    assert_allowed(&machine, "ls");
    machine.write("~/.config/countersign/config.toml", "spool_max_mib = 0");
    assert_denied(&machine, "ls", "is full");
    assert_eq!(files_in(&folder(&machine).join("spool")).len(), 1);
}

#[test]
fn no_call_may_touch_the_copy_or_the_spool() {
    let (mut server, machine) = Server::with_agent("{default: allow, offline: 1d}");
    let folder = machine.path("~/.config/countersign/state/offline");
    let folder = folder.display();
    assert_allowed(&machine, "ls");
    assert_denied(&machine, &format!("cat {folder}/*/terms.json"), "Countersign's own");
    server.kill();
    for line in ["rm -r", "grep -r default", "mv /tmp/x"] {
        assert_denied(&machine, &format!("{line} {folder}"), "Countersign's own");
    }
    assert_denied(&machine, "grep -r default ~/.config", "Countersign's own");
}

#[test]
fn only_a_profile_opens_an_outage_to_the_host() {
    let (mut server, mut machine) = outage("default: allow");
    machine.set("COUNTERSIGN_ON_UNREACHABLE", "host");
    assert_denied(&machine, "ls", "an admin has not opened");
    server.restart();
    server.put_profile("test", "{default: allow, on_unreachable: host}");
    assert_allowed(&machine, "ls");
    server.kill();
    assert_eq!(call(&machine, "ls").json(), Value::Null);
    machine.unset("COUNTERSIGN_ON_UNREACHABLE");
    assert_denied(&machine, "ls", "cannot reach");
}

#[test]
fn an_observed_agent_goes_on_and_is_logged() {
    let (mut server, machine) = Server::with_agent(PROFILE);
    server.admin("PATCH", "/v1/agents/agent", json!({"enforce": false}));
    call(&machine, "ls").succeeded();
    server.kill();
    assert_eq!(call(&machine, "git push --force").json(), Value::Null);
    server.restart();
    let entry = eventually("the upload", || offline_entries(&server).pop());
    assert_eq!(
        (gist(&entry), &entry["enforced"]),
        ("git push --force deny confirmed".into(), &json!(false))
    );
}
