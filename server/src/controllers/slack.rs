//! The Slack app's buttons.

use axum::extract::State;
use http::HeaderMap;
use service::webhooks::SlackRequest;
use utoipa_axum::routes;

use super::Routes;
use crate::web::{ApiResult, SharedState, SignedBody};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(answer_from_slack))
}

/// As Slack, report that somebody pressed a button. 401 unless Slack signed it in the last five minutes.
#[utoipa::path(post, path = "/v1/slack/interactions", security(()),
    params(
        ("X-Slack-Signature" = String, Header),
        ("X-Slack-Request-Timestamp" = String, Header),
    ),
    request_body(content = Object, content_type = "application/x-www-form-urlencoded"),
    responses((status = OK)))]
async fn answer_from_slack(
    State(app): State<SharedState>,
    headers: HeaderMap,
    SignedBody(body): SignedBody,
) -> ApiResult<()> {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let request = SlackRequest {
        timestamp: header("x-slack-request-timestamp"),
        signature: header("x-slack-signature"),
        body: &body,
    };
    Ok(app.service.answer_from_slack(request).await?)
}
