//! Changing, merging and describing profiles.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod changes;
mod merge;
mod merge_properties;
mod new_tests;
mod properties;
mod sentences;
mod source;
mod test_changes;
mod typed;
