use countersign_edit::{Token, complete, highlight};
use policy::Decision;

fn pieces(line: &str, token: Token) -> Vec<&str> {
    highlight(line).into_iter().filter(|piece| piece.0 == token).map(|piece| piece.1).collect()
}

#[test]
fn keys_values_and_comments_are_told_apart() {
    let line = "  - {url: http://a#b, 'k': \"x # y\", max: 2, decision: deny} # why";
    assert_eq!(pieces(line, Token::Key), ["url", "'k'", "max", "decision"]);
    assert_eq!(pieces(line, Token::Text), ["http://a#b", "\"x # y\""]);
    assert_eq!(pieces(line, Token::Literal), ["2"]);
    assert_eq!(pieces(line, Token::Decision(Decision::Deny)), ["deny"]);
    assert_eq!(pieces(line, Token::Comment), ["# why"]);
    assert_eq!(pieces("reason: First, ask. It's [new]", Token::Text), ["First, ask. It's [new]"]);
}

/// The text after taking each completion at `|`.
fn completed(marked: &str) -> Vec<String> {
    let text = marked.replace('|', "");
    let take = |completion: countersign_edit::Completion| {
        let mut text = text.clone();
        text.replace_range(completion.replaces, &completion.text);
        text
    };
    complete(&text, marked.find('|').unwrap()).into_iter().map(take).collect()
}

#[test]
fn completion_follows_the_place() {
    for (before, typed, inserted) in [
        ("", "def", "default: "),
        ("default: ", "de", "deny"),
        ("rules:\n  - target: {", "br", "branch: "),
        ("tests:\n  - event: {machine: {", "con", "context: "),
        ("rules:\n- name: a\n  over: {max: 1}\n\n  # note\n  ", "dec", "decision: "),
        ("rules:\n  - command: {run: git, ", "fl", "flags: "),
        ("rules:\n  - name: a\n    match:\n      any:\n      - ", "reg", "regex: "),
        ("rules:\n  - {over: {max: 1}, access: ", "w", "write"),
        ("rules:\n  - during: {from: fri 16:00, ", "zo", "zone: "),
        ("rules:\n  - during:\n      - days: [sat, ", "su", "sun"),
        ("rules:\n  - does: ", "pub", "publishes"),
        ("rules:\n  - {name: a, does: [reads, ", "de", "destroys"),
        ("rules:\n  - does:\n      - ", "rev", "reveals"),
        ("rules:\n  - access: [read, \"!", "li", "list\""),
        ("rules:\n  - {does: [reads], ", "dec", "decision: "),
        ("tools:\n  pay: {does: [", "pub", "publishes"),
        ("tests:\n  - steps:\n    - event: {", "arg", "arguments: "),
        ("{\n  \"rules\": [\n    {\n      \"", "dec", "decision\": "),
    ] {
        assert_eq!(completed(&format!("{before}{typed}|")), [format!("{before}{inserted}")]);
    }
    assert_eq!(completed("def|: ask"), ["default: ask"]);
}

#[test]
fn free_text_gets_no_completion() {
    for marked in ["# def|", "rules:\n  - reason: de|", "rules:\n  - command: [ls, c|", "de|fault"]
    {
        assert_eq!(completed(marked), [""; 0], "{marked}");
    }
}
