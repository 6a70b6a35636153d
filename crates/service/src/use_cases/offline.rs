//! Giving a machine what it needs for an outage, and taking its log afterwards.

use std::{collections::BTreeMap, time::Duration};

use api::{MAX_UPLOADED_CALLS, OfflineLog, OutageTerms, ProfileCopy, Uploaded};
use serde_json::json;

use super::decide::input::check_event;
use crate::{
    Caller, Error, Result, Service, cache::agents::AgentSnapshot, clock, secret,
    store::profiles::read_source,
};

impl Service {
    /// What the agent's hook may do while it cannot reach the server. A paused agent's may only deny.
    pub async fn outage_terms(&self, caller: &Caller) -> Result<OutageTerms> {
        let snapshot = self.agent_cache().get(caller.require_agent()?).await?;
        let (lasts, open_to_host) = allowance(&snapshot);
        let copy = match lasts.zip(snapshot.agent.profile.as_ref()) {
            Some((lasts, profile)) => Some(self.copy_for(&snapshot, profile, lasts).await?),
            None => None,
        };
        Ok(OutageTerms {
            version: self.outage_terms_version(&snapshot),
            agent_key: format!("{} {}", snapshot.agent.name, snapshot.agent.created_at),
            open_to_host,
            copy,
        })
    }

    /// Logs the calls that the agent's machine judged alone, each once however often it is sent.
    pub async fn upload_offline_log(&self, caller: &Caller, log: OfflineLog) -> Result<Uploaded> {
        let snapshot = self.agent_cache().get(caller.require_agent()?).await?;
        if log.calls.len().max(log.damaged.len()) > MAX_UPLOADED_CALLS {
            let detail = format!("An upload may have at most {MAX_UPLOADED_CALLS} calls.");
            return Err(Error::invalid("too_many_calls", detail));
        }
        log.calls.iter().try_for_each(|call| check_event(&call.event))?;
        let (service, caller) = (self.clone(), caller.clone());
        let admitted = self.0.admission.admit(snapshot.id)?;
        self.run_to_completion(Box::pin(async move {
            let _admitted = admitted;
            service.judge().take_upload(&caller, &snapshot, log).await
        }))
        .await
    }

    /// It changes with the terms, and is none while they allow nothing.
    pub(super) fn outage_terms_version(&self, snapshot: &AgentSnapshot) -> Option<String> {
        let version = snapshot.outage_terms.get_or_init(|| {
            let AgentSnapshot { agent, facts, compiled, .. } = snapshot;
            let profiles = (&self.config().baseline, compiled.version, &compiled.included);
            let made_from = json!([facts, agent.enforce, agent.profile, profiles]);
            (allowance(snapshot) != (None, false))
                .then(|| secret::hash(&made_from.to_string()).chars().take(24).collect())
        });
        version.clone()
    }

    async fn copy_for(
        &self,
        snapshot: &AgentSnapshot,
        profile: &str,
        lasts: Duration,
    ) -> Result<ProfileCopy> {
        let mut versions = snapshot.compiled.included.clone();
        versions.extend(snapshot.compiled.version.map(|version| (profile.to_owned(), version)));
        let mut sources = BTreeMap::new();
        for (id, version) in &versions {
            let source = read_source(self.db(), id, *version).await?;
            let copy = tokio::task::spawn_blocking(move || policy::offline::copy_of(&source));
            let copy = copy.await?.ok_or_else(|| Error::internal("a profile does not parse"))?;
            sources.insert(id.clone(), copy);
        }
        Ok(ProfileCopy {
            lasts_ms: clock::milliseconds(lasts).unsigned_abs(),
            agent: snapshot.facts.clone(),
            enforced: snapshot.agent.enforce,
            profile: profile.to_owned(),
            baseline: self.config().baseline.clone(),
            sources,
            versions,
        })
    }
}

/// For how long its machine may judge, and whether it may leave calls to the host. Those of an
/// agent that is only observed are the host's anyway.
fn allowance(snapshot: &AgentSnapshot) -> (Option<Duration>, bool) {
    match &snapshot.compiled.policy {
        Ok(policy) if !snapshot.agent.paused => {
            (policy.offline(), policy.opens_outages_to_host() || !snapshot.agent.enforce)
        }
        _ => (None, false),
    }
}
