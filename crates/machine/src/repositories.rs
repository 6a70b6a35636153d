//! The branch, the remote and the push settings of the repositories that a call reaches.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use effects::{Checkout, Depth, Effect, Event, Machine, Repositories};

use crate::{
    deadline::{Deadline, Failure},
    git::Git,
    remotes,
};

/// With more, a push of them all is a maybe.
const MAX_BRANCHES: usize = 500;
const MAX_HEAD_BYTES: u64 = 4096;

/// Learns `depth` of the repository where git is to run.
pub(crate) fn add_for_git(
    folder: &str,
    depth: Depth,
    event: &Event,
    machine: &mut Machine,
    deadline: Deadline,
) {
    let path = Path::new(folder);
    let is_bare = |folder: &Path| folder.join("HEAD").is_file() && folder.join("objects").is_dir();
    let mut inner = path.ancestors().take_while(|folder| !Git::is_top(folder));
    let obstacle = if std::env::var_os("GIT_DIR").is_some() {
        "`GIT_DIR` is set"
    } else if !path.is_dir() {
        "its folder does not exist yet"
    } else if inner.any(|folder| is_bare(folder) && !folder.ends_with(".git")) {
        "the repository is bare"
    } else {
        return add(path, depth, true, event, machine, deadline);
    };
    machine.failed.insert(Checkout::fact(folder), obstacle.to_owned());
}

/// Learns the repository of each folder and path of a call, for a profile that tests them.
pub(crate) fn add_all(
    event: &Event,
    effects: &[Effect],
    machine: &mut Machine,
    deadline: Deadline,
) {
    let [folders, paths] = Repositories::folders_and_paths(event, effects).map(BTreeSet::from_iter);
    for path in folders.iter().chain(&paths) {
        add(Path::new(path), Depth::Settings, folders.contains(path), event, machine, deadline);
    }
}

fn add(
    path: &Path,
    depth: Depth,
    notes_outside: bool,
    event: &Event,
    machine: &mut Machine,
    deadline: Deadline,
) {
    let Some(git) = Git::around(path, deadline) else {
        if notes_outside {
            machine.repositories.entry(path.to_string_lossy().into()).or_default().outside = true;
        }
        return;
    };
    let top = git.top.to_string_lossy().into_owned();
    if machine.failed.contains_key(&Checkout::fact(&top)) {
        return;
    }
    let checkout = match learn(&git, machine.repositories.remove(&top), depth, event) {
        Ok(checkout) => checkout,
        Err(why) => return drop(machine.failed.insert(Checkout::fact(&top), why)),
    };
    let start =
        event.cwd.as_deref().or(event.project()).and_then(|it| Path::new(it).canonicalize().ok());
    if start.and_then(|it| Git::around(&it, deadline)).is_some_and(|own| own.top == git.top) {
        (machine.repository, machine.branch) =
            (checkout.repository.clone(), checkout.branch.clone());
    }
    machine.repositories.insert(top, checkout);
}

fn learn(
    git: &Git,
    known: Option<Checkout>,
    depth: Depth,
    event: &Event,
) -> Result<Checkout, Failure> {
    let mut checkout = match known {
        Some(known) => known,
        None => {
            let mut new = Checkout::default();
            (new.branch, new.partial) = (branch(git)?, true);
            new
        }
    };
    if checkout.partial && depth >= Depth::Settings {
        let (settings, home) = (git.settings()?, event.home.as_deref().map(Path::new));
        // In a repository that it cannot use, git lists only the user's settings.
        if !settings.iter().any(|(name, _)| name == "core.repositoryformatversion") {
            return Err("git does not read the repository's settings".to_owned());
        }
        checkout.repository = remotes::repository(settings, home);
        (checkout.push, checkout.partial) = (push_settings(settings), false);
    }
    if checkout.branches.is_none() && depth == Depth::Branches {
        let names = refs(git, &["refs/heads/"])?;
        let short = names.iter().filter_map(|name| name.strip_prefix("refs/heads/"));
        checkout.branches =
            (names.len() <= MAX_BRANCHES).then(|| short.map(str::to_owned).collect());
    }
    Ok(checkout)
}

/// The branch that is checked out, or that a rebase will go back to. It nearly never takes a process.
fn branch(git: &Git) -> Result<Option<String>, Failure> {
    let folder = own_folder(&git.top).ok_or("its `.git` cannot be read")?;
    let mut head = line_of(&folder.join("HEAD")).ok_or("its `HEAD` cannot be read")?;
    // With reftables, and in the oldest format, that file does not name the branch.
    if head == "ref: refs/heads/.invalid" || folder.join("HEAD").is_symlink() {
        let name = text(git.output(&["branch", "--show-current"])?);
        head = if name.is_empty() { name } else { format!("ref: refs/heads/{name}") };
    }
    let rebased = || {
        ["rebase-merge", "rebase-apply"]
            .iter()
            .find_map(|it| line_of(&folder.join(it).join("head-name")))
    };
    let name = head.strip_prefix("ref:").map(|name| name.trim().to_owned()).or_else(rebased);
    Ok(name.and_then(|name| name.strip_prefix("refs/heads/").map(str::to_owned)))
}

fn own_folder(top: &Path) -> Option<PathBuf> {
    let git = top.join(".git");
    if git.is_dir() { Some(git) } else { Some(top.join(line_of(&git)?.strip_prefix("gitdir: ")?)) }
}

fn line_of(file: &Path) -> Option<String> {
    file.metadata().ok().filter(|about| about.is_file() && about.len() < MAX_HEAD_BYTES)?;
    std::fs::read(file).ok().map(text)
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).trim_end().to_owned()
}

fn refs(git: &Git, patterns: &[&str]) -> Result<Vec<String>, Failure> {
    let listed = git.output(&[&["for-each-ref", "--format=%(refname)"], patterns].concat())?;
    Ok(text(listed).lines().map(str::to_owned).collect())
}

/// Those that matter. A repository may have hundreds of branches that follow their own names on `origin`.
fn push_settings(settings: &[(String, String)]) -> BTreeMap<String, Vec<String>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for (name, value) in settings.iter().filter(|(name, _)| Checkout::is_push_setting(name)) {
        // A URL may stand for a remote, with a token in it.
        let is_url = value.contains("://") || (value.contains('@') && value.contains(':'));
        let value = match is_url && !name.ends_with(".push") {
            true => remotes::name(value, None).unwrap_or_else(|| ".".to_owned()),
            false => value.clone(),
        };
        found.entry(name.clone()).or_default().push(value);
    }
    found.retain(|name, values| {
        let own = name.strip_prefix("branch.").and_then(|rest| rest.rsplit_once('.'));
        let usual = match own {
            Some((branch, "merge")) => format!("refs/heads/{branch}"),
            Some((_, "remote")) => "origin".to_owned(),
            _ => return !name.contains("://"),
        };
        values.iter().any(|value| *value != usual)
    });
    found
}

/// The answer to `Lookup::Checkout`, in the order in which git tries what `name` may be.
pub(crate) fn checkout(
    folder: &Path,
    name: &str,
    deadline: Deadline,
) -> Result<Vec<String>, Failure> {
    let Some(git) = Git::around(folder, deadline) else { return Ok(Vec::new()) };
    let answer = |name: &str| Ok(vec![name.to_owned()]);
    let parse = |option: &str, name: &str| {
        git.output(&["rev-parse", "--verify", option, "--end-of-options", name])
    };
    if name == "-" || name.starts_with("@{-") {
        let full = text(parse("--symbolic-full-name", if name == "-" { "@{-1}" } else { name })?);
        return answer(full.strip_prefix("refs/heads/").unwrap_or("HEAD"));
    }
    let (local, remote) = (format!("refs/heads/{name}"), format!("refs/remotes/*/{name}"));
    let is_plain = !name.contains("..") && !name.starts_with('/');
    if is_plain && git.top.join(".git").join(&local).is_file() {
        return answer(name);
    }
    let found = refs(&git, &[&local, &remote])?;
    if found.contains(&local) {
        return answer(name);
    }
    if parse("--quiet", &format!("{name}^{{commit}}")).is_ok() {
        return answer("HEAD");
    }
    let path = folder.join(name);
    let is_path = path.exists() || name.starts_with(':') || {
        let args = ["ls-files".as_ref(), "--".as_ref(), path.as_os_str()];
        !git.output(&args)?.is_empty()
    };
    // What is none of these may be a branch that the line makes or fetches first.
    let is_on_remote = found.iter().any(|it| it.starts_with("refs/remotes/"));
    if is_path && !is_on_remote { Ok(Vec::new()) } else { answer(name) }
}
