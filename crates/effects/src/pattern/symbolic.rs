//! Text that is only partly known.
//!
//! What a shell line leaves open is written into the text itself, as characters of Unicode's last
//! private plane. So partly known words can be joined, split and parsed again like any others.
//! [`clean`] keeps those characters out of what an agent sends.

use std::borrow::Cow;

/// A glob's `*`, which skips a leading dot.
pub(crate) const STAR: char = '\u{100000}';
/// A glob's `?`.
pub const ONE: char = '\u{100001}';
/// A `*` that also matches a leading dot.
pub(crate) const DOT_STAR: char = '\u{100002}';
/// A computed number, which is never a flag and never holds a slash.
pub(crate) const NUMBER: char = '\u{100003}';
/// The project, when the event does not say where it is.
pub const PROJECT: char = '\u{100004}';
/// A directory that could be any, such as `~` in an event with no `home`.
pub(crate) const SOMEWHERE: char = '\u{100005}';
/// An unquoted `[`, until the end of its word shows whether it opens a class.
pub(crate) const BRACKET: char = '\u{100006}';
/// Starts a variable's name, among the words that a hole was computed from.
pub(crate) const VARIABLE: char = '\u{100007}';
/// The computed number of a process that the shell started, which is `$!`.
pub(crate) const JOB: char = '\u{100008}';
/// Starts the number of a listing of files, among the words that a hole was computed from.
pub(crate) const LISTING: char = '\u{100009}';
/// Computed text of which nothing is known.
pub(crate) const HOLE: char = '\u{100100}';

/// [`HOLE`] as a word.
pub const UNKNOWN_WORD: &str = "\u{100100}";

/// The last origin that [`hole`] has a character for.
pub(crate) const MAX_ORIGIN: usize = 30_000;

/// The byte with which every mark, and no other character, starts.
const MARK_BYTE: u8 = 0xF4;

/// Computed text. `origin` numbers what computed it; `splits` says that it may be several words.
pub(crate) fn hole(origin: usize, splits: bool) -> char {
    u32::try_from(origin * 2 + usize::from(splits))
        .ok()
        .and_then(|offset| char::from_u32(HOLE as u32 + offset))
        .unwrap_or(HOLE)
}

/// The `origin` that [`hole`] was given.
pub(crate) fn origin(c: char) -> Option<usize> {
    (c as usize).checked_sub(HOLE as usize).map(|offset| offset / 2)
}

/// `text` with each hole marked as one word, or as perhaps several.
pub(crate) fn with_splitting(text: &str, splits: bool) -> Cow<'_, str> {
    if !has_holes(text) {
        return text.into();
    }
    text.chars()
        .map(|c| origin(c).map_or(c, |origin| hole(origin, splits)))
        .collect::<String>()
        .into()
}

/// Whether `c` is one of the marks that symbolic text is written with.
pub fn is_mark(c: char) -> bool {
    c >= STAR
}

pub(crate) fn is_hole(c: char) -> bool {
    c >= HOLE
}

pub(crate) fn is_number(c: char) -> bool {
    matches!(c, NUMBER | JOB)
}

pub(crate) fn is_glob(c: char) -> bool {
    matches!(c, STAR | ONE | DOT_STAR)
}

/// Whether `c` stands for text that the line does not fix.
pub fn is_wild(c: char) -> bool {
    is_mark(c) && c != PROJECT
}

/// Whether `text` has any mark.
pub fn has_marks(text: &str) -> bool {
    !text.is_ascii() && text.as_bytes().contains(&MARK_BYTE)
}

pub(crate) fn has_wild(text: &str) -> bool {
    has_marks(text) && text.contains(is_wild)
}

pub(crate) fn has_globs(text: &str) -> bool {
    has_marks(text) && text.contains(is_glob)
}

/// Whether any part of `text` is computed.
pub fn has_holes(text: &str) -> bool {
    has_marks(text) && text.contains(is_hole)
}

/// Whether the shell may make several words of `text`, with anything in them.
pub fn splits(text: &str) -> bool {
    has_marks(text) && text.chars().any(|c| is_hole(c) && (c as u32 - HOLE as u32) % 2 == 1)
}

/// Replaces characters that would be read as marks, keeping every byte offset.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    if has_marks(text) { text.replace(is_mark, "\u{1FFFD}").into() } else { text.into() }
}

/// `text` for people to read.
pub fn show(text: &str) -> String {
    let shown = |c| match c {
        STAR | DOT_STAR => '*',
        ONE => '?',
        PROJECT => '.',
        SOMEWHERE => '~',
        c if is_mark(c) => '…',
        c => c,
    };
    if has_marks(text) { text.chars().map(shown).collect() } else { text.to_owned() }
}

/// Why `text` is uncertain, if it is.
pub(crate) fn doubt(text: &str) -> Option<&'static str> {
    if !has_wild(text) {
        None
    } else if has_holes(text) || text.contains(is_number) {
        Some("part of it is computed when the line runs")
    } else if text.contains(SOMEWHERE) {
        Some("the call does not say which directory it starts from")
    } else {
        Some("it holds a wildcard, which may match several names")
    }
}
