//! Droid has three files for hooks, and each hides what the later ones have for the same event.

use std::path::{Path, PathBuf};

use hosts::Host;

use super::{Edit, settings::SettingsFile};
use crate::error::Result;

pub(super) const SETTINGS: &str = "settings.json";

/// The file in which Droid finds its hooks today. Creating `usual` beside another would hide that.
pub(super) fn file_in_use(usual: PathBuf) -> PathBuf {
    let (earlier, settings) =
        (usual.with_file_name("hooks/hooks.json"), usual.with_file_name(SETTINGS));
    // One that cannot be read may have hooks too, and is reported.
    let has_hooks =
        || SettingsFile::read(Host::Droid, &settings).map_or(true, |it| !it.handlers().is_empty());
    match (usual.exists(), earlier.exists()) {
        (false, true) => earlier,
        (false, false) if has_hooks() => settings,
        _ => usual,
    }
}

/// The `settings.json` that the hooks file at `path` hides.
fn hidden_settings(path: &Path) -> Result<Option<SettingsFile>> {
    let is_nested = path.parent().is_some_and(|folder| folder.ends_with("hooks"));
    let folder = path.ancestors().nth(if is_nested { 2 } else { 1 });
    let folder = folder.filter(|_| path.ends_with("hooks.json"));
    folder.map(|folder| SettingsFile::read(Host::Droid, &folder.join(SETTINGS))).transpose()
}

/// `file`, with the entries of `settings.json` for each event that adding `wanted` to it would hide.
pub(super) fn keeping_hidden_hooks(
    file: &SettingsFile,
    wanted: &serde_json::Value,
) -> Result<SettingsFile> {
    let mut kept = SettingsFile::new(file.host, &file.path, file.text().cloned())?;
    let Some(hidden) = hidden_settings(&file.path)? else { return Ok(kept) };
    for event in wanted.as_object().into_iter().flat_map(|events| events.keys()) {
        if let (None, Some(entries)) = (file.value().get(event), hidden.value()["hooks"].get(event))
        {
            kept = kept.with_value(&[event], entries)?;
        }
    }
    Ok(kept)
}

/// Takes the hook out of `settings.json`, where it would count again once `file` has none.
pub(super) fn removal_of_hidden(file: &SettingsFile) -> Result<Option<Edit>> {
    let Some(hidden) = hidden_settings(&file.path)? else { return Ok(None) };
    let after = hidden.with_hooks(None)?.text().cloned();
    Ok(Some(Edit { before: hidden.text().cloned(), path: hidden.path, after }))
}
