//! Which tools are worth offering to an agent's model.

use policy::Event;
use serde::{Deserialize, Serialize};

/// The most tools in one [`OfferedTools`].
pub const MAX_OFFERED_TOOLS: usize = 1_000;

/// The tools that an agent could be offered.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct OfferedTools {
    /// Up to 1,000 events, each with the `tool`, `client` and `context` that its calls would have.
    pub tools: Vec<Event>,
}

/// Those of some [`OfferedTools`] that the agent's profile denies whatever the call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DeniedTools {
    /// Their names.
    pub denied: Vec<String>,
    /// False when the agent is only observed, and so is denied none.
    pub enforced: bool,
}
