//! What a machine keeps for an outage, and what it uploads after one.

use std::collections::BTreeMap;

use jiff::Timestamp;
use policy::{Event, ShadowHit};
use serde::{Deserialize, Serialize};

use crate::log::Alteration;

/// The most calls in one upload.
pub const MAX_UPLOADED_CALLS: usize = 100;

/// What an agent's hook may do while the server cannot be reached. The default is to deny.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct OutageTerms {
    /// What verdicts give as `outage_terms` while these hold; absent if they allow nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Tells this agent from every other, whatever its token.
    pub agent_key: String,
    /// Whether its user may choose `on_unreachable = host`.
    pub open_to_host: bool,
    /// Present if its profile has `offline`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy: Option<ProfileCopy>,
}

/// All that a machine needs to judge one agent's calls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProfileCopy {
    /// For how many milliseconds after its last contact with the server.
    pub lasts_ms: u64,
    /// The agent, as rules see it.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub agent: policy::Agent,
    /// False when the agent is only observed.
    pub enforced: bool,
    /// The agent's profile.
    pub profile: String,
    /// The server's baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// The text of those and of their includes, by id, without comments, `tests` or `metadata`.
    pub sources: BTreeMap<String, String>,
    /// The version of each.
    pub versions: BTreeMap<String, u32>,
}

/// Part of a machine's spooled log.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct OfflineLog {
    /// Up to 100 calls, oldest first.
    pub calls: Vec<OfflineCall>,
    /// The names of up to 100 files of the spool that cannot be uploaded.
    pub damaged: Vec<String>,
}

/// A call that a machine judged alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct OfflineCall {
    /// Random. The server logs each once.
    pub id: String,
    /// When it was judged, by the machine's clock.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// After rewrites, masked and cut.
    pub event: Event,
    /// The machine's verdict, without a payload.
    pub verdict: policy::Verdict,
    /// False when the agent was only observed.
    pub enforced: bool,
    /// The profile of the copy.
    pub profile: String,
    /// The versions of the copy's profiles.
    #[serde(default)]
    pub versions: BTreeMap<String, u32>,
    /// The version of the hook's program tables.
    pub tables_version: String,
    /// How `event` differs from what the agent sent.
    #[serde(default)]
    pub altered: Vec<Alteration>,
    /// What shadow rules would have done.
    #[serde(default)]
    pub shadow: Vec<ShadowHit>,
    /// The labels that it sets in its session.
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
}

/// What came of an upload.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Uploaded {
    /// How many calls were logged. The rest had been before.
    pub logged: u32,
    /// How many of those the server disputes.
    pub disputed: u32,
}
