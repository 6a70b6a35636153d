//! Variables, and their expansion.

use effects::COMPUTED;
use policy::detect::is_secret_setting;

use super::{Assignment, Make, Origin, Stopped, Variable, functions::substituted};

const MAX_DEPTH: usize = 48;
/// A longer value is taken as computed.
const MAX_VALUE_BYTES: usize = 256 << 10;

/// Where the first of `wanted` stands in `text`, outside references such as `$(a:b=c)`.
pub(super) fn find_outside(text: &str, wanted: &[u8]) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(byte) = bytes.get(at) {
        match (byte, bytes.get(at + 1)) {
            (b'$', Some(b'(' | b'{')) => at += 1 + closing(&text[at + 1..])?,
            (b'$', Some(b'$')) | (b'\\', Some(b'#' | b':')) => at += 1,
            _ if wanted.contains(byte) => return Some(at),
            _ => {}
        }
        at += 1;
    }
    None
}

/// Where the bracket closes with which `text` starts.
pub(super) fn closing(text: &str) -> Option<usize> {
    let (open, close) = if text.starts_with('(') { (b'(', b')') } else { (b'{', b'}') };
    let mut depth = 0_usize;
    text.bytes().position(|byte| {
        depth = (depth + usize::from(byte == open)).saturating_sub(usize::from(byte == close));
        depth == 0
    })
}

impl Make<'_> {
    pub(super) fn expand(&mut self, mut text: &str) -> Result<String, Stopped> {
        let mut out = String::new();
        while let Some((before, after)) = text.split_once('$') {
            out.push_str(before);
            let (reference, length) = match after.chars().next() {
                Some('(' | '{') => {
                    closing(after).map_or(("", after.len()), |end| (&after[1..end], end + 1))
                }
                other => {
                    (&after[..other.map_or(0, char::len_utf8)], other.map_or(0, char::len_utf8))
                }
            };
            let value = match reference {
                "$" => "$".to_owned(),
                _ => self
                    .deeper(|make| make.reference(reference))?
                    .unwrap_or_else(|| COMPUTED.into()),
            };
            self.spend(value.len() + length)?;
            match out.len() + value.len() > MAX_VALUE_BYTES {
                true => out.push(COMPUTED),
                false => out.push_str(&value),
            }
            text = &after[length..];
        }
        Ok(out + text)
    }

    /// Gives `None` where variables or files refer to one another without end.
    pub(super) fn deeper<T>(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        if self.depth == MAX_DEPTH {
            self.leave_unread("the makefile is nested too deeply");
            self.spend(1 << 20)?;
            return Ok(None);
        }
        self.depth += 1;
        let result = walk(self);
        self.depth -= 1;
        result.map(Some)
    }

    /// The value of what stands between `$(` and `)`.
    fn reference(&mut self, text: &str) -> Result<String, Stopped> {
        if let Some((name, rest)) = text.split_once([' ', '\t', '\n'])
            && let Some(value) = self.function(name, rest.trim_start())?
        {
            return Ok(value);
        }
        let text = self.expand(text)?;
        match text.split_once(':').and_then(|(name, rest)| Some((name, rest.split_once('=')?))) {
            Some((name, (from, to))) if from.contains('%') => {
                Ok(substituted(from, to, &self.value(name)?))
            }
            Some((name, (from, to))) => {
                Ok(substituted(&format!("%{from}"), &format!("%{to}"), &self.value(name)?))
            }
            None => self.value(&text),
        }
    }

    /// The environment's values are not read, since they would be sent.
    pub(super) fn variable(&self, name: &str) -> Option<Variable> {
        let local = self.locals.iter().rev().find(|(own, _)| own == name).map(|it| &it.1);
        local.or_else(|| self.variables.get(name)).cloned().or_else(|| {
            let is_name =
                !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
            let is_inherited =
                is_name && !name.starts_with("MAKE") && std::env::var_os(name).is_some();
            is_inherited.then(|| Variable::plain(&format!("${{{name}}}"), Origin::Environment))
        })
    }

    pub(super) fn value(&mut self, name: &str) -> Result<String, Stopped> {
        let may_be_set = self.has_unread_variables && name.len() > 1;
        match self.variable(name) {
            Some(variable) if variable.is_recursive => self.expand(&variable.value),
            Some(variable) => Ok(variable.value.to_string()),
            None if name.contains(COMPUTED) => Ok(COMPUTED.into()),
            None if may_be_set
                && name
                    .bytes()
                    .all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == b'_') =>
            {
                Ok(format!("${{{name}}}"))
            }
            None => Ok(String::new()),
        }
    }

    /// The variable as it is after `assignment`, if that changes it.
    pub(super) fn assigned(
        &mut self,
        assignment: &Assignment,
    ) -> Result<Option<Variable>, Stopped> {
        let Assignment { name, operator, value, origin, .. } = assignment;
        let old = self.variable(name);
        let new = |value: &str, is_recursive| Variable {
            value: value.into(),
            is_recursive,
            origin: *origin,
        };
        let mut variable = match (*operator, &old) {
            ("?=", Some(_)) => return Ok(None),
            ("=" | "?=", _) | ("+=", None) => new(value, true),
            ("+=", Some(old)) => {
                let more = if old.is_recursive { value.clone() } else { self.expand(value)? };
                self.spend(old.value.len() / 4)?;
                new(format!("{} {more}", old.value).trim_start(), old.is_recursive)
            }
            ("!=", _) => {
                let command = self.expand(value)?;
                new(&self.shell(&command), false)
            }
            _ => new(&self.expand(value)?, false),
        };
        if old.as_ref().is_some_and(|old| old.origin > *origin) {
            return Ok(None);
        }
        if self.doubts > 0 && old.is_none_or(|old| old.value != variable.value) {
            variable = new(&COMPUTED.to_string(), false);
        } else if variable.value.len() < 4096
            && !variable.value.contains('$')
            && is_secret_setting(name, variable.value.trim().trim_matches(['"', '\'']))
        {
            // Without its name beside it, nothing would show it to be a secret.
            variable = new(&format!("${{{name}}}"), false);
        }
        Ok(Some(variable))
    }

    pub(super) fn assign(&mut self, assignment: &Assignment) -> Result<(), Stopped> {
        if assignment.exports {
            self.exported.insert(assignment.name.clone(), true);
        }
        if let Some(variable) = self.assigned(assignment)? {
            self.variables.insert(assignment.name.clone(), variable);
        }
        Ok(())
    }
}
