//! The facts that a call needs from its machine.

/// One thing for the hook to find out.
#[derive(Debug, Clone, PartialEq)]
pub enum Want {
    /// The repository's other worktrees, since a path is outside the project.
    Worktrees,
}
