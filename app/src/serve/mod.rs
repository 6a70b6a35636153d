//! The console over HTTP: a route for each page, and one for each form.

mod form;
mod page;

use axum::Router;
use form::post;
use http::{header, request::Parts};
use service::Service;

use crate::{
    Action, PageRequest, local_url,
    pages::{
        PAGES, account, agents, approval, erasure, grants, group_profiles, not_found, people,
        profiles, sign_in, start,
    },
    ui::url_part,
};

#[derive(Clone)]
struct Site {
    service: Service,
    /// The path that assets are served under.
    assets: String,
}

/// Every page and form, and a page that says so for any other path. Requests must have passed
/// authentication. The console's files are to be served under the path `assets`.
pub fn router(service: Service, assets: String) -> Router {
    // Making a list of routes is what starts Leptos's executor.
    leptos_axum::generate_route_list(|| ());
    let pages = PAGES
        .iter()
        .fold(Router::new(), |router, &(path, handler)| router.route(path, page::get(handler)))
        .fallback(page::get(not_found))
        .with_state(Site { service: service.clone(), assets });
    let forms = [
        post(Action::SetUp, sign_in::set_up),
        post(Action::SignIn, sign_in::sign_in),
        post(Action::SignOut, sign_in::sign_out),
        post(Action::AnswerLogin, sign_in::answer_login),
        post(Action::Answer, approval::answer),
        post(Action::AnswerSeveral, approval::answer_several),
        post(Action::CancelAll, approval::cancel_all),
        post(Action::SendSample, start::send_sample),
        post(Action::RevokeGrant, grants::revoke),
        post(Action::AddAgent, agents::add),
        post(Action::ChangeAgent, agents::change),
        post(Action::PauseAgent, agents::pause),
        post(Action::PauseAll, agents::pause_all),
        post(Action::ReplaceAgentToken, agents::replace_token),
        post(Action::DeleteAgent, agents::delete),
        post(Action::SetGroupProfiles, group_profiles::save),
        post(Action::AddPerson, people::add),
        post(Action::ChangePerson, people::change),
        post(Action::DeletePerson, people::delete),
        post(Action::ErasePerson, erasure::erase),
        post(Action::ChangePassword, account::change_password),
        post(Action::AddToken, account::add_token),
        post(Action::RevokeToken, account::revoke_token),
        post(Action::DeleteProfiles, profiles::delete_all),
    ];
    let forms = forms.into_iter().fold(Router::new(), Router::merge);
    forms.with_state(form::Pages { service, router: pages.clone() }).merge(pages)
}

/// Whether the console's own script asks, which wants JSON.
fn is_scripted(parts: &Parts) -> bool {
    parts.headers.get(header::ACCEPT).is_some_and(|it| it == "application/json")
}

fn sign_in_url(request: &PageRequest) -> String {
    match local_url(Some(&request.url)) {
        "/" => "/sign-in".to_owned(),
        next => format!("/sign-in?next={}", url_part(next)),
    }
}
