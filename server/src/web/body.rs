//! Reads request bodies, whatever their content type, in bounded time and memory.

use std::{borrow::Cow, time::Duration};

use api::ErrorKind;
use axum::{
    body::HttpBody,
    extract::{FromRequest, Request},
};
use http_body_util::BodyExt;
use policy::Event;
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use service::{Caller, Error};
use tokio::time::{Instant, timeout_at};

use super::{
    ApiResult, Failure, SharedState,
    budget::{MemoryBudget, Reservation},
};

/// Bodies up to this size are always read, so that large ones cannot crowd out ordinary calls.
const SMALL_BYTES: usize = 64 << 10;
/// A client earns a second for each of these that it has sent.
const MIN_BYTES_A_SECOND: f64 = 32_768.0;

/// The most bytes that one kind of body may have.
struct Limit {
    bytes: usize,
    code: &'static str,
    detail: &'static str,
}

const EVENT: Limit = Limit {
    bytes: api::MAX_EVENT_BYTES as usize,
    code: "event_too_large",
    detail: "An event may be at most 8 MiB.",
};
const PROFILE: Limit = Limit {
    bytes: api::MAX_PROFILE_BYTES as usize,
    code: "profile_too_large",
    detail: "A profile may be at most 4 MiB.",
};
/// An answer can carry a whole corrected call.
const JSON: Limit =
    Limit { code: "body_too_large", detail: "The body may be at most 8 MiB.", ..EVENT };
const ANONYMOUS: Limit =
    Limit { bytes: 16 << 10, code: "body_too_large", detail: "The body may be at most 16 KiB." };
/// Slack sends the whole message back with each click.
const SIGNED: Limit =
    Limit { bytes: SMALL_BYTES, code: "body_too_large", detail: "The body may be at most 64 KiB." };

pub(crate) struct BodyReader {
    budget: MemoryBudget,
    patience: Duration,
}

impl BodyReader {
    pub(crate) fn new(patience: Duration) -> Self {
        Self { budget: MemoryBudget::default(), patience }
    }

    async fn read<T>(
        &self,
        request: Request,
        limit: &Limit,
        parse: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> ApiResult<(T, Option<Reservation>)> {
        let (mut head, mut body) = request.into_parts();
        let caller = head.extensions.remove().unwrap_or_default();
        let too_large = || Err(Error::new(ErrorKind::TooLarge, limit.code, limit.detail).into());
        if body.size_hint().lower() > limit.bytes as u64 {
            return too_large();
        }
        let started = Instant::now();
        let mut bytes = Vec::with_capacity(SMALL_BYTES.min(body.size_hint().lower() as usize));
        let mut reservation = None;
        while !body.is_end_stream() {
            let earned = Duration::from_secs_f64(bytes.len() as f64 / MIN_BYTES_A_SECOND);
            let deadline = (started + earned).min(Instant::now()) + self.patience;
            let frame = timeout_at(deadline, body.frame()).await;
            let slow = |_| {
                Failure::http(
                    http::StatusCode::REQUEST_TIMEOUT,
                    "request_timeout",
                    "The body arrived too slowly.",
                )
            };
            let Some(frame) = frame.map_err(slow)? else { break };
            let frame =
                frame.map_err(|_| Error::malformed("malformed_body", "The body broke off."))?;
            let Some(chunk) = frame.data_ref() else { continue };
            if bytes.len() + chunk.len() > limit.bytes {
                return too_large();
            }
            if bytes.len() + chunk.len() > SMALL_BYTES {
                reservation
                    .get_or_insert_with(|| self.budget.reserve_for(&caller))
                    .grow(chunk.len())?;
            }
            bytes.extend_from_slice(chunk);
        }
        Ok((parse(&bytes)?, reservation))
    }
}

/// Keep the reservation as long as the event, which may wait for a person.
pub(crate) struct EventBody(pub(crate) Event, pub(crate) Option<Reservation>);

impl FromRequest<SharedState> for EventBody {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &SharedState) -> ApiResult<Self> {
        let (event, reservation) = app.bodies.read(request, &EVENT, service::parse_event).await?;
        Ok(Self(event, reservation))
    }
}

pub(crate) struct ProfileText(pub(crate) String);

impl FromRequest<SharedState> for ProfileText {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &SharedState) -> ApiResult<Self> {
        let parse = |bytes: &[u8]| decode(bytes).map(Cow::into_owned);
        Ok(Self(app.bodies.read(request, &PROFILE, parse).await?.0))
    }
}

/// The bytes as they came, which is what a signature is of.
pub(crate) struct SignedBody(pub(crate) Vec<u8>);

impl FromRequest<SharedState> for SignedBody {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &SharedState) -> ApiResult<Self> {
        Ok(Self(app.bodies.read(request, &SIGNED, |bytes| Ok(bytes.to_vec())).await?.0))
    }
}

pub(crate) struct JsonBody<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequest<SharedState> for JsonBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &SharedState) -> ApiResult<Self> {
        let anonymous = request.extensions().get() == Some(&Caller::Nobody);
        let limit = if anonymous { &ANONYMOUS } else { &JSON };
        Ok(Self(app.bodies.read(request, limit, parse_object).await?.0))
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    policy::text::decode(bytes).map_err(|error| Error::malformed("invalid_encoding", error))
}

fn parse_object<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let text = decode(bytes)?;
    // serde would also fill a struct from an array.
    if !text.trim_start().starts_with('{') {
        return Err(Error::malformed("malformed_json", "The body must be a JSON object."));
    }
    api::json::from_str(&text).map_err(|error| match error.classify() {
        Category::Data => Error::invalid("invalid_body", quoted(&error)),
        // The service applies the exact limit to the values that it keeps.
        _ if error.to_string().starts_with("recursion limit") => {
            let detail = format!("JSON may nest to a depth of at most {}.", api::MAX_JSON_DEPTH);
            Error::malformed("too_deep", detail)
        }
        _ => Error::malformed("malformed_json", format!("The body is not JSON: {error}.")),
    })
}

/// serde repeats the offending value, which can be megabytes long.
fn quoted(error: &serde_json::Error) -> String {
    error.to_string().chars().take(500).collect()
}
