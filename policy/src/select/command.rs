//! The `command` selector.

use super::glob::{Wildcard, escape, expand_braces};
use super::path::{PathPattern, spellings};
use super::{Alternatives, Glob, SelectorError, Stance};
use crate::Truth;
use crate::effects::command::{Arg, ArgKind, Command, system_name};
use crate::effects::{Body, Effect, symbolic};

/// One alternative of a `command` selector, as it is written.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CommandSpec {
    /// The leading words, each a glob. Quotes keep a word with spaces whole; a leading `!` excludes.
    pub run: String,
    /// Flags that must all be present; `-f|--force` gives two spellings of one.
    pub flags: Vec<String>,
    /// Globs that must each match some argument.
    pub args: Vec<String>,
    /// Whether the command may have no other argument.
    pub exact: bool,
}

impl From<&str> for CommandSpec {
    fn from(run: &str) -> Self {
        Self { run: run.to_owned(), ..Self::default() }
    }
}

/// Picks commands by their program, leading words, flags and arguments.
#[derive(Debug, Clone, PartialEq)]
pub struct CommandSelector {
    specs: Vec<CommandSpec>,
    pub(super) patterns: Alternatives<CommandPattern>,
}

impl CommandSelector {
    /// Compiles the alternatives.
    pub fn new(specs: Vec<CommandSpec>) -> Result<Self, SelectorError> {
        let runs = specs.iter().map(|spec| spec.run.as_str());
        let patterns =
            Alternatives::compile(runs, |index, run| CommandPattern::compile(run, &specs[index]))?;
        Ok(Self { specs, patterns })
    }

    /// The alternatives as they were written.
    pub fn specs(&self) -> &[CommandSpec] {
        &self.specs
    }

    /// Whether it picks `effect`.
    pub fn matches(&self, effect: &Effect, stance: Stance) -> Truth {
        let command = match &effect.body {
            Body::Command(command) => command,
            Body::Unknown(_) => return Truth::Maybe,
            _ => return Truth::No,
        };
        let truth = self.patterns.matches(
            |pattern| pattern.truth(command, stance),
            |pattern| pattern.truth(command, stance.opposite()),
        );
        let unsure = stance == Stance::Allow
            && (command.altered_by.is_some() || symbolic::has_wild(&command.program));
        if unsure { truth.and(Truth::Maybe) } else { truth }
    }
}

/// A word of `run` that matches `text` and nothing else.
pub fn escape_word(text: &str) -> String {
    let word = escape(text).replace('"', "\\\"").replace('\'', "\\'");
    if word.is_empty() || word.contains(char::is_whitespace) { format!("\"{word}\"") } else { word }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct CommandPattern {
    pub(super) program: Program,
    pub(super) words: Box<[Glob]>,
    /// For each flag, its spellings.
    flags: Box<[Box<[Wildcard]>]>,
    pub(super) args: Box<[Glob]>,
    exact: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Program {
    Name(Wildcard),
    Path(PathPattern),
}

impl CommandPattern {
    fn compile(run: &str, spec: &CommandSpec) -> Result<Vec<Self>, String> {
        let words = split_words(run)?;
        let Some((program, words)) = words.split_first() else {
            return Err("the command is empty".to_owned());
        };
        let globs = |patterns: &[String]| {
            patterns.iter().map(|pattern| Glob::new(pattern)).collect::<Result<Box<[_]>, _>>()
        };
        let flags = spec
            .flags
            .iter()
            .map(|flag| flag.split('|').map(spelling).collect())
            .collect::<Result<Box<[_]>, _>>()?;
        let (words, args) = (globs(words)?, globs(&spec.args)?);
        let mut programs = Vec::new();
        for program in expand_braces(program)? {
            match system_name(&program).filter(|name| !name.contains('*')) {
                None if program.contains('/') => {
                    programs.extend(PathPattern::compile(&program)?.into_iter().map(Program::Path))
                }
                name => programs.push(Program::Name(Wildcard::new(name.unwrap_or(&program))?)),
            }
        }
        let pattern = |program| Self {
            program,
            words: words.clone(),
            flags: flags.clone(),
            args: args.clone(),
            exact: spec.exact,
        };
        Ok(programs.into_iter().map(pattern).collect())
    }

    fn truth(&self, command: &Command, stance: Stance) -> Truth {
        let program = self.program.truth(command, stance);
        if program == Truth::No {
            return Truth::No;
        }
        // A program that is computed may bring arguments of its own, as may whatever alters it.
        let open = symbolic::splits(&command.program)
            || (command.altered_by.is_some() && stance == Stance::Restrict);
        let floor = if open { Truth::Maybe } else { Truth::No };
        program.and(self.arguments(command, stance).or(floor))
    }

    fn arguments(&self, command: &Command, stance: Stance) -> Truth {
        let leading = self.leading(&self.words, &command.args, stance, &mut 256);
        if leading == Truth::No {
            return Truth::No;
        }
        let flags = self.flags.iter().map(|spellings| has_flag(command, spellings));
        let args = self
            .args
            .iter()
            .map(|glob| Truth::any(command.args.iter().map(|arg| word_truth(glob, &arg.text))));
        leading.and(Truth::all(flags.chain(args)))
    }

    /// Whether `args` start with `words`. `fuel` bounds the ways of skipping options that are tried.
    fn leading(&self, words: &[Glob], args: &[Arg], stance: Stance, fuel: &mut u32) -> Truth {
        let Some((word, later_words)) = words.split_first() else { return self.nothing_else(args) };
        let Some((arg, later_args)) = args.split_first() else { return Truth::No };
        let Some(left) = fuel.checked_sub(1) else { return Truth::Maybe };
        *fuel = left;
        if symbolic::splits(&arg.text)
            && !(later_words.is_empty() && word.truth(&arg.text) == Truth::Yes)
        {
            return Truth::Maybe;
        }

        let mut truth = match arg.kind {
            // `git -C status push` is no `git status`.
            ArgKind::Value if arg.global && words.len() == self.words.len() => Truth::No,
            ArgKind::Alias(name) if stance == Stance::Restrict => {
                word.truth(&arg.text).or(word.truth(name))
            }
            _ => word.truth(&arg.text),
        };
        if truth != Truth::No {
            truth = truth.and(self.leading(later_words, later_args, stance, fuel));
        }
        if truth == Truth::Yes {
            return truth;
        }
        let after_value =
            &later_args[later_args.iter().take_while(|arg| arg.kind == ArgKind::Value).count()..];
        if later_args[..later_args.len() - after_value.len()]
            .iter()
            .any(|value| symbolic::splits(&value.text))
        {
            truth = Truth::Maybe;
        }
        if arg.global && arg.kind != ArgKind::Value {
            return truth.or(self.leading(words, after_value, stance, fuel));
        }
        if stance == Stance::Restrict
            && truth == Truth::No
            && matches!(arg.kind, ArgKind::Flag { .. })
        {
            // An option that the table does not know may be a global one, and may take a value.
            let may_take_value = after_value.len() == later_args.len() && !arg.text.contains('=');
            let after_guess = later_args
                .split_first()
                .filter(|(next, _)| may_take_value && next.kind == ArgKind::Operand);
            let mut rests = [after_value].into_iter().chain(after_guess.map(|(_, rest)| rest));
            if rests.any(|rest| self.leading(words, rest, stance, fuel) != Truth::No) {
                return Truth::Maybe;
            }
        }
        truth
    }

    /// Under `exact`, whether `flags` and `args` account for all of `rest`.
    fn nothing_else(&self, rest: &[Arg]) -> Truth {
        if !self.exact {
            return Truth::Yes;
        }
        let named =
            |flag: &str| self.flags.iter().flatten().any(|spelling| spelling.covers(flag, false));
        Truth::all(rest.iter().map(|arg| {
            let is_named_flag = matches!(arg.kind, ArgKind::Flag { bundle }
                if named(flag_name(&arg.text)) || (bundle == arg.text.len() && arg.text[1..].chars().all(|letter| named(&format!("-{letter}")))));
            let may_vanish = if symbolic::has_holes(&arg.text) { Truth::Maybe } else { Truth::No };
            Truth::any(self.args.iter().map(|glob| glob.truth(&arg.text))).or(is_named_flag.into()).or(may_vanish)
        }))
    }
}

impl Program {
    fn truth(&self, command: &Command, stance: Stance) -> Truth {
        match (self, stance) {
            (Self::Name(name), _) if name.is_any() => Truth::Yes,
            (Self::Name(name), Stance::Allow) => {
                command.trusted_name().map_or(Truth::No, |own| name.truth(own, false))
            }
            (Self::Name(name), Stance::Restrict) => {
                let own = command.name();
                let written =
                    name.covers(crate::effects::command::base_name(&command.program), false);
                // Whether `CURL` is `curl` depends on the file system.
                let unsure = name.covers(own, true) || symbolic::splits(&command.program);
                name.truth(own, false).or(written.into()).or(if unsure {
                    Truth::Maybe
                } else {
                    Truth::No
                })
            }
            (Self::Path(pattern), _) => match &command.location {
                Some(place) => Truth::any(
                    spellings(place, stance)
                        .map(|path| pattern.truth(path, &place.anchors, stance, false)),
                ),
                None if symbolic::has_holes(&command.program) => Truth::Maybe,
                None => Truth::No,
            },
        }
    }
}

fn word_truth(glob: &Glob, text: &str) -> Truth {
    glob.truth(text).or(if symbolic::splits(text) { Truth::Maybe } else { Truth::No })
}

fn flag_name(text: &str) -> &str {
    text.split_once('=').map_or(text, |(name, _)| name)
}

fn has_flag(command: &Command, spellings: &[Wildcard]) -> Truth {
    let implied = command
        .implied
        .iter()
        .filter(|(flag, _)| spellings.iter().any(|spelling| spelling.covers(flag, false)));
    let written = command.args.iter().map(|arg| match arg.kind {
        ArgKind::Literal => Truth::No,
        ArgKind::Flag { bundle } => {
            Truth::any(spellings.iter().map(|spelling| spells(spelling, &arg.text, bundle)))
        }
        _ if symbolic::splits(&arg.text) => Truth::Maybe,
        ArgKind::Operand if arg.text.starts_with(symbolic::is_hole) => Truth::Maybe,
        // Some programs take flags without a dash, or with a plus.
        ArgKind::Operand => {
            spellings.iter().any(|spelling| spelling.literal() == Some(&arg.text)).into()
        }
        _ => Truth::No,
    });
    Truth::any(implied.map(|&(_, truth)| truth).chain(written))
}

fn spells(spelling: &Wildcard, text: &str, bundle: usize) -> Truth {
    let name = flag_name(text);
    if spelling.covers(name, false) || spelling.covers(text, false) {
        return Truth::Yes;
    }
    let literal = spelling.literal().unwrap_or_default();
    let letters = literal
        .strip_prefix('-')
        .filter(|letters| !letters.is_empty() && !letters.starts_with('-'));
    let bundled = text.get(1..bundle).unwrap_or_default();
    match letters {
        Some(letter) if letter.len() == 1 && bundled.contains(letter) => Truth::Yes,
        Some(_) if symbolic::has_wild(bundled) => Truth::Maybe,
        // The rule's `-rf` may mean two flags, which the call gives as `-fr`.
        Some(letters) if letters.chars().all(|letter| bundled.contains(letter)) => Truth::Maybe,
        None if name.len() > 2 && name.starts_with("--") && literal.starts_with(name) => {
            Truth::Maybe
        }
        _ if symbolic::splits(text) => Truth::Maybe,
        _ => spelling.truth(name, false),
    }
}

fn spelling(text: &str) -> Result<Wildcard, String> {
    let text = text.trim();
    if text.len() < 2 || !text.starts_with(['-', '+', '/']) || text.contains(char::is_whitespace) {
        return Err(format!(
            "`{text}` is not a flag; write one such as `-f` or `-f|--force`, and put other words in `args`"
        ));
    }
    Wildcard::new(text)
}

/// Splits at spaces outside quotes. Backslashes stay, for the globs to read.
pub(crate) fn split_words(run: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut quoted = false;
    let mut chars = run.chars().chain([' ']);
    while let Some(c) = chars.next() {
        match (c, quote) {
            ('\\', _) => word.get_or_insert_default().extend([c].into_iter().chain(chars.next())),
            ('"' | '\'', None) => {
                (quote, quoted, word) = (Some(c), true, word.or(Some(String::new())))
            }
            (c, Some(open)) if c == open => quote = None,
            (c, None) if c.is_whitespace() => {
                if let Some(operator) = word
                    .as_deref()
                    .filter(|word| !quoted && ["&&", "||", "|", ">", ">>", "<"].contains(word))
                {
                    return Err(format!(
                        "`{operator}` never matches, since each command of a line is judged on its own; list the commands apart"
                    ));
                }
                quoted = false;
                words.extend(word.take());
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    match word {
        Some(_) => Err(format!("`{run}` has a quote that is not closed, or ends in a backslash")),
        None => Ok(words),
    }
}
