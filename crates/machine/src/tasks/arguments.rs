//! A runner's arguments, as the program tables read them.

use std::path::{Path, PathBuf};

use effects::{
    Runner,
    command::Command,
    programs::{Arg, ArgKind, Role},
};

use super::files::joined;

pub(super) struct Arguments {
    pub(super) all: Vec<Arg>,
    /// Where the call starts.
    pub(super) start: PathBuf,
    /// Where its options take it.
    pub(super) folder: PathBuf,
}

impl Arguments {
    pub(super) fn new(runner: Runner, words: &[String], start: &Path) -> Self {
        let all = Command::from_words(runner.program(), words.to_vec()).args;
        let mut arguments = Self { all, start: start.to_owned(), folder: start.to_owned() };
        let folders = (0..arguments.all.len()).filter_map(|at| match &arguments.all[at] {
            Arg { role: Some(Role::Chdir), kind: ArgKind::Value, text, .. } => Some(text.as_str()),
            Arg { role: Some(Role::Chdir), .. } => {
                arguments.value_at(at).filter(|_| !arguments.has_next_value(at))
            }
            _ => None,
        });
        arguments.folder = folders.fold(start.to_owned(), |folder, next| joined(&folder, next));
        arguments
    }

    /// Only those before `end`, after which they are a task's own.
    pub(super) fn before(&self, end: usize) -> Self {
        let words = Vec::from_iter(self.all.iter().take(end).cloned());
        Self { all: words, start: self.start.clone(), folder: self.folder.clone() }
    }

    fn has_next_value(&self, at: usize) -> bool {
        self.all.get(at + 1).is_some_and(|next| next.kind == ArgKind::Value)
    }

    fn value_at(&self, at: usize) -> Option<&str> {
        let Arg { text, kind: ArgKind::Flag { bundle }, .. } = self.all.get(at)? else {
            return None;
        };
        match &text[*bundle..] {
            _ if self.has_next_value(at) => Some(&self.all[at + 1].text),
            rest if *bundle > 0 => Some(rest.trim_start_matches('=')),
            _ => Some(text.split_once('=')?.1),
        }
    }

    /// Each value of the option with the spelling `name`.
    pub(super) fn values(&self, name: &str) -> Vec<&str> {
        let places = (0..self.all.len()).filter(|at| self.all[*at].option.contains(name));
        places.filter_map(|at| self.value_at(at)).collect()
    }

    /// Whether a flag with one of these spellings is switched on.
    pub(super) fn has(&self, names: &[&str]) -> bool {
        self.all.iter().enumerate().any(|(at, arg)| {
            let ArgKind::Flag { bundle } = arg.kind else { return false };
            let is_off = arg.text.ends_with("=false")
                || self.all.get(at + 1).is_some_and(|it| it.text == "false");
            let is_named = |name: &&str| {
                let is_letter = name.len() == 2 && arg.text[..bundle].contains(&name[1..]);
                is_letter || arg.text == *name || arg.option.contains(name)
            };
            !is_off && names.iter().any(is_named)
        })
    }

    /// The words that are neither options nor their values, with their places.
    pub(super) fn operands(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let dashes = self.all.iter().position(|arg| arg.text == "--");
        self.all.iter().enumerate().filter_map(move |(at, arg)| {
            let is_operand = !matches!(arg.kind, ArgKind::Flag { .. } | ArgKind::Value);
            (is_operand && Some(at) != dashes)
                .then(|| (at, arg.alias.as_deref().unwrap_or(&arg.text)))
        })
    }

    /// The place of the first word that names a task.
    pub(super) fn task(&self) -> Option<usize> {
        self.all.iter().position(|arg| arg.role == Some(Role::Task) && !arg.text.starts_with('-'))
    }

    /// The words after `at`, less a `--` that starts them.
    pub(super) fn after(&self, at: usize) -> Vec<&str> {
        let words = self.all.iter().skip(at + 1).map(|arg| arg.text.as_str());
        words.enumerate().filter(|(at, word)| *at > 0 || *word != "--").map(|it| it.1).collect()
    }
}
