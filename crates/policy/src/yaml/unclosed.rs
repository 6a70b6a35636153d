//! Finds a quote or bracket that was left open. The parser reads on, and stumbles lines later.

/// The offset of the quote or bracket whose missing end explains an error at `error`. The search
/// begins at `from`, which is in no scalar and no brackets.
pub(super) fn opening(text: &str, from: usize, error: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut brackets = Vec::new();
    let (mut at, mut begins_value) = (from, true);
    while at <= error {
        let Some(&byte) = bytes.get(at) else { break };
        match byte {
            b'"' | b'\'' if begins_value => match closing_quote(bytes, at) {
                Some(end) if !swallows_lines(text, at, end) => at = end,
                _ => return Some(at),
            },
            b'#' if at == 0 || bytes[at - 1].is_ascii_whitespace() => {
                at += text[at..].find('\n').unwrap_or(text.len() - at);
                continue;
            }
            b'[' | b'{' if begins_value && at < error => brackets.push(at),
            b']' | b'}' if at < error => _ = brackets.pop(),
            _ => {}
        }
        begins_value = match byte {
            b' ' | b'\t' | b'\r' => begins_value,
            b',' => !brackets.is_empty(),
            _ => b"\n:-[{".contains(&byte),
        };
        at += 1;
    }
    let bracket = brackets.pop()?;
    let (opener, closer) = if bytes[bracket] == b'[' { ('[', ']') } else { ('{', '}') };
    let lacks_closer = text.matches(opener).count() > text.matches(closer).count();
    (lacks_closer && leaves_its_entry(text, bracket, error)).then_some(bracket)
}

fn closing_quote(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = bytes[start];
    let mut at = start + 1;
    loop {
        match *bytes.get(at)? {
            b'\\' if quote == b'"' => at += 2,
            b'\'' if quote == b'\'' && bytes.get(at + 1) == Some(&b'\'') => at += 2,
            byte if byte == quote => return Some(at),
            _ => at += 1,
        }
    }
}

/// Whether the quote at `end` more likely belongs to a later value than ends one of several lines.
fn swallows_lines(text: &str, start: usize, end: usize) -> bool {
    let after = text[end + 1..].trim_start_matches([' ', '\t']);
    let ends_value = after.is_empty() || after.starts_with(['\r', '\n', ',', ']', '}', '#']);
    text[start..end].contains('\n') && (!ends_value || leaves_its_entry(text, start, end))
}

/// Whether a later line, up to that of `end`, is no deeper than the entry in which `start` stands.
fn leaves_its_entry(text: &str, start: usize, end: usize) -> bool {
    let depth = |line: &str, margin: &[char]| line.len() - line.trim_start_matches(margin).len();
    let own = depth(text[..start].rsplit('\n').next().unwrap_or_default(), &[' ', '\t', '-']);
    let count = text.get(start..end).unwrap_or_default().matches('\n').count();
    text[start..].lines().skip(1).take(count).any(|line| {
        let content = line.trim_start();
        !content.is_empty() && !content.starts_with('#') && depth(line, &[' ', '\t']) <= own
    })
}
