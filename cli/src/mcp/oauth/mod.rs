//! The gateway's own OAuth tokens for upstream. The SDK does discovery and the exchanges.

mod login;
mod store;

use std::sync::Arc;

use api::Secret;
use rmcp::transport::{
    AuthError, AuthorizationManager, ClientCredentialsConfig, auth::OAuthClientConfig,
};
use tokio::sync::Mutex;
use url::Url;

pub(super) use self::login::{log_in, log_out};
use self::store::Store;
use crate::{
    client::ServerUrl,
    error::{Context, Error, Result},
    output::printable,
};

pub(super) const ADVICE: &str = "run the gateway's command once with --login, in a terminal";

pub(super) struct Settings {
    pub(super) url: Url,
    pub(super) issuer: Option<String>,
    pub(super) client_id: Option<String>,
    pub(super) client_secret: Option<Secret>,
    pub(super) scopes: Vec<String>,
}

impl Settings {
    fn require_tls(&self) -> Result<()> {
        let origin = self.url.origin().ascii_serialization().parse::<ServerUrl>();
        if origin.is_ok_and(|origin| origin.is_https() || origin.is_loopback()) {
            return Ok(());
        }
        Err(Error::new("OAuth needs an https address for --upstream, or one on loopback"))
    }
}

pub(super) struct OAuth {
    url: Url,
    grant: Grant,
    /// Made when it is first needed. Its lock lets one request at a time renew the token.
    manager: Mutex<Option<AuthorizationManager>>,
}

enum Grant {
    /// Whatever `--login` has stored, now or later.
    SignIn(Store),
    /// Its tokens are only kept in memory.
    Client { config: ClientCredentialsConfig, issuer: Option<String> },
}

impl OAuth {
    /// A client with a secret signs in as itself, unless a person has signed in through it.
    pub(super) fn new(settings: Settings) -> Result<Self> {
        let store = Store::of(&settings.url)?;
        let is_signed_in = |id| store.read().is_ok_and(|it| it.credentials.client_id == id);
        let grant = match settings.client_id.as_deref().zip(settings.client_secret.as_ref()) {
            Some((id, secret)) if !is_signed_in(id) => {
                settings.require_tls()?;
                let config = ClientCredentialsConfig::ClientSecret {
                    client_id: id.to_owned(),
                    client_secret: secret.expose().to_owned(),
                    scopes: settings.scopes,
                    resource: Some(settings.url.to_string()),
                };
                Grant::Client { config, issuer: settings.issuer }
            }
            _ => Grant::SignIn(store),
        };
        Ok(Self { url: settings.url, grant, manager: Mutex::default() })
    }

    /// A token other than the one that upstream has `rejected`; none if nobody has signed in.
    pub(super) async fn token(self: &Arc<Self>, rejected: Option<&str>) -> Result<Option<String>> {
        if matches!(&self.grant, Grant::SignIn(store) if !store.exists()) {
            return Ok(None);
        }
        let (this, rejected) = (self.clone(), rejected.map(str::to_owned));
        // A refresh that a cancelled request broke off could lose the only refresh token.
        let token = tokio::spawn(async move {
            let mut kept = this.manager.lock().await;
            if let Some(manager) = kept.as_ref() {
                match this.current(manager, rejected.as_deref()).await {
                    // A new sign-in has another client, which only a new manager knows.
                    Err(AuthError::AuthorizationRequired) => {}
                    token => return token.map_err(refused),
                }
            }
            let manager = kept.insert(this.configure().await?);
            this.current(manager, rejected.as_deref()).await.map_err(refused)
        });
        token.await.context("cannot get a token")?.map(Some)
    }

    async fn current(
        &self,
        manager: &AuthorizationManager,
        rejected: Option<&str>,
    ) -> Result<String, AuthError> {
        match (manager.get_access_token().await, &self.grant) {
            (Ok(token), _) if Some(token.as_str()) != rejected => return Ok(token),
            (Ok(_) | Err(AuthError::AuthorizationRequired), Grant::Client { config, .. }) => {
                manager.exchange_client_credentials(config).await?
            }
            (Ok(_), Grant::SignIn(_)) => manager.refresh_token().await?,
            (Err(error), _) => return Err(error),
        };
        manager.get_access_token().await
    }

    async fn configure(&self) -> Result<AuthorizationManager> {
        match &self.grant {
            Grant::Client { config, issuer } => {
                let mut manager = manager(&self.url, issuer.as_deref()).await?;
                manager.set_metadata(manager.resolve_metadata().await.map_err(refused)?.metadata);
                manager.validate_client_credentials_metadata(config).map_err(refused)?;
                manager.configure_client_credentials(config).map_err(refused)?;
                Ok(manager)
            }
            Grant::SignIn(store) => {
                let sign_in = store.read()?;
                let mut manager = manager(&self.url, sign_in.issuer.as_deref()).await?;
                manager.set_credential_store(store.clone());
                if !manager.initialize_from_store().await.map_err(refused)? {
                    return Err(refused(AuthError::AuthorizationRequired));
                }
                let mut client =
                    OAuthClientConfig::new(sign_in.credentials.client_id, self.url.as_str());
                client.client_secret = sign_in.client_secret.map(|it| it.expose().to_owned());
                manager.configure_client(client).map_err(refused)?;
                Ok(manager)
            }
        }
    }
}

/// Upstream may send the gateway to a private address only if the user has named the issuer.
async fn manager(url: &Url, issuer: Option<&str>) -> Result<AuthorizationManager> {
    let Some(issuer) = issuer else {
        return AuthorizationManager::new(url.clone()).await.map_err(refused);
    };
    let manager = AuthorizationManager::new_allowing_private_addresses(url.clone()).await;
    let mut manager = manager.map_err(refused)?;
    manager.set_expected_issuer(issuer).map_err(refused)?;
    Ok(manager)
}

fn refused(error: AuthError) -> Error {
    match error {
        AuthError::AuthorizationRequired | AuthError::TokenRefreshRejected(_) => {
            Error::new(format!("the sign-in to the MCP server has ended; {ADVICE}"))
        }
        // It can quote whatever the authorization server said.
        other => Error::new(printable(&policy::detect::mask_secrets(&other.to_string()))),
    }
}
