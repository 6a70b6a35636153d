//! Finds and reads the files in which programs keep their settings.

use std::{
    env::{self, VarError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::deadline::Failure;

const MAX_FILE_BYTES: u64 = 4 << 20;

/// The hook's own variable, unless it is unset or empty.
pub(super) fn variable(name: &str) -> Result<Option<String>, Failure> {
    match env::var(name) {
        Err(VarError::NotUnicode(_)) => Err(format!("`{name}` is not text")),
        value => Ok(value.ok().filter(|value| !value.is_empty())),
    }
}

/// The place that the line gives, or else the variable `name`, or else `usual` in the home.
pub(super) fn located(
    given: Option<&str>,
    name: &str,
    usual: &str,
    home: Option<&Path>,
) -> Result<PathBuf, Failure> {
    let named = given.map_or_else(|| variable(name), |given| Ok(Some(given.to_owned())))?;
    match named.filter(|named| !named.is_empty()) {
        Some(named) => Ok(named.into()),
        None => Ok(home.ok_or("the home folder is not known")?.join(usual)),
    }
}

/// Its text, or `None` if there is no such file. A failure never quotes it.
pub(super) fn read(path: &Path) -> Result<Option<String>, Failure> {
    let shown = path.display();
    if path.is_relative() {
        return Err(format!("{shown} depends on the folder"));
    }
    let bytes = match path.metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        _ if path == Path::new("/dev/null") => return Ok(None),
        // A pipe would never end.
        Ok(about) if !about.is_file() => return Err(format!("{shown} is not a file")),
        Ok(about) if about.len() > MAX_FILE_BYTES => return Err(format!("{shown} is too large")),
        _ => std::fs::read(path).map_err(|error| format!("{shown} cannot be read: {error}"))?,
    };
    let text = policy::text::decode(&bytes).map_err(|error| format!("in {shown}, {error}"))?;
    Ok(Some(text.into_owned()))
}

/// The section, the key and the value of each line of an INI file.
pub(super) fn settings(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';']));
    let mut section = "";
    lines.filter_map(move |line| {
        if let Some(header) = line.strip_prefix('[') {
            section = header.split(']').next()?.trim();
            return None;
        }
        let (key, value) = line.split_once(['=', ':'])?;
        Some((section, key.trim(), value.trim()))
    })
}
