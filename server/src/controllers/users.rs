//! People and their groups.

use api::{Erasure, Group, NewUser, Page, User, UserChange, UserFilter};
use axum::Json;
use http::StatusCode;
use utoipa_axum::routes;

use super::{Created, Routes, created, no_content};
use crate::web::{ApiResult, Authenticated, JsonBody, Path, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users, create_user))
        .routes(routes!(get_user, update_user, delete_user))
        .routes(routes!(erase_person))
        .routes(routes!(list_groups))
}

/// List the accounts.
#[utoipa::path(get, path = "/v1/users", params(UserFilter),
    responses((status = OK, body = Page<User>)))]
async fn list_users(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<UserFilter>,
) -> ApiResult<Json<Page<User>>> {
    Ok(Json(service.find_users(&caller, filter).await?))
}

/// Make an account.
#[utoipa::path(post, path = "/v1/users",
    request_body(content = NewUser, example = json!({"name": "auditor", "role": "viewer"})),
    responses((status = CREATED, body = User)))]
async fn create_user(
    Authenticated(service, caller): Authenticated,
    JsonBody(new): JsonBody<NewUser>,
) -> Created<User> {
    created(service.create_user(&caller, new).await?)
}

/// Get an account.
#[utoipa::path(get, path = "/v1/users/{name}", params(("name" = String, Path)),
    responses((status = OK, body = User)))]
async fn get_user(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
) -> ApiResult<Json<User>> {
    Ok(Json(service.get_user(&caller, &name).await?))
}

/// Change an account's role, groups or password, or disable or enable it.
#[utoipa::path(patch, path = "/v1/users/{name}", params(("name" = String, Path)),
    request_body = UserChange, responses((status = OK, body = User)))]
async fn update_user(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
    JsonBody(change): JsonBody<UserChange>,
) -> ApiResult<Json<User>> {
    Ok(Json(service.update_user(&caller, &name, change).await?))
}

/// Delete an account. Its agents stay, paused and without an owner.
#[utoipa::path(delete, path = "/v1/users/{name}", params(("name" = String, Path)),
    responses((status = NO_CONTENT)))]
async fn delete_user(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
) -> ApiResult<StatusCode> {
    no_content(service.delete_user(&caller, &name).await?)
}

/// Erase a person, whose account may be gone already: delete it and their agents, and take their
/// payloads and name out of the log. It cannot be undone.
#[utoipa::path(post, path = "/v1/users/{name}/erase", params(("name" = String, Path)),
    responses((status = OK, body = Erasure)))]
async fn erase_person(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
) -> ApiResult<Json<Erasure>> {
    Ok(Json(service.erase_person(&caller, &name).await?))
}

/// List the groups, with their members.
#[utoipa::path(get, path = "/v1/groups", responses((status = OK, body = Page<Group>)))]
async fn list_groups(
    Authenticated(service, caller): Authenticated,
) -> ApiResult<Json<Page<Group>>> {
    Ok(Json(service.list_groups(&caller).await?.into()))
}
