//! Where an ask may be answered, and how far a member's answer may reach.

use serde::{Deserialize, Serialize};

/// Where an ask may be answered. The strictest comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum AskAt {
    /// In the queue, by somebody who is signed in.
    #[default]
    Queue,
    /// In the host's own prompt, whose answer the agent's machine reports.
    Terminal,
    /// In either; the first answer counts.
    Both,
}

impl AskAt {
    pub(crate) const WORDS: [(&str, Self); 3] =
        [("queue", Self::Queue), ("terminal", Self::Terminal), ("both", Self::Both)];

    /// Whether it is closed to the terminal.
    pub fn is_queue(&self) -> bool {
        *self == Self::Queue
    }
}

/// The widest scope in which a member may grant. The narrowest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MemberGrants {
    /// The session that asked.
    Session,
    /// The project that asked.
    Project,
}

impl MemberGrants {
    pub(crate) const WORDS: [(&str, Self); 2] =
        [("session", Self::Session), ("project", Self::Project)];
}
