//! The Countersign engine: it reads a [`Profile`], compiles it to a [`Policy`], and decides
//! [`Event`]s. It does no I/O and has no clock, so it gives the same answers in a server, a hook
//! and a browser.
//!
//! ```
//! use countersign_policy::{Decision, Event, Policy, Simulation, Supplied};
//!
//! let policy = Policy::parse("{default: ask, rules: [{command: git status, decision: allow}]}");
//! let policy = policy.expect("a valid profile");
//! let event = Event::tool_call("Bash", serde_json::json!({"command": "git status"}));
//! let outcome = Simulation::new(&policy).step(&event, &Supplied::default());
//! assert_eq!(outcome.verdict.decision, Decision::Allow);
//! ```
//!
//! A caller that keeps sessions itself uses [`Policy::evaluate`]; `examples/embed.rs` shows how,
//! and how to answer checks with your own code.

pub mod analysis;
pub mod detect;
pub mod edit;
pub mod effects;
pub mod form;
pub mod grant;
pub mod hosts;
#[cfg(feature = "import")]
pub mod import;
pub mod profile;
pub mod schema;
pub mod select;
pub mod starters;
pub mod suggest;
pub mod text;
pub mod yaml;

mod check;
mod compile;
mod decision;
mod diagnostic;
mod evaluate;
mod event;
mod number;
mod reply;
mod session;
mod simulation;
mod testing;
mod trace;
mod truth;
mod verdict;

pub use check::{CheckRecord, CheckRequest, CheckResult, Checker, KnownChecks, Reply};
pub use compile::{Library, Policy};
pub use decision::Decision;
pub use diagnostic::{Diagnostic, DiagnosticCode, Span};
pub use evaluate::{Agent, Asker, Evaluation, Facts, Needs, Outcome, ShadowHit};
pub use event::{Event, LIFECYCLE_ACTIONS, TOOL_CALL, TOOL_RESULT};
pub use profile::Profile;
pub use session::{Anchor, Charge, Memory, Totals, Writes};
pub use simulation::{Answer, Simulation, Supplied};
pub use testing::{TestFailure, TestResult};
pub use trace::{Basis, CheckTrace, EffectTrace, RewriteTrace, RuleNote, RuleTrace, Trace};
pub use truth::Truth;
pub use verdict::{Asked, Cause, Verdict};
