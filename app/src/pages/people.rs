//! Accounts and groups.

use api::{Group, NewUser, Role, Secret, User, UserChange};
use leptos::prelude::*;

use super::{
    Done, Outcome, Page,
    account::token_table,
    gate::PASSWORD_HINT,
    parts::{AsDrawn, Input, Select, ago, card, choices, labelled, padded_card, table},
};
use crate::{
    Action, Visit,
    ui::{Badge, Tone, Visible, url_part},
};

const ROLE_HINT: &str =
    "Reviewers answer calls, viewers only read, and members see only their own agents.";
const COLUMNS: [&str; 4] = ["Name", "Role", "Groups", "Signed in"];
const ACCESS: [(&str, &str); 2] = [("false", "Active"), ("true", "Disabled")];

pub(super) async fn list_page(visit: &Visit) -> Outcome<Page> {
    let people = visit.service.list_users(&visit.caller).await?;
    let groups = visit.service.list_groups(&visit.caller).await?;
    let name = visit.posted.text("name");
    let fields = view! {
        <div class="fields">
            <Input label="Name" name="name" value=name required=true />
            <Input label="Password" name="password" kind="password" autocomplete="new-password" hint=PASSWORD_HINT />
            {role_and_groups(Role::Reviewer, &[])}
        </div>
        <div class="row"><button class="primary">"Add person"</button></div>
    };
    Ok(Page::new("People").about("Who can sign in, and who can answer which calls.").body(view! {
        <div class="card">{table(&COLUMNS, people.into_iter().map(row))}</div>
        {visit.is_admin().then(|| padded_card("Add a person", visit.form(Action::AddPerson, "", fields)))}
        {card("Groups", group_table(groups))}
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

pub(super) async fn person_page(visit: &Visit, name: &str) -> Outcome<Page> {
    let person = visit.service.get_user(&visit.caller, name).await?;
    if !visit.is_admin() {
        let page = Page::new(&person.name).under("/people", "People").narrow();
        return Ok(page.body(view! { <div class="card">{table(&COLUMNS, [row(person)])}</div> }));
    }
    let mut tokens = visit.service.list_tokens(&visit.caller).await?;
    tokens.retain(|token| token.user == person.name);
    let fields = view! {
        <AsDrawn name="role" value=person.role.as_str() />
        <AsDrawn name="groups" value=person.groups.join(", ") kept=true />
        <AsDrawn name="disabled" value=person.disabled.to_string() />
        <div class="fields pairs">
            {role_and_groups(person.role, &person.groups)}
            <Select label="Access" name="disabled" options=labelled(&ACCESS) value=person.disabled.to_string() hint="Disabling ends their sessions and tokens, and pauses their agents." />
            <Input label="New password" name="password" kind="password" autocomplete="new-password" hint="Leave it empty to keep theirs." />
        </div>
        <div class="row"><button class="primary">"Save"</button></div>
    };
    let delete = visit.confirmed(
        Action::DeletePerson,
        name,
        "Delete",
        "Their account and tokens are removed for good.",
    );
    let page = Page::new(person.name).under("/people", "People").narrow().actions(delete);
    Ok(page.body((
        padded_card("Account", visit.form(Action::ChangePerson, name, fields)),
        card("API tokens", token_table(visit, tokens)),
    )))
}

pub(super) async fn add(visit: &Visit) -> Outcome<Done> {
    let person = NewUser {
        name: visit.posted.text("name"),
        role: visit.posted.required("role")?,
        groups: group_names(&visit.posted.text("groups")),
        password: posted_password(visit),
    };
    Done::notice(format!("Added {}.", visit.service.create_user(&visit.caller, person).await?.name))
}

pub(super) async fn change(visit: &Visit, name: &str) -> Outcome<Done> {
    let changed = visit.posted.changed();
    let groups = match changed.exact("groups") {
        Some(typed) => Some(regroup(visit, name, group_names(typed)).await?),
        None => None,
    };
    let change = UserChange {
        role: changed.parsed("role")?,
        groups,
        disabled: changed.parsed("disabled")?,
        password: posted_password(visit),
    };
    visit.service.update_user(&visit.caller, name, change).await?;
    Done::notice("Saved.")
}

pub(super) async fn delete(visit: &Visit, name: &str) -> Outcome<Done> {
    visit.service.delete_user(&visit.caller, name).await?;
    Done::go("/people")
}

/// The person's groups as they are now, with those that the form added and without those it removed.
async fn regroup(visit: &Visit, name: &str, typed: Vec<String>) -> Outcome<Vec<String>> {
    let Some(drawn) = visit.posted.as_drawn("groups").map(group_names) else { return Ok(typed) };
    let mut groups = visit.service.get_user(&visit.caller, name).await?.groups;
    groups.retain(|group| typed.contains(group) || !drawn.contains(group));
    for group in typed {
        if !drawn.contains(&group) && !groups.contains(&group) {
            groups.push(group);
        }
    }
    Ok(groups)
}

fn group_names(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn posted_password(visit: &Visit) -> Option<Secret> {
    visit.posted.exact("password").filter(|password| !password.is_empty()).map(Secret::from)
}
