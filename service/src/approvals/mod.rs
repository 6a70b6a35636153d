//! Approvals: reading them here, and their life in the modules below.

mod abridge;
mod answer;
mod close;
mod quorum;
mod record;
mod rejudge;
mod store;

use api::{
    Approval, ApprovalDetail, ApprovalFilter, ApprovalLink, ApprovalStatus, Asker, Count,
    Elicitation, ElicitationParams, Page,
};
use serde_json::{Value, json};

pub(crate) use self::{
    quorum::Requirement,
    record::{Ending, Held, StoredApproval},
};
use crate::{
    Caller, Error, Result, Service, clock,
    db::sql,
    paging::{Limit, id_cursor},
    secret,
};

const PREVIEW_CHARACTERS: usize = 1_024;

impl Service {
    /// The approvals that the caller may see: pending ones oldest first, any other list newest first.
    pub async fn list_approvals(
        &self,
        caller: &Caller,
        filter: ApprovalFilter,
    ) -> Result<Page<Approval>> {
        let (sight, limit, now) = (caller.sight()?, Limit::new(filter.limit), clock::now());
        let cursor = id_cursor(filter.cursor.as_deref())?;
        let query = StoredApproval::select(false)
            .with_some("AND owner = ?", sight.owner())
            .with_some("AND name = ?", filter.agent)
            .with_some("AND session = ?", filter.session)
            .with_some("AND search LIKE ? ESCAPE '!'", filter.q.as_deref().map(containing));
        let query = match filter.status {
            Some(ApprovalStatus::Pending) => {
                query.with("AND status = 'pending' AND open_until > ?", now)
            }
            Some(ApprovalStatus::Expired) => query
                .with("AND (status = 'expired' OR (status = 'pending' AND open_until <= ?))", now),
            status => query.with_some("AND status = ?", status.map(ApprovalStatus::as_str)),
        };
        let query = match filter.status {
            Some(ApprovalStatus::Pending) => {
                query.with_some("AND approvals.id > ?", cursor).then("ORDER BY approvals.id")
            }
            _ => query.with_some("AND approvals.id < ?", cursor).then("ORDER BY approvals.id DESC"),
        };
        let mut items = Vec::new();
        for row in query.with("LIMIT ?", limit.to_fetch()).all(self.db()).await? {
            let mut approval = StoredApproval::read(&row)?;
            approval.close_if_overdue(now);
            items.push((approval.id.clone(), self.view(&approval, caller)));
        }
        Ok(limit.page(items))
    }

    /// How many pending approvals the caller may see.
    pub async fn count_pending(&self, caller: &Caller) -> Result<Count> {
        let query = sql("SELECT COUNT(*) AS pending FROM approvals WHERE status = 'pending'")
            .with("AND open_until > ?", clock::now())
            .with_some(
                "AND agent_id IN (SELECT id FROM agents WHERE owner = ?)",
                caller.sight()?.owner(),
            );
        Ok(Count { count: query.one(self.db()).await?.get("pending")? })
    }

    /// One approval, with its exact payload while it is pending. Looking changes nothing.
    pub async fn get_approval(&self, caller: &Caller, id: &str) -> Result<ApprovalDetail> {
        let stored = self.visible_approval(caller, id).await?;
        let approval = self.view(&stored, caller);
        let recent = match &approval.event.session {
            Some(session) => {
                self.recent_decisions(stored.agent_id, session, approval.created_at).await?
            }
            None => Vec::new(),
        };
        Ok(ApprovalDetail { elicitation: elicitation(&approval), approval, recent })
    }

    /// As it stands now, even if nothing has noted its expiry yet.
    async fn visible_approval(&self, caller: &Caller, id: &str) -> Result<StoredApproval> {
        let sight = caller.sight()?;
        let approval =
            StoredApproval::by_id(&secret::parse_id("approval", id)?, self.db().into()).await?;
        let mut approval =
            approval.filter(|found| sight.includes(found.owner.as_deref())).ok_or_else(missing)?;
        approval.close_if_overdue(clock::now());
        Ok(approval)
    }

    pub(crate) fn approval_link(&self, approval: &StoredApproval) -> ApprovalLink {
        let url = format!("{}/approvals/{}", self.public_url(), approval.id);
        ApprovalLink { id: approval.id.clone(), url, expires_at: approval.record.expires_at }
    }

    fn view(&self, approval: &StoredApproval, caller: &Caller) -> Approval {
        let (record, shown) = (&approval.record, approval.shown().clone());
        let ApprovalLink { id, url, expires_at } = self.approval_link(approval);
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
        };
        Approval {
            id,
            url,
            kind: record.kind,
            status: approval.status,
            agent: record.agent.clone(),
            owner: approval.owner.clone(),
            event: shown.event,
            cut: shown.cut,
            reason: shown.reason,
            deciding_rules: approval.deciding_rules(),
            askers: record.requirements.iter().map(asker).collect(),
            effects: shown.effects,
            asked: shown.asked,
            line: shown.line,
            form: approval.form(),
            offers: shown.offers,
            reviews: record.reviews.clone(),
            revision: record.revision,
            created_at: record.created_at,
            expires_at,
            settled_at: record.settled_at,
            settled_because: record.settled_because.clone(),
            used_at: record.used_at,
            can_cancel: person.is_ok_and(|person| approval.check_answerer(person).is_ok()),
            grant_scopes: accepter
                .as_ref()
                .map(|person| approval.grant_scopes(person))
                .unwrap_or_default(),
            cannot_answer: accepter.err().map(|refusal| refusal.to_string()),
        }
    }
}

fn missing() -> Error {
    Error::not_found("such approval")
}

/// A `LIKE` pattern in which `text` is only text.
fn containing(text: &str) -> String {
    format!(
        "%{}%",
        text.trim().to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_")
    )
}

fn elicitation(approval: &Approval) -> Elicitation {
    let event = &approval.event;
    let payload = [&event.content, &event.arguments, &event.context]
        .into_iter()
        .find(|payload| !payload.is_null());
    let preview = match payload {
        Some(Value::String(text)) => text.clone(),
        payload => payload.map(Value::to_string).unwrap_or_default(),
    };
    let names: Vec<_> = approval
        .askers
        .iter()
        .map(|asker| asker.rule.as_deref().unwrap_or("default").to_owned())
        .collect();
    let params = ElicitationParams {
        mode: if approval.form.is_some() { "form" } else { "url" }.to_owned(),
        message: approval.reason.clone(),
        requested_schema: approval
            .form
            .clone()
            .unwrap_or_else(|| json!({"type": "object", "properties": {}})),
        elicitation_id: approval.id.clone(),
        url: approval.form.is_none().then(|| approval.url.clone()),
        phase: event.action().to_owned(),
        policy_name: names.first().cloned().unwrap_or_default(),
        policy_names: if names.len() > 1 { names } else { Vec::new() },
        content_preview: preview.chars().take(PREVIEW_CHARACTERS).collect(),
    };
    Elicitation { method: "elicitation/create".to_owned(), params }
}
