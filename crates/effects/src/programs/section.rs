//! One section of the program tables: a program, or one of its subcommands.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{
    Spellings,
    case::Case,
    role::{Operands, Role},
    target::{Source, Switched, TargetSources},
};
use crate::{ClassSet, Truth, table};

#[derive(Debug, Clone, Default)]
pub(crate) struct Section {
    pub(super) does: Option<ClassSet>,
    pub(super) says: Option<Box<str>>,
    pub(super) cases: Vec<Case>,
    /// What it changes off this machine.
    pub(super) acts_on: Option<Box<str>>,
    pub(super) usual_hosts: Vec<Box<str>>,
    pub(super) target: TargetSources,
    pub(super) switches: Vec<(Switched, Vec<Source>)>,
    pub(super) help_options: Vec<Box<str>>,
    /// Whether the options that it leaves out are harmless, if it says.
    pub(super) others_are_harmless: Option<bool>,

    pub(super) has_subcommands: bool,
    pub(super) subcommands: Sections,
    pub(super) verbs: Sections,
    pub(super) groups: HashSet<Box<str>>,
    pub(super) modules: Sections,
    /// Each short form, with the subcommand that it stands for.
    pub(super) aliases: HashMap<Box<str>, Arc<str>>,
    /// The role of the word that led here.
    pub(super) named: Option<Role>,

    pub(super) options: Options,
    pub(super) operands: Operands,
    pub(super) style: Style,
    /// The section that reads the words after `--`.
    pub(super) after_dashes: Option<Link>,
    /// Arguments that mean a flag: a pattern, the flag, and how surely.
    pub(super) means: Vec<(Box<str>, Spellings, Truth)>,
    /// Patterns, in lower case, of operands that change what it runs.
    pub(super) altering: Vec<Box<str>>,
    /// Markers in an argument, and the role of what follows each.
    pub(super) markers: Vec<(Box<str>, Role)>,
    pub(super) grant: GrantExtent,

    pub(crate) kind: Kind,
    pub(crate) feed: ArgumentSource,
    pub(crate) walks: Option<Walks>,
    pub(crate) finds: Option<Finds>,
    pub(crate) remote: Option<Remote>,
    /// What it runs its input as, given nothing else to run.
    pub(crate) input: Option<Role>,
    pub(super) dialect: Option<scripts::Dialect>,
}

/// Which of a program and the command that it runs need an allow.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Both,
    /// Only the command that it runs.
    Wrapper,
    /// Only the program.
    Launcher,
    /// A shell: a wrapper when its script is literal.
    Shell,
    /// A shell whose language is not parsed.
    ForeignShell,
    /// Codex's `apply_patch`, which is only the writes that its patch names.
    Patch,
}

/// Where the command that it runs gets further arguments from.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum ArgumentSource {
    #[default]
    Nowhere,
    /// Its input, as for `xargs`.
    Input,
    /// The files that it finds.
    Found,
}

/// Whose way it has of going through the folders that it is given.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Walks {
    Ag,
    Copy,
    Diff,
    Fd,
    Find,
    Git,
    Grep,
    Ls,
    Ripgrep,
    Rsync,
    Tar,
    Upload,
    Zip,
}

impl Walks {
    pub(super) const WORDS: [(&str, Self); 13] = [
        ("ag", Self::Ag),
        ("cp", Self::Copy),
        ("diff", Self::Diff),
        ("fd", Self::Fd),
        ("find", Self::Find),
        ("git", Self::Git),
        ("grep", Self::Grep),
        ("ls", Self::Ls),
        ("rg", Self::Ripgrep),
        ("rsync", Self::Rsync),
        ("tar", Self::Tar),
        ("all", Self::Upload),
        ("zip", Self::Zip),
    ];
}

/// Where a launcher finds a command that no table knows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Finds {
    Project,
    Download,
}

/// Where the command that it runs does so.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Remote {
    Container,
    Machine,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum GrantExtent {
    #[default]
    Program,
    Operand,
    Whole,
}

/// The words of `style`, which docs/programs.md explains.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Style {
    pub(crate) package_tool: bool,
    pub(crate) web_client: bool,
    pub(crate) in_shell: bool,
    pub(super) assignments: bool,
    pub(super) shares_options: bool,
    pub(super) whole_options: bool,
    pub(super) exact_options: bool,
    pub(super) any_case: bool,
    pub(super) any_dashes: bool,
    pub(super) separate_values: bool,
    pub(super) options_first: bool,
    pub(super) bsd_order: bool,
    pub(super) dashless_letters: bool,
}

impl Style {
    /// A subcommand's style, with what it inherits from `parent`.
    pub(super) fn below(self, parent: Self) -> Self {
        Self {
            package_tool: self.package_tool || parent.package_tool,
            web_client: self.web_client || parent.web_client,
            whole_options: self.whole_options || parent.whole_options,
            exact_options: self.exact_options || parent.exact_options,
            any_case: self.any_case || parent.any_case,
            any_dashes: self.any_dashes || parent.any_dashes,
            ..self
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct OptionSpec {
    pub(super) names: Spellings,
    /// Its values, in order; none for a flag.
    pub(super) values: Vec<Role>,
    /// A second role of its value.
    pub(super) also: Option<Role>,
    /// Its value is optional, so only an attached one counts.
    pub(super) attached: bool,
    /// Its value is optional in some version, so the next word is one only if it may be a number.
    pub(super) number: bool,
    pub(super) alters: bool,
    /// With it, the operands that are otherwise read are written.
    pub(super) edits: bool,
    /// With it, the operands have these roles.
    pub(super) operands: Option<Operands>,
}

impl OptionSpec {
    /// Whether it does more than take text.
    pub(super) fn is_weighty(&self) -> bool {
        self.alters || self.edits || self.values.iter().any(|&role| role != Role::Text)
    }
}

/// A section's options. Later ones win, so that a section can refine the one that it is `like`.
#[derive(Debug, Clone, Default)]
pub(super) struct Options {
    all: Vec<OptionSpec>,
    by_name: HashMap<Box<str>, usize>,
    /// The names with a `*`, longest first.
    patterns: Vec<(Box<str>, usize)>,
}

impl Options {
    pub(super) fn add(&mut self, option: OptionSpec) {
        for name in option.names.iter() {
            if name.contains('*') {
                let at = self.patterns.partition_point(|(other, _)| other.len() > name.len());
                self.patterns.insert(at, (name.into(), self.all.len()));
            } else {
                self.by_name.insert(name.into(), self.all.len());
            }
        }
        self.all.push(option);
    }

    pub(super) fn named(&self, name: &str) -> Option<&OptionSpec> {
        self.all.get(*self.by_name.get(name)?)
    }

    /// The option whose name has a `*` and matches `name`.
    pub(super) fn matching(&self, name: &str) -> Option<&OptionSpec> {
        let (_, at) =
            self.patterns.iter().find(|(pattern, _)| table::name_matches(pattern, name))?;
        self.all.get(*at)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &OptionSpec> {
        self.all.iter()
    }

    /// Of those with a name that `is_named` picks, one that matters most.
    pub(super) fn search(&self, is_named: impl Fn(&str) -> bool) -> Option<&OptionSpec> {
        let named = self.all.iter().filter(|option| option.names.iter().any(&is_named));
        named.max_by_key(|option| (option.alters, option.is_weighty()))
    }
}

/// A section that another leads to.
#[derive(Debug, Clone)]
pub(super) enum Link {
    /// A built-in one: how to get it, and its number.
    BuiltIn(fn(u32) -> &'static Section, u32),
    Own(Arc<Section>),
}

impl Link {
    pub(super) fn get(&self) -> &Section {
        match self {
            Self::BuiltIn(get, number) => get(*number),
            Self::Own(section) => section,
        }
    }
}

/// Sections by their names.
#[derive(Debug, Clone, Default)]
pub(super) struct Sections {
    by_name: HashMap<Box<str>, Link>,
    /// The names with a `*`, the most specific first.
    patterns: Vec<(Box<str>, Link)>,
}

impl Sections {
    pub(super) fn add(&mut self, name: &str, link: Link) {
        if name.contains('*') {
            let weight = |name: &str| name.bytes().filter(|byte| *byte != b'*').count();
            let at = self.patterns.partition_point(|(other, _)| weight(other) > weight(name));
            self.patterns.insert(at, (name.into(), link));
        } else {
            self.by_name.insert(name.into(), link);
        }
    }

    pub(super) fn link(&self, name: &str, any_case: bool) -> Option<&Link> {
        let in_other_case = || {
            let mut all = self.by_name.iter();
            all.find_map(|(own, link)| own.eq_ignore_ascii_case(name).then_some(link))
        };
        let matches = |pattern: &str| {
            table::name_matches(pattern, name)
                || any_case && table::name_matches(&pattern.to_lowercase(), &name.to_lowercase())
        };
        let named = self.by_name.get(name).or_else(|| any_case.then(in_other_case).flatten());
        named.or_else(|| self.patterns.iter().find(|(it, _)| matches(it)).map(|(_, link)| link))
    }

    pub(super) fn get(&self, name: &str, any_case: bool) -> Option<&Section> {
        self.link(name, any_case).map(Link::get)
    }

    /// Each name or pattern, with its section.
    pub(super) fn links(&self) -> impl Iterator<Item = (&str, &Link)> {
        let patterns = self.patterns.iter().map(|(name, link)| (name, link));
        self.by_name.iter().chain(patterns).map(|(name, link)| (&**name, link))
    }
}

impl Section {
    /// The section right below it that `word` names, for `like`.
    pub(super) fn below(&self, word: &str) -> Option<&Link> {
        let all = [&self.subcommands, &self.verbs, &self.modules];
        let exact =
            all.iter().find_map(|sections| sections.links().find(|it| it.0 == word)).map(|it| it.1);
        exact.or_else(|| all.iter().find_map(|sections| sections.link(word, false)))
    }
}
