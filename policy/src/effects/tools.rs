//! Maps a tool's arguments to effects, by `data/tools.txt` and the profile's own mappings.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde_json::Value;

use super::host::{self, Target};
use super::place::Resolver;
use super::symbolic::{self, DOT_STAR};
use super::{Access, Body, Effect, Effects, PathUse, Settings, patch, shell, table};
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

const SOURCE: &str = include_str!("../../data/tools.txt");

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

    let resolver = Resolver::new(event, settings.strict_paths);
    let mut call = Call {
        event,
        settings,
        cwd: resolver.cwd.as_str().into(),
        resolver: &resolver,
        effects: Effects::default(),
    };
    // A profile's `cwd` must not move what the built-in table sees, so each set is read on its own.
    for fields in [built_in, &added] {
        if !fields.is_empty() {
            call.read_fields(fields);
        }
    }
    Some(call.effects)
}

struct Call<'a> {
    event: &'a Event,
    settings: &'a Settings,
    resolver: &'a Resolver,
    cwd: Cow<'a, str>,
    effects: Effects,
}

impl<'a> Call<'a> {
    fn read_fields(&mut self, fields: &[Field]) {
        self.cwd = self.resolver.cwd.as_str().into();
        let mut any_present = false;
        let (directories, others) = (
            fields.iter().filter(|f| f.reading == Reading::Cwd),
            fields.iter().filter(|f| f.reading != Reading::Cwd),
        );
        for field in directories.chain(others.clone()) {
            let mut present = false;
            for key in &field.keys {
                let Some(value) = lookup(self.event, key) else { continue };
                present = true;
                match value {
                    Value::Array(items) if field.list && !items.is_empty() => {
                        items.iter().for_each(|item| self.read_value(field.reading, key, item));
                    }
                    _ => self.read_value(field.reading, key, value),
                }
            }
            if !present && matches!(field.reading, Reading::Listing | Reading::Filter) {
                self.path(".", Some(Access::Read));
                present = true;
            } else if !present && !field.optional {
                self.missing(field);
            }
            any_present |= present && field.reading != Reading::Cwd;
        }
        if let Some(first) = others
            .clone()
            .next()
            .filter(|_| !any_present && others.clone().all(|field| field.optional))
        {
            self.missing(first);
        }
    }

    fn missing(&mut self, field: &Field) {
        let key = field.keys.first().map(|key| key.join(".")).unwrap_or_default();
        self.unknown(format!("`{key}` is missing"));
    }

    fn read_value(&mut self, reading: Reading, key: &[&str], value: &Value) {
        let Some(text) = value.as_str() else {
            return self.unknown(format!("`{}` is not a string", key.join(".")));
        };
        if text.contains('\0') {
            self.unknown(format!("`{}` holds a NUL character", key.join(".")));
        }
        let text = &*symbolic::clean(text);
        let before = self.effects.list.len();
        match reading {
            Reading::Cwd => {
                self.cwd =
                    self.resolver.place(&self.cwd, &self.resolver.expand_tilde(text)).named.into();
                return;
            }
            Reading::Shell => return self.shell(key, text),
            Reading::PowerShell => self.unknown("PowerShell is not parsed".to_owned()),
            Reading::Path(_) if text.is_empty() => {}
            Reading::Path(access) => self.path(text, Some(access)),
            Reading::Globs => shell::globs(text, DOT_STAR)
                .iter()
                .for_each(|glob| self.path(glob, Some(Access::Read))),
            Reading::Listing => {
                for glob in shell::globs(text, DOT_STAR) {
                    let wild = glob.find(symbolic::is_wild).filter(|_| !glob.contains(".."));
                    let directory = wild.map_or(&*glob, |wild| {
                        &glob[..glob[..wild].rfind('/').map_or(0, |slash| slash + 1)]
                    });
                    self.path(directory, Some(Access::Read));
                }
            }
            Reading::Filter => {
                self.path(".", Some(Access::Read));
                for filter in text
                    .split_whitespace()
                    .flat_map(|filter| shell::filters(self.resolver, &self.cwd, filter))
                {
                    self.effects
                        .list
                        .push(Effect { needs_allow: false, ..Effect::new(Body::Path(filter)) });
                }
            }
            Reading::Patch => {
                patch::files(text).for_each(|file| self.path(file, Some(Access::Write)))
            }
            Reading::Url => self.address(text, false),
            Reading::Address => self.address(text, true),
            Reading::Prose => host::urls_in(text).take(MAX_URLS + 1).enumerate().for_each(
                |(seen, url)| match seen {
                    MAX_URLS => {
                        self.unknown(format!("`{}` holds over {MAX_URLS} URLs", key.join(".")))
                    }
                    _ => self.address(url, false),
                },
            ),
        }
        if self.effects.list.len() == before {
            self.unknown(format!("`{}` names nothing", key.join(".")));
        }
    }

    fn shell(&mut self, key: &[&str], line: &str) {
        let mut effects = shell::analyse(line, &self.cwd, self.resolver, self.settings);
        match &self.effects.line_key {
            None => self.effects.line_key = Some(key.iter().map(|&part| part.to_owned()).collect()),
            // Spans point into the first line only.
            Some(_) => effects.iter_mut().for_each(|effect| effect.span = None),
        }
        if self.effects.list.is_empty() {
            self.effects.list = effects;
        } else {
            self.effects.list.append(&mut effects);
        }
    }

    fn path(&mut self, path: &str, access: Option<Access>) {
        if host::is_url(path) {
            self.address(path, false);
        }
        self.plain_path(&self.resolver.expand_tilde(path), access);
        // Only the tool knows whether it reads a backslash as a separator, or trims a name.
        let other = path.trim().replace('\\', "/");
        if other != path && !self.resolver.anchors.windows {
            self.plain_path(&self.resolver.expand_tilde(&other), access);
        }
    }

    fn plain_path(&mut self, path: &str, access: Option<Access>) {
        let effect =
            Effect::new(Body::Path(PathUse::new(self.resolver.place(&self.cwd, path), access)));
        if self.effects.list.last() != Some(&effect) {
            self.effects.list.push(effect);
        }
    }

    fn address(&mut self, address: &str, bare_name_will_do: bool) {
        for target in host::targets(address) {
            match target {
                Target::File(path) => self.plain_path(&path, Some(Access::Read)),
                Target::Host(mut host) => {
                    host.guessed &= !bare_name_will_do
                        || address.contains(['@', '\\'])
                        || symbolic::has_marks(&host.name);
                    self.effects.list.push(Effect::new(Body::Host(host)));
                }
            }
        }
    }

    fn unknown(&mut self, why: String) {
        self.effects.list.push(Effect::new(Body::Unknown(why)));
    }
}

const MAX_URLS: usize = 100;

/// The value at `key`, unless it is absent or null.
fn lookup<'e>(event: &'e Event, key: &[&str]) -> Option<&'e Value> {
    let (root, rest) = key.split_first()?;
    let root = match *root {
        "arguments" => &event.arguments,
        "context" => &event.context,
        "content" => &event.content,
        _ => return None,
    };
    let child = |value: &'e Value, part: &&str| match value {
        Value::Array(items) => items.get(part.parse::<usize>().ok()?),
        _ => value.get(part),
    };
    rest.iter().try_fold(root, child).filter(|value| !value.is_null())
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
