//! A profile's page: the draft as a form or as source, with the simulator and the tests beside it.

use leptos::prelude::*;
use leptos_router::hooks::use_location;

use super::{
    actions::{Actions, own_url},
    advice::Advice,
    draft::{Draft, Pane},
    form::FormPane,
    merging::{NewerStarter, NewerVersion},
    remedy::Remedy,
    review::Review,
    simulator::{Simulator, SimulatorCard},
    source::{Mistakes, Source},
    tests_panel::{TESTS_ID, TestsCard},
};
use crate::{
    dom::focus_soon,
    live::Topic,
    navigation::go_to,
    props::{OpenedProfile, Proposal, Version, profile_url},
    ui::{Button, LastError, Notice, PageHeader, Tone},
};

const PANES: [(Pane, &str); 3] =
    [(Pane::Form, "Form"), (Pane::Source, "Source"), (Pane::Advice, "Suggestions")];

#[component]
pub(crate) fn ProfileEditor(opened: OpenedProfile) -> AnyView {
    let draft = Draft::new(opened);
    let simulator = Simulator::new(draft);
    let query = use_location().query;

    // Set in an effect, after the stored draft is taken up.
    let wants_review = RwSignal::new(false);
    let is_reviewing = Memo::new(move |_| wants_review.get());
    Effect::new(move || {
        let query = query.get();
        wants_review.set(draft.can_edit && query.get("review").is_some());
        untrack(|| {
            _ = query.get("rule").map(|name| draft.show_rule(name));
            _ = query.get("tests").map(|_| focus_soon(TESTS_ID));
            let line = query.get("line").and_then(|line| line.parse().ok());
            _ = line.map(|line| draft.show_line(line, 1));
        });
    });
    Effect::new(move |ran_before: Option<()>| {
        Topic::Profile.track();
        if ran_before.is_some() && draft.fixed.is_none() {
            draft.refresh();
        }
    });

    let fixed = draft.fixed.map(|number| {
        view! {
            <Notice tone=Tone::Neutral>
                {format!("This is version {number}, to read and simulate. Any profile that it includes is as it stands today. ")}
                <a href=profile_url(&draft.id())>"Open the current profile"</a>
            </Notice>
        }
    });
    view! {
        <div class="page wide">
            <div class="stack tight">
                <a class="crumb" href="/profiles">"Profiles"</a>
                <PageHeader title=draft.id()>{move || (!is_reviewing.get()).then(|| view! { <Actions draft /> })}</PageHeader>
            </div>
            <LastError message=draft.failure />
            {fixed}
            <Remedy draft />
            <NewerVersion draft />
            {move || (!is_reviewing.get()).then(|| view! { <NewerStarter draft /> })}
            {move || is_reviewing.get().then(|| view! { <DraftReview draft /> })}
            <div class="editor-layout" hidden=move || is_reviewing.get()>
                <Panes draft />
                <div class="stack"><SimulatorCard simulator /><TestsCard draft simulator /></div>
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn DraftReview(draft: Draft) -> AnyView {
    let on_end = Callback::new(move |published: Option<Version>| {
        match published {
            Some(version) => draft.rebase(version),
            None => draft.refresh(),
        }
        go_to(&own_url(draft, ""));
        focus_soon("review");
    });
    // A form's last keystroke may still be on its way into the text.
    let is_settled =
        Memo::new(move |was: Option<&bool>| was == Some(&true) || !draft.is_busy.get());
    let review = move || {
        is_settled.get().then(|| {
            draft.text.track();
            let proposal = Proposal {
                id: draft.id(),
                text: draft.source(),
                restored: None,
                base: draft.base.read_untracked().number,
                note: String::new(),
                back: own_url(draft, ""),
            };
            view! { <Review proposal on_end /> }
        })
    };
    review.into_any()
}

#[component]
fn Panes(draft: Draft) -> AnyView {
    let pane = Memo::new(move |_| draft.pane.get());
    let tab = move |(own, name): (Pane, &'static str)| {
        view! { <Button pressed={pane.get() == own} on_click=move || draft.pane.set(own)>{name}</Button> }
    };
    let can_undo = Memo::new(move |_| !draft.undo_stack.read().is_empty());
    let can_redo = Memo::new(move |_| !draft.redo_stack.read().is_empty());
    let can_discard = Memo::new(move |_| draft.is_changed() && draft.base.read().number > 0);
    let discard = move || {
        draft.replace(&draft.base.get_untracked().text);
        focus_soon("undo");
    };
    let is_barred = !draft.can_edit && draft.fixed.is_none();
    let shown = move || match pane.get() {
        Pane::Form => view! { <FormPane draft /> }.into_any(),
        Pane::Source => view! { <Source draft /> }.into_any(),
        Pane::Advice => view! { <Advice draft /> }.into_any(),
    };
    view! {
        <section class="card panes" aria-label="Editor">
            <header class="needs-wasm">
                <h2 class="sr-only">"Editor"</h2>
                <div class="segmented">{move || Vec::from(PANES.map(tab))}</div>
                <div class="row">
                    <div class="row history-buttons" hidden=move || !(can_undo.get() || can_redo.get() || can_discard.get())>
                        {step_button("Undo", "undo", can_undo, Callback::new(move |()| draft.undo()))}
                        {step_button("Redo", "redo", can_redo, Callback::new(move |()| draft.redo()))}
                        {step_button("Discard draft", "discard", can_discard, Callback::new(move |()| discard()))}
                    </div>
                    {is_barred.then(|| view! { <span class="muted small">"Only admins can edit"</span> })}
                </div>
            </header>
            {shown}
            <Mistakes draft />
        </section>
    }
    .into_any()
}

/// It keeps its room while it has nothing to do, so that a second click never lands on its neighbour.
fn step_button(
    name: &'static str,
    id: &'static str,
    is_offered: Memo<bool>,
    on_click: Callback<()>,
) -> AnyView {
    let class = move || if is_offered.try_get() == Some(true) { "" } else { "idle" };
    view! { <span class=class><Button class="quiet small" id on_click>{name}</Button></span> }
        .into_any()
}
