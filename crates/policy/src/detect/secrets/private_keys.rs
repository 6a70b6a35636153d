//! Private keys in PEM, PGP and PuTTY form, whole or cut off. A marker with no key is source code.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    clues::{Clues, Topic},
    encoded::is_base64,
};
use crate::detect::text::{pattern, run_end, run_start};

/// A run of base64 this long is no word.
const BODY: usize = 32;
/// How far from its marker a key's body may start, after any headers.
const HEADERS: usize = 256;

pub(super) fn clues() -> impl Iterator<Item = (Topic, &'static str)> {
    ["PRIVATE KEY", "Private-Lines"].into_iter().map(|it| (Topic::Marker, it))
}

pub(super) fn find(text: &str, clues: &Clues, finds: &mut Vec<Range<usize>>) {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"-----(?:BEGIN|END) [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----|Private-Lines: [0-9]+")
    });
    if clues.on(&[Topic::Marker]).next().is_none() {
        return;
    }
    let mut markers = MARKER.find_iter(text).peekable();
    let mut done = 0;
    while let Some(marker) = markers.next() {
        let is_end = |marker: &regex::Match<'_>| marker.as_str().starts_with("-----END");
        if is_end(&marker) {
            let body = body_length(text[done..marker.start()].split_inclusive('\n').rev());
            if has_body(&text[marker.start() - body..marker.start()]) {
                finds.push(marker.start() - body..marker.end());
            }
        } else {
            let rest = &text[marker.end()..markers.peek().map_or(text.len(), |next| next.start())];
            if starts_a_key(rest) {
                let body = body_length(rest.split_inclusive('\n'));
                let is_whole = !rest[body..].contains('\n');
                let end = match markers.next_if(|next| is_whole && is_end(next)) {
                    Some(end) => end.end(),
                    None => marker.end() + cut_off(&rest[..body]),
                };
                finds.push(marker.start()..end);
                done = end;
                continue;
            }
        }
        done = marker.end();
    }
}

/// `rest` follows a marker.
fn starts_a_key(rest: &str) -> bool {
    let near = &rest[..rest.floor_char_boundary(HEADERS)];
    let is_plain = |byte: u8| is_base64(byte) || byte == b'=' || byte.is_ascii_whitespace();
    let is_only_a_key = near.starts_with(['\r', '\n'])
        && near.bytes().all(is_plain)
        && (1..=2).contains(&near.split_whitespace().count());
    is_only_a_key || has_body(near)
}

pub(super) fn has_body(text: impl AsRef<[u8]>) -> bool {
    let mut runs = text.as_ref().split(|byte| !is_base64(*byte));
    runs.any(|run| run.len() >= BODY && run.iter().any(u8::is_ascii_uppercase))
}

/// How many bytes of `lines` belong to a key. Each may have a line number, quotes or a diff's sign.
/// Headers and the last, short line have no long run, so a few lines without one may stand between.
fn body_length<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    const MOST_SHORT_LINES: usize = 5;
    let (mut length, mut passed, mut short_lines) = (0, 0, 0);
    for line in lines {
        passed += line.len();
        short_lines = if has_body(line) { 0 } else { short_lines + 1 };
        let follows_body = short_lines == 1 && line.split_whitespace().count() <= 3;
        if short_lines == 0 || follows_body || (length <= 2 && short_lines == 2) {
            length = passed;
        } else if short_lines > MOST_SHORT_LINES {
            break;
        }
    }
    length
}

/// The length of `body` up to the end of the key, which has no end marker.
fn cut_off(body: &str) -> usize {
    // Within a line of JSON, the key ends with its string.
    let first_line = run_end(body, 0, |byte| byte != b'\n');
    let string = run_end(body, 0, |byte| byte != b'"' && byte != b'\n');
    if string < first_line && has_body(&body[..string]) {
        return run_start(body, string, |byte| byte == b'\\');
    }
    body.trim_end().len()
}
