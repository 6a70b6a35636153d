//! Asks the event's facts, and the switches of the line.

use super::{Finder, Found, Shell, Slot, Spot, Switch, World, open};
use crate::{Lookup, Want, pattern::symbolic};

pub(super) const ELSEWHERE: &str = "it runs on another machine";
pub(super) const NOT_GATHERED: &str = "the hook did not look it up";

impl Shell<'_> {
    pub(super) fn switches<'s>(
        &'s self,
        world: &'s World,
    ) -> impl Iterator<Item = &'s Switch> + Clone {
        let loose = self.trail.loose.iter().filter(|_| !self.context.is_remote());
        world.switches.all().iter().chain(loose)
    }

    /// What stands for a fact that the event lacks.
    pub(super) fn unstated(&self) -> Spot {
        match self.resolver.machine.is_some_and(|machine| machine.watchlist.is_some()) {
            true => open(NOT_GATHERED),
            false => Spot::Unstated,
        }
    }

    /// Whether the line has written a file that `is_meant` picks.
    pub(super) fn has_rewritten(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        self.written.iter().any(|written| is_meant(written.place.real()))
    }
}

impl Finder<'_, '_, '_> {
    /// The hook's answer, or what stands for it.
    pub(super) fn look_up(&mut self, lookup: Lookup) -> Result<Vec<String>, Spot> {
        if self.shell.context.is_remote() {
            return Err(open(ELSEWHERE));
        }
        let Some(machine) = self.shell.resolver.machine else { return Err(Spot::Unstated) };
        let fact = lookup.to_string();
        // The text of a lookup has its names quoted, and so their marks escaped.
        if symbolic::has_wild(&fact) || fact.contains("\\u{10") {
            return Err(open("part of the line is computed"));
        }
        self.shell.want(Want::Setting(lookup));
        match (machine.settings.get(&fact), machine.failed.get(&fact)) {
            (Some(values), _) => Ok(values.iter().map(|it| symbolic::clean(it).into()).collect()),
            (None, Some(why)) => Err(open(why)),
            (None, None) => Err(self.shell.unstated()),
        }
    }

    /// The same as one thing with its names. With `is_usual`, a person's simple statement can answer it.
    pub(super) fn found(&mut self, lookup: Lookup, is_usual: bool) -> Found {
        match self.look_up(lookup) {
            Ok(names) if names.is_empty() => Found::default(),
            Ok(names) => Found::surely(Spot::Named(names)),
            Err(Spot::Unstated) if !is_usual => Found::surely(open("the call does not say")),
            Err(spot) => Found::surely(spot),
        }
    }

    /// What the line has switched `slot` to. Other scopes may be the same files by another name.
    pub(super) fn switched(&self, slot: &Slot, scope: &str) -> Found {
        let own = self.switches().filter(|switch| switch.slot == *slot);
        let is_final = own.clone().any(|switch| switch.replaces && switch.scope == scope);
        Found { spots: own.map(|switch| switch.to.clone()).collect(), is_final }
    }
}
