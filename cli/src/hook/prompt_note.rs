//! What the hook keeps about an ask at the host's own prompt, until it has reported the answer.

use std::{fs, path::PathBuf};

use api::{AnswerAction, Verdict};
use policy::Event;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    config,
    error::Result,
    files::{self, Privacy},
};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PromptNote {
    /// As it was sent.
    pub(super) event: Event,
    pub(super) ask: Verdict,
    /// The host's own id for the call, if it has one.
    pub(super) call_id: Option<String>,
    /// The arguments that the prompt shows.
    pub(super) shown: Value,
    /// The id of the copy for undo.
    pub(super) copy: Option<String>,
    pub(super) stage: Stage,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Shown,
    /// A hook waits for the queue's answer.
    Watched,
    /// The hook gave the host the queue's answer, which it drops if the person was first.
    Allowed {
        arguments: Value,
        feedback: Vec<String>,
    },
    Refused,
    /// The server has yet to be told.
    Answered(AnswerAction),
}

fn folder() -> Result<PathBuf> {
    Ok(config::folder()?.join("state/prompts"))
}

/// Every note of a session starts with this.
fn prefix(session: Option<&str>) -> String {
    files::digest(json!(session))
}

pub(super) fn paths_of(session: Option<&str>) -> impl Iterator<Item = PathBuf> + use<> {
    paths_starting(prefix(session))
}

fn paths_starting(prefix: String) -> impl Iterator<Item = PathBuf> {
    let entries = folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let own = entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(&prefix));
    own.map(|entry| entry.path())
}

fn read(path: PathBuf) -> Option<PromptNote> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(super) fn can_be_kept() -> bool {
    let is_writable = |folder: PathBuf| {
        files::create_private_folder(&folder).is_ok() && tempfile::tempfile_in(folder).is_ok()
    };
    folder().is_ok_and(is_writable)
}

pub(super) fn forget_old() {
    if let Ok(folder) = folder() {
        files::remove_stale(&folder);
    }
}

impl PromptNote {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        paths_starting(String::new()).filter_map(read)
    }

    pub(super) fn all_of(session: Option<&str>) -> Vec<Self> {
        paths_of(session).filter_map(read).collect()
    }

    fn path(&self) -> Result<PathBuf> {
        let call = files::digest(json!(self.event.call_id));
        Ok(folder()?.join(prefix(self.event.session.as_deref()) + &call))
    }

    pub(super) fn approval(&self) -> &str {
        self.ask.approval.as_ref().map_or("", |approval| &approval.id)
    }

    pub(super) fn save(&mut self, stage: Stage) -> Result<()> {
        self.stage = stage;
        files::write(&self.path()?, &json!(self).to_string(), Privacy::Private)
    }

    /// Another run of the hook may have moved it on, or removed it.
    pub(super) fn stored_stage(&self) -> Option<Stage> {
        Some(read(self.path().ok()?)?.stage)
    }

    /// Whether no other run of the hook has seen how its prompt ended.
    pub(super) fn is_still_watched(&self) -> bool {
        self.stored_stage() == Some(Stage::Watched)
    }

    /// Of several hooks that try at once, one succeeds.
    pub(super) fn remove(&self) -> bool {
        self.path().is_ok_and(|path| fs::remove_file(path).is_ok())
    }

    pub(super) fn is_about(&self, call: &Event) -> bool {
        match (&self.call_id, &call.call_id) {
            (Some(own), Some(other)) => own == other,
            _ => self.event.tool == call.tool && self.shown == call.arguments,
        }
    }
}
