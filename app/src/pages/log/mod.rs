//! Looking back: the log, one entry of it, a session's timeline, and the audit trail.

mod audit;
mod entry;
mod list;
mod timeline;

use api::{Alteration, LogEntry, OfflineFinding};
pub(super) use audit::page as audit_page;
pub(super) use entry::page as entry_page;
use leptos::prelude::*;
pub(super) use list::page as list_page;
use policy::Decision;
pub(super) use timeline::page as timeline_page;

use super::{
    call::{AskingParts, Summary, tool_name},
    parts::ago,
};
use crate::ui::{Badge, Tone, Visible, url_part};

pub(super) fn timeline_url(agent: &str, session: &str) -> String {
    format!("/timeline?agent={}&session={}", url_part(agent), url_part(session))
}

/// An entry as one line of a short list.
pub(super) fn step(entry: &LogEntry) -> AnyView {
    view! {
        <li class="happening">
            <span>{verdict(entry)}</span>
            <span class="grow">{entry_link(entry)}</span>
            <span class="muted small">{ago(Some(entry.at))}</span>
        </li>
    }
    .into_any()
}

fn entry_link(entry: &LogEntry) -> AnyView {
    view! {
        <a class="plain truncate" href=format!("/log/{}", entry.id)>
            <span class="muted small"><Visible text=tool_name(&entry.event) />" "</span>
            {Summary::of(&entry.event, &marks(entry)).view()}
        </a>
    }
    .into_any()
}

/// Masking and cutting move the text that the marks point at.
fn marks(entry: &LogEntry) -> AskingParts {
    let moved = entry.altered.iter().any(|it| matches!(it, Alteration::Masked | Alteration::Cut));
    if moved { AskingParts::default() } else { AskingParts::among(&entry.asked) }
}

/// How it looks: a verdict that was not acted on has no decision's colour.
fn tone(entry: &LogEntry) -> Tone {
    if entry.enforced || entry.decision == Decision::Allow {
        entry.decision.into()
    } else {
        Tone::Info
    }
}

/// The decision, flagged where it was not acted on.
fn verdict(entry: &LogEntry) -> AnyView {
    view! {
        <Badge tone=tone(entry) label=entry.decision.as_str() />
        {(!entry.enforced).then(|| view! { " " <span class="tag">"observed"</span> })}
        {entry.offline.as_ref().map(|mark| {
            let is_disputed = mark.finding == OfflineFinding::Disputed;
            view! { " " <span class="tag">{if is_disputed { "offline, disputed" } else { "offline" }}</span> }
        })}
    }
    .into_any()
}

/// "accepted by admin", or the rules that decided, or the cause.
fn decision_reason(entry: &LogEntry) -> String {
    if entry.reported && entry.enforced {
        format!("{} at the terminal", entry.cause)
    } else if !entry.answered_by.is_empty() {
        format!("{} by {}", entry.cause, entry.answered_by.join(", "))
    } else if entry.cause == policy::Cause::Rule && !entry.deciding_rules.is_empty() {
        entry.deciding_rules.join(", ")
    } else {
        entry.cause.as_str().replace('_', " ")
    }
}
