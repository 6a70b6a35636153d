//! Who sent an event.

use serde::{Deserialize, Serialize};

/// An agent, as rules see it under the key `agent`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Agent {
    /// Its name.
    pub name: String,
    /// The person whom it works for.
    pub owner: Option<String>,
    /// That person's groups.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
}
