//! What every detector does with text.

use std::{borrow::Cow, ops::Range};

use regex::Regex;

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests use each")]
pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid built-in pattern")
}

/// `finds` are in order and do not overlap.
pub(super) fn replace<'a>(text: &'a str, finds: &[Range<usize>], with: &str) -> Cow<'a, str> {
    if finds.iter().all(|find| text[find.clone()] == *with) {
        return Cow::Borrowed(text);
    }
    let mut replaced = String::with_capacity(text.len());
    let mut copied = 0;
    for find in finds {
        replaced.push_str(&text[copied..find.start]);
        replaced.push_str(with);
        copied = find.end;
    }
    replaced.push_str(&text[copied..]);
    Cow::Owned(replaced)
}

/// Says whether `text` changed.
pub(super) fn replace_in(text: &mut String, finds: &[Range<usize>], with: &str) -> bool {
    let Cow::Owned(replaced) = replace(text, finds, with) else { return false };
    *text = replaced;
    true
}

/// Where the run of wanted bytes that starts at `start` ends.
pub(super) fn run_end(text: &str, start: usize, is_wanted: impl Fn(u8) -> bool) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|byte| is_wanted(**byte)).count()
}

/// Where the run of wanted bytes that ends at `end` starts.
pub(super) fn run_start(text: &str, end: usize, is_wanted: impl Fn(u8) -> bool) -> usize {
    end - text.as_bytes()[..end].iter().rev().take_while(|byte| is_wanted(**byte)).count()
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Whether `word`, in any letter case, is one of the space-separated `list`.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let mut listed = list.as_bytes().split(|byte| *byte == b' ');
    listed.any(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
}
