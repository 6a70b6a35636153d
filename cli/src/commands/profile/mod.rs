//! `countersign profile pull` and `push`: profiles kept in git.

mod pull;
mod push;
mod review;

use std::process::ExitCode;

use crate::{
    client::Client,
    config::{self, Config, TOKEN_VARIABLE},
    error::{Error, Result},
};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write the server's profiles to files
    Pull(pull::Args),
    /// Publish profile files as one change, or review what that would change
    Push(push::Args),
}

pub(crate) fn run(command: Command) -> Result<ExitCode> {
    // Never from the config file, where an agent could read it.
    let token = config::token_from_environment().ok_or_else(|| {
        Error::new(format!(
            "set {TOKEN_VARIABLE} to an admin's API token, or one that only publishes"
        ))
    })?;
    let client = Client::new(Config::load()?.server()?, Some(token));
    match command {
        Command::Pull(args) => pull::run(&client, args),
        Command::Push(args) => push::run(&client, args),
    }
}

/// The profile's route. An id is part of a route and of a file's name, so it must be plain.
fn route(id: &str) -> Result<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-@+".contains(c);
    if id.is_empty() || id.starts_with('.') || !id.chars().all(is_plain) {
        return Err(Error::new(format!(
            "`{id}` cannot be a profile's id: use letters, digits, `.`, `_` and `-`"
        )));
    }
    Ok(format!("/v1/profiles/{id}"))
}

/// Whether two texts differ in nothing but line endings, which git may change at a checkout.
fn is_same_text(one: &str, other: &str) -> bool {
    one.lines().eq(other.lines())
}
