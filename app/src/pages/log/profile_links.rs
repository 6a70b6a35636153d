//! Links from an entry to the profiles that judged it, where its reader may open them.

use api::LogEntry;
use leptos::prelude::*;

use crate::{
    PageRequest,
    pages::PageResult,
    props::profile_url,
    ui::{Visible, url_part},
};

/// Those that a reader may open.
pub(super) enum Profiles {
    All,
    /// A member's: the ones that govern their agents now.
    Only(Vec<String>),
}

impl Profiles {
    pub(super) async fn open_to(request: &PageRequest) -> PageResult<Self> {
        if request.caller.require_full_visibility().is_ok() {
            return Ok(Self::All);
        }
        let own = request.service.list_profiles(&request.caller).await?;
        Ok(Self::Only(own.into_iter().map(|profile| profile.id).collect()))
    }

    pub(super) fn has(&self, id: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(ids) => ids.iter().any(|own| own == id),
        }
    }

    fn url(&self, id: &str, number: u32) -> Option<String> {
        self.has(id).then(|| format!("{}?version={number}", profile_url(id)))
    }

    pub(super) fn version(&self, id: &str, number: u32) -> AnyView {
        link(self.url(id, number), "", format!("{id}, version {number}"))
    }

    /// A link to the rule in the profile that has it, as that was then.
    pub(super) fn rule(&self, entry: &LogEntry, name: &str) -> AnyView {
        let included =
            name.split_once('/').and_then(|(id, own)| Some((id, *entry.included.get(id)?, own)));
        let place =
            included.or_else(|| Some((entry.profile.as_deref()?, entry.profile_version?, name)));
        let href = place.and_then(|(id, number, own)| {
            Some(format!("{}&rule={}", self.url(id, number)?, url_part(own)))
        });
        link(href, "mono", name.to_owned())
    }
}

fn link(href: Option<String>, class: &'static str, text: String) -> AnyView {
    match href {
        Some(href) => view! { <a class=class href=href><Visible text /></a> }.into_any(),
        None => view! { <span class=class><Visible text /></span> }.into_any(),
    }
}
