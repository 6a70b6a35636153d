//! The connection to the MCP server behind the gateway, on whichever revision it speaks.

use std::{
    collections::HashMap,
    ffi::OsString,
    sync::{Arc, Mutex},
};

use reqwest::header::{HeaderName, HeaderValue};
use rmcp::{
    RoleClient,
    model::{
        ClientConfig, ErrorData, JsonObject, ProtocolVersion, ServerConfig, TASKS_EXTENSION_ID,
        Tool,
    },
    service::{ClientLifecycleMode, ClientServiceExt, Peer, RunningService},
    transport::{
        StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig,
    },
};
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::TaskTracker,
};

use super::{
    inbox::{Inbox, UpstreamClient},
    oauth::OAuth,
    transport::{HttpClient, Program},
    wire::{self, TOOLS_CHANGED, convert, failure, lock, peer_error},
};

/// Where the MCP server is.
pub(super) enum Target {
    Program { program: OsString, arguments: Vec<OsString> },
    Http { url: String, headers: HashMap<HeaderName, HeaderValue>, oauth: Option<Arc<OAuth>> },
}

pub(super) struct Upstream {
    pub(super) peer: Peer<RoleClient>,
    pub(super) inbox: Arc<Inbox>,
    /// What it said of itself, to be said to the client.
    pub(super) info: ServerConfig,
    /// Cancelled once the connection has ended.
    pub(super) closed: CancellationToken,
    /// The level that a client with a session set, for an upstream that takes it per request.
    pub(super) log_level: Mutex<Option<Value>>,
    announces_tool_changes: bool,
    stop: CancellationToken,
    _stop_on_drop: DropGuard,
}

impl Upstream {
    /// Connects on the client's revision if upstream has it, so that the least needs translating.
    /// The connection lasts until this is dropped or `shutdown` is cancelled.
    pub(super) async fn connect(
        target: &Target,
        client: ClientConfig,
        shutdown: &CancellationToken,
        tasks: &TaskTracker,
    ) -> Result<Self, ErrorData> {
        let preferred_versions = vec![ProtocolVersion::LATEST];
        let mut config = client;
        // Some servers exit on an opening that they do not know, so each try has a connection.
        let [first, second] = if config.protocol_version.has_initialize() {
            [ClientLifecycleMode::Initialize, ClientLifecycleMode::Discover { preferred_versions }]
        } else {
            config.protocol_version = ProtocolVersion::LATEST_WITH_INITIALIZE;
            let auto = ClientLifecycleMode::Auto { preferred_versions, legacy_version: None };
            [auto, ClientLifecycleMode::Initialize]
        };
        config.capabilities = convert(offered(json!(config.capabilities)))?;

        let inbox = Arc::new(Inbox::new());
        let service = || UpstreamClient { inbox: inbox.clone(), config: config.clone() };
        let running = match target.open(service(), first).await {
            Ok(running) => running,
            Err(error) => target.open(service(), second).await.map_err(|_| error)?,
        };

        let peer = running.peer().clone();
        let mut info = json!(peer.peer_info());
        let mut capabilities = without_tasks(info["capabilities"].take());
        let announces_tool_changes = capabilities["tools"]["listChanged"] == true;
        // The gateway has changes to announce, and tasks, whatever upstream has.
        if capabilities["tools"].is_object() {
            capabilities["tools"]["listChanged"] = json!(true);
            capabilities["extensions"][TASKS_EXTENSION_ID] = json!({});
        }
        info["capabilities"] = capabilities;
        if info["serverInfo"].is_null() {
            info["serverInfo"] = json!({"name": "countersign", "version": super::VERSION});
        }
        let (stop, closed) = (shutdown.child_token(), CancellationToken::new());
        tasks.spawn(supervise(running, stop.clone(), closed.clone()));
        Ok(Self {
            peer,
            inbox,
            info: convert(info)?,
            closed,
            log_level: Mutex::default(),
            announces_tool_changes,
            _stop_on_drop: stop.clone().drop_guard(),
            stop,
        })
    }

    pub(super) fn is_stateless(&self) -> bool {
        !self.info.protocol_version.has_initialize()
    }

    /// The tool's definition, or null. Upstream is asked when it is not known, because a client need
    /// not list tools before it calls one.
    pub(super) async fn tool(&self, tool: &str) -> Result<Value, ErrorData> {
        // A stateless server reports changes only to subscribers, but says how long a list keeps,
        // and the SDK caches it for that long.
        let known = lock(&self.inbox.tools).as_ref().and_then(|all| all.get(tool).cloned());
        if let Some(known) = known.filter(|_| !self.is_stateless()) {
            return Ok(known);
        }
        let tools = self.peer.list_all_tools().await.map_err(peer_error)?;
        let entry = |tool: Tool| (tool.name.to_string(), json!(tool));
        let all: JsonObject = tools.into_iter().map(entry).collect();
        let found = all.get(tool).cloned().unwrap_or_default();
        *lock(&self.inbox.tools) = Some(all);
        Ok(found)
    }

    pub(super) async fn forget_tools(&self) {
        *lock(&self.inbox.tools) = None;
        self.peer.clear_response_cache().await;
    }

    /// Tells the client that the tools have changed whenever `changes` is sent to.
    pub(super) fn announce(&self, mut changes: watch::Receiver<()>) {
        let inbox = self.inbox.clone();
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(async move {
            while changes.changed().await.is_ok() {
                inbox.notification(json!({"method": TOOLS_CHANGED})).await;
            }
        }));
    }

    /// Has upstream send the changes in a subscription filter to the inbox, until the guard drops.
    pub(super) async fn watch(&self, mut filter: Value) -> Result<DropGuard, ErrorData> {
        let stop = self.stop.child_token();
        if !self.is_stateless() {
            // These are never unsubscribed, since another subscription may share them.
            for uri in filter["resourceSubscriptions"].as_array().into_iter().flatten() {
                let subscribe = json!({"method": "resources/subscribe", "params": {"uri": uri}});
                wire::request(&self.peer, &subscribe).await?;
            }
            return Ok(stop.drop_guard());
        }
        if let Some(wanted) = filter.as_object_mut() {
            wanted.retain(|key, _| key != "toolsListChanged" || self.announces_tool_changes);
            if wanted.is_empty() {
                return Ok(stop.drop_guard());
            }
        }
        let mut subscription = self.peer.listen(convert(filter)?).await.map_err(peer_error)?;
        let inbox = self.inbox.clone();
        tokio::spawn(stop.clone().run_until_cancelled_owned(async move {
            while let Ok(Some(change)) = subscription.next().await {
                let mut change = json!(change);
                if let Some(params) = change["params"].as_object_mut() {
                    params.remove("_meta");
                }
                inbox.notification(change).await;
            }
        }));
        Ok(stop.drop_guard())
    }
}

impl Target {
    async fn open(
        &self,
        service: UpstreamClient,
        lifecycle: ClientLifecycleMode,
    ) -> Result<RunningService<RoleClient, UpstreamClient>, ErrorData> {
        let opened = match self {
            Self::Program { program, arguments } => {
                let mut command = tokio::process::Command::new(program);
                // The server is what is being guarded; it has no business with the agent's token.
                command.args(arguments).env_remove(crate::config::TOKEN_VARIABLE);
                let child = Program::start(command).map_err(|error| {
                    failure(format!("cannot start {}: {error}", program.display()))
                })?;
                service.serve_with_lifecycle(child, lifecycle).await
            }
            Self::Http { url, headers, oauth } => {
                let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
                    .custom_headers(headers.clone());
                let transport = StreamableHttpClientTransport::with_client(
                    HttpClient::new(oauth.clone()).map_err(failure)?,
                    config,
                );
                service.serve_with_lifecycle(transport, lifecycle).await
            }
        };
        opened.map_err(|error| failure(format!("cannot connect to the MCP server: {error}")))
    }
}

async fn supervise(
    running: RunningService<RoleClient, UpstreamClient>,
    stop: CancellationToken,
    closed: CancellationToken,
) {
    let connection = running.cancellation_token();
    let mut ended = std::pin::pin!(running.waiting());
    if stop.run_until_cancelled(&mut ended).await.is_none() {
        connection.cancel();
        let _ = ended.await;
    }
    closed.cancel();
}

/// The client's capabilities as upstream is told them: forms can always be shown in the console.
pub(super) fn offered(capabilities: Value) -> Value {
    let mut capabilities = without_tasks(capabilities);
    if capabilities["elicitation"]["form"].is_null() {
        capabilities["elicitation"]["form"] = json!({});
    }
    capabilities
}

/// Each side's tasks are with the gateway, never with the other side.
fn without_tasks(mut capabilities: Value) -> Value {
    if let Some(all) = capabilities.as_object_mut() {
        all.remove("tasks");
        if let Some(extensions) = all.get_mut("extensions").and_then(Value::as_object_mut) {
            extensions.remove(TASKS_EXTENSION_ID);
        }
    }
    capabilities
}
