//! Rules on `machine.repository` and `machine.branch`.

use policy::{Decision::*, Policy};
use serde_json::json;

use crate::support::Project;

fn policy(default: &str, rule: &str) -> Policy {
    let test = "match: {key: machine.repository, eq: github.com/acme/payments}";
    Policy::parse(&format!("{{default: {default}, rules: [{{{rule}, {test}}}]}}")).unwrap()
}

#[test]
fn a_repository_has_one_name_however_its_remote_is_spelt() {
    let (project, policy) = (Project::with(&[]), policy("allow", "decision: deny"));
    project.write("../.ssh/config", "Host github-work\r\n  HostName github.com\r\n");
    project.run("git config url.git@github.com:acme/.insteadOf acme: && git remote add a https://example.com/a/b");
    project.run("git config url./srv/mirror/.insteadOf git://github.com/");
    for url in [
        "git@github.com:acme/payments.git",
        "github.com:/acme/payments",
        "ssh://git@github.com:22/acme/payments.git/",
        "ssh://git@ssh.github.com:443/acme/payments",
        "https://ann:to/k@en@GitHub.com:443/Acme/Payments.git",
        "git@github-work:acme/payments.git",
        "acme:payments",
        "git://github.com/acme/payments",
    ] {
        project.run(&format!("git config remote.origin.url '{url}'"));
        let machine = project.gather(&policy, project.line("ls")).machine.unwrap();
        assert_eq!(machine.repository.as_deref(), Some("github.com/acme/payments"), "{url}");
    }
}

#[test]
fn a_rule_for_a_repository_holds_from_elsewhere_and_not_in_another() {
    let mut project = Project::with(&[("a.txt", "a")]);
    project.run("git clone -q . ../payments && git -C ../payments remote set-url origin git@github.com:acme/payments");
    project.run("git remote add origin git@github.com:acme/web && ln -s ../payments link");
    let (changes, whole) = (
        policy("allow", "does: [edits, publishes], decision: deny"),
        policy("allow", "decision: deny"),
    );
    for line in [
        "cd ../payments && git push",
        "git -C ../payments commit",
        "sed -i s/a/b/ link/a.txt",
        "echo > ../payments/new/b",
    ] {
        assert_eq!(
            [&changes, &whole].map(|it| project.judge(it, line).decision),
            [Deny; 2],
            "{line}"
        );
    }
    let edit = project.call("Edit", json!({"file_path": project.path("../payments/a.txt")}));
    assert_eq!(project.judge_event(&changes, edit).decision, Deny);
    for line in ["git push", "cat ../payments/a.txt && git push", "cd .. && touch a"] {
        assert_eq!(project.judge(&changes, line).decision, Allow, "{line}");
    }

    project.root = project.home.join("payments");
    assert_eq!(project.judge(&changes, "git -C ../app push").decision, Allow);
    assert_eq!(project.judge(&changes, "cd .. && npm publish").decision, Deny);
    let allowing = policy("ask", "decision: allow");
    assert_eq!(project.judge(&allowing, "git push").decision, Allow);
    assert_eq!(project.judge(&allowing, "git push; git -C ../app push").decision, Ask);

    project.root = project.home.clone();
    assert_eq!(project.judge(&whole, "ls").decision, Allow);
    project.write("payments/.git/config", "[broken");
    assert_eq!(project.judge(&changes, "touch payments/a").decision, Ask);
}
