//! HTTP, from the socket to the controllers.

mod body;
mod budget;
mod extract;
mod failure;
mod gate;
mod listener;
mod openapi;
mod origin;
mod stall;

use std::sync::Arc;

use axum::{Router, middleware, routing::any};
use http::Method;
use metrics_exporter_prometheus::PrometheusHandle;
use opentelemetry_sdk::trace::SdkTracer;
use service::{Error, Service};

pub(crate) use self::{
    body::{BodyReader, EventBody, JsonBody, ProfileText},
    extract::{Call, Path, Query},
    failure::{Answer, Failure},
    gate::{Gate, bearer_token},
    listener::{Connections, REFUSAL_ROOM, bind},
    openapi::document,
};
use crate::{controllers, telemetry::traces};

/// What every controller can reach.
pub(crate) struct App {
    pub(crate) service: Service,
    pub(crate) bodies: BodyReader,
    pub(crate) metrics: PrometheusHandle,
}

pub(crate) type Shared = Arc<App>;

/// Every route. Requests must come through the [`Gate`], which says who sent them.
pub(crate) fn router(app: App, tracer: Option<SdkTracer>) -> Router {
    let app = Arc::new(app);
    let api = Router::from(controllers::routes())
        .method_not_allowed_fallback(wrong_method)
        .route("/v1/{*unknown}", any(no_route))
        .route("/access/{*unknown}", any(no_route))
        .with_state(Arc::clone(&app));
    #[cfg(feature = "console")]
    let router = api.merge(crate::console::router(app.service.clone()));
    #[cfg(not(feature = "console"))]
    let router = api.fallback(no_route);
    match tracer {
        Some(tracer) => router.layer(middleware::from_fn_with_state(tracer, traces::span)),
        None => router,
    }
}

async fn no_route() -> Failure {
    Error::not_found("such route").into()
}

async fn wrong_method(method: Method) -> Failure {
    Error::new(405, "method_not_allowed", format!("This route does not take {method}.")).into()
}
