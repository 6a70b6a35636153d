//! Maps a tool's arguments to effects, by `data/tools.txt` and the profile's own mappings.

mod call;

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Access, Effects, Settings, table};
use crate::Event;
use crate::select::{Glob, tool_key};

/// Says that one argument of a tool is a command, a path or an address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ToolMapping {
    /// The tool's name, or a glob on it.
    pub tool: String,
    /// What the argument is.
    pub role: Role,
    /// Where the event holds it, such as `["arguments", "path"]`.
    pub key: Vec<String>,
}

/// What a mapped argument is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A shell line.
    Command,
    /// A path that is read, or a list of them.
    Read,
    /// A path that is written, or a list of them.
    Write,
    /// A URL or a host's name, or a list of them.
    Host,
    /// The directory that the other arguments are relative to. It may be absent.
    Cwd,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 5] = [Self::Command, Self::Read, Self::Write, Self::Host, Self::Cwd];

    /// The word that profiles use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Read => "read",
            Self::Write => "write",
            Self::Host => "host",
            Self::Cwd => "cwd",
        }
    }

    /// The role that `word` names.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.as_str() == word)
    }
}

/// How an argument is read; `data/tools.txt` explains each.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Reading {
    Cwd,
    Shell,
    PowerShell,
    Path(Access),
    Globs,
    Listing,
    Filter,
    Patch,
    Url,
    Address,
    Prose,
}

impl Reading {
    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "cwd" => Self::Cwd,
            "command" => Self::Shell,
            "powershell" => Self::PowerShell,
            "read" => Self::Path(Access::Read),
            "write" => Self::Path(Access::Write),
            "globs" => Self::Globs,
            "listing" => Self::Listing,
            "filter" => Self::Filter,
            "patch" => Self::Patch,
            "url" => Self::Url,
            "prose" => Self::Prose,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone)]
struct Field<'a> {
    reading: Reading,
    /// Alternatives: each one that is present counts.
    keys: Vec<Vec<&'a str>>,
    optional: bool,
    list: bool,
}

#[derive(Default)]
struct Table {
    tools: HashMap<&'static str, Vec<Field<'static>>>,
    /// For each client, the tools that have no effects.
    housekeeping: HashMap<&'static str, Vec<&'static str>>,
}

const SOURCE: &str = include_str!("../../../data/tools.txt");

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut parsed = Table::default();
    for (names, body) in table::sections(SOURCE) {
        for name in names {
            if let Some(client) = name.strip_prefix("housekeeping ") {
                parsed
                    .housekeeping
                    .insert(client, table::lines(body).flat_map(str::split_whitespace).collect());
            } else {
                parsed.tools.insert(name, table::entries(body).filter_map(field).collect());
            }
        }
    }
    parsed
});

fn field((keys, meaning): (&'static str, &'static str)) -> Option<Field<'static>> {
    let mut words = meaning.split_whitespace();
    let keys = keys
        .split_whitespace()
        .map(|key| ["arguments"].into_iter().chain(key.split('.')).collect());
    let reading = Reading::from_word(words.next()?)?;
    let mut field =
        Field { reading, keys: keys.collect(), optional: reading == Reading::Cwd, list: false };
    for word in words {
        match word {
            "optional" => field.optional = true,
            "list" => field.list = true,
            _ => return None,
        }
    }
    Some(field)
}

impl ToolMapping {
    fn applies_to(&self, tool: &str) -> bool {
        let (pattern, tool) = (tool_key(&self.tool), tool_key(tool));
        pattern == tool
            || (pattern.contains(['*', '?', '[', '{'])
                && Glob::new(&pattern).is_ok_and(|glob| glob.is_match(&tool)))
    }

    fn field(&self) -> Field<'_> {
        let (reading, list) = match self.role {
            Role::Command => (Reading::Shell, false),
            Role::Read => (Reading::Path(Access::Read), true),
            Role::Write => (Reading::Path(Access::Write), true),
            Role::Host => (Reading::Address, true),
            Role::Cwd => (Reading::Cwd, false),
        };
        let keys = vec![self.key.iter().map(String::as_str).collect()];
        Field { reading, keys, optional: reading == Reading::Cwd, list }
    }
}

/// The table's arguments that a profile's `tools` could have named, by the name of their tool.
pub(crate) fn built_in_mappings() -> Vec<ToolMapping> {
    let mapping = |tool: &str, field: &Field| {
        let role = match field.reading {
            Reading::Shell => Role::Command,
            Reading::Path(Access::Read) | Reading::Globs | Reading::Listing => Role::Read,
            Reading::Path(Access::Write) => Role::Write,
            Reading::Url | Reading::Address | Reading::Prose => Role::Host,
            _ => return None,
        };
        let key = field.keys.first()?.iter().map(|&part| part.to_owned()).collect();
        Some(ToolMapping { tool: tool.to_owned(), role, key })
    };
    let tools = TABLE.tools.iter();
    let all = tools.flat_map(|(tool, fields)| fields.iter().filter_map(|it| mapping(tool, it)));
    let mut all: Vec<_> = all.collect();
    all.sort_by(|a, b| a.tool.cmp(&b.tool));
    all
}

/// The effects of calling `tool`, or `None` if nothing maps it.
pub(super) fn effects_of(tool: &str, event: &Event, settings: &Settings) -> Option<Effects> {
    let built_in = TABLE.tools.get(tool).map_or(&[][..], Vec::as_slice);
    let added: Vec<Field> = settings
        .tools
        .iter()
        .filter(|mapping| mapping.applies_to(tool))
        .map(ToolMapping::field)
        .collect();
    if built_in.is_empty() && added.iter().all(|field| field.reading == Reading::Cwd) {
        let own = TABLE.housekeeping.get(event.client.as_deref()?)?;
        return own.iter().any(|pattern| table::name_matches(pattern, tool)).then(Effects::default);
    }

    Some(call::effects(event, settings, built_in, &added))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_understood() {
        for (mut names, body) in table::sections(SOURCE) {
            if !names.any(|name| name.starts_with("housekeeping ")) {
                for entry in table::entries(body) {
                    assert!(field(entry).is_some(), "tools.txt: {entry:?}");
                }
            }
        }
    }
}
