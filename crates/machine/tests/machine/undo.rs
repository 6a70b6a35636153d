//! What an allowed call loses comes back.

use std::{
    ffi::OsStr,
    fs,
    os::unix::{ffi::OsStrExt, fs::PermissionsExt},
};

use countersign_machine::Restoration;
use policy::Decision::Allow;
use serde_json::json;

use crate::support::{CODING, Project};

fn project() -> Project {
    let project = Project::with(&[
        (".gitignore", "*.log\n"),
        ("a", "committed"),
        ("docs/b.md", "committed"),
        ("quiet", "committed"),
    ]);
    project.run("git switch -qc other && echo theirs > notes.txt && git add -A && git commit -qm Notes && git switch -q main");
    project.write_all(&[
        ("a", "changed"),
        ("docs/b.md", "changed"),
        ("notes.txt", "mine"),
        ("drafts/deep/c.txt", "c"),
        ("run.log", "log"),
    ]);
    project.run("git update-index --assume-unchanged quiet && echo changed > quiet");
    project
}

/// Every name, kind, mode and content in the worktree.
fn snapshot(project: &Project) -> String {
    project
        .run("find . -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort")
}

fn undo(project: &Project, id: &str) -> Option<String> {
    let saved = project.store.all().into_iter().find(|saved| saved.id == id).unwrap();
    Restoration::of(&saved).unwrap().run(&project.store).unwrap().map(|overwritten| overwritten.id)
}

/// Judges and runs one of the test's own lines, and gives its copy's id.
fn run_allowed(project: &Project, line: &str) -> String {
    project.expect(Allow, &[line]);
    project.run(line);
    project.store.all().first().unwrap_or_else(|| panic!("{line} saved nothing")).id.clone()
}

#[test]
fn each_way_to_lose_work_is_undone() {
    for line in [
        "rm -f notes.txt",
        "rm * 2>/dev/null; true",
        "rm -rf drafts docs run.log",
        "rm quiet",
        "tmp=$(mktemp) && sort notes.txt a > \"$tmp\" && mv \"$tmp\" notes.txt",
        "sort a > notes.txt.$$ && mv notes.txt.$$ notes.txt",
        "git diff --output=notes.txt",
        "git archive -o notes.txt HEAD docs",
        "for f in *.txt *.log; do rm \"$f\"; done",
        "mv a notes.txt",
        "mv a notes.txt && mv run.log notes.txt",
        "cp docs/b.md notes.txt",
        "cp -t docs source/*",
        "cp -r source/. docs",
        "ln -sf a notes.txt",
        "git show HEAD:a > a",
        "sort a > ../app/sorted && mv sorted notes.txt",
        "echo | tee notes.txt",
        "sed -i s/mine/yours/ notes.txt",
        "grep -rl mine --include='*.txt' . | xargs sed -i s/mine/yours/",
        "truncate -s 0 run.log",
        "find . -name '*.txt' -delete",
        "find . -name deep -prune -exec rm -r {} +",
        "find . -name '*.log' | xargs rm",
        "mv notes.txt drafts && rm -r drafts",
        "python3 -c \"import shutil; shutil.rmtree('drafts')\"",
        "git checkout -- a",
        "git checkout docs",
        "cd docs && git restore .",
        "git checkout other -- notes.txt",
        "git checkout -f other",
        "cd docs && git reset --hard",
        "git reset --hard other",
        "git rm -f a",
        "git clean -f",
        "git clean -fdx",
        "git clean -fX",
        "git stash",
        "git stash push -u -m later",
    ] {
        let project = project();
        project.write("source/b.md", "other");
        let before = snapshot(&project);
        let id = run_allowed(&project, line);
        assert_ne!(snapshot(&project), before, "{line}");
        undo(&project, &id);
        assert_eq!(snapshot(&project), before, "{line}");
    }
}

#[test]
fn a_tool_that_replaces_a_file_saves_it() {
    let project = project();
    let patch = "*** Begin Patch\n*** Delete File: notes.txt\n*** End Patch";
    for (tool, arguments) in [
        ("Write", json!({"file_path": "notes.txt", "content": "new"})),
        ("Delete", json!({"file_path": "notes.txt"})),
        ("apply_patch", json!({"command": patch})),
    ] {
        assert_eq!(project.judge_event(&CODING, project.call(tool, arguments)).decision, Allow);
        project.write("notes.txt", "new");
        undo(&project, &project.store.all()[0].id);
        assert_eq!(project.run("cat notes.txt"), "mine", "{tool}");
    }
}

#[test]
fn modes_links_large_files_and_odd_names_come_back() {
    let project = project();
    project.write(OsStr::from_bytes(b"drafts/\xff\n -*"), "odd");
    project.write("drafts/large", &"0123456789".repeat(20_000));
    project.run("cd drafts && mkdir -m 750 empty && chmod 751 large && chmod 400 deep/c.txt && ln -s nowhere broken && ln -s ../docs up");
    project.run("touch -d 2020-01-02 drafts/large");
    let before = snapshot(&project);
    let id = run_allowed(&project, "rm -rf drafts");
    let mode = |entry: walkdir::DirEntry| entry.metadata().unwrap().permissions().mode() & 0o077;
    assert!(
        walkdir::WalkDir::new(&project.store.folder)
            .into_iter()
            .flatten()
            .all(|entry| mode(entry) == 0)
    );
    undo(&project, &id);
    assert_eq!(snapshot(&project), before);
    assert_eq!(project.run("date -r drafts/large +%F"), "2020-01-02\n");
}

#[test]
fn newer_work_is_saved_before_it_is_overwritten() {
    let project = project();
    let before = snapshot(&project);
    let id = run_allowed(&project, "rm -rf notes.txt drafts a");
    project.write_all(&[
        ("a", "newer"),
        ("notes.txt/inside", "a folder now"),
        ("../elsewhere/deep/c.txt", "not the project's"),
    ]);
    project.run("ln -s ../elsewhere drafts");
    let overwritten = undo(&project, &id).unwrap();
    assert_eq!(snapshot(&project), before);
    assert_eq!(project.run("cat ../elsewhere/deep/c.txt"), "not the project's");
    undo(&project, &overwritten);
    assert_eq!(
        project.run("cat a notes.txt/inside; readlink drafts"),
        "newera folder now../elsewhere\n"
    );
}

#[test]
fn a_version_that_was_only_staged_comes_back_too() {
    let project = project();
    project.run("git add a notes.txt && echo later > a");
    let id = run_allowed(&project, "git reset --hard");
    undo(&project, &id);
    assert_eq!(project.run("git show :a; cat a notes.txt"), "changedlater\nmine");
}

#[test]
fn a_restore_that_was_cut_short_can_be_run_again() {
    let project = project();
    let before = snapshot(&project);
    let id = run_allowed(&project, "rm -rf notes.txt drafts");
    project.write_all(&[("drafts/deep/c.txt", "c"), (".countersign-undo", "mi")]);
    fs::create_dir(project.store.folder.join("partial-left")).unwrap();
    assert_eq!(undo(&project, &id), None);
    assert_eq!(snapshot(&project), before);
    project.store.forget_expired();
    assert_eq!(project.store.folder.read_dir().unwrap().count(), 1);
}

/// The files that the copy for `line` has, which is not run.
fn saved_for(project: &Project, line: &str) -> String {
    let _ = fs::remove_dir_all(&project.store.folder);
    project.expect(Allow, &[line]);
    project.run(&format!("grep -rhoa 'work in [a-z]*' {:?} | sort -u", project.store.folder))
}

#[test]
fn what_is_lost_on_the_side_is_saved() {
    let project = Project::with(&[
        (".gitignore", "local.json\n"),
        ("a", "committed"),
        ("package.json", r#"{"scripts": {"clean": "ls -d scr* | xargs rm -rf"}}"#),
    ]);
    project.run(
        "git switch -qc other && echo theirs | tee a > local.json && git add -f a local.json
        git commit -qm Theirs && git switch -q main && echo ours > a && git commit -qam Ours",
    );
    project.write_all(&[("local.json", "work in local"), ("scratch/n", "work in scratch")]);
    for (line, lost) in [
        ("git checkout other", "local"),
        ("git switch other", "local"),
        ("git merge other", "local"),
        ("curl -sSLo scratch/n https://docs.rs", "scratch"),
        ("curl --output-dir scratch -o n https://docs.rs", "scratch"),
        ("npm run clean", "scratch"),
    ] {
        assert_eq!(saved_for(&project, line), format!("work in {lost}\n"), "{line}");
    }
    project.run("! git rebase other && echo work in resolution > a");
    for line in ["git rebase --abort", "git rebase --skip", "git merge --abort"] {
        assert_eq!(saved_for(&project, line), "work in resolution\n", "{line}");
    }
}
