//! `user`.

use std::io::{IsTerminal, Read, Write, stdin, stdout};

use api::{Erasure, NewApiToken, NewUser, Role, Secret, UserChange};
use clap::{Args, Subcommand};
use service::{Caller::Operator, Service};

use super::{CommandResult, Installation};

/// More than the longest password, in any encoding.
const MAX_INPUT_BYTES: u64 = 16 << 10;

#[derive(Subcommand)]
pub(crate) enum UserCommand {
    /// Make an account, and the database if it is missing; reads the password from standard input
    Add(Add),
    /// List the accounts
    List(List),
    /// Replace a lost password and end the person's sessions; reads it from standard input
    #[command(alias = "passwd")]
    ResetPassword(Named),
    /// Print a new API token for an account
    Token(Named),
    /// End a person's sessions and tokens, and pause their agents
    Disable(Named),
    /// Let a disabled person sign in again
    Enable(Named),
    /// Delete a person's account and agents, and take their payloads and name out of the log
    Erase(Erase),
}

#[derive(Args)]
pub(crate) struct Add {
    /// The name to sign in with
    name: String,
    /// admin, reviewer, viewer or member
    #[arg(long)]
    role: Role,
    /// A group to join; may be repeated
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<String>,
    /// Also make an API token, and print it as the last line
    #[arg(long)]
    print_token: bool,
    /// Set no password, for an account that only uses tokens
    #[arg(long)]
    no_password: bool,
    #[command(flatten)]
    installation: Installation,
}

#[derive(Args)]
pub(crate) struct List {
    #[command(flatten)]
    installation: Installation,
}

#[derive(Args)]
pub(crate) struct Named {
    /// The account's name
    name: String,
    #[command(flatten)]
    installation: Installation,
}

#[derive(Args)]
pub(crate) struct Erase {
    /// Confirm it; an erasure cannot be undone
    #[arg(long, required = true)]
    yes: bool,
    #[command(flatten)]
    user: Named,
}

impl UserCommand {
    pub(super) async fn run(self) -> CommandResult {
        let disabled = |disabled| UserChange { disabled: Some(disabled), ..UserChange::default() };
        match self {
            Self::Add(add) => add.run().await,
            Self::List(list) => list.installation.open_and(print_users).await,
            Self::ResetPassword(user) => {
                let change =
                    UserChange { password: Some(read_password()?), ..UserChange::default() };
                user.update(change, "has a new password").await
            }
            Self::Token(Named { name, installation }) => {
                installation.open_and(async |service| print_token(service, &name).await).await
            }
            Self::Disable(user) => user.update(disabled(true), "is disabled").await,
            Self::Enable(user) => user.update(disabled(false), "is enabled").await,
            Self::Erase(Erase { user: Named { name, installation }, .. }) => {
                installation.open_and(async |service| erase(service, &name).await).await
            }
        }
    }
}

impl Add {
    async fn run(self) -> CommandResult {
        let password = if self.no_password { None } else { Some(read_password()?) };
        let new = NewUser { name: self.name, role: self.role, groups: self.groups, password };
        let add = async |service: &Service| {
            let user = service.create_user(&Operator, new).await?;
            eprintln!("Added {} as {}.", user.name, user.role);
            if !user.has_password && !self.print_token {
                eprintln!("They cannot sign in until `user reset-password` gives them a password.");
            }
            if self.print_token { print_token(service, &user.name).await } else { Ok(()) }
        };
        self.installation.create_and(add).await
    }
}

impl Named {
    async fn update(self, change: UserChange, state: &str) -> CommandResult {
        let update = async |service: &Service| {
            Ok(service.update_user(&Operator, &self.name, change).await?)
        };
        eprintln!("{} {state}.", self.installation.open_and(update).await?.name);
        Ok(())
    }
}

async fn erase(service: &Service, name: &str) -> CommandResult {
    let Erasure { pseudonym, entries, agents } = service.erase_person(&Operator, name).await?;
    Ok(writeln!(
        stdout(),
        "Now {pseudonym}. Log entries changed: {entries}. Agents deleted: {agents}."
    )?)
}

async fn print_users(service: &Service) -> CommandResult {
    for user in service.list_users(&Operator).await? {
        let state = if user.disabled { "disabled" } else { "enabled" };
        writeln!(stdout(), "{}\t{}\t{state}\t{}", user.name, user.role, user.groups.join(","))?;
    }
    Ok(())
}

async fn print_token(service: &Service, name: &str) -> CommandResult {
    let user = service.get_user(&Operator, name).await?;
    let new = NewApiToken { name: "command line".to_owned(), ..NewApiToken::default() };
    let issued = service.create_token_for(&Operator, &user.name, new).await?;
    Ok(writeln!(stdout(), "{}", issued.token.expose())?)
}

fn read_password() -> CommandResult<Secret> {
    if stdin().is_terminal() {
        let password = rpassword::prompt_password("Password: ")?;
        if password != rpassword::prompt_password("Once more: ")? {
            return Err("the two passwords differ".into());
        }
        return Ok(password.into());
    }
    let mut input = Vec::new();
    stdin().take(MAX_INPUT_BYTES).read_to_end(&mut input)?;
    let text = policy::text::decode(&input).map_err(|_| "the password is not UTF-8")?;
    let password = text.lines().next().ok_or("give the password on standard input")?;
    Ok(password.into())
}
