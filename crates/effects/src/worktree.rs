//! Finds what an event's facts say of the repository around a folder.

use std::borrow::Cow;

use crate::{
    Checkout, checkout,
    pattern::symbolic,
    place::{Resolver, below},
};

pub(crate) struct Worktree<'e> {
    pub(crate) top: String,
    pub(crate) checkout: Cow<'e, Checkout>,
}

pub(crate) enum Unknown<'e> {
    Unstated,
    Failed(&'e str),
}

impl<'e> Resolver<'e> {
    /// The innermost one around the real path `folder`.
    pub(crate) fn worktree(&self, folder: &str) -> Result<Worktree<'e>, Unknown<'e>> {
        let machine = self.machine.ok_or(Unknown::Unstated)?;
        let project = self.anchors.project.real();
        let found =
            machine.repositories.iter().map(|(top, it)| (top.as_str(), Ok(Cow::Borrowed(it))));
        let failed = machine.failed.iter().filter_map(|(fact, why)| {
            let top = match fact.as_str() {
                "branch" if machine.repository.is_none() => ".",
                _ => fact.strip_prefix(checkout::FACT)?,
            };
            Some((top, Err(why.as_str())))
        });
        // A person states the project's own without its folder.
        let is_stated = machine.branch.is_some() || machine.repository.is_some();
        let stated = (is_stated && machine.watchlist.is_none()).then(|| {
            let (branch, repository) = (machine.branch.clone(), machine.repository.clone());
            (".", Ok(Cow::Owned(Checkout { branch, repository, ..Checkout::default() })))
        });
        let around = stated.into_iter().chain(found).chain(failed).filter_map(|(top, known)| {
            let top = self.place(project, &symbolic::clean(top)).named;
            below(folder, &top, self.anchors.windows).is_some().then_some((top, known))
        });
        match around.max_by_key(|(top, _)| top.len()).ok_or(Unknown::Unstated)? {
            (top, Ok(checkout)) => Ok(Worktree { top, checkout }),
            (_, Err(why)) => Err(Unknown::Failed(why)),
        }
    }
}
