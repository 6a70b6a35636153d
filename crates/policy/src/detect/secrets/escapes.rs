//! Text as it reads without its escapes, such as JSON within a JSON string, or coloured output.

use std::{ops::Range, sync::LazyLock};

use memchr::{memchr, memchr2, memrchr};
use regex::Regex;

use crate::detect::text::pattern;

const ESC: u8 = 0x1b;

/// A stretch of a text.
pub(super) struct Unescaped {
    pub(super) text: String,
    /// At its start and after each escape: the offset in `text`, and that in the source.
    offsets: Vec<(usize, usize)>,
}

impl Unescaped {
    /// The lines of `source` that have an escape, with those within `margin` bytes of them.
    pub(super) fn stretches(source: &str, margin: usize) -> Vec<Self> {
        static ESCAPE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"\\(?:[\\"'/nrt]|u00[2-7][0-9A-Fa-f])|\x1b\[[0-9;]*[mK]"#));
        let bytes = source.as_bytes();
        if memchr2(b'\\', ESC, bytes).is_none() {
            return Vec::new();
        }
        // Unlike a string's escapes, colour may be in a single word of a whole document.
        let margin = if memchr(ESC, bytes).is_some() { bytes.len() } else { margin };
        let line_start = |at: usize| memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        let line_end = |at: usize| {
            let rest = bytes.get(at..).unwrap_or_default();
            memchr(b'\n', rest).map_or(bytes.len(), |end| at + end + 1)
        };
        let (mut stretches, mut escapes) = (Vec::new(), ESCAPE.find_iter(source).peekable());
        while let Some(first) = escapes.peek() {
            let mut copied = line_start(line_start(first.start()).saturating_sub(margin));
            let mut stretch = Self { text: String::new(), offsets: vec![(0, copied)] };
            let (mut own_end, mut end) = (0, first.end());
            while let Some(escape) = escapes.next_if(|next| next.start() < end + margin) {
                stretch.text.push_str(&source[copied..escape.start()]);
                stretch.text.extend(meaning(escape.as_str()));
                copied = escape.end();
                stretch.offsets.push((stretch.text.len(), copied));
                if own_end < copied {
                    own_end = line_end(copied);
                }
                if end < own_end + margin {
                    end = line_end(own_end + margin);
                }
            }
            stretch.text.push_str(&source[copied..end]);
            stretches.push(stretch);
        }
        stretches
    }

    /// The part of the source that became `range`.
    pub(super) fn source_of(&self, range: Range<usize>) -> Range<usize> {
        let source = |at: usize| {
            let passed = self.offsets.partition_point(|(offset, _)| *offset <= at);
            self.offsets[..passed].last().map_or(at, |(offset, source)| source + at - offset)
        };
        source(range.start)..source(range.end)
    }
}

fn meaning(escape: &str) -> Option<char> {
    match escape.strip_prefix('\\')? {
        "n" => Some('\n'),
        "r" => Some('\r'),
        "t" => Some('\t'),
        other => match other.strip_prefix('u') {
            Some(hex) => u8::from_str_radix(hex, 16).ok().map(char::from),
            None => other.chars().next(),
        },
    }
}
