//! A textarea counts UTF-16 units; the engine counts bytes.

use std::ops::Range;

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlElement, HtmlTextAreaElement};

/// The selected bytes of `text`, which is the textarea's value.
pub(super) fn selection(area: &HtmlTextAreaElement, text: &str) -> Range<usize> {
    let byte = |units: Option<u32>| {
        let mut left = units.unwrap_or(0) as usize;
        if text.is_ascii() {
            return left.min(text.len());
        }
        let is_reached =
            |c: char| left.checked_sub(c.len_utf16()).map(|rest| left = rest).is_none();
        text.find(is_reached).unwrap_or(text.len())
    };
    byte(area.selection_start().ok().flatten())..byte(area.selection_end().ok().flatten())
}

pub(super) fn select(area: &HtmlTextAreaElement, text: &str, bytes: Range<usize>) {
    let units = |end: usize| text.get(..end).unwrap_or(text).encode_utf16().count() as u32;
    _ = area.set_selection_range(units(bytes.start), units(bytes.end));
}

/// Lines and columns count from 1.
pub(super) fn move_to(area: &HtmlTextAreaElement, line: u32, column: u32) {
    let text = area.value();
    let lines = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    let start: usize = lines.map(str::len).sum();
    let before = text[start..].chars().take(column.saturating_sub(1) as usize);
    let at = start + before.map(char::len_utf8).sum::<usize>();
    select(area, &text, at..at);
}

/// Puts in another text, with the caret where that first differs.
pub(super) fn replace_value(area: &HtmlTextAreaElement, text: &str) {
    let old = area.value();
    if old != text {
        let alike = old.chars().zip(text.chars()).take_while(|(old, new)| old == new);
        let at = alike.map(|(same, _)| same.len_utf8()).sum();
        area.set_value(text);
        select(area, text, at..at);
    }
}

/// Types `text` over the selection. No newer API keeps the browser's undo history.
pub(super) fn type_in(text: &str) {
    let document: HtmlDocument = document().unchecked_into();
    _ = document.exec_command_with_show_ui_and_value("insertText", false, text);
}

/// Sets CSS variables, in pixels, for the textarea and what lies around it.
pub(super) fn set_lengths(area: &HtmlTextAreaElement, lengths: &[(&str, i32)]) {
    for (name, pixels) in lengths {
        set_variable(area, name, &format!("{pixels}px"));
    }
}

pub(super) fn set_variable(area: &HtmlTextAreaElement, name: &str, value: &str) {
    if let Some(frame) = area.parent_element() {
        _ = HtmlElement::style(frame.unchecked_ref()).set_property(name, value);
    }
}
