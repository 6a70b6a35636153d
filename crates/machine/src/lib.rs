//! Gathers the facts that the engine wants for a call, without running any of the project's code.
//!
//! This crate is internal to Countersign, and its API may change in any release.

mod deadline;
mod gather;
mod git;
mod guard;
mod links;
mod losses;
mod remotes;
mod repositories;
mod searches;
mod targets;
mod tasks;
mod undo;
mod uptime;
mod walk;
mod worktrees;

pub use gather::{gather, is_judged_alike, needs_other_facts};
pub use git::worktree_top;
pub use links::resolve as resolve_links;
pub use losses::may_be_build_output;
pub use undo::{Call, Restoration, Saved, Step, Store};
pub use uptime::uptime;
pub use worktrees::worktrees;
