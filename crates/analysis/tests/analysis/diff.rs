use countersign_analysis::{Diff, Direction};
use policy::Policy;

use super::confirmed_diff;

fn between(old: &str, new: &str) -> Diff {
    let parse = |text| Policy::parse(text).unwrap_or_else(|errors| panic!("{errors:?}\n{text}"));
    confirmed_diff(&parse(old), &parse(new))
}

/// In `template`, `<<old>><<new>>` marks an edit that loosens. Undoing it must tighten.
#[track_caller]
fn loosens(template: &str) -> Diff {
    let (head, rest) = template.split_once("<<").unwrap();
    let (old, rest) = rest.split_once(">><<").unwrap();
    let (new, tail) = rest.split_once(">>").unwrap();
    let (old, new) = (format!("{head}{old}{tail}"), format!("{head}{new}{tail}"));
    let (forward, back) = (between(&old, &new), between(&new, &old));
    let all = |diff: &Diff, direction| {
        !diff.items.is_empty() && diff.items.iter().all(|it| it.direction == direction)
    };
    assert!(all(&forward, Direction::Loosening) && forward.loosens(), "{template}\n{forward:#?}");
    assert!(all(&back, Direction::Tightening) && !back.loosens(), "{template}\n{back:#?}");
    forward
}

#[track_caller]
fn rules_loosen(default: &str, rules: &str) -> Diff {
    loosens(&format!("default: {default}\nrules: [{rules}]"))
}

#[test]
fn an_edited_selector_is_shown() {
    for rule in [
        "{command: <<git log>><<git>>, decision: allow}",
        "{command: {run: make<<, exact: true>><<>>}, decision: allow}",
        "{command: {run: deploy now, flags: ['<<-f|--force>><<-f>>']}, decision: deny}",
        "{command: {run: rm, flags: [-r<<>><<, -f>>]}, decision: deny}",
        "{command: {run: helm, args: ['<<prod*>><<prod-*>>']}, decision: deny}",
        "{command: [git<<, '!git push'>><<>>], decision: allow}",
        "{path: './src/<<*>><<**>>', decision: allow}",
        "{path: ['./**', '!<<**>><<.>>/*.lock'], decision: allow}",
        "{path: '**/*.{pem<<,key>><<,crt,key.old>>}', access: read, decision: ask}, {path: ['./**/*.key'], decision: allow}",
        "{path: '~/a/[a-<<c>><<d>>]', decision: allow}",
        "{path: ./a<<, access: read>><<>>, decision: allow}",
        "{path: ./a<<, tool: write_file>><<>>, decision: allow}",
        "{host: [a.com<<>><<, '*.a.com'>>], decision: allow}",
        "{tool: ['mcp__db__*'<<, '!*drop*'>><<>>], decision: allow}",
        "{action: [backend<<>><<, routine>>], decision: allow}",
    ] {
        rules_loosen("ask", rule);
    }
}

#[test]
fn a_selector_that_is_added_or_removed_is_shown() {
    for rules in [
        "{command: curl<<>><<, tool: Bash>>, decision: deny}",
        "{host: a.com<<>><<, tool: [WebFetch, Bash]>>, decision: deny}",
        "{path: ~/a<<>><<, tool: [Read, Write, Bash]>>, decision: deny}",
        "{path: ~/a, tool: Bash<<>><<, access: read>>, decision: deny}",
        "{tool: Read<<>><<, path: './**'>>, decision: deny}",
        "{tool: t, action: <<[tool_call, backend]>><<tool_call>>, decision: deny}",
        "{command: curl, tool: Bash, decision: deny}<<, {command: curl, decision: ask}>><<>>",
    ] {
        rules_loosen("allow", rules);
    }
    rules_loosen("ask", "{command: ls<<, tool: Bash>><<>>, decision: allow}");
    rules_loosen("ask", "{host: a.com<<, tool: WebFetch>><<>>, decision: allow}");
}

#[test]
fn each_class_and_each_access_is_shown() {
    for class in policy::Class::ALL {
        rules_loosen("allow", &format!("<<{{does: {class}, decision: deny}}>><<>>"));
    }
    for access in ["read", "write", "list", "use", "delete", "remote"] {
        rules_loosen(
            "allow",
            &format!("<<{{path: /srv/a, access: {access}, decision: deny}}>><<>>"),
        );
    }
    for rule in [
        "{does: [publishes<<, reveals>><<>>], decision: deny}",
        "{command: kubectl, does: [reveals<<, destroys>><<>>], decision: deny}",
        "{command: aws ec2, does: destroys, decision: <<deny>><<ask>>}",
        "{command: git reset, does: destroys, decision: <<deny>><<ask>>}",
        "{command: helm<<>><<, does: destroys>>, decision: deny}",
        "{does: publishes<<>><<, command: '!git push'>>, decision: deny}",
        "{tool: 'mcp__github__*', does: [reveals<<, destroys>><<>>], decision: deny}",
        "{path: /srv/a, access: ['!list'<<>><<, '!use'>>], decision: deny}",
        "{path: /srv/a, access: [read<<>><<, '!remote'>>], decision: deny}",
    ] {
        rules_loosen("allow", rule);
    }
    rules_loosen("ask", "{command: gh, does: [reads<<>><<, publishes>>], decision: allow}");
}

#[test]
fn a_change_to_what_a_program_or_a_tool_does_is_shown() {
    for settings in [
        "programs: {<<>><<shipit: {subcommands: {status: reads}}>>}",
        "programs: {shipit: {subcommands: {status: reads, sync: <<publishes>><<reads>>}}}",
        "programs: {shipit: {does: reads, flags: --now<<, cases: [{with: --now, does: publishes}]>><<>>}}",
        "tools: {pay: {does: <<publishes>><<reads>>}}",
        "tools: {<<>><<query: {sql: arguments.text}>>}",
    ] {
        loosens(&format!("default: ask\n{settings}\nrules: [{{does: reads, decision: allow}}]"));
    }
}

#[test]
fn an_edited_condition_is_shown() {
    for condition in [
        "{key: arguments.n, gt: <<500>><<500.25>>}",
        "{key: arguments.n, <<gte>><<gt>>: 5}",
        "{key: context.env, member: [a<<, b>><<>>]}",
        "{key: arguments.q, regex: '(?i)\\b(drop<<|truncate>><<>>)\\s+table'}",
        "{key: arguments.q, regex: '^id-\\d{<<2>><<3>>,}$'}",
        "{key: arguments.p, path_prefix: /srv<<>><</a>>}",
        "{all: [{key: arguments.q, prefix: a}, {key: arguments.q, contains: b}<<>><<, {key: arguments.z, exists: true}>>]}",
        "{not: {key: arguments.to, glob: '*@<<a.com>><<*>>'}}",
        "{key: arguments.to, some: {key: n, lt: <<3>><<2>>}}",
        "{key: agent.name, member: [a<<, b>><<>>]}",
        "{key: repeats, gte: <<2>><<3>>}",
    ] {
        rules_loosen("allow", &format!("{{tool: t, match: {condition}, decision: deny}}"));
    }
}

#[test]
fn an_edit_that_shows_only_where_another_rule_applies_is_shown() {
    for rules in [
        "{command: git status, decision: allow}<<, {command: {run: git, flags: [-v]}, decision: ask}>><<>>",
        "{command: sort, decision: allow}<<, {path: '**', access: write, decision: ask}>><<>>",
        "{path: './**', decision: allow}<<, {path: '~/**', decision: ask}>><<>>",
        "{command: [{run: 'tag v*', exact: true}<<, {run: '!tag', args: ['*:*']}>><<>>], decision: allow}",
        "{command: [{run: rm, flags: [-r]}, '!rm -r'], decision: <<deny>><<allow>>}",
        "{path: './src/**', decision: allow}<<, {path: '**/*.lock', decision: ask}>><<>>",
        "{command: cat, decision: allow}<<, {path: '**/.env', decision: ask}>><<>>",
        "{command: curl, decision: allow}<<, {host: a.com, decision: ask}>><<>>",
        "{path: ['**', '!./docs/a/**'], decision: deny}<<>><<, {path: './**', decision: allow}>>",
        "{match: {not: {key: context.ok, eq: 1}}, decision: deny}<<>><<, {tool: t, decision: allow}>>",
    ] {
        rules_loosen("ask", rules);
    }
}

#[test]
fn a_limit_is_shown_with_the_calls_before_it() {
    let found = rules_loosen("allow", "{tool: t, over: {max: <<2>><<3>>}, decision: deny}");
    assert_eq!(found.items[0].steps.len(), 2);
    rules_loosen("allow", "{tool: t, over: {max: 2, per: <<day>><<session>>}, decision: deny}");
    rules_loosen("allow", "{tool: t<<>><<, over: {sum: arguments.n, max: 9}>>, decision: ask}");
    let capped = "{tool: t, match: {key: arguments.n, gt: 300}, decision: deny}";
    rules_loosen(
        "allow",
        &format!(
            "{capped}, {{tool: t, over: {{sum: arguments.n, max: <<1000>><<1001>>}}, decision: deny}}"
        ),
    );
    assert!(
        rules_loosen("ask", "{tool: t, over: {max: <<1>><<2>>}, decision: deny}").items[0]
            .steps_accepted
    );
}

#[test]
fn labels_and_state_are_shown_with_the_steps_that_write_them() {
    let profile = "default: allow
labels: {trust: {values: [clean, tainted], initial: clean, monotonic: increasing}}
rules:
  - {action: tool_result, host: '*', set_labels: {trust: tainted}}
  - {tool: forget, set_labels: {trust: clean}}
  - {tool: send, match: {key: labels.trust, eq: tainted}, update_state: {increment: {sent: 2}}}
  - {tool: pay, match: {key: state.sent, gt: 5}, decision: deny}";
    for (old, new) in [
        ("host: '*'", "host: a.com"),
        ("decision: deny", "decision: ask"),
        ("gt: 5", "gt: 6"),
        ("sent: 2", "sent: 1"),
        (", monotonic: increasing", ""),
    ] {
        let found = loosens(&profile.replace(old, &format!("<<{old}>><<{new}>>")));
        assert!(!found.items[0].steps.is_empty());
    }
    loosens(&profile.replace("initial: clean", "initial: <<tainted>><<clean>>"));
}

#[test]
fn checks_are_shown_with_their_results() {
    for check in [
        "{evaluator: e, decisions: {'true': <<deny>><<ask>>, 'false': allow}}",
        "{evaluator: e, decisions: {'true': allow}, min_probability: <<0.9>><<0.8>>}",
        "{evaluator: e, decisions: {'true': allow}, fallback: <<deny>><<ask>>}",
    ] {
        assert!(
            rules_loosen("allow", &format!("{{tool: t, check: {check}}}")).items[0]
                .checks
                .contains_key("e")
        );
    }
    rules_loosen("deny", "{tool: t, decision: allow}<<, {check: {program: p}}>><<>>");
}

#[test]
fn settings_rewrites_and_quorums_are_behaviour() {
    loosens("default: <<deny>><<ask>>");
    loosens("default: ask\ninteractive: <<false>><<true>>");
    loosens(
        "default: ask\nharmless_env: [<<>><<MY_*>>]\nrules: [{command: shipit, decision: allow}]",
    );
    loosens(
        "default: allow\nstrict_paths: <<true>><<false>>\nrules: [{path: ~/a, decision: deny}]",
    );
    loosens(
        "default: allow\ntools: {<<save: {write: arguments.to}>><<>>}\nrules: [{path: ~/a, decision: deny}]",
    );
    rules_loosen("allow", "{action: tool_result, rewrite: {redact: [secrets<<, emails>><<>>]}}");
    rules_loosen("allow", "{tool: t, decision: ask, approvers: {group: g, count: <<2>><<1>>}}");
    rules_loosen("allow", "{tool: t, decision: ask<<>><<, escalate: {after: 5m, to: g}>>}");
    rules_loosen("allow", "{tool: t, decision: ask, escalate: {after: <<5m>><<1m>>, to: g}}");
    rules_loosen("allow", "{tool: t, decision: deny<<>><<, shadow: true>>}");
}

#[test]
fn equality_is_claimed_only_when_it_is_proved() {
    let old = "default: ask\nrules: [{name: a, command: git, decision: allow}, {tool: t, decision: deny}]";
    let reordered = "default: ask # same\nrules: [{tool: t, decision: deny, reason: No.}, {name: b, command: git, decision: allow}]";
    assert!(between(old, reordered).proved_equal);
    let redundant = between(old, &old.replace("command: git", "command: [git, git log]"));
    assert!(redundant.items.is_empty() && !redundant.proved_equal);
    assert_eq!(redundant.summary(), "no difference found");

    let set = |value: u8| format!("{{tool: t, rewrite: {{set: {{arguments.n: {value}}}}}}}");
    let ordered = |a, b| format!("default: allow\nrules: [{}, {}]", set(a), set(b));
    assert_eq!(between(&ordered(1, 2), &ordered(2, 1)).summary(), "1 difference: 1 other");
}

#[test]
fn loosening_comes_first() {
    let found = between(
        "default: ask\nrules: [{name: r, command: [ls, make], decision: allow}]",
        "default: ask\nrules: [{name: r, command: [ls, tox], decision: allow}]",
    );
    let summaries: Vec<_> = found.items.iter().map(|item| item.summary.as_str()).collect();
    assert_eq!(summaries, ["run `tox`: ask becomes allow", "run `make`: allow becomes ask"]);
    assert_eq!(found.items[0].rule.as_deref(), Some("r"));
}

#[test]
fn opening_an_ask_to_the_terminal_or_to_members_grants_loosens() {
    let opened = loosens("default: ask\nask_at: <<queue>><<both>>");
    assert!(format!("{opened:?}").contains("it can now be answered at the terminal"));
    loosens("default: ask\nask_at: <<terminal>><<both>>");
    loosens("default: allow\nask_at: <<queue>><<terminal>>\nrules: [{command: rm, decision: ask}]");
    rules_loosen("allow", "{tool: t, decision: ask<<>><<, ask_at: terminal>>}");
    loosens("default: ask\nask_at: both\nrules: [<<{tool: t, decision: ask, ask_at: queue}>><<>>]");
    loosens("default: ask\nmember_grants: <<session>><<project>>");
}
