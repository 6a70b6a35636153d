//! The log of decisions.

use api::{Insights, InsightsFilter, LogEntry, LogFilter, Page};
use axum::Json;
use utoipa_axum::routes;

use super::Routes;
use crate::web::{ApiResult, Authenticated, Path, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_decisions))
        .routes(routes!(get_decision))
        .routes(routes!(get_insights))
}

/// Search the log, newest first.
#[utoipa::path(get, path = "/v1/decisions", params(LogFilter),
    responses((status = OK, body = Page<LogEntry>)))]
async fn list_decisions(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<LogFilter>,
) -> ApiResult<Json<Page<LogEntry>>> {
    Ok(Json(service.list_decisions(&caller, filter).await?))
}

/// Get the entry for a verdict.
#[utoipa::path(get, path = "/v1/decisions/{id}", params(("id" = String, Path, format = "uuid")),
    responses((status = OK, body = LogEntry)))]
async fn get_decision(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
) -> ApiResult<Json<LogEntry>> {
    Ok(Json(service.get_decision(&caller, &id).await?))
}

/// Get decisions over time, what asks most, and how long people take to answer.
#[utoipa::path(get, path = "/v1/insights", params(InsightsFilter),
    responses((status = OK, body = Insights)))]
async fn get_insights(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<InsightsFilter>,
) -> ApiResult<Json<Insights>> {
    Ok(Json(service.insights(&caller, filter).await?))
}
