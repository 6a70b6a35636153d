//! Every profile.

use api::ProfileSummary;
use edit::StarterUpdate;
use leptos::prelude::*;

use crate::{
    Action, PageRequest,
    live::Topic,
    pages::{
        FormResponse, NoFields, Page, PageResult,
        parts::{ago, table},
    },
    props::{DRAFTS_PLACE, Island, profile_url},
    ui::{Badge, Disclosure, Empty, Tone, Visible, counted},
};

pub(in crate::pages) async fn page(request: &PageRequest) -> PageResult<Page> {
    let profiles = request.service.list_profiles(&request.caller).await?;
    let sources = request.service.profile_sources(&request.caller).await?.sources;
    let list = if profiles.is_empty() && !request.is_admin() {
        let advice = "A profile says what an agent may do. Admins write them, and you see each that governs an agent that you can see.";
        view! { <Empty title="No profiles yet"><p>{advice}</p></Empty> }.into_any()
    } else if profiles.is_empty() {
        view! {
            <Empty title="No profiles yet">
                <p>"A profile says what an agent may do. Start from a starter, or bring the rules that you have."</p>
                <div class="row">
                    <a class="button" href="/new-profile">"Choose a starter"</a>
                    <a class="button" href="/new-profile?from=import">"Import rules"</a>
                </div>
            </Empty>
        }
        .into_any()
    } else {
        let has_update = |id: &str| sources.get(id).and_then(|it| StarterUpdate::of(it)).is_some();
        let rows = profiles.iter().map(|profile| row(profile, has_update(&profile.id)));
        table(&["Profile", "Rules", "Agents", "Live", "Published"], rows)
    };
    let question = "This deletes every profile, and their agents will be denied everything.";
    let actions = request.is_admin().then(|| {
        view! {
            {request.confirmed(Action::DeleteProfiles, "", "Delete all", question)}
            <a class="button" href="/new-profile?from=import">"Import"</a>
            <a class="button primary" href="/new-profile">"New profile"</a>
        }
    });
    let page = Page::new("Profiles").about("What agents may do, must ask about, and may never do.");
    let deleted = deleted(&request.service.list_deleted_profiles(&request.caller).await?);
    let body =
        view! { <div id=DRAFTS_PLACE class="kept"></div><div class="card">{list}</div>{deleted} };
    Ok(page.actions(actions).follows(&[Topic::Profile]).island(Island::Drafts).body(body))
}

fn deleted(ids: &[String]) -> Option<AnyView> {
    let link = |id: &String| {
        let (href, name) = (format!("{}/versions", profile_url(id)), id.clone());
        view! { <a href=href>{name}</a> }
    };
    let links: Vec<_> = ids.iter().map(link).collect();
    let summary = counted(ids.len() as u64, "deleted profile");
    (!ids.is_empty()).then(|| {
        view! { <Disclosure summary><div class="row deleted-profiles">{links}</div></Disclosure> }.into_any()
    })
}

fn row(profile: &ProfileSummary, has_update: bool) -> AnyView {
    let url = profile_url(&profile.id);
    let versions = format!("{url}/versions");
    let includes =
        (!profile.includes.is_empty()).then(|| format!("Includes {}", profile.includes.join(", ")));
    view! {
        <tr>
            <th scope="row">
                <div class="row">
                    <a href=url>{profile.id.clone()}</a>
                    {profile.baseline.then(|| view! { <span class="tag">"baseline"</span> })}
                    {profile.default_profile.then(|| view! { <span class="tag">"for new agents"</span> })}
                    {has_update.then(|| view! { <Badge tone=Tone::Info label="newer starter" /> })}
                </div>
                {includes.map(|text| view! { <p class="hint"><Visible text /></p> })}
            </th>
            <td>{counted(profile.rule_count.into(), "rule")}</td>
            <td>{counted(profile.agent_count.into(), "agent")}</td>
            <td><a href=versions>{format!("Version {}", profile.version)}</a></td>
            <td class="muted">{ago(Some(profile.updated_at))}{format!(" by {}", profile.updated_by)}</td>
        </tr>
    }
    .into_any()
}

pub(crate) async fn delete_all(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let deleted = request.service.clear_profiles(&request.caller, true).await?.count;
    FormResponse::notice(format!("Deleted {}.", counted(deleted, "profile")))
}
