//! What a folder is for: the project, temporary files, or installed programs.

use crate::{
    lists::{self, List},
    pattern::{may_be, symbolic},
    place::{Anchors, Place, below, segments},
    table,
};

/// What `$TMPDIR` is taken to be, where the line does not set it. On macOS it ends in a slash.
pub(crate) const TEMPORARY_VARIABLE: &str = "/tmp/$TMPDIR/";

/// How many segments `path` has after a folder of `list`, if it is in one.
fn depth_in(list: &List, path: &str, anchors: &Anchors) -> Option<usize> {
    let in_home = || below(path, anchors.home.as_ref()?.real(), anchors.windows);
    list.iter().find_map(|folder| {
        let (folder, path) = match folder.strip_prefix('~') {
            Some(rest) => (rest, in_home()?),
            None => (folder, path.starts_with('/').then_some(path)?),
        };
        let mut names = segments(path);
        let fits = |own| {
            names.next().is_some_and(|it| !symbolic::has_wild(it) && table::name_matches(own, it))
        };
        segments(folder).all(fits).then(|| names.count())
    })
}

impl Place {
    /// Whether it is a temporary folder, or with `depth`, that far inside one.
    pub(crate) fn is_temporary(&self, depth: usize) -> bool {
        self.temporary_depth().is_some_and(|it| it >= depth)
    }

    fn temporary_depth(&self) -> Option<usize> {
        let in_own = || below(self.real(), self.anchors.temporary.as_ref()?, false);
        depth_in(&lists::TEMPORARY_FOLDERS, self.real(), &self.anchors)
            .or_else(|| Some(segments(in_own()?).count()))
    }

    /// Whether losing it loses nothing: it has a name of its own in a temporary folder, and neither
    /// holds nor is part of the project or the home.
    pub(crate) fn is_disposable(&self) -> bool {
        let (path, anchors) = (self.real(), &self.anchors);
        let Some(depth) = self.temporary_depth() else { return false };
        let inside = segments(path).skip(segments(path).count() - depth);
        let name = inside.into_iter().find(|name| *name != "$TMPDIR");
        let kept = [Some(&anchors.project), anchors.home.as_ref()].into_iter().flatten();
        name.is_some_and(|name| !name.starts_with(symbolic::is_wild))
            && !kept.flat_map(|anchor| anchor.spellings()).any(|folder| self.meets(folder))
    }

    /// Whether it may be `other`, or either may be inside the other.
    pub(crate) fn meets(&self, other: &str) -> bool {
        let mut pairs = segments(self.real()).zip(segments(other));
        pairs.all(|(own, other)| may_be(own, other) || may_be(other, own))
    }

    /// Whether it is a folder of installed programs, or with a `depth` of one, a program there.
    pub(crate) fn is_installed(&self, depth: usize) -> bool {
        let folder = (0..depth).try_fold(&*self.named, |path, _| Some(path.rsplit_once('/')?.0));
        let is_listed = |folder: &str| {
            let own = lists::PROGRAM_FOLDERS.iter().filter_map(|own| match own.strip_prefix('~') {
                Some(rest) => {
                    Some((rest, below(folder, &self.anchors.home.as_ref()?.named, false)?))
                }
                None => Some((own, folder)),
            });
            own.into_iter().any(|(own, folder)| {
                table::name_matches(own, folder)
                    && segments(own).count() == segments(folder).count()
            })
        };
        self.left.is_empty() && !symbolic::has_wild(&self.named) && folder.is_some_and(is_listed)
    }
}
