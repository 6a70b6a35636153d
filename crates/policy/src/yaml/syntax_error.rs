//! The parser's errors, reworded for the mistakes that people make in profiles.

use granit_parser::{ErrorKind, ScanError};

use super::load::MAX_DEPTH;
use crate::{Diagnostic, Span};

const ODD_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'];

pub(super) fn explain(error: &ScanError, text: &str, at: Span) -> Diagnostic {
    let (before, after) = text.split_at_checked(at.start as usize).unwrap_or((text, ""));
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let indentation = &line[..line.len() - line.trim_start().len()];
    let is_json = is_json(text);
    let at = Span { end: at.start + after.chars().next().map_or(0, |c| c.len_utf8() as u32), ..at };
    let invalid = |message: &str, help: &str| {
        Diagnostic::invalid(at, message).with_value(line.trim()).with_help(help.to_owned())
    };

    let blames_tab = matches!(
        error.kind(),
        ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar
            | ErrorKind::TabAtBlockScalarStart
    );
    if blames_tab || (indentation.contains('\t') && !is_json) {
        return tab(text, at);
    }
    if indentation.contains(ODD_SPACES) {
        return invalid("a non-breaking space is used as indentation", "indent with plain spaces");
    }
    // The parser may notice only on the next line.
    let line_before = before[..line_start].lines().next_back().unwrap_or_default();
    let near = |found: fn(&str) -> bool| found(line) || found(line_before);
    if near(|line| line.split(':').skip(1).any(|after| after.starts_with(ODD_SPACES))) {
        return invalid(
            "a non-breaking space follows a colon here or just above",
            "use a plain space",
        );
    }
    let help = match error.kind() {
        _ if line.starts_with("```") => "remove the Markdown fence around the profile",
        _ if near(|line| line.trim_start().starts_with("//")) => "a comment starts with `#`",
        ErrorKind::RecursionLimitExceeded => return too_deep(at),
        ErrorKind::MissingAnchorOrAliasName if after.starts_with('*') => return bare_star(at, "*"),
        _ if after.starts_with('!') => return bare_bang(at, after),
        _ if is_json && (line.contains("//") || line.contains("/*")) => {
            "JSON has no comments; remove it, or write the profile as YAML"
        }
        ErrorKind::UnknownQuotedScalarEscape
        | ErrorKind::InvalidQuotedScalarHexEscape
        | ErrorKind::InvalidUnicodeEscape => {
            "in double quotes a backslash starts an escape; double it, or use single quotes"
        }
        ErrorKind::UnclosedQuotedScalar => "close the quote",
        ErrorKind::UnclosedFlowCollection { .. } => "close the bracket",
        ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
            "check the indentation, and put a value that contains `: ` in quotes"
        }
        ErrorKind::UnexpectedCharacter { .. } => "put the value in quotes",
        ErrorKind::InvalidTrailingSingleQuotedScalar
        | ErrorKind::InvalidTrailingDoubleQuotedScalar
            if !is_json =>
        {
            "look for a missing quote or comma earlier on this line, or put the whole value in quotes"
        }
        _ if is_json => "look for a missing comma, quote or bracket",
        _ => "check the indentation, and put a value with special characters in quotes",
    };
    let format = if is_json { "JSON" } else { "YAML" };
    invalid(&format!("this is not valid {format}: {}", error.info()), help)
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
}

/// `at` is the quote or bracket that has no end.
pub(super) fn left_open(text: &str, at: Span) -> Diagnostic {
    let rest = text.get(at.start as usize..).unwrap_or_default();
    let what = if rest.starts_with(['[', '{']) { "bracket" } else { "quote" };
    let format = if is_json(text) { "JSON" } else { "YAML" };
    Diagnostic::invalid(at, format!("this is not valid {format}: unclosed {what}"))
        .with_value(rest.lines().next().unwrap_or_default().trim_end())
        .with_help(format!("close the {what}"))
}

/// `at` is the start of a key that has no colon.
pub(super) fn missing_colon(text: &str, at: Span) -> Diagnostic {
    let line =
        text.get(at.start as usize..).and_then(|rest| rest.lines().next()).unwrap_or_default();
    let key = line.split(' ').next().unwrap_or_default();
    Diagnostic::invalid(at, format!("this is not valid YAML: `{key}` has no colon after it"))
        .with_value(line.trim_end())
        .with_help(format!("write `{key}:`"))
}

/// The parser may blame the scalar before the tab, so this looks for the line that has it.
fn tab(text: &str, blamed: Span) -> Diagnostic {
    let mut start = 0;
    let mut at = blamed;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let spaces = line.len() - line.trim_start_matches(' ').len();
        if number >= blamed.line && line[spaces..].starts_with('\t') && !line.trim().is_empty() {
            let offset = (start + spaces) as u32;
            at = Span { start: offset, end: offset + 1, line: number, column: spaces as u32 + 1 };
            break;
        }
        start += line.len();
    }
    Diagnostic::invalid(at, "a tab is used as indentation")
        .with_value("\t")
        .with_help("YAML indents with spaces only".to_owned())
}

pub(super) fn too_deep(at: Span) -> Diagnostic {
    Diagnostic::invalid(at, format!("values are nested more than {MAX_DEPTH} deep, the limit"))
}

pub(super) fn bare_star(at: Span, word: &str) -> Diagnostic {
    Diagnostic::invalid(at, "an unquoted `*` starts a YAML alias, and there is no such anchor")
        .with_value(word)
        .with_help(format!("put a glob in quotes: \"{}\"", unquoted(word)))
}

/// `rest` is the text from the `!` on.
pub(super) fn bare_bang(at: Span, rest: &str) -> Diagnostic {
    let word = rest.split(['\n', '\r', ',', ']', '}']).next().unwrap_or_default().trim_end();
    Diagnostic::invalid(at, "an unquoted `!` starts a YAML tag, which profiles do not use")
        .with_value(word)
        .with_help(format!("put an exclusion in quotes: \"{}\"", unquoted(word)))
}

/// Only its opening quote may be missing.
fn unquoted(word: &str) -> String {
    crate::diagnostic::shorten(word.trim_end_matches(['"', '\'']))
}
