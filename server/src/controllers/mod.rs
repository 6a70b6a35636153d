//! A controller for each resource. One declaration gives both a route and its OpenAPI entry, and a
//! handler only calls the service.

mod agents;
mod approvals;
mod audit;
mod authzen;
mod coverage;
mod decide;
mod drafts;
mod events;
mod grants;
mod log;
mod logins;
mod offline;
mod openapi;
mod operations;
mod profiles;
mod session;
mod slack;
mod tokens;
mod users;

use axum::Json;
use http::StatusCode;
use utoipa_axum::router::OpenApiRouter;

pub(crate) use self::openapi::document;
use crate::web::{ApiResult, SharedState};

type Routes = OpenApiRouter<SharedState>;
type Created<T> = ApiResult<(StatusCode, Json<T>)>;

/// nginx would otherwise hold a stream back.
const UNBUFFERED: [(&str, &str); 1] = [("x-accel-buffering", "no")];

pub(crate) fn routes() -> Routes {
    let resources = [
        agents::routes(),
        approvals::routes(),
        audit::routes(),
        authzen::routes(),
        coverage::routes(),
        decide::routes(),
        drafts::routes(),
        events::routes(),
        grants::routes(),
        log::routes(),
        logins::routes(),
        offline::routes(),
        operations::routes(),
        profiles::routes(),
        session::routes(),
        slack::routes(),
        tokens::routes(),
        users::routes(),
    ];
    resources.into_iter().fold(Routes::new(), Routes::merge)
}

fn created<T>(body: T) -> Created<T> {
    Ok((StatusCode::CREATED, Json(body)))
}

fn no_content((): ()) -> ApiResult<StatusCode> {
    Ok(StatusCode::NO_CONTENT)
}
