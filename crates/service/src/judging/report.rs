//! Recording an answer at the terminal, which the host has acted on already.
//!
//! A host tells of a yes only once the call has ended. The queue may have settled the approval by
//! then, and the log must still say that the call ran.

use api::{AnswerAction, ApprovalStatus, Timestamp, Verdict};
use policy::{Cause, CheckRecord, Decision};
use serde_json::json;

use super::{
    Judge,
    entry::{CallHistory, VerdictAndEntry, verdict_and_entry},
    evaluate::{JudgeInput, Judgement},
    stateful::EarlyExit,
};
use crate::{
    Caller, Error, Result,
    cache::agents::AgentSnapshot,
    clock,
    store::{
        approvals::record::{Ending, StoredApproval},
        calls::{IncomingCall, Progress, Report, Waiting},
    },
    tx::Tx,
};

impl Judge {
    /// The verdict is that of the log's entry, and is not for the agent.
    pub(super) async fn take_report(
        &self,
        call: &IncomingCall,
        report: &Report,
        snapshot: &AgentSnapshot,
        checks: &[CheckRecord],
        tx: &mut Tx,
    ) -> Result<Verdict, EarlyExit> {
        let (now, answer) = (clock::now(), report.answer);
        let mut approval = open_to_terminal(call, report, tx).await?;
        self.approvals.close_if_overdue(&mut approval, now, tx).await?;
        let waiting = match Progress::load(call, now, tx).await {
            Ok(Some(Progress::Waiting(waiting))) => Some(waiting),
            Err(error) if error.code() != "call_spent" => return Err(error.into()),
            _ => None,
        };
        if waiting.is_none() && !is_news(&approval, answer) {
            return Err(Error::conflict("already_settled", "How this call ended is known.").into());
        }
        let kept = waiting.iter().flat_map(|Waiting { checks, .. }| checks);
        let mut history = CallHistory {
            approval: Some(self.approvals.link(&approval)),
            resumed: true,
            reported: true,
            checks: kept.chain(checks).cloned().collect(),
            ..CallHistory::default()
        };
        let judgement = if answer == AnswerAction::Accept {
            let mut facts = self.read_facts(snapshot, &call.event, now, (&mut *tx).into()).await?;
            let asked: Vec<_> =
                approval.record.requirements.iter().map(|it| it.id.clone()).collect();
            let input = JudgeInput {
                checks: &history.checks,
                accepted: &asked,
                judged_before: true,
                ..JudgeInput::new(snapshot, call.kind, &call.event, &facts)
            };
            let judgement = has_run(input.judge().map_err(EarlyExit::Check)?, &approval);
            facts.save(&judgement.writes, snapshot.id, tx).await?;
            judgement
        } else {
            history.corrected = approval.record.corrected;
            was_refused(call, &approval, answer)
        };
        settle(&mut approval, answer, now);
        let VerdictAndEntry { verdict, entry, .. } =
            verdict_and_entry(&self.keys, snapshot, judgement, history, now)?;
        tx.append(entry);
        if waiting.is_some() {
            Progress::Spent.save(call, now, tx).await?;
        }
        let audited = (&Caller::Agent(call.agent.clone()), "approval.report");
        self.approvals.save_audited(&mut approval, audited, json!({"answer": answer}), tx).await?;
        Ok(verdict)
    }
}

async fn open_to_terminal(
    call: &IncomingCall,
    report: &Report,
    tx: &mut Tx,
) -> Result<StoredApproval> {
    let approval = StoredApproval::by_id(&report.approval, (&mut *tx).into()).await?;
    let approval = approval.filter(|approval| approval.agent_id == call.agent_id);
    let approval = approval.ok_or_else(|| Error::not_found("such approval"))?;
    if approval.record.ask_at.is_queue() {
        return Err(Error::conflict("queue_only", "It can be answered only in the queue."));
    }
    if approval.digest != call.digest {
        return Err(Error::conflict("call_changed", "This is not the call that asked."));
    }
    Ok(approval)
}

/// A call whose end is in the log gets another entry only if that one has turned out wrong.
fn is_news(approval: &StoredApproval, answer: AnswerAction) -> bool {
    let record = &approval.record;
    let was_allowed = record.ending == Some(Ending::Used);
    match answer {
        _ if record.reported.is_some() => false,
        AnswerAction::Accept => !was_allowed || record.corrected,
        AnswerAction::Decline => was_allowed,
        AnswerAction::Cancel => false,
    }
}

fn has_run(mut judgement: Judgement, approval: &StoredApproval) -> Judgement {
    const ACCEPTED: &str = "accepted at the terminal, as the machine reports";
    let verdict = &mut judgement.verdict;
    if verdict.decision != Decision::Allow {
        verdict.reason.push_str(&format!(" (it ran all the same: it was {ACCEPTED})"));
        judgement.enforced = false;
        return judgement;
    }
    let meanwhile = match approval.status {
        ApprovalStatus::Pending => String::new(),
        ApprovalStatus::Accepted if !approval.record.corrected => String::new(),
        ApprovalStatus::Accepted => ", so it ran without the queue's correction".to_owned(),
        status => format!(", so it ran although its approval is {}", status.as_str()),
    };
    let why = verdict.reason.strip_prefix("accepted: ").unwrap_or(&verdict.reason);
    (verdict.cause, verdict.reason) = (Cause::Accepted, format!("{ACCEPTED}{meanwhile} ({why})"));
    judgement
}

fn was_refused(call: &IncomingCall, approval: &StoredApproval, answer: AnswerAction) -> Judgement {
    let (status, because) = outcome_of(answer);
    let cause = if status == ApprovalStatus::Declined { Cause::Declined } else { Cause::Cancelled };
    let reason = format!("{cause}: {because} ({})", approval.record.preview.reason);
    let mut verdict = policy::Verdict::new(Decision::Deny, cause, reason);
    verdict.deciding_rules = approval.deciding_rules();
    let judgement = Judgement::plain(verdict, approval.event_for(&call.event));
    Judgement { rewritten: approval.record.rewritten, ..judgement }
}

fn outcome_of(answer: AnswerAction) -> (ApprovalStatus, &'static str) {
    match answer {
        AnswerAction::Accept => {
            (ApprovalStatus::Accepted, "the machine reports a yes at the terminal")
        }
        AnswerAction::Decline => {
            (ApprovalStatus::Declined, "the machine reports a no at the terminal")
        }
        AnswerAction::Cancel => (
            ApprovalStatus::Cancelled,
            "the machine reports no result, so the call was refused at the terminal or interrupted there",
        ),
    }
}

/// Leaves no acceptance for another call to use.
fn settle(approval: &mut StoredApproval, answer: AnswerAction, now: Timestamp) {
    approval.record.reported = Some(answer);
    if approval.status == ApprovalStatus::Pending {
        let (status, because) = outcome_of(answer);
        approval.settle(status, Some(because.to_owned()), now);
    }
    if approval.awaits_call() {
        let is_used = answer == AnswerAction::Accept && !approval.record.corrected;
        approval.end(if is_used { Ending::Used } else { Ending::Lapsed }, now);
    }
}
