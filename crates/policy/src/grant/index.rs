//! Finds the few grants that can cover an effect, at a cost that does not grow with their number.

use std::fmt::Debug;

use effects::{
    Body, Effect,
    pattern::tool_key,
    select::{EffectIndex, EffectSelector},
};
use foldhash::HashMap;

use super::{Compiled, CompiledGrant, GrantTarget, parts::Parts};
use crate::Event;

/// Picks among [`crate::Facts::grants`], which may then hold some that are not in force.
pub trait GrantFinder: Debug + Sync {
    /// The grants in force that may cover `effect`, each with its place, in order.
    fn candidates(&self, event: &Event, effect: &Effect) -> Vec<(usize, &CompiledGrant)>;
}

/// Compiled grants, each filed under what an effect must have to be covered by it.
#[derive(Debug, Default)]
pub struct GrantIndex {
    /// `None` for one that is not valid.
    compiled: Vec<Option<CompiledGrant>>,
    by_effect: EffectIndex,
    /// Commands by the plain words that they start with, and then by their program. A call may
    /// have options among those words, or in another order, that `by_effect` would miss it for.
    by_words: HashMap<String, EffectIndex>,
    most_words: usize,
    by_tool: HashMap<String, Vec<u32>>,
    tool_globs: Vec<u32>,
}

impl GrantIndex {
    /// Compiles and files `targets`.
    pub fn new(targets: &[GrantTarget]) -> Self {
        let mut index = Self::default();
        for (target, place) in targets.iter().zip(0..) {
            let grant = target.compile().ok();
            grant.iter().for_each(|grant| index.file(grant, place));
            index.compiled.push(grant);
        }
        index
    }

    fn file(&mut self, grant: &CompiledGrant, place: u32) {
        match &grant.0 {
            Compiled::Effect(selector) => self.by_effect.insert(selector, place),
            Compiled::Command(command) => {
                // A narrow one covers only calls that have its very words.
                if !command.narrow {
                    self.by_effect.insert(&EffectSelector::Command(command.leading.clone()), place);
                }
                let words = command.plain_words();
                self.most_words = self.most_words.max(words.len());
                let program = EffectSelector::Command(command.program.clone());
                self.by_words.entry(words.concat()).or_default().insert(&program, place);
            }
            Compiled::Tool(selector, ..) => match selector.exact_names() {
                Some(names) => {
                    for name in names {
                        self.by_tool.entry(tool_name(&name)).or_default().push(place);
                    }
                }
                None => self.tool_globs.push(place),
            },
        }
    }

    /// Every grant that covers `effect`, and perhaps others, each with its place, in order.
    pub fn candidates(&self, event: &Event, effect: &Effect) -> Vec<(usize, &CompiledGrant)> {
        let mut places = self.tool_globs.clone();
        let named = event.tool.as_deref().and_then(|tool| self.by_tool.get(&tool_name(tool)));
        places.extend(named.into_iter().flatten());
        self.by_effect.candidates(effect, &mut places);
        if let Body::Command(command) = &effect.body {
            let (parts, mut start) = (Parts::of(command), String::new());
            let words = parts.words.iter().take(self.most_words).map(|word| word.text.as_str());
            for word in [""].into_iter().chain(words) {
                start.push_str(word);
                if let Some(programs) = self.by_words.get(&start) {
                    programs.candidates(effect, &mut places);
                }
            }
        }
        places.sort_unstable();
        places.dedup();
        let with_grant = |place: usize| Some((place, self.compiled[place].as_ref()?));
        places.into_iter().filter_map(|place| with_grant(place as usize)).collect()
    }
}

/// Some hosts write `_` for the `-` in an MCP tool's name.
fn tool_name(tool: &str) -> String {
    tool_key(tool).replace('-', "_")
}
