//! A file that the hook found where a call reaches, and how the call could leave it out.

use std::sync::Arc;

use crate::{file_set::GIT_EXCLUSION, pattern::escape, place::below};

/// How a file that the call does not name comes to be among its effects.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Found {
    /// The folder that the search starts in.
    pub(crate) root: String,
    /// Why the call may not reach it after all.
    pub(crate) doubt: Option<String>,
    pub(crate) remedy: Option<Arc<Remedy>>,
}

/// How a search is told to leave something out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Remedy {
    pub(crate) spelling: Spelling,
    /// The folder that the program runs in.
    pub(crate) cwd: String,
    pub(crate) place: RemedyPlace,
    /// A copy that lacks a file is no longer what was asked for, so its author must choose that.
    pub(crate) is_advice: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum RemedyPlace {
    /// At these bytes of the shell line. There are none if the line does not spell the command out.
    Line(Vec<usize>),
    /// At the end of this argument of a tool.
    Argument(String),
    /// Among the alternatives of this argument, which is one negated glob.
    Glob(String),
    /// At the end of this argument, which is a list.
    List(String),
    /// In another command, between this start and this end.
    Instead(String, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spelling {
    Grep,
    Find,
    Git,
    Zip,
    /// This text, and then a glob on the name.
    Name(&'static str),
    /// This text, and then a glob on the path below the root.
    Below(&'static str),
}

/// A file to leave out, or a folder with all that is in it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Omission {
    /// Its absolute path.
    pub path: String,
    /// Whether it is a folder.
    pub is_folder: bool,
}

impl Remedy {
    /// The words that leave out `omission`, in a search of `root`.
    pub(crate) fn words(&self, omission: &Omission, root: &str) -> Option<Vec<String>> {
        let Omission { path, is_folder } = omission;
        // No word can spell a name that is not text.
        if path.contains([char::REPLACEMENT_CHARACTER, '\u{1FFFD}']) {
            return None;
        }
        let name = escape(path.rsplit('/').next()?);
        let relative = |folder: &str| below(path, folder, false)?.strip_prefix('/');
        let contents = if *is_folder { "/*" } else { "" };
        Some(match self.spelling {
            Spelling::Grep if *is_folder => vec![format!("--exclude-dir={name}")],
            Spelling::Grep => vec![format!("--exclude={name}")],
            Spelling::Find if *is_folder => vec!["!".into(), "-path".into(), format!("*/{name}/*")],
            Spelling::Find => vec!["!".into(), "-name".into(), name],
            Spelling::Git => vec![format!("{GIT_EXCLUSION}{}", relative(&self.cwd)?)],
            Spelling::Zip => vec![format!("--exclude={}{contents}", escape(relative(&self.cwd)?))],
            Spelling::Name(option) => vec![format!("{option}{name}")],
            Spelling::Below(option) => {
                vec![format!("{option}{}{contents}", escape(relative(root)?))]
            }
        })
    }
}
