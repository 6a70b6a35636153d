//! What helps to write a profile, and to know what it will do. Nothing here saves one.

use api::{Advice, ChangeReview, DraftReview, History, Page, Problem, ProfileChange, Replay};
use axum::{Json, body::Body, response::IntoResponse};
use futures::{StreamExt, stream::BoxStream};
use http::header::CONTENT_TYPE;
use import::{Format, Imported};
use serde::Serialize;
use serde_json::Value;
use service::Error;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::web::{ApiResult, Authenticated, JsonBody, Path, ProfileText, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(review_draft))
        .routes(routes!(replay_draft))
        .routes(routes!(review_change))
        .routes(routes!(replay_change))
        .routes(routes!(advise))
        .routes(routes!(list_starters))
        .routes(routes!(get_profile_schema))
        .routes(routes!(import_rules))
}

/// Review a draft's text against the live version, as publishing does.
#[utoipa::path(post, path = "/v1/profiles/{id}/review", params(("id" = String, Path)),
    request_body(content = String, content_type = "text/plain", example = "default: deny\n"),
    responses((status = OK, body = DraftReview)))]
async fn review_draft(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    ProfileText(source): ProfileText,
) -> ApiResult<Json<DraftReview>> {
    Ok(Json(service.review_draft(&caller, &id, source).await?))
}

/// Replay the log through a draft's text.
///
/// Each line is a whole `Replay` so far. The last has `done`, or is a `Problem`. Hanging up cancels.
#[utoipa::path(post, path = "/v1/profiles/{id}/replay", params(("id" = String, Path), History),
    request_body(content = String, content_type = "text/plain", example = "default: deny\n"),
    responses((status = OK, content(("application/x-ndjson")))))]
async fn replay_draft(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    Query(history): Query<History>,
    ProfileText(source): ProfileText,
) -> ApiResult<impl IntoResponse> {
    Ok(as_lines(service.replay_draft(&caller, &id, source, history).await?))
}

/// Review a change to several profiles, each with the others in place.
#[utoipa::path(post, path = "/v1/profile-changes/review",
    request_body(content = ProfileChange, example = json!({"profiles": [{"id": "ci", "source": "default: deny"}]})),
    responses((status = OK, body = ChangeReview)))]
async fn review_change(
    Authenticated(service, caller): Authenticated,
    JsonBody(change): JsonBody<ProfileChange>,
) -> ApiResult<Json<ChangeReview>> {
    Ok(Json(service.review_change(&caller, change.profiles).await?))
}

/// Replay the log through a change to several profiles. The lines are those of one draft's replay.
#[utoipa::path(post, path = "/v1/profile-changes/replay", params(History),
    request_body(content = ProfileChange, example = json!({"profiles": [{"id": "ci", "source": "default: deny"}]})),
    responses((status = OK, content(("application/x-ndjson")))))]
async fn replay_change(
    Authenticated(service, caller): Authenticated,
    Query(history): Query<History>,
    JsonBody(change): JsonBody<ProfileChange>,
) -> ApiResult<impl IntoResponse> {
    Ok(as_lines(service.replay_change(&caller, change.profiles, history).await?))
}

fn as_lines(reports: BoxStream<'static, Result<Replay, Error>>) -> impl IntoResponse {
    let lines = reports.map(|report| {
        let line = match report {
            Ok(report) => serde_json::to_string(&report),
            Err(error) => serde_json::to_string(&Problem::from(error)),
        };
        line.map(|line| line + "\n")
    });
    let headers = [(CONTENT_TYPE, "application/x-ndjson")];
    (headers, super::UNBUFFERED, Body::from_stream(lines))
}

/// Suggest rules that would have saved prompts. An empty body stands for the live version.
#[utoipa::path(post, path = "/v1/profiles/{id}/advice", params(("id" = String, Path), History),
    request_body(content = Option<String>, content_type = "text/plain", example = "default: ask\n"),
    responses((status = OK, body = Advice)))]
async fn advise(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    Query(history): Query<History>,
    ProfileText(source): ProfileText,
) -> ApiResult<Json<Advice>> {
    Ok(Json(service.advise(&caller, &id, source, history).await?))
}

#[derive(Serialize, ToSchema)]
struct Starter {
    id: &'static str,
    title: &'static str,
    summary: &'static str,
    /// The profile's YAML.
    source: &'static str,
}

/// List the starter profiles.
#[utoipa::path(get, path = "/v1/starters", responses((status = OK, body = Page<Starter>)))]
async fn list_starters(Authenticated(_, caller): Authenticated) -> ApiResult<Json<Page<Starter>>> {
    caller.require_full_visibility()?;
    let starters = policy::starters::ALL.iter().map(|starter| Starter {
        id: starter.id,
        title: starter.title,
        summary: starter.summary,
        source: starter.text,
    });
    Ok(Json(starters.collect::<Vec<_>>().into()))
}

/// Get the JSON Schema of a profile, for editors.
#[utoipa::path(get, path = "/v1/profile-schema", responses((status = OK, body = Object)))]
async fn get_profile_schema(_: Authenticated) -> Json<Value> {
    Json(policy::schema::profile_schema())
}

/// Turn another program's permission file into a profile's text.
#[utoipa::path(post, path = "/v1/imports/{format}", params(("format" = inline(Format), Path)),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, body = Imported)))]
async fn import_rules(
    Authenticated(_, caller): Authenticated,
    Path(format): Path<Format>,
    ProfileText(file): ProfileText,
) -> ApiResult<Json<Imported>> {
    caller.require_full_visibility()?;
    let imported = tokio::task::spawn_blocking(move || import::import(format, &file));
    let imported = imported.await.map_err(Error::from)?;
    Ok(Json(imported.map_err(|fault| Error::invalid("invalid_import", fault))?))
}
