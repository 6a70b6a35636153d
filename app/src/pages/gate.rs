//! The ways in: making the first admin, signing in, and confirming `countersign login`.

use api::{Credentials, LoginAnswer, Setup};
use leptos::prelude::*;
use service::SignedIn;

use super::{
    Done, Outcome, Page,
    parts::{Input, fact},
};
use crate::{
    Action, Reply, Visit, local_url,
    shell::Brand,
    ui::{ErrorBox, Notice, TimeLeft, Tone, Visible, url_part},
};

pub(super) const PASSWORD_HINT: &str = "At least 8 characters.";

fn gate(visit: &Visit, title: &'static str, content: impl IntoView) -> Outcome<Page> {
    Ok(Page::new(title).headless().body(view! {
        <div class="gate">
            {visit.viewer().is_none().then(Brand)}
            <div class="card stack"><h1>{title}</h1>{content}</div>
        </div>
    }))
}

fn credential_fields(visit: &Visit, new: bool) -> impl IntoView + use<> {
    let autocomplete = if new { "new-password" } else { "current-password" };
    let name = visit.posted.text("name");
    view! {
        <Input label="Name" name="name" value=name autocomplete="username" required=true />
        <Input label="Password" name="password" kind="password" autocomplete nostrip:hint=new.then_some(PASSWORD_HINT) required=true />
    }
}

pub(super) async fn set_up_page(visit: &Visit) -> Outcome<Page> {
    if !visit.service.sign_in_options().await?.needs_setup {
        let done =
            view! { <p>"This server has its admin. " <a href="/sign-in">"Sign in"</a> "."</p> };
        return gate(visit, "Already set up", done);
    }
    if visit.query.get("token").is_none() {
        let advice = view! {
            <p>"This server has no account yet. Open the link that it printed when it started: it makes the first admin."</p>
        };
        return gate(visit, "Welcome", advice);
    }
    let fields = view! {
        <p class="muted">"Make the first account. It can add everyone else."</p>
        {credential_fields(visit, true)}
        <button class="primary large">"Create admin"</button>
    };
    gate(visit, "Welcome", visit.form(Action::SetUp, "", fields))
}

pub(super) async fn set_up(visit: &Visit) -> Outcome<Done> {
    let setup = Setup {
        token: visit.query.secret("token"),
        name: visit.posted.text("name"),
        password: visit.posted.secret("password"),
    };
    Ok(enter(visit.service.set_up(setup).await?, "/start"))
}

pub(super) async fn sign_in_page(visit: &Visit) -> Outcome<Page> {
    let options = visit.service.sign_in_options().await?;
    if options.needs_setup {
        return set_up_page(visit).await;
    }
    let refusal = visit.query.exact("error").map(|code| match code {
        "sso_refused" => "The identity provider did not let you in.",
        "sso_name_taken" => "Your name belongs to another account here. Ask an admin.",
        "account_disabled" => "Your account is disabled.",
        _ => "Single sign-on failed. Try again.",
    });
    let href = format!("/auth/oidc?next={}", url_part(local_url(visit.query.exact("next"))));
    let single_sign_on = options.single_sign_on.map(|provider| {
        view! { <a class="button large" rel="external" href=href>{format!("Sign in with {provider}")}</a> }
    });
    let fields = view! { {credential_fields(visit, false)} <button class="primary large">"Sign in"</button> };
    let content = view! {
        {refusal.map(|message| view! { <ErrorBox message /> })}
        {visit.form(Action::SignIn, "", fields)}
        {single_sign_on}
    };
    gate(visit, "Sign in", content)
}

pub(super) async fn sign_in(visit: &Visit) -> Outcome<Done> {
    let credentials =
        Credentials { name: visit.posted.text("name"), password: visit.posted.secret("password") };
    let signed_in = visit.service.sign_in(&visit.visitor, credentials).await?;
    Ok(enter(signed_in, local_url(visit.query.exact("next"))))
}

pub(super) async fn sign_out(visit: &Visit) -> Outcome<Done> {
    let cookie = visit.service.sign_out(&visit.visitor).await?;
    Ok(Done { cookie: Some(cookie), ..Reply::Load("/sign-in".to_owned()).into() })
}

fn enter(signed_in: SignedIn, url: &str) -> Done {
    Done { cookie: Some(signed_in.cookie), ..Reply::Load(url.to_owned()).into() }
}

pub(super) async fn connect_page(visit: &Visit) -> Outcome<Page> {
    if let Some(confirmed) = visit.query.parsed::<bool>("confirmed")? {
        let (title, tone, text) = match confirmed {
            true => ("Connected", Tone::Allow, "Go back to the terminal to connect an agent."),
            false => ("Refused", Tone::Neutral, "That machine was given nothing."),
        };
        return gate(visit, title, view! { <Notice tone>{text}</Notice> });
    }
    let Some(code) = visit.query.get("code") else {
        let form = view! {
            <form class="stack" method="get" data-plain="">
                <Input label="Code" name="code" hint="As `countersign login` shows it." required=true />
                <button class="primary large">"Continue"</button>
            </form>
        };
        return gate(visit, "Connect a machine", form);
    };
    let login = visit.service.get_login(&visit.caller, &code).await?;
    let fields = view! {
        <p>"Confirm only if you ran " <code>"countersign login"</code> " yourself, and it shows this code."</p>
        <p class="login-code">{login.code}</p>
        <dl class="facts">
            {fact("Machine", view! { <Visible text=login.device /> })}
            {fact("Address", login.address)}
            {fact("Time", view! { <TimeLeft until=login.expires_at.as_millisecond() /> })}
        </dl>
        <p class="hint">"It will be able to register agents of yours. It cannot answer approvals or edit profiles."</p>
        <div class="row">
            <button class="primary large grow" name="confirm" value="true">"Confirm"</button>
            <button class="large grow" name="confirm" value="false">"Refuse"</button>
        </div>
    };
    gate(visit, "Connect a machine", visit.form(Action::AnswerLogin, &code, fields))
}

pub(super) async fn answer_login(visit: &Visit, code: &str) -> Outcome<Done> {
    let confirm = visit.posted.required("confirm")?;
    visit.service.answer_login(&visit.caller, code, LoginAnswer { confirm }).await?;
    Done::go(format!("/connect?confirmed={confirm}"))
}
