//! Finds a key whose colon was left out. The parser takes it for a text, and stumbles on a later line.

/// The offset of the key, on the last line of content before that of `error`, or on that line itself.
pub(super) fn missing(text: &str, error: usize) -> Option<usize> {
    let end = error + text.get(error..)?.find('\n').unwrap_or(text.len() - error);
    let mut lines = Line::all_before(text, end);
    let [blamed, previous, earlier] = [(); 3].map(|()| lines.next());
    let blamed = blamed?;
    let on_previous = previous.filter(|line| {
        let is_with_next = line.depth == blamed.depth && !blamed.is_item;
        let heads_next = !line.content.contains(' ') && !line.is_item && line.depth < blamed.depth;
        line.lacks_colon() && (is_with_next || heads_next || line.is_beside(earlier))
    });
    let on_own = Some(blamed).filter(|line| line.lacks_colon() && line.is_beside(previous));
    on_previous.or(on_own).map(|line| line.start + line.depth)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    /// Where its content starts, after any dash.
    depth: usize,
    is_item: bool,
    content: &'a str,
}

impl<'a> Line<'a> {
    /// Those with content, the last first.
    fn all_before(text: &'a str, mut end: usize) -> impl Iterator<Item = Self> {
        let lines = text[..end].rsplit('\n').map(move |line| {
            let start = end - line.len();
            end = start.saturating_sub(1);
            let content = line.trim_start_matches([' ', '-', '\u{feff}']);
            let depth = line.len() - content.len();
            let content = content.split(" #").next().unwrap_or_default().trim_end();
            Self { start, depth, is_item: line[..depth].contains('-'), content }
        });
        lines.filter(|line| !line.content.is_empty() && !line.content.starts_with('#'))
    }

    fn lacks_colon(self) -> bool {
        let key = self.content.split(' ').next().unwrap_or_default();
        key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
            && !self.content[key.len()..].trim_start().starts_with(':')
    }

    /// Whether it stands where the next key after `above` would.
    fn is_beside(self, above: Option<Self>) -> bool {
        let is_key = |line: &Self| line.content.contains(':') && !line.lacks_colon();
        !self.is_item && above.filter(is_key).is_some_and(|above| above.depth == self.depth)
    }
}
