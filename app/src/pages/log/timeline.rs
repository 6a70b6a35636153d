//! One session's calls, in the order that they happened.

use api::{ApprovalFilter, ApprovalStatus, LogEntry, Timeline, TimelinePlace};
use leptos::prelude::*;
use serde::Deserialize;

use super::{
    ListQuery, agent_or_its_calls, decision_reason, entry_link, timeline_url, tone, verdict,
};
use crate::{
    Action, Failure, PageRequest,
    live::Topic,
    pages::{Page, PageResult},
    request::Trimmed,
    ui::{Confirm, Empty, Submit, Visible, time::Moment},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct TimelineQuery {
    agent: Trimmed,
    session: Option<String>,
    at: Trimmed,
    before: Trimmed,
    after: Trimmed,
}

pub(in crate::pages) async fn page(request: &PageRequest) -> PageResult<Page> {
    let TimelineQuery { agent, session, at, before, after } = request.query.parse()?;
    let agent = agent.non_empty().ok_or_else(|| Failure::invalid("The agent is missing."))?;
    let session = session.ok_or_else(|| Failure::invalid("The session is missing."))?;
    let place = (at.non_empty().map(TimelinePlace::At))
        .or(before.non_empty().map(TimelinePlace::Before))
        .or(after.non_empty().map(TimelinePlace::After))
        .unwrap_or(TimelinePlace::Latest);
    let Timeline { entries, opened, has_earlier, has_later } =
        request.service.timeline(&request.caller, &agent, &session, place).await?;
    let (list, agent_link) =
        (ListQuery::carried(request), agent_or_its_calls(request, &agent).await);
    let more = |key: &str, edge: &LogEntry, label: &'static str| {
        let href = list.added_to(format!("{}&{key}={}", timeline_url(&agent, &session), edge.id));
        view! { <footer><a class="button small" href=href>{label}</a></footer> }.into_any()
    };
    let earlier =
        entries.first().filter(|_| has_earlier).map(|it| more("before", it, "Earlier calls"));
    let later = entries.last().filter(|_| has_later).map(|it| more("after", it, "Later calls"));
    let moments: Vec<_> =
        entries.iter().map(|it| moment(it, opened.as_ref() == Some(&it.id), &list)).collect();
    let empty = entries.is_empty().then(|| {
        view! { <Empty title="No calls"><p>"The log has nothing from this session."</p></Empty> }
    });
    let page = Page::new("Session timeline").under(&list.url(), "Log").narrow();
    let page = page.actions(cancel_button(request, &agent, &session).await?);
    Ok(page.follows(&[Topic::Log, Topic::Approval]).body(view! {
        <p class="muted">{agent_link} " · " <code><Visible text=session /></code></p>
        <div class="card">
            {earlier}
            {empty}
            <ol class="bare timeline" aria-label="Calls">{moments}</ol>
            {later}
        </div>
    }))
}

async fn cancel_button(
    request: &PageRequest,
    agent: &str,
    session: &str,
) -> PageResult<Option<AnyView>> {
    let filter = ApprovalFilter {
        status: Some(ApprovalStatus::Pending),
        agent: Some(agent.to_owned()),
        session: Some(session.to_owned()),
        limit: Some(1),
        ..ApprovalFilter::default()
    };
    let waiting = request.service.list_approvals(&request.caller, filter).await?.items;
    let fields = view! {
        <input type="hidden" name="agent" value=agent.to_owned() />
        <input type="hidden" name="session" value=session.to_owned() />
        <Submit class="danger">"Yes, cancel them"</Submit>
    };
    let form = request.form(Action::CancelAll, "", fields);
    Ok(waiting.iter().any(|it| it.can_cancel).then(|| {
        view! { <Confirm label="Cancel waiting calls" question="Each waiting call of this session is denied.">{form}</Confirm> }.into_any()
    }))
}

fn moment(entry: &LogEntry, is_opened: bool, list: &ListQuery) -> AnyView {
    view! {
        <li id=format!("entry-{}", entry.id) class=tone(entry).class() aria-current=is_opened.then_some("true") tabindex=is_opened.then_some("-1") autofocus=is_opened>
            {entry_link(entry, list)}
            <div class="row small muted">
                {verdict(entry)}
                <span class="grow"><Visible text=decision_reason(entry) /></span>
                <Moment at=entry.at.as_millisecond() />
            </div>
        </li>
    }
    .into_any()
}
