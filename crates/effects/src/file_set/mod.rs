//! The files that a call reaches without naming them, as its globs and filters select them.
//!
//! The hook walks the disk by these descriptions, and the engine tells by them which command
//! reaches a file that the hook reports. Where a filter is not understood, they take too much.

mod filter;
mod find;

pub(crate) use filter::{Filter, Filters, Part};
pub(crate) use find::{Action, Expression};

use crate::{
    Truth,
    pattern::{expand_braces, may_be, sequence_matches, symbolic},
    place::{self, segments},
};

/// The files at or below one path.
#[derive(Debug, Clone, PartialEq)]
pub struct FileSet {
    /// An absolute path, which may hold the marks of a glob.
    pub root: String,
    /// The root as the call spells it, which is what some filters see.
    pub(crate) spelt: String,
    /// Which of the files below it count.
    pub selection: Selection,
    /// Whether it goes through the symbolic links that it meets.
    pub follows_links: bool,
    /// Whether a root that is a link to a folder stands for that folder, even to a delete.
    pub follows_root: bool,
    /// Whether the names that are found may be split at their spaces, into names of other files.
    pub splits_names: bool,
    pub(crate) filters: Filters,
}

/// How files are picked.
#[derive(Debug, Clone, PartialEq)]
pub enum Selection {
    /// Only what the root itself names.
    Named,
    /// Everything below it.
    Tree,
    /// What ripgrep's walk gives.
    Ripgrep(Box<Ripgrep>),
    /// What `find` acts on. With `true`, a folder stands for all that is in it.
    Find(Box<Expression>, bool),
    /// What git lists, when it runs in the root.
    Git(Box<GitFiles>),
}

/// The settings of ripgrep's walk.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ripgrep {
    /// The folder that `globs` start in.
    pub cwd: String,
    /// Whether hidden files count.
    pub hidden: bool,
    /// Whether `.gitignore` and its like are passed over.
    pub no_ignore: bool,
    /// Whether ripgrep's own config file and `.rgignore` count, as they do not for `fd`.
    pub is_ripgrep: bool,
    /// In order, each with whether letter case is ignored.
    pub globs: Vec<(String, bool)>,
    /// The types of file that it is limited to.
    pub types: Vec<String>,
    /// How far down it goes.
    pub max_depth: Option<usize>,
}

impl Ripgrep {
    /// The globs on names that no later one overrules.
    pub(crate) fn last_exclusions(&self) -> Filters {
        let names = self.globs.iter().rev().map_while(|(glob, _)| glob.strip_prefix('!'));
        let names = names.filter(|name| !name.contains('/')).flat_map(expand_braces).flatten();
        Filters::of(names.filter_map(|name| Filter::excluding(&name, Part::Name, None)))
    }
}

/// Some of a repository's files.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GitFiles {
    /// As they are given to git. Without any, it is everything in the root.
    pub pathspecs: Vec<String>,
    /// Words that are a revision or else a pathspec.
    pub revisions_or_paths: Vec<String>,
    /// The files that git tracks. Where they are discarded, only those with changes count.
    pub tracked: bool,
    /// Those that it neither tracks nor ignores.
    pub untracked: bool,
    /// Those that it ignores.
    pub ignored: bool,
    /// Whether folders that hold no tracked file are passed over.
    pub spares_folders: bool,
    /// Whether submodules, and other repositories in its tree, count with all their files.
    pub inner_repositories: bool,
}

/// Something that a walk meets.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    /// Its absolute path.
    pub path: &'a str,
    /// The end of that after the root: empty, or starting with a slash.
    pub below: &'a str,
    /// Whether it is a folder.
    pub is_folder: bool,
}

impl Entry<'_> {
    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl FileSet {
    pub(crate) fn new(root: String, spelt: &str, selection: Selection) -> Self {
        let (spelt, filters) = (spelt.to_owned(), Filters::default());
        Self {
            root,
            spelt,
            selection,
            follows_links: false,
            follows_root: false,
            splits_names: false,
            filters,
        }
    }

    /// The segments of the root, of which [`Self::fits`] tells the names.
    pub fn root_segments(&self) -> impl Iterator<Item = RootSegment<'_>> {
        segments(&self.root).map(|text| match text {
            _ if place::is_deep(text) => RootSegment::Deep(text),
            _ if symbolic::has_marks(text) => RootSegment::Glob(text),
            _ => RootSegment::Name(text),
        })
    }

    /// Whether the call gives the root from the folder that it runs in.
    pub fn is_spelt_relative(&self) -> bool {
        !self.spelt.starts_with('/') && self.spelt != "."
    }

    /// Whether a glob's `segment` matches `name`.
    pub fn fits(segment: &str, name: &str) -> bool {
        may_be(segment, name)
    }

    /// Whether the walk may go into `folder`.
    pub fn enters(&self, folder: Entry) -> bool {
        match &self.selection {
            Selection::Named => false,
            Selection::Find(expression, _) => expression.enters(folder, &self.spelt),
            _ => self.filters.admit(folder, &self.spelt),
        }
    }

    /// Whether `entry` counts, given that the walk got to it.
    pub fn takes(&self, entry: Entry) -> Truth {
        match &self.selection {
            Selection::Find(expression, _) => expression.takes(entry, &self.spelt),
            _ if entry.is_folder => Truth::No,
            // ripgrep opens whatever it is given by name.
            Selection::Ripgrep(_) if entry.below.is_empty() => Truth::Yes,
            _ => self.filters.admit(entry, &self.spelt).into(),
        }
    }

    /// Whether all that is in `folder` counts, whatever the filters say of it.
    pub fn takes_whole(&self, folder: Entry) -> Truth {
        match self.selection {
            Selection::Find(_, true) => self.takes(folder),
            _ => Truth::No,
        }
    }

    /// Whether it would have a file in `folder`.
    pub fn may_reach(&self, folder: &str) -> bool {
        self.has(&format!("{folder}/file")).is_some()
    }

    /// Whether it has the file at `path`, as far as that can be told without the disk, and under
    /// which expansion of its root.
    pub(crate) fn has<'p>(&self, path: &'p str) -> Option<(Truth, &'p str)> {
        if let Selection::Git(files) = &self.selection {
            let is_taken = self.takes(Entry { path, below: path, is_folder: false }) == Truth::Yes;
            return (is_taken && files.has(&self.root, path)).then_some((Truth::Yes, ""));
        }
        let ends = || path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let pattern: Vec<_> = segments(&self.root).collect();
        let is_root = |end: &usize| {
            let is_deep = |segment: &&str| place::is_deep(segment);
            sequence_matches(&pattern, segments(&path[..*end]), is_deep, |own, name| {
                *own == name || (symbolic::has_marks(own) && may_be(own, name))
            })
        };
        let from = |root: usize| {
            let mut truth = Truth::No;
            for end in ends().filter(|end| *end >= root) {
                let is_folder = end < path.len();
                let entry = Entry { path: &path[..end], below: &path[root..end], is_folder };
                truth =
                    truth.or(if is_folder { self.takes_whole(entry) } else { self.takes(entry) });
                if is_folder && !self.enters(entry) {
                    break;
                }
            }
            (truth, &path[..root])
        };
        ends().filter(is_root).map(from).max().filter(|(truth, _)| *truth != Truth::No)
    }
}

/// One segment of a root.
pub enum RootSegment<'a> {
    /// A name.
    Name(&'a str),
    /// A glob on names.
    Glob(&'a str),
    /// `**`, which is any number of folders that it fits.
    Deep(&'a str),
}

/// How a pathspec leaves out just the path that follows.
pub(crate) const GIT_EXCLUSION: &str = ":(exclude,literal)";

impl GitFiles {
    fn has(&self, root: &str, path: &str) -> bool {
        let mut specs = self.pathspecs.iter().chain(&self.revisions_or_paths);
        let Some(rest) = place::below(path, root, false) else {
            return specs.any(|spec| {
                spec.starts_with([':', '/']) && !spec.starts_with(GIT_EXCLUSION)
                    || spec.contains("..")
            });
        };
        let mut excluded = specs.filter_map(|spec| spec.strip_prefix(GIT_EXCLUSION));
        !excluded.any(|name| place::below(rest.trim_start_matches('/'), name, false).is_some())
    }
}
