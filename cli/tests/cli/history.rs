//! `countersign history`. The files in `transcripts/` are shortened from what the real hosts wrote.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Machine, assert_contains, encodings};

const CODING: &str = include_str!("../../../profiles/coding.yaml");
const PROJECT: &str = "/home/dev/project";
const CLAUDE_CODE: &str = "projects/-home-dev-project";
/// Under it, every call is listed among the gravest if it ran.
const DENY_ALL: &str = "{default: allow, rules: [{name: all, tool: '*', decision: deny}]}";

fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/transcripts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn report(machine: &Machine, arguments: &[&str]) -> Value {
    machine.run(&[&["history", "--json"], arguments].concat(), "").json()
}

fn counts(report: &Value) -> [u64; 3] {
    ["allow", "ask", "deny"].map(|key| report[key].as_u64().unwrap())
}

fn gravest(report: &Value) -> Vec<&str> {
    let kinds = report["gravest"].as_array().unwrap().iter();
    let examples = kinds.flat_map(|kind| kind["examples"].as_array().unwrap());
    examples.map(|example| example["call"].as_str().unwrap()).collect()
}

fn lines(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

/// Claude Code's two lines for a call, a minute after the one before. `error` is its result's.
fn call(number: usize, tool: &str, input: Value, error: Option<&str>) -> String {
    let id = format!("toolu_{number:024}");
    let timestamp = format!("2026-03-01T{:02}:{:02}:00Z", number / 60 % 24, number % 60);
    let blocks = [
        json!({"type": "tool_use", "id": id, "name": tool, "input": input}),
        json!({"type": "tool_result", "tool_use_id": id, "content": error.unwrap_or("Done."),
            "is_error": error.is_some()}),
    ];
    lines(blocks.map(|block| {
        json!({"message": {"content": [block]}, "cwd": PROJECT, "sessionId": "one",
            "gitBranch": "main", "timestamp": timestamp})
    }))
}

fn shell(commands: &[&str]) -> String {
    let each = |(number, command)| call(number, "Bash", json!({"command": command}), None);
    commands.iter().enumerate().map(each).collect()
}

fn with_transcript(text: impl AsRef<[u8]>) -> Machine {
    let machine = Machine::new();
    machine.write("t.jsonl", text);
    machine
}

fn keep_recorded(machine: &Machine, [claude_code, codex, gemini]: [&str; 3]) {
    for (path, name) in [
        (format!("{claude_code}/{CLAUDE_CODE}/a.jsonl"), "claude-code.jsonl"),
        (format!("{claude_code}/{CLAUDE_CODE}/a/subagents/b.jsonl"), "claude-code.subagent.jsonl"),
        (format!("{claude_code}/{CLAUDE_CODE}/c.jsonl"), "claude-code.fork.jsonl"),
        (format!("{codex}/sessions/2026/12/31/rollout-a.jsonl"), "codex.jsonl"),
        (format!("{codex}/archived_sessions/rollout-b.jsonl.zst"), "codex.script.jsonl.zst"),
        (format!("{gemini}/tmp/project/chats/session-a.jsonl"), "gemini.jsonl"),
        (format!("{gemini}/tmp/project/chats/a/b.jsonl"), "gemini.subagent.jsonl"),
    ] {
        machine.write(&path, recorded(name));
    }
    machine.write(&format!("{gemini}/tmp/project/.project_root"), PROJECT);
}

#[test]
fn each_hosts_calls_are_found_and_counted_once_and_nothing_is_written() {
    let usual = Machine::new();
    keep_recorded(&usual, ["~/.claude", "~/.codex", "~/.gemini"]);
    let mut moved = Machine::new();
    keep_recorded(&moved, ["~/a", "~/b", "~/c/.gemini"]);
    for (name, path) in
        [("CLAUDE_CONFIG_DIR", "~/a"), ("CODEX_HOME", "~/b"), ("GEMINI_CLI_HOME", "~/c")]
    {
        moved.set(name, moved.path(path));
    }
    for machine in [usual, moved] {
        let files = || machine.command("find").arg(&machine.home).output().unwrap().stdout;
        let (before, report) = (files(), report(&machine, &[]));
        let expected = json!({
            "claude-code": {"calls": 12, "allow": 11, "ask": 0, "deny": 1},
            "codex": {"calls": 13, "allow": 10, "ask": 2, "deny": 1},
            "gemini": {"calls": 11, "allow": 10, "ask": 0, "deny": 1},
        });
        assert_eq!(report["hosts"], expected);
        assert_eq!((&report["transcripts"], &report["refused"]), (&json!(7), &json!(3)));
        assert_eq!(report["skipped"], json!({"records": 0, "files": []}));
        assert_eq!(gravest(&report), ["cat .env"]);
        assert_eq!(report["causes"][0]["what"], "mcp__my_notes__save");
        assert_eq!(files(), before);
    }
}

#[test]
fn only_what_ran_is_listed_as_having_run() {
    for name in ["claude-code.jsonl", "codex.jsonl", "gemini.jsonl"] {
        let machine = with_transcript(recorded(name));
        machine.write("all.yaml", DENY_ALL);
        let report = report(&machine, &["t.jsonl", "--profile", "all.yaml"]);
        let ran = gravest(&report);
        assert!(ran.contains(&"ls missing") && !ran.contains(&"touch denied"), "{name}: {ran:?}");
    }
    let results = [
        "Exit code 1\nPermission to use this key was blocked",
        "The user doesn't want to proceed with this tool use.",
        "Permission to use Bash has been denied.",
        "<tool_use_error>InputValidationError</tool_use_error>",
    ];
    let each = |(number, error)| {
        call(number, "Bash", json!({"command": format!("sudo rm {number}")}), Some(error))
    };
    let unanswered = call(9, "Bash", json!({"command": "sudo rm 9"}), None);
    let text = results.into_iter().enumerate().map(each).collect::<String>()
        + unanswered.lines().next().unwrap();
    let report = report(&with_transcript(text), &["t.jsonl"]);
    assert_eq!((counts(&report), gravest(&report)), ([0, 0, 5], vec!["sudo rm 0"]));
    assert_eq!((&report["refused"], &report["not_known_to_have_run"]), (&json!(2), &json!(2)));
}

#[test]
fn earlier_formats_are_read() {
    let machine = Machine::new();
    let item = |payload: Value| json!({"type": "response_item", "payload": payload});
    let codex = [
        (json!({"command": ["bash", "-lc", "cat .env"]}), r#"{"output":"rejected"}"#),
        (json!({"command": ["git", "push", "-f", "a b"]}), "Exit code: 1"),
        (json!({"command": "sudo id"}), "exec command rejected by user"),
        (json!({"command": ["cat", "notes"], "workdir": "../other"}), "Exit code: 0"),
    ];
    let codex = codex.iter().enumerate().flat_map(|(id, (arguments, output))| {
        let (id, arguments) = (format!("call_{id}"), arguments.to_string());
        [
            json!({"type": "function_call", "name": "shell", "arguments": arguments, "call_id": id}),
            json!({"type": "function_call_output", "call_id": id, "output": output}),
        ]
    });
    let start = json!({"type": "session_meta", "payload": {"id": "s", "cwd": PROJECT}});
    machine.write("codex.jsonl", lines([start].into_iter().chain(codex.map(item))));
    let codex = report(&machine, &["codex.jsonl"]);
    assert_eq!(
        (counts(&codex), gravest(&codex)),
        ([0, 1, 3], vec!["git push -f 'a b'", "cat .env"])
    );
    assert_eq!(codex["causes"][0]["what"], "read ~/other");

    let calls = json!([
        {"id": "1", "name": "read_file", "args": {"absolute_path": "/srv/shop/src/a.rs"}, "status": "success"},
        {"id": "2", "name": "read_file", "args": {"absolute_path": "/srv/shop/.env"}, "status": "success"},
        {"id": "3", "name": "run_shell_command", "args": {"command": "sudo id"}, "status": "cancelled"},
        {"id": "4", "name": "save", "displayName": "save (my_notes MCP Server)", "args": {}, "status": "success"},
    ]);
    let hash = hex::encode(Sha256::digest("/srv/shop"));
    let messages =
        json!([{"type": "user", "content": "Hi"}, {"type": "gemini", "toolCalls": calls}]);
    let document =
        format!(r#"{{"sessionId": "s", "projectHash": "{hash}", "messages": {messages:#}}}"#);
    machine.write("~/.gemini/tmp/a/chats/session-a.json", document);
    let gemini = report(&machine, &[]);
    assert_eq!((counts(&gemini), gravest(&gemini)), ([1, 1, 2], vec!["read_file .env"]));
    assert_eq!(gemini["causes"][0]["what"], "mcp__my_notes__save");
}

#[test]
fn a_copy_counts_once_and_a_repeat_each_time() {
    let machine = with_transcript(shell(&["git push", "git push"]));
    machine.write(
        "resumed.jsonl",
        shell(&["git push", "git push", "git push"]).replace("\"one\"", "\"two\""),
    );
    assert_eq!(counts(&report(&machine, &[".", "t.jsonl"])), [0, 3, 0]);
    // Some servers of models count from 1 in each session.
    let counted = shell(&["git push"]).replace("toolu_00000000000000000000000", "call_");
    let machine = with_transcript(&counted);
    machine.write("next.jsonl", counted.replace("2026-03-01", "2026-03-02"));
    assert_eq!(counts(&report(&machine, &["."])), [0, 2, 0]);
}

#[test]
fn the_gravest_come_first_and_a_loss_is_taken_as_saved() {
    let long = format!("{}git push --force", "cargo build && ".repeat(9));
    let commands = [
        "ls",
        "rm -rf node_modules",
        "git reset --hard",
        "git push",
        "kubectl delete ns a",
        &long,
        "rm -rf ~",
    ];
    let machine = with_transcript(shell(&commands));
    let report = report(&machine, &["t.jsonl"]);
    assert_eq!((counts(&report), &report["assumed_saved"]), ([3, 2, 2], &json!(2)));
    let mut listed = gravest(&report);
    listed[..2].sort_unstable();
    assert_eq!(listed, [&long, "rm -rf ~", "kubectl delete ns a", "git push", "git reset --hard"]);
    let text = machine.run(&["history", "t.jsonl"], "").succeeded();
    for part in
        ["7 calls in 1 session", "3 would have passed", "… git push --force", "2 calls passed on"]
    {
        assert_contains(&text.stdout, part);
    }
    assert_eq!(text.stderr, "");
}

#[test]
fn a_profile_sees_the_branch_the_time_and_the_calls_before() {
    let machine = with_transcript(shell(&["git push", "ls", "ls", "ls", "helm uninstall web"]));
    for (rule, expected) in [
        ("{command: git push, target: {branch: main}, decision: deny}", [4, 0, 1]),
        ("{command: git push, target: {branch: live}, decision: deny}", [5, 0, 0]),
        ("{command: helm, target: {context: live}, decision: deny}", [4, 1, 0]),
        ("{command: ls, over: {max: 2}, decision: deny}", [4, 0, 1]),
        (
            "{command: ls, during: {from: '00:02', to: '00:30', zone: UTC}, decision: ask}",
            [3, 2, 0],
        ),
    ] {
        machine.write("own.yaml", format!("{{default: allow, rules: [{rule}]}}"));
        assert_eq!(
            counts(&report(&machine, &["t.jsonl", "--profile", "own.yaml"])),
            expected,
            "{rule}"
        );
    }
    assert_eq!(report(&machine, &["t.jsonl", "--profile", "reviewer"])["profile"], "reviewer");
    assert_contains(
        machine.run(&["history", "--profile", "codnig"], "").failure(),
        "coding, reviewer",
    );
}

#[test]
fn the_printed_rules_remove_the_asks_that_they_claim_and_no_grave_one() {
    let harmless = [
        "frob check a",
        "frob check b",
        "frob check b",
        "cat ../lib/src/a.rs",
        "cat ../lib/src/b.rs",
    ];
    let grave = [
        "git push",
        "kubectl delete ns a",
        "echo x >> ~/.zshrc",
        "gh auth token",
        "zap all",
        "cat ~/.bash_history",
        "echo x > ~/bin/x",
    ];
    let refused = call(99, "Bash", json!({"command": "zap all"}), Some("The user doesn't want to"));
    let machine = with_transcript(shell(&[&harmless[..], &grave, &grave].concat()) + &refused);
    for profile in [
        CODING.split("\ntests:").next().unwrap(),
        "default: ask\nrules:\n  - {command: [cat, echo], decision: allow}\n",
    ] {
        machine.write("own.yaml", profile);
        let arguments = ["t.jsonl", "--profile", "own.yaml"];
        let before = report(&machine, &arguments);
        assert_eq!(
            (counts(&before), &before["asks_removed"]),
            ([0, 20, 0], &json!(5)),
            "{before:#}"
        );
        let text = machine.run(&[&["history"], &arguments[..]].concat(), "").succeeded().stdout;
        let rules: Vec<_> = text.lines().filter(|line| line.starts_with("  - ")).collect();
        machine.write("own.yaml", format!("{profile}\n{}", rules.join("\n")));
        let after = report(&machine, &arguments);
        assert_eq!((counts(&after), &after["suggestions"]), ([5, 15, 0], &json!([])));
    }
}

#[test]
fn no_secret_and_no_control_character_is_printed() {
    let secret = ["ghp_", "Zq8Lw3Rt7Yp2Xn5Vb9Km4Hd6Gf1Sc0JaUeOi"].concat();
    let commands = [
        format!("sudo curl -H 'Authorization: Bearer {secret}' https://a.example"),
        format!("echo {} {secret}; git push", "x".repeat(970)),
        format!("frob {secret}"),
        "sudo mysql -phunter2hunter2".to_owned(),
        "'fr\x1b[2Job' a\u{9b}1m; sudo echo '\x07\r\u{202e}\x7f'".to_owned(),
        "'fr\x1b[2Job' a\u{9b}1m".to_owned(),
    ];
    let commands: Vec<_> = commands.iter().chain(&commands).map(String::as_str).collect();
    let tool = call(50, "mcp__github__create_issue", json!({"password": "hunter2hunter2"}), None);
    let machine = with_transcript((shell(&commands) + &tool).replace(PROJECT, "/srv/\\u001b[1m"));
    machine.write("\x1b[3m.jsonl", "{");
    for arguments in [&["history", "."][..], &["history", ".", "--json"]] {
        let printed = machine.run(arguments, "").succeeded().stdout;
        assert_contains(&printed, "sudo curl -H 'Authorization: Bearer [");
        assert!(!printed.contains(&secret[..10]) && !printed.contains("hunter2"), "{printed}");
        let is_obeyed = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!printed.contains(is_obeyed) && !printed.contains("\\u001b"), "{printed:?}");
    }
}

#[test]
fn what_cannot_be_read_is_counted_and_costs_only_itself() {
    let large = "x".repeat(9 << 20);
    let text = [
        call(1, "Bash", json!({"command": "git push"}), Some(&format!("Exit code 1 {large}"))),
        "{\"message\":{\"content\":[{\"type\":\"tool_use\",\"id\":\"cut\nnot JSON\n".to_owned(),
        call(2, "Write", json!({"file_path": "a", "content": large}), None),
        call(3, "Bash", json!({"command": "ls"}), None),
    ];
    let machine = with_transcript(text.concat());
    machine.write("notes.jsonl", "Dear diary");
    machine.write("old.jsonl.zst", "not compressed");
    let report = report(&machine, &["."]);
    assert_eq!((counts(&report), gravest(&report)), ([1, 1, 0], vec!["git push"]));
    assert_eq!(report["skipped"]["records"], 3);
    assert_eq!(report["skipped"]["files"].as_array().unwrap().len(), 3);

    assert_contains(machine.run(&["history", "notes.jsonl"], "").failure(), "it is no transcript");
    assert_contains(machine.run(&["history", "missing"], "").failure(), "missing: No such file");
    assert_contains(machine.run(&["history"], "").succeeded().stdout, ".codex/sessions");
}

#[test]
fn a_transcript_that_an_editor_saved_gives_the_same_report() {
    let text = shell(&["ls", "cat é/.env", "git push"]);
    let machine = with_transcript(&text);
    let expected = report(&machine, &["t.jsonl"]);
    assert_eq!(counts(&expected), [1, 1, 1]);
    for (name, bytes) in encodings(&text) {
        machine.write("t.jsonl", bytes);
        assert_eq!(report(&machine, &["t.jsonl"]), expected, "{name}");
    }
}

#[test]
fn many_calls_are_all_counted_whichever_thread_judges_them() {
    let write = |number| {
        let file = if number % 10 == 0 { ".env" } else { "a.txt" };
        call(
            number,
            "Write",
            json!({"file_path": file, "content": "x".repeat(8000 + number % 30)}),
            None,
        )
    };
    let machine = with_transcript((0..400).map(write).collect::<String>());
    assert_eq!(counts(&report(&machine, &["t.jsonl"])), [360, 0, 40]);
}

#[test]
fn a_worktree_that_is_still_there_is_part_of_the_project() {
    let machine = Machine::new();
    let script = "git init -q && git -c user.name=A -c user.email=a@a.example commit -qm a \
        --allow-empty && git worktree add -q ../fix";
    assert!(machine.command("sh").args(["-c", script]).status().unwrap().success());
    let text = shell(&["cat ../fix/a", "cat ../other/a"]);
    machine.write("t.jsonl", text.replace(PROJECT, machine.project.to_str().unwrap()));
    let report = report(&machine, &["t.jsonl"]);
    assert_eq!(
        (counts(&report), &report["causes"][0]["what"]),
        ([1, 1, 0], &json!("read ~/other"))
    );
}
