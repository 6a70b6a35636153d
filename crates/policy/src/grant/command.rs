//! Which commands a grant covers.

use effects::{
    Body, Effect,
    command::Command,
    pattern::{Glob, symbolic},
    select::{CommandSelector, SelectorError, Stance, TargetSelector, split_words},
};

use super::{
    classes::Granted,
    parts::{Parts, Word, WordKind},
};
use crate::Truth;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct CommandGrant {
    /// What an allow rule with the same words would cover.
    pub(super) leading: CommandSelector,
    pub(super) program: CommandSelector,
    /// The program as it is written.
    name: String,
    /// Globs, after the program.
    words: Vec<String>,
    pub(super) narrow: bool,
    does: Granted,
    target: TargetSelector,
}

impl CommandGrant {
    pub(super) fn new(
        pattern: &str,
        narrow: bool,
        does: Granted,
        target: TargetSelector,
    ) -> Result<Self, SelectorError> {
        let leading = CommandSelector::new(vec![pattern.into()])?;
        let mut words = split_words(pattern).unwrap_or_default().into_iter();
        let name = words.next().unwrap_or_default();
        let program = CommandSelector::new(vec![format!("\"{name}\"").as_str().into()])?;
        Ok(Self { leading, program, name, words: words.collect(), narrow, does, target })
    }

    /// What the [`Parts::words`] of a call must start with, unless `leading` covers it.
    pub(super) fn plain_words(&self) -> Vec<String> {
        let is_plain =
            |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:=@".contains(c));
        let pattern = Command::from_words(&self.name, self.words.clone());
        let mut words: Vec<_> = Parts::of(&pattern).words.into_iter().map(|it| it.text).collect();
        // Any other program is known only from the call, and so is what its words are.
        let is_named = is_plain(&self.name) && !self.name.contains(['/', '.']);
        words.truncate(words.iter().take_while(|word| is_named && is_plain(word)).count());
        words
    }

    pub(super) fn covers(&self, effect: &Effect) -> bool {
        let allows =
            |selector: &CommandSelector| selector.matches(effect, Stance::Allow) == Truth::Yes;
        let (Body::Command(command), true) = (&effect.body, allows(&self.program)) else {
            return false;
        };
        if !self.target.confines(&command.landing) {
            return false;
        }
        let pattern = Command::from_words(command.name(), self.words.clone());
        let (own, call) = (Parts::of(&pattern), Parts::of(command));
        let split = call.words.split_at_checked(own.words.len()).filter(|(named, _)| {
            own.words.iter().zip(*named).all(|(glob, word)| is_named(&glob.text, word))
                && (!own.has_other_globals || allows(&self.leading))
        });
        let is_spelt_out = |unlisted: &str| {
            split.is_some_and(|(named, _)| named.iter().any(|word| word.has(unlisted)))
        };
        let takes_unlisted = (!self.narrow && self.does.lists_unknown())
            || effect.classes.unlisted().iter().all(|word| is_spelt_out(word));
        if !self.does.admits(&effect.classes, takes_unlisted) {
            return false;
        }
        let Some((named, added)) = split else { return !self.narrow && allows(&self.leading) };
        // While it only reads, it does not matter which command it sends to the machine that it names.
        let added = match call.sent_from().filter(|_| self.does.is_for_reading()) {
            Some(start) => &added[..start.saturating_sub(named.len())],
            None => added,
        };
        if !self.narrow && own.targets.is_empty() && named.iter().all(|word| word.kind.is_none()) {
            return allows(&self.leading);
        }

        let is_same = |(name, glob): &(&str, &str), (other, value): &(&str, &str)| {
            name == other && is_match(glob, value)
        };
        let has_same_targets =
            own.targets.iter().all(|own| call.targets.iter().any(|it| is_same(own, it)))
                && call.targets.iter().all(|it| own.targets.iter().any(|own| is_same(own, it)));
        let forces_more = call.forcing.iter().any(|flag| !own.forcing.contains(flag));
        if !self.narrow {
            let names_a_place = named.iter().any(Word::directs) || !own.targets.is_empty();
            return (!names_a_place || (has_same_targets && !forces_more))
                && added.iter().all(|word| may_follow(named, word));
        }
        has_same_targets && !forces_more && (added.is_empty() || !call.is_whole())
    }
}

/// Whether `word` adds nothing of a kind that a person has spelt out in `named`.
fn may_follow(named: &[Word<'_>], word: &Word<'_>) -> bool {
    let names = |kind| named.iter().any(|it| it.kind == Some(kind));
    let may_redirect = word.is_option() || symbolic::has_holes(&word.text);
    !(word.kind.is_some_and(names) || (may_redirect && names(WordKind::Address)))
}

/// A glob for a branch, such as `fix/*`, is no leave to push `fix/a:main`.
fn is_named(glob: &str, word: &Word<'_>) -> bool {
    let hides_branch =
        word.kind == Some(WordKind::Branch) && word.text.contains(':') && !glob.contains(':');
    !hides_branch && is_match(glob, &word.text)
}

fn is_match(glob: &str, word: &str) -> bool {
    !symbolic::splits(word) && Glob::new(glob).is_ok_and(|glob| glob.is_match(word))
}
