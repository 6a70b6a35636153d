//! A profile's versions. Restoring one publishes its text anew, through the review.

use api::ProfileVersion;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    PageRequest,
    pages::{
        Page, PageResult,
        parts::{ago, table},
    },
    props::{EditorIsland, Island, Proposal, Version, profile_url, unix_lines},
    ui::{Card, Notice, Select, Submit, TextDiff, Tone, Visible, choices},
};

#[derive(Deserialize)]
struct VersionsQuery {
    from: Option<u32>,
    to: Option<u32>,
    restore: Option<u32>,
}

/// Shows what changed between two versions: by default, in the latest.
pub(in crate::pages) async fn page(request: &PageRequest, id: &str) -> PageResult<Page> {
    let PageRequest { service, caller, query, .. } = request;
    let VersionsQuery { from, to, restore } = query.parse()?;
    let versions = service.list_profile_versions(caller, id).await?;
    let numbers: Vec<_> = versions.iter().map(|version| version.version).collect();
    let latest = numbers.iter().copied().max().unwrap_or(0);
    let is_deleted = is_deleted(request, id).await?;
    let live = if is_deleted { 0 } else { latest };
    let new = Version::from(
        service.get_profile_version(caller, id, restore.or(to).unwrap_or(latest)).await?,
    );
    let (page, url) =
        (Page::new(format!("Versions of {id}")), format!("{}/versions", profile_url(id)));
    if restore.is_some() && request.is_admin() {
        let note = format!("Restore version {}", new.number);
        let proposal = Proposal {
            id: id.to_owned(),
            text: new.text,
            restored: restore,
            base: live,
            note,
            back: url,
        };
        return Ok(page.island(Island::Editor(EditorIsland::Restore(proposal))));
    }
    let old = match from.or(numbers.iter().copied().filter(|number| *number < new.number).max()) {
        Some(number) => service.get_profile_version(caller, id, number).await?.into(),
        None => Version { number: new.number, ..Version::default() },
    };

    let row = |version: &ProfileVersion| {
        let number = version.version;
        let restore = (request.is_admin() && number != live).then(|| {
            view! { <a class="button small" href=format!("{url}?restore={number}") aria-label=format!("Restore version {number}")>"Restore"</a> }
        });
        view! {
            <tr class:shown={number == new.number}>
                <th scope="row">
                    <a href=format!("{url}?to={number}")>{format!("Version {number}")}</a>
                    {version.note.clone().map(|text| view! { <p class="hint"><Visible text /></p> })}
                </th>
                <td><Visible text=version.author.clone() /></td>
                <td class="muted">{ago(Some(version.created_at))}</td>
                <td class="fit">{(number == live).then(|| view! { <span class="tag">"live"</span> })}{restore}</td>
            </tr>
        }
        .into_any()
    };
    let table = table(&["Version", "Author", "Published", "State"], versions.iter().map(row));
    let compare = view! {
        <form class="row compare" method="get">
            <Select label="From version" name="from" options=choices(None, &numbers) value=old.number.to_string() />
            <Select label="to version" name="to" options=choices(None, &numbers) value=new.number.to_string() />
            <Submit class="without-wasm">"Compare"</Submit>
        </form>
    };
    let (old, new) = (unix_lines(&old.text), unix_lines(&new.text));
    let deleted = is_deleted.then(|| {
        let advice = request.is_admin().then_some(" Restore a version to bring it back.");
        view! { <Notice tone=Tone::Ask>"This profile is deleted, so no version is live."{advice}</Notice> }
    });
    let page = match is_deleted {
        true => page.under("/profiles", "Profiles"),
        false => page.under(&profile_url(id), id),
    };
    Ok(page.wide().body(view! {
        {deleted}
        <div class="history">
            <div class="card">{table}</div>
            <Card title="Changes" beside=compare.into_any()><TextDiff old new /></Card>
        </div>
    }))
}

pub(super) async fn is_deleted(request: &PageRequest, id: &str) -> PageResult<bool> {
    Ok(request.service.list_deleted_profiles(&request.caller).await?.iter().any(|it| it == id))
}
