//! Breaks a tool call into what it does: commands run, paths read or written, hosts contacted.
//!
//! What is known about programs and hosts' tools is in the tables under `data/`.

pub(crate) mod command;
mod effect;
pub(crate) mod host;
mod patch;
pub(crate) mod place;
pub(crate) mod programs;
mod shell;
pub(crate) mod symbolic;
mod table;
mod tools;

use std::collections::BTreeSet;
use std::ops::Deref;

pub use effect::{Access, Effect, EffectKind, EffectSummary};
pub(crate) use effect::{Body, PathUse};
pub(crate) use tools::built_in_mappings;
pub use tools::{Role, ToolMapping};

use crate::{Event, TOOL_CALL, TOOL_RESULT};

/// What a profile says about how calls are read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    /// Mappings on top of the built-in table.
    pub tools: Vec<ToolMapping>,
    /// Globs on the names of environment variables that do not change what a command runs.
    pub harmless_env: Vec<String>,
    /// Whether a computed path is a maybe for every path rule.
    pub strict_paths: bool,
}

/// Everything that one event does. It is empty for a call that does nothing outside its host.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effects {
    list: Vec<Effect>,
    line_key: Option<Vec<String>>,
}

impl Effects {
    /// Where the event holds its shell line, such as `["arguments", "command"]`. Spans are byte
    /// ranges of that string.
    pub fn line_key(&self) -> Option<&[String]> {
        self.line_key.as_deref()
    }

    /// The effects that get the default unless a rule covers them.
    pub fn needing_allow(&self) -> impl Iterator<Item = &Effect> {
        self.list.iter().filter(|effect| effect.needs_allow())
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.list
    }
}

/// The effects of `event`. An event that no table maps is one effect: itself.
pub fn analyse(event: &Event, settings: &Settings) -> Effects {
    let action = event.action();
    let tool = event.tool.as_deref().filter(|_| action == TOOL_CALL || action == TOOL_RESULT);
    tool.and_then(|tool| tools::effects_of(tool, event, settings)).unwrap_or_else(|| {
        let name = tool.unwrap_or(action).to_owned();
        let itself = Effect::new(Body::Event { name, is_tool: tool.is_some() });
        Effects { list: vec![itself], line_key: None }
    })
}

/// The absolute paths whose symbolic links matter to `event`, for filling in [`Event::links`].
///
/// A partly known path gives its known directory. A path that climbs with `..` also gives the
/// directories that it climbs out of, since those decide where it really leads.
pub fn named_paths(event: &Event, settings: &Settings) -> Vec<String> {
    let effects = analyse(event, settings);
    let places = effects.iter().filter_map(|effect| match &effect.body {
        Body::Path(used) => Some(&used.place),
        Body::Command(command) => command.location.as_deref(),
        _ => None,
    });
    let named = places.flat_map(|place| place.left.iter().chain([&place.named]));
    let anchors = [&event.cwd, &event.project, &event.home].into_iter().flatten();
    let known: BTreeSet<&str> =
        named.chain(anchors).filter_map(|path| place::known_part(path)).collect();
    known.into_iter().map(str::to_owned).collect()
}
