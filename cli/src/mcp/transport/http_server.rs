//! Screens what a client posts.

use axum::{
    body::Body,
    extract::Request,
    http::{
        Method, StatusCode,
        header::{CONTENT_LENGTH, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use futures::StreamExt;
use rmcp::model::ClientJsonRpcMessage;
use serde_json::json;

use super::screen::{Frame, Screened, Sender};

/// `serve` is the SDK's service, which still sees every request and so checks its origin.
pub(in crate::mcp) async fn screen_request<F: Future<Output = Response>>(
    request: Request,
    serve: impl FnOnce(Request) -> F,
) -> Response {
    if request.method() != Method::POST {
        return serve(request).await;
    }
    let (mut head, body) = request.into_parts();
    let (mut frame, mut chunks) =
        (Frame::new(api::MAX_EVENT_BYTES as usize), body.into_data_stream());
    while let Some(Ok(chunk)) = chunks.next().await {
        frame.push(&chunk);
    }
    let (text, refusal) = match frame.screen::<ClientJsonRpcMessage>(Sender::Client) {
        Screened::Message(_, text) => (text, None),
        Screened::Failed(id, error) => {
            (json!(ClientJsonRpcMessage::error(error, Some(id))).to_string(), None)
        }
        Screened::Refused(answer) => (String::new(), Some(answer)),
        Screened::Dropped => (String::new(), None),
    };
    head.headers.remove(CONTENT_LENGTH);
    let response = serve(Request::from_parts(head, Body::from(text))).await;
    match refusal {
        Some(answer) if response.status() == StatusCode::BAD_REQUEST => {
            (StatusCode::BAD_REQUEST, [(CONTENT_TYPE, "application/json")], answer).into_response()
        }
        _ => response,
    }
}
