use countersign_edit::{Edit, EditError, apply};
use serde_json::{Value, json};

const BLOCK: &str = "\
# The team's profile.
default: ask   # be careful

rules:
  # Reading is harmless.
  - name: reads
    command: [ls, cat]  # for now
    decision: allow

  # Never rewrite history.
  - name: force
    command: {run: git push, flags: [\"-f|--force\"]}
    decision: deny
    # reason: later
";

fn set(index: u32, rule: Value) -> Edit {
    Edit::SetRule { index, rule }
}

fn key(key: &str, value: Option<Value>) -> Edit {
    Edit::SetKey { key: key.into(), value }
}

/// The edit replaces `before` by `after`, and touches nothing else.
#[track_caller]
fn check(text: &str, edit: Edit, before: &str, after: &str) {
    assert_eq!(text.matches(before).count(), 1, "`{before}` must stand once");
    assert_eq!(apply(text, &edit).unwrap(), text.replace(before, after));
}

#[test]
fn a_changed_value_keeps_the_rest_of_its_line() {
    check(BLOCK, key("default", Some(json!("deny"))), "default: ask", "default: deny");
    let rule = json!({"name": "reads", "command": ["ls", "wc", "cat"], "decision": "allow"});
    check(BLOCK, set(0, rule), "[ls, cat]", "[ls, wc, cat]");
}

#[test]
fn a_new_key_goes_to_its_usual_place() {
    check(BLOCK, key("include", Some(json!(["a"]))), "careful\n", "careful\ninclude: [a]\n");
    let rule =
        json!({"name": "reads", "tool": "B*", "command": ["ls", "cat"], "decision": "allow"});
    check(BLOCK, set(0, rule), "name: reads\n", "name: reads\n    tool: \"B*\"\n");
}

#[test]
fn the_key_beside_the_dash_can_come_and_go() {
    let text = "rules:\n- name: a # first\n  tool: X\n";
    check(text, set(0, json!({"tool": "X"})), "name: a # first\n  ", "");
    check("rules:\n- tool: X\n", set(0, json!({"name": "a", "tool": "X"})), "- ", "- name: a\n  ");
}

#[test]
fn a_new_rule_follows_the_spacing_of_the_others() {
    let edit = Edit::AddRule(json!({"decision": "ask", "name": "web", "host": "*"}));
    let added = "later\n\n  - name: web\n    host: \"*\"\n    decision: ask\n";
    check(BLOCK, edit, "later\n", added);
}

#[test]
fn a_moved_rule_takes_its_comments_along() {
    let (head, rules) = BLOCK.split_once("rules:\n").unwrap();
    let (reads, force) = rules.split_once("\n\n").unwrap();
    let moved = apply(BLOCK, &Edit::MoveRule { from: 1, to: 0 }).unwrap();
    assert_eq!(moved, format!("{head}rules:\n{force}\n{reads}\n"));
}

#[test]
fn comments_above_a_removed_rule_stay() {
    let rule = "  - name: reads\n    command: [ls, cat]  # for now\n    decision: allow\n";
    check(BLOCK, Edit::RemoveRule(0), rule, "");
    let text = "rules: # all\n  # one\n  - tool: X\ndefault: ask\n";
    assert_eq!(
        apply(text, &Edit::RemoveRule(0)).unwrap(),
        "rules: [] # all\n  # one\ndefault: ask\n"
    );
}

#[test]
fn the_first_rule_or_test_makes_its_list() {
    let edit = Edit::AddRule(json!({"tool": "X"}));
    for empty in ["", "rules:\n", "rules: []\n", "rules: ~\n"] {
        let text = apply(&format!("default: ask\n{empty}"), &edit).unwrap();
        assert_eq!(text, "default: ask\nrules:\n  - tool: X\n");
    }
    let test = Edit::AddTest(json!({"expect": "deny", "event": {"tool": "X"}, "name": "x"}));
    let added = "later\ntests:\n  - name: x\n    event: {tool: X}\n    expect: deny\n";
    check(BLOCK, test, "later\n", added);
    assert_eq!(
        apply("# new\n", &key("default", Some(json!("ask")))).unwrap(),
        "# new\ndefault: ask\n"
    );
}

#[test]
fn comments_in_a_bracketed_list_stay_with_their_items() {
    let text = "include: [\n  a, # first\n  # second\n  b,\n  c # third\n ]\n";
    let edit = |ids| key("include", Some(ids));
    check(text, edit(json!(["a", "b", "c", "d"])), "c # third\n", "c, # third\n  d\n");
    check(text, edit(json!(["b", "c"])), "\n  a, # first", "");
    check(text, edit(json!(["a", "c"])), "\n  # second\n  b,", "");
}

#[test]
fn a_removed_item_or_key_takes_its_own_comments_along() {
    let text = "rules:\n  - command:\n      # wipes\n      - rm -r  # for good\n      # leaves\n      - git push\n\n      # Others\n\n      - make\n      - ls\n    # why\n    reason: x\n    tool: X\n";
    let commands = |list: Value| set(0, json!({"command": list, "reason": "x", "tool": "X"}));
    let wipes = "      # wipes\n      - rm -r  # for good\n";
    check(text, commands(json!(["git push", "make", "ls"])), wipes, "");
    check(text, commands(json!(["rm -r", "git push", "ls"])), "      - make\n", "");
    let rule = json!({"command": ["rm -r", "git push", "make", "ls"], "tool": "X"});
    check(text, set(0, rule), "    # why\n    reason: x\n", "");

    // Also when its neighbour changes in the same edit.
    let both = format!("{wipes}      # leaves\n      - git push\n");
    check(
        text,
        commands(json!(["git pull", "make", "ls"])),
        &both,
        "      # leaves\n      - git pull\n",
    );
    let after = "      - dd\n      # wipes\n      - rm -f  # for good\n";
    check(text, commands(json!(["dd", "rm -f", "git push", "make", "ls"])), wipes, after);
}

#[test]
fn the_comment_of_a_removed_rule_does_not_become_that_of_the_next() {
    let block = "rules:\n  # one\n  - tool: X\n  - tool: Z\n";
    check(block, Edit::RemoveRule(0), "  - tool: X\n", "\n");
    let flow = "rules: [\n  # one\n  {tool: X},\n  {tool: Z}\n ]\n";
    check(flow, Edit::RemoveRule(0), "  {tool: X},\n", "\n");
}

#[test]
fn one_line_rules_get_a_one_line_neighbour() {
    let edit = Edit::AddRule(json!({"tool": "Z", "decision": "ask"}));
    check("rules:\n  - {tool: X}\n", edit, "}\n", "}\n  - {tool: Z, decision: ask}\n");
}

#[test]
fn json_stays_json() {
    let text = "{\n  \"rules\": [\n    {\n      \"tool\": \"X\"\n    }\n  ]\n}";
    let added = "    },\n    {\n      \"name\": \"b\",\n      \"tool\": \"Z\"\n    }\n";
    check(text, Edit::AddRule(json!({"tool": "Z", "name": "b"})), "    }\n", added);
    check(
        text,
        key("default", Some(json!("ask"))),
        "  \"rules",
        "  \"default\": \"ask\",\n  \"rules",
    );
    let compact = r#"{"default":"ask","rules":[]}"#;
    check(compact, Edit::AddRule(json!({"tool": "Z"})), "[]", r#"[{"tool": "Z"}]"#);
}

#[test]
fn line_endings_and_a_byte_order_mark_survive() {
    let text = "\u{feff}default: ask\r\nrules:\r\n  - tool: é";
    check(text, Edit::AddRule(json!({"tool": "Z"})), "é", "é\r\n  - tool: Z");
}

#[test]
fn a_folded_text_can_be_replaced() {
    let text = "rules:\n  - reason: >\n      Too\n      long.\n\n    tool: X\n";
    check(
        text,
        set(0, json!({"reason": "Short.", "tool": "X"})),
        ">\n      Too\n      long.",
        "Short.",
    );
}

#[test]
fn what_cannot_be_done_exactly_is_refused() {
    assert!(matches!(apply("rules: [", &Edit::RemoveRule(0)), Err(EditError::Unreadable)));
    assert!(matches!(apply(BLOCK, &Edit::RemoveRule(2)), Err(EditError::NoSuchRule)));
    let shared = "rules:\n  - command: &git [git log]\n  - command: *git\n";
    assert!(apply(shared, &set(0, json!({"command": ["git diff"]}))).is_err());
}
