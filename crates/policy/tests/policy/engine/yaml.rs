//! Text as people save it, and the tree's spans.

use countersign_policy::{Decision::Deny, yaml};

use super::*;

const PROFILE: &str = "default: allow\n\nrules:\n  # été\n  - name: données\n    path: \"./mes données/**\"\n    decision: deny\n    reason: >\n      Pas\n      ça.\n";

#[test]
fn a_profile_means_the_same_however_it_is_saved() {
    let json = yaml::parse(PROFILE).unwrap().to_json();
    let pretty = serde_json::to_string_pretty(&json).unwrap();
    for text in [
        PROFILE.to_owned(),
        format!("\u{feff}{PROFILE}"),
        PROFILE.replace('\n', "\r\n"),
        PROFILE.replace('\n', "\r"),
        format!("---\n{PROFILE}---\n"),
        PROFILE.trim_end().to_owned(),
        json.to_string(),
        json.to_string().replace('é', "\\u00e9").replace('/', "\\/"),
        pretty.replace("  ", "\t"),
        format!("\u{feff}{}", pretty.replace('\n', "\r\n")),
    ] {
        let verdict = verdict(&policy(&text), &call("Read", json!({"file_path": "mes données/a"})));
        assert_eq!((verdict.decision, verdict.reason.as_str()), (Deny, "Pas ça."), "{text:?}");
    }
}

#[test]
fn slips_of_syntax_are_named_with_their_line() {
    for (rest, line, says) in [
        ("rules:\n\t- decision: deny", 3, "a tab is used as indentation"),
        ("rules:\n  - name: a\n\tdecision: deny", 4, "a tab is used as indentation"),
        ("rules:\n  - name: a\n  \tdecision: deny", 4, "a tab is used as indentation"),
        ("rules:\n  - decision: deny\n    tool: *", 4, "put a glob in quotes: \"*\""),
        ("rules:\n  - decision: deny\n    path: **/.env", 4, "put a glob in quotes: \"**/.env\""),
        (
            "rules:\n  - decision: deny\n    path: [./a, !**/b]",
            4,
            "put an exclusion in quotes: \"!**/b\"",
        ),
        ("rules:\n  - decision: deny\n    command: !git push", 4, "in quotes: \"!git push\""),
        ("rules:\n  - feedback: \"a\\d\"", 3, "single quotes"),
        ("rules:\n  - feedback: \"C:\\Users\"", 3, "single quotes"),
        ("rules:\n  - decision: deny\n    path: [**/.env\", a]", 4, "in quotes: \"**/.env\""),
        ("interactive false\n\nrules: []", 2, "`interactive` has no colon"),
        ("rules\n  - tool: A", 2, "`rules` has no colon"),
        ("rules:\n  - name a\n    decision: deny", 3, "`name` has no colon"),
        ("rules:\n  - name: a\n    tool A\n    decision: deny", 4, "`tool` has no colon"),
        ("rules:\n  - name: a\n    decision deny\n  - tool: B", 4, "`decision` has no colon"),
        ("rules:\n  - name: a\n    decision deny", 4, "`decision` has no colon"),
        ("rules:\n  - feedback: note: this", 3, "in quotes"),
        ("rules:\u{a0}[]\ntests: []", 2, "non-breaking space"),
        ("// none\nrules: []", 2, "starts with `#`"),
        ("```", 2, "Markdown fence"),
        ("---\ndefault: deny", 3, "second YAML document"),
        ("\0rules: []", 2, "NUL"),
    ] {
        let error = only_mistake(&format!("default: ask\n{rest}\n"));
        assert!(error.span.line == line && error.to_string().contains(says), "{rest:?}: {error}");
    }
}

#[test]
fn what_is_left_open_is_reported_where_it_opens() {
    let later = [
        "",
        "    decision: deny\n",
        "    decision: deny\n\n  - name: b\n    path: \"./**\"\n",
        "    decision: deny\n  # it's here\n  - {name: b, match: {regex: '\\$x'}, tool: \"\"}\n",
    ];
    for (slip, column, what) in [
        ("reason: \"oops", 13, "quote"),
        ("reason: \"say \\\"é\\\"", 13, "quote"),
        ("reason: 'it''s", 13, "quote"),
        ("path: [\"a\", \"b]", 17, "quote"),
        ("path: [a, b", 11, "bracket"),
        ("command: {run: git, flags: [\"-f\"]", 14, "bracket"),
    ] {
        for later in later {
            let text = format!("default: ask\nrules:\n  - name: \"a\"\n    {slip}\n{later}");
            for text in [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text] {
                let error = yaml::parse(&text).unwrap_err().remove(0);
                assert_eq!((error.span.line, error.span.column), (4, column), "{text}{error}");
                assert!(error.to_string().contains(&format!("close the {what}")), "{error}");
            }
        }
    }
    let json = yaml::parse("{\n \"default\": \"ask,\n \"rules\": []\n}\n").unwrap_err();
    assert_eq!((json[0].span.line, json[0].span.column), (2, 13));
}

#[test]
fn a_value_of_several_lines_is_not_blamed_for_a_later_slip() {
    for value in ["\"one\n      two\"", "[a,\n      b]", "|\n      \"one\n      [two", "it's, \"so"]
    {
        let text = format!("rules:\n  - feedback: {value}\n    reason: note: this\n");
        let error = yaml::parse(&text).unwrap_err().remove(0);
        assert_eq!(error.span.line as usize, text.lines().count(), "{text}{error}");
    }
}

#[test]
fn anchors_aliases_and_merges_are_expanded() {
    let text = "a: &base {x: 1, y: no}\nb: {<<: *base, x: 0x10}\nc: [*base, ~, 1.5, '1', !!str 2]";
    let base = json!({"x": 1, "y": "no"});
    let expected = json!({"a": base, "b": {"x": 16, "y": "no"}, "c": [base, null, 1.5, "1", "2"]});
    assert_eq!(yaml::parse(text).unwrap().to_json(), expected);
}

#[test]
fn spans_hold_exactly_their_values() {
    let text = "\u{feff}é: 'q' # c\nflow: [a, {b: c}] # ]\nflat:\n- a\n- b: 1\n# c\ndeep:\n  - x\n\nblock: | # >\n  one\n\nnone:\nlast: \"z\"  \n";
    let root = yaml::parse(text).unwrap();
    let spans: Vec<_> = root.as_map().unwrap().iter().map(|entry| entry.value.span).collect();
    let seen: Vec<_> =
        spans.iter().map(|span| (&text[span.range()], span.line, span.column)).collect();
    assert_eq!(
        seen,
        [
            ("'q'", 1, 4),
            ("[a, {b: c}]", 2, 7),
            ("- a\n- b: 1", 4, 1),
            ("- x", 8, 3),
            ("| # >\n  one", 10, 8),
            ("", 13, 6),
            ("\"z\"", 14, 7),
        ]
    );
}
