//! Judges with the copy of the profile, and spools each verdict before it is given.

use std::{sync::Arc, time::Duration};

use api::{Alteration, OfflineCall, ProfileCopy, Timestamp, masking::Redactions};
use effects::Watchlist;
use policy::{
    Decision, Event, Library, Outcome, Policy, Profile, Verdict, profile::format_duration,
};
use serde_json::Value;

use super::{Offline, contact::Contact};
use crate::{
    error::{Error, Result},
    id::new_id,
};

/// A copy that is in force.
pub(crate) struct Alone<'a> {
    offline: &'a Offline,
    copy: ProfileCopy,
    policy: Policy,
    now: Timestamp,
}

impl Offline {
    /// Or why `copy` may not be used now.
    pub(crate) fn judge_with(&self, copy: ProfileCopy) -> Result<Alone<'_>> {
        let (lock, path) = (self.lock_terms()?, self.contact_path());
        let contact = Contact::read(&path)?.ok_or_else(|| {
            Error::new("this machine's clock has been set back, so its copy of the profile is void")
        })?;
        contact.write(&path)?;
        drop(lock);
        let lasts = Duration::from_millis(copy.lasts_ms);
        if contact.age >= lasts {
            let lasts = format_duration(lasts);
            return Err(Error::new(format!(
                "this machine's copy of the profile has expired, {lasts} after the last contact"
            )));
        }
        let policy = compile(&copy).ok_or_else(|| {
            Error::new("this hook cannot read its copy of the profile; upgrade `countersign`")
        })?;
        Ok(Alone { offline: self, copy, policy, now: contact.now() })
    }
}

fn compile(copy: &ProfileCopy) -> Option<Policy> {
    let mut library = Library { baseline: copy.baseline.clone(), ..Library::default() };
    for (id, source) in &copy.sources {
        library.profiles.insert(id.clone(), Arc::new(Profile::parse(source).ok()?));
    }
    let root = Arc::clone(library.profiles.get(&copy.profile)?);
    Policy::compile(&copy.profile, root, &library).ok()
}

impl Alone<'_> {
    pub(crate) fn watchlist(&self) -> &Watchlist {
        self.policy.watchlist()
    }

    /// False when the agent is only observed.
    pub(crate) fn is_enforced(&self) -> bool {
        self.copy.enforced
    }

    pub(crate) fn decide(&self, event: &Event) -> Result<Verdict> {
        let payloads = [&event.arguments, &event.content, &event.context];
        if payloads.into_iter().any(|payload| depth(payload) >= api::MAX_JSON_DEPTH) {
            let most = api::MAX_JSON_DEPTH;
            return Err(Error::new(format!("JSON may nest to a depth of at most {most}")));
        }
        let outcome = self.policy.decide_offline(event, &self.copy.agent, self.now);
        let record = self.record(event, &outcome)?;
        self.offline.spool.append(&record, self.policy.needs(event))?;
        if self.copy.enforced && outcome.verdict.decision == Decision::Ask {
            let mut shown = event.clone();
            outcome.rewrite(&mut shown);
            self.offline.await_answer(&shown, record)?;
        }
        Ok(outcome.verdict)
    }

    /// Masked and cut as the server's log would be.
    fn record(&self, sent: &Event, outcome: &Outcome) -> Result<OfflineCall> {
        let (mut event, mut verdict, mut shadow) =
            (sent.clone(), outcome.verdict.clone(), outcome.shadow.clone());
        outcome.rewrite(&mut event);
        let is_rewritten = event != *sent;
        (verdict.arguments, verdict.content) = (None, None);
        let mut redactions = Redactions::default();
        redactions.event(&mut event);
        redactions.verdict(&mut verdict);
        shadow.iter_mut().for_each(|hit| redactions.quotation(&mut hit.reason));
        let alterations = [
            is_rewritten.then_some(Alteration::Rewritten),
            redactions.masked.then_some(Alteration::Masked),
            redactions.cut.then_some(Alteration::Cut),
        ];
        let id = new_id()?;
        event.call_id.get_or_insert_with(|| id.clone());
        Ok(OfflineCall {
            id,
            at: self.now,
            event,
            verdict,
            enforced: self.copy.enforced,
            profile: self.copy.profile.clone(),
            versions: self.copy.versions.clone(),
            tables_version: effects::TABLES_VERSION.to_owned(),
            altered: alterations.into_iter().flatten().collect(),
            shadow,
            labels: self.policy.labels_set_by(sent, &self.copy.agent, self.now),
        })
    }
}

fn depth(value: &Value) -> u32 {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
