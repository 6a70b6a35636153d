//! What a command's words say of where it lands.

use super::{Given, Scan, Scanner, cases::may_be_option};
use crate::{
    TargetKey, Truth,
    programs::{Arg, ArgKind, Source, Switched, case::WantedOption},
};

/// Where its entry says to look, for a command that lands somewhere or switches something.
pub(crate) struct Directions<'t> {
    pub(crate) targets: Vec<(TargetKey, &'t [Vec<Source>])>,
    pub(crate) switches: &'t [(Switched, Vec<Source>)],
    operands: Vec<usize>,
    last_subcommand: Option<usize>,
}

impl Scanner<'_> {
    pub(super) fn find_directions(&mut self) {
        let mut targets = Vec::<(_, &[_])>::new();
        for (key, lists) in self.chain.upwards().flat_map(|section| &section.target) {
            if targets.iter().all(|(own, _)| own != key) {
                targets.push((*key, lists));
            }
        }
        // A namespace depends on the context.
        targets.sort_by_key(|(key, _)| *key);
        let switches = self.chain.last.switches.as_slice();
        self.scan.has_unknown_subcommand = self.unknown_subcommand.is_some();
        if !(self.scan.only_helps || targets.is_empty() && switches.is_empty()) {
            let (operands, last_subcommand) = (self.operands.to_vec(), self.last_subcommand);
            let directions = Directions { targets, switches, operands, last_subcommand };
            self.scan.directions = Some(Box::new(directions));
        }
    }
}

impl Scan<'_> {
    /// Its operands, if it has directions.
    pub(crate) fn operands(&self) -> Vec<&Arg> {
        self.directions.iter().flat_map(|it| &it.operands).map(|at| &self.args[*at]).collect()
    }

    /// Its subcommands, if it has directions.
    pub(crate) fn subcommands(&self) -> Vec<&str> {
        let end = self.directions.as_ref().and_then(|it| it.last_subcommand).map_or(0, |at| at + 1);
        let words = self.args[..end].iter();
        let words = words.filter(|arg| matches!(arg.kind, ArgKind::Operand | ArgKind::Alias));
        words.map(|arg| arg.alias.as_deref().unwrap_or(&arg.text)).collect()
    }

    /// The computed words that may turn out to be options.
    pub(crate) fn possible_options(&self) -> impl Iterator<Item = &str> {
        self.args.iter().filter(|arg| may_be_option(arg)).map(|arg| arg.text.as_str())
    }

    /// The last value of the option that `names` spell, with `|` between them, whether or not the
    /// entry lists it.
    pub(crate) fn value_of(&self, names: &str) -> Option<&str> {
        let given = self.last_given(names)?;
        let word = &self.args[given.index].text;
        let in_bundle = given.letter.and_then(|letter| word.split_once(letter));
        let in_bundle = in_bundle.map(|(_, rest)| rest.trim_start_matches('='));
        let next = || self.args.get(given.index + 1).filter(|_| given.option.is_none());
        let value = (in_bundle.filter(|rest| !rest.is_empty()))
            .or(given.value.map(|(index, offset)| &self.args[index].text[offset..]))
            .or_else(|| next().map(|arg| arg.text.as_str()));
        value.filter(|value| !value.is_empty())
    }

    /// Whether that option is given, and not switched off.
    pub(crate) fn is_on(&self, names: &str) -> bool {
        self.last_given(names).is_some_and(|given| {
            let value = given.value.map(|(index, offset)| &self.args[index].text[offset..]);
            let is_switch = given.option.is_none_or(|option| option.values.is_empty());
            let wanted = WantedOption { name: Box::default(), values: None };
            wanted.accepts(value, is_switch) != Truth::No
        })
    }

    fn last_given(&self, names: &str) -> Option<&Given<'_>> {
        let spells = |given: &Given, name: &str| match (given.option, given.letter) {
            (Some(option), _) if option.names.contains(name) => true,
            (_, Some(letter)) => name.len() == 2 && name.ends_with(letter),
            _ => self.args[given.index].text.split('=').next() == Some(name),
        };
        self.given.iter().rfind(|given| names.split('|').any(|name| spells(given, name)))
    }
}
