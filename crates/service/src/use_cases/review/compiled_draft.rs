//! The drafts of one change, compiled beside what is live for everyone whom they would govern.

use std::collections::BTreeMap;

use api::ChangedProfile;
use foldhash::HashMap;
use policy::{Agent, Library, Policy};

use super::run_blocking;
use crate::{
    Caller, Result, Service,
    store::{agents::StoredAgent, groups::Memberships, profiles::LiveProfiles},
    use_cases::profiles::drafts::{Draft, refusal},
};

/// One profile before and after the draft is published.
pub(super) struct Versions {
    /// Empty for agents that have no profile.
    pub(super) id: String,
    /// `None` where it is missing or broken, and so denies everything.
    pub(super) live: Option<Policy>,
    pub(super) draft: Policy,
    pub(super) live_version: Option<u32>,
}

pub(super) struct CompiledDraft {
    /// What the draft was compiled against.
    pub(super) library: Library,
    /// The changed profiles, then those that get their rules.
    versions: Vec<Versions>,
    /// How many of `versions` are changed; at least one.
    changed_count: usize,
    /// How many of `versions` are profiles. One more, if there, is for agents that have none.
    profile_count: usize,
    /// The affected agents by id, each with its place in `versions`.
    agents: HashMap<i64, (Agent, usize)>,
}

impl CompiledDraft {
    /// The first changed profile.
    pub(super) fn own(&self) -> &Versions {
        &self.versions[0]
    }

    pub(super) fn changed(&self) -> &[Versions] {
        &self.versions[..self.changed_count]
    }

    pub(super) fn profiles(&self) -> &[Versions] {
        &self.versions[..self.profile_count]
    }

    /// The agent with this id and what governs it, if the draft has a part in that.
    pub(super) fn affected(&self, agent_id: i64) -> Option<(&Agent, &Versions)> {
        self.agents.get(&agent_id).map(|(agent, index)| (agent, &self.versions[*index]))
    }

    pub(super) fn agent_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.agents.values().map(|(agent, _)| agent.name.clone()).collect();
        names.sort();
        names
    }
}

impl Service {
    /// Compiles `profiles` as their next versions, and refuses them as a publish would.
    pub(super) async fn compile_drafts(
        &self,
        caller: &Caller,
        profiles: Vec<ChangedProfile>,
    ) -> Result<CompiledDraft> {
        caller.for_publishing().require_full_visibility()?;
        let drafts = run_blocking(move || Draft::parse_all(profiles)).await??;

        let live_profiles = LiveProfiles::read(self.db().into()).await?;
        let mut outlook = self.outlook(&drafts, &live_profiles).await?;
        let baseline = self.config().baseline.as_deref();
        let roots = outlook.changed.iter().chain(&outlook.dependents).map(String::as_str);
        let needed = live_profiles.closure(roots.chain(baseline));
        let live = self.profile_cache().library(&needed).await?;
        let in_baseline = live_profiles.closure(baseline);
        let governs_all = (outlook.changed.iter())
            .any(|id| baseline == Some(id.as_str()) || in_baseline.0.contains_key(id));
        let stored_agents = StoredAgent::list(None, self.db().into()).await?;
        let memberships = Memberships::read(None, self.db().into()).await?;

        run_blocking(move || {
            let beside_live = |(id, draft): (String, Policy)| Versions {
                live: (live.profiles.get(&id))
                    .and_then(|profile| Policy::compile(&id, profile.clone(), &live).ok()),
                live_version: live_profiles.0.get(&id).map(|live| live.version),
                id,
                draft,
            };
            let mut versions: Vec<_> = outlook.compile()?.into_iter().map(beside_live).collect();
            let (library, profile_count) = (outlook.library, versions.len());
            let names = versions.iter().map(|versions| Some(versions.id.clone()));
            let mut indexes: BTreeMap<Option<String>, usize> = names.zip(0..).collect();
            if governs_all {
                let draft = Policy::unprofiled(&library).map_err(|faults| {
                    refusal(library.baseline.as_deref().unwrap_or_default(), faults)
                })?;
                let live = Policy::unprofiled(&live).ok();
                versions.push(Versions { id: String::new(), live, draft, live_version: None });
                indexes.insert(None, profile_count);
            }

            let affected =
                stored_agents.into_iter().filter_map(|StoredAgent { id, agent, .. }| {
                    let index = *indexes.get(&agent.profile)?;
                    Some((id, (memberships.facts(&agent), index)))
                });
            Ok(CompiledDraft {
                library,
                versions,
                changed_count: outlook.changed.len(),
                profile_count,
                agents: affected.collect(),
            })
        })
        .await?
    }
}

/// The profiles of a change that only gives `id` the text `source`.
pub(super) fn alone(id: &str, source: String) -> Vec<ChangedProfile> {
    vec![ChangedProfile { id: id.to_owned(), source, if_version: None }]
}
