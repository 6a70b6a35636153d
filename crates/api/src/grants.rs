//! Remembered approvals.

use jiff::Timestamp;
use policy::{
    Class,
    grant::{GrantTarget, Limits},
};
use serde::{Deserialize, Serialize};

use crate::page::paged;

/// Which of an agent's calls a grant holds for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[derive(Default)]
pub enum GrantScope {
    /// Those of the session that asked.
    #[default]
    Session,
    /// Those in the project that asked.
    Project,
    /// All of them.
    Agent,
}

/// A remembered approval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Grant {
    /// Its id.
    pub id: String,
    /// The agent that it is for.
    pub agent: String,
    /// What it allows, with secrets masked.
    #[serde(flatten)]
    pub target: GrantTarget,
    /// Which calls it holds for.
    pub scope: GrantScope,
    /// The session, when that is its scope.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// The project, when that is its scope.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// Whether it is a lasting grant of a directory.
    pub mount: bool,
    /// The approval that it came from.
    pub approval: String,
    /// Who made it.
    pub created_by: String,
    /// When it was made.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// When it ends; null if it lasts until revoked.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub expires_at: Option<Timestamp>,
}

/// A grant to make along with an acceptance. Name one of `command`, `path`, `host` and `tool`, or
/// none to take all that the approval offers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NewGrant {
    /// The leading words of a command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// With `command`: it covers no destination, amount or forcing option but those in its words.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub narrow: bool,
    /// A glob on paths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// With `path`: `read`, `write`, `list`, `use` or `delete`; any when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access: Option<String>,
    /// A host.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// A tool's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// With `tool`: for each dotted key of the arguments, the largest amount or a list of values.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub within: Option<Limits>,
    /// With `command` or `tool`: what it may do. When absent, anything but `destroys`, `reveals` and
    /// `administers`, unless the call itself does that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub does: Vec<Class>,
    /// Further targets, for a call that needs several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<GrantTarget>,
    /// Which calls it holds for; `session` when absent.
    pub scope: GrantScope,
    /// How long it lasts. When absent, a day for a session, and else until it is revoked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_in: Option<Lifetime>,
}

/// A length of time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub enum Lifetime {
    /// A number of seconds.
    Seconds(u32),
    /// Text such as `90s`, `10m`, `8h` or `7d`.
    Text(String),
}

paged! {
    /// Which grants to list.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    #[serde(default, deny_unknown_fields)]
    pub struct GrantFilter {
        /// Only this agent's.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub agent: Option<String>,
        /// Only those whose target, agent, project, session or maker contains each of these words,
        /// in any letter case.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub q: Option<String>,
    }
}
