//! The `[[streams]]` sections of the config file.

use std::{collections::BTreeMap, fmt};

use hmac::Hmac;
use reqwest::{
    Client, Url,
    header::{HeaderMap, HeaderName, HeaderValue},
};
use serde::Deserialize;
use sha2::Sha256;

use super::delivery::TIMEOUT;
use crate::{
    outbound,
    webhooks::config::{setting, signer},
};

/// An address that is sent every entry of the log.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StreamConfig {
    pub(super) name: String,
    format: Format,
    url: Option<String>,
    url_env: Option<String>,
    secret: Option<String>,
    secret_env: Option<String>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    #[serde(default)]
    headers_env: BTreeMap<String, String>,
}

/// Leaves out all that may be secret.
impl fmt::Debug for StreamConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamConfig").field("name", &self.name).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Otlp,
    Webhook,
}

/// A checked config, with its secrets read.
pub(super) struct Stream {
    pub(super) name: String,
    pub(super) format: Format,
    pub(super) url: Url,
    pub(super) signer: Option<Hmac<Sha256>>,
    pub(super) client: Client,
}

impl StreamConfig {
    pub(super) fn resolve(self) -> Result<Stream, String> {
        let url = setting("url", self.url, self.url_env)?.ok_or("needs a `url` or a `url_env`")?;
        let mut url = outbound::http_url(&url).map_err(|fault| format!("its URL {fault}"))?;
        if self.format == Format::Otlp && url.path() == "/" {
            url.set_path("/v1/logs");
        }
        let mut given = self.headers;
        for (name, variable) in self.headers_env {
            let value = outbound::secret_from_env(&variable)
                .ok_or_else(|| format!("the variable for the header `{name}` is not set"))?;
            given.insert(name, value);
        }
        let mut headers = HeaderMap::new();
        for (name, value) in given {
            let header = HeaderName::try_from(&name).ok().zip(HeaderValue::try_from(value).ok());
            let (name, mut value) =
                header.ok_or_else(|| format!("the header `{name}` is not valid in HTTP"))?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        let client = outbound::client_builder().timeout(TIMEOUT).default_headers(headers).build();
        Ok(Stream {
            name: self.name,
            format: self.format,
            url,
            signer: setting("secret", self.secret, self.secret_env)?.map(signer).transpose()?,
            client: client.map_err(|error| error.to_string())?,
        })
    }
}
