//! Tools that look beyond the path that they are given, and the arguments that keep them to what is judged.
//!
//! Gemini CLI's `replace` searches its workspace for a relative path that names no file. The hook
//! cannot know all of that workspace. So it searches the project itself, and gives Gemini CLI the
//! absolute path that was judged, which is never searched for.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use hosts::Host;
use policy::Event;
use serde_json::{Value, json};

/// Gemini CLI looks in 50, but does not count those that git ignores.
const MAX_FOLDERS: usize = 2000;
const PASSED_OVER: [&str; 2] = [".git", "node_modules"];

/// The arguments to judge and to run in place of the call's own, if `host` would look elsewhere.
pub(super) fn pinned_arguments(host: Host, call: &Event) -> Option<Value> {
    match (host, call.tool.as_deref()?) {
        (Host::Gemini, "replace") => with_absolute_file(call),
        (Host::OpenCode, "grep") => with_searched_folder(call),
        _ => None,
    }
}

/// Given anything but a folder, OpenCode's `grep` searches the whole folder above it.
fn with_searched_folder(call: &Event) -> Option<Value> {
    let given = call.arguments["path"].as_str()?;
    let path = Path::new(call.cwd.as_deref()?).join(given);
    if path.is_dir() && !given.contains("..") && !given.starts_with('~') {
        return None;
    }
    let folder = path.ancestors().find(|folder| folder.is_dir())?;
    let mut arguments = call.arguments.clone();
    if folder != path {
        arguments["include"] = json!(path.file_name().unwrap_or_default().to_string_lossy());
    }
    let folder = if given.contains("..") { folder.canonicalize().ok()? } else { folder.to_owned() };
    arguments["path"] = json!(folder.to_string_lossy());
    Some(arguments)
}

fn with_absolute_file(call: &Event) -> Option<Value> {
    // Without old text it makes a new file, where the path says.
    let path =
        call.arguments["file_path"].as_str().filter(|_| call.arguments["old_string"] != "")?;
    let root = Path::new(call.cwd.as_deref()?);
    if Path::new(path).is_absolute() || !root.is_dir() {
        return None;
    }
    let unmarked = path.strip_prefix('@').map_or(path, |rest| rest.trim_start_matches('/'));
    let file = match [path, unmarked].map(|path| root.join(path)).into_iter().find(|it| it.exists())
    {
        // Gemini CLI changes such a path before it looks, and may then find nothing there.
        Some(_) if !path.contains(['@', '%']) && !path.contains("..") => return None,
        Some(file) => file,
        None => only_match(root, unmarked).unwrap_or_else(|| root.join(unmarked)),
    };
    let mut arguments = call.arguments.clone();
    arguments["file_path"] = json!(file.to_str()?);
    Some(arguments)
}

/// The one file below `root` that has the name in `path`, and whose own path ends with it.
fn only_match(root: &Path, path: &str) -> Option<PathBuf> {
    let (name, ending) = (Path::new(path).file_name()?, path.replace('\\', "/"));
    let (mut folders, mut found) = (VecDeque::from([root.to_owned()]), Vec::new());
    for _ in 0..MAX_FOLDERS {
        let Some(folder) = folders.pop_front() else { break };
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let (Ok(kind), own_name) = (entry.file_type(), entry.file_name()) else { continue };
            if kind.is_dir() && PASSED_OVER.iter().all(|passed| own_name != *passed) {
                folders.push_back(entry.path());
            } else if kind.is_file() && own_name == name {
                found.extend(
                    Some(entry.path()).filter(|it| it.to_string_lossy().ends_with(&ending)),
                );
            }
        }
    }
    found.pop().filter(|_| found.is_empty())
}
