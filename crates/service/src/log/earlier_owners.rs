//! Working out, once, who owned the agents of the decisions that carry no owner.

use api::AuditEntry;
use foldhash::HashMap;

use super::chain::StoredEntry;
use crate::{
    Result,
    db::{Arg, Db, insert_rows, sql},
    installation::InstallationValue::OwnerlessThrough,
};

/// An agent's time with one owner, or with none.
#[derive(Default)]
struct Tenure {
    /// Unknown if retention has removed the agent's registration.
    agent_id: Option<i64>,
    owner: Option<String>,
    after_seq: i64,
}

#[derive(Default)]
struct History {
    /// By the agent's name.
    current: HashMap<String, Tenure>,
    rows: Vec<[Arg; 4]>,
}

/// Call it before the log is read or indexed.
pub(crate) async fn store_earlier_owners(db: &Db) -> Result<()> {
    let through = OwnerlessThrough.number(db.into()).await?;
    if through == 0 {
        return Ok(());
    }
    let mut agents = HashMap::default();
    for row in sql("SELECT id, name, owner FROM agents").all(db).await? {
        let agent: (i64, Option<String>) = (row.get("id")?, row.get("owner")?);
        agents.insert(row.get::<String>("name")?, agent);
    }
    let mut history = History::default();
    let changes = sql(StoredEntry::SELECT).then(
        r#"WHERE agent_id IS NULL AND seq <= $1
           AND (body LIKE '%"action":"agent.%' OR body LIKE '%"action":"user.delete"%') ORDER BY seq"#,
    );
    for row in changes.bind(through).all(db).await? {
        let stored = StoredEntry::read(&row)?;
        if let Ok(entry) = stored.decode() {
            history.follow(stored.seq, entry);
        }
    }
    for (name, (id, owner)) in agents {
        let after_seq = history.current.remove(&name).map_or(0, |tenure| tenure.after_seq);
        history.end(Tenure { agent_id: Some(id), owner, after_seq }, through);
    }

    let mut tx = db.begin().await?;
    // Another server may have been quicker.
    if OwnerlessThrough.lock(&mut tx).await?.is_some() {
        let insert = "INSERT INTO earlier_owners (agent_id, after_seq, through_seq, owner)";
        insert_rows(&mut tx, insert, "ON CONFLICT DO NOTHING", history.rows).await?;
        OwnerlessThrough.remove(&mut tx).await?;
    }
    tx.commit().await
}

impl History {
    fn follow(&mut self, seq: i64, AuditEntry { action, subject, detail, .. }: AuditEntry) {
        let owner = detail["owner"].as_str().map(str::to_owned);
        match action.as_str() {
            "agent.create" => {
                let tenure = Tenure { agent_id: detail["id"].as_i64(), owner, after_seq: seq };
                self.current.insert(subject, tenure);
            }
            "agent.update" if detail.get("owner").is_some() => self.hand_over(subject, owner, seq),
            "agent.delete" => {
                let tenure = self.current.remove(&subject).unwrap_or_default();
                self.end(tenure, seq);
            }
            "user.delete" => {
                let theirs = self.current.iter().filter(|(_, tenure)| {
                    tenure.owner.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&subject))
                });
                for agent in theirs.map(|(agent, _)| agent.clone()).collect::<Vec<_>>() {
                    self.hand_over(agent, None, seq);
                }
            }
            _ => {}
        }
    }

    fn hand_over(&mut self, agent: String, owner: Option<String>, seq: i64) {
        let before = self.current.remove(&agent).unwrap_or_default();
        self.current.insert(agent, Tenure { agent_id: before.agent_id, owner, after_seq: seq });
        self.end(before, seq);
    }

    fn end(&mut self, tenure: Tenure, seq: i64) {
        if let Tenure { agent_id: Some(id), owner: Some(owner), after_seq } = tenure {
            self.rows.push([id.into(), after_seq.into(), seq.into(), owner.into()]);
        }
    }
}
