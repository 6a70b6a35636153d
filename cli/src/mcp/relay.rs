//! Takes one request to upstream and brings back its final result, serving what upstream asks for
//! on the way: from the client, or from a person in the console.

use std::sync::Arc;

use rmcp::model::{ErrorData, JsonObject, TASKS_EXTENSION_ID};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{
    Elicitations, Gateway,
    caller::{Caller, Mode, needs_input},
    inbox::Delivery,
    question,
    upstream::{Upstream, offered},
    upstream_task,
    wire::{ELICIT, Reply, Sent, failure, lock, object_at},
};

const PROTOCOL_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
const CLIENT_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";

/// Stops a server that asks for input for ever.
const MOST_ROUNDS: usize = 100;

pub(super) struct Relay {
    pub(super) gateway: Arc<Gateway>,
    pub(super) upstream: Arc<Upstream>,
    pub(super) caller: Arc<Caller>,
}

impl Relay {
    pub(super) async fn forward(&self, mut request: Value) -> Reply {
        let params = object_at(&request, "params");
        for _ in 0..MOST_ROUNDS {
            request["params"]["_meta"] = Value::Object(self.meta());
            let mut result = self.round(&request).await?;
            if result["resultType"] == "task" {
                return upstream_task::follow(self, &result).await;
            }
            if !needs_input(&result) {
                // What one agent may see, another may not.
                if let Some(scope) = result.get_mut("cacheScope") {
                    *scope = json!("private");
                }
                return Ok(result);
            }
            let responses = self.inputs(object_at(&result, "inputRequests")).await?;
            request["params"] = Value::Object(params.clone());
            if !responses.is_empty() {
                request["params"]["inputResponses"] = Value::Object(responses);
            }
            if result["requestState"].is_string() {
                request["params"]["requestState"] = result["requestState"].take();
            }
        }
        Err(failure(format!("the MCP server asked for input {MOST_ROUNDS} times in one request")))
    }

    /// The client's `_meta`, less what describes its own connection.
    fn meta(&self) -> JsonObject {
        let context = self.caller.context();
        let mut meta = context.meta.0.0.clone();
        for key in [PROTOCOL_VERSION, CLIENT_INFO, CLIENT_CAPABILITIES] {
            meta.remove(key);
        }
        if let Some(level) = lock(&self.upstream.log_level).clone() {
            meta.entry(LOG_LEVEL).or_insert(level);
        }
        meta
    }

    /// On a stateless connection each request says what its own client can do.
    pub(super) fn client_meta(&self) -> JsonObject {
        let context = self.caller.context();
        let mut meta = JsonObject::new();
        if self.upstream.is_stateless() {
            let capabilities = json!(context.client_capabilities().unwrap_or_default());
            let mut capabilities = offered(capabilities);
            if self.caller.takes_tasks() {
                capabilities["extensions"][TASKS_EXTENSION_ID] = json!({});
            }
            meta.insert(CLIENT_CAPABILITIES.into(), capabilities);
            meta.extend(context.client_info().map(|info| (CLIENT_INFO.into(), json!(info))));
        }
        meta
    }

    async fn round(&self, request: &Value) -> Reply {
        let mut sent = Sent::new(&self.upstream.peer, request, self.client_meta()).await?;
        // The judged methods are also those during which a server may ask for input.
        let interactive = self.caller.method.is_some();
        let mut deliveries = self.upstream.inbox.carry(sent.progress_token(), interactive);
        loop {
            let delivery = tokio::select! {
                biased;
                Some(delivery) = deliveries.recv() => delivery,
                reply = sent.reply() => return reply,
            };
            match delivery {
                Delivery::Progress(params) => self.caller.upstream_progress(params).await,
                Delivery::Notification(notification) => self.caller.notify(&notification).await,
                Delivery::Request(wanted, claim) => self.serve(wanted, claim).await,
            }
        }
    }

    /// Answers a request that upstream sent meanwhile, unless upstream gives up first.
    async fn serve(&self, wanted: Value, claim: oneshot::Sender<oneshot::Receiver<Reply>>) {
        const KEY: &str = "upstream";
        let (mut reply, receiver) = oneshot::channel();
        let _ = claim.send(receiver);
        let results = tokio::select! {
            biased;
            () = reply.closed() => return,
            results = self.inputs(JsonObject::from_iter([(KEY.into(), wanted)])) => results,
        };
        let _ = reply.send(results.and_then(|mut results| {
            results.remove(KEY).ok_or_else(|| failure("the client did not answer"))
        }));
    }

    pub(super) async fn inputs(&self, wanted: JsonObject) -> Result<JsonObject, ErrorData> {
        let mut results = JsonObject::new();
        let mut for_client = JsonObject::new();
        for (key, input) in wanted {
            if self.goes_to_console(&input) {
                results.insert(key, question::ask(self, &input["params"]).await?);
            } else {
                for_client.insert(key, input);
            }
        }
        if !for_client.is_empty() {
            results.extend(self.caller.inputs(for_client).await?);
        }
        Ok(results)
    }

    fn goes_to_console(&self, input: &Value) -> bool {
        input["method"] == ELICIT
            && input["params"]["mode"] != "url"
            && (self.gateway.options.elicitations == Elicitations::Console
                || !self.caller.can_elicit(Mode::Form))
    }
}
