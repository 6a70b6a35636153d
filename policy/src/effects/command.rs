//! A program with its arguments, as rules see it.

use super::place::Place;
use super::symbolic;
use crate::Truth;

/// Directories whose programs count as their bare names.
const SYSTEM_DIRECTORIES: [&str; 7] = [
    "/bin",
    "/usr/bin",
    "/sbin",
    "/usr/sbin",
    "/usr/local/bin",
    "/usr/local/sbin",
    "/opt/homebrew/bin",
];

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Command {
    /// As written, after expansion.
    pub(crate) program: String,
    /// Where the program is, when it is called by a path.
    pub(crate) location: Option<Box<Place>>,
    pub(crate) args: Vec<Arg>,
    /// Flags that are not written but meant: other spellings, or `--force` for `+main`.
    pub(crate) implied: Vec<(&'static str, Truth)>,
    /// What changes the code that it runs, such as `PATH` or `-c`.
    pub(crate) altered_by: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Arg {
    pub(crate) text: String,
    pub(crate) kind: ArgKind,
    /// An option of the whole program, or its value, which leading words skip.
    pub(crate) global: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ArgKind {
    Operand,
    /// A subcommand's short form, such as `i` for `install`.
    Alias(&'static str),
    /// Its first `bundle` bytes are a dash and letters that are each a flag.
    Flag {
        bundle: usize,
    },
    /// The value of the option before it.
    Value,
    /// It follows `--`, or belongs to a command that this one runs, so it is never a flag.
    Literal,
}

pub(crate) fn base_name(program: &str) -> &str {
    &program[program
        .bytes()
        .rposition(|byte| byte == b'/' || byte == b'\\')
        .map_or(0, |slash| slash + 1)..]
}

/// The bare name of a program in a system directory.
pub(crate) fn system_name(path: &str) -> Option<&str> {
    let (directory, name) = path.rsplit_once('/')?;
    SYSTEM_DIRECTORIES.contains(&directory).then_some(name)
}

impl Command {
    /// The name that deny and ask rules match, wherever the program is.
    pub(crate) fn name(&self) -> &str {
        let name = base_name(&self.program);
        // zsh expands `=ls` to the path of `ls`.
        let name = name.strip_prefix('=').unwrap_or(name);
        name.strip_suffix(".exe").unwrap_or(name)
    }

    /// The name that allow rules match: a bare one, or that of a program in a system directory.
    pub(crate) fn trusted_name(&self) -> Option<&str> {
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
                line += &quote(word)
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

/// `word` as one word of a shell line.
pub(crate) fn quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}
