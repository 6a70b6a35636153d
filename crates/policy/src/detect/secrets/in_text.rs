//! Runs every way of finding a secret over a text, and over what it encodes.

use std::{ops::Range, sync::LazyLock};

use super::{
    assignment::PAIR_BYTES, assignments, clues::ClueFinder, commands, encoded, escapes::Unescaped,
    formats, private_keys, values::Caution,
};

/// How many layers of escaping or base64 are looked through.
const MOST_LAYERS: usize = 3;
/// No secret and its context are shorter.
const SHORTEST: usize = 7;

/// The secrets' byte ranges, in order and without overlap.
pub(in crate::detect) fn find(text: &str, caution: Caution) -> Vec<Range<usize>> {
    let mut finds = within(text, caution, MOST_LAYERS);
    finds.sort_unstable_by_key(|find| find.start);
    finds.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    finds
}

/// How many bytes after `end` may show whether there is a secret before it, but for a manifest.
pub(in crate::detect) fn reach(text: &str, end: usize) -> usize {
    // Only one line, a key or wrapped base64 goes on for longer than this.
    const STEP: usize = 1 << 10;
    const FARTHEST: usize = 16 << 10;
    let goes_on = |step: &[u8]| !step.contains(&b'\n') || private_keys::has_body(step);
    let steps = text.as_bytes().get(end..).unwrap_or_default().chunks(STEP).take(FARTHEST / STEP);
    (steps.take_while(|step| goes_on(step)).count() + 1) * STEP
}

fn within(text: &str, caution: Caution, layers: usize) -> Vec<Range<usize>> {
    static FINDER: LazyLock<ClueFinder> = LazyLock::new(|| {
        let of_values = private_keys::clues().chain(formats::clues());
        ClueFinder::new(of_values.chain(assignments::clues()).chain(commands::clues()))
    });
    let mut finds = Vec::new();
    if text.len() < SHORTEST {
        return finds;
    }
    let clues = FINDER.find(text);
    private_keys::find(text, &clues, &mut finds);
    formats::find(text, &clues, caution, &mut finds);
    let is_manifest = assignments::find(text, &clues, caution, &mut finds);
    commands::find(text, &clues, caution, &mut finds);
    if let Some(layers) = layers.checked_sub(1) {
        // One level of base64 is what files hold, and the cost of more would multiply.
        encoded::find(text, |decoded| !within(decoded, caution, 0).is_empty(), &mut finds);
        // A key or a manifest reaches any distance from an escape.
        let margin = if is_manifest || !finds.is_empty() { text.len() } else { PAIR_BYTES };
        for unescaped in Unescaped::stretches(text, margin) {
            let inner = within(&unescaped.text, caution, layers);
            finds.extend(inner.into_iter().map(|find| unescaped.source_of(find)));
        }
    }
    finds
}
