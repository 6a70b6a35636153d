//! The form editor: rules as sentences, and a form for any one of them or of the tests.

mod access;
mod classes;
mod commands;
mod conditions;
mod during;
mod faults;
mod fields;
mod list;
mod model;
mod open;
mod rule;
mod settings;
mod test;

use leptos::prelude::*;
use list::RuleList;
use open::OpenForm;
use serde_json::Value;

use super::{draft::Draft, tests_panel::TESTS_ID};
use crate::dom::focus_soon;

/// What a form is open on.
#[derive(Clone)]
enum Subject {
    Settings(Value),
    Rule(u32, Value),
    /// It will have this index.
    NewRule(u32),
    Test(u32, Value),
}

#[component]
pub(super) fn FormPane(draft: Draft) -> AnyView {
    let open = RwSignal::new(None::<Subject>);
    // The element to focus once the list has caught up with the draft.
    let next_focus = RwSignal::new(String::new());
    Effect::new(move || {
        draft.interrupted.track();
        if open.read_untracked().is_some() {
            open.set(None);
        }
    });
    Effect::new(move || {
        if let Some(row) = draft.wanted_test.get() {
            draft.wanted_test.set(None);
            draft.drop_idle_checkpoint();
            draft.checkpoint();
            open.set(Some(Subject::Test(row.index, row.test)));
        }
    });
    Effect::new(move || {
        if !draft.is_busy.get() && !next_focus.read().is_empty() {
            focus_soon(next_focus.get_untracked());
            next_focus.set(String::new());
        }
    });

    let close = move |is_kept: bool| {
        next_focus.set(match open.get_untracked() {
            Some(Subject::NewRule(index)) if is_kept => list::button_id("edit", index),
            Some(Subject::Rule(index, _)) => list::button_id("edit", index),
            Some(Subject::Settings(_)) => "settings".to_owned(),
            Some(Subject::Test(..)) => TESTS_ID.to_owned(),
            _ => "add-rule".to_owned(),
        });
        open.set(None);
        if !is_kept || draft.is_at_checkpoint() && !draft.is_busy.get_untracked() {
            draft.revert();
        }
    };
    let shown = move || match open.get() {
        Some(subject) => view! { <OpenForm draft subject on_close=close /> }.into_any(),
        None => view! { <RuleList draft open next_focus /> }.into_any(),
    };
    shown.into_any()
}
