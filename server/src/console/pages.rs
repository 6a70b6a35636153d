//! Pages, and the forms that post to them.

use app::{Document, Done, Failure, FirstPaint, Reply, Visit};
use axum::{
    Json,
    body::{Body, Bytes},
    extract::{Request, State},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use http::{HeaderValue, StatusCode, header, request::Parts};
use leptos::prelude::*;
use leptos_axum::ResponseOptions;
use service::Service;

use super::assets;

pub(super) async fn show(State(service): State<Service>, request: Parts) -> Response {
    match Visit::new(service.clone(), &request) {
        Ok(visit) if visit.must_sign_in() => Redirect::to(&sign_in_url(&request)).into_response(),
        Ok(visit) => render(service, &visit, request, None).await,
        Err(failure) => refuse(failure),
    }
}

/// Answers a script with the reply alone, and a browser without one with a redirect or the page.
pub(super) async fn submit(
    State(service): State<Service>,
    request: Parts,
    body: Bytes,
) -> Response {
    let visit = match Visit::new(service.clone(), &request) {
        Ok(visit) => visit.with_form(&body),
        Err(failure) => return refuse(failure),
    };
    let Done { reply, cookie, status } = match visit.must_sign_in() {
        true => Reply::Load(sign_in_url(&request)).into(),
        false => app::perform(&visit).await,
    };
    let scripted = request.headers.get(header::ACCEPT).is_some_and(|it| it == "application/json");
    let response = match reply {
        reply if scripted => Json(reply).into_response(),
        Reply::Notice(_) => Redirect::to(own_url(&request)).into_response(),
        Reply::Go(url) | Reply::Load(url) => Redirect::to(&url).into_response(),
        Reply::Reveal(html) | Reply::Refused(html) => {
            render(service, &visit.with_outcome(html), request, Some(status)).await
        }
    };
    (AppendHeaders(cookie.map(|cookie| (header::SET_COOKIE, cookie))), response).into_response()
}

pub(super) fn refuse(failure: Failure) -> Response {
    (status_code(failure.status), Json(failure)).into_response()
}

async fn render(service: Service, visit: &Visit, request: Parts, status: Option<u16>) -> Response {
    let first = FirstPaint::fetch(visit, assets::base_path()).await;
    let status = status_code(status.unwrap_or(first.status()));
    let context = move || {
        provide_context(service.clone());
        set_content_security_policy();
    };
    let document = move || view! { <Document first=first.clone() /> };
    let request = Request::from_parts(request, Body::empty());
    (status, leptos_axum::render_app_async_with_context(context, document)(request).await)
        .into_response()
}

/// Nothing from another host, no inline style, and no inline script but Leptos's own.
fn set_content_security_policy() {
    let (Some(nonce), Some(response)) = (use_nonce(), use_context::<ResponseOptions>()) else {
        return;
    };
    let policy = format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; \
         style-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    );
    if let Ok(policy) = HeaderValue::try_from(policy) {
        response.insert_header(header::CONTENT_SECURITY_POLICY, policy);
    }
}

fn sign_in_url(request: &Parts) -> String {
    match own_url(request) {
        "/" => "/sign-in".to_owned(),
        next => format!(
            "/sign-in?{}",
            serde_urlencoded::to_string([("next", next)]).unwrap_or_default()
        ),
    }
}

fn own_url(request: &Parts) -> &str {
    app::local_url(request.uri.path_and_query().map(|it| it.as_str()))
}

fn status_code(status: u16) -> StatusCode {
    StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}
