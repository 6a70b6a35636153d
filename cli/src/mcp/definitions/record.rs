//! The definitions of one server's tools that were first seen or accepted, in a file.

use std::{collections::BTreeMap, path::PathBuf, sync::Mutex};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    config,
    error::{Context, Result},
    files::{self, Privacy},
    mcp::wire::lock,
    output::warn,
};

pub(super) type Tools = BTreeMap<String, Remembered>;

/// Definitions are named by their digests.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Remembered {
    /// The one that was accepted last, which a change is compared with.
    pub(super) latest: Value,
    pub(super) accepted: Vec<String>,
    pub(super) declined: Vec<String>,
    /// The `call_id` of the open question about each, so that the next gateway continues it.
    pub(super) asked: BTreeMap<String, String>,
}

pub(super) struct Record {
    path: PathBuf,
    /// Takes the file's place once that could not be written.
    unsaved: Mutex<Option<Tools>>,
}

impl Record {
    pub(super) fn of(server: &str) -> Result<Self> {
        let path = config::folder()?.join(format!("state/mcp/{server}.tools.json"));
        Ok(Self { path, unsaved: Mutex::default() })
    }

    /// The file is read each time, since other gateways on this machine may write it.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Tools) -> T) -> Result<T> {
        let mut unsaved = lock(&self.unsaved);
        if let Some(tools) = unsaved.as_mut() {
            return Ok(change(tools));
        }
        let locked = files::lock(&self.path.with_extension("lock"));
        let before = self.read()?;
        let mut tools = before.clone();
        let outcome = change(&mut tools);
        if tools != before {
            let text = serde_json::to_string(&tools).context("cannot record the tools")?;
            let saved = locked.and_then(|_lock| files::write(&self.path, &text, Privacy::Private));
            if let Err(error) = saved {
                warn(format!("tools are remembered only until this gateway ends: {error}"));
                *unsaved = Some(tools);
            }
        }
        Ok(outcome)
    }

    fn read(&self) -> Result<Tools> {
        if !self.path.exists() {
            return Ok(Tools::new());
        }
        let path = self.path.display();
        serde_json::from_str(&files::read_text(&self.path)?)
            .context(format_args!("{path} is damaged; delete it to trust the tools anew"))
    }
}
