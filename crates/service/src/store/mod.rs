//! The rows of agents, approvals, calls, grants, profiles and sessions.

pub(crate) mod agents;
pub(crate) mod approvals;
pub(crate) mod calls;
pub(crate) mod claims;
pub(crate) mod facts;
pub(crate) mod grants;
pub(crate) mod groups;
pub(crate) mod keys;
pub(crate) mod pause;
pub(crate) mod profiles;
