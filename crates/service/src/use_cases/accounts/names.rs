//! What people, groups, tokens and devices may be called.

use crate::{Error, Result};

const MAX_LENGTH: usize = 128;
const MAX_GROUPS: usize = 1_000;

/// Only ASCII, so that no name can look like another.
pub(super) fn check_user_name(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "._-@+".contains(c);
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphanumeric());
    if starts_well && name.len() <= MAX_LENGTH && name.chars().all(allowed) {
        return Ok(());
    }
    let detail = format!(
        "A name has up to {MAX_LENGTH} ASCII letters, digits and `. _ - @ +`, and starts with a \
         letter or digit."
    );
    Err(Error::invalid("invalid_name", detail))
}

/// The spelling under which names are compared.
pub(super) fn fold(name: &str) -> String {
    name.trim().to_ascii_lowercase()
}

/// Free text of one line, trimmed. `what` names it in the error.
pub(crate) fn label<'a>(what: &str, text: &'a str) -> Result<&'a str> {
    let text = text.trim();
    if (1..=MAX_LENGTH).contains(&text.chars().count()) && !text.contains(char::is_control) {
        return Ok(text);
    }
    let detail = format!("A {what} name has 1 to {MAX_LENGTH} characters, on one line.");
    Err(Error::invalid("invalid_name", detail))
}

/// Sorted, with no repeats.
pub(super) fn groups<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<Vec<String>> {
    let groups = names.into_iter().map(|name| label("group", name).map(str::to_owned));
    let mut groups = groups.collect::<Result<Vec<_>>>()?;
    groups.sort();
    groups.dedup();
    if groups.len() > MAX_GROUPS {
        let detail = format!("A person can be in at most {MAX_GROUPS} groups.");
        return Err(Error::invalid("too_many_groups", detail));
    }
    Ok(groups)
}
