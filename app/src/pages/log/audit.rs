//! What people have done: answers, and changes to profiles, agents and accounts.

use api::{AuditEntry, AuditFilter};
use leptos::prelude::*;

use crate::{
    Visit,
    pages::{Outcome, Page, parts::table},
    ui::{Empty, Visible, spell_out, time::Moment},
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
        <div class="card log">{list}{visit.more_link(entries.next, "Older")}</div>
    }))
}

fn row(entry: AuditEntry) -> AnyView {
    let is_blank =
        entry.detail.is_null() || entry.detail.as_object().is_some_and(|it| it.is_empty());
    let detail = (!is_blank).then(|| spell_out(&entry.detail.to_string()));
    view! {
        <tr>
            <td class="fit muted small"><Moment at=entry.at.as_millisecond() /></td>
            <td class="fit">{entry.actor}</td>
            <td class="fit"><code>{entry.action}</code></td>
            <td><span class="truncate"><Visible text=entry.subject /></span></td>
            <td class="fill muted"><code class="truncate" title=detail.clone()>{detail.clone()}</code></td>
        </tr>
    }
    .into_any()
}
