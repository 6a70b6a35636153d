//! Compiled profiles, cached.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use foldhash::HashMap;
use policy::{Cause, Decision, Diagnostic, Library, Policy, Profile, Verdict};

use super::shelf::{Listing, Shelf};
use crate::{Result, Service, db::sql, feed::Stamp, locked};

/// What governs the agents of one profile.
pub(crate) struct Rulebook {
    /// Or the deny that they all get, if the profile is missing or broken.
    pub(crate) policy: Result<Policy, Box<Verdict>>,
    pub(crate) version: Option<u32>,
    /// The versions of the includes and the baseline.
    pub(crate) included: BTreeMap<String, u32>,
    made_from: Shelf,
}

type Stamped = (Stamp, Arc<Rulebook>);

#[derive(Default)]
pub(crate) struct Rulebooks {
    compiled: Mutex<HashMap<Option<String>, Stamped>>,
    parsed: Mutex<HashMap<String, (Listing, Arc<Profile>)>>,
    /// Keeps the calls that follow a publish from all compiling at once.
    compiling: tokio::sync::Mutex<()>,
    /// Keeps saves on this server from spoiling each other's tests.
    pub(super) saving: tokio::sync::Mutex<()>,
}

impl Service {
    /// For the agents of `profile`, or of none.
    pub(crate) async fn rulebook(&self, profile: Option<&str>) -> Result<Arc<Rulebook>> {
        let key = profile.map(str::to_owned);
        let cached = || locked(&self.rulebooks.compiled).get(&key).cloned();
        let current = || cached().filter(|(stamp, _)| self.feed().profiles_unchanged_since(*stamp));
        if let Some((_, rulebook)) = current() {
            return Ok(rulebook);
        }
        let _alone = self.rulebooks.compiling.lock().await;
        if let Some((_, rulebook)) = current() {
            return Ok(rulebook);
        }
        let stamp = self.feed().stamp();
        let roots = profile.into_iter().chain(self.settings.baseline.as_deref());
        let needed = Shelf::read(self.db().into()).await?.closure(roots);
        let rulebook = match cached() {
            Some((_, rulebook)) if rulebook.made_from == needed => rulebook,
            _ => Arc::new(self.compile(key.clone(), needed).await?),
        };
        locked(&self.rulebooks.compiled).insert(key, (stamp, rulebook.clone()));
        Ok(rulebook)
    }

    async fn compile(&self, profile: Option<String>, made_from: Shelf) -> Result<Rulebook> {
        let mut included: BTreeMap<_, _> =
            made_from.0.iter().map(|(id, live)| (id.clone(), live.version)).collect();
        let version = profile.as_ref().and_then(|id| included.remove(id));
        let missing =
            profile.iter().chain(&self.settings.baseline).find(|id| !made_from.0.contains_key(*id));
        let policy = match missing {
            Some(id) => Err(Box::new(Verdict::unknown_profile(id))),
            None => {
                let library = self.library(&made_from).await?;
                tokio::task::spawn_blocking(move || compile(profile.as_deref(), &library)).await?
            }
        };
        Ok(Rulebook { policy, version, included, made_from })
    }

    /// The profiles of `shelf`, with the baseline if it is among them. One that no longer parses is
    /// left out, so whatever needs it fails to compile.
    pub(crate) async fn library(&self, shelf: &Shelf) -> Result<Library> {
        let baseline = self.settings.baseline.clone().filter(|id| shelf.0.contains_key(id));
        let mut library = Library { baseline, ..Library::default() };
        for (id, listing) in &shelf.0 {
            if let Some(profile) = self.parsed(id, listing).await? {
                library.profiles.insert(id.clone(), profile);
            }
        }
        Ok(library)
    }

    async fn parsed(&self, id: &str, listing: &Listing) -> Result<Option<Arc<Profile>>> {
        let cached = locked(&self.rulebooks.parsed).get(id).cloned();
        if let Some((_, profile)) = cached.filter(|(cached, _)| cached == listing) {
            return Ok(Some(profile));
        }
        let source = self.source(id, listing.version).await?;
        let Ok(profile) = tokio::task::spawn_blocking(move || Profile::parse(&source)).await?
        else {
            tracing::error!(profile = id, "a stored profile does not parse");
            return Ok(None);
        };
        let profile = Arc::new(profile);
        self.rulebooks.keep_parsed(id, listing.clone(), profile.clone());
        Ok(Some(profile))
    }

    pub(super) async fn source(&self, id: &str, version: u32) -> Result<String> {
        let query = sql("SELECT source FROM profile_versions WHERE profile = $1 AND version = $2");
        query.bind(id).bind(version).one(self.db()).await?.get("source")
    }
}

impl Rulebooks {
    pub(super) fn keep_parsed(&self, id: &str, listing: Listing, profile: Arc<Profile>) {
        locked(&self.parsed).insert(id.to_owned(), (listing, profile));
    }

    pub(super) fn forget(&self, id: &str) {
        locked(&self.parsed).remove(id);
        locked(&self.compiled).remove(&Some(id.to_owned()));
    }
}

fn compile(profile: Option<&str>, library: &Library) -> Result<Policy, Box<Verdict>> {
    let broken = |faults: Vec<Diagnostic>| {
        let fault = faults.first().map_or("it does not parse".to_owned(), ToString::to_string);
        let reason =
            format!("policy profile `{}` is invalid: {fault}", profile.unwrap_or("baseline"));
        Box::new(Verdict::new(Decision::Deny, Cause::InvalidProfile, reason))
    };
    match profile {
        Some(id) => {
            let root = library.profiles.get(id).ok_or_else(|| broken(Vec::new()))?;
            Policy::compile(id, root.clone(), library).map_err(broken)
        }
        None => Policy::unprofiled(library).map_err(broken),
    }
}
