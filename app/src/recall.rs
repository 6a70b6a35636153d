//! Typed text that outlasts its field, until it is sent or the tab loads afresh.
//!
//! A text area of a served page asks for this with `data-recall`, whose value is its key.

use std::cell::RefCell;

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTextAreaElement};

use crate::dom;

const FIELD: &str = "textarea[data-recall]";

thread_local! {
    static TEXTS: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

/// Only for the browser: on the server, every visitor would share it.
pub(crate) fn remember(key: &str, text: String) {
    forget(key);
    TEXTS.with_borrow_mut(|texts| texts.push((key.to_owned(), text)));
}

pub(crate) fn recall(key: &str) -> Option<String> {
    TEXTS.with_borrow(|texts| texts.iter().find(|(it, _)| it == key).map(|(_, text)| text.clone()))
}

pub(crate) fn forget(key: &str) {
    TEXTS.with_borrow_mut(|texts| texts.retain(|(it, _)| it != key));
}

pub(crate) fn listen() {
    window_event_listener(ev::input, |event| {
        if let Some(field) = dom::closest(&event, FIELD) {
            remember(&key_of(&field), field.unchecked_ref::<HtmlTextAreaElement>().value());
        }
    });
}

pub(crate) fn fill_fields() {
    for field in dom::find_all(FIELD) {
        let area: &HtmlTextAreaElement = field.unchecked_ref();
        if let Some(text) = recall(&key_of(&field)).filter(|_| area.value().is_empty()) {
            area.set_value(&text);
        }
    }
}

pub(crate) fn forget_field_of(form: &Element) {
    if let Ok(Some(field)) = form.query_selector(FIELD) {
        forget(&key_of(&field));
    }
}

fn key_of(field: &Element) -> String {
    field.get_attribute("data-recall").unwrap_or_default()
}
