//! Remembered approvals. An answer makes them.

use api::{Grant, GrantFilter, Page};
use axum::Json;
use http::StatusCode;
use utoipa_axum::routes;

use super::{Routes, no_content};
use crate::web::{Answer, Call, Path, Query};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_grants)).routes(routes!(revoke_grant))
}

/// List the grants and mounts that are in force.
#[utoipa::path(get, path = "/v1/grants", params(GrantFilter),
    responses((status = OK, body = Page<Grant>)))]
async fn list_grants(
    Call(service, caller): Call,
    Query(filter): Query<GrantFilter>,
) -> Answer<Json<Page<Grant>>> {
    Ok(Json(service.list_grants(&caller, filter).await?))
}

/// Revoke a grant.
#[utoipa::path(delete, path = "/v1/grants/{id}", params(("id" = String, Path, format = "uuid")),
    responses((status = NO_CONTENT)))]
async fn revoke_grant(Call(service, caller): Call, Path(id): Path<String>) -> Answer<StatusCode> {
    no_content(service.revoke_grant(&caller, &id).await?)
}
