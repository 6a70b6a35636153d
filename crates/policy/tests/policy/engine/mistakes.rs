//! What a bad profile is told.

use countersign_policy::{Policy, Profile};

use super::*;

/// Each case is the text after `default: ask`, its code, the text that is marked, and part of the
/// message or the help.
#[track_caller]
fn refused(cases: &[(&str, &str, &str, &str)]) {
    for (rest, code, marked, says) in cases {
        let text = format!("default: ask\n{rest}\n");
        let error = only_mistake(&text);
        assert_eq!((error.code.as_str(), &text[error.span.range()]), (*code, *marked), "{rest}");
        assert!(error.to_string().contains(says), "{rest}: {error}");
        assert!(error.value.is_some(), "{rest}");
    }
}

/// Like [`refused`], for the keys of one rule.
#[track_caller]
fn rule_refused(cases: &[(&str, &str, &str, &str)]) {
    for (rule, code, marked, says) in cases {
        refused(&[(&format!("rules: [{{{rule}}}]"), code, marked, says)]);
    }
}

#[test]
fn a_mistake_has_its_value_line_column_and_likely_fix() {
    let error = only_mistake("default: ask\nrules:\n  - name: é\n    decison: allow\n");
    assert_eq!(
        serde_json::to_value(error).unwrap(),
        json!({
            "code": "unsupported_rule_key", "message": "a rule has no key `decison`", "value": "decison",
            "line": 4, "column": 5, "start": 37, "end": 44, "help": "did you mean `decision`?",
        })
    );
}

#[test]
fn the_default_is_required_and_must_be_a_decision() {
    for text in ["default: maybe", "default:", "default: [ask]", "rules: []"] {
        assert_eq!(only_mistake(text).code.as_str(), "invalid_default", "{text}");
    }
    assert_eq!(only_mistake("defualt: ask").help.unwrap(), "did you mean `default`?");
}

#[test]
fn a_profile_must_be_a_mapping() {
    for text in ["", "# nothing\n", "[]", "ask"] {
        assert_eq!(only_mistake(text).code.as_str(), "invalid_profile", "{text}");
    }
}

#[test]
fn bad_top_level_keys_are_refused() {
    refused(&[
        ("rulez: []", "unsupported_profile_key", "rulez", "did you mean `rules`?"),
        ("programs: {a: raeds}", "invalid_profile", "a", "`raeds` is not one of"),
        ("default: deny", "invalid_profile", "default", "already on line 1"),
        ("version: 2", "invalid_profile", "2", "must be 1"),
        ("rules: {a: b}", "invalid_profile", "{a: b}", "must be a list"),
        ("rules: [allow]", "invalid_profile", "allow", "must be a mapping"),
        ("ask_timeout: 0s", "invalid_profile", "0s", "more than zero"),
        ("ask_timeout: soon", "invalid_profile", "soon", "`10m`"),
        ("interactive: no", "invalid_profile", "no", "`true` or `false`"),
        ("tools: {save: {writes: arguments.path}}", "invalid_profile", "writes", "`write`?"),
        ("tools: {save: {write: path}}", "invalid_profile", "path", "`arguments.path`"),
        ("tools: {Bash: {}}", "invalid_profile", "{}", "must be a mapping such as"),
        ("labels: {a: {values: [x], initial: y}}", "invalid_profile", "y", "no value `y`"),
        (
            "labels: {a: {monotonic: increasing}}",
            "invalid_profile",
            "{monotonic: increasing}",
            "needs `values`",
        ),
        (
            "rules: [{name: a, feedback: x}, {name: 'a', feedback: y}]",
            "invalid_profile",
            "'a'",
            "two rules",
        ),
    ]);
}

#[test]
fn bad_selectors_are_refused() {
    rule_refused(&[
        ("decision: deny, action: 5", "invalid_rule_action", "5", "must be a name"),
        ("decision: deny, action: []", "invalid_rule_action", "[]", "empty list"),
        ("decision: deny, tool: ", "invalid_profile", "", "is empty"),
        ("decision: deny, path: []", "invalid_profile", "[]", "empty list"),
        ("decision: deny, command: ls, path: ./a", "invalid_profile", "path", "cannot have both"),
        ("decision: deny, access: read", "invalid_profile", "access", "needs a `path`"),
        ("decision: deny, command: “git push”", "invalid_profile", "“git push”", "straight quotes"),
        ("decision: deny, command: {run: rm, flag: -r}", "invalid_profile", "flag", "`flags`?"),
        ("decision: deny, tool: [a, '!']", "invalid_profile", "'!'", "empty"),
        ("decision: deny, over: {max: -1}", "invalid_profile", "-1", "0 or more"),
        (
            "decision: deny, over: {max: 1, per: week}",
            "invalid_profile",
            "week",
            "`session`, `day`",
        ),
    ]);
}

#[test]
fn bad_matches_are_refused() {
    for (condition, marked, says) in [
        ("5", "5", "must be \"*\" or a mapping"),
        ("{}", "{}", "empty mapping"),
        ("{key: arguments.a}", "arguments.a", "no operator"),
        ("{eq: 1}", "eq", "needs a `key`"),
        ("{key: arguments.a, equals: 1}", "equals", "`eq`?"),
        ("{key: argumnets.a, eq: 1}", "argumnets.a", "`arguments`?"),
        ("{key: amount, eq: 1}", "amount", "`arguments.amount`"),
        ("{key: 'arguments.a[0]', eq: 1}", "'arguments.a[0]'", "`some`"),
        ("{key: agent.nme, eq: 1}", "agent.nme", "`name`?"),
        ("{key: arguments.a, gt: '5'}", "'5'", "must be a number"),
        ("{key: arguments.a, member: 5}", "5", "must be a list"),
        ("{key: arguments.a, prefix: 5}", "5", "quotes"),
        ("{key: arguments.a, regex: '('}", "'('", "unclosed group"),
        ("{key: arguments.a, regex: '(a{999}){999}'}", "'(a{999}){999}'", "too large"),
        ("{any: []}", "[]", "empty list"),
    ] {
        rule_refused(&[(
            &format!("decision: deny, match: {condition}"),
            "invalid_match",
            marked,
            says,
        )]);
    }
}

#[test]
fn a_rule_does_one_valid_thing() {
    rule_refused(&[
        ("tool: Bash", "invalid_rule_action", "{tool: Bash}", "does nothing"),
        ("decision: alow", "invalid_rule_action", "alow", "`allow`?"),
        ("decision: deny, check: {program: p}", "invalid_rule_action", "check", "cannot have both"),
        ("decision: deny, reason: [a]", "invalid_reason", "[a]", "must be text"),
        (
            "decision: deny, reason: Stop, think first",
            "unsupported_rule_key",
            "think first",
            "comma",
        ),
        ("decision: deny, match: {key: labels.level, gte: 1}", "invalid_match", "gte", "`member`"),
        ("decision: deny, grantable: true", "invalid_profile", "grantable", "only for"),
        ("decision: deny, escalate: {after: 5m, to: a}", "invalid_profile", "escalate", "only for"),
        ("decision: ask, escalate: {after: soon, to: a}", "invalid_profile", "soon", "`10m`"),
        ("decision: ask, ask_timeout: 0", "invalid_profile", "0", "more than zero"),
        ("decision: ask, approvers: {group: a, count: 0}", "invalid_profile", "0", "from 1"),
        (
            "decision: ask, approvers: {group: a}, grantable: true",
            "invalid_profile",
            "grantable",
            "no grant",
        ),
        (
            "decision: ask, form: {type: array}",
            "invalid_profile",
            "{type: array}",
            "invalid `form`",
        ),
        ("rewrite: {set: {tool: x}}", "invalid_profile", "tool", "only `arguments` or `content`"),
        ("rewrite: {redact: secrts}", "invalid_profile", "secrts", "`secrets`?"),
        (
            "rewrite: {program: p, remove: arguments.a}",
            "invalid_profile",
            "remove",
            "cannot have both",
        ),
        ("update_state: {increment: {n: a}}", "invalid_profile", "{n: a}", "numbers"),
    ]);
}

#[test]
fn bad_evaluator_checks_are_refused() {
    for (keys, marked, says) in [
        ("decisions: {true: deny}, min_probability: 0", "0", "above 0"),
        ("decisions: {true: deny}, min_probability: 1.1", "1.1", "at most 1"),
        ("decisions: {true: deny}, fallback: allow", "allow", "`ask`, `deny`"),
        ("decisions: {}", "{}", "empty mapping"),
    ] {
        rule_refused(&[(
            &format!("check: {{evaluator: e, {keys}}}"),
            "invalid_profile",
            marked,
            says,
        )]);
    }
}

#[test]
fn all_mistakes_are_reported_at_once_in_order() {
    let text = "default: perhaps\nrules:\n  - tool: *Bash\n    decision: deny\n    decision: ask\n  - path: !x\n    reason: 5\n";
    let lines: Vec<_> =
        Profile::parse(text).unwrap_err().iter().map(|error| error.span.line).collect();
    assert_eq!(lines, [1, 3, 5, 6, 7]);
}

#[test]
fn limits_are_named() {
    let rule = "- {feedback: a}\n";
    let laughs: String =
        (1..30).map(|n| format!("  a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    for (text, says) in [
        (format!("#{}", "x".repeat(4 << 20)), "4 MiB"),
        (format!("rules:\n{}", rule.repeat(20_001)), "20000 rules"),
        (format!("metadata: {{a: {}{}}}", "[".repeat(70), "]".repeat(70)), "64 deep"),
        (format!("metadata: {}", "[".repeat(100_000)), "64 deep"),
        (format!("metadata:\n  a0: &a0 x\n{laughs}"), "aliases expand"),
        (format!("rules: [{{rewrite: {{redact: '(?i){}'}}}}]", r"[\s\S]".repeat(99)), "too large"),
    ] {
        let error = only_mistake(&format!("default: ask\n{text}"));
        assert!(error.message.contains(says), "{error}");
    }
    let braces =
        format!("- {{match: {{key: tool, glob: '{}'}}, feedback: a}}\n", "{a,b}".repeat(6));
    let errors =
        Policy::parse(&format!("default: ask\nrules:\n{}", braces.repeat(1600))).unwrap_err();
    assert!(errors[0].message.contains("100000 patterns"), "{}", errors[0]);
    let many =
        Policy::parse(&format!("default: ask\nrules:\n{}", "- 1\n".repeat(5000))).unwrap_err();
    assert_eq!(many.len(), 501);
}
