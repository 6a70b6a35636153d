//! What an erasure takes out of the tables other than the log.

use serde_json::Value;

use super::subject::Subject;
use crate::{
    Caller, Result, Service,
    db::{Json, sql},
    feed::Signal,
    store::calls::Progress,
};

const ROWS_PER_STATEMENT: usize = 500;

impl Service {
    pub(super) async fn erase_rows(&self, caller: &Caller, subject: &Subject) -> Result<()> {
        let db = self.db();
        let answered = self.rename_in_approvals(subject).await?;
        self.erase_from_grants(subject).await?;
        self.erase_from_calls(subject, &answered).await?;
        self.withdraw_open_approvals(caller, subject).await?;

        let approvals: Vec<_> = subject.approvals.iter().collect();
        for ids in approvals.chunks(ROWS_PER_STATEMENT) {
            sql("DELETE FROM approvals WHERE id").among(ids.iter().copied()).run(db).await?;
        }
        let sessions: Vec<_> = subject.session_rows.iter().copied().collect();
        for table in ["session_places", "session_memories"] {
            for ids in sessions.chunks(ROWS_PER_STATEMENT) {
                let delete = sql("DELETE FROM").then(table).then("WHERE id");
                delete.among(ids.iter().copied()).run(db).await?;
            }
        }
        for table in ["session_places", "session_memories", "calls", "day_totals"] {
            let orphans = "WHERE agent_id NOT IN (SELECT id FROM agents)";
            sql("DELETE FROM").then(table).then(orphans).run(db).await?;
        }
        for row in sql("SELECT id, body FROM outbox").all(db).await? {
            let body: String = row.get("body")?;
            let mut words = body.split(|c: char| !c.is_ascii_hexdigit() && c != '-');
            if words.any(|id| subject.approvals.contains(id) || answered.iter().any(|it| it == id))
            {
                let id: String = row.get("id")?;
                sql("DELETE FROM outbox WHERE id = $1").bind(id).run(db).await?;
            }
        }
        let authored = sql("UPDATE profile_versions SET author = $2 WHERE LOWER(author) = $1");
        authored.bind(&subject.name).bind(&subject.pseudonym).run(db).await?;
        // An origin starts with who registered the agent.
        for table in ["agents", "assigned_profiles"] {
            let registered = (sql("UPDATE").then(table))
                .then("SET origin = NULL WHERE LOWER(SUBSTR(origin, 1, LENGTH($1))) = $1");
            registered.bind(format!("{} ", subject.name)).run(db).await?;
        }
        Ok(())
    }

    /// Those of an agent that another person has taken over.
    async fn withdraw_open_approvals(&self, caller: &Caller, subject: &Subject) -> Result<()> {
        let open = sql("SELECT id, agent_id FROM approvals
             WHERE open_until IS NOT NULL AND agent_id IN (SELECT id FROM agents)");
        for row in open.all(self.db()).await? {
            let id: String = row.get("id")?;
            if subject.approvals.contains(&id) {
                let (_guard, mut tx) = self.storage().begin_for(row.get("agent_id")?).await?;
                self.approval_store()
                    .withdraw(&id, caller, "its owner was erased", &mut tx)
                    .await?;
                tx.commit().await?;
            }
        }
        Ok(())
    }

    /// Gives the ids of those that named them.
    async fn rename_in_approvals(&self, subject: &Subject) -> Result<Vec<String>> {
        let naming = sql("SELECT id, agent_id FROM approvals WHERE LOWER(record) LIKE $1");
        let mut renamed = Vec::new();
        for row in naming.bind(format!("%\"{}\"%", subject.name)).all(self.db()).await? {
            let id: String = row.get("id")?;
            let (_guard, mut tx) = self.storage().begin_for(row.get("agent_id")?).await?;
            let current = sql("SELECT record FROM approvals WHERE id = $1").bind(&id);
            let Some(current) = current.optional(&mut tx).await? else { continue };
            let Json(before): Json<Value> = current.get("record")?;
            let mut record = before.clone();
            subject.rename_in(&mut record);
            if record != before {
                let update = sql("UPDATE approvals SET record = $2 WHERE id = $1");
                update.bind(&id).bind(Json(record)).run(&mut tx).await?;
                tx.commit().await?;
                renamed.push(id);
            }
        }
        Ok(renamed)
    }

    /// A grant that came of their call has its paths, and goes. One that they gave stays.
    async fn erase_from_grants(&self, subject: &Subject) -> Result<()> {
        let mut tx = self.storage().begin().await?;
        for row in sql("SELECT id, agent_id, record FROM grants").all(&mut tx).await? {
            let (id, Json(before)): (String, Json<Value>) = (row.get("id")?, row.get("record")?);
            let mut record = before.clone();
            subject.rename_in(&mut record);
            let change = match record["approval"].as_str() {
                Some(approval) if subject.approvals.contains(approval) => {
                    sql("DELETE FROM grants WHERE id = $1").bind(id)
                }
                _ if record == before => continue,
                _ => sql("UPDATE grants SET record = $2 WHERE id = $1").bind(id).bind(Json(record)),
            };
            change.run(&mut tx).await?;
            tx.signal(Signal::Agent(row.get("agent_id")?));
        }
        tx.commit().await
    }

    /// A verdict is remembered for repeats of its call, with its reviewers' names and notes.
    async fn erase_from_calls(&self, subject: &Subject, answered: &[String]) -> Result<()> {
        let approved = sql("SELECT id, progress FROM calls WHERE progress LIKE $1");
        for row in approved.bind("%\"approval\":{%").all(self.db()).await? {
            let (id, before): (i64, String) = (row.get("id")?, row.get("progress")?);
            let Progress::Done { mut verdict, at } = serde_json::from_str(&before)? else {
                continue;
            };
            let link = verdict.approval.as_ref().map(|link| &link.id);
            let progress = if link.is_some_and(|id| subject.approvals.contains(id)) {
                Progress::Spent
            } else if link.is_some_and(|id| answered.contains(id)) {
                verdict.ruling.feedback.clear();
                if let Some(renamed) = subject.refusal_without_name(&verdict.reason) {
                    verdict.ruling.reason = renamed;
                }
                Progress::Done { verdict, at }
            } else {
                continue;
            };
            let update = sql("UPDATE calls SET progress = $3 WHERE id = $1 AND progress = $2");
            update.bind(id).bind(before).bind(Json(progress)).run(self.db()).await?;
        }
        Ok(())
    }
}
