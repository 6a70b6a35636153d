//! Reads text as people's editors save it.

use std::borrow::Cow;

/// Some bytes are not text in the encoding that they were read in.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not valid {encoding}; save the file as UTF-8")]
#[non_exhaustive]
pub struct DecodeError {
    /// The line of the first bad byte, from 1.
    pub line: usize,
    /// UTF-8, or the encoding that a byte-order mark named.
    pub encoding: &'static str,
}

/// Decodes UTF-8, or UTF-16 that has a byte-order mark, and drops the mark.
///
/// Other encodings are refused: a guess could change a path in a deny rule.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    // No file that is read here has a zero in it, unless it is in a wider encoding.
    let bad = has_errors.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    match memchr::memchr(0, text.as_bytes()).into_iter().chain(bad).min() {
        Some(at) => {
            Err(DecodeError { line: text[..at].split('\n').count(), encoding: encoding.name() })
        }
        None => Ok(text),
    }
}
