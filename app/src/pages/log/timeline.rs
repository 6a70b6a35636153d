//! One session's calls, in the order that they happened.

use api::{ApprovalFilter, ApprovalStatus, LogEntry, LogFilter};
use leptos::prelude::*;

use super::{entry_link, grounds, verdict};
use crate::{
    Action, Failure, Visit,
    live::Topic,
    pages::{Outcome, Page, parts::agent_link},
    ui::{Confirm, Empty, Visible, time::Moment},
};

const PAGE_SIZE: u32 = 200;

pub(in crate::pages) async fn page(visit: &Visit) -> Outcome<Page> {
    let agent: String = visit.query.required("agent")?;
    let session =
        visit.query.exact("session").ok_or_else(|| Failure::invalid("The session is missing."))?;
    let filter = LogFilter {
        agent: Some(agent.clone()),
        session: Some(session.to_owned()),
        limit: Some(PAGE_SIZE),
        cursor: visit.query.get("cursor"),
        ..LogFilter::default()
    };
    let entries = visit.service.list_decisions(&visit.caller, filter).await?;
    let empty = entries.items.is_empty().then(|| {
        view! { <Empty title="No calls"><p>"The log has nothing from this session."</p></Empty> }
    });
    let page = Page::new("Session timeline").under("/log", "Log").narrow();
    let page = page.actions(cancel_button(visit, &agent, session).await?);
    Ok(page.follows(&[Topic::Log, Topic::Approval]).body(view! {
        <p class="muted">{agent_link(&agent)} " · " <code><Visible text=session /></code></p>
        <div class="card">
            {visit.more_link(entries.next, "Earlier calls")}
            {empty}
            <ol class="bare timeline" aria-label="Calls">{entries.items.iter().rev().map(moment).collect::<Vec<_>>()}</ol>
        </div>
    }))
}

async fn cancel_button(visit: &Visit, agent: &str, session: &str) -> Outcome<Option<AnyView>> {
    let filter = ApprovalFilter {
        status: Some(ApprovalStatus::Pending),
        agent: Some(agent.to_owned()),
        session: Some(session.to_owned()),
        limit: Some(1),
        ..ApprovalFilter::default()
    };
    let waiting = visit.service.list_approvals(&visit.caller, filter).await?.items;
    let fields = view! {
        <input type="hidden" name="agent" value=agent.to_owned() />
        <input type="hidden" name="session" value=session.to_owned() />
        <button class="danger">"Yes, cancel them"</button>
    };
    let form = visit.form(Action::CancelAll, "", fields);
    Ok(waiting.iter().any(|it| it.can_cancel).then(|| {
        view! { <Confirm label="Cancel waiting calls" question="Each waiting call of this session is denied.">{form}</Confirm> }.into_any()
    }))
}

fn moment(entry: &LogEntry) -> AnyView {
    view! {
        <li id=format!("entry-{}", entry.id) class=entry.decision.as_str()>
            {entry_link(entry)}
            <div class="row small muted">
                {verdict(entry)}
                <span class="grow"><Visible text=grounds(entry) /></span>
                <Moment at=entry.at.as_millisecond() />
            </div>
        </li>
    }
    .into_any()
}
