//! One approval: all that a person needs to judge it, and the form that answers it.

mod actions;
mod correction;
mod elicitation;
mod form;
mod grant;
mod history;

pub(crate) use actions::{answer, answer_several, cancel_all};
use api::{
    Approval, ApprovalDetail, ApprovalFilter, ApprovalKind, ApprovalStatus, Asker, Escalation, Role,
};
use effects::{EffectKind, EffectSummary};
use leptos::prelude::*;

use super::{
    Page, PageResult,
    call::{
        AskingParts, Consequences, call_body, json_block, machine_facts, requested_action,
        tool_name,
    },
    log::timeline_url,
    parts::{agent_link, fact},
};
use crate::{
    PageRequest,
    live::Topic,
    ui::{Badge, Notice, Quoting, TimeLeft, Tone, Visible},
};

/// With `panel` in the query, it is rendered to stand beside the queue.
pub(super) async fn page(request: &PageRequest, id: &str) -> PageResult<Page> {
    let ApprovalDetail { approval, before_correction, request: prompt, recent, .. } =
        request.service.get_approval(&request.caller, id).await?;
    let in_panel = request.query.get("panel").is_some();
    let title = format!("{} {}", approval.agent, requested_action(&approval.event));
    let heading = match in_panel {
        true => view! { <h2><a class="plain" href=format!("/approvals/{}", approval.id)><Visible text=title.clone() /></a></h2> }.into_any(),
        false => view! { <h1><Visible text=title.clone() /></h1> }.into_any(),
    };
    let sees_agent = request.service.get_agent(&request.caller, &approval.agent).await.is_ok();
    let next = if in_panel { None } else { next_link(request, &approval).await? };
    let result = (!awaits_them(&approval))
        .then(|| view! { <div class="result stack">{history::ending(&approval)}{next}</div> });
    let page = Page::new(title).headless().follows(&[Topic::Approval]).revision(approval.revision).body(view! {
        <article class="card approval" id=format!("approval-{}-{}", approval.id, approval.revision)>
            <header>{heading}<div class="row">{status_line(&approval)}</div></header>
            <div class="body stack">
                {result}
                {call_section(&approval)}
                {before_correction.map(|earlier| correction::before(&approval, earlier))}
                {elicitation::signed(&approval)}
                {prompt.map(history::user_request)}
                {reasons(&approval)}
                <dl class="facts">{facts(&approval, sees_agent)}</dl>
                {history::reviews(&approval)}
                {history::recent_calls(&approval, &recent)}
                <details class="more"><summary>"The exact event"</summary>{json_block(&approval.event)}</details>
            </div>
            {form::answer_form(request, &approval)}
        </article>
    });
    Ok(if in_panel { page } else { page.narrow().under("/", "Queue") })
}

fn awaits_them(approval: &Approval) -> bool {
    approval.status == ApprovalStatus::Pending && approval.cannot_answer.is_none()
}

/// Once this person is done with this one, the way on to the oldest call that they can answer.
async fn next_link(request: &PageRequest, approval: &Approval) -> PageResult<Option<AnyView>> {
    if awaits_them(approval) || request.has_role(&[Role::Viewer]) {
        return Ok(None);
    }
    let mut cursor = None;
    loop {
        let status = Some(ApprovalStatus::Pending);
        let filter = ApprovalFilter { status, cursor, ..ApprovalFilter::default() };
        let page = request.service.list_approvals(&request.caller, filter).await?;
        if let Some(next) = page.items.into_iter().find(awaits_them) {
            let href = format!("/approvals/{}", next.id);
            return Ok(Some(
                view! { <a class="button large" href=href>"Next waiting call"</a> }.into_any(),
            ));
        }
        cursor = page.next;
        if cursor.is_none() {
            return Ok(None);
        }
    }
}

fn status_line(approval: &Approval) -> AnyView {
    let is_unused = approval.unused_because.is_some();
    let label = if is_unused { "unused" } else { approval.status.as_str() };
    let tone = match approval.status {
        _ if is_unused => Tone::Neutral,
        ApprovalStatus::Pending => Tone::Ask,
        ApprovalStatus::Accepted => Tone::Allow,
        ApprovalStatus::Declined => Tone::Deny,
        ApprovalStatus::Cancelled | ApprovalStatus::Expired => Tone::Neutral,
    };
    let until =
        (approval.status == ApprovalStatus::Pending).then(|| approval.expires_at.as_millisecond());
    view! {
        {until.map(|until| view! { <span class="muted"><TimeLeft until /></span> })}
        <Badge tone label />
    }
    .into_any()
}

fn call_section(approval: &Approval) -> AnyView {
    if approval.kind == ApprovalKind::Question {
        let text = approval.event.content.as_str().unwrap_or(&approval.reason);
        return view! { <p class="question"><Visible text /></p> }.into_any();
    }
    let corrected = approval.corrected.then(|| match approval.status {
        ApprovalStatus::Pending => view! { <Notice tone=Tone::Info>"A reviewer has corrected this call. This is how it would run now."</Notice> }.into_any(),
        _ => view! { <h2 class="eyebrow">"As corrected"</h2> }.into_any(),
    });
    view! {
        {corrected}
        {Consequences::of_approval(approval).view()}
        {call_body(&approval.event, AskingParts::of(approval))}
        {machine_facts(&approval.event, &approval.effects, &approval.effects)}
        {approval.cut.then(|| view! { <p class="hint">"Long text was cut when it was stored."</p> })}
    }
    .into_any()
}

fn reasons(approval: &Approval) -> Option<AnyView> {
    let doubt = |effect: &EffectSummary| {
        let doubt = effect.doubt.as_ref().map(|doubt| format!(": {doubt}")).unwrap_or_default();
        view! { <li><Quoting message=format!("It would {}{doubt}", effect.description) /></li> }
    };
    // The reasons often name the effect already.
    let news = approval.effects.iter().filter(|effect| {
        effect.kind != EffectKind::Event && !approval.reason.contains(&effect.description)
    });
    let consequences = Consequences::of_approval(approval);
    let askers: Vec<_> =
        approval.askers.iter().map(|it| asker(it, approval, &consequences)).collect();
    (approval.kind == ApprovalKind::Call && !askers.is_empty()).then(|| {
        view! {
            <section class="stack tight">
                <h2 class="eyebrow">{if approval.status == ApprovalStatus::Pending { "Why it asks" } else { "Why it asked" }}</h2>
                <ul class="bare stack tight">{askers}</ul>
                <ul class="bare hint">{news.map(doubt).collect::<Vec<_>>()}</ul>
            </section>
        }
        .into_any()
    })
}

fn asker(asker: &Asker, approval: &Approval, consequences: &Consequences) -> AnyView {
    let quorum = asker.group.as_ref().map(|group| {
        let given = asker.accepted_by.len() as u32;
        let tone = if given >= asker.needed { Tone::Allow } else { Tone::Ask };
        view! { <Badge tone label=format!("{given} of {} from {group}", asker.needed) /> }
    });
    let escalation = asker.escalation.as_ref().and_then(|Escalation { to, at, escalated }| {
        let is_ahead = approval.status == ApprovalStatus::Pending
            && *at < approval.expires_at
            && asker.accepted_by.len() < asker.needed as usize;
        let (tone, label) = match escalated {
            true => (Tone::Info, format!("escalated to {to}")),
            false if is_ahead => (Tone::Neutral, format!("escalates to {to}")),
            false => return None,
        };
        Some(view! { " " <Badge tone label /> })
    });
    let rule = asker.rule.clone().unwrap_or_else(|| "default".to_owned());
    let reason = asker.reason.strip_prefix(&format!("{rule}: ")).unwrap_or(&asker.reason);
    let reason = consequences.taken_out_of(reason);
    view! {
        <li class="asker"><span class="tag mono"><Visible text=rule /></span>" "<Quoting message=reason />" "{quorum}{escalation}</li>
    }
    .into_any()
}

/// An approver may see the call, and not the pages of its agent.
fn facts(approval: &Approval, sees_agent: bool) -> Vec<AnyView> {
    let event = &approval.event;
    let owner = approval
        .owner
        .as_ref()
        .map_or(", which has no owner".to_owned(), |it| format!(", owned by {it}"));
    let agent =
        if sees_agent { agent_link(&approval.agent) } else { approval.agent.clone().into_any() };
    let mut facts = vec![fact("Agent", view! { {agent}{owner} })];
    if approval.kind == ApprovalKind::Call {
        facts.push(fact("Tool", view! { <Visible text=tool_name(event) /> }));
    }
    facts.extend(
        event.cwd.as_deref().map(|text| fact("Directory", view! { <code><Visible text /></code> })),
    );
    facts.extend(event.session.as_deref().filter(|_| sees_agent).map(|text| {
        let href = format!("{}&at={}", timeline_url(&approval.agent, text), approval.id);
        fact("Session", view! { <a href=href><Visible text /></a> })
    }));
    facts
}
