//! What every request passes through: who sent it, whether another site forged it, and the headers
//! that protect the response. It is one function, not a stack of layers, for the sake of decisions.

use std::net::{IpAddr, SocketAddr};

use api::ErrorKind;
use axum::{
    Router,
    response::{IntoResponse, Response},
};
use http::{HeaderMap, HeaderName, HeaderValue, Request, header};
use hyper::body::Incoming;
use service::{Caller, Error, Service, Visitor};
use tower::Service as _;

use super::{
    Failure,
    origin::{RequestOrigin, request_origin},
};

/// Each applies unless the response has its own.
static PROTECTION: [(HeaderName, HeaderValue); 5] = [
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    (
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static("default-src 'none'; frame-ancestors 'none'"),
    ),
    // `no-referrer` would make browsers send `Origin: null` with our own forms.
    (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY")),
];

pub(crate) struct RequestHandler {
    service: Service,
    router: Router,
    proxy_hops: usize,
}

impl RequestHandler {
    pub(crate) fn new(service: Service, router: Router, proxy_hops: u8) -> Self {
        Self { service, router, proxy_hops: proxy_hops.into() }
    }

    pub(super) async fn handle(&self, mut request: Request<Incoming>, peer: IpAddr) -> Response {
        // The path alone: a query can hold a set-up token or an authorisation code.
        tracing::debug!(method = %request.method(), path = request.uri().path(), %peer, "request");
        let identified = self.identify(request.headers(), request.method().is_safe(), peer).await;
        let responding = match identified {
            Ok((caller, visitor)) => {
                request.extensions_mut().insert(caller);
                request.extensions_mut().insert(visitor);
                self.router.clone().call(request)
            }
            Err(error) => return self.refuse(error.into()),
        };
        let Ok(response) = responding.await;
        self.protect(response)
    }

    pub(super) fn refuse(&self, failure: Failure) -> Response {
        self.protect(failure.into_response())
    }

    /// A request with a bearer token is judged by that alone: another site cannot add the header.
    async fn identify(
        &self,
        headers: &HeaderMap,
        only_reads: bool,
        peer: IpAddr,
    ) -> Result<(Caller, Visitor), Error> {
        let address = self.forwarded_for(headers).unwrap_or(peer);
        if let Some(token) = bearer_token(headers) {
            let user_agent = headers.get("user-agent").and_then(|value| value.to_str().ok());
            return Ok((
                self.service.authenticate(token).await?.using(user_agent),
                self.service.visitor(address, []),
            ));
        }
        let visitor = self.service.visitor(address, cookies(headers));
        let trusted = only_reads
            || match request_origin(headers, self.service.public_url()) {
                RequestOrigin::OwnPage => true,
                RequestOrigin::Foreign => false,
                RequestOrigin::Unstated => !visitor.has_session(),
            };
        if !trusted {
            let detail = "Without a bearer token, a change must come from this server's own pages.";
            return Err(Error::new(ErrorKind::Forbidden, "cross_site_request", detail));
        }
        Ok((Box::pin(self.service.authenticate_session(&visitor)).await?, visitor))
    }

    /// The address that the outermost of our proxies saw. Clients can forge any before it.
    fn forwarded_for(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let from_the_end = self.proxy_hops.checked_sub(1)?;
        let lists = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b','));
        let hop = str::from_utf8(hops.nth_back(from_the_end)?).ok()?.trim();
        hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
    }

    fn protect(&self, mut response: Response) -> Response {
        let headers = response.headers_mut();
        headers.reserve(PROTECTION.len() + 1);
        for (name, value) in &PROTECTION {
            headers.entry(name).or_insert_with(|| value.clone());
        }
        if self.service.public_url().starts_with("https://") {
            let a_year = HeaderValue::from_static("max-age=31536000");
            headers.insert(header::STRICT_TRANSPORT_SECURITY, a_year);
        }
        response
    }
}

pub(crate) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Skips those that are not UTF-8, which other programs on the same host may have set.
fn cookies(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    let lists = headers.get_all(header::COOKIE).into_iter();
    let pairs = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b';'));
    pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
}
