//! `countersign login URL` and `countersign logout`

use std::{io::IsTerminal, process::ExitCode, thread, time::Duration};

use api::{LoginClaim, LoginOutcome, NewLogin, Secret, StartedLogin};

use crate::{
    browser,
    client::{Client, Request, ServerUrl},
    config::Config,
    error::{Error, Result},
    machine_name::machine_name,
    output::{printable, say, warn},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The server's address [default: COUNTERSIGN_URL, or the last one]
    url: Option<ServerUrl>,
    /// Only print the link
    #[arg(long)]
    no_browser: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let previous = Config::load()?;
    let url = args.url.map_or_else(|| previous.server(), Ok)?;
    if !url.is_https() && !url.is_loopback() {
        warn(format!("warning: {url} is not https, so tokens and calls travel unencrypted"));
    }
    let client = Client::new(url.clone(), None);
    let login: StartedLogin = client.post("/v1/logins", &NewLogin { device: machine_name() })?;
    say(format!("Open this link, and confirm the code {}:", printable(&login.code)))?;
    say(format!("\n    {}\n", printable(&login.url)))?;
    if !args.no_browser && std::io::stdout().is_terminal() {
        browser::open(&login.url);
    }
    let (user, token) = claim(&client, login)?;
    Config::update(|config| {
        if config.url.as_ref() != Some(&url) {
            config.token = None;
        }
        config.url = Some(url.clone());
        config.enrolment_token = Some(token);
    })?;
    // The token that this one replaces would otherwise stay valid, unused.
    let _ = revoke(&previous);
    say(format!("Signed in to {url} as {}.", printable(&user)))?;
    say(
        "Next: countersign connect claude-code (`countersign connect --help` lists the other hosts)",
    )?;
    Ok(ExitCode::SUCCESS)
}

fn claim(client: &Client, login: StartedLogin) -> Result<(String, Secret)> {
    let lapsed = || Error::new("nobody confirmed the login in time; run `countersign login` again");
    let claim = LoginClaim { secret: login.secret };
    loop {
        thread::sleep(Duration::from_secs(login.interval_seconds.max(1).into()));
        match client.post("/v1/logins/claim", &claim) {
            Ok(LoginOutcome::Confirmed { user, token }) => return Ok((user, token)),
            Ok(LoginOutcome::Pending) => {}
            Ok(_) => return Err(Error::new("the login was refused in the browser")),
            Err(error) if error.status() == Some(404) => return Err(lapsed()),
            Err(error) if error.is_passing() && jiff::Timestamp::now() < login.expires_at => {}
            Err(error) => return Err(error.into()),
        }
    }
}

pub(crate) fn log_out() -> Result<ExitCode> {
    let config = Config::load()?;
    if config.enrolment_token.is_none() {
        say("This machine is not signed in.")?;
        return Ok(ExitCode::SUCCESS);
    }
    revoke(&config)?;
    Config::update(|config| config.enrolment_token = None)?;
    say("Signed out. Agents that are already connected go on working.")?;
    Ok(ExitCode::SUCCESS)
}

fn revoke(config: &Config) -> Result<()> {
    let (Some(url), Some(token)) = (&config.url, &config.enrolment_token) else { return Ok(()) };
    let client = Client::new(url.clone(), Some(token.clone()));
    match client.send(&Request::new("DELETE", "/v1/tokens/current")) {
        Err(error) if error.status() != Some(401) => Err(error.into()),
        _ => Ok(()),
    }
}
