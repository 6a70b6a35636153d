//! What people have done: answers, and changes to profiles, agents and accounts.

use api::{AuditEntry, AuditFilter};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    Visit,
    pages::{Outcome, Page, parts::table},
    ui::{Empty, Visible, spell_out, time::Moment, url_part},
};

pub(in crate::pages) async fn page(visit: &Visit) -> Outcome<Page> {
    let filter =
        AuditFilter { q: visit.query.get("q"), limit: None, cursor: visit.query.get("cursor") };
    let entries = visit.service.list_audit(&visit.caller, filter).await?;
    let list = if entries.items.is_empty() {
        view! { <Empty title="Nothing matches"><p>"Search looks for whole words."</p></Empty> }
            .into_any()
    } else {
        table(&["Time", "Who", "Action", "Subject", "Detail"], entries.items.into_iter().map(row))
    };
    let export = |format: &'static str, label: &'static str| {
        view! { <a class="button" href=format!("/v1/audit/export?format={format}") download="">{label}</a> }
    };
    let page = Page::new("Audit trail")
        .about("Answers, and every change to profiles, agents and accounts.");
    let page = page
        .under("/log", "Log")
        .actions((export("csv", "Export CSV"), export("jsonl", "Export JSON Lines")));
    Ok(page.body(view! {
        <form class="row" method="get" role="search" data-plain="">
            <input id="filter-q" class="grow" type="search" name="q" value=visit.query.text("q") aria-label="Search" placeholder="Search" data-key="/" />
            <button id="filter-apply">"Search"</button>
        </form>
        <div class="card log audit">{list}{visit.more_link(entries.next, "Older")}</div>
    }))
}

fn row(entry: AuditEntry) -> AnyView {
    view! {
        <tr>
            <td class="fit muted small"><Moment at=entry.at.as_millisecond() /></td>
            <td class="fit">{entry.actor.clone()}</td>
            <td class="fit"><code>{entry.action.clone()}</code></td>
            <td>{subject(&entry)}</td>
            <td class="fill muted small">{detail(&entry.detail)}</td>
        </tr>
    }
    .into_any()
}

fn subject(entry: &AuditEntry) -> AnyView {
    if entry.action.starts_with("approval.") {
        let href = format!("/approvals/{}", url_part(&entry.subject));
        return view! { <a href=href>"The approval"</a> }.into_any();
    }
    let title = spell_out(&entry.subject);
    view! { <span class="truncate" title=title><Visible text=entry.subject.clone() /></span> }
        .into_any()
}

/// Its fields on one line, which opens to show them whole.
fn detail(detail: &Value) -> Option<AnyView> {
    let field = |(key, value): (&String, &Value)| match value {
        Value::Null => None,
        Value::String(text) => Some(format!("{key}: {text}")),
        other => Some(format!("{key}: {other}")),
    };
    let fields: Vec<_> = detail.as_object()?.iter().filter_map(field).collect();
    (!fields.is_empty()).then(|| {
        view! { <details><summary><Visible text=fields.join(", ") /></summary></details> }
            .into_any()
    })
}
