//! What `install` is given to get a machine's agents with.

use std::path::Path;

use api::{Identity, NewAgent, Secret, TokenKind};

use super::enrol::{self, Naming};
use crate::{
    client::{Client, ServerUrl},
    config::{self, Agent, TOKEN_VARIABLE},
    error::{Error, Result},
    files,
};

pub(super) enum Credential {
    EnrolmentKey(Client),
    /// An agent with the token that has replaced its earlier one.
    NewToken(Agent),
}

impl Credential {
    pub(super) fn read(url: &ServerUrl, file: Option<&Path>) -> Result<Self> {
        let token = match file {
            Some(file) => Some(Secret::from(files::read_text(file)?.trim())),
            None => config::token_from_environment(),
        };
        let is_one_word = |token: &Secret| {
            !token.expose().is_empty() && token.expose().chars().all(|c| c.is_ascii_graphic())
        };
        let token = token.filter(is_one_word).ok_or_else(|| {
            Error::new(format!(
                "put the enrolment key, and nothing else, in {TOKEN_VARIABLE} or --key-file"
            ))
        })?;
        let client = Client::new(url.clone(), Some(token.clone()));
        match client.whoami() {
            Ok(Identity::Limited { to: TokenKind::EnrolmentKey, .. }) => {
                Ok(Self::EnrolmentKey(client))
            }
            Ok(Identity::Agent { name, .. }) => {
                Ok(Self::NewToken(Agent { name, url: url.clone(), token }))
            }
            Ok(_) => Err(needs_key(url, "that token is not an enrolment key")),
            Err(error) if error.status() == Some(401) => {
                Err(needs_key(url, "the enrolment key is mistyped, revoked or expired"))
            }
            Err(error) => Err(error.into()),
        }
    }

    pub(super) fn is_for(&self, earlier: Option<&Agent>) -> bool {
        matches!((self, earlier), (Self::NewToken(new), Some(earlier)) if new.name == earlier.name)
    }

    /// `earlier` is the host's agent so far, whose token the server refuses.
    pub(super) fn agent_for(
        &self,
        user: &str,
        host: &str,
        earlier: Option<&Agent>,
    ) -> Result<Agent> {
        let client = match self {
            Self::EnrolmentKey(client) => client,
            Self::NewToken(agent) if self.is_for(earlier) => return Ok(agent.clone()),
            Self::NewToken(Agent { url, .. }) => {
                let fault =
                    format!("{host} needs an agent, and that token is not an enrolment key");
                return Err(needs_key(url, &fault));
            }
        };
        let earlier = earlier.map(|agent| agent.name.clone());
        let new = NewAgent {
            name: earlier.clone().unwrap_or_else(|| enrol::default_name(user, host)),
            owner: Some(user.to_owned()),
            origin: Some(enrol::origin(host)),
            replaces: earlier,
            ..NewAgent::default()
        };
        let naming = match new.replaces {
            Some(_) => Naming::Again("give its new one in place of the key".to_owned()),
            None => Naming::AnyFree,
        };
        enrol::register(client, &new, naming)
    }
}

fn needs_key(url: &ServerUrl, fault: &str) -> Error {
    Error::new(format!("{fault}; an admin makes one at {url}/account"))
}
