//! The config file.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
    fs,
    net::{SocketAddr, ToSocketAddrs},
    num::NonZeroU32,
    path::Path,
    str::FromStr,
    time::Duration,
};

use serde::{Deserialize, Deserializer, de::Error as _};
use service::{
    OidcConfig, ServiceConfig,
    checks::{ChecksConfig, EvaluatorConfig, ProgramConfig},
    streams::StreamConfig,
    webhooks::{SlackConfig, WebhookConfig},
};
use url::Url;

use crate::telemetry::logs::LogConfig;

const DEFAULT_DATABASE: &str = "sqlite://countersign.db";

/// It has no `Debug`, since the database's URL may hold a password.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    #[serde(deserialize_with = "parsed")]
    pub(crate) listen: Option<ListenAddress>,
    pub(crate) database: Option<String>,
    #[serde(deserialize_with = "parsed")]
    pub(crate) public_url: Option<Origin>,
    /// How many proxies in front of the server add to `X-Forwarded-For`.
    pub(crate) proxy_hops: u8,
    baseline: Option<String>,
    default_profile: Option<String>,
    enforce_new_agents: Option<bool>,
    #[serde(deserialize_with = "duration")]
    retention: Option<Duration>,
    keep_content: Option<bool>,
    keep_result_bytes: Option<usize>,
    streams: Vec<StreamConfig>,
    pub(crate) limits: Limits,
    pub(crate) log: LogConfig,
    pub(crate) traces: TracesConfig,
    oidc: Option<OidcConfig>,
    programs: BTreeMap<String, ProgramConfig>,
    evaluators: BTreeMap<String, EvaluatorConfig>,
    webhooks: Vec<WebhookConfig>,
    slack: Option<SlackConfig>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub(crate) connections: Option<NonZeroU32>,
    #[serde(deserialize_with = "duration")]
    pub(crate) client_timeout: Option<Duration>,
    decisions: Option<NonZeroU32>,
    decisions_per_agent: Option<NonZeroU32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TracesConfig {
    #[serde(deserialize_with = "parsed")]
    pub(crate) collector: Option<HttpUrl>,
}

impl Config {
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let name = path.display();
        let bytes = fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        let text = policy::text::decode(&bytes).map_err(|error| format!("{name}: {error}"))?;
        toml::from_str(&text).map_err(|error| format!("{name}, {}", describe(&text, &error)))
    }

    pub(crate) fn database(&self) -> &str {
        self.database.as_deref().unwrap_or(DEFAULT_DATABASE)
    }

    pub(crate) fn settings(&self, public_url: &Origin) -> Result<ServiceConfig, String> {
        self.oidc.as_ref().map(OidcConfig::check).transpose()?;
        let mut settings = ServiceConfig::new(self.database());
        settings.public_url = public_url.to_string();
        settings.baseline = self.baseline.clone();
        if let Some(profile) = &self.default_profile {
            settings.default_profile = profile.clone();
        }
        if let Some(limit) = self.limits.decisions {
            settings.max_in_flight = limit.get();
        }
        if let Some(limit) = self.limits.decisions_per_agent {
            settings.max_in_flight_per_agent = limit.get();
        }
        settings.retention = self.retention;
        settings.enforce_new_agents =
            self.enforce_new_agents.unwrap_or(settings.enforce_new_agents);
        settings.keep_content = self.keep_content.unwrap_or(settings.keep_content);
        settings.keep_result_bytes = self.keep_result_bytes.unwrap_or(settings.keep_result_bytes);
        settings.streams = self.streams.clone();
        settings.oidc = self.oidc.clone();
        settings.checks =
            ChecksConfig { programs: self.programs.clone(), evaluators: self.evaluators.clone() };
        settings.webhooks = self.webhooks.clone();
        settings.slack = self.slack.clone();
        Ok(settings)
    }
}

/// Names the line and its key. The library would quote the whole line, with any secret in it.
fn describe(text: &str, error: &toml::de::Error) -> String {
    let start = error.span().map_or(0, |span| span.start);
    let before = text.get(..start).unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    let on_line = before.rsplit('\n').next().unwrap_or_default();
    let key = on_line.split_once('=').map(|(key, _)| format!("`{}`: ", key.trim()));
    let message = error.message().trim();
    let hint = nearest(message).map(|name| format!("; did you mean `{name}`?"));
    format!("line {line}: {}{message}{}", key.unwrap_or_default(), hint.unwrap_or_default())
}

/// The best of the choices in serde's "unknown field `a`, expected one of `b`, `c`".
fn nearest(message: &str) -> Option<&str> {
    let mut quoted = message.strip_prefix("unknown ")?.split('`').skip(1).step_by(2);
    let unknown = quoted.next()?;
    let scored = quoted.map(|name| (strsim::jaro_winkler(unknown, name), name));
    scored
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(D::Error::custom)
}

/// The unit is required: `retention = "90"`, taken as seconds, would empty the log.
fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let text = value.as_str().filter(|text| text.ends_with(char::is_alphabetic));
    match text.and_then(policy::profile::parse_duration) {
        Some(duration) if !duration.is_zero() => Ok(Some(duration)),
        _ => Err(D::Error::custom(
            "write a time above zero with its unit, such as \"30s\" or \"90d\"",
        )),
    }
}

/// `HOST:PORT`, resolved.
#[derive(Clone, Copy)]
pub(crate) struct ListenAddress(pub(crate) SocketAddr);

impl FromStr for ListenAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // IPv4 first, since that is what `localhost` means to every client.
        let address = text.to_socket_addrs().ok().and_then(Iterator::min);
        let mistake = || format!("`{text}` is not an address and port, such as 127.0.0.1:3000");
        address.map(Self).ok_or_else(mistake)
    }
}

/// An `http` or `https` address.
#[derive(Clone)]
pub(crate) struct HttpUrl(pub(crate) Url);

impl FromStr for HttpUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Self).ok_or("write an address that starts with https:// or http://")
    }
}

/// A scheme, host and port, spelt as browsers spell it in `Origin`.
#[derive(Clone)]
pub(crate) struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let HttpUrl(url) = text.parse()?;
        let origin = url.origin().ascii_serialization();
        if url.as_str().strip_suffix('/') != Some(&origin) {
            return Err("the console needs a host of its own, with no path, query or user name");
        }
        Ok(Self(origin))
    }
}

impl From<SocketAddr> for Origin {
    fn from(address: SocketAddr) -> Self {
        if address.ip().is_unspecified() {
            Self(format!("http://localhost:{}", address.port()))
        } else {
            Self(format!("http://{address}"))
        }
    }
}

impl Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
