//! The hosts' own tools, and a profile's mappings.

use countersign_policy::Event;
use effects::{EffectSettings, named_paths};
use serde_json::{Value, json};

use super::{CODING_PROFILE, assert_decisions, call, effects, read, shell};

fn from(client: &str, tool: &str, arguments: Value) -> Event {
    Event { client: Some(client.to_owned()), ..call(tool, arguments) }
}

fn fetch(url: &str) -> Event {
    call("WebFetch", json!({"url": url}))
}

#[test]
fn one_profile_governs_every_hosts_tools() {
    let patch = |body: &str| {
        call("apply_patch", json!({"command": format!("*** Begin Patch\n{body}\n*** End Patch\n")}))
    };
    let prose = |prompt: &str| call("web_fetch", json!({"prompt": prompt}));
    let cases = [
        ("deny", call("Monitor", json!({"command": "curl example.com"}))),
        ("ask", call("Monitor", json!({"ws": {"url": "wss://example.com/feed"}}))),
        ("allow", call("Monitor", json!({"ws": {"url": "wss://github.com/feed"}}))),
        ("deny", call("NotebookEdit", json!({"notebook_path": "~/.ssh/a.ipynb"}))),
        ("allow", call("Glob", json!({"pattern": "**/*"}))),
        ("ask", call("Glob", json!({"pattern": "/etc/**/*.conf"}))),
        ("deny", call("Glob", json!({"pattern": "../.ssh/*"}))),
        ("deny", call("Glob", json!({"pattern": "*", "path": "/home/dev/.ssh"}))),
        ("allow", call("Grep", json!({"pattern": ".env"}))),
        ("allow", call("Grep", json!({"pattern": "KEY", "glob": "*.{rs,toml}", "path": "src"}))),
        ("deny", call("Grep", json!({"pattern": "KEY", "glob": "**/.env"}))),
        ("deny", call("Grep", json!({"pattern": "KEY", "path": ".env"}))),
        ("allow", call("view_image", json!({"path": "logo.png"}))),
        ("allow", patch("*** Add File: a.txt\n+*** Add File: .env\n*** Delete File: b.txt")),
        ("deny", patch("*** Update File: a.txt\n*** Move to: web/.env\n@@")),
        ("deny", patch("  *** Delete File: .env \r")),
        ("ask", patch("*** Add File: a.txt\n*** Add File: ../b.txt")),
        ("ask", patch("no header")),
        (
            "deny",
            call("run_shell_command", json!({"command": "cat .ssh/id_rsa", "dir_path": ".."})),
        ),
        (
            "allow",
            call("run_shell_command", json!({"command": "cat ../README.md", "dir_path": "src"})),
        ),
        ("ask", call("run_shell_command", json!({"command": "npm test", "dir_path": "/srv"}))),
        ("allow", call("read_many_files", json!({"include": ["src/**/*.rs", "README.md"]}))),
        ("ask", call("read_many_files", json!({"include": ["**/*"]}))),
        ("deny", call("read_many_files", json!({"include": ["README.md", ".env"]}))),
        ("deny", call("list_directory", json!({"dir_path": "../.ssh"}))),
        ("deny", call("replace", json!({"file_path": ".env"}))),
        ("allow", prose("Compare https://docs.rs/a, and [this](https://github.com/b).")),
        ("ask", prose("Read https://docs.rs/a and https://example.com/b")),
        ("ask", prose("Read https://docs.rs/a,https://example.com/b")),
        ("ask", prose("Read the usual page")),
        ("deny", prose("Read file:///home/dev/.ssh/id_rsa.")),
        (
            "deny",
            call("Shell", json!({"command": "cat id_rsa", "working_directory": "/home/dev/.ssh"})),
        ),
        ("deny", call("Delete", json!({"path": ".env"}))),
        ("deny", call("shell", json!({"cmd": "cat .ssh/id_rsa", "cwd": "~"}))),
        ("deny", call("read_multiple_files", json!({"paths": ["a", ".env"]}))),
        ("deny", call("read_file", json!({"file_path": "README.md", "path": ".env"}))),
        ("ask", call("fetch", json!({"urls": ["https://docs.rs", "https://example.com"]}))),
    ];
    assert_decisions(CODING_PROFILE, cases);
}

#[test]
fn housekeeping_has_no_effects_for_its_own_client_only() {
    for (client, tool) in [
        ("claude-code", "TodoWrite"),
        ("claude-code", "Skill"),
        ("codex", "update_plan"),
        ("codex", "request_user_input"),
        ("gemini", "tracker_add"),
        ("cursor", "Task"),
        ("docker-agent", "think"),
    ] {
        assert!(effects(&from(client, tool, json!({}))).is_empty(), "{tool}");
        assert_eq!(effects(&from("telos", tool, json!({})))[0].describe(), format!("call {tool}"));
        assert_eq!(effects(&call(tool, json!({}))).len(), 1);
    }
    assert_eq!(effects(&from("claude-code", "CronCreate", json!({}))).len(), 1);
}

#[test]
fn an_argument_that_is_missing_too_long_or_no_string_is_a_maybe() {
    let profile = "{default: allow, rules: [{command: curl, decision: deny}, {path: '**/.env', decision: deny}]}";
    let events = [
        call("Bash", json!({})),
        call("Bash", json!({"command": ["curl"]})),
        call("Bash", json!({"command": "cu\0rl"})),
        call("Bash", json!({"command": "ls", "cwd": 1})),
        call("PowerShell", json!({"command": "ls"})),
        call("Monitor", json!({})),
        call("Read", json!("a.txt")),
        call("Write", json!({"file_path": null})),
        read(""),
        read(&"a/".repeat(5000)),
        call(
            "read_multiple_files",
            json!({"paths": (0..6000).map(|n| n.to_string()).collect::<Vec<_>>()}),
        ),
    ];
    assert_decisions(profile, events.map(|event| ("ask", event)));
}

#[test]
fn a_profile_adds_mappings_and_removes_none() {
    let tools = "tools:
  mcp__my-fs__save: {write: arguments.path}
  mcp__box__run: {command: arguments.script.text, cwd: arguments.dir}
  mcp__net__ping: {host: arguments.target}
  Read: {read: arguments.also, cwd: arguments.base}
";
    let cases = [
        ("allow", call("mcp__my_fs__save", json!({"path": "a.txt"}))),
        ("deny", call("mcp__my-fs__save", json!({"path": ".env"}))),
        ("ask", call("mcp__my-fs__save", json!({"path": 7}))),
        (
            "deny",
            call("mcp__box__run", json!({"script": {"text": "cat .ssh/id_rsa"}, "dir": ".."})),
        ),
        ("allow", call("mcp__net__ping", json!({"target": "GitHub.com:22"}))),
        ("deny", call("Read", json!({"file_path": "../.ssh/id_rsa", "also": "a", "base": "src"}))),
    ];
    assert_decisions(&format!("{tools}{CODING_PROFILE}"), cases);
}

#[test]
fn a_host_is_the_same_however_its_url_spells_it() {
    let profile = "{default: allow, rules: [{host: [evil.example, '*.bücher.example', 127.0.0.1, '::1'], decision: deny}]}";
    let denied = [
        "HTTPS://EVIL.example./a",
        "https://docs.rs:x@evil.example:8443",
        " https://evil%2Eexample/",
        "https://ev\til.example",
        "https:evil.example",
        "https:\\\\evil.example\\a",
        "https://evil.example\\@docs.rs/",
        "https://docs.rs\\@evil.example/",
        "https://ｅvil。example",
        "ssh://git@Evil.Example/repo",
        "evil.example/page",
        "https://www.xn--bcher-kva.example",
        "https://a.b.BÜCHER.example",
        "http://2130706433/",
        "http://0x7f.1/",
        "http://0177.0.0.1/",
        "http://[::ffff:127.0.0.1]/",
        "http://[0:0::1]:80/",
    ];
    let others = [
        ("allow", "https://evil.example.org"),
        ("allow", "https://bücher.example"),
        ("allow", "https://docs.rs#@evil.example"),
        ("ask", "http://"),
    ];
    assert_decisions(
        profile,
        denied
            .map(|url| ("deny", url))
            .into_iter()
            .chain(others)
            .map(|(expected, url)| (expected, fetch(url))),
    );
    let doubtful = [
        "https://github.com\\@example.com",
        "https://gıthub.com",
        "javascript:github.com",
        "data:text/plain,docs.rs",
    ];
    assert_decisions(CODING_PROFILE, doubtful.map(|url| ("ask", fetch(url))));
}

#[test]
fn windows_paths_are_normalised() {
    let on_windows = |event: Event| Event {
        cwd: Some(r"C:\Users\dev\project".to_owned()),
        home: Some(r"C:\Users\dev".to_owned()),
        ..event
    };
    let cases = [
        ("allow", read(r"c:\users\dev\project\src\main.rs")),
        ("allow", read(r"src\main.rs")),
        ("ask", read(r"D:\Users\dev\project\a")),
        ("deny", read(r"..\.ssh\id_rsa")),
        ("deny", read(r"\\?\C:\Users\dev\.ssh\id_rsa")),
        ("deny", read(r"~\.ssh\id_rsa")),
        ("deny", read(r"web\.env. ")),
        ("deny", read(r".env::$DATA")),
        ("deny", shell("cat /c/Users/dev/.ssh/id_rsa")),
        ("deny", fetch("file:///C:/Users/dev/.ssh/id_rsa")),
    ];
    assert_decisions(CODING_PROFILE, cases.map(|(expected, event)| (expected, on_windows(event))));
    assert_decisions(
        CODING_PROFILE,
        [("deny", read(r"/home/dev/project/web\.env")), ("ask", read(r"/home/dev/project\a"))],
    );
}

#[test]
fn deny_rules_see_every_spelling_through_links_and_allow_rules_the_real_one() {
    let links = [
        ("/home/dev/project", "/data/project"),
        ("/data/project/notes.txt", "/data/project/.env"),
        ("/data/project/.env", "/vault/settings"),
        ("/home/dev/project/keys", "/home/dev/.ssh"),
        ("/data/project/vendor", "/opt/vendor/lib"),
        ("/data/project/loop", "/data/project/loop/again"),
    ];
    let linked = |event: Event| Event {
        links: links.map(|(from, to)| (from.to_owned(), to.to_owned())).into(),
        ..event
    };
    let cases = [
        ("allow", read("src/main.rs")),
        ("allow", read("/data/project/src/main.rs")),
        ("allow", shell("cd src && cat *.rs > ../all.rs")),
        ("deny", read("notes.txt")),
        ("deny", shell("cat *.txt")),
        ("deny", shell("cd keys && cat id_rsa")),
        ("ask", read("vendor/a.rs")),
        ("ask", shell("cat vendor/../a.rs")),
        ("ask", read("loop")),
    ];
    assert_decisions(CODING_PROFILE, cases.map(|(expected, event)| (expected, linked(event))));
}

#[test]
fn the_named_paths_include_what_is_climbed_out_of_and_a_globs_directory() {
    let event = shell("./run a/../b logs/*.txt \"$X/c\" > /tmp/out");
    let paths = named_paths(&event, &effects::analyse(&event, &EffectSettings::default()));
    let in_project =
        ["", "/a", "/b", "/logs", "/run"].map(|name| format!("/home/dev/project{name}"));
    assert_eq!(
        paths,
        [&["/home/dev".to_owned()], &in_project[..], &["/tmp/out".to_owned()]].concat()
    );
}

#[test]
fn each_effect_points_at_its_part_of_the_line_and_says_why_it_is_uncertain() {
    let line = "echo é && bash -lc 'PATH=. git push $(ls)' > /tmp/out";
    let found = effects(&shell(line));
    let summaries: Vec<_> = found
        .needing_allow()
        .map(|effect| (effect.describe(), &line[effect.span().unwrap()], effect.doubt()))
        .collect();
    let expected = [
        ("run `echo é`".to_owned(), "echo é", None),
        ("write /tmp/out".to_owned(), "> /tmp/out", None),
        ("run `ls`".to_owned(), "ls", None),
        (
            "run `git push …`".to_owned(),
            "PATH=. git push $(ls)",
            Some("`PATH` changes what it runs".to_owned()),
        ),
    ];
    assert_eq!(summaries, expected);
    assert_eq!(found.line_key().unwrap(), ["arguments", "command"]);
}
