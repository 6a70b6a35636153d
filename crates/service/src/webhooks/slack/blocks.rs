//! An approval as a Slack message. All that an agent or a person wrote goes in `plain_text`, where
//! Slack obeys no markup and no mention.

use api::{Approval, ApprovalKind, ApprovalStatus, Asker};
use policy::Event;
use serde_json::{Value, json};

use crate::{
    masking::{Redactions, cut_text},
    webhooks::{
        config::Topic,
        message::{answered_by, preview, short},
        routing::{escalated_to, unmet},
    },
};

pub(super) const ACCEPT: &str = "accept";
pub(super) const DECLINE: &str = "decline";
/// Slack refuses a block of over 3,000 characters.
const BLOCK_BYTES: usize = 2_900;

/// For an incoming webhook, which can have no buttons.
pub(in crate::webhooks) fn notice(topic: Topic, approval: &Approval) -> Value {
    let call = short(&format!("{}: {}", tool(&approval.event), preview(&approval.event)));
    let mut blocks = vec![plain(&call), reason(approval)];
    blocks.extend(waiting_for(approval).as_deref().map(plain));
    message(&headline(topic, approval), blocks, approval)
}

/// For the app: the approval as it now stands.
pub(super) fn card(approval: &Approval) -> Value {
    let mut blocks = vec![plain(&shown_call(&approval.event).0), reason(approval)];
    let facts = [
        approval.owner.as_ref().map(|owner| format!("Owner: {owner}")),
        approval.event.cwd.as_ref().map(|cwd| format!("Directory: {}", short(cwd))),
        approval.corrected.then(|| "A reviewer has corrected this call.".to_owned()),
        approval.settled_because.as_ref().map(|because| format!("Because {}", short(because))),
        waiting_for(approval),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    blocks.extend((!facts.is_empty()).then(|| plain(&facts.join("\n"))));
    if approval.status == ApprovalStatus::Pending {
        let button = |action: &str, label: &str, style: &str| {
            let value = format!("{}:{}", approval.id, approval.revision);
            json!({"type": "button", "action_id": action, "text": text(label), "style": style, "value": value})
        };
        let mut buttons = vec![button(DECLINE, "Decline", "danger")];
        match needs_the_console(approval) {
            Some(why) => blocks.push(plain(why)),
            None => buttons.insert(0, button(ACCEPT, "Accept", "primary")),
        }
        blocks.push(json!({"type": "actions", "elements": buttons}));
    }
    message(&headline(Topic::Created, approval), blocks, approval)
}

/// For the app: a reminder or an escalation, under the approval's message.
pub(super) fn reply(topic: Topic, approval: &Approval) -> Value {
    let blocks = waiting_for(approval).iter().map(|it| plain(it)).collect();
    message(&headline(topic, approval), blocks, approval)
}

/// Why nobody could know from a message what they would accept.
pub(crate) fn needs_the_console(approval: &Approval) -> Option<&'static str> {
    if approval.kind == ApprovalKind::Question {
        Some("A question is answered in Countersign.")
    } else if approval.form.is_some() {
        Some("This call has a form, so it is accepted in Countersign.")
    } else if approval.cut || !shown_call(&approval.event).1 {
        Some("Part of this call is masked or cut here, so it is accepted in Countersign.")
    } else {
        None
    }
}

fn message(headline: &str, mut blocks: Vec<Value>, approval: &Approval) -> Value {
    let verb = match (approval.status, approval.kind) {
        (ApprovalStatus::Pending, ApprovalKind::Question) => "Answer",
        (ApprovalStatus::Pending, _) => "Review",
        _ => "Open",
    };
    let link = format!("<{}|{verb} in Countersign>", escape(&approval.url));
    blocks.insert(0, plain(headline));
    blocks.push(json!({"type": "section", "text": {"type": "mrkdwn", "text": link}}));
    json!({"text": format!("{}. {link}", escape(headline)), "unfurl_links": false, "blocks": blocks})
}

fn headline(topic: Topic, approval: &Approval) -> String {
    let (agent, status) = (&approval.agent, approval.status.as_str());
    let by = answered_by(approval).join(", ");
    let news = match topic {
        Topic::Reminder => "Reminder: ",
        Topic::Escalated => "Escalated: ",
        Topic::Created | Topic::Settled => "",
    };
    match (approval.status, approval.kind) {
        (ApprovalStatus::Pending, ApprovalKind::Question) => {
            format!("{news}{agent} has a question")
        }
        (ApprovalStatus::Pending, _) => format!("{news}{agent} is waiting for approval"),
        (ApprovalStatus::Accepted, _) if !by.is_empty() => {
            format!("The request of {agent}: {status} ({by})")
        }
        // Those who accepted before somebody declined had no part in that.
        _ => match approval.reviews.last().filter(|it| it.action != api::AnswerAction::Accept) {
            Some(review) => format!("The request of {agent}: {status} ({})", review.by),
            None => format!("The request of {agent}: {status}"),
        },
    }
}

fn reason(approval: &Approval) -> Value {
    plain(&short(&format!("Reason: {}", approval.reason)))
}

fn waiting_for(approval: &Approval) -> Option<String> {
    let who = |asker: &Asker| {
        let missing = (asker.needed as usize).saturating_sub(asker.accepted_by.len());
        let people = if missing == 1 { "someone".to_owned() } else { format!("{missing} people") };
        let mut who = match (&asker.group, &approval.owner) {
            (Some(group), _) => format!("{people} in {group}"),
            (None, Some(owner)) => format!("{owner} or a reviewer"),
            (None, None) => "a reviewer".to_owned(),
        };
        who.extend(escalated_to(asker).map(|group| format!(", or in {group}")));
        if !asker.accepted_by.is_empty() {
            who.push_str(&format!(" (accepted by {})", asker.accepted_by.join(", ")));
        }
        who
    };
    let mut awaited: Vec<_> = unmet(approval).map(who).collect();
    awaited.dedup();
    (!awaited.is_empty()).then(|| format!("Waiting for: {}", awaited.join("; and ")))
}

fn tool(event: &Event) -> &str {
    event.tool.as_deref().unwrap_or(event.action())
}

/// The call with its secrets masked, and whether a block shows all of it.
fn shown_call(event: &Event) -> (String, bool) {
    let mut redactions = Redactions::default();
    let mut payloads = vec![event.arguments.clone(), event.content.clone()];
    if payloads.iter().all(Value::is_null) {
        payloads = vec![event.context.clone()];
    }
    let mut lines = Vec::new();
    for mut payload in payloads {
        redactions.value(&mut payload);
        let command = payload.as_object_mut().and_then(|it| it.remove("command"));
        for part in command.into_iter().chain([payload]) {
            match part {
                Value::Null => {}
                Value::Object(rest) if rest.is_empty() => {}
                Value::String(line) => lines.push(line),
                structured => lines.push(structured.to_string()),
            }
        }
    }
    let mut name = tool(event).to_owned();
    redactions.text(&mut name);
    let call = format!("{name}: {}", lines.join("\n"));
    let is_whole = !redactions.any() && escape(&call).len() <= BLOCK_BYTES;
    (call, is_whole)
}

fn plain(words: &str) -> Value {
    json!({"type": "section", "text": text(words)})
}

fn text(words: &str) -> Value {
    let mut text = escape(words);
    cut_text(&mut text, BLOCK_BYTES);
    json!({"type": "plain_text", "text": text, "emoji": false})
}

/// Also spells out the characters that would hide or rearrange others.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        let is_unseen = c.is_control() || (!c.is_alphanumeric() && c.escape_debug().len() > 2);
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\n' | '\t' => escaped.push(c),
            _ if is_unseen => escaped.push_str(&format!("[U+{:04X}]", u32::from(c))),
            _ => escaped.push(c),
        }
    }
    escaped
}
