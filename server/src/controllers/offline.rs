//! What a hook calls before and after an outage.

use api::{OfflineLog, OutageTerms, Uploaded};
use axum::Json;
use utoipa_axum::routes;

use super::Routes;
use crate::web::{ApiResult, Authenticated, JsonBody};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(outage_terms)).routes(routes!(upload_offline_log))
}

/// What the agent's hook may do while it cannot reach the server, with any copy of its profile.
#[utoipa::path(get, path = "/v1/offline", responses((status = OK, body = OutageTerms)))]
async fn outage_terms(
    Authenticated(service, caller): Authenticated,
) -> ApiResult<Json<OutageTerms>> {
    Ok(Json(service.outage_terms(&caller).await?))
}

/// Log calls that the agent's machine judged alone. Each is judged again, and logged only once.
#[utoipa::path(post, path = "/v1/offline/log",
    request_body(content = OfflineLog, example = json!({"calls": []})),
    responses((status = OK, body = Uploaded)))]
async fn upload_offline_log(
    Authenticated(service, caller): Authenticated,
    JsonBody(log): JsonBody<OfflineLog>,
) -> ApiResult<Json<Uploaded>> {
    Ok(Json(service.upload_offline_log(&caller, log).await?))
}
