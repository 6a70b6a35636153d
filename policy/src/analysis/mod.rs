//! What can be learnt about profiles without running an agent: where two differ, and what is amiss
//! in one.

pub(crate) mod colon;
mod cover;
mod diff;
mod lint;
mod probe;
mod shape;
mod solve;

pub use diff::{Diff, Difference, Direction, diff};
pub use lint::{Lint, LintCode, Usage, lint};
#[cfg(feature = "import")]
pub(crate) use probe::quoted_line;
