//! Has a call judged on facts that still hold when it runs.
//!
//! A rewrite, a reviewer's correction or a long wait can each outdate them. They are then gathered
//! again, and the call is judged again only if a rule could tell the difference.

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
};

use effects::Watchlist;
use machine::Saved;
use policy::{Event, TOOL_CALL};

use super::{
    judge::Judge,
    ruling::{Permission, Ruling},
    watchlist,
};
use crate::error::{Context, Error, Result};

/// How often one call may be judged.
const MAX_VERDICTS: usize = 4;

/// The copy of what a call would lose. It is removed unless the call may run.
#[derive(Default)]
struct PendingCopy(RefCell<Option<Saved>>);

impl PendingCopy {
    fn discard(&self) {
        self.0.take().into_iter().for_each(Saved::discard);
    }

    fn keep(&self) {
        self.0.take();
    }
}

impl Drop for PendingCopy {
    fn drop(&mut self) {
        self.discard();
    }
}

pub(super) fn rule_on(judge: &Judge, mut event: Event) -> Result<Ruling> {
    let (mut list, copy) = (judge.watchlist(), PendingCopy::default());
    let gather = |event: &Event, list: &Watchlist| {
        copy.discard();
        let mut fresh = Event { machine: None, links: Default::default(), ..event.clone() };
        let saved =
            machine::gather(&mut fresh, list, &judge.store).context("the profile's watchlist")?;
        copy.0.replace(saved);
        Ok::<_, Error>(fresh)
    };
    event = gather(&event, &list)?;
    let mut earlier = Permission::default();
    for _ in 0..MAX_VERDICTS {
        let has_waited = Cell::new(false);
        let on_wait = || {
            has_waited.set(true);
            copy.discard();
        };
        let mut ruling = match (judge.verdict(event.clone(), on_wait), judge.client()) {
            (Err(Error::Client(error)), Some(client)) if error.is_stale_watchlist() => {
                list = Cow::Owned(watchlist::fetch(client)?);
                event = gather(&event, &list)?;
                continue;
            }
            (Err(Error::OtherWatchlist(of_copy)), _) => {
                list = Cow::Owned(*of_copy);
                event = gather(&event, &list)?;
                continue;
            }
            (ruling, _) => ruling?,
        };
        let permission = match &mut ruling {
            Ruling::Deny { .. } | Ruling::Failed { .. } => return Ok(ruling),
            Ruling::Allow(permission) | Ruling::Ask(permission) if event.action() == TOOL_CALL => {
                permission
            }
            _ => {
                copy.keep();
                return Ok(ruling);
            }
        };
        permission.follow(earlier);
        permission.machine.clone_from(&event.machine);
        if let Some(handover) = &mut permission.handover {
            handover.copy = copy.0.borrow().as_ref().map(|saved| saved.id.clone());
        }
        let rewritten =
            permission.rewritten.clone().map(|arguments| Event { arguments, ..event.clone() });
        let is_outdated = |rewritten| machine::needs_other_facts(&event, rewritten, &list);
        if !has_waited.get() && !rewritten.as_ref().is_some_and(is_outdated) {
            copy.keep();
            return Ok(ruling);
        }
        // The verdict stands if the server has gone since, on what was known of the profile.
        if let Some(Ok(fresh)) = judge.client().filter(|_| has_waited.get()).map(watchlist::fetch) {
            list = Cow::Owned(fresh);
        }
        let judged = rewritten.unwrap_or(event);
        let now = gather(&judged, &list)?;
        if machine::is_judged_alike(&judged, &now, &list) {
            copy.keep();
            return Ok(ruling);
        }
        (event, earlier) = (Event { call_id: None, ..now }, std::mem::take(permission));
    }
    Err(Error::new("the profile or the machine kept changing while it was judged"))
}
