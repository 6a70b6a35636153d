//! The functions of GNU make.

use std::path::Path;

use effects::COMPUTED;

use super::{Make, Origin, Stopped, Variable, is_unsure, stem};
use crate::{
    git::Git,
    tasks::files::{captured, joined},
};

/// Each function with the most arguments that it takes, of which the last may hold commas.
const FUNCTIONS: [(&str, usize); 5] = [
    ("strip sort words firstword lastword dir notdir suffix basename wildcard realpath abspath", 1),
    ("shell eval value origin flavor info warning error guile", 1),
    ("findstring filter filter-out word addsuffix addprefix join file", 2),
    ("subst patsubst wordlist if foreach let", 3),
    ("and or call intcmp", usize::MAX),
];

fn split_arguments(text: &str, most: usize) -> Vec<&str> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'{' => depth += 1,
            b')' | b'}' => depth = depth.saturating_sub(1),
            b',' if depth == 0 && arguments.len() + 1 < most => {
                arguments.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    arguments.push(&text[start..]);
    arguments
}

fn spaced(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    Vec::from_iter(words.iter().map(AsRef::as_ref).filter(|word| !word.is_empty())).join(" ")
}

pub(super) fn substituted(from: &str, to: &str, text: &str) -> String {
    spaced(text.split_whitespace().map(|word| match stem(from, word) {
        Some(stem) if from.contains('%') => to.replacen('%', stem, 1),
        Some(_) => to.to_owned(),
        None => word.to_owned(),
    }))
}

fn extension(word: &str) -> usize {
    word.rfind('.').filter(|dot| !word[*dot..].contains('/')).unwrap_or(word.len())
}

/// The functions that only work on text.
fn of_text(name: &str, arguments: &[&str]) -> Option<String> {
    let words = || arguments.last().copied().unwrap_or_default().split_whitespace();
    let number = |text: &str| text.trim().parse::<usize>().ok();
    Some(match (name, arguments) {
        ("subst", [from, to, text]) if !from.is_empty() => text.replace(from, to),
        ("patsubst", [from, to, text]) => substituted(from.trim(), to.trim(), text),
        ("strip", _) => spaced(words()),
        ("addsuffix", [end, _]) => spaced(words().map(|word| format!("{word}{end}"))),
        ("addprefix", [start, _]) => spaced(words().map(|word| format!("{start}{word}"))),
        ("sort", _) => spaced(words().collect::<std::collections::BTreeSet<_>>()),
        _ if arguments.iter().any(|it| is_unsure(it)) => return None,
        ("findstring", [part, text]) => if text.contains(part) { part } else { "" }.to_owned(),
        ("filter" | "filter-out", [patterns, _]) => {
            let is_named =
                |word: &str| patterns.split_whitespace().any(|it| stem(it, word).is_some());
            spaced(words().filter(|word| is_named(word) == (name == "filter")))
        }
        ("word", [at, _]) => spaced(words().nth(number(at)?.checked_sub(1)?)),
        ("wordlist", [from, to, _]) => {
            spaced(words().take(number(to)?).skip(number(from)?.checked_sub(1)?))
        }
        ("words", _) => words().count().to_string(),
        ("firstword", _) => spaced(words().next()),
        ("lastword", _) => spaced(words().next_back()),
        ("dir", _) => spaced(words().map(|word| word.rfind('/').map_or("./", |at| &word[..=at]))),
        ("notdir", _) => spaced(words().filter_map(|word| word.rsplit('/').next())),
        ("suffix", _) => spaced(words().map(|word| &word[extension(word)..])),
        ("basename", _) => spaced(words().map(|word| &word[..extension(word)])),
        ("info" | "warning" | "error", _) => String::new(),
        _ => return None,
    })
}

impl Make<'_> {
    /// The value of the function `name`, if there is one of that name.
    pub(super) fn function(&mut self, name: &str, text: &str) -> Result<Option<String>, Stopped> {
        let known = FUNCTIONS.iter().find(|(names, _)| names.split(' ').any(|own| own == name));
        let Some(arguments) = known.map(|(_, most)| split_arguments(text, *most)) else {
            return Ok(None);
        };
        let value = match (name, arguments.as_slice()) {
            ("if", [condition, branches @ ..]) => {
                let condition = self.expand(condition.trim())?;
                if is_unsure(&condition) {
                    branches.iter().try_for_each(|branch| self.expand(branch).map(drop))?;
                    None
                } else {
                    Some(self.expand(
                        branches.get(usize::from(condition.trim().is_empty())).unwrap_or(&""),
                    )?)
                }
            }
            ("and" | "or", all) => {
                let (mut value, mut is_sure) = (String::new(), true);
                for argument in all {
                    value = self.expand(argument.trim())?;
                    is_sure &= !is_unsure(&value);
                    if !is_unsure(&value) && value.is_empty() == (name == "and") {
                        break;
                    }
                }
                is_sure.then_some(value)
            }
            ("foreach", [variable, list, body]) => {
                let (variable, mut values) = (self.expand(variable.trim())?, Vec::new());
                for word in self.expand(list)?.split_whitespace() {
                    self.spend(body.len())?;
                    values.push(
                        self.with_locals([(variable.clone(), word)], |make| make.expand(body))?,
                    );
                }
                Some(spaced(values))
            }
            (_, all) => {
                let values = all.iter().map(|it| self.expand(it)).collect::<Result<Vec<_>, _>>()?;
                self.of_values(name, &Vec::from_iter(values.iter().map(String::as_str)))?
            }
        };
        Ok(Some(value.unwrap_or_else(|| COMPUTED.into())))
    }

    fn of_values(&mut self, name: &str, values: &[&str]) -> Result<Option<String>, Stopped> {
        let first = values.first().copied().unwrap_or_default();
        // `subst` and `filter` take time, and room, for each pair.
        let last = values.last().map_or(0, |it| it.len());
        let others: usize = values.iter().rev().skip(1).map(|it| it.len()).sum();
        self.spend(if name == "call" { 0 } else { last.saturating_mul(others) / 8 })?;
        Ok(match name {
            "shell" => Some(self.shell(first)),
            "eval" => Some(self.parse(first, None).map(|()| String::new())?),
            "call" => {
                let hidden = std::iter::repeat_n(&"", 10_usize.saturating_sub(values.len()));
                let numbered =
                    values.iter().chain(hidden).enumerate().map(|(at, it)| (at.to_string(), *it));
                Some(self.with_locals(numbered, |make| make.value(first.trim()))?)
            }
            "value" => {
                Some(self.variable(first).map(|it| it.value.to_string()).unwrap_or_default())
            }
            "origin" => Some(
                match self.variable(first).map(|it| it.origin) {
                    None => "undefined",
                    Some(Origin::Default) => "default",
                    Some(Origin::Environment) => "environment",
                    Some(Origin::File) => "file",
                    Some(Origin::CommandLine) => "command line",
                    Some(Origin::Override) => "override",
                }
                .to_owned(),
            ),
            "wildcard" if !is_unsure(first) && !first.contains('~') => {
                let mut found = Vec::new();
                for pattern in first.split_whitespace() {
                    self.spend(4096)?;
                    let Ok(paths) = self.files.matching(&self.folder, &pattern.replace("**", "*"))
                    else {
                        return Ok(None);
                    };
                    found.extend(paths.iter().map(|path| path.to_string_lossy().into_owned()));
                }
                Some(spaced(found))
            }
            "abspath" | "realpath" if !is_unsure(first) => {
                let paths = first.split_whitespace().map(|word| joined(&self.folder, word));
                let paths = paths.filter(|path| name == "abspath" || path.exists());
                Some(spaced(paths.map(|path| path.to_string_lossy().into_owned())))
            }
            "file" | "guile" | "let" | "intcmp" => {
                self.leave_unread(format!("`$({name})` is not followed"));
                None
            }
            _ => of_text(name, values),
        })
    }

    pub(super) fn with_locals<'v, T>(
        &mut self,
        locals: impl IntoIterator<Item = (String, &'v str)>,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.locals.len();
        self.locals
            .extend(locals.into_iter().map(|(name, it)| (name, Variable::plain(it, Origin::File))));
        let result = walk(self);
        self.locals.truncate(outer);
        result
    }

    /// Notes a command that make runs for its output, and gives that.
    pub(super) fn shell(&mut self, command: &str) -> String {
        let top = |folder: &&Path| Git::is_top(folder);
        let folder = match command.trim() {
            "pwd" => Some(self.folder.as_path()),
            "git rev-parse --show-toplevel" => self.folder.ancestors().find(top),
            _ => None,
        };
        if let Some(folder) = folder {
            return folder.to_string_lossy().into_owned();
        }
        if !command.trim().is_empty() && self.shell_commands.insert(command.to_owned()) {
            self.task.steps.push(self.step(captured(command.trim())));
        }
        COMPUTED.into()
    }
}
