//! Reading and simulating profiles.

pub(crate) mod drafts;
mod publish;

use std::collections::BTreeMap;

use api::{Profile, ProfileSources, ProfileSummary, ProfileVersion, Simulated};
use policy::{CheckResult, Evaluation, Event, Facts, Memory, Totals};

use super::decide::input::check_event;
use crate::{
    Caller, Error, Result, Service,
    caller::Visibility,
    db::{Json, On, Row, sql},
    plain_name::is_plain_name,
    store::{
        agents::StoredAgent,
        profiles::{LiveProfiles, read_source},
    },
};

impl Service {
    /// The live profiles, the last saved first. A member sees those that govern their agents.
    pub async fn list_profiles(&self, caller: &Caller) -> Result<Vec<ProfileSummary>> {
        let visible = self.visible_profiles(caller).await?;
        let mut summaries = self.summaries(None, self.db().into()).await?;
        summaries.retain(|summary| visible.0.contains_key(&summary.id));
        Ok(summaries)
    }

    /// The ids of the profiles that have versions and no live one. A member sees none.
    pub async fn list_deleted_profiles(&self, caller: &Caller) -> Result<Vec<String>> {
        if caller.for_publishing().visibility()? != Visibility::Everyone {
            return Ok(Vec::new());
        }
        let query = sql("SELECT DISTINCT profile FROM profile_versions
             WHERE profile NOT IN (SELECT id FROM profiles) ORDER BY profile");
        query.all(self.db()).await?.iter().map(|row| row.get("profile")).collect()
    }

    /// The live version of a profile.
    pub async fn get_profile(&self, caller: &Caller, id: &str) -> Result<Profile> {
        self.require_visible(caller, id).await?;
        let summary =
            self.summaries(Some(id), self.db().into()).await?.pop().ok_or_else(|| missing(id))?;
        Ok(Profile { source: read_source(self.db(), id, summary.version).await?, summary })
    }

    /// Every save of a profile, newest first, also once it is deleted.
    pub async fn list_profile_versions(
        &self,
        caller: &Caller,
        id: &str,
    ) -> Result<Vec<ProfileVersion>> {
        self.require_visible(caller, id).await?;
        let query = sql(
            "SELECT version, author, note, created_at, CAST(NULL AS TEXT) AS source FROM profile_versions
             WHERE profile = $1 ORDER BY version DESC",
        );
        let rows = query.bind(id).all(self.db()).await?;
        if rows.is_empty() { Err(missing(id)) } else { rows.iter().map(read_version).collect() }
    }

    /// One save of a profile, with its text.
    pub async fn get_profile_version(
        &self,
        caller: &Caller,
        id: &str,
        version: u32,
    ) -> Result<ProfileVersion> {
        self.require_visible(caller, id).await?;
        let query = sql("SELECT * FROM profile_versions WHERE profile = $1 AND version = $2");
        let row = query.bind(id).bind(version).optional(self.db()).await?;
        read_version(
            &row.ok_or_else(|| Error::not_found(format!("version {version} of profile `{id}`")))?,
        )
    }

    /// What a browser needs to compile a draft as the server would.
    pub async fn profile_sources(&self, caller: &Caller) -> Result<ProfileSources> {
        let mut sources = BTreeMap::new();
        for (id, live) in self.visible_profiles(caller).await?.0 {
            sources.insert(id.clone(), read_source(self.db(), &id, live.version).await?);
        }
        let baseline = self.config().baseline.clone().filter(|id| sources.contains_key(id));
        Ok(ProfileSources { sources, baseline, checks: self.checks().known() })
    }

    /// What a profile would answer to the first event of a session. It saves nothing and asks nobody,
    /// and only an admin's simulation runs programs and evaluators. The time is `at`, or else now.
    pub async fn simulate(
        &self,
        caller: &Caller,
        id: &str,
        event: Event,
        at: Option<policy::Timestamp>,
    ) -> Result<Simulated> {
        caller.visibility()?;
        self.require_visible(caller, id).await?;
        check_event(&event)?;
        check_id(id).map_err(|_| missing(id))?;
        let compiled = self.profile_cache().get(Some(id)).await?;
        if compiled.version.is_none() {
            self.profile_cache().forget(id);
            return Err(missing(id));
        }
        let policy = compiled
            .policy
            .as_ref()
            .map_err(|deny| Error::conflict(deny.cause.as_str(), &deny.reason))?;
        let (memory, day, mut checks) =
            (event.session.as_ref().map(|_| Memory::default()), Totals::new(), Vec::new());
        let now = at.unwrap_or_else(crate::clock::now);
        let outcome = loop {
            let facts = Facts {
                memory: memory.as_ref(),
                day: Some(&day),
                now: Some(now),
                checks: &checks,
                ..Facts::default()
            };
            let request = match policy.explain(&event, &facts) {
                Evaluation::Done(outcome) => break outcome,
                Evaluation::NeedsCheck(request) => request,
            };
            let result = if caller.is_admin() {
                self.checks().run(&request).await
            } else {
                CheckResult::failed("only an admin's simulation runs checks")
            };
            checks.push(request.answer(result));
        };
        let asks = outcome.verdict.decision == policy::Decision::Ask;
        Ok(Simulated {
            ruling: outcome.verdict,
            trace: outcome.trace.map(|trace| *trace).unwrap_or_default(),
            writes: if asks { outcome.deferred } else { outcome.writes },
            shadow: outcome.shadow,
        })
    }

    async fn visible_profiles(&self, caller: &Caller) -> Result<LiveProfiles> {
        let visibility = caller.for_publishing().visibility()?;
        let live_profiles = LiveProfiles::read(self.db().into()).await?;
        let Visibility::Owner(owner) = visibility else { return Ok(live_profiles) };
        let agents = StoredAgent::list(Some(&owner), self.db().into()).await?;
        let baseline = self.config().baseline.as_deref().filter(|_| !agents.is_empty());
        Ok(live_profiles.closure(
            agents.iter().filter_map(|stored| stored.agent.profile.as_deref()).chain(baseline),
        ))
    }

    async fn require_visible(&self, caller: &Caller, id: &str) -> Result<()> {
        let visible = caller.for_publishing().visibility()? == Visibility::Everyone
            || self.visible_profiles(caller).await?.0.contains_key(id);
        if visible { Ok(()) } else { Err(missing(id)) }
    }

    async fn summaries(&self, only: Option<&str>, on: On<'_>) -> Result<Vec<ProfileSummary>> {
        let query = sql(
            "SELECT profiles.*, saved.created_at AS updated_at, saved.author,
                 (SELECT COUNT(*) FROM agents WHERE agents.profile = profiles.id) AS agent_count
             FROM profiles
             JOIN profile_versions AS saved ON saved.profile = id AND saved.version = profiles.version",
        );
        let rows = query
            .with_some("WHERE id = ?", only)
            .then("ORDER BY updated_at DESC, id")
            .all(on)
            .await?;
        let summary = |row: &Row| {
            let id: String = row.get("id")?;
            Ok(ProfileSummary {
                version: row.get("version")?,
                metadata: row.get::<Json<_>>("metadata")?.0,
                includes: row.get::<Json<_>>("includes")?.0,
                rule_count: row.get("rule_count")?,
                agent_count: row.get("agent_count")?,
                baseline: self.config().baseline.as_ref() == Some(&id),
                default_profile: self.config().default_profile == id,
                created_at: row.get("created_at")?,
                updated_at: row.get("updated_at")?,
                updated_by: row.get("author")?,
                id,
            })
        };
        rows.iter().map(summary).collect()
    }
}

fn read_version(row: &Row) -> Result<ProfileVersion> {
    Ok(ProfileVersion {
        version: row.get("version")?,
        author: row.get("author")?,
        note: row.get("note")?,
        created_at: row.get("created_at")?,
        source: row.get("source")?,
    })
}

pub(crate) fn check_id(id: &str) -> Result<()> {
    if is_plain_name(id, "._-") {
        return Ok(());
    }
    let detail = "A profile's id is up to 128 letters, digits and `. _ -`, and starts with a letter or digit.";
    Err(Error::invalid("invalid_profile_id", detail))
}

fn missing(id: &str) -> Error {
    Error::not_found(format!("profile `{id}`"))
}
