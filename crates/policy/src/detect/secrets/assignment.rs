//! One `name=value` or `name: value`, and whether its form makes the value a secret or source code.

use std::ops::Range;

use super::{
    headers,
    names::{self, Kind},
    values::{self, Caution},
};
use crate::detect::text::{is_among, is_blank, run_end, run_start};

/// What follows a name and a colon in a declaration.
const TYPES: &str = "boolean number object symbol bigint integer varchar binary SecretStr Optional";
/// How far apart the two halves of such a pair may be.
pub(super) const PAIR_BYTES: usize = 400;

pub(super) struct Assignment<'a> {
    text: &'a str,
    pub(super) name: &'a str,
    /// Where the name starts, with its quote.
    start: usize,
    /// Where the value starts, with its quote.
    value: usize,
    /// An `=` with no space around it, as settings have.
    is_tight: bool,
    pub(super) has_colon: bool,
}

impl<'a> Assignment<'a> {
    /// The assignment whose `:` or `=` is at `sign`.
    pub(super) fn at(text: &'a str, sign: usize) -> Option<Self> {
        let bytes = text.as_bytes();
        let after = match &bytes[sign..] {
            [b'=', b'=' | b'~', ..] | [b':', b':' | b'/', ..] => return None,
            [b'=', b'>', ..] | [b':', b'=', ..] => sign + 2,
            _ => sign + 1,
        };
        let closed = run_start(text, sign, is_blank);
        let end = run_start(text, closed, closes_name);
        let start = run_start(text, end, is_in_name);
        let value = run_end(text, after, is_blank);
        let is_quoted = end < closed && text[..start].ends_with(['"', '\'']);
        // As in `arn:aws:secretsmanager:…:secret:name` and `AWS::IAM::AccessKey`.
        let is_segment = bytes[sign] == b':'
            && text[..start].ends_with(':')
            && (text[..start].ends_with("::") || (value == after && end == sign));
        (start < end && !is_segment).then(|| Self {
            text,
            name: &text[start..end],
            start: start - usize::from(is_quoted),
            value,
            is_tight: bytes[sign] == b'=' && end == sign && value == sign + 1,
            has_colon: bytes[sign] == b':' && after == sign + 1,
        })
    }

    /// The value, without its quotes.
    pub(super) fn literal(&self) -> Range<usize> {
        values::quoted(self.text, self.value).unwrap_or_else(|| {
            let word = &self.text[self.value..values::word_end(self.text, self.value)];
            self.value..self.value + word.trim_end_matches([',', '}']).len()
        })
    }

    /// Whether `later` is in the same object, item or element.
    pub(super) fn is_beside(&self, later: &Self) -> bool {
        let between = self.text.get(self.literal().end..later.start);
        between.is_some_and(|between| {
            between.len() <= PAIR_BYTES
                && !between.contains(['{', '}', '<', '(', ')'])
                && !between.split('\n').skip(1).any(|line| line.trim_start().starts_with("- "))
        })
    }

    /// Its value, where another key gives the name.
    pub(super) fn secret_named(&self, name: &str, caution: Caution) -> Option<Range<usize>> {
        let kind = names::kind(name).filter(|_| !name.contains(' '))?;
        let range = self.literal();
        let value = &self.text[range.clone()];
        let is_secret = if range.start > self.value {
            values::is_secret_literal(name, kind, value, caution)
                || (is_upper_case(name) && values::is_secret_setting(kind, value, caution))
        } else {
            let ends_line = self.ends_line(range.end) && !values::is_expression(value, "");
            ends_line && self.has_colon && values::is_secret_setting(kind, value, caution)
        };
        is_secret.then_some(range)
    }

    /// Its value, or the parts of it, that are secret, given what its name says.
    pub(super) fn secrets(&self, kind: Kind, caution: Caution) -> Vec<Range<usize>> {
        let start = self.value + usize::from(self.text[self.value..].starts_with(['"', '\'']));
        let mut parts: Vec<_> = match kind {
            Kind::Cookie => headers::cookies(self.text, start).collect(),
            Kind::Authorization => headers::credentials(self.text, start).into_iter().collect(),
            _ => Vec::new(),
        };
        if parts.is_empty() {
            return self.secret(kind, caution).into_iter().collect();
        }
        parts.retain(|part| values::is_secret_setting(kind, &self.text[part.clone()], caution));
        parts
    }

    /// The unquoted value of an environment variable, which may have any punctuation in it.
    fn variable(&self, kind: Kind, caution: Caution) -> Option<Range<usize>> {
        let (text, start) = (self.text, self.value);
        let wide = &text[start..values::wide_word_end(text, start)];
        let is_in_file = caution != Caution::HideMoreInLine && self.stands_alone(wide);
        let word = if is_in_file { wide } else { &text[start..values::word_end(text, start)] };
        let value = word.trim_end_matches([';', '&']);
        let value = if is_in_file && !value.ends_with(',') {
            value
        } else {
            value.trim_end_matches([',', ')', '}', ']', ':'])
        };
        let owner = word.split(['.', '(', '[']).next().unwrap_or_default();
        let last = word.trim_end_matches([',', ')']).rsplit('.').next().unwrap_or_default();
        // `Summer.Rain` is as likely a password; source code gives further signs.
        let is_code = values::is_expression(word, &text[start + word.len()..])
            && (is_among(
                owner,
                "os process env settings config self this import str int input getenv",
            ) || owner.contains('_')
                || word.contains("()")
                || word.ends_with(['(', '[', ','])
                || (last.contains('_') && is_upper_case(last)));
        let is_argument =
            word.ends_with([',', ')']) && is_upper_case(value) && names::kind(value).is_some();
        let is_spared = caution == Caution::SpareCode && (is_code || is_argument);
        (!is_spared
            && values::is_real(word.trim_end_matches([',', ')']), caution)
            && values::is_secret_setting(kind, value, caution))
        .then_some(start..start + value.len())
    }

    fn secret(&self, kind: Kind, caution: Caution) -> Option<Range<usize>> {
        let Self { text, name, .. } = *self;
        if let Some(range) = values::quoted(text, self.after_type()) {
            let value = &text[range.clone()];
            // In `"token=" + value + "&"`, the quote ends a string.
            let is_between_strings = value.starts_with([' ', '+', ',', ')', '.']);
            let is_secret = if self.is_setting() {
                values::is_secret_setting(kind, value, caution)
            } else {
                values::is_secret_literal(name, kind, value, caution)
            };
            let is_choice = self.has_colon && text[..self.start].ends_with("? ");
            return (is_secret && !is_between_strings && !is_choice).then_some(range);
        }
        if self.is_tight && is_upper_case(name) {
            return self.variable(kind, caution);
        }
        let word = &text[self.value..values::word_end(text, self.value)];
        // A generated password may have any of these in it; in source code they end a value.
        let closers = [',', ')', '}', ']', ':'];
        let is_whole = self.stands_alone(word);
        let value = match word.split_once(closers) {
            Some((value, _)) if !is_whole && !self.is_setting() => value,
            Some(_) if text[..self.start].ends_with(['?', '&']) => word.split(')').next()?,
            _ => word.trim_end_matches(closers),
        };
        let end = self.value + value.len();
        let is_strong = matches!(kind, Kind::Password | Kind::Key);
        // No language has such a name on the left of an expression: `db.password=`, `X-Api-Key:`.
        let is_member = name.starts_with("this.") || name.starts_with("self.");
        let is_configured = is_strong
            && !is_member
            && if self.has_colon {
                name.contains('-') || (is_upper_case(name) && is_whole && value == word)
            } else {
                self.is_tight && (name.starts_with('-') || (name.contains(['.', '-']) && is_whole))
            };
        let is_hidden_anyway = is_strong && self.is_tight && caution != Caution::SpareCode;
        let is_expression = values::is_expression(word, &text[self.value + word.len()..]);
        let is_plainly_code = word.contains(['(', '[']) || word.contains("env.");
        if (is_expression && (is_plainly_code || !(is_configured || is_hidden_anyway)))
            || word.starts_with(['{', '[', '('])
            || (self.has_colon && text[self.value + word.len()..].starts_with(" = "))
            || text[end..].starts_with('<') && !text[end..].starts_with("</")
            || !values::is_real(value, caution)
        {
            return None;
        }
        let in_list = value.len() < word.len();
        let ends_statement = text[end..].starts_with([';', ')'])
            || word.len() > value.len() + 1
            || (in_list && self.ends_line(end + 1));
        let repeats_name =
            names::kind(value).is_some() && !value.contains(|c: char| c.is_ascii_digit());
        let is_secret = if self.is_setting() {
            !(repeats_name && in_list) && values::is_secret_setting(kind, value, caution)
        } else if is_configured || (is_hidden_anyway && !repeats_name) {
            let is_type = is_among(value, TYPES);
            value.len() >= 4 && !is_type && values::is_secret_setting(kind, value, caution)
        } else if self.is_tight && is_strong && !in_list && !is_member && !repeats_name {
            // An indented `password=hashed` is a call's last argument.
            let is_argument = is_whole && self.indent() > 1 && !values::has_letter_and_digit(value);
            value.len() >= 4 && !is_argument && values::is_secret_setting(kind, value, caution)
        } else {
            // Test runners print `PASS: name`.
            name != "PASS"
                && (values::is_secret_word(name, kind, value, ends_statement)
                    || (is_strong && !repeats_name && self.is_yaml_word(kind, value)))
        };
        is_secret.then_some(self.value..end)
    }

    /// An environment variable, an option, or a parameter of a query or a connection string.
    fn is_setting(&self) -> bool {
        let before = &self.text[..self.start];
        self.is_tight
            && (is_upper_case(self.name)
                || self.name.starts_with('-')
                || before.ends_with(['?', '&'])
                || (before.ends_with(';') && self.name.starts_with(char::is_uppercase)))
    }

    /// A password with no digit or no letter, on a line of its own.
    fn is_yaml_word(&self, kind: Kind, value: &str) -> bool {
        let is_plain =
            |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        let is_word = value.bytes().all(is_plain) && !is_among(value, TYPES);
        let has_signs = value.trim_end_matches('!').contains(['!', '@', '#', '%', '^']);
        (self.has_colon || value.contains('-'))
            && (kind == Kind::Password || value.len() >= 16)
            && value.len() >= 6
            && (is_word || has_signs)
            && self.stands_alone(value)
    }

    /// How many blanks stand before its name.
    pub(super) fn indent(&self) -> usize {
        self.start - run_start(self.text, self.start, |byte| byte == b' ')
    }

    /// Whether it has a line to itself, with `value` as its value. Tools put a line's number, or a
    /// diff's sign, before it.
    fn stands_alone(&self, value: &str) -> bool {
        let start = run_start(self.text, self.start, |byte| b" \t-+>".contains(&byte));
        let before = &self.text[..start];
        let before = before.strip_suffix("export").unwrap_or(before);
        let is_numbered = (start < self.start || before.ends_with([':', '|', '→']))
            && before.trim_end_matches([':', '|', '→']).ends_with(|c: char| c.is_ascii_digit());
        (before.is_empty() || before.ends_with('\n') || is_numbered)
            && self.ends_line(self.value + value.len())
    }

    fn ends_line(&self, at: usize) -> bool {
        let rest = &self.text[run_end(self.text, at, is_blank)..];
        rest.is_empty() || rest.starts_with(['\n', '\r', '#'])
    }

    /// Where the value starts in `API_KEY: &str = "…"`.
    fn after_type(&self) -> usize {
        let is_part = |byte: u8| byte.is_ascii_alphabetic() || b"& ".contains(&byte);
        let end = run_end(self.text, self.value, is_part);
        let is_typed = self.has_colon
            && self.text[self.value..end].to_lowercase().ends_with("str ")
                | self.text[self.value..end].to_lowercase().ends_with("string ");
        if is_typed && self.text[end..].starts_with("= ") { end + 2 } else { self.value }
    }
}

/// Where the sign would be of an assignment whose name has the byte at `within`.
pub(super) fn place_of_sign(text: &str, within: usize) -> usize {
    let closed = run_end(text, run_end(text, within, is_in_name), closes_name);
    run_end(text, closed, is_blank)
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

fn closes_name(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b']')
}

fn is_upper_case(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}
