//! The profiles that Countersign comes with.

/// A complete profile to start from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starter {
    /// A name that is valid as a profile's id.
    pub id: &'static str,
    /// A few words for a list.
    pub title: &'static str,
    /// One sentence on what it allows and denies.
    pub summary: &'static str,
    /// The profile, in YAML, with its comments and tests.
    pub text: &'static str,
}

/// Every starter, the most widely useful first.
pub const ALL: &[Starter] = &[Starter {
    id: "coding",
    title: "Coding agent",
    summary: "Edits, builds, tests and commits in the project; asks before pushing or installing; never touches secrets.",
    text: include_str!("../../profiles/coding.yaml"),
}];

/// The starter called `id`.
pub fn get(id: &str) -> Option<&'static Starter> {
    ALL.iter().find(|starter| starter.id == id)
}
