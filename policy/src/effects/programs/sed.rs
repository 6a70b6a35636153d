//! Tells sed scripts that only edit their input from those with `e`, `r` or `w`.

use std::str::Chars;

use crate::effects::symbolic;

/// Whether `script` surely opens no file and runs no command.
pub(super) fn only_edits_text(script: &str) -> bool {
    !symbolic::has_holes(script) && commands(&mut script.chars()).is_some()
}

fn commands(chars: &mut Chars) -> Option<()> {
    while let Some(c) = chars.next() {
        match c {
            '/' => delimited(chars, '/', true)?,
            '\\' => {
                let delimiter = chars.next()?;
                delimited(chars, delimiter, true)?;
            }
            's' | 'y' => {
                let delimiter = chars.next()?;
                delimited(chars, delimiter, c == 's')?;
                delimited(chars, delimiter, false)?;
                // The flags are taken here, so that `i` is not read as the command.
                *chars = chars
                    .as_str()
                    .trim_start_matches(|flag: char| {
                        "gpiImM \t".contains(flag) || flag.is_ascii_digit()
                    })
                    .chars();
            }
            'a' | 'i' | 'c' | '#' => drop(chars.find(|&c| c == '\n')),
            ':' | 'b' | 't' | 'T' => {
                *chars = chars
                    .as_str()
                    .trim_start_matches(' ')
                    .trim_start_matches(char::is_alphanumeric)
                    .chars()
            }
            _ if c.is_ascii_digit() || c.is_whitespace() || c == symbolic::NUMBER => {}
            _ if "$,~+!;{}=dDgGhHlnNpPqQxzFIM".contains(c) => {}
            _ => return None,
        }
    }
    Some(())
}

/// Skips to an unescaped `delimiter`. In a regex, one inside brackets does not count.
fn delimited(chars: &mut Chars, delimiter: char, is_regex: bool) -> Option<()> {
    loop {
        match chars.next()? {
            '\\' => drop(chars.next()),
            c if c == delimiter => return Some(()),
            '[' if is_regex => {
                let rest = chars.as_str();
                let rest = rest.strip_prefix('^').unwrap_or(rest);
                let mut rest = rest.strip_prefix(']').unwrap_or(rest);
                while let Some(class) = rest.find('[').filter(|&at| {
                    Some(at) < rest.find(']') && rest[at + 1..].starts_with([':', '.', '='])
                }) {
                    rest = rest[class..]
                        .split_once(":]")
                        .filter(|(name, _)| {
                            name[2.min(name.len())..].bytes().all(|b| b.is_ascii_lowercase())
                        })?
                        .1;
                }
                *chars = rest.split_once(']')?.1.chars();
            }
            _ => {}
        }
    }
}
