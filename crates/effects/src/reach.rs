//! The effects on the files that the hook has found.

use std::sync::Arc;

use crate::{
    Access, FileSet, Loss, LossKind, Machine, PathUse, Selection, Truth,
    folders::TEMPORARY_VARIABLE,
    found::{Found, Remedy},
    pattern::symbolic::{self, DOT_STAR},
    place::{Place, Resolver, below},
};

impl Resolver<'_> {
    /// The files at `path`, if there is a hook to look and the call says where that is.
    pub(crate) fn file_set(&self, cwd: &str, path: &str, selection: Selection) -> Option<FileSet> {
        let temporary = self.machine?.temporary.as_deref().unwrap_or("/tmp");
        let place = self.place(cwd, path);
        // The system follows a link before it climbs out of it.
        let root = if place.left.is_empty() { &place.named } else { place.real() };
        let root = match below(root, TEMPORARY_VARIABLE, false) {
            Some(rest) => [temporary.trim_end_matches('/'), rest].concat(),
            None => root.to_owned(),
        };
        let is_open =
            |c: char| symbolic::is_mark(c) && !symbolic::is_glob(c) && c != symbolic::PROJECT;
        (!path.is_empty() && !root.contains(is_open)).then(|| FileSet::new(root, path, selection))
    }

    /// How many files [`Self::reached`] and [`Self::changed`] look at.
    pub(crate) fn found_count(&self) -> usize {
        self.machine
            .map_or(0, |it| it.files.len() + it.changes.len() + it.saved.len() + it.unsaved.len())
    }

    /// The reported files that are in `files`, and if the hook gave up, any other that may be.
    pub(crate) fn reached(
        &self,
        files: &FileSet,
        access: Access,
        remedy: Option<&Arc<Remedy>>,
    ) -> Vec<PathUse> {
        let Some(machine) = self.machine else { return Vec::new() };
        let reached = machine.files.iter().filter_map(|path| {
            let place = self.stated(path);
            let (truth, root) = files.has(&place.named)?;
            let root = if root.is_empty() { &files.root } else { root }.to_owned();
            Some(found(place, access, Found { root, doubt: doubt(truth), remedy: remedy.cloned() }))
        });
        reached.chain(self.not_listed(machine, Machine::FILES, &files.root, access)).collect()
    }

    /// The same for the files that `loss` changes.
    pub(crate) fn changed(&self, loss: &Loss) -> Vec<PathUse> {
        let (Some(machine), files) = (self.machine, &loss.files) else { return Vec::new() };
        let (access, root) = match &loss.kind {
            LossKind::Possible => return Vec::new(),
            LossKind::Delete => (Access::Delete, &files.root),
            LossKind::Overwrite => (Access::Write, &files.root),
            LossKind::Transfer { onto, .. } => (Access::Write, onto),
        };
        let changed = machine.changes.iter().filter_map(|path| {
            let place = self.stated(path);
            let own = || files.has(&place.named).map(|(truth, _)| truth);
            let truth = match loss.kind {
                LossKind::Transfer { .. } if below(&place.named, root, false).is_some() => {
                    Truth::Yes
                }
                LossKind::Transfer { moves: false, .. } => return None,
                _ => own()?,
            };
            Some(found(
                place,
                access,
                Found { root: root.clone(), doubt: doubt(truth), remedy: None },
            ))
        });
        changed.chain(self.not_listed(machine, Machine::CHANGES, root, access)).collect()
    }

    fn not_listed(
        &self,
        machine: &Machine,
        fact: &str,
        root: &str,
        access: Access,
    ) -> Option<PathUse> {
        let why = machine.failed.get(fact)?;
        let doubt = Some(format!("its files could not all be listed: {why}"));
        let anything = self.place(root, &format!("{DOT_STAR}{DOT_STAR}"));
        Some(found(anything, access, Found { root: root.to_owned(), doubt, remedy: None }))
    }
}

fn doubt(truth: Truth) -> Option<String> {
    (truth == Truth::Maybe).then(|| "more than its name decides whether it is reached".to_owned())
}

fn found(place: Place, access: Access, found: Found) -> PathUse {
    PathUse { found: Some(Box::new(found)), ..PathUse::new(place, Some(access)) }
}
