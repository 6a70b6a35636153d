//! OpenCode's settings file is a plugin, with the hooks as JSON in one of its statements.

use serde_json::Value;

const PLUGIN: &str = include_str!("plugin.js");
const START: &str = "\nconst SETTINGS = ";

/// The plugin that has `settings`.
pub(super) fn plugin(settings: &Value) -> String {
    PLUGIN.replacen(&format!("{START}{{}}"), &format!("{START}{settings:#}"), 1)
}

/// The settings in `plugin`, if it is Countersign's.
pub(super) fn settings_of(plugin: &str) -> Option<Value> {
    let (_, rest) = plugin.split_once(START)?;
    serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()
}
