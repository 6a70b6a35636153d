//! A sign-in to one upstream address, in a file that only its owner can read.

use std::path::PathBuf;

use api::Secret;
use async_trait::async_trait;
use rmcp::transport::{AuthError, CredentialRefreshGuard, CredentialStore, StoredCredentials};
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use crate::{
    config,
    error::{Context, Error, Result},
    files::{self, Privacy},
};

#[derive(Serialize, Deserialize)]
pub(super) struct SignIn {
    /// The authorization server, if the user named it.
    pub(super) issuer: Option<String>,
    pub(super) client_secret: Option<Secret>,
    pub(super) credentials: StoredCredentials,
}

#[derive(Clone)]
pub(super) struct Store(PathBuf);

impl Store {
    /// The address names the file, so that a token goes nowhere else.
    pub(super) fn of(url: &Url) -> Result<Self> {
        let name = files::digest(json!(url.as_str()));
        Ok(Self(config::folder()?.join(format!("state/mcp/sign-ins/{name}.json"))))
    }

    pub(super) fn exists(&self) -> bool {
        self.0.exists()
    }

    pub(super) fn read(&self) -> Result<SignIn> {
        // The parser's own message could quote a token.
        let damaged = |_| Error::new(format!("{} is damaged; {}", self.0.display(), super::ADVICE));
        serde_json::from_str(&files::read_text(&self.0)?).map_err(damaged)
    }

    pub(super) fn write(&self, sign_in: &SignIn) -> Result<()> {
        let text = serde_json::to_string(sign_in).context("cannot store the sign-in")?;
        files::write(&self.0, &text, Privacy::Private)
    }

    pub(super) fn remove(&self) -> Result<()> {
        std::fs::remove_file(&self.0).context(format_args!("cannot remove {}", self.0.display()))
    }
}

#[async_trait]
impl CredentialStore for Store {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        Ok(Some(self.read().map_err(fault)?.credentials))
    }

    async fn save(&self, credentials: StoredCredentials) -> Result<(), AuthError> {
        self.read().and_then(|old| self.write(&SignIn { credentials, ..old })).map_err(fault)
    }

    /// The SDK asks for this when discovery names another issuer, as it may in an outage.
    async fn clear(&self) -> Result<(), AuthError> {
        Ok(())
    }

    /// A refresh token may work only once, and other gateways on this machine share it.
    async fn acquire_refresh_guard(&self) -> Result<Option<CredentialRefreshGuard>, AuthError> {
        let path = self.0.with_extension("lock");
        let locked = tokio::task::spawn_blocking(move || files::lock(&path)).await;
        Ok(Some(CredentialRefreshGuard::new(locked.map_err(fault)?.map_err(fault)?)))
    }
}

fn fault(error: impl ToString) -> AuthError {
    AuthError::CredentialStoreError(error.to_string())
}
