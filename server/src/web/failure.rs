//! The one place where an error becomes a response.

use api::Problem;
use axum::{
    Json,
    response::{IntoResponse, Response},
};
use http::{HeaderValue, StatusCode, header};
use service::Error;

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

/// What a controller returns.
pub(crate) type Answer<T> = Result<T, Failure>;

/// Answers with an RFC 9457 document.
pub(crate) struct Failure(Error);

impl Failure {
    pub(super) fn overloaded(detail: &str) -> Self {
        Self(Error::unavailable("overloaded", detail))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let problem = Problem::from(self.0);
        let status =
            StatusCode::from_u16(problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        metrics::counter!("countersign_http_errors_total", "status" => problem.status.to_string())
            .increment(1);
        let mut response = (status, Json(&problem)).into_response();
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(PROBLEM_JSON));
        if let Some(seconds) = problem.retry_after {
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
