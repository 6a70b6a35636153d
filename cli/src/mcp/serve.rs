//! Serves clients on stdio or streamable HTTP, until the client, upstream or a signal ends it.

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use axum::{Router, extract::Request, routing::any};
use rmcp::{RoleServer, ServiceExt, service::ServerInitializeError};
use tokio::{
    io::AsyncWriteExt,
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Gateway,
    endpoint::Endpoint,
    gateway::{GatewayOptions, Process},
    handler::Handler,
    team::Team,
    transport::{Lines, TlsListener},
};
use crate::{
    client::{Client, ServerUrl},
    error::{Context, Error, Result},
    output::warn,
};

/// How long withdrawals and upstream's exit may hold up the gateway's own.
const FAREWELL: Duration = Duration::from_secs(5);
/// How long requests that came before the end of the input have to be answered.
const LAST_ANSWERS: Duration = Duration::from_secs(5);

/// Who is served, and where.
pub(super) enum Clients {
    Stdio(Client),
    /// Whoever reaches the address acts as this agent.
    Agent(Client, Listen),
    /// Each names its agent with a token of this server's.
    Team(ServerUrl, Listen),
}

pub(super) struct Listen {
    pub(super) address: SocketAddr,
    /// The files of the certificate and of its key.
    pub(super) tls: Option<(PathBuf, PathBuf)>,
}

pub(super) async fn serve(options: GatewayOptions, clients: Clients) -> Result<()> {
    let mut terminated = signal(SignalKind::terminate()).context("cannot watch for signals")?;
    let (shutdown, running) = (CancellationToken::new(), TaskTracker::new());
    let process = Process { options: Arc::new(options), shutdown, running };
    let served = async {
        match clients {
            Clients::Stdio(client) => stdio(&Gateway::start(&process, client)).await,
            Clients::Agent(client, listen) => {
                // Checking Host and Origin keeps web pages away from a port that has no sign-in.
                let hosts = ["localhost".to_owned(), listen.address.ip().to_string()];
                let endpoint = Endpoint::new(Gateway::start(&process, client), Some(hosts));
                let handle = move |request: Request| endpoint.handle(request);
                http(Router::new().route("/mcp", any(handle)), listen).await
            }
            Clients::Team(server, listen) => {
                let team = Arc::new(Team::new(process.clone(), server));
                tokio::spawn(team.clone().keep_checking());
                let handle = move |request: Request| async move { team.handle(request).await };
                http(Router::new().route("/mcp", any(handle)), listen).await
            }
        }
    };
    let outcome = tokio::select! {
        outcome = served => outcome,
        _ = terminated.recv() => Ok(()),
        _ = tokio::signal::ctrl_c() => Ok(()),
    };
    process.shutdown.cancel();
    process.running.close();
    let _ = tokio::time::timeout(FAREWELL, process.running.wait()).await;
    outcome
}

async fn stdio(gateway: &Arc<Gateway>) -> Result<()> {
    let handler = Handler::new(gateway.clone(), false);
    let lines = Lines::<RoleServer>::new(tokio::io::stdin(), tokio::io::stdout());
    let running = handler.serve_with_ct(lines, gateway.shutdown.child_token());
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
        () = gateway.common_upstream_closed() => {}
    }
    // The host sees the gateway end as it would have seen the server end.
    gateway.shutdown.cancel();
    let _ = tokio::time::timeout(LAST_ANSWERS, ended).await;
    let _ = tokio::io::stdout().flush().await;
    Err(Error::new("the MCP server has closed the connection"))
}

async fn http(router: Router, Listen { address, tls }: Listen) -> Result<()> {
    let listener = TcpListener::bind(address).await;
    let listener = listener.context(format_args!("cannot listen on {address}"))?;
    let address = listener.local_addr().context("cannot listen")?;
    let served = match tls {
        Some((certificate, key)) => {
            let listener = TlsListener::new(listener, &certificate, &key)?;
            warn(format!("listening on https://{address}/mcp"));
            axum::serve(listener, router).await
        }
        None => {
            warn(format!("listening on http://{address}/mcp"));
            axum::serve(listener, router).await
        }
    };
    served.context("cannot serve")
}
