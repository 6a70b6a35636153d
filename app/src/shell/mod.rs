//! The frame around every page, and what all pages share.

#[cfg(feature = "ssr")]
pub(crate) mod document;
mod gestures;
mod messages;
mod notifications;
mod topbar;
mod typing;

use std::rc::Rc;

use api::Role;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
pub(crate) use messages::{set_title, toast};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
pub(crate) use topbar::Brand;
pub(crate) use typing::is_shortcut;

use crate::{
    Failure,
    forms::intercept_forms,
    live::{self, Latest, Topic},
    recall,
    ui::{Notice, Tone, time},
};

/// The person who is signed in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Viewer {
    pub(crate) name: String,
    pub(crate) role: Role,
}

impl Viewer {
    pub(crate) fn is_admin(&self) -> bool {
        self.role == Role::Admin
    }
}

/// What the server tells the browser with the first page.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Opening {
    viewer: Option<Viewer>,
    waiting: u64,
    title: String,
    at: i64,
    /// The path that assets are served under.
    assets: String,
}

/// Goes to a page of the console.
pub(crate) type Navigate = Rc<dyn Fn(&str)>;

/// Who is looking, for hiding what they cannot use. The service does the refusing.
pub(crate) fn viewer() -> Viewer {
    let viewer = use_context::<Opening>().and_then(|opening| opening.viewer);
    viewer.unwrap_or(Viewer { name: String::new(), role: Role::Viewer })
}

/// Where a file of `app/assets` is served.
pub(crate) fn asset_url(name: &str) -> String {
    format!("{}/{name}", use_context::<Opening>().unwrap_or_default().assets)
}

#[server(endpoint = "count_waiting")]
async fn count_waiting() -> Result<u64, Failure> {
    let (service, caller) = crate::backend()?;
    Ok(service.count_pending(&caller).await?.count)
}

#[component]
pub(crate) fn Shell(children: Children) -> impl IntoView {
    let opening = SharedValue::new(|| use_context::<Opening>().unwrap_or_default()).into_inner();
    provide_context(opening.clone());
    let waiting = RwSignal::new(opening.waiting);
    let lost = RwSignal::new(false);
    let title = messages::tab_title(opening.title, waiting);

    let signed_in = opening.viewer.is_some();
    let navigate = use_navigate();
    Effect::new(move || {
        let navigate = navigate.clone();
        let navigate: Navigate = Rc::new(move |url| navigate(url, Default::default()));
        time::keep_current(opening.at);
        gestures::listen();
        typing::listen();
        recall::listen();
        intercept_forms(navigate.clone());
        if signed_in {
            live::connect(lost, move |ids| notifications::announce(ids, navigate.clone()));
        }
        _ = document().document_element().map(|html| html.set_attribute("data-hydrated", ""));
    });
    keep_counted(waiting);

    let warning = || view! { <Notice tone=Tone::Ask>"Connection lost. Trying again…"</Notice> };
    view! {
        {title}
        {opening.viewer.map(|viewer| view! { <topbar::Topbar viewer waiting /> })}
        <div class="offline" role="status">{move || lost.get().then(warning)}</div>
        <main id="main" tabindex="-1">{children()}</main>
        <messages::Toast />
    }
}

fn keep_counted(waiting: RwSignal<u64>) {
    let fetches = Latest::default();
    Effect::new(move |ran_before: Option<()>| {
        Topic::Approval.track();
        if ran_before.is_some() {
            fetches.run(async move {
                if let Ok(count) = count_waiting().await {
                    waiting.set(count);
                }
            });
        }
    });
}
