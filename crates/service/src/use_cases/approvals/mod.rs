//! Reading approvals here, and answering and closing them in the modules below.

mod answer;
mod close;
mod correction;
mod slack;

use api::{
    Approval, ApprovalDetail, ApprovalFilter, ApprovalStatus, Count, Elicitation,
    ElicitationParams, Page,
};
use serde_json::{Value, json};

use crate::{
    Caller, Error, Result, Service, clock,
    db::{Sql, sql},
    log::{
        decisions::recent_decisions,
        request::{REQUEST, latest_request},
    },
    paging::{Limit, containing, id_cursor},
    secret,
    store::approvals::record::StoredApproval,
};

const PREVIEW_CHARACTERS: usize = 1_024;

impl Service {
    /// The approvals that the caller may see: pending ones oldest first, any other list newest first.
    pub async fn list_approvals(
        &self,
        caller: &Caller,
        filter: ApprovalFilter,
    ) -> Result<Page<Approval>> {
        let query = only_visible(StoredApproval::select(false), caller)?;
        let (limit, now) = (Limit::new(filter.limit), clock::now());
        let cursor = id_cursor(filter.cursor.as_deref())?;
        let query = query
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
            items.push((approval.id.clone(), self.approval_store().view(&approval, caller)));
        }
        Ok(limit.page(items))
    }

    /// How many pending approvals the caller may see.
    pub async fn count_pending(&self, caller: &Caller) -> Result<Count> {
        let query = sql("SELECT COUNT(*) AS pending FROM approvals WHERE status = 'pending'")
            .with("AND open_until > ?", clock::now());
        let query = only_visible(query, caller)?;
        Ok(Count { count: query.one(self.db()).await?.get("pending")? })
    }

    /// One approval, with its exact payload while it is pending. Looking changes nothing.
    pub async fn get_approval(&self, caller: &Caller, id: &str) -> Result<ApprovalDetail> {
        let stored = self.visible_approval(caller, id).await?;
        let approval = self.approval_store().view(&stored, caller);
        let (mut request, mut recent) = (None, Vec::new());
        if let Some(session) = &approval.event.session {
            let (db, made) = (self.db(), approval.created_at);
            if approval.event.action() != REQUEST {
                request = latest_request(db, stored.agent_id, session, made).await?;
            }
            if caller.visibility()?.includes(stored.owner.as_deref()) {
                recent = recent_decisions(db, stored.agent_id, session, made).await?;
            }
        }
        Ok(ApprovalDetail {
            elicitation: elicitation(&approval),
            approval,
            before_correction: stored.record.before_correction,
            request,
            recent,
        })
    }

    /// As it stands now, even if nothing has noted its expiry yet.
    async fn visible_approval(&self, caller: &Caller, id: &str) -> Result<StoredApproval> {
        let visibility = caller.visibility()?;
        let approval =
            StoredApproval::by_id(&secret::parse_id("approval", id)?, self.db().into()).await?;
        let is_visible = |found: &StoredApproval| {
            visibility.includes(found.owner.as_deref())
                || found.groups().iter().any(|group| caller.groups().contains(group))
        };
        let mut approval = approval.filter(is_visible).ok_or_else(missing)?;
        approval.close_if_overdue(clock::now());
        Ok(approval)
    }
}

/// Narrows a query of `approvals`, for a member, to those of their agents and their groups.
fn only_visible(query: Sql, caller: &Caller) -> Result<Sql> {
    let visibility = caller.visibility()?;
    let Some(owner) = visibility.owner() else { return Ok(query) };
    Ok(query
        .with("AND (agent_id IN (SELECT id FROM agents WHERE owner = ?)", owner)
        .then("OR approvals.id IN (SELECT approval_id FROM approval_groups WHERE group_name")
        .among(caller.groups())
        .then("))"))
}

fn missing() -> Error {
    Error::not_found("such approval")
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
