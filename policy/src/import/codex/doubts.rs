//! The allows that must ask, because a statement that was left out may have restricted them.

use std::collections::BTreeSet;

use super::{
    clues::{Doubt, Outline},
    tokens::Token,
};

pub(super) struct Doubts<'a> {
    outline: Outline<'a>,
    /// The programs that the file allows.
    allowed: BTreeSet<&'a str>,
    doubted: BTreeSet<String>,
    is_all_doubted: bool,
}

impl<'a> Doubts<'a> {
    pub(super) fn new(tokens: &'a [Token], allowed: BTreeSet<&'a str>) -> Self {
        let outline = Outline::new(tokens);
        Self { outline, allowed, doubted: BTreeSet::new(), is_all_doubted: false }
    }

    /// Notes that the statement on `line` is lost, and gives what to add to its warning.
    pub(super) fn raise(&mut self, line: u32) -> Option<String> {
        match self.outline.doubt(line).filter(|_| !self.allowed.is_empty())? {
            Doubt::All => {
                self.is_all_doubted = true;
                Some("; it may restrict any program, so every allow now asks".to_owned())
            }
            Doubt::Named(words) => {
                let named: Vec<_> =
                    words.into_iter().filter(|it| self.allowed.contains(it.as_str())).collect();
                let list = named.join("`, `");
                self.doubted.extend(named);
                (!list.is_empty())
                    .then(|| format!("; it may restrict, so the allows for `{list}` now ask"))
            }
        }
    }

    pub(super) fn concern(&self, program: &str) -> bool {
        self.is_all_doubted || self.doubted.contains(program)
    }
}
