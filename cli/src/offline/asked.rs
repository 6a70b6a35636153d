//! Asks that went to the host's own prompt in an outage. A result is the only sign of a yes.

use std::{fs, path::PathBuf};

use api::OfflineCall;
use policy::{Cause, Decision, Event, Needs, TOOL_CALL, TOOL_RESULT};
use serde_json::json;

use super::Offline;
use crate::{
    error::{Context, Result},
    files::{self, Privacy},
    id::new_id,
};

impl Offline {
    fn asked_folder(&self) -> PathBuf {
        self.folder.join("asked")
    }

    /// Not every host gives a call and its result the same id.
    fn asked_path(&self, event: &Event) -> PathBuf {
        self.asked_folder().join(files::digest(json!([event.session, event.tool, event.arguments])))
    }

    /// Keeps what to log if the call of `ask` runs, as `shown`.
    pub(super) fn await_answer(&self, shown: &Event, mut ask: OfflineCall) -> Result<()> {
        files::remove_stale(&self.asked_folder());
        ask.id = new_id()?;
        (ask.verdict.decision, ask.verdict.cause) = (Decision::Allow, Cause::Accepted);
        ask.verdict.reason.insert_str(0, "accepted: ");
        ask.verdict.asked.clear();
        files::write(&self.asked_path(shown), &json!(ask).to_string(), Privacy::Private)
    }

    /// Spools the yes that `event` shows, if any, whether or not the server is back.
    pub(crate) fn note_answer(&self, event: &Event) -> Result<()> {
        if !self.asked_folder().exists() {
            return Ok(());
        }
        let path = self.asked_path(event);
        if event.action() == TOOL_RESULT
            && let Some(text) = files::read_text_if_present(&path)?
        {
            let damaged = format!("{} is damaged; delete it to go on", path.display());
            let mut needs = Needs::default();
            needs.session = true;
            self.spool.append_past_limit(&serde_json::from_str(&text).context(damaged)?, needs)?;
        }
        // The same call again is another ask, which its result will answer.
        if matches!(event.action(), TOOL_CALL | TOOL_RESULT) {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}
