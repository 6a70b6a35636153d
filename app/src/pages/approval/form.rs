//! The form that answers an approval. It offers only the answers that this person may give.

use api::{Approval, ApprovalKind, ApprovalStatus};
use leptos::prelude::*;

use super::{correction, elicitation, grant};
use crate::{
    Action, Visit,
    pages::parts::textarea_html,
    ui::{Notice, Tone, Visible},
};

pub(super) fn answer_form(visit: &Visit, approval: &Approval) -> Option<AnyView> {
    if approval.status != ApprovalStatus::Pending {
        return None;
    }
    let cancel = approval.can_cancel.then(|| {
        view! {
            <button class="quiet large cancel" name="answer" value="cancel" formnovalidate title="Deny it without judging it">"Cancel"</button>
        }
        .into_any()
    });
    let fields = match &approval.cannot_answer {
        Some(why) => {
            let text = why.clone();
            view! { <div class="row"><div class="grow"><Notice tone=Tone::Info><Visible text /></Notice></div>{cancel}</div> }.into_any()
        }
        None => fields(visit, approval, cancel),
    };
    let revision = view! { <input type="hidden" name="revision" value=approval.revision.to_string() /> };
    Some(visit.form(Action::Answer, &approval.id, (revision, fields)))
}

fn fields(visit: &Visit, approval: &Approval, cancel: Option<AnyView>) -> AnyView {
    let asks_for_more = approval.kind == ApprovalKind::Question && approval.form.is_some();
    let note = textarea_html(visit.posted.exact("note").unwrap_or_default());
    view! {
        {elicitation::fields(visit, approval)}
        {grant::fields(visit, approval)}
        {correction::fields(visit, approval)}
        <textarea name="note" rows="1" aria-label="Note" placeholder="Note for the agent (optional)" data-key="d" data-send="decline" inner_html=note></textarea>
        <div class="row answers">
            <button class="primary large" name="answer" value="accept" data-key="a">{if asks_for_more { "Send answer" } else { "Accept" }}</button>
            <button class="danger large" name="answer" value="decline" formnovalidate>"Decline"</button>
            <span class="hint when-armed wide-only"><kbd>"a"</kbd>" again to accept"</span>
            <span class="hint when-noting wide-only"><kbd>"Ctrl+Enter"</kbd>" declines"</span>
            {cancel}
        </div>
    }
    .into_any()
}
