//! Lists what is at stake in one loss.

use std::path::{Path, PathBuf};

use effects::{
    Access, Event, FileSet, GitFiles, Loss, LossKind, RootSegment, Selection, Watchlist,
    select::Watcher,
};

use super::{
    build_output::{self, Output},
    repository,
};
use crate::{
    deadline::{Deadline, Failure},
    git::Git,
    searches::known_start,
    undo::Staged,
    walk::{self, Met, Visitor},
};

/// Bounds the hook's memory.
const MAX_LISTED: usize = 150_000;

/// All its paths are real ones, up to their last segments.
#[derive(Default)]
pub(super) struct Stake {
    /// Files and links of which git may have a copy.
    pub(super) files: Vec<PathBuf>,
    /// Those of which it has one, and those of which it has none.
    pub(super) held: Vec<PathBuf>,
    pub(super) unheld: Vec<PathBuf>,
    /// What loses nothing, but is part of putting things back as they were.
    pub(super) companions: Vec<PathBuf>,
    /// Folders of build output, which are not listed.
    pub(super) outputs: Vec<(PathBuf, Output)>,
    /// Paths that have all of `files` and `outputs` at or below them.
    pub(super) roots: Vec<PathBuf>,
    pub(super) staged: Vec<Staged>,
    /// The files that a rule is about, as the call would name them.
    pub(super) watched: Vec<String>,
}

/// Adds to `stake` as it goes, so that what was found counts if it fails.
pub(super) fn list(
    loss: &Loss,
    (event, watchlist): (&Event, &Watchlist),
    deadline: Deadline,
    stake: &mut Stake,
) -> Result<(), Failure> {
    let start = known_start(&loss.files).to_string_lossy().into_owned();
    let access = if loss.kind == LossKind::Delete { Access::Delete } else { Access::Write };
    let (idle, onto) = (Watchlist::default(), loss.path());
    let watchlist = if loss.kind == LossKind::Possible { &idle } else { watchlist };
    let is_transfer = matches!(loss.kind, LossKind::Transfer { .. });
    let watcher = Watcher::new(watchlist, event, if is_transfer { &onto } else { &start }, access)?;
    let project = event.project().and_then(|project| Path::new(project).canonicalize().ok());
    let mut lister = Lister {
        stake,
        watcher,
        project,
        deadline,
        named: PathBuf::new(),
        real: PathBuf::new(),
        spares_repositories: false,
    };
    match (&loss.kind, &loss.files.selection) {
        (LossKind::Transfer { onto, merges, moves }, _) => {
            let mut transfer = Transfer { lister, moves: *moves, to: PathBuf::new() };
            transfer.list(&loss.files, Path::new(onto), *merges)
        }
        (_, Selection::Git(wanted)) => lister.uncommitted(&loss.files, wanted),
        (kind, _) => {
            let roots = walk::expand(&loss.files, deadline)?;
            roots
                .iter()
                .try_for_each(|root| lister.below(&loss.files, root, *kind != LossKind::Delete))?;
            let found = lister.stake.files.iter().filter(|_| loss.files.splits_names);
            let mut names =
                found.map(|path| path.strip_prefix(&lister.real).unwrap_or(path).to_string_lossy());
            match names.any(|name| name.contains(char::is_whitespace)) {
                true => Err("a name with a space in it may be split".to_owned()),
                false => Ok(()),
            }
        }
    }
}

struct Lister<'a> {
    stake: &'a mut Stake,
    watcher: Watcher<'a>,
    project: Option<PathBuf>,
    deadline: Deadline,
    /// The root that is being walked, as the call names it and as it really is.
    named: PathBuf,
    real: PathBuf,
    spares_repositories: bool,
}

/// `path` after the links on the way to its folder.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let Some((folder, name)) = path.parent().zip(path.file_name()) else {
        return Some(path.to_owned());
    };
    Some(folder.canonicalize().ok()?.join(name))
}

impl Lister<'_> {
    /// With `writes_through`, a link that is the root may be left as it is, and its file changed.
    fn below(&mut self, files: &FileSet, root: &Path, writes_through: bool) -> Result<(), Failure> {
        self.deadline.left()?;
        let Ok(metadata) = root.symlink_metadata() else { return Ok(()) };
        let target = root.canonicalize().ok().filter(|_| metadata.is_symlink());
        if writes_through && let Some(target) = target.as_ref().filter(|it| it.is_file()) {
            self.stake.files.push(target.clone());
            self.stake.roots.push(target.clone());
        }
        let Some(real) = target.filter(|_| files.follows_root).or_else(|| in_real_folder(root))
        else {
            return Ok(());
        };
        if files.selection == Selection::Named && metadata.is_dir() {
            return Ok(());
        }
        self.stake.roots.push(real.clone());
        if let Some(output) = self.output_around(&real) {
            self.stake.outputs.push((real, output));
            return Ok(());
        }
        (self.named, self.real) = (root.to_owned(), real.clone());
        walk::walk(files, (&real, false), self.deadline, self)
    }

    /// A project or a repository is no build output, wherever it is kept.
    fn is_top(&self, folder: &Path) -> bool {
        self.project.as_ref().is_some_and(|project| project.starts_with(folder))
            || Git::is_top(folder)
    }

    fn output_around(&self, path: &Path) -> Option<Output> {
        path.ancestors()
            .skip(1)
            .take_while(|folder| !self.is_top(folder))
            .find_map(build_output::of)
    }

    fn watch(&mut self, path: &Path) {
        let path = path.to_string_lossy();
        if self.watcher.reports(&path) {
            self.stake.watched.push(path.into_owned());
        }
    }

    fn uncommitted(&mut self, files: &FileSet, wanted: &GitFiles) -> Result<(), Failure> {
        let named = Path::new(&files.root);
        let is_plain = |spec: &String| !spec.contains([':', '*', '?', '[']);
        let is_absent =
            |spec: &String| is_plain(spec) && named.join(spec).symlink_metadata().is_err();
        if !wanted.pathspecs.is_empty()
            && wanted.revisions_or_paths.is_empty()
            && wanted.pathspecs.iter().all(is_absent)
        {
            return Ok(());
        }
        let folder = named.canonicalize().map_err(|_| "its folder is not there yet".to_owned())?;
        let git =
            Git::around(&folder, self.deadline).ok_or("its folder is in no repository yet")?;
        let discarded = repository::discarded(&git, &folder, wanted)?;
        self.stake.staged = discarded.staged;
        self.spares_repositories =
            !wanted.inner_repositories && wanted.revisions_or_paths.is_empty();
        let mut tree = files.clone();
        (tree.selection, self.named, self.real) = (Selection::Tree, named.to_owned(), folder);
        let (mut last_folder, mut is_output) = (PathBuf::new(), false);
        for (path, is_untracked) in discarded.paths {
            self.deadline.left()?;
            if is_untracked && path.parent() != Some(&last_folder) {
                last_folder = path.parent().unwrap_or(&path).to_owned();
                is_output = self.output_around(&path) == Some(Output::Untracked);
            }
            if !(is_untracked && is_output) {
                walk::walk(&tree, (&path, false), self.deadline, self)?;
            }
        }
        self.stake.unheld.append(&mut self.stake.files);
        self.stake.outputs.retain(|(_, output)| *output == Output::Ignored);
        self.stake.roots.extend(self.stake.outputs.iter().map(|(folder, _)| folder.clone()));
        Ok(())
    }
}

impl Visitor for Lister<'_> {
    fn enters(&mut self, folder: &Met) -> bool {
        // Git takes a folder for a repository only if its `.git` is one, or a worktree's pointer.
        let git = || folder.path.join(".git");
        if self.spares_repositories && (git().join("HEAD").is_file() || git().is_file()) {
            return false;
        }
        match build_output::of(folder.path).filter(|_| !self.is_top(folder.path)) {
            Some(output) => self.stake.outputs.push((folder.path.to_owned(), output)),
            None => self.stake.companions.push(folder.path.to_owned()),
        }
        self.stake.outputs.last().is_none_or(|(output, _)| output != folder.path)
    }

    fn visit(&mut self, file: &Met) -> Result<(), Failure> {
        if self.named == self.real {
            self.watch(file.path);
        } else {
            let rest = file.path.strip_prefix(&self.real).ok();
            let named = rest.map(|rest| self.named.join(rest).components().collect::<PathBuf>());
            self.watch(named.as_deref().unwrap_or(file.path));
        }
        self.stake.files.push(file.path.to_owned());
        if self.stake.files.len() > MAX_LISTED {
            Err("it has too many files".to_owned())
        } else {
            Ok(())
        }
    }
}

/// A copy or a move.
struct Transfer<'a> {
    lister: Lister<'a>,
    moves: bool,
    /// Where the root that is being walked goes.
    to: PathBuf,
}

impl Transfer<'_> {
    fn list(&mut self, files: &FileSet, onto: &Path, merges: bool) -> Result<(), Failure> {
        let mut sources = walk::expand(files, self.lister.deadline)?;
        sources.retain(|source| source.symlink_metadata().is_ok());
        if sources.is_empty() {
            return self.list_for_missing(files, onto, merges);
        }
        for source in sources {
            let inside = source.file_name().filter(|_| onto.is_dir()).map(|name| onto.join(name));
            let itself = (inside.is_none() || merges).then(|| onto.to_owned());
            for to in inside.into_iter().chain(itself) {
                (self.to, self.lister.named) = (to, source.clone());
                walk::walk(files, (&source, !self.moves), self.lister.deadline, self)?;
            }
        }
        Ok(())
    }

    /// The line makes the source first, so it may have any file that is at the other end.
    fn list_for_missing(
        &mut self,
        files: &FileSet,
        onto: &Path,
        merges: bool,
    ) -> Result<(), Failure> {
        let mut there = files.clone();
        there.follows_links = false;
        if self.moves {
            there.selection = Selection::Named;
        }
        there.root = match files.root_segments().last().filter(|_| onto.is_dir() && !merges) {
            Some(RootSegment::Name(name) | RootSegment::Glob(name) | RootSegment::Deep(name)) => {
                format!("{}/{name}", onto.display())
            }
            None => onto.display().to_string(),
        };
        let watched = self.lister.stake.watched.len();
        let roots = walk::expand(&there, self.lister.deadline)?;
        let listed = roots.iter().try_for_each(|root| self.lister.below(&there, root, true));
        self.lister.stake.watched.truncate(watched);
        listed
    }
}

impl Visitor for Transfer<'_> {
    /// A folder of build output is moved as one thing, and no rule is about its files.
    fn enters(&mut self, folder: &Met) -> bool {
        !self.moves || self.lister.is_top(folder.path) || build_output::of(folder.path).is_none()
    }

    fn visit(&mut self, file: &Met) -> Result<(), Failure> {
        let rest = file.path.strip_prefix(&self.lister.named).unwrap_or(Path::new(""));
        let to: PathBuf = self.to.join(rest).components().collect();
        let Lister { stake, watcher, .. } = &mut self.lister;
        let (old, new) = (file.path.to_string_lossy(), to.to_string_lossy());
        // A file that is moved is as well guarded as before, if the same rules are about it.
        if watcher.reports_unless_like(&new, self.moves.then_some(&old)) {
            stake.watched.push(new.to_string());
        }
        if self.moves && watcher.reports_unless_like(&old, Some(&new)) {
            stake.watched.push(old.into_owned());
        }
        if to.symlink_metadata().is_ok_and(|it| !it.is_dir()) {
            let through = to.canonicalize().ok().filter(|_| to.is_symlink());
            let replaced = in_real_folder(&to).into_iter().chain(through);
            for path in replaced {
                match self.lister.output_around(&path) {
                    Some(output) => self.lister.stake.outputs.push((path.clone(), output)),
                    None => self.lister.stake.files.push(path.clone()),
                }
                self.lister.stake.roots.push(path);
            }
            self.lister.stake.companions.extend(in_real_folder(file.path).filter(|_| self.moves));
        }
        Ok(())
    }
}
