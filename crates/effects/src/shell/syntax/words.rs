//! Reads a word into its quoted, unquoted and computed pieces.

use super::{
    Piece, Result, Word,
    cursor::{Lexer, is_separator},
};
use crate::pattern::symbolic;

/// What ends the text being read, and which quotes count in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Word,
    DoubleQuoted,
    Heredoc,
    /// An operand inside `${...}`; a pattern to replace also ends at `/`.
    Operand {
        quoted: bool,
        ends_at_slash: bool,
    },
    /// Arithmetic, up to the `close` that matches no `open`.
    Balanced {
        open: u8,
        close: u8,
    },
}

impl Mode {
    fn is_quoted(self) -> bool {
        matches!(self, Self::DoubleQuoted | Self::Heredoc | Self::Operand { quoted: true, .. })
    }
}

pub(super) fn push_text(pieces: &mut Vec<Piece>, text: &str, quoted: bool) {
    match (pieces.last_mut(), quoted) {
        (Some(Piece::Quoted(last)), true) | (Some(Piece::Bare(last)), false) => last.push_str(text),
        (_, true) => pieces.push(Piece::Quoted(text.to_owned())),
        (_, false) => pieces.push(Piece::Bare(text.to_owned())),
    }
}

fn is_special(byte: u8) -> bool {
    is_separator(byte) || matches!(byte, b'\\' | b'\'' | b'"' | b'$' | b'`')
}

impl Lexer<'_> {
    pub(super) fn word(&mut self) -> Result<Word> {
        Some(self.optional_word()?)
            .filter(|word| !word.pieces.is_empty())
            .ok_or("a word is missing")
    }

    pub(super) fn optional_word(&mut self) -> Result<Word> {
        self.word_in(Mode::Word)
    }

    pub(super) fn heredoc_word(&mut self) -> Result<Word> {
        self.word_in(Mode::Heredoc)
    }

    pub(super) fn word_in(&mut self, mode: Mode) -> Result<Word> {
        let mut pieces = Vec::with_capacity(1);
        self.pieces(mode, &mut pieces)?;
        Ok(Word { pieces, is_assignment: false, end: self.span_from(self.at).end })
    }

    pub(super) fn is_process_substitution(&self) -> bool {
        matches!(self.rest().as_bytes(), [b'<' | b'>', b'(', ..])
    }

    /// Reads up to, and not including, what ends `mode`.
    pub(super) fn pieces(&mut self, mode: Mode, pieces: &mut Vec<Piece>) -> Result<()> {
        let quoted = mode.is_quoted();
        let mut depth = 0_usize;
        loop {
            let Some(byte) = self.peek() else {
                return if matches!(mode, Mode::Word | Mode::Heredoc) {
                    Ok(())
                } else {
                    Err("a quote or bracket is not closed")
                };
            };
            match (byte, mode) {
                (b'<' | b'>', Mode::Word | Mode::Operand { quoted: false, .. })
                    if self.is_process_substitution() =>
                {
                    self.at += 2;
                    pieces.push(Piece::Process(self.nested(|lexer| lexer.script(true))?));
                }
                (b'(', Mode::Word) if matches!(pieces.last(), Some(Piece::Bare(text)) if text.ends_with(['@', '!', '?', '+', '*'])) => {
                    self.extended_glob(pieces)?
                }
                (_, Mode::Word) if is_separator(byte) => return Ok(()),
                (b'"', Mode::DoubleQuoted)
                | (b'}', Mode::Operand { .. })
                | (b'/', Mode::Operand { ends_at_slash: true, .. }) => return Ok(()),
                (_, Mode::Balanced { close, .. }) if byte == close && depth == 0 => return Ok(()),
                (b'\\', _) => self.escape(mode, pieces),
                (b'$', _) => self.dollar(mode, quoted, pieces)?,
                (b'`', _) => pieces.push(self.backquoted(mode, quoted)?),
                (b'"', _) if mode != Mode::Heredoc => self.double_quoted(pieces)?,
                (b'\'', _) if !matches!(mode, Mode::DoubleQuoted | Mode::Heredoc) => {
                    self.single_quoted(mode, pieces)?
                }
                _ => {
                    if let Mode::Balanced { open, close } = mode {
                        depth = (depth + usize::from(byte == open))
                            .saturating_sub(usize::from(byte == close));
                    }
                    let rest = self.rest();
                    let ends = |byte: &u8| match mode {
                        Mode::Word => is_special(*byte),
                        Mode::DoubleQuoted | Mode::Heredoc => {
                            matches!(byte, b'\\' | b'"' | b'$' | b'`')
                        }
                        _ => is_special(*byte) || b"}/[]".contains(byte),
                    };
                    let length = 1 + rest.bytes().skip(1).take_while(|byte| !ends(byte)).count();
                    push_text(pieces, &rest[..length], quoted);
                    self.at += length;
                }
            }
        }
    }

    pub(super) fn double_quoted(&mut self, pieces: &mut Vec<Piece>) -> Result<()> {
        self.at += 1;
        if self.peek() == Some(b'"') {
            push_text(pieces, "", true);
        }
        self.nested(|lexer| lexer.pieces(Mode::DoubleQuoted, pieces))?;
        self.at += 1;
        Ok(())
    }

    fn single_quoted(&mut self, mode: Mode, pieces: &mut Vec<Piece>) -> Result<()> {
        let (text, _) = self.rest()[1..].split_once('\'').ok_or("a quote is not closed")?;
        // In arithmetic and in a quoted `${...}`, these quotes do not stop expansion in every shell.
        if !matches!(mode, Mode::Word | Mode::Operand { quoted: false, .. })
            && text.contains(['$', '`', '}', '"'])
        {
            return Err("shells differ on the quotes inside one of its expansions");
        }
        let whole = &self.rest()[..text.len() + 2];
        push_text(pieces, if mode.is_quoted() { whole } else { text }, true);
        self.at += whole.len();
        Ok(())
    }

    fn escape(&mut self, mode: Mode, pieces: &mut Vec<Piece>) {
        self.at += 1;
        let escapable = match mode {
            Mode::Heredoc => "$`\\",
            Mode::DoubleQuoted => "$`\\\"",
            _ => "$`\\\"}/",
        };
        match self.next_char() {
            Some('\n') => {}
            None => push_text(pieces, "\\", true),
            Some(c) => {
                if mode.is_quoted() && !escapable.contains(c) {
                    push_text(pieces, "\\", true);
                }
                push_text(pieces, c.encode_utf8(&mut [0; 4]), true);
            }
        }
    }

    /// Reads the parentheses of `@(a|b)` and its like, as a wildcard that matches anything.
    fn extended_glob(&mut self, pieces: &mut [Piece]) -> Result<()> {
        let inner = self.rest()[1..].split_once(')').map(|(inner, _)| inner);
        // zsh runs code in a glob's parentheses, and `name@()` starts a function.
        let inner = inner.filter(|inner| {
            !inner.is_empty() && !inner.contains(|c| "(\\'\"$`:+<>;&\n/".contains(c))
        });
        let inner = inner.ok_or("one of its globs is not understood")?;
        self.at += inner.len() + 2;
        if let Some(Piece::Bare(text)) = pieces.last_mut() {
            text.pop();
            text.push(if inner.contains('.') || inner.contains('D') {
                symbolic::DOT_STAR
            } else {
                symbolic::STAR
            });
        }
        Ok(())
    }

    fn backquoted(&mut self, mode: Mode, quoted: bool) -> Result<Piece> {
        self.at += 1;
        let start = self.at;
        let mut text = String::new();
        loop {
            match self.next_char().ok_or("a backquote is not closed")? {
                '`' => break,
                '\\' => match self.next_char().ok_or("a backquote is not closed")? {
                    c @ ('$' | '`' | '\\') => text.push(c),
                    '"' if mode == Mode::DoubleQuoted => text.push('"'),
                    '\n' => {}
                    c => text.extend(['\\', c]),
                },
                c => text.push(c),
            }
        }
        let script = self.reread(&text, start..self.at - 1, |lexer| lexer.script(false))?;
        Ok(Piece::Command { script, quoted })
    }

    /// Reads `$'...'` from its first quote.
    pub(super) fn ansi_c(&mut self) -> Result<String> {
        let rest = &self.rest()[1..];
        let mut escaped = false;
        let closes = |byte: u8| {
            let closes = byte == b'\'' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let end = rest.bytes().position(closes).ok_or("a quote is not closed")?;
        self.at += end + 2;
        self.needs_bash |= rest[..end].contains("\\'");
        Ok(decode_escapes(&rest[..end]))
    }
}

fn decode_escapes(mut text: &str) -> String {
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let mut chars = escape.chars();
        let Some(letter) = chars.next() else { break };
        let (radix, most, digits) = match letter {
            '0'..='7' => (8, 3, escape),
            'x' => (16, 2, chars.as_str()),
            'u' => (16, 4, chars.as_str()),
            'U' => (16, 8, chars.as_str()),
            _ => (10, 0, chars.as_str()),
        };
        let (digits, after) =
            digits.split_at(digits.chars().take(most).take_while(|c| c.is_digit(radix)).count());
        text = after;
        match (letter, u32::from_str_radix(digits, radix)) {
            ('u' | 'U', Ok(code)) => bytes.extend(
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes(),
            ),
            (_, Ok(code)) => bytes.push(code as u8),
            ('c', _) if text.starts_with(|c: char| c.is_ascii()) => {
                bytes.push(text.as_bytes()[0] & 0x1f);
                text = &text[1..];
            }
            _ => match "abeEfnrtv\\'\"?".find(letter) {
                Some(at) => bytes.push(b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\'\"?"[at]),
                None => bytes.extend(format!("\\{letter}").bytes()),
            },
        }
    }
    bytes.extend_from_slice(text.as_bytes());
    // bash ends the string at a NUL.
    let end = bytes.iter().position(|byte| *byte == 0).unwrap_or(bytes.len());
    symbolic::clean(&String::from_utf8_lossy(&bytes[..end])).into_owned()
}
