//! Messages as plain JSON, which is how the gateway carries them between the SDK's two roles.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rmcp::{
    model::{ErrorData, JsonObject},
    service::{Peer, PeerRequestOptions, RequestHandle, ServiceError, ServiceRole},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub(super) const CALL_TOOL: &str = "tools/call";
pub(super) const LIST_TOOLS: &str = "tools/list";
pub(super) const TOOLS_CHANGED: &str = "notifications/tools/list_changed";
pub(super) const ELICIT: &str = "elicitation/create";

/// A request's result, or its JSON-RPC error.
pub(super) type Reply = Result<Value, ErrorData>;

/// Reads one serialisable type as another. It goes through text, since from a `Value` an untagged
/// enum cannot take an integer of over 64 bits.
pub(super) fn convert<T: DeserializeOwned>(value: impl Serialize) -> Result<T, ErrorData> {
    serde_json::to_string(&value)
        .and_then(|text| serde_json::from_str(&text))
        .map_err(|error| failure(format!("a message is not valid MCP: {error}")))
}

/// An error of the gateway's own.
pub(super) fn failure(message: impl std::fmt::Display) -> ErrorData {
    ErrorData::internal_error(format!("countersign mcp: {message}"), None)
}

/// The peer's own error where it sent one.
pub(super) fn peer_error(error: ServiceError) -> ErrorData {
    match error {
        ServiceError::McpError(error) => error,
        other => failure(other),
    }
}

/// A failed tool call, as a result: unlike a JSON-RPC error, the model reads it.
pub(super) fn tool_error(text: &str) -> Value {
    json!({"content": [text_block(text)], "isError": true})
}

pub(super) fn text_block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

/// The object under `key`, or an empty one.
pub(super) fn object_at(value: &Value, key: &str) -> JsonObject {
    value.get(key).and_then(Value::as_object).cloned().unwrap_or_default()
}

/// A name that nobody can guess.
pub(super) fn random_id() -> Result<String, ErrorData> {
    crate::id::new_id().map_err(failure)
}

/// No lock here guards an invariant that a panic could break.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A request on its way. Dropped before its reply, it tells the peer to cancel.
pub(super) struct Sent<R: ServiceRole>(Option<RequestHandle<R>>);

impl<R: ServiceRole> Sent<R> {
    /// `meta` overrides what the SDK puts in `_meta` by itself.
    pub(super) async fn new(
        peer: &Peer<R>,
        request: &Value,
        meta: JsonObject,
    ) -> Result<Self, ErrorData> {
        let options = PeerRequestOptions::default().with_meta(convert(meta)?);
        let sent = peer.send_cancellable_request(convert(request)?, options);
        Ok(Self(Some(sent.await.map_err(peer_error)?)))
    }

    pub(super) fn progress_token(&self) -> Value {
        json!(self.0.as_ref().map(|handle| &handle.progress_token))
    }

    /// Safe to drop and call again.
    pub(super) async fn reply(&mut self) -> Reply {
        let handle = self.0.as_mut().ok_or_else(|| failure("a reply was read twice"))?;
        let received = (&mut handle.rx).await;
        self.0 = None;
        convert(received.unwrap_or(Err(ServiceError::TransportClosed)).map_err(peer_error)?)
    }
}

impl<R: ServiceRole> Drop for Sent<R> {
    fn drop(&mut self) {
        if let (Some(handle), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current())
        {
            runtime.spawn(handle.cancel(None));
        }
    }
}

/// Sends a request and waits for its reply.
pub(super) async fn request<R: ServiceRole>(peer: &Peer<R>, request: &Value) -> Reply {
    Sent::new(peer, request, JsonObject::new()).await?.reply().await
}

/// Sends a notification. One that cannot be delivered has nobody to be reported to.
pub(super) async fn notify<R: ServiceRole>(peer: &Peer<R>, notification: &Value) {
    if let Ok(notification) = convert(notification) {
        let _ = peer.send_notification(notification).await;
    }
}
