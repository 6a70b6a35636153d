//! From an event to its effects.

use std::collections::BTreeSet;

use crate::{
    Body, Class, ClassSet, Effect, EffectSettings, Effects, Event, TOOL_CALL, TOOL_RESULT, place,
    tools,
};

/// The effects of `event`. An event that no table maps is one effect: itself.
pub fn analyse(event: &Event, settings: &EffectSettings) -> Effects {
    let action = event.action();
    let tool = event.tool.as_deref().filter(|_| action == TOOL_CALL || action == TOOL_RESULT);
    tool.and_then(|tool| tools::effects_of(tool, event, settings)).unwrap_or_else(|| {
        let name = tool.unwrap_or(action).to_owned();
        let mut itself = Effect::new(Body::Event { name, is_tool: tool.is_some() });
        itself.classes.add(tool.map_or(ClassSet::NONE, |_| Class::Unknown.into()));
        Effects { list: vec![itself], ..Effects::default() }
    })
}

/// The absolute paths whose symbolic links matter to `event`, for filling in [`Event::links`].
///
/// A partly known path gives its known directory. A path that climbs with `..` also gives the
/// directories that it climbs out of, since those decide where it really leads.
pub fn named_paths(event: &Event, effects: &Effects) -> Vec<String> {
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
