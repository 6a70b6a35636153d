//! Sorts a program's arguments into flags, values and operands, gives each its role, and the
//! command its classes.

mod cases;
mod classify;
mod conclude;
mod options;
mod phrase;
mod target;
#[cfg(test)]
mod tests;

use std::{ops::Range, slice::SliceIndex};

use smallvec::SmallVec;

use super::{
    Arg, ArgKind, Programs, Spellings, built_in,
    chain::{Chain, UNKNOWN},
    own,
    role::{Operands, Role},
    section::{Kind, OptionSpec, Section, Style},
};
use crate::{Class, Classes, Truth, lists::List, pattern::symbolic};

/// What one entry makes of a command's arguments.
pub(crate) struct Scan<'t> {
    /// That of the subcommand, if there is one, else of the program.
    pub(crate) section: &'t Section,
    pub(crate) style: Style,
    pub(crate) args: Vec<Arg>,
    pub(crate) uses: SmallVec<[RoleUse; 4]>,
    pub(crate) inner: Vec<InnerCommand>,
    pub(crate) implied: Vec<(Spellings, Truth)>,
    pub(crate) altered_by: Option<String>,
    /// What it does, but for the code, scripts and commands that it is given.
    pub(crate) classes: Classes,
    /// What it may do by words that the entry lacks, and that a team's entry may have.
    gaps: Classes,
    /// How many subcommands deep it is.
    depth: usize,
    /// What it changes off this machine.
    pub(crate) acts_on: Option<&'t str>,
    pub(crate) usual_hosts: &'t [Box<str>],
    pub(crate) dialect: Option<scripts::Dialect>,
    /// The program has an entry.
    pub(crate) is_described: bool,
    /// A case or a help option says what it does, so it does not run its input.
    pub(crate) is_settled: bool,
    /// It only prints its help or its version.
    pub(crate) only_helps: bool,
    /// The command that it runs may as well be a task of that name, as in `pnpm prettier`.
    pub(crate) may_be_task: bool,
    pub(crate) has_unknown_subcommand: bool,
    pub(crate) directions: Option<Box<target::Directions<'t>>>,
    given: SmallVec<[Given<'t>; 4]>,
}

/// One option that a command is given.
#[derive(Clone, Copy)]
pub(crate) struct GivenOption<'s> {
    /// `None` if the entry does not surely list it.
    names: Option<&'s Spellings>,
    pub(crate) value: Option<&'s str>,
    /// The last argument that it takes up.
    pub(crate) end: usize,
}

impl GivenOption<'_> {
    pub(crate) fn is_listed(self) -> bool {
        self.names.is_some()
    }

    /// Whether one of its spellings is among `names`.
    pub(crate) fn is(self, names: &[&str]) -> bool {
        self.names.is_some_and(|own| own.iter().any(|name| names.contains(&name)))
    }
}

impl Scan<'_> {
    /// The texts of the arguments that have `role`.
    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &str> + Clone {
        self.uses.iter().filter(move |used| used.role == role).map(|used| used.text(&self.args))
    }

    /// The texts of the arguments in `range`.
    pub(crate) fn texts(&self, range: impl SliceIndex<[Arg], Output = [Arg]>) -> Vec<String> {
        self.args[range].iter().map(|arg| arg.text.clone()).collect()
    }

    /// The addresses that it sends requests to.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = &str> {
        self.with_role(Role::Url).chain(self.with_role(Role::Download))
    }

    /// Whether it is given a command or a shell line to run.
    pub(crate) fn has_command(&self) -> bool {
        !self.inner.is_empty() || self.with_role(Role::Script).next().is_some()
    }

    /// Whether it is given code or a script's file to run.
    pub(crate) fn has_code(&self) -> bool {
        self.uses.iter().any(|used| {
            used.role.is_code() || (used.role == Role::Program && used.is_operand(&self.args))
        })
    }

    /// Whether one of its subcommands is in `list`.
    pub(crate) fn has_subcommand(&self, list: &List) -> bool {
        self.depth > 0 && self.args.iter().any(|arg| arg.role.is_none() && list.has(&arg.text))
    }

    /// Its options in order, each of a bundle by itself.
    pub(crate) fn options(&self) -> impl DoubleEndedIterator<Item = GivenOption<'_>> + Clone {
        self.given.iter().map(|given| GivenOption {
            names: given.option.filter(|_| given.sure == Truth::Yes).map(|option| &option.names),
            value: given.value.map(|(index, offset)| &self.args[index].text[offset..]),
            end: given.value.map_or(given.index, |(index, _)| index),
        })
    }

    /// Whether the option with the spelling `name` is given.
    pub(crate) fn has_option(&self, name: &str) -> bool {
        self.given.iter().any(|given| given.option.is_some_and(|it| it.names.contains(name)))
    }
}

/// An argument, or the end of one, with its role.
#[derive(Clone, Copy)]
pub(crate) struct RoleUse {
    pub(crate) role: Role,
    pub(crate) index: usize,
    /// Not zero when the value is attached to its option.
    pub(crate) offset: usize,
}

impl RoleUse {
    pub(crate) fn is_operand(&self, args: &[Arg]) -> bool {
        self.offset == 0 && args[self.index].kind != ArgKind::Value
    }

    pub(crate) fn text<'a>(&self, args: &'a [Arg]) -> &'a str {
        &args[self.index].text[self.offset..]
    }
}

/// Arguments that are themselves run.
pub(crate) enum InnerCommand {
    /// As a program and its arguments.
    Command(Range<usize>),
    /// Joined with spaces, as a shell line.
    Script(Range<usize>),
}

impl InnerCommand {
    pub(crate) fn range(&self) -> Range<usize> {
        let (Self::Command(range) | Self::Script(range)) = self;
        range.clone()
    }
}

/// Reads the arguments of the program called `name`, by the built-in tables.
pub(crate) fn scan(name: &str, words: Vec<String>) -> Scan<'static> {
    scan_all(name, words, &[]).0
}

/// The same with a team's entries. The first scan has the classes of all; the others, by further
/// entries of the program, only add paths, hosts and commands.
pub(crate) fn scan_all<'t>(
    name: &str,
    words: Vec<String>,
    own: &'t [Programs],
) -> (Scan<'t>, Vec<Scan<'t>>) {
    let first = own::first_entry(name, own);
    let further = own.iter().filter_map(|programs| programs.entry(name));
    let further = further.filter(|entry| first.is_none_or(|first| !std::ptr::eq(first, *entry)));
    let mut others: Vec<_> = further.map(|it| scan_by(Some(it), words.clone(), own)).collect();
    let mut main = scan_by(first, words, own);
    let mut has_gaps = true;
    for other in &mut others {
        has_gaps &= !(other.gaps.possible().is_empty() && other.depth >= main.depth);
        main.classes.add_all_of(&other.classes);
        main.altered_by = main.altered_by.take().or(other.altered_by.take());
        // What it does not describe, the first entry may.
        other.uses.retain(|used| used.role != Role::Any);
    }
    if has_gaps && !main.gaps.possible().is_empty() {
        main.classes.add_all_of(&main.gaps);
    }
    (main, others)
}

fn scan_by<'t>(entry: Option<&'t Section>, words: Vec<String>, own: &'t [Programs]) -> Scan<'t> {
    let section = entry.unwrap_or(&UNKNOWN);
    let scan = Scan {
        section,
        style: section.style,
        args: words.into_iter().map(Arg::new).collect(),
        uses: SmallVec::new(),
        inner: Vec::new(),
        implied: Vec::new(),
        altered_by: None,
        classes: Classes::default(),
        gaps: Classes::default(),
        depth: 0,
        acts_on: None,
        usual_hosts: &[],
        dialect: None,
        is_described: entry.is_some(),
        is_settled: false,
        only_helps: false,
        may_be_task: false,
        has_unknown_subcommand: false,
        directions: None,
        given: SmallVec::new(),
    };
    let mut scanner = Scanner {
        scan,
        own,
        chain: Chain::new(section),
        shared: SmallVec::new(),
        passed_to: None,
        roles: &section.operands,
        operands: SmallVec::new(),
        own_operands: 0,
        given: SmallVec::new(),
        meant: Vec::new(),
        edits: false,
        has_dashes: false,
        passed_on: None,
        bare_backup: None,
        unlisted: None,
        last_subcommand: None,
        unknown_subcommand: None,
        module: None,
        at: 0,
    };
    scanner.read_arguments();
    scanner.conclude();
    Scan { given: scanner.given, ..scanner.scan }
}

/// One option that a command is given.
struct Given<'t> {
    /// `None` if the entry does not list it.
    option: Option<&'t OptionSpec>,
    index: usize,
    /// Which of a bundle it is.
    letter: Option<char>,
    /// The argument that holds its value, and where in it.
    value: Option<(usize, usize)>,
    /// A name that is cut short may be another option's.
    sure: Truth,
}

struct Scanner<'t> {
    scan: Scan<'t>,
    own: &'t [Programs],
    chain: Chain<'t>,
    /// Earlier sections whose options still hold.
    shared: SmallVec<[&'t Section; 2]>,
    /// The section that reads the words after `--`, once they have begun.
    passed_to: Option<&'t Section>,
    roles: &'t Operands,
    operands: SmallVec<[usize; 8]>,
    /// How many of them stand before the words that are passed on.
    own_operands: usize,
    given: SmallVec<[Given<'t>; 4]>,
    /// The flags that arguments mean.
    meant: Vec<(&'t Spellings, Truth)>,
    edits: bool,
    has_dashes: bool,
    /// The first argument, and the first implied flag, that another program gets after `--`.
    passed_on: Option<(usize, usize)>,
    /// Where an option such as `sed -i` stands without its suffix.
    bare_backup: Option<usize>,
    /// The last option that the tables do not list, which may take the next word as its value.
    unlisted: Option<usize>,
    last_subcommand: Option<usize>,
    unknown_subcommand: Option<usize>,
    /// Where the module that reads the rest is named.
    module: Option<usize>,
    /// The next argument.
    at: usize,
}

impl<'t> Scanner<'t> {
    /// The section that reads the next argument, and its style.
    fn current(&self) -> (&'t Section, Style) {
        self.passed_to.map_or((self.chain.last, self.chain.style), |it| (it, it.style))
    }

    fn read_arguments(&mut self) {
        let mut options_ended = false;
        while self.at < self.scan.args.len() {
            let (index, (section, style)) = (self.at, self.current());
            let arg = &mut self.scan.args[index];
            self.at += 1;
            if !options_ended && arg.text == "--" {
                (arg.kind, arg.global) = (ArgKind::Literal, section.has_subcommands);
                // In `go test -installsuffix -- -exec x`, the dashes are a value.
                let may_be_value = style.whole_options && self.follows_unlisted(index);
                self.has_dashes = true;
                options_ended = !may_be_value && !self.pass_on();
            } else if !options_ended && options::is_option(&arg.text, section) {
                self.read_option(index);
            } else if index == 0 && style.dashless_letters && !symbolic::has_marks(&arg.text) {
                self.read_dashless_letters();
            } else if section.has_subcommands && (!options_ended || self.roles.is_empty()) {
                self.enter_subcommand(index);
                options_ended = false;
            } else if self.operands.is_empty() && self.roles.starts_with(Role::Module) {
                self.enter_module(index);
            } else if style.assignments && arg.text.contains('=') {
                arg.kind = ArgKind::Value;
                self.scan.uses.push(RoleUse { role: Role::Env, index, offset: 0 });
            } else if let Some(role) =
                self.roles.takes_rest(self.operands.len() - self.own_operands)
            {
                self.run_rest(index, role);
            } else {
                arg.kind = if options_ended { ArgKind::Literal } else { ArgKind::Operand };
                self.operands.push(index);
            }
        }
    }

    /// The arguments from `index` on are a command or a script.
    fn run_rest(&mut self, index: usize, role: Role) {
        let rest = index..self.scan.args.len();
        self.set_kind(rest.clone(), ArgKind::Literal);
        self.at = rest.end;
        self.scan.inner.push(match role {
            Role::Command => InnerCommand::Command(rest),
            _ => InnerCommand::Script(rest),
        });
    }

    /// Reads what follows `--` by another section, if this one names any.
    fn pass_on(&mut self) -> bool {
        let Some(section) = self.current().0.after_dashes.as_ref().map(|it| it.get()) else {
            return false;
        };
        self.passed_on = Some((self.at, self.scan.implied.len()));
        self.shared.clear();
        self.own_operands = self.operands.len();
        (self.passed_to, self.roles) = (Some(section), &section.operands);
        true
    }

    fn enter_module(&mut self, index: usize) {
        let name = &self.scan.args[index].text;
        let listed = self.chain.upwards().find_map(|section| section.modules.get(name, false));
        // Python's `time` is not the wrapper of that name.
        let found = listed.or_else(|| built_in::entry(name).filter(|it| it.kind == Kind::Both));
        // The project may have a module with the name of a small program.
        if listed.is_none() && found.is_none_or(|it| !it.style.package_tool && !it.has_subcommands)
        {
            self.scan.uses.push(RoleUse { role: Role::Task, index, offset: 0 });
        }
        self.chain = Chain::new(found.unwrap_or(&super::chain::TASK));
        self.roles = &self.chain.last.operands;
        (self.last_subcommand, self.module) = (Some(index), Some(index));
    }

    fn enter_subcommand(&mut self, index: usize) {
        let (parent, args) = (self.chain.last, &mut self.scan.args);
        if let Some(name) = parent.aliases.get(args[index].text.as_str()) {
            (args[index].kind, args[index].alias) = (ArgKind::Alias, Some(name.clone()));
        }
        let section = |at: usize| {
            let next = args.get(at + 1..)?.iter().find(|arg| !arg.text.starts_with('-'));
            self.chain.below(&args[at].text, next.map(|arg| arg.text.as_str()))
        };
        let found = section(index);
        if found.is_none() {
            self.scan.uses.push(RoleUse { role: Role::Any, index, offset: 0 });
            // Between an option that is not known and a subcommand that is, it may be the option's value.
            if self.unlisted.is_some_and(|it| it + 1 == index) && section(index + 1).is_some() {
                return;
            }
            self.unknown_subcommand = Some(index);
        }
        let section = found.unwrap_or(&UNKNOWN);
        if parent.style.shares_options {
            self.shared.push(parent);
        }
        self.chain.push(section);
        (self.roles, self.last_subcommand) = (&section.operands, Some(index));
        match section.named {
            Some(Role::Command) => self.run_named(index),
            Some(role) => self.scan.uses.push(RoleUse { role, index, offset: 0 }),
            None => {}
        }
    }

    /// The word at `index` is a program, or for a task runner perhaps a task.
    fn run_named(&mut self, index: usize) {
        if !self.chain.last.does.is_some_and(|does| does.has_any(Class::Builds)) {
            return self.run_rest(index, Role::Command);
        }
        self.scan.uses.push(RoleUse { role: Role::Task, index, offset: 0 });
        if own::first_entry(&self.scan.args[index].text, self.own).is_some() {
            self.scan.may_be_task = true;
            self.scan.inner.push(InnerCommand::Command(index..self.scan.args.len()));
        }
    }

    fn set_kind(&mut self, range: Range<usize>, kind: ArgKind) {
        self.scan.args[range].iter_mut().for_each(|arg| arg.kind = kind);
    }
}
