//! Options such as `--include` and `--exclude`, of which the last that matches decides.

use super::Entry;
use crate::pattern::{Wildcard, symbolic};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Filters {
    pub(crate) list: Vec<Filter>,
    /// A file that none of them matches is left out.
    pub(crate) needs_match: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Filter {
    pub(crate) pattern: Wildcard,
    pub(crate) part: Part,
    pub(crate) includes: bool,
    /// Whether it is only for folders, or only for files.
    pub(crate) is_for_folders: Option<bool>,
}

/// What a pattern is compared with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Name,
    /// The path below the root.
    Below,
    /// The path as the program prints it, from the root as it is spelt.
    Spelt,
    /// The same, without a leading `./`.
    Stored,
}

/// The wildcard that a program makes of `pattern`, unless that cannot be told.
pub(super) fn wildcard(pattern: &str) -> Option<Wildcard> {
    let is_odd = |c: char| symbolic::is_mark(c) && !symbolic::is_glob(c);
    if pattern.contains(is_odd) || pattern.contains("[:") || pattern.contains("[]") {
        return None;
    }
    Wildcard::new(&symbolic::show(pattern)).ok()
}

impl Filter {
    /// One that is not understood leaves nothing out.
    pub(crate) fn excluding(
        pattern: &str,
        part: Part,
        is_for_folders: Option<bool>,
    ) -> Option<Self> {
        Some(Self { pattern: wildcard(pattern)?, part, includes: false, is_for_folders })
    }

    /// One that is not understood takes every file.
    pub(crate) fn including(pattern: &str) -> Option<Self> {
        let name = Some(pattern).filter(|it| !it.contains(['/', '{']));
        let pattern = name.and_then(wildcard).or_else(|| wildcard("*"))?;
        Some(Self { pattern, part: Part::Name, includes: true, is_for_folders: Some(false) })
    }

    fn matches(&self, entry: Entry, spelt: &str) -> bool {
        let covers = |text: &str| self.pattern.covers(text, false);
        match self.part {
            _ if self.is_for_folders == Some(!entry.is_folder) => false,
            // A root such as `.` is not seen under its real name.
            _ if entry.is_folder && entry.below.is_empty() => false,
            Part::Name => covers(entry.name()),
            Part::Below => entry.below.strip_prefix('/').is_some_and(covers),
            Part::Spelt => printed(entry, spelt).is_some_and(|path| covers(&path)),
            Part::Stored => {
                printed(entry, spelt).is_some_and(|path| covers(path.trim_start_matches("./")))
            }
        }
    }
}

/// The path of `entry` as a program prints it, unless the root is a glob.
pub(super) fn printed(entry: Entry, spelt: &str) -> Option<String> {
    let root =
        if entry.below.is_empty() { spelt } else { spelt.strip_suffix('/').unwrap_or(spelt) };
    (!symbolic::has_marks(spelt)).then(|| [root, entry.below].concat())
}

impl Filters {
    pub(crate) fn of(list: impl IntoIterator<Item = Filter>) -> Self {
        Self { list: list.into_iter().collect(), needs_match: false }
    }

    pub(super) fn admit(&self, entry: Entry, spelt: &str) -> bool {
        let last = self.list.iter().rfind(|filter| filter.matches(entry, spelt));
        last.map_or(entry.is_folder || !self.needs_match, |filter| filter.includes)
    }
}
