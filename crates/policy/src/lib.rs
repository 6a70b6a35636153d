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
//!
//! What is documented here is the promised API: a program that uses it keeps working in later
//! releases. The hidden modules serve Countersign's other crates, and may change.

pub mod starters;

#[doc(hidden)]
pub mod detect;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod form;
#[doc(hidden)]
pub mod grant;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod offline;
#[doc(hidden)]
pub mod profile;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod time;
#[doc(hidden)]
pub mod yaml;

mod compile;
mod evaluate;
mod fingerprint;
mod model;
mod session;
mod simulation;
mod testing;
mod trace;

pub use compile::{Library, Policy};
#[doc(inline)]
pub use diagnostic::{Diagnostic, DiagnosticCode, Span};
#[doc(inline)]
pub use effects::{
    Access, Class, EffectKind, EffectSummary, Event, LIFECYCLE_ACTIONS, Machine, TOOL_CALL,
    TOOL_RESULT, TargetKey, Targets, Truth,
};
#[doc(hidden)]
pub use evaluate::value_passes;
pub use evaluate::{Asker, Evaluation, Facts, Outcome, ShadowHit};
#[doc(inline)]
pub use grant::{GrantTarget, Limits};
#[doc(no_inline)]
pub use jiff::Timestamp;
pub use model::{
    Agent, Answer, Asked, Cause, CheckRecord, CheckRequest, CheckResult, Checker, Decision,
    KnownChecks, Reply, StateUpdate, Supplied, Verdict,
};
#[doc(inline)]
pub use profile::{Approvers, AskAt, Escalate, Per, Profile};
pub use session::{Anchor, Charge, Memory, Needs, Totals, Writes};
pub use simulation::Simulation;
pub use testing::{TestFailure, TestResult};
pub use trace::{Basis, CheckTrace, EffectTrace, RewriteTrace, RuleNote, RuleTrace, Trace};
