//! Remembered approvals.

use std::time::Duration;

use api::{ApprovalStatus, Change, Grant, GrantFilter, GrantScope, Lifetime, NewGrant, Page, Role};
use effects::{Access, analyse};
use policy::{Event, grant::GrantTarget};

use crate::{
    Caller, Error, Person, Result, Service,
    cache::agents::AgentSnapshot,
    clock::{self, DAY},
    db::{Json, sql},
    feed::Signal,
    paging::{Limit, Words, id_cursor},
    secret,
    store::{
        approvals::record::{Ending, StoredApproval},
        grants,
    },
    tx::Tx,
};

const MOST_TARGETS: usize = 64;
const SEARCHED_AT_ONCE: u32 = 1_000;
/// No host says when a session is over for good, and the agent chooses its session's id.
const SESSION_GRANT_LIFETIME: Duration = DAY;

impl Service {
    /// The grants in force that the caller may see, newest first and with secrets masked.
    pub async fn list_grants(&self, caller: &Caller, filter: GrantFilter) -> Result<Page<Grant>> {
        let (visibility, limit) = (caller.visibility()?, Limit::new(filter.limit));
        let words = Words::new(filter.q.as_deref())?;
        let wanted = limit.to_fetch() as usize;
        let batch = if words.is_empty() { limit.to_fetch() } else { SEARCHED_AT_ONCE };
        let (mut cursor, mut found) = (id_cursor(filter.cursor.as_deref())?, Vec::new());
        loop {
            let query = grants::in_force()
                .with_some("AND owner = ?", visibility.owner())
                .with_some("AND name = ?", filter.agent.as_ref())
                .with_some("AND grants.id < ?", cursor.take())
                .with("ORDER BY grants.id DESC LIMIT ?", batch);
            let rows = query.all(self.db()).await?;
            for row in &rows {
                let grant = grants::read(row)?;
                cursor = Some(grant.id.clone());
                // Masking is slow, so it comes second. But no search may tell what a secret has in it.
                if found.len() < wanted && has_words(&grant, &words) {
                    let masked = Some(grants::with_secrets_masked(grant)?);
                    let shown = masked.filter(|grant| has_words(grant, &words));
                    found.extend(shown.map(|grant| (grant.id.clone(), grant)));
                }
            }
            if found.len() == wanted || rows.len() < batch as usize {
                return Ok(limit.page(found));
            }
        }
    }

    /// Ends a grant. The agent's owner, a reviewer or an admin may.
    pub async fn revoke_grant(&self, caller: &Caller, id: &str) -> Result<()> {
        let (person, visibility) = (caller.require_person()?, caller.visibility()?);
        let id = secret::parse_id("grant", id)?;
        let missing = || Error::not_found("such grant");
        let query = grants::in_force()
            .with("AND grants.id = ?", &id)
            .with_some("AND owner = ?", visibility.owner());
        let row = query.optional(self.db()).await?.ok_or_else(missing)?;
        let (agent_id, owner): (i64, Option<String>) = (row.get("agent_id")?, row.get("owner")?);
        if person.role == Role::Viewer && owner.as_ref() != Some(&person.name) {
            return Err(Error::forbidden(
                "Only the agent's owner, a reviewer or an admin can revoke a grant.",
            ));
        }
        let (_guard, mut tx) = self.storage().begin_for(agent_id).await?;
        if sql("DELETE FROM grants WHERE id = $1").bind(&id).run(&mut tx).await? == 0 {
            return Err(missing());
        }
        let grant = grants::with_secrets_masked(grants::read(&row)?)?;
        self.end_unused_acceptance(&grant, &mut tx).await?;
        tx.audit(caller, "grant.revoke", &id, serde_json::to_value(grant)?);
        tx.signal(Signal::Agent(agent_id));
        tx.announce(Change::Grant, owner.as_deref());
        tx.commit().await
    }

    /// The acceptance that a grant came with would otherwise let its call through once more.
    async fn end_unused_acceptance(&self, grant: &Grant, tx: &mut Tx) -> Result<()> {
        let approval = StoredApproval::by_id(&grant.approval, (&mut *tx).into()).await?;
        let is_unused = |approval: &StoredApproval| {
            approval.status == ApprovalStatus::Accepted && approval.payload.is_some()
        };
        let Some(mut approval) = approval.filter(is_unused) else { return Ok(()) };
        approval.end(Ending::Overtaken, clock::now());
        self.approval_store().save(&mut approval, tx).await
    }
}

fn has_words(grant: &Grant, words: &Words) -> bool {
    let Grant { target, agent, created_by, project, session, .. } = grant;
    let [project, session] = [project, session].map(|it| it.as_deref().unwrap_or_default());
    words.are_in(&format!("{target} {agent} {created_by} {project} {session}"))
}

/// A grant that comes with an acceptance.
pub(crate) struct GrantRequest<'a> {
    pub(crate) grant: &'a NewGrant,
    pub(crate) snapshot: &'a AgentSnapshot,
    pub(crate) approval: &'a str,
    pub(crate) event: &'a Event,
    pub(crate) offers: &'a [GrantTarget],
}

impl GrantRequest<'_> {
    pub(crate) async fn make(&self, caller: &Caller, tx: &mut Tx) -> Result<()> {
        let (person, scope, now) = (caller.require_person()?, self.grant.scope, clock::now());
        self.check_scope(person)?;
        let required = |value: Option<&str>, what: &str| {
            value
                .map(str::to_owned)
                .ok_or_else(|| invalid(format!("This call has no {what}; choose another `scope`.")))
        };
        let session = (scope == GrantScope::Session)
            .then(|| required(self.event.session.as_deref(), "session"))
            .transpose()?;
        let project = (scope == GrantScope::Project)
            .then(|| required(self.event.project(), "project"))
            .transpose()?;
        let expires_at = self
            .grant
            .expires_in
            .as_ref()
            .map(lifetime)
            .transpose()?
            .or((scope == GrantScope::Session).then_some(SESSION_GRANT_LIFETIME))
            .map(|span| clock::after(now, span));
        for target in self.targets()? {
            let is_directory =
                matches!(&target, GrantTarget::Path { path, .. } if path.ends_with("/**"));
            let grant = Grant {
                id: secret::new_id(),
                agent: self.snapshot.agent.name.clone(),
                target,
                scope,
                session: session.clone(),
                project: project.clone(),
                mount: is_directory && expires_at.is_none() && scope != GrantScope::Session,
                approval: self.approval.to_owned(),
                created_by: person.name.clone(),
                created_at: now,
                expires_at,
            };
            let insert = sql(
                "INSERT INTO grants (id, agent_id, expires_at, record) VALUES ($1, $2, $3, $4)",
            );
            insert
                .bind(&grant.id)
                .bind(self.snapshot.id)
                .bind(expires_at)
                .bind(Json(&grant))
                .run(&mut *tx)
                .await?;
            let grant = grants::with_secrets_masked(grant)?;
            tx.audit(caller, "grant.create", &grant.id, serde_json::to_value(&grant)?);
        }
        tx.signal(Signal::Agent(self.snapshot.id));
        tx.announce(Change::Grant, self.snapshot.agent.owner.as_deref());
        Ok(())
    }

    fn check_scope(&self, person: &Person) -> Result<()> {
        let policy = self.snapshot.compiled.policy.as_ref();
        let may_grant_project = person.role == Role::Member
            && self.snapshot.agent.owner.as_ref() == Some(&person.name)
            && policy.is_ok_and(|policy| policy.members_grant_projects());
        match (self.grant.scope, person.role) {
            (GrantScope::Session, _) | (_, Role::Admin | Role::Reviewer) => Ok(()),
            (GrantScope::Project, _) if may_grant_project => Ok(()),
            _ => Err(Error::forbidden(format!(
                "Only a reviewer or an admin can grant for more than a {}.",
                if may_grant_project { "project" } else { "session" }
            ))),
        }
    }

    /// Each must cover something that the call does, which catches a slip in editing an offer.
    fn targets(&self) -> Result<Vec<GrantTarget>> {
        let policy =
            self.snapshot.compiled.policy.as_ref().ok().filter(|_| !self.offers.is_empty());
        let policy = policy
            .ok_or_else(|| invalid("No grant can lift this ask; accept it once.".to_owned()))?;
        let mut targets = named_targets(self.grant)?;
        if targets.is_empty() {
            targets = self.offers.to_vec();
        }
        if targets.len() > MOST_TARGETS {
            return Err(invalid(format!("An answer may make at most {MOST_TARGETS} grants.")));
        }
        let effects = analyse(self.event, policy.settings());
        let targets: Vec<_> =
            targets.into_iter().map(|it| it.made_for(self.event, &effects)).collect();
        for target in &targets {
            let compiled = target
                .compile()
                .map_err(|fault| invalid(format!("The grant is invalid: {}.", fault.message)))?;
            if !effects.iter().any(|effect| compiled.covers(self.event, effect)) {
                return Err(invalid(format!(
                    "The grant ({}) covers nothing that this call does.",
                    grants::masked(target)?
                )));
            }
        }
        Ok(targets)
    }
}

fn named_targets(grant: &NewGrant) -> Result<Vec<GrantTarget>> {
    let access = match (grant.access.as_deref(), &grant.path) {
        (None, _) => None,
        (Some(word), Some(_)) => Some(Access::from_word(word).ok_or_else(|| {
            invalid("`access` is `read`, `write`, `list`, `use` or `delete`.".to_owned())
        })?),
        (Some(_), None) => return Err(invalid("`access` goes only with `path`.".to_owned())),
    };
    let (narrow, within) = (grant.narrow, grant.within.clone());
    if (narrow && grant.command.is_none()) || (within.is_some() && grant.tool.is_none()) {
        return Err(invalid(
            "`narrow` goes only with `command`, and `within` only with `tool`.".to_owned(),
        ));
    }
    let does = || grant.does.clone();
    if !grant.does.is_empty() && grant.command.is_none() && grant.tool.is_none() {
        return Err(invalid("`does` goes only with `command` or `tool`.".to_owned()));
    }
    let named = [
        grant.command.clone().map(|command| GrantTarget::Command {
            command,
            narrow,
            does: does(),
            target: Default::default(),
        }),
        grant.path.clone().map(|path| GrantTarget::Path { path, access }),
        grant.host.clone().map(|host| GrantTarget::Host { host }),
        grant.tool.clone().map(|tool| GrantTarget::Tool { tool, within, does: does() }),
    ];
    if named.iter().flatten().count() > 1 {
        return Err(invalid(
            "A grant names one of `command`, `path`, `host` and `tool`; list more in `targets`."
                .to_owned(),
        ));
    }
    Ok(named.into_iter().flatten().chain(grant.targets.iter().cloned()).collect())
}

fn lifetime(lifetime: &Lifetime) -> Result<Duration> {
    let span = match lifetime {
        Lifetime::Seconds(seconds) => Some(Duration::from_secs((*seconds).into())),
        Lifetime::Text(text) => policy::profile::parse_duration(text),
    };
    let refusal = || {
        invalid("`expires_in` is a number of seconds above zero, or text such as `10m`.".to_owned())
    };
    span.filter(|span| span.as_millis() > 0).ok_or_else(refusal)
}

fn invalid(detail: String) -> Error {
    Error::invalid("invalid_grant", detail)
}
