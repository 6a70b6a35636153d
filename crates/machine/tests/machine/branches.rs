//! The branch that a command lands on, in real repositories.

use std::{collections::BTreeSet, sync::LazyLock};

use policy::{Decision, Decision::*, Policy, TargetKey};
use proptest::{
    sample::{select, subsequence},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};

use crate::support::Project;

static PROTECTED: LazyLock<Policy> = LazyLock::new(|| {
    let rule = "{command: [git push, git commit], target: {branch: main}, decision: deny}";
    Policy::parse(&format!("{{default: allow, rules: [{rule}]}}")).unwrap()
});

/// On `feature`, with two remotes that have an earlier commit on each branch.
fn project() -> Project {
    let project = Project::with(&[("README", "a"), ("src/a.txt", "a")]);
    project.run(
        "git branch feature && git branch release/1 && git tag v1
        for remote in origin fork; do
          git init -q --bare ../$remote.git && git remote add $remote ../$remote.git
          git push -q $remote --all && git push -q $remote main:only-there
        done
        git commit -q --allow-empty -m Second && git branch -f release/1
        git checkout -qB feature && git branch -qu origin/feature",
    );
    project
}

#[track_caller]
fn expect(project: &Project, decision: Decision, lines: &[&str]) {
    for line in lines {
        let verdict = project.judge(&PROTECTED, line);
        assert_eq!(verdict.decision, decision, "{line}: {}", verdict.reason);
    }
}

#[test]
fn a_push_lands_on_the_branch_that_is_checked_out_by_then() {
    let project = project();
    let harmless =
        ["git push", "git push origin HEAD", "git push origin $(git branch --show-current)"];
    expect(&project, Allow, &harmless);
    expect(
        &project,
        Deny,
        &["git push --all", "git checkout main && git push", "git checkout - && git push"],
    );
    project.run("git checkout -q main && git pack-refs --all && rm README");
    expect(&project, Deny, &harmless);
    expect(
        &project,
        Deny,
        &[
            "git checkout README && git push",
            "git checkout src && git commit",
            "git checkout feature; git push",
        ],
    );
    expect(
        &project,
        Allow,
        &[
            "git checkout feature && git push",
            "git checkout only-there && git push",
            "git checkout v1 && git commit",
            "git branch new && git checkout new && git push",
            "git switch -c new && cd src && git commit && git push -u origin HEAD",
        ],
    );
    project.run("git checkout -q --detach");
    expect(&project, Allow, &["git commit", "git push"]);
    expect(&project, Deny, &["git push origin HEAD:main"]);
}

#[test]
fn each_folder_has_its_own_branch() {
    let project = project();
    project.run("git worktree add -q ../tree main && git clone -qb main . ../other && ln -s ../other/src link");
    project.run("git init -qb main --ref-format=reftable nested || git init -qb main nested");
    let elsewhere = [
        "git -C ../tree push",
        "cd ../other/src && git push",
        "git -C link push",
        "git -C nested commit",
    ];
    expect(&project, Deny, &elsewhere);
    expect(
        &project,
        Deny,
        &["git --git-dir ../other/.git push", "git checkout -b a && git -C ../other push"],
    );
    expect(
        &project,
        Allow,
        &[
            "git -C ../other checkout main && git push",
            "git worktree add -b a ../new && cd ../new && git push",
        ],
    );
    expect(
        &project,
        Ask,
        &["git clone . ../new && cd ../new && git push", "git -C ../origin.git push"],
    );
}

#[test]
fn a_rebase_that_has_stopped_is_still_on_its_branch() {
    let project = project();
    project.run("git checkout -q main && ! git rebase -x false HEAD~1");
    expect(&project, Deny, &["git rebase --continue && git push -f"]);
}

#[test]
fn settings_that_cannot_be_read_make_a_maybe() {
    let project = project();
    project.write(".git/config", "[broken");
    expect(&project, Ask, &["git push", "git push origin feature"]);
    expect(&project, Deny, &["git push origin main"]);
}

#[test]
fn only_what_the_call_needs_is_gathered() {
    let project = project();
    project.run("git config branch.feature.pushRemote https://ann:hunter2@example.com/a/b.git");
    let facts = |line| *project.gather(&PROTECTED, project.line(line)).machine.unwrap();
    assert!(facts("git status && ls").repositories.is_empty());
    assert!(facts("git commit").repositories.values().map(|it| it.partial).eq([true]));
    let pushing = facts("git push");
    assert!(pushing.repositories.values().all(|it| !it.partial && it.branches.is_none()));
    assert_eq!(pushing.branch.as_deref(), Some("feature"));
    assert!(!serde_json::to_string(&pushing).unwrap().contains("hunter2"));
}

#[test]
fn every_branch_that_git_would_push_is_a_target() {
    const SETTINGS: &[&str] = &[
        "push.default upstream",
        "push.default matching",
        "push.default current",
        "push.default nothing",
        "branch.feature.merge refs/heads/main",
        "branch.feature.remote fork",
        "branch.feature.pushRemote fork",
        "remote.pushDefault fork",
        "remote.origin.push HEAD:refs/heads/main",
        "remote.origin.push refs/heads/feature:refs/heads/release/1",
        "remote.fork.push refs/heads/*:refs/heads/mine/*",
        "remote.fork.push HEAD",
        "remote.fork.mirror true",
    ];
    const PUSHES: &[&str] = &[
        "",
        "",
        "",
        "origin",
        "fork",
        "origin HEAD",
        "fork @",
        "origin feature",
        "fork feature",
        "origin +refs/heads/feature",
        "origin main release/1",
        "origin HEAD:main",
        "origin :",
        "--all",
        "fork +feature:heads/main",
        "origin :only-there",
        "-d origin only-there",
        "--mirror",
        "--tags",
        "origin tag v1",
        "origin 'refs/heads/*'",
        "origin 'refs/heads/release/*:refs/heads/old/*'",
        "--prune origin 'refs/heads/*:refs/heads/*'",
        "--repo=fork",
        "origin 'refs/*:refs/*'",
    ];
    let project = project();
    let config = std::fs::read_to_string(project.path(".git/config")).unwrap();
    let cases = std::env::var("PROPTEST_CASES").map_or(150, |cases| cases.parse().unwrap());
    let mut runner = TestRunner::new_with_rng(
        Config { cases, failure_persistence: None, ..Config::default() },
        TestRng::deterministic_rng(RngAlgorithm::ChaCha),
    );
    let strategy = (
        subsequence(SETTINGS, 0..4),
        select(PUSHES),
        select(&["stored", "stored", "-c", "line"][..]),
    );
    let result = runner.run(&strategy, |(settings, push, how)| {
        project.write(".git/config", &config);
        let each =
            |form: &dyn Fn(&str) -> String| String::from_iter(settings.iter().map(|it| form(it)));
        let stores = each(&|it| format!("git config {}' && ", it.replace(' ', " '")));
        let start = match how {
            "-c" => format!("git {}", each(&|it| format!("-c '{}' ", it.replace(' ', "=")))),
            "line" => format!("{stores}git "),
            _ => project.run(&format!("{stores}true")) + "git ",
        };
        let line = format!("{start}push --dry-run --porcelain {push}");
        let effects = effects::analyse(
            &project.gather(&PROTECTED, project.line(&line)),
            PROTECTED.settings(),
        );
        let targets =
            effects.iter().filter_map(|it| it.summary().target.remove(&TargetKey::Branch));
        let judged: BTreeSet<_> = targets.flatten().collect();

        let output = project.shell(&line).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let changed =
            printed.lines().filter_map(|row| row.split('\t').nth(1)?.split_once(":refs/heads/"));
        let pushed: BTreeSet<_> = changed.map(|(_, branch)| branch.to_owned()).collect();
        assert!(
            judged.contains("*") || pushed.is_subset(&judged),
            "{line}: {pushed:?}, not {judged:?}"
        );
        // A setting that the line adds counts beside the earlier one, and a forced name beside its mapping.
        let is_exact = output.status.success()
            && how != "line"
            && !push.contains("+refs")
            && !judged.contains("*");
        assert!(!is_exact || pushed == judged, "{settings:?} {line}: {pushed:?}, not {judged:?}");
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_line_that_switches_back_lands_where_it_came_from() {
    let project = project();
    expect(
        &project,
        Allow,
        &["git checkout main && git pull && git checkout - && git push -u origin HEAD"],
    );
    expect(&project, Deny, &["git switch main && git switch -c fix && git switch - && git push"]);
    expect(&project, Ask, &["git checkout main && gh pr checkout 1 && git checkout - && git push"]);
}
