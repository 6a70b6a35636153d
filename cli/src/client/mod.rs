//! A blocking client of the server's HTTP API. It needs no async runtime, so a hook starts at once.

mod deciding;
mod relay;
mod url;

use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::time::Duration;

use api::{Problem, Secret};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Body, http};

pub(crate) use self::deciding::{NOBODY_ANSWERED, event_size, refusal};
pub(crate) use self::relay::{RELAY_COMMAND, Relay};
pub(crate) use self::url::ServerUrl;

const ORDINARY_TIMEOUT: Duration = Duration::from_secs(30);
/// Every hook fills its buffers with zeros, which for larger ones is a tenth of its page faults.
const BUFFER_BYTES: usize = 16 * 1024;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const MAX_RESPONSE_BYTES: u64 = 64 * 1024 * 1024;

/// Cheap to clone; the clones share their connections.
#[derive(Clone)]
pub(crate) struct Client {
    agent: ureq::Agent,
    url: ServerUrl,
    token: Option<Secret>,
    relay: Option<Relay>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClientError {
    /// No answer came, or only a proxy's word that the server is away.
    #[error("cannot reach the Countersign server at {url}: {cause}")]
    Unreachable { url: String, cause: String },
    /// The server answered with an error document.
    #[error("the server refused the request: {} ({})", .0.detail, .0.code)]
    Refused(Box<Problem>),
    /// Something answered, but not as Countersign does.
    #[error("{url} did not answer as a Countersign server does: {cause}")]
    Unreadable { url: String, cause: String },
}

impl ClientError {
    /// The HTTP status of a refusal.
    pub(crate) fn status(&self) -> Option<u16> {
        match self {
            Self::Refused(problem) => Some(problem.status),
            _ => None,
        }
    }

    /// Whether the event's facts were gathered for another profile than the agent now has.
    pub(crate) fn is_stale_watchlist(&self) -> bool {
        matches!(self, Self::Refused(problem) if problem.code == "stale_watchlist")
    }

    /// Whether the same request may well succeed in a moment.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable { .. }) || matches!(self.status(), Some(429 | 500..))
    }
}

/// One request. `path` starts with a slash, and includes any query.
pub(crate) struct Request<'a> {
    pub(crate) method: &'a str,
    pub(crate) path: &'a str,
    pub(crate) headers: &'a [(&'a str, &'a str)],
    pub(crate) body: &'a [u8],
    pub(crate) timeout: Duration,
}

impl<'a> Request<'a> {
    pub(crate) fn new(method: &'a str, path: &'a str) -> Self {
        Self { method, path, headers: &[], body: &[], timeout: ORDINARY_TIMEOUT }
    }
}

impl Client {
    pub(crate) fn new(url: ServerUrl, token: Option<Secret>) -> Self {
        let mut config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .input_buffer_size(BUFFER_BYTES)
            .output_buffer_size(BUFFER_BYTES)
            .max_response_header_size(BUFFER_BYTES)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION")));
        if url.is_loopback() {
            config = config.proxy(None);
        }
        if url.is_https() {
            #[expect(deprecated, reason = "ring is the provider that the whole workspace builds")]
            let provider = Arc::new(rustls::crypto::ring::default_provider());
            let tls = TlsConfig::builder()
                .root_certs(RootCerts::PlatformVerifier)
                .unversioned_rustls_crypto_provider(provider);
            config = config.tls_config(tls.build());
        }
        Self { agent: config.build().new_agent(), url, token, relay: None }
    }

    /// Has its events go through `relay` whenever that runs, and starts it if the server is distant.
    pub(crate) fn through(self, relay: Relay) -> Self {
        Self { relay: Some(relay), ..self }
    }

    pub(crate) fn url(&self) -> &ServerUrl {
        &self.url
    }

    /// What tells its agent from every other. It holds the token.
    pub(crate) fn identity(&self) -> serde_json::Value {
        serde_json::json!([self.url.to_string(), self.token.as_ref().map(Secret::expose)])
    }

    pub(crate) fn whoami(&self) -> Result<api::Identity, ClientError> {
        self.get("/v1/whoami")
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, ClientError> {
        self.parse(&self.send(&Request::new("GET", path))?)
    }

    /// Every item of a list, however many pages it has.
    pub(crate) fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>, ClientError> {
        let mut page: api::Page<T> = self.get(path)?;
        let mut items = Vec::new();
        loop {
            items.append(&mut page.items);
            let Some(cursor) = page.next else { return Ok(items) };
            let cursor: String =
                ::url::form_urlencoded::byte_serialize(cursor.as_bytes()).collect();
            page = self.get(&format!("{path}?cursor={cursor}"))?;
        }
    }

    pub(crate) fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, ClientError> {
        self.post_within(path, body, ORDINARY_TIMEOUT)
    }

    pub(crate) fn post_within<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
        timeout: Duration,
    ) -> Result<T, ClientError> {
        let body = serde_json::to_vec(body).map_err(|error| self.unreadable(error))?;
        let headers = &[("content-type", "application/json")];
        let request = Request { headers, body: &body, timeout, ..Request::new("POST", path) };
        self.parse(&self.send(&request)?)
    }

    /// The body of a successful answer.
    pub(crate) fn send(&self, request: &Request<'_>) -> Result<Vec<u8>, ClientError> {
        self.read(self.open(request)?.body_mut())
    }

    /// The last line of a successful answer, which may be a long stream of reports.
    pub(crate) fn last_line(&self, request: &Request<'_>) -> Result<Vec<u8>, ClientError> {
        let mut lines = BufReader::new(self.open(request)?.into_body().into_reader()).split(b'\n');
        lines.try_fold(Vec::new(), |_, line| line).map_err(|error| self.unreachable(error))
    }

    fn open(&self, request: &Request<'_>) -> Result<http::Response<Body>, ClientError> {
        let mut response = self.run(request)?;
        if response.status().is_success() {
            return Ok(response);
        }
        Err(self.refusal(response.status(), &self.read(response.body_mut())?))
    }

    fn run(&self, request: &Request<'_>) -> Result<http::Response<Body>, ClientError> {
        let uri = format!("{}{}", self.url, request.path);
        let mut builder = http::Request::builder().method(request.method).uri(uri);
        if let Some(token) = &self.token {
            builder = builder.header("authorization", format!("Bearer {}", token.expose()));
        }
        for (name, value) in request.headers {
            builder = builder.header(*name, *value);
        }
        let built = builder.body(request.body).map_err(|error| self.unreadable(error))?;
        let built = self.agent.configure_request(built).timeout_global(Some(request.timeout));
        self.agent.run(built.build()).map_err(|error| self.failed(error))
    }

    fn read(&self, body: &mut Body) -> Result<Vec<u8>, ClientError> {
        let bytes = body.with_config().limit(MAX_RESPONSE_BYTES).read_to_vec();
        bytes.map_err(|error| self.failed(error))
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> Result<T, ClientError> {
        serde_json::from_slice(body).map_err(|error| self.unreadable(error))
    }

    fn refusal(&self, status: http::StatusCode, body: &[u8]) -> ClientError {
        match serde_json::from_slice(body) {
            Ok(problem) => ClientError::Refused(problem),
            _ if matches!(status.as_u16(), 502..=504) => self.unreachable(format!("HTTP {status}")),
            _ => self.unreadable(format!("HTTP {status}")),
        }
    }

    fn failed(&self, error: ureq::Error) -> ClientError {
        match error {
            ureq::Error::Io(error) => self.unreachable(error),
            ureq::Error::Timeout(_) => self.unreachable("it did not answer in time"),
            ureq::Error::Protocol(_) | ureq::Error::BodyExceedsLimit(_) => self.unreadable(error),
            other => self.unreachable(other),
        }
    }

    fn unreachable(&self, cause: impl ToString) -> ClientError {
        ClientError::Unreachable { url: self.url.to_string(), cause: cause.to_string() }
    }

    fn unreadable(&self, cause: impl ToString) -> ClientError {
        ClientError::Unreadable { url: self.url.to_string(), cause: cause.to_string() }
    }
}
