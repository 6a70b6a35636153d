//! Facts from real folders and repositories, and the verdicts that follow.
#![allow(clippy::unwrap_used, clippy::panic)]

mod branches;
mod repositories;
mod support;
mod targets;
mod tasks;
mod worktrees;
