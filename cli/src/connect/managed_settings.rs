//! Each host's machine-wide settings, which outrank the user's.

use std::path::{Path, PathBuf};

use hosts::{Host, ManagedFile};
use serde_json::{Value, json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table};

use super::{
    Edit,
    settings::{SettingsFile, is_own},
};
use crate::{
    error::{Error, Result},
    files,
};

/// Follows each switch that `install` added to Codex's file, so that it can take just those out.
const MARK: &str = " # countersign";

/// What to put in a host's settings.
pub(super) struct Wanted<'a> {
    pub(super) hooks: Value,
    /// Whether the user's and the project's own hooks still run.
    pub(super) allows_user_hooks: bool,
    /// The folder of the program that the hooks run.
    pub(super) program_folder: &'a str,
}

/// Where `host` reads managed hooks, if it does.
pub(crate) fn path(host: Host, root: &Path) -> Option<PathBuf> {
    let ManagedFile { linux, macos, name } = host.spec().managed_file?;
    Some(root.join(if cfg!(target_os = "macos") { macos } else { linux }).join(name))
}

/// Whether `install` guards `host` unless hosts are named. Droid's file takes the place of all the
/// settings that an organisation has on Factory's server, so it is not created unasked.
pub(super) fn is_usual(host: Host, path: &Path) -> bool {
    host != Host::Droid || path.exists()
}

/// OpenCode loads a machine's plugin only if the config beside it lists it.
pub(super) fn listing(host: Host, plugin: &Path, is_wanted: bool) -> Result<Option<Edit>> {
    const ENTRY: &str = "./countersign.js";
    if host != Host::OpenCode {
        return Ok(None);
    }
    // Of the two, this is the one whose list counts.
    let commented = Some(plugin.with_file_name("opencode.jsonc")).filter(|path| path.exists());
    let path = commented.unwrap_or_else(|| plugin.with_file_name("opencode.json"));
    let old = SettingsFile::read(host, &path)?;
    let mut plugins = old.value()["plugin"].as_array().cloned().unwrap_or_default();
    if plugins.contains(&json!(ENTRY)) == is_wanted {
        return Ok(None);
    }
    plugins.retain(|plugin| plugin != ENTRY);
    plugins.extend(is_wanted.then(|| json!(ENTRY)));
    let new = old.with_value(&["plugin"], &json!(plugins))?;
    let after = new.text().filter(|_| *new.value() != json!({"plugin": []})).cloned();
    Ok(Some(Edit { path, before: old.text().cloned(), after }))
}

/// Whether the file at `path` has the hook.
pub(crate) fn has_hook(host: Host, path: &Path) -> Result<bool> {
    let removal = edit(host, path, None)?;
    Ok(removal.before != removal.after && listing(host, path, true)?.is_none())
}

/// Gives the file at `path` the hook, or takes it out. What else is in it stays.
pub(super) fn edit(host: Host, path: &Path, wanted: Option<&Wanted>) -> Result<Edit> {
    let before = files::read_text_if_present(path)?;
    let after = match (host, wanted) {
        (Host::Codex, _) => requirements(path, before.as_deref().unwrap_or_default(), wanted)?,
        // The file is Countersign's alone.
        (Host::ClaudeCode, _) => wanted.map(|wanted| {
            let mut settings = json!({"hooks": wanted.hooks, "disableAllHooks": false});
            // Claude Code would run each hook through the program that a user's settings name here.
            settings["env"] = json!({"CLAUDE_CODE_SHELL_PREFIX": ""});
            if !wanted.allows_user_hooks {
                settings["allowManagedHooksOnly"] = json!(true);
            }
            format!("{settings:#}\n")
        }),
        _ => {
            let old = SettingsFile::new(host, path, before.clone())?;
            let mut new = old.with_hooks(wanted.map(|wanted| &wanted.hooks))?;
            if host == Host::Gemini && wanted.is_some() {
                new = new.with_value(&["hooksConfig", "enabled"], &json!(true))?;
            }
            if host == Host::Qwen && wanted.is_some() {
                new = new.with_value(&["disableAllHooks"], &json!(false))?;
            }
            if let Some(obstacle) = wanted.and_then(|_| new.obstacles().pop()) {
                return Err(Error::new(obstacle));
            }
            new.text().cloned()
        }
    };
    Ok(Edit { path: path.to_owned(), before, after })
}

/// Codex's `requirements.toml`; `None` if nothing is left in it.
fn requirements(path: &Path, text: &str, wanted: Option<&Wanted>) -> Result<Option<String>> {
    let mut document = text
        .parse::<DocumentMut>()
        .map_err(|error| files::mistake(path, text, error.span(), error.message()))?;
    remove_own(document.as_table_mut());
    if let Some(wanted) = wanted {
        add_own(document.as_table_mut(), wanted)
            .map_err(|fault| Error::new(format!("{}: {fault}", path.display())))?;
    }
    // A file that needs no change keeps its bytes.
    let new = document.to_string();
    let is_same = new.lines().eq(text.lines());
    Ok(Some(if is_same { text.to_owned() } else { new }).filter(|text| !text.trim().is_empty()))
}

fn remove_own(table: &mut Table) {
    table.retain(|_, item| match item {
        Item::Value(value) => value.decor().suffix().and_then(|it| it.as_str()) != Some(MARK),
        Item::Table(inner) if !inner.is_empty() => {
            let length = inner.len();
            remove_own(inner);
            // A header that was written only for a switch goes with it.
            let above = inner.decor().prefix().and_then(|it| it.as_str()).unwrap_or_default();
            if inner.len() < length && !above.contains('#') {
                inner.set_implicit(true);
            }
            !inner.is_empty()
        }
        Item::ArrayOfTables(entries) => {
            entries.retain(|entry| {
                let handlers = entry.get("hooks").and_then(Item::as_array);
                let first = handlers.and_then(|it| it.get(0)?.as_inline_table()?.get("command"));
                !is_own(&json!({"command": first.and_then(|command| command.as_str())}))
            });
            !entries.is_empty()
        }
        _ => true,
    });
}

fn add_own(top: &mut Table, wanted: &Wanted) -> Result<(), String> {
    if !wanted.allows_user_hooks {
        add_switch(top, "allow_managed_hooks_only", true.into());
    }
    let features = section(top, "features")?;
    add_switch(features, "hooks", true.into());
    if features.get("hooks").and_then(Item::as_bool) != Some(true) {
        return Err("`features.hooks` turns every hook off; remove it".to_owned());
    }
    let hooks = section(top, "hooks")?;
    add_switch(hooks, "managed_dir", wanted.program_folder.into());
    for (point, entries) in wanted.hooks.as_object().into_iter().flatten() {
        let list = hooks.entry(point).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let list = list.as_array_of_tables_mut();
        let list = list.ok_or_else(|| format!("write `{point}` as `[[hooks.{point}]]` tables"))?;
        let fields = entries[0].as_object().into_iter().flatten();
        list.push(fields.map(|(key, value)| (key, to_toml(value))).collect());
    }
    Ok(())
}

fn section<'a>(top: &'a mut Table, name: &str) -> Result<&'a mut Table, String> {
    let section = top.entry(name).or_insert_with(toml_edit::table).as_table_mut();
    section.ok_or_else(|| format!("write `{name}` as a `[{name}]` table"))
}

/// A value that the admin has set stays.
fn add_switch(table: &mut Table, key: &str, value: toml_edit::Value) {
    table.entry(key).or_insert(Item::Value(value.decorated(" ", MARK)));
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(to_toml).collect::<Array>().into(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| (key, to_toml(value))).collect::<InlineTable>().into()
        }
        Value::Bool(flag) => (*flag).into(),
        other => match other.as_i64() {
            Some(number) => number.into(),
            None => other.as_str().unwrap_or_default().into(),
        },
    }
}
