//! One agent's gateway, as streamable HTTP.

use std::sync::Arc;

use axum::{
    extract::Request,
    response::{IntoResponse, Response},
};
use rmcp::transport::{
    StreamableHttpServerConfig, StreamableHttpService,
    streamable_http_server::session::local::LocalSessionManager,
};

use super::{Gateway, handler::Handler, transport::screen_request};

#[derive(Clone)]
pub(super) struct Endpoint(StreamableHttpService<Handler, LocalSessionManager>);

impl Endpoint {
    /// It refuses any `Origin`, and any `Host` but those given.
    pub(super) fn new(gateway: Arc<Gateway>, hosts: Option<[String; 2]>) -> Self {
        let config = StreamableHttpServerConfig::default()
            .enforce_origin_validation()
            .with_max_request_body_bytes(api::MAX_EVENT_BYTES as usize)
            .with_cancellation_token(gateway.shutdown.child_token());
        let config = match hosts {
            Some(hosts) => config.with_allowed_hosts(hosts),
            None => config.disable_allowed_hosts(),
        };
        let handler = move || Ok(Handler::new(gateway.clone(), true));
        Self(StreamableHttpService::new(handler, Arc::default(), config))
    }

    pub(super) async fn handle(self, request: Request) -> Response {
        let serve = |request: Request| async move { self.0.handle(request).await.into_response() };
        screen_request(request, serve).await
    }
}
