//! Answering one approval, several, or all.

use api::{Answer, AnswerAction, Approval, ApprovalKind, ApprovalStatus, CancelAll};
use serde::Deserialize;

use super::{correction, elicitation, grant};
use crate::{
    Failure, PageRequest,
    pages::{FormResponse, PageResult},
    request::Trimmed,
    ui::counted,
};

/// What every answer has. The fields for accepting depend on the call.
#[derive(Deserialize)]
pub(crate) struct AnswerForm {
    answer: AnswerAction,
    revision: u32,
    #[serde(default)]
    note: Trimmed,
}

pub(crate) async fn answer(request: &PageRequest, form: AnswerForm) -> PageResult<FormResponse> {
    let id = request.target.as_str();
    let mut answer = plain_answer(form.answer, &form.note, form.revision);
    let seen = request.service.get_approval(&request.caller, id).await?.approval;
    // The service refuses one that is settled, and says who was quicker.
    if answer.action == AnswerAction::Accept && seen.status == ApprovalStatus::Pending {
        check_unchanged(&seen, &answer)?;
        answer.content = elicitation::read(request, &seen);
        answer.arguments = correction::read(request, &seen)?;
        answer.grant = grant::read(request, &seen)?;
    }
    let (verb, grants) = (past_tense(answer.action), answer.grant.is_some());
    let answered = request.service.answer(&request.caller, id, answer).await;
    let approval = answered.map_err(|error| with_labels(error.into(), &seen))?;
    FormResponse::notice(match (approval.status, approval.settled_because) {
        (ApprovalStatus::Pending, _) => "Signed. It still needs another person.".to_owned(),
        (ApprovalStatus::Cancelled, Some(because)) => {
            let no_grant = if grants { " No grant was made." } else { "" };
            format!("Not let through: {}.{no_grant}", because.trim_end_matches('.'))
        }
        _ => format!("{verb}."),
    })
}

/// The service names a field by its key, and a person knows it by its label.
fn with_labels(mut failure: Failure, approval: &Approval) -> Failure {
    let labels = match failure.code.as_str() {
        "invalid_answer" => elicitation::labels(approval),
        "empty_correction" => correction::labels(approval),
        _ => Vec::new(),
    };
    for (key, label) in labels {
        failure.message = failure.message.replace(&format!("`{key}` "), &format!("“{label}” "));
    }
    failure
}

/// A form's fields mean something only for the revision that they were rendered from.
fn check_unchanged(approval: &Approval, answer: &Answer) -> PageResult<()> {
    if answer.revision == Some(approval.revision) {
        return Ok(());
    }
    let message = "Somebody has corrected this call or filled in its form; read it again.";
    Err(Failure::new(409, "approval_changed", message))
}

#[derive(Deserialize)]
pub(crate) struct SeveralForm {
    answer: AnswerAction,
    /// An `ID:REVISION` for each call.
    #[serde(default)]
    calls: String,
    /// The ids of the calls whose own forms hold unsent changes.
    #[serde(default)]
    edited: String,
    #[serde(default)]
    note: Trimmed,
}

/// A call that is refused does not hold up the rest.
pub(crate) async fn answer_several(
    request: &PageRequest,
    form: SeveralForm,
) -> PageResult<FormResponse> {
    let (mut settled, mut waiting) = (0, 0);
    let mut refusals = Vec::new();
    for call in form.calls.split_whitespace() {
        match answer_listed(request, &form, call).await {
            Ok(ApprovalStatus::Pending) => waiting += 1,
            Ok(_) => settled += 1,
            Err(refusal) => refusals.push(refusal),
        }
    }
    let mut sentences = Vec::new();
    if settled > 0 || waiting == 0 {
        sentences.push(format!("{} {}.", past_tense(form.answer), counted(settled, "call")));
    }
    if waiting > 0 {
        let needs = if waiting == 1 { "needs" } else { "need" };
        let calls = counted(waiting, "call");
        sentences.push(format!("Signed {calls}, which still {needs} another person."));
    }
    let left = refusals.len();
    match refusals.into_iter().next() {
        Some(first) if settled + waiting == 0 => return Err(first),
        Some(first) => sentences.push(format!("{left} could not be answered: {first}")),
        None => {}
    }
    FormResponse::notice(sentences.join(" "))
}

async fn answer_listed(
    request: &PageRequest,
    form: &SeveralForm,
    call: &str,
) -> PageResult<ApprovalStatus> {
    let parts = call.split_once(':').and_then(|(id, revision)| Some((id, revision.parse().ok()?)));
    let (id, revision) =
        parts.ok_or_else(|| Failure::invalid(format!("`{call}` names no call.")))?;
    let answer = plain_answer(form.answer, &form.note, revision);
    if answer.action == AnswerAction::Accept {
        check_row_tells_all(request, form, id).await?;
    }
    Ok(request.service.answer(&request.caller, id, answer).await?.status)
}

/// A row shows no form, and nothing that this person has typed in the call and not yet sent.
async fn check_row_tells_all(
    request: &PageRequest,
    form: &SeveralForm,
    id: &str,
) -> PageResult<()> {
    let approval = request.service.get_approval(&request.caller, id).await?.approval;
    let refusal = if approval.status != ApprovalStatus::Pending {
        return Ok(());
    } else if approval.kind == ApprovalKind::Question {
        "A question needs an answer of its own. Open it."
    } else if approval.form.is_some() {
        "A call with a form is accepted on its own. Open it."
    } else if form.edited.split_whitespace().any(|edited| edited == id) {
        "A call has changes that you have not sent. Open it."
    } else {
        return Ok(());
    };
    Err(Failure::invalid(refusal))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct CancelForm {
    agent: Trimmed,
    session: Option<String>,
}

pub(crate) async fn cancel_all(
    request: &PageRequest,
    form: CancelForm,
) -> PageResult<FormResponse> {
    let which = CancelAll { agent: form.agent.non_empty(), session: form.session, note: None };
    let cancelled = request.service.cancel_all(&request.caller, which).await?.count;
    FormResponse::notice(format!("Cancelled {}.", counted(cancelled, "call")))
}

fn plain_answer(action: AnswerAction, Trimmed(note): &Trimmed, revision: u32) -> Answer {
    let note = (!note.is_empty()).then(|| note.replace("\r\n", "\n"));
    Answer { note, revision: Some(revision), ..action.into() }
}

fn past_tense(action: AnswerAction) -> &'static str {
    match action {
        AnswerAction::Accept => "Accepted",
        AnswerAction::Decline => "Declined",
        AnswerAction::Cancel => "Cancelled",
    }
}
