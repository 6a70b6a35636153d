//! Erasing a person, whose account may be gone already.

use leptos::prelude::*;
use serde::Deserialize;

use super::{FormResponse, PageResult, parts::padded_card};
use crate::{
    Action, PageRequest,
    request::Trimmed,
    ui::{Input, Submit, counted},
};

const EFFECT: &str = "This deletes their account and their agents, and takes their prompts, \
    payloads and name out of the log. It cannot be undone, so first hand over any agent that \
    others need.";

/// The name is typed, and not chosen from a list, so that no slip erases anybody.
pub(super) fn card(request: &PageRequest) -> AnyView {
    let fields = view! {
        <p class="muted">{EFFECT}</p>
        <div class="fields">
            <Input label="Who to erase" name="person" required=true autocomplete="off" hint="The name of their account, even if it has been deleted." />
        </div>
        <div class="row"><Submit class="danger">"Erase for good"</Submit></div>
    };
    padded_card("Erase a person", request.form(Action::ErasePerson, "", fields))
}

#[derive(Deserialize)]
pub(crate) struct ErasureForm {
    #[serde(default)]
    person: Trimmed,
}

pub(crate) async fn erase(request: &PageRequest, form: ErasureForm) -> PageResult<FormResponse> {
    let erasure = request.service.erase_person(&request.caller, &form.person.0).await?;
    let (agents, pseudonym) = (counted(erasure.agents, "agent"), erasure.pseudonym);
    FormResponse::notice(format!("Erased, with {agents}. The log now calls them {pseudonym}."))
}
