//! The `[[webhooks]]` sections of the config file.

use std::{fmt, sync::Arc, time::Duration};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit as _, Mac as _};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::{routing::Route, slack::app::SlackApp};
use crate::outbound;

/// The shortest key that Standard Webhooks permits.
const MIN_KEY_BYTES: usize = 24;

/// An address that is told about approvals.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebhookConfig {
    pub(super) name: String,
    url: Option<String>,
    url_env: Option<String>,
    secret: Option<String>,
    secret_env: Option<String>,
    format: Option<Format>,
    events: Option<Vec<Topic>>,
    channel: Option<String>,
    groups: Option<Vec<String>>,
    agents: Option<Vec<String>>,
    profiles: Option<Vec<String>>,
    remind_every: Option<String>,
}

/// Leaves out the secret, and the URL, which for Slack is one.
impl fmt::Debug for WebhookConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebhookConfig").field("name", &self.name).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Json,
    Slack,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Topic {
    #[serde(rename = "approval.created")]
    Created,
    #[serde(rename = "approval.settled")]
    Settled,
    #[serde(rename = "approval.reminder")]
    Reminder,
    #[serde(rename = "approval.escalated")]
    Escalated,
}

pub(super) enum Destination {
    Url(Url),
    /// The Slack app posts there.
    Channel {
        app: Arc<SlackApp>,
        channel: String,
    },
}

/// A checked config, with its secrets read.
pub(super) struct Webhook {
    pub(super) name: String,
    pub(super) destination: Destination,
    pub(super) route: Route,
    pub(super) remind_every: Option<Duration>,
    pub(super) format: Format,
    pub(super) topics: Vec<Topic>,
    signer: Option<Hmac<Sha256>>,
}

impl WebhookConfig {
    pub(super) fn resolve(self, slack: Option<&Arc<SlackApp>>) -> Result<Webhook, String> {
        let usual = if self.channel.is_some() { Format::Slack } else { Format::Json };
        let format = self.format.unwrap_or(usual);
        let destination = match (setting("url", self.url, self.url_env)?, self.channel) {
            (None, None) => return Err("needs a `url`, a `url_env` or a `channel`".to_owned()),
            (Some(url), None) => Destination::Url(
                outbound::http_url(&url).map_err(|fault| format!("its URL {fault}"))?,
            ),
            (None, Some(channel)) if format == Format::Slack && self.events.is_none() => {
                let app = slack.ok_or("a `channel` needs the section `[slack]`")?.clone();
                Destination::Channel { app, channel }
            }
            (_, Some(_)) => {
                return Err("a `channel` goes with no URL, `events` or other `format`".to_owned());
            }
        };
        let signer = setting("secret", self.secret, self.secret_env)?.map(signer).transpose()?;
        if signer.is_none() && format == Format::Json {
            return Err("needs a `secret` or a `secret_env` to sign with".to_owned());
        }
        let topics = self.events.unwrap_or_else(|| match format {
            Format::Json => vec![Topic::Created, Topic::Reminder, Topic::Escalated, Topic::Settled],
            Format::Slack => vec![Topic::Created, Topic::Reminder, Topic::Escalated],
        });
        let remind_every = self.remind_every.as_deref().map(interval).transpose()?;
        if remind_every.is_some() && !topics.contains(&Topic::Reminder) {
            return Err("`remind_every` needs `approval.reminder` among its `events`".to_owned());
        }
        let route = Route { groups: self.groups, agents: self.agents, profiles: self.profiles };
        route.check()?;
        Ok(Webhook { name: self.name, destination, route, remind_every, format, topics, signer })
    }
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    let every = policy::profile::parse_duration(text).filter(|every| every.as_secs() > 0);
    every.ok_or("`remind_every` must be a second or more, such as \"5m\"")
}

impl Webhook {
    /// The `webhook-signature` header.
    pub(super) fn signature(&self, id: &str, timestamp: i64, body: &str) -> Option<String> {
        Some(signature(self.signer.as_ref()?, id, timestamp, body))
    }
}

pub(crate) fn signature(signer: &Hmac<Sha256>, id: &str, timestamp: i64, body: &str) -> String {
    let signed = signer.clone().chain_update(format!("{id}.{timestamp}.{body}"));
    format!("v1,{}", BASE64_STANDARD.encode(signed.finalize().into_bytes()))
}

/// A value that is written in the file, or else named there and kept in the environment.
pub(crate) fn setting(
    key: &str,
    value: Option<String>,
    variable: Option<String>,
) -> Result<Option<String>, String> {
    match (value, variable) {
        (Some(_), Some(_)) => Err(format!("has both `{key}` and `{key}_env`")),
        (None, Some(variable)) => outbound::secret_from_env(&variable)
            .map(Some)
            .ok_or_else(|| format!("the variable that `{key}_env` names is not set")),
        (value, None) => Ok(value),
    }
}

pub(crate) fn signer(secret: String) -> Result<Hmac<Sha256>, String> {
    let key = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap_or(&secret)).ok();
    let key = key.filter(|key| key.len() >= MIN_KEY_BYTES);
    key.and_then(|key| Hmac::new_from_slice(&key).ok()).ok_or_else(|| {
        format!(
            "its secret must be `whsec_` and at least {MIN_KEY_BYTES} bytes in base64; \
             `openssl rand -base64 32` makes some"
        )
    })
}
