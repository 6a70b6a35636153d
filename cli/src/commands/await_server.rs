//! `countersign await-server HOST`, which a hook starts in the background when an outage begins.

use std::{path::PathBuf, process::ExitCode};

use crate::{
    config::{Config, managed},
    error::Result,
    hook,
    offline::Offline,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The host whose agent it is
    host: String,
    /// The machine-wide config that the hook obeys
    #[arg(long, value_name = "FILE")]
    managed: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    args.managed.as_deref().map_or(Ok(()), managed::obey)?;
    let config = Config::load()?;
    let client = config.agent_client(&args.host)?;
    Offline::of(&client, &config)?.await_server(|| hook::report_kept_answers(&client))?;
    Ok(ExitCode::SUCCESS)
}
