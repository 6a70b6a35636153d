//! `countersign history [PATH...]`

mod progress;
mod text;

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    process::ExitCode,
};

use history::{Review, Transcripts};
use policy::starters;

use self::progress::Progress;
use crate::{
    error::{Context, Error, Result},
    files,
    local::Source,
    output::{printable, say},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Transcripts, or folders of them, in place of those that Claude Code, Codex and Gemini CLI keep
    paths: Vec<PathBuf>,
    /// A starter's name, or a profile file
    #[arg(long, value_name = "NAME|FILE", default_value = "coding")]
    profile: PathBuf,
    /// Print the report as JSON, with more examples
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Args { paths, profile, json }: Args) -> Result<ExitCode> {
    let source = source(&profile)?;
    let (policy, library) = source.compile_with_includes()?;
    for path in &paths {
        path.metadata().context(printable(&path.to_string_lossy()))?;
    }
    let home = files::home()?;
    let transcripts =
        if paths.is_empty() { Transcripts::usual(&home) } else { Transcripts::at(&paths) };
    let review =
        Review { id: &source.id(), policy: &policy, library: &library, home: home.to_str() };
    let mut progress = Progress::new(transcripts.bytes());
    let report = review.run(&transcripts, &mut |bytes| progress.advance(bytes));
    drop(progress);

    if json {
        say(serde_json::to_string_pretty(&report).context("cannot print the report")?)?;
    } else {
        let searched = if paths.is_empty() { history::usual_folders(&home) } else { paths };
        let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
        let has_colour = wants_colour && takes_escapes(&std::io::stdout());
        say(text::render(&report, &searched, has_colour))?;
    }
    let is_all_unread = report.transcripts == 0 && !report.skipped.files.is_empty();
    Ok(if is_all_unread { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// A starter's name means the starter, whatever files are here; `./coding` is a file.
fn source(profile: &Path) -> Result<Source> {
    match profile.to_str().and_then(starters::get) {
        Some(starter) => Ok(Source { path: profile.to_owned(), text: starter.text.to_owned() }),
        None if profile.exists() => Source::read(profile),
        None => {
            let names: Vec<_> = starters::ALL.iter().map(|starter| starter.id).collect();
            let (profile, names) = (profile.display(), names.join(", "));
            Err(Error::new(format!("`{profile}` is no file, and none of the starters: {names}")))
        }
    }
}

fn takes_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}
