//! Keeps a search away from the files that a rule objects to, so that it needs no person.

use std::collections::BTreeSet;

use effects::{
    Effect, EffectKind, Effects, Omission, Omissions,
    select::{EffectSelector, MAX_OMISSIONS},
};
use hosts::Abilities;
use serde_json::Value;

use super::{asks::described, run::Run};
use crate::{
    Decision, Event, TOOL_CALL, Truth,
    compile::{Entry, Role},
    diagnostic::shorten,
};

/// How many files a note names.
const MOST_NAMED: usize = 5;
/// A longer line is not repeated in a reason.
const LONGEST_LINE: usize = 400;

/// A rule, and what a search must leave out for it.
type Objection<'e, 'a> = (&'a Entry, Vec<(&'e Effect, Omission)>);

impl<'a> Run<'a> {
    /// Rewrites the call, if that is sure to work and its host can.
    pub(super) fn leave_out(&mut self) {
        let has_files =
            self.event.machine.as_ref().is_some_and(|machine| !machine.files.is_empty());
        if !has_files || self.event.action() != TOOL_CALL {
            return;
        }
        let mut objections = self.objections(self.effects());
        objections
            .iter_mut()
            .for_each(|(_, files)| files.retain(|(file, _)| file.can_be_left_out()));
        objections.retain(|(_, files)| (1..=MAX_OMISSIONS).contains(&distinct(files).len()));
        let files: Vec<_> = objections.iter().flat_map(|(_, files)| files.clone()).collect();
        let Some((next, (entry, _))) = self.without(&files).zip(objections.first()) else { return };
        let host = Abilities::of(self.sent.event);
        if host.is_none_or(|host| host.objection_to(&next.arguments, &next.content).is_none()) {
            let notes = objections.iter().map(|(entry, files)| self.note(entry, files)).collect();
            let entry = *entry;
            self.adopt(entry, next);
            self.left_out = notes;
        }
    }

    /// Says, after a deny for `file`, how the call reaches it and what would pass.
    pub(super) fn way_round(&self, file: &Effect) -> String {
        let files = self.objections(self.effects()).into_iter().flat_map(|(_, files)| files);
        let mut files: Vec<_> = files.collect();
        files.sort_by_key(|(effect, _)| !std::ptr::eq(*effect, file));
        let next = self.without(&files);
        let tried = self.effects().leaving_out(&self.event.arguments, &files);
        let has_failed = next.is_none() && tried.is_some_and(|it| it != self.event.arguments);
        let line = next.and_then(|next| {
            let (_, key) = self.effects().line_key()?.split_first()?;
            let line = key.iter().try_fold(&next.arguments, Value::get)?.as_str()?;
            (line.len() <= LONGEST_LINE).then(|| format!("This would pass: `{line}`"))
        });
        let helps = |advice: &String| !has_failed && advice.len() <= 2 * LONGEST_LINE;
        let advice = line.or_else(|| effects::advice(&files).filter(helps));
        let advice = advice
            .unwrap_or_else(|| "Name the files, or narrow the call to leave it out.".to_owned());
        format!("It would {}, without naming it. {advice}", described(file))
    }

    /// The live deny and ask rules that are about files that were found.
    fn objections<'e>(&self, effects: &'e Effects) -> Vec<Objection<'e, 'a>> {
        let Ok(candidates) = self.policy.judges.candidates(&self.event, effects) else {
            return Vec::new();
        };
        let objections = candidates.iter().filter_map(|(rule, places)| {
            let entry = self.entry(rule);
            let EffectSelector::Path(selector) = entry.selector.as_deref()? else { return None };
            let objects = matches!(entry.role, Role::Decide(Decision::Deny | Decision::Ask))
                && !entry.shadow
                && self.may_hold(entry);
            let files = places.map(|place| &effects[place as usize]).filter(|_| objects);
            let files = files
                .filter(|it| it.is_found() && selector.matches(it, entry.stance()) != Truth::No);
            let files: Vec<_> = files.filter_map(|it| Some((it, selector.omission(it)?))).collect();
            (!files.is_empty()).then_some((entry, files))
        });
        objections.collect()
    }

    fn may_hold(&self, entry: &Entry) -> bool {
        entry.is_for(&self.event, self.policy)
            && self.condition(entry) != Truth::No
            && self.limit(entry) != Ok(false)
    }

    /// The event with words that leave out `files`, if they are then gone and all else is the same.
    fn without(&self, files: &Omissions) -> Option<Event> {
        let old = self.effects();
        let arguments = old.leaving_out(&self.event.arguments, files)?;
        let next = Event { arguments, ..Event::clone(&self.event) };
        let new = effects::analyse(&next, self.policy.settings());
        let found = |effects: &Effects, file: &Effect| {
            let is_like = |it: &&Effect| it.is_found() && it.subject() == file.subject();
            effects
                .iter()
                .filter(is_like)
                .filter(|it| it.can_be_left_out() == file.can_be_left_out())
                .count()
        };
        let commands = |effects: &Effects| {
            let run = effects
                .iter()
                .filter(|it| matches!(it.kind(), EffectKind::Command | EffectKind::Unknown));
            run.map(|it| (it.kind(), it.classes.possible())).collect::<Vec<_>>()
        };
        let is_gone = files.iter().all(|(file, _)| found(&new, file) == 0);
        (!files.is_empty() && is_gone && commands(old) == commands(&new)).then_some(next)
    }

    fn note(&self, entry: &Entry, files: &Omissions) -> String {
        let project = self.event.project().unwrap_or_default();
        let names = distinct(files).into_iter().map(|Omission { path, is_folder }| {
            let name = effects::place::below(path, project, false)
                .map_or(&**path, |it| it.trim_start_matches('/'));
            format!("{}{}", shorten(name), if *is_folder { "/" } else { "" })
        });
        let mut names: Vec<_> = names.collect();
        if names.len() > MOST_NAMED {
            let more = names.drain(MOST_NAMED..).count();
            names.push(format!("{more} more"));
        }
        let reason = self.policy.rule(entry).reason.as_ref().map(|reason| format!(" {reason}"));
        format!(
            "Countersign left {} out of this search, with any others of the same name, because of the rule `{}`.{}",
            names.join(", "),
            entry.name,
            reason.unwrap_or_default()
        )
    }
}

fn distinct<'o>(files: &'o Omissions) -> BTreeSet<&'o Omission> {
    files.iter().map(|(_, omission)| omission).collect()
}
