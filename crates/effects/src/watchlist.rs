//! What a hook must know of a profile to gather the right facts.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{EffectSettings, ToolMapping, programs::Programs};

/// The part of a profile that decides which facts matter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Watchlist {
    /// Changes whenever the rest does. A hook sends it back as `machine.watchlist`.
    pub version: String,
    /// The path rules that can treat a file otherwise than the folder that it is in.
    pub paths: Vec<WatchedPaths>,
    /// Whether a rule tests a key of `machine`.
    pub tests_machine: bool,
    /// The profile's `tools`.
    pub tools: Vec<ToolMapping>,
    /// Its `programs`, and those of its includes.
    pub programs: Vec<Value>,
    /// Its `harmless_env`.
    pub harmless_env: Vec<String>,
}

/// One rule's `path` and `access`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WatchedPaths {
    /// Its globs.
    pub path: Vec<String>,
    /// The words of its `access`.
    pub access: Vec<String>,
    /// Whether the rule allows, so that the files that it excludes are the ones to report.
    pub allows: bool,
}

impl Watchlist {
    /// How the profile reads calls, or what is wrong with one of its programs.
    pub fn settings(&self) -> Result<EffectSettings, String> {
        let programs = self.programs.iter().cloned().map(Programs::read);
        Ok(EffectSettings {
            tools: self.tools.clone(),
            programs: programs.collect::<Result<_, _>>().map_err(|fault| fault.to_string())?,
            harmless_env: self.harmless_env.clone(),
            ..EffectSettings::default()
        })
    }
}
