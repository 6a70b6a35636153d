//! The log of decisions.

use std::{collections::BTreeMap, ops::Deref};

use jiff::Timestamp;
use policy::{CheckRecord, Decision, Event, ShadowHit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::page::paged;

/// One verdict, with what it was about. It dereferences to the engine's verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LogEntry {
    /// The verdict's id.
    pub id: String,
    /// When it was decided.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// The agent's name.
    pub agent: String,
    /// Who owned the agent at the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// The event as judged: after rewrites and corrections, with its `call_id` and its session's
    /// `project` and `home`.
    pub event: Event,
    /// The decision and why. A rewritten payload is in `event`, not here.
    #[serde(flatten)]
    pub ruling: policy::Verdict,
    /// False when the agent was only observed, or its host could not carry out the deny.
    pub enforced: bool,
    /// The agent's profile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// That profile's version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile_version: Option<u32>,
    /// The versions of the profiles that it included, and of the baseline.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub included: BTreeMap<String, u32>,
    /// The version of the tables that said what its programs and tools do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tables_version: Option<String>,
    /// The approval that the call waits for, or that settled it. A call that asks has one entry
    /// for the ask and another for how it ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<String>,
    /// Whether this entry ends a call that has an earlier entry for its ask.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
    /// Who answered that approval.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answered_by: Vec<String>,
    /// Whether it was answered at the terminal, for which there is only the machine's word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reported: bool,
    /// What they filled in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Value>,
    /// What the checks said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<CheckRecord>,
    /// What shadow rules would have done.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shadow: Vec<ShadowHit>,
    /// How `event` differs from what the agent sent; empty when it can be replayed exactly.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub altered: Vec<Alteration>,
    /// Present if `event.content` is only the start of a result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole_result: Option<WholeResult>,
    /// Whether erasing a person changed it: the agent's owner, or one who answered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
    /// Present if the agent's machine gave this verdict, in an outage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offline: Option<JudgedOffline>,
}

impl Deref for LogEntry {
    type Target = policy::Verdict;

    fn deref(&self) -> &policy::Verdict {
        &self.ruling
    }
}

/// A result of which the log has only the start. It is taken after rewrites, and without an edit's
/// old file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WholeResult {
    /// The size of its texts.
    pub bytes: u64,
    /// The same for equal results of one agent. It is keyed, so it cannot confirm a guess.
    pub digest: String,
}

/// Marks a log entry as a machine's own verdict, and says what the server makes of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct JudgedOffline {
    /// When the server got it.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub uploaded_at: Timestamp,
    /// Whether the agent's profile would have given this verdict.
    pub finding: OfflineFinding,
    /// What the server decides.
    pub server_decision: Decision,
    /// The rules by which it does; none if by the default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub server_rules: Vec<String>,
}

/// What came of judging an uploaded call again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum OfflineFinding {
    /// The profile gives this verdict, or does so on a machine that is alone.
    Confirmed,
    /// The profile would not have given it.
    Disputed,
    /// The verdicts differ, which may be because the event was masked, cut or rewritten.
    Unclear,
}

impl OfflineFinding {
    /// The word that the log uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Disputed => "disputed",
            Self::Unclear => "unclear",
        }
    }
}

/// A way in which a logged event differs from the one that was sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Alteration {
    /// A rule rewrote it.
    Rewritten,
    /// A rule rewrote it, but only for the log: the agent did not use the rewrite.
    Unapplied,
    /// A reviewer corrected it.
    Corrected,
    /// Secrets were masked.
    Masked,
    /// Long text was cut.
    Cut,
    /// Its `content` was left out, since the server keeps no prompts and results.
    Omitted,
    /// Its agent's owner was erased, and its payload and paths with them.
    Erased,
}

paged! {
    /// Which entries to list, newest first. All that is given must hold.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    #[serde(default, deny_unknown_fields)]
    pub struct LogFilter {
        /// Words or parts of them, in any letter case, from the agent, the event or the reason.
        /// A word in double quotes, or of under three letters, must be whole.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub q: Option<String>,
        /// The agent's name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub agent: Option<String>,
        /// Who owned the agent at the time, in any letter case.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub owner: Option<String>,
        /// The event's action, such as `tool_call` or `request`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub action: Option<String>,
        /// The session.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub session: Option<String>,
        /// The decision.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub decision: Option<Decision>,
        /// The cause.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub cause: Option<String>,
        /// A deciding rule, or a shadow rule that matched.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rule: Option<String>,
        /// The tool.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub tool: Option<String>,
        /// The approval's id.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub approval: Option<String>,
        /// What an ask is about, as the insights name it: such as `program:git` or `folder:~/notes`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub about: Option<String>,
        /// At or after this time.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = DateTime))]
        pub since: Option<Timestamp>,
        /// Before this time.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = DateTime))]
        pub until: Option<Timestamp>,
    }
}

/// Which stretch of a session to show. Each id is an entry's or an approval's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TimelinePlace {
    /// Its end.
    Latest,
    /// This call, with some before and after it.
    At(String),
    /// What leads up to this call.
    Before(String),
    /// What follows this call.
    After(String),
}

/// A stretch of one session.
#[derive(Debug, Clone, PartialEq)]
pub struct Timeline {
    /// Oldest first.
    pub entries: Vec<LogEntry>,
    /// The id of the entry that it was opened at.
    pub opened: Option<String>,
    /// Whether the session has entries before these.
    pub has_earlier: bool,
    /// Whether it has entries after them.
    pub has_later: bool,
}

/// An agent that the log may have calls of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoggedAgent {
    /// Its name.
    pub name: String,
    /// Whether no agent has that name any more.
    pub deleted: bool,
}
