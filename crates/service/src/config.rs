//! What the server's config tells the service.

use std::time::Duration;

use crate::{
    checks::ChecksConfig,
    oidc::OidcConfig,
    streams::StreamConfig,
    webhooks::{SlackConfig, WebhookConfig},
};

/// How to run a [`Service`](crate::Service). It has no `Debug`, since the URL may hold a password.
#[derive(Clone)]
#[non_exhaustive]
pub struct ServiceConfig {
    /// `sqlite://PATH` or `postgres://...`.
    pub database_url: String,
    /// Where people reach the console.
    pub public_url: String,
    /// The profile whose rules every agent gets.
    pub baseline: Option<String>,
    /// The profile that a new agent gets unless an admin names another.
    pub default_profile: String,
    /// Whether a new agent is enforced, or else only observed, unless an admin says which.
    pub enforce_new_agents: bool,
    /// How long log entries, settled approvals and idle sessions are kept; for ever when `None`.
    pub retention: Option<Duration>,
    /// Whether the log and settled approvals keep events' `content`: prompts, replies and results.
    pub keep_content: bool,
    /// About how much the log keeps of the text of a result that was not denied or asked about.
    pub keep_result_bytes: usize,
    /// Where the log is sent as it grows.
    pub streams: Vec<StreamConfig>,
    /// How many decisions may be under way before the server is unavailable. Waiting calls do not count.
    pub max_in_flight: u32,
    /// How many of them one agent may have before it is rate limited.
    pub max_in_flight_per_agent: u32,
    /// The programs and evaluators that profiles may name.
    pub checks: ChecksConfig,
    /// Who is told about approvals.
    pub webhooks: Vec<WebhookConfig>,
    /// The Slack app whose messages have buttons.
    pub slack: Option<SlackConfig>,
    /// The OpenID provider.
    pub oidc: Option<OidcConfig>,
}

impl ServiceConfig {
    /// The defaults, on this database.
    pub fn new(database_url: impl Into<String>) -> Self {
        Self {
            database_url: database_url.into(),
            public_url: "http://127.0.0.1:3000".to_owned(),
            baseline: None,
            default_profile: "coding".to_owned(),
            retention: None,
            enforce_new_agents: true,
            keep_content: true,
            keep_result_bytes: 128,
            streams: Vec::new(),
            max_in_flight: 16_384,
            max_in_flight_per_agent: 1_024,
            checks: ChecksConfig::default(),
            webhooks: Vec::new(),
            slack: None,
            oidc: None,
        }
    }
}
