//! Reports that the server renders, for the editor to show as they are.

mod advice;
mod cases;
mod imported;
mod remedy;
mod replay;
mod review;

pub(super) use advice::advice;
use api::LoggedCall;
pub(super) use cases::logged_case;
pub(super) use imported::imported;
use leptos::prelude::*;
use policy::Decision;
pub(super) use remedy::remedy;
pub(super) use replay::replay;
pub(super) use review::{invalid, review};

use super::editor_link::EditorLink;
use crate::ui::{Ago, DecisionBadge, Disclosure, Visible, url_part};

/// A list is cut after this many.
const MOST_LISTED: usize = 50;

/// Nothing if there are none.
fn findings(items: impl IntoIterator<Item = impl IntoView>) -> Option<AnyView> {
    let items: Vec<_> =
        items.into_iter().map(|item| view! { <li>{item.into_any()}</li> }).collect();
    (!items.is_empty()).then(|| view! { <ul class="findings bare">{items}</ul> }.into_any())
}

fn and_more(count: usize, shown: usize) -> Option<AnyView> {
    (count > shown)
        .then(|| view! { <p class="hint">{format!("And {} more.", count - shown)}</p> }.into_any())
}

fn line_link(editor: EditorLink, line: u32) -> AnyView {
    view! { <a class="small" href=editor.url(&format!("line={line}"))>{format!("line {line}")}</a> }
        .into_any()
}

#[component]
fn Shift(old: Decision, new: Decision) -> impl IntoView {
    view! {
        <span class="shift">
            <DecisionBadge decision=old /><span aria-hidden="true">"→"</span><span class="sr-only">"becomes"</span>
            <DecisionBadge decision=new />
        </span>
    }
}

/// Each opens in the simulator of `editor`.
fn logged_calls(editor: EditorLink, summary: String, open: bool, calls: &[LoggedCall]) -> AnyView {
    let call = |call: &LoggedCall| {
        let url = editor.url(&format!("entry={}", url_part(&call.id)));
        view! {
            <li class="row">
                <a class="grow" href=url title="Open in the simulator"><code class="call"><Visible text=call.summary.clone() /></code></a>
                <span class="muted small">{call.agent.clone()}</span>
                <span class="muted small"><Ago at=call.at.as_millisecond() /></span>
            </li>
        }
    };
    let calls: Vec<_> = calls.iter().map(call).collect();
    view! { <Disclosure summary open><ul class="calls bare">{calls}</ul></Disclosure> }.into_any()
}
