use policy::{Decision::*, Policy};

use crate::support::{CODING, Project};

pub const RUN: &str = r#"#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
source ./lib.sh
unused() { rec unused; }
verbose=false
while [[ $# -gt 0 && $1 == -* ]]; do verbose=true; shift; done
if $verbose; then rec verbose; fi
case "${1:-help}" in
  test) shift; check "$@" ;;
  deploy|ship) rec deploy; exec ./inner "$1" ;;
  *) rec usage; exit 0 ;;
esac
"#;

#[test]
fn what_is_judged_is_what_the_shell_runs() {
    let project =
        Project::with(&[("bin/lib.sh", "check() { rec check \"$@\"; }\nother() { rec other; }\n")]);
    project.write_script("bin/run.sh", RUN);
    project.write_script("bin/inner", "rec inner \"$1\"\n");
    project.agrees(&[
        "bin/run.sh",
        "./bin/run.sh test a b",
        "bash -e bin/run.sh ship",
        "cd bin && ./run.sh deploy",
        ". bin/inner c",
    ]);
    assert!(
        project.judged("bin/run.sh -v test").is_superset(&project.recorded("bin/run.sh -v test"))
    );
}

#[test]
fn a_deny_holds_through_scripts_however_they_are_saved() {
    let text = b"#!/bin/sh\r\n# caf\xe9\r\ngit push \\\r\n  --force\r\n";
    let project = Project::with(&[
        ("Makefile", "t:\n\t./a.sh\n"),
        ("a.py", "#!/usr/bin/python3\ncat .env\n"),
    ]);
    std::fs::write(project.path("a.sh"), text).unwrap();
    project.expect(Deny, &["./a.sh", "sh a.sh", "source a.sh", "make", "./a.py; bash a.py"]);
    project.expect(Allow, &["./a.py", "bash -n a.sh", "cat a.sh", "./missing.sh"]);
    let reason = project.judge(&CODING, "make t").reason;
    assert!(reason.ends_with("`make t` runs `git push --force` (a.sh:3)."), "{reason}");
}

#[test]
fn no_secret_is_sent() {
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let project = Project::with(&[
        (".env", "A=hidden; ls"),
        ("settings.sh", "export A=hidden\nB='also hidden' # why\n"),
        ("private/a.sh", "echo hidden"),
        (
            "a.sh",
            &format!(
                ". .env; . settings.sh; . link.sh\nDB_PASSWORD=hidden\nrec {token}\ngit push -f"
            ),
        ),
        (
            "Makefile",
            "API_TOKEN = hidden123\nexport DB_PASSWORD = hidden\nt:\n\trec $(API_TOKEN)\nu:\n\techo hidden\n",
        ),
        ("justfile", "api_token := 'hidden123'\nt:\n  rec {{api_token}}\n"),
        ("package.json", r#"{"scripts": {"a": "rec a", "b": "echo hidden"}}"#),
    ]);
    project.run("ln -s .env link.sh");
    for line in ["./a.sh", "bash .env", "make t", "just", "npm run a"] {
        let sent = project.sent(line);
        assert!(
            sent.contains("tasks") && !sent.contains("hidden") && !sent.contains(&token),
            "{sent}"
        );
    }
    project.expect(Deny, &["./a.sh"]);

    let policy =
        Policy::parse("{default: allow, rules: [{path: private/**, decision: ask}]}").unwrap();
    let facts = project.gather(&policy, project.line("sh private/a.sh")).machine.unwrap();
    assert_eq!(
        facts.tasks["bash private/a.sh"].unread.as_deref(),
        Some("private/a.sh may hold secrets")
    );
}
