//! Whether Claude Code's prompt is still open.
//!
//! Claude Code stops the hook alike when the person says no and when they say yes and then interrupt
//! the call. Only its file on the running session tells the two apart, and no manual promises that.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::files;

const PAUSE: Duration = Duration::from_millis(100);

/// Follows the session's file for as long as the hook runs.
#[derive(Clone, Default)]
pub(super) struct PromptStatus(Arc<AtomicBool>);

impl PromptStatus {
    /// `is_alone` says whether the session has no other prompt, which the file could be about.
    pub(super) fn watch(session: &str, is_alone: impl Fn() -> bool + Send + 'static) -> Self {
        let status = Self::default();
        if let Some(file) = file_of(session) {
            let is_open = Arc::clone(&status.0);
            let _ = thread::Builder::new().spawn(move || follow(&file, &is_open, is_alone));
        }
        status
    }

    /// False also where it is not known.
    pub(super) fn is_open(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

fn follow(file: &Path, is_open: &AtomicBool, is_alone: impl Fn() -> bool) {
    let mut has_just_closed = false;
    while is_alone() {
        let is_waiting = read(file)["waitingFor"] == "permission prompt";
        // A no changes the file a moment before the hook is stopped.
        if !is_waiting && has_just_closed {
            break;
        }
        has_just_closed = !is_waiting && is_open.load(Ordering::Relaxed);
        is_open.fetch_or(is_waiting, Ordering::Relaxed);
        thread::sleep(PAUSE);
    }
    is_open.store(false, Ordering::Relaxed);
}

fn file_of(session: &str) -> Option<PathBuf> {
    let chosen = std::env::var_os("CLAUDE_CONFIG_DIR").map(PathBuf::from);
    let folder = chosen.or_else(|| Some(files::home().ok()?.join(".claude")))?;
    let paths = fs::read_dir(folder.join("sessions")).ok()?.flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
        .filter(|path| read(path)["sessionId"] == session)
        .max_by_key(|path| fs::metadata(path).and_then(|it| it.modified()).ok())
}

fn read(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap_or_default()).unwrap_or_default()
}
