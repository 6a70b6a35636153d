//! The reference and the example stay true.

use countersign_policy::profile::vocabulary;

use super::*;

#[path = "../../../examples/embed.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod embed;

const REFERENCE: &str = include_str!("../../../../../docs/profiles.md");
const README: &str = include_str!("../../../../../README.md");

#[test]
fn every_example_compiles_and_passes_its_tests() {
    let blocks = [REFERENCE, README].into_iter().flat_map(|page| page.split("```yaml\n").skip(1));
    let blocks = blocks.map(|rest| rest.split("```").next().unwrap());
    let mut library = Library::default();
    let mut count = 0;
    for text in blocks {
        let policy = compile(text, &library).unwrap_or_else(|errors| panic!("{errors:#?}\n{text}"));
        let results = policy.run_tests();
        assert!(
            !results.is_empty() && results.iter().all(|result| result.passed()),
            "{results:#?}\n{text}"
        );
        // An example that starts with `# ID.yaml` can be included by those after it.
        if let Some((id, _)) = text.strip_prefix("# ").and_then(|rest| rest.split_once(".yaml\n")) {
            library.profiles.insert(id.to_owned(), Arc::new(policy.profile().clone()));
        }
        count += 1;
    }
    assert!(count >= 10);
}

#[test]
fn the_reference_names_every_key() {
    use vocabulary::*;
    let parts = [
        PROFILE,
        RULE,
        COMMAND,
        MATCH,
        OVER,
        APPROVERS,
        ESCALATE,
        REWRITE,
        REDACT,
        CHECK,
        UPDATE_STATE,
        LABEL,
        TOOL_MAPPING,
        TEST,
        EXPECT,
        EVENT,
    ];
    for word in parts.concat() {
        assert!(REFERENCE.contains(&format!("`{}`", word.name)), "{}", word.name);
    }
}

#[test]
fn a_program_can_embed_the_engine_and_answer_checks_itself() {
    assert_eq!(
        embed::run().unwrap(),
        [
            "allow: mail: allowed",
            "deny: recipients: b@example.org is not in the address book",
            "allow: mail: allowed",
            "deny: two-mails: it would go past the limit of 2",
        ]
    );
}
