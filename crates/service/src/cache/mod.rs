//! Agents and compiled profiles, kept in memory until the feed says that they changed.

pub(crate) mod agents;
pub(crate) mod grants;
pub(crate) mod profiles;
