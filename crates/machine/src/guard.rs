//! Keeps calls out of a folder of the hook's own, whatever the profile says.

use std::path::Path;

use effects::{
    Access, Body, Effects, FileSet, Loss, LossKind, Selection, WatchedPaths, Watchlist,
    pattern::escape, place::below,
};

use crate::searches::known_start;

pub(crate) struct Guard {
    /// The folder as it is named, and as it really is.
    spellings: [String; 2],
}

impl Guard {
    pub(crate) fn new(folder: &Path) -> Self {
        let existing = folder.ancestors().find_map(|it| Some((it, it.canonicalize().ok()?)));
        let real =
            existing.and_then(|(named, real)| Some(real.join(folder.strip_prefix(named).ok()?)));
        let text = |path: &Path| path.to_string_lossy().trim_end_matches('/').to_owned();
        Self { spellings: [text(folder), text(real.as_deref().unwrap_or(folder))] }
    }

    fn lies_below(&self, files: &FileSet) -> bool {
        let start = known_start(files);
        let starts = [start.canonicalize().unwrap_or_default(), start];
        self.spellings
            .iter()
            .any(|own| starts.iter().any(|it| it.has_root() && Path::new(own).starts_with(it)))
    }

    /// Puts the folder among the paths of `watchlist`, if one of `searches` may get there.
    pub(crate) fn add_to(&self, watchlist: &mut Watchlist, searches: &[(FileSet, Access)]) {
        if searches.iter().any(|(files, _)| files.follows_links || self.lies_below(files)) {
            let path = self.spellings.iter().map(|own| format!("{}/**", escape(own))).collect();
            watchlist.paths.push(WatchedPaths { path, access: Vec::new(), allows: false });
        }
    }

    /// The folder, if the call reads or changes anything there.
    pub(crate) fn reached_by(&self, effects: &Effects, losses: &[Loss]) -> Option<String> {
        let is_inside =
            |path: &str| self.spellings.iter().any(|own| below(path, own, true).is_some());
        let is_named = effects.iter().any(|effect| {
            matches!(&effect.body, Body::Path(used)
                if !used.is_remote && used.access != Some(Access::List) && is_inside(used.place.real()))
        });
        let takes_it_along = losses.iter().any(|Loss { files, kind, .. }| {
            let is_taken =
                matches!(kind, LossKind::Delete | LossKind::Transfer { moves: true, .. });
            let is_whole = matches!(files.selection, Selection::Tree | Selection::Find(..));
            is_taken && is_whole && self.spellings.iter().any(|own| files.may_reach(own))
        });
        (is_named || takes_it_along).then(|| self.spellings[0].clone())
    }
}
