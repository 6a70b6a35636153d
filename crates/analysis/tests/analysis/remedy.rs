//! What prompts are about, and the changes that end them, judged by what those go on to allow.

use countersign_analysis::{
    Topic,
    suggest::{Draft, Prompt, Remedy, remedy},
};
use policy::{Decision, Event, Library, Policy, Profile, Simulation, Supplied, Verdict, yaml};
use serde_json::{Value, json};

fn call(tool: &str, arguments: Value) -> Event {
    let (cwd, home) = (Some("/home/dev/src/app".into()), Some("/home/dev".into()));
    Event { cwd, home, ..Event::tool_call(tool, arguments) }
}

fn shell(line: &str) -> Event {
    call("Bash", json!({"command": line}))
}

fn file(tool: &str, path: &str) -> Event {
    call(tool, json!({"file_path": path}))
}

fn verdict(policy: &Policy, event: &Event) -> Verdict {
    Simulation::new(policy).step(event, &Supplied::default()).verdict
}

fn coding() -> &'static str {
    policy::starters::get("coding").unwrap().text
}

#[test]
fn each_part_that_asks_has_a_topic() {
    let on_windows = Event {
        cwd: Some(r"D:\app".into()),
        home: Some(r"C:\Users\dev".into()),
        ..file("Read", r"C:\Users\dev\notes\a\b.md")
    };
    let policy = Policy::parse("default: ask").unwrap();
    for (event, expected) in [
        (shell("git push origin main"), "program:git"),
        (shell("'/opt/my tools/zap' -x"), "program:zap"),
        (shell("zap"), "program:zap"),
        (shell("$(pick) a"), "program:…"),
        (shell("cd ../other/docs && ls"), "folder:~/src/other"),
        (file("Read", "/home/dev/src/other"), "folder:~/src/other"),
        (file("Read", "/home/dev/notes/a/b.md"), "folder:~/notes"),
        (file("Write", "/home/dev/.zshrc"), "folder:~"),
        (file("Write", "docs/a/b.md"), "folder:./docs"),
        (file("Write", "a.md"), "folder:."),
        (file("Read", "/etc/hosts"), "folder:/etc"),
        (file("Read", "/var/lib/a/b"), "folder:/var/lib"),
        (on_windows, "folder:~/notes"),
        (call("WebFetch", json!({"url": "https://a.example/b"})), "host:a.example"),
        (call("mcp__shop__refund", json!({})), "tool:mcp__shop__refund"),
        (shell("echo 'open"), "tool:Bash"),
    ] {
        let asked = verdict(&policy, &event).asked;
        let topics: Vec<_> =
            asked.iter().map(|it| Topic::of(&it.effect, (&event).into())).collect();
        assert!(topics.contains(&Topic::parse(expected).unwrap()), "{expected}: {topics:?}");
    }
}

fn remedy_for(source: &str, topic: &str, asked: &[Event], declined: &[Event]) -> Remedy {
    let policy = Policy::parse(source).unwrap();
    let prompts: Vec<_> =
        asked.iter().map(|event| Prompt { event, at: Default::default(), times: 1 }).collect();
    let draft =
        Draft { id: "main", source, policy: &policy, library: &Library::default(), includers: &[] };
    remedy(draft, &Topic::parse(topic).unwrap(), &prompts, &Vec::from_iter(declined))
}

/// With the changes made, `asked` and `allowed` pass, and `declined` and `stopped` do not.
#[track_caller]
fn assert_remedied(source: &str, topic: &str, [asked, declined, allowed, stopped]: [&[Event]; 4]) {
    let mut profile = yaml::parse(source).unwrap().to_json();
    let mut rules = profile["rules"].as_array().cloned().unwrap_or_default();
    let changes = remedy_for(source, topic, asked, declined).changes;
    for change in changes.clone() {
        match change.index {
            Some(index) => rules[index as usize] = change.rule,
            None => rules.push(change.rule),
        }
    }
    profile["rules"] = rules.into();
    let policy = Policy::parse(&profile.to_string()).unwrap();
    for (passes, events) in [(true, [asked, allowed]), (false, [declined, stopped])] {
        for event in events.concat() {
            let is_allowed = verdict(&policy, &event).decision == Decision::Allow;
            assert_eq!(is_allowed, passes, "{}\n{changes:#?}", event.arguments);
        }
    }
}

#[test]
fn the_default_gets_an_allow_for_the_folder_or_the_host() {
    let read = |path| file("Read", &format!("/home/dev/src/{path}"));
    let stopped =
        [read("third/a.md"), read("other/.env"), file("Write", "/home/dev/src/other/a.md")];
    let asked = ["other/a.md", "other/docs/b.md"].map(read);
    assert_remedied(
        coding(),
        "folder:~/src/other",
        [&asked, &[], &[read("other/c/d.rs")], &stopped],
    );

    let settings = [file("Read", "/home/dev/a.txt"), file("Read", "/home/dev/b.txt")];
    assert_remedied(
        coding(),
        "folder:~",
        [&settings, &[], &[], &[file("Read", "/home/dev/c.txt")]],
    );

    let fetch = |url| call("WebFetch", json!({"url": url}));
    let [asked, allowed, stopped] =
        ["https://a.example/a", "https://a.example/b", "https://b.example/a"].map(|it| [fetch(it)]);
    assert_remedied(coding(), "host:a.example", [&asked, &[], &allowed, &stopped]);
}

#[test]
fn a_folder_in_a_windows_home_stands_for_that_folder_in_each() {
    let read = |user: &str, name: &str| Event {
        cwd: Some(r"D:\app".into()),
        home: Some(format!(r"C:\Users\{user}")),
        ..file("Read", &format!(r"C:\Users\{user}\notes\{name}"))
    };
    let asked = [read("ana", "a.md"), read("ana", "b.md")];
    assert_remedied("default: ask", "folder:~/notes", [&asked, &[], &[read("ben", "c.md")], &[]]);
}

#[test]
fn an_ask_rule_gets_the_narrowest_exception() {
    let pushes = ["git push origin topic", "git push origin topic"].map(shell);
    let others =
        ["git push origin main", "git push origin topic --delete", "npm publish"].map(shell);
    assert_remedied(coding(), "program:git", [&pushes, &[], &[], &others]);
    let listed = "{default: allow, rules: [{command: git push, decision: ask}]}";
    assert_remedied(listed, "program:git", [&pushes, &[shell("git push")], &[], &others[..2]]);
    assert_eq!(remedy_for(listed, "program:git", &pushes, &[]).changes.len(), 1);

    let skills = [file("Write", ".claude/skills/a/SKILL.md")];
    let other = [file("Write", ".claude/skills/a/run.md")];
    assert_remedied(coding(), "folder:./.claude", [&skills, &[], &[], &other]);

    let whole = "{default: allow, rules: [{tool: Bash, decision: ask}]}";
    let others = ["make test > a", "make deploy"].map(shell);
    assert_remedied(whole, "program:make", [&[shell("make test")], &[], &[], &others]);

    let refund = |amount: u32| call("refund", json!({"amount": amount}));
    let large = "{default: allow, rules: [{match: {key: arguments.amount, gt: 5}, decision: ask}]}";
    let others = [refund(10), call("pay", json!({"amount": 7}))];
    assert_remedied(large, "tool:refund", [&[7, 9].map(refund), &[], &[1, 8].map(refund), &others]);
}

#[test]
fn nothing_is_lifted_from_a_deny_a_quorum_or_a_refusal() {
    let source = "default: allow\nrules:
- {name: never, command: git push origin main, decision: deny}
- {name: two, command: deploy, decision: ask, approvers: {group: ops, count: 2}}
- {name: pushes, command: hg push, decision: ask}";
    for (topic, line, rule) in
        [("program:git", "git push", "never"), ("program:deploy", "deploy a", "two")]
    {
        let remedy = remedy_for(source, topic, &[shell(line)], &[]);
        assert_eq!(
            (remedy.changes, Vec::from_iter(remedy.fixed_rules)),
            (vec![], vec![rule.to_owned()])
        );
    }
    let push = [shell("hg push")];
    let refused = remedy_for(source, "program:hg", &push, &push);
    assert_eq!((refused.changes, refused.refused), (vec![], 1));
    assert_eq!(remedy_for("default: ask", "program:python3", &[shell("python3")], &[]).changes, []);
    assert_eq!(remedy_for("default: allow", "program:hg", &push, &[]), Remedy::default());
}

#[test]
fn an_exception_frees_only_the_access_and_the_classes_that_were_seen() {
    let files = "{default: allow, rules: [{path: ['**/.env*', '!**/.env.x'], decision: ask}]}";
    let stopped = [file("Write", ".env.local"), shell("rm .env.local"), file("Read", ".env")];
    let allowed = [shell("cat .env.local"), file("Write", ".env.x")];
    assert_remedied(files, "folder:.", [&[file("Read", ".env.local")], &[], &allowed, &stopped]);

    let query = |sql: &str| call("mcp__db__query", json!({"sql": sql}));
    let tools = "{default: allow, rules: [{tool: 'mcp__*', decision: ask}]}";
    let (asked, stopped) = (["select 1", "select 2"].map(query), [query("drop table users")]);
    assert_remedied(tools, "tool:mcp__db__query", [&asked, &[], &[query("select 3")], &stopped]);

    let git = "{default: allow, rules: [{command: git, decision: ask}]}";
    let (asked, stopped) =
        (["git stash list", "git stash show"].map(shell), [shell("git stash clear")]);
    assert_remedied(git, "program:git", [&asked, &[], &[], &stopped]);

    let grave = "{default: allow, rules: [{does: [destroys, publishes], decision: ask}]}";
    let elsewhere = [shell("KUBECONFIG=prod.yaml kubectl delete pod web-1")];
    let asked = [shell("kubectl delete pod web-1")];
    assert_remedied(grave, "program:kubectl", [&asked, &[], &[], &elsewhere]);
}

#[test]
fn an_exception_keeps_a_command_with_consequences_to_its_options() {
    let asked = ["gh pr merge 12", "gh pr merge 13"].map(shell);
    let stopped = ["gh pr merge 14 --admin", "gh pr merge 14 -R other/prod", "gh pr merge --admin"];
    let allowed = [shell("gh pr merge 14")];
    assert_remedied(coding(), "program:gh", [&asked, &[], &allowed, &stopped.map(shell)]);

    let create = |rest: &str| shell(&format!("gh pr create --title {rest}"));
    let asked = ["'Fix a' --body A", "B --body 'Fix b'"].map(create);
    let (allowed, stopped) = ([create("C --body C")], [create("C --body C --repo other/prod")]);
    assert_remedied(coding(), "program:gh", [&asked, &[], &allowed, &stopped]);
}

#[test]
fn files_among_a_programs_settings_are_named_one_by_one() {
    let read = |path| file("Read", &format!("/home/dev/.aws/{path}"));
    let (asked, stopped) =
        (["config", "cli/alias"].map(read), ["credentials", "cli/cache/a"].map(read));
    assert_remedied("default: ask", "folder:~/.aws", [&asked, &[], &[], &stopped]);
}

#[test]
fn what_goes_on_asking_is_told() {
    let source = "{default: ask, rules: [{path: './**', decision: allow}, {command: git push, decision: ask}]}";
    let pushes = (0..6).map(|n| shell(&format!("git push origin b{n}")));
    let asked: Vec<_> = pushes.chain(["git status", "git status && zap"].map(shell)).collect();
    let remedy = remedy_for(source, "program:git", &asked, &[]);
    assert_eq!((remedy.asking, remedy.still_asking, remedy.changes[0].index), (8, 2, Some(1)));
    assert_eq!(Vec::from_iter(remedy.other_topics), ["zap"]);
}

#[test]
fn an_included_profile_gets_the_allow_that_its_includer_needs() {
    let source = "{default: allow, rules: [{command: hg push, decision: ask}]}";
    let mut library = Library::default();
    for (id, text) in [("base", source), ("team", "{default: deny, include: [base]}")] {
        library.profiles.insert(id.to_owned(), Profile::parse(text).unwrap().into());
    }
    let (policy, event) = (Policy::parse(source).unwrap(), shell("hg push"));
    let allows = |includers: &[String]| {
        let draft = Draft { id: "base", source, policy: &policy, library: &library, includers };
        let prompts = [Prompt { event: &event, at: Default::default(), times: 1 }];
        let changes = remedy(draft, &Topic::parse("program:hg").unwrap(), &prompts, &[]).changes;
        changes.iter().filter(|change| change.rule["decision"] == "allow").count()
    };
    assert_eq!((allows(&[]), allows(&["team".to_owned()])), (0, 1));
}
