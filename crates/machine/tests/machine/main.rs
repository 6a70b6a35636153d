//! Facts from real folders and repositories, and the verdicts that follow.
#![allow(clippy::unwrap_used, clippy::panic)]

mod branches;
mod losses;
mod repositories;
mod searches;
mod searches_for_real;
mod support;
mod targets;
mod tasks;
mod undo;
mod worktrees;
