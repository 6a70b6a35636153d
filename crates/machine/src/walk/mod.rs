//! Goes through the files of a [`FileSet`], as the program that it describes would.

mod ripgrep;
mod roots;

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use effects::{Entry, FileSet, GitFiles, Selection, Truth};
pub(crate) use roots::expand;
use walkdir::WalkDir;

use crate::{
    deadline::{Deadline, Failure},
    git::{self, Git},
};

/// How many entries pass between two looks at the clock.
const CLOCK_EVERY: usize = 128;

/// Something that a set has.
pub(crate) struct Met<'a> {
    pub(crate) path: &'a Path,
    /// The end of `path` after the root, which is empty or starts with a slash.
    pub(crate) below: &'a str,
    pub(crate) is_link: bool,
    pub(crate) is_folder: bool,
}

/// What a walk tells.
pub(crate) trait Visitor {
    /// Whether to go into a folder that the program goes into.
    fn enters(&mut self, _folder: &Met) -> bool {
        true
    }

    /// A file that the program takes, or a link.
    fn visit(&mut self, file: &Met) -> Result<(), Failure>;
}

/// Walks one expansion of the set's root. With `through_root`, a root that is a link is followed.
pub(crate) fn walk(
    files: &FileSet,
    (root, through_root): (&Path, bool),
    deadline: Deadline,
    visitor: &mut impl Visitor,
) -> Result<(), Failure> {
    match &files.selection {
        Selection::Git(wanted) => listed_by_git(files, wanted, root, deadline, visitor),
        Selection::Ripgrep(settings) if root.is_dir() => {
            ripgrep::walk(files, settings, root, deadline, visitor)
        }
        _ => walk_folders(files, (root, through_root), deadline, visitor),
    }
}

fn walk_folders(
    files: &FileSet,
    (root, through_root): (&Path, bool),
    deadline: Deadline,
    visitor: &mut impl Visitor,
) -> Result<(), Failure> {
    let start = root.to_string_lossy().trim_end_matches('/').len();
    let mut entries = WalkDir::new(root)
        .follow_root_links(through_root)
        .follow_links(files.follows_links)
        .into_iter();
    // The depth of the folder that is taken with all that is in it.
    let mut whole: Option<usize> = None;
    for count in 0.. {
        let Some(found) = entries.next() else { break };
        if count % CLOCK_EVERY == 0 {
            deadline.left()?;
        }
        // What cannot be opened here, the program cannot open either.
        let Ok(found) = found else { continue };
        let path = found.path().to_string_lossy();
        let is_followed_root = found.depth() == 0 && through_root && root.is_dir();
        let is_folder = found.file_type().is_dir() || is_followed_root;
        let below = if found.depth() == 0 { "" } else { path.get(start..).unwrap_or_default() };
        let entry = Entry { path: &path, below, is_folder };
        let met = Met { path: found.path(), below, is_link: found.path_is_symlink(), is_folder };
        whole = whole.filter(|depth| found.depth() > *depth);
        if !is_folder {
            if whole.is_some() || files.takes(entry) != Truth::No {
                visitor.visit(&met)?;
            }
            continue;
        }
        whole = whole.or((files.takes_whole(entry) != Truth::No).then_some(found.depth()));
        if !((whole.is_some() || files.enters(entry)) && visitor.enters(&met)) {
            entries.skip_current_dir();
        }
    }
    Ok(())
}

/// A word that is no file is taken for a revision, whose files are taken for today's.
fn listed_by_git(
    files: &FileSet,
    wanted: &GitFiles,
    root: &Path,
    deadline: Deadline,
    visitor: &mut impl Visitor,
) -> Result<(), Failure> {
    let Some(git) = Git::around(root, deadline) else {
        let mut all = files.clone();
        all.selection = Selection::Tree;
        // Outside a repository, only `git grep --no-index` finds anything.
        return if wanted.untracked {
            walk_folders(&all, (root, true), deadline, visitor)
        } else {
            Ok(())
        };
    };
    let mut args: Vec<&OsStr> =
        vec!["-C".as_ref(), root.as_ref(), "ls-files".as_ref(), "-z".as_ref()];
    let recurses =
        !wanted.untracked && (wanted.inner_repositories || git.recurses_into_submodules()?);
    let options = [
        ("--recurse-submodules", recurses),
        ("--cached", wanted.tracked),
        ("--others", wanted.untracked),
        ("--exclude-standard", !wanted.ignored),
    ];
    args.extend(
        options.iter().filter(|(_, is_wanted)| *is_wanted).map(|(name, _)| OsStr::new(name)),
    );
    args.push("--".as_ref());
    args.extend(revisions_and_pathspecs(wanted, root).1.into_iter().map(OsStr::new));
    for (count, name) in git::fields(&git.output(&args)?).enumerate() {
        if count % CLOCK_EVERY == 0 {
            deadline.left()?;
        }
        let path = joined(root, name.as_ref());
        let text = path.to_string_lossy();
        if files.takes(Entry { path: &text, below: &text, is_folder: false }) != Truth::No {
            visitor.visit(&Met { path: &path, below: "", is_link: false, is_folder: false })?;
        }
    }
    Ok(())
}

/// Sorts git's operands as git does, by whether there is a file of that name in `folder`.
pub(crate) fn revisions_and_pathspecs<'f>(
    files: &'f GitFiles,
    folder: &Path,
) -> (Vec<&'f str>, Vec<&'f str>) {
    let is_revision =
        |word: &&str| !word.contains('*') && folder.join(word).symlink_metadata().is_err();
    let (revisions, paths): (Vec<_>, Vec<_>) =
        files.revisions_or_paths.iter().map(String::as_str).partition(is_revision);
    (revisions, paths.into_iter().chain(files.pathspecs.iter().map(String::as_str)).collect())
}

/// `path`, which git gives from `folder`, without the `..` that it may start with.
pub(crate) fn joined(folder: &Path, path: &Path) -> PathBuf {
    match (path.strip_prefix(".."), folder.parent()) {
        (Ok(rest), Some(parent)) => joined(parent, rest),
        _ => folder.join(path),
    }
}
