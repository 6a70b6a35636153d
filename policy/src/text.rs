//! Reads text as people's editors save it.

use std::borrow::Cow;

/// Why some bytes are not text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The bytes are in some other encoding, such as Windows-1252.
    #[error("line {line} is not valid UTF-8 (byte 0x{byte:02X}); save the file as UTF-8")]
    NotUtf8 {
        /// The line of the first bad byte, from 1.
        line: u32,
        /// That byte.
        byte: u8,
    },
    /// The bytes start as UTF-16 and do not go on as such.
    #[error("line {line} is not valid UTF-16; save the file as UTF-8")]
    NotUtf16 {
        /// The line of the first bad unit, from 1.
        line: u32,
    },
    /// The bytes start with UTF-32's byte-order mark.
    #[error("the text is UTF-32; save the file as UTF-8")]
    Utf32,
}

/// Decodes UTF-8 or UTF-16 and drops a byte-order mark. Line endings stay as they are.
///
/// UTF-16 without a mark is known by the zero byte of its first, ASCII, character. Legacy encodings
/// are refused: a guess could change a path in a deny rule.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Err(DecodeError::Utf32),
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        DecodeError::NotUtf8 { line: line_after(good), byte: bad.first().copied().unwrap_or(0) }
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, DecodeError> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    let broken = |text: &str| DecodeError::NotUtf16 { line: line_after(text.as_bytes()) };
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let character = decoded.map_err(|_| broken(&text))?;
        text.push(character);
    }
    if odd_byte.is_empty() { Ok(Cow::Owned(text)) } else { Err(broken(&text)) }
}

fn line_after(bytes: &[u8]) -> u32 {
    let breaks = bytes.iter().filter(|&&byte| byte == b'\n').count();
    u32::try_from(breaks + 1).unwrap_or(u32::MAX)
}
