//! Agents: who owns each, what governs it, and whether it is running.

mod actions;
mod connect;

pub(super) use actions::{add, change, delete, pause, pause_all, replace_token};
use api::{Agent, Role};
use leptos::prelude::*;

use super::{
    Outcome, Page, grants,
    parts::{
        AsDrawn, Input, Select, agent_link, ago, card, choices, fact, labelled, padded_card,
        profile_link, table,
    },
};
use crate::{
    Action, Visit,
    live::Topic,
    ui::{Badge, Confirm, Empty, Tone, url_part},
};

const MODES: [(&str, &str); 2] = [("true", "Enforce"), ("false", "Only observe")];
const MODE_HINT: &str = "Observing logs each verdict and blocks nothing.";

pub(super) async fn list_page(visit: &Visit) -> Outcome<Page> {
    let agents = visit.service.list_agents(&visit.caller).await?;
    let list = if agents.is_empty() {
        view! { <Empty title="No agents yet"><p>"Add one to get the command that connects it."</p></Empty> }.into_any()
    } else {
        table(
            &["Agent", "Status", "Profile", "Owner", "Last seen", ""],
            agents.iter().map(|it| row(visit, it)),
        )
    };
    let add = add_form(visit).await?.map(|form| padded_card("Add an agent", form));
    let page = Page::new("Agents")
        .about("Each agent has a token of its own, and a profile that governs it.");
    let body = view! { <div class="card" id="agents">{list}</div> {add} };
    Ok(page.actions(all_switches(visit, &agents)).follows(&[Topic::Agent]).body(body))
}

fn all_switches(visit: &Visit, agents: &[Agent]) -> Option<AnyView> {
    let form = |target, button: AnyView| visit.form(Action::PauseAll, target, button);
    let resume = agents.iter().any(|agent| agent.paused).then(|| {
        form(
            "resume",
            view! { <button name="paused" value="false">"Resume all"</button> }.into_any(),
        )
    });
    let pause = agents.iter().any(|agent| !agent.paused).then(|| {
        let form = form("pause", view! { <button class="danger" name="paused" value="true">"Yes, pause all"</button> }.into_any());
        view! { <Confirm label="Pause all" question="A paused agent is denied every call until it is resumed.">{form}</Confirm> }
    });
    visit.has_role(&[Role::Admin, Role::Reviewer]).then(|| (resume, pause).into_any())
}

fn row(visit: &Visit, agent: &Agent) -> AnyView {
    view! {
        <tr id=format!("agent-{}", url_part(&agent.name))>
            <th scope="row">{agent_link(&agent.name)}</th>
            <td>{status(agent)}</td>
            <td>{profile_link(agent.profile.as_deref())}</td>
            <td data-label="owner">{agent.owner.clone().unwrap_or_else(|| "nobody".to_owned())}</td>
            <td class="muted" data-label="seen">{ago(agent.last_seen)}</td>
            <td class="fit">{pause_switch(visit, agent, "small")}</td>
        </tr>
    }
    .into_any()
}

fn status(agent: &Agent) -> AnyView {
    let (tone, label) = match agent {
        Agent { paused: true, .. } => (Tone::Deny, "paused"),
        Agent { enforce: false, .. } => (Tone::Info, "observed"),
        _ => (Tone::Allow, "enforced"),
    };
    view! { <Badge tone label /> }.into_any()
}

fn is_own(visit: &Visit, agent: &Agent) -> bool {
    visit.viewer().is_some_and(|it| it.role != Role::Viewer && agent.owner == Some(it.name))
}

fn pause_switch(visit: &Visit, agent: &Agent, class: &'static str) -> Option<AnyView> {
    let verb = if agent.paused { "Resume" } else { "Pause" };
    let button = view! {
        <button id=format!("switch-{}", url_part(&agent.name)) class=class name="paused" value=(!agent.paused).to_string() aria-label=format!("{verb} {}", agent.name)>{verb}</button>
    };
    let may = visit.has_role(&[Role::Admin, Role::Reviewer]) || is_own(visit, agent);
    may.then(|| visit.form(Action::PauseAgent, &agent.name, button))
}

/// Nothing for a viewer, who changes nothing.
pub(super) async fn add_form(visit: &Visit) -> Outcome<Option<AnyView>> {
    if visit.has_role(&[Role::Viewer]) {
        return Ok(None);
    }
    let governance = governance_fields(visit, None).await?;
    let name = visit.posted.text("name");
    let fields = view! {
        <div class="fields">
            <Input label="Name" name="name" value=name hint="Such as laptop-claude." required=true />
            {connect::host_field()}
            {governance}
        </div>
        <div class="row"><button class="primary">"Add agent"</button></div>
    };
    Ok(Some(visit.form(Action::AddAgent, "", fields)))
}

/// What only an admin sets: for `agent`, or for a new one.
async fn governance_fields(visit: &Visit, agent: Option<&Agent>) -> Outcome<Option<AnyView>> {
    let Some(admin) = visit.viewer().filter(|viewer| viewer.is_admin()) else { return Ok(None) };
    let profiles = visit.service.list_profiles(&visit.caller).await?;
    let people = visit.service.list_users(&visit.caller).await?;
    let default = profiles.iter().find(|it| it.default_profile).or(profiles.first());
    let (profile, owner, enforce) = match agent {
        Some(agent) => (agent.profile.clone(), agent.owner.clone(), agent.enforce),
        None => (default.map(|it| it.id.clone()), Some(admin.name), true),
    };
    let profiles = choices(Some("None: baseline only"), profiles.iter().map(|it| &it.id));
    let owners = choices(agent.map(|_| "Nobody"), people.iter().map(|it| &it.name));
    let fields = view! {
        <Select label="Profile" name="profile" options=profiles value=profile.unwrap_or_default() />
        <Select label="Owner" name="owner" options=owners value=owner.unwrap_or_default() />
        <Select label="Mode" name="enforce" options=labelled(&MODES) value=enforce.to_string() hint=MODE_HINT />
    };
    Ok(Some(fields.into_any()))
}

pub(super) async fn agent_page(visit: &Visit, name: &str) -> Outcome<Page> {
    let agent = visit.service.get_agent(&visit.caller, name).await?;
    let grants = grants::list(visit, Some(agent.name.clone())).await?;
    let settings = governance_fields(visit, Some(&agent)).await?.map(|fields| {
        let fields = view! {
            <AsDrawn name="profile" value=agent.profile.clone().unwrap_or_default() />
            <AsDrawn name="owner" value=agent.owner.clone().unwrap_or_default() />
            <AsDrawn name="enforce" value=agent.enforce.to_string() />
            <div class="fields">{fields}</div>
            <div class="row"><button class="primary">"Save"</button></div>
        };
        padded_card("Settings", visit.form(Action::ChangeAgent, name, fields))
    });
    let may_manage = visit.is_admin() || is_own(visit, &agent);
    let token = may_manage.then(|| {
        let fields = view! {
            <p class="muted">"A token is shown only once. Replacing it stops the old one at once."</p>
            <div class="row bottom">{connect::host_field()}<button>"Replace the token"</button></div>
        };
        padded_card("Connect it again", visit.form(Action::ReplaceAgentToken, name, fields))
    });
    let actions = view! {
        <a class="button" href=format!("/log?agent={}", url_part(name))>"Log"</a>
        {pause_switch(visit, &agent, "")}
        {may_manage.then(|| visit.confirmed(Action::DeleteAgent, name, "Delete", "Its token stops working. Its log stays."))}
    };
    let page = Page::new(name).under("/agents", "Agents").actions(actions);
    Ok(page.follows(&[Topic::Agent, Topic::Grant]).body(view! {
        <dl class="card padded facts">
            {fact("Status", status(&agent))}
            {fact("Profile", profile_link(agent.profile.as_deref()))}
            {fact("Owner", agent.owner.clone().unwrap_or_else(|| "nobody".to_owned()))}
            {fact("Last seen", ago(agent.last_seen))}
        </dl>
        {settings}
        {card("Grants", grants)}
        {token}
    }))
}
