//! `countersign connect HOST`

mod credential;
mod droid;
mod enrol;
pub(crate) mod install;
pub(crate) mod managed_settings;
mod opencode;
pub(crate) mod report;
pub(crate) mod settings;
pub(crate) mod trust;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use api::HookState;
use clap::{ValueEnum, builder::PossibleValuesParser};
use hosts::Host;

use self::settings::SettingsFile;
use crate::{
    client::ServerUrl,
    config::{Config, OnUnreachable},
    error::{Context, Error, Result},
    files::{self, Privacy},
    local::LocalProfile,
    output::{say, warn},
};

/// Stands for `countersign mcp`, which needs an agent and has no settings.
pub(crate) const GATEWAY: &str = "mcp";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The host, or `mcp` to register an agent for the gateway
    #[arg(value_parser = PossibleValuesParser::new(Host::ALL.map(Host::name).into_iter().chain([GATEWAY])))]
    host: String,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Take the hook out of the host's settings
    #[arg(long, conflicts_with_all = ["name", "profile", "on_unreachable"])]
    remove: bool,
    /// Edit the settings of the project in this directory, not the user's
    #[arg(long, conflicts_with = "settings")]
    project: bool,
    /// Edit this settings file
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// The agent's name [default: USER-HOST-MACHINE]
    #[arg(long, conflicts_with = "profile")]
    name: Option<String>,
    /// Judge with this profile file, and no server
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// What the hook does when the server cannot be reached [default: deny]
    #[arg(long, value_name = "WHAT", conflicts_with = "profile")]
    on_unreachable: Option<OnUnreachable>,
}

/// A file as it is, and as it should be. An absent file has no text.
pub(crate) struct Edit {
    path: PathBuf,
    before: Option<String>,
    after: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let Some(host) = Host::from_name(&args.host) else { return connect_gateway(&args) };
    let path = match &args.settings {
        Some(path) => std::path::absolute(path).context(path.display())?,
        None if args.project => settings::project_path(host)?,
        None => settings::user_path(host)?,
    };
    // Everything that can be refused is worked out before anything is registered or written.
    let settings = SettingsFile::read(host, &path)?;
    let hooks = if args.remove { None } else { Some(hooks_for(host, &args)?) };
    let changed = match hooks.as_ref().filter(|_| host == Host::Droid) {
        Some(hooks) => droid::keeping_hidden_hooks(&settings, hooks)?.with_hooks(Some(hooks))?,
        None => settings.with_hooks(hooks.as_ref())?,
    };
    let mut edits = Vec::new();
    if host == Host::Droid && args.remove {
        edits.extend(droid::removal_of_hidden(&settings)?);
    }
    if host == Host::Codex {
        edits.push(trust::edit(&settings, &changed)?);
    }
    edits.push(Edit { path, before: settings.text().cloned(), after: changed.text().cloned() });

    if !args.remove && args.profile.is_none() {
        enrol::ensure_agent(host.name(), args.name.as_deref(), args.dry_run)?;
    }
    edits.retain(|edit| edit.before != edit.after);
    for edit in &edits {
        if args.dry_run { edit.show()? } else { edit.apply()? }
    }
    let title = host.title();
    let obstacle = if args.dry_run || args.remove { None } else { warn_of_obstacles(&changed)? };
    if !args.dry_run
        && let Ok(config) = Config::load()
    {
        // A hook that judges with a file is gone, as far as the server goes.
        let had_hook = settings.own_handlers().next().is_some();
        if !args.remove && args.profile.is_none() {
            let state = if obstacle.is_some() { HookState::Broken } else { HookState::Installed };
            report::send(&config, host, state, obstacle.clone());
        } else if had_hook {
            report::send(&config, host, HookState::Removed, None);
        }
    }
    if obstacle.is_some() {
        say(format!("The hook is installed, but {title} is NOT GUARDED until that is mended."))?;
        return Ok(ExitCode::FAILURE);
    }
    say(match (args.dry_run, edits.is_empty(), args.remove) {
        (_, true, true) => {
            format!("{title} has no Countersign hook in {}.", changed.path.display())
        }
        (_, true, false) => format!("The settings of {title} are up to date."),
        (true, ..) => "Nothing was changed.".to_owned(),
        (.., true) => format!("{title} is disconnected. Its agent stays registered."),
        _ if host == Host::Telos => "Install that plugin in telos to finish.".to_owned(),
        _ => format!("{title} is connected, from its next start."),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn connect_gateway(args: &Args) -> Result<ExitCode> {
    let edits_settings = args.project || args.settings.is_some() || args.remove;
    if edits_settings || args.profile.is_some() || args.on_unreachable.is_some() {
        return Err(Error::new(
            "`connect mcp` only registers an agent: it takes --name and --dry-run",
        ));
    }
    enrol::ensure_agent(GATEWAY, args.name.as_deref(), args.dry_run)?;
    Ok(ExitCode::SUCCESS)
}

/// Gives the first of them.
fn warn_of_obstacles(settings: &SettingsFile) -> Result<Option<String>> {
    let mut obstacles = settings.obstacles();
    if settings.host == Host::Codex {
        obstacles.extend(trust::confirm(settings)?);
    }
    obstacles.iter().for_each(|obstacle| warn(format!("warning: {obstacle}")));
    Ok(obstacles.into_iter().next())
}

fn hooks_for(host: Host, args: &Args) -> Result<serde_json::Value> {
    // A project's settings are committed, and used on machines where the program is elsewhere.
    let program = if args.project { "countersign".to_owned() } else { quote(&own_path()?)? };
    let mut command = format!("{program} hook {host}");
    if let Some(profile) = &args.profile {
        LocalProfile::load(profile)?;
        let path = std::path::absolute(profile).context(profile.display())?;
        command.push_str(&format!(" --profile {}", profile_word(host, &path, args.project)?));
        return Ok(host.hook_settings(&command, None));
    }
    if let Some(choice) = args.on_unreachable.and_then(|choice| choice.to_possible_value()) {
        command.push_str(&format!(" --on-unreachable {}", choice.get_name()));
    }
    let config = Config::load()?;
    let server = config.server().ok().or_else(|| Some(config.agents.get(host.name())?.url.clone()));
    let status = server.map(|url: ServerUrl| format!("Countersign: approvals wait at {url}"));
    Ok(host.hook_settings(&command, status.as_deref()))
}

/// The profile's path as a shell word: from the project's root, in settings that others check out.
fn profile_word(host: Host, path: &Path, in_project: bool) -> Result<String> {
    let root = std::env::current_dir().ok().filter(|_| in_project);
    match (root.and_then(|root| path.strip_prefix(root).ok()), host.project_variable()) {
        (Some(relative), Some(variable)) => Ok(format!("\"${variable}\"/{}", quote(relative)?)),
        _ => quote(path),
    }
}

/// This program's path; the one on `PATH` if that leads here, since it outlasts an upgrade.
fn own_path() -> Result<PathBuf> {
    let own = std::env::current_exe().context("cannot find this program's path")?;
    let same = |path: &PathBuf| path.canonicalize().ok() == own.canonicalize().ok();
    Ok(find_program("countersign").filter(same).unwrap_or(own))
}

/// Where the shell would find `name`.
pub(crate) fn find_program(name: &str) -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let candidates = folders.into_iter().filter(|folder| folder.is_absolute());
    candidates.map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// `path` as one word of a shell line.
fn quote(path: &Path) -> Result<String> {
    let text =
        path.to_str().ok_or_else(|| Error::new(format!("{} is not UTF-8", path.display())))?;
    Ok(effects::quoting::quoted(text).into_owned())
}

/// Whether the settings of `host`, the user's or else the managed ones, run Countersign at the point `hook`.
pub(crate) fn is_installed(host: Host, hook: &str) -> bool {
    if let Some(managed) = crate::config::managed::in_force() {
        return managed.agents.contains_key(host.name());
    }
    let settings = settings::user_path(host).and_then(|path| SettingsFile::read(host, &path));
    settings.is_ok_and(|settings| settings.own_handlers().any(|handler| handler.hook == hook))
}

/// Whether the hook of `host` is in the machine's settings, the user's or the project's, and on.
pub(crate) fn guards(host: Host, project: Option<&str>) -> bool {
    let in_project = project.and_then(|project| settings::path_in(host, Path::new(project)));
    let paths =
        [settings::user_path(host).ok(), in_project, managed_settings::path(host, Path::new("/"))];
    let mut files =
        paths.into_iter().flatten().filter_map(|path| SettingsFile::read(host, &path).ok());
    let points = host.hook_settings("", None).as_object().map_or(0, |points| points.len());
    files.any(|file| file.own_handlers().count() >= points && file.obstacles().is_empty())
}

impl Edit {
    fn apply(&self) -> Result<()> {
        let path = self.path.display();
        match &self.after {
            Some(text) => {
                files::write(&self.path, text, Privacy::Unchanged)?;
                say(format!("Wrote {path}"))
            }
            None => {
                std::fs::remove_file(&self.path).context(format_args!("cannot remove {path}"))?;
                say(format!("Removed {path}, which held nothing else"))
            }
        }
    }

    fn show(&self) -> Result<()> {
        let (before, after) = (self.before.as_deref(), self.after.as_deref());
        say(files::unified_diff(&self.path, before.unwrap_or(""), after.unwrap_or("")))
    }
}
