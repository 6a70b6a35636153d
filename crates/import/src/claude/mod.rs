//! Claude Code's `settings.json`.

mod entry;
mod paths;

use effects::Access;
use jsonc_parser::{
    CollectOptions, ParseOptions,
    ast::{Object, ObjectProp, Value},
    common::Ranged,
    parse_to_ast,
};
use policy::Decision;

use crate::{
    Consequence::{self, AllowsLess, Harmless, Loosens},
    ImportError,
    draft::{Converted, Draft, Lines, Source, stance},
    invisible,
    rule::{Scope, Selection},
};

const EDITING_TOOLS: [&str; 4] = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
/// Claude Code asks before it edits these, even when it accepts other edits.
const PROTECTED: [&str; 3] = ["!**/.git/**", "!**/.claude/**", "!**/.mcp.json"];
/// Keys beside `permissions` that bear on what may run.
const OTHER_CONTROLS: [&str; 10] = [
    "sandbox",
    "hooks",
    "allow",
    "ask",
    "deny",
    "defaultMode",
    "allowedTools",
    "disallowedTools",
    "ignorePatterns",
    "deniedMcpServers",
];

pub(super) fn read(text: &str) -> Result<Draft, ImportError> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
    let parsed = parsed.map_err(|error| {
        let line = u32::try_from(error.line_display()).ok();
        ImportError::new(line, format!("this is not JSON: {}", error.kind()))
    })?;
    let Some(Value::Object(root)) = parsed.value else {
        return Err(ImportError::new(None, "Claude Code's settings are a JSON object"));
    };
    let mut settings = ClaudeSettings {
        text,
        lines: Lines::new(text),
        draft: Draft::new(&[]),
        folders: vec!["./**".to_owned()],
    };
    settings.draft.allow_project_reads();
    settings.root(&root);
    Ok(settings.draft)
}

struct ClaudeSettings<'a> {
    text: &'a str,
    lines: Lines,
    draft: Draft,
    /// The project and the additional directories, as globs.
    folders: Vec<String>,
}

impl ClaudeSettings<'_> {
    fn source(&self, value: &Value<'_>) -> Source {
        let written = self.text.get(value.start()..value.end()).unwrap_or_default();
        Source::new(self.lines.at(value.start()), string(value).unwrap_or(written))
    }

    fn warn_of_key(&mut self, property: &ObjectProp<'_>, consequence: Consequence, message: &str) {
        let source = Source::new(self.lines.at(property.start()), property.name.as_str());
        self.draft.warn(&source, consequence, message);
    }

    fn root(&mut self, root: &Object<'_>) {
        for property in &root.properties {
            match (property.name.as_str(), &property.value) {
                ("permissions", Value::Object(permissions)) => {
                    self.permissions(permissions, is_last(root, property));
                }
                ("permissions", _) => {
                    self.warn_of_key(property, Loosens, "left out: it is not an object")
                }
                (key, _) if OTHER_CONTROLS.contains(&key) => {
                    let consequence = if key.starts_with("allow") { AllowsLess } else { Loosens };
                    self.warn_of_key(
                        property,
                        consequence,
                        "left out: only `permissions` is imported",
                    );
                }
                _ => {}
            }
        }
        if root.get("permissions").is_none() {
            self.draft.warn(
                &Source::new(None, "permissions"),
                Harmless,
                "the file has no such key",
            );
        }
    }

    /// Of a repeated key the host reads only the last. Here an earlier one may still restrict.
    fn permissions(&mut self, permissions: &Object<'_>, in_force: bool) {
        let mut mode = None;
        for property in &permissions.properties {
            match property.name.as_str() {
                "deny" => self.entries(&property.value, Decision::Deny),
                "ask" => self.entries(&property.value, Decision::Ask),
                _ if !in_force || !is_last(permissions, property) => {
                    self.warn_of_key(
                        property,
                        Harmless,
                        "left out: a later key of the same name replaces it",
                    );
                }
                "allow" => self.entries(&property.value, Decision::Allow),
                "additionalDirectories" => self.directories(&property.value),
                "defaultMode" => mode = Some(&property.value),
                "disableBypassPermissionsMode" | "disableAutoMode" => {}
                _ => self.warn_of_key(
                    property,
                    Loosens,
                    "left out: it is not a known permission setting",
                ),
            }
        }
        if let Some(mode) = mode {
            self.mode(mode, permissions.get("disableBypassPermissionsMode").is_none());
        }
    }

    fn entries(&mut self, list: &Value<'_>, decision: Decision) {
        for item in items(list) {
            let carried = match string(item) {
                Some(entry) => invisible::carry([entry], stance(decision), |read| {
                    entry::carry(read(entry).trim(), stance(decision))
                }),
                None => Converted::left_out("it is not a string"),
            };
            self.draft.add(&self.source(item), decision, None, carried);
        }
    }

    fn directories(&mut self, list: &Value<'_>) {
        for item in items(list) {
            let glob = string(item).ok_or("it is not a string").and_then(paths::directory);
            self.folders.extend(glob.iter().cloned());
            let carried = glob.map_or_else(Converted::left_out, |glob| {
                Converted::exactly(Selection::of(Scope::Paths(vec![glob], Access::Read)))
            });
            self.draft.add(&self.source(item), Decision::Allow, None, carried);
        }
    }

    fn mode(&mut self, mode: &Value<'_>, may_bypass: bool) {
        let name = string(mode).unwrap_or_default();
        let source = Source::new(self.lines.at(mode.start()), &format!("defaultMode: {name}"));
        match name {
            "default" | "manual" => {}
            "acceptEdits" => {
                let globs = self.folders.iter().cloned().chain(PROTECTED.map(str::to_owned));
                let scope = Scope::Paths(globs.collect(), Access::Write);
                let edits = Selection { scope, ..Selection::tools(EDITING_TOOLS) };
                self.draft.allow_as_host("accept-edits", "From `defaultMode: acceptEdits`.", edits);
            }
            "dontAsk" => {
                self.draft.default = Decision::Deny;
                self.draft.interactive = false;
            }
            "bypassPermissions" if may_bypass => self.draft.default = Decision::Allow,
            "bypassPermissions" => {
                self.draft.warn(&source, Harmless, "left out: the file also disables it")
            }
            _ => self.draft.warn(
                &source,
                if name == "auto" { AllowsLess } else { Loosens },
                "it has no equivalent, so calls that no rule covers ask",
            ),
        }
    }
}

fn is_last(object: &Object<'_>, property: &ObjectProp<'_>) -> bool {
    let last = object.properties.iter().rfind(|it| it.name.as_str() == property.name.as_str());
    last.is_some_and(|last| last.range == property.range)
}

fn string<'a>(value: &'a Value<'_>) -> Option<&'a str> {
    value.as_string_lit().map(|literal| literal.value.as_ref())
}

/// A lone value counts as a list of one.
fn items<'a, 'b>(value: &'a Value<'b>) -> &'a [Value<'b>] {
    match value {
        Value::Array(array) => &array.elements,
        Value::NullKeyword(_) => &[],
        other => std::slice::from_ref(other),
    }
}
