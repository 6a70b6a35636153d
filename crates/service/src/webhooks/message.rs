//! What a webhook is sent. It leaves the server, so secrets are masked and payloads are short.

use api::{Approval, Asker, Timestamp};
use policy::{Event, detect};
use serde_json::{Value, json};

use super::{
    Subject, Topic,
    routing::{escalated_to, unmet},
};
use crate::masking::{Redactions, cut_text};

/// Slack refuses a block of over 3,000 characters, and escaping can make text five times as long.
const TEXT_BYTES: usize = 550;

pub(super) fn standard(topic: Topic, subject: &Subject, at: Timestamp) -> Value {
    let approval = &subject.approval;
    let awaited = |asker: &Asker| {
        json!({
            "rule": asker.rule,
            "group": asker.group,
            "needed": asker.needed,
            "accepted_by": asker.accepted_by,
            "escalated_to": escalated_to(asker),
        })
    };
    json!({
        "type": topic,
        "timestamp": at,
        "data": {
            "id": approval.id,
            "url": approval.url,
            "kind": approval.kind,
            "status": approval.status,
            "agent": approval.agent,
            "owner": approval.owner,
            "profile": subject.profile,
            "action": short(approval.event.action()),
            "tool": approval.event.tool.as_deref().map(short),
            "preview": preview(&approval.event),
            "reason": short(&approval.reason),
            "deciding_rules": approval.deciding_rules,
            "waiting_for": unmet(approval).map(awaited).collect::<Vec<_>>(),
            "answered_by": answered_by(approval),
            "expires_at": approval.expires_at,
        },
    })
}

pub(super) fn answered_by(approval: &Approval) -> Vec<&str> {
    let current = approval.reviews.iter().filter(|review| !review.lapsed);
    current.map(|review| review.by.as_str()).collect()
}

pub(super) fn preview(event: &Event) -> String {
    let payloads = [&event.arguments["command"], &event.arguments, &event.content, &event.context];
    let mut payload =
        payloads.into_iter().find(|value| !value.is_null()).cloned().unwrap_or_default();
    Redactions::default().value(&mut payload);
    match payload {
        Value::Null => String::new(),
        Value::String(text) => short(&text),
        structured => short(&structured.to_string()),
    }
}

pub(super) fn short(text: &str) -> String {
    let mut text = detect::mask_secrets(text).into_owned();
    cut_text(&mut text, TEXT_BYTES);
    text
}
