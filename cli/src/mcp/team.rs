//! Serves many agents. Each token has a gateway of its own, with its own sessions, waiting calls,
//! tasks and connections to upstream, so that no id of one means anything to another.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use api::{Identity, Secret};
use axum::{
    extract::Request,
    http::{
        HeaderMap, StatusCode,
        header::{AUTHORIZATION, ORIGIN, RETRY_AFTER, WWW_AUTHENTICATE},
    },
    response::{IntoResponse, Response},
};
use tokio::time::Instant;

use super::{Gateway, endpoint::Endpoint, gateway::Process, wire::lock};
use crate::client::{Client, ServerUrl};

const AGENT_TOKEN_PREFIX: &str = "csa_";
/// How soon a revoked token's open streams and running calls end.
const RECHECK: Duration = Duration::from_secs(15);
const LONGEST_IDLE: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) struct Team {
    process: Process,
    server: ServerUrl,
    /// By token.
    members: Mutex<HashMap<String, Member>>,
}

struct Member {
    gateway: Arc<Gateway>,
    endpoint: Endpoint,
    last_request: Instant,
}

impl Drop for Member {
    fn drop(&mut self) {
        self.gateway.shutdown.cancel();
    }
}

/// What the Countersign server says of a token.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    Active,
    Paused,
    Refused,
    Unanswered,
}

impl Team {
    pub(super) fn new(process: Process, server: ServerUrl) -> Self {
        Self { process, server, members: Mutex::default() }
    }

    pub(super) async fn handle(&self, mut request: Request) -> Response {
        if request.headers().contains_key(ORIGIN) {
            return (StatusCode::FORBIDDEN, "The gateway is closed to web pages.").into_response();
        }
        let Some(token) = take_token(request.headers_mut()) else { return unauthorized() };
        let (client, check) = self.check(&token).await;
        let endpoint = {
            let mut members = lock(&self.members);
            match check {
                Check::Refused => return unauthorized(),
                // A known agent's waiting calls outlast a restart of the server.
                Check::Unanswered if !members.contains_key(&token) => return unavailable(),
                _ => {}
            }
            let member = members.entry(token).or_insert_with(|| {
                let gateway = Gateway::start(&self.process, client);
                // A token, which no page can have, does what a check of `Host` would.
                let endpoint = Endpoint::new(gateway.clone(), None);
                Member { gateway, endpoint, last_request: Instant::now() }
            });
            member.last_request = Instant::now();
            member.gateway.set_restricted(check != Check::Active);
            member.endpoint.clone()
        };
        endpoint.handle(request).await
    }

    /// Ends the gateways of tokens that were revoked, or have long been idle. It never returns.
    pub(super) async fn keep_checking(self: Arc<Self>) {
        loop {
            tokio::time::sleep(RECHECK).await;
            lock(&self.members).retain(|_, member| member.last_request.elapsed() < LONGEST_IDLE);
            let tokens: Vec<String> = lock(&self.members).keys().cloned().collect();
            for token in tokens {
                self.check(&token).await;
            }
        }
    }

    /// A token that is refused loses its gateway.
    async fn check(&self, token: &str) -> (Client, Check) {
        let known = lock(&self.members).get(token).map(|member| member.gateway.client.clone());
        let new = || Client::new(self.server.clone(), Some(Secret::from(token)));
        let client = known.unwrap_or_else(new);
        let asking = client.clone();
        let check = match tokio::task::spawn_blocking(move || asking.whoami_soon()).await {
            Ok(Ok(Identity::Agent { paused: false, .. })) => Check::Active,
            Ok(Ok(Identity::Agent { .. })) => Check::Paused,
            Ok(Ok(_)) => Check::Refused,
            Ok(Err(error)) if matches!(error.status(), Some(401 | 403)) => Check::Refused,
            _ => Check::Unanswered,
        };
        if check == Check::Refused {
            lock(&self.members).remove(token);
        }
        (client, check)
    }
}

/// Takes it out of the request, so that nothing further on can pass it along.
fn take_token(headers: &mut HeaderMap) -> Option<String> {
    let value = headers.remove(AUTHORIZATION)?;
    let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
    let token = token.trim();
    let is_agents = scheme.eq_ignore_ascii_case("bearer") && token.starts_with(AGENT_TOKEN_PREFIX);
    is_agents.then(|| token.to_owned())
}

fn unauthorized() -> Response {
    let advice = "Send a valid Countersign agent's token, as `Authorization: Bearer csa_...`.";
    (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], advice).into_response()
}

fn unavailable() -> Response {
    let fault = "The Countersign server cannot be reached to check the token.";
    (StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "1")], fault).into_response()
}
