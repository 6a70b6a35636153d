//! Tells a body that takes its settings from a file, as in `export $(cat .env)`, from one that shows it.

use super::{Shell, Walked, arguments::NeedsAllow, syntax::Simple};
use crate::{Access, lists, pattern::symbolic};

/// How far a value is followed through those that it was computed from.
const MAX_DEPTH: usize = 3;

impl Shell<'_> {
    /// Whether what the substitutions in the words of `simple` print goes no further than the shell.
    pub(super) fn keeps_words(&self, simple: &Simple) -> bool {
        let program = simple.words.first().and_then(|word| word.bare());
        self.context.in_task() && program.is_some_and(|it| lists::KEEP_ARGUMENTS.has(it))
    }

    /// Whether the command `words` shows nothing of the files that it reads.
    pub(super) fn only_uses_files(&self, simple: &Simple, words: &[String]) -> bool {
        if !self.context.in_task() {
            return false;
        }
        let is_filter = words.first().is_none_or(|it| lists::TEXT_FILTERS.has(it));
        let is_quiet = |word: &String| {
            matches!(word.as_str(), "--quiet" | "--silent")
                || word.strip_prefix('-').is_some_and(|it| it.len() < 4 && it.contains('q'))
        };
        let is_test =
            words.first().is_some_and(|it| it.ends_with("grep")) && words.iter().any(is_quiet);
        let stays = simple.redirects.iter().all(|it| it.is_input || it.is_error);
        is_filter && (is_test || (self.context.keeps_output && stays))
    }

    /// The access of a body that is said to read `path`.
    pub(super) fn access_in_task(&mut self, path: &str, access: Access, cwd: &str) -> Access {
        if access != Access::Read || !self.context.only_uses_files {
            return access;
        }
        let file = (path.to_owned(), cwd.to_owned());
        if !self.bodies.kept_files.contains(&file) {
            self.bodies.kept_files.push(file);
        }
        Access::Use
    }

    /// Reads each file that a body has kept, and that `program` now prints or is fed.
    pub(super) fn show_kept_files(&mut self, program: &str, args: &[String]) -> Walked<()> {
        if self.bodies.kept_files.is_empty() || self.context.only_uses_files {
            return Ok(());
        }
        let texts = match lists::PRINT_ARGUMENTS.has(program) {
            true if self.context.is_captured => return Ok(()),
            true => args.iter().filter(|arg| symbolic::has_holes(arg)).cloned().collect(),
            false if self.context.keeps_output => self.context.input.names(),
            false => return Ok(()),
        };
        for (file, cwd) in self.bodies.kept_files.clone() {
            self.spend_on(&texts)?;
            if texts.iter().any(|text| self.comes_from(text, &file, 0)) {
                self.touch(&file, Some(Access::Read), &cwd, NeedsAllow::Never)?;
            }
        }
        Ok(())
    }

    fn comes_from(&self, text: &str, file: &str, depth: usize) -> bool {
        let origins =
            text.chars().filter_map(|c| self.origins.get(symbolic::origin(c)?.checked_sub(1)?));
        let mut names = origins.flat_map(|names| names.iter()).take(64);
        text == file
            || (depth < MAX_DEPTH && names.any(|name| self.comes_from(name, file, depth + 1)))
    }
}
