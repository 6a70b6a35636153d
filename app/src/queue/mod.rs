//! The queue: the calls that wait for a person, with the chosen one open beside them.

mod controls;
mod keys;
mod position;
mod row;
mod state;

use api::Role;
use controls::{AnswerSeveral, CancelAll, Filters};
use leptos::prelude::*;
use leptos_router::hooks::use_location;
pub(crate) use position::QueuePosition;
use row::CallRow;
use state::QueueState;

use crate::{
    context::viewer,
    dom,
    forms::{Action, PlainForm},
    props::Listing,
    server_page::keep_rendered,
    ui::{Button, Empty, ErrorBox, PageHeader, Submit, grouped},
};

#[component]
pub(crate) fn Queue(first: Listing) -> impl IntoView {
    let state = QueueState::follow(first, use_location().search);
    keys::listen(state);
    let panel =
        Memo::new(move |_| state.selected.get().map(|id| format!("/approvals/{id}?panel=1")));
    keep_rendered("#panel", panel, RwSignal::new(None));

    let idle = Memo::new(move |_| state.listing.read().total == 0 && state.rows.read().is_empty());
    let only_own = viewer().role == Role::Member;
    let may_cancel = viewer().role != Role::Viewer;
    view! {
        <div class="page wide">
            <PageHeader title="Queue">
                <Button class="quiet needs-wasm wide-only" on_click=keys::show_help>
                    "Shortcuts" <kbd aria-hidden="true">"?"</kbd>
                </Button>
                <div hidden=move || idle.get() || !may_cancel><CancelAll only_own /></div>
            </PageHeader>
            <div class="card" hidden=move || !idle.get()><Idle state /></div>
            <div class="queue" hidden=move || idle.get()>
                <div class="stack tight">
                    <CallList state />
                    <AnswerSeveral state />
                </div>
                <section class="queue-panel" aria-label="Selected call">
                    <div id="panel"></div>
                    <div class="card placeholder" hidden=move || state.selected.read().is_some()>
                        <Empty title="Choose a call to review it">
                            <p><kbd>"j"</kbd>" and "<kbd>"k"</kbd>" move, "<kbd>"a"</kbd>" twice accepts, "<kbd>"d"</kbd>" declines."</p>
                        </Empty>
                    </div>
                </section>
            </div>
            <keys::Help />
        </div>
    }
}

#[component]
fn CallList(state: QueueState) -> impl IntoView {
    let tally = move || {
        state.listing.with(|listing| match listing.rows.len() as u64 {
            shown if shown == listing.total => format!("{} waiting, oldest first", grouped(shown)),
            0 => format!("None of the {} waiting matches", grouped(listing.total)),
            shown => format!("{} of {} waiting", grouped(shown), grouped(listing.total)),
        })
    };
    view! {
        <div class="card">
            <Filters state />
            <ul id="calls" class="bare" aria-label="Waiting calls" aria-busy=move || (!state.is_current()).to_string()>
                <For
                    each=move || state.rows.get()
                    key=|row| format!("{}{:?}{}", row.key(), row.progress, row.can_answer)
                    children=move |row| view! { <CallRow state row /> }
                />
            </ul>
            <footer class="row spread muted small">
                <span hidden=move || state.failure.read().is_some()>{tally}</span>
                {move || state.failure.get().map(|why| view! { <ErrorBox message=format!("The calls could not be listed. {why}") /> })}
                <span hidden=move || !state.can_show_more()>
                    <Button class="small needs-wasm" on_click=move || state.show_more()>"Show more"</Button>
                </span>
            </footer>
        </div>
    }
}

#[component]
fn Idle(state: QueueState) -> impl IntoView {
    let (is_admin, is_viewer) = (viewer().is_admin(), viewer().role == Role::Viewer);
    let connected = move || !state.listing.read().agents.is_empty();
    view! {
        <Empty title="Nothing is waiting">
            <p>"When a profile says to ask, the call appears here at once."</p>
            <div class="row">
                <div hidden=move || connected() || !is_admin>
                    <PlainForm action=Action::SendSample><Submit class="primary">"Send a sample call"</Submit></PlainForm>
                </div>
                <a class="button" href="/start" hidden=is_viewer>"Connect an agent"</a>
                <a class="button" href="/log">"See past decisions"</a>
            </div>
        </Empty>
    }
}

/// False on a narrow screen, where a call opens as a page of its own.
fn has_panel() -> bool {
    dom::find(".queue-panel").is_some_and(|panel| panel.client_width() > 0)
}
