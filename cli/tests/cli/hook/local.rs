//! What the hook learns from the machine: links, attachments, and a profile file's sessions.

use std::{
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
};

use serde_json::{Value, json};

use super::{Offline, bash, permission, with};
use crate::support::{assert_contains, payload};

const FILES: &str = "default: ask
tools: {mcp__fs__open: {read: arguments.target}}
rules:
  - {command: cat, decision: allow}
  - {path: './**', decision: allow}
  - {path: ['**/.env', '~/.ssh/**'], decision: deny, reason: Secret.}
";

fn decide(hook: &Offline, cwd: &Path, tool: &str, input: Value) -> String {
    let call = with(bash(""), json!({"cwd": cwd, "tool_name": tool, "tool_input": input}));
    permission(&hook.answer("claude-code", &call)).to_owned()
}

#[test]
fn a_link_to_a_denied_file_is_denied() {
    let hook = Offline::with_profile(FILES);
    let machine = &hook.0;
    machine.write(".env", "");
    machine.write("~/.ssh/keys/id", "");
    for (link, target) in [
        ("notes", ".env"),
        ("again", "notes"),
        ("keys", "../.ssh/keys"),
        ("new", "../.ssh/new"),
        ("loop", "loop"),
        ("out", "/etc"),
    ] {
        symlink(target, machine.path(link)).unwrap();
    }
    let decide = |tool, input| decide(&hook, &machine.project, tool, input);
    for command in [
        "cat notes",
        "cat again",
        "cat keys/id",
        "cd keys && cat id",
        "cat keys/../config",
        "cat a > new",
    ] {
        assert_eq!(decide("Bash", json!({"command": command})), "deny", "{command}");
    }
    assert_eq!(decide("Read", json!({"file_path": machine.path("notes")})), "deny");
    assert_eq!(decide("mcp__fs__open", json!({"target": "notes"})), "deny");
    assert_eq!(decide("Read", json!({"file_path": "out/hostname"})), "ask");
    assert_eq!(decide("Read", json!({"file_path": "loop"})), "allow");
}

#[test]
fn a_denied_name_counts_in_the_middle_of_a_chain_and_behind_a_glob() {
    let hook = Offline::with_profile(FILES);
    hook.0.write("vault", "");
    symlink("vault", hook.0.path(".env")).unwrap();
    symlink(".env", hook.0.path("notes.txt")).unwrap();
    let decide = |command| decide(&hook, &hook.0.project, "Bash", json!({"command": command}));
    assert_eq!(decide("cat notes.txt"), "deny");
    assert_ne!(decide("cat *.txt"), "allow");
    assert_eq!(decide("cat *.md"), "allow");
}

#[test]
fn a_project_and_home_under_links_cause_no_prompts_and_hide_nothing() {
    let mut hook = Offline::with_profile(FILES);
    let linked_home = hook.0.home.with_file_name("linked");
    symlink(&hook.0.home, &linked_home).unwrap();
    let linked_project = linked_home.join(hook.0.project.file_name().unwrap());
    hook.0.set("HOME", &linked_home);
    hook.0.set("CLAUDE_PROJECT_DIR", &linked_project);
    for project in [&linked_project, &hook.0.project] {
        let read =
            |path: &str| decide(&hook, project, "Read", json!({"file_path": project.join(path)}));
        assert_eq!(read("src/main.rs"), "allow");
        assert_eq!(read("../.ssh/id"), "deny");
    }
}

#[test]
fn codex_keeps_the_project_that_its_session_started_in() {
    let hook = Offline::with_profile(FILES);
    hook.captured("codex.SessionStart.startup");
    let view = |cwd: &str, path: &str| {
        let call = with(
            payload("codex.PreToolUse.view_image"),
            json!({"cwd": cwd, "tool_input": {"path": path}}),
        );
        permission(&hook.answer("codex", &call)).to_owned()
    };
    assert_eq!(view("/home/dev/project/src", "../logo.png"), "none");
    assert_eq!(view("/", "etc/logo.png"), "deny");
}

#[test]
fn a_file_attached_to_a_prompt_is_judged_as_a_read() {
    let hook = Offline::with_profile(FILES);
    for file in [".env", "README.md", "a b/.env", "~/.ssh/id"] {
        hook.0.write(file, "");
    }
    for (host, point) in [("claude-code", "UserPromptSubmit"), ("gemini", "BeforeAgent")] {
        let answer = |prompt: &str| {
            let base = payload(&format!("{host}.{point}.none"));
            hook.answer(host, &with(base, json!({"prompt": prompt, "cwd": hook.0.project})))
        };
        for prompt in [
            "see @.env",
            "(see @.env).",
            "@.env#L1-3",
            r#"@"a b/.env""#,
            r"@a\ b/.env",
            "@~/.ssh/id",
        ] {
            assert_contains(answer(prompt), "Secret.");
        }
        assert_eq!(answer("see @README.md, and ask @admin about .env"), Value::Null);
    }
}

#[test]
fn labels_last_from_one_run_to_the_next_within_a_session() {
    let hook = Offline::with_profile(
        "default: allow
labels: {trust: {values: [clean, tainted], initial: clean}}
rules:
  - {action: tool_result, tool: Read, set_labels: {trust: tainted}}
  - {command: git push, match: {key: labels.trust, eq: tainted}, decision: deny}",
    );
    let push = |payload| permission(&hook.answer("claude-code", &payload)).to_owned();
    assert_eq!(push(bash("git push")), "allow");
    hook.captured("claude-code.PostToolUse.Read");
    assert_eq!(push(bash("git push")), "deny");
    assert_eq!(push(with(bash("git push"), json!({"session_id": "another"}))), "allow");
    let state = hook.0.path("~/.config/countersign/state").metadata().unwrap();
    assert_eq!(state.permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_limit_holds_when_hooks_run_at_once() {
    let hook = Offline::with_rules("- {over: {max: 3}, decision: deny}");
    let start = |_| {
        hook.0.start(&["hook", "claude-code", "--profile", "../p.yaml"], bash("ls").to_string())
    };
    let running: Vec<_> = (0..10).map(start).collect();
    let answers = running.into_iter().map(|hook| hook.finish().json());
    assert_eq!(answers.filter(|answer| permission(answer) == "allow").count(), 3);
}

#[test]
fn a_call_that_the_host_asked_about_counts_once_it_has_run() {
    let hook =
        Offline::with_rules("- {command: git, decision: ask}\n- {over: {max: 1}, decision: deny}");
    let call = || permission(&hook.captured("claude-code.PreToolUse.Bash")).to_owned();
    assert_eq!([call(), call()], ["ask", "ask"]);
    hook.captured("claude-code.PostToolUse.Bash");
    assert_eq!(call(), "deny");
}

#[test]
fn the_user_at_the_prompt_is_no_substitute_for_named_approvers() {
    let hook =
        Offline::with_rules("- {tool: Bash, decision: ask, approvers: {group: finance, count: 2}}");
    assert_eq!(permission(&hook.answer("claude-code", &bash("ls"))), "deny");
}

#[test]
fn a_window_goes_by_the_machines_clock() {
    for (window, expected) in [("from", "deny"), ("to", "allow")] {
        let rule =
            format!("- {{during: {{{window}: 2020-01-01, zone: Asia/Tokyo}}, decision: deny}}");
        let hook = Offline::with_rules(&rule);
        let arguments = ["hook", "claude-code", "--profile", "../p.yaml"];
        let answer = hook.0.start(&arguments, bash("ls").to_string()).finish().json();
        assert_eq!(permission(&answer), expected);
    }
}
