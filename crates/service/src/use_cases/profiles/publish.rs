//! Saving and deleting profiles. What is live always compiles and passes its tests.

use std::time::Duration;

use api::{Change, Count, ErrorKind, ProfileChange, ProfileSummary, SaveProfile};
use policy::Policy;
use serde_json::json;

use super::{
    drafts::{Draft, summarise},
    missing,
};
use crate::{
    Caller, Error, Result, Service, clock,
    db::{Json, sql},
    feed::Signal,
    installation::InstallationValue,
    judging::rejudge::Affected,
    secret,
    store::profiles::{LiveProfile, LiveProfiles},
    tx::Tx,
};

const STARTER: &str = "coding";
const MAX_NOTE_CHARACTERS: usize = 2_000;

impl Service {
    /// Makes `save` the live version of a profile, and judges waiting calls again.
    pub async fn save_profile(
        &self,
        caller: &Caller,
        id: &str,
        save: SaveProfile,
    ) -> Result<api::Profile> {
        let source = save.source.clone();
        let mut saved = self.publish_change(caller, ProfileChange::of_one(id, save)).await?;
        Ok(api::Profile { summary: saved.pop().ok_or_else(|| missing(id))?, source })
    }

    /// Makes all the profiles of `change` live at once, or none, and judges waiting calls again.
    pub async fn publish_change(
        &self,
        caller: &Caller,
        ProfileChange { profiles, note }: ProfileChange,
    ) -> Result<Vec<ProfileSummary>> {
        caller.for_publishing().require_admin()?;
        if note.as_ref().is_some_and(|note| note.chars().count() > MAX_NOTE_CHARACTERS) {
            let detail = format!("A note may have at most {MAX_NOTE_CHARACTERS} characters.");
            return Err(Error::invalid("too_long", detail));
        }
        let drafts = tokio::task::spawn_blocking(move || Draft::parse_all(profiles)).await??;
        let alone = self.profile_cache().saving.lock().await;
        let mut tx = loop {
            // Compiling and testing take too long for a transaction, which only checks that
            // nothing has changed since.
            let live_profiles = LiveProfiles::read(self.db().into()).await?;
            for draft in &drafts {
                check_version(&live_profiles, &draft.id, draft.if_version)?;
            }
            self.validate(&drafts, &live_profiles).await?;
            let (tx, live) = self.begin_on_profiles().await?;
            if live == live_profiles {
                break tx;
            }
        };
        let changed: Vec<_> = drafts.iter().map(|draft| draft.id.clone()).collect();
        let mut summaries = Vec::new();
        for draft in drafts {
            let live = draft.store(&mut tx, caller, note.as_deref()).await?;
            summaries.extend(self.summaries(Some(&draft.id), (&mut tx).into()).await?);
            self.profile_cache().keep_parsed(&draft.id, live, draft.profile);
        }
        let live_profiles = LiveProfiles::read((&mut tx).into()).await?;
        let governed = live_profiles.governed_by(&changed, self.config().baseline.as_deref());
        self.commit_and_rejudge(tx, governed.map_or(Affected::Everyone, Affected::Profiles))
            .await?;
        drop(alone);
        Ok(summaries)
    }

    /// Saves the text of an earlier version as a new one.
    pub async fn restore_profile(
        &self,
        caller: &Caller,
        id: &str,
        version: u32,
        if_version: Option<u32>,
    ) -> Result<api::Profile> {
        caller.for_publishing().require_admin()?;
        let source =
            self.get_profile_version(caller, id, version).await?.source.unwrap_or_default();
        let note = Some(format!("Restore version {version}"));
        self.save_profile(caller, id, SaveProfile { source, note, if_version }).await
    }

    /// Deletes a profile that nothing includes. Its agents are denied, and its versions are kept.
    pub async fn delete_profile(&self, caller: &Caller, id: &str) -> Result<()> {
        caller.require_admin()?;
        let (mut tx, live_profiles) = self.begin_on_profiles().await?;
        live_profiles.0.get(id).ok_or_else(|| missing(id))?;
        if self.config().baseline.as_deref() == Some(id) {
            return Err(Error::conflict(
                "profile_included",
                format!("`{id}` is the server's baseline."),
            ));
        }
        let includers = Vec::from_iter(live_profiles.dependents(id, None));
        if !includers.is_empty() {
            let detail = format!("`{id}` is included by `{}`.", includers.join("`, `"));
            return Err(Error::conflict("profile_included", detail));
        }
        self.remove_profile(&mut tx, caller, id).await?;
        self.commit_and_rejudge(tx, Affected::Profiles(vec![id.to_owned()])).await
    }

    /// Deletes every profile, if `confirm` says so.
    pub async fn clear_profiles(&self, caller: &Caller, confirm: bool) -> Result<Count> {
        caller.require_admin()?;
        if !confirm {
            let detail =
                "This deletes every profile, and so denies their agents; confirm it to go on.";
            return Err(Error::malformed("confirmation_required", detail));
        }
        let (mut tx, live_profiles) = self.begin_on_profiles().await?;
        for id in live_profiles.0.keys() {
            self.remove_profile(&mut tx, caller, id).await?;
        }
        self.commit_and_rejudge(tx, Affected::Everyone).await?;
        Ok(Count { count: live_profiles.0.len() as u64 })
    }

    pub(in crate::use_cases) async fn seed_starter(&self) -> Result<()> {
        if InstallationValue::Seeded.get(self.db().into()).await?.is_some() {
            return Ok(());
        }
        let starter = policy::starters::get(STARTER).ok_or_else(|| missing(STARTER))?;
        let save = SaveProfile { source: starter.text.to_owned(), ..SaveProfile::default() };
        let profiles = ProfileChange::of_one(STARTER, save).profiles;
        let drafts = tokio::task::spawn_blocking(move || Draft::parse_all(profiles)).await??;
        let (mut tx, live_profiles) = self.begin_on_profiles().await?;
        if InstallationValue::Seeded.get((&mut tx).into()).await?.is_none()
            && live_profiles.0.is_empty()
        {
            for draft in &drafts {
                draft.store(&mut tx, &Caller::Nobody, Some("The starter")).await?;
            }
        }
        InstallationValue::Seeded.set(tx.bare(), STARTER).await?;
        tx.commit().await
    }

    async fn begin_on_profiles(&self) -> Result<(Tx, LiveProfiles)> {
        let mut tx = self.storage().begin().await?;
        tx.lock("profiles").await?;
        let live_profiles = LiveProfiles::read((&mut tx).into()).await?;
        Ok((tx, live_profiles))
    }

    async fn remove_profile(&self, tx: &mut Tx, caller: &Caller, id: &str) -> Result<()> {
        let from = live_version(id, tx).await?;
        sql("DELETE FROM profiles WHERE id = $1").bind(id).run(&mut *tx).await?;
        self.profile_cache().forget(id);
        tx.audit(caller, "profile.delete", id, json!({"from": {"version": from}}));
        signal_change(tx, id);
        Ok(())
    }

    async fn validate(&self, drafts: &[Draft], live_profiles: &LiveProfiles) -> Result<()> {
        let mut outlook = self.outlook(drafts, live_profiles).await?;
        let test = move || {
            let policies = outlook.compile()?;
            let failures: Vec<_> =
                policies.iter().flat_map(|(id, policy)| failing_tests(id, policy)).collect();
            if failures.is_empty() {
                Ok(())
            } else {
                Err(Error::invalid("tests_failed", summarise(&failures)))
            }
        };
        tokio::task::spawn_blocking(test).await?
    }
}

impl Draft {
    async fn store(&self, tx: &mut Tx, caller: &Caller, note: Option<&str>) -> Result<LiveProfile> {
        let (id, profile) = (self.id.as_str(), &self.profile);
        let last = sql(
            "SELECT version, created_at FROM profile_versions WHERE profile = $1 ORDER BY version DESC LIMIT 1",
        );
        let (version, saved_at) = match last.bind(id).optional(&mut *tx).await? {
            Some(last) => {
                let just_after = clock::after(last.get("created_at")?, Duration::from_millis(1));
                (last.get::<u32>("version")? + 1, clock::now().max(just_after))
            }
            None => (1, clock::now()),
        };
        let note = note.map(str::trim).filter(|note| !note.is_empty());
        let includes: Vec<_> = profile.include.iter().map(|include| include.id.clone()).collect();
        sql("INSERT INTO profile_versions (profile, version, author, note, created_at, source) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(id)
            .bind(version)
            .bind(caller.actor())
            .bind(note)
            .bind(saved_at)
            .bind(&self.source)
            .run(&mut *tx)
            .await?;
        let from = live_version(id, tx).await?;
        let upsert = sql(
            "INSERT INTO profiles (id, version, metadata, includes, rule_count, created_at) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (id) DO UPDATE SET version = $2, metadata = $3, includes = $4, rule_count = $5",
        );
        let upsert =
            upsert.bind(id).bind(version).bind(Json(&profile.metadata)).bind(Json(&includes));
        upsert.bind(profile.rules.len() as i64).bind(saved_at).run(&mut *tx).await?;
        let sha256 = secret::hash(&self.source);
        let detail =
            json!({"version": version, "note": note, "sha256": sha256, "from": {"version": from}});
        tx.audit(caller, "profile.save", id, detail);
        signal_change(tx, id);
        Ok(LiveProfile { version, saved_at, includes })
    }
}

async fn live_version(id: &str, tx: &mut Tx) -> Result<Option<u32>> {
    let live = sql("SELECT version FROM profiles WHERE id = $1").bind(id).optional(tx).await?;
    live.map(|row| row.get("version")).transpose()
}

fn signal_change(tx: &mut Tx, id: &str) {
    tx.signal(Signal::Profiles);
    tx.announce(Change::Profile { id: id.to_owned() }, None);
}

fn check_version(live_profiles: &LiveProfiles, id: &str, expected: Option<u32>) -> Result<()> {
    let live = live_profiles.0.get(id).map_or(0, |live| live.version);
    let detail = match expected {
        Some(expected) if expected != live && live == 0 => {
            format!("There is no profile `{id}` now.")
        }
        Some(0) if live != 0 => format!("There is a profile `{id}` already."),
        Some(expected) if expected != live => {
            format!("Version {live} of `{id}` is live, not {expected}.")
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::StaleVersion, "version_conflict", detail))
}

fn failing_tests(id: &str, policy: &Policy) -> Vec<String> {
    let results = policy.run_tests();
    let failed = results.iter().filter_map(|result| Some((&result.name, result.failures.first()?)));
    failed
        .map(|(name, failure)| {
            format!(
                "test `{name}` of `{id}` fails at line {}: {}",
                failure.span.line, failure.message
            )
        })
        .collect()
}
