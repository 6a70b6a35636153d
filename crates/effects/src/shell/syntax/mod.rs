//! Parses a shell line.
//!
//! brush-parser's grammar puts lists, pipelines and compound commands together. Its tokenizer and
//! word parser are not used: they end `$(...)` at a `)` in a heredoc, move substitutions that follow
//! `<<` on a line, and take exponential time on nested parentheses. The lexer here reads words as
//! bash does, bounds the nesting, and gives the grammar one opaque token for each [`Leaf`].

mod assignments;
mod commands;
mod cursor;
mod expansions;
mod redirects;
mod words;

use std::{cell::OnceCell, ops::Range, rc::Rc};

use brush_parser::{SourceSpan, ast};
use cursor::Lexer;

/// Why a line cannot be read.
pub(super) type Unreadable = &'static str;

type Result<T> = std::result::Result<T, Unreadable>;

/// Where a piece of text lies in the event's shell line.
#[derive(Debug, Clone)]
pub(super) enum Origin {
    /// It starts at this byte.
    At(usize),
    /// It was made from these bytes, by unquoting or expansion.
    Within(Range<usize>),
}

pub(super) struct Parsed {
    pub(super) script: Rc<Script>,
    /// It uses syntax that a plain POSIX shell would run as something else.
    pub(super) needs_bash: bool,
    /// It has a `;` after a heredoc in a substitution. bash 5.2 drops that `;`, joining two commands.
    pub(super) may_be_misread: bool,
}

pub(super) fn parse(text: &str, origin: Origin) -> Result<Parsed> {
    let mut lexer = Lexer::new(text, origin, 0);
    Ok(Parsed {
        script: lexer.script(false)?,
        needs_bash: lexer.needs_bash,
        may_be_misread: lexer.may_be_misread,
    })
}

/// Parses `text` as if it were in double quotes, as bash does with subscripts and prompts.
pub(super) fn parse_quoted(text: &str, origin: Origin) -> Result<Word> {
    Lexer::new(text, origin, 0).heredoc_word()
}

pub(super) struct Script {
    pub(super) program: ast::Program,
    leaves: Vec<Leaf>,
}

impl Script {
    /// What the token at `location` stands for.
    pub(super) fn leaf(&self, location: Option<&SourceSpan>) -> Option<&Leaf> {
        self.leaves.get(location?.start.index)
    }

    /// What a redirect of the grammar stands for.
    pub(super) fn redirect_leaf(&self, redirect: &ast::IoRedirect) -> Option<&Leaf> {
        match redirect {
            ast::IoRedirect::File(_, _, ast::IoFileRedirectTarget::Filename(token)) => {
                self.leaf(token.loc.as_ref())
            }
            _ => None,
        }
    }

    /// What a simple command of the grammar stands for.
    pub(super) fn command_leaf(&self, command: &ast::SimpleCommand) -> Option<&Leaf> {
        match (command.prefix.as_ref()?.0.as_slice(), &command.word_or_name) {
            ([ast::CommandPrefixOrSuffixItem::IoRedirect(redirect)], None) => {
                self.redirect_leaf(redirect)
            }
            _ => None,
        }
    }

    /// Whether it is one pipeline of simple commands, so that it prints what the last of them does.
    pub(super) fn is_one_pipeline(&self) -> bool {
        let mut items = self.program.complete_commands.iter().flat_map(|list| &list.0);
        let (Some(ast::CompoundListItem(list, _)), None) = (items.next(), items.next()) else {
            return false;
        };
        list.additional.is_empty()
            && list.first.seq.iter().all(|stage| matches!(stage, ast::Command::Simple(_)))
    }

    /// Whether it is a `cd` and then a `pwd`, with which a script finds a folder.
    pub(super) fn prints_folder(&self) -> bool {
        let runs = |simple: &Simple, name| simple.words.first().and_then(Word::bare) == Some(name);
        matches!(self.leaves.as_slice(), [Leaf::Simple(cd), Leaf::Simple(pwd)] if runs(cd, "cd") && runs(pwd, "pwd"))
    }

    /// The script's command, if it has just one.
    pub(super) fn only_command(&self) -> Option<&Simple> {
        if let [Leaf::Simple(simple)] = self.leaves.as_slice() { Some(simple) } else { None }
    }
}

pub(super) enum Leaf {
    Simple(Simple),
    /// The words of `[[ ... ]]`, a case's subject, or its patterns.
    Words(Vec<Word>),
    /// `(( ... ))`, also as the head of a `for`.
    Arithmetic(Word),
    For {
        name: String,
        words: Option<Vec<Word>>,
        span: Range<usize>,
    },
    FunctionName(String),
    /// One that follows a compound command.
    Redirect(Redirect),
}

#[derive(Default)]
pub(super) struct Simple {
    pub(super) assignments: Vec<Assignment>,
    pub(super) words: Vec<Word>,
    /// The arrays that `declare` and its like are given.
    pub(super) arrays: Vec<Assignment>,
    pub(super) redirects: Vec<Redirect>,
    pub(super) span: Range<usize>,
}

pub(super) struct Assignment {
    pub(super) name: String,
    pub(super) index: Option<Word>,
    pub(super) append: bool,
    pub(super) value: Assigned,
}

pub(super) enum Assigned {
    Scalar(Word),
    Array(Vec<Word>),
}

pub(super) struct Redirect {
    pub(super) target: Target,
    /// Whether it replaces the standard input.
    pub(super) is_input: bool,
    /// Whether it only sends the standard error to a file.
    pub(super) is_error: bool,
    pub(super) appends: bool,
    pub(super) span: Range<usize>,
}

pub(super) enum Target {
    Read(Word),
    Write(Word),
    ReadWrite(Word),
    /// `>&word`, which copies a descriptor if the word is a number and else writes a file.
    Duplicate(Word),
    HereString(Word),
    /// Filled in when the lexer reaches the end of the line.
    Heredoc(Rc<OnceCell<Word>>),
}

#[derive(Default)]
pub(super) struct Word {
    pub(super) pieces: Vec<Piece>,
    /// An argument such as `export`'s `NAME=$value`, which is neither split nor globbed.
    pub(super) is_assignment: bool,
    /// The byte of the line at which it ends.
    pub(super) end: usize,
}

impl Word {
    /// Its text, if it has no quote and no `$`.
    pub(super) fn bare(&self) -> Option<&str> {
        match self.pieces.as_slice() {
            [Piece::Bare(text)] => Some(text),
            _ => None,
        }
    }
}

pub(super) enum Piece {
    Bare(String),
    Quoted(String),
    Parameter {
        parameter: Box<Parameter>,
        quoted: bool,
    },
    Command {
        script: Rc<Script>,
        quoted: bool,
    },
    /// `<(...)` or `>(...)`.
    Process(Rc<Script>),
    Arithmetic(Word),
}

pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) index: Option<Word>,
    pub(super) operator: Operator,
}

pub(super) enum Operator {
    None,
    Length,
    /// `${!name}`
    Indirect,
    /// `${name:-word}`, and with `assigns`, `${name:=word}`. `colon` counts empty as unset.
    Default {
        word: Word,
        colon: bool,
        assigns: bool,
    },
    /// `${name:+word}`
    Alternative {
        word: Word,
        colon: bool,
    },
    /// `${name:?word}`
    Required(Word),
    /// `${name#pattern}` and its like.
    Trim {
        pattern: Word,
        suffix: bool,
        longest: bool,
    },
    Replace {
        pattern: Word,
        with: Word,
        all: bool,
    },
    /// `${name:offset:length}`
    Slice(Word),
    /// `${name^^}` or `${name,,}`
    Case {
        upper: bool,
    },
    /// `${name@P}`, which runs any substitution in the value.
    Prompt,
    /// Any other change to the value.
    Other(Word),
}
