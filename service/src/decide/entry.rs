//! A judgement as the agent gets it, and as the log keeps it.

use api::{Alteration, ApprovalLink, LogEntry, Timestamp, Verdict};
use policy::{CheckRecord, CheckResult, Decision};
use serde_json::Value;

use super::judge::Judged;
use crate::{
    Result,
    agents::Standing,
    log::{Losses, NewEntry},
    secret,
};

/// What a call went through on its way to a verdict. For most, nothing.
#[derive(Default)]
pub(super) struct History {
    pub(super) approval: Option<ApprovalLink>,
    pub(super) resumed: bool,
    pub(super) corrected: bool,
    pub(super) answered_by: Vec<String>,
    pub(super) answer: Option<Value>,
    pub(super) checks: Vec<CheckRecord>,
}

pub(super) struct Conclusion {
    pub(super) verdict: Verdict,
    pub(super) entry: NewEntry,
    /// What the event lost in the entry.
    pub(super) losses: Losses,
}

pub(super) fn conclude(
    standing: &Standing,
    judged: Judged,
    history: History,
    at: Timestamp,
) -> Result<Conclusion> {
    let Judged { verdict: mut ruling, event, rewritten, shadow, enforced, .. } = judged;
    let (mut arguments, content) = (ruling.arguments.take(), ruling.content.take());
    if history.corrected && ruling.decision != Decision::Deny {
        arguments = Some(event.arguments.clone());
    }
    let call_id = event.call_id.clone().unwrap_or_default();
    let mut entry = LogEntry {
        id: secret::new_id(),
        at,
        agent: standing.agent.name.clone(),
        event,
        ruling: ruling.clone(),
        enforced,
        profile: standing.agent.profile.clone(),
        profile_version: standing.rulebook.version,
        included: standing.rulebook.included.clone(),
        approval: history.approval.as_ref().map(|link| link.id.clone()),
        resumed: history.resumed,
        answered_by: history.answered_by,
        answer: history.answer.clone(),
        checks: history.checks,
        shadow,
        altered: Vec::new(),
    };
    let losses @ Losses { masked, cut } = make_storable(&mut entry);
    let alterations = [
        (rewritten, Alteration::Rewritten),
        (history.corrected, Alteration::Corrected),
        (masked, Alteration::Masked),
        (cut, Alteration::Cut),
    ];
    entry.altered.extend(
        alterations.into_iter().filter_map(|(happened, alteration)| happened.then_some(alteration)),
    );
    let stored = NewEntry::decision(standing.id, &entry)?;
    (ruling.arguments, ruling.content) = (arguments, content);
    let History { approval, answer, .. } = history;
    let verdict = Verdict { id: entry.id, call_id, ruling, enforced, approval, answer };
    Ok(Conclusion { verdict, entry: stored, losses })
}

/// Returns what the event lost, which is all that replay cares about.
fn make_storable(entry: &mut LogEntry) -> Losses {
    let mut of_event = Losses::default();
    of_event.event(&mut entry.event);
    of_event.verdict(&mut entry.ruling);

    let mut other = Losses::default();
    entry.answer.iter_mut().for_each(|answer| other.value(answer));
    entry.shadow.iter_mut().for_each(|hit| of_event.quotation(&mut hit.reason));
    for record in &mut entry.checks {
        if let CheckResult::Replied(reply) = &mut record.result {
            reply.reason.iter_mut().for_each(|reason| other.text(reason));
            other.texts(&mut reply.feedback);
            // A later rewrite may have hidden part of it, and the event has the final payload.
            reply.data = None;
            let mut updates = serde_json::to_value(&reply.update_state).unwrap_or_default();
            of_event.value(&mut updates);
            reply.update_state = serde_json::from_value(updates).unwrap_or_default();
        }
    }
    of_event
}
