//! The `command` selector.

use smallvec::{SmallVec, smallvec};

use super::{
    Alternatives, SelectorError, Stance,
    flag::{Flag, has_other_value},
    meaning::directs,
    path::{PathPattern, spellings},
    refspec,
};
use crate::{
    Body, Effect, Truth,
    command::Command,
    pattern::{
        Glob, Wildcard, escape, expand_braces,
        invisible::{as_it_looks, with_gaps},
        symbolic,
    },
    program_name::{base_name, system_name},
    programs::{Arg, ArgKind, Role},
};

/// One alternative of a `command` selector, as it is written.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CommandSpec {
    /// The leading words, each a glob. Quotes keep a word with spaces whole; a leading `!` excludes.
    pub run: String,
    /// Flags that must all be present; `-f|--force` gives two spellings of one, and `--a=b` a value.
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

    /// Whether it names any command, and does not only exclude some.
    pub fn names_any(&self) -> bool {
        !self.patterns.included.is_empty()
    }

    /// Whether it picks `effect`.
    pub fn matches(&self, effect: &Effect, stance: Stance) -> Truth {
        let command = match &effect.body {
            Body::Command(command) => command,
            Body::Unknown(_) => return Truth::Maybe,
            _ => return Truth::No,
        };
        // What could get no allow gets no exception from a restriction either.
        let is_unsure = command.altered_by.is_some() || symbolic::has_wild(&command.program);
        let capped = |truth: Truth, stance| match stance {
            Stance::Allow if is_unsure => truth.and(Truth::Maybe),
            _ => truth,
        };
        let truth = self.patterns.matches(
            |pattern| pattern.truth(command, stance),
            |pattern| capped(pattern.truth(command, stance.opposite()), stance.opposite()),
        );
        capped(truth, stance)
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
    flags: Box<[Flag]>,
    pub(super) args: Box<[Glob]>,
    exact: bool,
    /// Under `exact`, the other spellings that the tables have for its flags.
    other_spellings: Box<[Box<str>]>,
    /// A second reading of the rule, in which the flags among its words may stand anywhere. It
    /// never allows.
    is_reordered: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Program {
    Name(Wildcard),
    Path(PathPattern),
}

impl CommandPattern {
    fn compile(run: &str, spec: &CommandSpec) -> Result<Vec<Self>, String> {
        let words = split_words(run)?;
        let mut patterns = Self::reading(&words, &[], spec)?;
        if spec.flags.iter().chain(&spec.args).any(|it| as_it_looks(it).is_some()) {
            let plain = |all: &[String]| all.iter().map(|it| with_gaps(it, "")).collect();
            let spec =
                CommandSpec { flags: plain(&spec.flags), args: plain(&spec.args), ..spec.clone() };
            patterns.extend(Self::compile(run, &spec).unwrap_or_default());
        }
        // Whoever denies `rm -rf` also means `rm -fr` and `rm a -r -f`.
        if let Some(first) = words.iter().position(|word| is_flag(word)) {
            let (leading, moved) = words.split_at(first);
            // A word that only looks like a flag has no such reading.
            patterns.extend(Self::reading(leading, moved, spec).unwrap_or_default());
        }
        Ok(patterns)
    }

    /// `moved` are further words of `run`, which may stand in any position.
    fn reading(
        words: &[String],
        moved: &[String],
        spec: &CommandSpec,
    ) -> Result<Vec<Self>, String> {
        let Some((program, words)) = words.split_first() else {
            return Err("the command is empty".to_owned());
        };
        let with =
            |flags: &[String]| Command::from_words(base_name(program), [words, flags].concat());
        let meant = |flag: &str| {
            let command = with(&[flag.to_owned()]);
            let is_own =
                |name: &str| command.args.last().is_some_and(|it| it.option.contains(name));
            let sure =
                command.implied().filter(|(name, truth)| *truth == Truth::Yes && !is_own(name));
            sure.map(|(name, _)| name.to_owned()).collect()
        };
        let globs = |patterns: &[String]| {
            patterns.iter().map(|pattern| Glob::new(pattern)).collect::<Result<Vec<_>, _>>()
        };
        let mut flags: Vec<_> =
            spec.flags.iter().map(|flag| Flag::new(flag, meant)).collect::<Result<_, _>>()?;
        let mut args = globs(&spec.args)?;
        for group in moved.chunk_by(|_, next| !is_flag(next)) {
            let mut flag = Flag::new(&group[0], meant)?;
            let mut rest = globs(&group[1..])?.into_iter();
            flag.next_word = if group[0].contains('=') { None } else { rest.next() };
            args.extend(rest);
            flags.push(flag);
        }
        let mut other_spellings = Vec::new();
        let named = spec.flags.iter().flat_map(|flag| flag.split('|')).map(str::trim);
        let named = named.chain(moved.iter().map(String::as_str));
        for flag in named.filter(|flag| spec.exact && is_flag(flag) && !flag.contains('=')) {
            let command = with(&[flag.to_owned()]);
            let sure = command.implied().filter(|(_, truth)| *truth == Truth::Yes);
            other_spellings.extend(sure.map(|(name, _)| Box::from(name)));
        }
        let words = globs(words)?;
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
            words: words.as_slice().into(),
            flags: flags.as_slice().into(),
            args: args.as_slice().into(),
            exact: spec.exact,
            other_spellings: other_spellings.as_slice().into(),
            is_reordered: !moved.is_empty(),
        };
        Ok(programs.into_iter().map(pattern).collect())
    }

    fn truth(&self, command: &Command, stance: Stance) -> Truth {
        let program = self.program.truth(command, stance);
        if program == Truth::No || (self.is_reordered && stance == Stance::Allow) {
            return Truth::No;
        }
        // A program that is computed may bring arguments of its own, as may whatever alters it.
        let open = symbolic::splits(&command.program)
            || (command.altered_by.is_some() && stance == Stance::Restrict);
        let floor = if open { Truth::Maybe } else { Truth::No };
        program.and(self.arguments(command, stance).or(floor))
    }

    fn arguments(&self, command: &Command, stance: Stance) -> Truth {
        let leading = self.leading(command, stance);
        if leading == Truth::No {
            return Truth::No;
        }
        let flags = self.flags.iter().map(|flag| flag.truth(command, stance));
        let args = self.args.iter().map(|glob| has_argument(glob, command, stance));
        let may_do_more = stance == Stance::Allow
            && (has_other_value(&self.flags, &command.args)
                || (self.exact && command.args.iter().any(|arg| symbolic::splits(&arg.text))));
        leading.and(Truth::all(flags.chain(args))).and(if may_do_more {
            Truth::Maybe
        } else {
            Truth::Yes
        })
    }

    /// Whether the arguments start with the pattern's words, once options are skipped.
    fn leading(&self, command: &Command, stance: Stance) -> Truth {
        let args = command.args.as_slice();
        // `reached[n]` says whether the words so far end just before argument `n`.
        let mut reached: SmallVec<[Truth; 16]> = smallvec![Truth::No; args.len() + 1];
        reached[0] = Truth::Yes;
        let mut open = Truth::No;
        for (nth, word) in self.words.iter().enumerate() {
            if nth > 0 && stance == Stance::Restrict && self.may_go_unsaid(nth, command, &reached) {
                open = Truth::Maybe;
            }
            let mut next: SmallVec<[Truth; 16]> = smallvec![Truth::No; args.len() + 1];
            for (at, arg) in args.iter().enumerate() {
                let here = reached[at];
                if here == Truth::No {
                    continue;
                }
                let truth = here.and(names(word, arg, stance));
                next[at + 1] = next[at + 1].or(truth);
                if symbolic::has_globs(&arg.text) {
                    // A glob may also supply the next word.
                    next[at] = next[at].or(truth.and(Truth::Maybe));
                }
                let values =
                    args[at + 1..].iter().take_while(|value| value.kind == ArgKind::Value).count();
                let is_flag = matches!(arg.kind, ArgKind::Flag { .. });
                // Under `exact`, an allow is not for the same words sent somewhere else.
                let is_barred = || self.exact && directs(arg) && !self.accounts_for(args, at);
                let skips = is_flag && (stance == Stance::Restrict || (arg.global && !is_barred()));
                if args[at..=at + if skips { values } else { 0 }]
                    .iter()
                    .any(|arg| symbolic::splits(&arg.text))
                {
                    open = Truth::Maybe;
                }
                let mut skip = |count: usize, truth: Truth| {
                    reached[at + count] = reached[at + count].or(here.and(truth))
                };
                if arg.global && (skips || (nth == 0 && arg.kind == ArgKind::Literal)) {
                    skip(1 + values, Truth::Yes);
                } else if stance == Stance::Restrict
                    && (arg.role == Some(Role::Refspec) || (nth > 0 && arg.text == "--"))
                {
                    skip(1, Truth::Yes);
                } else if skips {
                    // An option that the table does not know may be global, and may take a value.
                    skip(1 + values, if arg.option.is_empty() { Truth::Maybe } else { Truth::Yes });
                    if !arg.text.contains('=')
                        && args.get(at + 1).is_some_and(|next| {
                            matches!(next.kind, ArgKind::Operand | ArgKind::Alias)
                        })
                    {
                        skip(2, Truth::Maybe);
                    }
                }
            }
            reached = next;
        }
        let ends = reached.iter().enumerate().filter(|(_, truth)| **truth != Truth::No);
        Truth::any(ends.map(|(at, truth)| truth.and(self.nothing_else(args, at, stance)))).or(open)
    }

    /// Whether the words from `nth` on may be the remote or the branch that a push leaves unsaid.
    fn may_go_unsaid(&self, nth: usize, command: &Command, reached: &[Truth]) -> bool {
        let remote = command.args.iter().position(|arg| arg.role == Some(Role::Remote));
        refspec::pushes_unnamed(command)
            && self.words[nth..].iter().all(|word| refspec::may_be_unsaid(word, command))
            && reached[remote.map_or(0, |at| at + 1)..].iter().any(|truth| *truth != Truth::No)
    }

    /// Under `exact`, whether `flags` and `args` account for all the arguments from `start` on.
    fn nothing_else(&self, args: &[Arg], start: usize, stance: Stance) -> Truth {
        if !self.exact {
            return Truth::Yes;
        }
        Truth::all(args.iter().enumerate().skip(start).map(|(at, arg)| {
            let may_vanish = if symbolic::has_holes(&arg.text) { Truth::Maybe } else { Truth::No };
            let named = Truth::any(self.args.iter().map(|glob| names(glob, arg, stance)));
            named.or(self.accounts_for(args, at).into()).or(may_vanish)
        }))
    }

    /// Whether the argument at `at` is one of the pattern's flags, a bundle of them, or a value.
    fn accounts_for(&self, args: &[Arg], at: usize) -> bool {
        let is_named = |name: &str| {
            self.other_spellings.iter().any(|it| **it == *name)
                || self.flags.iter().any(|it| it.includes(name))
        };
        let text = &args[at].text;
        self.flags.iter().any(|flag| flag.accounts_for(args, at))
            || matches!(args[at].kind, ArgKind::Flag { bundle } if is_named(text)
                || (bundle == text.len() && text[1..].chars().all(|it| is_named(&format!("-{it}")))))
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

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && !word.trim_matches('-').is_empty()
}

/// Whether `glob` matches `arg`. A restriction also sees what a short form or a refspec stands for.
fn names(glob: &Glob, arg: &Arg, stance: Stance) -> Truth {
    let written = glob.truth(&arg.text);
    match (stance, &arg.alias) {
        // `agent/*` is no leave to push `agent/a:main`.
        (Stance::Allow, _) => refspec::destination(arg)
            .filter(|_| arg.text.contains(':') && !refspec::names_both_sides(glob))
            .map_or(written, |changed| written.and(glob.truth(changed))),
        (Stance::Restrict, Some(name)) => written.or(glob.truth(name)),
        (Stance::Restrict, _) => {
            written.or(Truth::any(refspec::changed_names(arg).iter().map(|name| glob.truth(name))))
        }
    }
}

/// Whether `glob` matches an argument in any position.
pub(super) fn has_argument(glob: &Glob, command: &Command, stance: Stance) -> Truth {
    let may_be_unsaid = command.args.iter().any(|arg| symbolic::splits(&arg.text))
        || (refspec::pushes_unnamed(command) && refspec::may_be_unsaid(glob, command));
    let given = Truth::any(command.args.iter().map(|arg| names(glob, arg, stance)));
    given.or(if may_be_unsaid { Truth::Maybe } else { Truth::No })
}

/// Splits at spaces outside quotes. Backslashes stay, for the globs to read.
pub fn split_words(run: &str) -> Result<Vec<String>, String> {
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
