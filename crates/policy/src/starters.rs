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
pub const ALL: &[Starter] = &[
    Starter {
        id: "coding",
        title: "Coding agent",
        summary: "Reads, edits, builds and commits freely; asks before it publishes, installs or loses work; never shows secrets.",
        text: include_str!("../../../profiles/coding.yaml"),
    },
    Starter {
        id: "reviewer",
        title: "Read-only reviewer",
        summary: "Reads the project, its history and its pull requests; changes nothing; asks before commenting.",
        text: include_str!("../../../profiles/reviewer.yaml"),
    },
    Starter {
        id: "ci",
        title: "Unattended CI agent",
        summary: "Builds, tests and pushes its own branches; anything else, or anything unclear, is denied at once.",
        text: include_str!("../../../profiles/ci.yaml"),
    },
    Starter {
        id: "support",
        title: "Support bot",
        summary: "Looks up customers and replies; refunds small amounts within a budget; asks finance for larger ones.",
        text: include_str!("../../../profiles/support.yaml"),
    },
    Starter {
        id: "secrets-baseline",
        title: "Secrets baseline",
        summary: "Only objects: to keys, credentials and the agent's own hooks. Include it, or make it the server's baseline.",
        text: include_str!("../../../profiles/secrets-baseline.yaml"),
    },
    Starter {
        id: "company",
        title: "Company baseline",
        summary: "Only objects: protected branches, production behind on-call, read-only SQL, a weekend freeze, installs from a lockfile.",
        text: include_str!("../../../profiles/company.yaml"),
    },
];

/// The starter called `id`.
pub fn get(id: &str) -> Option<&'static Starter> {
    ALL.iter().find(|starter| starter.id == id)
}
