//! The person who is being erased, and what the log says was theirs.

use api::AuditEntry;
use foldhash::{HashMap, HashSet};
use serde_json::Value;

use crate::{
    Result,
    db::{Db, sql},
    log::{Head, chain::StoredEntry, terms::Facets},
    secret,
    store::keys::Keys,
};

/// Stands for a text that has been erased. No account or agent can have it as a name.
pub(super) const ERASED: &str = "(erased)";
/// The keys under which stored documents name people.
const NAMING_KEYS: [&str; 8] =
    ["actor", "owner", "user", "person", "by", "created_by", "accepted_by", "answered_by"];
/// The keys of what an agent or a form supplied, in which any key can occur.
const PAYLOAD_KEYS: [&str; 5] = ["event", "arguments", "content", "answer", "form"];

#[derive(Default)]
pub(super) struct Subject {
    /// In lower case.
    pub(super) name: String,
    /// Random, so that two people who were erased stay two.
    pub(super) pseudonym: String,
    /// For each agent's name, the entry from which it was theirs; `None` if it is another's.
    agents: HashMap<String, Option<i64>>,
    pub(super) approvals: HashSet<String>,
    /// The row ids of the sessions that nobody has used after them.
    pub(super) session_rows: HashSet<i64>,
}

impl Subject {
    pub(super) async fn find(name: &str, db: &Db, keys: &Keys) -> Result<Self> {
        let mut subject = Self {
            name: name.to_ascii_lowercase(),
            pseudonym: format!("(erased {:.8})", secret::hash(&secret::mint(""))),
            ..Self::default()
        };
        let (mut sessions, mut ownerless) = (HashSet::default(), Vec::new());
        let mut unread = 1..Head::read(db.into()).await?.seq + 1;
        while !unread.is_empty() {
            for stored in StoredEntry::next_page(db.into(), &mut unread).await? {
                match (stored.agent_id, Facets::of(&stored)) {
                    (Some(agent_id), Some(facets)) => {
                        let is_theirs = subject.note_decision(stored.seq, &facets);
                        if facets.owner.is_empty() && !facets.approval.is_empty() {
                            let (agent, id) =
                                (facets.agent.to_string(), facets.approval.to_string());
                            ownerless.push((agent, stored.seq, id));
                        }
                        let Some(session) = facets.session() else { continue };
                        let session = (agent_id, session.to_owned());
                        _ = if is_theirs {
                            sessions.insert(session)
                        } else {
                            sessions.remove(&session)
                        };
                    }
                    _ => subject.note_change(&stored),
                }
            }
        }
        for (agent_id, session) in sessions {
            let ids = keys.session_named(agent_id, &session);
            subject.session_rows.extend([ids.anchor, ids.memory]);
        }
        // An agent that still works is not theirs any more.
        for row in
            sql("SELECT name FROM agents WHERE owner IS NOT NULL OR paused = 0").all(db).await?
        {
            subject.agents.remove(&row.get::<String>("name")?);
        }
        ownerless.retain(|(agent, seq, _)| subject.had_agent(agent, *seq));
        subject.approvals.extend(ownerless.into_iter().map(|(.., id)| id));
        Ok(subject)
    }

    /// Says whether it is theirs.
    fn note_decision(&mut self, seq: i64, facets: &Facets) -> bool {
        self.note_owner(&facets.agent, &facets.owner, seq);
        let is_theirs = self.is(&facets.owner);
        if is_theirs && !facets.approval.is_empty() {
            self.approvals.insert(facets.approval.to_string());
        }
        is_theirs
    }

    fn note_change(&mut self, stored: &StoredEntry) {
        if let Ok(AuditEntry { action, subject, detail, .. }) = stored.decode()
            && action.starts_with("agent.")
        {
            for owner in [&detail["from"]["owner"], &detail["owner"]] {
                self.note_owner(&subject, owner.as_str().unwrap_or_default(), stored.seq);
            }
        }
    }

    fn note_owner(&mut self, agent: &str, owner: &str, seq: i64) {
        let is_theirs = self.is(owner);
        match self.agents.get_mut(agent) {
            _ if owner.is_empty() => {}
            Some(since) => *since = is_theirs.then(|| since.unwrap_or(seq)),
            None => drop(self.agents.insert(agent.to_owned(), is_theirs.then_some(0))),
        }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether the agent that had this name at entry `seq` was theirs to its end.
    pub(super) fn had_agent(&self, agent: &str, seq: i64) -> bool {
        self.agents.get(agent).copied().flatten().is_some_and(|since| since <= seq)
    }

    /// Puts the pseudonym where `document` names them, and drops the notes of their reviews.
    pub(super) fn rename_in(&self, document: &mut Value) {
        match document {
            Value::Array(items) => items.iter_mut().for_each(|item| self.rename_in(item)),
            Value::Object(members) => {
                if members.get("by").and_then(Value::as_str).is_some_and(|by| self.is(by)) {
                    members.remove("note");
                }
                for (key, member) in members {
                    if NAMING_KEYS.contains(&key.as_str()) {
                        replace(member, &|name| self.is(name), &self.pseudonym);
                    } else if !PAYLOAD_KEYS.contains(&key.as_str()) {
                        self.rename_in(member);
                    }
                }
            }
            _ => {}
        }
    }

    /// A refusal's reason, such as `declined by NAME: NOTE`, without their name and note.
    pub(super) fn refusal_without_name(&self, reason: &str) -> Option<String> {
        let (verb, rest) = reason.split_once(" by ")?;
        let is_theirs = !verb.contains(' ') && self.is(rest.split([':', ' ']).next()?);
        is_theirs.then(|| format!("{verb} by {}", self.pseudonym))
    }
}

/// Replaces a name, or those in a list, that `is_meant`.
pub(super) fn replace(names: &mut Value, is_meant: &dyn Fn(&str) -> bool, new: &str) {
    match names {
        Value::String(name) if is_meant(name) => new.clone_into(name),
        Value::Array(names) => names.iter_mut().for_each(|name| replace(name, is_meant, new)),
        _ => {}
    }
}
