//! Signing in through the OpenID provider: from its claims to an account and a session.

use std::time::Duration;

use api::{ErrorKind, Role, Secret, User};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use subtle::ConstantTimeEq;

use super::{
    Visitor,
    cookies::Cookie,
    names,
    users::{self, Account},
};
use crate::{
    Caller, Error, Result, Service,
    db::sql,
    oidc::{Challenge, OidcConfig, Provider, VerifiedIdentity, allowlist::is_email_verified},
    tx::Tx,
};

const CHALLENGE_LIFETIME: Duration = Duration::from_secs(10 * 60);
/// Short, because only a new sign-in learns that someone has left a group.
const SESSION_LIFETIME: Duration = Duration::from_secs(12 * 60 * 60);
/// The page to return to travels in a cookie, and those hold 4 KB.
const MAX_NEXT_BYTES: usize = 2_000;

/// Where to send the browser next. It has no `Debug`, since the cookies are secrets.
#[non_exhaustive]
pub struct Redirection {
    /// The value for the `Location` header.
    pub location: String,
    /// The values for `Set-Cookie` headers.
    pub cookies: Vec<String>,
}

/// The query with which the provider sends the browser back.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct OidcCallback {
    code: Option<Secret>,
    state: Secret,
    error: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct PendingSignIn {
    challenge: Challenge,
    next: String,
}

impl Service {
    /// Sends the browser to the provider. Once signed in, it returns to the path `next`.
    pub async fn start_single_sign_on(&self, next: Option<&str>) -> Result<Redirection> {
        let challenged = self.provider()?.challenge(self.callback_url()).await;
        let (location, challenge) = challenged.map_err(|fault| failed(&*fault))?;
        let pending =
            serde_json::to_vec(&PendingSignIn { challenge, next: own_path(next).to_owned() })?;
        let cookie = self.set_cookie(
            Cookie::Challenge,
            &URL_SAFE_NO_PAD.encode(pending),
            CHALLENGE_LIFETIME,
        );
        Ok(Redirection { location, cookies: vec![cookie] })
    }

    /// Starts a session for the person whom the provider vouches for.
    pub async fn finish_single_sign_on(
        &self,
        visitor: &Visitor,
        callback: OidcCallback,
    ) -> Result<Redirection> {
        let provider = self.provider()?;
        let pending = pending_sign_in(visitor, &callback.state).ok_or_else(|| {
            Error::new(ErrorKind::Forbidden, "sso_failed", "This browser started no such sign-in.")
        })?;
        let code = callback.code.ok_or_else(|| match callback.error.as_deref() {
            Some("access_denied") => refused("The provider refused the sign-in."),
            error => {
                let error = error.unwrap_or("no code").escape_debug();
                Error::new(
                    ErrorKind::Upstream,
                    "sso_failed",
                    format!("The provider answered: {error}."),
                )
            }
        })?;
        let verified =
            provider.redeem(self.callback_url(), pending.challenge, code.expose().to_owned());
        let verified = verified.await.map_err(|fault| failed(&*fault))?;

        let mut tx = self.begin_account_change().await?;
        let user = admit(&mut tx, &provider.config, &verified).await?;
        self.follow_groups(&mut tx, &Caller::Nobody, Some(&user.name)).await?;
        let session = self.start_session(tx, user, "oidc", SESSION_LIFETIME).await?;
        Ok(Redirection {
            location: own_path(Some(&pending.next)).to_owned(),
            cookies: vec![session.cookie, self.clear_cookie(Cookie::Challenge)],
        })
    }

    fn provider(&self) -> Result<&Provider> {
        self.accounts().provider.as_ref().ok_or_else(|| Error::not_found("OpenID provider"))
    }

    fn callback_url(&self) -> String {
        format!("{}/auth/oidc/callback", self.public_url())
    }
}

/// The sign-in that this browser started, if `state` belongs to it.
fn pending_sign_in(visitor: &Visitor, state: &Secret) -> Option<PendingSignIn> {
    let cookie = URL_SAFE_NO_PAD.decode(visitor.challenge.as_ref()?.expose()).ok()?;
    let pending: PendingSignIn = serde_json::from_slice(&cookie).ok()?;
    let same = pending.challenge.state.secret().as_bytes().ct_eq(state.expose().as_bytes());
    bool::from(same).then_some(pending)
}

/// `next`, unless a browser could take it for another site.
fn own_path(next: Option<&str>) -> &str {
    let is_own = |path: &&str| {
        let plain = path.chars().all(|c| c.is_ascii_graphic() && c != '\\');
        plain && path.len() <= MAX_NEXT_BYTES && path.starts_with('/') && !path.starts_with("//")
    };
    next.filter(is_own).unwrap_or("/")
}

/// Finds or makes the person's account, with the groups and role that the provider gives now.
async fn admit(tx: &mut Tx, config: &OidcConfig, verified: &VerifiedIdentity) -> Result<User> {
    let groups = match &verified.fetched_groups {
        None => claimed_groups(&verified.claims, &config.groups_claim)?,
        Some(Ok(groups)) => names::groups(groups)?,
        // Taking them for none would shut the person out, or take their role away.
        Some(Err(fault)) => {
            let detail = format!(
                "The provider left the person's groups out of the token, and asking for them \
                 failed: {}",
                failed(&**fault)
            );
            return Err(Error::new(ErrorKind::Upstream, "sso_groups_unknown", detail));
        }
    };
    config.admits(&verified.claims, &groups).map_err(|why| refused(&why))?;
    let has = |role: &Role| groups.iter().any(|group| config.roles.get(group) == Some(role));
    let role = Role::ALL.into_iter().find(has).unwrap_or(Role::Member);

    let known = sql("SELECT name FROM users WHERE external_id = $1").bind(&verified.external_id);
    let Some(known) = known.optional(&mut *tx).await? else {
        let name = claimed_name(&verified.claims, config.name_claim.as_deref())?;
        let external_id = Some(verified.external_id.as_str());
        let account = Account { name, role, groups: &groups, password_hash: None, external_id };
        // People can often choose their name at the provider, so a name never links two accounts.
        return account.create(tx, &Caller::Nobody).await.map_err(|error| match error.code() {
            "user_exists" => Error::conflict("sso_name_taken", error),
            _ => error,
        });
    };
    let name: String = known.get("name")?;
    let old = users::find(tx.into(), &name).await?;
    let keeps_role = config.roles.is_empty() || users::is_last_admin(tx, &old).await?;
    let new = User { role: if keeps_role { old.role } else { role }, groups, ..old.clone() };
    users::save_access(tx, &Caller::Nobody, &old, &new).await?;
    Ok(new)
}

fn claimed_name<'a>(claims: &'a Map<String, Value>, configured: Option<&str>) -> Result<&'a str> {
    let candidates =
        configured.map_or(vec!["preferred_username", "email", "sub"], |claim| vec![claim]);
    let mut claimed = candidates.iter().filter_map(|name| claim(claims, name)?.as_str());
    // Anybody can type a colleague's address, and reviews would then go under that name.
    let unverified = (claims.get("email").and_then(Value::as_str))
        .filter(|_| is_email_verified(claims) == Some(false));
    let is_usable = |name: &&str| {
        names::check_user_name(name).is_ok()
            && !unverified.is_some_and(|email| email.eq_ignore_ascii_case(name))
    };
    claimed.find(is_usable).ok_or_else(|| {
        let detail =
            format!("No usable, verified name is in the claims {}.", candidates.join(", "));
        Error::new(ErrorKind::Upstream, "sso_failed", detail)
    })
}

/// A group whose name cannot be stored is left out, which can only take rights away.
fn claimed_groups(claims: &Map<String, Value>, name: &str) -> Result<Vec<String>> {
    let values = match claim(claims, name) {
        Some(Value::Array(values)) => values.as_slice(),
        one => one.map(std::slice::from_ref).unwrap_or_default(),
    };
    names::groups(values.iter().filter_map(|value| match value {
        Value::String(group) if names::label("group", group).is_ok() => Some(group),
        _ => None,
    }))
}

/// A claim by its whole name, which may be a URL, or else by a dotted path.
fn claim<'a>(claims: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    claims.get(name).or_else(|| {
        let (first, rest) = name.split_once('.')?;
        claim(claims.get(first)?.as_object()?, rest)
    })
}

fn refused(detail: &str) -> Error {
    Error::new(ErrorKind::Forbidden, "sso_refused", detail)
}

fn failed(fault: &(dyn std::error::Error + 'static)) -> Error {
    let causes = std::iter::successors(Some(fault), |fault| fault.source());
    let causes: Vec<_> = causes.map(ToString::to_string).collect();
    Error::new(ErrorKind::Upstream, "sso_failed", causes.join(": "))
}
