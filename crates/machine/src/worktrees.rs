//! The worktrees of the project's repository, from the files in which git lists them.

use std::path::{Path, PathBuf};

use crate::{deadline::Deadline, git::Git};

const MAX_WORKTREES: usize = 100;

/// The top folders of the worktrees of `project`'s repository, if it has several.
pub fn worktrees(project: &Path, home: Option<&Path>) -> Vec<String> {
    of(project, home, Deadline::for_a_person()).unwrap_or_default()
}

/// Their top folders, if there are several. One that does not point back is none of them.
pub(crate) fn of(project: &Path, home: Option<&Path>, deadline: Deadline) -> Option<Vec<String>> {
    let own = Git::around(&project.canonicalize().ok()?, deadline)?.top;
    let common = common_folder(&own)?;
    let entries = common.join("worktrees").read_dir().ok()?.flatten().take(MAX_WORKTREES);
    let linked = entries.filter_map(|entry| named_in(&entry.path().join("gitdir"), ""));
    let tops = linked.chain([common.clone()]).filter_map(|git| Some(git.parent()?.to_owned()));
    let home = home.and_then(|home| home.canonicalize().ok());
    let holds_home = |top: &Path| home.as_ref().is_some_and(|home| home.starts_with(top));
    let tops = tops.filter(|top| common_folder(top).as_ref() == Some(&common) && !holds_home(top));
    let mut tops: Vec<_> = tops.filter_map(|top| top.into_os_string().into_string().ok()).collect();
    tops.sort_unstable();
    (tops.len() > 1).then_some(tops)
}

/// The `.git` folder that all the worktrees share.
fn common_folder(top: &Path) -> Option<PathBuf> {
    let git = top.join(".git");
    match git.is_dir() {
        true => git.canonicalize().ok(),
        false => named_in(&named_in(&git, "gitdir: ")?.join("commondir"), ""),
    }
}

/// The real path that follows `label` in `file`.
fn named_in(file: &Path, label: &str) -> Option<PathBuf> {
    let text = file.is_file().then(|| std::fs::read_to_string(file))?.ok()?;
    file.parent()?
        .join(text.strip_prefix(label)?.trim_end_matches(['\r', '\n']))
        .canonicalize()
        .ok()
}
