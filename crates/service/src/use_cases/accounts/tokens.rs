//! People's API tokens and enrolment tokens.

use std::time::Duration;

use api::{ApiToken, IssuedToken, NewApiToken, TokenKind};
use serde_json::json;

use super::{
    credentials::{self, Kind},
    names,
};
use crate::{
    Caller, Error, Result, Service, clock,
    db::{Row, Sql, sql},
    secret,
    tx::Tx,
};

const MAX_DAYS: u32 = 3650;

impl Service {
    /// The caller's tokens, newest first. Admins get everyone's.
    pub async fn list_tokens(&self, caller: &Caller) -> Result<Vec<ApiToken>> {
        let tokens = sql("SELECT * FROM credentials WHERE kind <> 'session'")
            .with("AND (expires_at IS NULL OR expires_at > ?)", clock::now())
            .with_some("AND user_name = ?", limited_to(caller)?)
            .then("ORDER BY created_at DESC, id DESC");
        tokens.all(self.db()).await?.iter().map(describe).collect()
    }

    /// Makes a token that acts as the caller.
    pub async fn create_token(&self, caller: &Caller, new: NewApiToken) -> Result<IssuedToken> {
        self.create_token_for(caller, &caller.require_person()?.name, new).await
    }

    /// Makes a token that acts as `user`. Only the command line can name someone else, so that no
    /// admin can quietly answer in another's name.
    pub async fn create_token_for(
        &self,
        caller: &Caller,
        user: &str,
        new: NewApiToken,
    ) -> Result<IssuedToken> {
        if *caller != Caller::Operator && caller.require_person()?.name != user {
            return Err(caller.refusal("People make only their own tokens."));
        }
        if new.expires_in_days.is_some_and(|days| !(1..=MAX_DAYS).contains(&days)) {
            let detail = format!("`expires_in_days` is 1 to {MAX_DAYS}, or absent.");
            return Err(Error::invalid("invalid_expiry", detail));
        }
        let kind = match new.kind {
            TokenKind::Api => Kind::Api,
            TokenKind::Publish => Kind::Publish,
            TokenKind::ReadLog => Kind::ReadLog,
            TokenKind::EnrolmentKey => caller.require_admin().map(|()| Kind::EnrolmentKey)?,
            _ => {
                let detail = "Only `countersign login` makes a token of this kind.";
                return Err(Error::invalid("invalid_kind", detail));
            }
        };
        let name = names::label("token", &new.name)?;
        let lifetime = new.expires_in_days.map(|days| clock::DAY * days);
        let mut tx = self.begin_account_change().await?;
        let issued = issue(&mut tx, caller, user, kind, name, lifetime).await?;
        tx.commit().await?;
        Ok(issued)
    }

    /// Revokes one of the caller's tokens. Admins can revoke anyone's.
    pub async fn revoke_token(&self, caller: &Caller, id: &str) -> Result<()> {
        let owner = limited_to(caller)?;
        let delete = sql("DELETE FROM credentials WHERE id = $1")
            .bind(secret::parse_id("token", id)?)
            .with_some("AND user_name = ?", owner);
        self.revoke(caller, delete).await
    }

    /// Revokes the API or enrolment token whose secret the caller presents.
    pub async fn surrender_token(&self, caller: &Caller, token: &str) -> Result<()> {
        if !matches!(caller, Caller::Enrolment(_) | Caller::Limited(..)) {
            caller.require_person()?;
        }
        let delete = sql("DELETE FROM credentials WHERE digest = $1").bind(secret::hash(token));
        self.revoke(caller, delete).await
    }

    async fn revoke(&self, caller: &Caller, delete: Sql) -> Result<()> {
        let mut tx = self.begin_account_change().await?;
        let row = delete.then("AND kind <> 'session' RETURNING *").optional(&mut tx).await?;
        let token = describe(&row.ok_or_else(|| Error::not_found("such token"))?)?;
        audit(&mut tx, caller, "token.revoke", &token);
        tx.commit().await
    }
}

pub(super) async fn issue(
    tx: &mut Tx,
    caller: &Caller,
    user: &str,
    kind: Kind,
    name: &str,
    lifetime: Option<Duration>,
) -> Result<IssuedToken> {
    let (id, token) = credentials::issue(tx, user, kind, name, lifetime).await?;
    let row = sql("SELECT * FROM credentials WHERE id = $1").bind(id).one(&mut *tx).await?;
    let details = describe(&row)?;
    audit(tx, caller, "token.create", &details);
    Ok(IssuedToken { token, details })
}

/// The one person whose tokens the caller manages; `None` for an admin.
fn limited_to(caller: &Caller) -> Result<Option<&String>> {
    if caller.is_admin() { Ok(None) } else { Ok(Some(&caller.require_person()?.name)) }
}

fn audit(tx: &mut Tx, caller: &Caller, action: &str, token: &ApiToken) {
    let detail = json!({ "user": token.user, "name": token.name, "kind": token.kind });
    tx.audit(caller, action, &token.id, detail);
}

fn describe(row: &Row) -> Result<ApiToken> {
    let kind = Kind::in_row(row)?.and_then(Kind::of_token);
    Ok(ApiToken {
        id: row.get("id")?,
        user: row.get("user_name")?,
        name: row.get("name")?,
        kind: kind.ok_or_else(|| Error::internal("a stored token is of no known kind"))?,
        created_at: row.get("created_at")?,
        expires_at: row.get("expires_at")?,
        used_at: row.get("used_at")?,
    })
}
