//! Makes text from a transcript fit to print.

use policy::{Event, detect::mask_secrets};

const MOST_BYTES: usize = 1000;

/// `text` with its secrets masked, and then as [`plain`] gives it.
pub(crate) fn shown(text: &str) -> String {
    plain(&mask_secrets(text))
}

/// The start of `text` on one line, with nothing that a terminal would obey.
pub(crate) fn plain(text: &str) -> String {
    let end = text.floor_char_boundary(MOST_BYTES);
    let mut line = String::with_capacity(end);
    for c in text[..end].chars() {
        if is_unprintable(c) { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line.extend((end < text.len()).then_some('…'));
    line
}

/// A control character, or one that breaks or reorders a line.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `path`, from `~` if it is in `home`.
pub(crate) fn from_home(path: &str, home: Option<&str>) -> String {
    match home.and_then(|home| effects::place::below(path, home, false)) {
        Some(rest) => {
            format!("~/{}", rest.trim_start_matches('/')).trim_end_matches('/').to_owned()
        }
        None => path.to_owned(),
    }
}

/// `path`, from the event's project or else its home, if it is in there.
pub(crate) fn from_project(path: &str, event: &Event) -> String {
    let inside = event.project().and_then(|project| effects::place::below(path, project, false));
    match inside.map(|rest| rest.trim_start_matches('/')).filter(|rest| !rest.is_empty()) {
        Some(rest) => rest.to_owned(),
        None => from_home(path, event.home.as_deref()),
    }
}
