//! The log of decisions.

use api::{Insights, InsightsFilter, LogEntry, LogFilter, Page};
use axum::Json;
use utoipa_axum::routes;

use super::Routes;
use crate::web::{Answer, Call, Path, Query};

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
    Call(service, caller): Call,
    Query(filter): Query<LogFilter>,
) -> Answer<Json<Page<LogEntry>>> {
    Ok(Json(service.list_decisions(&caller, filter).await?))
}

/// Get the entry for a verdict.
#[utoipa::path(get, path = "/v1/decisions/{id}", params(("id" = String, Path, format = "uuid")),
    responses((status = OK, body = LogEntry)))]
async fn get_decision(
    Call(service, caller): Call,
    Path(id): Path<String>,
) -> Answer<Json<LogEntry>> {
    Ok(Json(service.get_decision(&caller, &id).await?))
}

/// Get decisions over time, the rules that ask most, and how long people take to answer.
#[utoipa::path(get, path = "/v1/insights", params(InsightsFilter),
    responses((status = OK, body = Insights)))]
async fn get_insights(
    Call(service, caller): Call,
    Query(filter): Query<InsightsFilter>,
) -> Answer<Json<Insights>> {
    Ok(Json(service.insights(&caller, filter).await?))
}
