//! What is offered for a call that asks, and what a grant covers.

use countersign_policy::Event;
use countersign_policy::grant::{GrantTarget, offers};
use serde_json::json;

use super::{call, effects, read, shell};

fn offered(event: &Event) -> Vec<String> {
    offers(event, effects(event).needing_allow()).iter().map(GrantTarget::to_string).collect()
}

fn covers(grant: serde_json::Value, event: &Event) -> bool {
    let grant: GrantTarget = serde_json::from_value(grant).unwrap();
    effects(event).needing_allow().all(|effect| grant.covers(event, effect))
}

#[test]
fn the_offer_is_the_narrowest_that_is_useful() {
    let cases: &[(Event, &[&str])] = &[
        (shell("git -C web push -u origin main"), &["run `git push`"]),
        (shell("timeout 60 npm install left-pad"), &["run `npm install`"]),
        (shell("npm run build -- --watch"), &["run `npm run build`"]),
        (shell("docker compose -f dev.yml up -d"), &["run `docker compose up`"]),
        (shell("python3 scripts/version.py --short"), &["run `python3 scripts/version.py`"]),
        (shell("python3 -m pytest tests"), &["run `python3 -m pytest`"]),
        (shell("rm -r 'old [1]'"), &[r#"run `rm -r "old \[1\]"`"#]),
        (shell("mystery deploy --now"), &["run `mystery deploy`"]),
        (shell("./scripts/release.sh 1.2"), &["run `/home/dev/project/scripts/release.sh`"]),
        (shell("for f in a.txt b.txt *.md; do wc -l \"$f\"; done"), &["run `wc`"]),
        (shell("cd ../other && make test"), &["run `make test`", "read /home/dev/other/**"]),
        (shell("ls > /tmp/a.txt"), &["write /tmp/a.txt", "run `ls`"]),
        (shell("cat /var/log/*.log"), &["run `cat`", "read /var/log/*.log"]),
        (read("/data/a/f.txt"), &["read /data/a/**"]),
        (read("/home/dev/notes.txt"), &["read /home/dev/notes.txt"]),
        (read("/home/dev/.aws/sso.json"), &["read /home/dev/.aws/sso.json"]),
        (
            call("WebFetch", json!({"url": "https://Blog.example.com/a"})),
            &["contact blog.example.com"],
        ),
        (call("mcp__notes__save", json!({})), &["call mcp__notes__save"]),
    ];
    for (event, expected) in cases {
        assert_eq!(offered(event), *expected, "{}", event.arguments);
    }
}

#[test]
fn nothing_is_offered_where_no_grant_could_apply() {
    for line in [
        "$RUNNER test",
        "git $ACTION",
        "FOO=1 npm test",
        "git -c a=b status",
        "echo 'unclosed",
        "rm \"$X\"",
        "> $OUT",
    ] {
        assert_eq!(offered(&shell(line)), [""; 0], "{line}");
    }
}

#[test]
fn a_grant_covers_what_an_allow_rule_would() {
    let directory = json!({"path": "/data/a/**", "access": "read"});
    assert!(covers(directory.clone(), &read("/data/a/b/c")));
    assert!(!covers(directory.clone(), &read("/data/a/../b")));
    assert!(!covers(directory, &call("Write", json!({"file_path": "/data/a/b"}))));
    assert!(covers(json!({"command": "git push"}), &shell("env CI=1 git -C web push origin")));
    assert!(!covers(json!({"command": "git push"}), &shell("./git push")));
    assert!(covers(json!({"tool": "Bash"}), &shell("ls")));
    assert!(!covers(json!({"tool": "Bash"}), &shell("ls 'unclosed")));
    assert!(!covers(json!({"command": "!git"}), &shell("ls")));
}

#[test]
fn a_grant_names_exactly_one_target() {
    for grant in
        [json!({}), json!({"command": "ls", "path": "/a"}), json!({"host": "a", "access": "read"})]
    {
        let error = serde_json::from_value::<GrantTarget>(grant).unwrap_err();
        assert!(error.to_string().contains("exactly one"), "{error}");
    }
    let target = GrantTarget::Path { path: "/a".to_owned(), access: None };
    assert_eq!(serde_json::to_value(target).unwrap(), json!({"path": "/a"}));
}
