//! `countersign install`: the hook for a whole machine, where its users cannot remove it.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
    process::ExitCode,
};

use api::{HookState, Identity};
use hosts::Host;

use super::{
    Edit,
    credential::Credential,
    managed_settings::{self, Wanted},
    own_path, quote, report,
};
use crate::{
    client::{Client, ServerUrl},
    config::{
        Agent, Config, OnUnreachable,
        managed::{self, Managed},
    },
    error::{Context, Error, Result},
    files::{self, Privacy},
    output::{say, warn},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The server
    #[arg(long, required_unless_present = "remove")]
    url: Option<String>,
    /// The account of the person whose machine this is
    #[arg(long, value_name = "NAME", required_unless_present = "remove")]
    user: Option<String>,
    /// The file that holds the enrolment key, or an agent's new token [default: COUNTERSIGN_TOKEN]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Write under this folder
    #[arg(long, value_name = "FOLDER", default_value = "/")]
    root: PathBuf,
    /// The root will be `/` when the hooks run, as with a mounted disk
    #[arg(long)]
    staged: bool,
    /// Guard this host; can be repeated [default: all that have managed settings]
    #[arg(long = "host", value_name = "HOST", value_parser = parse_host)]
    hosts: Vec<Host>,
    /// The full path of the `countersign` that the hooks run [default: this one]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Give the hook this variable, such as HTTPS_PROXY; can be repeated
    #[arg(long = "env", value_name = "NAME=VALUE", value_parser = parse_variable)]
    environment: Vec<(String, String)>,
    /// Let users' and projects' own hooks run too, which can change a call after it is judged
    #[arg(long)]
    allow_user_hooks: bool,
    /// What the hook does in an outage; `host` must also be in the profile [default: deny]
    #[arg(long, value_name = "WHAT")]
    on_unreachable: Option<OnUnreachable>,
    /// Let hooks share a connection to a distant server, through a process that the user could replace
    #[arg(long)]
    relay: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Take the hooks and the machine's config out
    #[arg(long, conflicts_with_all = ["url", "user", "hosts"])]
    remove: bool,
}

fn parse_host(name: &str) -> Result<Host, String> {
    let hosts = managed_files(Path::new("/")).map(|(host, _)| host);
    let names: Vec<_> = hosts.map(Host::name).collect();
    let host = Host::from_name(name).filter(|_| names.contains(&name));
    host.ok_or_else(|| format!("only these have managed settings: {}", names.join(", ")))
}

fn parse_variable(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(name, _)| managed::is_variable_name(name));
    pair.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

fn managed_files(root: &Path) -> impl Iterator<Item = (Host, PathBuf)> {
    Host::ALL.into_iter().filter_map(|host| Some((host, managed_settings::path(host, root)?)))
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let root = std::path::absolute(&args.root).context(args.root.display())?;
    match (&args.url, &args.user) {
        (Some(url), Some(user)) => install(&args, &root, url.parse().context("--url")?, user)?,
        _ => remove(&root, args.dry_run)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn install(args: &Args, root: &Path, url: ServerUrl, user: &str) -> Result<()> {
    let config_path = root.join(managed::FILE);
    let mut config = Config::read(&config_path)?;
    let program = args.program.clone().map_or_else(own_path, Ok)?;
    if !program.is_absolute() {
        return Err(Error::new("--program needs a full path, or a user's PATH would choose it"));
    }
    let obeyed = if args.staged { Path::new("/") } else { root }.join(managed::FILE);
    let status = format!("Countersign: approvals wait at {url}");

    // Everything that can be refused is worked out before anything is registered or written.
    let (mut hosts, mut edits) = (Vec::new(), Vec::new());
    for (host, path) in managed_files(root) {
        let was_guarded = config.agents.contains_key(host.name());
        let is_usual = args.hosts.is_empty() && managed_settings::is_usual(host, &path);
        if is_usual || args.hosts.contains(&host) || was_guarded {
            let command = format!("{} hook {host} --managed {}", quote(&program)?, quote(&obeyed)?);
            let wanted = Wanted {
                hooks: host.hook_settings(&command, Some(&status)),
                allows_user_hooks: args.allow_user_hooks,
                program_folder: program.parent().and_then(Path::to_str).unwrap_or("/"),
            };
            edits.push(managed_settings::edit(host, &path, Some(&wanted))?);
            edits.extend(managed_settings::listing(host, &path, true)?);
            hosts.push(host);
        }
    }
    if args.dry_run {
        edits.iter().filter(|edit| edit.before != edit.after).try_for_each(Edit::show)?;
        return say(format!("Would enrol for {user}, and write {}.", config_path.display()));
    }

    let is_same_user = config.managed.as_ref().is_some_and(|it| it.user.eq_ignore_ascii_case(user));
    if !is_same_user || config.url.as_ref() != Some(&url) {
        config.agents.clear();
    }
    let environment = args.environment.iter().cloned().collect();
    config.managed = Some(Managed { user: user.to_owned(), environment });
    (config.url, config.on_unreachable) = (Some(url.clone()), args.on_unreachable);
    config.relay = args.relay.then_some(true);
    let mut unenrolled = Vec::new();
    for host in &hosts {
        if !config.agents.get(host.name()).map_or(Ok(false), is_accepted)? {
            unenrolled.push(host.name());
        }
    }
    if !unenrolled.is_empty() {
        let credential = Credential::read(&url, args.key_file.as_deref())?;
        // Or agents would be registered whose tokens cannot be kept.
        let folder = make_folder_of(&config_path)?;
        tempfile::tempfile_in(folder)
            .context(format_args!("cannot write in {}", folder.display()))?;
        unenrolled.sort_by_key(|host| !credential.is_for(config.agents.get(*host)));
        for host in unenrolled {
            let agent = credential.agent_for(user, host, config.agents.get(host))?;
            config.agents.insert(host.to_owned(), agent);
            save(&config_path, &config)?;
        }
    }
    save(&config_path, &config)?;
    for edit in &edits {
        apply(edit)?;
    }
    for host in &hosts {
        report::send(&config, *host, HookState::Installed, None);
    }
    if root == Path::new("/") {
        warn_if_replaceable(&program);
    }
    let titles: Vec<_> = hosts.iter().map(|host| host.title()).collect();
    say(format!("Guarded from their next start: {}.", titles.join(", ")))
}

fn remove(root: &Path, dry_run: bool) -> Result<()> {
    let config_path = root.join(managed::FILE);
    let mut edits = Vec::new();
    for (host, path) in managed_files(root) {
        edits.extend(managed_settings::listing(host, &path, false)?);
        edits.push(managed_settings::edit(host, &path, None)?);
    }
    edits.retain(|edit| edit.before != edit.after);
    if dry_run {
        return edits.iter().try_for_each(Edit::show);
    }
    edits.iter().try_for_each(Edit::apply)?;
    if let Ok(config) = Config::read(&config_path) {
        for host in Host::ALL {
            report::send(&config, host, HookState::Removed, None);
        }
    }
    if config_path.exists() {
        Edit { path: config_path, before: None, after: None }.apply()?;
    }
    say("This machine has no managed hook. Its agents stay registered.")
}

fn is_accepted(agent: &Agent) -> Result<bool> {
    match Client::new(agent.url.clone(), Some(agent.token.clone())).whoami() {
        Err(error) if error.status() == Some(401) => Ok(false),
        identity => Ok(matches!(identity?, Identity::Agent { .. })),
    }
}

fn save(path: &Path, config: &Config) -> Result<()> {
    let text = toml::to_string(config).context("cannot write the config")?;
    make_folder_of(path)?;
    files::write(path, &text, Privacy::Unchanged)?;
    set_mode(path, 0o644)
}

fn apply(edit: &Edit) -> Result<()> {
    make_folder_of(&edit.path)?;
    if edit.before != edit.after {
        edit.apply()?;
    }
    set_mode(&edit.path, 0o644)
}

/// Users must be able to read all of it and to change none, whatever the umask.
fn make_folder_of(path: &Path) -> Result<&Path> {
    let folder = path.parent().unwrap_or(path);
    if !folder.exists() {
        make_folder_of(folder)?;
        fs::create_dir(folder).context(format_args!("cannot make {}", folder.display()))?;
        set_mode(folder, 0o755)?;
    }
    Ok(folder)
}

fn set_mode(path: &Path, mode: u32) -> Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode)).context(path.display())
}

fn warn_if_replaceable(program: &Path) {
    let is_open = |path: &&Path| {
        path.metadata().is_ok_and(|metadata| metadata.uid() != 0 || metadata.mode() & 0o022 != 0)
    };
    let real = program.canonicalize().unwrap_or_default();
    if let Some(open) = program.ancestors().chain(real.ancestors()).find(is_open) {
        warn(format!(
            "warning: not only root can change {}, and so replace the hook; \
             put `countersign` elsewhere, and install again",
            open.display()
        ));
    }
}
