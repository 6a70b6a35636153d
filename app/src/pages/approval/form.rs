//! The form that answers an approval. It offers only the answers that this person may give.

use api::{Approval, ApprovalKind, ApprovalStatus};
use leptos::prelude::*;

use super::{correction, elicitation, grant};
use crate::{
    Action, PageRequest,
    forms::DROPPED_NOTICE,
    ui::{Notice, Submit, Tone, Visible, textarea_html},
};

pub(super) fn answer_form(request: &PageRequest, approval: &Approval) -> Option<AnyView> {
    if approval.status != ApprovalStatus::Pending {
        return None;
    }
    let acceptance = match approval.cannot_answer.as_deref() {
        Some(text) => {
            let text = text.to_owned();
            view! { <Notice tone=Tone::Info><Visible text /></Notice> }.into_any()
        }
        None => view! {
            <div id=DROPPED_NOTICE class="kept" role="alert" hidden>
                <Notice tone=Tone::Ask>"Somebody else has changed what you were editing. Their version has replaced yours."</Notice>
            </div>
            {(!approval.ask_at.is_queue()).then(|| view! {
                <p class="hint">"The agent's terminal asks too, and the first answer counts. A yes there shows here once the call has ended."</p>
            })}
            {elicitation::fields(request, approval)}
            {grant::fields(request, approval)}
            {correction::fields(request, approval)}
        }
        .into_any(),
    };
    let may_answer = approval.cannot_answer.is_none() || approval.can_cancel;
    let fields = view! {
        <input type="hidden" name="revision" value=approval.revision.to_string() />
        {acceptance}
        {may_answer.then(|| answers(request, approval))}
    };
    Some(request.form(Action::Answer, &approval.id, fields))
}

/// Whether the page is rendered in reply to its form, as that was for the present revision.
pub(super) fn was_posted_from(request: &PageRequest, approval: &Approval) -> bool {
    request.posted.get("revision") == Some(approval.revision.to_string())
}

fn answers(request: &PageRequest, approval: &Approval) -> AnyView {
    let asks_for_more = approval.kind == ApprovalKind::Question && approval.form.is_some();
    let accept = approval.cannot_answer.is_none().then(|| {
        let label = if asks_for_more { "Send answer" } else { "Accept" };
        view! { <Submit id="accept" class="primary large" name="answer" value="accept" shortcut="a">{label}</Submit> }
    });
    let note = textarea_html(request.posted.exact("note").unwrap_or_default());
    // With their ids, a patch never turns one button into another under the focus.
    view! {
        <div class="row answers">
            <span class="hint when-edited">"Accepting sends your changes in this form."</span>
            <textarea id="answer-note" name="note" rows="1" maxlength="1000" aria-label="Note" placeholder="Note for the agent (optional)" aria-keyshortcuts="d" inner_html=note></textarea>
            {accept}
            <Submit id="decline" class="danger large" name="answer" value="decline" shortcut="Control+Enter" unchecked=true>"Decline"</Submit>
            <span class="hint when-armed wide-only"><kbd>"a"</kbd>" again to accept"</span>
            <span class="hint when-noting wide-only"><kbd>"Ctrl+Enter"</kbd>" declines"</span>
            <Submit id="cancel-call" class="quiet large cancel" name="answer" value="cancel" unchecked=true title="Deny it without judging it">"Cancel call"</Submit>
        </div>
    }
    .into_any()
}
