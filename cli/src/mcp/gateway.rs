//! What all of one agent's connections have in common.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use policy::Event;
use rmcp::model::{ClientConfig, ErrorData, JsonObject, ServerConfig};
use serde_json::json;
use tokio::sync::{Mutex, watch};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Elicitations,
    definitions::Definitions,
    paused::PausedRequests,
    tasks::Tasks,
    upstream::{Target, Upstream},
    wire::failure,
};
use crate::client::Client;

pub(super) struct GatewayOptions {
    /// The `server` in `mcp__server__tool`.
    pub(super) name: String,
    pub(super) target: Target,
    pub(super) session: String,
    /// Whether a later gateway can continue the session.
    pub(super) session_is_named: bool,
    pub(super) project: String,
    pub(super) home: Option<String>,
    pub(super) deadline: Option<Duration>,
    pub(super) elicitations: Elicitations,
    pub(super) definitions: Arc<Definitions>,
}

impl GatewayOptions {
    pub(super) fn tool_name(&self, tool: &str) -> String {
        format!("mcp__{}__{tool}", self.name)
    }

    /// What every call of `tool` has.
    pub(super) fn event(&self, tool: &str, annotations: JsonObject) -> Event {
        Event {
            tool: Some(self.tool_name(tool)),
            client: Some(effects::GATEWAY.to_owned()),
            context: json!({"annotations": annotations}),
            ..Event::default()
        }
    }
}

/// What the gateways of all agents share.
#[derive(Clone)]
pub(super) struct Process {
    pub(super) options: Arc<GatewayOptions>,
    pub(super) shutdown: CancellationToken,
    /// What should finish before the process ends.
    pub(super) running: TaskTracker,
}

pub(super) struct Gateway {
    pub(super) options: Arc<GatewayOptions>,
    pub(super) client: Client,
    pub(super) paused: PausedRequests,
    pub(super) tasks: Tasks,
    pub(super) shutdown: CancellationToken,
    pub(super) running: TaskTracker,
    /// Whether its agent is paused, or cannot be checked.
    is_restricted: AtomicBool,
    /// The upstream of the stdio client, or of all stateless HTTP requests.
    common: watch::Sender<Option<Arc<Upstream>>>,
    connecting: Mutex<()>,
}

impl Gateway {
    /// It lasts until its `shutdown`, or the process's, is cancelled.
    pub(super) fn start(process: &Process, client: Client) -> Arc<Self> {
        let shutdown = process.shutdown.child_token();
        let gateway = Arc::new(Self {
            options: process.options.clone(),
            client,
            paused: PausedRequests::default(),
            tasks: Tasks::new(shutdown.clone(), process.running.clone()),
            shutdown,
            running: process.running.clone(),
            is_restricted: AtomicBool::new(false),
            common: watch::Sender::new(None),
            connecting: Mutex::default(),
        });
        let ending = gateway.clone();
        process.running.spawn(async move {
            ending.shutdown.cancelled().await;
            ending.paused.clear();
        });
        gateway
    }

    pub(super) fn set_restricted(&self, is_restricted: bool) {
        self.is_restricted.store(is_restricted, Relaxed);
    }

    /// For a request that no verdict would stop.
    pub(super) fn require_unrestricted(&self) -> Result<(), ErrorData> {
        if self.is_restricted.load(Relaxed) {
            return Err(failure("the agent is paused, or Countersign cannot be reached"));
        }
        Ok(())
    }

    /// A new connection to upstream, on behalf of `client`.
    pub(super) async fn connect(&self, client: ClientConfig) -> Result<Arc<Upstream>, ErrorData> {
        let upstream =
            Upstream::connect(&self.options.target, client, &self.shutdown, &self.running).await?;
        upstream.announce(self.options.definitions.accepted.subscribe());
        Ok(Arc::new(upstream))
    }

    pub(super) async fn common_upstream(
        &self,
        client: ClientConfig,
    ) -> Result<Arc<Upstream>, ErrorData> {
        let _one_at_a_time = self.connecting.lock().await;
        let known = self.common.borrow().clone();
        if let Some(upstream) = known.filter(|upstream| !upstream.closed.is_cancelled()) {
            return Ok(upstream);
        }
        let upstream = self.connect(client).await?;
        self.common.send_replace(Some(upstream.clone()));
        Ok(upstream)
    }

    pub(super) fn common_info(&self) -> Option<ServerConfig> {
        self.common.borrow().as_ref().map(|upstream| upstream.info.clone())
    }

    pub(super) async fn common_upstream_closed(&self) {
        let mut common = self.common.subscribe();
        let connected = common.wait_for(Option::is_some).await.ok().and_then(|it| it.clone());
        if let Some(upstream) = connected {
            upstream.closed.cancelled().await;
        }
    }

    /// A gateway that is ending leaves a named session's approvals for the next one to pick up.
    pub(super) fn keeps_approvals(&self) -> bool {
        self.options.session_is_named && self.shutdown.is_cancelled()
    }
}
