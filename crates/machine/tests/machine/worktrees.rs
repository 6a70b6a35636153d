//! Every worktree of the repository is part of the project.

use policy::{Decision::*, Policy};
use serde_json::json;

use crate::support::{CODING, Project};

#[test]
fn a_sibling_worktree_is_part_of_the_project() {
    let project = Project::with(&[("a.txt", "a")]);
    project.run("git worktree add -q ../fix && git clone -q . ../other");
    project.expect(Allow, &["cat ../fix/a.txt", "cd ../fix && echo b > b.txt && make test"]);
    project.expect(Ask, &["cat ../other/a.txt", "cat ../fixes/a.txt"]);
    project.expect(Deny, &["cat ../fix/.env"]);

    let mut from_sibling = project.call("Read", json!({"file_path": project.path("a.txt")}));
    from_sibling.cwd = project.path("../fix").canonicalize().unwrap().to_str().map(Into::into);
    assert_eq!(project.judge_event(&CODING, from_sibling).decision, Allow);
}

#[test]
fn a_rule_on_the_project_holds_in_each_worktree() {
    let project = Project::with(&[("a.txt", "a")]);
    project.run("git worktree add -q ../fix && git worktree add -q .trees/inner");
    let policy = Policy::parse("{default: allow, rules: [{path: ./prod/**, decision: deny}]}");
    for line in ["cat ../fix/prod/a", "cat .trees/inner/prod/a"] {
        assert_eq!(project.judge(policy.as_ref().unwrap(), line).decision, Deny, "{line}");
    }
}

#[test]
fn a_project_in_a_subfolder_has_only_that_folder_of_the_others() {
    let mut project = Project::with(&[("web/a.txt", "a"), ("api/b.txt", "b")]);
    project.run("git worktree add -q ../fix");
    project.root.push("web");
    project.expect(Allow, &["cat ../../fix/web/a.txt"]);
    project.expect(Ask, &["cat ../../fix/api/b.txt"]);
}

#[test]
fn a_folder_that_does_not_point_back_is_no_worktree() {
    let project = Project::with(&[]);
    project.run("git worktree add -q ../fix && git init -q ../private");
    project.write(".git/worktrees/made-up/gitdir", "../../../../private/.git\n");
    project.expect(Ask, &["cat ../private/a.txt"]);
}
