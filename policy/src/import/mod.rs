//! Turns another tool's permission file into a profile.
//!
//! A rule that cannot be carried over exactly gets the stricter reading and a [`Warning`].

mod claude;
mod codex;
mod command;
mod docker;
mod draft;
mod gemini;
mod hosts;
mod priority;
mod render;
mod wildcards;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Profile;

/// Reads `text` as a file of `format`. For bytes, call [`crate::text::decode`] first.
///
/// It fails only if the file as a whole cannot be read; a broken entry is a warning.
pub fn import(format: Format, text: &str) -> Result<Imported, ImportError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err(ImportError::new(None, "the file is empty"));
    }
    if text.trim_start().starts_with("```") {
        return Err(ImportError::new(
            None,
            "the file is in a Markdown fence; remove the ``` lines",
        ));
    }
    let mut draft = match format {
        Format::ClaudeCode => claude::read(&text),
        Format::Gemini => gemini::read(&text),
        Format::Codex => codex::read(&text),
        Format::DockerAgent => docker::read(&text),
    }?;
    draft.warnings.sort_by_key(|warning| warning.line);
    let profile = render::profile(format, &draft);
    if let Some(fault) = Profile::parse(&profile).err().and_then(|all| all.into_iter().next()) {
        return Err(ImportError::new(
            None,
            format!("it does not fit a profile: {}", fault.message),
        ));
    }
    Ok(Imported { profile, warnings: draft.warnings })
}

/// A kind of permission file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ImportFormat))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Claude Code's settings.
    ClaudeCode,
    /// A policy of Gemini CLI's policy engine.
    Gemini,
    /// Codex's rules.
    Codex,
    /// A docker-agent configuration.
    DockerAgent,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::ClaudeCode, Self::Gemini, Self::Codex, Self::DockerAgent];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Gemini => "gemini",
            Self::Codex => "codex",
            Self::DockerAgent => "docker-agent",
        }
    }

    /// The name of the program that reads it.
    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Gemini => "Gemini CLI",
            Self::Codex => "Codex",
            Self::DockerAgent => "docker-agent",
        }
    }

    /// Where such a file is usually kept.
    pub fn usual_file(self) -> &'static str {
        match self {
            Self::ClaudeCode => ".claude/settings.json",
            Self::Gemini => ".gemini/policies/*.toml",
            Self::Codex => ".codex/rules/default.rules",
            Self::DockerAgent => "agent.yaml",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = ImportError;

    fn from_str(name: &str) -> Result<Self, ImportError> {
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            ImportError::new(None, format!("unknown format `{name}`; use {}", names.join(", ")))
        })
    }
}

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
    fn new(line: Option<u32>, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

fn at(line: Option<u32>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
}
