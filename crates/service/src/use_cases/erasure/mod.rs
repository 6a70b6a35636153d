//! Erasing a person: their account, their agents, their calls' payloads, and their name.
//!
//! The log is changed last, since it says what was theirs. So an erasure that is cut short can be
//! ordered again.

mod entries;
mod rows;
mod subject;

use api::{AuditEntry, Change, Erasure, UserChange};
use serde_json::json;

use self::subject::Subject;
use crate::{
    Caller, Error, Result, Service, clock,
    db::sql,
    installation::InstallationValue,
    log::{
        Head, NewEntry,
        chain::StoredEntry,
        index::rebuild_stale_segments,
        seals::{ERASE, ErasureRecord, Resealing},
        terms::SEGMENT_BITS,
    },
    plain_name::is_plain_name,
    store::agents::StoredAgent,
};

/// Few enough that decisions do not wait long for a transaction.
const ENTRIES_PER_TRANSACTION: usize = 256;

/// An entry as an erasure leaves it.
struct Rewrite {
    old_body: String,
    new_body: String,
    resealing: Resealing,
}

impl Service {
    /// Deletes a person's account and agents, and takes their payloads and name out of all that is
    /// kept. The chain still verifies, and records the erasure. It cannot be undone.
    pub async fn erase_person(&self, caller: &Caller, name: &str) -> Result<Erasure> {
        caller.require_admin()?;
        let name = name.trim().to_owned();
        if !is_plain_name(&name, "._-@+") {
            return Err(Error::invalid("invalid_name", "No account can have had that name."));
        }
        if caller.actor().eq_ignore_ascii_case(&name) {
            let detail = "The record would name you, so another admin must erase you.";
            return Err(Error::conflict("own_erasure", detail));
        }
        let (service, caller) = (self.clone(), caller.clone());
        self.run_to_completion(Box::pin(async move { service.erase(&caller, &name).await })).await
    }

    async fn erase(&self, caller: &Caller, name: &str) -> Result<Erasure> {
        let mut agents = self.close_account(caller, name).await?;
        let subject = Subject::find(name, self.db(), &self.judge().keys).await?;
        // Deleting an account leaves its agents paused and without an owner.
        for stored in StoredAgent::list(None, self.db().into()).await? {
            let api::Agent { name, owner, paused, .. } = &stored.agent;
            if owner.is_none() && *paused && subject.had_agent(name, i64::MAX) {
                self.delete_agent(caller, name).await?;
                agents += 1;
            }
        }
        self.erase_rows(caller, &subject).await?;
        let entries = self.erase_entries(caller, &subject).await?;

        let mut tx = self.storage().begin().await?;
        let earlier = sql("DELETE FROM earlier_owners WHERE LOWER(owner) = $1");
        earlier.bind(&subject.name).run(&mut tx).await?;
        if entries > 0 {
            let detail = json!({"entries": entries, "agents": agents});
            tx.audit(caller, "user.erase", &subject.pseudonym, detail);
        }
        tx.announce(Change::Everything, None);
        tx.commit().await?;
        rebuild_stale_segments(self.db()).await?;
        // They name agents and owners. A server that has missed one reads everything afresh.
        sql("DELETE FROM signals WHERE generation < (SELECT MAX(generation) FROM signals)")
            .run(self.db())
            .await?;
        if let Err(error) = self.db().wipe_unused_space().await {
            tracing::warn!(%error, "the database's unused space could not be wiped");
            let detail = "The person is erased, but the database's unused space could not be \
                          wiped, and may still hold their data. Order the erasure again.";
            return Err(Error::conflict("erasure_interrupted", detail));
        }
        self.storage().erased.notify_one();
        if entries == 0 {
            return Err(Error::not_found(format!("account or log entry of `{name}`")));
        }
        Ok(Erasure { pseudonym: subject.pseudonym, entries, agents })
    }

    /// Deletes the account, if there is one, and says how many agents went with it.
    async fn close_account(&self, caller: &Caller, name: &str) -> Result<u64> {
        let account = sql("SELECT name FROM users WHERE folded_name = $1");
        let Some(account) = account.bind(name.to_ascii_lowercase()).optional(self.db()).await?
        else {
            return Ok(0);
        };
        let name: String = account.get("name")?;
        // This refuses the last admin, and keeps the person from registering another agent.
        let disable = UserChange { disabled: Some(true), ..UserChange::default() };
        self.update_user(caller, &name, disable).await?;
        let agents = StoredAgent::list(Some(&name), self.db().into()).await?;
        for stored in &agents {
            self.delete_agent(caller, &stored.agent.name).await?;
        }
        self.delete_user(caller, &name).await?;
        Ok(agents.len() as u64)
    }

    /// Says how many entries it changed.
    async fn erase_entries(&self, caller: &Caller, subject: &Subject) -> Result<u64> {
        let record = AuditEntry {
            at: clock::now(),
            actor: caller.actor(),
            action: ERASE.to_owned(),
            subject: subject.pseudonym.clone(),
            detail: json!(null),
            erased: false,
        };
        let mut unread = 1..Head::read(self.db().into()).await?.seq + 1;
        let (mut previous, mut rewrites, mut count) = ((0, String::new()), Vec::new(), 0);
        while !unread.is_empty() {
            for mut stored in StoredEntry::next_page(self.db().into(), &mut unread).await? {
                if stored.seq != previous.0 + 1 {
                    let pruned = InstallationValue::PrunedThrough.get(self.db().into()).await?;
                    let hash = pruned.as_deref().and_then(|it| it.split_once(':'));
                    hash.unwrap_or_default().1.clone_into(&mut previous.1);
                }
                if let Some(new_body) = subject.erase_from(&stored)? {
                    let before = stored.seal_after(&previous.1);
                    let old_body = std::mem::replace(&mut stored.body, new_body);
                    let resealing = Resealing(stored.seq, before, stored.seal_after(&previous.1));
                    rewrites.push(Rewrite { old_body, new_body: stored.body, resealing });
                }
                previous = (stored.seq, stored.hash);
            }
            if rewrites.len() >= ENTRIES_PER_TRANSACTION
                || (unread.is_empty() && !rewrites.is_empty())
            {
                count += self.store_rewrites(std::mem::take(&mut rewrites), record.clone()).await?;
            }
        }
        Ok(count)
    }

    /// The entries change together with the record that seals them.
    async fn store_rewrites(&self, rewrites: Vec<Rewrite>, mut entry: AuditEntry) -> Result<u64> {
        let mut tx = self.storage().begin().await?;
        tx.lock_log().await?;
        let (mut seals, mut last_segment) = (Vec::new(), None);
        for Rewrite { old_body, new_body, resealing } in rewrites {
            let seq = resealing.0;
            let update = sql("UPDATE log SET body = $3 WHERE seq = $1 AND body = $2");
            if update.bind(seq).bind(old_body).bind(new_body).run(&mut tx).await? == 0 {
                let detail =
                    "Another erasure, or retention, changed the log. Order this one again.";
                return Err(Error::conflict("erasure_interrupted", detail));
            }
            let segment = seq >> SEGMENT_BITS;
            if last_segment.replace(segment) != Some(segment) {
                sql("INSERT INTO stale_segments (segment) VALUES ($1) ON CONFLICT DO NOTHING")
                    .bind(segment)
                    .run(&mut tx)
                    .await?;
            }
            seals.push(resealing);
        }
        let count = seals.len() as u64;
        entry.detail = json!({"entries": count});
        let body = serde_json::to_string(&ErasureRecord { entry, seals })?;
        tx.append(NewEntry { at: clock::now().as_millisecond(), agent_id: None, body });
        tx.commit().await.map(|()| count)
    }
}
