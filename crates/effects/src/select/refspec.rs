//! The branches that git's refspecs change, however they are spelt.

use crate::{
    command::Command,
    pattern::{Glob, Token, Wildcard, symbolic::DOT_STAR},
    programs::{Arg, ArgKind, Role},
    target::Spot,
};

/// The short and full names of what `arg` changes: `main` and `refs/heads/main` for `+HEAD:main`.
pub(super) fn changed_names(arg: &Arg) -> Vec<String> {
    let Some(changed) = destination(arg) else { return Vec::new() };
    let changed = changed.replace('*', DOT_STAR.encode_utf8(&mut [0; 4]));
    let below_refs = changed.strip_prefix("refs/").unwrap_or(&changed);
    let (kind, short) = match below_refs.split_once('/') {
        Some((kind @ ("heads" | "tags"), short)) => (kind, short),
        _ if below_refs.len() < changed.len() && !below_refs.starts_with(DOT_STAR) => {
            return vec![changed];
        }
        _ => ("heads", below_refs),
    };
    vec![short.to_owned(), format!("refs/{kind}/{short}")]
}

/// The part of a refspec that says what it changes.
pub(super) fn destination(arg: &Arg) -> Option<&str> {
    let refspec = (arg.role == Some(Role::Refspec)).then(|| arg.text.trim_start_matches('+'))?;
    Some(refspec.rsplit(':').find(|side| !side.is_empty()).unwrap_or_default())
}

/// Whether `command` is a push that leaves it to the repository which branches it changes.
pub(super) fn pushes_unnamed(command: &Command) -> bool {
    let args = &command.args;
    if command.name() != "git"
        || args.iter().find(|arg| !arg.global).is_none_or(|it| it.text != "push")
    {
        return false;
    }
    let has = |flag: &str| {
        args.iter().any(|arg| matches!(arg.kind, ArgKind::Flag { .. }) && arg.option.contains(flag))
    };
    let mut changed = args.iter().filter_map(destination).peekable();
    match changed.peek() {
        None => !has("--tags") || has("--all") || has("--mirror"),
        Some(_) => changed.any(|name| matches!(name, "" | "HEAD" | "@")),
    }
}

/// Whether `glob` may be for a remote or a branch that the push `command` leaves to the repository.
pub(super) fn may_be_unsaid(glob: &Glob, command: &Command) -> bool {
    let may_match = |spot: &Spot| match spot.known_name() {
        Some(name) => glob.is_match(name) || glob.is_match(&format!("refs/heads/{name}")),
        None => *spot != Spot::Nowhere,
    };
    let unsaid = &command.landing.unsaid;
    is_for_a_name(glob) && (unsaid.is_empty() || unsaid.iter().any(may_match))
}

/// Whether `glob` is about the name of a branch or a remote, and not a flag or a refspec's marks.
fn is_for_a_name(glob: &Glob) -> bool {
    glob.alternatives().iter().any(|wildcard| {
        let text = literal_characters(wildcard);
        text.starts_with(char::is_alphanumeric) && !text.contains(':')
    })
}

/// Whether `glob` spells out a refspec's `:`.
pub(super) fn names_both_sides(glob: &Glob) -> bool {
    glob.alternatives().iter().any(|wildcard| literal_characters(wildcard).contains(':'))
}

fn literal_characters(wildcard: &Wildcard) -> String {
    match wildcard {
        Wildcard::Literal(text) => text.to_string(),
        Wildcard::Tokens(tokens) => tokens.iter().filter_map(Token::as_char).collect(),
    }
}
