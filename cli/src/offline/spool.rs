//! The calls that were judged here and wait to be uploaded, a file each.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use api::OfflineCall;
use policy::{Event, Needs};
use serde_json::json;

use crate::{
    error::{Context, Error, Result},
    files::{self, Privacy},
};

/// What the smallest file takes on disk.
const BLOCK_BYTES: u64 = 4 << 10;
/// The scopes of records that bear on every later call, and on none.
const ALL: &str = "all";
const NONE: &str = "none";

pub(super) struct Spool {
    folder: PathBuf,
    max_bytes: u64,
}

/// A file named `NUMBER-BYTES-SCOPE-ID.json`, so that listing the folder tells all but its call.
pub(super) struct Record {
    pub(super) name: String,
    pub(super) bytes: u64,
    number: u64,
    /// Which later calls may be judged otherwise once the server has this one.
    scope: String,
}

impl Record {
    fn named(name: String) -> Self {
        let mut parts = name.split('-');
        let mut number = || parts.next().and_then(|part| part.parse().ok()).unwrap_or(0);
        let (number, bytes) = (number(), number());
        Self { number, bytes, scope: parts.next().unwrap_or(ALL).to_owned(), name }
    }

    pub(super) fn bears_on(&self, session_scope: &str) -> bool {
        self.scope == ALL || self.scope == session_scope
    }
}

pub(super) fn session_scope(event: &Event) -> String {
    files::digest(json!(event.session)).chars().take(12).collect()
}

impl Spool {
    pub(super) fn within(agent_folder: &Path, max_bytes: u64) -> Self {
        Self { folder: agent_folder.join("spool"), max_bytes }
    }

    /// Oldest first.
    pub(super) fn records(&self) -> Result<Vec<Record>> {
        let list = || fs::read_dir(&self.folder)?.collect::<io::Result<Vec<_>>>();
        let entries = match list() {
            Err(_) if !self.folder.exists() => Vec::new(),
            entries => entries.context(format_args!("cannot read {}", self.folder.display()))?,
        };
        let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
        // A file is hidden until it is whole.
        let mut records: Vec<_> =
            names.filter(|name| !name.starts_with('.')).map(Record::named).collect();
        records.sort_unstable_by(|one, other| one.name.cmp(&other.name));
        Ok(records)
    }

    /// `call` is on disk when this returns. A full spool refuses it.
    pub(super) fn append(&self, call: &OfflineCall, needs: Needs) -> Result<()> {
        self.append_within(self.max_bytes, call, needs)
    }

    /// For a call that has run already.
    pub(super) fn append_past_limit(&self, call: &OfflineCall, needs: Needs) -> Result<()> {
        self.append_within(u64::MAX, call, needs)
    }

    fn append_within(&self, max_bytes: u64, call: &OfflineCall, needs: Needs) -> Result<()> {
        let text = json!(call).to_string();
        let _lock = files::lock(&self.folder.with_extension("lock"))?;
        let (records, bytes) = (self.records()?, text.len() as u64);
        let sizes = records.iter().map(|record| record.bytes).chain([bytes]);
        if sizes.map(|bytes| bytes.max(BLOCK_BYTES)).fold(0, u64::saturating_add) > max_bytes {
            return Err(Error::new(format!(
                "this machine's log of the outage is full, at {} MiB (`spool_max_mib`), \
                 and no call runs unlogged",
                max_bytes >> 20
            )));
        }
        let last = records.iter().map(|record| record.number).max().unwrap_or(0);
        let scope = match (needs.day, needs.session) {
            (true, _) => ALL.to_owned(),
            (_, true) => session_scope(&call.event),
            _ => NONE.to_owned(),
        };
        let name = format!("{:010}-{bytes}-{scope}-{}.json", last.saturating_add(1), call.id);
        files::write(&self.folder.join(name), &text, Privacy::Private)?;
        let synced = File::open(&self.folder).and_then(|folder| folder.sync_all());
        synced.context(format_args!("cannot write {}", self.folder.display()))
    }

    pub(super) fn read(&self, record: &Record) -> Result<OfflineCall> {
        let text = files::read_text(&self.folder.join(&record.name))?;
        serde_json::from_str(&text).map_err(|_| Error::new("it is damaged"))
    }

    pub(super) fn remove(&self, record: &Record) -> Result<()> {
        let path = self.folder.join(&record.name);
        fs::remove_file(&path).context(format_args!("cannot remove {}", path.display()))
    }

    /// Keeps a record that cannot be uploaded, out of the others' way, and says where.
    pub(super) fn set_aside(&self, record: &Record) -> Result<PathBuf> {
        self.move_to(record, &self.folder.with_file_name("damaged"))
    }

    pub(super) fn damaged(&self) -> Option<PathBuf> {
        let folder = self.folder.with_file_name("damaged");
        fs::read_dir(&folder).ok()?.next().map(|_| folder)
    }

    /// Moves in the records from another agent folder.
    pub(super) fn take_over(&self, agent_folder: &Path) -> Result<()> {
        let other = Self::within(agent_folder, self.max_bytes);
        other.records()?.iter().try_for_each(|it| other.move_to(it, &self.folder).map(drop))
    }

    fn move_to(&self, record: &Record, folder: &Path) -> Result<PathBuf> {
        let (from, to) = (self.folder.join(&record.name), folder.join(&record.name));
        files::create_private_folder(folder)
            .and_then(|()| fs::rename(&from, &to))
            .context(format_args!("cannot move {}", from.display()))?;
        Ok(to)
    }
}
