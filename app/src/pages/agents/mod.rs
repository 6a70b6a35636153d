//! Agents: who owns each, what governs it, and whether it is running.

mod actions;
mod connect;

pub(crate) use actions::{add, change, delete, pause, pause_all, replace_token};
use api::{Agent, AgentFilter, ProfileSummary, Role};
use leptos::prelude::*;
use service::AgentPowers;

use super::{
    Page, PageResult, grants,
    listing::PAGE_SIZE,
    parts::{
        InitialValue, agent_link, ago, card, fact, padded_card, plain_name, profile_link, table,
    },
};
use crate::{
    Action, PageRequest,
    live::Topic,
    ui::{Badge, Confirm, Empty, Input, Notice, Select, Submit, Tone, choices, labelled, url_part},
};

const MODES: [(&str, &str); 2] = [("true", "Enforce"), ("false", "Only observe")];
/// Stands for the profile of the owner's groups. No profile can have this id.
const BY_GROUP: &str = "(by group)";
const DELETING: &str =
    "Its token stops working, its grants end and its waiting calls are cancelled. Its log stays.";
const MODE_HINT: &str = "Observing logs each verdict and blocks nothing.";

pub(super) async fn list_page(request: &PageRequest) -> PageResult<Page> {
    let given = |name| request.query.get(name);
    let filter = AgentFilter {
        q: given("q"),
        owner: given("owner"),
        cursor: given("cursor"),
        limit: Some(PAGE_SIZE),
    };
    let agents = request.service.find_agents(&request.caller, filter).await?;
    let profiles = request.service.list_profiles(&request.caller).await?;
    let add = add_form(request).await?.map(|form| padded_card("Add an agent", form));
    let list = if agents.items.is_empty() {
        request.nothing_found(&["q", "owner"]).unwrap_or_else(|| {
            let advice = match add {
                Some(_) => "Add one to get the command that connects it.",
                None => "Those that others connect appear here.",
            };
            view! { <Empty title="No agents yet"><p>{advice}</p></Empty> }.into_any()
        })
    } else {
        table(
            &["Agent", "Status", "Profile", "Owner", "Last seen", ""],
            agents.items.iter().map(|it| row(request, it, &profiles)),
        )
    };
    let switches = all_switches(request).await?;
    let page = Page::new("Agents")
        .about("Each agent has a token of its own, and a profile that governs it.");
    let body = view! {
        {request.search_form("Agent, owner or profile", "owner")}
        <div class="card" id="agents">{list}{request.page_links(agents.next)}</div>
        {add}
    };
    let actions = view! { <a class="button" href="/coverage">"Coverage"</a> {switches} };
    Ok(page.actions(actions).follows(&[Topic::Agent]).body(body))
}

async fn all_switches(request: &PageRequest) -> PageResult<AnyView> {
    let powers = request.service.powers_over_all(&request.caller).await?;
    let form = |target, button: AnyView| request.form(Action::PauseAll, target, button);
    let resume = powers.resume.then(|| {
        form(
            "resume",
            view! { <Submit name="paused" value="false">"Resume all"</Submit> }.into_any(),
        )
    });
    let pause = powers.pause.then(|| {
        let whose = if request.has_role(&[Role::Member]) { " of yours" } else { "" };
        let question = format!(
            "This pauses every agent{whose}, also those that are not shown. A paused agent is denied every call until it is resumed."
        );
        let form = form("pause", view! { <Submit class="danger" name="paused" value="true">"Yes, pause all"</Submit> }.into_any());
        view! { <Confirm label="Pause all" question>{form}</Confirm> }
    });
    Ok((resume, pause).into_any())
}

fn row(request: &PageRequest, agent: &Agent, profiles: &[ProfileSummary]) -> AnyView {
    view! {
        <tr id=format!("agent-{}", url_part(&agent.name))>
            <th scope="row">{agent_link(&agent.name)}</th>
            <td>{status(request, agent, profiles)}</td>
            <td data-label=agent.profile.is_some().then_some("profile")>{profile_link(agent.profile.as_deref())}</td>
            <td data-label="owner">{owner(agent)}</td>
            <td class="muted" data-label="seen">{ago(agent.last_seen)}</td>
            <td class="fit">{pause_switch(request, agent, "small")}</td>
        </tr>
    }
    .into_any()
}

fn status(request: &PageRequest, agent: &Agent, profiles: &[ProfileSummary]) -> AnyView {
    let is_missing = |id: &String| profiles.iter().all(|profile| profile.id != *id);
    let (tone, label) = match agent {
        Agent { paused_with_all: true, .. } => (Tone::Deny, "paused with all"),
        Agent { paused: true, .. } => (Tone::Deny, "paused"),
        _ if request.service.is_unguarded(agent.profile.as_deref()) => (Tone::Ask, "unguarded"),
        Agent { enforce: false, .. } => (Tone::Info, "observed"),
        Agent { profile: Some(id), .. } if is_missing(id) => (Tone::Deny, "profile missing"),
        Agent { profile: None, .. } => (Tone::Info, "baseline only"),
        _ => (Tone::Allow, "enforced"),
    };
    view! { <Badge tone label /> }.into_any()
}

fn owner(agent: &Agent) -> AnyView {
    plain_name(agent.owner.as_deref().unwrap_or("nobody"))
}

/// The button, or else who has to resume it.
fn pause_switch(request: &PageRequest, agent: &Agent, class: &'static str) -> Option<AnyView> {
    if !AgentPowers::of(&request.caller, agent).switch {
        let who = match agent.resumable_by? {
            Role::Admin => "An admin",
            Role::Reviewer => "A reviewer",
            Role::Member | Role::Viewer => "Its owner",
        };
        return Some(
            view! { <span class="hint">{format!("{who} can resume it")}</span> }.into_any(),
        );
    }
    let verb = if agent.paused { "Resume" } else { "Pause" };
    let button = view! {
        <Submit id=format!("switch-{}", url_part(&agent.name)) class=class name="paused" value=(!agent.paused).to_string() label=format!("{verb} {}", agent.name)>{verb}</Submit>
    };
    Some(request.form(Action::PauseAgent, &agent.name, button))
}

/// Nothing for a viewer, who changes nothing.
pub(super) async fn add_form(request: &PageRequest) -> PageResult<Option<AnyView>> {
    if request.has_role(&[Role::Viewer]) {
        return Ok(None);
    }
    let governance = governance_fields(request, None).await?;
    let name = request.posted.text("name");
    let fields = view! {
        <div class="fields">
            <Input label="Name" name="name" value=name hint="Such as laptop-claude." required=true />
            {connect::host_field()}
            {governance}
        </div>
        <div class="row"><Submit class="primary">"Add agent"</Submit></div>
    };
    Ok(Some(request.form(Action::AddAgent, "", fields)))
}

/// What only an admin sets: for `agent`, or for a new one.
async fn governance_fields(
    request: &PageRequest,
    agent: Option<&Agent>,
) -> PageResult<Option<AnyView>> {
    let Some(admin) = request.viewer().filter(|viewer| viewer.is_admin()) else { return Ok(None) };
    let profiles = request.service.list_profiles(&request.caller).await?;
    let people = request.service.list_users(&request.caller).await?;
    let (profile, owner, enforce) = match agent {
        Some(agent) => (profile_field(agent), agent.owner.clone(), agent.enforce),
        None => (Some(BY_GROUP.to_owned()), Some(admin.name), true),
    };
    let mut profiles = profile_choices(request, &profiles, profile.as_ref());
    profiles.insert(0, (BY_GROUP.to_owned(), "By the owner's groups, or the default".to_owned()));
    let owners = choices(agent.map(|_| "Nobody"), people.iter().map(|it| &it.name));
    let fields = view! {
        <Select label="Profile" name="profile" options=profiles value=profile.unwrap_or_default() />
        <Select label="Owner" name="owner" options=owners value=owner.unwrap_or_default() />
        <Select label="Mode" name="enforce" options=labelled(&MODES) value=enforce.to_string() hint=MODE_HINT />
    };
    Ok(Some(fields.into_any()))
}

fn profile_field(agent: &Agent) -> Option<String> {
    if agent.follows_groups { Some(BY_GROUP.to_owned()) } else { agent.profile.clone() }
}

/// `current` is always among them, or saving another setting would change the profile too.
fn profile_choices(
    request: &PageRequest,
    profiles: &[ProfileSummary],
    current: Option<&String>,
) -> Vec<(String, String)> {
    let none = if request.service.is_unguarded(None) {
        current.is_none().then_some("Choose a profile")
    } else {
        Some("None: allow all that the baseline does not stop")
    };
    let mut options = choices(none, profiles.iter().map(|it| &it.id));
    let missing = current.filter(|id| *id != BY_GROUP && profiles.iter().all(|it| it.id != **id));
    options.extend(missing.map(|id| (id.clone(), format!("{id} (missing)"))));
    options
}

pub(super) async fn agent_page(request: &PageRequest, name: &str) -> PageResult<Page> {
    let agent = request.service.get_agent(&request.caller, name).await?;
    let profiles = request.service.list_profiles(&request.caller).await?;
    let unguarded = request.service.is_unguarded(agent.profile.as_deref()).then(|| {
        view! { <Notice tone=Tone::Ask>"It has no profile and this server has no baseline, so no rule stops any of its calls."</Notice> }
    });
    let grants = grants::list(request, Some(agent.name.clone())).await?;
    let settings = governance_fields(request, Some(&agent)).await?.map(|fields| {
        let fields = view! {
            <InitialValue name="profile" value=profile_field(&agent).unwrap_or_default() />
            <InitialValue name="owner" value=agent.owner.clone().unwrap_or_default() />
            <InitialValue name="enforce" value=agent.enforce.to_string() />
            <div class="fields">{fields}</div>
            <div class="row"><Submit class="primary">"Save"</Submit></div>
        };
        padded_card("Settings", request.form(Action::ChangeAgent, name, fields))
    });
    let powers = AgentPowers::of(&request.caller, &agent);
    let token = powers.replace_token.then(|| {
        // The form is around the question, since its reply needs the card's width.
        let fields = view! {
            <div class="row spread">
                <p class="muted">"A token is shown only once. If it is lost or has leaked, replace it."</p>
                <Confirm label="Replace the token" question="The old token stops working at once, and the agent's calls fail until it has the new one.">
                    {connect::host_field()}
                    <Submit class="danger">"Yes, replace it"</Submit>
                </Confirm>
            </div>
        };
        padded_card("Connect it again", request.form(Action::ReplaceAgentToken, name, fields))
    });
    let actions = view! {
        <a class="button" href=format!("/log?agent={}", url_part(name))>"Log"</a>
        {pause_switch(request, &agent, "")}
        {powers.delete.then(|| request.confirmed(Action::DeleteAgent, name, "Delete", DELETING))}
    };
    let page = Page::new(name).under("/agents", "Agents").actions(actions);
    Ok(page.follows(&[Topic::Agent, Topic::Grant]).body(view! {
        {unguarded}
        <dl class="card padded facts">
            {fact("Status", status(request, &agent, &profiles))}
            {fact("Profile", profile_link(agent.profile.as_deref()))}
            {fact("Owner", owner(&agent))}
            {fact("Last seen", ago(agent.last_seen))}
        </dl>
        {settings}
        {card("Grants", grants)}
        {token}
    }))
}
