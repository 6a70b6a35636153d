//! What an approval is made of: the judgement of the call that asks.

use api::ApprovalStatus;
use hosts::{Abilities, OWN_PROMPT, OwnPrompt};
use policy::{AskAt, Decision, Event};
use serde_json::Value;

use super::evaluate::{JudgeInput, Judgement};
use crate::{
    clock, secret,
    store::{
        approvals::{
            quorum::Requirement,
            record::{ExactPayload, Preview, Record, StoredApproval},
        },
        keys::Keys,
    },
};

impl JudgeInput<'_> {
    pub(crate) fn exact_payload(
        &self,
        keys: &Keys,
        judgement: &Judgement,
        correction: Option<Value>,
    ) -> ExactPayload {
        let details = self.reviewer_details();
        let preview = Preview {
            event: judgement.event.clone(),
            cut: false,
            reason: judgement.verdict.reason.clone(),
            effects: details.effects,
            asked: judgement.verdict.asked.clone(),
            line: details.line,
            offers: details.offers,
        };
        let digest = keys.payload(self.kind, self.snapshot.id, &judgement.event);
        ExactPayload { preview, digest, correction, checks: self.checks.to_vec(), answer: None }
    }

    /// `digest` is that of the event as it was sent.
    pub(crate) fn new_approval(
        &self,
        judgement: &Judgement,
        digest: &str,
        payload: ExactPayload,
    ) -> StoredApproval {
        let expires_at = clock::after(self.now, judgement.timeout);
        StoredApproval {
            id: secret::new_id(),
            agent_id: self.snapshot.id,
            owner: self.snapshot.agent.owner.clone(),
            digest: digest.to_owned(),
            status: ApprovalStatus::Pending,
            saved_status: None,
            open_until: Some(expires_at),
            record: Record {
                kind: self.kind,
                agent: self.snapshot.agent.name.clone(),
                preview: payload.preview.for_lists(),
                requirements: judgement.requirements.clone(),
                reviews: Vec::new(),
                // The host's prompt would show the call without a reviewer's correction.
                ask_at: if payload.correction.is_some() {
                    AskAt::Queue
                } else {
                    judgement.ask_at()
                },
                reported: None,
                revision: 1,
                content: None,
                filled_in_at_revision: None,
                rewritten: judgement.rewritten,
                corrected: payload.correction.is_some(),
                before_correction: None,
                created_at: self.now,
                expires_at,
                settled_at: None,
                settled_because: None,
                used_at: None,
                ending: None,
                profile: self.snapshot.agent.profile.clone(),
                former_groups: Vec::new(),
                remind_at: None,
            },
            payload: Some(payload),
        }
    }
}

impl Judgement {
    /// What the strictest asker says, as far as the call's host can carry it out.
    fn ask_at(&self) -> AskAt {
        let wanted = self.requirements.iter().map(|it| it.ask_at).min().unwrap_or_default();
        let host = Abilities::of(&self.event).filter(|_| self.event.context[OWN_PROMPT] == true);
        // The group that it escalates to answers in the queue.
        let escalates = self.requirements.iter().any(|it| it.escalate.is_some());
        match host.and_then(Abilities::own_prompt) {
            Some(OwnPrompt::Races) if escalates && wanted == AskAt::Terminal => AskAt::Both,
            Some(OwnPrompt::Races) => wanted,
            Some(OwnPrompt::Alone) if !escalates => wanted.min(AskAt::Terminal),
            _ => AskAt::Queue,
        }
    }

    /// Why accepting `approval` could not let through the corrected call that this is about.
    pub(crate) fn objection_to(&self, approval: &StoredApproval) -> Option<String> {
        if self.verdict.decision == Decision::Deny {
            return Some(format!("the corrected call is denied: {}", self.verdict.reason));
        }
        let host = Abilities::of(&approval.preview().event);
        let Event { arguments, content, .. } = &self.event;
        if let Some(objection) = host.and_then(|host| host.objection_to(arguments, content)) {
            return Some(format!("the corrected call is denied: {objection}"));
        }
        let is_new = |fresh: &&Requirement| {
            approval.record.requirements.iter().all(|kept| kept.id != fresh.id)
        };
        let new = self.requirements.iter().find(is_new)?;
        Some(format!("the corrected call asks again, in an approval of its own: {}", new.reason))
    }
}
