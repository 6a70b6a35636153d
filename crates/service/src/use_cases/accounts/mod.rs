//! People, and how they prove who they are.
//!
//! Nothing here is cached: a disabled person or a revoked token is refused by every server at once.

mod attempts;
mod cookies;
mod credentials;
mod logins;
pub(super) mod names;
mod passwords;
mod sessions;
mod setup;
mod single_sign_on;
mod tokens;
mod users;

use self::passwords::Hasher;
pub use self::{
    cookies::Visitor,
    sessions::SignedIn,
    single_sign_on::{OidcCallback, Redirection},
};
use crate::{
    Caller, Result, Service,
    oidc::{OidcConfig, Provider},
    tx::Tx,
};

/// What accounts keep in memory.
pub(crate) struct Accounts {
    hasher: Hasher,
    provider: Option<Provider>,
}

impl Accounts {
    pub(crate) fn new(oidc: Option<OidcConfig>) -> Self {
        Self { hasher: Hasher::new(), provider: oidc.map(Provider::new) }
    }
}

impl Service {
    /// The person with this account, for when another system has said who they are.
    pub(super) async fn person_named(&self, name: &str) -> Result<Option<Caller>> {
        match users::find(self.db().into(), name).await {
            Ok(user) => Ok((!user.disabled).then(|| users::as_caller(&user))),
            Err(error) if error.kind() == api::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Accounts change one at a time, so that two admins cannot each remove the other.
    async fn begin_account_change(&self) -> Result<Tx> {
        let mut tx = self.storage().begin().await?;
        tx.lock("accounts").await?;
        Ok(tx)
    }
}
