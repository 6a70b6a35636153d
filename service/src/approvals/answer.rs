//! A person's answer.

use api::{Answer, AnswerAction, Approval, ApprovalKind, ApprovalStatus, NewGrant, Review};
use policy::{Decision, Event, TOOL_CALL, form::Form};
use serde_json::{Value, json};

use super::{Held, StoredApproval, missing};
use crate::{
    Caller, Error, Person, Result, Service, clock,
    decide::{self, Case, Judged},
    grants::GrantRequest,
    log::Losses,
    tx::Tx,
};

const MAX_NOTE_CHARACTERS: usize = 1_000;

impl Service {
    /// Accepts, declines or cancels an approval. With a quorum it may stay pending.
    pub async fn answer(&self, caller: &Caller, id: &str, mut answer: Answer) -> Result<Approval> {
        let person = caller.require_person()?;
        let seen = self.visible_approval(caller, id).await?;
        answer.arguments.take_if(|arguments| *arguments == seen.shown().event.arguments);
        check_answer(&seen, person, &answer)?;
        let note = storable_note(answer.note.take())?;
        let correction = match answer.arguments.clone() {
            Some(arguments) => Some(self.judge_correction(&seen, arguments).await?),
            None => None,
        };

        let (turn, mut tx) = self.begin_for(seen.agent_id).await?;
        let now = clock::now();
        let mut approval =
            StoredApproval::by_id(&seen.id, (&mut tx).into()).await?.ok_or_else(missing)?;
        approval.close_if_overdue(now);
        // Whoever names no revision saw at most the one that was there when their answer came in.
        answer.revision.get_or_insert(seen.record.revision);
        check_answer(&approval, person, &answer)?;

        let corrected = correction.is_some();
        let mut because = None;
        if let Some((held, judged)) = correction {
            if judged.verdict.decision == Decision::Deny {
                because = Some(format!("the corrected call is denied: {}", judged.verdict.reason));
            }
            approval.correct(held, &judged);
        }
        let detail = json!({
            "note": note,
            "revision": approval.record.revision,
            "arguments": corrected.then(|| &approval.shown().event.arguments),
            "content": answer.content,
        });
        approval.record.reviews.push(Review {
            by: person.name.clone(),
            action: answer.action,
            note,
            at: now,
            corrected,
            lapsed: false,
        });
        if let Some(grant) = &answer.grant {
            self.grant_from(&approval, caller, grant, &mut tx).await?;
        }
        let (action, status) = match answer.action {
            AnswerAction::Accept => {
                approval.count_acceptance(person);
                if let Some(held) = &mut approval.held {
                    held.answer = answer.content.or_else(|| {
                        approval
                            .record
                            .requirements
                            .iter()
                            .any(|needs| needs.form.is_some())
                            .then(|| json!({}))
                    });
                }
                ("approval.accept", approval.is_satisfied().then_some(ApprovalStatus::Accepted))
            }
            AnswerAction::Decline => ("approval.decline", Some(ApprovalStatus::Declined)),
            AnswerAction::Cancel => ("approval.cancel", Some(ApprovalStatus::Cancelled)),
        };
        if let Some(status) = status {
            approval.settle(status, because, now);
        }
        self.save_audited(&mut approval, (caller, action), detail, &mut tx).await?;
        // The agent's lock stays with the transaction, and judging again needs a turn of its own.
        drop(turn);
        match answer.grant {
            Some(_) => self.commit_and_rejudge(tx, Some(approval.agent_id)).await?,
            None => tx.commit().await?,
        }
        Ok(self.view(&approval, caller))
    }

    /// Judges the call with a reviewer's arguments, running its checks outside any transaction.
    async fn judge_correction(
        &self,
        approval: &StoredApproval,
        arguments: Value,
    ) -> Result<(Held, Judged)> {
        let standing = self.standing_by_id(approval.agent_id).await?.ok_or_else(missing)?;
        let event = Event { arguments: arguments.clone(), ..approval.shown().event.clone() };
        let recollection =
            self.recollect(&standing, &event, clock::now(), self.db().into()).await?;
        let mut checks = Vec::new();
        loop {
            let case = Case {
                checks: &checks,
                judged_before: true,
                ..Case::new(&standing, ApprovalKind::Call, &event, &recollection)
            };
            let request = match case.judge() {
                Ok(judged) => {
                    return Ok((Held::new(&self.keys, &case, &judged, Some(arguments)), judged));
                }
                Err(request) => request,
            };
            let result = self.checks.run(&request).await;
            checks.push(request.answer(result));
        }
    }

    async fn grant_from(
        &self,
        approval: &StoredApproval,
        caller: &Caller,
        grant: &NewGrant,
        tx: &mut Tx,
    ) -> Result<()> {
        let shown = approval.shown();
        let standing = self.standing_by_id(approval.agent_id).await?.ok_or_else(missing)?;
        let request = GrantRequest {
            grant,
            standing: &standing,
            approval: &approval.id,
            event: &shown.event,
            offers: &shown.offers,
        };
        request.make(caller, tx).await
    }
}

fn check_answer(approval: &StoredApproval, person: &Person, answer: &Answer) -> Result<()> {
    if answer.action != AnswerAction::Accept {
        approval.check_answerer(person)?;
        let has_more =
            answer.content.is_some() || answer.arguments.is_some() || answer.grant.is_some();
        return if has_more {
            Err(invalid("`content`, `arguments` and `grant` go only with `accept`."))
        } else {
            Ok(())
        };
    }
    approval.check_accepter(person, answer.arguments.is_some())?;
    if answer.revision.is_some_and(|revision| revision != approval.record.revision) {
        return Err(Error::conflict(
            "approval_changed",
            "Somebody has corrected this call; read it again.",
        ));
    }
    if let Some(arguments) = &answer.arguments {
        if approval.shown().event.action() != TOOL_CALL {
            return Err(invalid("Only a tool call's `arguments` can be corrected."));
        }
        decide::check_depth(arguments)?;
    }
    check_content(approval, answer.content.as_ref().unwrap_or(&Value::Null))
}

/// The content must suit the form as it is shown, and each asker's own part of it.
fn check_content(approval: &StoredApproval, content: &Value) -> Result<()> {
    let Some(whole) = approval.form() else {
        let is_empty = content.is_null() || *content == json!({});
        return if is_empty {
            Ok(())
        } else {
            Err(invalid("This approval has no form, so it takes no `content`."))
        };
    };
    check_form(&whole, content)?;
    approval.forms().try_for_each(|schema| {
        let mut part = content.as_object().cloned().unwrap_or_default();
        part.retain(|name, _| schema["properties"].get(name).is_some());
        check_form(schema, &part.into())
    })
}

fn check_form(schema: &Value, content: &Value) -> Result<()> {
    Form::parse(schema).map_err(Error::internal)?.validate(content).map_err(|faults| {
        let faults: Vec<_> = faults.iter().map(ToString::to_string).collect();
        invalid(&format!("The form is not filled in properly: {}.", faults.join("; ")))
    })
}

pub(super) fn storable_note(note: Option<String>) -> Result<Option<String>> {
    let Some(mut note) = note.map(|note| note.trim().to_owned()).filter(|note| !note.is_empty())
    else {
        return Ok(None);
    };
    if note.chars().count() > MAX_NOTE_CHARACTERS {
        return Err(invalid(&format!("A note may have at most {MAX_NOTE_CHARACTERS} characters.")));
    }
    Losses::default().text(&mut note);
    Ok(Some(note))
}

fn invalid(detail: &str) -> Error {
    Error::invalid("invalid_answer", detail)
}
