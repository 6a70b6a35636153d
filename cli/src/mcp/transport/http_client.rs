//! Screens what an upstream on streamable HTTP sends, and gives it the gateway's OAuth token.

use std::{
    collections::HashMap,
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use futures::{StreamExt, stream::BoxStream};
use reqwest::{
    Client, RequestBuilder, Response, StatusCode,
    header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue, WWW_AUTHENTICATE},
    redirect,
};
use rmcp::{
    model::{ClientJsonRpcMessage, ClientRequest, JsonRpcMessage, RequestId, ServerJsonRpcMessage},
    transport::{
        auth::WWWAuthenticateParams,
        common::http_header::{EVENT_STREAM_MIME_TYPE, HEADER_SESSION_ID},
        streamable_http_client::{
            AuthRequiredError, InsufficientScopeError, SseError, StreamableHttpClient,
            StreamableHttpError, StreamableHttpPostResponse as Posted,
        },
    },
};
use serde_json::json;
use sse_stream::{Sse, SseStream};

use super::{
    MAX_MESSAGE_BYTES,
    screen::{Frame, Screened, Sender},
};
use crate::mcp::{
    oauth::{ADVICE, OAuth},
    wire::failure,
};

const MOST_REDIRECTS: usize = 10;

type Headers = HashMap<HeaderName, HeaderValue>;
type Events = BoxStream<'static, Result<Sse, SseError>>;
type Outcome<T> = Result<T, StreamableHttpError<reqwest::Error>>;

/// Leaves to the SDK what opens a connection or expects no answer.
#[derive(Clone)]
pub(in crate::mcp) struct HttpClient {
    http: Client,
    oauth: Option<Arc<OAuth>>,
}

impl HttpClient {
    pub(in crate::mcp) fn new(oauth: Option<Arc<OAuth>>) -> reqwest::Result<Self> {
        // Any other redirect would lose the message, or take the headers to another host.
        let redirects = redirect::Policy::custom(|hop| {
            let keeps_body = matches!(hop.status().as_u16(), 307 | 308);
            let stays = hop.previous().iter().all(|url| url.origin() == hop.url().origin());
            let follows = keeps_body && stays && hop.previous().len() <= MOST_REDIRECTS;
            if follows { hop.follow() } else { hop.stop() }
        });
        let http = Client::builder().pool_max_idle_per_host(0).redirect(redirects).build()?;
        Ok(Self { http, oauth })
    }

    fn route(&self, uri: &str, session: Option<&str>, headers: Headers) -> Route {
        Route {
            client: self.http.clone(),
            uri: uri.into(),
            session: session.map(Into::into),
            headers,
        }
    }

    /// Sends with the current token, and once more with a new one if upstream refuses that.
    async fn authorized<T, F: Future<Output = Outcome<T>>>(
        &self,
        mut headers: Headers,
        send: impl Fn(Headers) -> F,
    ) -> Outcome<T> {
        let Some(oauth) = &self.oauth else { return send(headers).await };
        let mut token = None;
        for _ in 0..2 {
            token = oauth.token(token.as_deref()).await.map_err(fault)?;
            if let Some(token) = &token {
                let mut value = HeaderValue::try_from(format!("Bearer {token}")).map_err(fault)?;
                value.set_sensitive(true);
                headers.insert(AUTHORIZATION, value);
            }
            match send(headers.clone()).await {
                Err(StreamableHttpError::AuthRequired(_)) if token.is_some() => {}
                Err(StreamableHttpError::AuthRequired(_)) => {
                    return Err(fault(format!("the MCP server wants a sign-in; {ADVICE}")));
                }
                Err(StreamableHttpError::InsufficientScope(lack)) => {
                    let scope = lack.required_scope.unwrap_or_default();
                    let advice = "sign in again with --scope for it, and for the others";
                    return Err(fault(format!(
                        "the MCP server wants the scope `{scope}`; {advice}"
                    )));
                }
                outcome => return outcome,
            }
        }
        Err(fault("the MCP server refuses the gateway's token, and a new one too"))
    }

    async fn post(
        &self,
        uri: Arc<str>,
        message: &ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        headers: Headers,
    ) -> Outcome<Posted> {
        let id = match message {
            JsonRpcMessage::Request(it) if !opens_connection(&it.request) => it.id.clone(),
            _ => return self.http.post_message(uri, message.clone(), session, None, headers).await,
        };
        let route = self.route(&uri, session.as_deref(), headers);
        let response = route.post(serde_json::to_string(message)?).send().await?;
        if let Some(challenge) = challenge(&response).filter(|_| self.oauth.is_some()) {
            return Err(challenge);
        }
        let content_type = response.headers().get(CONTENT_TYPE).and_then(|it| it.to_str().ok());
        let is_stream =
            content_type.is_some_and(|it| it.to_lowercase().starts_with(EVENT_STREAM_MIME_TYPE));
        match response.status() {
            StatusCode::NOT_FOUND if session.is_some() => Err(StreamableHttpError::SessionExpired),
            // The answer can still come on the session's own stream.
            StatusCode::ACCEPTED if session.is_some() => Ok(Posted::Accepted),
            status if status.is_success() && is_stream => {
                Ok(Posted::Sse(route.screen(events(response), Some(id)), None))
            }
            _ => Ok(Posted::Json(answer(response, id).await?, None)),
        }
    }
}

// The gateway's credentials are among the headers, never the SDK's `token`.
impl StreamableHttpClient for HttpClient {
    type Error = reqwest::Error;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        headers: Headers,
    ) -> Outcome<Posted> {
        let post = |headers| self.post(uri.clone(), &message, session.clone(), headers);
        self.authorized(headers, post).await
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _: Option<String>,
        headers: Headers,
    ) -> Outcome<Events> {
        let get = |headers: Headers| {
            let route = self.route(&uri, session.as_deref(), headers.clone());
            let events = self.http.get_stream(
                uri.clone(),
                session.clone(),
                last_event.clone(),
                None,
                headers,
            );
            async { Ok(route.screen(events.await?, None)) }
        };
        self.authorized(headers, get).await
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        _: Option<String>,
        headers: Headers,
    ) -> Outcome<()> {
        let delete =
            |headers| self.http.delete_session(uri.clone(), session.clone(), None, headers);
        self.authorized(headers, delete).await
    }
}

/// Upstream's demand for another token, as the SDK's own client reports one.
fn challenge(response: &Response) -> Option<StreamableHttpError<reqwest::Error>> {
    let header = response.headers().get(WWW_AUTHENTICATE).and_then(|it| it.to_str().ok());
    let header = header.unwrap_or_default().to_owned();
    let params = WWWAuthenticateParams::parse(&header, response.url());
    match response.status() {
        StatusCode::UNAUTHORIZED => {
            Some(StreamableHttpError::AuthRequired(AuthRequiredError::new(header)))
        }
        StatusCode::FORBIDDEN if params.is_insufficient_scope() => {
            let lack = InsufficientScopeError::new(header, params.scope);
            Some(StreamableHttpError::InsufficientScope(lack))
        }
        _ => None,
    }
}

fn fault(message: impl ToString) -> StreamableHttpError<reqwest::Error> {
    StreamableHttpError::Io(io::Error::other(message.to_string()))
}

fn opens_connection(request: &ClientRequest) -> bool {
    matches!(request, ClientRequest::InitializeRequest(_) | ClientRequest::DiscoverRequest(_))
}

/// The way to upstream, within one session.
struct Route {
    client: Client,
    uri: String,
    session: Option<String>,
    headers: Headers,
}

impl Route {
    fn post(&self, message: String) -> RequestBuilder {
        let mut request = self
            .client
            .post(&self.uri)
            .header(ACCEPT, "text/event-stream, application/json")
            .header(CONTENT_TYPE, "application/json")
            .headers(self.headers.clone().into_iter().collect());
        if let Some(session) = &self.session {
            request = request.header(HEADER_SESSION_ID, session);
        }
        request.body(message)
    }

    /// `request` is the one that the stream answers.
    fn screen(self, events: Events, request: Option<RequestId>) -> Events {
        let screen = move |data: String| {
            let mut frame = Frame::new(MAX_MESSAGE_BYTES);
            frame.push(data.as_bytes());
            let (id, error) = match frame.screen::<ServerJsonRpcMessage>(Sender::Upstream) {
                Screened::Message(JsonRpcMessage::Error(it), _) => (it.id, it.error),
                Screened::Message(_, text) => return Some(text),
                Screened::Failed(id, error) => (Some(id), error),
                Screened::Refused(answer) => {
                    tokio::spawn(self.post(answer).send());
                    return None;
                }
                Screened::Dropped => return None,
            };
            Some(json!(ServerJsonRpcMessage::error(error, id.or(request.clone()))).to_string())
        };
        let screened = move |event: Sse| Sse { data: event.data.and_then(&screen), ..event };
        events.map(move |event| event.map(&screened)).boxed()
    }
}

/// Breaks off at an event that is too long to hold.
fn events(response: Response) -> Events {
    let held = Arc::new(AtomicUsize::new(0));
    let count = held.clone();
    let chunks = response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(io::Error::other)?;
        let fits = count.fetch_add(chunk.len(), Relaxed) < MAX_MESSAGE_BYTES;
        if fits { Ok(chunk) } else { Err(io::Error::other("an event is too long")) }
    });
    SseStream::from_bytes_stream(chunks).inspect(move |_| held.store(0, Relaxed)).boxed()
}

/// Whatever a body that is no stream holds, it is all the answer that request `id` will get.
async fn answer(mut response: Response, id: RequestId) -> Outcome<ServerJsonRpcMessage> {
    let mut frame = Frame::new(MAX_MESSAGE_BYTES);
    while let Some(chunk) = response.chunk().await? {
        frame.push(&chunk);
    }
    let status = response.status();
    let error = match frame.screen::<ServerJsonRpcMessage>(Sender::Upstream) {
        Screened::Message(JsonRpcMessage::Response(it), _)
            if it.id == id && status.is_success() =>
        {
            return Ok(JsonRpcMessage::Response(it));
        }
        Screened::Message(JsonRpcMessage::Error(it), _) => it.error,
        Screened::Failed(_, error) => error,
        _ => failure(format!("the MCP server sent HTTP status {status} and no reply")),
    };
    Ok(JsonRpcMessage::error(error, Some(id)))
}
