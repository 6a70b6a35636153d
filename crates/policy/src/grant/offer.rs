//! Proposes grants for the effects that made a call ask.

use effects::{
    Access, Body, Class, Classes, Effect, PathUse, Targets,
    command::Command,
    pattern::{escape, symbolic},
    place::Place,
    programs::{ArgKind, Prefix},
    select::escape_word,
};

use super::{
    GrantTarget, classes, limits,
    parts::{Parts, Word, WordKind},
    spell,
};
use crate::Event;

/// The narrowest useful grant for each of `effects`, which are `event`'s, without repeats.
///
/// Every offer covers the effect that it came from. An effect that no grant can cover, such as a
/// computed program or a line that does not parse, gets none.
pub fn offers<'e>(
    event: &Event,
    effects: impl IntoIterator<Item = &'e Effect>,
) -> Vec<GrantTarget> {
    let mut offered: Vec<(GrantTarget, super::CompiledGrant)> = Vec::new();
    let effects: Vec<_> = effects.into_iter().collect();
    for &effect in &effects {
        if offered.iter().any(|(_, grant)| grant.covers(event, effect)) {
            continue;
        }
        let compiled = propose(event, effect, &effects)
            .and_then(|target| Some((target.compile().ok()?, target)));
        if let Some((grant, target)) = compiled.filter(|(grant, _)| grant.covers(event, effect)) {
            offered.push((target, grant));
        }
    }
    offered.into_iter().map(|(target, _)| target).collect()
}

fn propose(event: &Event, effect: &Effect, all: &[&Effect]) -> Option<GrantTarget> {
    let does = classes::offered(&effect.classes);
    Some(match &effect.body {
        Body::Command(command) => {
            let target = lands_on(event, command)?;
            let command = command_words(command, &effect.classes, first_word_varies(effect, all))?;
            GrantTarget::Command { command, narrow: true, does, target }
        }
        Body::Path(used) => GrantTarget::Path { path: path_glob(used)?, access: used.access },
        Body::Host(host) => GrantTarget::Host { host: host.name.clone() },
        Body::Event { name, is_tool: true } => GrantTarget::Tool {
            tool: escape(name),
            within: Some(limits::of(&event.arguments)),
            does,
        },
        Body::Event { .. } | Body::Unknown(_) => return None,
    })
}

/// What keeps an offer to where `command` lands; none if the hook could not tell where that is.
fn lands_on(event: &Event, command: &Command) -> Option<Targets> {
    let globs = command.landing.globs().into_iter();
    if event.machine.is_some() {
        return globs.map(|(key, globs)| Some((key, globs?))).collect();
    }
    // Without facts, the same words land on the same names.
    let is_spelt = |name: &str| {
        command.args.iter().any(|arg| escape(&arg.text).rsplit([':', '=']).next() == Some(name))
    };
    let known = globs.filter_map(|(key, globs)| Some((key, globs?)));
    Some(known.filter(|(_, globs)| !globs.iter().all(|glob| is_spelt(glob))).collect())
}

/// Whether the same part of the line runs the program with another first word too, as a loop does.
fn first_word_varies(effect: &Effect, all: &[&Effect]) -> bool {
    let mut same_part = all.iter().filter(|other| other.span() == effect.span());
    same_part.any(|other| match (&effect.body, &other.body) {
        (Body::Command(own), Body::Command(other)) => {
            own.name() == other.name() && own.args.first() != other.args.first()
        }
        _ => false,
    })
}

/// The program and the words that say what it is to do and where, less those that may vary.
fn command_words(command: &Command, classes: &Classes, first_word_varies: bool) -> Option<String> {
    let program = match (command.trusted_name(), &command.location) {
        (Some(name), _) => name.to_owned(),
        (None, place) => spelt(place.as_ref()?.real(), place.as_ref()?)?,
    };
    let parts = Parts::of(command);
    let words = parts.words.iter();
    let sent_from = parts.sent_from().filter(|_| classes.possible() == Class::Reads.into());
    let length = match parts.prefix {
        _ if parts.is_whole() => words.len(),
        Prefix::Whole => words.len(),
        Prefix::Words(length) => length,
        Prefix::ThroughOperand(from) => {
            let mut kinds = words.clone().skip(from).map(|word| word.arg.kind);
            let operand =
                kinds.position(|kind| matches!(kind, ArgKind::Operand | ArgKind::Literal));
            operand.map_or(words.len(), |at| from + at + 1)
        }
        Prefix::Unknown if first_word_varies => 0,
        // Of an unknown program, a first word such as `deploy` is likely a subcommand.
        Prefix::Unknown => words.clone().take(1).filter(|word| is_plain_word(&word.text)).count(),
    };
    // What no table describes is granted by name.
    let is_unlisted = |word: &Word<'_>| classes.unlisted().iter().any(|name| word.has(name));
    let through_unlisted = words.clone().rposition(is_unlisted).map_or(0, |at| at + 1);
    let length = sent_from.unwrap_or(length.max(through_unlisted));
    let targets = parts.targets.iter().flat_map(|(name, value)| [*name, *value]);
    if targets.clone().any(symbolic::has_marks) {
        return None;
    }
    let mut globs: Vec<_> =
        [program.as_str()].into_iter().chain(targets).map(escape_word).collect();
    let any_page = parts.only_fetches();
    for word in words.take(length) {
        // Cutting the words short would allow far more than what was asked, such as all of `git`.
        let must_be_known = !parts.is_whole() || word.kind == Some(WordKind::Setting);
        if must_be_known && symbolic::has_marks(&word.text) {
            return None;
        }
        globs.push(spell::glob(word.arg, &word.text, any_page)?);
    }
    Some(globs.join(" "))
}

fn is_plain_word(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
}

/// A write is offered for its file alone, and a read for its directory, unless that holds too much.
fn path_glob(used: &PathUse) -> Option<String> {
    let path = used.place.real();
    let anchors = &used.place.anchors;
    let home = anchors.home.as_ref().map(|home| home.real());
    let is_broad = |directory: &str| {
        let holds = |anchor: &str| effects::place::below(anchor, directory, false).is_some();
        directory.matches('/').count() < 2
            || home.is_some_and(holds)
            || holds(anchors.project.real())
    };
    if let Some(wild) = path.find(symbolic::is_wild) {
        let directory = &path[..path[..wild].rfind('/')?];
        let rest = path[directory.len()..]
            .split(symbolic::is_wild)
            .map(escape)
            .collect::<Vec<_>>()
            .join("*");
        return Some(escape(&spelt(directory, &used.place)?) + &rest);
    }
    let directory = match path.rsplit_once('/') {
        _ if used.runs_in => Some(path),
        // A name without an extension may be a directory, whose parent would be too much.
        Some((parent, name))
            if used.access == Some(Access::Read) && name.contains('.') && !path.contains("/.") =>
        {
            Some(parent)
        }
        _ => None,
    };
    Some(match directory.filter(|directory| !is_broad(directory)) {
        Some(directory) => escape(&spelt(directory, &used.place)?) + "/**",
        None => escape(&spelt(path, &used.place)?),
    })
}

/// `path` as a pattern starts it: absolute, so that a grant never follows an agent to another project.
fn spelt(path: &str, place: &Place) -> Option<String> {
    match path.strip_prefix(symbolic::PROJECT) {
        Some(rest) if place.anchors.project.named.starts_with(symbolic::PROJECT) => {
            Some(format!(".{rest}"))
        }
        _ => (!symbolic::has_marks(path)).then(|| path.to_owned()),
    }
}
