//! One section of the program tables.

use crate::Truth;
use crate::effects::table;

#[derive(Debug, Default)]
pub(crate) struct Spec {
    pub(crate) kind: Kind,
    pub(crate) feed: Feed,
    pub(super) grant: Grant,
    /// What it runs is on another machine or in a container.
    pub(crate) remote: bool,
    /// What it runs stays in this shell, so a `cd` there lasts.
    pub(crate) in_shell: bool,
    /// Given no command, it runs its input as a script.
    pub(crate) runs_input: bool,
    /// `NAME=value` may precede the command that it runs.
    pub(super) assignments: bool,
    /// Its options also hold after a subcommand.
    pub(super) shares_options: bool,
    /// A word with one dash is one option, never a bundle of letters.
    pub(super) whole_options: bool,
    /// A long option may have any number of dashes.
    pub(super) any_dashes: bool,
    /// A first word without a dash is a bundle of options, whose values follow it.
    pub(super) dashless_letters: bool,
    pub(super) options: Vec<OptionSpec>,
    pub(super) operands: Operands,
    aliases: Vec<(&'static str, &'static str)>,
    /// Arguments that mean a flag: a pattern, the flag, and how surely.
    pub(super) means: Vec<(&'static str, &'static str, Truth)>,
    /// Patterns of operands that change what it runs.
    pub(super) altering: Vec<&'static str>,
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
pub(crate) enum Feed {
    #[default]
    Nowhere,
    /// Its input, as for `xargs`.
    Input,
    /// The files that it finds.
    Found,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Grant {
    #[default]
    Program,
    Operand,
    Whole,
}

/// What an operand or an option's value is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Text,
    Read,
    Write,
    /// A path that is read or written.
    Path,
    /// A pattern for the files that a program finds.
    Name,
    /// The same, where it deletes them.
    DeletedName,
    /// Perhaps a path or a URL.
    Any,
    /// A path that git reads, and expands by itself.
    Pathspec,
    Filter,
    Chdir,
    Url,
    /// A local path, a URL, or `host:path`.
    Remote,
    Env,
    Sed,
    Placeholder,
    GitConfig,
    Script,
    Split,
    Exec,
    Command,
    Subcommand,
}

impl Role {
    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "text" => Self::Text,
            "read" => Self::Read,
            "write" => Self::Write,
            "path" => Self::Path,
            "name" => Self::Name,
            "any" => Self::Any,
            "pathspec" => Self::Pathspec,
            "filter" => Self::Filter,
            "chdir" => Self::Chdir,
            "url" => Self::Url,
            "remote" => Self::Remote,
            "env" => Self::Env,
            "sed" => Self::Sed,
            "placeholder" => Self::Placeholder,
            "git-config" => Self::GitConfig,
            "script" => Self::Script,
            "split" => Self::Split,
            "exec" => Self::Exec,
            "command" => Self::Command,
            "subcommand" => Self::Subcommand,
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct OptionSpec {
    /// Spellings that mean the same.
    pub(super) names: Vec<&'static str>,
    /// Its values, in order; none for a flag.
    pub(super) values: Vec<Role>,
    /// Its value is optional, so only an attached one counts.
    pub(super) attached: bool,
    pub(super) alters: bool,
    /// With it, the operands that are otherwise read are written.
    pub(super) edits: bool,
    /// With it, the operands have these roles.
    pub(super) operands: Option<Operands>,
}

/// The roles of a program's operands.
#[derive(Debug, Default)]
pub(super) struct Operands {
    roles: Vec<Role>,
    /// Which role repeats; those after it are counted from the end.
    repeated: Option<usize>,
}

impl Operands {
    fn parse(words: &str) -> Option<Self> {
        let repeated = words.split_whitespace().position(|word| word.ends_with("..."));
        let roles =
            words.split_whitespace().map(|word| Role::from_word(word.trim_end_matches("...")));
        Some(Self { roles: roles.collect::<Option<_>>()?, repeated })
    }

    /// The role of operand `index` out of `count`.
    pub(super) fn role(&self, index: usize, count: usize) -> Role {
        let at = match self.repeated {
            Some(repeated) if index > repeated => {
                self.roles.len().saturating_sub(count - index).max(repeated)
            }
            _ => index,
        };
        self.roles.get(at).copied().unwrap_or(Role::Any)
    }

    /// The role of operand `index`, if it ends the options: the rest is a command or a script.
    pub(super) fn takes_rest(&self, index: usize) -> Option<Role> {
        match *self.roles.get(index)? {
            Role::Script if self.repeated != Some(index) => None,
            role @ (Role::Command | Role::Script) => Some(role),
            _ => None,
        }
    }

    pub(super) fn is_all_text(&self) -> bool {
        self.repeated.is_some() && self.roles.iter().all(|role| *role == Role::Text)
    }
}

impl Spec {
    /// The section, and the keys of its lines that are not understood, for a test to report.
    pub(super) fn parse(body: &'static str) -> (Self, Vec<&'static str>) {
        let mut spec = Self::default();
        let refused = table::entries(body)
            .filter(|&(key, value)| spec.read(key, value).is_none())
            .map(|(key, _)| key)
            .collect();
        (spec, refused)
    }

    fn read(&mut self, key: &'static str, value: &'static str) -> Option<()> {
        match (key, value) {
            ("kind", "wrapper") => self.kind = Kind::Wrapper,
            ("kind", "launcher") => self.kind = Kind::Launcher,
            ("kind", "shell") => self.kind = Kind::Shell,
            ("kind", "foreign-shell") => self.kind = Kind::ForeignShell,
            ("kind", "patch") => self.kind = Kind::Patch,
            ("feeds", "input") => self.feed = Feed::Input,
            ("feeds", "found") => self.feed = Feed::Found,
            ("grant", "operand") => self.grant = Grant::Operand,
            ("grant", "whole") => self.grant = Grant::Whole,
            ("remote", "") => self.remote = true,
            ("runs-input", "") => self.runs_input = true,
            ("in-shell", "") => self.in_shell = true,
            ("assignments", "") => self.assignments = true,
            ("shares-options", "") => self.shares_options = true,
            ("whole-options", "") => self.whole_options = true,
            ("any-dashes", "") => self.any_dashes = true,
            ("dashless-letters", "") => self.dashless_letters = true,
            ("operands", _) => self.operands = Operands::parse(value)?,
            ("altered-by", _) => self.altering.extend(value.split_whitespace()),
            ("like", _) => table::entries(super::SECTIONS.get(value)?.body)
                .try_for_each(|(key, value)| self.read(key, value))?,
            _ => match key.split_once(' ') {
                Some(("alias", names)) => {
                    self.aliases.extend(names.split_whitespace().map(|name| (name, value)))
                }
                Some(("means", flags)) => {
                    self.means.extend(flags.split('|').map(|flag| (value, flag, Truth::Yes)))
                }
                Some(("may-mean", flags)) => {
                    self.means.extend(flags.split('|').map(|flag| (value, flag, Truth::Maybe)))
                }
                _ => self.read_options(key, value)?,
            },
        }
        Some(())
    }

    fn read_options(&mut self, key: &'static str, value: &'static str) -> Option<()> {
        let (words, operands) = value
            .split_once(", then ")
            .map_or((value, None), |(words, operands)| (words, Some(operands)));
        for spellings in key.split_whitespace() {
            let mut option =
                OptionSpec { names: spellings.split('|').collect(), ..OptionSpec::default() };
            if words.is_empty() || !option.names.iter().all(|name| name.starts_with(['-', '+'])) {
                return None;
            }
            for word in words.split_whitespace() {
                match word {
                    "flag" => {}
                    "attached" => option.attached = true,
                    "alters" => option.alters = true,
                    "edits" => option.edits = true,
                    _ => option.values.push(Role::from_word(word)?),
                }
            }
            if let Some(operands) = operands {
                option.operands = Some(Operands::parse(operands)?);
            }
            self.options.push(option);
        }
        Some(())
    }

    pub(super) fn has_subcommands(&self) -> bool {
        self.operands.roles.first() == Some(&Role::Subcommand)
    }

    /// The subcommand that `word` is short for.
    pub(super) fn alias(&self, word: &str) -> Option<&'static str> {
        self.aliases.iter().find(|(alias, _)| *alias == word).map(|&(_, name)| name)
    }

    /// Later lines win, so that a section can refine the one that it is `like`.
    pub(super) fn option(&self, is_named: impl Fn(&str) -> bool) -> Option<&OptionSpec> {
        self.options.iter().rfind(|option| option.names.iter().any(|name| is_named(name)))
    }
}
