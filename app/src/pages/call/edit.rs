//! Recognises the calls that change a file, by the shape of their arguments.

use policy::Event;
use serde_json::Value;

/// The names that hosts give to the text that goes and the text that comes.
const REPLACEMENTS: [[&str; 2]; 3] =
    [["old_string", "new_string"], ["oldText", "newText"], ["old_str", "new_str"]];
const PATH_KEYS: [&str; 3] = ["file_path", "path", "notebook_path"];
/// Longer texts are shown as they are, since comparing them is slow and a row a line is large.
const MAX_BYTES: usize = 256 << 10;
const MAX_LINES: usize = 3_000;

pub(super) struct Edit<'a> {
    /// The arguments that this shows in full.
    pub(super) keys: Vec<&'a str>,
    pub(super) change: Change<'a>,
}

pub(super) enum Change<'a> {
    Replace {
        old: &'a str,
        new: &'a str,
    },
    /// The file's whole new text.
    Write(&'a str),
    /// Lines that already start with `+` and `-`.
    Patch(&'a str),
}

pub(super) fn of(event: &Event) -> Vec<Edit<'_>> {
    let arguments = &event.arguments;
    if let Some((keys, change)) = replacement(arguments) {
        return vec![Edit { keys: keys.to_vec(), change }];
    }
    if let Some(edits) = arguments["edits"].as_array() {
        // An item with more in it, such as `replace_all`, leaves the list on show as well.
        let bare = edits.iter().all(|edit| edit.as_object().is_some_and(|it| it.len() == 2));
        let edit = |edit| {
            Some(Edit {
                keys: Vec::from_iter(bare.then_some("edits")),
                change: replacement(edit)?.1,
            })
        };
        return edits.iter().map(edit).collect::<Option<_>>().unwrap_or_default();
    }
    let has_path = PATH_KEYS.iter().any(|key| arguments[key].is_string());
    let whole =
        ["content", "new_source", "command", "patch", "input"].into_iter().find_map(|key| {
            let change = match (key, short_text(&arguments[key])?) {
                ("content" | "new_source", text) if has_path => Change::Write(text),
                (_, text) if event.tool.as_deref() == Some("apply_patch") => Change::Patch(text),
                _ => return None,
            };
            Some(Edit { keys: vec![key], change })
        });
    Vec::from_iter(whole)
}

fn replacement(arguments: &Value) -> Option<([&'static str; 2], Change<'_>)> {
    REPLACEMENTS.into_iter().find_map(|keys| {
        let [old, new] = keys.map(|key| short_text(&arguments[key]));
        Some((keys, Change::Replace { old: old?, new: new? }))
    })
}

fn short_text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| text.len() <= MAX_BYTES && text.lines().count() <= MAX_LINES)
}
