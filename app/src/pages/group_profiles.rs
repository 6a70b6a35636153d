//! The mapping from groups to profiles, a part of the People page.

use api::{GroupProfile, GroupProfiles};
use leptos::prelude::*;
use serde::Deserialize;

use super::{FormResponse, PageResult, parts::padded_card};
use crate::{
    Action, Failure, PageRequest,
    ui::{Submit, TextArea, Visible},
};

const HINT: &str = "A person's agents get the profile of the first line whose group they are in, or else the default profile.";

pub(super) async fn section(request: &PageRequest) -> PageResult<Option<AnyView>> {
    let mapping = request.service.group_profiles(&request.caller).await?.items;
    let lines: Vec<_> = mapping.iter().map(|it| format!("{}: {}", it.group, it.profile)).collect();
    let content = if request.is_admin() {
        let value = request.posted.get("mapping").unwrap_or_else(|| lines.join("\n"));
        let fields = view! {
            <TextArea label="One group and its profile on each line" name="mapping" value example="engineers: coding" hint=HINT rows=4 />
            <div class="row"><Submit>"Save the list"</Submit></div>
        };
        request.form(Action::SetGroupProfiles, "", fields)
    } else if lines.is_empty() {
        return Ok(None);
    } else {
        let items: Vec<_> =
            lines.into_iter().map(|text| view! { <li><Visible text /></li> }).collect();
        view! { <p class="muted">{HINT}</p><ol>{items}</ol> }.into_any()
    };
    Ok(Some(padded_card("Profiles by group", content)))
}

#[derive(Deserialize)]
pub(crate) struct MappingForm {
    #[serde(default)]
    mapping: String,
}

pub(crate) async fn save(request: &PageRequest, form: MappingForm) -> PageResult<FormResponse> {
    let lines = form.mapping.lines().map(str::trim).filter(|line| !line.is_empty());
    let items = lines.map(|line| {
        // A group's name may have a colon, and a profile's id cannot.
        let (group, profile) = line.rsplit_once(':').ok_or_else(|| {
            Failure::invalid(format!("Write `{line}` as a group, a colon and a profile."))
        })?;
        Ok(GroupProfile { group: group.to_owned(), profile: profile.trim().to_owned() })
    });
    let mapping = GroupProfiles { items: items.collect::<PageResult<_>>()? };
    request.service.set_group_profiles(&request.caller, mapping).await?;
    FormResponse::notice("Saved.")
}
