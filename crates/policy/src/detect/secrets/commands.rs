//! Credentials that are a command's arguments, such as `mysql -p…`, as the program tables know them.
//!
//! The command may stand anywhere: in a script, in quotes or in a log. So this splits words from a
//! program's name onwards, where the shell parser would need a whole, valid line.

use std::{ops::Range, sync::LazyLock};

use effects::{credentials, has_credentials, programs_with_credentials};

use super::{
    clues::{ClueFinder, Clues, Topic},
    names::is_secret_name,
    values::{self, Caution},
};
use crate::detect::text::{is_blank, run_end};

/// How many quoted commands within commands are looked into.
const MOST_NESTED: usize = 3;
/// How many of a command's words may be taken for a program.
const MOST_PROGRAMS: usize = 8;
/// How far back a quote that holds the command is looked for.
const QUOTE_BYTES: usize = 512;

#[derive(Default)]
struct Word {
    /// Without quotes.
    text: String,
    /// Where each of its bytes is in the source.
    offsets: Vec<usize>,
}

pub(super) fn clues() -> impl Iterator<Item = (Topic, &'static str)> {
    programs_with_credentials().map(|name| (Topic::Program, name))
}

pub(super) fn find(text: &str, clues: &Clues, caution: Caution, finds: &mut Vec<Range<usize>>) {
    finds.extend(within(text, clues, caution, MOST_NESTED));
}

/// The credentials in a command that is split already, each with the place of its word.
pub(super) fn in_words(words: &[&str], caution: Caution) -> Vec<(usize, Range<usize>)> {
    let is_program = |at: &usize| has_credentials(words[*at]);
    let programs = (0..words.len()).filter(is_program).take(MOST_PROGRAMS);
    let found = programs.flat_map(|first| {
        let found = credentials(&words[first..], &is_secret_name).into_iter();
        found.map(move |(word, range)| (first + word, range))
    });
    found.filter(|(word, range)| values::is_real(&words[*word][range.clone()], caution)).collect()
}

fn within(text: &str, programs: &Clues, caution: Caution, nesting: usize) -> Vec<Range<usize>> {
    static FINDER: LazyLock<ClueFinder> = LazyLock::new(|| ClueFinder::new(clues()));
    let (mut finds, mut from) = (Vec::new(), 0);
    for program in programs.on(&[Topic::Program]) {
        if program.start < from {
            continue;
        }
        let Some(arguments) = arguments_start(text, program.end) else { continue };
        let (words, end) = split(text, program.start);
        let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
        let mut found = in_words(&texts, caution);
        for (at, word) in texts.iter().enumerate().filter(|_| nesting > 0) {
            let nested = within(word, &FINDER.find(word), caution, nesting - 1);
            found.extend(nested.into_iter().map(|range| (at, range)));
        }
        finds.extend(found.into_iter().map(|(word, range)| {
            let offsets = &words[word].offsets;
            offsets[range.start]..offsets[range.end - 1] + 1
        }));
        from = end.max(arguments);
    }
    finds
}

/// What follows the blank after a program's name, which may end in a version or in `.exe`.
fn arguments_start(text: &str, name_end: usize) -> Option<usize> {
    let end = if text[name_end..].starts_with(".exe") {
        name_end + ".exe".len()
    } else {
        run_end(text, name_end, |byte| byte.is_ascii_digit() || byte == b'.')
    };
    text.as_bytes().get(end).is_some_and(|byte| is_blank(*byte)).then_some(end + 1)
}

/// The words of the command that starts at `start`, and where it ends.
fn split(text: &str, start: usize) -> (Vec<Word>, usize) {
    let line =
        text[text.ceil_char_boundary(start.saturating_sub(QUOTE_BYTES))..start].rsplit('\n').next();
    let is_within = |quote: char| line.is_some_and(|line| line.matches(quote).count() % 2 == 1);
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Word>, None);
    let mut depth = 0_usize;
    let mut chars = text[start..].char_indices().map(|(at, c)| (start + at, c)).peekable();
    let end = loop {
        let Some((mut at, mut c)) = chars.next() else { break text.len() };
        match (c, quote) {
            _ if Some(c) == quote => {
                quote = None;
                continue;
            }
            ('\\', None | Some('"')) => match chars.next() {
                Some((_, '\n')) | None => continue,
                Some((_, '\r')) if chars.next_if(|(_, next)| *next == '\n').is_some() => continue,
                // The command is in a JSON string, and is split again once that is unescaped.
                Some((_, 'n' | 'r' | '"')) if quote.is_none() => break at,
                Some(escaped) => (at, c) = escaped,
            },
            (_, Some(_)) => {}
            ('"' | '\'', None) => {
                // An apostrophe in prose before the command must not end it at its first quote.
                let ends_word = chars.peek().is_none_or(|(_, next)| !next.is_alphanumeric());
                let is_unclosed = !text[at + 1..].contains(c);
                if is_unclosed || (word.is_some() && ends_word && is_within(c)) {
                    break at;
                }
                quote = Some(c);
                word.get_or_insert_default();
                continue;
            }
            ('(', None) => depth += 1,
            (')', None) if depth > 0 => depth -= 1,
            (' ' | '\t' | '|', None) if depth > 0 => {}
            ('&', None) if text[..at].ends_with('>') => {}
            (' ' | '\t' | '>' | '<', None) => {
                words.extend(word.take());
                continue;
            }
            ('\n' | '\r' | ';' | '|' | '&' | '`' | ')', None) => break at,
            _ => {}
        }
        let word = word.get_or_insert_default();
        word.text.push(c);
        word.offsets.extend(at..at + c.len_utf8());
    };
    words.extend(word);
    (words, end)
}
