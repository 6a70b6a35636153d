//! The facts that a call needs from its machine.

use crate::{Access, FileSet, Loss, task::TaskCall};

/// One thing for the hook to find out.
#[derive(Debug, Clone, PartialEq)]
pub enum Want {
    /// The repository's other worktrees, since a path is outside the project.
    Worktrees,
    /// The body of a task or a script.
    Task(TaskCall),
    /// The repository where git is to run.
    Repository {
        /// The real path of a folder in it.
        folder: String,
        /// How much of it.
        depth: Depth,
    },
    /// A setting that says where a command lands.
    Setting(crate::Lookup),
    /// Which of these files, that the call does this to, a rule is about.
    Files(FileSet, Access),
    /// A copy of this, and which of its files a rule is about.
    Loss(Loss),
}

/// How much is wanted of a repository. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The branch that is checked out.
    Branch,
    /// Its remote and its push settings.
    Settings,
    /// All its local branches.
    Branches,
}
