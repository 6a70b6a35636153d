//! Short forms of the DOM calls that the console repeats. They work only in the browser.

use std::{cell::RefCell, time::Duration};

use leptos::prelude::{TimeoutHandle, document, request_animation_frame, set_timeout_with_handle};
use wasm_bindgen::JsCast;
use web_sys::{
    Element, Event, HtmlElement, NodeList, ScrollIntoViewOptions, ScrollLogicalPosition,
};

thread_local! {
    static BLOCKED: RefCell<Vec<(Element, TimeoutHandle)>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok().flatten()
}

pub(crate) fn find_all(selector: &str) -> Vec<Element> {
    document().query_selector_all(selector).map(elements).unwrap_or_default()
}

pub(crate) fn find_within(root: &Element, selector: &str) -> Vec<Element> {
    root.query_selector_all(selector).map(elements).unwrap_or_default()
}

fn elements(list: NodeList) -> Vec<Element> {
    (0..list.length()).filter_map(|index| list.item(index)?.dyn_into().ok()).collect()
}

/// The target of `event`, or its nearest ancestor, that matches `selector`.
pub(crate) fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok().flatten()
}

/// Moves the focus to the first match, and says whether there was one.
pub(crate) fn focus(selector: &str) -> bool {
    find(selector).is_some_and(|element| element.unchecked_ref::<HtmlElement>().focus().is_ok())
}

/// Moves the focus to `id`, once what has just changed is rendered.
pub(crate) fn focus_soon(id: impl Into<String>) {
    let id = id.into();
    request_animation_frame(move || _ = focus_id(&id));
}

pub(crate) fn focus_id(id: &str) -> bool {
    let element = document().get_element_by_id(id);
    element.is_some_and(|element| element.unchecked_ref::<HtmlElement>().focus().is_ok())
}

/// Scrolls no further than it must.
pub(crate) fn bring_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// For a state that only the style sheet needs to know.
pub(crate) fn set_class(element: &Element, class: &str, is_on: bool) {
    _ = element.class_list().toggle_with_force(class, is_on);
}

/// Makes the controls in `region` ignore the pointer for as long as a person takes to notice that
/// they have moved, so that a click aimed at one never lands on another.
pub(crate) fn block_clicks_briefly(region: Element) {
    const REACTION_TIME: Duration = Duration::from_millis(700);
    let forget = |region: &Element| {
        BLOCKED.with_borrow_mut(|all| {
            all.extract_if(.., |(it, _)| it == region).for_each(|(_, timer)| timer.clear());
        });
    };
    forget(&region);
    let blocked = region.clone();
    let finish = move || {
        forget(&blocked);
        set_class(&blocked, "settling", false);
    };
    if let Ok(timer) = set_timeout_with_handle(finish, REACTION_TIME) {
        set_class(&region, "settling", true);
        BLOCKED.with_borrow_mut(|all| all.push((region, timer)));
    }
}
