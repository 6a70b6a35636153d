//! Accounts and groups.

use api::{Group, NewUser, Role, Secret, User, UserChange};
use leptos::prelude::*;
use serde::Deserialize;

use super::{
    FormResponse, NoFields, Page, PageResult,
    account::token_table,
    parts::{InitialValue, ago, card, if_changed, padded_card, table},
    sign_in::PASSWORD_HINT,
};
use crate::{
    Action, PageRequest,
    request::Trimmed,
    ui::{Badge, Input, Select, Submit, Tone, Visible, choices, labelled, url_part},
};

const ROLE_HINT: &str =
    "Reviewers answer calls, viewers only read, and members see only their own agents.";
const COLUMNS: [&str; 4] = ["Name", "Role", "Groups", "Signed in"];
const ACCESS: [(&str, &str); 2] = [("false", "Active"), ("true", "Disabled")];

pub(super) async fn list_page(request: &PageRequest) -> PageResult<Page> {
    let people = request.service.list_users(&request.caller).await?;
    let groups = request.service.list_groups(&request.caller).await?;
    let profiles_by_group = super::group_profiles::section(request).await?;
    let name = request.posted.text("name");
    let fields = view! {
        <div class="fields">
            <Input label="Name" name="name" value=name required=true />
            <Input label="Password" name="password" kind="password" autocomplete="new-password" hint=PASSWORD_HINT />
            {role_and_groups(Role::Reviewer, &[])}
        </div>
        <div class="row"><Submit class="primary">"Add person"</Submit></div>
    };
    Ok(Page::new("People").about("Who can sign in, and who can answer which calls.").body(view! {
        <div class="card">{table(&COLUMNS, people.into_iter().map(row))}</div>
        {request.is_admin().then(|| padded_card("Add a person", request.form(Action::AddPerson, "", fields)))}
        {card("Groups", group_table(groups))}
        {profiles_by_group}
        {request.is_admin().then(|| super::erasure::card(request))}
    }))
}

fn person_link(name: &str) -> AnyView {
    view! { <a href=format!("/people/{}", url_part(name))>{name.to_owned()}</a> }.into_any()
}

fn row(person: User) -> AnyView {
    let tag = |text: String| view! { <span class="tag"><Visible text /></span>" " };
    view! {
        <tr>
            <th scope="row">
                {person_link(&person.name)}" "
                {person.single_sign_on.then(|| tag("single sign-on".to_owned()))}
                {person.disabled.then(|| view! { <Badge tone=Tone::Deny label="disabled" /> })}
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
            "None yet. Name a group on a person, and a rule's approvers can then require it.";
        return view! { <p class="body muted">{advice}</p> }.into_any();
    }
    let row = |group: Group| {
        let members: Vec<_> = group.members.iter().map(|name| person_link(name)).collect();
        view! { <tr><th scope="row"><Visible text=group.name /></th><td><span class="row">{members}</span></td></tr> }.into_any()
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
        let page = Page::new(&person.name).under("/people", "People").narrow();
        return Ok(page.body(view! { <div class="card">{table(&COLUMNS, [row(person)])}</div> }));
    }
    let mut tokens = request.service.list_tokens(&request.caller).await?;
    tokens.retain(|token| token.user == person.name);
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
    let delete = request.confirmed(
        Action::DeletePerson,
        name,
        "Delete",
        "Their account and tokens are removed for good.",
    );
    let calls = view! { <a class="button" href=format!("/log?owner={}", url_part(&person.name))>"Their calls"</a> };
    let page = Page::new(person.name).under("/people", "People").narrow().actions((calls, delete));
    Ok(page.body((
        padded_card("Account", request.form(Action::ChangePerson, name, fields)),
        card("API tokens", token_table(request, tokens)),
    )))
}

#[derive(Deserialize)]
pub(crate) struct NewPersonForm {
    #[serde(default)]
    name: Trimmed,
    role: Role,
    #[serde(default)]
    groups: String,
    password: Option<Secret>,
}

pub(crate) async fn add(request: &PageRequest, form: NewPersonForm) -> PageResult<FormResponse> {
    let person = NewUser {
        name: form.name.0,
        role: form.role,
        groups: group_names(&form.groups),
        password: if_given(form.password),
    };
    FormResponse::notice(format!(
        "Added {}.",
        request.service.create_user(&request.caller, person).await?.name
    ))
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
