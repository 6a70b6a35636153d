//! The profiles: their list, a new one, the editor, and the versions.

mod list;
mod versions;

use leptos::prelude::*;
pub(crate) use list::delete_all;
pub(super) use list::page as list_page;
use serde::Deserialize;
pub(super) use versions::page as versions_page;

use super::{Page, PageResult};
use crate::{
    PageRequest,
    props::{EditorIsland, Island, OpenedProfile, Origin, Origins, Version},
    ui::ErrorBox,
};

pub(super) async fn new_page(request: &PageRequest) -> PageResult<Page> {
    let page = Page::new("New profile");
    if !request.is_admin() {
        let refusal = view! { <ErrorBox message="Only admins can make profiles." /> };
        return Ok(page.under("/profiles", "Profiles").narrow().body(refusal));
    }
    let profiles = request.service.list_profiles(&request.caller).await?;
    let origin = |id: &str, title: &str, about: &str| Origin {
        id: id.to_owned(),
        title: title.to_owned(),
        about: about.to_owned(),
    };
    let format = |it: &import::Format| origin(&it.to_string(), it.title(), it.usual_file());
    let origins = Origins {
        starters: policy::starters::ALL
            .iter()
            .map(|it| origin(it.id, it.title, it.summary))
            .collect(),
        formats: import::Format::ALL.iter().map(format).collect(),
        profiles: profiles.iter().map(|it| origin(&it.id, &it.id, "")).collect(),
    };
    Ok(page.island(Island::Editor(EditorIsland::New(origins))))
}

#[derive(Deserialize)]
struct EditorQuery {
    version: Option<u32>,
}

pub(super) async fn editor_page(request: &PageRequest, id: &str) -> PageResult<Page> {
    let EditorQuery { version } = request.query.parse()?;
    let may_be_new = request.query.exact("draft").is_some();
    if version.is_none() && !may_be_new && versions::is_deleted(request, id).await? {
        return versions::page(request, id).await;
    }
    let opened = open(request, id, version, may_be_new).await?;
    Ok(Page::new(id).island(Island::Editor(EditorIsland::Edit(opened))))
}

/// With `may_be_new`, a profile that does not exist opens as version 0.
pub(crate) async fn open(
    request: &PageRequest,
    id: &str,
    number: Option<u32>,
    may_be_new: bool,
) -> PageResult<OpenedProfile> {
    let PageRequest { service, caller, .. } = request;
    let mut library = service.profile_sources(caller).await?;
    let version = match (library.sources.remove(id), number) {
        (_, Some(number)) => service.get_profile_version(caller, id, number).await?.into(),
        (None, None) if may_be_new => Version::default(),
        _ => service.get_profile(caller, id).await?.into(),
    };
    Ok(OpenedProfile { id: id.to_owned(), version, is_fixed: number.is_some(), library })
}
