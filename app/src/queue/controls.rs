//! The queue's filters, and what acts on more than one call.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlFormElement, HtmlInputElement, HtmlSelectElement, KeyboardEvent};

use super::state::QueueState;
use crate::{
    dom,
    forms::{Action, PlainForm, is_edited, on_reply, reset_sent_forms},
    ui::{Button, Confirm, Submit, counted},
};

#[component]
pub(super) fn Filters(state: QueueState) -> impl IntoView {
    let query = use_location().query;
    let given = move |name: &str| query.read().get(name).unwrap_or_default();
    let agents = Memo::new(move |_| state.listing.read().agents.clone());
    let options = move || {
        let chosen = given("agent");
        let mut names = agents.get();
        if !chosen.is_empty() && !names.contains(&chosen) {
            names.push(chosen.clone());
        }
        let option =
            |name: String| view! { <option selected={name == chosen}>{name.clone()}</option> };
        names.into_iter().map(option).collect::<Vec<_>>()
    };
    // A choice takes the focus off the menu, unless an arrow key is only stepping through it.
    let is_stepping = StoredValue::new(false);
    let note_key = move |event: KeyboardEvent| {
        is_stepping.set_value(event.key().starts_with("Arrow") && !event.alt_key());
    };
    let leave = move |event: Event| {
        if !is_stepping.get_value() {
            _ = event_target::<HtmlSelectElement>(&event).blur();
        }
    };
    // The menu would jump to the agent whose name starts with a shortcut's letter.
    let ignore_letter = |event: KeyboardEvent| {
        if !matches!(event.key().as_str(), " " | "Enter") {
            event.prevent_default();
        }
    };
    // What was typed or chosen outlasts the attributes, so a new address has to replace it.
    Effect::new(move |ran_before: Option<()>| {
        let (text, agent) = (given("q"), given("agent"));
        let fields = dom::find(".queue-filters [name=q]").zip(dom::find(".queue-filters select"));
        if let Some((search, agents)) = fields.filter(|_| ran_before.is_some()) {
            search.unchecked_ref::<HtmlInputElement>().set_value(&text);
            agents.unchecked_ref::<HtmlSelectElement>().set_value(&agent);
        }
    });
    let all_ticked = move || {
        let ticked = state.ticked.read().len();
        ticked > 0 && ticked == state.answerable().len()
    };
    let tick_all =
        move |_| state.ticked.set(if all_ticked() { Vec::new() } else { state.answerable() });
    view! {
        <form class="queue-filters" method="get" role="search">
            <label class="tick needs-wasm">
                <input type="checkbox" aria-label="Select all shown" disabled=move || !state.is_current() prop:checked=all_ticked on:change=tick_all />
            </label>
            <input type="search" name="q" aria-label="Search" placeholder="Search" aria-keyshortcuts="/" value=move || given("q") />
            <select
                id="queue-agent"
                name="agent"
                aria-label="Agent"
                on:keydown=note_key
                on:keyup=move |_| is_stepping.set_value(false)
                on:keypress=ignore_letter
                on:change=leave
            >
                <option value="">"All agents"</option>
                {options}
            </select>
        </form>
    }
}

/// Floats over the list while calls are ticked.
#[component]
pub(super) fn AnswerSeveral(state: QueueState) -> impl IntoView {
    let calls = move || counted(state.ticked.read().len() as u64, "call");
    let edited = move || {
        let rows = state.rows.read();
        let ids = rows.iter().map(|row| row.id.as_str());
        ids.filter(|id| is_edited(id)).collect::<Vec<_>>().join(" ")
    };
    // A note is for one batch, which ends when it is answered or nothing is ticked.
    Effect::new(move || {
        on_reply();
        reset_sent_forms();
        let is_empty = state.ticked.read().is_empty();
        if let Some(form) = dom::find(".several form").filter(|_| is_empty) {
            form.unchecked_ref::<HtmlFormElement>().reset();
        }
    });
    view! {
        <section class="several card" aria-label="Selected calls" hidden=move || state.ticked.read().is_empty() || !state.is_current()>
            <PlainForm action=Action::AnswerSeveral>
                <input type="hidden" name="calls" value=move || state.ticked.read().join(" ") />
                <input type="hidden" name="edited" value=edited />
                <textarea name="note" rows="1" aria-label="Note for the selected calls" placeholder="Note for the agents (optional)"></textarea>
                <div class="row">
                    <Submit class="primary" name="answer" value="accept">"Accept " {calls}</Submit>
                    <Submit class="danger" name="answer" value="decline">"Decline " {calls}</Submit>
                    <Button class="quiet" on_click=move || state.ticked.set(Vec::new())>"Clear"</Button>
                </div>
            </PlainForm>
        </section>
    }
}

/// Cancels everything, or everything of the agent that the list is filtered by.
#[component]
pub(super) fn CancelAll(only_own: bool) -> impl IntoView {
    let query = use_location().query;
    let agent = move || query.read().get("agent").unwrap_or_default();
    let label = move || match agent().as_str() {
        "" if only_own => "Cancel every call of my agents".to_owned(),
        "" => "Cancel every waiting call".to_owned(),
        agent => format!("Cancel every call of {agent}"),
    };
    view! {
        <Confirm label="Cancel all" question="Each call is denied, also those that a search hides.">
            <PlainForm action=Action::CancelAll>
                <input type="hidden" name="agent" value=agent />
                <Submit class="danger"><span class="truncate">{label}</span></Submit>
            </PlainForm>
        </Confirm>
    }
}
