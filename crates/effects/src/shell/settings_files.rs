//! Tells a body that takes its settings from a file, as in `export $(cat .env)`, from one that shows it.

use super::{Shell, Walked, arguments::NeedsAllow, syntax::Simple};
use crate::{
    Access, Class, ClassSet, Classes, Loss, LossKind, Selection, lists,
    pattern::symbolic,
    program_name::base_name,
    programs::{Arg, Role, Scan},
};

/// How far a value is followed through those that it was computed from.
const MAX_DEPTH: usize = 3;
const TEMPLATE_ENDINGS: [&str; 4] = [".example", ".sample", ".template", ".dist"];

impl Shell<'_> {
    /// Whether what the substitutions in the words of `simple` print goes no further than the shell.
    pub(super) fn keeps_words(&self, simple: &Simple) -> bool {
        let program = simple.words.first().and_then(|word| word.bare());
        self.context.in_task() && program.is_some_and(|it| lists::KEEP_ARGUMENTS.has(it))
    }

    /// Whether a body makes `.env` from its template if there is none, which shows and loses nothing.
    pub(super) fn sets_up_settings(&mut self, name: &str, scan: &Scan, cwd: &str) -> Walked<bool> {
        if !self.context.in_task() || name != "cp" {
            return Ok(false);
        }
        let paths = scan.with_role(Role::Read).chain(scan.with_role(Role::Destination));
        let [from, to] = Vec::from_iter(paths)[..] else { return Ok(false) };
        let is_env = |path| base_name(path) == ".env" || base_name(path).starts_with(".env.");
        let is_template = TEMPLATE_ENDINGS.iter().any(|ending| from.ends_with(ending));
        let never_replaces = scan.has_option("--no-clobber");
        let is_inside = |path| !self.resolver.place(cwd, path).is_outside_project();
        let sets_up = (never_replaces || self.context.may_be_skipped)
            && scan.options().all(|it| it.is(&["--no-clobber", "--verbose"]))
            && is_template
            && [from, to].into_iter().all(|path| is_env(path) && is_inside(path));
        let files = self.resolver.file_set(cwd, to, Selection::Named);
        // The test that it waits for may be about something else.
        if let Some(files) = files.filter(|_| sets_up && !never_replaces) {
            self.lose(Loss { files, kind: LossKind::Possible, is_optional: true })?;
        }
        Ok(sets_up)
    }

    /// Whether the command `words` shows nothing of the files that it reads.
    pub(super) fn only_uses_files(&self, simple: &Simple, words: &[String]) -> bool {
        if !self.context.in_task() {
            return false;
        }
        let is_filter = words.first().is_none_or(|it| lists::TEXT_FILTERS.has(it));
        let options = words.iter().skip(1).map_while(|word| word.strip_prefix('-'));
        let mut letters = options.flat_map(|it| if it == "-quiet" { "q" } else { it }.chars());
        let is_quiet = letters.find(|letter| "qef-".contains(*letter)) == Some('q');
        let is_test = is_quiet && words[0].ends_with("grep");
        // awk and sed can write elsewhere by themselves.
        let stays = simple.redirects.iter().all(|it| it.is_input || it.is_error)
            && !words.iter().any(|word| word.contains('>') || word.contains("w "));
        is_filter && (is_test || (self.context.keeps_output && stays))
    }

    /// The access that a body has to `path`, where the tables give `access`.
    pub(super) fn access_in_task(
        &mut self,
        path: &str,
        access: Option<Access>,
        cwd: &str,
    ) -> Option<Access> {
        match access {
            None if self.context.is_own_code => Some(Access::Use),
            Some(Access::Read) if self.context.only_uses_files => {
                let file = (path.to_owned(), cwd.to_owned());
                if !self.bodies.kept_files.contains(&file) {
                    self.bodies.kept_files.push(file);
                }
                Some(Access::Use)
            }
            _ => access,
        }
    }

    /// Reads each file that a body has kept, and that `program` now prints or is fed.
    pub(super) fn show_kept_files(
        &mut self,
        program: &str,
        args: &[Arg],
        classes: &Classes,
    ) -> Walked<()> {
        if self.bodies.kept_files.is_empty() || self.context.only_uses_files {
            return Ok(());
        }
        let texts = match lists::PRINT_ARGUMENTS.has(program) {
            true if self.context.is_captured => return Ok(()),
            true => args
                .iter()
                .map(|arg| arg.text.clone())
                .filter(|it| symbolic::has_holes(it))
                .collect(),
            false
                if self.context.keeps_output
                    || classes.sure().is_within(ClassSet::ROUTINE - Class::Builds) =>
            {
                self.context.input.names()
            }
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
