//! The first run: from a sample approval to a connected agent.

use api::{Agent, Role};
use leptos::prelude::*;

use super::{
    FormResponse, NoFields, Page, PageResult, agents,
    parts::{agent_link, ago, padded_card, profile_link},
    sign_in::VIEWERS_CANNOT,
};
use crate::{
    Action, Failure, PageRequest,
    live::Topic,
    ui::{Badge, Submit, Tone, counted},
};

const AGENTS_SHOWN: usize = 3;

pub(super) async fn page(request: &PageRequest) -> PageResult<Page> {
    let mut agents = request.service.list_agents(&request.caller).await?;
    agents.retain(|agent| !is_sample(agent));
    agents.sort_by_key(|agent| std::cmp::Reverse(agent.created_at));
    let sample = view! {
        <p class="muted">"No agent is needed. This sends a pretend call for you to accept or decline, and runs nothing."</p>
        <div class="row"><Submit class="primary">"Send a sample call"</Submit></div>
    };
    let add = agents::add_form(request).await?;
    let connect = view! {
        {add.unwrap_or_else(|| view! { <p class="muted">{VIEWERS_CANNOT}</p> }.into_any())}
        <ul class="bare stack tight" aria-live="polite">
            {agents.into_iter().take(AGENTS_SHOWN).map(first_event).collect::<Vec<_>>()}
        </ul>
    };
    let may_send = !request.has_role(&[Role::Viewer]);
    let rules = rules(request).await?;
    let page = Page::new("Get started")
        .about("Each call that an agent makes is allowed, denied, or held until a person answers.");
    Ok(page.narrow().follows(&[Topic::Agent, Topic::Profile]).body(view! {
        <div class="stack steps" id="steps">
            {may_send.then(|| padded_card("Try an approval", request.form(Action::SendSample, "", sample)))}
            {rules}
            {padded_card("Connect an agent", connect)}
        </div>
    }))
}

/// Whether the service made it to send sample calls as.
fn is_sample(agent: &Agent) -> bool {
    agent.name == "sample"
        || agent.name.strip_prefix("sample-") == Some(agent.owner.as_deref().unwrap_or_default())
}

async fn rules(request: &PageRequest) -> PageResult<Option<AnyView>> {
    if !request.is_admin() {
        return Ok(None);
    }
    let profiles = request.service.list_profiles(&request.caller).await?;
    let default = profiles.into_iter().find(|profile| profile.default_profile).map(|profile| {
        view! {
            <p class="muted">
                "New agents get the profile " {profile_link(Some(&profile.id))}
                {format!(", which has {}. Open it to edit and simulate, or make another.", counted(profile.rule_count.into(), "rule"))}
            </p>
        }
    });
    let content = view! {
        {default}
        <div class="row">
            <a class="button" href="/new-profile?from=starter">"Choose a starter"</a>
            <a class="button" href="/new-profile?from=import">"Import your permissions"</a>
            <a class="button" href="/new-profile?from=empty">"Start empty"</a>
        </div>
    };
    Ok(Some(padded_card("Choose the rules", content)))
}

fn first_event(agent: Agent) -> AnyView {
    let link = agent_link(&agent.name);
    match agent.last_seen {
        None => view! {
            <li class="row"><span class="pulse"></span><span>"Waiting for the first event from " {link} "…"</span></li>
        }
        .into_any(),
        seen => view! {
            <li class="row"><Badge tone=Tone::Allow label="connected" /><span>{link} " sent an event " {ago(seen)} "."</span></li>
        }
        .into_any(),
    }
}

pub(crate) async fn send_sample(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let verdict = request.service.sample_call(&request.caller).await?;
    if verdict.approval.is_none() {
        let message =
            format!("The sample did not wait. It got {}: {}", verdict.decision, verdict.reason);
        return Err(Failure::new(409, "conflict", message));
    }
    FormResponse::go("/")
}
