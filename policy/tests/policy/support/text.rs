use countersign_policy::text::{DecodeError, decode};

const TEXT: &str = "default: ask\r\n# café 🔒\r\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_unicode_encoding_gives_the_same_text() {
    for text in [TEXT.to_owned(), format!("\u{feff}{TEXT}")] {
        assert_eq!(decode(text.as_bytes()).as_deref(), Ok(TEXT));
        assert_eq!(decode(&utf16(&text, u16::to_le_bytes)).as_deref(), Ok(TEXT));
        assert_eq!(decode(&utf16(&text, u16::to_be_bytes)).as_deref(), Ok(TEXT));
    }
}

#[test]
fn other_bytes_are_refused_with_their_line() {
    assert_eq!(decode(b"a\nb\ncaf\xe9"), Err(DecodeError::NotUtf8 { line: 3, byte: 0xe9 }));
    assert_eq!(decode(b"\xff\xfea\0\n\0b"), Err(DecodeError::NotUtf16 { line: 2 }));
    assert_eq!(decode(b"\xff\xfea\0\0\xd8a\0"), Err(DecodeError::NotUtf16 { line: 1 }));
    assert_eq!(decode(b"\xff\xfe\0\0a\0\0\0"), Err(DecodeError::Utf32));
}
