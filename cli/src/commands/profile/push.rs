//! `countersign profile push`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use api::{ChangedProfile, Page, Profile, ProfileChange, ProfileSummary};

use super::{is_same_text, review, route};
use crate::{
    client::{Client, ClientError},
    error::{Context, Error, Result},
    local::{EXTENSIONS, Source},
    output::{printable, say},
};

/// The server runs the tests of every profile that the change touches.
const PUBLISH_TIMEOUT: Duration = Duration::from_secs(10 * 60);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Profile files, or folders of them; a file's name is its profile's id
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print the review (changes, tests, counterexamples, replay, warnings), and publish nothing
    #[arg(long)]
    dry_run: bool,
    /// Why it changes, for the profile's history
    #[arg(long)]
    note: Option<String>,
    /// The id of the one profile, if it is not the file's name
    #[arg(long)]
    id: Option<String>,
}

pub(super) struct Draft {
    pub(super) id: String,
    pub(super) source: Source,
    pub(super) live: Option<Profile>,
    includes: Vec<String>,
}

pub(super) fn run(client: &Client, args: Args) -> Result<ExitCode> {
    let mut drafts = Vec::new();
    for mut draft in includes_first(read_drafts(&args)?) {
        draft.live = match client.get(&route(&draft.id)?) {
            Err(error) if error.status() == Some(404) => None,
            live => Some(live?),
        };
        if draft.live.as_ref().is_some_and(|live| is_same_text(&live.source, &draft.source.text)) {
            say(format!("{}: up to date", draft.id))?;
        } else {
            drafts.push(draft);
        }
    }
    if drafts.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let profiles = drafts.iter().map(|draft| ChangedProfile {
        id: draft.id.clone(),
        source: draft.source.text.clone(),
        if_version: Some(draft.live.as_ref().map_or(0, |live| live.version)),
    });
    let change = ProfileChange { profiles: profiles.collect(), note: args.note };
    if args.dry_run {
        let would_pass = review::show(client, &drafts, &change)?;
        return Ok(if would_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let saved: Page<ProfileSummary> = client
        .post_within("/v1/profile-changes", &change, PUBLISH_TIMEOUT)
        .map_err(|error| refusal(&drafts, error))?;
    for profile in saved.items {
        say(format!("{}: published as version {}", profile.id, profile.version))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_drafts(args: &Args) -> Result<Vec<Draft>> {
    let mut drafts: Vec<Draft> = Vec::new();
    for path in &args.paths {
        for path in profile_files(path)? {
            let source = Source::read(&path)?;
            let id = args.id.clone().unwrap_or_else(|| source.id());
            route(&id)?;
            if let Some(other) = drafts.iter().find(|draft| draft.id == id) {
                let files = format!("{} and {}", other.source.path.display(), path.display());
                return Err(Error::new(format!("both {files} would be the profile `{id}`")));
            }
            let includes = policy::Library::default().missing(&source.parse()?);
            drafts.push(Draft { id, source, live: None, includes });
        }
    }
    if drafts.is_empty() {
        Err(Error::new("found no .yaml, .yml or .json file"))
    } else {
        Ok(drafts)
    }
}

fn profile_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_profile = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end == *known))
    };
    let entries = path.read_dir().context(path.display())?.flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_profile).collect();
    files.sort();
    Ok(files)
}

/// Each after those that it includes, so that a mistake is found in the file that has it.
fn includes_first(mut drafts: Vec<Draft>) -> Vec<Draft> {
    let mut ordered = Vec::new();
    while !drafts.is_empty() {
        let is_ready =
            |draft: &Draft| drafts.iter().all(|other| !draft.includes.contains(&other.id));
        ordered.push(drafts.remove(drafts.iter().position(is_ready).unwrap_or(0)));
    }
    ordered
}

/// Shows the server's complaints at their places in the file.
pub(super) fn refusal(drafts: &[Draft], error: ClientError) -> Error {
    if let ClientError::Refused(problem) = &error
        && let Some(draft) = drafts.iter().find(|it| problem.profile.as_ref() == Some(&it.id))
    {
        return draft.source.refusal(&problem.errors);
    }
    Error::new(printable(&error.to_string()))
}
