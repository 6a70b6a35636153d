//! The profile pages.

use leptos::prelude::*;

#[component]
pub(crate) fn ProfileList() -> impl IntoView {}

#[component]
pub(crate) fn NewProfile() -> impl IntoView {}

#[component]
pub(crate) fn ProfileEditor() -> impl IntoView {}

#[component]
pub(crate) fn ProfileHistory() -> impl IntoView {}
