//! Keeps typing from turning into shortcuts when its field goes away under the person's hands.

use std::cell::Cell;

use leptos::{ev, prelude::*};
use web_sys::KeyboardEvent;

use crate::{dom, messages::toast};

const FIELD: &str = "input:not([type=checkbox], [type=radio]), textarea";

thread_local! {
    /// From entering a field until the person themselves leaves it.
    static IS_TYPING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn listen() {
    window_event_listener(ev::focusin, |event| {
        if dom::closest(&event, FIELD).is_some() {
            IS_TYPING.set(true);
        }
    });
    window_event_listener(ev::click, |event| IS_TYPING.set(dom::closest(&event, FIELD).is_some()));
    window_event_listener(ev::submit, |_| IS_TYPING.set(false));
}

pub(super) fn follow_key(event: &KeyboardEvent) {
    let key = event.key();
    if key == "Escape" {
        IS_TYPING.set(false);
    } else if dom::closest(event, FIELD).is_some() {
        IS_TYPING.set(key != "Tab");
    } else if IS_TYPING.get() && key.len() == 1 && dom::find("#calls, .approval").is_some() {
        toast("The field that you were typing in has gone. Press Esc to use shortcuts again.");
    }
}

/// Whether `event` is a plain key press that is not meant for a field or a dialog. The queue's
/// menu leaves its letters to the shortcuts. A closed dialog keeps the focus until the next frame.
pub(crate) fn is_shortcut(event: &KeyboardEvent) -> bool {
    let is_chord = event.ctrl_key() || event.meta_key() || event.alt_key();
    !(is_chord || event.default_prevented() || IS_TYPING.get())
        && [FIELD, "select:not(#queue-agent), dialog[open]"]
            .iter()
            .all(|busy| dom::closest(event, busy).is_none())
}
