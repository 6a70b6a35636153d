//! ripgrep's walk, by the library that it walks with.

use std::{io::Write, path::Path, sync::mpsc, thread};

use effects::{Entry, FileSet, Ripgrep, Truth};
use ignore::{DirEntry, WalkBuilder, WalkState, overrides::OverrideBuilder, types::TypesBuilder};
use tempfile::NamedTempFile;

use super::{CLOCK_EVERY, Met, Visitor};
use crate::{
    deadline::{Deadline, Failure},
    git::Git,
};

/// Bounds the memory for entries that have been found and not yet visited.
const MOST_QUEUED: usize = 16_384;

pub(super) fn walk(
    files: &FileSet,
    settings: &Ripgrep,
    root: &Path,
    deadline: Deadline,
    visitor: &mut impl Visitor,
) -> Result<(), Failure> {
    let configured = if settings.is_ripgrep { configured_options() } else { Vec::new() };
    let has = |starts: &[&str]| {
        configured.iter().any(|it| starts.iter().any(|start| it.starts_with(start)))
    };
    let mut builder = WalkBuilder::new(root);
    let follows_links = files.follows_links || has(&["--follow", "-L"]);
    builder.max_depth(settings.max_depth).follow_links(follows_links);
    // It must outlive the walk.
    let mut _inherited = None;
    if has(&["-u", "--unrestricted", "-g", "--glob", "--iglob", "-t", "--type", "--ignore-file"])
        || !narrow(&mut builder, settings, root)
    {
        builder.standard_filters(false);
    } else {
        let heeds_ignores = !settings.no_ignore && !has(&["--no-ignore"]);
        builder
            .standard_filters(heeds_ignores)
            .hidden(!settings.hidden && !has(&["--hidden", "-."]));
        if heeds_ignores && settings.is_ripgrep {
            builder.add_custom_ignore_filename(".rgignore");
        }
        if heeds_ignores && files.is_spelt_relative() && root != Path::new(&settings.cwd) {
            _inherited = inherit_unanchored(&mut builder, root);
        }
    }
    let (own, start) = (files.clone(), root.to_string_lossy().trim_end_matches('/').len());
    builder.filter_entry(move |found| {
        let (path, is_folder) =
            (found.path().to_string_lossy(), found.file_type().is_some_and(|it| it.is_dir()));
        let entry = Entry { path: &path, below: path.get(start..).unwrap_or_default(), is_folder };
        if is_folder { own.enters(entry) } else { own.takes(entry) != Truth::No }
    });
    // A visitor tells by their order which entries lie behind a link.
    if follows_links {
        return visit_all(builder.build().flatten(), deadline, visitor);
    }
    let (walker, (sender, found)) = (builder.build_parallel(), mpsc::sync_channel(MOST_QUEUED));
    thread::scope(|scope| {
        scope.spawn(move || {
            walker.run(|| {
                Box::new(|entry| match entry.map(|entry| sender.send(entry).is_ok()) {
                    Ok(false) => WalkState::Quit,
                    _ => WalkState::Continue,
                })
            })
        });
        visit_all(found.into_iter(), deadline, visitor)
    })
}

fn visit_all(
    entries: impl Iterator<Item = DirEntry>,
    deadline: Deadline,
    visitor: &mut impl Visitor,
) -> Result<(), Failure> {
    for (count, found) in entries.enumerate() {
        if count % CLOCK_EVERY == 0 {
            deadline.left()?;
        }
        let Some(kind) = found.file_type().filter(|kind| !kind.is_symlink()) else { continue };
        let met = Met {
            path: found.path(),
            below: "",
            is_link: found.path_is_symlink(),
            is_folder: kind.is_dir(),
        };
        if met.is_folder {
            visitor.enters(&met);
        } else {
            visitor.visit(&met)?;
        }
    }
    Ok(())
}

/// Applies its globs and types, unless it is not sure what they select.
fn narrow(builder: &mut WalkBuilder, settings: &Ripgrep, root: &Path) -> bool {
    let (mut globs, mut types) = (OverrideBuilder::new(&settings.cwd), TypesBuilder::new());
    for (glob, any_case) in &settings.globs {
        let is_anchored = !glob.trim_start_matches('!').starts_with("**/")
            && glob.trim_end_matches('/').contains('/');
        let added = globs.case_insensitive(*any_case).and_then(|globs| globs.add(glob));
        if added.is_err() || (is_anchored && !root.starts_with(&settings.cwd)) {
            return false;
        }
    }
    if !settings.types.is_empty() {
        settings.types.iter().fold(types.add_defaults(), |types, name| types.select(name));
    }
    let Some((globs, types)) = globs.build().ok().zip(types.build().ok()) else { return false };
    builder.overrides(globs).types(types);
    true
}

/// The options in the user's own config file for ripgrep, but for globs that only leave out.
fn configured_options() -> Vec<String> {
    let text =
        std::env::var_os("RIPGREP_CONFIG_PATH").and_then(|path| std::fs::read_to_string(path).ok());
    let lines = text.iter().flat_map(|text| text.lines()).map(str::trim);
    lines
        .filter(|line| !line.contains("=!") && !line.starts_with("--type-add"))
        .map(str::to_owned)
        .collect()
}

/// Given a relative folder, ripgrep before version 15 misses the patterns with a slash in the ignore
/// files above it. So only the others count there.
fn inherit_unanchored(builder: &mut WalkBuilder, root: &Path) -> Option<NamedTempFile> {
    let top = root.ancestors().find(|folder| Git::is_top(folder));
    builder.parents(false).require_git(top.is_none()).git_exclude(false);
    let above: Vec<_> = root.ancestors().skip(1).collect();
    let in_repository =
        above.iter().rev().filter(|folder| top.is_some_and(|top| folder.starts_with(top)));
    let of_git = top.map(|top| top.join(".git/info/exclude")).into_iter();
    let of_git = of_git.chain(in_repository.map(|folder| folder.join(".gitignore")));
    let own = [".ignore", ".rgignore"]
        .into_iter()
        .flat_map(|name| above.iter().rev().map(move |it| it.join(name)));
    let mut file = NamedTempFile::new().ok()?;
    for text in of_git.chain(own).filter_map(|path| std::fs::read_to_string(path).ok()) {
        for line in text.lines() {
            let pattern = line.trim_start_matches("**/").trim_end_matches('/');
            match (line.starts_with('!'), pattern.rsplit_once('/')) {
                (_, None) => writeln!(file, "{line}").ok()?,
                (true, Some((_, name))) => writeln!(file, "!{name}").ok()?,
                (false, Some(_)) => {}
            }
        }
    }
    builder.add_ignore(file.path());
    Some(file)
}
