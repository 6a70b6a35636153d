//! What the MCP gateway has judged: resources, prompts, and tools as a whole.

use countersign_policy::{
    Agent,
    Decision::{Allow, Ask, Deny},
    Event, starters,
};
use serde_json::{Value, json};

use super::{call, decision, policy, rules};

fn through_gateway(tool: &str, arguments: Value) -> Event {
    let context = json!({"annotations": {"readOnlyHint": false}});
    Event { client: Some("mcp".into()), context, ..call(&format!("mcp__{tool}"), arguments) }
}

fn read(uri: &str) -> Event {
    through_gateway("notes__resources/read", json!({"uri": uri}))
}

#[test]
fn no_starter_stops_an_ordinary_resource_or_prompt() {
    let uris =
        ["note://first", "postgres://db/orders/schema", "https://a.com/b", "file:///work/app/a.md"];
    let prompt = through_gateway("notes__prompts/get", json!({"name": "tidy"}));
    for starter in starters::ALL {
        let policy = policy(starter.text);
        for event in uris.map(read).iter().chain([&prompt]) {
            assert_eq!(decision(&policy, event), Allow, "{}: {}", starter.id, event.arguments);
        }
    }
}

#[test]
fn a_resource_is_the_file_or_the_host_that_it_names() {
    let policy =
        rules("ask", &["path: '**/.env', decision: deny", "host: ['*', '!a.com'], decision: deny"]);
    for (uri, expected) in [
        ("file:///work/app/.env", Deny),
        ("FILE:///work/app/my notes/%2Eenv", Deny),
        ("file://localhost/work/app/.env", Deny),
        ("file:/work/app/.env", Deny),
        ("file://.env", Deny),
        (".env", Deny),
        ("https://b.com/", Deny),
        ("file:///home/dev/taxes.txt", Ask),
        ("file:///work/app/../other/a.md", Ask),
        ("file://docs/a.md", Allow),
        ("https://a.com/", Allow),
        ("note://first", Allow),
    ] {
        assert_eq!(decision(&policy, &read(uri)), expected, "{uri}");
    }
}

#[test]
fn rules_on_a_server_reach_its_resources_and_mappings_do_not() {
    assert_eq!(
        decision(&rules("allow", &["tool: mcp__notes__*, decision: deny"]), &read("note://a")),
        Deny
    );
    let mapped = policy("default: ask\ntools: {mcp__notes__*: {read: arguments.path}}");
    assert_eq!(decision(&mapped, &read("note://a")), Allow);
    assert_eq!(decision(&mapped, &Event { client: None, ..read("note://a") }), Ask);
    assert_eq!(decision(&mapped, &through_gateway("notes__x__resources/read", json!({}))), Ask);
}

#[test]
fn a_tool_is_wholly_denied_only_if_no_call_could_pass() {
    let hint = "{key: context.annotations.readOnlyHint, eq: true}";
    let size = "{key: arguments.size, exists: false}";
    for (tool, default, rule, expected) in [
        ("a__b", "allow", "tool: mcp__a__b, decision: deny", true),
        ("a__b", "allow", "tool: mcp__a__*, decision: deny", true),
        ("a__b", "allow", "does: unknown, decision: deny", true),
        ("a__b", "allow", "match: {key: agent.name, eq: bot}, decision: deny", true),
        (
            "a__b",
            "allow",
            &format!("match: {{any: [{size}, {{not: {hint}}}]}}, decision: deny"),
            true,
        ),
        ("github__merge_pull_request", "allow", "does: publishes, decision: deny", true),
        ("a__b", "allow", "tool: mcp__a__c, decision: deny", false),
        ("a__b", "allow", &format!("match: {size}, decision: deny"), false),
        ("a__b", "allow", "match: {key: labels.trust, exists: false}, decision: deny", false),
        ("a__b", "allow", "over: {max: 3}, decision: deny", false),
        ("a__b", "allow", "during: {days: [sun]}, decision: deny", false),
        ("a__b", "allow", "shadow: true, decision: deny", false),
        ("a__b", "allow", "action: tool_result, decision: deny", false),
        ("postgres__execute_sql", "allow", "does: [publishes, destroys], decision: deny", false),
        ("postgres__execute_sql", "allow", "does: reads, decision: deny", false),
        ("a__b", "deny", "tool: mcp__a__c, decision: allow", true),
        ("a__b", "deny", "path: './**', decision: allow", true),
        ("a__b", "deny", "does: reads, decision: allow", true),
        ("a__b", "deny", &format!("match: {hint}, decision: allow"), true),
        ("a__b", "deny", "tool: mcp__a__b, decision: ask", false),
        ("a__b", "deny", "match: {key: arguments.size, lt: 5}, decision: allow", false),
        ("a__b", "deny", "during: {days: [sun]}, decision: allow", false),
        ("a__save", "deny", "path: './**', decision: allow", false),
        ("postgres__execute_sql", "deny", "does: reads, decision: allow", false),
    ] {
        let tools = "{mcp__a__save: {write: arguments.path}}";
        let policy =
            policy(&format!("{{default: {default}, tools: {tools}, rules: [{{{rule}}}]}}"));
        let agent = Agent { name: "bot".into(), ..Agent::default() };
        let is_denied = policy.denies_every_call(&through_gateway(tool, Value::Null), &agent);
        assert_eq!(is_denied, expected, "{tool}, default {default}: {rule}");
    }
}
