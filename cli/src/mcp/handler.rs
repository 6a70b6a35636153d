//! The gateway in its role as the client's server.

// Logging is deprecated in the current revision, but clients on the previous one use it.
#![allow(deprecated)]

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use effects::{GET_PROMPT, READ_RESOURCE};
use futures::FutureExt;
use rmcp::{
    RoleServer, ServerHandler,
    model::{self as mcp, ErrorData},
    service::{NotificationContext, RequestContext, SubscriptionContext},
};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::broadcast::error::RecvError;
use tokio_util::sync::DropGuard;

use super::{
    Gateway, call,
    caller::{Attempt, needs_input},
    listing,
    method::Judged,
    relay::Relay,
    upstream::Upstream,
    wire::{self, CALL_TOOL, LIST_TOOLS, Reply, convert, lock},
};

type Context = RequestContext<RoleServer>;

/// Serves one connection on stdio; over HTTP, one session or one stateless request.
pub(super) struct Handler {
    gateway: Arc<Gateway>,
    /// A session over HTTP has an upstream of its own, which ends with it.
    own_upstream: bool,
    upstream: Mutex<Option<Arc<Upstream>>>,
    /// A session's subscriptions to a stateless upstream: by resource, and "" for the lists.
    watches: Mutex<HashMap<String, DropGuard>>,
}

impl Handler {
    pub(super) fn new(gateway: Arc<Gateway>, own_upstream: bool) -> Self {
        Self { gateway, own_upstream, upstream: Mutex::default(), watches: Mutex::default() }
    }

    async fn upstream(&self, context: &Context) -> Result<Arc<Upstream>, ErrorData> {
        if let Some(upstream) = lock(&self.upstream).clone() {
            return Ok(upstream);
        }
        let client = json!({
            "protocolVersion": context.protocol_version().unwrap_or_default(),
            "capabilities": context.client_capabilities().unwrap_or_default(),
            "clientInfo": context.client_info().unwrap_or_default(),
        });
        let upstream = self.gateway.common_upstream(convert(client)?).await?;
        *lock(&self.upstream) = Some(upstream.clone());
        Ok(upstream)
    }

    async fn relay(&self, method: &str, params: impl Serialize, context: Context) -> Reply {
        if Judged::of(method).is_none() && !method.ends_with("/list") {
            self.gateway.require_unrestricted()?;
        }
        let upstream = self.upstream(&context).await?;
        let gateway = self.gateway.clone();
        let attempt = Attempt::new(context, gateway.options.deadline);
        let start = |caller, request: Value| {
            let relay = Relay { gateway, upstream, caller };
            async move {
                match relay.caller.method {
                    Some(method) => call::guard(&relay, method, request).await,
                    None if request["method"] == LIST_TOOLS => listing::list(&relay, request).await,
                    None => relay.forward(request).await,
                }
            }
            .boxed()
        };
        self.gateway.paused.run(&self.gateway.tasks, attempt, method, convert(params)?, start).await
    }

    async fn notify_upstream(&self, notification: Value) {
        let upstream = lock(&self.upstream).clone();
        if let Some(upstream) = upstream {
            wire::notify(&upstream.peer, &notification).await;
        }
    }
}

/// Handlers for the methods whose result passes through as it is.
macro_rules! relayed {
    ($($handler:ident($method:expr, $params:ty) -> $result:ty;)*) => {$(
        async fn $handler(&self, params: $params, context: Context) -> Result<$result, ErrorData> {
            convert(self.relay($method, params, context).await?)
        }
    )*};
}

/// Handlers for the methods whose result may be a request for input.
macro_rules! relayed_with_input {
    ($($handler:ident($method:expr, $params:ty) -> $result:ident;)*) => {$(
        async fn $handler(
            &self,
            params: $params,
            context: Context,
        ) -> Result<mcp::$result, ErrorData> {
            let result = self.relay($method, params, context).await?;
            Ok(if needs_input(&result) {
                mcp::$result::InputRequired(convert(result)?)
            } else {
                mcp::$result::Complete(convert(result)?)
            })
        }
    )*};
}

type Page = Option<mcp::PaginatedRequestParams>;

impl ServerHandler for Handler {
    relayed! {
        complete("completion/complete", mcp::CompleteRequestParams) -> mcp::CompleteResult;
        list_tools(LIST_TOOLS, Page) -> mcp::ListToolsResult;
        list_prompts("prompts/list", Page) -> mcp::ListPromptsResult;
        list_resources("resources/list", Page) -> mcp::ListResourcesResult;
        list_resource_templates("resources/templates/list", Page)
            -> mcp::ListResourceTemplatesResult;
        list_skills("skills/list", Page) -> mcp::ListSkillsResult;
        get_skill("skills/get", mcp::GetSkillRequestParams) -> mcp::GetSkillResult;
        read_resource_directory("resources/directory/read", mcp::ReadResourceDirectoryRequestParams)
            -> mcp::ReadResourceDirectoryResult;
    }

    relayed_with_input! {
        get_prompt(GET_PROMPT, mcp::GetPromptRequestParams) -> GetPromptResponse;
        read_resource(READ_RESOURCE, mcp::ReadResourceRequestParams) -> ReadResourceResponse;
    }

    async fn call_tool(
        &self,
        params: mcp::CallToolRequestParams,
        context: Context,
    ) -> Result<mcp::CallToolResponse, ErrorData> {
        let result = self.relay(CALL_TOOL, params, context).await?;
        Ok(match result["resultType"].as_str() {
            Some("task") => mcp::CallToolResponse::Task(convert(result)?),
            _ if needs_input(&result) => mcp::CallToolResponse::InputRequired(convert(result)?),
            _ => mcp::CallToolResponse::Complete(convert(result)?),
        })
    }

    async fn get_task(
        &self,
        params: mcp::GetTaskParams,
        _: Context,
    ) -> Result<mcp::GetTaskResult, ErrorData> {
        convert(self.gateway.tasks.get(&params.task_id)?).map(mcp::GetTaskResult::new)
    }

    async fn update_task(
        &self,
        params: mcp::UpdateTaskParams,
        _: Context,
    ) -> Result<(), ErrorData> {
        self.gateway.tasks.update(&params.task_id, convert(params.input_responses)?)
    }

    async fn cancel_task(
        &self,
        params: mcp::CancelTaskParams,
        _: Context,
    ) -> Result<(), ErrorData> {
        self.gateway.tasks.cancel(&params.task_id)
    }

    fn get_info(&self) -> mcp::ServerConfig {
        if let Some(upstream) = lock(&self.upstream).as_ref() {
            return upstream.info.clone();
        }
        // The SDK checks some requests against this before a handler has had a chance to connect.
        let everything = json!({
            "tools": {"listChanged": true},
            "prompts": {"listChanged": true},
            "resources": {"listChanged": true, "subscribe": true},
            "extensions": {mcp::TASKS_EXTENSION_ID: {}},
        });
        let unknown = || mcp::ServerConfig::new(convert(everything).unwrap_or_default());
        self.gateway.common_info().unwrap_or_else(unknown)
    }

    async fn initialize(
        &self,
        request: mcp::InitializeRequestParams,
        context: Context,
    ) -> Result<mcp::InitializeResult, ErrorData> {
        let upstream = if self.own_upstream {
            self.gateway.connect(request.clone()).await?
        } else {
            self.gateway.common_upstream(request.clone()).await?
        };
        *lock(&self.upstream) = Some(upstream);
        context.peer.set_peer_info(request.clone());
        let mut result = self.negotiate_initialize(&request)?;
        // The extension is only for revisions that have no `initialize`.
        let extensions = &mut result.capabilities.extensions;
        extensions.iter_mut().for_each(|all| drop(all.remove(mcp::TASKS_EXTENSION_ID)));
        extensions.take_if(|all| all.is_empty());
        Ok(result)
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let Some(upstream) = lock(&self.upstream).clone() else { return };
        upstream.inbox.open_session(context.peer);
        let capabilities = json!(upstream.info.capabilities);
        let lists = ["tools", "prompts", "resources"]
            .into_iter()
            .filter(|list| capabilities[list]["listChanged"] == true)
            .map(|list| (format!("{list}ListChanged"), json!(true)));
        let filter = mcp::JsonObject::from_iter(lists);
        if !filter.is_empty()
            && let Ok(watch) = upstream.watch(Value::Object(filter)).await
        {
            lock(&self.watches).insert(String::new(), watch);
        }
    }

    async fn discover(&self, context: Context) -> Result<mcp::DiscoverResult, ErrorData> {
        let info = self.upstream(&context).await?.info.clone();
        Ok(mcp::DiscoverResult::from_server_info(self.supported_protocol_versions().into(), info))
    }

    async fn set_level(
        &self,
        params: mcp::SetLevelRequestParams,
        context: Context,
    ) -> Result<(), ErrorData> {
        let upstream = self.upstream(&context).await?;
        if upstream.is_stateless() {
            *lock(&upstream.log_level) = Some(json!(params.level));
            return Ok(());
        }
        self.relay("logging/setLevel", params, context).await.map(drop)
    }

    async fn subscribe(
        &self,
        params: mcp::SubscribeRequestParams,
        context: Context,
    ) -> Result<(), ErrorData> {
        let filter = json!({"resourceSubscriptions": [params.uri]});
        let watch = self.upstream(&context).await?.watch(filter).await?;
        lock(&self.watches).insert(params.uri, watch);
        Ok(())
    }

    async fn unsubscribe(
        &self,
        params: mcp::UnsubscribeRequestParams,
        context: Context,
    ) -> Result<(), ErrorData> {
        lock(&self.watches).remove(&params.uri);
        if self.upstream(&context).await?.is_stateless() {
            return Ok(());
        }
        self.relay("resources/unsubscribe", params, context).await.map(drop)
    }

    fn accepted_subscription_filter(
        &self,
        requested: &mcp::SubscriptionFilter,
    ) -> Option<mcp::SubscriptionFilter> {
        Some(requested.clone())
    }

    async fn listen(&self, subscription: SubscriptionContext) -> Result<(), ErrorData> {
        let upstream = self.upstream(subscription.request_context()).await?;
        let mut changes = upstream.inbox.changes.subscribe();
        let _watch = upstream.watch(json!(subscription.accepted())).await?;
        loop {
            let change = tokio::select! {
                () = subscription.cancelled() => return Ok(()),
                () = upstream.closed.cancelled() => return Ok(()),
                change = changes.recv() => change,
            };
            match change {
                // The sink refuses what this subscription did not ask for.
                Ok(change) => drop(subscription.sink().send(convert(change)?).await),
                Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return Ok(()),
            }
        }
    }

    async fn on_custom_request(
        &self,
        request: mcp::CustomRequest,
        context: Context,
    ) -> Result<mcp::CustomResult, ErrorData> {
        // The SDK takes a known method with parameters that it cannot read for a custom one.
        if request.method == CALL_TOOL {
            let message = "tools/call takes a `name` string and an `arguments` object";
            return Err(ErrorData::invalid_params(message, None));
        }
        if is_guarded(&request.method) {
            let message = format!("{} is not served with these parameters", request.method);
            return Err(ErrorData::invalid_params(message, None));
        }
        if request.params.as_ref().is_some_and(|params| !params.is_object() && !params.is_null()) {
            return Err(ErrorData::invalid_params("params must be an object", None));
        }
        self.relay(&request.method, &request.params, context).await.map(mcp::CustomResult::new)
    }

    async fn on_roots_list_changed(&self, _: NotificationContext<RoleServer>) {
        self.notify_upstream(json!({"method": "notifications/roots/list_changed"})).await;
    }

    async fn on_custom_notification(
        &self,
        notification: mcp::CustomNotification,
        _: NotificationContext<RoleServer>,
    ) {
        // A lenient server would run a call that has no id, and it would not have been judged.
        if !is_guarded(&notification.method) && self.gateway.require_unrestricted().is_ok() {
            self.notify_upstream(json!(notification)).await;
        }
    }
}

/// Whether passing `method` on as it is would go round a judgement.
fn is_guarded(method: &str) -> bool {
    Judged::of(method).is_some() || method == LIST_TOOLS || method.starts_with("tasks/")
}
