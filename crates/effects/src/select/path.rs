//! The `path` selector, with `access`.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::{Alternatives, SelectorError, Stance, owned};
use crate::{
    AccessFilter, Body, Effect, Filter, Truth,
    pattern::{
        Overlap, Wildcard, expand_braces, sequence_matches, sequence_overlap,
        symbolic::{self, PROJECT, SOMEWHERE, STAR},
    },
    place::{self, Anchors, Place},
};

/// Globs on a normalised path.
#[derive(Debug, Clone, PartialEq)]
pub struct PathSelector {
    sources: Vec<String>,
    access: AccessFilter,
    pub(super) patterns: Alternatives<PathPattern>,
}

impl PathSelector {
    /// Compiles the alternatives; a leading `!` excludes.
    pub fn new(
        patterns: &[impl AsRef<str>],
        access: impl Into<AccessFilter>,
    ) -> Result<Self, SelectorError> {
        let compiled = Alternatives::compile(patterns.iter().map(AsRef::as_ref), |_, text| {
            PathPattern::compile(&with_contents(text))
        })?;
        Ok(Self { sources: owned(patterns), access: access.into(), patterns: compiled })
    }

    /// The alternatives as they were written.
    pub fn patterns(&self) -> &[String] {
        &self.sources
    }

    /// What it is limited to.
    pub fn access(&self) -> AccessFilter {
        self.access
    }

    /// Whether it picks `effect`.
    pub fn matches(&self, effect: &Effect, stance: Stance) -> Truth {
        let used = match &effect.body {
            Body::Path(used) => used,
            Body::Unknown(_) => return Truth::Maybe,
            _ => return Truth::No,
        };
        let access = self.access.matches(used.access, used.is_remote);
        if access == Truth::No {
            return Truth::No;
        }
        let is_doubted = stance == Stance::Restrict && used.found_doubt().is_some();
        let access = if is_doubted { Truth::Maybe } else { access };
        let anchors = &used.place.anchors;
        let truth = Truth::any(spellings(&used.place, stance).map(|path| {
            if anchors.strict && symbolic::has_holes(path) {
                // A computed part may climb anywhere, so only the known end of the path is sure.
                let names = |pattern: &PathPattern| {
                    pattern.truth(path, anchors, stance, false).or(Truth::Maybe)
                };
                let truth = self.patterns.matches(names, |_| Truth::Maybe);
                return if stance == Stance::Allow { truth.and(Truth::Maybe) } else { truth };
            }
            self.patterns.matches(
                |pattern| match (pattern.truth(path, anchors, stance, true), used.filter) {
                    (Truth::Maybe, Some(_)) if pattern.is_for_contents_only(path) => Truth::No,
                    (truth, _) => truth,
                },
                |pattern| pattern.truth(path, anchors, stance.opposite(), stance == Stance::Allow),
            )
        }));
        if truth == Truth::Maybe && used.filter == Some(Filter::AnyName) {
            Truth::No
        } else {
            truth.and(access)
        }
    }
}

/// `dir/` means `dir/**`, as in an ignore file. `./`, `~/` and `/` are only themselves.
fn with_contents(pattern: &str) -> Cow<'_, str> {
    match pattern.strip_suffix('/').and_then(|directory| directory.rsplit('/').next()) {
        None | Some("" | "." | ".." | "~" | "**") => pattern.into(),
        Some(_) => format!("{pattern}**").into(),
    }
}

/// `text` with each accent in one form, since macOS and some editors write the other.
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        ComposingNormalizerBorrowed::new_nfc().normalize(text)
    }
}

/// Allow rules see where a path really leads; the others also see every spelling on the way.
pub(super) fn spellings(place: &Place, stance: Stance) -> impl Iterator<Item = &str> {
    let all = [&place.named].into_iter().chain(&place.linked).map(String::as_str);
    all.skip(if stance == Stance::Allow { place.linked.len() } else { 0 })
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct PathPattern {
    pub(super) start: Start,
    /// How many `..` lead it.
    pub(super) up: usize,
    pub(super) segments: Box<[Segment]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Start {
    Root,
    Project,
    Home,
    /// It starts with `**`, so it also matches below a root that is not known.
    Anywhere,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Segment {
    /// `**`
    Deep,
    Name(Wildcard),
}

impl PathPattern {
    pub(super) fn compile(text: &str) -> Result<Vec<Self>, String> {
        let text = place::separated(text, false);
        expand_braces(&composed(&text))?.iter().map(|text| Self::new(text)).collect()
    }

    fn new(text: &str) -> Result<Self, String> {
        let (first, after_first) = text.split_once('/').unwrap_or((text, ""));
        let (start, rest) = match first {
            "" => (Start::Root, text),
            "~" => (Start::Home, after_first),
            "**" => (Start::Anywhere, text),
            _ if first.starts_with(['~', '$']) => {
                return Err(format!(
                    "`{first}` is not expanded in `{text}`; start with `~/` for the home, `./` for the project, or `/`"
                ));
            }
            _ => (Start::Project, text),
        };
        let (mut up, mut segments) = (0, Vec::new());
        for segment in rest.split('/') {
            match (segment, segments.last()) {
                ("" | ".", _) | ("**", Some(Segment::Deep)) => {}
                ("..", None) => up += 1,
                ("..", Some(Segment::Name(Wildcard::Literal(_)))) => drop(segments.pop()),
                ("..", _) => return Err(format!("`{text}` has `..` after a wildcard")),
                ("**", _) => segments.push(Segment::Deep),
                _ => segments.push(Segment::Name(Wildcard::new(segment)?)),
            }
        }
        Ok(Self { start, up, segments: segments.into() })
    }

    /// Whether it takes all that is in some folder, of which the glob `path` spells no part.
    fn is_for_contents_only(&self, path: &str) -> bool {
        let mut folders = place::segments(path.rsplit_once('/').unwrap_or_default().0);
        self.segments.last() == Some(&Segment::Deep)
            && folders.all(|name| !symbolic::has_wild(name) || name.chars().all(symbolic::is_glob))
    }

    /// With `needs_hint`, computed text alone is no reason for a maybe: something known must agree.
    pub(super) fn truth(
        &self,
        path: &str,
        anchors: &Anchors,
        stance: Stance,
        needs_hint: bool,
    ) -> Truth {
        let (path, any_case) = (&*composed(path), stance == Stance::Restrict || anchors.windows);
        let anchor = match self.start {
            Start::Root => return self.truth_below(Some(""), path, any_case, needs_hint),
            Start::Anywhere => return self.compare(None, Some(path), path, any_case, needs_hint),
            Start::Project => Some(&anchors.project),
            Start::Home => anchors.home.as_ref(),
        };
        let Some(anchor) = anchor else {
            // The home may be the project, but nothing inside it.
            let inside = place::below(path, &anchors.project.named, any_case);
            if self.segments.is_empty() && inside.is_some_and(|rest| !rest.is_empty()) {
                return Truth::No;
            }
            return self.truth_below(None, path, any_case, needs_hint);
        };
        Truth::any(anchor.spellings().map(|directory| {
            let directory = composed(directory);
            let directory = (0..self.up).try_fold(&*directory, |directory, _| {
                match directory.rsplit_once('/') {
                    Some((parent, _)) => Some(parent),
                    None => directory.is_empty().then_some(directory),
                }
            });
            let comparable = |directory: &&str| {
                !directory.starts_with(SOMEWHERE)
                    && (!directory.starts_with(PROJECT) || !path.starts_with('/'))
            };
            self.truth_below(directory.filter(comparable), path, any_case, needs_hint)
        }))
    }

    /// Compares `path` with the pattern placed in `directory`, which is `None` if it is not known.
    fn truth_below(
        &self,
        directory: Option<&str>,
        path: &str,
        any_case: bool,
        needs_hint: bool,
    ) -> Truth {
        let rest = directory.and_then(|directory| place::below(path, directory, any_case));
        self.compare(directory, rest, path, any_case, needs_hint)
    }

    fn compare(
        &self,
        directory: Option<&str>,
        rest: Option<&str>,
        path: &str,
        any_case: bool,
        needs_hint: bool,
    ) -> Truth {
        let accepts = |segment: &Segment, name: &str| {
            let is_run =
                symbolic::has_marks(name) && (place::is_deep(name) || is_unknown_root(name, path));
            matches!(segment, Segment::Name(wildcard) if !is_run && wildcard.covers(name, any_case))
        };
        // Most patterns name a file, which rules them out without a walk along the path.
        let may_end_alike = |rest: &&str| {
            let name = rest.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
            self.segments.last().is_none_or(|last| *last == Segment::Deep || accepts(last, name))
        };
        if rest.filter(may_end_alike).is_some_and(|rest| {
            sequence_matches(
                &self.segments,
                place::segments(rest),
                |s| *s == Segment::Deep,
                accepts,
            )
        }) {
            return Truth::Yes;
        }
        if !symbolic::has_wild(path) && (directory.is_some() || self.start == Start::Anywhere) {
            return Truth::No;
        }
        let needed = if needs_hint && symbolic::has_holes(path) && !path.starts_with(SOMEWHERE) {
            Overlap::Suggested
        } else {
            Overlap::Possible
        };
        if self.overlap(directory, path, any_case) >= needed { Truth::Maybe } else { Truth::No }
    }

    fn overlap(&self, directory: Option<&str>, path: &str, any_case: bool) -> Overlap {
        enum Part<'a> {
            Deep,
            Anchor(&'a str),
            Name(&'a Wildcard),
        }
        let mut parts: Vec<Part> = directory.map_or_else(
            || vec![Part::Deep],
            |directory| place::segments(directory).map(Part::Anchor).collect(),
        );
        parts.extend(self.segments.iter().map(|segment| match segment {
            Segment::Deep => Part::Deep,
            Segment::Name(wildcard) => Part::Name(wildcard),
        }));
        let is_run = |name: &str| place::is_deep(name) || is_unknown_root(name, path);
        let absorbs = |name: &str, part: &Part| {
            !(name.starts_with(STAR)
                && matches!(part, Part::Name(wildcard) if wildcard.starts_with_dot()))
        };
        let pair = |part: &Part, name: &str| match part {
            Part::Name(wildcard) => wildcard.overlap(name, any_case),
            Part::Anchor(own) if *own == name => Overlap::Possible,
            Part::Anchor(own) => {
                Wildcard::Literal((*own).into()).overlap(name, any_case).min(Overlap::Possible)
            }
            Part::Deep => Overlap::Possible,
        };
        sequence_overlap(
            &parts,
            place::segments(path),
            |part| matches!(part, Part::Deep),
            is_run,
            absorbs,
            pair,
        )
    }
}

/// Whether `name`, a segment of `path`, is its first and stands for any number of directories.
fn is_unknown_root(name: &str, path: &str) -> bool {
    std::ptr::eq(name.as_ptr(), path.as_ptr()) && name.starts_with(symbolic::is_wild)
}
