//! Profiles and their versions.

use std::{collections::BTreeMap, ops::Deref};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A profile as lists show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProfileSummary {
    /// Its id.
    pub id: String,
    /// Its live version, which is also its `ETag`. Every save adds one.
    pub version: u32,
    /// Its `metadata`, as saved.
    pub metadata: Value,
    /// The profiles that it includes directly.
    pub includes: Vec<String>,
    /// How many rules of its own it has.
    pub rule_count: u32,
    /// How many agents have it as their profile.
    pub agent_count: u32,
    /// Whether every agent gets its rules.
    pub baseline: bool,
    /// Whether new agents get it.
    pub default_profile: bool,
    /// When it was first saved.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// When it was last saved.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub updated_at: Timestamp,
    /// Who last saved it.
    pub updated_by: String,
}

/// A profile with its text. It dereferences to its summary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Profile {
    /// All but the text.
    #[serde(flatten)]
    pub summary: ProfileSummary,
    /// The YAML or JSON, as written.
    pub source: String,
}

impl Deref for Profile {
    type Target = ProfileSummary;

    fn deref(&self) -> &ProfileSummary {
        &self.summary
    }
}

/// A new version of a profile.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SaveProfile {
    /// The YAML or JSON.
    pub source: String,
    /// Why it changed.
    pub note: Option<String>,
    /// The version that it was made from, or 0 for a profile that must not exist yet. The save is
    /// refused if another version is live.
    pub if_version: Option<u32>,
}

/// New versions of several profiles, which are reviewed and published as one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ProfileChange {
    /// One to a thousand profiles, each named once.
    pub profiles: Vec<ChangedProfile>,
    /// Why they change.
    #[serde(default)]
    pub note: Option<String>,
}

/// One profile's part in a [`ProfileChange`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ChangedProfile {
    /// Its id.
    pub id: String,
    /// The YAML or JSON.
    pub source: String,
    /// The version that it was made from, or 0 for a profile that must not exist yet. The whole
    /// change is refused if another version is live.
    #[serde(default)]
    pub if_version: Option<u32>,
}

impl ProfileChange {
    /// A change to one profile.
    pub fn of_one(id: &str, save: SaveProfile) -> Self {
        let SaveProfile { source, note, if_version } = save;
        Self { profiles: vec![ChangedProfile { id: id.to_owned(), source, if_version }], note }
    }
}

/// One save of a profile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProfileVersion {
    /// Its number.
    pub version: u32,
    /// Who saved it.
    pub author: String,
    /// Why.
    pub note: Option<String>,
    /// When.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// The text; left out of lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// All that a browser needs to compile a draft as the server would.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProfileSources {
    /// The text of every live profile, by id.
    pub sources: BTreeMap<String, String>,
    /// The baseline's id.
    pub baseline: Option<String>,
    /// The programs and evaluators that the server's config declares.
    pub checks: policy::KnownChecks,
}

/// What a profile would answer, and why. It dereferences to the engine's verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Simulated {
    /// The verdict.
    #[serde(flatten)]
    pub ruling: policy::Verdict,
    /// How it came about.
    pub trace: policy::Trace,
    /// What it would write; on an ask, once accepted.
    pub writes: policy::Writes,
    /// What shadow rules would have done.
    pub shadow: Vec<policy::ShadowHit>,
}

impl Deref for Simulated {
    type Target = policy::Verdict;

    fn deref(&self) -> &policy::Verdict {
        &self.ruling
    }
}
