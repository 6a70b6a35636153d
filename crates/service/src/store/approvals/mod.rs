//! Approvals: their state, who may answer them, and their rows.

mod abridge;
pub(crate) mod close;
pub(crate) mod content;
mod follow_up;
pub(crate) mod quorum;
pub(crate) mod record;
mod rows;
mod view;

use crate::webhooks::Webhooks;

/// Saves approvals, and tells whoever should know.
pub(crate) struct ApprovalStore {
    pub(crate) webhooks: Webhooks,
    /// Where links point, with no slash at the end.
    pub(crate) public_url: String,
}
