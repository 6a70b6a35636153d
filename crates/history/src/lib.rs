//! Judges the calls in the transcripts that Claude Code, Codex and Gemini CLI keep. It writes
//! nothing, and starts no program.
//!
//! This crate is internal to Countersign, and its API may change in any release.

pub mod report;

mod call;
mod cause;
mod find;
mod gravity;
mod judge;
mod review;
mod scan;
mod shown;
mod suggestions;
mod tally;
mod transcript;

pub use find::{Transcripts, usual_folders};
pub use review::Review;
