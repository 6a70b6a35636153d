//! Gets a host an agent, and stores that agent's token and no stronger one.

use api::{Identity, IssuedAgent, NewAgent};

use crate::{
    client::{Client, ClientError},
    config::{self, Agent, Config},
    error::{Error, Result},
    machine_name::machine_name,
    output::say,
};

/// How many numbered names are tried when the usual one is taken.
const MAX_NAMESAKES: u32 = 50;

pub(super) fn ensure_agent(host: &str, name: Option<&str>, dry_run: bool) -> Result<()> {
    let config = Config::load()?;
    let stored = config.agents.get(host);
    let url = config.server().or_else(|error| stored.map(|agent| agent.url.clone()).ok_or(error));
    let url = match url {
        Err(error) if dry_run => return say(format!("Would stop, because {error}.")),
        url => url?,
    };
    let signed_in_here = config.url.as_ref() == Some(&url);
    let from_login =
        config.enrolment_token.clone().or(config.token.clone()).filter(|_| signed_in_here);
    let offered = config::token_from_environment().or(from_login);
    let identify =
        |token: &api::Secret| match Client::new(url.clone(), Some(token.clone())).whoami() {
            Err(error) if error.status() == Some(401) => Ok(None),
            identity => identity.map(Some),
        };
    let identity = offered.as_ref().map(identify).transpose()?.flatten();

    let is_handed_over = matches!(identity, Some(Identity::Agent { .. }));
    let earlier = stored.filter(|agent| agent.url == url);
    let reusable = earlier.filter(|agent| name.is_none_or(|name| name == agent.name));
    if let Some(agent) = reusable.filter(|_| !is_handed_over)
        && identify(&agent.token)?.is_some()
    {
        return say(format!("Using the agent {} on {url}", agent.name));
    }
    let (name, token) = match (identity, offered) {
        (Some(Identity::Agent { name: actual, .. }), Some(token)) => {
            if name.is_some_and(|name| name != actual) {
                return Err(Error::new(format!(
                    "the token is that of the agent {actual}; drop --name"
                )));
            }
            say(format!("Using the agent {actual} on {url}"))?;
            (actual, token)
        }
        (Some(Identity::Person { name: user, .. } | Identity::Enrolment { name: user }), token) => {
            // Under its own name, an agent whose token is refused comes back only if it was deleted.
            let name = name.or(reusable.map(|agent| agent.name.as_str()));
            let usual = default_name(&user, host);
            if dry_run {
                return say(format!(
                    "Would register the agent {} on {url}",
                    name.unwrap_or(&usual)
                ));
            }
            let client = Client::new(url.clone(), token);
            let new = NewAgent {
                name: name.map_or(usual, str::to_owned),
                origin: Some(origin(host)),
                replaces: earlier.map(|agent| agent.name.clone()),
                ..NewAgent::default()
            };
            let naming = match (reusable, name) {
                (Some(_), _) => Naming::Again(format!(
                    "its owner or an admin gets the command that connects it again at {url}/agents"
                )),
                (None, Some(_)) => Naming::Exact,
                (None, None) => Naming::AnyFree,
            };
            let Agent { name, token, .. } = register(&client, &new, naming)?;
            (name, token)
        }
        (_, offered) => {
            let problem =
                if offered.is_some() { "does not accept the token" } else { "needs a sign-in" };
            return Err(Error::new(format!("{url} {problem}: run `countersign login {url}`")));
        }
    };
    if dry_run {
        return Ok(());
    }
    Config::update(|config| drop(config.agents.insert(host.to_owned(), Agent { name, url, token })))
}

/// Which program and machine an agent is for.
pub(super) fn origin(host: &str) -> String {
    format!("{host} on {}", machine_name())
}

pub(super) fn default_name(user: &str, host: &str) -> String {
    let user = user.split('@').next().unwrap_or(user);
    let is_allowed = |c: &char| c.is_ascii_alphanumeric() || "._-".contains(*c);
    format!("{user}-{host}-{}", machine_name()).chars().filter(is_allowed).take(120).collect()
}

/// What becomes of a new agent whose name is taken.
pub(super) enum Naming {
    AnyFree,
    Exact,
    /// It was this machine's agent, whose token is refused. The text says how to get the new token.
    Again(String),
}

pub(super) fn register(client: &Client, new: &NewAgent, naming: Naming) -> Result<Agent> {
    let issued = match naming {
        Naming::AnyFree => post_as_free(client, new),
        _ => post(client, new),
    };
    let IssuedAgent { agent, token, .. } = match (issued, naming) {
        (Err(error), Naming::Again(advice)) if is_name_taken(&error) => {
            let name = &new.name;
            return Err(Error::new(format!(
                "the token of the agent {name} was replaced; {advice}"
            )));
        }
        (issued, _) => issued?,
    };
    let (url, profile) = (client.url().clone(), agent.profile.as_deref().unwrap_or("none"));
    say(format!("Registered the agent {} on {url}, with the profile {profile}", agent.name))?;
    Ok(Agent { name: agent.name, url, token })
}

fn post(client: &Client, new: &NewAgent) -> Result<IssuedAgent, ClientError> {
    client.post("/v1/agents", new)
}

/// An enrolment token cannot take over an existing agent, so a namesake gets a number.
fn post_as_free(client: &Client, usual: &NewAgent) -> Result<IssuedAgent, ClientError> {
    let mut result = post(client, usual);
    for number in 2..=MAX_NAMESAKES {
        if !result.as_ref().is_err_and(is_name_taken) {
            break;
        }
        let name = format!("{}-{number}", usual.name);
        result = post(client, &NewAgent { name, ..usual.clone() });
    }
    result
}

fn is_name_taken(error: &ClientError) -> bool {
    matches!(error, ClientError::Refused(problem) if problem.code == "agent_exists")
}
