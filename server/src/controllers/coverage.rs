//! Whose machines are guarded.

use api::{Coverage, CoverageFilter, HookReport};
use axum::Json;
use http::StatusCode;
use utoipa_axum::routes;

use super::{Routes, no_content};
use crate::web::{ApiResult, Authenticated, JsonBody, Query};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_coverage)).routes(routes!(report_hook))
}

/// Get each person's machines with their agents' health, and who has no agent.
#[utoipa::path(get, path = "/v1/coverage", params(CoverageFilter),
    responses((status = OK, body = Coverage)))]
async fn get_coverage(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<CoverageFilter>,
) -> ApiResult<Json<Coverage>> {
    Ok(Json(service.coverage(&caller, filter).await?))
}

/// Say, as an agent, whether its hook is installed.
#[utoipa::path(post, path = "/v1/hook-reports",
    request_body(content = HookReport, example = json!({"host": "codex", "machine": "laptop", "state": "installed"})),
    responses((status = NO_CONTENT)))]
async fn report_hook(
    Authenticated(service, caller): Authenticated,
    JsonBody(report): JsonBody<HookReport>,
) -> ApiResult<StatusCode> {
    no_content(service.report_hook(&caller, report).await?)
}
