//! The files that go into one copy, and writing them there.

use std::{
    collections::BTreeMap,
    fs::{self, File, Metadata, Permissions},
    io::{self, BufWriter, Read, Write},
    ops::Add,
    os::unix::fs::{OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use super::manifest::{FILES, Files, Item, Kind, PACK, Staged};
use crate::deadline::Failure;

/// A larger file is copied by itself, which a file system with reflinks does without writing it.
const LARGEST_PACKED: u64 = 64 << 10;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Limits {
    pub(crate) bytes: u64,
    pub(crate) files: usize,
}

impl Limits {
    pub(super) const NONE: Self = Self { bytes: u64::MAX, files: usize::MAX };
}

impl Add for Limits {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { bytes: self.bytes + other.bytes, files: self.files + other.files }
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    paths: BTreeMap<PathBuf, Metadata>,
    bytes: u64,
    pub(crate) staged: Vec<Staged>,
    pub(crate) is_partial: bool,
}

impl Contents {
    pub(crate) fn size(&self) -> Limits {
        Limits { bytes: self.bytes, files: self.paths.len() }
    }

    /// How many of its paths are not folders.
    pub(super) fn file_count(&self) -> usize {
        self.paths.values().filter(|metadata| !metadata.is_dir()).count()
    }

    /// The deepest folder that has all its paths in it, as far as that is text.
    pub(super) fn common_folder(&self) -> PathBuf {
        let ends = self.paths.keys().next().zip(self.paths.keys().next_back());
        let common = ends.and_then(|(first, last)| {
            first.ancestors().skip(1).find(|it| last.starts_with(it) && it.to_str().is_some())
        });
        common.unwrap_or(Path::new("/")).to_owned()
    }

    /// Takes all of `paths`, or none if it would then be over `limits`. A device, a socket or a
    /// pipe holds no work.
    pub(crate) fn add(&mut self, paths: &[PathBuf], limits: Limits) -> Result<(), Failure> {
        let new: Vec<_> = paths.iter().filter(|path| !self.paths.contains_key(*path)).collect();
        if self.paths.len() + new.len() > limits.files {
            return Err(format!("it has over {} files that git does not hold", limits.files));
        }
        let new =
            new.into_iter().filter_map(|path| Some((path.clone(), path.symlink_metadata().ok()?)));
        let new: BTreeMap<_, _> =
            new.filter(|(_, it)| it.is_file() || it.is_dir() || it.is_symlink()).collect();
        let bytes =
            self.bytes + new.values().filter(|it| it.is_file()).map(Metadata::len).sum::<u64>();
        if bytes > limits.bytes {
            return Err(format!("it has over {} MiB that git does not hold", limits.bytes >> 20));
        }
        self.bytes = bytes;
        self.paths.extend(new);
        Ok(())
    }

    /// Copies them into `folder`. They are on disk when this returns.
    pub(super) fn write(self, folder: &Path) -> io::Result<()> {
        let (mut pack, mut packed) = (BufWriter::new(create_private(&folder.join(PACK))?), 0);
        let mut files = Files { items: Vec::new(), staged: self.staged };
        for (number, (path, metadata)) in self.paths.into_iter().enumerate() {
            let mode = metadata.permissions().mode() & 0o7777;
            let mut copy = || {
                if metadata.is_dir() {
                    return Ok(Kind::Folder { mode });
                } else if metadata.is_symlink() {
                    return Ok(Kind::Link { target: path.read_link()?.into() });
                }
                let offset_in_pack = (metadata.len() <= LARGEST_PACKED).then_some(packed);
                let bytes = match offset_in_pack {
                    Some(_) => {
                        io::copy(&mut File::open(&path)?.take(2 * LARGEST_PACKED), &mut pack)?
                    }
                    None => copy_private(&path, &folder.join(number.to_string()))?,
                };
                packed += offset_in_pack.map_or(0, |_| bytes);
                Ok(Kind::File {
                    mode,
                    modified: metadata.modified()?.max(UNIX_EPOCH),
                    bytes,
                    offset_in_pack,
                })
            };
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", path.display()))
            };
            let kind = copy().map_err(named)?;
            files.items.push(Item { path: path.into(), kind });
        }
        pack.into_inner()?.sync_all()?;
        write_private(&folder.join(FILES), &serde_json::to_vec(&files)?)
    }
}

fn create_private(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

pub(super) fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = create_private(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

fn copy_private(from: &Path, to: &Path) -> io::Result<u64> {
    let bytes = fs::copy(from, to)?;
    fs::set_permissions(to, Permissions::from_mode(0o600))?;
    File::open(to)?.sync_all()?;
    Ok(bytes)
}
