//! `countersign diff`, `schema`, `profile pull` and `push`, and the warnings of `check`.

use serde_json::{Value, json};

use crate::support::{Machine, Server, assert_contains, payload};

const STRICT: &str =
    "# Keep this.\ndefault: ask\nrules:\n  - {name: status, command: git status, decision: deny}\n";

fn loose() -> String {
    STRICT.replace("deny", "allow")
}

fn as_admin() -> (Server, Machine) {
    let (server, mut machine) = Server::with_agent(STRICT);
    machine
        .run(&["hook", "claude-code"], payload("claude-code.PreToolUse.Bash").to_string())
        .succeeded();
    machine.set("COUNTERSIGN_TOKEN", &server.admin_token);
    (server, machine)
}

fn live(server: &Server, id: &str) -> Value {
    server.admin("GET", &format!("/v1/profiles/{id}"), Value::Null)
}

#[test]
fn a_difference_is_an_event_that_eval_confirms() {
    let machine = Machine::new();
    machine.write("old.yaml", STRICT);
    machine.write("new.yaml", loose());
    let found = machine.run(&["diff", "old.yaml", "new.yaml", "--json"], "").json();
    let event = found["items"][0]["event"].to_string();
    let decide =
        |file| machine.run(&["eval", "--profile", file], &event).json()["decision"].clone();
    assert_eq!([decide("old.yaml"), decide("new.yaml")], ["deny", "allow"]);
    let gate = |old, new| machine.run(&["diff", old, new, "--fail-on", "loosening"], "");
    assert_contains(gate("old.yaml", "new.yaml").failure(), "git status");
    gate("new.yaml", "old.yaml").succeeded();
    gate("old.yaml", "old.yaml").succeeded();
}

#[test]
fn check_warns_without_failing() {
    let machine = Machine::new();
    machine.write("p.yaml", "default: ask\nrules:\n  - {command: python, decision: allow}\n");
    assert_contains(machine.run(&["check", "p.yaml"], "").succeeded().stdout, "p.yaml:3:");
}

#[test]
fn the_schema_describes_a_profile() {
    assert_contains(&Machine::new().run(&["schema"], "").json()["properties"], "rules");
}

#[test]
fn pulling_follows_the_server_and_keeps_unpushed_work() {
    let (server, machine) = as_admin();
    let pull =
        |options: &[&str]| machine.run(&[&["profile", "pull", "--dir", "p"], options].concat(), "");
    pull(&[]).succeeded();
    assert_eq!(machine.read("p/test.yaml"), STRICT);
    server.put_profile("test", &loose());
    pull(&["test"]).succeeded();
    assert_eq!(machine.read("p/test.yaml"), loose());
    machine.write("p/test.yaml", "default: deny");
    assert_contains(pull(&["test"]).failure(), "never pushed");
    assert_eq!(machine.read("p/test.yaml"), "default: deny");
    pull(&["test", "--force"]).succeeded();
    assert_eq!(machine.read("p/test.yaml"), loose());
}

#[test]
fn pushing_a_folder_publishes_includes_first_and_only_what_changed() {
    let (server, machine) = as_admin();
    machine.write("p/a.yaml", "default: ask\ninclude: [z]\n");
    machine.write("p/z.json", json!({"default": "ask"}).to_string());
    machine.write("p/test.yaml", STRICT.replace('\n', "\r\n"));
    for _ in 0..2 {
        machine.run(&["profile", "push", "p", "--note", "From git & more"], "").succeeded();
    }
    assert_eq!(["a", "z", "test"].map(|id| live(&server, id)["version"].clone()), [1, 1, 1]);
    assert_eq!(server.list("/v1/profiles/a/versions")[0]["note"], "From git & more");
}

#[test]
fn a_dry_run_prints_the_review_and_publishes_nothing() {
    let (server, machine) = as_admin();
    machine.write("test.yaml", loose());
    let review = machine.run(&["profile", "push", "test.yaml", "--dry-run"], "").succeeded().stdout;
    for part in [
        "+  - {name: status",
        "Affects 1 agent",
        "loosening: ",
        "1 call that was denied would be allowed",
        "git status --short",
    ] {
        assert_contains(&review, part);
    }
    assert_eq!(live(&server, "test")["source"], STRICT);
}

#[test]
fn a_failing_test_or_a_mistake_stops_the_push() {
    let (server, machine) = as_admin();
    machine.write(
        "test.yaml",
        "default: allow\ntests:\n  - {name: mine, event: {tool: x}, expect: deny}\n",
    );
    assert_contains(
        machine.run(&["profile", "push", "test.yaml", "--dry-run"], "").failure(),
        "`mine` failed",
    );
    assert_contains(machine.run(&["profile", "push", "test.yaml"], "").failure(), "mine");
    machine.write("test.yaml", "default: allow\ninclude: [missing]\n");
    assert_contains(machine.run(&["profile", "push", "test.yaml"], "").failure(), "test.yaml:2:");
    assert_eq!(live(&server, "test")["version"], 1);
}

#[test]
fn a_folder_is_one_change_for_a_token_that_only_publishes() {
    let (server, mut machine) = as_admin();
    let issued = server.admin("POST", "/v1/tokens", json!({"name": "ci", "kind": "publish"}));
    machine.set("COUNTERSIGN_TOKEN", issued["token"].as_str().unwrap());
    let push = |options: &[&str]| machine.run(&[&["profile", "push", "p"], options].concat(), "");
    for decision in ["allow", "deny"] {
        let rule = format!("{{command: git status, decision: {decision}}}");
        let test = format!(
            "{{event: {{tool: Bash, arguments: {{command: git status}}}}, expect: {decision}}}"
        );
        machine.write("p/z.yaml", format!("default: ask\nrules: [{rule}]\n"));
        machine.write("p/test.yaml", format!("default: ask\ninclude: [z]\ntests: [{test}]\n"));
        assert_contains(push(&["--dry-run"]).succeeded().stdout, "Tests: 1 of 1 passed");
        push(&[]).succeeded();
    }
    machine.write("p/a.yaml", "default: ask\n");
    machine.write("p/zz.yaml", "default: ask\ninclude: [missing]\n");
    assert_contains(push(&[]).failure(), "zz.yaml:2:");
    assert_eq!(server.request(&server.admin_token, "GET", "/v1/profiles/a", "").0, 404);
    assert_eq!(["z", "test"].map(|id| live(&server, id)["version"].clone()), [2, 3]);
}
