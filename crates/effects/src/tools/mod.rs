//! Maps a tool's arguments to effects, by the tables and the profile's own mappings.

mod arguments;
mod call;
mod description;
mod gateway;
mod gemini;
mod mcp;
mod search;
mod vscode;

pub use gateway::{GATEWAY, GET_PROMPT, READ_RESOURCE};
pub use mcp::server_tools;

use std::sync::{LazyLock, OnceLock};

use description::{Description, Field, Reading};
use foldhash::HashMap;

pub use self::arguments::lower_case;
use crate::pattern::{Glob, tool_key};
use crate::{Access, ClassSet, Client, EffectSettings, Effects, Event, Role, ToolMapping, table};

/// `data/tools.txt`, or a host's own file.
#[derive(Default)]
struct Table {
    tools: HashMap<&'static str, Description>,
    /// Globs on the tools that have no effects.
    housekeeping: Vec<&'static str>,
}

const SOURCE: &str = include_str!("../../data/tools.txt");
const HOUSEKEEPING: &str = "housekeeping";

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::read(SOURCE));

impl Table {
    fn read(source: &'static str) -> Self {
        let mut parsed = Self::default();
        for (names, body) in table::sections(source) {
            for name in names {
                if name == HOUSEKEEPING {
                    parsed.housekeeping.extend(table::lines(body).flat_map(str::split_whitespace));
                } else {
                    parsed.tools.extend(Description::read(body).map(|tool| (name, tool)));
                }
            }
        }
        parsed
    }

    fn of(client: Client) -> &'static Self {
        const COUNT: usize = Client::ALL.len();
        static TABLES: [OnceLock<Table>; COUNT] = [const { OnceLock::new() }; COUNT];
        TABLES[client as usize].get_or_init(|| Self::read(client.name_and_tools().1))
    }

    fn is_housekeeping(&self, tool: &str) -> bool {
        self.housekeeping.iter().any(|pattern| table::name_matches(pattern, tool))
    }
}

impl Client {
    /// Whether the host's own file names `tool`.
    pub fn has_tool(self, tool: &str) -> bool {
        let own = Table::of(self);
        own.tools.contains_key(tool) || own.is_housekeeping(tool)
    }
}

/// Whether a key of a profile's `tools` is for `tool`.
fn names_tool(pattern: &str, tool: &str) -> bool {
    let (pattern, tool) = (tool_key(pattern), tool_key(tool));
    pattern == tool
        || (pattern.contains(['*', '?', '[', '{'])
            && Glob::new(&pattern).is_ok_and(|glob| glob.is_match(&tool)))
}

impl ToolMapping {
    fn field(&self) -> Field<'_> {
        let (reading, list) = match self.role {
            Role::Command => (Reading::Shell, false),
            Role::Read => (Reading::Path(Access::Read), true),
            Role::Write => (Reading::Path(Access::Write), true),
            Role::Host => (Reading::Address, true),
            Role::Sql => (Reading::Sql, true),
            Role::Cwd => (Reading::Cwd, false),
        };
        let keys = vec![self.key.iter().map(String::as_str).collect()];
        Field { reading, keys, optional: reading == Reading::Cwd, list }
    }
}

/// The table's arguments that a profile's `tools` could have named, by the name of their tool.
/// The tools that do more than their arguments show come last, as they make poor examples.
pub fn built_in_mappings() -> Vec<ToolMapping> {
    let mapping = |tool: &str, field: &Field| {
        let role = match field.reading {
            Reading::Shell | Reading::Terminal => Role::Command,
            Reading::Path(Access::Read | Access::List) | Reading::Globs | Reading::Listing => {
                Role::Read
            }
            Reading::Path(Access::Write) | Reading::Replaced => Role::Write,
            Reading::Url | Reading::Address | Reading::Prose | Reading::Resource => Role::Host,
            _ => return None,
        };
        let key = field.keys.first()?.iter().map(|&part| part.to_owned()).collect();
        Some(ToolMapping { tool: tool.to_owned(), role, key })
    };
    let tools = TABLE.tools.iter();
    let all = tools.flat_map(|(tool, it)| it.fields.iter().filter_map(|it| mapping(tool, it)));
    let mut all: Vec<_> = all.collect();
    let does_more = |tool: &str| TABLE.tools[tool].does.is_some();
    all.sort_by_cached_key(|mapping| (does_more(&mapping.tool), mapping.tool.clone()));
    all
}

/// Globs on the names of every client's tools that have no effects.
pub fn housekeeping_tools() -> std::collections::BTreeSet<&'static str> {
    Client::ALL.into_iter().flat_map(|client| &Table::of(client).housekeeping).copied().collect()
}

/// Whether the table of the hosts' tools reads any argument of `tool`.
pub fn is_built_in(tool: &str) -> bool {
    TABLE.tools.get(tool).is_some_and(|it| !it.fields.is_empty())
}

/// Whether two calls of the event's tool can differ in their effects.
pub fn reads_arguments(event: &Event, settings: &EffectSettings) -> bool {
    let tool = event.tool.as_deref().unwrap_or_default();
    let sources = sources(tool, event, settings);
    let mut described = sources.built_in.into_iter().chain(sources.server);
    gateway::method(tool, event).is_some()
        || !sources.added.is_empty()
        || described.any(|it| !it.fields.is_empty() || !it.cases.is_empty())
}

fn own_table(event: &Event) -> Option<&'static Table> {
    event.client.as_deref().and_then(Client::from_name).map(Table::of)
}

fn sources<'a>(tool: &str, event: &Event, settings: &'a EffectSettings) -> call::Sources<'a> {
    let own = own_table(event).and_then(|own| own.tools.get(tool));
    let mappings = settings.tools.iter().filter(|mapping| names_tool(&mapping.tool, tool));
    let stated = settings.tool_classes.iter().filter(|it| names_tool(&it.tool, tool));
    call::Sources {
        built_in: own.or_else(|| TABLE.tools.get(tool)),
        server: mcp::description(tool),
        added: mappings.map(ToolMapping::field).collect(),
        does: stated.fold(ClassSet::NONE, |all, it| all | it.does),
    }
}

/// The effects of calling `tool`, or `None` if nothing maps it.
pub(super) fn effects_of(tool: &str, event: &Event, settings: &EffectSettings) -> Option<Effects> {
    if let Some(method) = gateway::method(tool, event) {
        return Some(call::fetch_effects(event, settings, method == READ_RESOURCE));
    }
    let sources = sources(tool, event, settings);
    if sources.built_in.or(sources.server).is_none()
        && !sources.is_mapped()
        && sources.does.is_empty()
    {
        return own_table(event)?.is_housekeeping(tool).then(Effects::default);
    }
    Some(call::effects(event, settings, &sources))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_understood() {
        let own = Client::ALL.map(|client| client.name_and_tools().1);
        for (mut names, body) in own.into_iter().chain([SOURCE]).flat_map(table::sections) {
            if !names.any(|name| name == HOUSEKEEPING) {
                assert!(Description::read(body).is_some(), "{body}");
            }
        }
    }
}
