//! Opens the files that define tasks: only plain ones, of a bounded size, that hold no secrets.

use std::{
    cell::OnceCell,
    fs::OpenOptions,
    io::Read,
    os::unix::fs::OpenOptionsExt,
    path::{Component, Path, PathBuf},
};

use effects::{
    AccessFilter, EffectSettings, Event, Step, Truth, Watchlist, analyse,
    pattern::Glob,
    select::{PathSelector, Stance},
};
use serde_json::json;

use crate::deadline::{Deadline, Failure};

const MAX_FILE_BYTES: u64 = 4 << 20;
/// How many names one pattern is tried on.
const MAX_ENTRIES: usize = 20_000;

pub(super) struct Files<'w> {
    project: PathBuf,
    /// A call in the same project and home.
    call: Event,
    watchlist: &'w Watchlist,
    watched: OnceCell<Vec<PathSelector>>,
    pub(super) deadline: Deadline,
}

impl<'w> Files<'w> {
    pub(super) fn new(event: &Event, watchlist: &'w Watchlist, deadline: Deadline) -> Self {
        let project = event.project().map(str::to_owned);
        let call = Event { cwd: project.clone(), home: event.home.clone(), ..Event::default() };
        let project = project.unwrap_or_default().into();
        Self { project, call, watchlist, watched: OnceCell::new(), deadline }
    }

    /// `path` as the facts spell it: from the project, if it is in there.
    pub(super) fn shown(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.project).unwrap_or(path).to_string_lossy();
        if inside.is_empty() { ".".to_owned() } else { inside.into_owned() }
    }

    /// A step of the task `name`, from `line` of `file`, that runs in `cwd`.
    pub(super) fn step(
        &self,
        name: &str,
        (file, line): (&Path, usize),
        cwd: &Path,
        run: String,
    ) -> Step {
        Step {
            name: Some(name.to_owned()).filter(|name| !name.is_empty()),
            file: Some(self.shown(file)),
            line: u32::try_from(line).ok(),
            cwd: Some(self.shown(cwd)),
            ..Step::new(run)
        }
    }

    /// The text of a file, with plain line ends.
    pub(super) fn text(&self, path: &Path) -> Result<String, Failure> {
        let bytes = self.bytes(path, MAX_FILE_BYTES + 1)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("{} is over {} MiB", self.shown(path), MAX_FILE_BYTES >> 20));
        }
        Ok(decode(&bytes))
    }

    /// The first `most` bytes of a file.
    pub(super) fn bytes(&self, path: &Path, most: u64) -> Result<Vec<u8>, Failure> {
        self.deadline.left()?;
        let failed =
            |error: std::io::Error| format!("{} cannot be read: {error}", self.shown(path));
        let real = path.canonicalize().map_err(failed)?;
        if self.may_hold_secrets(path) || (real != path && self.may_hold_secrets(&real)) {
            return Err(format!("{} may hold secrets", self.shown(path)));
        }
        // To open a pipe would wait for a writer, or release one.
        let no_file = || format!("{} is not a plain file", self.shown(path));
        real.is_file().then_some(()).ok_or_else(no_file)?;
        let file = OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(&real);
        let mut bytes = Vec::new();
        file.and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(failed)?;
        Ok(bytes)
    }

    /// Whether it has the name of a file of settings, or a rule objects to its being read.
    fn may_hold_secrets(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with(".env") || name.ends_with(".env") {
            return true;
        }
        let watched = self.watched.get_or_init(|| {
            let objecting = self.watchlist.paths.iter().filter(|rule| !rule.allows);
            let selectors = objecting.filter_map(|rule| {
                let access = AccessFilter::from_words(&rule.access).unwrap_or(AccessFilter::ANY);
                access
                    .admits(effects::Access::Read)
                    .then(|| PathSelector::new(&rule.path, access).ok())?
            });
            selectors.collect()
        });
        let read = Event::tool_call("Read", json!({"file_path": path.to_string_lossy()}));
        let read = Event { cwd: self.call.cwd.clone(), home: self.call.home.clone(), ..read };
        let effects = analyse(&read, &EffectSettings::default());
        let objects = |it: &PathSelector| {
            effects.iter().any(|read| it.matches(read, Stance::Restrict) != Truth::No)
        };
        watched.iter().any(objects)
    }

    /// The paths that `pattern` selects from `folder`, spelt as it spells them and in order.
    pub(super) fn matching(&self, folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, Failure> {
        let (mut found, mut seen) = (vec![PathBuf::new()], 0);
        for segment in Path::new(pattern).components() {
            let text = segment.as_os_str().to_string_lossy();
            let Some(glob) = Glob::new(&text).ok().filter(|_| text.contains(['*', '?', '[', '{']))
            else {
                found.iter_mut().for_each(|path| path.push(segment));
                continue;
            };
            let mut pending = std::mem::take(&mut found);
            while let Some(path) = pending.pop() {
                self.deadline.left()?;
                for entry in folder.join(&path).read_dir().into_iter().flatten().flatten() {
                    seen += 1;
                    if seen > MAX_ENTRIES {
                        return Err(format!("too many files may match `{pattern}`"));
                    }
                    let name = entry.file_name();
                    let own = name.to_string_lossy();
                    if own == "node_modules" || (own.starts_with('.') && !text.starts_with('.')) {
                        continue;
                    } else if text != "**" {
                        found.extend(glob.is_match(&own).then(|| path.join(&name)));
                    } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                        pending.push(path.join(&name));
                    }
                }
                found.extend((text == "**").then_some(path));
            }
        }
        found.retain(|path| folder.join(path).exists());
        found.sort();
        Ok(found)
    }
}

/// A stray byte in a comment does not stop a shell or make, so it hides nothing here either.
pub(super) fn decode(bytes: &[u8]) -> String {
    let lossy = || String::from_utf8_lossy(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes));
    policy::text::decode(bytes).unwrap_or_else(|_| lossy()).replace("\r\n", "\n")
}

/// `path` from `folder`, without `.` and `..`.
pub(super) fn joined(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let mut whole = PathBuf::new();
    for segment in folder.join(path).components() {
        match segment {
            Component::ParentDir => drop(whole.pop()),
            segment => whole.push(segment),
        }
    }
    whole
}

/// The line, from 1, of the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes().iter().take(offset).filter(|byte| **byte == b'\n').count()
}

/// Whether the program at `path` is a shell whose language the engine reads.
pub(super) fn is_shell(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    matches!(name, "sh" | "bash" | "zsh" | "dash" | "ash" | "ksh" | "mksh")
}

/// Whether `text` has no `#!` line, or one that names a shell.
pub(super) fn is_for_shell(text: &str) -> bool {
    let first = text.strip_prefix("#!").map(|rest| rest.lines().next().unwrap_or_default());
    first.is_none_or(|line| line.split_whitespace().any(is_shell))
}

/// A step for a command whose output a runner takes as a value, and does not show.
pub(super) fn captured(command: &str) -> String {
    format!("value=$( {command}{})", if command.contains('#') { "\n" } else { " " })
}
