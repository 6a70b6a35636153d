//! The Countersign console.
//!
//! The shell, the queue and the profile pages hydrate. Every other page is drawn only on the server
//! (`pages`) and patched into place (`served`), so it works before the WASM loads and adds nothing
//! to its size.
#![recursion_limit = "256"]

mod dom;
mod failure;
mod forms;
mod live;
mod load;
#[cfg(feature = "ssr")]
mod pages;
mod profiles;
mod queue;
mod recall;
mod served;
mod shell;
mod ui;
#[cfg(feature = "ssr")]
mod visit;

pub use failure::Failure;
pub use forms::Action;
use leptos::prelude::*;
use leptos_router::{
    components::{FlatRoutes, Route, Router},
    path,
};
#[cfg(feature = "ssr")]
pub use {
    forms::Reply,
    pages::{Done, perform},
    shell::document::{Document, FirstPaint},
    visit::{Visit, local_url},
};

#[cfg(feature = "ssr")]
use crate::visit::backend;

/// The root of the console.
#[component]
pub fn App() -> impl IntoView {
    leptos_meta::provide_meta_context();
    view! {
        <Router>
            <shell::Shell>
                <FlatRoutes fallback=served::ServedPage>
                    <Route path=path!("/") view=queue::Queue />
                    <Route path=path!("/profiles") view=profiles::ProfileList />
                    <Route path=path!("/new-profile") view=profiles::NewProfile />
                    <Route path=path!("/profiles/:id") view=profiles::ProfileEditor />
                    <Route path=path!("/profiles/:id/versions") view=profiles::ProfileHistory />
                    <Route path=path!("/*page") view=served::ServedPage />
                </FlatRoutes>
            </shell::Shell>
        </Router>
    }
}
