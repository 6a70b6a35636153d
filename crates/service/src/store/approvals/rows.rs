//! Approvals in the database. Change one only under its agent's lock.

use api::{AnswerAction, ApprovalStatus, Change, Timestamp};
use policy::AskAt;
use serde_json::Value;

use super::{
    ApprovalStore,
    record::{LISTED_BYTES, StoredApproval},
};
use crate::{
    Caller, Error, Result,
    db::{Json, On, Row, Sql, sql},
    feed::Signal,
    log::{summary::full_summary, terms::for_each_text},
    masking::Redactions,
    tx::Tx,
};

/// How much of its call an audit entry repeats.
const AUDITED_BYTES: usize = 1_000;

impl StoredApproval {
    /// Goes on with `AND`. The exact payload can be large, so lists leave it out.
    pub(crate) fn select(with_payload: bool) -> Sql {
        sql("SELECT approvals.id, agent_id, owner, digest, status, open_until, record,")
            .then(if with_payload { "held" } else { "CAST(NULL AS TEXT) AS held" })
            .then("FROM approvals LEFT JOIN agents ON agents.id = agent_id WHERE TRUE")
    }

    pub(crate) fn read(row: &Row) -> Result<Self> {
        let word = row.text("status")?;
        let status = ApprovalStatus::ALL.into_iter().find(|status| Some(status.as_str()) == word);
        Ok(Self {
            id: row.get("id")?,
            agent_id: row.get("agent_id")?,
            owner: row.get("owner")?,
            digest: row.get("digest")?,
            status: status.ok_or_else(|| Error::internal("an approval has an unknown status"))?,
            saved_status: status,
            open_until: row.get("open_until")?,
            record: row.get::<Json<_>>("record")?.0,
            payload: row.get::<Option<Json<_>>>("held")?.map(|Json(payload)| payload),
        })
    }

    pub(crate) async fn by_id(id: &str, on: On<'_>) -> Result<Option<Self>> {
        let row = Self::select(true).with("AND approvals.id = ?", id).optional(on).await?;
        row.as_ref().map(Self::read).transpose()
    }

    /// The approval that calls with this digest share.
    pub(crate) async fn open_for(
        digest: &str,
        now: Timestamp,
        tx: &mut Tx,
    ) -> Result<Option<Self>> {
        let query =
            Self::select(true).with("AND digest = ?", digest).with("AND open_until > ?", now);
        let row = query.then("AND held IS NOT NULL LIMIT 1").optional(tx).await?;
        row.as_ref().map(Self::read).transpose()
    }

    pub(crate) async fn is_pending(id: &str, on: On<'_>) -> Result<bool> {
        let query = sql("SELECT id FROM approvals WHERE id = $1 AND status = 'pending'");
        Ok(query.bind(id).optional(on).await?.is_some())
    }

    pub(crate) async fn pending_count(agent_id: i64, tx: &mut Tx) -> Result<u32> {
        let query = sql(
            "SELECT COUNT(*) AS pending FROM approvals WHERE agent_id = $1 AND status = 'pending'",
        );
        query.bind(agent_id).one(tx).await?.get("pending")
    }

    /// Whether a person settled it. A yes at the terminal may be known only after the deadline.
    fn is_answered(&self) -> bool {
        let record = &self.record;
        let last_answer = record.reviews.last().map(|review| review.action);
        match (self.status, record.reported) {
            (ApprovalStatus::Pending, _) => false,
            (ApprovalStatus::Declined, _) | (_, Some(AnswerAction::Accept)) => true,
            (ApprovalStatus::Accepted, _) => {
                record.settled_because.is_none() && last_answer == Some(AnswerAction::Accept)
            }
            _ => false,
        }
    }

    /// Its call in one line, masked.
    fn audited_call(&self, keeps_content: bool) -> String {
        if self.status != ApprovalStatus::Pending {
            let preview = &self.record.preview;
            return full_summary(&preview.event, &preview.asked, AUDITED_BYTES);
        }
        let mut event = self.preview().event.clone();
        if !keeps_content {
            (event.content, event.context) = (Value::Null, Value::Null);
        }
        let (mut redactions, mut asked) = (Redactions::default(), self.preview().asked.clone());
        redactions.event(&mut event);
        asked.iter_mut().for_each(|part| redactions.quotation(&mut part.effect));
        full_summary(&event, &asked, AUDITED_BYTES)
    }

    /// What the list's `q` looks in.
    fn search_text(&self) -> String {
        let preview = &self.record.preview;
        let mut text = format!(
            "{} {} {}",
            self.record.agent,
            preview.event.tool.as_deref().unwrap_or_default(),
            preview.reason
        );
        for payload in [&preview.event.arguments, &preview.event.content] {
            for_each_text(payload, &mut |part| text.extend([" ", part]));
        }
        // An abridged line has lost some of its start.
        if let Some(line) =
            self.preview().line.as_ref().filter(|it| preview.line.as_ref() != Some(it))
        {
            text.extend([" ", &line[..line.floor_char_boundary(LISTED_BYTES)]]);
        }
        Redactions::default().text(&mut text);
        text.to_lowercase().replace('\0', " ")
    }
}

impl ApprovalStore {
    /// Stores it, and tells its waiters, the consoles and the webhooks.
    pub(crate) async fn save(&self, approval: &mut StoredApproval, tx: &mut Tx) -> Result<()> {
        if !tx.keeps_content() {
            approval.omit_content();
        }
        // Nobody whom a webhook reaches could answer it.
        let has_webhooks = !self.webhooks.is_empty() && approval.record.ask_at != AskAt::Terminal;
        if approval.saved_status.is_none() && has_webhooks {
            approval.record.remind_at =
                self.webhooks.next_reminder(&self.subject(approval), approval.record.created_at);
        }
        let record = &approval.record;
        let upsert = sql(
            "INSERT INTO approvals
                 (id, agent_id, digest, session, created_at, status, search, open_until, settled_at, answered, record, held,
                  follow_up_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
             ON CONFLICT (id) DO UPDATE SET
                 status = $6, search = $7, open_until = $8, settled_at = $9, answered = $10, record = $11, held = $12,
                 follow_up_at = $13",
        );
        (upsert.bind(&approval.id).bind(approval.agent_id).bind(&approval.digest))
            .bind(record.preview.event.session.as_ref())
            .bind(record.created_at)
            .bind(approval.status.as_str())
            .bind(approval.search_text())
            .bind(approval.open_until)
            .bind(record.settled_at)
            .bind(approval.is_answered())
            .bind(Json(record))
            .bind(approval.payload.as_ref().map(Json))
            .bind(approval.follow_up_at())
            .run(&mut *tx)
            .await?;

        let groups = approval.groups();
        for group in &groups {
            sql("INSERT INTO approval_groups (approval_id, group_name) VALUES ($1, $2) ON CONFLICT DO NOTHING")
                .bind(&approval.id)
                .bind(group)
                .run(&mut *tx)
                .await?;
        }

        let before = approval.saved_status.replace(approval.status);
        tx.signal(Signal::Announce {
            change: Change::Approval { id: approval.id.clone(), created: before.is_none() },
            owner: approval.owner.clone(),
            groups,
        });
        let has_moved = before != Some(approval.status);
        if has_moved && before.is_some() {
            tx.signal(Signal::Settled(approval.id.clone()));
        }
        if has_webhooks && (has_moved || approval.status == ApprovalStatus::Pending) {
            self.webhooks.tell_of_change(tx, &self.subject(approval), has_moved).await?;
        }
        Ok(())
    }

    /// Stores it with an audit entry, such as `approval.expire`.
    pub(crate) async fn save_audited(
        &self,
        approval: &mut StoredApproval,
        (caller, action): (&Caller, &str),
        mut detail: Value,
        tx: &mut Tx,
    ) -> Result<()> {
        if !tx.keeps_content() {
            approval.omit_content();
            if approval.record.kind == api::ApprovalKind::Question {
                detail.as_object_mut().and_then(|detail| detail.remove("content"));
            }
        }
        detail["agent"] = approval.record.agent.as_str().into();
        detail["call"] = approval.audited_call(tx.keeps_content()).into();
        detail["status"] = approval.status.as_str().into();
        if let Some(because) = &approval.record.settled_because {
            detail["because"] = because.as_str().into();
        }
        tx.audit(caller, action, &approval.id, detail);
        self.save(approval, tx).await
    }
}
