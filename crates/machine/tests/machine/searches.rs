//! A search, a glob or a copy never shows or takes a file that a rule keeps from it.

use policy::{
    Decision::{self, *},
    Event, Policy, Verdict,
};
use serde_json::{Value, json};

use crate::support::{CODING, Project};

fn project() -> Project {
    let project = Project::with(&[
        (".gitignore", ".env\n"),
        ("app.py", "KEY = read()\n"),
        ("src/lib.py", "KEY = other()\n"),
    ]);
    project.write(".env", "KEY=hunter2\n");
    project
}

/// Gives the decision and the new arguments for a client, its hook, a tool and arguments.
fn judge_of_hosts(
    project: &Project,
) -> impl Fn(&str, &str, &str, Value) -> (Decision, Option<Value>) {
    |client, hook, tool, arguments| {
        let call = project.call(tool, arguments);
        let call =
            Event { client: Some(client.to_owned()), context: json!({"hook": hook}), ..call };
        let verdict = project.judge_event(&CODING, call);
        (verdict.decision, verdict.arguments)
    }
}

fn rewritten(verdict: &Verdict) -> Option<&str> {
    verdict.arguments.as_ref()?["command"].as_str()
}

/// The spelling that a deny offers.
fn offered(verdict: &Verdict) -> &str {
    let Some((_, rest)) = verdict.reason.split_once("This would pass: `") else {
        panic!("{}", verdict.reason)
    };
    rest.trim_end_matches('`')
}

#[test]
fn a_search_leaves_a_secret_out_and_finds_the_rest() {
    let project = project();
    for line in [
        "grep -r KEY .",
        "grep -rn KEY",
        "grep -R --include='*' -e KEY -- . 2>/dev/null | sort",
        "cd src && timeout 5 grep -r KEY ..",
        "bash -c 'grep -r KEY .'",
        "rg -uu KEY .",
        "rg -g '*' KEY .",
        "rg --hidden --no-ignore-vcs KEY -- .",
        "find . -type f -exec cat {} +",
        "find . -type f -exec grep KEY {} \\;",
        "find . -type f -print0 | xargs -0 cat",
        "find . -type f | while read f; do cat \"$f\"; done",
        "grep -rl KEY . | xargs cat",
        "rg -uu --files | xargs cat",
        "cat $(find . -type f)",
        "git grep --no-index KEY",
        "git ls-files -co | xargs cat",
        "grep -rn KEY \"${FOLDER:-.}\"",
        "grep -rn KEY \"$(git rev-parse --show-toplevel)\"",
    ] {
        let verdict = project.judge(&CODING, line);
        assert_eq!(verdict.decision, Allow, "{line}: {}", verdict.reason);
        let shown = project.run(rewritten(&verdict).expect(line));
        assert!(!shown.contains("hunter2") && shown.contains("KEY = other()"), "{line}: {shown}");
        assert!(verdict.feedback[0].contains("left .env out"), "{line}: {:?}", verdict.feedback);
    }
}

#[test]
fn a_search_that_passes_over_a_secret_is_left_as_it_is() {
    let project = project();
    for line in [
        "grep -r --include='*.py' KEY .",
        "grep -r --include=*.py KEY .",
        "grep -r --exclude=.env KEY .",
        "grep -r KEY src",
        "grep -r KEY *",
        "rg KEY",
        "rg --hidden KEY",
        "rg -uu -t py KEY",
        "rg -uu --files",
        "git grep KEY",
        "git log | rg -uu KEY",
        "find . -name '*.py' -exec cat {} +",
        "find . -name '.*' -prune -o -type f -exec cat {} +",
        "find . -type f | wc -l",
        "find . -type f -exec ls -l {} +",
        "git ls-files | xargs wc -l",
        "cat *",
        "cp -r src /tmp/x",
        "tar --exclude=.env -czf /tmp/a.tgz .",
    ] {
        let verdict = project.judge(&CODING, line);
        assert_eq!(
            (verdict.decision, rewritten(&verdict)),
            (Allow, None),
            "{line}: {}",
            verdict.reason
        );
    }
}

#[test]
fn a_copy_is_denied_with_a_spelling_that_passes_and_lacks_the_secret() {
    let project = project();
    for (line, listing) in [
        ("cp -r . OUT", "ls -A OUT"),
        ("rsync -a . OUT", "ls -A OUT"),
        ("tar czf OUT .", "tar tf OUT"),
        ("zip -qr OUT.zip .", "unzip -l OUT.zip"),
    ] {
        let scratch = tempfile::tempdir().unwrap();
        let [line, listing] = &[line, listing]
            .map(|it| it.replace("OUT", scratch.path().join("out").to_str().unwrap()));
        let verdict = project.judge(&CODING, line);
        assert_eq!(verdict.decision, Deny, "{line}");
        assert!(verdict.reason.contains("/app/.env"), "{}", verdict.reason);
        let passing = offered(&verdict);
        project.expect(Allow, &[passing]);
        let listed = project.run(&format!("{passing} && {listing}"));
        assert!(listed.contains("app.py") && !listed.contains(".env"), "{passing}: {listed}");
    }
}

#[test]
fn a_glob_holds_against_what_it_matches() {
    let project = project();
    project.write("keys/id_rsa", "private");
    project.expect(
        Deny,
        &["cat keys/*", "cd keys && head *", "cat */id_*", "for f in keys/*; do cat $f; done"],
    );
    project.expect(
        Deny,
        &[
            "cat $(ls -A)",
            "python3 -c \"import glob; [print(open(f).read()) for f in glob.glob('keys/*')]\"",
        ],
    );
    project.expect(Allow, &["ls keys/*", "cat src/*", "grep private keys/*"]);
}

#[test]
fn a_link_hides_nothing_from_a_search_that_follows_it() {
    let project = Project::with(&[("a.txt", "a")]);
    project.write_all(&[("../.ssh/config", "hunter2"), ("../notes/todo.txt", "todo")]);
    project.run(
        "mkdir inside outside && ln -s ../../.ssh inside/keys && ln -s ../../notes outside/notes",
    );
    let verdict = project.judge(&CODING, "grep -R hunter2 inside; true");
    assert_eq!(project.run(rewritten(&verdict).unwrap()), "");
    project.expect(Deny, &["cp -rL inside /tmp/x", "cat inside/*/*"]);
    project.expect(Ask, &["grep -R todo outside"]);
    project.expect(Allow, &["grep -r todo outside inside", "cp -r inside /tmp/x"]);
}

#[test]
fn a_whole_folder_is_left_out_by_its_name_and_too_many_files_deny() {
    let project = Project::with(&[("a.txt", "KEY")]);
    for number in 0..100 {
        project.write(format!("private/{number}.txt"), "KEY hidden");
    }
    let by_folder =
        Policy::parse("{default: allow, rules: [{path: private/**, decision: deny}]}").unwrap();
    let verdict = project.judge(&by_folder, "grep -rh KEY .");
    assert_eq!(rewritten(&verdict), Some("grep -rh --exclude-dir=private KEY ."));
    let by_name =
        Policy::parse("{default: allow, rules: [{path: private/*.txt, decision: deny}]}").unwrap();
    assert_eq!(project.judge(&by_name, "grep -rh KEY .").decision, Deny);
}

#[test]
fn a_file_with_an_odd_name_is_left_out_or_denied() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let project = Project::with(&[("a.txt", "KEY")]);
    for name in ["it's [a] *.key", "-{a,b}\n.key", "!$(x) \\.key"] {
        project.write(name, "KEY hunter2");
    }
    for line in ["grep -r KEY .", "rg KEY .", "find . -type f -exec grep KEY {} +"] {
        let verdict = project.judge(&CODING, line);
        assert!(
            !project.run(rewritten(&verdict).expect(&verdict.reason)).contains("hunter2"),
            "{:?}",
            verdict.arguments
        );
    }
    project.write(OsStr::from_bytes(b"\xff.key"), "KEY hunter2");
    project.expect(Deny, &["grep -r KEY ."]);
}

#[test]
fn a_file_that_only_asks_is_left_out_too_and_asks_where_it_cannot_be() {
    let project = Project::with(&[(".npmrc", "registry=x"), ("a.txt", "a")]);
    project.expect(Allow, &["grep -r a .", "git grep a", "git ls-files | xargs wc -l"]);
    project.expect(Ask, &["cp -r . /tmp/x"]);
}

#[test]
fn an_allow_rules_exclusion_holds_in_a_search() {
    let project = Project::with(&[("hr/pay.txt", "a"), ("src/a.txt", "a")]);
    let policy =
        Policy::parse("{default: deny, rules: [{path: ['./**', '!./hr/**'], decision: allow}]}")
            .unwrap();
    let search = |path| {
        project.judge_event(&policy, project.call("Grep", json!({"pattern": "a", "path": path})))
    };
    assert_eq!((search(".").decision, search("src").decision), (Deny, Allow));
}

#[test]
fn the_hosts_own_searches_are_held_to_the_same() {
    let project = project();
    project.write("certs/site.key", "KEY");
    let judge = judge_of_hosts(&project);
    let claude = |arguments| judge("claude-code", "PreToolUse", "Grep", arguments);
    assert_eq!(claude(json!({"pattern": "KEY", "glob": "*.py"})), (Allow, None));
    assert_eq!(claude(json!({"pattern": "KEY", "type": "py"})), (Allow, None));
    assert_eq!(
        claude(json!({"pattern": "KEY"})),
        (Allow, Some(json!({"pattern": "KEY", "glob": "!site.key"})))
    );
    let all = claude(json!({"pattern": "KEY", "glob": "*"}));
    assert_eq!(all.1.unwrap()["glob"], "* !.env !site.key");

    let gemini = |tool, arguments| judge("gemini", "BeforeTool", tool, arguments).0;
    assert_eq!(gemini("grep_search", json!({"pattern": "KEY"})), Deny);
    assert_eq!(
        gemini("grep_search", json!({"pattern": "KEY", "include_pattern": "*.{py,ts}"})),
        Allow
    );
    assert_eq!(gemini("read_many_files", json!({"include": ["certs/*"]})), Deny);
    assert_eq!(judge("cursor", "preToolUse", "Grep", json!({"pattern": "KEY"})).0, Deny);

    let docker = judge(
        "docker-agent",
        "tool_input_transform",
        "search_files_content",
        json!({"path": ".", "query": "KEY"}),
    );
    assert_eq!(docker.1.unwrap()["excludePatterns"], json!([".env", "site.key"]));
}

#[test]
fn a_host_that_cannot_rewrite_is_told_the_line_that_passes() {
    let project = project();
    let call = Event { client: Some("telos".to_owned()), ..project.line("grep -r KEY .") };
    let verdict = project.judge_event(&CODING, call);
    assert_eq!((verdict.decision, offered(&verdict)), (Deny, "grep -r --exclude=.env KEY ."));
    assert!(verdict.feedback.is_empty());
}

#[test]
fn a_tree_that_cannot_be_walked_in_time_is_a_maybe() {
    let project = project();
    // Reading it waits for a writer.
    project.run("mkfifo src/.ignore");
    let verdict = project.judge(&CODING, "rg KEY");
    assert_eq!(verdict.decision, Ask);
    assert!(verdict.reason.contains("took too long"), "{}", verdict.reason);
}

#[test]
fn a_person_can_state_the_files_in_a_test() {
    let tests = "
tests:
  - {event: {tool: Bash, arguments: {command: cp -r . /tmp/x}, machine: {files: [.env]}}, expect: deny}
  - {event: {tool: Bash, arguments: {command: cp -r src /tmp/x}, machine: {files: [.env]}}, expect: allow}
  - {event: {tool: Bash, arguments: {command: cp -r . /tmp/x}}, expect: allow}
  - {event: {tool: Bash, arguments: {command: rm -r notes}, machine: {saved: [notes]}}, expect: allow}
  - {event: {tool: Bash, arguments: {command: rm -r notes}, machine: {}}, expect: ask}
  - {event: {tool: Bash, arguments: {command: rm a}, machine: {unsaved: {a: {why: it is large}}}}, expect: ask}";
    let rules = "{path: '**/.env', decision: deny}, {does: destroys, decision: ask}";
    let policy = Policy::parse(&format!("default: allow\nrules: [{rules}]{tests}")).unwrap();
    assert_eq!(Vec::from_iter(policy.run_tests().into_iter().filter(|test| !test.passed())), []);
}

#[test]
fn a_copy_or_a_change_of_listed_files_is_never_made_incomplete_unasked() {
    let project = project();
    for line in [
        "find . -type f | tar czf /tmp/a.tgz -T -",
        "git ls-files -coz | tar czf /tmp/a.tgz --null --files-from=-",
        "find . -type f | zip /tmp/a.zip -@",
        "find . -type f -exec cp --parents {} /tmp/x \\;",
        "find . -maxdepth 1 -type f -exec sed -i s/a/b/ {} +",
    ] {
        let verdict = project.judge(&CODING, line);
        assert_eq!(verdict.decision, Deny, "{line}: {}", verdict.reason);
        assert!(verdict.reason.contains(".env"), "{line}: {}", verdict.reason);
    }
    project.expect(Allow, &["git ls-files | tar czf /tmp/a.tgz -T -"]);
    project.expect(Deny, &["git diff --no-index src ."]);
    let verdict = project.judge(&CODING, "find . -type d -exec grep -r KEY {} +");
    assert!(verdict.reason.ends_with("narrow the call to leave it out."), "{}", verdict.reason);
}

#[test]
fn the_line_offered_for_a_copy_puts_the_files_where_the_copy_would() {
    let project = project();
    project.write_all(&[("api/.env", "KEY=hunter2"), ("api/a", ""), ("there/b", "")]);
    for (line, made) in [("cp -r api new", "new/a"), ("cp -r api/ there", "there/api/a")] {
        project.run(offered(&project.judge(&CODING, line)));
        assert!(project.path(made).exists(), "{line}");
    }
}

#[test]
fn a_search_of_submodules_or_with_a_filter_reaches_what_git_lists() {
    let project = Project::with(&[("a.py", "KEY"), (".env.test", "KEY=hunter2")]);
    let search = json!({"pattern": "KEY", "include_pattern": "*.py"});
    let search = Event { client: Some("gemini".to_owned()), ..project.call("grep_search", search) };
    assert_eq!(project.judge_event(&CODING, search).decision, Allow);
    project.run(
        "git clone -q . ../library && git rm -q .env.test
        git -c protocol.file.allow=always submodule -q add ../library sub",
    );
    assert_eq!(rewritten(&project.judge(&CODING, "git grep KEY")), None);
    let verdict = project.judge(&CODING, "git grep --recurse-submodules KEY");
    assert_eq!(project.run(rewritten(&verdict).unwrap()), "a.py:KEY\nsub/a.py:KEY\n");
}

#[test]
fn a_task_may_filter_its_search_and_make_its_settings_from_the_template() {
    let project = project();
    let scripts = json!({"scripts": {
        "lint": "grep -rn --include=*.py x .",
        "postinstall": "test -f .env || cp .env.example .env",
        "dev": "cp -n .env.example .env && vite",
        "test": "if [ ! -f .env ]; then cp .env.sample .env; fi; pytest",
        "build": "cp .env.example .env",
        "check": "test -f .env.example || cp .env .env.example",
    }});
    project.write("package.json", &scripts.to_string());
    project.expect(Allow, &["npm run lint", "npm ci", "npm run dev", "npm test"]);
    project.expect(Deny, &["npm run build", "npm run check"]);
}

#[test]
fn an_ask_names_the_file_that_a_glob_reaches() {
    let project = Project::with(&[("src/auth.json", "{}")]);
    let verdict = project.judge(&CODING, "cat src/*");
    assert!(verdict.decision == Ask && verdict.reason.contains("auth.json"), "{}", verdict.reason);
}

#[test]
fn a_search_with_one_glob_is_given_one_that_leaves_out_all() {
    let project = project();
    project.write("certs/site.key", "KEY");
    let judge = judge_of_hosts(&project);
    for (client, hook, tool, key) in [
        ("copilot", "preToolUse", "rg", "glob"),
        ("opencode", "tool.execute.before", "grep", "include"),
        ("droid", "PreToolUse", "Grep", "glob_pattern"),
    ] {
        let search = |glob: &str| judge(client, hook, tool, json!({key: glob}));
        assert_eq!(judge(client, hook, tool, json!({})), (Allow, Some(json!({key: "!site.key"}))));
        assert_eq!(search("!*.lock"), (Allow, Some(json!({key: "!{*.lock,site.key}"}))));
        assert_eq!((search("*.py"), search("*").0), ((Allow, None), Deny), "{client}");
    }
    let copilot =
        |paths| judge("copilot", "preToolUse", "grep", json!({"paths": paths, "glob": "*"})).0;
    assert_eq!(copilot(json!(["docs", "certs"])), Deny);

    let qwen = |arguments| judge("qwen", "PreToolUse", "grep_search", arguments).0;
    assert_eq!((qwen(json!({})), qwen(json!({"glob": "*.py"}))), (Deny, Allow));
    let root = project.call("", json!({})).cwd.unwrap();
    let vscode = |tool, filter: &str| {
        judge("vscode", "PreToolUse", tool, json!({"includePattern": filter})).0
    };
    for filter in ["certs", "./certs/**", "**/*.key", &format!("{root}/certs"), &root] {
        assert_eq!(vscode("grep_search", filter), Deny, "{filter}");
    }
    for filter in ["**/*.py", &format!("{root}/docs/**")] {
        assert_eq!(vscode("grep_search", filter), Allow, "{filter}");
    }
    assert_eq!(vscode("semantic_search", "**/*.py"), Deny);
}
