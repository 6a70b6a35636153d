//! HTTP, from the socket to the controllers.

mod body;
mod budget;
mod extract;
mod failure;
mod handler;
mod listener;
mod origin;
mod stall;

use std::sync::Arc;

use metrics_exporter_prometheus::PrometheusHandle;
use service::Service;

pub(crate) use self::{
    body::{BodyReader, EventBody, JsonBody, ProfileText, SignedBody},
    extract::{Authenticated, Path, Query},
    failure::{ApiResult, Failure, PROBLEM_JSON},
    handler::{RequestHandler, bearer_token},
    listener::{Connections, REFUSAL_ROOM, bind},
};

/// What every controller can reach.
pub(crate) struct AppState {
    pub(crate) service: Service,
    pub(crate) bodies: BodyReader,
    pub(crate) metrics: PrometheusHandle,
}

pub(crate) type SharedState = Arc<AppState>;
