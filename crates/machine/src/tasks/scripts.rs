//! Shell scripts.

use std::path::Path;

use effects::{Start, Step, Task};

use super::{
    MAX_TASK_BYTES, Reading,
    files::{Files, decode, is_for_shell},
};

pub(super) fn read(files: &Files, path: &Path, start: Start) -> Reading {
    // More than is sent, so that a longer one is reported as cut.
    let text = decode(&files.bytes(path, 4 * MAX_TASK_BYTES as u64)?);
    let file = files.shown(path);
    let is_binary = text.lines().next().is_some_and(|line| line.contains('\0'));
    if is_binary || (start == Start::Itself && !is_for_shell(&text)) {
        return Err(format!("{file} is not a shell script"));
    }
    if only_sets_variables(&text) {
        return Err(format!("{file} only sets variables, which may hold secrets"));
    }
    let step = Step { file: Some(file), line: Some(1), ..Step::new(text) };
    Ok(Some(Task { steps: vec![step], unread: None }))
}

/// Whether it is a file of settings by another name than `.env`.
fn only_sets_variables(text: &str) -> bool {
    let is_setting = |line: &str| {
        let Some((name, value)) = line.trim_start_matches("export ").split_once('=') else {
            return false;
        };
        let is_quoted = ['"', '\''].into_iter().any(|quote| {
            value
                .strip_prefix(quote)
                .and_then(|it| it.split_once(quote))
                .is_some_and(|(_, rest)| rest.is_empty() || rest.trim_start().starts_with('#'))
        });
        let word = value.split(" #").next().unwrap_or(value).trim_end();
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && (is_quoted || !word.contains([' ', '\t', ';', '&', '|', '<', '>']))
            && !value.contains("$(")
            && !value.contains('`')
    };
    let mut lines =
        text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#')).peekable();
    lines.peek().is_some() && lines.all(is_setting)
}
