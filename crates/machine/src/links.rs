//! Finds the symbolic links on the way to the paths that an event names.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use effects::{EffectSettings, Effects, Event, analyse, named_paths};
use serde_json::Value;

/// The kernel's own limits.
const MAX_HOPS: u32 = 40;
const MAX_PATH_BYTES: usize = 4096;
/// How many entries of a folder are looked at for a glob.
const MAX_LISTED: usize = 10_000;
/// These lead to whichever process asks, so this one's answer says nothing about the tool's.
const PER_PROCESS: [&str; 6] =
    ["/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/proc/self", "/proc/thread-self"];

/// Fills in `event.links`, and no other fact.
pub fn resolve(event: &mut Event) {
    add(event, &analyse(event, &EffectSettings::default()));
}

/// Adds the links on the way to the event's `effects`, and says whether any is new.
pub(crate) fn add(event: &mut Event, effects: &Effects) -> bool {
    let mut paths: Vec<_> = named_paths(event, effects).into_iter().map(PathBuf::from).collect();
    let mut strings = Vec::new();
    possible_paths(&event.arguments, &mut strings);
    if effects.line_key().is_some() && has_glob(event) {
        paths.extend(paths.iter().flat_map(|folder| links_in(folder)).collect::<Vec<_>>());
    }
    // Only the profile knows which arguments of other tools are paths, so any might be.
    paths.extend(strings.into_iter().filter_map(|text| absolute(text, event)));

    let mut links = BTreeMap::new();
    for path in paths {
        let mut hops = MAX_HOPS;
        walk(&path, &mut hops, &mut links);
    }
    let known = event.links.len();
    event.links.extend(links);
    event.links.len() > known
}

fn possible_paths<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    match value {
        Value::String(text) if text.len() <= MAX_PATH_BYTES => {
            found.push(text.strip_prefix("file://").unwrap_or(text));
            // The engine's paths are normalised, which hides the links that lie beyond a `..`.
            let words = text.split(|c: char| c.is_whitespace() || "'\"=<>;|&()".contains(c));
            found.extend(words.filter(|word| word.contains("../")));
        }
        Value::Array(items) => items.iter().for_each(|item| possible_paths(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| possible_paths(field, found)),
        _ => {}
    }
}

fn absolute(text: &str, event: &Event) -> Option<PathBuf> {
    let path = match text.strip_prefix("~/") {
        Some(rest) => Path::new(event.home.as_deref()?).join(rest),
        None => Path::new(event.cwd.as_deref().or(event.project()).unwrap_or_default()).join(text),
    };
    path.is_absolute().then_some(path)
}

/// Where `path` really leads, noting each link on the way. Unlike `canonicalize`, it also follows a
/// link to a file that does not exist yet, which a write would create.
fn walk(path: &Path, hops: &mut u32, links: &mut BTreeMap<String, String>) -> PathBuf {
    let mut real = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(component);
        if *hops > 0
            && !PER_PROCESS.iter().any(|prefix| real.starts_with(prefix))
            && let Ok(target) = real.read_link()
        {
            *hops -= 1;
            let folder = real.parent().unwrap_or(Path::new("/"));
            let next = folder.join(&target);
            let end = walk(&next, hops, links);
            // One hop at a time, so that a deny sees each name on the way. But the engine takes `..`
            // as written, which is right only at the start of a target.
            let listed = if climbs_midway(&target) { &end } else { &next };
            links
                .insert(real.to_string_lossy().into_owned(), listed.to_string_lossy().into_owned());
            real = end;
        }
    }
    real
}

fn climbs_midway(target: &Path) -> bool {
    let rest = target.components().skip_while(|part| !matches!(part, Component::Normal(_)));
    rest.into_iter().any(|part| part == Component::ParentDir)
}

/// The links in `folder`, any of which a glob may name.
fn links_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MAX_LISTED);
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()))
        .map(|link| link.path())
}

fn has_glob(event: &Event) -> bool {
    let mut arguments = event.arguments.as_object().into_iter().flatten();
    arguments.any(|(_, value)| value.as_str().is_some_and(|text| text.contains(['*', '?', '['])))
}
