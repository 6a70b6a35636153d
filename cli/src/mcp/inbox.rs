//! Routes what upstream sends unasked: to the request that it most likely belongs to, or else to
//! the client's session.

use std::sync::{Arc, Mutex, OnceLock};

use rmcp::{
    RoleClient, RoleServer,
    model::{
        ClientConfig, ClientResult, CustomResult, ErrorData, JsonObject, ServerNotification,
        ServerRequest,
    },
    service::{NotificationContext, Peer, RequestContext, Service},
};
use serde_json::{Value, json};
use tokio::sync::{Notify, broadcast, mpsc, oneshot};

use super::wire::{self, ELICIT, Reply, TOOLS_CHANGED, convert, failure, lock};

/// Something for a request in flight to pass on.
pub(super) enum Delivery {
    Progress(Value),
    Notification(Value),
    /// The request in flight claims it by sending back where its reply will come.
    Request(Value, oneshot::Sender<oneshot::Receiver<Reply>>),
}

struct Carrier {
    progress_token: Value,
    /// Whether its method lets a server ask for input.
    takes_requests: bool,
    deliveries: mpsc::UnboundedSender<Delivery>,
}

pub(super) struct Inbox {
    /// A client on a revision with sessions, which can be sent things at any time.
    session: OnceLock<Peer<RoleServer>>,
    /// Changes to lists and resources, for a stateless client's subscriptions.
    pub(super) changes: broadcast::Sender<Value>,
    /// Each tool's definition, until the list changes.
    pub(super) tools: Mutex<Option<JsonObject>>,
    carriers: Mutex<Vec<Carrier>>,
    route_added: Notify,
}

impl Inbox {
    pub(super) fn new() -> Self {
        Self {
            session: OnceLock::new(),
            changes: broadcast::channel(256).0,
            tools: Mutex::default(),
            carriers: Mutex::default(),
            route_added: Notify::new(),
        }
    }

    pub(super) fn open_session(&self, client: Peer<RoleServer>) {
        let _ = self.session.set(client);
        self.route_added.notify_waiters();
    }

    /// Registers a request in flight, until the receiver is dropped.
    pub(super) fn carry(
        &self,
        progress_token: Value,
        takes_requests: bool,
    ) -> mpsc::UnboundedReceiver<Delivery> {
        let (deliveries, receiver) = mpsc::unbounded_channel();
        let mut carriers = lock(&self.carriers);
        carriers.retain(|carrier| !carrier.deliveries.is_closed());
        carriers.push(Carrier { progress_token, takes_requests, deliveries });
        self.route_added.notify_waiters();
        receiver
    }

    /// Hands `delivery` to the newest request in flight that `fits`, if there is one.
    fn deliver(&self, delivery: Delivery, fits: impl Fn(&Carrier) -> bool) -> bool {
        let carriers = lock(&self.carriers);
        let carrier = carriers.iter().rfind(|it| !it.deliveries.is_closed() && fits(it));
        carrier.is_some_and(|carrier| carrier.deliveries.send(delivery).is_ok())
    }

    pub(super) async fn notification(&self, notification: Value) {
        let method = notification["method"].as_str().unwrap_or_default();
        if method == TOOLS_CHANGED {
            *lock(&self.tools) = None;
        }
        let delivered = match method {
            // The SDK has cancelled the handler of the request that this names.
            "notifications/cancelled" => true,
            // These carry results, which reach the client only through their calls.
            _ if method.starts_with("notifications/tasks") => true,
            "notifications/progress" => {
                let params = &notification["params"];
                let progress = Delivery::Progress(params.clone());
                self.deliver(progress, |it| it.progress_token == params["progressToken"]);
                true
            }
            _ if method.ends_with("/list_changed") || method.ends_with("/resources/updated") => {
                let _ = self.changes.send(notification.clone());
                false
            }
            _ => self.deliver(Delivery::Notification(notification.clone()), |_| true),
        };
        if let Some(session) = self.session.get().filter(|_| !delivered) {
            wire::notify(session, &notification).await;
        }
    }

    async fn request(&self, request: Value) -> Reply {
        loop {
            let route_added = self.route_added.notified();
            let (claim, claimed) = oneshot::channel();
            if self.deliver(Delivery::Request(request.clone(), claim), |it| it.takes_requests) {
                // Unclaimed, it met a request that had just ended.
                let Ok(reply) = claimed.await else { continue };
                return reply.await.unwrap_or_else(|_| abandoned(&request));
            }
            match self.session.get() {
                Some(session) => return wire::request(session, &request).await,
                None => route_added.await,
            }
        }
    }
}

fn abandoned(request: &Value) -> Reply {
    if request["method"] == ELICIT {
        return Ok(json!({"action": "cancel"}));
    }
    Err(failure("the client's request ended first"))
}

/// The gateway in its role as upstream's client.
pub(super) struct UpstreamClient {
    pub(super) inbox: Arc<Inbox>,
    pub(super) config: ClientConfig,
}

impl Service<RoleClient> for UpstreamClient {
    async fn handle_request(
        &self,
        request: ServerRequest,
        context: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        if matches!(request, ServerRequest::PingRequest(_)) {
            return Ok(ClientResult::empty(()));
        }
        let request = with_meta(convert(request)?, json!(context.meta));
        let reply = context.ct.run_until_cancelled(self.inbox.request(request)).await;
        let result = reply.unwrap_or_else(|| Err(failure("the request was cancelled")))?;
        Ok(ClientResult::CustomResult(CustomResult::new(result)))
    }

    async fn handle_notification(
        &self,
        notification: ServerNotification,
        context: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        self.inbox.notification(with_meta(convert(notification)?, json!(context.meta))).await;
        Ok(())
    }

    fn get_info(&self) -> ClientConfig {
        self.config.clone()
    }
}

/// Puts back the `_meta` that the SDK moves from a message into its context.
fn with_meta(mut message: Value, meta: Value) -> Value {
    if meta.as_object().is_some_and(|meta| !meta.is_empty()) {
        message["params"]["_meta"] = meta;
    }
    message
}
