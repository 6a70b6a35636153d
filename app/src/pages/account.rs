//! One's own account: API tokens, the password, and signing out.

use api::{ApiToken, NewApiToken, PasswordChange, Secret, TokenKind};
use leptos::prelude::*;
use serde::Deserialize;
use service::Caller;

use super::{
    FormResponse, NoFields, Page, PageResult,
    parts::{ago, card, padded_card, table},
    sign_in::PASSWORD_HINT,
};
use crate::{
    Action, PageRequest,
    request::Trimmed,
    ui::{Input, Notice, Select, Snippet, Submit, TimeLeft, Tone, Visible, labelled, spell_out},
};

const LIFETIMES: [(&str, &str); 4] =
    [("30", "30 days"), ("90", "90 days"), ("365", "1 year"), ("", "Until revoked")];
/// All but the first two are of use only to an admin.
const KINDS: [(&str, &str); 4] = [
    ("api", "Do all that you can"),
    ("read_log", "Only read the log"),
    ("publish", "Only publish profiles"),
    ("enrolment_key", "Only enrol machines, for anyone"),
];

pub(super) async fn page(request: &PageRequest) -> PageResult<Page> {
    let Caller::Person(person) = &request.caller else {
        return Err(service::Error::unauthenticated().into());
    };
    let mut tokens = request.service.list_tokens(&request.caller).await?;
    tokens.retain(|token| token.user == person.name);
    let mut kinds = labelled(&KINDS);
    kinds.truncate(if request.is_admin() { KINDS.len() } else { 2 });
    let new_token = view! {
        <div class="fields">
            <Input label="What it is for" name="name" required=true />
            <Select label="Lasts" name="days" options=labelled(&LIFETIMES) value="90" />
            <Select label="It can" name="kind" options=kinds value="api" />
        </div>
        <div class="row"><Submit class="primary">"Create token"</Submit></div>
    };
    let password = view! {
        <div class="fields">
            <Input label="Current password" name="current" kind="password" autocomplete="current-password" required=true />
            <Input label="New password" name="new" kind="password" autocomplete="new-password" hint=PASSWORD_HINT required=true />
        </div>
        <div class="row"><Submit>"Change password"</Submit></div>
    };
    let has_password = request.service.get_user(&request.caller, &person.name).await?.has_password;
    let groups =
        if person.groups.is_empty() { "no group".to_owned() } else { person.groups.join(", ") };
    let page =
        Page::new("Your account").about(format!("{} · {} · in {groups}", person.name, person.role));
    let sign_out = request.form(Action::SignOut, "", view! { <Submit>"Sign out"</Submit> });
    Ok(page.narrow().actions(sign_out).body((
        card("API tokens", token_table(request, tokens)),
        padded_card("New API token", request.form(Action::AddToken, "", new_token)),
        has_password.then(|| {
            padded_card("Change your password", request.form(Action::ChangePassword, "", password))
        }),
    )))
}

pub(super) fn token_table(request: &PageRequest, tokens: Vec<ApiToken>) -> AnyView {
    if tokens.is_empty() {
        let advice = "None yet. A token lets a script do whatever its owner can.";
        return view! { <p class="body muted">{advice}</p> }.into_any();
    }
    table(
        &["Name", "Made", "Used", "Ends", ""],
        tokens.into_iter().map(|token| token_row(request, token)),
    )
}

fn token_row(request: &PageRequest, token: ApiToken) -> AnyView {
    let label = format!("Revoke {}", spell_out(&token.name));
    let revoke = request.form(
        Action::RevokeToken,
        &token.id,
        view! { <Submit class="small danger" label=label>"Revoke"</Submit> },
    );
    let ends = match token.expires_at {
        Some(at) => view! { <TimeLeft until=at.as_millisecond() /> }.into_any(),
        None => "when revoked".into_any(),
    };
    view! {
        <tr id=format!("token-{}", token.id)>
            <th scope="row">
                <Visible text=token.name />" "
                {token.kind.limit().map(|job| view! { <span class="tag">{format!("only {job}")}</span> })}
            </th>
            <td class="muted" data-label="made">{ago(Some(token.created_at))}</td>
            <td class="muted" data-label="used">{ago(token.used_at)}</td>
            <td class="muted" data-label="ends">{ends}</td>
            <td class="fit">{revoke}</td>
        </tr>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct TokenForm {
    name: Trimmed,
    days: Option<u32>,
    kind: TokenKind,
}

pub(crate) async fn add_token(request: &PageRequest, form: TokenForm) -> PageResult<FormResponse> {
    let token = NewApiToken { name: form.name.0, expires_in_days: form.days, kind: form.kind };
    let issued = request.service.create_token(&request.caller, token).await?;
    FormResponse::reveal(view! {
        <div class="stack tight">
            <Notice tone=Tone::Allow>"Copy it now: it is not shown again. Never give it to an agent."</Notice>
            <Snippet what="the token" text=issued.token.expose().to_owned() />
        </div>
    })
}

pub(crate) async fn revoke_token(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let id = request.target.as_str();
    request.service.revoke_token(&request.caller, id).await?;
    FormResponse::notice("Revoked.")
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct PasswordForm {
    current: Secret,
    new: Secret,
}

pub(crate) async fn change_password(
    request: &PageRequest,
    form: PasswordForm,
) -> PageResult<FormResponse> {
    let change = PasswordChange { current: form.current, new: form.new };
    request.service.change_password(&request.caller, &request.visitor, change).await?;
    FormResponse::notice("Your password is changed.")
}
