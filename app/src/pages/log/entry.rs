//! One entry of the log.

use api::{Alteration, JudgedOffline, LogEntry, LogFilter, OfflineFinding, WholeResult};
use leptos::prelude::*;
use policy::{Cause, Decision};

use super::{ListQuery, agent_or_its_calls, marks, profile_links::Profiles, verdict};
use crate::{
    PageRequest,
    pages::{
        Page, PageResult,
        call::{Consequences, call_body, json_block, logged_effects, machine_facts, tool_name},
        parts::{fact, padded_card, profile_link},
    },
    ui::{Quoting, Visible, time::Moment, url_part},
};

pub(in crate::pages) async fn page(request: &PageRequest, id: &str) -> PageResult<Page> {
    let entry = request.service.get_decision(&request.caller, id).await?;
    let (list, ask) = (ListQuery::carried(request), ask_behind(request, &entry).await?);
    let agent = match entry.altered.contains(&Alteration::Erased) {
        true => view! { <Visible text=entry.agent.clone() /> }.into_any(),
        false => agent_or_its_calls(request, &entry.agent).await,
    };
    let profiles = Profiles::open_to(request).await?;
    let facts = facts(&entry, ask.as_ref().unwrap_or(&entry), agent, &profiles);
    let is_whole = !entry.altered.contains(&Alteration::Erased);
    let link =
        |href: String, label: &'static str| view! { <a class="button" href=href>{label}</a> };
    let actions = (
        list.timeline_at(&entry).map(|href| link(href, "Session timeline")),
        entry.profile.as_ref().filter(|id| is_whole && profiles.has(id)).map(|it| {
            link(format!("/profiles/{}?entry={}", url_part(it), entry.id), "Open in the simulator")
        }),
    );
    let effects = logged_effects(&entry);
    let call = view! {
        {Consequences::of_entry(&entry, &effects).view()}
        {call_body(&entry.event, marks(&entry))}
        {machine_facts(&entry.event, &effects, &[])}
        {entry.altered.iter().map(|it| view! { <p class="hint">{alteration(*it)}</p> }).collect::<Vec<_>>()}
        {whole_result(&entry)}
        <details class="more"><summary>"The whole entry"</summary>{json_block(&entry)}</details>
    };
    let page =
        Page::new(tool_name(&entry.event)).under(&list.url(), "Log").narrow().actions(actions);
    Ok(page.body((
        padded_card("Call", call),
        padded_card("Verdict", view! { <dl class="facts">{facts}</dl> }),
    )))
}

/// The ask that a refusal ends. The refusal repeats its rules, which may have changed since.
async fn ask_behind(request: &PageRequest, entry: &LogEntry) -> PageResult<Option<LogEntry>> {
    let is_refusal = matches!(entry.cause, Cause::Declined | Cause::Cancelled | Cause::Expired);
    let Some(approval) = entry.approval.clone().filter(|_| is_refusal) else { return Ok(None) };
    let (approval, decision) = (Some(approval), Some(Decision::Ask));
    let filter = LogFilter { approval, decision, ..LogFilter::default() };
    Ok(request.service.list_decisions(&request.caller, filter).await?.items.pop())
}

fn whole_result(entry: &LogEntry) -> Option<AnyView> {
    let WholeResult { bytes, digest } = entry.whole_result.as_ref()?;
    let hides = |it: &Alteration| {
        matches!(it, Alteration::Masked | Alteration::Rewritten | Alteration::Unapplied)
    };
    let it = if entry.altered.iter().any(hides) { "Without what is hidden, it" } else { "It" };
    let size =
        format!("Only the start of this result is kept. {it} had {bytes} bytes, with the digest ");
    Some(view! { <p class="hint">{size}<code>{digest.clone()}</code>"."</p> }.into_any())
}

fn alteration(alteration: Alteration) -> &'static str {
    match alteration {
        Alteration::Rewritten => "A rule rewrote it.",
        Alteration::Unapplied => "A rule rewrote it for this log only. The agent did not use that.",
        Alteration::Corrected => "A reviewer corrected it.",
        Alteration::Masked => "Secrets in it are masked.",
        Alteration::Cut => "Long text in it was cut.",
        Alteration::Omitted => {
            "Its content was left out: this server keeps no prompts and results."
        }
        Alteration::Erased => "Its agent's owner was erased, and all that it said with them.",
        _ => "It differs from what the agent sent.",
    }
}

/// `ruled` is the entry whose profile versions have the deciding rules.
fn facts(entry: &LogEntry, ruled: &LogEntry, agent: AnyView, profiles: &Profiles) -> Vec<AnyView> {
    let text_fact = |name, text: String| fact(name, view! { <Visible text /> });
    let mut facts = vec![
        fact("Decision", verdict(entry)),
        fact("Reason", view! { <Quoting message=entry.reason.clone() /> }),
        text_fact("Cause", entry.cause.to_string()),
    ];
    if !entry.deciding_rules.is_empty() {
        facts.push(fact("Rules", view! { <span class="row">{entry.deciding_rules.iter().map(|it| profiles.rule(ruled, it)).collect::<Vec<_>>()}</span> }));
    }
    if !entry.answered_by.is_empty() {
        facts.push(text_fact("Answered by", entry.answered_by.join(", ")));
    }
    if entry.reported {
        facts.push(text_fact("Answered", "At the terminal, as the machine reports".to_owned()));
    }
    facts.extend(entry.approval.as_ref().map(|id| {
        fact("Approval", view! { <a href=format!("/approvals/{id}")>"Open the approval"</a> })
    }));
    facts.extend(entry.answer.as_ref().map(|answer| fact("Answer", json_block(answer))));
    facts.extend(entry.feedback.iter().map(|note| text_fact("Feedback", note.clone())));
    facts.extend(entry.shadow.iter().map(|hit| {
        let would = hit.decision.map(|decision| format!(" would {decision}")).unwrap_or_default();
        let message = format!("{would}: {}", hit.reason);
        fact("Shadow rule", (profiles.rule(entry, &hit.rule), view! { <Quoting message /> }))
    }));
    facts.extend(entry.checks.iter().map(|check| fact("Check", json_block(check))));
    facts.push(fact("Agent", agent));
    facts.extend(entry.owner.clone().map(|owner| {
        let href = format!("/log?owner={}", url_part(&owner));
        fact("Owner", view! { <a href=href><Visible text=owner /></a> })
    }));
    facts.push(match entry.profile.as_deref().zip(entry.profile_version) {
        Some((id, number)) => fact("Profile", profiles.version(id, number)),
        None => fact("Profile", profile_link(entry.profile.as_deref())),
    });
    facts.extend(
        entry.included.iter().map(|(id, number)| fact("With", profiles.version(id, *number))),
    );
    facts.extend(entry.tables_version.as_deref().map(tables));
    facts.push(fact("Time", view! { <Moment at=entry.at.as_millisecond() /> }));
    if let Some(mark) = &entry.offline {
        facts.insert(1, text_fact("Judged offline", finding(mark)));
        facts.push(fact("Uploaded", view! { <Moment at=mark.uploaded_at.as_millisecond() /> }));
    }
    facts
}

fn finding(mark: &JudgedOffline) -> String {
    let decision = mark.server_decision;
    let rules = mark.server_rules.join(", ");
    let why = if rules.is_empty() { rules } else { format!(" ({rules})") };
    match mark.finding {
        OfflineFinding::Confirmed => "By the agent's machine. The server confirms it.".to_owned(),
        OfflineFinding::Disputed => {
            format!("By the agent's machine. The server disputes it, and would {decision}{why}.")
        }
        OfflineFinding::Unclear => format!(
            "By the agent's machine. The server has only part of the call, and would {decision} that{why}."
        ),
    }
}

fn tables(version: &str) -> AnyView {
    let other = (version != effects::TABLES_VERSION).then_some(", not this server's");
    fact("Program tables", view! { "version "<code><Visible text=version /></code>{other} })
}
