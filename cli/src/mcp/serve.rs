//! Serves clients on stdio or streamable HTTP, until the client, upstream or a signal ends it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::io::AsyncWriteExt;
use tokio::signal::unix::{SignalKind, signal};

use super::Shared;
use super::handler::Handler;
use crate::error::{Context, Error, Result, warn};

/// The most that the Countersign server takes as one event.
const MAX_REQUEST_BYTES: usize = 8 << 20;
/// How long withdrawals and upstream's exit may hold up the gateway's own.
const FAREWELL: Duration = Duration::from_secs(5);
/// How long requests that came before the end of the input have to be answered.
const LAST_ANSWERS: Duration = Duration::from_secs(5);

pub(super) async fn serve(shared: Arc<Shared>, listen: Option<SocketAddr>) -> Result<()> {
    let mut terminated = signal(SignalKind::terminate()).context("cannot watch for signals")?;
    let served = async {
        match listen {
            Some(address) => http(&shared, address).await,
            None => stdio(&shared).await,
        }
    };
    let outcome = tokio::select! {
        outcome = served => outcome,
        _ = terminated.recv() => Ok(()),
        _ = tokio::signal::ctrl_c() => Ok(()),
    };
    shared.shutdown.cancel();
    shared.parking.clear();
    shared.tasks.close();
    let _ = tokio::time::timeout(FAREWELL, shared.tasks.wait()).await;
    outcome
}

async fn stdio(shared: &Arc<Shared>) -> Result<()> {
    let handler = Handler::new(shared.clone(), false);
    let running = handler.serve_with_ct(rmcp::transport::stdio(), shared.shutdown.child_token());
    let running = match running.await {
        Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
        Err(ServerInitializeError::InitializeFailed(error)) => {
            return Err(Error::new(error.message));
        }
        running => running.context("the client did not open an MCP connection")?,
    };
    let mut ended = std::pin::pin!(running.waiting());
    tokio::select! {
        _ = &mut ended => return Ok(()),
        () = shared.common_upstream_closed() => {}
    }
    // The host sees the gateway end as it would have seen the server end.
    shared.shutdown.cancel();
    let _ = tokio::time::timeout(LAST_ANSWERS, ended).await;
    let _ = tokio::io::stdout().flush().await;
    Err(Error::new("the MCP server has closed the connection"))
}

async fn http(shared: &Arc<Shared>, address: SocketAddr) -> Result<()> {
    let listener = tokio::net::TcpListener::bind(address).await;
    let listener = listener.context(format_args!("cannot listen on {address}"))?;
    let address = listener.local_addr().context("cannot listen")?;
    // Checking Host and Origin keeps web pages away from a port that has no sign-in.
    let config = StreamableHttpServerConfig::default()
        .with_allowed_hosts(["localhost".to_owned(), address.ip().to_string()])
        .enforce_origin_validation()
        .with_max_request_body_bytes(MAX_REQUEST_BYTES)
        .with_cancellation_token(shared.shutdown.child_token());
    let shared = shared.clone();
    let handler = move || Ok(Handler::new(shared.clone(), true));
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(handler, sessions, config);
    warn(format!("listening on http://{address}/mcp"));
    let router = axum::Router::new().route_service("/mcp", service);
    axum::serve(listener, router).await.context("cannot serve")
}
