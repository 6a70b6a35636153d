//! Files that a call deletes or overwrites, and whether the hook has saved them.

use crate::{FileSet, pattern::symbolic, place::Resolver};

/// What a call does away with.
#[derive(Debug, Clone, PartialEq)]
pub struct Loss {
    /// The files, or for a copy, those that take their places.
    pub files: FileSet,
    /// What happens to them.
    pub kind: LossKind,
    /// The work can be had back without a copy, as after `git stash`.
    pub is_optional: bool,
}

/// What happens to some files.
#[derive(Debug, Clone, PartialEq)]
pub enum LossKind {
    /// They are deleted.
    Delete,
    /// They get other contents.
    Overwrite,
    /// Some of them may, and which is not known.
    Possible,
    /// They are copied or moved, over whatever has their names at the other end.
    Transfer {
        /// The absolute path that they go to, or into.
        onto: String,
        /// Whether a folder's contents may go straight into it.
        merges: bool,
        /// Whether they leave their old places.
        moves: bool,
    },
}

/// What the facts say of a loss.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Saving<'e> {
    Saved,
    /// They say nothing.
    Unknown,
    /// There is no copy, for this reason.
    Unsaved(&'e str),
}

impl Loss {
    pub(crate) fn new(files: FileSet, kind: LossKind) -> Self {
        Self { files, kind, is_optional: false }
    }

    /// The path that `machine.saved` or `machine.unsaved` lists it under.
    pub fn path(&self) -> String {
        symbolic::show(self.at())
    }

    pub(crate) fn at(&self) -> &str {
        match &self.kind {
            LossKind::Transfer { onto, .. } => onto,
            _ => &self.files.root,
        }
    }
}

impl<'e> Resolver<'e> {
    pub(crate) fn saving(&self, loss: &Loss) -> Saving<'e> {
        let Some(machine) = self.machine else { return Saving::Unknown };
        let path = loss.path();
        let is_it =
            |listed: &str| listed == path || symbolic::show(&self.stated(listed).named) == path;
        match machine.unsaved.iter().find(|(listed, _)| is_it(listed)) {
            Some((_, unsaved)) if !loss.is_optional => Saving::Unsaved(&unsaved.why),
            _ if machine.saved.iter().any(|listed| is_it(listed)) => Saving::Saved,
            _ => Saving::Unknown,
        }
    }
}
