//! VS Code's terminal stays where a `cd` left it, but each payload names the workspace's folder.

use std::path::Path;

use effects::{Effect, EffectSettings};
use policy::{Event, TOOL_RESULT};
use serde_json::{Value, json};

use super::notes::Note;

/// A file that is written after the line, so that the engine says where that would be.
const PROBE: &str = ".countersign-probe";

/// Moves a terminal's `event` to where its earlier lines ended, and notes where one that ran has.
pub(super) fn follow_terminal(event: &mut Event) {
    // A line in the background gets a terminal of its own.
    let is_apart = event.arguments["isBackground"] == true || event.arguments["mode"] == "async";
    if event.tool.as_deref() != Some("run_in_terminal") || is_apart {
        return;
    }
    let note = Note::new(event.session.as_deref(), "terminal", Value::Null);
    if let Some(folder) = note.read().filter(|folder| Path::new(folder).is_dir()) {
        let workspace = event.cwd.replace(folder);
        event.project = event.project.take().or(workspace);
    }
    if event.action() == TOOL_RESULT {
        match last_folder(event) {
            Some(folder) => note.put(&folder),
            None => drop(note.take()),
        }
    }
}

/// The likeliest folder for the line to have ended in: one that it moved to, if that exists.
fn last_folder(ran: &Event) -> Option<String> {
    let line = format!("{{\n{}\n}} && : > {PROBE}", ran.arguments["command"].as_str()?);
    let call = Event {
        cwd: ran.cwd.clone(),
        home: ran.home.clone(),
        ..Event::tool_call("Bash", json!({"command": line}))
    };
    let effects = effects::analyse(&call, &EffectSettings::default());
    let paths = effects.iter().map(Effect::subject);
    let folders = paths.filter_map(|path| {
        Some(Path::new(path.strip_suffix(PROBE)?).components().as_path().to_str()?.to_owned())
    });
    let existing = folders.filter(|folder| Path::new(folder).is_dir());
    existing.max_by_key(|folder| (Some(folder) != ran.cwd.as_ref(), folder.len()))
}
