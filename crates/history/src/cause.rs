//! Names what made a call ask, broadly enough that calls of one habit share the name.

use effects::{
    Body, Class, Effect, Effects, PathUse,
    command::Command,
    pattern::symbolic,
    programs::{Prefix, prefix_length},
};
use policy::{Access, Asked, Event, Policy};

use crate::shown::{from_project, shown};

/// How many folders of a path are named, below the home or the root.
const FOLDERS: usize = 2;
const MOST_SUBCOMMANDS: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cause {
    pub(crate) what: String,
    pub(crate) rule: Option<String>,
    pub(crate) why: String,
}

/// The different causes among `asked`.
pub(crate) fn causes(
    policy: &Policy,
    event: &Event,
    effects: &Effects,
    asked: &[Asked],
) -> Vec<Cause> {
    let cause = |asked: &Asked| {
        let effect = effect_of(asked, effects);
        // Every rule may apply to what is not understood, so none is the cause.
        let is_understood = effect.is_none_or(|it| !matches!(it.body, Body::Unknown(_)));
        let rule = asked.rule.as_deref().filter(|_| is_understood);
        let tool = || (event.tool.clone().unwrap_or_default(), "No rule covers it.");
        let (what, why) = effect.map_or_else(tool, |it| name(it, event, rule.is_some()));
        let why = match rule {
            Some(_) if asked.why.starts_with("the rule may apply") => "It may apply.".to_owned(),
            Some(rule) => reason_of(policy, rule),
            None => why.to_owned(),
        };
        Cause { what: shown(&what), rule: rule.map(shown), why }
    };
    let mut causes: Vec<_> = asked.iter().map(cause).collect();
    causes.sort_unstable();
    causes.dedup_by(|one, other| one.what == other.what);
    causes
}

/// A verdict only describes the effects that ask, and shortens a long description.
pub(crate) fn effect_of<'e>(asked: &Asked, effects: &'e Effects) -> Option<&'e Effect> {
    let start = asked.effect.split('…').next().unwrap_or_default();
    let span = asked.span.map(|[start, end]| start as usize..end as usize);
    effects.iter().find(|effect| effect.span() == span && effect.describe().starts_with(start))
}

/// The author's words for the rule `name`, if it has any.
pub(crate) fn reason_of(policy: &Policy, name: &str) -> String {
    let rule = policy.rules().find(|(own, _)| *own == name);
    shown(rule.and_then(|(_, rule)| rule.reason.as_deref()).unwrap_or_default())
}

/// What `effect` is, and why the default would apply to it.
fn name(effect: &Effect, event: &Event, has_rule: bool) -> (String, &'static str) {
    let is_unknown = effect.classes.sure().has_any(Class::Unknown);
    match &effect.body {
        Body::Command(command) => {
            let why = match prefix_length(command.name(), std::iter::empty()) {
                Prefix::Unknown if is_unknown => "The program is not known.",
                _ if is_unknown => "What it runs is not known.",
                _ if effect.doubt().is_some() => "The line leaves open what it does.",
                _ => "No rule covers it.",
            };
            (with_subcommands(command), why)
        }
        Body::Path(_) if effect.doubt().is_some() => {
            ("a computed path".to_owned(), "The line leaves open where it is.")
        }
        Body::Path(used) => (place(used, event, has_rule), "No rule covers that place."),
        Body::Host(_) => (effect.describe(), "No rule covers that host."),
        Body::Event { name, .. } => (name.clone(), "No rule covers that tool."),
        Body::Unknown(_) => ("a line that is not understood".to_owned(), "It could do anything."),
    }
}

fn with_subcommands(command: &Command) -> String {
    let words = || command.args.iter().filter(|arg| !arg.global).map(|arg| arg.text.as_str());
    let prefix = |count| prefix_length(command.name(), words().take(count));
    let count = match prefix(usize::MAX) {
        Prefix::Words(count) | Prefix::ThroughOperand(count) => count,
        Prefix::Whole => (0..=MOST_SUBCOMMANDS)
            .find(|count| matches!(prefix(*count), Prefix::Whole))
            .unwrap_or(0),
        Prefix::Unknown => 0,
    };
    let named: Vec<_> = [command.name()].into_iter().chain(words().take(count)).collect();
    symbolic::show(&named.join(" "))
}

/// A rule is about the file itself, and the default about the folder that no rule covers.
fn place(used: &PathUse, event: &Event, has_rule: bool) -> String {
    let path = from_project(&symbolic::show(used.place.real()), event);
    let is_folder = used.runs_in || used.access == Some(Access::List);
    let ends = path.match_indices('/').map(|(at, _)| at).chain(is_folder.then_some(path.len()));
    let end = ends.skip(1).take(FOLDERS).last().filter(|_| !has_rule).unwrap_or(path.len());
    let verb = match used.access.map(Access::broadly) {
        Some(Access::Write) => "write",
        _ => "read",
    };
    format!("{verb} {}", &path[..end])
}
