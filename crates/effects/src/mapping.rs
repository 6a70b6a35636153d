//! A profile's own description of a tool.

use serde::{Deserialize, Serialize};

use crate::ClassSet;

/// Says what a tool does, whatever its arguments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ToolClasses {
    /// The tool's name, or a glob on it.
    pub tool: String,
    /// Its classes.
    pub does: ClassSet,
}

/// Says that one argument of a tool is a command, a path, an address or SQL.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ToolMapping {
    /// The tool's name, or a glob on it.
    pub tool: String,
    /// What the argument is.
    pub role: Role,
    /// Where the event holds it, such as `["arguments", "path"]`.
    pub key: Vec<String>,
}

/// What a mapped argument is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ArgumentRole))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A shell line.
    Command,
    /// A path that is read, or a list of them.
    Read,
    /// A path that is written, or a list of them.
    Write,
    /// A URL or a host's name, or a list of them.
    Host,
    /// Statements of SQL.
    Sql,
    /// The directory that the other arguments are relative to. It may be absent.
    Cwd,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 6] =
        [Self::Command, Self::Read, Self::Write, Self::Host, Self::Sql, Self::Cwd];

    /// The word that profiles use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Read => "read",
            Self::Write => "write",
            Self::Host => "host",
            Self::Sql => "sql",
            Self::Cwd => "cwd",
        }
    }

    /// The role that `word` names.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.as_str() == word)
    }
}
