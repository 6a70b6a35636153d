//! Gathers the facts that the engine wants for a call, without running any of the project's code.
//!
//! This crate is internal to Countersign, and its API may change in any release.

mod deadline;
mod gather;
mod git;
mod links;
mod remotes;
mod repositories;
mod targets;
mod tasks;
mod worktrees;

pub use gather::gather;
pub use links::resolve as resolve_links;
