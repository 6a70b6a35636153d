//! What an editor needs: changes that leave the rest of the text alone, rules in words, colours,
//! completion, merging, and the simulator's calls and tests.
//!
//! ```
//! use countersign_edit::{Edit, apply};
//!
//! let edit = Edit::SetKey { key: "default".into(), value: Some("deny".into()) };
//! assert_eq!(apply("default: ask  # for now\n", &edit).unwrap(), "default: deny  # for now\n");
//! ```
//!
//! This crate is internal to Countersign, and its API may change in any release.

mod apply;
mod block;
mod complete;
mod document;
mod flow;
mod highlight;
mod layout;
mod merge;
mod new_test;
mod plan;
mod renaming;
mod render;
mod sentence;
mod splice;
mod starter_update;
mod test_steps;
mod test_update;
pub mod typed;

pub use apply::{Edit, apply};
pub use complete::{Completion, complete};
pub use document::{EditError, inline, read};
pub use highlight::{Token, highlight};
pub use merge::{Choice, Conflict, MergeError, Merged, merge};
pub use new_test::{NewTest, NewTestError, add_test};
pub use sentence::Sentence;
pub use starter_update::StarterUpdate;
pub use test_steps::TestStep;
pub use test_update::update_test;
