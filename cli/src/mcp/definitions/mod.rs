//! Remembers each tool's definition, and holds back one that has changed until a person accepts it.

mod record;
mod review;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use api::Verdict;
use policy::{Cause, Decision};
use serde_json::Value;
use tokio::sync::watch;

use self::{
    record::{Record, Remembered},
    review::Review,
};
use super::wire::lock;
use crate::{
    client::Client,
    error::{Error, Result},
    files,
    id::new_id,
    output::{printable, warn},
};

/// Also how soon an answer that another gateway got is noticed.
const LONG_POLL: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Accepted,
    Changed,
    Declined,
}

pub(super) struct Definitions {
    server: String,
    record: Record,
    /// Who asks, in place of whichever agent met the change.
    asker: Option<Client>,
    /// Why each definition is held back that a thread awaits an answer about, by its digest.
    awaited: Mutex<HashMap<String, String>>,
    /// Sent to when a change is accepted.
    pub(super) accepted: watch::Sender<()>,
}

struct Definition {
    name: String,
    digest: String,
    value: Value,
}

impl Definition {
    fn of(tool: &Value) -> Self {
        let mut value = tool.clone();
        if let Some(members) = value.as_object_mut() {
            // No model sees them, and their addresses may differ from one listing to the next.
            members.remove("icons");
        }
        value.sort_all_objects();
        let name = tool["name"].as_str().unwrap_or_default().to_owned();
        Self { name, digest: files::digest(value.clone()), value }
    }

    fn standing(&self, remembered: &Remembered) -> Standing {
        if remembered.accepted.contains(&self.digest) {
            Standing::Accepted
        } else if remembered.declined.contains(&self.digest) {
            Standing::Declined
        } else {
            Standing::Changed
        }
    }

    fn accept(&self, remembered: &mut Remembered) {
        if !remembered.accepted.contains(&self.digest) {
            remembered.accepted.push(self.digest.clone());
        }
        remembered.latest = self.value.clone();
        // Other questions show a difference from what is no longer the latest.
        remembered.asked.clear();
    }
}

impl Definitions {
    pub(super) fn new(server: &str, asker: Option<Client>) -> Result<Self> {
        Ok(Self {
            server: server.to_owned(),
            record: Record::of(server)?,
            asker,
            awaited: Mutex::default(),
            accepted: watch::Sender::new(()),
        })
    }

    pub(super) fn forget_declines(&self) -> Result<()> {
        self.record.update(|tools| tools.values_mut().for_each(|tool| tool.declined.clear()))
    }

    /// How each of `tools` stands. One that was never seen before is remembered as it is.
    pub(super) fn standings(&self, tools: &[Value]) -> Result<Vec<Standing>> {
        let definitions: Vec<_> = tools.iter().map(Definition::of).collect();
        self.record.update(|known| {
            let standing = |definition: &Definition| {
                let remembered = known.entry(definition.name.clone()).or_default();
                if remembered.accepted.is_empty() {
                    definition.accept(remembered);
                }
                definition.standing(remembered)
            };
            definitions.iter().map(standing).collect()
        })
    }

    /// Asks about a changed `tool`, without waiting. Says why it is held back, unless it is accepted.
    pub(super) fn ask(self: &Arc<Self>, client: &Client, tool: &Value) -> Result<Option<String>> {
        let definition = Definition::of(tool);
        if let Some(reason) = lock(&self.awaited).get(&definition.digest) {
            return Ok(Some(reason.clone()));
        }
        let (review, verdict) = loop {
            let (mut review, is_continued) = self.review(client, &definition)?;
            let objection = review.objection(Duration::ZERO)?;
            self.note(&definition, objection.as_ref())?;
            match objection {
                None => return Ok(None),
                // A question that an earlier gateway left has lapsed since.
                Some(verdict) if is_continued && has_lapsed(&verdict) => {}
                Some(verdict) => break (review, verdict),
            }
        };
        let Some(link) = verdict.approval.as_ref().filter(|_| verdict.decision == Decision::Ask)
        else {
            return Ok(Some(format!("it was not accepted: {}", verdict.reason)));
        };
        let reason = format!("a person is asked to review the change at {}", link.url);
        if lock(&self.awaited).insert(definition.digest.clone(), reason.clone()).is_none() {
            warn(printable(&format!("{} has changed, and {reason}", definition.name)));
            let this = self.clone();
            thread::spawn(move || {
                if let Err(error) = this.await_answer(&definition, review) {
                    warn(printable(&format!("{} stays out: {error}", definition.name)));
                }
                lock(&this.awaited).remove(&definition.digest);
            });
        }
        Ok(Some(reason))
    }

    /// The review of `definition`, and whether it was begun before.
    fn review(&self, client: &Client, definition: &Definition) -> Result<(Review, bool)> {
        let fresh = new_id()?;
        let (call_id, latest) = self.update(definition, |remembered| {
            let call_id = remembered.asked.entry(definition.digest.clone());
            (call_id.or_insert_with(|| fresh.clone()).clone(), remembered.latest.clone())
        })?;
        let tool = format!("mcp__{}__{}", self.server, definition.name);
        let client = self.asker.as_ref().unwrap_or(client).clone();
        Ok((Review::new(client, &call_id, &tool, &latest, &definition.value), call_id != fresh))
    }

    fn await_answer(&self, definition: &Definition, mut review: Review) -> Result<()> {
        loop {
            match review.objection(LONG_POLL) {
                Ok(Some(verdict)) if verdict.decision == Decision::Ask => {}
                Ok(objection) => return self.note(definition, objection.as_ref()),
                Err(error) if error.is_passing() => {}
                Err(error) => return Err(Error::Client(error)),
            }
            match self.update(definition, |remembered| definition.standing(remembered))? {
                Standing::Changed => thread::sleep(RETRY_PAUSE),
                Standing::Accepted => return self.note(definition, None),
                Standing::Declined => return Ok(()),
            }
        }
    }

    /// Records how a review stands. One that ended unanswered is begun anew at the next listing.
    fn note(&self, definition: &Definition, objection: Option<&Verdict>) -> Result<()> {
        match objection {
            Some(verdict) if verdict.decision == Decision::Ask => Ok(()),
            Some(verdict) => self.update(definition, |remembered| {
                remembered.asked.remove(&definition.digest);
                if !has_lapsed(verdict) {
                    remembered.declined.push(definition.digest.clone());
                }
            }),
            None => {
                self.update(definition, |remembered| definition.accept(remembered))?;
                self.accepted.send_replace(());
                Ok(())
            }
        }
    }

    fn update<T>(&self, of: &Definition, change: impl FnOnce(&mut Remembered) -> T) -> Result<T> {
        self.record.update(|known| change(known.entry(of.name.clone()).or_default()))
    }
}

fn has_lapsed(verdict: &Verdict) -> bool {
    verdict.decision == Decision::Deny && verdict.cause != Cause::Declined
}
