//! The files that a Codex patch names.

const HEADERS: [&str; 4] =
    ["*** Update File:", "*** Add File:", "*** Delete File:", "*** Move to:"];

/// Every file that `patch` creates, changes, deletes or moves to.
pub(super) fn files(patch: &str) -> impl Iterator<Item = &str> {
    after(&HEADERS, patch)
}

/// Those of which it does not quote what it takes away.
pub(super) fn replaced_files(patch: &str) -> impl Iterator<Item = &str> {
    after(&HEADERS[1..], patch)
}

fn after<'p>(headers: &'static [&str], patch: &'p str) -> impl Iterator<Item = &'p str> {
    // Codex trims each line before it looks for a header.
    patch
        .lines()
        .filter_map(|line| headers.iter().find_map(|header| line.trim().strip_prefix(header)))
        .map(str::trim)
}
