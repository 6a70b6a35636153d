//! Finds the effects of a shell line, by running it in the abstract.
//!
//! The line is walked in every [`world::World`] that it may be in: each directory it may have
//! reached, with each value its variables may have. Both sides of every branch are walked.

mod arguments;
mod bodies;
mod braces;
mod builtins;
mod classes;
mod code;
mod conditions;
mod copies;
mod downloads;
mod environment;
mod expand;
mod functions;
mod git_losses;
mod launch;
mod loops;
mod losses;
mod outputs;
mod parameters;
mod program;
mod requests;
mod run;
mod searches;
mod secrets;
mod settings_files;
mod switches;
mod syntax;
mod targets;
mod tasks;
mod variables;
mod walk;
mod world;

use std::ops::Range;
use std::rc::Rc;

pub(super) use arguments::{filters, globs};
pub(super) use code::{classify_statement, classify_unread_sql};
use foldhash::{HashMap, HashSet};
use functions::Function;
pub(super) use requests::classify_on_loopback;
use syntax::Origin;
use world::{World, Worlds};

use crate::place::Resolver;
use crate::programs::{Finds, Remote};
use crate::{Body, Class, ClassSet, Classes, Effect, EffectSettings, Want, pattern::symbolic};

const MAX_LINE_BYTES: usize = 512 * 1024;
pub(super) const MAX_EFFECTS: usize = 5_000;
/// Repeats among this many effects are found by searching, and among the rest by hashing.
const SEARCHED: usize = 32;
/// Bounds the work for one line. A step costs one, and so do 64 bytes of text.
const FUEL: usize = 60_000;

/// The effects of `line`, which holds no marks, when it starts in `cwd`, and the facts that it needs.
pub(super) fn analyse(
    line: &str,
    cwd: &str,
    resolver: &Resolver,
    settings: &EffectSettings,
) -> (Vec<Effect>, Vec<Want>) {
    let mut shell = Shell {
        line,
        resolver,
        settings,
        effects: Vec::with_capacity(4),
        wants: Vec::new(),
        trail: targets::Trail::default(),
        seen: HashSet::default(),
        span: 0..line.len(),
        context: Context::default(),
        uses_last_argument: line.contains('$') && (line.contains("$_") || line.contains("${_")),
        fuel: FUEL,
        depth: 0,
        named: Vec::new(),
        origins: Vec::new(),
        origin_numbers: HashMap::default(),
        functions: Vec::new(),
        jumped: Worlds::new(),
        returned: Worlds::new(),
        ran: None,
        written: Vec::new(),
        downloaded: Vec::new(),
        listings: Vec::new(),
        losses: losses::Earlier::default(),
        inline_scripts: 0,
        has_read_secret: false,
        output: None,
        piped_output: None,
        bodies: bodies::Bodies::new(),
    };
    let world = World::new(cwd.into());
    if line.len() > MAX_LINE_BYTES {
        shell.unknown(format!("the line is longer than {} KiB", MAX_LINE_BYTES / 1024));
    } else if shell
        .run_text(line, Origin::At(0), world, false)
        .and_then(|_| shell.run_uncalled_functions())
        .is_err()
    {
        shell.effects.push(Effect {
            span: Some(0..line.len()),
            ..Effect::new(Body::Unknown("the line is too complex to follow".to_owned()))
        });
    }
    (shell.effects, shell.wants)
}

/// The line needs more work than one is given.
struct TooComplex;

type Walked<T> = Result<T, TooComplex>;

struct Shell<'a> {
    line: &'a str,
    resolver: &'a Resolver<'a>,
    settings: &'a EffectSettings,
    effects: Vec<Effect>,
    wants: Vec<Want>,
    trail: targets::Trail,
    /// The effects so far, once there are too many to search.
    seen: HashSet<Effect>,
    /// The part of the line being walked.
    span: Range<usize>,
    context: Context,
    /// The line may use `$_`, which is otherwise not worth keeping.
    uses_last_argument: bool,
    fuel: usize,
    depth: usize,
    /// The words given to commands whose output is being used.
    named: Vec<String>,
    /// For each hole's origin, counted from one, the words that its commands named.
    origins: Vec<Rc<[String]>>,
    origin_numbers: HashMap<Rc<[String]>, usize>,
    functions: Vec<Rc<Function>>,
    /// Worlds that left a loop's body early.
    jumped: Worlds,
    /// Worlds that left a function early.
    returned: Worlds,
    /// What the commands inside a launcher or a script have done so far.
    ran: Option<Classes>,
    written: Vec<classes::Written>,
    /// The paths that hold, at some depth, what the line has downloaded.
    downloaded: Vec<String>,
    listings: Vec<searches::Listing>,
    losses: losses::Earlier,
    /// How many scripts that stand in the line have run.
    inline_scripts: usize,
    /// The line has expanded a variable with a secret's name.
    has_read_secret: bool,
    /// What the last command printed, where that is known: as a value, and as text for a pipe.
    output: Option<String>,
    piped_output: Option<String>,
    bodies: bodies::Bodies<'a>,
}

/// What the commands around the current one decide for it.
#[derive(Clone, Default)]
struct Context {
    input: Input,
    /// Its words as the line has them, if a hook may find files to leave out.
    words: Option<searches::Words>,
    /// Its output is used, so what it names is recorded.
    is_captured: bool,
    /// It is run by a launcher such as `npx`, whose allow stands for it but not for its paths.
    is_launched: bool,
    /// It runs on another machine or in a container.
    remote: Option<Remote>,
    /// Where its launcher finds a program that no table describes.
    finds: Option<Finds>,
    /// `find` gives it its arguments.
    is_given_found_files: bool,
    /// It may fail without ending the script, even after `set -e`.
    is_condition: bool,
    /// The line itself names zsh as the shell that runs it.
    is_zsh: bool,
    in_loop: bool,
    in_function: bool,
    /// It has a redirect, whose failure would keep it from running.
    may_not_run: bool,
    is_in_task: bool,
    /// In a task, it runs only after a test that cannot be decided, such as whether a tool is missing.
    may_be_skipped: bool,
    /// In a task, its output goes into a variable, and so is not shown.
    keeps_output: bool,
    /// In a task, it shows nothing of the files that it reads.
    only_uses_files: bool,
    /// In a task, its arguments go to the project's own code, which uses the files that they name.
    is_own_code: bool,
}

impl Context {
    /// Whether it is in the body of a task or a script, and so not spelt out in the line.
    fn in_task(&self) -> bool {
        self.is_in_task
    }

    fn is_remote(&self) -> bool {
        self.remote.is_some()
    }
}

/// What a command reads from.
#[derive(Clone, Default)]
enum Input {
    #[default]
    Unknown,
    /// Its own heredoc or here-string.
    Text(Rc<str>),
    /// The output of commands that named these words.
    Named(Rc<[String]>),
    /// The same, where that output is this text.
    Piped(Rc<str>, Rc<[String]>),
}

impl Input {
    fn names(&self) -> Vec<String> {
        match self {
            Self::Unknown => Vec::new(),
            Self::Text(text) => vec![text.to_string()],
            Self::Named(names) | Self::Piped(_, names) => names.to_vec(),
        }
    }

    /// The input as several commands see it, each of which may have taken a part.
    fn shared(&self) -> Self {
        if let Self::Text(_) | Self::Piped(..) = self {
            Self::Named(self.names().into())
        } else {
            self.clone()
        }
    }
}

impl Shell<'_> {
    fn spend(&mut self, bytes: usize) -> Walked<()> {
        self.fuel = self
            .fuel
            .checked_sub(1 + bytes / 64)
            .filter(|_| self.effects_of_line() <= MAX_EFFECTS)
            .ok_or(TooComplex)?;
        Ok(())
    }

    fn spend_on(&mut self, words: &[String]) -> Walked<()> {
        self.spend(words.iter().map(|word| word.len() + 16).sum())
    }

    fn emit(&mut self, body: Body, needs_allow: bool) {
        self.emit_doing(body, needs_allow, Classes::default());
    }

    /// Records an effect of the current part of the line, unless a loop or a branch already has.
    fn emit_doing(&mut self, mut body: Body, needs_allow: bool, mut classes: Classes) {
        let is_covered = match &mut body {
            Body::Path(used) => {
                used.is_remote = self.context.is_remote();
                used.is_remote
            }
            _ => self.context.is_launched,
        };
        if let Some(remote) = self.context.remote {
            let changes = ClassSet::of(&[Class::Edits, Class::Installs, Class::Administers]);
            let changes = if remote == Remote::Machine { changes | Class::Builds } else { changes };
            classes.replace(changes, Class::Publishes);
            classes.replace(Class::Destroys, ClassSet::of(&[Class::Destroys, Class::Publishes]));
        }
        let needs_allow = needs_allow && !is_covered;
        let span = Some(self.span.clone());
        let mut effect = Effect { body, classes, needs_allow, span, source: None };
        if self.context.in_task() && !self.adopt_into_task(&mut effect) {
            return;
        }
        match &mut self.ran {
            Some(ran) if self.context.is_in_task => ran.add_known_of(&effect.classes),
            Some(ran) => ran.add_all_of(&effect.classes),
            None => {}
        }
        let is_repeat =
            self.effects.iter_mut().take(SEARCHED).any(|earlier| {
                earlier.span == effect.span && targets::absorbs(earlier, &mut effect)
            });
        if !is_repeat && (self.effects.len() < SEARCHED || self.seen.insert(effect.clone())) {
            self.effects.push(effect);
            self.count_in_task();
        }
    }

    /// Notes a fact that the line needs, if there is a hook to gather it.
    fn want(&mut self, want: Want) {
        if self.resolver.machine.is_some() && !self.wants.contains(&want) {
            self.wants.push(want);
        }
    }

    fn unknown(&mut self, why: impl Into<String>) {
        let Effect { body, classes, .. } = Effect::new(Body::Unknown(why.into()));
        self.emit_doing(body, true, classes);
    }

    /// Runs `walk` in a changed context, and also gives what the commands in it do.
    fn collecting_classes<T>(
        &mut self,
        change: impl FnOnce(&mut Context),
        walk: impl FnOnce(&mut Self) -> Walked<T>,
    ) -> Walked<(T, Classes)> {
        let outer = self.ran.replace(Classes::default());
        let result = self.within(change, walk);
        let ran = std::mem::replace(&mut self.ran, outer).unwrap_or_default();
        Ok((result?, ran))
    }

    /// Runs `walk` in a changed context, and restores the context and the span.
    fn within<T>(
        &mut self,
        change: impl FnOnce(&mut Context),
        walk: impl FnOnce(&mut Self) -> Walked<T>,
    ) -> Walked<T> {
        let (context, span) = (self.context.clone(), self.span.clone());
        change(&mut self.context);
        let result = walk(self);
        (self.context, self.span) = (context, span);
        result
    }

    /// A mark for computed text, which stands for whatever `names` may turn into.
    fn hole(&mut self, names: Vec<String>, splits: bool) -> Walked<char> {
        if names.is_empty() {
            return Ok(symbolic::hole(0, splits));
        }
        self.spend_on(&names)?;
        let names: Rc<[String]> = names.into();
        let next = self.origins.len() + 1;
        let origin = *self.origin_numbers.entry(Rc::clone(&names)).or_insert(next);
        if origin == next {
            self.origins.push(names);
        }
        if origin > symbolic::MAX_ORIGIN {
            Err(TooComplex)
        } else {
            Ok(symbolic::hole(origin, splits))
        }
    }

    /// Where `text`, a script inside the current command, lies in the line.
    fn origin_of(&self, text: &str) -> Origin {
        let found = self.line.get(self.span.clone()).and_then(|source| source.find(text));
        found.map_or_else(
            || Origin::Within(self.span.clone()),
            |at| Origin::At(self.span.start + at),
        )
    }
}
