//! Secrets in base64, as Kubernetes, kubeconfig files and CI variables hold them.

use std::ops::Range;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use crate::detect::text::{is_blank, run_end, run_start};

/// Shorter runs are ordinary words and paths.
const SHORTEST: usize = 24;
/// How much of a run is decoded.
const LONGEST: usize = 8 << 10;
/// Tools wrap base64 at 60 columns or more.
const WRAPPED: usize = 60;

pub(super) fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'+') | (byte == b'/')
}

pub(super) fn find(text: &str, has_secret: impl Fn(&str) -> bool, finds: &mut Vec<Range<usize>>) {
    let mut start = 0;
    while start + SHORTEST <= text.len() {
        // Any run has one of these pieces whole, and the compiler can test a piece at once.
        let (pieces, _) = text.as_bytes()[start..].as_chunks::<{ SHORTEST / 2 }>();
        let is_whole = |piece: &[u8; _]| piece.iter().fold(true, |all, it| all & is_base64(*it));
        let Some(nth) = pieces.iter().position(is_whole) else { return };
        let first = start + nth * (SHORTEST / 2);
        let first_line = run_start(text, first, is_base64)..run_end(text, first, is_base64);
        if first_line.len() < SHORTEST {
            start = first_line.end;
            continue;
        }
        start = first_line.start;
        let end = wrapped_end(text, first_line.clone());
        // Line numbers spoil the whole, and a key's first line says enough.
        let decoded = decode(&text[start..end]).or_else(|| decode(&text[first_line]));
        if decoded.is_some_and(|decoded| has_secret(&decoded)) {
            finds.push(start..run_end(text, end, |byte| byte == b'='));
        }
        start = end + 1;
    }
}

/// Where the run that has `line` as its first line ends.
fn wrapped_end(text: &str, mut line: Range<usize>) -> usize {
    while line.len() >= WRAPPED && text[line.end..].starts_with(['\r', '\n']) {
        let start = run_end(text, line.end, |byte| byte.is_ascii_whitespace());
        let number = run_end(text, start, |byte| byte.is_ascii_digit());
        let numbered = ["\t", "→"].iter().find(|sign| text[number..].starts_with(**sign));
        let start = numbered.map_or(start, |sign| run_end(text, number + sign.len(), is_blank));
        let end = run_end(text, start, is_base64);
        let rest = text[end..].trim_start_matches('=');
        if start == end || !(rest.is_empty() || rest.starts_with(['\r', '\n', '"'])) {
            break;
        }
        line = start..end;
    }
    line.end
}

/// The text that `run` encodes, or its start. None if that is not text.
pub(super) fn decode(run: &str) -> Option<String> {
    let mut digits: Vec<u8> = run.bytes().filter(|byte| is_base64(*byte)).take(LONGEST).collect();
    // The run may have been cut anywhere.
    digits.truncate(digits.len() / 4 * 4);
    let decoded = String::from_utf8(STANDARD_NO_PAD.decode(digits).ok()?).ok()?;
    decoded.chars().all(|c| !c.is_control() || c.is_whitespace()).then_some(decoded)
}
