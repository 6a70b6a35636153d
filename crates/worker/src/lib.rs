//! The jobs that the profile editor gives its web worker: however large the profile, parsing it never
//! holds up typing. The page uses only the messages, so the engine is linked into the worker alone.
//!
//! This crate is internal to Countersign, and its API may change in any release.

mod case;
mod handler;
mod messages;
mod outline;
mod simulate;

pub use case::{Case, Input, NOT_JSON, PLAIN_FACTS, Sender, Step, list_groups};
pub use handler::run_job;
pub use messages::{
    Fault, Job, MergeOutcome, Outline, PAGE, Reply, Report, RuleQuery, RuleRow, Run, StepResult,
    TestRow, Tests, TextChange,
};
