//! The secrets that stand for a person, and finding out whom a request comes from.

use std::time::Duration;

use api::{ErrorKind, Identity, Secret, TokenKind};

use super::{Visitor, users};
use crate::{
    Caller, Error, Person, Result, Service, clock,
    db::{Row, sql},
    secret,
    tx::Tx,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Session,
    Api,
    Enrolment,
    Publish,
    ReadLog,
    EnrolmentKey,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Session,
        Self::Api,
        Self::Enrolment,
        Self::Publish,
        Self::ReadLog,
        Self::EnrolmentKey,
    ];

    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Session => "session",
            Self::Api => "api",
            Self::Enrolment => "enrolment",
            Self::Publish => "publish",
            Self::ReadLog => "read_log",
            Self::EnrolmentKey => "enrolment_key",
        }
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Session => "css_",
            Self::Api | Self::Publish | Self::ReadLog => "csu_",
            Self::Enrolment | Self::EnrolmentKey => "cse_",
        }
    }

    /// `None` for a session, which is no token.
    pub(super) fn of_token(self) -> Option<TokenKind> {
        match self {
            Self::Session => None,
            Self::Api => Some(TokenKind::Api),
            Self::Enrolment => Some(TokenKind::Enrolment),
            Self::Publish => Some(TokenKind::Publish),
            Self::ReadLog => Some(TokenKind::ReadLog),
            Self::EnrolmentKey => Some(TokenKind::EnrolmentKey),
        }
    }

    pub(super) fn in_row(row: &Row) -> Result<Option<Self>> {
        let name = row.text("kind")?;
        Ok(Self::ALL.into_iter().find(|kind| name == Some(kind.as_str())))
    }
}

impl Service {
    /// Whom a bearer token stands for: nobody, if it is unknown, expired or revoked.
    pub async fn authenticate(&self, token: &str) -> Result<Caller> {
        let is_persons =
            [Kind::Api, Kind::Enrolment].iter().any(|it| token.starts_with(it.prefix()));
        let caller = if is_persons {
            Box::pin(self.holder(token)).await?.and_then(|(kind, person)| {
                Some(match kind.of_token()? {
                    TokenKind::Api => Caller::Person(person),
                    TokenKind::Enrolment => Caller::Enrolment(person),
                    job => Caller::Limited(person, job),
                })
            })
        } else {
            self.agent_cache().authenticate(token).await?
        };
        Ok(caller.unwrap_or_default())
    }

    /// Whom the visitor's session stands for: nobody, if there is none or it has ended.
    pub async fn authenticate_session(&self, visitor: &Visitor) -> Result<Caller> {
        let Some(session) = &visitor.session else { return Ok(Caller::Nobody) };
        let holder =
            self.holder(session.expose()).await?.filter(|(kind, _)| *kind == Kind::Session);
        Ok(holder.map_or(Caller::Nobody, |(_, person)| Caller::Person(person)))
    }

    /// Tells callers who they are.
    pub async fn whoami(&self, caller: &Caller) -> Result<Identity> {
        match caller.clone() {
            Caller::Agent(agent) => {
                let snapshot = self.agent_cache().get(&agent).await?;
                let unguarded = self.is_unguarded(snapshot.agent.profile.as_deref());
                Ok(Identity::Agent { name: agent.name, paused: snapshot.agent.paused, unguarded })
            }
            Caller::Person(Person { name, role, groups }) => {
                Ok(Identity::Person { name, role, groups })
            }
            Caller::Enrolment(person) => Ok(Identity::Enrolment { name: person.name }),
            Caller::Limited(person, to) => Ok(Identity::Limited { name: person.name, to }),
            Caller::Nobody | Caller::Operator => Err(Error::unauthenticated()),
        }
    }

    async fn holder(&self, secret: &str) -> Result<Option<(Kind, Person)>> {
        let now = clock::now();
        let rows = sql("SELECT id, kind, used_at, users.name AS name, role, group_name
             FROM credentials
             JOIN users ON users.name = credentials.user_name
             LEFT JOIN memberships ON memberships.user_name = users.name
             WHERE digest = $1 AND disabled = 0
               AND (expires_at IS NULL OR expires_at > $2)");
        let rows = rows.bind(secret::hash(secret)).bind(now);
        let rows = rows.all(self.db()).await?;
        let Some(row) = rows.first() else { return Ok(None) };
        let Some(kind) = Kind::in_row(row)? else { return Ok(None) };

        let recently = Some(clock::before(now, clock::MINUTE));
        if kind != Kind::Session && row.get::<Option<_>>("used_at")? < recently {
            let touch = sql("UPDATE credentials SET used_at = $1 WHERE id = $2");
            // Reading must go on working while the disk is full.
            if let Err(error) = touch.bind(now).bind(row.text("id")?).run(self.db()).await {
                tracing::warn!(%error, "could not note a token's use");
            }
        }
        let groups = users::groups_in(&rows)?;
        Ok(Some((kind, Person { name: row.get("name")?, role: users::role_in(row)?, groups })))
    }
}

/// Stores a new credential for `user`, and returns its id and secret.
pub(super) async fn issue(
    tx: &mut Tx,
    user: &str,
    kind: Kind,
    name: &str,
    lifetime: Option<Duration>,
) -> Result<(String, Secret)> {
    let (id, token, now) = (secret::new_id(), secret::mint(kind.prefix()), clock::now());
    sql("DELETE FROM credentials WHERE expires_at <= $1").bind(now).run(&mut *tx).await?;
    let issued =
        sql("INSERT INTO credentials (id, digest, user_name, kind, name, created_at, expires_at)
         SELECT $1, $2, name, $3, $4, $5, $6 FROM users WHERE name = $7 AND disabled = 0")
        .bind(&id)
        .bind(secret::hash(&token))
        .bind(kind.as_str())
        .bind(name)
        .bind(now)
        .bind(lifetime.map(|lifetime| clock::after(now, lifetime)))
        .bind(user);
    if issued.run(tx).await? == 0 {
        return Err(Error::new(
            ErrorKind::Forbidden,
            "account_disabled",
            "This account is disabled.",
        ));
    }
    Ok((id, token.into()))
}
