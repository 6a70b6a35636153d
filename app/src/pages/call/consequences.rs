//! What a call does beyond routine work, in the tables' plain words.

use api::{Alteration, Approval, LogEntry};
use effects::{Class, Effect, EffectSettings, EffectSummary};
use leptos::prelude::*;

use crate::ui::{Described, counted};

const MOST_NAMED: usize = 5;

/// Phrases that follow "it", such as "deletes 3 pods".
pub(in crate::pages) struct Consequences(Vec<String>);

impl Consequences {
    /// Those of the parts that ask.
    pub(in crate::pages) fn of_approval(approval: &Approval) -> Self {
        Self::distinct(losses_first(approval.effects.clone()))
    }

    /// The log keeps the words only for what asked. The rest are those of `found`.
    pub(in crate::pages) fn of_entry(entry: &LogEntry, found: &[EffectSummary]) -> Self {
        let asked = entry.asked.iter().filter(|it| it.says.is_some());
        let is_told = |effect: &EffectSummary| asked.clone().any(|it| it.span == effect.span);
        let others = losses_first(found.iter().filter(|it| !is_told(it)).cloned().collect());
        Self::distinct(asked.clone().filter_map(|it| it.says.clone()).chain(others))
    }

    fn distinct(phrases: impl Iterator<Item = String>) -> Self {
        let mut seen = std::collections::HashSet::new();
        Self(phrases.filter(|phrase| seen.insert(phrase.clone())).collect())
    }

    /// Such as "If run, it deletes 3 pods and prints a credential."
    pub(in crate::pages) fn sentence(&self) -> Option<String> {
        let mut phrases: Vec<_> = self.named().cloned().collect();
        let more = (self.0.len() - phrases.len()) as u64;
        phrases.extend((more > 0).then(|| format!("does {}", counted(more, "more thing"))));
        let last = phrases.pop()?;
        let and = if phrases.is_empty() { "" } else { " and " };
        Some(format!("If run, it {}{and}{last}.", phrases.join(", ")))
    }

    /// `reason` without what it repeats of the sentence.
    pub(in crate::pages) fn taken_out_of(&self, reason: &str) -> String {
        let take_out = |reason: String, phrase| reason.replace(&format!(". It {phrase}."), ".");
        self.named().fold(reason.to_owned(), take_out)
    }

    fn named(&self) -> impl Iterator<Item = &String> {
        self.0.iter().take(MOST_NAMED)
    }

    pub(in crate::pages) fn view(&self) -> Option<AnyView> {
        self.sentence().map(|message| view! { <Described class="says" message /> }.into_any())
    }
}

/// An entry's effects, worked out again where the tables and the call are still those that were judged.
pub(in crate::pages) fn logged_effects(entry: &LogEntry) -> Vec<EffectSummary> {
    let is_exact = entry.tables_version.as_deref() == Some(effects::TABLES_VERSION)
        && entry.event.action() == policy::TOOL_CALL
        && !entry
            .altered
            .iter()
            .any(|it| matches!(it, Alteration::Masked | Alteration::Cut | Alteration::Erased));
    let found = is_exact.then(|| effects::analyse(&entry.event, &EffectSettings::default()));
    found.iter().flat_map(|it| it.iter()).map(Effect::summary).collect()
}

/// So that a line which is cut short still shows them.
fn losses_first(mut effects: Vec<EffectSummary>) -> impl Iterator<Item = String> {
    effects.sort_by_key(|effect| !effect.does.contains(&Class::Destroys));
    effects.into_iter().filter_map(|effect| effect.says)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(phrases: &[&str]) -> Consequences {
        Consequences::distinct(phrases.iter().map(|it| (*it).to_owned()))
    }

    #[test]
    fn each_is_said_once_and_those_left_out_are_counted() {
        assert_eq!(of(&[]).sentence(), None);
        assert_eq!(of(&["a", "b", "a"]).sentence().as_deref(), Some("If run, it a and b."));
        let many = of(&["a", "b", "c", "d", "e", "f", "g"]);
        let sentence = "If run, it a, b, c, d, e and does 2 more things.";
        assert_eq!(many.sentence().as_deref(), Some(sentence));
        assert_eq!(many.taken_out_of("One. It a. Two. It g."), "One. Two. It g.");
    }
}
