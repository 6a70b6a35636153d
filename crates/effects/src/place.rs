//! Turns the paths that a call names into normalised ones.
//!
//! A normalised path starts with `/`, or with a mark for a root that is not known. It has no empty,
//! `.` or `..` segment. A Windows drive is its first segment: `/C:/Users`.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use crate::{
    Event, Machine,
    pattern::symbolic::{self, PROJECT, SOMEWHERE},
};

/// A path, with what is needed to compare it with `./` and `~/`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub(crate) named: String,
    /// Its spelling after each symbolic link on the way.
    pub(crate) linked: Vec<String>,
    /// The directories that `..` climbed out of.
    pub(crate) left: Vec<String>,
    /// What `./` and `~/` mean for it.
    pub anchors: Arc<Anchors>,
}

impl Place {
    /// Where it leads, after symbolic links.
    pub fn real(&self) -> &str {
        self.linked.last().unwrap_or(&self.named)
    }

    /// Whether the call shows that it is not in the project.
    pub(crate) fn is_outside_project(&self) -> bool {
        let (path, anchors) = (self.real(), &self.anchors);
        if symbolic::has_holes(path) && anchors.strict {
            return true;
        }
        !path.starts_with(symbolic::is_hole) && self.in_project().is_none()
    }

    /// Its path below the project, in any of its worktrees, if it is surely there.
    pub(crate) fn in_project(&self) -> Option<&str> {
        let Anchors { project, windows, .. } = &*self.anchors;
        let folders = project.worktrees.iter().map(String::as_str).chain([project.real()]);
        let rests = folders.filter_map(|folder| below(self.real(), folder, *windows));
        rests.min_by_key(|rest| rest.len())
    }

    /// Whether it is outside the project's own folder, or far enough inside for a worktree to lie between.
    pub(crate) fn may_be_in_worktree(&self) -> bool {
        below(self.real(), self.anchors.project.real(), false)
            .is_none_or(|rest| segments(rest).nth(1).is_some())
    }
}

/// What `./` and `~/` mean for one event.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Anchors {
    /// What `./` means.
    pub project: Anchor,
    /// What `~/` means, if the event says.
    pub home: Option<Anchor>,
    /// The folder that `$TMPDIR` names, if the machine says.
    pub(crate) temporary: Option<String>,
    /// The profile's `strict_paths`.
    pub(crate) strict: bool,
    /// Backslashes separate, and letter case never matters.
    pub(crate) windows: bool,
}

/// A folder that patterns are relative to.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Anchor {
    /// As the event names it.
    pub named: String,
    linked: Vec<String>,
    /// The same folder in the repository's other worktrees.
    worktrees: Vec<String>,
}

impl Anchor {
    /// Where it leads, after symbolic links.
    pub fn real(&self) -> &str {
        self.linked.last().unwrap_or(&self.named)
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.named].into_iter().chain(&self.linked).chain(&self.worktrees).map(String::as_str)
    }
}

/// `project` in each of the worktrees at `tops` but its own. There are none if it is in none of them.
fn in_other_worktrees(project: &str, tops: &[String]) -> Vec<String> {
    let rests = tops.iter().filter_map(|top| below(project, top, false));
    let Some(rest) = rests.min_by_key(|rest| rest.len()) else { return Vec::new() };
    tops.iter().map(|top| format!("{top}{rest}")).filter(|folder| folder != project).collect()
}

/// Resolves paths for one event.
pub(crate) struct Resolver<'e> {
    pub(crate) machine: Option<&'e Machine>,
    pub(crate) anchors: Arc<Anchors>,
    /// Where the call starts.
    pub(crate) cwd: String,
    links: BTreeMap<String, String>,
}

impl<'e> Resolver<'e> {
    pub(crate) fn new(event: &'e Event, strict: bool) -> Self {
        let windows = [&event.cwd, &event.project, &event.home]
            .into_iter()
            .flatten()
            .any(|path| has_drive(path));
        let absolute = |base: &str, path: &str| {
            join(base, &separated(&symbolic::clean(path), windows), &mut |_| ())
        };
        let links =
            event.links.iter().map(|(from, to)| (absolute("/", from), absolute("/", to))).collect();
        let anchor = |named: String| Anchor {
            linked: follow(&links, "/", &named),
            named,
            worktrees: Vec::new(),
        };

        let home =
            event.home.as_deref().filter(|home| !home.is_empty()).map(|home| absolute("/", home));
        let directory = |base: &str, path: &str| match strip_tilde(path) {
            Some(rest) => {
                absolute(home.as_deref().unwrap_or(SOMEWHERE.encode_utf8(&mut [0; 4])), rest)
            }
            None => absolute(base, path),
        };
        let project = directory(PROJECT.encode_utf8(&mut [0; 4]), event.project().unwrap_or("."));
        let cwd = match (&event.cwd, &event.project) {
            (Some(cwd), Some(_)) => directory(&project, cwd),
            _ => project.clone(),
        };
        let (mut project, machine) = (anchor(project), event.machine.as_deref());
        if let Some(machine) = machine {
            let tops = machine.worktrees.iter().map(|top| absolute(project.real(), top));
            project.worktrees = in_other_worktrees(project.real(), &tops.collect::<Vec<_>>());
        }
        let temporary = machine.and_then(|it| it.temporary.as_ref()).map(|it| absolute("/", it));
        let anchors = Anchors { project, home: home.map(anchor), temporary, strict, windows };
        Self { machine, anchors: Arc::new(anchors), cwd, links }
    }

    /// What `~` expands to.
    pub(crate) fn home(&self) -> Cow<'_, str> {
        self.anchors
            .home
            .as_ref()
            .map_or_else(|| SOMEWHERE.to_string().into(), |home| home.named.as_str().into())
    }

    /// `path` with a leading `~` expanded, as programs and tools do for themselves.
    pub(crate) fn expand_tilde<'p>(&self, path: &'p str) -> Cow<'p, str> {
        strip_tilde(path).map_or(path.into(), |rest| format!("{}/{rest}", self.home()).into())
    }

    /// `path` with `~` for the home, as the lists spell it.
    pub(crate) fn with_tilde<'p>(&self, path: &'p str) -> Cow<'p, str> {
        below(path, &self.home(), false).map_or(path.into(), |rest| format!("~{rest}").into())
    }

    pub(crate) fn link_count(&self) -> usize {
        self.links.len()
    }

    /// The paths through listed links that the glob in `place` matches.
    pub(crate) fn links_matching(&self, place: &Place) -> Vec<Place> {
        let glob = place.real();
        if self.links.is_empty() || !symbolic::has_globs(glob) {
            return Vec::new();
        }
        let through = |link: &String| {
            let mut segments = glob.split('/');
            let mut is_wild = false;
            for name in link.split('/') {
                let segment =
                    segments.next().filter(|segment| crate::pattern::may_be(segment, name))?;
                is_wild |= segment != name;
            }
            is_wild.then(|| self.place(link, &segments.collect::<Vec<_>>().join("/")))
        };
        self.links.keys().filter_map(through).collect()
    }

    /// The place of a path among the machine's facts.
    pub(crate) fn stated(&self, path: &str) -> Place {
        self.place(&self.anchors.project.named, &self.expand_tilde(&symbolic::clean(path)))
    }

    /// The place that `path` names in the directory `cwd`.
    pub(crate) fn place(&self, cwd: &str, path: &str) -> Place {
        let path = separated(path, self.anchors.windows);
        let mut left = Vec::new();
        let named = join(cwd, &path, &mut |directory| {
            if left.len() < MAX_LEFT {
                left.push(directory.to_owned());
            }
        });
        let linked = follow(&self.links, cwd, &path);
        Place { named, linked, left, anchors: Arc::clone(&self.anchors) }
    }
}

/// Bounds the memory that a path of many `a/..` takes.
const MAX_LEFT: usize = 32;

fn strip_tilde(path: &str) -> Option<&str> {
    let rest = path.strip_prefix('~')?;
    (rest.is_empty() || rest.starts_with(['/', '\\'])).then(|| rest.trim_start_matches(['/', '\\']))
}

pub(crate) fn has_drive(path: &str) -> bool {
    let path = path.strip_prefix(r"\\?\").unwrap_or(path);
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// Rewrites Windows spellings with slashes, and a drive as the first segment.
pub(crate) fn separated(path: &str, windows: bool) -> Cow<'_, str> {
    if !windows && !has_drive(path) {
        return path.into();
    }
    let segments = path.strip_prefix(r"\\?\").unwrap_or(path).split(['/', '\\']);
    let path = segments.map(windows_name).collect::<Vec<_>>().join("/");
    let (letter, rest) = match path.as_bytes() {
        [letter, b':', b'/', ..] if letter.is_ascii_alphabetic() => (letter, &path[2..]),
        // Git Bash spells `C:\` as `/c/`.
        [b'/', letter, b'/', ..] if letter.is_ascii_alphabetic() => (letter, &path[2..]),
        _ => return path.into(),
    };
    format!("/{}:{rest}", letter.to_ascii_uppercase() as char).into()
}

/// The file that Windows opens for `segment`: it drops a `::$DATA`, and trailing dots and spaces.
fn windows_name(segment: &str) -> &str {
    let name = segment.split("::").next().unwrap_or(segment).trim_end_matches(['.', ' ']);
    if name.is_empty() { segment } else { name }
}

/// Normalises `path` in the normalised directory `base`, reporting what `..` climbs out of.
fn join(base: &str, path: &str, leaving: &mut dyn FnMut(&str)) -> String {
    let (mut out, rest) = start(base, path);
    for segment in segments(rest) {
        step(&mut out, segment, leaving);
    }
    finish(out)
}

/// Follows the links on the way to `path`, as the kernel does, and gives its spelling after each.
/// The last is where it really leads. There are none if it meets no link.
fn follow(links: &BTreeMap<String, String>, base: &str, path: &str) -> Vec<String> {
    const MAX_HOPS: usize = 40;
    let mut spellings = Vec::new();
    if links.is_empty() {
        return spellings;
    }
    let (from, rest) = start(base, path);
    let (root, below_root) = from.split_at(from.find('/').unwrap_or(from.len()));
    let mut out = root.to_owned();
    let mut pending: Vec<&str> = rest.rsplit('/').chain(below_root.rsplit('/')).collect();
    // A link may be listed under the name that the call gives it, before earlier ones are followed.
    let (mut named, mut unnamed) = (out.clone(), 0_usize);
    while let Some(segment) = pending.pop() {
        step(&mut out, segment, &mut |_| ());
        let is_named = unnamed == 0;
        if is_named {
            step(&mut named, segment, &mut |_| ());
        }
        unnamed = unnamed.saturating_sub(1);
        let as_named = || {
            links
                .get(&named)
                .filter(|_| is_named && !matches!(segment, "" | ".") && !path.contains(".."))
        };
        let Some(target) = links.get(&out).or_else(as_named).filter(|target| **target != out)
        else {
            continue;
        };
        if spellings.len() == MAX_HOPS {
            out = SOMEWHERE.to_string();
            break;
        }
        let mut spelling = target.trim_end_matches('/').to_owned();
        pending.iter().rev().for_each(|segment| step(&mut spelling, segment, &mut |_| ()));
        spellings.push(finish(spelling));
        unnamed += target.split('/').count();
        pending.extend(target.rsplit('/'));
        out.clear();
    }
    if !spellings.is_empty() {
        spellings.push(finish(out));
        spellings.dedup();
    }
    spellings
}

/// The directory that `path` starts from, without a trailing slash, and the rest of `path`.
fn start<'p>(base: &str, path: &'p str) -> (String, &'p str) {
    let mut out = String::with_capacity(base.len() + path.len() + 1);
    match path.chars().next() {
        Some('/') => (out, path),
        Some(root) if symbolic::is_hole(root) || root == PROJECT || root == SOMEWHERE => {
            let rest = &path[root.len_utf8()..];
            let whole_segment = rest.is_empty() || rest.starts_with('/');
            out.push(if whole_segment || symbolic::is_hole(root) { root } else { SOMEWHERE });
            (out, if whole_segment { rest } else { path })
        }
        _ => {
            out.push_str(base.trim_end_matches('/'));
            (out, path)
        }
    }
}

fn step(out: &mut String, segment: &str, leaving: &mut dyn FnMut(&str)) {
    match segment {
        "" | "." => {}
        ".." => match out.rfind('/') {
            Some(slash) if !is_deep(&out[slash + 1..]) => {
                leaving(out);
                out.truncate(slash);
            }
            _ if out.is_empty() || out.starts_with(symbolic::is_hole) => {}
            _ => *out = SOMEWHERE.to_string(),
        },
        "root" if out == "/proc/self" => out.clear(),
        "cwd" if out == "/proc/self" => *out = SOMEWHERE.to_string(),
        _ => {
            // Most shells let `.*` and `.?` match `..`, so what follows one may be anywhere.
            let last =
                if symbolic::has_marks(out) { crate::program_name::base_name(out) } else { "" };
            if last
                .strip_prefix('.')
                .is_some_and(|rest| !rest.is_empty() && rest.chars().all(symbolic::is_glob))
            {
                *out = SOMEWHERE.to_string();
            }
            out.push('/');
            out.push_str(segment);
        }
    }
}

fn finish(mut out: String) -> String {
    if out.is_empty() {
        out.push('/');
    }
    out
}

/// The segments of `path` that are not empty. On short ones, this is quicker than `str::split`.
pub(crate) fn segments(mut path: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let start = path.bytes().position(|byte| byte != b'/')?;
        let length = path.bytes().skip(start).take_while(|byte| *byte != b'/').count();
        let (segment, rest) = path[start..].split_at(length);
        path = rest;
        Some(segment)
    })
}

/// Whether `segment` is a shell's `**`.
pub(crate) fn is_deep(segment: &str) -> bool {
    segment.len() == 8 && segment.chars().all(|c| c == symbolic::STAR || c == symbolic::DOT_STAR)
}

/// The part of `path` after `directory`, empty or starting with a slash, if it is there or below.
pub fn below<'p>(path: &'p str, directory: &str, any_case: bool) -> Option<&'p str> {
    let directory = directory.strip_suffix('/').unwrap_or(directory);
    let (head, rest) = path.split_at_checked(directory.len())?;
    let same = head == directory
        || (any_case
            && (head.eq_ignore_ascii_case(directory)
                || (!head.is_ascii() && head.to_lowercase() == directory.to_lowercase())));
    (same && (rest.is_empty() || rest.starts_with('/'))).then_some(rest)
}

/// The whole segments with which an absolute `path` is known to start, as its system spells them.
pub(crate) fn known_part(path: &str) -> Option<&str> {
    let known = match path.find(symbolic::is_mark) {
        Some(mark) => &path[..path[..mark].rfind('/')?],
        None => path,
    };
    let known = known.strip_prefix('/').filter(|rest| has_drive(rest)).unwrap_or(known);
    (known.starts_with('/') || has_drive(known)).then_some(known)
}
