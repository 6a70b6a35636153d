//! An approval as the API and the webhooks give it.

use api::{Approval, ApprovalLink, Asker, Escalation};

use super::{ApprovalStore, quorum::Requirement, record::StoredApproval};
use crate::{Caller, webhooks::Subject};

impl ApprovalStore {
    pub(crate) fn link(&self, approval: &StoredApproval) -> ApprovalLink {
        let url = format!("{}/approvals/{}", self.public_url, approval.id);
        ApprovalLink {
            id: approval.id.clone(),
            url,
            expires_at: approval.record.expires_at,
            ask_at: approval.record.ask_at,
        }
    }

    /// What webhooks tell of, and are chosen by.
    pub(super) fn subject(&self, approval: &StoredApproval) -> Subject {
        Subject {
            approval: self.view(approval, &Caller::Nobody),
            profile: approval.record.profile.clone(),
            groups: approval.groups(),
        }
    }

    pub(crate) fn view(&self, approval: &StoredApproval, caller: &Caller) -> Approval {
        let (record, preview) = (&approval.record, approval.preview().clone());
        let ApprovalLink { id, url, expires_at, ask_at } = self.link(approval);
        let person = caller.require_person();
        let accepter = person
            .clone()
            .and_then(|person| approval.check_accepter(person, false).map(|()| person));
        let asker = |needs: &Requirement| Asker {
            rule: needs.rule.clone(),
            reason: needs.reason.clone(),
            group: needs.group.clone(),
            needed: needs.needed,
            accepted_by: needs.accepted_by.clone(),
            escalation: needs.escalate.as_ref().map(|escalate| Escalation {
                to: escalate.to.clone(),
                at: record.time_of(escalate),
                escalated: needs.escalated,
            }),
        };
        Approval {
            id,
            url,
            kind: record.kind,
            status: approval.status,
            agent: record.agent.clone(),
            owner: approval.owner.clone(),
            event: preview.event,
            cut: preview.cut,
            reason: preview.reason,
            deciding_rules: approval.deciding_rules(),
            askers: record.requirements.iter().map(asker).collect(),
            ask_at,
            reported: record.reported,
            effects: preview.effects,
            asked: preview.asked,
            line: preview.line,
            form: approval.form(),
            content: approval.signed_content(),
            offers: preview.offers,
            reviews: record.reviews.clone(),
            revision: record.revision,
            corrected: record.corrected,
            created_at: record.created_at,
            expires_at,
            settled_at: record.settled_at,
            settled_because: record.settled_because.clone(),
            used_at: record.used_at,
            unused_because: approval.unused_because().map(str::to_owned),
            can_cancel: person.is_ok_and(|person| approval.check_answerer(person).is_ok()),
            grant_scopes: accepter
                .as_ref()
                .map(|person| approval.grant_scopes(person))
                .unwrap_or_default(),
            cannot_answer: accepter.err().map(|refusal| refusal.to_string()),
        }
    }
}
