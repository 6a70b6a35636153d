//! The pages that only the server draws, each beside the actions of its forms.

mod account;
mod agents;
mod approval;
pub(crate) mod call;
mod gate;
mod grants;
mod insights;
mod log;
mod page;
mod parts;
mod people;
mod start;

use leptos::prelude::*;
use page::Page;

use crate::{
    Action, Failure, Reply, Visit,
    served::Drawn,
    ui::{Empty, ErrorBox, Visible},
};

type Outcome<T> = Result<T, Failure>;

pub(crate) struct DrawnPage {
    pub(crate) drawn: Drawn,
    pub(crate) status: u16,
}

/// The page at the visit's path, or one that says why not.
pub(crate) async fn draw(visit: &Visit) -> DrawnPage {
    match route(visit).await {
        Ok(page) => DrawnPage { drawn: page.draw(visit), status: 200 },
        Err(failure) => DrawnPage { status: failure.status, drawn: excuse(failure).draw(visit) },
    }
}

async fn route(visit: &Visit) -> Outcome<Page> {
    let decode = |part| percent_encoding::percent_decode_str(part).decode_utf8_lossy();
    let parts: Vec<_> = visit.path.trim_matches('/').split('/').map(decode).collect();
    match parts.iter().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
        ["setup"] => gate::set_up_page(visit).await,
        ["sign-in"] => gate::sign_in_page(visit).await,
        ["connect"] => gate::connect_page(visit).await,
        ["start"] => start::page(visit).await,
        ["approvals", id] => approval::page(visit, id).await,
        ["grants"] => grants::page(visit).await,
        ["agents"] => agents::list_page(visit).await,
        ["agents", name] => agents::agent_page(visit, name).await,
        ["log"] => log::list_page(visit).await,
        ["log", "audit"] => log::audit_page(visit).await,
        ["log", id] => log::entry_page(visit, id).await,
        ["timeline"] => log::timeline_page(visit).await,
        ["insights"] => insights::page(visit).await,
        ["people"] => people::list_page(visit).await,
        ["people", name] => people::person_page(visit, name).await,
        ["account"] => account::page(visit).await,
        _ => Err(Failure::new(404, "not_found", "There is no page at this address.")),
    }
}

fn excuse(failure: Failure) -> Page {
    let title = match failure.status {
        404 => "Not found",
        401 | 403 => "Not yours to see",
        ..500 => "That did not work",
        _ => "Something went wrong",
    };
    Page::new(title).narrow().headless().body(view! {
        <h1 class="sr-only">{title}</h1>
        <div class="card">
            <Empty title>
                <p><Visible text=failure.message /></p>
                <div class="row"><a class="button" href="/" rel="external">"Go to the queue"</a></div>
            </Empty>
        </div>
    })
}

/// How a form's action ended.
pub struct Done {
    /// What the browser should do.
    pub reply: Reply,
    /// A `Set-Cookie` value.
    pub cookie: Option<String>,
    /// The HTTP status, for a reply that is a whole page.
    pub status: u16,
}

impl From<Reply> for Done {
    fn from(reply: Reply) -> Self {
        Self { reply, cookie: None, status: 200 }
    }
}

impl From<Failure> for Done {
    fn from(failure: Failure) -> Self {
        let html = view! { <ErrorBox message=failure.message /> }.to_html();
        Self { reply: Reply::Refused(html), cookie: None, status: failure.status }
    }
}

impl Done {
    fn notice(text: impl Into<String>) -> Outcome<Self> {
        Ok(Reply::Notice(text.into()).into())
    }

    fn go(url: impl Into<String>) -> Outcome<Self> {
        Ok(Reply::Go(url.into()).into())
    }

    fn reveal(secret: impl IntoView) -> Outcome<Self> {
        Ok(Reply::Reveal(secret.to_html()).into())
    }
}

/// Does what the posted form asks.
pub async fn perform(visit: &Visit) -> Done {
    let name = visit.posted.exact("_do");
    let Some(action) = Action::ALL.iter().find(|action| Some(action.name()) == name) else {
        return Failure::new(400, "invalid_request", "The form names no action.").into();
    };
    let target = &visit.posted.text("target");
    let outcome = match action {
        Action::SetUp => gate::set_up(visit).await,
        Action::SignIn => gate::sign_in(visit).await,
        Action::SignOut => gate::sign_out(visit).await,
        Action::AnswerLogin => gate::answer_login(visit, target).await,
        Action::Answer => approval::answer(visit, target).await,
        Action::AnswerSeveral => approval::answer_several(visit).await,
        Action::CancelAll => approval::cancel_all(visit).await,
        Action::SendSample => start::send_sample(visit).await,
        Action::RevokeGrant => grants::revoke(visit, target).await,
        Action::AddAgent => agents::add(visit).await,
        Action::ChangeAgent => agents::change(visit, target).await,
        Action::PauseAgent => agents::pause(visit, target).await,
        Action::PauseAll => agents::pause_all(visit).await,
        Action::ReplaceAgentToken => agents::replace_token(visit, target).await,
        Action::DeleteAgent => agents::delete(visit, target).await,
        Action::AddPerson => people::add(visit).await,
        Action::ChangePerson => people::change(visit, target).await,
        Action::DeletePerson => people::delete(visit, target).await,
        Action::ChangePassword => account::change_password(visit).await,
        Action::AddToken => account::add_token(visit).await,
        Action::RevokeToken => account::revoke_token(visit, target).await,
    };
    outcome.unwrap_or_else(Done::from)
}
