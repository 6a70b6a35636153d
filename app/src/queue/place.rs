//! Where the reviewer was in the queue, so that coming back finds it as they left it.

use std::cell::RefCell;

use leptos::{ev, prelude::*};

use super::state::QueueState;

#[derive(Default)]
struct Place {
    search: String,
    limit: u32,
    selected: Option<String>,
    scroll: f64,
}

thread_local! {
    static LAST: RefCell<Place> = RefCell::default();
}

/// Returns to the last place if the filters are the same, and notes each move from there.
pub(super) fn keep(state: QueueState, search: Memo<String>) {
    let pending = StoredValue::new(None::<Place>);
    Effect::new(move || {
        let last = LAST.take();
        if last.limit > 0 && last.search == search.get_untracked() {
            state.limit.set(last.limit);
            pending.set_value(Some(last));
        }
        let listener = window_event_listener(ev::scroll, move |_| note(state, search));
        on_cleanup(move || listener.remove());
    });
    Effect::new(move || {
        state.selected.track();
        if state.listing.read().is_none() {
            return;
        }
        if let Some(Place { selected, scroll, .. }) =
            pending.try_update_value(Option::take).flatten()
        {
            state.selected.set(selected.filter(|id| state.is_waiting(id)));
            request_animation_frame(move || window().scroll_to_with_x_and_y(0.0, scroll));
        }
        note(state, search);
    });
}

fn note(state: QueueState, search: Memo<String>) {
    // Leaving scrolls to the top, after the address has changed.
    if window().location().pathname().is_ok_and(|path| path == "/") {
        LAST.set(Place {
            search: search.get_untracked(),
            limit: state.limit.get_untracked(),
            selected: state.selected.get_untracked(),
            scroll: window().scroll_y().unwrap_or_default(),
        });
    }
}
