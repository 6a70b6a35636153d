//! Turns fixes into changes to a profile, and confirms each by deciding the prompts with it in place.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use policy::{Library, Policy, Profile, yaml};
use serde_json::Value;

use super::{exception, fixes::Fix, free_name, names, rule};
use crate::{LintCode, lint};

/// More would be too much to review at once.
pub(super) const MOST_FIXES: usize = 5;

/// A rule to change or add.
#[derive(Debug, Clone, PartialEq)]
pub struct RuleChange {
    /// The place of the rule that it replaces; none for a new one.
    pub index: Option<u32>,
    /// The whole rule, as it would stand in a JSON profile.
    pub rule: Value,
}

/// A profile that is being written.
#[derive(Debug, Clone, Copy)]
pub struct Draft<'a> {
    /// Its id.
    pub id: &'a str,
    /// Its text.
    pub source: &'a str,
    /// That text, compiled against `library`.
    pub policy: &'a Policy,
    /// The other profiles.
    pub library: &'a Library,
    /// Those of them that judged some of the prompts, with this one's rules and their own default.
    pub includers: &'a [String],
}

/// A draft's text, as JSON.
pub(super) struct DraftDocument<'a> {
    draft: Draft<'a>,
    document: Value,
}

impl<'a> DraftDocument<'a> {
    pub(super) fn new(draft: Draft<'a>) -> Option<Self> {
        Some(Self { draft, document: yaml::parse(draft.source).ok()?.to_json() })
    }

    fn rules(&self) -> &[Value] {
        self.document["rules"].as_array().map_or(&[], Vec::as_slice)
    }

    /// The changes of the fixes that work, and that lint would not warn of.
    pub(super) fn confirm(&self, mut fixes: Vec<Fix<'_>>) -> Option<Vec<RuleChange>> {
        let allows = fixes.iter().map(|fix| RuleChange { index: None, rule: fix.allow.clone() });
        let whole = self.compile(&[self.exceptions(&fixes), allows.collect()].concat())?;
        let own = whole.first()?;
        let mut warnings = lint(own, None);
        warnings.retain(|warning| warning.code == LintCode::WideAllow);
        fixes.retain(|fix| {
            !warnings.iter().any(|warning| fix.allow["name"] == warning.rule)
                && fix.count_lifted(own) > 0
        });
        // Where habits are most of the prompts, a call that came up once is clutter.
        let (habits, others): (Vec<_>, Vec<_>) =
            fixes.iter().map(Fix::times).partition(|it| *it > 1);
        if habits.iter().sum::<u64>() >= others.iter().sum() {
            fixes.retain(|fix| fix.times() > 1);
        }
        fixes.truncate(MOST_FIXES);

        let mut changes = self.exceptions(&fixes);
        let excepted = self.compile(&changes)?;
        fixes.retain(|fix| {
            let mut pairs = excepted.iter().zip(&whole);
            pairs.any(|(without, with)| fix.count_lifted(without) < fix.count_lifted(with))
        });
        let mut taken = names(excepted.first()?);
        changes.extend(fixes.into_iter().map(|fix| RuleChange {
            index: None,
            rule: rule(fix.selector, fix.does, &fix.described, &mut taken),
        }));
        Some(changes)
    }

    /// The ask rules with their exceptions, then the rules that go on asking about the rest.
    fn exceptions(&self, fixes: &[Fix<'_>]) -> Vec<RuleChange> {
        let policy = self.draft.policy;
        let (mut changed, mut remainders, mut taken) = (BTreeMap::new(), Vec::new(), names(policy));
        for fix in fixes {
            let calls: Vec<_> = fix.asks.iter().map(|ask| ask.prompt.event).collect();
            let places: BTreeSet<_> = fix.asks.iter().flat_map(|ask| &ask.rules).collect();
            for &place in places {
                let own = self.rules().get(place).zip(policy.profile().rules.get(place));
                let Some((own, read)) = own else { continue };
                let rule = changed.entry(place).or_insert_with(|| own.clone());
                exception::add(rule, &fix.selector, &calls, policy);
                let rest = exception::remainder(own, read, &fix.selector, fix.does);
                remainders.extend(
                    rest.map(|rest| (rest, &read.name)).filter(|it| !remainders.contains(it)),
                );
            }
        }
        changed.retain(|place, rule| self.rules().get(*place) != Some(rule));
        let changed = changed.into_iter().map(|(place, rule)| (Some(place as u32), rule));
        let added = remainders.into_iter().map(|(mut rule, name)| {
            rule["name"] = free_name(&format!("{name}-still"), &mut taken).into();
            (None, rule)
        });
        changed.chain(added).map(|(index, rule)| RuleChange { index, rule }).collect()
    }

    /// The draft with `changes`, then each of its includers.
    pub(super) fn compile(&self, changes: &[RuleChange]) -> Option<Vec<Policy>> {
        let (Draft { id, library, includers, .. }, mut rules) = (self.draft, self.rules().to_vec());
        for RuleChange { index, rule } in changes {
            match index {
                Some(index) => rules.get_mut(*index as usize)?.clone_from(rule),
                None => rules.push(rule.clone()),
            }
        }
        let (mut document, mut library) = (self.document.clone(), library.clone());
        document["rules"] = rules.into();
        let profile = Arc::new(Profile::parse(&document.to_string()).ok()?);
        let own = Policy::compile(id, profile.clone(), &library).ok()?;
        library.profiles.insert(id.to_owned(), profile);
        let others = includers
            .iter()
            .filter_map(|id| Policy::compile(id, library.profiles.get(id)?.clone(), &library).ok());
        Some([own].into_iter().chain(others).collect())
    }
}
