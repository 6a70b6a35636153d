//! Accounts and groups.

use api::{AgentFilter, Group, NewUser, Role, Secret, User, UserChange, UserFilter};
use leptos::prelude::*;
use serde::Deserialize;

use super::{
    FormResponse, NoFields, Page, PageResult,
    account::token_table,
    listing::PAGE_SIZE,
    parts::{
        InitialValue, ago, card, if_changed, name_class, name_link, padded_card, plain_name, table,
    },
    sign_in::PASSWORD_HINT,
};
use crate::{
    Action, Failure, PageRequest,
    request::Trimmed,
    ui::{
        Badge, Checkbox, Input, Notice, Select, Submit, Tone, Visible, choices, counted, grouped,
        labelled, url_part,
    },
};

const ROLE_HINT: &str =
    "Reviewers answer calls, viewers only read, and members see only their own agents.";
const COLUMNS: [&str; 4] = ["Name", "Role", "Groups", "Signed in"];
const ACCESS: [(&str, &str); 2] = [("false", "Active"), ("true", "Disabled")];
const NO_PASSWORD: &str = "No sign-in";
const MEMBERS_SHOWN: usize = 8;

pub(super) async fn list_page(request: &PageRequest) -> PageResult<Page> {
    let given = |name| request.query.get(name);
    let filter = UserFilter {
        q: given("q"),
        group: given("group"),
        cursor: given("cursor"),
        limit: Some(PAGE_SIZE),
    };
    let people = request.service.find_users(&request.caller, filter).await?;
    let mut groups = request.service.list_groups(&request.caller).await?;
    let has_groups = !groups.is_empty();
    // The groups follow the list: those of the people that it shows.
    groups.retain(|group| people.items.iter().any(|person| person.groups.contains(&group.name)));
    let nothing = request.nothing_found(&["q", "group"]).filter(|_| people.items.is_empty());
    let list = nothing.unwrap_or_else(|| table(&COLUMNS, people.items.into_iter().map(row)));
    let profiles_by_group = super::group_profiles::section(request).await?;
    let add = add_card(request).await?;
    Ok(Page::new("People").about("Who can sign in, and who can answer which calls.").body(view! {
        {request.search_form("Name, role or group", "group")}
        <div class="card" id="people">{list}{request.page_links(people.next)}</div>
        {add}
        {(!has_groups || !groups.is_empty()).then(|| card("Groups", group_table(groups)))}
        {profiles_by_group}
        {request.is_admin().then(|| super::erasure::card(request))}
    }))
}

async fn add_card(request: &PageRequest) -> PageResult<Option<AnyView>> {
    if !request.is_admin() {
        return Ok(None);
    }
    let single_sign_on = request.service.sign_in_options().await?.single_sign_on.map(|provider| {
        let text = format!(
            "Add nobody who signs in with {provider}: they get an account the first time that they do, and one of their name here would keep them out."
        );
        view! { <p class="muted">{text}</p> }
    });
    let name = request.posted.text("name");
    let fields = view! {
        {single_sign_on}
        <div class="fields">
            <Input label="Name" name="name" value=name required=true />
            <Input label="Password" name="password" kind="password" autocomplete="new-password" hint=PASSWORD_HINT />
            {role_and_groups(Role::Reviewer, &[])}
        </div>
        <Checkbox label=NO_PASSWORD name="no_password" value="true" checked=false hint="For somebody who only owns agents, or a script." />
        <div class="row"><Submit class="primary">"Add person"</Submit></div>
    };
    Ok(Some(padded_card("Add a person", request.form(Action::AddPerson, "", fields))))
}

fn can_sign_in(person: &User) -> bool {
    person.has_password || person.single_sign_on
}

fn row(person: User) -> AnyView {
    let tag = |text: String| {
        let class = format!("tag {}", name_class(&text));
        view! { <span class=class><Visible text /></span>" " }
    };
    let state = match person.disabled {
        true => Some((Tone::Deny, "disabled")),
        false => (!can_sign_in(&person)).then_some((Tone::Ask, "cannot sign in")),
    };
    view! {
        <tr>
            <th scope="row">
                {name_link("/people", &person.name)}" "
                {person.single_sign_on.then(|| tag("single sign-on".to_owned()))}
                {state.map(|(tone, label)| view! { <Badge tone label /> })}
            </th>
            <td>{person.role.as_str()}</td>
            <td>{person.groups.into_iter().map(tag).collect::<Vec<_>>()}</td>
            <td class="muted" data-label="signed in">{ago(person.signed_in_at)}</td>
        </tr>
    }
    .into_any()
}

fn group_table(groups: Vec<Group>) -> AnyView {
    if groups.is_empty() {
        let advice =
            "None yet. Once an admin names a group on a person, a rule's approvers can require it.";
        return view! { <p class="body muted">{advice}</p> }.into_any();
    }
    let row = |Group { name, members }: Group| {
        let href = format!("/people?group={}", url_part(&name));
        let all = (members.len() > MEMBERS_SHOWN).then(|| {
            view! { <a class="button small" href=href>{format!("All {}", grouped(members.len() as u64))}</a> }
        });
        let first: Vec<_> =
            members.iter().take(MEMBERS_SHOWN).map(|name| name_link("/people", name)).collect();
        view! { <tr><th scope="row">{plain_name(&name)}</th><td><span class="row">{first}{all}</span></td></tr> }.into_any()
    };
    table(&["Group", "Members"], groups.into_iter().map(row))
}

fn role_and_groups(role: Role, groups: &[String]) -> AnyView {
    view! {
        <Select label="Role" name="role" options=choices(None, Role::ALL) value=role.as_str() hint=ROLE_HINT />
        <Input label="Groups" name="groups" value=groups.join(", ") hint="Separated by commas." />
    }
    .into_any()
}

pub(super) async fn person_page(request: &PageRequest, name: &str) -> PageResult<Page> {
    let person = request.service.get_user(&request.caller, name).await?;
    if !request.is_admin() {
        let page = Page::new(&person.name).narrow();
        let page =
            if request.has_role(&[Role::Member]) { page } else { page.under("/people", "People") };
        return Ok(page.body(view! { <div class="card">{table(&COLUMNS, [row(person)])}</div> }));
    }
    let mut tokens = request.service.list_tokens(&request.caller).await?;
    tokens.retain(|token| token.user == person.name);
    let locked_out = (!can_sign_in(&person)).then(|| {
        view! { <Notice tone=Tone::Ask>"They have no password, and so cannot sign in."</Notice> }
    });
    let fields = view! {
        <InitialValue name="role" value=person.role.as_str() />
        <InitialValue name="groups" value=person.groups.join(", ") />
        <InitialValue name="disabled" value=person.disabled.to_string() />
        <div class="fields pairs">
            {role_and_groups(person.role, &person.groups)}
            <Select label="Access" name="disabled" options=labelled(&ACCESS) value=person.disabled.to_string() hint="Disabling ends their sessions and tokens, and pauses their agents." />
            <Input label="New password" name="password" kind="password" autocomplete="new-password" hint="Leave it empty to keep theirs." />
        </div>
        <div class="row"><Submit class="primary">"Save"</Submit></div>
    };
    let owned = AgentFilter { owner: Some(person.name.clone()), ..AgentFilter::default() };
    let agents = request.service.find_agents(&request.caller, owned).await?.items.len() as u64;
    let owner = url_part(&person.name);
    let actions = view! {
        {(agents > 0).then(|| view! { <a class="button" href=format!("/agents?owner={owner}")>"Their agents"</a> })}
        <a class="button" href=format!("/log?owner={owner}")>"Their calls"</a>
        {request.confirmed(Action::DeletePerson, name, "Delete", &effect_of_deleting(&person, agents))}
    };
    let page = Page::new(person.name).under("/people", "People").narrow().actions(actions);
    Ok(page.body((
        locked_out,
        padded_card("Account", request.form(Action::ChangePerson, name, fields)),
        card("API tokens", token_table(request, tokens)),
    )))
}

fn effect_of_deleting(person: &User, agents: u64) -> String {
    let mut text = "This removes their account, sessions and tokens for good. ".to_owned();
    if agents > 0 {
        text += &format!(
            "It pauses their {}, which will have no owner, and cancels the calls that wait. ",
            counted(agents, "agent")
        );
    }
    if person.single_sign_on {
        text += "Single sign-on can give them a new account; disable this one to keep them out. ";
    }
    text + "The log keeps their name and calls, unless you erase them."
}

#[derive(Deserialize)]
pub(crate) struct NewPersonForm {
    #[serde(default)]
    name: Trimmed,
    role: Role,
    #[serde(default)]
    groups: String,
    password: Option<Secret>,
    #[serde(default)]
    no_password: bool,
}

pub(crate) async fn add(request: &PageRequest, form: NewPersonForm) -> PageResult<FormResponse> {
    let password = if_given(form.password);
    // Anybody else is to hear from the service that they cannot add people.
    if request.is_admin() && password.is_some() == form.no_password {
        return Err(Failure::invalid(match form.no_password {
            true => format!("Either fill in “Password” or tick “{NO_PASSWORD}”, but not both."),
            false => {
                format!("They could not sign in. Fill in “Password”, or tick “{NO_PASSWORD}”.")
            }
        }));
    }
    let person =
        NewUser { name: form.name.0, role: form.role, groups: group_names(&form.groups), password };
    let person = request.service.create_user(&request.caller, person).await?;
    let caveat = if can_sign_in(&person) { "" } else { ", who cannot sign in" };
    FormResponse::notice(format!("Added {}{caveat}.", person.name))
}

#[derive(Deserialize)]
pub(crate) struct PersonForm {
    role: Option<Role>,
    #[serde(rename = "drawn:role")]
    initial_role: Option<Role>,
    groups: Option<String>,
    #[serde(rename = "drawn:groups")]
    initial_groups: Option<String>,
    disabled: Option<bool>,
    #[serde(rename = "drawn:disabled")]
    initial_disabled: Option<bool>,
    password: Option<Secret>,
}

pub(crate) async fn change(request: &PageRequest, form: PersonForm) -> PageResult<FormResponse> {
    let name = request.target.as_str();
    let groups = match (if_changed(form.groups, form.initial_groups.as_ref()), form.initial_groups)
    {
        (Some(typed), Some(initial)) => Some(regroup(request, name, &initial, &typed).await?),
        (typed, _) => typed.as_deref().map(group_names),
    };
    let change = UserChange {
        role: if_changed(form.role, form.initial_role.as_ref()),
        groups,
        disabled: if_changed(form.disabled, form.initial_disabled.as_ref()),
        password: if_given(form.password),
    };
    request.service.update_user(&request.caller, name, change).await?;
    FormResponse::notice("Saved.")
}

pub(crate) async fn delete(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let name = request.target.as_str();
    request.service.delete_user(&request.caller, name).await?;
    FormResponse::go("/people")
}

/// The person's groups as they are now, with those that the form added and without those it removed.
async fn regroup(
    request: &PageRequest,
    name: &str,
    initial: &str,
    typed: &str,
) -> PageResult<Vec<String>> {
    let (initial, typed) = (group_names(initial), group_names(typed));
    let mut groups = request.service.get_user(&request.caller, name).await?.groups;
    groups.retain(|group| typed.contains(group) || !initial.contains(group));
    for group in typed {
        if !initial.contains(&group) && !groups.contains(&group) {
            groups.push(group);
        }
    }
    Ok(groups)
}

fn group_names(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn if_given(password: Option<Secret>) -> Option<Secret> {
    password.filter(|password| !password.expose().is_empty())
}
