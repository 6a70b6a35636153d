//! What parsing JSON would lose in silence, so that a tool could act on something that was not judged.

use policy::Event;
use serde_json::Value;

/// As many digits as a program prints for a 64-bit float.
const FLOAT_DIGITS: usize = 17;

/// Says what `event` has lost of `json`, the valid text that it was read from.
pub(super) fn loss(json: &str, event: &Event) -> Option<String> {
    let (mut depth, mut nested_keys) = (0, 0);
    for token in tokens(json) {
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            ":" => nested_keys += usize::from(depth > 1),
            // Nothing runs after these, and a tool's output may have any number in it.
            _ if event.is_lifecycle() => {}
            number if is_rounded(number) => {
                return Some(
                    "a number has more digits than 64 bits hold; send it as a string".into(),
                );
            }
            _ => {}
        }
    }
    let kept = [&event.arguments, &event.content, &event.context].map(key_count);
    (kept.iter().sum::<usize>() + event.links.len() != nested_keys)
        .then(|| "an object has the same key twice".into())
}

/// The braces, colons and numbers that are outside strings.
fn tokens(json: &str) -> impl Iterator<Item = &str> {
    let mut bytes = json.bytes().enumerate().peekable();
    std::iter::from_fn(move || {
        loop {
            match bytes.next()? {
                (at, b'{' | b'}' | b':') => return json.get(at..=at),
                (start, b'0'..=b'9') => {
                    let is_part = |(_, byte): &(usize, u8)| b"0123456789.eE+-".contains(byte);
                    let rest = std::iter::from_fn(|| bytes.next_if(is_part)).count();
                    let is_negative = json.as_bytes()[..start].ends_with(b"-");
                    return json.get(start - usize::from(is_negative)..=start + rest);
                }
                (_, b'"') => {
                    while bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\'))?.1 == b'\\' {
                        bytes.next();
                    }
                }
                _ => {}
            }
        }
    })
}

fn is_rounded(number: &str) -> bool {
    if number.parse::<i64>().is_ok() || number.parse::<u64>().is_ok() {
        return false;
    }
    if number.contains(['.', 'e', 'E']) {
        let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
        let significant = mantissa.trim_matches(['-', '0', '.']);
        return significant.bytes().filter(u8::is_ascii_digit).count() > FLOAT_DIGITS;
    }
    // JavaScript writes large floats as integers, which is how Rust writes them too.
    !number.parse::<f64>().is_ok_and(|float| float.to_string() == number)
}

fn key_count(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(key_count).sum(),
        Value::Object(members) => members.len() + members.values().map(key_count).sum::<usize>(),
        _ => 0,
    }
}
