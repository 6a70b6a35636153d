//! HTTP requests to the services that the config file names.

use std::{env, error::Error as _, io, time::Duration};

use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::{ClientBuilder, RequestBuilder, Response, Url, header::RETRY_AFTER, redirect};

use crate::clock;

/// A mistake in the config file's programs, evaluators or webhooks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{section}: {fault}")]
pub struct ConfigError {
    section: String,
    fault: String,
}

impl ConfigError {
    pub(crate) fn new(section: impl Into<String>, fault: impl Into<String>) -> Self {
        Self { section: section.into(), fault: fault.into() }
    }
}

/// Redirects are off: one would take a key or a payload to an address that no admin chose.
#[expect(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but is small and quick to build"
)]
pub(crate) fn client_builder() -> ClientBuilder {
    // This fails only when a provider is installed already.
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder()
        .redirect(redirect::Policy::none())
        .user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION")))
}

/// The fault never repeats the text, since a URL can hold a secret.
pub(crate) fn http_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("must be an http:// or https:// address")
}

/// The value of the environment variable `name`, unless it is unset or blank.
pub(crate) fn secret_from_env(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// Says why a request failed, without its URL.
pub(crate) fn describe(error: &reqwest::Error) -> String {
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    let io_kind = causes.filter_map(|cause| cause.downcast_ref::<io::Error>()).last();
    match io_kind.map(io::Error::kind) {
        _ if error.is_timeout() => "timed out".to_owned(),
        Some(kind) => format!("could not be reached ({kind})"),
        None if error.is_connect() => "could not be reached".to_owned(),
        None => "broke off the exchange".to_owned(),
    }
}

/// Why a message was not delivered.
pub(crate) struct DeliveryFailure {
    /// Such as "timed out".
    pub(crate) fault: String,
    /// How long the receiver wants no messages at all.
    pub(crate) pause: Duration,
}

impl From<String> for DeliveryFailure {
    fn from(fault: String) -> Self {
        Self { fault, pause: Duration::ZERO }
    }
}

/// Any status but a 2xx is a failure.
pub(crate) async fn deliver(request: RequestBuilder) -> Result<Response, DeliveryFailure> {
    let response = request.send().await.map_err(|error| describe(&error))?;
    match response.status() {
        status if status.is_success() => Ok(response),
        status => Err(DeliveryFailure {
            fault: format!("returned HTTP status {}", status.as_u16()),
            pause: retry_after(&response).unwrap_or_default(),
        }),
    }
}

/// How long the response asks us to stay away, in seconds or as a date.
pub(crate) fn retry_after(response: &Response) -> Option<Duration> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?;
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            Some(clock::between(clock::now(), DateTimeParser::new().parse_timestamp(text).ok()?))
        }
    }
}

/// The body, or `None` as soon as it passes `limit` bytes.
pub(crate) async fn read_at_most(
    mut response: Response,
    limit: usize,
) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > limit {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}
