//! Selectors and operators.

use countersign_policy::{
    Agent, Cause,
    Decision::{Allow, Ask, Deny},
    Event, LIFECYCLE_ACTIONS, Library, Policy, Simulation,
    Truth::{self, Maybe, No, Yes},
    Verdict,
};
use serde_json::{Value, json};

use super::*;

fn truth_for(condition: &str, event: &Event) -> Truth {
    match decision(&rules("allow", &[&format!("match: {condition}, decision: deny")]), event) {
        Allow => No,
        Ask => Maybe,
        Deny => Yes,
    }
}

/// Tests `arguments.x` with `operator`, for each value.
#[track_caller]
fn operator(operator: &str, cases: &[(Value, Truth)]) {
    let condition = format!("{{key: arguments.x, {operator}}}");
    for (value, truth) in cases {
        let event = Event::tool_call("t", json!({"x": value}));
        assert_eq!(truth_for(&condition, &event), *truth, "{operator} on {value}");
    }
    assert_eq!(
        truth_for(&condition, &Event::tool_call("t", json!({}))),
        No,
        "{operator} on nothing"
    );
}

#[test]
fn an_agent_without_a_profile_is_allowed_anything() {
    let policy = Policy::unprofiled(&Library::default()).unwrap();
    for event in [bash("rm -rf $X"), event(json!({"action": "backend"})), Event::default()] {
        assert_eq!(decision(&policy, &event), Allow);
    }
}

#[test]
fn a_missing_profile_denies() {
    let verdict = Verdict::unknown_profile("gone");
    assert_eq!(verdict.decision, Deny);
    assert!(verdict.reason.contains("unknown policy profile"));
}

#[test]
fn a_later_deny_beats_an_allow_for_everything() {
    let policy = rules(
        "deny",
        &[
            "action: '*', match: '*', decision: allow",
            "action: backend, match: {key: context.backend, eq: codex}, decision: deny, reason: Not codex.",
        ],
    );
    let backend =
        |name| verdict(&policy, &event(json!({"action": "backend", "context": {"backend": name}})));
    assert_eq!((backend("codex").decision, backend("codex").reason.as_str()), (Deny, "Not codex."));
    assert_eq!(backend("gemini").decision, Allow);
}

#[test]
fn custom_actions_get_the_default_unless_a_rule_names_them() {
    let one = rules("deny", &["action: backend, decision: allow"]);
    let all = rules("deny", &["action: '*', decision: allow"]);
    let others = rules("deny", &["action: '!backend', decision: allow"]);
    for action in ["backend", "command", "routine", "memory_write", "compaction", "orchestrator"] {
        let event = event(json!({"action": action}));
        let expected =
            if action == "backend" { (Allow, Cause::Rule) } else { (Deny, Cause::Default) };
        assert_eq!((decision(&one, &event), verdict(&one, &event).cause), expected, "{action}");
        assert_eq!(decision(&all, &event), Allow);
        assert_ne!(decision(&others, &event), expected.0);
    }
}

#[test]
fn lifecycle_actions_and_calls_without_effects_pass_unless_a_rule_objects() {
    let strict = policy("default: deny");
    let objecting = rules("allow", &["action: '*', decision: deny"]);
    let lifecycle =
        LIFECYCLE_ACTIONS.map(|action| Event { action: Some(action.into()), ..bash("ls") });
    let housekeeping = event(json!({"tool": "TodoWrite", "client": "claude-code"}));
    for event in lifecycle.into_iter().chain([housekeeping, bash("true")]) {
        assert_eq!(
            (decision(&strict, &event), decision(&objecting, &event)),
            (Allow, Deny),
            "{event:?}"
        );
    }
}

#[test]
fn exists_holds_for_false_but_not_through_a_non_object() {
    operator("exists: true", &[(json!(false), Yes), (Value::Null, Yes)]);
    let event = Event::tool_call("t", json!({"text": "a", "list": [1], "a.b": {"c": 0}}));
    for (key, truth) in [
        ("arguments.text.more", No),
        ("arguments.list.0", No),
        ("arguments.a.b.c", No),
        ("[arguments, a.b, c]", Yes),
        ("content", No),
    ] {
        assert_eq!(truth_for(&format!("{{key: {key}, exists: true}}"), &event), truth, "{key}");
        assert_eq!(truth_for(&format!("{{key: {key}, exists: false}}"), &event), !truth, "{key}");
    }
}

#[test]
fn numbers_are_equal_by_value_and_never_to_text() {
    let cases =
        [(json!(1), Yes), (json!(1.0), Yes), (json!("1"), No), (json!(true), No), (json!(3), No)];
    operator("eq: 1", &cases);
    operator("member: [1, 2]", &cases);
    operator("eq: {a: [1.0]}", &[(json!({"a": [1]}), Yes), (json!({"a": [1], "b": 2}), No)]);
    let big = 9_007_199_254_740_993_u64;
    operator(&format!("eq: {big}"), &[(json!(big), Yes), (json!(big - 1), No)]);
}

#[test]
fn text_operators_heed_case_and_are_unsure_of_other_types() {
    for test in ["prefix: 'git '", "contains: 'git l'", "glob: 'git *'", "regex: '^git\\s'"] {
        operator(
            test,
            &[
                (json!("git log a/b"), Yes),
                (json!("Git log"), No),
                (json!(["git log"]), Maybe),
                (json!(5), Maybe),
                (Value::Null, Maybe),
            ],
        );
    }
}

#[test]
fn number_operators_are_unsure_of_other_types() {
    for (test, [below, at, above]) in [
        ("gt", [No, No, Yes]),
        ("gte", [No, Yes, Yes]),
        ("lt", [Yes, No, No]),
        ("lte", [Yes, Yes, No]),
    ] {
        let cases = [
            (json!(499.99), below),
            (json!(500.0), at),
            (json!(501), above),
            (json!("900"), Maybe),
        ];
        operator(&format!("{test}: 500"), &cases);
    }
    operator("gte: 1, lt: 5", &[(json!(0), No), (json!(1), Yes), (json!(5), No)]);
}

#[test]
fn path_prefix_compares_whole_normalised_segments() {
    operator(
        "path_prefix: /srv/secret",
        &[
            (json!("/srv/x/../secret/a"), Yes),
            (json!("\\srv\\secret\\a"), Yes),
            (json!("/../srv//./secret"), Yes),
            (json!("/srv/secrets"), No),
            (json!("/srv/secret/../open"), No),
            (json!("~/a"), Maybe),
        ],
    );
    operator(
        "path_prefix: ./",
        &[(json!("a/b"), Yes), (json!("a/../../b"), No), (json!("/a"), No)],
    );
    let relative = call("t", json!({"x": "../../home/dev/.ssh/key"}));
    assert_eq!(truth_for("{key: arguments.x, path_prefix: ~/.ssh}", &relative), Yes);
}

#[test]
fn some_and_every_test_the_items_of_a_list() {
    operator(
        "some: {gt: 5}",
        &[(json!([1, 9]), Yes), (json!([]), No), (json!([1, "9"]), Maybe), (json!(9), Maybe)],
    );
    operator(
        "every: {key: to, glob: '*@a.com'}",
        &[
            (json!([{"to": "x@a.com"}]), Yes),
            (json!([{"to": "x@a.com"}, {}]), No),
            (json!([]), Yes),
        ],
    );
}

#[test]
fn all_any_and_not_follow_kleene_logic() {
    let event = Event::tool_call("t", json!({"n": 1}));
    let tests =
        [("{key: arguments.n, eq: 2}", No), ("{key: arguments.n, prefix: a}", Maybe), ("'*'", Yes)];
    for (left, a) in tests {
        assert_eq!(truth_for(&format!("{{not: {left}}}"), &event), !a);
        for (right, b) in tests {
            assert_eq!(truth_for(&format!("{{all: [{left}, {right}]}}"), &event), a.min(b));
            assert_eq!(truth_for(&format!("{{any: [{left}, {right}]}}"), &event), a.max(b));
        }
    }
}

#[test]
fn a_maybe_never_allows_and_other_rules_take_it_as_yes() {
    let unsure = "match: {key: arguments.n, lt: 5}";
    let policy = rules(
        "deny",
        &[
            &format!("{unsure}, decision: allow"),
            &format!("{unsure}, decision: ask"),
            &format!("{unsure}, feedback: noted"),
        ],
    );
    let verdict = verdict(&policy, &call("t", json!({"n": "1"})));
    assert_eq!((verdict.decision, verdict.cause), (Deny, Cause::Default));
    assert_eq!(verdict.feedback, ["noted"]);
}

#[test]
fn rules_see_the_agent() {
    let policy = rules(
        "deny",
        &[
            "match: {all: [{key: agent.name, eq: ci}, {key: agent.owner, eq: admin}]}, decision: allow",
        ],
    );
    let agent = Agent { name: "ci".into(), owner: Some("admin".into()), groups: Vec::new() };
    assert_eq!(
        step(&mut Simulation::new(&policy).with_agent(agent), &bash("ls")).verdict.decision,
        Allow
    );
    assert_eq!(decision(&policy, &bash("ls")), Deny);
}

#[test]
fn an_event_meets_the_rules_for_its_tool_in_order() {
    let policy = rules("allow", &["tool: 'Bash*', feedback: first", "tool: '*', feedback: second"]);
    assert_eq!(verdict(&policy, &bash("ls")).feedback, ["first", "second"]);
    assert_eq!(verdict(&policy, &call("Grep", json!({"pattern": "a"}))).feedback, ["second"]);
    assert!(
        verdict(&policy, &Event { action: Some("tool_result".into()), ..bash("ls") })
            .feedback
            .is_empty()
    );
}

#[test]
fn each_session_start_meets_the_rules_for_its_mode() {
    let policy = rules(
        "deny",
        &[
            "action: session_start, match: {key: context.mode, eq: create}, feedback: create",
            "action: session_start, match: {key: context.mode, eq: resume}, feedback: resume",
            "action: session_start, feedback: either",
        ],
    );
    for mode in ["create", "resume"] {
        let start = event(json!({"action": "session_start", "context": {"mode": mode}}));
        assert_eq!(verdict(&policy, &start).feedback, [mode, "either"]);
    }
}

#[test]
fn dashes_equal_underscores_in_the_names_of_mcp_tools() {
    for glob in ["mcp__my-team__save", "mcp__my_team__save", "mcp__my-team__*", "'*my-team*'"] {
        let policy = rules("allow", &[&format!("tool: {glob}, decision: deny")]);
        for tool in ["mcp__my-team__save", "mcp__my_team__save"] {
            assert_eq!(decision(&policy, &call(tool, json!({}))), Deny, "{glob} on {tool}");
        }
    }
}

#[test]
fn an_allow_on_the_text_of_a_line_covers_only_one_effect() {
    let policy =
        rules("ask", &["match: {key: arguments.command, prefix: 'git '}, decision: allow"]);
    assert_eq!(decision(&policy, &bash("git status")), Allow);
    for line in
        ["git status; rm -rf ~", "git log $(reboot)", "git log > /etc/passwd", "git status; (("]
    {
        assert_eq!(decision(&policy, &bash(line)), Ask, "{line}");
    }
    let other_key = rules("ask", &["match: {key: cwd, eq: /work/app}, decision: allow"]);
    assert_eq!(decision(&other_key, &bash("git status; ls")), Allow);
}

#[test]
fn a_profile_maps_further_tools_to_effects() {
    let policy = policy(
        "default: ask
tools: {mcp__fs__save: {write: arguments.path}}
rules: [{path: ./**, decision: allow}, {path: '**/.env', access: write, decision: deny}]",
    );
    let save = |arguments| decision(&policy, &call("mcp__fs__save", arguments));
    assert_eq!(
        [save(json!({"path": "a"})), save(json!({"path": ".env"})), save(json!({}))],
        [Allow, Deny, Ask]
    );
}

#[test]
fn a_test_of_the_groups_holds_if_one_of_them_passes() {
    let profile = |test: &str| {
        countersign_policy::Profile::parse(&format!(
            "default: allow
rules: [{{match: {{key: agent.groups, {test}}}, decision: deny}}]
tests:
  - {{agent: {{groups: [staff, ops]}}, event: {{tool: x}}, expect: deny}}
  - {{agent: {{groups: devops}}, event: {{tool: x}}, expect: allow}}
  - {{agent: {{name: ops, groups: []}}, event: {{tool: x}}, expect: allow}}
  - {{event: {{tool: x}}, expect: allow}}"
        ))
    };
    for test in ["contains: ops", "eq: ops", "member: [sre, ops]", "glob: 'op*'", "some: {eq: ops}"]
    {
        let policy = Policy::compile("p", profile(test).unwrap(), &Library::default());
        let results = policy.unwrap().run_tests();
        assert!(results.len() == 4 && results.iter().all(|it| it.failures.is_empty()), "{test}");
    }
    assert!(profile("exists: true").unwrap_err()[0].to_string().contains("a list of names"));
}
