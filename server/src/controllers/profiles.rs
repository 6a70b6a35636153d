//! Profiles and their versions.

use api::{
    Count, ErrorKind, Page, Profile, ProfileChange, ProfileSources, ProfileSummary, ProfileVersion,
    SaveProfile, Simulated,
};
use axum::{
    Json,
    response::{IntoResponse, Response},
};
use http::{HeaderMap, StatusCode, header};
use policy::Event;
use serde::Deserialize;
use service::{Caller, Error, Service};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Routes, no_content};
use crate::web::{ApiResult, Authenticated, EventBody, JsonBody, Path, ProfileText, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_profiles, clear_profiles))
        .routes(routes!(get_profile, save_profile, delete_profile))
        .routes(routes!(publish_change))
        .routes(routes!(simulate))
        .routes(routes!(list_profile_versions))
        .routes(routes!(get_profile_version))
        .routes(routes!(restore_profile_version))
        .routes(routes!(get_profile_sources))
}

/// List the profiles, the latest saved first.
#[utoipa::path(get, path = "/v1/profiles", responses((status = OK, body = Page<ProfileSummary>)))]
async fn list_profiles(
    Authenticated(service, caller): Authenticated,
) -> ApiResult<Json<Page<ProfileSummary>>> {
    Ok(Json(service.list_profiles(&caller).await?.into()))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Confirmation {
    /// Must be true.
    confirm: Option<bool>,
}

/// Delete every profile.
#[utoipa::path(delete, path = "/v1/profiles", params(Confirmation),
    responses((status = OK, body = Count)))]
async fn clear_profiles(
    Authenticated(service, caller): Authenticated,
    Query(query): Query<Confirmation>,
) -> ApiResult<Json<Count>> {
    Ok(Json(service.clear_profiles(&caller, query.confirm == Some(true)).await?))
}

/// Get a profile. Its `ETag` is its version.
#[utoipa::path(get, path = "/v1/profiles/{id}", params(("id" = String, Path)),
    responses((status = OK, body = Profile)))]
async fn get_profile(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    Ok(tagged(StatusCode::OK, service.get_profile(&caller, &id).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Note {
    /// Why it changed.
    note: Option<String>,
}

/// Publish a new version, from YAML or JSON text.
///
/// `If-Match: "VERSION"` guards against lost edits, and `If-None-Match: *` against replacing one.
#[utoipa::path(put, path = "/v1/profiles/{id}", params(("id" = String, Path), Note),
    request_body(content = String, content_type = "text/plain", example = "default: ask\n"),
    responses((status = OK, body = Profile), (status = CREATED, body = Profile)))]
async fn save_profile(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    Query(Note { note }): Query<Note>,
    headers: HeaderMap,
    ProfileText(source): ProfileText,
) -> ApiResult<Response> {
    let if_version = expected_version(&service, &caller, &id, &headers).await?;
    let saved =
        service.save_profile(&caller, &id, SaveProfile { source, note, if_version }).await?;
    let is_new = saved.created_at == saved.updated_at;
    Ok(tagged(if is_new { StatusCode::CREATED } else { StatusCode::OK }, saved))
}

/// Publish new versions of several profiles at once: all of them, or none.
#[utoipa::path(post, path = "/v1/profile-changes",
    request_body(content = ProfileChange, example = json!({"profiles": [{"id": "ci", "source": "default: deny"}]})),
    responses((status = OK, body = Page<ProfileSummary>)))]
async fn publish_change(
    Authenticated(service, caller): Authenticated,
    JsonBody(change): JsonBody<ProfileChange>,
) -> ApiResult<Json<Page<ProfileSummary>>> {
    Ok(Json(service.publish_change(&caller, change).await?.into()))
}

/// Delete a profile, unless another includes it.
#[utoipa::path(delete, path = "/v1/profiles/{id}", params(("id" = String, Path)),
    responses((status = NO_CONTENT)))]
async fn delete_profile(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
) -> ApiResult<StatusCode> {
    no_content(service.delete_profile(&caller, &id).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SimulatedTime {
    /// The time to judge at, for rules with `during`; now when absent.
    #[param(value_type = Option<String>, format = DateTime)]
    at: Option<api::Timestamp>,
}

/// Judge an event and explain the verdict. Nothing is saved, and nobody is asked.
#[utoipa::path(post, path = "/v1/profiles/{id}/simulate",
    params(("id" = String, Path), SimulatedTime),
    request_body = Event, responses((status = OK, body = Simulated)))]
async fn simulate(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
    Query(SimulatedTime { at }): Query<SimulatedTime>,
    EventBody(event, _reservation): EventBody,
) -> ApiResult<Json<Simulated>> {
    Ok(Json(service.simulate(&caller, &id, event, at).await?))
}

/// List a profile's versions, newest first.
#[utoipa::path(get, path = "/v1/profiles/{id}/versions", params(("id" = String, Path)),
    responses((status = OK, body = Page<ProfileVersion>)))]
async fn list_profile_versions(
    Authenticated(service, caller): Authenticated,
    Path(id): Path<String>,
) -> ApiResult<Json<Page<ProfileVersion>>> {
    Ok(Json(service.list_profile_versions(&caller, &id).await?.into()))
}

/// Get one version, with its text.
#[utoipa::path(get, path = "/v1/profiles/{id}/versions/{version}",
    params(("id" = String, Path), ("version" = u32, Path)),
    responses((status = OK, body = ProfileVersion)))]
async fn get_profile_version(
    Authenticated(service, caller): Authenticated,
    Path((id, version)): Path<(String, u32)>,
) -> ApiResult<Json<ProfileVersion>> {
    Ok(Json(service.get_profile_version(&caller, &id, version).await?))
}

/// Publish an old version's text as a new version. It takes `If-Match` as saving does.
#[utoipa::path(post, path = "/v1/profiles/{id}/versions/{version}/restore",
    params(("id" = String, Path), ("version" = u32, Path)),
    responses((status = OK, body = Profile)))]
async fn restore_profile_version(
    Authenticated(service, caller): Authenticated,
    Path((id, version)): Path<(String, u32)>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let if_version = expected_version(&service, &caller, &id, &headers).await?;
    Ok(tagged(StatusCode::OK, service.restore_profile(&caller, &id, version, if_version).await?))
}

/// Get all that is needed to compile a draft as the server would.
#[utoipa::path(get, path = "/v1/profile-sources", responses((status = OK, body = ProfileSources)))]
async fn get_profile_sources(
    Authenticated(service, caller): Authenticated,
) -> ApiResult<Json<ProfileSources>> {
    Ok(Json(service.profile_sources(&caller).await?))
}

fn tagged(status: StatusCode, profile: Profile) -> Response {
    (status, [(header::ETAG, format!("\"{}\"", profile.version))], Json(profile)).into_response()
}

/// The version that the request's preconditions allow it to replace; 0 for none at all.
async fn expected_version(
    service: &Service,
    caller: &Caller,
    id: &str,
    headers: &HeaderMap,
) -> Result<Option<u32>, Error> {
    let Some(tags) = headers.get(header::IF_MATCH) else {
        return Ok(headers.get(header::IF_NONE_MATCH).filter(|tag| *tag == "*").map(|_| 0));
    };
    let live = match service.get_profile(caller, id).await {
        Err(error) if error.kind() == ErrorKind::NotFound => 0,
        profile => profile?.version,
    };
    // Proxies that compress make tags weak.
    let matches = |tag: &str| match tag.trim().trim_start_matches("W/").trim_matches('"') {
        "*" => live > 0,
        tag => tag.parse() == Ok(live),
    };
    if tags.to_str().is_ok_and(|tags| tags.split(',').any(matches)) {
        return Ok(Some(live));
    }
    let detail = match live {
        0 => format!("There is no profile `{id}` now."),
        _ => format!("Version {live} of `{id}` is live, and `If-Match` names another."),
    };
    Err(Error::new(ErrorKind::StaleVersion, "version_conflict", detail))
}
