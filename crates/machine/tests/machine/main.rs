//! Facts from real folders and repositories, and the verdicts that follow.
#![allow(clippy::unwrap_used, clippy::panic)]

mod support;
mod worktrees;
