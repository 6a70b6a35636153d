//! Adding, changing and removing agents.

use api::{AgentChange, NewAgent};
use serde::Deserialize;

use super::{BY_GROUP, connect::instructions};
use crate::{
    Failure, PageRequest,
    pages::{FormResponse, NoFields, PageResult, parts::if_changed},
    request::Trimmed,
    ui::counted,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct AgentForm {
    name: Trimmed,
    profile: Option<Trimmed>,
    #[serde(rename = "drawn:profile")]
    initial_profile: Option<Trimmed>,
    owner: Option<Trimmed>,
    #[serde(rename = "drawn:owner")]
    initial_owner: Option<Trimmed>,
    enforce: Option<bool>,
    #[serde(rename = "drawn:enforce")]
    initial_enforce: Option<bool>,
}

pub(crate) async fn add(request: &PageRequest, form: AgentForm) -> PageResult<FormResponse> {
    let name = form.name.0.clone();
    let AgentChange { profile, owner, enforce, .. } = posted_change(request, form)?;
    let agent = NewAgent { name, profile, owner: owner.flatten(), enforce, ..NewAgent::default() };
    let issued = request.service.create_agent(&request.caller, agent).await?;
    FormResponse::reveal(instructions(request, &issued))
}

pub(crate) async fn change(request: &PageRequest, form: AgentForm) -> PageResult<FormResponse> {
    let name = request.target.as_str();
    request.service.update_agent(&request.caller, name, posted_change(request, form)?).await?;
    FormResponse::notice("Saved.")
}

/// A field that is absent or unchanged stays as it is; one that is empty becomes none.
fn posted_change(request: &PageRequest, form: AgentForm) -> PageResult<AgentChange> {
    let profile = if_changed(form.profile, form.initial_profile.as_ref()).map(Trimmed::non_empty);
    if profile.as_ref().is_some_and(|id| request.service.is_unguarded(id.as_deref())) {
        return Err(Failure::invalid(
            "Choose a profile: this server has no baseline, so every call would be allowed.",
        ));
    }
    let is_by_group = profile.as_ref().is_some_and(|id| id.as_deref() == Some(BY_GROUP));
    Ok(AgentChange {
        profile: profile.filter(|_| !is_by_group),
        follows_groups: is_by_group.then_some(true),
        owner: if_changed(form.owner, form.initial_owner.as_ref()).map(Trimmed::non_empty),
        enforce: if_changed(form.enforce, form.initial_enforce.as_ref()),
        paused: None,
    })
}

#[derive(Deserialize)]
pub(crate) struct PauseForm {
    paused: bool,
}

pub(crate) async fn pause(
    request: &PageRequest,
    PauseForm { paused }: PauseForm,
) -> PageResult<FormResponse> {
    let name = request.target.as_str();
    let change = AgentChange { paused: Some(paused), ..AgentChange::default() };
    request.service.update_agent(&request.caller, name, change).await?;
    FormResponse::notice(format!("{} {name}.", switched(paused)))
}

pub(crate) async fn pause_all(
    request: &PageRequest,
    PauseForm { paused }: PauseForm,
) -> PageResult<FormResponse> {
    let agents = request.service.pause_all(&request.caller, paused).await?.count;
    let mut notice = format!("{} {}.", switched(paused), counted(agents, "agent"));
    let all = request.service.list_agents(&request.caller).await?;
    let left = all.iter().filter(|agent| agent.paused).count() as u64;
    if !paused && left > 0 {
        notice.push_str(&format!(" Still paused: {}.", counted(left, "agent")));
    }
    FormResponse::notice(notice)
}

fn switched(paused: bool) -> &'static str {
    if paused { "Paused" } else { "Resumed" }
}

pub(crate) async fn replace_token(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let name = request.target.as_str();
    FormResponse::reveal(instructions(
        request,
        &request.service.rotate_agent_token(&request.caller, name).await?,
    ))
}

pub(crate) async fn delete(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let name = request.target.as_str();
    request.service.delete_agent(&request.caller, name).await?;
    FormResponse::go("/agents")
}
