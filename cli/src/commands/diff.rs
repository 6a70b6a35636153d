//! `countersign diff OLD NEW`

use std::{path::PathBuf, process::ExitCode};

use analysis::{Diff, diff};
use serde_json::json;

use crate::{
    error::{Context, Result},
    local::Source,
    output::{printable, say},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The profile as it is
    old: PathBuf,
    /// The profile as it would be
    new: PathBuf,
    /// Print {"items": [{"event", "old", "new"}, ...]}
    #[arg(long)]
    json: bool,
    /// Exit with 1 if there is such a difference
    #[arg(long, value_name = "KIND")]
    fail_on: Option<FailOn>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    /// One where NEW is more lenient
    Loosening,
    /// Any at all
    Any,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let found = diff(&Source::read(&args.old)?.compile()?, &Source::read(&args.new)?.compile()?);
    if args.json {
        say(serde_json::to_string_pretty(&found).context("cannot print the differences")?)?;
    } else {
        show(&found)?;
    }
    let fails = match args.fail_on {
        Some(FailOn::Loosening) => found.loosens(),
        Some(FailOn::Any) => !found.items.is_empty(),
        None => false,
    };
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

pub(crate) fn show(found: &Diff) -> Result<()> {
    for item in &found.items {
        let rule = item.rule.as_ref().map(|rule| format!(" ({rule})")).unwrap_or_default();
        say(printable(&format!("{}: {}{rule}", item.direction.as_str(), item.summary)))?;
        let accepted = if item.steps_accepted { ", accepted if it asks" } else { "" };
        for step in &item.steps {
            say(format!("    after  {}{accepted}", json!(step)))?;
        }
        if !item.checks.is_empty() {
            say(format!("    checks {}", json!(item.checks)))?;
        }
        if let Some(agent) = &item.agent {
            say(format!("    agent  {}", json!(agent)))?;
        }
        if let Some(at) = &item.at {
            say(format!("    at     {at}"))?;
        }
        say(format!("    event  {}", json!(item.event)))?;
    }
    say(found.summary())
}
