//! What people have said to the calls that asked, in the queue or at the terminal.

use api::{AnswerAction, Approval, ApprovalFilter, ApprovalKind, ApprovalStatus, Timestamp};
use foldhash::HashSet;
use policy::Event;

use crate::{Caller, Result, Service};

#[derive(Default)]
pub(super) struct Answers {
    /// The approvals that people accepted without correcting them.
    pub(super) accepted: HashSet<String>,
    /// Those that they refused or corrected.
    pub(super) objected: HashSet<String>,
    /// The calls that they refused.
    pub(super) declined: Vec<Event>,
}

impl Service {
    /// The answers since `since`, and every call that is still on record as declined, whoever made
    /// it and however long ago.
    pub(super) async fn answers(&self, caller: &Caller, since: Timestamp) -> Result<Answers> {
        let (mut answers, mut cut) = (Answers::default(), Vec::new());
        let mut note = |approval: Approval| {
            // Some hosts do not tell a no from an interruption.
            let is_refused = approval.status == ApprovalStatus::Declined
                || matches!(approval.reported, Some(AnswerAction::Decline | AnswerAction::Cancel));
            if is_refused || approval.reviews.iter().any(|review| review.corrected) {
                if answers.objected.insert(approval.id.clone()) && is_refused {
                    match approval.cut {
                        true => cut.push(approval.id),
                        false => answers.declined.push(approval.event),
                    }
                }
            } else if approval.status == ApprovalStatus::Accepted
                || approval.reported == Some(AnswerAction::Accept)
            {
                answers.accepted.insert(approval.id);
            }
        };
        self.each_call(caller, None, since, &mut note).await?;
        self.each_call(caller, Some(ApprovalStatus::Declined), Timestamp::MIN, &mut note).await?;
        for id in cut {
            answers.declined.push(self.get_approval(caller, &id).await?.approval.event);
        }
        Ok(answers)
    }

    async fn each_call(
        &self,
        caller: &Caller,
        status: Option<ApprovalStatus>,
        since: Timestamp,
        visit: &mut (dyn FnMut(Approval) + Send),
    ) -> Result<()> {
        let mut filter = ApprovalFilter { status, limit: Some(1_000), ..ApprovalFilter::default() };
        loop {
            let page = self.list_approvals(caller, filter.clone()).await?;
            let is_past = page.items.last().is_some_and(|oldest| oldest.created_at < since);
            for approval in page.items {
                if approval.kind == ApprovalKind::Call {
                    visit(approval);
                }
            }
            filter.cursor = page.next;
            if is_past || filter.cursor.is_none() {
                return Ok(());
            }
        }
    }
}
