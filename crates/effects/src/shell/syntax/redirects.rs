//! Reads redirects and the bodies of heredocs.

use std::{cell::OnceCell, rc::Rc};

use super::{
    Piece, Redirect, Result, Target, Word,
    cursor::{Lexer, name_length},
};

pub(super) struct PendingHeredoc {
    delimiter: String,
    is_quoted: bool,
    strips_tabs: bool,
    body: Rc<OnceCell<Word>>,
}

const OPERATORS: [&str; 12] =
    ["&>>", "&>", "<<<", "<<-", "<<", "<>", "<&", "<", ">>", ">|", ">&", ">"];

impl Lexer<'_> {
    /// The length of the `2` or `{name}` that may precede a redirect's operator.
    fn descriptor_length(&self) -> usize {
        let rest = self.rest();
        match rest.strip_prefix('{').map(|inner| (inner, name_length(inner))) {
            Some((inner, name)) if name > 0 && inner[name..].starts_with('}') => name + 2,
            _ => rest.bytes().take_while(u8::is_ascii_digit).count(),
        }
    }

    pub(super) fn is_redirect(&self) -> bool {
        match self.rest().as_bytes() {
            [b'&', b'>', ..] => true,
            bytes @ [b'0'..=b'9' | b'{' | b'<' | b'>', ..] => {
                match &bytes[self.descriptor_length()..] {
                    [_, b'(', ..] => false,
                    after => matches!(after, [b'<' | b'>', ..]),
                }
            }
            _ => false,
        }
    }

    pub(super) fn redirect(&mut self) -> Result<Redirect> {
        let start = self.at;
        let descriptor = &self.rest()[..self.descriptor_length()];
        self.at += descriptor.len();
        let operator = OPERATORS
            .into_iter()
            .find(|operator| self.eat(operator))
            .ok_or("a redirect is not valid")?;
        self.skip_blanks();
        let word = self.word()?;
        self.note_word_after(operator);
        let target = match operator {
            "<<" | "<<-" => self.expect_heredoc(&word, operator == "<<-")?,
            "<<<" => Target::HereString(word),
            "<" => Target::Read(word),
            "<>" => Target::ReadWrite(word),
            "<&" | ">&" => Target::Duplicate(word),
            _ => Target::Write(word),
        };
        let is_input = if descriptor.is_empty() {
            operator.starts_with('<')
        } else {
            descriptor.bytes().all(|digit| digit == b'0')
        };
        let is_error = descriptor == "2" && matches!(target, Target::Write(_));
        let appends = operator.ends_with(">>");
        Ok(Redirect { target, is_input, is_error, appends, span: self.span_from(start) })
    }

    /// A POSIX shell reads `a &>file b` as two commands, so a word after one needs bash.
    fn note_word_after(&mut self, operator: &str) {
        let next = self.rest().trim_start_matches([' ', '\t']).bytes().next();
        self.needs_bash |=
            operator.starts_with('&') && next.is_some_and(|byte| !b"\n;&|)#".contains(&byte));
    }

    fn expect_heredoc(&mut self, word: &Word, strips_tabs: bool) -> Result<Target> {
        let text = |piece: &Piece| match piece {
            Piece::Bare(text) | Piece::Quoted(text) if !text.contains('\n') => Ok(text.clone()),
            _ => Err("a heredoc's delimiter is not a plain word"),
        };
        let delimiter = word.pieces.iter().map(text).collect::<Result<String>>()?;
        let body = Rc::new(OnceCell::new());
        self.heredocs.push(PendingHeredoc {
            delimiter,
            is_quoted: word.bare().is_none(),
            strips_tabs,
            body: Rc::clone(&body),
        });
        Ok(Target::Heredoc(body))
    }

    /// Reads the bodies that start at this line. The end of the text also ends one, as in bash.
    pub(super) fn read_heredocs(&mut self, in_substitution: bool) -> Result<()> {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let (start, mut end) = (self.at, self.at);
            let mut body = String::new();
            while self.peek().is_some() {
                let line_start = body.len();
                self.read_line(&heredoc, &mut body);
                let line = &body[line_start..];
                let Some(after) = line.strip_prefix(&heredoc.delimiter).filter(|after| {
                    matches!(*after, "" | "\n") || (in_substitution && after.contains(')'))
                }) else {
                    end = self.at;
                    continue;
                };
                if after.contains(')') {
                    // Shells differ on other text between the delimiter and a `)`.
                    if !after.trim_start().starts_with(')')
                        || !self.text[..self.at].ends_with(after)
                    {
                        return Err("it is not clear where a heredoc ends");
                    }
                    self.at -= after.len();
                }
                body.truncate(line_start);
                break;
            }
            let word = if heredoc.is_quoted {
                Word { pieces: vec![Piece::Quoted(body)], ..Word::default() }
            } else {
                self.reread(&body, start..end, |lexer| lexer.heredoc_word())?
            };
            heredoc.body.get_or_init(|| word);
        }
        Ok(())
    }

    /// Appends a line to `body`, joined to the next where a backslash continues it.
    fn read_line(&mut self, heredoc: &PendingHeredoc, body: &mut String) {
        while heredoc.strips_tabs && self.eat("\t") {}
        loop {
            let line = self.rest().split_inclusive('\n').next().unwrap_or_default();
            self.at += line.len();
            let backslashes = line
                .strip_suffix('\n')
                .map_or(0, |line| line.bytes().rev().take_while(|byte| *byte == b'\\').count());
            if heredoc.is_quoted || backslashes.is_multiple_of(2) {
                return body.push_str(line);
            }
            body.push_str(&line[..line.len() - 2]);
        }
    }
}
