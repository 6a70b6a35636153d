//! Asks git about a repository, whose settings may name programs that must not run.

use std::{
    ffi::OsStr,
    io::Read,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{OnceLock, mpsc},
    thread,
};

use crate::deadline::{Deadline, Failure};

/// Bounds the hook's memory.
const MAX_OUTPUT_BYTES: u64 = 24 << 20;
/// These would make git look at another repository than the folder's.
const REDIRECTING: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];
const SWITCHED_OFF: [(&str, &str); 4] = [
    ("core.fsmonitor", "false"),
    ("core.hooksPath", "/dev/null"),
    // A partial clone would fetch a missing object, through a program that it may name.
    ("protocol.allow", "never"),
    ("submodule.recurse", "false"),
];

/// The repository that a folder is in.
pub(crate) struct Git {
    /// The top folder of its worktree.
    pub(crate) top: PathBuf,
    deadline: Deadline,
    settings: OnceLock<Result<Vec<(String, String)>, Failure>>,
}

/// The top folder of the worktree that `folder` is in.
pub fn worktree_top(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| Git::is_top(folder))
}

impl Git {
    /// Finds it without starting a process.
    pub(crate) fn around(folder: &Path, deadline: Deadline) -> Option<Self> {
        let top = worktree_top(folder)?;
        Some(Self { top: top.to_owned(), deadline, settings: OnceLock::new() })
    }

    pub(crate) fn is_top(folder: &Path) -> bool {
        folder.join(".git").exists()
    }

    /// Whether it has submodules, and is set to have its commands go into them.
    pub(crate) fn recurses_into_submodules(&self) -> Result<bool, Failure> {
        if !self.top.join(".gitmodules").exists() {
            return Ok(false);
        }
        let setting = self.settings()?.iter().rfind(|(name, _)| name == "submodule.recurse");
        Ok(setting.is_some_and(|(_, value)| value != "false"))
    }

    /// Each setting's name and value, in the order that git reads them.
    pub(crate) fn settings(&self) -> Result<&[(String, String)], Failure> {
        let read = || {
            let listed = self.run(&["config", "--list", "-z"], &[])?;
            let entries = fields(&listed).map(|entry| {
                let entry = entry.to_string_lossy();
                let (name, value) = entry.split_once('\n').unwrap_or((&entry, "true"));
                (name.to_owned(), value.to_owned())
            });
            Ok(entries.collect())
        };
        self.settings.get_or_init(read).as_deref().map_err(Clone::clone)
    }

    /// What a command that reads no file of the worktree prints, when run in the top folder.
    pub(crate) fn output(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, Failure> {
        self.run(args, &SWITCHED_OFF)
    }

    /// The same for a command that compares files with the index, and so would run their filters.
    pub(crate) fn output_unfiltered(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, Failure> {
        let filters = self.settings()?.iter().filter(|(name, _)| name.starts_with("filter."));
        if filters.clone().any(|(name, _)| name.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("the name of one of git's filters is not text".to_owned());
        }
        let emptied = filters.map(|(name, _)| (name.as_str(), ""));
        self.run(args, &Vec::from_iter(SWITCHED_OFF.into_iter().chain(emptied)))
    }

    fn run(
        &self,
        args: &[impl AsRef<OsStr>],
        settings: &[(&str, &str)],
    ) -> Result<Vec<u8>, Failure> {
        let left = self.deadline.left()?;
        let mut command = Command::new(self.program()?);
        command.args(args).current_dir(&self.top);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        command.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1")]);
        command.env("GIT_ALLOW_PROTOCOL", "").env("GIT_PAGER", "cat");
        for name in REDIRECTING {
            command.env_remove(name);
        }
        // `-c` cannot name a filter that has a `=` in its name.
        for (number, (name, value)) in settings.iter().enumerate() {
            command.env(format!("GIT_CONFIG_KEY_{number}"), name);
            command.env(format!("GIT_CONFIG_VALUE_{number}"), value);
        }
        if !settings.is_empty() {
            command.env("GIT_CONFIG_COUNT", settings.len().to_string());
        }
        let cannot_run = |error: std::io::Error| format!("git cannot be run: {error}");
        let mut child = command.spawn().map_err(cannot_run)?;
        let (stdout, (sender, receiver)) = (child.stdout.take(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = Vec::new();
            let read = stdout.map(|it| it.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes));
            sender.send(read.transpose().map(|_| bytes))
        });
        let output = match receiver.recv_timeout(left) {
            Ok(Ok(bytes)) if bytes.len() as u64 == MAX_OUTPUT_BYTES => {
                Err("git lists too many files".to_owned())
            }
            Ok(output) => output.map_err(cannot_run),
            Err(_) => Err(Deadline::passed()),
        };
        if output.is_err() {
            let _ = child.kill();
            return output;
        }
        match child.wait().map_err(cannot_run)?.success() {
            true => output,
            false => {
                let mut names = args.iter().map(|name| name.as_ref().to_string_lossy());
                let name = names.find(|name| !name.starts_with(['-', '/']));
                Err(format!("`git {}` failed", name.unwrap_or_default()))
            }
        }
    }

    /// The installed git. Tools such as direnv put a project's own folders on the `PATH`.
    fn program(&self) -> Result<PathBuf, Failure> {
        let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
        let is_own = |folder: &Path| self.top.parent().is_some() && folder.starts_with(&self.top);
        let folders = std::env::split_paths(&path).filter(|it| it.is_absolute() && !is_own(it));
        let found = folders.map(|folder| folder.join("git")).find(|git| git.is_file());
        found.ok_or_else(|| "git is not installed".to_owned())
    }
}

/// The fields of output that `-z` has separated.
pub(crate) fn fields(output: &[u8]) -> impl Iterator<Item = &OsStr> {
    output.split(|byte| *byte == 0).filter(|field| !field.is_empty()).map(OsStr::from_bytes)
}
