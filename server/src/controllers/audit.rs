//! The audit trail.

use api::{AuditEntry, AuditFilter, Export, ExportFormat, Page, Verification};
use axum::{Json, body::Body, response::IntoResponse};
use futures::TryStreamExt;
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::web::{ApiResult, Authenticated, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_audit))
        .routes(routes!(verify_audit))
        .routes(routes!(export_audit))
}

/// List answers and admin actions, newest first.
#[utoipa::path(get, path = "/v1/audit", params(AuditFilter),
    responses((status = OK, body = Page<AuditEntry>)))]
async fn list_audit(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<AuditFilter>,
) -> ApiResult<Json<Page<AuditEntry>>> {
    Ok(Json(service.list_audit(&caller, filter).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct VerifyQuery {
    /// A head that was noted earlier, as `NUMBER:HASH`.
    head: Option<String>,
}

/// Check the hash chain.
#[utoipa::path(get, path = "/v1/audit/verify", params(VerifyQuery),
    responses((status = OK, body = Verification)))]
async fn verify_audit(
    Authenticated(service, caller): Authenticated,
    Query(noted): Query<VerifyQuery>,
) -> ApiResult<Json<Verification>> {
    Ok(Json(service.verify_audit(&caller, noted.head.as_deref()).await?))
}

/// Stream the log, or a part of it, oldest first. A failure on the way breaks the connection off.
#[utoipa::path(get, path = "/v1/audit/export", params(Export),
    responses((status = OK, content(("application/jsonl"), ("text/csv")))))]
async fn export_audit(
    Authenticated(service, caller): Authenticated,
    Query(export): Query<Export>,
) -> ApiResult<impl IntoResponse> {
    let (content_type, extension) = match export.format {
        ExportFormat::Csv => ("text/csv; charset=utf-8", "csv"),
        _ => ("application/jsonl", "jsonl"),
    };
    let disposition = format!("attachment; filename=\"countersign-audit.{extension}\"");
    let chunks = service.export_audit(&caller, export).await?.map_err(api::Problem::from);
    let headers = [(CONTENT_TYPE, content_type.to_owned()), (CONTENT_DISPOSITION, disposition)];
    Ok((headers, Body::from_stream(chunks)))
}
