//! `~/.config/countersign/config.toml`: the server, and this machine's tokens.
//!
//! Code that an agent runs can read it, so it holds only tokens that can decide or enrol.

pub(crate) mod managed;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use api::Secret;
use machine::Store;
use serde::{Deserialize, Serialize};

use crate::{
    client::{Client, Relay, ServerUrl},
    error::{Context, Error, Result},
    files::{self, Privacy},
};

pub(crate) const URL_VARIABLE: &str = "COUNTERSIGN_URL";
pub(crate) const TOKEN_VARIABLE: &str = "COUNTERSIGN_TOKEN";
/// How people's API tokens start. One may be in the environment for `profile push`.
const PERSONAL_TOKEN_PREFIX: &str = "csu_";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    /// The server that `login` signed in to.
    pub(crate) url: Option<ServerUrl>,
    /// From `login`. It registers agents, and can do nothing else.
    pub(crate) enrolment_token: Option<Secret>,
    /// An agent's token for every host that has none of its own.
    pub(crate) token: Option<Secret>,
    pub(crate) on_unreachable: Option<OnUnreachable>,
    /// The limits of the store of copies for undo.
    pub(crate) undo_max_mib: Option<u32>,
    pub(crate) undo_max_days: Option<u16>,
    /// Only in the machine-wide file that `install` writes.
    pub(crate) managed: Option<managed::Managed>,
    /// Whether hooks may keep a connection to a distant server open. By default, only unmanaged ones do.
    pub(crate) relay: Option<bool>,
    /// The limit of the log that an agent keeps in an outage.
    pub(crate) spool_max_mib: Option<u32>,
    /// By host, or `mcp` for the gateway.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) agents: BTreeMap<String, Agent>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Agent {
    pub(crate) name: String,
    pub(crate) url: ServerUrl,
    pub(crate) token: Secret,
}

/// What a hook does when the server cannot be reached, and it has no copy of the profile to use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OnUnreachable {
    /// Deny the call
    #[default]
    Deny,
    /// Leave it to the host's own prompts, if the agent's profile allows that
    Host,
}

/// The folder of the config file and of the hooks' state. It is in one place on every machine, so
/// that one rule can keep agents out of it.
pub(crate) fn folder() -> Result<PathBuf> {
    Ok(files::home()?.join(".config/countersign"))
}

/// Where hooks keep their copies of profiles, and their logs of outages.
pub(crate) fn offline_folder() -> Result<PathBuf> {
    Ok(folder()?.join("state/offline"))
}

pub(crate) fn path() -> Result<PathBuf> {
    Ok(folder()?.join("config.toml"))
}

pub(crate) fn relay(url: &ServerUrl) -> Result<Relay> {
    Ok(Relay::new(&folder()?.join("state/relays"), url))
}

fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

pub(crate) fn url_from_environment() -> Result<Option<ServerUrl>> {
    variable(URL_VARIABLE).map(|url| url.parse().context(URL_VARIABLE)).transpose()
}

pub(crate) fn token_from_environment() -> Option<Secret> {
    variable(TOKEN_VARIABLE).map(Secret::from)
}

impl Config {
    /// The user's config; in a managed hook, the machine's.
    pub(crate) fn load() -> Result<Self> {
        managed::in_force().map_or_else(|| Self::read(&path()?), |config| Ok(config.clone()))
    }

    /// A file that is missing is an empty one.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = files::read_text_if_present(path)?.unwrap_or_default();
        toml::from_str(&text)
            .map_err(|error| files::mistake(path, &text, error.span(), error.message()))
    }

    /// Changes the file, without losing what another `countersign` writes at the same time.
    pub(crate) fn update(change: impl FnOnce(&mut Self)) -> Result<()> {
        let _lock = files::lock(&folder()?.join("config.lock"))?;
        let mut config = Self::load()?;
        change(&mut config);
        let text = toml::to_string(&config).context("cannot write the config")?;
        files::write(&path()?, &text, Privacy::Private)
    }

    /// Where the hook saves what a call would lose.
    pub(crate) fn store(&self) -> Result<Store> {
        let usual = Store::at(folder()?.join("state/undo"));
        let days = |days: u16| Duration::from_hours(24 * u64::from(days));
        Ok(Store {
            max_bytes: self.undo_max_mib.map_or(usual.max_bytes, |mib| u64::from(mib) << 20),
            max_age: self.undo_max_days.map_or(usual.max_age, days),
            also_guarded: vec![offline_folder()?],
            ..usual
        })
    }

    /// The server that the environment names, else the one signed in to.
    pub(crate) fn server(&self) -> Result<ServerUrl> {
        url_from_environment()?.or_else(|| self.url.clone()).ok_or_else(|| {
            Error::new(format!(
                "no server is set: run `countersign login URL`, or set {URL_VARIABLE}"
            ))
        })
    }

    /// Like [`Self::agent_client`], for a process that ends too soon to reuse a connection.
    pub(crate) fn hook_client(&self, host: &str) -> Result<Client> {
        let client = self.agent_client(host)?;
        let relay = relay(client.url())?;
        // A user can put a process of their own at the relay's socket.
        let is_used = self.relay.unwrap_or(self.managed.is_none());
        Ok(if is_used { client.through(relay) } else { client })
    }

    /// A client for the agent of `host`: the environment's if it has one, else the stored one.
    pub(crate) fn agent_client(&self, host: &str) -> Result<Client> {
        if self.managed.is_some() {
            let agent = self.agents.get(host).ok_or_else(|| {
                Error::new(format!("this machine has no agent for {host}: {}", managed::ADVICE))
            })?;
            return Ok(Client::new(agent.url.clone(), Some(agent.token.clone())));
        }
        let stored = match self.agents.get(host) {
            Some(agent) => Some((&agent.url, &agent.token)),
            None => self.url.as_ref().zip(self.token.as_ref()),
        };
        let url = url_from_environment()?.or_else(|| stored.map(|(url, _)| url.clone()));
        let token = token_from_environment()
            .filter(|token| stored.is_none() || !token.expose().starts_with(PERSONAL_TOKEN_PREFIX));
        match (url.or_else(|| self.url.clone()), token, stored) {
            (Some(url), Some(token), _) => Ok(Client::new(url, Some(token))),
            // A stored token goes only to the server that issued it.
            (Some(url), None, Some((issuer, token))) if url == *issuer => {
                Ok(Client::new(url, Some(token.clone())))
            }
            (Some(url), None, Some((issuer, _))) => Err(Error::new(format!(
                "{URL_VARIABLE} is {url}, but the stored token is for {issuer}: \
                 unset it, or set {TOKEN_VARIABLE} too"
            ))),
            _ => Err(Error::new(format!(
                "no agent is set up: run `countersign connect {host}`, \
                 or set {URL_VARIABLE} and {TOKEN_VARIABLE}"
            ))),
        }
    }
}
