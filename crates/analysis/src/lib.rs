//! What can be learnt about profiles without running an agent: where two differ, and what is amiss
//! in one.
//!
//! This crate is internal to Countersign, and its API may change in any release.

pub mod suggest;

mod cover;
mod diff;
mod lint;
mod moments;
mod probe;
mod shape;
mod solve;
mod topic;

pub use diff::{Diff, Difference, Direction, diff};
pub use lint::{Lint, LintCode, Usage, lint};
pub use topic::{Surroundings, Topic, TopicKind};
