//! Changes and warnings that depend on where a command lands, or on its repository.

use countersign_analysis::{Direction, lint};
use policy::{Decision, Policy};

use super::confirmed_diff;

fn parse(rules: &str) -> Policy {
    Policy::parse(&format!("default: allow\nrules: [{rules}]")).unwrap()
}

#[test]
fn a_change_that_needs_facts_is_shown_with_them() {
    let asking = "{does: publishes, target: {context: prod}, decision: ask}";
    let in_payments =
        "{command: npm, match: {key: machine.repository, eq: a.com/a/pay}, decision: deny}";
    for template in [
        "{command: git push, target: {branch: [main<<, 'release/*'>><<>>]}, decision: deny}",
        "{command: git push<<>><<, target: {branch: main}>>, decision: deny}",
        "{command: git, target: {branch: <<main>><<master>>}, decision: deny}",
        "{target: {branch: ['*'<<>><<, '!agent/*'>>]}, decision: deny}",
        "{does: destroys, target: {context: '<<prod*>><<prod-*>>'}, decision: deny}",
        "{command: helm, target: {context: prod<<>><<, namespace: shop>>}, decision: deny}",
        "{does: [<<reveals, >><<>>publishes], target: {account: prod}, decision: deny}",
        "{target: {workspace: live, account: [a<<, b>><<>>]}, decision: deny}",
        "{does: publishes, target: {database: 'prod.example/<<*>><<shop>>'}, decision: deny}",
        "{does: publishes, match: {key: machine.repository, glob: 'a.com/a/<<*>><<pay>>'}, decision: deny}",
        "{command: git commit, match: {key: machine.branch, member: [main<<, next>><<>>]}, decision: deny}",
        "{command: make<<>><<, match: {key: machine.branch, exists: true}>>, decision: deny}",
        &format!("{asking}, {{command: [a<<, kubectl delete pod a>><<>>], decision: ask}}"),
        &format!("{in_payments}, {{command: [a<<, npm publish>><<>>], decision: ask}}"),
    ] {
        let (head, rest) = template.split_once("<<").unwrap();
        let (old, rest) = rest.split_once(">><<").unwrap();
        let (new, tail) = rest.split_once(">>").unwrap();
        let [old, new] = [old, new].map(|edit| parse(&format!("{head}{edit}{tail}")));
        let found = confirmed_diff(&old, &new);
        let shown = found.items.iter().any(|item| {
            item.direction == Direction::Loosening
                && item.new.decision == Decision::Allow
                && item.event.machine.is_some()
        });
        assert!(shown, "{template}\n{found:#?}");
        let back = confirmed_diff(&new, &old);
        assert!(back.items.iter().any(|it| it.direction == Direction::Tightening), "{template}");
    }
}

#[test]
fn the_summary_of_a_change_names_its_facts() {
    let found = confirmed_diff(
        &parse(""),
        &parse("{command: git push, target: {branch: main}, decision: deny}"),
    );
    assert!(found.items[0].summary.contains("on the branch main"), "{found:#?}");
}

#[test]
fn a_rule_hides_another_only_where_its_target_covers_that_ones() {
    for (stricter, milder, expected) in [
        ("{branch: 'release/*'}", ", target: {branch: release/1}", "never_effective"),
        ("{context: prod}", ", target: {context: prod, namespace: a}", "never_effective"),
        ("{branch: main}", "", ""),
        ("{branch: main}", ", target: {branch: [main, next]}", ""),
        ("{branch: ['*', '!agent/*']}", ", target: {branch: agent/a}", ""),
        ("{context: prod, namespace: a}", ", target: {context: prod}", ""),
        ("{context: prod}", ", target: {account: prod}", ""),
        ("{branch: [main, '!m*']}", "", "never_effective"),
    ] {
        let rules = format!(
            "{{does: publishes, target: {stricter}, decision: deny}}, {{does: publishes{milder}, decision: ask}}"
        );
        let codes = Vec::from_iter(lint(&parse(&rules), None).iter().map(|it| it.code.as_str()));
        assert_eq!(codes.join(" "), expected, "{rules}");
    }
}
