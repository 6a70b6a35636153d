//! Answering one approval, several, or all.

use api::{Answer, AnswerAction, ApprovalStatus, CancelAll};

use super::{correction, elicitation, grant};
use crate::{
    Failure, Visit,
    pages::{Done, Outcome},
    ui::counted,
};

pub(in crate::pages) async fn answer(visit: &Visit, id: &str) -> Outcome<Done> {
    let mut answer = plain_answer(visit, visit.posted.required("revision")?)?;
    if answer.action == AnswerAction::Accept {
        let approval = visit.service.get_approval(&visit.caller, id).await?.approval;
        // Otherwise the service refuses it, and says who was quicker.
        if approval.status == ApprovalStatus::Pending && answer.revision == Some(approval.revision)
        {
            answer.content = elicitation::read(visit, &approval);
            answer.arguments = correction::read(visit, &approval)?;
            answer.grant = grant::read(visit, &approval)?;
        }
    }
    let verb = past_tense(answer.action);
    match visit.service.answer(&visit.caller, id, answer).await?.status {
        ApprovalStatus::Pending => Done::notice(format!("{verb}. It still needs another person.")),
        ApprovalStatus::Cancelled if verb == "Accepted" => {
            Done::notice("The call was not let through.")
        }
        _ => Done::notice(format!("{verb}.")),
    }
}

/// `calls` holds an `ID:REVISION` for each. One that is refused does not hold up the rest.
pub(in crate::pages) async fn answer_several(visit: &Visit) -> Outcome<Done> {
    let calls = visit.posted.text("calls");
    let mut answered = 0;
    let mut refusals = Vec::new();
    for call in calls.split_whitespace() {
        match answer_listed(visit, call).await {
            Ok(()) => answered += 1,
            Err(refusal) => refusals.push(refusal),
        }
    }
    let done = format!("{} {}.", past_tense(action(visit)?), counted(answered, "call"));
    let left = refusals.len();
    match refusals.into_iter().next() {
        None => Done::notice(done),
        Some(first) if answered == 0 => Err(first),
        Some(first) => Done::notice(format!("{done} {left} could not be answered: {first}")),
    }
}

async fn answer_listed(visit: &Visit, call: &str) -> Outcome<()> {
    let parts = call.split_once(':').and_then(|(id, revision)| Some((id, revision.parse().ok()?)));
    let (id, revision) =
        parts.ok_or_else(|| Failure::invalid(format!("`{call}` names no call.")))?;
    visit.service.answer(&visit.caller, id, plain_answer(visit, revision)?).await?;
    Ok(())
}

pub(in crate::pages) async fn cancel_all(visit: &Visit) -> Outcome<Done> {
    let which = CancelAll {
        agent: visit.posted.get("agent"),
        session: visit.posted.exact("session").map(str::to_owned),
        note: None,
    };
    let cancelled = visit.service.cancel_all(&visit.caller, which).await?.count;
    Done::notice(format!("Cancelled {}.", counted(cancelled, "call")))
}

fn plain_answer(visit: &Visit, revision: u32) -> Outcome<Answer> {
    let note = visit.posted.get("note").map(|note| note.replace("\r\n", "\n"));
    Ok(Answer { note, revision: Some(revision), ..action(visit)?.into() })
}

fn action(visit: &Visit) -> Outcome<AnswerAction> {
    serde_json::from_value(visit.posted.text("answer").into())
        .map_err(|_| Failure::invalid("The answer must be accept, decline or cancel."))
}

fn past_tense(action: AnswerAction) -> &'static str {
    match action {
        AnswerAction::Accept => "Accepted",
        AnswerAction::Decline => "Declined",
        AnswerAction::Cancel => "Cancelled",
    }
}
