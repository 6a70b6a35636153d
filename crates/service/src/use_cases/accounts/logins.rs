//! The device flow of `countersign login`. Agents can read what it stores, so its token can only
//! register agents.

use std::time::Duration;

use api::{Login, LoginAnswer, LoginClaim, LoginOutcome, NewLogin, Role, StartedLogin};
use serde_json::json;

use super::{Visitor, attempts::Bucket, credentials::Kind, names, tokens, users};
use crate::{
    Caller, Error, Result, Service, clock,
    db::{On, Row, sql},
    secret,
};

const LIFETIME: Duration = Duration::from_secs(10 * 60);
/// RFC 8628's alphabet: no vowels, so no words, and nothing that looks like a digit.
const CODE_LETTERS: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

impl Service {
    /// Starts a login, for a person to confirm in the browser.
    pub async fn start_login(&self, visitor: &Visitor, new: NewLogin) -> Result<StartedLogin> {
        let device = names::label("device", &new.device)?;
        self.charge(&Bucket::for_login(visitor.address)).await?;
        let (secret, code, now) = (secret::mint("csd_"), new_code()?, clock::now());
        let expires_at = clock::after(now, LIFETIME);

        let mut tx = self.begin_account_change().await?;
        sql("DELETE FROM logins WHERE expires_at <= $1").bind(now).run(&mut tx).await?;
        sql("INSERT INTO logins (digest, code, device, address, status, expires_at)
             VALUES ($1, $2, $3, $4, 'pending', $5)")
        .bind(secret::hash(&secret))
        .bind(&code)
        .bind(device)
        .bind(visitor.address.to_string())
        .bind(expires_at)
        .run(&mut tx)
        .await?;
        tx.commit().await?;
        let url = format!("{}/connect?code={code}", self.public_url());
        Ok(StartedLogin { secret: secret.into(), code, url, expires_at, interval_seconds: 1 })
    }

    /// The login that waits under `code`.
    pub async fn get_login(&self, caller: &Caller, code: &str) -> Result<Login> {
        caller.require_person()?;
        waiting(self.db().into(), code).await
    }

    /// Confirms or refuses the login that waits under `code`.
    pub async fn answer_login(
        &self,
        caller: &Caller,
        code: &str,
        answer: LoginAnswer,
    ) -> Result<()> {
        let person = caller.require_person()?;
        if answer.confirm && person.role == Role::Viewer {
            let detail = "A viewer registers no agents, and so cannot connect a machine.";
            return Err(Error::forbidden(detail));
        }
        let (status, action) = if answer.confirm {
            ("confirmed", "login.confirm")
        } else {
            ("refused", "login.refuse")
        };
        let mut tx = self.begin_account_change().await?;
        let login = waiting((&mut tx).into(), code).await?;
        let settle = sql("UPDATE logins SET status = $1, user_name = $2 WHERE code = $3");
        settle.bind(status).bind(&person.name).bind(&login.code).run(&mut tx).await?;
        tx.audit(caller, action, &login.device, json!({ "address": login.address }));
        tx.commit().await
    }

    /// Where a login stands. A confirmed one gives its token, once.
    pub async fn claim_login(&self, claim: LoginClaim) -> Result<LoginOutcome> {
        let digest = secret::hash(claim.secret.expose());
        let login = sql("SELECT status FROM logins WHERE digest = $1 AND expires_at > $2");
        let login = found(login.bind(&digest).bind(clock::now()).optional(self.db()).await?)?;
        match login.text("status")? {
            Some("pending") => Ok(LoginOutcome::Pending),
            Some("confirmed") => self.issue_login_token(&digest).await,
            _ => Ok(LoginOutcome::Refused),
        }
    }

    async fn issue_login_token(&self, digest: &str) -> Result<LoginOutcome> {
        let mut tx = self.begin_account_change().await?;
        let login = sql("DELETE FROM logins WHERE digest = $1 RETURNING user_name, device");
        let login = found(login.bind(digest).optional(&mut tx).await?)?;
        let (user, device): (String, String) = (login.get("user_name")?, login.get("device")?);
        let caller = users::as_caller(&users::find((&mut tx).into(), &user).await?);
        let issued = tokens::issue(&mut tx, &caller, &user, Kind::Enrolment, &device, None).await?;
        tx.commit().await?;
        Ok(LoginOutcome::Confirmed { user, token: issued.token })
    }
}

async fn waiting(on: On<'_>, code: &str) -> Result<Login> {
    let login =
        sql("SELECT * FROM logins WHERE code = $1 AND status = 'pending' AND expires_at > $2");
    let login = found(login.bind(spell(code.chars())).bind(clock::now()).optional(on).await?)?;
    Ok(Login {
        code: login.get("code")?,
        device: login.get("device")?,
        address: login.get("address")?,
        expires_at: login.get("expires_at")?,
    })
}

fn found(login: Option<Row>) -> Result<Row> {
    login.ok_or_else(|| Error::not_found("such login; run `countersign login` again"))
}

fn new_code() -> Result<String> {
    let (mut number, base) =
        (getrandom::u64().map_err(Error::internal)?, CODE_LETTERS.len() as u64);
    Ok(spell((0..8).map(|_| {
        number /= base;
        char::from(CODE_LETTERS[(number % base) as usize])
    })))
}

/// A code as it is stored, however it was typed.
fn spell(typed: impl Iterator<Item = char>) -> String {
    let mut code: String = typed.filter(char::is_ascii_alphanumeric).collect();
    code.make_ascii_uppercase();
    code.insert(code.len() / 2, '-');
    code
}
