//! One call in the list.

use leptos::prelude::*;
use web_sys::MouseEvent;

use super::{
    has_panel,
    state::{QueueState, row_id},
};
use crate::{
    forms::is_edited,
    props::Row,
    ui::{Badge, MarkedLine, Quoting, TimeLeft, Tone, Visible, spell_out},
};

#[component]
pub(super) fn CallRow(state: QueueState, row: Row) -> impl IntoView {
    let (id, key) = (StoredValue::new(row.id.clone()), StoredValue::new(row.key()));
    let waiting = Memo::new(move |_| state.is_waiting(&id.read_value()));
    let selected = move || state.selected.read().as_ref() == Some(&*id.read_value());
    let open = move |event: MouseEvent| {
        let elsewhere = event.ctrl_key() || event.meta_key() || event.shift_key();
        if has_panel() && !elsewhere {
            event.prevent_default();
            state.selected.set(Some(id.get_value()));
        }
    };
    let status = move || match waiting.get() {
        true => view! { <TimeLeft until=row.expires_at /> }.into_any(),
        false => view! { <Badge tone=Tone::Neutral label="settled" /> }.into_any(),
    };
    view! {
        <li id=row_id(&row.id) class:settled=move || !waiting.get()>
            <label class="tick needs-wasm">
                <input
                    type="checkbox"
                    aria-label=format!("Select {}", spell_out(&row.text))
                    disabled=move || !(row.can_answer && waiting.get() && state.is_current())
                    prop:checked=move || state.ticked.read().contains(&key.read_value())
                    on:change=move |_| state.toggle(key.get_value())
                />
            </label>
            <a
                href=format!("/approvals/{}", row.id)
                aria-current=move || selected().then_some("true")
                on:click=open
            >
                <span class="who">
                    <strong class="truncate">{row.agent}</strong>
                    <span class="truncate muted"><Visible text=row.tool /></span>
                    <span class="call-status">{status}</span>
                </span>
                <code class="call"><MarkedLine text=row.text marks=row.marks /></code>
                {row.says.map(|message| view! { <span class="says truncate"><Quoting message /></span> })}
                <span class="why">
                    <span class="truncate"><Quoting message=row.reason /></span>
                    <span class="tag" hidden=move || !(waiting.get() && is_edited(&id.read_value()))>"edited"</span>
                    {row.progress.map(|progress| view! { <span class="tag">{progress}</span> })}
                </span>
            </a>
        </li>
    }
}
