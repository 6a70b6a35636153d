//! Puts a saved call's files back. Each takes its place in one step, so that a restore that is
//! killed can be run again.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File, Permissions},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{
    contents::{Contents, Limits},
    manifest::{Call, FILES, Files, Item, Kind, PACK, Staged, UNDONE},
    store::{Saved, Store},
};
use crate::{deadline::Deadline, git::Git};

/// The name of a file while it is being written.
const UNFINISHED: &str = ".countersign-undo";

/// What undoing one call would do now.
pub struct Restoration<'s> {
    saved: &'s Saved,
    files: Files,
    /// The items that are not as they were, by their numbers.
    differing: Vec<usize>,
}

/// One file or folder to put back.
pub struct Step<'r> {
    /// Where it goes.
    pub path: &'r Path,
    /// Whether something else is there now.
    pub replaces: bool,
    /// Whether it is a folder.
    pub is_folder: bool,
}

impl<'s> Restoration<'s> {
    /// Compares `saved` with what is on disk.
    pub fn of(saved: &'s Saved) -> io::Result<Self> {
        let files: Files = saved.read(FILES)?;
        let mut restoration = Self { saved, files, differing: Vec::new() };
        for number in 0..restoration.files.items.len() {
            if !restoration.is_in_place(number)? {
                restoration.differing.push(number);
            }
        }
        Ok(restoration)
    }

    /// Whether there is nothing to put back, as when the call never ran.
    pub fn is_empty(&self) -> bool {
        self.differing.is_empty() && (self.files.staged.is_empty() || self.saved.is_undone())
    }

    /// The files of which a version goes back into git's index.
    pub fn staged(&self) -> impl Iterator<Item = &Path> {
        self.files.staged.iter().map(|staged| Path::new(&staged.path))
    }

    /// What it puts back in the worktree.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        self.differing.iter().map(|number| {
            let Item { path, kind } = &self.files.items[*number];
            let (path, is_folder) = (Path::new(path), matches!(kind, Kind::Folder { .. }));
            Step { path, replaces: obstacle(path).is_some(), is_folder }
        })
    }

    /// Puts everything back, and gives the copy of what was in the way. That copy is made whatever
    /// the store's limits, so that a full store never keeps work from coming back.
    pub fn run(&self, store: &Store) -> io::Result<Option<Saved>> {
        let _lock = store.lock()?;
        let obstacles: Vec<_> = self.steps().filter_map(|step| obstacle(step.path)).collect();
        let overwritten =
            (!obstacles.is_empty()).then(|| self.save(&obstacles, store)).transpose()?;
        for number in &self.differing {
            let path = Path::new(&self.files.items[*number].path);
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", path.display()))
            };
            self.put_back(*number).map_err(named)?;
        }
        // Last, since a folder may have been one that nobody can write in.
        for Item { path, kind } in
            self.differing.iter().rev().map(|number| &self.files.items[*number])
        {
            if let Kind::Folder { mode } = kind {
                fs::set_permissions(path, Permissions::from_mode(*mode))?;
            }
        }
        self.files.staged.iter().try_for_each(stage).map_err(io::Error::other)?;
        File::create(self.saved.folder.join(UNDONE))?;
        Ok(overwritten)
    }

    fn save(&self, obstacles: &[&Path], store: &Store) -> io::Result<Saved> {
        let entries = obstacles.iter().flat_map(|path| WalkDir::new(path).follow_root_links(false));
        let paths: Vec<PathBuf> =
            entries.map(|entry| Ok(entry?.into_path())).collect::<io::Result<_>>()?;
        let mut contents = Contents::default();
        contents.add(&paths, Limits::NONE).map_err(io::Error::other)?;
        let text = format!("countersign undo {}", self.saved.id);
        let call = Call {
            text,
            files: contents.file_count(),
            is_by_undo: true,
            is_partial: false,
            ..self.saved.call()?
        };
        store.write(&call, contents)
    }

    fn put_back(&self, number: usize) -> io::Result<()> {
        let Item { path, kind } = &self.files.items[number];
        let path = Path::new(path);
        match obstacle(path) {
            Some(folder) if folder.is_dir() && !folder.is_symlink() => fs::remove_dir_all(folder)?,
            Some(other) if other != path || matches!(kind, Kind::Folder { .. }) => {
                fs::remove_file(other)?
            }
            _ => {}
        }
        let unfinished = path.with_file_name(UNFINISHED);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let _ = fs::remove_file(&unfinished);
        match kind {
            Kind::Folder { .. } => return fs::create_dir_all(path),
            Kind::Link { target } => symlink(target, &unfinished)?,
            Kind::File { mode, modified, bytes, .. } => {
                let mut file =
                    File::options().write(true).create_new(true).mode(0o600).open(&unfinished)?;
                if io::copy(&mut self.open(number)?, &mut file)? != *bytes {
                    fs::remove_file(&unfinished)?;
                    return Err(io::Error::other("its copy is damaged"));
                }
                file.set_permissions(Permissions::from_mode(*mode))?;
                // A build would take an old date for a sign that nothing has changed.
                if !path.exists() {
                    file.set_modified(*modified)?;
                }
                file.sync_all()?;
            }
        }
        fs::rename(unfinished, path)
    }

    fn open(&self, number: usize) -> io::Result<io::Take<File>> {
        let Kind::File { bytes, offset_in_pack, .. } = self.files.items[number].kind else {
            return Err(io::Error::other("it is no file"));
        };
        let name = offset_in_pack.map_or(number.to_string(), |_| PACK.to_owned());
        let mut file = File::open(self.saved.folder.join(name))?;
        file.seek(SeekFrom::Start(offset_in_pack.unwrap_or(0)))?;
        Ok(file.take(bytes))
    }

    fn is_in_place(&self, number: usize) -> io::Result<bool> {
        let Item { path, kind } = &self.files.items[number];
        let path = Path::new(path);
        let Some(now) = path.symlink_metadata().ok().filter(|_| obstacle(path) == Some(path))
        else {
            return Ok(false);
        };
        Ok(match kind {
            Kind::Folder { .. } => now.is_dir(),
            Kind::Link { target } => path.read_link().is_ok_and(|now| now == Path::new(target)),
            Kind::File { mode, bytes, .. } => {
                let is_alike = now.is_file()
                    && now.len() == *bytes
                    && now.permissions().mode() & 0o7777 == *mode;
                is_alike && are_the_same(self.open(number)?, File::open(path)?)?
            }
        })
    }
}

/// What is at `path`, or takes the place of a folder on the way to it.
fn obstacle(path: &Path) -> Option<&Path> {
    let is_no_folder = |folder: &&Path| folder.symlink_metadata().is_ok_and(|it| !it.is_dir());
    path.ancestors()
        .skip(1)
        .filter(is_no_folder)
        .last()
        .or_else(|| path.symlink_metadata().ok().map(|_| path))
}

fn are_the_same(one: impl Read, other: impl Read) -> io::Result<bool> {
    let (mut one, mut other) = (BufReader::new(one), BufReader::new(other));
    loop {
        let (first, second) = (one.fill_buf()?, other.fill_buf()?);
        let length = first.len().min(second.len());
        if length == 0 || first[..length] != second[..length] {
            return Ok(first.is_empty() && second.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}

/// Puts a version back into git's index, unless something else is staged there by now.
fn stage(Staged { path, mode, object }: &Staged) -> Result<(), String> {
    let Some(git) = Git::around(Path::new(path), Deadline::for_a_person()) else { return Ok(()) };
    let name =
        Path::new(path).strip_prefix(&git.top).map_err(|error| error.to_string())?.as_os_str();
    let pathspec = OsString::from_iter([":(literal)".as_ref(), name]);
    let compare = ["diff-index", "--cached", "--name-only", "HEAD", "--"].map(OsStr::new);
    if git.output(&[&compare[..], &[&pathspec]].concat()).is_ok_and(|changed| !changed.is_empty()) {
        return Ok(());
    }
    let add = ["update-index", "--add", "--cacheinfo", mode, object].map(OsStr::new);
    git.output_unfiltered(&[&add[..], &[name]].concat()).map(drop)
}
