//! Reads commands, and hands their arrangement to the grammar.

use std::{rc::Rc, sync::Arc};

use brush_parser::{ParserOptions, SourcePosition, SourceSpan, Token};

use super::{
    Leaf, Piece, Result, Script, Simple, Unreadable, Word,
    cursor::{Lexer, is_separator, name_length},
};

const MAX_TOKENS: usize = 20_000;
/// The grammar reads the body of a `case` twice when it fails, so each level doubles the cost.
const MAX_NESTED_CASES: usize = 4;

pub(super) const SYNTAX: Unreadable = "it is not valid shell syntax";

const RESERVED: [&str; 20] = [
    "if", "then", "elif", "else", "fi", "while", "until", "for", "select", "do", "done", "case",
    "esac", "{", "}", "!", "[[", "function", "coproc", "in",
];
const DECLARERS: [&str; 5] = ["declare", "typeset", "local", "export", "readonly"];

/// The tokens of one script.
struct Tokens {
    tokens: Vec<Token>,
    leaves: Vec<Leaf>,
    /// The location of tokens that stand for no leaf.
    nowhere: SourceSpan,
    /// The constructs that are not closed yet, by their first token.
    open: Vec<&'static str>,
    /// A compound command has just ended, so redirects may follow.
    after_compound: bool,
    has_heredoc: bool,
}

fn reserved_word(word: &str) -> Option<&'static str> {
    RESERVED.into_iter().find(|reserved| *reserved == word)
}

fn location(index: usize) -> SourceSpan {
    let position = Arc::new(SourcePosition { index, line: 0, column: 0 });
    SourceSpan { start: Arc::clone(&position), end: position }
}

impl Tokens {
    fn operator(&mut self, text: &str) {
        self.tokens.push(Token::Operator(text.to_owned(), self.nowhere.clone()));
        self.after_compound = false;
    }

    fn reserved(&mut self, text: &str) {
        self.tokens.push(Token::Word(text.to_owned(), self.nowhere.clone()));
        self.after_compound = false;
    }

    /// Adds a token whose location is the number of `leaf`.
    fn leaf(&mut self, text: &str, leaf: Leaf) {
        self.tokens.push(Token::Word(text.to_owned(), location(self.leaves.len())));
        self.leaves.push(leaf);
    }

    /// Adds `leaf` as a simple command. The grammar gets it as a lone redirect, because it would
    /// first try, at some cost, to parse a word as an assignment.
    fn command(&mut self, leaf: Leaf) {
        self.operator(">");
        self.leaf("", leaf);
    }

    /// Adds `leaf` as a compound command.
    fn group(&mut self, leaf: Leaf) {
        self.reserved("{");
        self.command(leaf);
        self.operator(";");
        self.reserved("}");
        self.after_compound = true;
    }

    fn function(&mut self, name: &Word) -> Result<()> {
        self.leaf("", Leaf::FunctionName(name.bare().ok_or(SYNTAX)?.to_owned()));
        self.operator("(");
        self.operator(")");
        Ok(())
    }
}

impl Lexer<'_> {
    /// Reads to the end of the text or, in a `substitution`, past its `)`.
    pub(super) fn script(&mut self, substitution: bool) -> Result<Rc<Script>> {
        let outer_heredocs = std::mem::take(&mut self.heredocs);
        let nowhere = location(usize::MAX);
        let mut out = Tokens {
            tokens: Vec::with_capacity(12),
            leaves: Vec::new(),
            nowhere,
            open: Vec::new(),
            after_compound: false,
            has_heredoc: false,
        };
        loop {
            self.skip_blanks();
            match self.peek() {
                None if substitution => return Err("a `$(` is not closed"),
                None => break self.read_heredocs(false)?,
                Some(b')') if substitution && out.open.is_empty() => break self.at += 1,
                Some(_) if out.tokens.len() > MAX_TOKENS => return Err("it has too many commands"),
                Some(byte) => self.token(byte, &mut out, substitution)?,
            }
        }
        if !self.heredocs.is_empty() || !out.open.is_empty() {
            return Err(SYNTAX);
        }
        self.heredocs = outer_heredocs;
        let program = brush_parser::parse_tokens(&out.tokens, &ParserOptions::default())
            .map_err(|_| SYNTAX)?;
        Ok(Rc::new(Script { program, leaves: out.leaves }))
    }

    fn token(&mut self, byte: u8, out: &mut Tokens, substitution: bool) -> Result<()> {
        out.has_heredoc |= !self.heredocs.is_empty();
        self.may_be_misread |= substitution && out.has_heredoc && byte == b';';
        match byte {
            b'\n' => {
                self.at += 1;
                out.operator("\n");
                self.read_heredocs(substitution)?;
            }
            b';' if self.eat(";;&") || self.eat(";&") => self.next_case(";&", out)?,
            b';' if self.eat(";;") => self.next_case(";;", out)?,
            b';' | b'&' | b'|' if !self.rest().starts_with("&>") => {
                let operator = ["&&", "||", "|&", "|", "&", ";"]
                    .into_iter()
                    .find(|operator| self.eat(operator))
                    .ok_or(SYNTAX)?;
                out.operator(if operator == "|&" { "|" } else { operator });
            }
            b'(' if self.is_arithmetic() => {
                self.needs_bash = true;
                out.group(Leaf::Arithmetic(self.arithmetic()?));
            }
            b'(' => {
                self.at += 1;
                self.open("(", out)?;
                out.operator("(");
                // Without this, the grammar would try to read `( (` as arithmetic.
                out.operator("\n");
            }
            b')' => {
                self.at += 1;
                // Without this, the grammar would read `esac )` as one more pattern.
                out.operator("\n");
                out.operator(")");
                self.close(&["("], out)?;
            }
            _ if out.after_compound && self.is_redirect() => {
                let redirect = self.redirect()?;
                out.command(Leaf::Redirect(redirect));
                out.after_compound = true;
            }
            _ => match reserved_word(self.short_word()) {
                Some(word) => self.reserved(word, out)?,
                None if self.skip_time_before_compound() => {}
                None => self.simple(out)?,
            },
        }
        Ok(())
    }

    fn open(&mut self, opener: &'static str, out: &mut Tokens) -> Result<()> {
        out.open.push(opener);
        if out.open.iter().filter(|open| **open == "case").count() > MAX_NESTED_CASES {
            return Err("it is nested too deeply");
        }
        self.descend()
    }

    fn close(&mut self, openers: &[&str], out: &mut Tokens) -> Result<()> {
        self.ascend();
        out.after_compound = true;
        out.open.pop().filter(|open| openers.contains(open)).map(drop).ok_or(SYNTAX)
    }

    fn reserved(&mut self, word: &'static str, out: &mut Tokens) -> Result<()> {
        let start = self.at;
        self.at += word.len();
        self.skip_blanks();
        match word {
            "if" | "while" | "until" | "{" => {
                self.open(word, out)?;
                out.reserved(word);
            }
            "fi" | "done" | "}" | "esac" => {
                out.reserved(word);
                let openers: &[&str] = match word {
                    "fi" => &["if"],
                    "done" => &["while", "until", "for"],
                    "}" => &["{"],
                    _ => &["case"],
                };
                self.close(openers, out)?;
            }
            "for" | "select" => {
                self.open("for", out)?;
                let head = self.for_head(start)?;
                out.leaf("for", head);
                out.reserved("name");
            }
            "case" => {
                self.open(word, out)?;
                out.reserved(word);
                out.leaf("", Leaf::Words(vec![self.word()?]));
                self.skip_lines()?;
                if !self.eat_word("in") {
                    return Err(SYNTAX);
                }
                out.reserved("in");
                self.case_patterns(out)?;
            }
            "[[" => out.group(Leaf::Words(self.test_words()?)),
            "function" => {
                out.function(&self.word()?)?;
                self.eat_empty_parentheses();
            }
            "coproc" => {
                out.reserved(word);
                let (name, after_name) = self.rest().split_at(name_length(self.rest()));
                if !RESERVED.contains(&name)
                    && after_name.trim_start_matches([' ', '\t']).starts_with(['{', '('])
                    && after_name.starts_with([' ', '\t', '('])
                {
                    self.at += name.len();
                }
            }
            _ => out.reserved(word),
        }
        Ok(())
    }

    /// Before a simple command, `time` is left to be read as a wrapper.
    fn skip_time_before_compound(&mut self) -> bool {
        let start = self.at;
        if !self.rest().starts_with("time") || !self.eat_word("time") {
            return false;
        }
        self.skip_blanks();
        self.eat_word("-p");
        self.skip_blanks();
        let is_compound = self.peek() == Some(b'(') || RESERVED.contains(&self.short_word());
        if !is_compound {
            self.at = start;
        }
        is_compound
    }

    fn for_head(&mut self, start: usize) -> Result<Leaf> {
        if self.rest().starts_with("((") {
            return Ok(Leaf::Arithmetic(self.arithmetic()?));
        }
        let name = self.word()?.bare().ok_or(SYNTAX)?.to_owned();
        self.skip_lines()?;
        let mut words = self.eat_word("in").then(Vec::new);
        while let Some(words) = &mut words {
            self.skip_blanks();
            if matches!(self.peek(), None | Some(b';' | b'\n')) {
                break;
            }
            words.push(self.word()?);
        }
        Ok(Leaf::For { name, words, span: self.span_from(start) })
    }

    fn next_case(&mut self, terminator: &str, out: &mut Tokens) -> Result<()> {
        out.operator(terminator);
        self.case_patterns(out)
    }

    fn case_patterns(&mut self, out: &mut Tokens) -> Result<()> {
        self.skip_lines()?;
        if self.short_word() == "esac" {
            return Ok(());
        }
        self.eat("(");
        let mut patterns = Vec::new();
        loop {
            self.skip_blanks();
            patterns.push(self.word()?);
            self.skip_blanks();
            if self.eat(")") {
                break;
            } else if !self.eat("|") {
                return Err(SYNTAX);
            }
        }
        out.leaf("", Leaf::Words(patterns));
        out.operator(")");
        Ok(())
    }

    /// The words and operators up to `]]`.
    fn test_words(&mut self) -> Result<Vec<Word>> {
        self.needs_bash = true;
        let (mut words, mut parentheses) = (Vec::new(), 0_usize);
        loop {
            match self.peek().ok_or("a `[[` is not closed")? {
                // Whether this starts a comment depends on whether it is in a regex.
                b'#' | b';' => return Err(SYNTAX),
                b'\n' if !self.heredocs.is_empty() => return Err(SYNTAX),
                b'(' => parentheses += 1,
                b')' => parentheses = parentheses.checked_sub(1).ok_or(SYNTAX)?,
                b'\\' if self.eat("\\\n") => continue,
                byte if is_separator(byte) && !self.is_process_substitution() => {}
                _ if parentheses == 0 && self.eat_word("]]") => return Ok(words),
                _ => {
                    words.push(self.word()?);
                    continue;
                }
            }
            let length =
                if self.rest().starts_with("&&") || self.rest().starts_with("||") { 2 } else { 1 };
            let operator = self.rest().get(..length).filter(|it| !it.trim().is_empty());
            let pieces = operator.map(|operator| vec![Piece::Bare(operator.to_owned())]);
            words.extend(pieces.map(|pieces| Word { pieces, ..Word::default() }));
            self.at += length;
        }
    }

    fn eat_empty_parentheses(&mut self) -> bool {
        self.skip_blanks();
        let after = self
            .rest()
            .strip_prefix('(')
            .and_then(|rest| rest.trim_start_matches([' ', '\t']).strip_prefix(')'));
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn simple(&mut self, out: &mut Tokens) -> Result<()> {
        let (start, mut end) = (self.at, self.at);
        let mut simple = Simple::default();
        let mut declares = false;
        while let Some(byte) = self.peek() {
            if self.is_redirect() {
                simple.redirects.push(self.redirect()?);
            } else if byte == b'('
                && simple.words.len() == 1
                && simple.assignments.is_empty()
                && self.eat_empty_parentheses()
            {
                return out.function(&simple.words[0]);
            } else if is_separator(byte) && !self.is_process_substitution() {
                break;
            } else if !simple.words.is_empty() {
                if declares { self.declared(&mut simple)? } else { simple.words.push(self.word()?) }
            } else if let Some(assignment) = self.assignment()? {
                simple.assignments.push(assignment);
            } else {
                let program = self.word()?;
                check_program(&program)?;
                declares = program.bare().is_some_and(|name| DECLARERS.contains(&name));
                simple.words.push(program);
            }
            end = self.at;
            self.skip_blanks();
        }
        if end == start || self.peek() == Some(b'(') {
            return Err(SYNTAX);
        }
        simple.span = self.span_of(start..end);
        out.command(Leaf::Simple(simple));
        Ok(())
    }
}

/// Refuses a reserved word or an assignment that a line continuation hid from the lexer.
fn check_program(program: &Word) -> Result<()> {
    let Some(Piece::Bare(text)) = program.pieces.first() else { return Ok(()) };
    let (name, after_name) = text.split_at(name_length(text));
    let is_assignment = !name.is_empty()
        && (after_name.starts_with('=')
            || after_name.starts_with("+=")
            || after_name.contains("]="));
    if is_assignment || (program.pieces.len() == 1 && RESERVED.contains(&text.as_str())) {
        Err(SYNTAX)
    } else {
        Ok(())
    }
}
