//! Once the WASM has loaded, sends the plain forms without leaving the page.

use std::{cell::RefCell, sync::LazyLock};

use leptos::{ev, prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlFormElement, SubmitEvent};

use super::{FormReply, drafts};
use crate::{
    dom,
    fetch::{encode, fetch},
    messages::toast,
    navigation::go_to,
};

thread_local! {
    /// Forms that were dealt with, and still hold what was typed.
    static SENT: RefCell<Vec<HtmlFormElement>> = const { RefCell::new(Vec::new()) };
}

static REPLIES: LazyLock<ArcTrigger> = LazyLock::new(ArcTrigger::new);

/// Makes the running effect run again whenever a form has changed something.
pub(crate) fn on_reply() {
    REPLIES.track();
}

/// Left until their page is fetched again, so that the values from before never show.
pub(crate) fn reset_sent_forms() {
    for form in SENT.take() {
        drafts::forget(&form);
        form.reset();
    }
}

pub(crate) fn intercept_forms() {
    drafts::listen();
    window_event_listener(ev::submit, move |event: SubmitEvent| {
        let Some(form) = dom::closest(&event, "form:is([method=get], [method=post])") else {
            return;
        };
        event.prevent_default();
        let form: HtmlFormElement = form.unchecked_into();
        let fields = encode(&form, event.submitter());
        if form.get_attribute("method").as_deref() == Some("get") {
            let given: Vec<_> = fields.split('&').filter(|pair| !pair.ends_with('=')).collect();
            let path = window().location().pathname().unwrap_or_default();
            go_to(format!("{path}?{}", given.join("&")).trim_end_matches('?'));
        } else if !form.has_attribute("aria-busy") {
            spawn_local(send(form, fields));
        }
    });
    // A filter takes hold as soon as it is chosen.
    window_event_listener(ev::change, |event| {
        if let Some(form) = dom::closest(&event, "form[method=get] select")
            .and_then(|select| select.closest("form").ok().flatten())
        {
            _ = form.unchecked_ref::<HtmlFormElement>().request_submit();
        }
    });
}

async fn send(form: HtmlFormElement, fields: String) {
    _ = form.set_attribute("aria-busy", "true");
    let reply = fetch(&form.get_attribute("action").unwrap_or_default(), Some(fields)).await;
    _ = form.remove_attribute("aria-busy");
    match reply {
        Ok(FormReply::Notice(notice)) => {
            show(&form, "");
            drafts::forget(&form);
            SENT.with_borrow_mut(|sent| sent.push(form.clone()));
            if let Ok(Some(confirm)) = form.closest("details.confirm") {
                _ = confirm.remove_attribute("open");
            }
            toast(notice);
            REPLIES.notify();
        }
        Ok(FormReply::Reveal(html)) => {
            form.reset();
            for confirm in dom::find_within(&form, "details.confirm") {
                _ = confirm.remove_attribute("open");
            }
            if let Some(reply) = show(&form, &html) {
                _ = reply.unchecked_ref::<HtmlElement>().focus();
            }
            REPLIES.notify();
        }
        Ok(FormReply::Refused(html)) => match show(&form, &html) {
            Some(reply) if form.is_connected() => reply.scroll_into_view_with_bool(false),
            reply => toast(reply.and_then(|reply| reply.text_content()).unwrap_or_default()),
        },
        Ok(FormReply::Go(url)) => go_to(&url),
        Ok(FormReply::Load(url)) => _ = window().location().assign(&url),
        Err(failure) => toast(failure.message),
    }
}

fn show(form: &HtmlFormElement, html: &str) -> Option<Element> {
    let reply = form.query_selector(":scope > .reply").ok()??;
    reply.set_inner_html(html);
    Some(reply)
}
