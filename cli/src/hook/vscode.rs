//! VS Code's terminal stays where a `cd` left it, but each payload names the workspace's folder.

use std::path::Path;

use effects::{Body, Effect, EffectSettings, Effects};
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
    let line = event.arguments["command"].as_str().filter(|_| event.action() == TOOL_RESULT);
    let Some(line) = line else { return };
    // A `cd` succeeds if its folder exists.
    let mut effects = analyse(&format!("set -e\n{}\n: > {PROBE}", line.replace("&&", ";")), event);
    if !can_enter_all(&effects) {
        effects = analyse(&format!("{{\n{line}\n}} && : > {PROBE}"), event);
    }
    if let Some(folder) = last_folder(&effects, event) {
        note.put(&folder);
    } else if effects.iter().any(|it| it.subject().ends_with(PROBE) && it.doubt().is_some()) {
        // A computed folder is most often the project's.
        note.take();
    }
}

fn analyse(line: &str, ran: &Event) -> Effects {
    let call = Event {
        cwd: ran.cwd.clone(),
        home: ran.home.clone(),
        ..Event::tool_call("Bash", json!({"command": line}))
    };
    effects::analyse(&call, &EffectSettings::default())
}

fn can_enter_all(effects: &Effects) -> bool {
    let is_cd = |effect: &&Effect| matches!(&effect.body, Body::Command(it) if it.name() == "cd");
    let spans: Vec<_> = effects.iter().filter(is_cd).map(Effect::span).collect();
    let paths = effects.iter().filter(|effect| matches!(effect.body, Body::Path(_)));
    paths
        .filter(|path| spans.contains(&path.span()))
        .all(|path| Path::new(&path.subject()).is_dir())
}

/// The likeliest folder for the line to have ended in: one that it moved to, if that exists.
fn last_folder(effects: &Effects, ran: &Event) -> Option<String> {
    let paths = effects.iter().map(Effect::subject);
    let folders = paths.filter_map(|path| {
        Some(Path::new(path.strip_suffix(PROBE)?).components().as_path().to_str()?.to_owned())
    });
    let existing = folders.filter(|folder| Path::new(folder).is_dir());
    existing.max_by_key(|folder| (Some(folder) != ran.cwd.as_ref(), folder.len()))
}
