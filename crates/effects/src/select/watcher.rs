//! Picks, among the many files of a walk, the few that a profile's rules are about.

use std::collections::BTreeSet;

use super::{PathSelector, Stance, index::PathEnds};
use crate::{
    Access, AccessFilter, Body, Effect, Event, Omission, PathUse, Truth, Watchlist,
    pattern::symbolic::{self, DOT_STAR},
    place::{Place, Resolver, below},
};

/// How many files and whole folders of one rule a search can be told to leave out. A hook reports
/// one more, so that the engine can tell when there are too many.
pub const MAX_OMISSIONS: usize = 40;

/// A watchlist, for one walk.
pub struct Watcher<'e> {
    resolver: Resolver<'e>,
    root: &'e str,
    access: Access,
    rules: Vec<Watched>,
    index: PathEnds,
    /// The last folder, and the rules that may match anything in it.
    folder: (String, Vec<u32>),
    candidates: Vec<u32>,
}

struct Watched {
    selector: PathSelector,
    allows: bool,
    reported: BTreeSet<Omission>,
}

impl<'e> Watcher<'e> {
    /// For the files below `root` that `event` does `access` to.
    pub fn new(
        list: &Watchlist,
        event: &'e Event,
        root: &'e str,
        access: Access,
    ) -> Result<Self, String> {
        let resolver = Resolver::new(event, false);
        let (mut rules, mut index) = (Vec::new(), PathEnds::default());
        let top = effect(resolver.place("/", root), access);
        for watched in &list.paths {
            let filter = AccessFilter::from_words(&watched.access)?;
            if !filter.admits(access) {
                continue;
            }
            let selector = PathSelector::new(&watched.path, filter).map_err(|it| it.message)?;
            if !watched.allows || selector.matches(&top, Stance::Allow) == Truth::Yes {
                index.insert(&selector, watched.allows, rules.len() as u32);
                rules.push(Watched { selector, allows: watched.allows, reported: BTreeSet::new() });
            }
        }
        let (folder, candidates) = (("?".to_owned(), Vec::new()), Vec::new());
        Ok(Self { resolver, root, access, rules, index, folder, candidates })
    }

    /// Whether no file can matter.
    pub fn is_idle(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether the engine must hear of the file at `path`: a rule is about it, and the files
    /// reported so far do not stand for it.
    pub fn reports(&mut self, path: &str) -> bool {
        self.reports_unless_like(path, None)
    }

    /// The same, but for the rules that are also about `other`.
    pub fn reports_unless_like(&mut self, path: &str, other: Option<&str>) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        if self.folder.0 != folder {
            folder.clone_into(&mut self.folder.0);
            self.folder.1.clear();
            self.index.for_folder(
                &self.resolver.place("/", &symbolic::clean(folder)),
                &mut self.folder.1,
            );
        }
        self.candidates.clone_from(&self.folder.1);
        self.index.for_name(name, &mut self.candidates);
        self.candidates.retain(|rule| !self.rules[*rule as usize].has_enough(path));
        if self.candidates.is_empty() {
            return false;
        }
        self.candidates.sort_unstable();
        self.candidates.dedup();
        let on = |path: &str| effect(self.resolver.place("/", &symbolic::clean(path)), self.access);
        let (file, other) = (on(path), other.map(on));
        let mut is_news = false;
        for rule in &self.candidates {
            let rule = &mut self.rules[*rule as usize];
            if rule.is_about(&file) && !other.as_ref().is_some_and(|it| rule.is_about(it)) {
                let whole = (!rule.allows).then(|| rule.selector.omission_below(&file, self.root));
                let alone = || Omission { path: path.to_owned(), is_folder: false };
                is_news |= rule.reported.insert(whole.flatten().unwrap_or_else(alone));
            }
        }
        is_news
    }
}

impl Watched {
    fn has_enough(&self, path: &str) -> bool {
        let holds = |it: &Omission| it.is_folder && below(path, &it.path, false).is_some();
        self.reported.len() > MAX_OMISSIONS || self.reported.iter().any(holds)
    }

    fn is_about(&self, file: &Effect) -> bool {
        match self.allows {
            true => self.selector.matches(file, Stance::Allow) != Truth::Yes,
            false => self.selector.matches(file, Stance::Restrict) != Truth::No,
        }
    }
}

fn effect(place: Place, access: Access) -> Effect {
    Effect::new(Body::Path(PathUse::new(place, Some(access))))
}

impl PathSelector {
    /// What a search must leave out to avoid `file`, if it is one that a search has found.
    pub fn omission(&self, file: &Effect) -> Option<Omission> {
        let Body::Path(used) = &file.body else { return None };
        self.omission_below(file, &used.found.as_ref()?.root)
    }

    /// The highest folder below `root` of which it picks everything, or else the file.
    fn omission_below(&self, file: &Effect, root: &str) -> Option<Omission> {
        let Body::Path(used) = &file.body else { return None };
        let path = Some(&used.place.named).filter(|path| !symbolic::has_wild(path))?;
        let picks_all = |folder: &&str| {
            let named = format!("{folder}/{DOT_STAR}{DOT_STAR}");
            let place = Place { named, linked: Vec::new(), ..used.place.clone() };
            let anything = Effect::new(Body::Path(PathUse::new(place, used.access)));
            self.matches(&anything, Stance::Restrict) == Truth::Yes
        };
        let ends = path.match_indices('/').map(|(at, _)| at).filter(|at| *at > root.len());
        Some(match ends.map(|end| &path[..end]).find(picks_all) {
            Some(folder) => Omission { path: folder.to_owned(), is_folder: true },
            None => Omission { path: path.clone(), is_folder: false },
        })
    }
}
