//! The keys that controls declare in `aria-keyshortcuts`, and closing popovers.
//!
//! A control's key moves the focus there, and presses a button if it is also the next key.

use std::cell::RefCell;

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::typing;
use crate::dom;

const HAS_KEY: &str = "[aria-keyshortcuts]";

thread_local! {
    /// The button that the last key moved to.
    static ARMED: RefCell<Option<Element>> = const { RefCell::new(None) };
}

pub(super) fn listen() {
    window_event_listener(ev::click, |event| {
        close_popovers(dom::closest(&event, "details.confirm"));
        if dom::closest(&event, "details.confirm > summary").is_some() {
            // It opens after the click, and perhaps below the screen.
            request_animation_frame(|| {
                dom::find("details.confirm[open] > .popover").iter().for_each(dom::bring_into_view)
            });
        }
    });
    window_event_listener(ev::keydown, on_key);
}

fn on_key(event: KeyboardEvent) {
    // Autofill sends key events that have no key.
    if !event.is_instance_of::<KeyboardEvent>() || event.repeat() {
        return;
    }
    typing::follow_key(&event);
    let key = event.key();
    let armed = disarm(&event);
    if key == "Escape" {
        dom::focus("details.confirm[open] > summary");
        close_popovers(None);
        _ = dom::closest(&event, HAS_KEY).map(|it| it.unchecked_into::<HtmlElement>().blur());
    } else if key == "Enter" && (event.ctrl_key() || event.meta_key()) {
        // Only from the note, and not from a field that is there for accepting.
        let note = dom::closest(&event, ".answers > textarea");
        if let Some(button) = note.and_then(|_| control_for("Control+Enter")) {
            button.unchecked_ref::<HtmlElement>().click();
        }
    } else if typing::is_shortcut(&event) {
        let Some(element) = control_for(&key) else { return };
        event.prevent_default();
        let control: &HtmlElement = element.unchecked_ref();
        if armed.as_ref() == Some(&element) {
            control.click();
        } else if control.focus().is_ok() && element.tag_name() == "BUTTON" {
            set_armed(Some(element));
        }
    }
}

fn control_for(key: &str) -> Option<Element> {
    dom::find_all(HAS_KEY).into_iter().find(|control| has_key(control, key))
}

fn has_key(control: &Element, key: &str) -> bool {
    control.get_attribute("aria-keyshortcuts").as_deref() == Some(key)
}

/// Gives the button that was armed before.
fn set_armed(button: Option<Element>) -> Option<Element> {
    _ = document().body().map(|body| dom::set_class(&body, "armed", button.is_some()));
    ARMED.replace(button)
}

/// Gives the button that the last key moved to, if this key is the same. Any other key leaves it.
fn disarm(event: &KeyboardEvent) -> Option<Element> {
    let button = set_armed(None)?;
    if button.matches("button:focus:not([inert] *)") != Ok(true) {
        return None;
    }
    let key = event.key();
    if has_key(&button, &key) {
        return Some(button);
    }
    if key == " " || key == "Enter" {
        event.prevent_default();
    }
    _ = button.unchecked_ref::<HtmlElement>().blur();
    None
}

fn close_popovers(except: Option<Element>) {
    for popover in dom::find_all("details.confirm[open]") {
        if Some(&popover) != except.as_ref() {
            _ = popover.remove_attribute("open");
        }
    }
}
