//! A `match` on `machine.repository` or `machine.branch`, which may differ between a call's effects.

use effects::{Repositories, select::Stance};

use super::{run::Run, view::View};
use crate::{Truth, compile::Entry};

impl Run<'_> {
    /// The event as `entry` sees it, from each repository of the effect at `place` or of the whole call.
    pub(super) fn views(
        &self,
        entry: &Entry,
        place: Option<u32>,
    ) -> impl Iterator<Item = View<'_>> {
        let repositories = entry.tests_machine.then(|| {
            self.repositories.get_or_init(|| Repositories::of(&self.event, self.effects()))
        });
        let each = repositories.into_iter().flat_map(move |it| it.at(place.map(|at| at as usize)));
        let each = each.map(|facts| View { repository: Some(facts), ..self.view() });
        each.chain((!entry.tests_machine).then(|| self.view()))
    }

    /// Whether its `match` holds there. An allow needs that in every repository, and any other rule in one.
    pub(super) fn matches_at(&self, entry: &Entry, place: Option<u32>) -> Truth {
        let Some(condition) = &entry.condition else { return Truth::Yes };
        if !entry.tests_machine {
            return self.view().holds(condition);
        }
        let each = self.views(entry, place).map(|view| view.holds(condition));
        // A rule with a selector is tried again on each effect.
        let needs_all =
            entry.stance() == Stance::Allow && (place.is_some() || entry.selector.is_none());
        if needs_all { Truth::all(each) } else { Truth::any(each) }
    }

    /// What one effect's own repositories add to [`Run::condition`].
    pub(super) fn in_its_repository(&self, entry: &Entry, place: u32) -> Truth {
        let differs = entry.tests_machine && entry.selector.is_some();
        if differs { self.matches_at(entry, Some(place)) } else { Truth::Yes }
    }
}
