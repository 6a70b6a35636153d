//! The queue.

use api::{Approval, ApprovalDetail, ApprovalFilter, CancelAll, Count, Page};
use axum::Json;
use http::StatusCode;
use utoipa_axum::routes;

use super::{Routes, no_content};
use crate::web::{ApiResult, Authenticated, EventBody, JsonBody, Path, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_approvals))
        .routes(routes!(count_pending))
        .routes(routes!(cancel_approvals))
        .routes(routes!(get_approval))
        .routes(routes!(answer_approval))
        .routes(routes!(withdraw_approval))
        .routes(routes!(report_answer))
}

/// List approvals.
#[utoipa::path(get, path = "/v1/approvals", params(ApprovalFilter),
    responses((status = OK, body = Page<Approval>)))]
async fn list_approvals(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<ApprovalFilter>,
) -> ApiResult<Json<Page<Approval>>> {
    Ok(Json(service.list_approvals(&caller, filter).await?))
}

/// Count the pending approvals.
#[utoipa::path(get, path = "/v1/approvals/count", responses((status = OK, body = Count)))]
async fn count_pending(Authenticated(service, caller): Authenticated) -> ApiResult<Json<Count>> {
    Ok(Json(service.count_pending(&caller).await?))
}

/// Cancel the pending approvals of a session, of an agent, or all of them.
#[utoipa::path(post, path = "/v1/approvals/cancel", request_body = CancelAll,
    responses((status = OK, body = Count)))]
async fn cancel_approvals(
    Authenticated(service, caller): Authenticated,
    JsonBody(which): JsonBody<CancelAll>,
) -> ApiResult<Json<Count>> {
    Ok(Json(service.cancel_all(&caller, which).await?))
}

/// Get an approval. Looking leaves it pending.
#[utoipa::path(get, path = "/v1/approvals/{id}", params(("id" = String, Path, format = "uuid")),
    responses((status = OK, body = ApprovalDetail)))]
async fn get_approval(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
) -> ApiResult<Json<ApprovalDetail>> {
    Ok(Json(service.get_approval(&caller, &id).await?))
}

/// Accept, decline or cancel an approval. 409 if it is settled.
#[utoipa::path(post, path = "/v1/approvals/{id}/answer",
    params(("id" = String, Path, format = "uuid")),
    request_body = api::Answer, responses((status = OK, body = Approval)))]
async fn answer_approval(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    JsonBody(answer): JsonBody<api::Answer>,
) -> ApiResult<Json<Approval>> {
    Ok(Json(service.answer(&caller, &id, answer).await?))
}

/// As an agent, withdraw a call that no longer waits.
#[utoipa::path(post, path = "/v1/approvals/{id}/withdraw",
    params(("id" = String, Path, format = "uuid")), responses((status = NO_CONTENT)))]
async fn withdraw_approval(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
) -> ApiResult<StatusCode> {
    no_content(service.withdraw(&caller, &id).await?)
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Reported {
    /// `accept` if the call ran, `decline` if it was refused, `cancel` if that is not known.
    answer: api::AnswerAction,
}

/// As an agent, report the answer at its host's own prompt. The body is the event that asked.
/// 409 unless the approval is open to the terminal.
#[utoipa::path(post, path = "/v1/approvals/{id}/report",
    params(("id" = String, Path, format = "uuid"), Reported),
    request_body = policy::Event, responses((status = NO_CONTENT)))]
async fn report_answer(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    Query(Reported { answer }): Query<Reported>,
    EventBody(event, _reservation): EventBody,
) -> ApiResult<StatusCode> {
    no_content(service.report(&caller, &id, answer, event).await?)
}
