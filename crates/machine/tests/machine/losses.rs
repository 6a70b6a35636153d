//! Which calls lose work, and which of those need a person.

use std::fs::File;

use policy::{Decision::*, Policy};
use serde_json::json;

use crate::support::{CODING, Project};

const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// A file that is too large to save, and takes no room.
fn add_huge(project: &Project, name: &str) {
    project.write(name, "");
    File::options().write(true).open(project.path(name)).unwrap().set_len(300 << 20).unwrap();
}

#[test]
fn build_output_needs_no_copy_and_being_ignored_is_no_sign_of_it() {
    let project = Project::with(&[
        (".gitignore", "target\nnode_modules\ndist\ncache\ndata\nother/target\n"),
        ("Cargo.toml", ""),
        ("package.json", "{}"),
    ]);
    for folder in
        ["target/debug", "node_modules/a", "dist", "cache", "data", "other/target", "build"]
    {
        add_huge(&project, &format!("{folder}/large"));
    }
    project.write_all(&[
        ("cache/CACHEDIR.TAG", TAG),
        ("data/CACHEDIR.TAG", ""),
        ("node_modules/a/test.key", ""),
    ]);
    project.expect(
        Allow,
        &[
            "rm -rf target",
            "rm -rf target/debug node_modules dist cache",
            "rm target/debug/large",
            "rm -rf missing",
        ],
    );
    assert!(project.store.all().is_empty());
    project.expect(Ask, &["rm -rf data", "rm -rf other/target", "rm -rf build", "git clean -fdx"]);
}

#[test]
fn what_git_holds_needs_no_copy() {
    let project = Project::with(&[("src/a.txt", "a"), ("b.txt", "b")]);
    let lines = [
        "rm -rf src",
        "rm b.txt",
        "echo > b.txt",
        "git reset --hard",
        "git clean -fd",
        "git checkout -- .",
        "git stash",
    ];
    project.expect(Allow, &lines);
    assert!(project.store.all().is_empty());
}

#[test]
fn what_cannot_be_saved_destroys_and_is_named() {
    let project = Project::with(&[("a.txt", "a")]);
    add_huge(&project, "data/large.bin");
    project.expect(
        Ask,
        &[
            "rm data/large.bin",
            "rm data/*",
            "mv a.txt data/large.bin",
            "cp a.txt data/large.bin",
            "echo > data/large.bin",
            "git clean -fd",
            "find . -name '*.bin' -delete",
            "mv data /tmp/data && rm -rf /tmp/data",
            "rm \"$1\"",
            "cat list | xargs rm",
            "mv a.txt \"$(cat name)\"",
        ],
    );
    project.expect(
        Allow,
        &[
            "echo >> data/large.bin",
            "mv data moved",
            "chmod +x data/large.bin",
            "git stash -u",
            "git clean -f",
        ],
    );
    let event = project.gather(&CODING, project.line("rm -r data"));
    let unsaved = event.machine.unwrap().unsaved.into_values().next().unwrap();
    assert_eq!(unsaved.files, [project.path("data/large.bin").to_str().unwrap()]);
    assert!(project.judge(&CODING, "rm -r data").reason.contains("over 256 MiB"));
    let write = project.call("Write", json!({"file_path": "data/large.bin", "content": ""}));
    assert_eq!(project.judge_event(&CODING, write).decision, Ask);
}

#[test]
fn a_copy_does_not_make_up_for_what_is_no_file() {
    let project = Project::with(&[("a.txt", "a")]);
    project.write("old a.txt.bak", "");
    project.expect(
        Ask,
        &[
            "find . -name '*.bak' | xargs rm",
            "find . -name '*.txt' | sed s/a/b/ | xargs rm",
            "git stash drop",
            "git branch -D old",
            "git checkout -B main HEAD~1",
            "git checkout -f -B main",
            "git reset --hard \"$1\"",
            "git reset --hard no-such-commit",
            "git stash pop && git reset --hard",
            "git --work-tree=.. reset --hard",
            "shred a.txt",
            "rm -rf .git",
            "rm -rf .",
        ],
    );
}

#[test]
fn a_rule_on_a_file_holds_when_a_folder_is_changed_around_it() {
    let project = Project::with(&[
        (".gitignore", ".env\n"),
        (".claude/settings.json", "{}"),
        ("api/a.txt", "a"),
    ]);
    project.write_all(&[
        ("api/.env", "KEY=1"),
        (".claude/settings.json", "{\"hooks\": {}}"),
        ("new/.mcp.json", "{}"),
    ]);
    project.expect(
        Deny,
        &[
            "rm -rf api",
            "git clean -fdx",
            "git reset --hard",
            "git checkout .",
            "cp -r new/. .",
            "find api -type f -delete",
        ],
    );
    project.expect(
        Allow,
        &[
            "mv api service",
            "git checkout -- api",
            "git clean -fdx -e .env -- api",
            "find api -name '*.txt' -delete",
        ],
    );
    project.expect(Ask, &["find api -type f -mtime +30 -delete"]);

    let policy =
        Policy::parse("{default: allow, rules: [{path: api/a.txt, decision: deny}]}").unwrap();
    assert_eq!(project.judge(&policy, "mv api service").decision, Deny);
}

#[test]
fn nothing_that_the_repository_names_runs_while_facts_are_gathered() {
    let project = Project::with(&[
        ("a.txt", "a"),
        (".gitattributes", "a.txt filter=a=b diff=x\nb.txt filter=c\n"),
        ("b.txt", "b"),
    ]);
    let spy = format!("touch {}", project.home.join("ran").display());
    project.write("../spy", &format!("#!/bin/sh\n{spy}\n"));
    project.run("chmod +x ../spy && for hook in post-index-change reference-transaction; do cp ../spy .git/hooks/$hook; done");
    for name in [
        "core.fsmonitor",
        "filter.a=b.clean",
        "filter.c.process",
        "diff.x.textconv",
        "diff.external",
        "core.pager",
    ] {
        project.run(&format!("git config '{name}' ~/spy"));
    }
    project.run("git config filter.c.required true && echo -n A > a.txt && echo -n B > b.txt");
    project.expect(
        Allow,
        &[
            "git reset --hard",
            "rm a.txt b.txt",
            "git checkout main -- .",
            "git grep a",
            "git clean -f",
        ],
    );
    assert!(!project.home.join("ran").exists());
    assert_eq!(project.store.all().len(), 3);
    project.run("git status || true");
    assert!(project.home.join("ran").exists());
}

#[test]
fn a_full_store_refuses_a_save_and_evicts_only_what_has_expired() {
    let mut project = Project::with(&[]);
    project.store.max_bytes = 100 << 10;
    project.write("notes.txt", &"a".repeat(60 << 10));
    project.expect(Allow, &["rm notes.txt"]);
    let verdict = project.judge(&CODING, "rm notes.txt");
    assert!(verdict.decision == Ask && verdict.reason.contains("full"), "{}", verdict.reason);
    let first = project.store.all().remove(0).id;

    project.store.max_age = std::time::Duration::ZERO;
    project.expect(Allow, &["rm notes.txt"]);
    assert!(matches!(&project.store.all()[..], [only] if only.id != first));
}

#[test]
fn no_profile_lets_a_call_into_the_store() {
    let project = Project::with(&[]);
    project.write("notes.txt", "a");
    let policy = Policy::parse("default: allow").unwrap();
    assert_eq!(project.judge(&policy, "rm notes.txt").decision, Allow);
    project.run("ln -s ~/.config/countersign/state shortcut");
    for line in [
        "cat ~/.config/countersign/state/undo/*/pack",
        "cat ~/.conf*/*/*/*/*/pack",
        "echo > shortcut/undo/a",
        "cd ~/.config/countersign/state && rm -r undo",
        "rm -rf ~/.config",
        "rm -rf ~/.c*",
        "mv ~/.config/countersign /tmp/a",
        "grep -r a ~/.config",
        "grep -R a .",
    ] {
        assert_eq!(project.judge(&policy, line).decision, Deny, "{line}");
    }
    for line in ["ls ~/.config/countersign/state/undo", "rm -rf ~/.config/other", "grep -r a ."] {
        assert_eq!(project.judge(&policy, line).decision, Allow, "{line}");
    }
}

#[test]
fn another_repository_in_the_tree_is_at_stake_only_where_git_goes_into_it() {
    let project = Project::with(&[("a.txt", "a"), (".gitignore", ".env\n")]);
    project.run(
        "git clone -q . ../library && git -c protocol.file.allow=always submodule -q add ../library sub
        git commit -qm Library && echo work > sub/a.txt
        git init -q nested && git worktree add -q trees/w",
    );
    project.write("api/.env", "KEY=1");
    project.expect(Allow, &["git clean -fd", "git stash -u", "git clean -fdx -e .env"]);
    project.expect(
        Ask,
        &[
            "git clean -ffd",
            "git rm -f sub",
            "git submodule foreach git reset --hard",
            "git submodule foreach 'rm a.txt'",
        ],
    );
}
