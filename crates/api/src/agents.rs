//! Agents.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{
    accounts::{Role, Secret},
    page::paged,
};

/// A program that sends events.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Agent {
    /// Its unique name.
    pub name: String,
    /// Its profile. With null, all that no rule of the baseline stops is allowed.
    pub profile: Option<String>,
    /// Whether its owner's groups choose its profile, as they do until an admin chooses one.
    #[serde(default)]
    pub follows_groups: bool,
    /// The person who answers for it.
    pub owner: Option<String>,
    /// False when it is only observed.
    pub enforce: bool,
    /// A paused agent is denied everything.
    pub paused: bool,
    /// Whether it is paused only because all were, so that resuming all resumes it.
    #[serde(default)]
    pub paused_with_all: bool,
    /// While it is paused, the least role that can resume it. `member` stands for its owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resumable_by: Option<Role>,
    /// When it was registered.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// When it last sent an event, to within ten seconds.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub last_seen: Option<Timestamp>,
}

paged! {
    whole_by_default;
    /// Which agents to list, by name.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    #[serde(default, deny_unknown_fields)]
    pub struct AgentFilter {
        /// Only those whose name, owner or profile contains each of these words, in any letter case.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub q: Option<String>,
        /// Only this person's.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub owner: Option<String>,
    }
}

/// An agent to register.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewAgent {
    /// Up to 128 letters, digits and `. _ - @ +`.
    pub name: String,
    /// Absent for that of its owner's groups or else the default, null for none. Only admins set it.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub profile: Option<Option<String>>,
    /// The caller when absent. Only admins and enrolment keys name somebody else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// When absent, the server's `enforce_new_agents`. Only admins set it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enforce: Option<bool>,
    /// The program and machine that it is for. Refused while the caller's earlier agent from there
    /// is paused, or has a profile that an admin chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    /// The name of the agent whose place it takes. Refused in the same cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
}

/// An agent with its token, which is shown only this once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct IssuedAgent {
    /// The agent.
    #[serde(flatten)]
    pub agent: Agent,
    /// Its bearer token.
    pub token: Secret,
}

/// Changes to an agent. What is absent stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AgentChange {
    /// Its profile; null for none. Only admins set it.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub profile: Option<Option<String>>,
    /// True lets its owner's groups choose its profile again. Only admins set it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows_groups: Option<bool>,
    /// Its owner; null for none. Only admins set it.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub owner: Option<Option<String>>,
    /// Only admins set it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enforce: Option<bool>,
    /// Pauses or resumes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
}

/// Which profile each group's agents get.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct GroupProfiles {
    /// The first whose group a person is in counts. With none, they get the default profile.
    pub items: Vec<GroupProfile>,
}

/// A group and its profile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct GroupProfile {
    /// The group's name. It need not have a member yet.
    pub group: String,
    /// The profile's id.
    pub profile: String,
}

/// Tells a key that is null from one that is absent.
fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(value).map(Some)
}
