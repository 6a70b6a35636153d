//! The `countersign` program: host hooks, the MCP gateway and offline tools.

mod background;
mod browser;
mod client;
mod commands;
mod config;
mod connect;
mod error;
mod events;
mod files;
mod hook;
mod id;
mod local;
mod machine_name;
mod mcp;
mod offline;
mod output;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{
    client::{RELAY_COMMAND, ServerUrl},
    error::{Context, Error, Result},
    output::{say, warn},
};

/// Decides what AI agents may do: connects them to a Countersign server, and works on profiles.
#[derive(Parser)]
#[command(name = "countersign", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show what a profile would have made of the calls in your agents' transcripts
    History(commands::history::Args),
    /// Sign this machine in to a server, by confirming in the browser
    Login(commands::login::Args),
    /// Revoke and forget the token that `login` stored
    Logout,
    /// Register an agent and install the hook in its host's settings
    Connect(connect::Args),
    /// Enrol this machine, and put the hook in the hosts' managed settings, which users cannot edit
    Install(connect::install::Args),
    /// Say what is wrong with this machine's set-up
    Doctor,
    /// Bring back the work that an allowed call deleted or overwrote
    Undo(commands::undo::Args),
    /// Answer one hook call of a host: its payload on stdin, the answer on stdout
    Hook(hook::Args),
    /// Keep a connection to a distant server open for the hooks, which start this themselves
    #[command(name = RELAY_COMMAND, hide = true)]
    Relay { url: ServerUrl },
    /// Wait for the server's return, and upload what the hook judged meanwhile
    #[command(name = offline::AWAIT_SERVER, hide = true)]
    AwaitServer(commands::await_server::Args),
    /// Stand in front of an MCP server and judge its tools, resources and prompts
    Mcp(Box<mcp::Args>),
    /// Judge JSON events from stdin against a profile file, one verdict a line
    Eval(commands::eval::Args),
    /// Validate profile files, run their tests, and warn of likely mistakes
    Check(commands::check::Args),
    /// Find events on which two profile files differ
    Diff(commands::diff::Args),
    /// Keep the server's profiles in files, with an admin's token in COUNTERSIGN_TOKEN
    #[command(subcommand)]
    Profile(commands::profile::Command),
    /// Print the JSON Schema of a profile, for editors
    Schema,
    /// Turn a host's permission file into a profile
    Import(commands::import::Args),
    /// Print a completion script for a shell
    Completions(commands::completions::Args),
}

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => return hook::refuse_arguments(&error).unwrap_or_else(|| error.exit()),
    };
    match run(command) {
        Ok(code) => code,
        Err(Error::OutputClosed) => ExitCode::FAILURE,
        Err(error) => {
            warn(format_args!("countersign: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::History(args) => commands::history::run(args),
        Command::Login(args) => commands::login::run(args),
        Command::Logout => commands::login::log_out(),
        Command::Connect(args) => connect::run(args),
        Command::Install(args) => connect::install::run(args),
        Command::Doctor => commands::doctor::run(),
        Command::Undo(args) => commands::undo::run(args),
        Command::Hook(args) => Ok(hook::run(args)),
        Command::Relay { url } => {
            config::relay(&url)?.run(url).context("the relay").map(|()| ExitCode::SUCCESS)
        }
        Command::AwaitServer(args) => commands::await_server::run(args),
        Command::Mcp(args) => mcp::run(*args),
        Command::Eval(args) => commands::eval::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Diff(args) => commands::diff::run(args),
        Command::Profile(command) => commands::profile::run(command),
        Command::Schema => {
            say(format_args!("{:#}", policy::schema::profile_schema())).map(|()| ExitCode::SUCCESS)
        }
        Command::Import(args) => commands::import::run(args),
        Command::Completions(args) => commands::completions::run(args, Cli::command()),
    }
}
