//! What git holds, and what it does not.

use std::{
    collections::HashSet,
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    thread,
};

use effects::GitFiles;

use crate::{
    deadline::Failure,
    git::{Git, fields},
    undo::Staged,
    walk::{joined, revisions_and_pathspecs},
};

/// With more, git is asked about the whole repository.
const MAX_PATHSPECS: usize = 100;

/// What git says of the files at some paths.
pub(super) struct Holdings {
    top: PathBuf,
    /// What `git ls-files -v -z` prints.
    tracked: Vec<u8>,
    /// The files that differ from the last commit's.
    pub(super) changed: Vec<PathBuf>,
}

impl Holdings {
    pub(super) fn at(git: &Git, paths: &[&Path]) -> Result<Self, Failure> {
        let pathspecs = literal(git, paths);
        let (tracked, changes) = tracked_and_changes(git, &git.top, &pathspecs)?;
        let changed =
            changes.into_iter().map(|change| change.path).chain(unwatched(&tracked, &git.top));
        Ok(Self { top: git.top.clone(), changed: changed.collect(), tracked })
    }

    /// Tells whether the last commit has a file as it is.
    pub(super) fn holds(&self) -> impl Fn(&Path) -> bool {
        let mut held: HashSet<&[u8]> =
            fields(&self.tracked).filter_map(|it| it.as_bytes().get(2..)).collect();
        let name = |path: &Path| {
            path.strip_prefix(&self.top).ok().map(|it| it.as_os_str().as_bytes().to_vec())
        };
        for changed in self.changed.iter().filter_map(|path| name(path)) {
            held.remove(&*changed);
        }
        let start = self
            .top
            .as_os_str()
            .as_bytes()
            .strip_suffix(b"/")
            .map_or(self.top.as_os_str().len(), <[u8]>::len)
            + 1;
        move |path| path.as_os_str().as_bytes().get(start..).is_some_and(|name| held.contains(name))
    }
}

/// The files that git is told not to look at, of which `git status` therefore says nothing.
fn unwatched(tracked: &[u8], folder: &Path) -> impl Iterator<Item = PathBuf> {
    let unwatched = fields(tracked).filter(|entry| !entry.as_bytes().starts_with(b"H "));
    unwatched.filter_map(move |entry| {
        Some(joined(folder, OsStr::from_bytes(entry.as_bytes().get(2..)?).as_ref()))
    })
}

/// The files at `paths` that git neither tracks nor ignores.
pub(super) fn untracked(git: &Git, paths: &[&Path]) -> Result<Vec<PathBuf>, Failure> {
    listed(git, &git.top, &["ls-files", "--others", "--exclude-standard"], &literal(git, paths))
}

/// What a git command does away with.
#[derive(Default)]
pub(super) struct Discarded {
    /// Files and folders, each with whether git does not track it.
    pub(super) paths: Vec<(PathBuf, bool)>,
    pub(super) staged: Vec<Staged>,
}

pub(super) fn discarded(git: &Git, folder: &Path, wanted: &GitFiles) -> Result<Discarded, Failure> {
    let (revisions, pathspecs) = revisions_and_pathspecs(wanted, folder);
    let mut pathspecs: Vec<OsString> = pathspecs.into_iter().map(OsString::from).collect();
    if pathspecs.is_empty() {
        pathspecs.push(".".into());
    }
    let mut discarded = Discarded::default();
    if wanted.tracked {
        if git.recurses_into_submodules()? {
            return Err("git is set to discard the changes in submodules too".to_owned());
        }
        let (tracked, changes) = tracked_and_changes(git, folder, &pathspecs)?;
        discarded.paths.extend(unwatched(&tracked, folder).map(|path| (path, false)));
        for Change { path, staged } in changes {
            discarded.staged.extend(staged);
            discarded.paths.push((path, false));
        }
        if wanted.inner_repositories {
            let names = fields(&tracked).filter_map(|entry| entry.as_bytes().get(2..));
            let paths = names.map(|name| joined(folder, OsStr::from_bytes(name).as_ref()));
            let submodules = paths.filter(|path| !path.is_symlink() && path.is_dir());
            discarded.paths.extend(submodules.map(|path| (path, false)));
        }
    }
    for revision in revisions.into_iter().take(1).filter(|it| !matches!(*it, "HEAD" | "@")) {
        let paths = in_the_way(git, folder, revision, &pathspecs)?;
        discarded.paths.extend(paths.map(|path| (path, true)));
    }
    let mut options = vec!["ls-files", "--others"];
    match (wanted.untracked, wanted.ignored) {
        (false, false) => return Ok(discarded),
        (true, false) => options.push("--exclude-standard"),
        (false, true) => options.extend(["--ignored", "--exclude-standard", "--directory"]),
        (true, true) => options.push("--directory"),
    }
    if wanted.spares_folders {
        options.push("--directory");
    }
    let is_spared =
        |path: &PathBuf| wanted.spares_folders && path.as_os_str().as_bytes().ends_with(b"/");
    let others =
        listed(git, folder, &options, &pathspecs)?.into_iter().filter(|path| !is_spared(path));
    discarded.paths.extend(others.map(|path| (path.components().collect(), true)));
    Ok(discarded)
}

/// What is now, untracked, where `revision` has a file.
fn in_the_way(
    git: &Git,
    folder: &Path,
    revision: &str,
    pathspecs: &[OsString],
) -> Result<impl Iterator<Item = PathBuf>, Failure> {
    let revision = if revision == "-" { "@{-1}" } else { revision };
    let lacking = |revision: &str| {
        let options = [
            "diff-index",
            "--cached",
            "--name-only",
            "--diff-filter=D",
            "--end-of-options",
            revision,
        ];
        git.output(&arguments(folder, &options, pathspecs))
    };
    // `git checkout NAME` also finds a remote's branch, and a word may be a file that was deleted.
    let is_file =
        || git.output(&arguments(folder, &["ls-files", "--error-unmatch"], &[revision.into()]));
    let names = lacking(revision).or_else(|_| lacking(&format!("origin/{revision}")));
    let names = names
        .or_else(|_| is_file().map(|_| Vec::new()))
        .map_err(|_| format!("`{revision}` is not known to git yet"))?;
    let taken = |name: &OsStr| {
        let path = git.top.join(name);
        let found = path.ancestors().find_map(|it| Some((it, it.symlink_metadata().ok()?)));
        found
            .filter(|(it, metadata)| *it == path || !metadata.is_dir())
            .map(|(it, _)| it.to_owned())
    };
    Ok(Vec::from_iter(fields(&names).filter_map(taken)).into_iter())
}

struct Change {
    path: PathBuf,
    /// What is staged, if neither the last commit nor the worktree has that.
    staged: Option<Staged>,
}

fn tracked_and_changes(
    git: &Git,
    folder: &Path,
    pathspecs: &[OsString],
) -> Result<(Vec<u8>, Vec<Change>), Failure> {
    thread::scope(|scope| {
        let tracked =
            scope.spawn(|| git.output(&arguments(folder, &["ls-files", "-v"], pathspecs)));
        let changes = changes(git, folder, pathspecs)?;
        Ok((tracked.join().map_err(|_| "git could not be asked".to_owned())??, changes))
    })
}

fn changes(git: &Git, folder: &Path, pathspecs: &[OsString]) -> Result<Vec<Change>, Failure> {
    let options = [
        "status",
        "--porcelain=v2",
        "--untracked-files=no",
        "--no-renames",
        "--ignore-submodules=all",
    ];
    let output = git.output_unfiltered(&arguments(folder, &options, pathspecs))?;
    let change = |entry: &OsStr| {
        let is_conflict = entry.as_bytes().starts_with(b"u ");
        let parts: Vec<_> = entry
            .as_bytes()
            .splitn(if is_conflict { 11 } else { 9 }, |byte| *byte == b' ')
            .collect();
        let path = git.top.join(OsStr::from_bytes(parts.last().filter(|_| parts.len() > 8)?));
        let text = |at: usize| String::from_utf8_lossy(parts[at]).into_owned();
        let is_only_staged = !is_conflict && !parts[1].contains(&b'.') && parts[1][0] != b'D';
        let staged = is_only_staged.then(|| Staged {
            path: path.clone().into(),
            mode: text(4),
            object: text(7),
        });
        Some(Change { path, staged })
    };
    Ok(fields(&output).filter_map(change).collect())
}

fn listed(
    git: &Git,
    folder: &Path,
    options: &[&str],
    pathspecs: &[OsString],
) -> Result<Vec<PathBuf>, Failure> {
    let output = git.output(&arguments(folder, options, pathspecs))?;
    let path = |name: &OsStr| {
        let mut path = joined(folder, name.as_ref());
        if name.as_bytes().ends_with(b"/") {
            path.push("");
        }
        path
    };
    Ok(fields(&output).map(path).collect())
}

fn arguments(folder: &Path, command: &[&str], pathspecs: &[OsString]) -> Vec<OsString> {
    let (name, options) = command.split_at(1);
    let words = name.iter().chain(&["-z"]).chain(options).chain(&["--"]).map(OsString::from);
    ["-C".into(), folder.into()].into_iter().chain(words).chain(pathspecs.iter().cloned()).collect()
}

fn literal(git: &Git, paths: &[&Path]) -> Vec<OsString> {
    let inside = paths.iter().filter_map(|path| path.strip_prefix(&git.top).ok());
    let pathspec = |path: &Path| [":(literal)./".as_ref(), path.as_os_str()].into_iter().collect();
    if paths.len() > MAX_PATHSPECS { Vec::new() } else { inside.map(pathspec).collect() }
}
