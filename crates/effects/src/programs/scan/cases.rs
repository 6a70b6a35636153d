//! Tells whether a section's case holds for a command.

use super::{Given, Scanner};
use crate::{
    Truth,
    pattern::symbolic,
    programs::{
        Arg, ArgKind,
        case::{Case, Patterns, WantedOption},
    },
};

/// Whether a word that is not spelt out may turn out to be an option.
pub(super) fn may_be_option(arg: &Arg) -> bool {
    match arg.kind {
        ArgKind::Literal => false,
        _ if !symbolic::has_holes(&arg.text) => false,
        // A path such as `$DIR/a` is no option.
        _ if arg.text.starts_with(symbolic::is_hole) && arg.text.contains('/') => false,
        ArgKind::Operand => arg.text.starts_with(symbolic::is_hole) || symbolic::splits(&arg.text),
        _ => symbolic::splits(&arg.text),
    }
}

impl Scanner<'_> {
    /// With `is_lenient`, the case makes the command milder, so everything given must fit it.
    pub(super) fn holds(&self, case: &Case, is_lenient: bool) -> Truth {
        let args = &self.scan.args;
        let open = if args.iter().any(may_be_option) { Truth::Maybe } else { Truth::No };
        let any_of = |wanted: &[WantedOption], every_time: bool| {
            Truth::any(wanted.iter().map(|option| self.is_given(option, every_time))).or(open)
        };
        let with = case.with.iter().map(|wanted| any_of(wanted, is_lenient));
        let without = (!case.without.is_empty()).then(|| !any_of(&case.without, false));
        let dashes = case.dashes.map(|wanted| (wanted == self.has_dashes).into());
        let runs = case
            .runs_command
            .map(|wanted| (wanted == (self.scan.has_command() || self.scan.has_code())).into());
        Truth::all(with.chain(without).chain(dashes).chain(runs))
            .and(self.operands_fit(case, is_lenient))
    }

    fn operands_fit(&self, case: &Case, is_lenient: bool) -> Truth {
        let texts = || self.operands.iter().map(|&index| self.scan.args[index].text.as_str());
        let fits = |patterns: &Option<Patterns>, text: Option<&str>| match (patterns, text) {
            (None, _) => Truth::Yes,
            (Some(patterns), Some(text)) => patterns.truth(text),
            (Some(_), None) => Truth::No,
        };
        let each = texts().map(|text| fits(&case.operand, Some(text)));
        let operand = match (&case.operand, is_lenient && !self.operands.is_empty()) {
            (None, _) => Truth::Yes,
            (_, true) => Truth::all(each),
            (_, false) => Truth::any(each),
        };
        let may_vanish =
            |text: &&str| symbolic::splits(text) && text.chars().all(symbolic::is_hole);
        let count = if texts().filter(|text| !may_vanish(text)).count() >= case.at_least {
            Truth::Yes
        } else if texts().any(|text| symbolic::splits(text) || symbolic::has_globs(text)) {
            Truth::Maybe
        } else {
            Truth::No
        };
        let ends = fits(&case.first, texts().next()).and(fits(&case.last, texts().next_back()));
        operand.and(count).and(ends)
    }

    fn is_given(&self, wanted: &WantedOption, every_time: bool) -> Truth {
        let args = &self.scan.args;
        let occurrences = self.given.iter().filter_map(|given| {
            let is_named = self.names(given, &wanted.name);
            let value = given.value.map(|(index, offset)| &args[index].text[offset..]);
            let is_switch = given.option.is_none_or(|it| it.values.is_empty() || it.attached);
            (is_named != Truth::No).then(|| is_named.and(wanted.accepts(value, is_switch)))
        });
        let written = if every_time { occurrences.min() } else { occurrences.max() };
        let meant = self.meant.iter().filter(|(flag, _)| flag.contains(&wanted.name));
        written.unwrap_or(Truth::No).or(Truth::any(meant.map(|(_, truth)| *truth)))
    }

    /// Whether `given` is the option that `name` spells.
    fn names(&self, given: &Given, name: &str) -> Truth {
        let text = &self.scan.args[given.index].text;
        let written = text.split('=').next().unwrap_or(text);
        match (given.option, given.letter) {
            (Some(option), _) if option.names.contains(name) => given.sure,
            (None, Some(letter)) if symbolic::is_hole(letter) => Truth::Maybe,
            (None, Some(letter)) => (name.len() == 2 && name.ends_with(letter)).into(),
            _ if written == name => Truth::Yes,
            (Some(_), _) if given.sure == Truth::Yes => Truth::No,
            _ if written.len() > 2 && written.starts_with("--") && name.starts_with(written) => {
                Truth::Maybe
            }
            _ if symbolic::has_holes(written) => Truth::Maybe,
            _ => Truth::No,
        }
    }
}
