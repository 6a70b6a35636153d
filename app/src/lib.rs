//! The Countersign console.
#![recursion_limit = "256"]

use leptos::prelude::*;

/// The root of the console.
#[component]
pub fn App() -> impl IntoView {
    view! { <h1>"Countersign"</h1> }
}
