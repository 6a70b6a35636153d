//! Signs in through the browser, with PKCE and a redirect to loopback.

use std::{collections::HashMap, io::IsTerminal, net::Ipv4Addr, time::Duration};

use api::Secret;
use axum::{
    extract::{Query, RawQuery},
    http::StatusCode,
};
use rmcp::transport::{
    AuthorizationRequest, AuthorizationSession, CredentialStore, InMemoryCredentialStore,
};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
};
use url::Url;

use super::{
    Settings, manager, refused,
    store::{SignIn, Store},
};
use crate::{
    browser,
    error::{Context, Error, Result},
    output::{printable, say},
};

const PATIENCE: Duration = Duration::from_secs(10 * 60);
/// How long the browser has to fetch its last page.
const LAST_PAGE: Duration = Duration::from_secs(1);

pub(in crate::mcp) async fn log_in(settings: &Settings, port: u16) -> Result<()> {
    settings.require_tls()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    let listener = listener.context(format_args!("cannot listen on port {port}"))?;
    let redirect = format!("http://{}/callback", listener.local_addr().context("cannot listen")?);

    let mut manager = manager(&settings.url, settings.issuer.as_deref()).await?;
    let memory = InMemoryCredentialStore::new();
    manager.set_credential_store(memory.clone());
    manager.set_metadata(manager.resolve_metadata().await.map_err(refused)?.metadata);
    let mut scopes = settings.scopes.clone();
    if scopes.is_empty() {
        scopes = manager.select_initial_scopes(&[]).await;
    }
    let (client_id, client_secret) = match &settings.client_id {
        Some(id) => (id.clone(), settings.client_secret.clone()),
        None => {
            let scopes: Vec<&str> = scopes.iter().map(String::as_str).collect();
            let client = manager.register_client("Countersign", &redirect, &scopes).await;
            let advice = "register a client with the server, and give --client-id";
            let client =
                client.map_err(|error| Error::new(format!("{}; {advice}", refused(error))))?;
            (client.client_id, client.client_secret.map(Secret::from))
        }
    };
    let mut request = AuthorizationRequest::new(&redirect)
        .with_preregistered_client(client_id)
        .with_scopes(scopes);
    if let Some(secret) = &client_secret {
        request = request.with_client_secret(secret.expose());
    }
    let session = AuthorizationSession::new(manager, request).await;
    let session = session.map_err(|(_, error)| refused(error))?;

    let link = Url::parse(session.get_authorization_url()).context("the link to sign in")?;
    say(format!("Open this link, and sign in:\n\n  {link}\n"))?;
    if std::io::stdout().is_terminal() {
        browser::open(link.as_str());
    }
    let state = link.query_pairs().find(|(key, _)| key == "state").map(|(_, state)| state.into());
    let query = await_redirect(listener, state).await?;
    session.handle_callback_url(&format!("{redirect}?{query}")).await.map_err(refused)?;

    let credentials = memory.load().await.map_err(refused)?;
    let credentials = credentials.ok_or_else(|| Error::new("the sign-in gave no token"))?;
    let sign_in = SignIn { issuer: settings.issuer.clone(), client_secret, credentials };
    Store::of(&settings.url)?.write(&sign_in)?;
    say("Signed in. The gateway now uses this sign-in for that address.")
}

/// The query of the redirect that has this sign-in's `state`. Any page could send another.
async fn await_redirect(listener: TcpListener, state: Option<String>) -> Result<String> {
    let (sender, mut redirects) = mpsc::unbounded_channel();
    let callback = move |Query(mut fields): Query<HashMap<String, String>>, RawQuery(query)| async move {
        if fields.get("state") != state.as_ref() {
            return (StatusCode::BAD_REQUEST, "This is not the sign-in that Countersign began.");
        }
        let _ = sender.send(fields.remove("error").map_or(Ok(query.unwrap_or_default()), Err));
        (StatusCode::OK, "You can close this page, and go back to the terminal.")
    };
    let router = axum::Router::new().route("/callback", axum::routing::get(callback));
    let (stop, stopped) = oneshot::channel::<()>();
    let serving =
        axum::serve(listener, router).with_graceful_shutdown(async { drop(stopped.await) });
    let serving = tokio::spawn(serving.into_future());
    let redirect = tokio::time::timeout(PATIENCE, redirects.recv()).await;
    drop(stop);
    let _ = tokio::time::timeout(LAST_PAGE, serving).await;
    let redirect = redirect.ok().flatten().ok_or_else(|| Error::new("nobody signed in in time"))?;
    redirect.map_err(|error| Error::new(format!("the sign-in was refused: {}", printable(&error))))
}

pub(in crate::mcp) fn log_out(settings: &Settings) -> Result<()> {
    let store = Store::of(&settings.url)?;
    if !store.exists() {
        return say("There is no sign-in for that address.");
    }
    store.remove()?;
    say("The sign-in is forgotten on this machine.")
}
