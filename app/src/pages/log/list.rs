//! The log, newest first, with its filters in the address.

use api::{LogEntry, LogFilter, Role, Timestamp};
use leptos::prelude::*;
use policy::{Cause, Decision};

use super::{decision_reason, entry_link, timeline_url, verdict};
use crate::{
    Failure, PageRequest,
    live::Topic,
    pages::{Page, PageResult, parts::table},
    ui::{Empty, Input, Select, Submit, Visible, choices, time::Moment},
};

const PAGE_SIZE: u32 = 50;
/// The filters that are tucked away until one is used.
const FURTHER_FILTERS: [&str; 8] =
    ["owner", "action", "cause", "rule", "tool", "session", "since", "until"];

pub(in crate::pages) async fn page(request: &PageRequest) -> PageResult<Page> {
    let filter = filter(request)?;
    // Only the first page has a tail to follow.
    let follows: &[Topic] = if filter.cursor.is_none() { &[Topic::Log] } else { &[] };
    let exports = request.caller.require_full_visibility().ok().and_then(|()| exports(&filter));
    let entries = request.service.list_decisions(&request.caller, filter).await?;
    let agents = request.service.list_agents(&request.caller).await?;
    let filtered = request.query.pairs.iter().any(|(_, value)| !value.is_empty());
    let list = match (entries.items.is_empty(), filtered) {
        (false, _) => table(&["Time", "Decision", "Call", "Why", "Agent"], entries.items.iter().map(row)),
        (true, true) => view! { <Empty title="Nothing matches"><p>"Search looks for whole words. " <a href="/log">"Clear the filters"</a> "."</p></Empty> }.into_any(),
        (true, false) => view! { <Empty title="No decisions yet"><p><a href="/start">"Connect an agent"</a> ", and each of its calls appears here."</p></Empty> }.into_any(),
    };
    let actions = view! {
        {(!follows.is_empty()).then(|| view! { <span class="tail needs-wasm"><span class="pulse"></span><span class="running">"Live"</span><span class="held">"Paused while you read"</span></span> })}
        {exports}
        {request.has_role(&[Role::Admin, Role::Reviewer, Role::Viewer]).then(|| view! { <a class="button" href="/log/audit">"Audit trail"</a> })}
    };
    Ok(Page::new("Log").actions(actions).follows(follows).with_tail().body(view! {
        {filter_form(request, agents.into_iter().map(|agent| agent.name).collect(), filtered)}
        <div class="card log">{list}{request.more_link(entries.next, "Older")}</div>
    }))
}

fn filter(request: &PageRequest) -> PageResult<LogFilter> {
    let query = &request.query;
    let decision = query.get("decision").map(|word| {
        Decision::from_word(&word)
            .ok_or_else(|| Failure::invalid(format!("`{word}` is not allow, ask or deny.")))
    });
    Ok(LogFilter {
        q: query.get("q"),
        agent: query.get("agent"),
        owner: query.get("owner"),
        action: query.get("action"),
        session: query.get("session"),
        decision: decision.transpose()?,
        cause: query.get("cause"),
        rule: query.get("rule"),
        tool: query.get("tool"),
        approval: query.get("approval"),
        since: day(request, "since", "00:00:00")?,
        until: day(request, "until", "23:59:59.999")?,
        limit: Some(PAGE_SIZE),
        cursor: query.get("cursor"),
    })
}

/// Links that export what the list shows, if an export has all of its filters.
fn exports(filter: &LogFilter) -> Option<AnyView> {
    let LogFilter { owner, agent, action, since, until, limit, cursor, .. } = filter.clone();
    let shared = LogFilter { owner, agent, action, since, until, ..LogFilter::default() };
    // Without one of these, an export would have the audit trail too.
    let has_only_decisions =
        shared.owner.is_some() || shared.agent.is_some() || shared.action.is_some();
    let query = serde_html_form::to_string(&shared).ok()?;
    let link = |format: &str, label: &'static str| {
        view! { <a class="button" href=format!("/v1/audit/export?format={format}&{query}") download="">{label}</a> }
    };
    (has_only_decisions && *filter == LogFilter { limit, cursor, ..shared })
        .then(|| (link("csv", "Export CSV"), link("jsonl", "Export JSON Lines")).into_any())
}

fn day(request: &PageRequest, name: &str, time: &str) -> PageResult<Option<Timestamp>> {
    let parse = |date: String| {
        let invalid = |_| Failure::invalid(format!("`{date}` is not a date such as 2026-01-31."));
        format!("{date}T{time}Z").parse().map_err(invalid)
    };
    request.query.get(name).map(parse).transpose()
}

fn filter_form(request: &PageRequest, agents: Vec<String>, filtered: bool) -> AnyView {
    let given = |name| request.query.text(name);
    let open = FURTHER_FILTERS.iter().any(|name| request.query.get(name).is_some());
    view! {
        <form id="filters" class="stack tight" method="get" role="search">
            <div class="row filters">
                <input id="filter-q" class="grow" type="search" name="q" value=given("q") aria-label="Search" placeholder="Search calls, agents and reasons" aria-keyshortcuts="/" />
                <Select label="Decision" name="decision" options=choices(Some("Any decision"), Decision::ALL) value=given("decision") bare=true />
                <Select label="Agent" name="agent" options=choices(Some("All agents"), agents) value=given("agent") bare=true />
                <Submit id="filter-apply">"Search"</Submit>
                {filtered.then(|| view! { <a class="button quiet" href="/log">"Clear"</a> })}
            </div>
            <details class="more" open=open>
                <summary>"More filters"</summary>
                <div class="fields compact">
                    <Input label="Owner" name="owner" value=given("owner") />
                    <Input label="Action" name="action" value=given("action") />
                    <Select label="Cause" name="cause" options=choices(Some("Any"), Cause::ALL) value=given("cause") />
                    <Input label="Rule" name="rule" value=given("rule") />
                    <Input label="Tool" name="tool" value=given("tool") />
                    <Input label="Session" name="session" value=given("session") />
                    <Input label="From (UTC)" name="since" kind="date" value=given("since") />
                    <Input label="To (UTC)" name="until" kind="date" value=given("until") />
                </div>
            </details>
        </form>
    }
    .into_any()
}

fn row(entry: &LogEntry) -> AnyView {
    let name = entry.agent.clone();
    let agent = match &entry.event.session {
        Some(session) => view! { <a class="truncate" href=timeline_url(&entry.agent, session) title="This session's timeline">{name}</a> }.into_any(),
        None => view! { <span class="truncate">{name}</span> }.into_any(),
    };
    view! {
        <tr id=format!("entry-{}", entry.id)>
            <td class="fit muted small"><Moment at=entry.at.as_millisecond() /></td>
            <td class="fit">{verdict(entry)}</td>
            <td class="fill">{entry_link(entry)}</td>
            <td class="muted"><span class="truncate"><Visible text=decision_reason(entry) /></span></td>
            <td>{agent}</td>
        </tr>
    }
    .into_any()
}
