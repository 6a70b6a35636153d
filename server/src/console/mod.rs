//! Serves the console.

pub(crate) fn router(_service: service::Service) -> axum::Router {
    axum::Router::new()
}
