//! What each warning says will follow.

use countersign_import::{
    Consequence::{self, AllowsLess, Harmless, Loosens, StopsMore},
    Format, import,
};
use serde_json::json;

#[track_caller]
fn check(format: Format, text: &str, expected: Consequence) {
    let warnings = import(format, text).unwrap().warnings;
    let found: Vec<_> = warnings.iter().map(|warning| warning.consequence).collect();
    assert_eq!(found, [expected], "{warnings:#?}");
}

#[test]
fn an_entry_of_claude_code_loosens_only_if_something_may_get_through() {
    for (list, entry, expected) in [
        ("deny", json!("Edit(/etc/**)"), Loosens),
        ("deny", json!("Write(/etc/**)"), Loosens),
        ("deny", json!("Bash(wget * | sh)"), Loosens),
        ("ask", json!(7), Loosens),
        ("allow", json!("Read(!./secret)"), Loosens),
        ("denny", json!("Bash"), Loosens),
        ("deny", json!("Read(!./public)"), StopsMore),
        ("deny", json!("Write(~/.ssh/id_*)"), StopsMore),
        ("deny", json!("Bash(git push * --force *)"), StopsMore),
        ("allow", json!(7), AllowsLess),
        ("allow", json!("Bash(gh * list *)"), AllowsLess),
        ("allow", json!("Edit(/src/**)"), AllowsLess),
    ] {
        check(Format::ClaudeCode, &json!({"permissions": {list: [entry]}}).to_string(), expected);
    }
    check(Format::ClaudeCode, r#"{"permissions": {}, "hooks": {}}"#, Loosens);
    check(Format::ClaudeCode, "{}", Harmless);
}

#[test]
fn a_lost_entry_loosens_unless_it_is_an_allow() {
    for (decision, expected) in [("allow", AllowsLess), ("deny", Loosens)] {
        let gemini = format!("[[rule]]\ntoolName = ''\ndecision = '{decision}'\npriority = 1\n");
        check(Format::Gemini, &gemini, expected);
        check(
            Format::Codex,
            &format!("prefix_rule(pattern = [], decision = '{decision}')"),
            expected,
        );
        check(Format::DockerAgent, &format!("permissions:\n  {decision}: [{{a: b}}]\n"), expected);
    }
}
