//! The HTML document that answers a browser's first request.

use leptos::prelude::*;
use leptos_meta::MetaTags;

use super::{Opening, asset_url};
use crate::{App, Visit, pages, queue, served::Drawn, ui::time};

/// All that the first page shows, fetched before it is drawn so that nothing waits for a script.
#[derive(Clone)]
pub struct FirstPaint {
    opening: Opening,
    page: Option<Drawn>,
    queue: Option<queue::Listing>,
    status: u16,
}

impl FirstPaint {
    /// Fetches what `visit` asks for. Assets are served under the path `assets`.
    pub async fn fetch(visit: &Visit, assets: String) -> Self {
        let viewer = visit.viewer();
        let waiting = visit.service.count_pending(&visit.caller).await.map_or(0, |it| it.count);
        let opening = Opening { viewer, waiting, title: String::new(), at: time::now(), assets };
        let mut first = Self { opening, page: None, queue: None, status: 200 };
        match visit.path.split('/').collect::<Vec<_>>()[..] {
            ["", ""] => first.queue = queue::first_listing(visit).await.ok(),
            ["", "new-profile" | "profiles"]
            | ["", "profiles", _]
            | ["", "profiles", _, "versions"] => {}
            _ => {
                let page = pages::draw(visit).await;
                first.status = page.status;
                first.opening.title.clone_from(&page.drawn.title);
                first.page = Some(page.drawn);
            }
        }
        first
    }

    /// The HTTP status of the page.
    pub fn status(&self) -> u16 {
        self.status
    }
}

/// The whole document.
#[component]
pub fn Document(
    /// What it shows.
    first: FirstPaint,
) -> impl IntoView {
    provide_context(first.opening);
    provide_context(first.page.unwrap_or_default());
    if let Some(listing) = first.queue {
        provide_context(listing);
    }
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href=asset_url("favicon.svg") />
                <link rel="stylesheet" href=asset_url("countersign.css") />
                <script type="module" src=asset_url("start.js")></script>
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
