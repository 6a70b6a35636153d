//! The format that the tables under `data/` share: `[names]` headers over `key = value` lines.
//!
//! Splitting a table costs one pass and copies nothing, which suits a hook that lives for a few
//! milliseconds.

/// The sections of `table`: the names in each header, and the text below it.
pub(super) fn sections(
    table: &'static str,
) -> impl Iterator<Item = (impl Iterator<Item = &'static str>, &'static str)> {
    table.split("\n[").skip(1).filter_map(|section| {
        let (names, body) = section.split_once(']')?;
        Some((names.split(',').map(str::trim), body))
    })
}

/// The lines of a section, less comments and blank ones.
pub(super) fn lines(body: &'static str) -> impl Iterator<Item = &'static str> {
    body.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The `key = value` lines of a section. A line of another form is all key.
pub(super) fn entries(body: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(body).map(|line| line.split_once(" = ").unwrap_or((line, "")))
}

/// Matches `name` against a pattern with at most one `*`.
pub(super) fn name_matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.as_bytes(), name.as_bytes());
    let common =
        pattern.iter().zip(name).take_while(|(own, other)| own == other && **own != b'*').count();
    match pattern.get(common) {
        Some(b'*') => name[common..].ends_with(&pattern[common + 1..]),
        Some(_) => false,
        None => common == name.len(),
    }
}
