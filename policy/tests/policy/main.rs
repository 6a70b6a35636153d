//! The tests of `policy`, in one binary so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod analysis;
mod edit;
mod effects;
mod engine;
#[cfg(feature = "import")]
mod import;
mod support;
