//! Sorts a program's arguments into flags, values and operands, and gives each its role.

use std::ops::Range;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::spec::{Operands, OptionSpec, Role, Spec};
use crate::Truth;
use crate::effects::command::{Arg, ArgKind};
use crate::effects::{symbolic, table};

/// What the tables make of one command's arguments.
pub(crate) struct Scan {
    /// The section of the subcommand, if there is one, else of the program.
    pub(crate) spec: &'static Spec,
    pub(crate) args: Vec<Arg>,
    pub(crate) uses: SmallVec<[Use; 4]>,
    pub(crate) inner: Vec<Inner>,
    pub(crate) implied: Vec<(&'static str, Truth)>,
    pub(crate) altered_by: Option<String>,
}

/// An argument, or the end of one, with its role.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub(crate) role: Role,
    index: usize,
    /// Not zero when the value is attached to its option.
    pub(crate) offset: usize,
}

impl Use {
    pub(crate) fn text<'a>(&self, args: &'a [Arg]) -> &'a str {
        &args[self.index].text[self.offset..]
    }
}

/// Arguments that are themselves run.
pub(crate) enum Inner {
    /// As a program and its arguments.
    Command(Range<usize>),
    /// Joined with spaces, as a shell line.
    Script(Range<usize>),
}

static UNKNOWN: LazyLock<Spec> = LazyLock::new(Spec::default);

/// Reads the arguments of the program called `name`.
pub(crate) fn scan(name: &str, words: Vec<String>) -> Scan {
    let (path, spec) = super::program(name).unwrap_or(("", &UNKNOWN));
    let args =
        words.into_iter().map(|text| Arg { text, kind: ArgKind::Operand, global: false }).collect();
    let scan = Scan {
        spec,
        args,
        uses: SmallVec::new(),
        inner: Vec::new(),
        implied: Vec::new(),
        altered_by: None,
    };
    let mut scanner = Scanner {
        scan,
        path,
        shared: SmallVec::new(),
        roles: &spec.operands,
        operands: SmallVec::new(),
        edits: false,
        at: 0,
    };
    scanner.read_arguments();
    scanner.assign_roles();
    scanner.scan
}

struct Scanner {
    scan: Scan,
    /// The name of the current section.
    path: &'static str,
    /// Earlier sections whose options still hold.
    shared: SmallVec<[&'static Spec; 2]>,
    roles: &'static Operands,
    operands: SmallVec<[usize; 8]>,
    edits: bool,
    /// The next argument.
    at: usize,
}

impl Scanner {
    fn read_arguments(&mut self) {
        let mut options_ended = false;
        while let Some(arg) = self.scan.args.get_mut(self.at) {
            let (index, spec) = (self.at, self.scan.spec);
            self.at += 1;
            if !options_ended && arg.text == "--" {
                (arg.kind, arg.global) = (ArgKind::Literal, spec.has_subcommands());
                options_ended = true;
            } else if !options_ended && is_option(&arg.text, spec) {
                self.read_option(index);
            } else if index == 0 && spec.dashless_letters && !symbolic::has_marks(&arg.text) {
                self.read_dashless_letters();
            } else if spec.has_subcommands() {
                self.enter_subcommand(index);
                options_ended = false;
            } else if spec.assignments && arg.text.contains('=') {
                arg.kind = ArgKind::Value;
                self.scan.uses.push(Use { role: Role::Env, index, offset: 0 });
            } else if let Some(role) = self.roles.takes_rest(self.operands.len()) {
                let rest = index..self.scan.args.len();
                self.set_kind(rest.clone(), ArgKind::Literal);
                return self.scan.inner.push(if role == Role::Command {
                    Inner::Command(rest)
                } else {
                    Inner::Script(rest)
                });
            } else {
                arg.kind = if options_ended { ArgKind::Literal } else { ArgKind::Operand };
                self.operands.push(index);
            }
        }
    }

    fn enter_subcommand(&mut self, index: usize) {
        let (parent, args) = (self.scan.spec, &mut self.scan.args);
        let section = |word: &str| {
            super::section(&[self.path, " ", parent.alias(word).unwrap_or(word)].concat())
        };
        args[index].kind = parent.alias(&args[index].text).map_or(ArgKind::Operand, ArgKind::Alias);
        let found = section(&args[index].text);
        if found.is_none() {
            self.scan.uses.push(Use { role: Role::Any, index, offset: 0 });
            // Between an option that is not known and a subcommand that is, it may be the option's value.
            let follows_option = args[..index]
                .last()
                .is_some_and(|arg| !arg.global && matches!(arg.kind, ArgKind::Flag { .. }));
            if follows_option
                && args.get(index + 1).is_some_and(|next| section(&next.text).is_some())
            {
                return;
            }
        }
        (self.path, self.scan.spec) = found.unwrap_or(("", &UNKNOWN));
        self.roles = &self.scan.spec.operands;
        if parent.shares_options {
            self.shared.push(parent);
        }
    }

    /// The option that `is_named` picks, and whether it belongs to the whole program.
    fn find(&self, is_named: impl Fn(&str) -> bool + Copy) -> Option<(&'static OptionSpec, bool)> {
        let spec = self.scan.spec;
        let own = spec.option(is_named).map(|option| (option, spec.has_subcommands()));
        own.or_else(|| {
            self.shared.iter().find_map(|spec| spec.option(is_named)).map(|option| (option, true))
        })
    }

    fn read_option(&mut self, index: usize) {
        let text = &self.scan.args[index].text;
        let equals = text.find('=');
        let name = &text[..equals.unwrap_or(text.len())];
        let redashed = self.with_two_dashes(name);
        let name = redashed.as_deref().unwrap_or(name);
        let is_long = name.starts_with("--");
        if !is_long && !self.scan.spec.whole_options && text.starts_with('-') && text.len() > 1 {
            return self.read_bundle(index);
        }
        let exact =
            self.find(|own| own == name || (own.ends_with('*') && table::name_matches(own, name)));
        let found =
            exact.or_else(|| self.find(|own| is_long && name.len() > 2 && own.starts_with(name)));
        self.scan.args[index].kind = ArgKind::Flag { bundle: 0 };
        let value = equals.map(|equals| equals + 1);
        match found {
            Some((option, global)) => {
                self.scan.args[index].global = global;
                self.apply(
                    option,
                    index,
                    value,
                    if exact.is_some() { Truth::Yes } else { Truth::Maybe },
                );
            }
            None => {
                self.scan.uses.extend(value.map(|offset| Use { role: Role::Any, index, offset }))
            }
        }
    }

    /// The long option that `name` is for a program that takes any number of dashes.
    fn with_two_dashes(&self, name: &str) -> Option<String> {
        let takes_any = self.shared.iter().chain([&self.scan.spec]).any(|spec| spec.any_dashes);
        let letters = Some(name.trim_start_matches('-')).filter(|it| takes_any && it.len() > 2)?;
        let long = format!("--{letters}");
        self.find(|own| own.starts_with(&long)).is_some().then_some(long)
    }

    /// Reads the `czf` of `tar czf a.tgz src`.
    fn read_dashless_letters(&mut self) {
        for letter in self.scan.args[0].text.clone().chars() {
            if let Some((option, _)) = self.find(|own| is_short(own, letter)) {
                self.apply(option, 0, None, Truth::Yes);
            }
        }
    }

    /// Reads `-abc`, where the first letter that takes a value takes the rest.
    fn read_bundle(&mut self, index: usize) {
        let (mut bundle, mut all_global, mut any_unknown) = (1, true, false);
        let length = self.scan.args[index].text.len();
        let mut valued = None;
        while let Some(letter) = self.scan.args[index].text[bundle..].chars().next() {
            if !letter.is_ascii_alphanumeric() && !symbolic::is_mark(letter) {
                break;
            }
            bundle += letter.len_utf8();
            let found = self.find(|own| is_short(own, letter));
            all_global &= found.is_some_and(|(_, global)| global);
            match found {
                Some((option, _)) if !option.values.is_empty() => {
                    valued = Some(option);
                    break;
                }
                Some((option, _)) => self.apply(option, index, None, Truth::Yes),
                None => any_unknown = true,
            }
        }
        let arg = &mut self.scan.args[index];
        (arg.kind, arg.global) = (ArgKind::Flag { bundle }, all_global && bundle > 1);
        let after_equals = bundle + usize::from(arg.text[bundle..].starts_with('='));
        if let Some(option) = valued {
            self.apply(option, index, (bundle < length).then_some(after_equals), Truth::Yes);
        } else if bundle < length && !self.roles.is_all_text() {
            // An option that is not known may have a path attached, as in `-f.env` or `-fsrc/a`.
            self.scan.uses.push(Use { role: Role::Any, index, offset: after_equals });
            if any_unknown && after_equals > 2 && self.scan.args[index].text.is_char_boundary(2) {
                self.scan.uses.push(Use { role: Role::Any, index, offset: 2 });
            }
        }
    }

    /// Takes in an option at `index`, whose value starts at `attached` or else follows it.
    fn apply(
        &mut self,
        option: &'static OptionSpec,
        index: usize,
        attached: Option<usize>,
        sure: Truth,
    ) {
        if option.names.len() > 1 && !self.scan.implied.contains(&(option.names[0], sure)) {
            self.scan.implied.extend(option.names.iter().map(|&name| (name, sure)));
        }
        if option.alters {
            self.scan
                .altered_by
                .get_or_insert_with(|| option.names[option.names.len() - 1].to_owned());
        }
        self.roles = option.operands.as_ref().unwrap_or(self.roles);
        self.edits |= option.edits;
        let mut values = option.values.iter().copied();
        if let Some(offset) = attached {
            self.scan.uses.push(Use { role: values.next().unwrap_or(Role::Text), index, offset });
        }
        for role in values.filter(|_| !option.attached) {
            let global = self.scan.args[index].global;
            let Some(arg) = self.scan.args.get_mut(self.at) else { break };
            if role == Role::Exec {
                return self.read_exec();
            }
            (arg.kind, arg.global) = (ArgKind::Value, global);
            self.scan.uses.push(Use { role, index: self.at, offset: 0 });
            self.at += 1;
        }
        if option.values == [Role::Split] {
            // What follows `env -S` continues the string, and is read again with it.
            let rest = self.at..self.scan.args.len();
            self.set_kind(rest.clone(), ArgKind::Literal);
            self.at = rest.end;
            self.scan.inner.push(Inner::Command(rest));
        }
    }

    /// Reads the command of `find -exec`, up to `;` or `{} +`.
    fn read_exec(&mut self) {
        let args = &self.scan.args;
        let is_end = |at: &usize| {
            args[*at].text == ";" || (args[*at].text == "+" && args[at - 1].text == "{}")
        };
        let command = self.at..(self.at..args.len()).find(is_end).unwrap_or(args.len());
        self.at = (command.end + 1).min(args.len());
        self.set_kind(command.start..self.at, ArgKind::Literal);
        self.scan.inner.push(Inner::Command(command));
    }

    fn set_kind(&mut self, range: Range<usize>, kind: ArgKind) {
        self.scan.args[range].iter_mut().for_each(|arg| arg.kind = kind);
    }

    fn assign_roles(&mut self) {
        let Scan { spec, args, uses, implied, altered_by, .. } = &mut self.scan;
        for (nth, &index) in self.operands.iter().enumerate() {
            let (role, text) = (self.roles.role(nth, self.operands.len()), &args[index].text);
            // The later words of a glob or a split word fill the places after this one.
            let overflows = matches!(role, Role::Text | Role::Name)
                && !self.roles.is_all_text()
                && (symbolic::splits(text) || symbolic::has_globs(text));
            let role = match role {
                _ if overflows => Role::Any,
                Role::Read if self.edits => Role::Write,
                role => role,
            };
            uses.push(Use { role, index, offset: 0 });
            if spec.altering.iter().any(|pattern| table::name_matches(pattern, text)) {
                altered_by.get_or_insert_with(|| text.clone());
            }
        }
        for used in uses.iter_mut().filter(|used| used.role == Role::Name) {
            if is_excluded(args, used.index) {
                used.role = Role::Text;
            } else if self.edits {
                used.role = Role::DeletedName;
            }
        }
        for &(pattern, flag, sure) in &spec.means {
            let mut meant = args.iter().filter(|arg| arg.kind != ArgKind::Value);
            if meant.any(|arg| table::name_matches(pattern, &arg.text)) {
                implied.push((flag, sure));
            }
        }
        if uses
            .iter()
            .any(|used| used.role == Role::Sed && !super::sed::only_edits_text(used.text(args)))
        {
            altered_by
                .get_or_insert_with(|| "a script that may open files or run commands".to_owned());
        }
    }
}

fn is_short(option: &str, letter: char) -> bool {
    option.len() == 2 && option.starts_with('-') && option.ends_with(letter)
}

/// Whether `find` leaves out what the pattern at `index` matches.
fn is_excluded(args: &[Arg], index: usize) -> bool {
    let is = |at: Option<usize>, words: &[&str]| {
        at.and_then(|at| args.get(at)).is_some_and(|arg| words.contains(&arg.text.as_str()))
    };
    args[index].kind == ArgKind::Value
        && (is(index.checked_sub(2), &["!", "-not"]) || is(Some(index + 1), &["-prune"]))
}

fn is_option(word: &str, spec: &Spec) -> bool {
    let is_listed = || spec.option(|own| table::name_matches(own, word)).is_some();
    (word.len() > 1 && word.starts_with('-')) || (word.starts_with(['+', '-']) && is_listed())
}
