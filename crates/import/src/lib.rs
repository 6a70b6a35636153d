//! Turns another tool's permission file into a profile.
//!
//! A rule that cannot be carried over exactly gets the stricter reading and a [`Warning`].
//!
//! This crate is internal to Countersign, and its API may change in any release.

mod claude;
mod codex;
mod command;
mod docker;
mod draft;
mod format;
mod gemini;
mod hostnames;
mod invisible;
mod outcome;
mod priority;
mod profile;
mod recognise;
mod render;
mod rule;
mod wildcards;

pub use format::Format;
pub use outcome::{Consequence, ImportError, Imported, Warning};
use policy::Profile;
pub use recognise::recognise;

/// Reads `text` as a file of `format`. For bytes, call [`policy::text::decode`] first.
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
    let profile = profile::text(format, &draft);
    if let Some(fault) = Profile::parse(&profile).err().and_then(|all| all.into_iter().next()) {
        return Err(ImportError::new(
            None,
            format!("it does not fit a profile: {}", fault.message),
        ));
    }
    Ok(Imported { profile, warnings: draft.warnings })
}
