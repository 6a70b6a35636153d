//! `countersign undo`

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use jiff::Timestamp;
use machine::{Call, Restoration, Saved};

use crate::{
    config::Config,
    error::{Context, Error, Result},
    output::{count, printable, say},
};

/// How many files are named before the question.
const MOST_SHOWN: usize = 40;
const LONGEST_CALL: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The saved call to undo [default: the latest in this project that changed something]
    id: Option<String>,
    /// Show the saved calls of this project
    #[arg(short, long, conflicts_with_all = ["id", "yes"])]
    list: bool,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let store = Config::load()?.store()?;
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    let project = machine::worktree_top(&here).unwrap_or(&here);
    let all = store.all();
    let own = all.iter().filter_map(|saved| Some((saved, saved.call().ok()?)));
    let own: Vec<_> = own.filter(|(_, call)| call.belongs_to(&here, project)).collect();
    if args.list {
        return list(&own, project);
    }
    let saved = match &args.id {
        Some(id) => all.iter().find(|saved| saved.id == *id).ok_or_else(|| {
            Error::new(format!(
                "no saved call has the id `{}`; see `countersign undo --list`",
                printable(id)
            ))
        })?,
        None => latest(&own, project)?,
    };
    let (call, restoration) =
        (saved.call().map_err(Error::new)?, Restoration::of(saved).map_err(Error::new)?);
    if restoration.is_empty() {
        say(format!("Everything is as it was before `{}`.", shortened(&call)))?;
        return Ok(ExitCode::SUCCESS);
    }
    show(saved, &call, &restoration, &here)?;
    if !args.yes && !confirm()? {
        say("Nothing was changed.")?;
        return Ok(ExitCode::FAILURE);
    }
    let overwritten = restoration
        .run(&store)
        .context("cannot restore everything; mend this, and run it again")?;
    say("Restored.")?;
    if let Some(Saved { id, .. }) = overwritten {
        say(format!("What was in the way is saved: `countersign undo {id}` brings it back."))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn nothing_saved(project: &Path) -> String {
    format!("No call is saved for {}.", printable(&project.to_string_lossy()))
}

fn list(calls: &[(&Saved, Call)], project: &Path) -> Result<ExitCode> {
    say(if calls.is_empty() {
        nothing_saved(project)
    } else {
        format!("{:<8}{:<16}{:<13}CALL", "ID", "WHEN", "SAVED")
    })?;
    for (saved, call) in calls {
        let undone = if saved.is_undone() { "  (undone)" } else { "" };
        say(format!(
            "{:<8}{:<16}{:<13}{}{undone}",
            saved.id,
            ago(saved.at),
            count(call.files, "file"),
            shortened(call)
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Running it again goes further back, and passes over a call that never ran.
fn latest<'s>(calls: &[(&'s Saved, Call)], project: &Path) -> Result<&'s Saved> {
    let open = calls.iter().filter(|(saved, call)| !saved.is_undone() && !call.is_by_undo);
    let mut changed =
        open.filter(|(saved, _)| !Restoration::of(saved).is_ok_and(|it| it.is_empty()));
    changed.next().map(|(saved, _)| *saved).ok_or_else(|| match calls {
        [] => Error::new(nothing_saved(project)),
        _ => Error::new(
            "there is nothing left to undo in this project; see `countersign undo --list`",
        ),
    })
}

fn show(saved: &Saved, call: &Call, restoration: &Restoration, here: &Path) -> Result<()> {
    say(format!("{}, {}: {}", saved.id, ago(saved.at), shortened(call)))?;
    let steps = restoration.steps().filter(|step| !step.is_folder || step.replaces);
    let staged = restoration.staged().map(|path| ("stage", PathBuf::from(path)));
    let steps: Vec<_> = steps
        .map(|it| (if it.replaces { "replace" } else { "restore" }, it.path.to_owned()))
        .chain(staged)
        .collect();
    for (verb, path) in steps.iter().take(MOST_SHOWN) {
        say(format!(
            "  {verb:<8} {}",
            printable(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
        ))?;
    }
    if steps.len() > MOST_SHOWN {
        say(format!("  and {} more", steps.len() - MOST_SHOWN))?;
    }
    if call.is_partial {
        say("Files that had no changes were not copied; `git restore` brings those back.")?;
    }
    Ok(())
}

fn confirm() -> Result<bool> {
    let mut answer = String::new();
    let asked = write!(io::stdout(), "Put these back? [y/N] ").and_then(|()| io::stdout().flush());
    asked.and_then(|()| io::stdin().read_line(&mut answer)).context("cannot ask")?;
    if !io::stdin().is_terminal() {
        say(if answer.is_empty() {
            "No answer came; give --yes to restore without asking."
        } else {
            ""
        })?;
    }
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}

fn shortened(call: &Call) -> String {
    let start: String = call.text.chars().take(LONGEST_CALL).collect();
    printable(&start) + if start.len() < call.text.len() { "…" } else { "" }
}

fn ago(at: Timestamp) -> String {
    let seconds = usize::try_from(Timestamp::now().duration_since(at).as_secs()).unwrap_or(0);
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let largest = units.into_iter().find(|(length, _)| seconds >= *length);
    largest.map_or("just now".to_owned(), |(length, unit)| {
        format!("{} ago", count(seconds / length, unit))
    })
}
