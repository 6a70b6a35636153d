use countersign_policy::edit::{Merged, merge};

#[test]
fn changes_to_different_lines_are_both_kept() {
    let merged = merge("a\nb\nc\nd", "A\nb\nc\nd", "a\r\nb\r\nd\r\ne\r\n");
    assert_eq!(merged, [Merged::Agreed("A\nb\nd\ne\n".into())]);
}

#[test]
fn the_same_change_on_both_sides_counts_once() {
    assert_eq!(merge("a\n", "b\n", "b\n"), [Merged::Agreed("b\n".into())]);
}

#[test]
fn different_changes_to_one_line_keep_both_texts() {
    assert_eq!(
        merge("a\nb\nc\n", "a\nmine\nc\n", "a\ntheirs\nc\n"),
        [
            Merged::Agreed("a\n".into()),
            Merged::Conflict { mine: "mine\n".into(), theirs: "theirs\n".into() },
            Merged::Agreed("c\n".into()),
        ]
    );
}

#[test]
fn rules_added_in_one_place_conflict_whole() {
    let rule = |tool| format!("- tool: {tool}\n  decision: deny\n");
    let with = |tool| format!("rules:\n{}{}", rule("a"), rule(tool));
    let base = format!("rules:\n{}", rule("a"));
    let conflict = Merged::Conflict { mine: rule("b"), theirs: rule("c") };
    assert_eq!(merge(&base, &with("b"), &with("c")), [Merged::Agreed(base), conflict]);
}
