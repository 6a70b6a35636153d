//! Values that are given a secret's name: `DB_PASS=…`, `"apiKey": "…"`, `Cookie: …`.

use std::ops::Range;

use super::{
    assignment::{Assignment, place_of_sign},
    clues::{Clues, Topic},
    encoded, names,
    values::{self, Caution},
};
use crate::detect::text::is_among;

/// The keys of a pair such as `{"name": "API_KEY", "value": …}`.
pub(super) const NAME_KEYS: &str = "name key ParameterKey ParameterName OptionName";
pub(super) const VALUE_KEYS: &str = "value ParameterValue";

/// With a secret's stems, these are in all the keys above, and in a manifest's `kind`.
const LABEL_STEMS: &str = "name value kind";

pub(super) fn clues() -> impl Iterator<Item = (Topic, &'static str)> {
    let labels = LABEL_STEMS.split(' ').map(|stem| (Topic::Label, stem));
    names::STEMS.split(' ').map(|stem| (Topic::Name, stem)).chain(labels)
}

/// Says whether the text is a Secret's manifest.
pub(super) fn find(
    text: &str,
    clues: &Clues,
    caution: Caution,
    finds: &mut Vec<Range<usize>>,
) -> bool {
    let (mut named, mut unnamed) = (None::<(Assignment<'_>, &str)>, None::<Assignment<'_>>);
    let whole = |secret| values::completed(text, secret);
    let mut data = Vec::new();
    let mut signs = signs_after_clues(text, clues);
    let mut assignments = signs.iter().filter_map(|at| Assignment::at(text, *at));
    let may_be_manifest =
        assignments.any(|it| it.name == "kind" && &text[it.literal()] == "Secret");
    if may_be_manifest {
        signs = (0..text.len()).filter(|at| is_sign(text, *at)).collect();
    }
    let mut is_secret_manifest = false;
    for at in signs {
        // Within a secret there is nothing more to find.
        if finds.last().is_some_and(|find| find.contains(&at)) {
            continue;
        }
        let Some(assignment) = Assignment::at(text, at) else { continue };
        let name = assignment.name;
        if let Some(kind) = names::kind(name) {
            finds.extend(assignment.secrets(kind, caution).into_iter().map(whole));
        }
        if is_among(name, NAME_KEYS) {
            let given = &text[assignment.literal()];
            if let Some(value) = unnamed.take().filter(|value| value.is_beside(&assignment)) {
                finds.extend(value.secret_named(given, caution).map(whole));
            } else {
                named = Some((assignment, given));
            }
        } else if is_among(name, VALUE_KEYS) {
            match named.take().filter(|(name, _)| name.is_beside(&assignment)) {
                Some((_, given)) => {
                    finds.extend(assignment.secret_named(given, caution).map(whole))
                }
                None => unnamed = Some(assignment),
            }
        } else if name == "kind" {
            is_secret_manifest |= &text[assignment.literal()] == "Secret";
        } else if assignment.has_colon && may_be_manifest {
            data.push(assignment);
        }
    }
    if is_secret_manifest {
        let mut done = 0;
        for secret in manifest_data(text, &data) {
            if secret.start >= done {
                let secret = whole(secret);
                done = secret.end;
                finds.push(secret);
            }
        }
    }
    is_secret_manifest
}

fn is_sign(text: &str, at: usize) -> bool {
    matches!(text.as_bytes().get(at), Some(b':' | b'='))
}

/// The places of the signs whose names may matter, in order.
fn signs_after_clues(text: &str, clues: &Clues) -> Vec<usize> {
    let (mut signs, mut reached) = (Vec::new(), 0);
    for Range { start: at, .. } in clues.on(&[Topic::Name, Topic::Label]) {
        if at >= reached {
            reached = place_of_sign(text, at);
            signs.extend(Some(reached).filter(|at| is_sign(text, *at)));
        }
    }
    signs
}

/// All the data of a Kubernetes Secret is secret, whatever its names.
fn manifest_data<'a>(
    text: &'a str,
    members: &'a [Assignment<'a>],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut plain_indent = None;
    members.iter().filter_map(move |member| {
        plain_indent = plain_indent.filter(|indent| member.indent() > *indent);
        let range = member.literal();
        let value = &text[range.clone()];
        let is_plain = plain_indent.is_some() && values::is_real(value, Caution::SpareCode);
        if member.name == "stringData" {
            plain_indent = Some(member.indent());
        }
        let is_encoded = value.len() >= 8
            && value.len().is_multiple_of(4)
            && value.trim_end_matches('=').bytes().all(encoded::is_base64)
            && encoded::decode(value).is_some_and(|decoded| decoded.is_ascii());
        (is_plain || is_encoded).then_some(range)
    })
}
