//! Every page, each beside the functions of its forms. They run only on the server.

pub(crate) mod account;
pub(crate) mod agents;
pub(crate) mod approval;
pub(crate) mod call;
mod coverage;
pub(crate) mod erasure;
pub(crate) mod grants;
pub(crate) mod group_profiles;
mod insights;
mod listing;
mod log;
mod page;
mod parts;
pub(crate) mod people;
pub(crate) mod profiles;
pub(crate) mod queue;
mod response;
mod routes;
pub(crate) mod sign_in;
pub(crate) mod start;

use leptos::prelude::*;
use page::Page;
pub(crate) use response::FormResponse;
use response::NoFields;
pub(crate) use routes::{PAGES, PageHandler, not_found};

use crate::{
    Failure, PageRequest,
    rendered_page::RenderedPage,
    ui::{Empty, Visible},
};

type PageResult<T> = Result<T, Failure>;

/// The page that `handler` gives, or one that says why not, with its HTTP status.
pub(crate) async fn render(
    handler: PageHandler,
    request: &PageRequest,
    id: &str,
) -> (RenderedPage, u16) {
    let (status, page) = match handler(request, id).await {
        Ok(page) => (200, page),
        Err(failure) => (failure.status, error_page(failure)),
    };
    (page.render(request), status)
}

fn error_page(failure: Failure) -> Page {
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
