//! What an import gives: a profile with warnings, or an error.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An imported file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Imported {
    /// A valid profile in YAML. Its opening comment repeats the warnings.
    pub profile: String,
    /// What was changed or left out, in the file's order.
    pub warnings: Vec<Warning>,
}

/// An entry that was not carried over exactly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ImportWarning))]
#[non_exhaustive]
pub struct Warning {
    /// Its line in the file, from 1.
    pub line: Option<u32>,
    /// The entry, on one line and cut short if it is long.
    pub entry: String,
    /// What became of it, and why.
    pub message: String,
    /// What follows from that.
    pub consequence: Consequence,
}

/// What follows from a warning, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ImportConsequence))]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    /// A call that the entry stops, or seems meant to stop, may get through.
    Loosens,
    /// More calls may be denied or asked about than the entry names.
    StopsMore,
    /// A call that the entry allows may get the default.
    AllowsLess,
    /// No verdict changes.
    Harmless,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}: {}", at(self.line), self.entry, self.message)
    }
}

/// Why a file cannot be read at all.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}{message}", at(*.line))]
#[non_exhaustive]
pub struct ImportError {
    /// The line at fault, from 1.
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
}

impl ImportError {
    pub(crate) fn new(line: Option<u32>, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

fn at(line: Option<u32>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
}
