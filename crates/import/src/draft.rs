//! The profile that is being built, and what has been said about it.

use effects::{Access, select::Stance};
use policy::{Decision, Profile, detect::mask_secrets};

use crate::{
    Consequence, Warning, render,
    rule::{Rule, Scope, Selection, add_new},
};

/// How many characters of an entry a warning quotes.
const LONGEST_QUOTE: usize = 120;

/// An entry of the imported file.
#[derive(Clone)]
pub(super) struct Source {
    line: Option<u32>,
    quote: String,
}

impl Source {
    pub(super) fn new(line: Option<u32>, text: &str) -> Self {
        let text = render::one_line(&mask_secrets(text));
        let mut quote: String = text.chars().take(LONGEST_QUOTE).collect();
        if quote.len() < text.len() {
            quote.push_str("...");
        }
        Self { line, quote }
    }
}

/// Finds the line of a byte offset.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub(super) fn at(&self, offset: usize) -> Option<u32> {
        u32::try_from(self.0.partition_point(|&end| end < offset) + 1).ok()
    }
}

/// What an entry has become, and how that differs from what it was.
#[derive(Clone, Default)]
pub(super) struct Converted {
    pub(super) selections: Vec<Selection>,
    pub(super) caveats: Vec<String>,
    /// Set where a caveat has another than usual: that an allow gets narrower, and the rest wider.
    pub(super) consequence: Option<Consequence>,
}

impl Converted {
    pub(super) fn exactly(selection: Selection) -> Self {
        Self { selections: vec![selection], ..Self::default() }
    }

    pub(super) fn left_out(why: impl std::fmt::Display) -> Self {
        Self::default().but(format!("left out: {why}"))
    }

    /// For an entry that narrows `tools` in a way that no selector can.
    pub(super) fn unreadable(tools: Selection, stance: Stance, why: &str) -> Self {
        match stance {
            Stance::Allow => Self::left_out(why),
            Stance::Restrict => {
                Self::exactly(tools).but(format!("applies to every use of the tool: {why}"))
            }
        }
    }

    pub(super) fn but(mut self, caveat: impl Into<String>) -> Self {
        add_new(&mut self.caveats, &[caveat.into()]);
        self
    }

    /// A caveat that lets through what a `stance` that restricts was to stop.
    pub(super) fn but_narrower(self, stance: Stance, caveat: impl Into<String>) -> Self {
        self.loosening_if(stance == Stance::Restrict).but(caveat)
    }

    pub(super) fn loosening_if(self, loosens: bool) -> Self {
        Self { consequence: loosens.then_some(Consequence::Loosens).or(self.consequence), ..self }
    }

    pub(super) fn and(mut self, other: Self) -> Self {
        self.consequence = self.consequence.into_iter().chain(other.consequence).min();
        self.selections.extend(other.selections);
        add_new(&mut self.caveats, &other.caveats);
        self
    }
}

pub(super) fn stance(decision: Decision) -> Stance {
    if decision == Decision::Allow { Stance::Allow } else { Stance::Restrict }
}

/// What follows from leaving out an entry of `decision`.
pub(super) fn without(decision: Decision) -> Consequence {
    if decision == Decision::Allow { Consequence::AllowsLess } else { Consequence::Loosens }
}

pub(super) struct Draft {
    pub(super) default: Decision,
    pub(super) interactive: bool,
    /// Sentences for the opening comment, on what holds for the format as a whole.
    pub(super) notes: &'static [&'static str],
    pub(super) rules: Vec<Rule>,
    pub(super) warnings: Vec<Warning>,
}

impl Draft {
    pub(super) fn new(notes: &'static [&'static str]) -> Self {
        let (rules, warnings) = Default::default();
        Self { default: Decision::Ask, interactive: true, notes, rules, warnings }
    }

    pub(super) fn warn(
        &mut self,
        source: &Source,
        consequence: Consequence,
        message: impl AsRef<str>,
    ) {
        let message = render::one_line(&mask_secrets(message.as_ref()));
        self.warnings.push(Warning {
            line: source.line,
            entry: source.quote.clone(),
            message,
            consequence,
        });
    }

    /// Adds an entry's rules. One that the engine would refuse is reported instead.
    pub(super) fn add(
        &mut self,
        source: &Source,
        decision: Decision,
        reason: Option<&str>,
        Converted { selections, mut caveats, consequence }: Converted,
    ) {
        let reason = reason.map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
        let mut is_lost = selections.is_empty();
        for selection in selections {
            let rule = Rule { built_in: None, selection, decision, reason: reason.clone() };
            let alone = format!("default: ask\nrules:\n{}", render::rule("rule", &rule));
            match Profile::parse(&alone).err().and_then(|faults| faults.into_iter().next()) {
                Some(fault) => {
                    is_lost = true;
                    add_new(&mut caveats, &[format!("left out: {}", fault.message)]);
                }
                None => self.merge(rule),
            }
        }
        if !caveats.is_empty() {
            let consequence = match consequence {
                Some(Consequence::Loosens) => Consequence::Loosens,
                Some(known) if caveats.len() == 1 => known,
                _ if is_lost || decision == Decision::Allow => without(decision),
                _ => Consequence::StopsMore,
            };
            self.warn(source, consequence, caveats.join("; "));
        }
    }

    pub(super) fn allow_as_host(
        &mut self,
        name: &'static str,
        comment: &'static str,
        selection: Selection,
    ) {
        let built_in = Some((name, comment));
        self.rules.push(Rule { built_in, selection, decision: Decision::Allow, reason: None });
    }

    pub(super) fn allow_project_reads(&mut self) {
        let reads = Selection::of(Scope::Paths(vec!["./**".to_owned()], Access::Read));
        self.allow_as_host("project-reads", "The host reads the project without asking.", reads);
    }

    fn merge(&mut self, rule: Rule) {
        let absorbed = self.rules.iter_mut().any(|earlier| {
            (earlier.built_in, earlier.decision, &earlier.reason)
                == (None, rule.decision, &rule.reason)
                && earlier.selection.absorb(&rule.selection)
        });
        if !absorbed {
            self.rules.push(rule);
        }
    }
}
