//! Expands the glob that a set of files starts from, as a shell does.

use std::path::{Path, PathBuf};

use effects::{FileSet, RootSegment};
use walkdir::WalkDir;

use crate::deadline::{Deadline, Failure};

/// More would not fit on a command's line.
const MAX_MATCHES: usize = 200_000;

/// The paths that the root of `files` stands for. A root that is no glob need not exist.
pub(crate) fn expand(files: &FileSet, deadline: Deadline) -> Result<Vec<PathBuf>, Failure> {
    let (mut paths, mut is_glob) = (vec![PathBuf::from("/")], false);
    for segment in files.root_segments() {
        let (glob, depths) = match segment {
            RootSegment::Name(name) => {
                paths.iter_mut().for_each(|path| path.push(name));
                continue;
            }
            RootSegment::Glob(glob) => (glob, 1..=1),
            // To zsh and to bash with `globstar`, it is any number of folders.
            RootSegment::Deep(glob) => (glob, 0..=usize::MAX),
        };
        is_glob = true;
        let fits = |path: &Path| {
            FileSet::fits(glob, &path.file_name().unwrap_or_default().to_string_lossy())
        };
        let mut matches = Vec::new();
        for folder in paths.iter().filter(|path| path.is_dir()) {
            let entries = WalkDir::new(folder).max_depth(*depths.end()).into_iter();
            for entry in entries.filter_entry(|it| it.depth() == 0 || fits(it.path())).flatten() {
                deadline.left()?;
                matches.extend(depths.contains(&entry.depth()).then(|| entry.into_path()));
                if matches.len() > MAX_MATCHES {
                    return Err("a glob matches too many files".to_owned());
                }
            }
        }
        paths = matches;
    }
    let ends_in_name = matches!(files.root_segments().last(), Some(RootSegment::Name(_)));
    paths.retain(|path| !is_glob || !ends_in_name || path.symlink_metadata().is_ok());
    Ok(paths)
}
