//! One entry of the log.

use api::{Alteration, JudgedOffline, LogEntry, OfflineFinding};
use leptos::prelude::*;

use super::{marks, timeline_url, verdict};
use crate::{
    PageRequest,
    pages::{
        Page, PageResult,
        call::{Consequences, call_body, json_block, logged_effects, machine_facts, tool_name},
        parts::{agent_link, fact, padded_card, profile_link},
    },
    ui::{Visible, time::Moment, url_part},
};

pub(in crate::pages) async fn page(request: &PageRequest, id: &str) -> PageResult<Page> {
    let entry = request.service.get_decision(&request.caller, id).await?;
    let link =
        |href: String, label: &'static str| view! { <a class="button" href=href>{label}</a> };
    let actions = (
        entry
            .event
            .session
            .as_ref()
            .map(|it| link(timeline_url(&entry.agent, it), "Session timeline")),
        entry.profile.as_ref().filter(|_| !entry.altered.contains(&Alteration::Erased)).map(|it| {
            link(format!("/profiles/{}?entry={}", url_part(it), entry.id), "Open in the simulator")
        }),
    );
    let effects = logged_effects(&entry);
    let call = view! {
        {Consequences::of_entry(&entry, &effects).view()}
        {call_body(&entry.event, marks(&entry))}
        {machine_facts(&entry.event, &effects, &[])}
        {entry.altered.iter().map(|it| view! { <p class="hint">{alteration(*it)}</p> }).collect::<Vec<_>>()}
        <details class="more"><summary>"The whole entry"</summary>{json_block(&entry)}</details>
    };
    let page = Page::new(tool_name(&entry.event)).under("/log", "Log").narrow().actions(actions);
    Ok(page.body((
        padded_card("Call", call),
        padded_card("Verdict", view! { <dl class="facts">{facts(&entry)}</dl> }),
    )))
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

fn facts(entry: &LogEntry) -> Vec<AnyView> {
    let text_fact = |name, text: String| fact(name, view! { <Visible text /> });
    let version = entry.profile_version.map(|version| format!(", version {version}"));
    let mut facts = vec![
        fact("Decision", verdict(entry)),
        text_fact("Reason", entry.reason.clone()),
        text_fact("Cause", entry.cause.to_string()),
    ];
    if !entry.deciding_rules.is_empty() {
        facts.push(fact("Rules", view! { <span class="row">{entry.deciding_rules.iter().map(|it| rule(entry, it)).collect::<Vec<_>>()}</span> }));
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
        text_fact("Shadow rule", format!("{}{would}: {}", hit.rule, hit.reason))
    }));
    facts.extend(entry.checks.iter().map(|check| fact("Check", json_block(check))));
    facts.push(if entry.altered.contains(&Alteration::Erased) {
        text_fact("Agent", entry.agent.clone())
    } else {
        fact("Agent", agent_link(&entry.agent))
    });
    facts.extend(entry.owner.clone().map(|owner| {
        let href = format!("/log?owner={}", url_part(&owner));
        fact("Owner", view! { <a href=href><Visible text=owner /></a> })
    }));
    facts.push(fact("Profile", (profile_link(entry.profile.as_deref()), version)));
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

fn rule(entry: &LogEntry, name: &str) -> AnyView {
    let href = entry
        .profile
        .as_ref()
        .map(|id| format!("/profiles/{}?rule={}", url_part(id), url_part(name)));
    view! { <a class="mono" href=href><Visible text=name.to_owned() /></a> }.into_any()
}
