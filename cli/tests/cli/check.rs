//! `countersign check`, and `completions`

use crate::support::{Machine, Output, assert_contains};

fn check(machine: &Machine, profile: impl AsRef<[u8]>) -> Output {
    machine.write("p.yaml", profile);
    machine.run(&["check", "p.yaml"], "")
}

#[test]
fn a_mistake_is_shown_in_place_with_a_fix() {
    let profile = "default: ask\nrules:\n  - tool: Bash\n    decison: deny\n";
    let message = check(&Machine::new(), profile).failure();
    assert_contains(&message, "p.yaml:4:5: error[unsupported_rule_key]");
    assert_contains(&message, "    4 |     decison: deny\n      |     ^^^^^^^\n");
    assert_contains(&message, "did you mean `decision`?");
}

#[test]
fn tabs_and_legacy_encodings_are_named_with_their_line() {
    let message = check(&Machine::new(), "default: ask\nrules:\n\t- tool: Bash\n").failure();
    assert_contains(&message, "p.yaml:3:");
    assert_contains(message, "tab");
    assert_contains(
        check(&Machine::new(), b"default: ask\n# caf\xE9\n").failure(),
        "line 2 is not valid UTF-8",
    );
}

#[test]
fn a_failing_test_fails_the_check() {
    let profile = |expect| {
        format!("default: ask\ntests:\n  - {{name: mine, event: {{tool: x}}, expect: {expect}}}\n")
    };
    assert_contains(check(&Machine::new(), profile("ask")).succeeded().stdout, "1 test passed");
    assert_contains(check(&Machine::new(), profile("deny")).failure(), "test `mine` failed");
}

#[test]
fn includes_are_the_files_beside_the_profile() {
    let machine = Machine::new();
    let profile =
        "default: ask\ninclude: [company]\ntests:\n  - {event: {tool: x}, expect: deny}\n";
    assert_contains(check(&machine, profile).failure(), "company.yaml");
    machine.write("company.yml", "default: ask\ninclude: [base]\n");
    machine
        .write("base.json", r#"{"default": "ask", "rules": [{"tool": "x", "decision": "deny"}]}"#);
    check(&machine, profile).succeeded();
    machine.write("base.json", r#"{"default": "maybe"}"#);
    assert_contains(check(&machine, profile).failure(), "base.json:1:13");
    machine.write("base.yaml", "default: ask");
    assert_contains(check(&machine, profile).failure(), "remove one");
}

#[test]
fn every_file_is_checked_even_after_a_bad_one() {
    let machine = Machine::new();
    machine.write("good.yaml", "default: ask\n");
    let message = machine.run(&["check", "missing.yaml", "good.yaml"], "").failure();
    assert_contains(&message, "cannot read missing.yaml");
    assert_contains(&message, "good.yaml: ok");
}

#[test]
fn completions_know_the_hosts() {
    for shell in ["bash", "zsh"] {
        assert_contains(
            Machine::new().run(&["completions", shell], "").succeeded().stdout,
            "docker-agent",
        );
    }
}
