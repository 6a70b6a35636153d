//! The log, newest first, with its filters in the address.

use api::{LogEntry, LogFilter, LoggedAgent, Role};
use leptos::prelude::*;
use policy::{Cause, Decision};

use super::{
    ListQuery, agent_select, dates, decision_reason, entry_link, export_links, newest_link, verdict,
};
use crate::{
    Failure, PageRequest,
    live::Topic,
    pages::{Page, PageResult, parts::table},
    ui::{Empty, Input, Select, Submit, Visible, choices, time::Moment},
};

const PAGE_SIZE: u32 = 50;
/// The filters that are tucked away until one is used.
const FURTHER_FILTERS: [&str; 10] =
    ["owner", "action", "cause", "rule", "tool", "session", "about", "approval", "since", "until"];

pub(in crate::pages) async fn page(request: &PageRequest) -> PageResult<Page> {
    let filter = filter(request)?;
    // Only the first page has a tail to follow.
    let follows: &[Topic] = if filter.cursor.is_none() { &[Topic::Log] } else { &[] };
    let whole = LogFilter { limit: None, cursor: None, ..filter.clone() };
    let entries = request.service.list_decisions(&request.caller, filter).await?;
    let agents = request.service.logged_agents(&request.caller).await?;
    let exports =
        request.caller.require_full_visibility().ok().map(|()| export_links("decision", &whole));
    let own = ListQuery(request.query.query_with("list", None));
    let filtered = request.query.pairs.iter().any(|(_, value)| !value.is_empty());
    let list = match (entries.items.is_empty(), filtered) {
        (false, _) => table(&["Time", "Decision", "Call", "Why", "Agent"], entries.items.iter().map(|entry| row(entry, &own))),
        (true, true) => view! { <Empty title="Nothing matches"><p>"A word of one or two letters is found only whole. " <a href="/log">"Clear the filters"</a> "."</p></Empty> }.into_any(),
        (true, false) => view! { <Empty title="No decisions yet"><p><a href="/start">"Connect an agent"</a> ", and each of its calls appears here."</p></Empty> }.into_any(),
    };
    let actions = view! {
        {(!follows.is_empty()).then(|| view! { <span class="tail needs-wasm"><span class="pulse"></span><span class="running">"Live"</span><span class="held">"Paused while you read"</span></span> })}
        {exports}
        {request.has_role(&[Role::Admin, Role::Reviewer, Role::Viewer]).then(|| view! { <a class="button" href="/log/audit">"Audit trail"</a> })}
    };
    Ok(Page::new("Log").actions(actions).follows(follows).with_tail().body(view! {
        {filter_form(request, agents, filtered)}
        <div class="card log">{newest_link(request)}{list}{request.more_link(entries.next, "Older")}</div>
    }))
}

fn filter(request: &PageRequest) -> PageResult<LogFilter> {
    let query = &request.query;
    let decision = query.get("decision").map(|word| {
        Decision::from_word(&word)
            .ok_or_else(|| Failure::invalid(format!("`{word}` is not allow, ask or deny.")))
    });
    let (since, until) = dates::period(request)?;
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
        about: query.get("about"),
        since,
        until,
        limit: Some(PAGE_SIZE),
        cursor: query.get("cursor"),
    })
}

fn filter_form(request: &PageRequest, agents: Vec<LoggedAgent>, filtered: bool) -> AnyView {
    let given = |name| request.query.text(name);
    let used: Vec<_> =
        FURTHER_FILTERS.into_iter().filter(|name| request.query.get(name).is_some()).collect();
    // Only a link has an exact time, and whoever follows one has come for the calls.
    let open = !used.is_empty() && !given("since").ends_with('Z');
    let summary = if used.is_empty() {
        "More filters".to_owned()
    } else {
        format!("More filters: {}", used.join(", "))
    };
    view! {
        <form id="filters" class="stack tight" method="get" role="search">
            <div class="row filters">
                <input id="filter-q" class="grow" type="search" name="q" value=given("q") aria-label="Search" placeholder="Search calls, agents and reasons" aria-keyshortcuts="/" />
                <Select label="Decision" name="decision" options=choices(Some("Any decision"), Decision::ALL) value=given("decision") bare=true />
                {agent_select(request, agents)}
                <Submit id="filter-apply">"Search"</Submit>
                {filtered.then(|| view! { <a class="button quiet" href="/log">"Clear"</a> })}
            </div>
            <details class="more" open=open>
                <summary>{summary}</summary>
                <div class="fields compact dated">
                    <Input label="Owner" name="owner" value=given("owner") />
                    <Input label="Action" name="action" value=given("action") />
                    <Select label="Cause" name="cause" options=choices(Some("Any"), Cause::ALL) value=given("cause") />
                    <Input label="Rule" name="rule" value=given("rule") />
                    <Input label="Tool" name="tool" value=given("tool") />
                    <Input label="Session" name="session" value=given("session") />
                    <Input label="Asked about" name="about" example="program:git" value=given("about") />
                    {request.query.get("approval").map(|value| view! { <Input label="Approval" name="approval" value /> })}
                    {dates::fields(request)}
                </div>
            </details>
        </form>
    }
    .into_any()
}

fn row(entry: &LogEntry, list: &ListQuery) -> AnyView {
    let name = entry.agent.clone();
    let agent = match list.timeline_at(entry) {
        Some(href) => {
            view! { <a class="truncate" href=href title="This session's timeline">{name}</a> }
                .into_any()
        }
        None => view! { <span class="truncate">{name}</span> }.into_any(),
    };
    view! {
        <tr id=format!("entry-{}", entry.id)>
            <td class="fit muted small"><Moment at=entry.at.as_millisecond() /></td>
            <td class="fit">{verdict(entry)}</td>
            <td class="fill">{entry_link(entry, list)}</td>
            <td class="muted"><span class="truncate"><Visible text=decision_reason(entry) /></span></td>
            <td>{agent}</td>
        </tr>
    }
    .into_any()
}
