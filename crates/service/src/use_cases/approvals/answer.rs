//! A person's answer.

use api::{Answer, AnswerAction, Approval, ApprovalKind, ApprovalStatus, NewGrant, Review};
use effects::EffectSettings;
use futures::future::BoxFuture;
use policy::{Event, TOOL_CALL};
use serde_json::{Map, Value, json};

use super::{correction, missing};
use crate::{
    Caller, Error, Person, Result, Service, clock,
    judging::{
        evaluate::{JudgeInput, Judgement},
        rejudge::Affected,
    },
    masking::Redactions,
    shared_commits::AgentWrite,
    store::approvals::{
        content::invalid_answer,
        record::{ExactPayload, StoredApproval},
    },
    tx::Tx,
    use_cases::{decide::input::check_depth, grants::GrantRequest},
};

const MAX_NOTE_CHARACTERS: usize = 1_000;

/// An answer that was in order for the approval as it was read.
struct CheckedAnswer {
    service: Service,
    via: Option<String>,
    caller: Caller,
    id: String,
    agent_id: i64,
    answer: Answer,
    note: Option<String>,
    correction: Option<(ExactPayload, Judgement)>,
}

struct Answered {
    approval: StoredApproval,
    made_grant: bool,
}

impl AgentWrite for CheckedAnswer {
    type Done = Answered;
    type Refusal = Error;

    fn agent_id(&self) -> i64 {
        self.agent_id
    }

    fn run<'a>(&'a self, tx: &'a mut Tx) -> BoxFuture<'a, Result<Answered>> {
        Box::pin(self.service.save_answer(self, tx))
    }
}

impl Service {
    /// Accepts, declines or cancels an approval. With a quorum it may stay pending.
    pub async fn answer(&self, caller: &Caller, id: &str, answer: Answer) -> Result<Approval> {
        self.answer_via(None, caller, id, answer).await
    }

    /// `via` tells the audit log what carried the answer, if not the person's own credential.
    pub(super) async fn answer_via(
        &self,
        via: Option<&str>,
        caller: &Caller,
        id: &str,
        mut answer: Answer,
    ) -> Result<Approval> {
        let person = caller.require_person()?;
        let seen = self.visible_approval(caller, id).await?;
        answer.arguments.take_if(|arguments| *arguments == seen.preview().event.arguments);
        answer.content.take_if(|content| content.is_null());
        check_answer(&seen, person, &answer)?;
        let note = storable_note(answer.note.take())?;
        let correction = match answer.arguments.clone() {
            Some(arguments) => Some(self.judge_correction(&seen, arguments).await?),
            None => None,
        };
        // Whoever names no revision saw at most the one that was there when their answer came in.
        answer.revision.get_or_insert(seen.record.revision);
        let checked = CheckedAnswer {
            service: self.clone(),
            via: via.map(str::to_owned),
            caller: caller.clone(),
            id: seen.id,
            agent_id: seen.agent_id,
            answer,
            note,
            correction,
        };
        let service = self.clone();
        let task = async move {
            let Answered { approval, made_grant } = service.judge().commits.commit(checked).await?;
            if made_grant {
                service.rejudge(&Affected::Agent(approval.agent_id)).await;
            }
            Ok(approval)
        };
        let approval = self.run_to_completion(Box::pin(task)).await?;
        Ok(self.approval_store().view(&approval, caller))
    }

    async fn save_answer(&self, checked: &CheckedAnswer, tx: &mut Tx) -> Result<Answered> {
        let CheckedAnswer { via, caller, id, answer, note, correction, .. } = checked;
        let (person, now) = (caller.require_person()?, clock::now());
        let mut approval =
            StoredApproval::by_id(id, (&mut *tx).into()).await?.ok_or_else(missing)?;
        approval.close_if_overdue(now);
        check_answer(&approval, person, answer)?;

        let accepts = answer.action == AnswerAction::Accept;
        let content = approval.content_to_sign(answer.content.as_ref()).filter(|_| accepts);
        let is_first_content = content.is_some() && approval.signed_content().is_none();
        let changes_content = content.as_ref().is_some_and(|it| approval.is_changed_by(it));
        let corrected = correction.is_some();
        let mut replaced = Map::new();
        if corrected {
            replaced.insert("arguments".into(), approval.preview().event.arguments.clone());
        }
        if changes_content {
            replaced.insert("content".into(), approval.signed_content().into());
        }
        let mut objection = None;
        if let Some((payload, judgement)) = correction {
            objection = judgement.objection_to(&approval);
            approval.correct(payload.clone(), judgement.rewritten, &judgement.requirements);
        } else if changes_content {
            approval.revise();
        }
        let mut detail = json!({
            "note": note,
            "revision": approval.record.revision,
            "arguments": corrected.then(|| &approval.preview().event.arguments),
            "content": content,
        });
        if let Some(via) = via {
            detail["via"] = via.as_str().into();
        }
        if !replaced.is_empty() {
            detail["from"] = replaced.into();
        }
        approval.record.reviews.push(Review {
            by: person.name.clone(),
            action: answer.action,
            note: note.clone(),
            at: now,
            corrected,
            lapsed: false,
        });
        let grant = answer.grant.as_ref().filter(|_| objection.is_none());
        if let Some(grant) = grant {
            self.grant_from(&approval, caller, grant, tx).await?;
        }
        let (action, status) = match answer.action {
            AnswerAction::Accept if objection.is_some() => ("approval.accept", None),
            AnswerAction::Accept => {
                approval.count_acceptance(person);
                approval.keep_content(content);
                ("approval.accept", approval.is_satisfied().then_some(ApprovalStatus::Accepted))
            }
            AnswerAction::Decline => ("approval.decline", Some(ApprovalStatus::Declined)),
            AnswerAction::Cancel => ("approval.cancel", Some(ApprovalStatus::Cancelled)),
        };
        if let Some(because) = objection {
            approval.cancel_keeping_correction(because, now);
        } else if let Some(status) = status {
            approval.settle(status, None, now);
        } else if is_first_content && !corrected {
            // Whoever has read it with an empty form must not sign these values unseen.
            approval.record.filled_in_at_revision = Some(approval.record.revision);
            approval.record.revision += 1;
        }
        self.approval_store().save_audited(&mut approval, (caller, action), detail, tx).await?;
        Ok(Answered { approval, made_grant: grant.is_some() })
    }

    /// Judges the call with a reviewer's arguments, running its checks outside any transaction.
    async fn judge_correction(
        &self,
        approval: &StoredApproval,
        arguments: Value,
    ) -> Result<(ExactPayload, Judgement)> {
        let snapshot =
            self.agent_cache().read_by_id(approval.agent_id).await?.ok_or_else(missing)?;
        let usual = EffectSettings::default();
        let settings = snapshot.compiled.policy.as_ref().map_or(&usual, |it| it.settings());
        correction::check(&approval.preview().event, &arguments, settings)?;
        let event = Event { arguments: arguments.clone(), ..approval.preview().event.clone() };
        let stored_facts =
            self.judge().read_facts(&snapshot, &event, clock::now(), self.db().into()).await?;
        let mut checks = Vec::new();
        loop {
            let input = JudgeInput {
                checks: &checks,
                judged_before: true,
                ..JudgeInput::new(&snapshot, ApprovalKind::Call, &event, &stored_facts)
            };
            let request = match input.judge() {
                Ok(judgement) => {
                    return Ok((
                        input.exact_payload(&self.judge().keys, &judgement, Some(arguments)),
                        judgement,
                    ));
                }
                Err(request) => request,
            };
            let result = self.checks().run(&request).await;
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
        let preview = approval.preview();
        let snapshot =
            self.agent_cache().read_by_id(approval.agent_id).await?.ok_or_else(missing)?;
        let request = GrantRequest {
            grant,
            snapshot: &snapshot,
            approval: &approval.id,
            event: &preview.event,
            offers: &preview.offers,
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
            Err(invalid_answer("`content`, `arguments` and `grant` go only with `accept`."))
        } else {
            Ok(())
        };
    }
    let content = answer.content.as_ref();
    let changes_content = content.is_some_and(|content| approval.is_changed_by(content));
    approval.check_accepter(person, answer.arguments.is_some() || changes_content)?;
    if answer.grant.is_some() && !approval.is_overseen_by(person) {
        return Err(Error::forbidden("A member can grant only for their own agents."));
    }
    if answer.revision.is_some_and(|revision| !approval.is_known_from(revision, content)) {
        return Err(Error::conflict(
            "approval_changed",
            "Somebody has corrected this call or filled in its form; read it again.",
        ));
    }
    if let Some(arguments) = &answer.arguments {
        if approval.preview().event.action() != TOOL_CALL {
            return Err(invalid_answer("Only a tool call's `arguments` can be corrected."));
        }
        check_depth(arguments)?;
    }
    approval.check_content(content)
}

pub(super) fn storable_note(note: Option<String>) -> Result<Option<String>> {
    let Some(mut note) = note.map(|note| note.trim().to_owned()).filter(|note| !note.is_empty())
    else {
        return Ok(None);
    };
    if note.chars().count() > MAX_NOTE_CHARACTERS {
        return Err(invalid_answer(&format!(
            "A note may have at most {MAX_NOTE_CHARACTERS} characters."
        )));
    }
    Redactions::default().text(&mut note);
    Ok(Some(note))
}
