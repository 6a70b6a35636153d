//! What an erasure leaves of a log entry.

use api::{Alteration, LogEntry};
use policy::Event;
use serde_json::Value;

use super::subject::{ERASED, Subject, replace};
use crate::{Result, log::chain::StoredEntry, quotations};

/// What stays of the detail of an entry about their agents, approvals, grants, tokens or devices.
const IMPERSONAL_KEYS: [&str; 14] = [
    "agent",
    "approval",
    "created_by",
    "enforce",
    "expires_at",
    "id",
    "kind",
    "owner",
    "paused",
    "profile",
    "revision",
    "scope",
    "status",
    "user",
];

impl Subject {
    /// The entry's new body, if it has anything of theirs.
    pub(super) fn erase_from(&self, stored: &StoredEntry) -> Result<Option<String>> {
        if stored.agent_id.is_none() {
            let Ok(before @ Value::Object(_)) = stored.decode() else { return Ok(None) };
            let mut entry = before.clone();
            self.erase_from_audit(&mut entry, stored.seq);
            return Ok((entry != before).then(|| {
                entry["erased"] = true.into();
                entry.to_string()
            }));
        }
        let Ok(mut entry) = stored.decision() else { return Ok(None) };
        let has_answered = self.erase_answer(&mut entry);
        let is_owner = entry.owner.as_deref().is_some_and(|owner| self.is(owner));
        let had_agent = self.had_agent(&entry.agent, stored.seq);
        // Their machine may have gone on calling after their account was deleted.
        if is_owner || (had_agent && entry.owner.is_none()) {
            self.erase_call(&mut entry);
        } else if !has_answered {
            return Ok(None);
        }
        entry.erased = true;
        Ok(Some(serde_json::to_string(&entry)?))
    }

    /// Says whether they had answered it.
    fn erase_answer(&self, entry: &mut LogEntry) -> bool {
        let mut has_answered = false;
        for name in entry.answered_by.iter_mut().filter(|name| self.is(name)) {
            name.clone_from(&self.pseudonym);
            has_answered = true;
        }
        if let Some(reason) = self.refusal_without_name(&entry.reason)
            && entry.approval.is_some()
        {
            (entry.ruling.reason, has_answered) = (reason, true);
        }
        if has_answered {
            // It has the reviewers' notes.
            entry.ruling.feedback.clear();
        }
        has_answered
    }

    /// Leaves when, which tool, what was decided, by which rule, and who answered.
    fn erase_call(&self, entry: &mut LogEntry) {
        let Event { action, client, tool, .. } = std::mem::take(&mut entry.event);
        entry.event = Event { action, client, tool, ..Event::default() };
        quotations::remove(entry, ERASED);
        ERASED.clone_into(&mut entry.agent);
        entry.owner = Some(self.pseudonym.clone());
        (entry.answer, entry.whole_result, entry.checks) = (None, None, Vec::new());
        entry.altered = vec![Alteration::Erased];
    }

    fn erase_from_audit(&self, entry: &mut Value, seq: i64) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let [actor, action, subject] = ["actor", "action", "subject"].map(|key| text(&entry[key]));
        let [agent, approval, user] =
            ["agent", "approval", "user"].map(|key| text(&entry["detail"][key]));
        let had_agent = |agent: &str| self.had_agent(agent, seq);
        let kind = action.split('.').next().unwrap_or_default();

        let is_their_agent = kind == "agent" && had_agent(&subject);
        let is_their_device = kind == "login" && self.is(&actor);
        if is_their_agent || is_their_device {
            entry["subject"] = ERASED.into();
        } else if kind == "user" && self.is(&subject) {
            entry["subject"] = self.pseudonym.as_str().into();
        }
        if actor.strip_prefix("agent:").is_some_and(had_agent) {
            entry["actor"] = format!("agent:{ERASED}").into();
        }
        if let Some(Value::Object(detail)) = entry.get_mut("detail") {
            let is_about_theirs = is_their_device
                || self.is(&user)
                || had_agent(&agent)
                || [&subject, &approval].iter().any(|id| self.approvals.contains(*id));
            if is_about_theirs || is_their_agent {
                detail.retain(|key, _| {
                    IMPERSONAL_KEYS.contains(&key.as_str()) || (is_their_agent && key == "from")
                });
            }
            if kind == "approval" && self.is(&actor) {
                detail.remove("note");
            }
            for (_, names) in
                detail.iter_mut().filter(|(key, _)| *key == "agent" || *key == "agents")
            {
                replace(names, &had_agent, ERASED);
            }
        }
        self.rename_in(entry);
    }
}
