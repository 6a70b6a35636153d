//! Reading files as people save them, and writing them so that a crash loses nothing.

use std::{
    fs::{self, DirBuilder, File, Permissions},
    io::{self, Read, Write},
    ops::Range,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::error::{Context, Error, Result};

const MIB: u64 = 1024 * 1024;
/// More than any profile or settings file, even in UTF-16.
const MAX_FILE_MIB: u64 = 16;

/// Who may read a file that is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Privacy {
    /// Only its owner, whatever it allowed before.
    Private,
    /// Whoever could before.
    Unchanged,
}

pub(crate) fn home() -> Result<PathBuf> {
    std::env::home_dir().ok_or_else(|| Error::new("cannot find the home directory; set HOME"))
}

/// The text of the file at `path`, in any encoding that `policy::text` reads.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let file = File::open(path).context(format_args!("cannot read {}", path.display()))?;
    read_all(file, MAX_FILE_MIB).context(path.display())
}

/// Like [`read_text`], but a missing file is no error.
pub(crate) fn read_text_if_present(path: &Path) -> Result<Option<String>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        _ => read_text(path).map(Some),
    }
}

/// All the text from `reader`, which must be no longer than `limit_mib`.
pub(crate) fn read_all(reader: impl Read, limit_mib: u64) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(limit_mib * MIB + 1).read_to_end(&mut bytes).context("cannot be read")?;
    if bytes.len() as u64 > limit_mib * MIB {
        return Err(Error::new(format!("it is over the limit of {limit_mib} MiB")));
    }
    Ok(policy::text::decode(&bytes).map_err(Error::new)?.into_owned())
}

/// A parser's complaint about `text`, by line. Its own message would quote the line, token and all.
pub(crate) fn mistake(path: &Path, text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    let before = span.and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    Error::new(format!(
        "{}, line {line}: {}",
        path.display(),
        policy::detect::mask_secrets(message)
    ))
}

/// Replaces the file at `path` in one step. A symbolic link, as dotfile managers make, stays one.
pub(crate) fn write(path: &Path, contents: &str, privacy: Privacy) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    replace(&target, contents, privacy).context(format_args!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &str, privacy: Privacy) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    if privacy == Privacy::Private {
        create_private_folder(folder)?;
    } else {
        fs::create_dir_all(folder)?;
        builder.permissions(Permissions::from_mode(0o666));
    }
    let mut file = builder.tempfile_in(folder)?;
    if let (Privacy::Unchanged, Ok(old)) = (privacy, fs::metadata(path)) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Opens a file that only its owner can read, making it and its folder if need be, and waits for
/// an exclusive lock on it. The lock ends with the handle.
pub(crate) fn lock(path: &Path) -> Result<File> {
    let open = || {
        path.parent().map_or(Ok(()), create_private_folder)?;
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(true).mode(0o600).open(path)?;
        file.lock().map(|()| file)
    };
    open().context(format_args!("cannot lock {}", path.display()))
}

/// Removes the files in `folder` that nothing has written for a month.
pub(crate) fn remove_stale(folder: &Path) {
    const MONTH: std::time::Duration = std::time::Duration::from_secs(30 * 24 * 60 * 60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let written = entry.metadata().and_then(|metadata| metadata.modified());
        if written.is_ok_and(|written| written.elapsed().is_ok_and(|age| age > MONTH)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The SHA-256, in hex, of `value` as compact JSON with sorted keys.
pub(crate) fn digest(mut value: serde_json::Value) -> String {
    value.sort_all_objects();
    hex::encode(Sha256::digest(value.to_string()))
}

/// How a file changes, with any secrets in the lines around a change masked.
pub(crate) fn unified_diff(path: &Path, before: &str, after: &str) -> String {
    let name = path.display().to_string();
    let diff = similar::TextDiff::from_lines(before, after);
    let text = diff.unified_diff().context_radius(2).header(&name, &name).to_string();
    policy::detect::mask_secrets(text.trim_end()).into_owned()
}
