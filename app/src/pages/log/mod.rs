//! Looking back: the log, one entry of it, a session's timeline, and the audit trail.

mod audit;
pub(super) mod dates;
mod entry;
mod list;
mod profile_links;
mod timeline;

use api::{Alteration, LogEntry, LoggedAgent, OfflineFinding};
pub(super) use audit::page as audit_page;
pub(super) use entry::page as entry_page;
use leptos::prelude::*;
pub(super) use list::page as list_page;
use policy::Decision;
pub(super) use timeline::page as timeline_page;

use super::{
    call::{AskingParts, Summary, tool_name},
    parts::{agent_link, ago},
};
use crate::{
    PageRequest,
    ui::{Badge, Select, Tone, Visible, url_part},
};

pub(super) fn timeline_url(agent: &str, session: &str) -> String {
    format!("/timeline?agent={}&session={}", url_part(agent), url_part(session))
}

/// The query of the list that the reader came from. Links carry it along as `list`, so that the
/// way back keeps the filters.
#[derive(Default)]
struct ListQuery(String);

impl ListQuery {
    fn carried(request: &PageRequest) -> Self {
        Self(request.query.text("list"))
    }

    fn url(&self) -> String {
        if self.0.is_empty() { "/log".to_owned() } else { format!("/log?{}", self.0) }
    }

    fn added_to(&self, url: String) -> String {
        let joint = if url.contains('?') { '&' } else { '?' };
        if self.0.is_empty() { url } else { format!("{url}{joint}list={}", url_part(&self.0)) }
    }

    /// The timeline of the entry's session, open at that entry.
    fn timeline_at(&self, entry: &LogEntry) -> Option<String> {
        let url = timeline_url(&entry.agent, entry.event.session.as_ref()?);
        Some(self.added_to(format!("{url}&at={}", entry.id)))
    }
}

/// The choice of one agent in a filter.
pub(super) fn agent_select(request: &PageRequest, agents: Vec<LoggedAgent>) -> AnyView {
    let option = |LoggedAgent { name, deleted }| {
        (name.clone(), if deleted { format!("{name} (deleted)") } else { name })
    };
    let all = (String::new(), "All agents".to_owned());
    let options: Vec<_> = [all].into_iter().chain(agents.into_iter().map(option)).collect();
    view! { <Select label="Agent" name="agent" options value=request.query.text("agent") bare=true /> }.into_any()
}

/// A link to the agent's page, or to its calls once it has none.
async fn agent_or_its_calls(request: &PageRequest, name: &str) -> AnyView {
    if request.service.get_agent(&request.caller, name).await.is_ok() {
        return agent_link(name);
    }
    let (href, text) = (format!("/log?agent={}", url_part(name)), name.to_owned());
    view! { <a href=href><Visible text /></a> " " <span class="tag">"deleted"</span> }.into_any()
}

/// Links that export what a list shows. `filter` is its query for the API.
fn export_links(kind: &str, filter: &impl serde::Serialize) -> AnyView {
    let filter = serde_html_form::to_string(filter).unwrap_or_default();
    let link = |format: &str, label: &'static str| {
        let href = format!("/v1/audit/export?format={format}&kind={kind}&{filter}");
        let href = href.trim_end_matches('&').to_owned();
        view! { <a class="button" href=href download="">{label}</a> }
    };
    (link("csv", "Export CSV"), link("jsonl", "Export JSON Lines")).into_any()
}

/// Above a later page of a list, a link to its first.
fn newest_link(request: &PageRequest) -> Option<AnyView> {
    request.query.get("cursor")?;
    let href = format!("{}?{}", request.path, request.query.query_with("cursor", None));
    Some(view! { <footer><a class="button small" href=href>"Newest"</a></footer> }.into_any())
}

/// An entry as one line of a short list.
pub(super) fn step(entry: &LogEntry) -> AnyView {
    view! {
        <li class="happening">
            <span>{verdict(entry)}</span>
            <span class="grow">{entry_link(entry, &ListQuery::default())}</span>
            <span class="muted small">{ago(Some(entry.at))}</span>
        </li>
    }
    .into_any()
}

fn entry_link(entry: &LogEntry, list: &ListQuery) -> AnyView {
    view! {
        <a class="plain truncate" href=list.added_to(format!("/log/{}", entry.id))>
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
