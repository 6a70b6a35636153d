//! What the caller knows, besides the event.

use crate::{
    Agent, CheckRecord, Memory, Timestamp, Totals,
    grant::{GrantFinder, GrantTarget},
};

/// Everything outside an event that its verdict may depend on. The default knows nothing.
///
/// Build it with `..Facts::default()`, since it may grow.
#[derive(Debug, Clone, Copy, Default)]
pub struct Facts<'a> {
    /// Who sent the event.
    pub agent: Option<&'a Agent>,
    /// The event's session. Without it, whatever depends on a session is a maybe.
    pub memory: Option<&'a Memory>,
    /// The agent's totals for this UTC day. Without them, a limit per day is a maybe.
    pub day: Option<&'a Totals>,
    /// The time by the judge's own clock. Without it, a rule's `during` is a maybe.
    pub now: Option<Timestamp>,
    /// The grants in force for this agent, session and project.
    pub grants: &'a [GrantTarget],
    /// Spares an evaluation from compiling and trying every grant.
    #[doc(hidden)]
    pub grant_finder: Option<&'a dyn GrantFinder>,
    /// The results of the checks that have run for this call.
    pub checks: &'a [CheckRecord],
    /// The [`crate::Asker::id`]s that people have accepted for this exact payload.
    pub accepted: &'a [String],
    /// Whether this call's writes were applied once already, when it asked, so that it is not
    /// counted as its own repeat.
    pub judged_before: bool,
}
