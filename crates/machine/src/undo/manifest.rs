//! What one saved call holds. It is stored as `call.json` and `files.json` in the call's folder.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

pub(super) const CALL: &str = "call.json";
pub(super) const FILES: &str = "files.json";
/// The small files, one after another. Each large one is a file that is named by its number.
pub(super) const PACK: &str = "pack";
/// It is there once the call has been undone.
pub(super) const UNDONE: &str = "undone";

/// The call that a copy was saved for.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Call {
    /// The shell line, or the tool with its path, with secrets masked.
    pub text: String,
    /// The project that it ran in.
    pub project: PathBuf,
    /// The folder that holds all its files, which may be in another worktree.
    pub folder: PathBuf,
    /// How many files the copy has.
    pub files: usize,
    /// It holds what an undo overwrote.
    pub is_by_undo: bool,
    /// The files that git held were too many to copy.
    pub is_partial: bool,
}

impl Call {
    /// Whether a person in the folder `here`, which is in `project`, would look for it.
    pub fn belongs_to(&self, here: &Path, project: &Path) -> bool {
        [&self.project, &self.folder].iter().any(|own| own.starts_with(project))
            || here.starts_with(&self.project)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Files {
    /// Each folder comes before what is in it.
    pub(super) items: Vec<Item>,
    pub(super) staged: Vec<Staged>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Item {
    /// Absolute, and with no link on the way. A name need not be text.
    pub(super) path: OsString,
    pub(super) kind: Kind,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Folder { mode: u32 },
    Link { target: OsString },
    File { mode: u32, modified: SystemTime, bytes: u64, offset_in_pack: Option<u64> },
}

/// A version of a file that was only in git's index. git keeps the object for two weeks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Staged {
    pub(crate) path: OsString,
    pub(crate) mode: String,
    pub(crate) object: String,
}
