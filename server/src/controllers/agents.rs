//! Agents.

use api::{Agent, AgentChange, AgentFilter, Count, GroupProfiles, IssuedAgent, NewAgent, Page};
use axum::Json;
use http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Created, Routes, created, no_content};
use crate::web::{ApiResult, Authenticated, JsonBody, Path, Query};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_agents, create_agent, pause_agents))
        .routes(routes!(get_agent, update_agent, delete_agent))
        .routes(routes!(rotate_agent_token))
        .routes(routes!(get_group_profiles, set_group_profiles))
}

/// List the agents.
#[utoipa::path(get, path = "/v1/agents", params(AgentFilter),
    responses((status = OK, body = Page<Agent>)))]
async fn list_agents(
    Authenticated(service, caller): Authenticated,
    Query(filter): Query<AgentFilter>,
) -> ApiResult<Json<Page<Agent>>> {
    Ok(Json(service.find_agents(&caller, filter).await?))
}

/// Register an agent. Its token is shown only this once.
#[utoipa::path(post, path = "/v1/agents",
    request_body(content = NewAgent, example = json!({"name": "ci", "profile": "coding"})),
    responses((status = CREATED, body = IssuedAgent)))]
async fn create_agent(
    Authenticated(service, caller): Authenticated,
    JsonBody(new): JsonBody<NewAgent>,
) -> Created<IssuedAgent> {
    created(service.create_agent(&caller, new).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PauseAll {
    /// False resumes them.
    paused: bool,
}

/// Pause or resume every agent.
#[utoipa::path(patch, path = "/v1/agents", request_body = PauseAll,
    responses((status = OK, body = Count)))]
async fn pause_agents(
    Authenticated(service, caller): Authenticated,
    JsonBody(all): JsonBody<PauseAll>,
) -> ApiResult<Json<Count>> {
    Ok(Json(service.pause_all(&caller, all.paused).await?))
}

/// Get an agent.
#[utoipa::path(get, path = "/v1/agents/{name}", params(("name" = String, Path)),
    responses((status = OK, body = Agent)))]
async fn get_agent(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
) -> ApiResult<Json<Agent>> {
    Ok(Json(service.get_agent(&caller, &name).await?))
}

/// Change, pause or resume an agent.
#[utoipa::path(patch, path = "/v1/agents/{name}", params(("name" = String, Path)),
    request_body = AgentChange, responses((status = OK, body = Agent)))]
async fn update_agent(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
    JsonBody(change): JsonBody<AgentChange>,
) -> ApiResult<Json<Agent>> {
    Ok(Json(service.update_agent(&caller, &name, change).await?))
}

/// Delete an agent, and with it its token.
#[utoipa::path(delete, path = "/v1/agents/{name}", params(("name" = String, Path)),
    responses((status = NO_CONTENT)))]
async fn delete_agent(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
) -> ApiResult<StatusCode> {
    no_content(service.delete_agent(&caller, &name).await?)
}

/// Replace an agent's token.
#[utoipa::path(post, path = "/v1/agents/{name}/token", params(("name" = String, Path)),
    responses((status = OK, body = IssuedAgent)))]
async fn rotate_agent_token(
    Authenticated(service, caller): Authenticated,
    Path(name): Path<String>,
) -> ApiResult<Json<IssuedAgent>> {
    Ok(Json(service.rotate_agent_token(&caller, &name).await?))
}

/// Get the mapping from groups to profiles.
#[utoipa::path(get, path = "/v1/group-profiles", responses((status = OK, body = GroupProfiles)))]
async fn get_group_profiles(
    Authenticated(service, caller): Authenticated,
) -> ApiResult<Json<GroupProfiles>> {
    Ok(Json(service.group_profiles(&caller).await?))
}

/// Replace the mapping. The agents that follow their owners' groups change profile at once.
#[utoipa::path(put, path = "/v1/group-profiles",
    request_body(content = GroupProfiles, example = json!({"items": [{"group": "engineers", "profile": "coding"}]})),
    responses((status = OK, body = GroupProfiles)))]
async fn set_group_profiles(
    Authenticated(service, caller): Authenticated,
    JsonBody(mapping): JsonBody<GroupProfiles>,
) -> ApiResult<Json<GroupProfiles>> {
    Ok(Json(service.set_group_profiles(&caller, mapping).await?))
}
