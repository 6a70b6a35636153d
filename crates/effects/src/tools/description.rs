//! What a section of `data/tools.txt` or `data/mcp.txt` says about a tool.

use crate::{Access, Class, ClassSet, table};

/// How an argument is read; the tables' heads explain each.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Cwd,
    Root,
    Resource,
    Shell,
    PowerShell,
    /// A line for the system's usual shell.
    Terminal,
    Path(Access),
    /// A file that is written whole.
    Replaced,
    Globs,
    Listing,
    Filter,
    Patch,
    Url,
    Address,
    Prose,
    Sql,
    Code,
}

impl Reading {
    pub(super) fn is_directory(self) -> bool {
        matches!(self, Self::Cwd | Self::Root)
    }

    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "cwd" => Self::Cwd,
            "root" => Self::Root,
            "resource" => Self::Resource,
            "command" => Self::Shell,
            "powershell" => Self::PowerShell,
            "terminal" => Self::Terminal,
            "read" => Self::Path(Access::Read),
            "write" => Self::Path(Access::Write),
            "replace" => Self::Replaced,
            "list" => Self::Path(Access::List),
            "remove" => Self::Path(Access::Delete),
            "globs" => Self::Globs,
            "listing" => Self::Listing,
            "filter" => Self::Filter,
            "patch" => Self::Patch,
            "url" => Self::Url,
            "prose" => Self::Prose,
            "sql" => Self::Sql,
            "code" => Self::Code,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone)]
pub(super) struct Field<'a> {
    pub(super) reading: Reading,
    /// Alternatives: each one that is present counts.
    pub(super) keys: Vec<Vec<&'a str>>,
    pub(super) optional: bool,
    pub(super) list: bool,
}

impl<'a> Field<'a> {
    /// The keys that a call can give it under, which `-` is not.
    pub(super) fn given_keys(&self) -> &[Vec<&'a str>] {
        if self.keys == [["arguments", "-"]] { &[] } else { &self.keys }
    }
}

/// What a tool also does when an argument has one of some values.
pub(super) struct ArgumentCase {
    pub(super) key: Vec<&'static str>,
    pub(super) values: Vec<&'static str>,
    pub(super) does: ClassSet,
}

#[derive(Default)]
pub(super) struct Description {
    /// Its classes, if it does more than its arguments show.
    pub(super) does: Option<ClassSet>,
    pub(super) says: Option<&'static str>,
    pub(super) cases: Vec<ArgumentCase>,
    pub(super) fields: Vec<Field<'static>>,
}

impl Description {
    /// `None` if a line is not understood, which a test would find.
    pub(super) fn read(body: &'static str) -> Option<Self> {
        let mut tool = Self::default();
        let classes = |words: &str| {
            words.split_whitespace().map(Class::from_word).collect::<Option<ClassSet>>()
        };
        for (left, right) in table::entries(body) {
            match (left, left.split_once(" is ")) {
                ("does", _) => tool.does = Some(classes(right)?),
                ("says", _) => tool.says = Some(right),
                (_, Some((name, values))) => {
                    let values = values.split_whitespace().collect();
                    tool.cases.push(ArgumentCase { key: key(name), values, does: classes(right)? })
                }
                _ => tool.fields.push(field(left, right)?),
            }
        }
        Some(tool)
    }
}

fn key(name: &'static str) -> Vec<&'static str> {
    ["arguments"].into_iter().chain(name.split('.')).collect()
}

fn field(names: &'static str, meaning: &'static str) -> Option<Field<'static>> {
    let mut words = meaning.split_whitespace();
    let (keys, reading) =
        (names.split_whitespace().map(key).collect(), Reading::from_word(words.next()?)?);
    let mut field = Field { reading, keys, optional: reading.is_directory(), list: false };
    for word in words {
        match word {
            "optional" => field.optional = true,
            "list" => field.list = true,
            _ => return None,
        }
    }
    Some(field)
}
