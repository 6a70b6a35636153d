//! What people have done: answers, and changes to profiles, agents and accounts.

use api::{AuditEntry, AuditFilter, Grant};
use leptos::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::{dates, export_links, newest_link};
use crate::{
    PageRequest,
    pages::{Page, PageResult, parts::table},
    props::profile_url,
    ui::{
        Empty, Input, Quoting, Select, Submit, Visible, choices, spell_out, time::Moment, url_part,
    },
};

/// Those that the filter offers. A row's action is a link to its like, whatever it is.
const ACTIONS: &str = "approval.accept approval.decline approval.report approval.cancel \
    approval.expire approval.withdraw approval.escalate approval.rejudge grant.create grant.revoke \
    profile.save profile.delete group_profiles.update agent.create agent.update agent.delete \
    agent.rotate_token agent.pause_all agent.resume_all agent.report_hook agent.offline_dispute \
    agent.offline_damaged user.create user.update user.disable user.enable user.delete user.erase \
    user.sign_in user.change_password user.reset_password token.create token.revoke login.confirm \
    login.refuse installation.backup installation.move log.prune log.erase log.recover stream.drop";

pub(in crate::pages) async fn page(request: &PageRequest) -> PageResult<Page> {
    let (query, (since, until)) = (&request.query, dates::period(request)?);
    let [q, action, actor, cursor] = ["q", "action", "actor", "cursor"].map(|name| query.get(name));
    let whole = AuditFilter { q, action, actor, since, until, limit: None, cursor: None };
    let filter = AuditFilter { cursor, ..whole.clone() };
    let entries = request.service.list_audit(&request.caller, filter).await?;
    let list = if entries.items.is_empty() {
        view! { <Empty title="Nothing matches"><p><a href="/log/audit">"Clear the filters"</a> "."</p></Empty> }
            .into_any()
    } else {
        let first_page = request.clone().at(&format!("?{}", query.query_with("cursor", None)));
        let rows = entries.items.iter().map(|entry| row(&first_page, entry));
        table(&["Time", "Who", "Action", "Subject", "Detail"], rows)
    };
    let page = Page::new("Audit trail")
        .about("Answers, and every change to profiles, agents and accounts.");
    let page = page.under("/log", "Log").actions(export_links("audit", &whole));
    let is_filtered = whole != AuditFilter::default();
    Ok(page.body(view! {
        <form id="filters" class="stack tight" method="get" role="search">
            <div class="row filters">
                <input id="filter-q" class="grow" type="search" name="q" value=query.text("q") aria-label="Search" placeholder="Search calls, names and notes" aria-keyshortcuts="/" />
                <Submit id="filter-apply">"Search"</Submit>
                {is_filtered.then(|| view! { <a class="button quiet" href="/log/audit">"Clear"</a> })}
            </div>
            <div class="fields compact dated">
                <Select label="Action" name="action" options=choices(Some("Any"), ACTIONS.split(' ')) value=query.text("action") />
                <Input label="Person" name="actor" value=query.text("actor") />
                {dates::fields(request)}
            </div>
        </form>
        <div class="card log audit">{newest_link(request)}{list}{request.more_link(entries.next, "Older")}</div>
        <p class="hint">
            "To verify the hash chain elsewhere, "
            <a href="/v1/audit/export" download="">"export the whole log"</a> ", with its decisions."
        </p>
    }))
}

fn row(first_page: &PageRequest, entry: &AuditEntry) -> AnyView {
    let only = |name: &str, value: &str| {
        format!("/log/audit?{}", first_page.query.query_with(name, Some(value)))
    };
    let (by_actor, by_action) = (only("actor", &entry.actor), only("action", &entry.action));
    let (actor, action) = (entry.actor.clone(), entry.action.clone());
    view! {
        <tr>
            <td class="fit muted small"><Moment at=entry.at.as_millisecond() /></td>
            <td><a class="plain truncate" href=by_actor title="Only what they did"><Visible text=actor /></a></td>
            <td class="fit"><a class="plain" href=by_action title="Only this action"><code>{action}</code></a></td>
            <td class="fill subject">{subject(entry)}</td>
            <td class="fill muted small">{detail(entry)}</td>
        </tr>
    }
    .into_any()
}

fn subject(entry: &AuditEntry) -> AnyView {
    let AuditEntry { subject, detail, .. } = entry;
    let version = detail["version"].as_u64().or(detail["from"]["version"].as_u64());
    let (text, href) = match (entry.action.split('.').next(), version) {
        (Some("approval"), _) => (
            detail["call"].as_str().unwrap_or("The approval").to_owned(),
            Some(format!("/approvals/{}", url_part(subject))),
        ),
        (Some("profile"), Some(number)) => (
            format!("{subject}, version {number}"),
            Some(format!("{}/versions?to={number}", profile_url(subject))),
        ),
        (Some("grant"), _) if let Ok(grant) = Grant::deserialize(detail) => {
            let href = format!("/approvals/{}", url_part(&grant.approval));
            let message = grant.target.to_string();
            return view! { <a class="truncate" href=href><Quoting message /></a> }.into_any();
        }
        _ => (subject.clone(), None),
    };
    let title = spell_out(&text);
    match href {
        Some(href) => {
            view! { <a class="truncate" href=href title=title><Visible text /></a> }.into_any()
        }
        None => view! { <span class="truncate" title=title><Visible text /></span> }.into_any(),
    }
}

/// Its fields on one line, which opens to show them whole.
fn detail(entry: &AuditEntry) -> Option<AnyView> {
    let fields = fields(entry);
    (!fields.is_empty()).then(|| {
        view! { <details><summary><Visible text=fields.join(", ") /></summary></details> }
            .into_any()
    })
}

/// Earlier values are under `from`. New ones are under `to`, or else beside `from`.
fn fields(entry: &AuditEntry) -> Vec<String> {
    let before = &entry.detail["from"];
    let after = entry.detail.get("to").unwrap_or(&entry.detail);
    // Elsewhere a null only stands for something that was not given, such as a note.
    let null_is_a_value = entry.action.starts_with("agent.");
    let present = members(after).filter_map(|(key, new)| match before.get(key) {
        Some(old) if old != new => Some(format!("{key}: {} → {}", text(old), text(new))),
        _ => (!new.is_null() || null_is_a_value).then(|| format!("{key}: {}", text(new))),
    });
    let gone = members(before).filter(|(key, _)| after.get(key).is_none());
    present.chain(gone.map(|(key, old)| format!("{key} was {}", text(old)))).collect()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !matches!(key.as_str(), "from" | "call"))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => "(none)".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
