//! A host's settings file: where it is, and changing only Countersign's entries in it.

use std::path::{Path, PathBuf};

use hosts::Host;
use jsonc_parser::{
    ParseOptions,
    cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode},
};
use serde_json::{Value, json};

use super::{droid, opencode};
use crate::{
    config,
    error::{Context, Error, Result},
    files,
};

pub(crate) struct SettingsFile {
    pub(crate) host: Host,
    pub(crate) path: PathBuf,
    text: Option<String>,
    value: Value,
}

/// One command that the host runs at a point.
pub(crate) struct Handler<'a> {
    /// The point's key in the settings.
    pub(crate) hook: &'a str,
    /// Its entry's place in the point's list, and its own place in that entry.
    pub(crate) position: (usize, usize),
    pub(crate) matcher: Option<&'a str>,
    pub(crate) fields: &'a Value,
}

fn folder_from(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// The user's folder for `host`'s settings, which the environment may move.
pub(crate) fn user_folder(host: Host) -> Result<PathBuf> {
    let Some(file) = host.hooks_file() else { return Ok(config::folder()?.join("telos-plugin")) };
    let given = host.spec().folder_variable.and_then(|(variable, below)| {
        let mut folder = folder_from(variable)?;
        folder.extend(Some(below).filter(|below| !below.is_empty()));
        // Codex resolves this one, and names its hooks by the result.
        Some(folder.canonicalize().ok().filter(|_| host == Host::Codex).unwrap_or(folder))
    });
    given.map_or_else(|| Ok(files::home()?.join(file.folder)), Ok)
}

pub(crate) fn user_path(host: Host) -> Result<PathBuf> {
    let name = host.hooks_file().map_or("plugin.json", |file| file.name);
    Ok(file_in_use(host, user_folder(host)?.join(name)))
}

pub(crate) fn project_path(host: Host) -> Result<PathBuf> {
    let project = std::env::current_dir().context("cannot find the current directory")?;
    path_in(host, &project)
        .ok_or_else(|| Error::new(format!("{host} has no project settings; use --settings FILE")))
}

pub(super) fn path_in(host: Host, project: &Path) -> Option<PathBuf> {
    let file = host.hooks_file()?;
    Some(file_in_use(host, project.join(file.project_folder?).join(file.name)))
}

fn file_in_use(host: Host, usual: PathBuf) -> PathBuf {
    if host == Host::Droid { droid::file_in_use(usual) } else { usual }
}

/// What a file needs besides its hooks.
fn preamble(host: Host) -> Value {
    match host {
        Host::Cursor | Host::Copilot => json!({"version": 1}),
        Host::Telos => json!({"manifestVersion": 2, "name": "countersign", "version": "1.0.0"}),
        _ => json!({}),
    }
}

/// The shell line of a handler.
pub(crate) fn command_line(handler: &Value) -> &str {
    let lines = [&handler["args"][1], &handler["bash"], &handler["command"]];
    lines.into_iter().find_map(Value::as_str).unwrap_or_default()
}

/// Whether `handler` runs Countersign's hook, however it was installed.
pub(crate) fn is_own(handler: &Value) -> bool {
    command_line(handler).split_once(" hook ").is_some_and(|(program, rest)| {
        let name =
            program.trim_end_matches(['\'', '"']).rsplit(['/', ' ']).next().unwrap_or_default();
        name.contains("countersign") && rest.split(' ').any(|word| Host::from_name(word).is_some())
    })
}

/// Comments and trailing commas, and no other leniency: a missing comma is a mistake to report.
fn parse(text: &str) -> Result<CstRootNode, jsonc_parser::errors::ParseError> {
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    CstRootNode::parse(text, &options)
}

fn value_of(node: &impl ToString) -> Option<Value> {
    jsonc_parser::parse_to_serde_value(&node.to_string(), &ParseOptions::default()).ok()?
}

fn is_plugin(host: Host, path: &Path) -> bool {
    host == Host::OpenCode && path.extension().is_none_or(|it| it != "json" && it != "jsonc")
}

impl SettingsFile {
    pub(crate) fn read(host: Host, path: &Path) -> Result<Self> {
        Self::new(host, path, files::read_text_if_present(path)?)
    }

    pub(super) fn new(host: Host, path: &Path, text: Option<String>) -> Result<Self> {
        let value = match text.as_deref().filter(|_| is_plugin(host, path)) {
            Some(plugin) => opencode::settings_of(plugin).ok_or_else(|| {
                Error::new(format!("{} is not Countersign's plugin; move it away", path.display()))
            })?,
            None => {
                let root = parse(text.as_deref().unwrap_or("")).context(path.display())?;
                value_of(&root).unwrap_or_else(|| json!({}))
            }
        };
        Ok(Self { host, path: path.to_owned(), text, value })
    }

    pub(crate) fn value(&self) -> &Value {
        &self.value
    }

    /// The key that holds the hooks; none if they are the whole file.
    fn hooks_key(&self) -> Option<&'static str> {
        let is_droids_other = self.host == Host::Droid && self.path.ends_with(droid::SETTINGS);
        if is_droids_other { Some("hooks") } else { self.host.spec().hooks_key }
    }

    pub(crate) fn text(&self) -> Option<&String> {
        self.text.as_ref()
    }

    pub(crate) fn handlers(&self) -> Vec<Handler<'_>> {
        let hooks = self.hooks_key().map_or(&self.value, |key| &self.value[key]);
        let mut handlers = Vec::new();
        for (hook, entries) in hooks.as_object().into_iter().flatten() {
            for (index, entry) in entries.as_array().into_iter().flatten().enumerate() {
                let group =
                    entry["hooks"].as_array().map_or(std::slice::from_ref(entry), Vec::as_slice);
                handlers.extend(group.iter().enumerate().map(|(inner, fields)| Handler {
                    hook,
                    position: (index, inner),
                    matcher: entry["matcher"].as_str(),
                    fields,
                }));
            }
        }
        handlers
    }

    pub(crate) fn own_handlers(&self) -> impl Iterator<Item = Handler<'_>> {
        self.handlers().into_iter().filter(|handler| is_own(handler.fields))
    }

    /// These settings with `wanted` as Countersign's hooks, or with none.
    pub(crate) fn with_hooks(&self, wanted: Option<&Value>) -> Result<Self> {
        if wanted.is_none() && self.own_handlers().next().is_none() {
            return Self::new(self.host, &self.path, self.text.clone());
        }
        if is_plugin(self.host, &self.path) {
            let plugin = wanted.map(|hooks| opencode::plugin(&json!({"hooks": hooks})));
            return Self::new(self.host, &self.path, plugin);
        }
        let misshapen =
            |what: &str| Error::new(format!("{}: expected {what}", self.path.display()));
        let root = parse(self.text.as_deref().unwrap_or("")).context(self.path.display())?;
        let top = root.object_value_or_create().ok_or_else(|| misshapen("a JSON object"))?;
        let preamble = preamble(self.host);
        for (key, value) in preamble.as_object().into_iter().flatten() {
            if wanted.is_some() && top.get(key).is_none() {
                top.append(key, input(value));
            }
        }
        let key = self.hooks_key();
        if top
            .properties()
            .iter()
            .filter(|field| key.is_some() && field.decoded_name().as_deref() == key)
            .count()
            > 1
        {
            return Err(misshapen("only one `hooks`"));
        }
        let hooks = key.map_or(Some(top.clone()), |key| top.object_value_or_create(key));
        let hooks = hooks.ok_or_else(|| misshapen("`hooks` to be an object"))?;
        for (hook, entries) in wanted.and_then(Value::as_object).into_iter().flatten() {
            let list = hooks.array_value_or_create(hook);
            install(
                &list.ok_or_else(|| misshapen(&format!("`{hook}` to be a list")))?,
                &entries[0],
            );
        }
        remove_unwanted(&hooks, wanted);
        if let Some(field) =
            key.and_then(|key| top.get(key)).filter(|_| hooks.properties().is_empty())
        {
            field.remove();
        }
        let text = root.to_string();
        let holds_nothing = serde_json::from_str(&text).is_ok_and(|left: Value| left == preamble);
        let text = Some(text).filter(|_| !holds_nothing || self.path.is_symlink());
        Self::new(self.host, &self.path, text)
    }

    /// These settings with `value` under the keys `path`.
    pub(super) fn with_value(&self, path: &[&str], value: &Value) -> Result<Self> {
        let misshapen =
            || Error::new(format!("{}: cannot set `{}`", self.path.display(), path.join(".")));
        let root = parse(self.text.as_deref().unwrap_or("")).context(self.path.display())?;
        let (key, parents) = path.split_last().ok_or_else(misshapen)?;
        let top = root.object_value_or_create();
        let parent = parents.iter().fold(top, |object, key| object?.object_value_or_create(key));
        let parent = parent.ok_or_else(misshapen)?;
        match parent.get(key) {
            Some(field) => field.set_value(input(value)),
            None => drop(parent.append(key, input(value))),
        }
        Self::new(self.host, &self.path, Some(root.to_string()))
    }

    /// The switches in this file that turn every hook off.
    fn switches(&self) -> Vec<String> {
        let switches = [
            ("/disableAllHooks", true),
            ("/hooksConfig/enabled", false),
            ("/hooksDisabled", true),
            ("/hooks/hooksDisabled", true),
        ];
        let set = switches.iter().filter(|(at, off)| self.value.pointer(at) == Some(&json!(off)));
        set.map(|(switch, _)| {
            let name = switch.trim_start_matches('/').replace('/', ".");
            format!("`{name}` in {} turns every hook off; remove it", self.path.display())
        })
        .collect()
    }

    /// What in this file, or in the one beside it, keeps the host from running the hook.
    pub(crate) fn obstacles(&self) -> Vec<String> {
        let (path, title) = (self.path.display(), self.host.title());
        let mut found = self.switches();
        let other = self.host.spec().switches_file.map(|name| self.path.with_file_name(name));
        if let Some(Ok(other)) =
            other.filter(|it| *it != self.path).map(|it| Self::read(self.host, &it))
        {
            found.extend(other.switches());
        }
        if let Some(text) = self.text.as_ref().filter(|_| is_plugin(self.host, &self.path)) {
            if !text.lines().eq(opencode::plugin(&self.value).lines()) {
                found.push(format!("{path} was changed, or is of another release; run `countersign connect opencode`"));
            }
            return found;
        }
        let disabled = self.value.pointer("/hooksConfig/disabled").and_then(Value::as_array);
        if disabled.is_some_and(|names| names.contains(&json!("countersign"))) {
            found.push(format!("`hooksConfig.disabled` in {path} names countersign; take it out"));
        }
        let text = self.text.as_deref().unwrap_or("{}");
        // Claude Code and Codex pass over a whole file for one comment.
        let strict = ParseOptions {
            allow_comments: self.host.spec().reads_comments,
            allow_trailing_commas: false,
            ..ParseOptions::default()
        };
        if let Err(error) = CstRootNode::parse(text, &strict) {
            found.push(format!("{title} cannot read {path}, and so never runs the hook: {error}"));
        }
        found
    }
}

/// Makes `wanted` Countersign's one entry in `list`. An older one keeps its place.
fn install(list: &CstArray, wanted: &Value) {
    let is_wholly_own = |entry: &CstNode| {
        value_of(entry).is_some_and(|entry| match entry["hooks"].as_array() {
            Some(handlers) => !handlers.is_empty() && handlers.iter().all(is_own),
            None => is_own(&entry),
        })
    };
    let entries = list.elements();
    let place = entries.iter().position(is_wholly_own);
    for (index, entry) in entries.into_iter().enumerate() {
        if Some(index) != place {
            remove_own(entry);
        } else if value_of(&entry).as_ref() != Some(wanted) {
            entry.as_object().map(|old| old.replace_with(input(wanted)));
        }
    }
    if place.is_none() {
        list.append(input(wanted));
    }
}

fn remove_unwanted(hooks: &CstObject, wanted: Option<&Value>) {
    for field in hooks.properties() {
        let name = field.decoded_name().unwrap_or_default();
        let Some(list) = field.array_value().filter(|list| !list.elements().is_empty()) else {
            continue;
        };
        if wanted.is_none_or(|wanted| wanted.get(&name).is_none()) {
            list.elements().into_iter().for_each(remove_own);
            if list.elements().is_empty() {
                field.remove();
            }
        }
    }
}

/// Removes `entry` if it is Countersign's, or Countersign's handlers from it if it is a group.
fn remove_own(entry: CstNode) {
    let group = entry.as_object().and_then(|entry| entry.array_value("hooks"));
    let is_spent = match group.filter(|group| !group.elements().is_empty()) {
        Some(group) => {
            group.elements().into_iter().for_each(remove_own);
            group.elements().is_empty()
        }
        None => value_of(&entry).is_some_and(|handler| is_own(&handler)),
    };
    if is_spent {
        entry.remove();
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}
