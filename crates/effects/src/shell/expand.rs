//! Expands words into the arguments that a program gets.

use std::rc::Rc;

use smallvec::smallvec;

use super::{
    Input, Shell, Walked,
    braces::{self, Atom},
    syntax::{Piece, Script, Word},
    world::World,
};
use crate::{
    pattern::symbolic::{self, BRACKET, DOT_STAR, ONE, SOMEWHERE, STAR},
    program_name::base_name,
};

/// What a process substitution expands to.
const PIPE: &str = "/dev/fd/63";

/// Collects the fields of one word.
pub(super) struct Fields {
    done: Vec<String>,
    /// `None` until something, if only `""`, has started a field.
    current: Option<String>,
    style: Style,
    star: char,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Split and globbed.
    Argument,
    /// One string, as in an assignment.
    Whole,
    /// One string whose unquoted wildcards count.
    Pattern,
}

impl Fields {
    fn new(style: Style, world: &World, done: Vec<String>) -> Self {
        Self {
            done,
            current: None,
            style,
            star: if world.scope().globs_dotfiles { DOT_STAR } else { STAR },
        }
    }

    pub(super) fn push_quoted(&mut self, text: &str) {
        self.current.get_or_insert_default().push_str(text);
    }

    fn push_bare(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.style == Style::Whole || !text.contains(['*', '?', '[']) {
            return self.push_quoted(text);
        }
        let star = self.star;
        let marked = text.chars().map(|c| match c {
            '*' => star,
            '?' if star == STAR => ONE,
            '?' => star,
            '[' => BRACKET,
            c => c,
        });
        self.current.get_or_insert_default().extend(marked);
    }

    /// Adds the result of an expansion that is not quoted, split at `separators`.
    pub(super) fn push_unquoted(&mut self, value: &str, separators: &str) {
        if self.style != Style::Argument {
            return self.push_bare(&symbolic::with_splitting(value, false));
        }
        for part in
            symbolic::with_splitting(value, true).split_inclusive(|c| separators.contains(c))
        {
            match part.chars().next_back().filter(|c| separators.contains(*c)) {
                Some(separator) => {
                    self.push_bare(&part[..part.len() - separator.len_utf8()]);
                    if !separator.is_whitespace() {
                        self.push_quoted("");
                    }
                    self.end_field();
                }
                None => self.push_bare(part),
            }
        }
    }

    /// Goes on to the next element of an array.
    pub(super) fn separate(&mut self) {
        if self.style == Style::Argument { self.end_field() } else { self.push_quoted(" ") }
    }

    fn end_field(&mut self) {
        let star = self.star;
        self.done.extend(self.current.take().map(|field| close_classes(field, star)));
    }
}

/// Reads each `[...]` as a star, which is wider, and also matches the brackets as plain text.
pub(super) fn close_classes(field: String, star: char) -> String {
    if !symbolic::has_marks(&field) || !field.contains(BRACKET) {
        return field;
    }
    let close = |segment: &str| match (segment.find(BRACKET), segment.rfind(']')) {
        // The `[]` of `jq .[]` is no class.
        (Some(open), Some(close)) if open + BRACKET.len_utf8() < close => {
            format!("{}{star}{}", &segment[..open], &segment[close + 1..])
        }
        _ => segment.to_owned(),
    };
    field.split('/').map(close).collect::<Vec<_>>().join("/").replace(BRACKET, "[")
}

impl Shell<'_> {
    pub(super) fn expand_words(
        &mut self,
        words: &[Word],
        world: &mut World,
    ) -> Walked<Vec<String>> {
        let mut expanded = Vec::with_capacity(words.len());
        for word in words {
            match word.pieces.as_slice() {
                [Piece::Bare(text)]
                    if !text
                        .bytes()
                        .any(|byte| matches!(byte, b'*' | b'?' | b'[' | b'{' | b'~')) =>
                {
                    expanded.push(text.clone())
                }
                [Piece::Quoted(text)] => expanded.push(text.clone()),
                _ if word.is_assignment => expanded.push(self.expand_whole(word, world)?),
                _ => expanded = self.expand_argument(word, world, expanded)?,
            }
        }
        self.spend_on(&expanded)?;
        Ok(expanded)
    }

    fn expand_argument(
        &mut self,
        word: &Word,
        world: &mut World,
        done: Vec<String>,
    ) -> Walked<Vec<String>> {
        let mut fields = Fields::new(Style::Argument, world, done);
        let Some(alternatives) = braces::expand(&word.pieces)? else {
            self.pieces(&word.pieces, false, &mut fields, world)?;
            fields.end_field();
            return Ok(fields.done);
        };
        for atoms in alternatives {
            self.spend(atoms.len() * 4)?;
            let mut runs = atoms
                .chunk_by(|a, b| matches!((a, b), (Atom::Char(_), Atom::Char(_))))
                .enumerate()
                .peekable();
            while let Some((at, run)) = runs.next() {
                if let [Atom::Piece(piece)] = run {
                    self.piece(piece, &mut fields, world)?;
                } else {
                    let text: String = run
                        .iter()
                        .filter_map(|atom| if let Atom::Char(c) = atom { Some(*c) } else { None })
                        .collect();
                    // A `$` that ended an alternative joins the name after it, as in `{$,}HOME`.
                    let text = if text.contains('$') {
                        text.replace('$', &symbolic::hole(0, true).to_string())
                    } else {
                        text
                    };
                    self.bare(&text, at == 0, runs.peek().is_none(), &mut fields, world);
                }
            }
            fields.end_field();
        }
        Ok(fields.done)
    }

    /// Expands `word` to one string, without splitting or globbing.
    pub(super) fn expand_whole(&mut self, word: &Word, world: &mut World) -> Walked<String> {
        self.expand_as(Style::Whole, word, world)
    }

    pub(super) fn expand_as(
        &mut self,
        style: Style,
        word: &Word,
        world: &mut World,
    ) -> Walked<String> {
        let mut fields = Fields::new(style, world, Vec::new());
        self.pieces(&word.pieces, false, &mut fields, world)?;
        fields.end_field();
        let text = fields.done.pop().unwrap_or_default();
        self.spend(text.len())?;
        Ok(text)
    }

    /// With `is_operand`, the pieces are inside `${...}`, where unquoted text is split too.
    pub(super) fn pieces(
        &mut self,
        pieces: &[Piece],
        is_operand: bool,
        fields: &mut Fields,
        world: &mut World,
    ) -> Walked<()> {
        for (at, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Bare(text) if is_operand && !text.starts_with('~') => {
                    fields.push_unquoted(text, super::parameters::separators(world))
                }
                Piece::Bare(text) => {
                    self.bare(text, at == 0, at + 1 == pieces.len(), fields, world)
                }
                _ => self.piece(piece, fields, world)?,
            }
        }
        Ok(())
    }

    /// Adds unquoted text, expanding a `~` at the start of the word or of an assigned value.
    fn bare(
        &mut self,
        text: &str,
        is_first: bool,
        is_last: bool,
        fields: &mut Fields,
        world: &World,
    ) {
        let is_name = |name: &str| {
            !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let tilde = text.find('~').filter(|&at| {
            is_first && (at == 0 || text[..at].strip_suffix('=').is_some_and(is_name))
        });
        let Some((tilde, end)) = tilde.and_then(|at| {
            Some((
                at,
                text[at..].find('/').map(|slash| at + slash).or(is_last.then_some(text.len()))?,
            ))
        }) else {
            return fields.push_bare(text);
        };
        let home = self.resolver.home();
        let directory = match &text[tilde + 1..end] {
            "" => self.scalar("HOME", world),
            "+" => self.scalar("PWD", world),
            "-" => self.scalar("OLDPWD", world),
            user if user == base_name(&home) => Some(home.to_string()),
            _ => None,
        };
        fields.push_bare(&text[..tilde]);
        match directory {
            Some(directory) if tilde + 1 == end && directory.is_empty() => {
                fields.push_quoted(&home)
            }
            Some(directory) => fields.push_quoted(&directory),
            None => fields.push_quoted(&SOMEWHERE.to_string()),
        }
        fields.push_bare(&text[end..]);
    }

    fn piece(&mut self, piece: &Piece, fields: &mut Fields, world: &mut World) -> Walked<()> {
        match piece {
            Piece::Bare(text) => fields.push_bare(text),
            Piece::Quoted(text) => fields.push_quoted(text),
            Piece::Parameter { parameter, quoted } => {
                self.deeper(|shell| shell.parameter(parameter, *quoted, fields, world))?
            }
            Piece::Command { script, quoted } => {
                let names = self.substitute(script, world)?;
                let is_last = || {
                    script.is_one_pipeline() || (self.context.in_task() && script.prints_folder())
                };
                let output = self.output.take().filter(|_| is_last());
                let value = match output {
                    Some(value) => value,
                    None => self.hole(names, false)?.to_string(),
                };
                if *quoted {
                    fields.push_quoted(&value)
                } else {
                    fields.push_unquoted(&value, super::parameters::separators(world))
                }
            }
            Piece::Process(script) => {
                let names = self.substitute(script, world)?;
                // What the command reads from the pipe is among what it was given.
                if self.context.is_captured {
                    self.named.extend(names);
                }
                fields.push_quoted(PIPE);
            }
            Piece::Arithmetic(word) => {
                self.deeper(|shell| shell.arithmetic(word, world))?;
                fields.push_quoted(symbolic::NUMBER.encode_utf8(&mut [0; 4]));
            }
        }
        Ok(())
    }

    /// Walks a substitution, and gives the words that its commands named.
    pub(super) fn substitute(&mut self, script: &Rc<Script>, world: &World) -> Walked<Vec<String>> {
        if let Input::Text(text) = &self.context.input {
            self.spend(text.len() / 8)?;
        }
        let first = self.named.len();
        self.subshell(|shell| {
            let context = &mut shell.context;
            (context.is_captured, context.is_condition, context.input) =
                (true, true, context.input.shared());
            shell.script(script, smallvec![world.clone()])
        })?;
        Ok(self.named.split_off(first))
    }
}
