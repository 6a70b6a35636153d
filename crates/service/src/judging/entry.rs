//! A judgement as the agent gets it, and as the log keeps it.

use api::{Alteration, ApprovalLink, LogEntry, Timestamp, Verdict};
use hosts::{Abilities, Denial};
use policy::{Cause, CheckRecord, CheckResult, Decision};
use serde_json::Value;

use super::{evaluate::Judgement, provenance::Provenance, result_head::ResultHead};
use crate::{
    Result, cache::agents::AgentSnapshot, log::NewEntry, masking::Redactions, quotations, secret,
    store::keys::Keys,
};

/// What a call went through on its way to a verdict. For most, nothing.
#[derive(Default)]
pub(super) struct CallHistory {
    pub(super) approval: Option<ApprovalLink>,
    pub(super) resumed: bool,
    pub(super) corrected: bool,
    pub(super) answered_by: Vec<String>,
    pub(super) reported: bool,
    pub(super) answer: Option<Value>,
    pub(super) checks: Vec<CheckRecord>,
    pub(super) offline: Option<Provenance>,
}

pub(super) struct VerdictAndEntry {
    pub(super) verdict: Verdict,
    pub(super) entry: NewEntry,
    /// What the event lost in the entry.
    pub(super) redactions: Redactions,
}

pub(super) fn verdict_and_entry(
    keys: &Keys,
    snapshot: &AgentSnapshot,
    judgement: Judgement,
    history: CallHistory,
    at: Timestamp,
) -> Result<VerdictAndEntry> {
    let Judgement { verdict: mut ruling, event, rewritten, shadow, enforced, .. } = judgement;
    let (mut arguments, content) = (ruling.arguments.take(), ruling.content.take());
    if history.corrected && ruling.decision != Decision::Deny {
        arguments = Some(event.arguments.clone());
    }
    let call_id = event.call_id.clone().unwrap_or_default();
    let mut entry = LogEntry {
        id: secret::new_id(),
        at,
        agent: snapshot.agent.name.clone(),
        owner: snapshot.agent.owner.clone(),
        event,
        ruling: ruling.clone(),
        enforced,
        profile: snapshot.agent.profile.clone(),
        profile_version: snapshot.compiled.version,
        included: snapshot.compiled.included.clone(),
        tables_version: Some(effects::TABLES_VERSION.to_owned()),
        approval: history.approval.as_ref().map(|link| link.id.clone()),
        resumed: history.resumed,
        answered_by: history.answered_by,
        reported: history.reported,
        answer: history.answer.clone(),
        checks: history.checks,
        shadow,
        altered: Vec::new(),
        whole_result: None,
        erased: false,
        offline: None,
    };
    let is_omitted = !snapshot.keeps_content && !entry.event.content.is_null();
    if is_omitted {
        entry.event.content = Value::Null;
        if entry.event.action() == api::QUESTION {
            (entry.event.context, entry.answer) = (Value::Null, None);
        }
        quotations::remove(&mut entry, quotations::NOT_KEPT);
    }
    note_what_the_host_did(&mut entry);
    let is_applied = entry.enforced && entry.cause != Cause::Unsupported;
    let head = ResultHead::take(&mut entry, snapshot, keys);
    let of_head = head.as_ref().map(|head| head.redactions).unwrap_or_default();
    let redactions @ Redactions { masked, cut } = make_storable(&mut entry, of_head);
    if let Some(head) = head {
        head.put_in(&mut entry);
    }
    let alterations = [
        (rewritten, if is_applied { Alteration::Rewritten } else { Alteration::Unapplied }),
        (history.corrected, Alteration::Corrected),
        (masked, Alteration::Masked),
        (cut, Alteration::Cut),
        (is_omitted, Alteration::Omitted),
    ];
    entry.altered.extend(
        alterations.into_iter().filter_map(|(happened, alteration)| happened.then_some(alteration)),
    );
    if let Some(provenance) = history.offline {
        provenance.stamp(&mut entry);
    }
    let stored = NewEntry::decision(snapshot.id, &entry)?;
    (ruling.arguments, ruling.content) = (arguments, content);
    let CallHistory { approval, answer, .. } = history;
    let verdict =
        Verdict { id: entry.id, call_id, ruling, enforced, approval, answer, outage_terms: None };
    Ok(VerdictAndEntry { verdict, entry: stored, redactions })
}

/// At some points a host cannot carry out a deny, and the log must not say that it did.
fn note_what_the_host_did(entry: &mut LogEntry) {
    let is_denied = entry.enforced && entry.decision == Decision::Deny;
    let Some(abilities) = Abilities::of(&entry.event).filter(|_| is_denied) else { return };
    let (host, denial) = (abilities.host().title(), abilities.denial());
    let outcome = match denial {
        Denial::Holds => return,
        Denial::StopsTurn => "stops the turn, but keeps the original output for the next prompt",
        Denial::OnlyReported if entry.event.action() == policy::TOOL_RESULT => {
            "cannot withhold this result, so the model read the original"
        }
        Denial::OnlyReported => "cannot be stopped here, and went on",
    };
    entry.ruling.reason.push_str(&format!(" ({host} {outcome})"));
    entry.enforced = denial == Denial::StopsTurn;
}

/// Returns what the event lost, which is all that replay cares about.
fn make_storable(entry: &mut LogEntry, mut of_event: Redactions) -> Redactions {
    of_event.event(&mut entry.event);
    of_event.verdict(&mut entry.ruling);

    let mut other = Redactions::default();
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
            // From a `Value`, a tagged enum cannot take an integer of over 64 bits.
            reply.update_state = serde_json::from_str(&updates.to_string()).unwrap_or_default();
        }
    }
    of_event
}
