//! The facts that a call needs from its machine.

use crate::task::TaskCall;

/// One thing for the hook to find out.
#[derive(Debug, Clone, PartialEq)]
pub enum Want {
    /// The repository's other worktrees, since a path is outside the project.
    Worktrees,
    /// The body of a task or a script.
    Task(TaskCall),
}
