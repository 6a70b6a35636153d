//! What led up to an approval, and what has become of it.

use api::{AnswerAction, Approval, ApprovalStatus, LogEntry, Review, UserRequest};
use leptos::prelude::*;

use crate::{
    pages::{log::step, parts::ago},
    ui::{Badge, Notice, Tone, Visible},
};

/// Who settled it, or what did.
pub(super) fn ending(approval: &Approval) -> Option<AnyView> {
    let (tone, verb, action) = match approval.status {
        ApprovalStatus::Pending => return None,
        ApprovalStatus::Accepted => (Tone::Allow, "Accepted", Some(AnswerAction::Accept)),
        ApprovalStatus::Declined => (Tone::Deny, "Declined", Some(AnswerAction::Decline)),
        ApprovalStatus::Cancelled => (Tone::Neutral, "Cancelled", Some(AnswerAction::Cancel)),
        ApprovalStatus::Expired => (Tone::Neutral, "Expired unanswered", None),
    };
    let deciding = approval.reviews.iter().filter(|it| Some(it.action) == action && !it.lapsed);
    let people: Vec<_> = deciding.map(|review| review.by.as_str()).collect();
    let (tone, text) = match (&approval.unused_because, &approval.settled_because) {
        (Some(because), _) => (Tone::Neutral, format!("The acceptance was not used: {because}.")),
        (None, Some(because)) => (tone, format!("{verb}: {}.", because.trim_end_matches('.'))),
        (None, None) if people.is_empty() => (tone, format!("{verb}.")),
        (None, None) => (tone, format!("{verb} by {}.", people.join(" and "))),
    };
    let text = text + overruled_at_terminal(approval);
    Some(view! { <Notice tone><Visible text /></Notice> }.into_any())
}

/// The host acts on an answer at the terminal before the server hears of it.
fn overruled_at_terminal(approval: &Approval) -> &'static str {
    let is_accepted = approval.status == ApprovalStatus::Accepted;
    match approval.reported {
        Some(AnswerAction::Accept) if !is_accepted || approval.corrected => {
            " But the machine reports a yes at the terminal, and the call ran as the agent sent it."
        }
        Some(AnswerAction::Decline) if is_accepted => {
            " But the machine reports a no at the terminal, and the call did not run."
        }
        _ => "",
    }
}

pub(super) fn user_request(UserRequest { text, at }: UserRequest) -> AnyView {
    view! {
        <section class="stack tight">
            <h2 class="eyebrow">"The user asked, "{ago(Some(at))}</h2>
            <blockquote class="user-request" tabindex="0"><Visible text /></blockquote>
        </section>
    }
    .into_any()
}

pub(super) fn reviews(approval: &Approval) -> Option<AnyView> {
    let reviews: Vec<_> = approval.reviews.iter().map(review).collect();
    listed("Answers", reviews)
}

fn review(review: &Review) -> AnyView {
    let (tone, label) = match review.action {
        _ if review.lapsed => (Tone::Neutral, "lapsed with a change"),
        AnswerAction::Accept if review.corrected => (Tone::Info, "corrected"),
        AnswerAction::Accept => (Tone::Allow, "accepted"),
        AnswerAction::Decline => (Tone::Deny, "declined"),
        AnswerAction::Cancel => (Tone::Neutral, "cancelled"),
    };
    view! {
        <li class="happening">
            <span><Badge tone label /></span>
            <span class="grow">
                <strong>{review.by.clone()}</strong>
                {review.note.as_deref().map(|text| view! { " " <q><Visible text /></q> })}
            </span>
            <span class="muted small">{ago(Some(review.at))}</span>
        </li>
    }
    .into_any()
}

/// `recent` is newest first, and includes the approval's own entries.
pub(super) fn recent_calls(approval: &Approval, recent: &[LogEntry]) -> Option<AnyView> {
    // A call that asked has a second entry once it has ended, which says all that the first did.
    let has_ended = |ask: &LogEntry| {
        !ask.resumed
            && recent.iter().any(|end| end.resumed && end.event.call_id == ask.event.call_id)
    };
    let others = recent.iter().rev().filter(|entry| entry.approval.as_ref() != Some(&approval.id));
    let calls = others.filter(|entry| entry.approval.is_none() || !has_ended(entry));
    listed("Recent calls in this session", calls.map(step).collect())
}

fn listed(title: &'static str, items: Vec<AnyView>) -> Option<AnyView> {
    (!items.is_empty()).then(|| {
        view! { <section class="stack tight"><h2 class="eyebrow">{title}</h2><ol class="bare">{items}</ol></section> }
            .into_any()
    })
}
