//! Remembered approvals.

use std::time::Duration;

use api::{Change, Grant, GrantFilter, GrantScope, Lifetime, NewGrant, Page, Role, Timestamp};
use policy::{
    Event,
    effects::{Access, analyse},
    grant::GrantTarget,
};

use crate::{
    Caller, Error, Result, Service,
    agents::Standing,
    clock,
    db::{Json, On, Row, Sql, sql},
    feed::Signal,
    paging::{Limit, id_cursor},
    secret,
    tx::Tx,
};

const MOST_TARGETS: usize = 64;

impl Service {
    /// The grants in force that the caller may see, newest first.
    pub async fn list_grants(&self, caller: &Caller, filter: GrantFilter) -> Result<Page<Grant>> {
        let limit = Limit::new(filter.limit);
        let query = in_force()
            .with_some("AND owner = ?", caller.sight()?.owner())
            .with_some("AND name = ?", filter.agent)
            .with_some("AND grants.id < ?", id_cursor(filter.cursor.as_deref())?)
            .with("ORDER BY grants.id DESC LIMIT ?", limit.to_fetch());
        let grants = query.all(self.db()).await?.iter().map(read).collect::<Result<Vec<_>>>()?;
        Ok(limit.page(grants.into_iter().map(|grant| (grant.id.clone(), grant)).collect()))
    }

    /// Ends a grant. The agent's owner, a reviewer or an admin may.
    pub async fn revoke_grant(&self, caller: &Caller, id: &str) -> Result<()> {
        let (person, sight) = (caller.require_person()?, caller.sight()?);
        let id = secret::parse_id("grant", id)?;
        let missing = || Error::not_found("such grant");
        let query =
            in_force().with("AND grants.id = ?", &id).with_some("AND owner = ?", sight.owner());
        let row = query.optional(self.db()).await?.ok_or_else(missing)?;
        let (agent_id, owner): (i64, Option<String>) = (row.get("agent_id")?, row.get("owner")?);
        if person.role == Role::Viewer && owner.as_ref() != Some(&person.name) {
            return Err(Error::forbidden(
                "Only the agent's owner, a reviewer or an admin can revoke a grant.",
            ));
        }
        let (_turn, mut tx) = self.begin_for(agent_id).await?;
        if sql("DELETE FROM grants WHERE id = $1").bind(&id).run(&mut tx).await? == 0 {
            return Err(missing());
        }
        tx.audit(caller, "grant.revoke", &id, serde_json::to_value(read(&row)?)?);
        tx.signal(Signal::Agent(agent_id));
        tx.announce(Change::Grant, owner.as_deref());
        tx.commit().await
    }
}

fn in_force() -> Sql {
    sql("SELECT agent_id, owner, record FROM grants JOIN agents ON agents.id = agent_id")
        .with("WHERE (expires_at IS NULL OR expires_at > ?)", clock::now())
}

fn read(row: &Row) -> Result<Grant> {
    row.get("record").map(|Json(grant)| grant)
}

pub(crate) async fn of_agent(agent_id: i64, on: On<'_>) -> Result<Vec<Grant>> {
    in_force().with("AND agent_id = ?", agent_id).all(on).await?.iter().map(read).collect()
}

/// `event` must have its session's project.
pub(crate) fn holds_for(grant: &Grant, event: &Event, now: Timestamp) -> bool {
    let in_scope = match grant.scope {
        GrantScope::Session => grant.session == event.session,
        GrantScope::Project => grant.project.as_deref() == event.project(),
        GrantScope::Agent => true,
    };
    in_scope && grant.expires_at.is_none_or(|end| now < end)
}

/// A grant that comes with an acceptance.
pub(crate) struct GrantRequest<'a> {
    pub(crate) grant: &'a NewGrant,
    pub(crate) standing: &'a Standing,
    pub(crate) approval: &'a str,
    pub(crate) event: &'a Event,
    pub(crate) offers: &'a [GrantTarget],
}

impl GrantRequest<'_> {
    pub(crate) async fn make(&self, caller: &Caller, tx: &mut Tx) -> Result<()> {
        let (person, scope, now) = (caller.require_person()?, self.grant.scope, clock::now());
        if scope != GrantScope::Session && !matches!(person.role, Role::Admin | Role::Reviewer) {
            return Err(Error::forbidden(
                "Only a reviewer or an admin can grant for more than a session.",
            ));
        }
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
            .map(|span| clock::after(now, span));
        for target in self.targets()? {
            let is_directory =
                matches!(&target, GrantTarget::Path { path, .. } if path.ends_with("/**"));
            let grant = Grant {
                id: secret::new_id(),
                agent: self.standing.agent.name.clone(),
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
                .bind(self.standing.id)
                .bind(expires_at)
                .bind(Json(&grant))
                .run(&mut *tx)
                .await?;
            tx.audit(caller, "grant.create", &grant.id, serde_json::to_value(&grant)?);
        }
        tx.signal(Signal::Agent(self.standing.id));
        tx.announce(Change::Grant, self.standing.agent.owner.as_deref());
        Ok(())
    }

    /// Each must cover something that the call does, which catches a slip in editing an offer.
    fn targets(&self) -> Result<Vec<GrantTarget>> {
        let policy =
            self.standing.rulebook.policy.as_ref().ok().filter(|_| !self.offers.is_empty());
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
        for target in &targets {
            let compiled = target
                .compile()
                .map_err(|fault| invalid(format!("The grant is invalid: {}.", fault.message)))?;
            if !effects.iter().any(|effect| compiled.covers(self.event, effect)) {
                return Err(invalid(format!(
                    "The grant ({target}) covers nothing that this call does."
                )));
            }
        }
        Ok(targets)
    }
}

fn named_targets(grant: &NewGrant) -> Result<Vec<GrantTarget>> {
    let access = match (grant.access.as_deref(), &grant.path) {
        (None, _) => None,
        (Some(word), Some(_)) => Some(
            Access::from_word(word)
                .ok_or_else(|| invalid("`access` is `read` or `write`.".to_owned()))?,
        ),
        (Some(_), None) => return Err(invalid("`access` goes only with `path`.".to_owned())),
    };
    let named = [
        grant.command.clone().map(|command| GrantTarget::Command { command }),
        grant.path.clone().map(|path| GrantTarget::Path { path, access }),
        grant.host.clone().map(|host| GrantTarget::Host { host }),
        grant.tool.clone().map(|tool| GrantTarget::Tool { tool }),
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
