//! The packages of a monorepo, and those that a filter selects.

use std::path::{Path, PathBuf};

use effects::{COMPUTED, pattern::Glob};
use yaml_rust2::YamlLoader;

use super::{
    files::{Files, joined},
    manifest::Manifest,
};
use crate::deadline::Failure;

const PNPM_FILE: &str = "pnpm-workspace.yaml";
/// A longer one is no list of folders, and its aliases could take long to expand.
const MAX_PNPM_ALIASES: usize = 8;

pub(super) struct Workspaces {
    pub(super) root: PathBuf,
    /// Without the root's own.
    pub(super) members: Vec<Manifest>,
}

impl Workspaces {
    /// Those of the monorepo that `folder` is in.
    pub(super) fn around(files: &Files, folder: &Path) -> Result<Option<Self>, Failure> {
        for root in folder.ancestors() {
            let globs = match root.join(PNPM_FILE) {
                path if path.exists() => pnpm_globs(&files.text(&path)?),
                _ => Manifest::of(files, root)
                    .and_then(Result::ok)
                    .map(|it| it.workspaces)
                    .unwrap_or_default(),
            };
            if !globs.is_empty() {
                return Self::at(files, root, &globs).map(Some);
            }
        }
        Ok(None)
    }

    pub(super) fn at(files: &Files, root: &Path, globs: &[String]) -> Result<Self, Failure> {
        let mut folders = Vec::new();
        for glob in globs {
            let found = files.matching(root, glob.trim_start_matches('!'))?;
            let found: Vec<_> = found.into_iter().map(|path| joined(root, path)).collect();
            match glob.starts_with('!') {
                true => folders.retain(|folder| found.binary_search(folder).is_err()),
                false => folders.extend(found),
            }
        }
        folders.sort();
        folders.dedup();
        let manifests =
            folders.iter().filter(|it| *it != root).filter_map(|it| Manifest::of(files, it));
        let members = manifests.filter_map(Result::ok).collect();
        files.deadline.left()?;
        Ok(Self { root: root.to_owned(), members })
    }

    /// Those that `filters` select, whose paths start in `folder`. A leading `!` excludes.
    pub(super) fn selected(self, filters: &[&str], folder: &Path) -> Vec<Manifest> {
        let (excluding, including): (Vec<&str>, Vec<&str>) =
            filters.iter().partition(|it| it.starts_with('!'));
        let mut is_chosen = vec![including.is_empty(); self.members.len()];
        for filter in including {
            self.picked(filter, folder).into_iter().for_each(|at| is_chosen[at] = true);
        }
        for filter in excluding.into_iter().filter(|it| !is_open(it)) {
            self.picked(&filter[1..], folder).into_iter().for_each(|at| is_chosen[at] = false);
        }
        self.members.into_iter().zip(is_chosen).filter(|it| it.1).map(|it| it.0).collect()
    }

    /// With pnpm's `...name` for what depends on it, and `name...` for what it depends on.
    fn picked(&self, filter: &str, folder: &Path) -> Vec<usize> {
        let (dependents, dependencies) = (filter.starts_with("..."), filter.ends_with("..."));
        let core = filter.trim_start_matches("...").trim_end_matches("...").trim_matches('^');
        let path = joined(folder, core.trim_start_matches('{').trim_end_matches('}'));
        let (name, paths) = (Glob::new(core).ok(), Glob::new(&path.to_string_lossy()).ok());
        let is_picked = |member: &Manifest| {
            let unscoped = member.name.rsplit('/').next().unwrap_or_default();
            is_open(core)
                || name
                    .as_ref()
                    .is_some_and(|it| it.is_match(&member.name) || it.is_match(unscoped))
                || member.folder.starts_with(&path)
                || paths.as_ref().is_some_and(|it| it.is_match(&member.folder.to_string_lossy()))
        };
        let all = || self.members.iter().enumerate();
        let mut picked: Vec<_> = all().filter(|(_, it)| is_picked(it)).map(|it| it.0).collect();
        let mut next = 0;
        while let Some(own) =
            picked.get(next).map(|at| &self.members[*at]).filter(|_| dependents || dependencies)
        {
            for (at, other) in all() {
                let is_linked = (dependencies && own.dependencies.contains(&other.name))
                    || (dependents && other.dependencies.contains(&own.name));
                if is_linked && !picked.contains(&at) {
                    picked.push(at);
                }
            }
            next += 1;
        }
        picked
    }
}

/// Whether it may select any package, as `[main]` does those that have changed.
fn is_open(filter: &str) -> bool {
    filter.contains(['[', COMPUTED])
}

fn pnpm_globs(text: &str) -> Vec<String> {
    let is_plain = text.matches('&').count() <= MAX_PNPM_ALIASES && text.len() < 64 << 10;
    let documents =
        is_plain.then(|| YamlLoader::load_from_str(text).ok()).flatten().unwrap_or_default();
    let globs = documents.first().and_then(|top| top["packages"].as_vec()).into_iter().flatten();
    globs.filter_map(|glob| Some(glob.as_str()?.to_owned())).collect()
}
