//! The `command` selector.

use smallvec::{SmallVec, smallvec};

use super::glob::{Wildcard, escape, expand_braces};
use super::path::{PathPattern, spellings};
use super::{Alternatives, Glob, SelectorError, Stance};
use crate::Truth;
use crate::effects::command::{Arg, ArgKind, Command, base_name, system_name};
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
    /// A second reading of the rule, which can make a deny ask and can never allow.
    is_loose: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Program {
    Name(Wildcard),
    Path(PathPattern),
}

impl CommandPattern {
    fn compile(run: &str, spec: &CommandSpec) -> Result<Vec<Self>, String> {
        let words = split_words(run)?;
        let mut patterns = Self::reading(&words, spec, false)?;
        for (leading, spec) in loose_readings(&words, spec) {
            // A word that only looks like a flag has no such reading.
            patterns.extend(Self::reading(leading, &spec, true).unwrap_or_default());
        }
        Ok(patterns)
    }

    fn reading(words: &[String], spec: &CommandSpec, is_loose: bool) -> Result<Vec<Self>, String> {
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
            is_loose,
        };
        Ok(programs.into_iter().map(pattern).collect())
    }

    fn truth(&self, command: &Command, stance: Stance) -> Truth {
        let program = self.program.truth(command, stance);
        if program == Truth::No || (self.is_loose && stance == Stance::Allow) {
            return Truth::No;
        }
        let program = if self.is_loose { Truth::Maybe } else { program };
        // A program that is computed may bring arguments of its own, as may whatever alters it.
        let open = symbolic::splits(&command.program)
            || (command.altered_by.is_some() && stance == Stance::Restrict);
        let floor = if open { Truth::Maybe } else { Truth::No };
        program.and(self.arguments(command, stance).or(floor))
    }

    fn arguments(&self, command: &Command, stance: Stance) -> Truth {
        let leading = self.leading(&command.args, stance);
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

    /// Whether `args` start with the pattern's words, once options are skipped.
    fn leading(&self, args: &[Arg], stance: Stance) -> Truth {
        // `reached[n]` says whether the words so far end just before argument `n`.
        let mut reached: SmallVec<[Truth; 16]> = smallvec![Truth::No; args.len() + 1];
        reached[0] = Truth::Yes;
        let mut open = Truth::No;
        for (nth, word) in self.words.iter().enumerate() {
            let mut next: SmallVec<[Truth; 16]> = smallvec![Truth::No; args.len() + 1];
            for (at, arg) in args.iter().enumerate() {
                let here = reached[at];
                if here == Truth::No {
                    continue;
                }
                let truth = here.and(match arg.kind {
                    ArgKind::Alias(name) if stance == Stance::Restrict => {
                        word.truth(&arg.text).or(word.truth(name))
                    }
                    _ => word.truth(&arg.text),
                });
                next[at + 1] = next[at + 1].or(truth);
                if symbolic::has_globs(&arg.text) {
                    // A glob may also supply the next word.
                    next[at] = next[at].or(truth.and(Truth::Maybe));
                }
                let values =
                    args[at + 1..].iter().take_while(|value| value.kind == ArgKind::Value).count();
                let is_flag = matches!(arg.kind, ArgKind::Flag { .. });
                let skips = is_flag && (arg.global || stance == Stance::Restrict);
                if args[at..=at + if skips { values } else { 0 }]
                    .iter()
                    .any(|arg| symbolic::splits(&arg.text))
                {
                    open = Truth::Maybe;
                }
                let mut skip = |count: usize, truth: Truth| {
                    reached[at + count] = reached[at + count].or(here.and(truth))
                };
                if arg.global && (is_flag || (nth == 0 && arg.kind == ArgKind::Literal)) {
                    skip(1 + values, Truth::Yes);
                } else if skips {
                    // An option that the table does not know may be global, and may take a value.
                    skip(1 + values, Truth::Maybe);
                    if !arg.text.contains('=')
                        && args.get(at + 1).is_some_and(|next| {
                            matches!(next.kind, ArgKind::Operand | ArgKind::Alias(_))
                        })
                    {
                        skip(2, Truth::Maybe);
                    }
                }
            }
            reached = next;
        }
        let ends = reached.iter().enumerate().filter(|(_, truth)| **truth != Truth::No);
        Truth::any(ends.map(|(at, truth)| truth.and(self.nothing_else(&args[at..])))).or(open)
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
                let written = name.covers(base_name(&command.program), false);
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

/// Whoever denies `rm -rf` also means `rm -fr` and `rm a -r -f`. So where flags stand among the
/// leading words, these give the words before them, and the rest as `flags` and `args`.
fn loose_readings<'w>(words: &'w [String], spec: &CommandSpec) -> Vec<(&'w [String], CommandSpec)> {
    /// A longer word, such as `-delete`, is one flag.
    const LONGEST_BUNDLE: usize = 4;
    let is_flag = |word: &String| word.starts_with('-') && !word.trim_matches('-').is_empty();
    let Some(first) = words.iter().position(is_flag) else { return Vec::new() };
    let (leading, rest) = words.split_at(first);
    let (flags, args): (Vec<_>, Vec<_>) = rest.iter().cloned().partition(is_flag);
    let unbundled = flags.iter().flat_map(|flag| match flag.strip_prefix('-') {
        Some(letters)
            if flag.len() <= LONGEST_BUNDLE && letters.chars().all(char::is_alphabetic) =>
        {
            letters.chars().map(|letter| format!("-{letter}")).collect()
        }
        _ => vec![flag.clone()],
    });
    let mut flag_lists = vec![unbundled.collect(), flags];
    flag_lists.dedup();
    let reading = |flags: Vec<String>| {
        let mut spec = spec.clone();
        spec.flags.extend(flags);
        spec.args.extend(args.iter().cloned());
        (leading, spec)
    };
    flag_lists.into_iter().map(reading).collect()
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
