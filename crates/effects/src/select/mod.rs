//! The selectors `tool`, `command`, `does`, `target`, `path` and `host`, and an index over them.

mod command;
mod does;
mod flag;
mod host;
mod index;
pub mod meaning;
mod path;
mod refspec;
mod target;
mod tool;
mod watcher;

pub use command::split_words;
pub use command::{CommandSelector, CommandSpec, escape_word};
pub use does::DoesSelector;
pub use host::HostSelector;
pub use index::EffectIndex;
pub use path::PathSelector;
pub use target::TargetSelector;
pub use tool::ToolSelector;
pub use watcher::{MAX_OMISSIONS, Watcher};

use crate::Effect;
use crate::Truth;
use crate::pattern::invisible::as_it_looks;

/// Which way a match errs where a call can be read in two ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stance {
    /// For allow rules and grants: only what is surely the thing named.
    Allow,
    /// For deny, ask and all other rules: the thing named, however it is spelt.
    Restrict,
}

impl Stance {
    /// The stance of a rule's exclusions, which work against the rule.
    fn opposite(self) -> Self {
        match self {
            Self::Allow => Self::Restrict,
            Self::Restrict => Self::Allow,
        }
    }
}

/// What is wrong with one of a selector's alternatives.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SelectorError {
    /// The alternative's place in its list.
    pub index: usize,
    /// The cause, and how to mend it.
    pub message: String,
}

/// A selector that picks among a call's effects.
#[derive(Debug, Clone, PartialEq)]
pub enum EffectSelector {
    /// `command`.
    Command(CommandSelector),
    /// `does`, perhaps with `command`.
    Does(DoesSelector),
    /// `path`, with `access`.
    Path(PathSelector),
    /// `host`.
    Host(HostSelector),
    /// `target`, perhaps with `command` or `does`.
    Target(TargetSelector, Option<Box<EffectSelector>>),
}

impl EffectSelector {
    /// Whether it picks `effect`.
    pub fn matches(&self, effect: &Effect, stance: Stance) -> Truth {
        let truth = match self {
            Self::Command(selector) => selector.matches(effect, stance),
            Self::Does(selector) => selector.matches(effect, stance),
            Self::Path(selector) => selector.matches(effect, stance),
            Self::Host(selector) => selector.matches(effect, stance),
            Self::Target(selector, beside) => match (selector.matches(effect, stance), beside) {
                (truth @ Truth::No, _) | (truth, None) => truth,
                (truth, Some(beside)) => truth.and(beside.matches(effect, stance)),
            },
        };
        // What a task's body leaves open is judged as if the body had not been read.
        if truth == Truth::Maybe && effect.source().is_some() { Truth::No } else { truth }
    }
}

/// Alternatives, less those that a leading `!` excludes. Exclusions alone leave everything else.
#[derive(Debug, Clone, PartialEq)]
struct Alternatives<P> {
    included: Vec<P>,
    excluded: Vec<P>,
}

impl<P> Alternatives<P> {
    /// Compiles each source, given its place in the list and its text after any `!`.
    fn compile<'s>(
        sources: impl Iterator<Item = &'s str>,
        compile: impl Fn(usize, &str) -> Result<Vec<P>, String>,
    ) -> Result<Self, SelectorError> {
        let (mut included, mut excluded) = (Vec::new(), Vec::new());
        for (index, source) in sources.enumerate() {
            let (list, text) = source
                .strip_prefix('!')
                .map_or((&mut included, source), |text| (&mut excluded, text));
            let patterns = if text.trim().is_empty() {
                Err("the pattern is empty".to_owned())
            } else {
                compile(index, text)
            };
            list.extend(patterns.map_err(|message| SelectorError { index, message })?);
            // Its author could not see a pasted character, so it also means what it looks like.
            list.extend(
                as_it_looks(text).and_then(|it| compile(index, &it).ok()).into_iter().flatten(),
            );
        }
        if included.is_empty() && excluded.is_empty() {
            return Err(SelectorError {
                index: 0,
                message: "the list is empty, so it would match nothing".to_owned(),
            });
        }
        included.shrink_to_fit();
        Ok(Self { included, excluded })
    }

    fn matches(&self, includes: impl Fn(&P) -> Truth, excludes: impl Fn(&P) -> Truth) -> Truth {
        match if self.included.is_empty() {
            Truth::Yes
        } else {
            Truth::any(self.included.iter().map(includes))
        } {
            Truth::No => Truth::No,
            included => included.and(!Truth::any(self.excluded.iter().map(excludes))),
        }
    }
}

fn owned(patterns: &[impl AsRef<str>]) -> Vec<String> {
    patterns.iter().map(|pattern| pattern.as_ref().to_owned()).collect()
}
