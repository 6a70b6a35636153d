//! The types that cross Countersign's HTTP API.

pub mod json;
pub mod masking;

mod accounts;
mod agents;
mod approvals;
mod audit;
mod change;
mod coverage;
mod error_kind;
mod grants;
mod insights;
mod log;
mod offline;
mod page;
mod problem;
mod profiles;
mod review;
mod time;
mod tools;
mod verdict;

pub use accounts::*;
pub use agents::*;
pub use approvals::*;
pub use audit::*;
pub use change::*;
pub use coverage::*;
pub use effects::Watchlist;
pub use error_kind::*;
pub use grants::*;
pub use insights::*;
pub use jiff::Timestamp;
pub use log::*;
pub use offline::*;
pub use page::*;
pub use problem::*;
pub use profiles::*;
pub use review::*;
pub use tools::*;
pub use verdict::*;

/// The most bytes that an event may have.
pub const MAX_EVENT_BYTES: u32 = 8 << 20;
/// The deepest that JSON may nest.
pub const MAX_JSON_DEPTH: u32 = 64;
/// The most bytes that a profile may have.
pub const MAX_PROFILE_BYTES: u32 = 4 << 20;
/// The most approvals that one agent may have pending.
pub const MAX_PENDING_APPROVALS: u32 = 1_000;
