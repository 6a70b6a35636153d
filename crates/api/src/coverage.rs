//! Whose machines are guarded.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// What to count as silence.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct CoverageFilter {
    /// An agent is silent after this many days without an event; 7 when absent.
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 3650))]
    pub silent_days: Option<u32>,
}

/// People, their machines and the agents on each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Coverage {
    /// The days without an event after which an agent is silent.
    pub silent_days: u32,
    /// Everyone who has an agent, by name; last, the agents that have no owner.
    pub people: Vec<PersonCoverage>,
    /// Who has none, leaving out viewers and the disabled.
    pub without_agent: Vec<String>,
}

/// One person's machines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PersonCoverage {
    /// Null for the agents that have no owner.
    pub name: Option<String>,
    /// By name.
    pub machines: Vec<MachineCoverage>,
}

/// One machine's agents.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MachineCoverage {
    /// What the machine calls itself; null for the agents that have not said.
    pub name: Option<String>,
    /// By name.
    pub agents: Vec<AgentCoverage>,
}

/// One agent, and the hook that speaks for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AgentCoverage {
    /// The agent's name.
    pub name: String,
    /// Its host, such as `claude-code`.
    pub host: Option<String>,
    /// The version of `countersign` that it last used.
    pub hook_version: Option<String>,
    /// Whether the hook is from `countersign install`.
    pub managed: bool,
    /// When it last sent an event, to within ten seconds.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub last_seen: Option<Timestamp>,
    /// When its machine last reported on the hook.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub reported_at: Option<Timestamp>,
    /// How it stands.
    pub health: Health,
    /// What its machine said is wrong, while it is broken.
    pub problem: Option<String>,
}

/// How an agent stands: the first of these that is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", schema(as = AgentHealth))]
pub enum Health {
    /// Its machine reported the hook gone, and no session has begun since.
    Removed,
    /// Its machine reported that the hook cannot run, and no session has begun since.
    Broken,
    /// It is denied everything.
    Paused,
    /// It has never sent an event.
    Unused,
    /// It has sent none for `silent_days`.
    Silent,
    /// It has no profile and the server no baseline, so everything is allowed.
    Unguarded,
    /// Its verdicts are only logged.
    Observed,
    /// Its calls are judged and enforced.
    Healthy,
}

/// What a machine says of an agent's hook.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct HookReport {
    /// The host, in up to 128 characters.
    pub host: String,
    /// The machine's name, in up to 128 characters.
    pub machine: String,
    /// Whether the hook is from `countersign install`.
    #[serde(default)]
    pub managed: bool,
    /// Whether the host will run it.
    pub state: HookState,
    /// What is wrong with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// Whether a host will run a hook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum HookState {
    /// It is in the host's settings.
    Installed,
    /// It is there, and something keeps it from running.
    Broken,
    /// It is gone.
    Removed,
}
