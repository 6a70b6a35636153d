//! A program with its arguments, as rules see it.

use crate::{
    Landing, Truth,
    pattern::symbolic,
    place::Place,
    program_name::{base_name, system_name},
    programs::{self, Arg, Spellings},
    quoting,
};

/// A program and its arguments, as the shell would run them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Command {
    /// As written, after expansion.
    pub(crate) program: String,
    /// Where the program is, when it is called by a path.
    pub location: Option<Box<Place>>,
    /// The words after the program.
    pub args: Vec<Arg>,
    /// Flags that are not written but meant: other spellings, or `--force` for `+main`.
    pub(crate) implied: Vec<(Spellings, Truth)>,
    /// What changes the code that it runs, such as `PATH` or `-c`.
    pub(crate) altered_by: Option<String>,
    /// Where it lands.
    pub landing: Landing,
}

impl Command {
    /// A command as the tables read it, from words that no shell expands, such as a rule's.
    pub fn from_words(name: &str, words: Vec<String>) -> Self {
        let scan = programs::scan(name, words);
        Self { program: name.to_owned(), args: scan.args, implied: scan.implied, ..Self::default() }
    }

    /// Each flag that is meant, and how surely.
    pub fn implied(&self) -> impl Iterator<Item = (&str, Truth)> {
        self.implied.iter().flat_map(|(names, truth)| names.iter().map(|name| (name, *truth)))
    }

    /// The name that deny and ask rules match, wherever the program is.
    pub fn name(&self) -> &str {
        let name = base_name(&self.program);
        // zsh expands `=ls` to the path of `ls`.
        let name = name.strip_prefix('=').unwrap_or(name);
        name.strip_suffix(".exe").or_else(|| name.strip_suffix(".cmd")).unwrap_or(name)
    }

    /// The name that allow rules match: a bare one, or that of a program in a system directory.
    pub fn trusted_name(&self) -> Option<&str> {
        match &self.location {
            None => Some(&self.program),
            Some(place) if place.left.is_empty() => system_name(&place.named),
            Some(_) => None,
        }
    }

    pub(crate) fn show(&self) -> String {
        let words = [&self.program].into_iter().chain(self.args.iter().map(|arg| &arg.text));
        let mut line = String::with_capacity(words.clone().map(|word| word.len() + 1).sum());
        for word in words {
            if !line.is_empty() {
                line.push(' ');
            }
            let is_special = |byte: u8| {
                byte.is_ascii_whitespace()
                    || matches!(
                        byte,
                        b'\'' | b'"' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')' | b'$' | b'`'
                    )
            };
            if word.is_empty() || word.bytes().any(is_special) {
                line += &quoting::always_quoted(word)
            } else {
                line += word
            }
        }
        if symbolic::has_marks(&line) { symbolic::show(&line) } else { line }
    }

    pub(crate) fn doubt(&self) -> Option<String> {
        if let Some(cause) = &self.altered_by {
            return Some(format!("`{}` changes what it runs", symbolic::show(cause)));
        }
        if symbolic::has_wild(&self.program) {
            return Some("the program is not known until the line runs".to_owned());
        }
        self.args.iter().find_map(|arg| symbolic::doubt(&arg.text)).map(str::to_owned)
    }
}
