//! The folder of copies. Each saved call has a folder in it, named `MILLISECONDS-BYTES-ID`, so that
//! the store's size and age are known without opening any.

use std::{
    fs::{self, DirBuilder, File, Permissions},
    io,
    os::unix::fs::{DirBuilderExt, PermissionsExt},
    path::{Path, PathBuf},
    time::Duration,
};

use effects::Event;
use jiff::Timestamp;
use serde::de::DeserializeOwned;

use super::{
    contents::{Contents, Limits, write_private},
    manifest::{CALL, Call, UNDONE},
};
use crate::deadline::Failure;

/// What one call may copy, so that the hook stays quick.
const ONE_CALL: Limits = Limits { bytes: 256 << 20, files: 20_000 };
/// What a copy takes on disk beyond its files.
const OVERHEAD_BYTES: u64 = 16 << 10;
const PARTIAL: &str = "partial-";
const LONGEST_TEXT: usize = 2_000;

/// Where copies are kept, how many and for how long.
#[derive(Debug, Clone)]
pub struct Store {
    /// Its folder.
    pub folder: PathBuf,
    /// When it has this many bytes, it refuses a save.
    pub max_bytes: u64,
    /// How long a copy is kept.
    pub max_age: Duration,
    /// The hook's other folders, which calls are kept out of as they are of this one.
    pub also_guarded: Vec<PathBuf>,
}

/// One saved call.
#[derive(Debug, Clone)]
pub struct Saved {
    /// What `countersign undo` takes.
    pub id: String,
    /// When it was saved.
    pub at: Timestamp,
    bytes: u64,
    pub(super) folder: PathBuf,
}

impl Store {
    /// One with the usual limits.
    pub fn at(folder: PathBuf) -> Self {
        let max_age = Duration::from_hours(7 * 24);
        Self { folder, max_bytes: 2 << 30, max_age, also_guarded: Vec::new() }
    }

    pub(crate) fn limits_for_a_call(&self) -> Limits {
        Limits { bytes: ONE_CALL.bytes.min(self.max_bytes), ..ONE_CALL }
    }

    /// The saved calls of every project, the latest first.
    pub fn all(&self) -> Vec<Saved> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let mut all: Vec<_> = entries.filter_map(|entry| Saved::in_folder(entry.path())).collect();
        all.sort_by_key(|saved| std::cmp::Reverse(saved.at));
        all
    }

    pub(crate) fn save(&self, event: &Event, contents: Contents) -> Result<Saved, Failure> {
        let project = Path::new(event.project().unwrap_or("/"));
        let call = Call {
            text: text_of(event),
            project: project
                .canonicalize()
                .ok()
                .filter(|it| it.to_str().is_some())
                .unwrap_or_else(|| project.to_owned()),
            folder: contents.common_folder(),
            files: contents.file_count(),
            is_by_undo: false,
            is_partial: contents.is_partial,
        };
        let failed = |error: io::Error| format!("the copy could not be written: {error}");
        let _lock = self.lock().map_err(failed)?;
        let used: u64 = self.remove_expired().iter().map(|saved| saved.bytes).sum();
        if used + contents.size().bytes + OVERHEAD_BYTES > self.max_bytes {
            return Err(format!("the store of copies is full, at {} MiB", self.max_bytes >> 20));
        }
        self.write(&call, contents).map_err(failed)
    }

    /// Makes the store if need be. The lock ends with the handle.
    pub(super) fn lock(&self) -> io::Result<File> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        let folder = File::open(&self.folder)?;
        folder.lock().map(|()| folder)
    }

    /// Also removes what a killed hook left. Gives the rest.
    fn remove_expired(&self) -> Vec<Saved> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let partial =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PARTIAL));
        partial.for_each(|entry| drop(fs::remove_dir_all(entry.path())));
        let is_kept = |saved: &Saved| {
            Timestamp::now().duration_since(saved.at).as_secs_f64() < self.max_age.as_secs_f64()
        };
        let (kept, expired): (Vec<_>, Vec<_>) = self.all().into_iter().partition(is_kept);
        expired.into_iter().for_each(Saved::discard);
        kept
    }

    /// Removes the copies that are past their age.
    pub fn forget_expired(&self) {
        if self.folder.exists()
            && let Ok(_lock) = self.lock()
        {
            self.remove_expired();
        }
    }

    /// The copy appears whole or not at all.
    pub(super) fn write(&self, call: &Call, contents: Contents) -> io::Result<Saved> {
        let mut builder = tempfile::Builder::new();
        let partial = builder
            .prefix(PARTIAL)
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(&self.folder)?;
        let bytes = contents.size().bytes + OVERHEAD_BYTES;
        contents.write(partial.path())?;
        write_private(&partial.path().join(CALL), &serde_json::to_vec(call)?)?;
        File::open(partial.path())?.sync_all()?;
        let name = partial.path().file_name().unwrap_or_default().to_string_lossy();
        let (id, at) = (name.trim_start_matches(PARTIAL).to_lowercase(), Timestamp::now());
        let folder = self.folder.join(format!("{}-{bytes}-{id}", at.as_millisecond()));
        fs::rename(partial.path(), &folder)?;
        File::open(&self.folder)?.sync_all()?;
        Ok(Saved { id, at, bytes, folder })
    }
}

/// What a person would know the call by.
fn text_of(event: &Event) -> String {
    let argument = |names: &[&str]| names.iter().find_map(|name| event.arguments[name].as_str());
    let tool = event.tool.as_deref().unwrap_or_default();
    let text = match argument(&["command", "cmd"]).filter(|_| tool != "apply_patch") {
        Some(line) => line.to_owned(),
        None => format!(
            "{tool} {}",
            argument(&["file_path", "path", "notebook_path"]).unwrap_or_default()
        ),
    };
    policy::detect::mask_secrets(text.trim()).chars().take(LONGEST_TEXT).collect()
}

impl Saved {
    fn in_folder(folder: PathBuf) -> Option<Self> {
        let mut parts = folder.file_name()?.to_str()?.splitn(3, '-');
        let at = Timestamp::from_millisecond(parts.next()?.parse().ok()?).ok()?;
        let (bytes, id) = (parts.next()?.parse().ok()?, parts.next()?.to_owned());
        Some(Self { id, at, bytes, folder })
    }

    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> io::Result<T> {
        let path = self.folder.join(name);
        let read = fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        read.map_err(|error| {
            io::Error::new(error.kind(), format!("{} is damaged: {error}", path.display()))
        })
    }

    /// What it is a copy for.
    pub fn call(&self) -> io::Result<Call> {
        self.read(CALL)
    }

    /// Whether it has been put back.
    pub fn is_undone(&self) -> bool {
        self.folder.join(UNDONE).exists()
    }

    /// Removes it, as when its call does not run after all.
    pub fn discard(self) {
        let partial = self.folder.with_file_name(format!("{PARTIAL}{}", self.id));
        let _ = fs::rename(&self.folder, &partial).and_then(|()| fs::remove_dir_all(partial));
    }
}
