//! How VS Code reads its tools' paths and filters.

use crate::place::below;

/// Whether it takes `path` for a URI, which may lead to any of its file systems.
pub(super) fn is_uri(path: &str) -> bool {
    let is_scheme = |word: &str| {
        word.len() > 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-._".contains(c))
    };
    path.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme) && scheme != "untitled")
}

/// A search's `filter` from the folder `cwd`; none if it names another of the workspace's folders.
pub(super) fn relative_filter<'f>(filter: &'f str, cwd: &str) -> Option<&'f str> {
    let is_absolute = filter.starts_with(['/', '\\']) || filter.get(1..2) == Some(":");
    let rest = if is_absolute { below(filter, cwd, false)? } else { filter };
    Some(match rest.trim_start_matches("./").trim_matches('/') {
        "." => "",
        rest => rest,
    })
}
