//! The ways in: making the first admin, signing in, and confirming `countersign login`.

use api::{Credentials, ErrorKind, LoginAnswer, Role, Secret, Setup};
use leptos::prelude::*;
use serde::Deserialize;
use service::SignedIn;

use super::{FormResponse, NoFields, Page, PageResult, parts::fact};
use crate::{
    Action, PageRequest,
    forms::FormReply,
    local_url,
    request::Trimmed,
    ui::{Brand, ErrorBox, Input, Notice, Submit, TimeLeft, Tone, Visible, url_part},
};

pub(super) const PASSWORD_HINT: &str = "At least 8 characters.";
const CONNECT: &str = "Connect a machine";
pub(super) const VIEWERS_CANNOT: &str =
    "A viewer cannot connect a machine or an agent. Ask an admin for another role.";

fn centered_page(
    request: &PageRequest,
    title: &'static str,
    content: impl IntoView,
) -> PageResult<Page> {
    Ok(Page::new(title).headless().body(view! {
        <div class="sign-in">
            {request.viewer().is_none().then(Brand)}
            <div class="card stack"><h1>{title}</h1>{content}</div>
        </div>
    }))
}

fn credential_fields(request: &PageRequest, new: bool) -> impl IntoView + use<> {
    let autocomplete = if new { "new-password" } else { "current-password" };
    let name = request.posted.text("name");
    view! {
        <Input label="Name" name="name" value=name autocomplete="username" required=true />
        <Input label="Password" name="password" kind="password" autocomplete hint=if new { PASSWORD_HINT } else { "" } required=true />
    }
}

pub(super) async fn set_up_page(request: &PageRequest) -> PageResult<Page> {
    if !request.service.sign_in_options().await?.needs_setup {
        let done =
            view! { <p>"This server has its admin. " <a href="/sign-in">"Sign in"</a> "."</p> };
        return centered_page(request, "Already set up", done);
    }
    if request.query.get("token").is_none() {
        let advice = view! {
            <p>"This server has no account yet. Open the link that it printed when it started: it makes the first admin."</p>
        };
        return centered_page(request, "Welcome", advice);
    }
    let fields = view! {
        <p class="muted">"Make the first account. It can add everyone else."</p>
        {credential_fields(request, true)}
        <Submit class="primary large">"Create admin"</Submit>
    };
    centered_page(request, "Welcome", request.form(Action::SetUp, "", fields))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct CredentialsForm {
    name: Trimmed,
    password: Secret,
}

pub(crate) async fn set_up(
    request: &PageRequest,
    form: CredentialsForm,
) -> PageResult<FormResponse> {
    let token = request.query.exact("token").unwrap_or_default().into();
    let setup = Setup { token, name: form.name.0, password: form.password };
    Ok(start_session(request.service.set_up(setup).await?, "/start"))
}

pub(super) async fn sign_in_page(request: &PageRequest) -> PageResult<Page> {
    let options = request.service.sign_in_options().await?;
    if options.needs_setup {
        return set_up_page(request).await;
    }
    let refusal = request.query.exact("error").map(|code| match code {
        "sso_refused" => "Your account at the identity provider may not sign in here.",
        "sso_groups_unknown" => {
            "You are in more groups than the identity provider sends, and they could not be looked up. Ask an admin."
        }
        "sso_name_taken" => "Your name belongs to another account here. Ask an admin.",
        "account_disabled" => "Your account is disabled.",
        _ => "Single sign-on failed. Try again.",
    });
    let href = format!("/auth/oidc?next={}", url_part(local_url(request.query.exact("next"))));
    let single_sign_on = options.single_sign_on.map(|provider| {
        view! { <a class="button large" rel="external" href=href>{format!("Sign in with {provider}")}</a> }
    });
    let fields = view! { {credential_fields(request, false)} <Submit class="primary large">"Sign in"</Submit> };
    let content = view! {
        {refusal.map(|message| view! { <ErrorBox message /> })}
        {request.form(Action::SignIn, "", fields)}
        {single_sign_on}
    };
    centered_page(request, "Sign in", content)
}

pub(crate) async fn sign_in(
    request: &PageRequest,
    form: CredentialsForm,
) -> PageResult<FormResponse> {
    let credentials = Credentials { name: form.name.0, password: form.password };
    let signed_in = request.service.sign_in(&request.visitor, credentials).await?;
    Ok(start_session(signed_in, local_url(request.query.exact("next"))))
}

pub(crate) async fn sign_out(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let cookie = request.service.sign_out(&request.visitor).await?;
    Ok(FormResponse { cookie: Some(cookie), ..FormReply::Load("/sign-in".to_owned()).into() })
}

fn start_session(signed_in: SignedIn, url: &str) -> FormResponse {
    FormResponse { cookie: Some(signed_in.cookie), ..FormReply::Load(url.to_owned()).into() }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConnectQuery {
    confirmed: Option<bool>,
    code: Trimmed,
}

pub(super) async fn connect_page(request: &PageRequest) -> PageResult<Page> {
    let query: ConnectQuery = request.query.parse()?;
    if let Some(confirmed) = query.confirmed {
        let (title, tone, text) = match confirmed {
            true => ("Connected", Tone::Allow, "Go back to the terminal to connect an agent."),
            false => ("Refused", Tone::Neutral, "That machine was given nothing."),
        };
        return centered_page(request, title, view! { <Notice tone>{text}</Notice> });
    }
    let is_viewer = request.has_role(&[Role::Viewer]);
    let not_for_viewers = || view! { <Notice tone=Tone::Info>{VIEWERS_CANNOT}</Notice> }.into_any();
    let Some(code) = query.code.non_empty() else {
        return centered_page(
            request,
            CONNECT,
            if is_viewer { not_for_viewers() } else { code_form(None) },
        );
    };
    let login = match request.service.get_login(&request.caller, &code).await {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return centered_page(request, CONNECT, code_form(Some(code)));
        }
        login => login?,
    };
    let (advice, offer) = match is_viewer {
        true => (not_for_viewers(), None),
        false => (
            view! { <p>"Confirm only if you ran " <code>"countersign login"</code> " yourself, and it shows this code."</p> }.into_any(),
            Some(view! { <p class="hint">"It will be able to register agents of yours. It cannot answer approvals or edit profiles."</p> }),
        ),
    };
    let fields = view! {
        {advice}
        <p class="login-code">{login.code}</p>
        <dl class="facts">
            {fact("Machine", view! { <Visible text=login.device /> })}
            {fact("Address", login.address)}
            {fact("Time", view! { <TimeLeft until=login.expires_at.as_millisecond() /> })}
        </dl>
        {offer}
        <div class="row">
            {(!is_viewer).then(|| view! { <Submit class="primary large grow" name="confirm" value="true">"Confirm"</Submit> })}
            <Submit class="large grow" name="confirm" value="false">"Refuse"</Submit>
        </div>
    };
    centered_page(request, CONNECT, request.form(Action::AnswerLogin, &code, fields))
}

/// `unknown` is a code that was just tried, which stays there to be mended.
fn code_form(unknown: Option<String>) -> AnyView {
    let message = "No login waits under this code. Check it against the terminal. If it is right, it has expired or been answered, so log in again there.";
    let refusal = unknown.is_some().then(|| view! { <ErrorBox message /> });
    view! {
        <form class="stack" method="get">
            <p>"Type the code that " <code>"countersign login"</code> " shows."</p>
            <Input label="Code" name="code" value=unknown.unwrap_or_default() required=true />
            {refusal}
            <Submit class="primary large">"Continue"</Submit>
        </form>
    }
    .into_any()
}

#[derive(Deserialize)]
pub(crate) struct LoginForm {
    confirm: bool,
}

pub(crate) async fn answer_login(
    request: &PageRequest,
    LoginForm { confirm }: LoginForm,
) -> PageResult<FormResponse> {
    let code = request.target.as_str();
    request.service.answer_login(&request.caller, code, LoginAnswer { confirm }).await?;
    FormResponse::go(format!("/connect?confirmed={confirm}"))
}
