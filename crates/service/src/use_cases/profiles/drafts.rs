//! The profiles of one change, parsed, and compiled against each other and what stays live.

use std::{collections::BTreeSet, sync::Arc};

use api::{ChangedProfile, ErrorKind};
use policy::{Diagnostic, Library, Policy, Profile};

use super::check_id;
use crate::{Error, Result, Service, store::profiles::LiveProfiles};

const MAX_PROFILES: usize = 1_000;

/// A profile that parses, with the text that it came from.
pub(crate) struct Draft {
    pub(crate) id: String,
    pub(super) source: String,
    pub(super) if_version: Option<u32>,
    pub(super) profile: Arc<Profile>,
}

/// What would be live after a change: enough to compile each profile that it touches.
pub(crate) struct Outlook {
    pub(crate) library: Library,
    pub(crate) changed: Vec<String>,
    /// The unchanged profiles whose agents get the rules of a changed one.
    pub(crate) dependents: Vec<String>,
}

impl Draft {
    /// Too slow for an async thread.
    pub(crate) fn parse_all(profiles: Vec<ChangedProfile>) -> Result<Vec<Self>> {
        if !(1..=MAX_PROFILES).contains(&profiles.len()) {
            let detail = format!("A change has 1 to {MAX_PROFILES} profiles.");
            return Err(Error::invalid("invalid_change", detail));
        }
        let mut seen = BTreeSet::new();
        for ChangedProfile { id, .. } in &profiles {
            check_id(id)?;
            if !seen.insert(id) {
                return Err(Error::invalid("invalid_change", format!("`{id}` is named twice.")));
            }
        }
        profiles.into_iter().map(Self::parse).collect()
    }

    fn parse(ChangedProfile { id, source, if_version }: ChangedProfile) -> Result<Self> {
        if source.len() > api::MAX_PROFILE_BYTES as usize {
            let detail = "A profile may have at most 4 MiB.";
            return Err(Error::new(ErrorKind::TooLarge, "too_large", detail));
        }
        let profile = Arc::new(Profile::parse(&source).map_err(|faults| refusal(&id, faults))?);
        Ok(Self { id, source, if_version, profile })
    }
}

impl Service {
    pub(in crate::use_cases) async fn outlook(
        &self,
        drafts: &[Draft],
        live_profiles: &LiveProfiles,
    ) -> Result<Outlook> {
        let baseline = self.config().baseline.as_deref();
        let changed: Vec<_> = drafts.iter().map(|draft| draft.id.clone()).collect();
        let is_changed = |id: &str| changed.iter().any(|changed| changed == id);
        // An unchanged profile reaches its first changed one through includes that are live now.
        let mut dependents: BTreeSet<_> =
            changed.iter().flat_map(|id| live_profiles.dependents(id, baseline)).collect();
        dependents.retain(|id| !is_changed(id));
        let includes = drafts.iter().flat_map(|draft| &draft.profile.include);
        let roots = includes.map(|include| include.id.as_str()).chain(baseline);
        let mut needed = live_profiles.closure(roots.chain(dependents.iter().copied()));
        needed.0.retain(|id, _| !is_changed(id));
        let mut library = self.profile_cache().library(&needed).await?;
        library.profiles.extend(drafts.iter().map(|it| (it.id.clone(), it.profile.clone())));
        if let Some(baseline) = baseline.filter(|id| is_changed(id)) {
            library.baseline = Some(baseline.to_owned());
        }
        library.checks = Some(self.checks().known());
        let dependents = dependents.into_iter().map(str::to_owned).collect();
        Ok(Outlook { library, changed, dependents })
    }
}

impl Outlook {
    /// The changed profiles and then their dependents, by id. Too slow for an async thread.
    pub(crate) fn compile(&mut self) -> Result<Vec<(String, Policy)>> {
        let mut policies = Vec::new();
        for id in &self.changed {
            let Some(profile) = self.library.profiles.get(id) else { continue };
            let policy = Policy::compile(id, profile.clone(), &self.library);
            policies.push((id.clone(), policy.map_err(|faults| refusal(id, faults))?));
        }
        // That another profile names an evaluator which has gone is no fault of this change.
        self.library.checks = None;
        for id in &self.dependents {
            let Some(profile) = self.library.profiles.get(id) else { continue };
            let policy = Policy::compile(id, profile.clone(), &self.library).map_err(|faults| {
                let fault = faults.first().map(ToString::to_string).unwrap_or_default();
                let detail = format!("It would break `{id}`, which gets its rules: {fault}");
                Error::invalid("invalid_profile", detail)
            })?;
            policies.push((id.clone(), policy));
        }
        Ok(policies)
    }
}

/// An error with the code of the first mistake in the profile `id`, and all of them in `errors`.
pub(crate) fn refusal(id: &str, faults: Vec<Diagnostic>) -> Error {
    let code = faults.first().map_or("invalid_profile", |fault| fault.code.as_str());
    Error::invalid(code, summarise(&faults)).with_diagnostics(id, faults)
}

pub(super) fn summarise(faults: &[impl ToString]) -> String {
    const SHOWN: usize = 5;
    let mut lines: Vec<_> = faults.iter().take(SHOWN).map(ToString::to_string).collect();
    if faults.len() > SHOWN {
        lines.push(format!("and {} more", faults.len() - SHOWN));
    }
    lines.join("\n")
}
