//! The classes that a command gets from where its program is, and from what it writes.

use super::{Shell, world::World};
use crate::{
    Class, ClassSet, Classes,
    command::Command,
    host, lists,
    pattern::symbolic,
    place::{Place, below},
    program_name::base_name,
    programs::{Arg, ArgKind, Finds, Role, Scan, add_script_arguments, add_task},
};

/// A path that the line writes.
pub(super) struct Written {
    pub(super) place: Place,
    pub(super) contents: Contents,
    /// Something that is worth keeping was moved or linked there.
    pub(super) holds_work: bool,
}

/// Where what a written file holds comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    /// The line spells it out, copies it or downloads it.
    Line,
    /// A build of the project.
    Build,
    /// It stays as it was, as with `chmod`.
    Unchanged,
}

impl Shell<'_> {
    /// Corrects the tables' classes, which are for the installed program of that name.
    pub(super) fn classify_program(
        &self,
        command: &Command,
        scan: &Scan,
        world: &World,
        classes: &mut Classes,
    ) {
        let location = command.location.as_deref().filter(|place| !place.is_installed(1));
        let is_computed =
            symbolic::has_holes(&command.program) || symbolic::has_wild(command.name());
        let finds = self.context.finds.filter(|_| !scan.is_described);
        if location.is_none() && finds.is_none() && !is_computed {
            return;
        }
        let listed = std::mem::take(classes);
        let folder = location.and_then(Place::in_project).and_then(|path| path.rsplit_once('/'));
        match scan.is_described {
            true if folder.is_some_and(|(it, _)| lists::DEPENDENCY_FOLDERS.has(it)) => {
                *classes = listed
            }
            true => classes.add_sure_of(&listed),
            false => {}
        }
        match (location, finds) {
            _ if is_computed => {
                let why = || "the program is not known until the line runs".to_owned();
                classes.add_maybe(ClassSet::ALL, why)
            }
            (None, Some(Finds::Download)) => classes.add(Class::Installs),
            _ => {
                let args = if scan.is_described { &[] } else { scan.args.as_slice() };
                self.classify_script(&command.program, args, &world.cwd, classes)
            }
        }
    }

    /// Adds what running the file at `path` with `args` does.
    pub(super) fn classify_script(
        &self,
        path: &str,
        args: &[Arg],
        cwd: &str,
        classes: &mut Classes,
    ) {
        if host::is_url(path) {
            return classes.add_saying(Class::Installs, "runs a script that it downloads");
        }
        let place = self.resolver.place(cwd, path);
        if symbolic::has_holes(place.real()) && !self.context.is_remote() {
            let why = || "the script that it runs is computed".to_owned();
            return classes.add_maybe(Class::Unknown, why);
        }
        let is_built = || {
            let is_output =
                |it: &Written| it.contents == Contents::Build && it.place.real() == place.real();
            self.written.iter().any(is_output) && !self.has_written(|_| true)
        };
        if (place.in_project().is_none() && !is_built()) || path == "-" || self.context.is_remote()
        {
            return add_unknown(classes, "runs a file from outside the project");
        }
        if self.has_written(|written| below(place.real(), written.real(), true).is_some()) {
            return add_unknown(classes, "runs a script that the same line writes");
        }
        // The folder says what `cmd/migrate/main.go` or `migrations/001.js` is for.
        let is_nameless =
            ["main.", "index.", "run.", "0"].map(|it| base_name(path).starts_with(it));
        let folder = place.in_project().and_then(|it| it.rsplit('/').nth(1));
        if let Some(folder) = folder.filter(|_| is_nameless.contains(&true)) {
            add_task(classes, folder);
        }
        add_task(classes, base_name(path));
        add_script_arguments(classes, args);
    }

    /// Adds what `program` does if the project's folders on the `PATH` have one of that name.
    pub(super) fn classify_search(&self, program: &str, classes: &mut Classes) {
        classes.add(Class::Builds);
        if self.has_written(|place| base_name(place.real()) == program) {
            add_unknown(classes, "may run a script that the same line writes");
        }
    }

    fn has_written(&self, is_wanted: impl Fn(&Place) -> bool) -> bool {
        let own = self.written.iter().filter(|written| written.contents == Contents::Line);
        own.map(|written| &written.place).any(|it| it.in_project() != Some("") && is_wanted(it))
    }

    /// Whether `place` is in, or has in it, something that the line has moved or linked there.
    fn holds_work(&self, place: &Place) -> bool {
        self.written.iter().any(|it| it.holds_work && it.place.meets(place.real()))
    }

    /// What a task deletes at a computed path is not known, and so does not count.
    fn pass_over_computed(&mut self, first: usize, cwd: &str, classes: &mut Classes) {
        let mut own = self.written.split_off(first);
        let count = own.len();
        own.retain(|written| !symbolic::has_holes(written.place.real()));
        if own.len() < count || (count == 0 && symbolic::has_holes(cwd)) {
            self.bodies.is_partial = true;
            if own.is_empty() {
                classes.replace(ClassSet::DISCARDS, Class::Edits);
            }
        }
        self.written.append(&mut own);
    }

    /// Settles `discards` by the paths that the command writes, which start at `first`.
    pub(super) fn classify_writes(
        &mut self,
        name: &str,
        scan: &Scan,
        first: usize,
        cwd: &str,
        classes: &mut Classes,
    ) {
        let has_role = |role| scan.with_role(role).next().is_some();
        if self.context.in_task() && classes.possible().has_any(ClassSet::DISCARDS) {
            self.pass_over_computed(first, cwd, classes);
        }
        if classes.possible().has_any(ClassSet::DISCARDS) {
            let is_disposable = match &self.written[first..] {
                [] => self.resolver.place(cwd, ".").is_disposable(),
                all => all.iter().all(|it| it.place.is_disposable() && !self.holds_work(&it.place)),
            };
            let is_open = scan.args.iter().any(|arg| symbolic::splits(&arg.text));
            let is_harmless = is_disposable && !is_open;
            classes.replace(
                ClassSet::DISCARDS,
                if is_harmless { Class::Edits } else { Class::Destroys },
            );
        }
        let mut brought = scan.with_role(Role::Moved).chain(scan.with_role(Role::Linked));
        let is_work = |path: &str| {
            let place = self.resolver.place(cwd, path);
            !place.is_disposable() || self.holds_work(&place)
        };
        if brought.any(is_work) {
            self.written[first..].iter_mut().for_each(|written| written.holds_work = true);
        }
        for written in self.written[first..].iter_mut().filter(|it| it.contents == Contents::Line) {
            if classes.sure() == Class::Builds.into() {
                written.contents = Contents::Build;
            } else if lists::WRITE_NO_CONTENTS.has(name) {
                written.contents = Contents::Unchanged;
            }
        }
        if has_role(Role::Task)
            && self.has_written(|it| lists::TASK_FILES.has(base_name(it.real())))
        {
            add_unknown(classes, "runs a task that the same line may write");
        }
        if classes.sure().has_any(Class::Builds)
            && self.has_written(|it| lists::DEPENDENCY_FILES.has(base_name(it.real())))
            && scan.has_subcommand(&lists::INSTALLING_SUBCOMMANDS)
        {
            classes.add_saying(Class::Installs, "installs from a list that the same line writes");
        }
    }
}

/// Ending the shell's own jobs is part of running them. A task's computed process may be one.
pub(super) fn classify_signals(name: &str, scan: &Scan, in_task: bool, classes: &mut Classes) {
    let is_job = |text: &str| {
        (in_task && symbolic::has_holes(text))
            || text.trim_start_matches('-').chars().eq([symbolic::JOB])
            || text.strip_prefix('%').is_some_and(|job| !symbolic::has_wild(job))
    };
    // After the first, a word with a dash is a group of processes and no signal.
    let is_signal = |(at, arg): &(usize, &Arg)| {
        (*at == 0 && matches!(arg.kind, ArgKind::Flag { .. }) && !symbolic::has_wild(&arg.text))
            || (*at == 1 && arg.kind == ArgKind::Value && !symbolic::has_wild(&arg.text))
            || arg.text == "--"
    };
    let mut targets = scan.args.iter().enumerate().filter(|it| !is_signal(it)).peekable();
    if name == "kill" && targets.peek().is_some() && targets.all(|(_, arg)| is_job(&arg.text)) {
        classes.replace(Class::Administers, Class::Builds);
    }
}

/// What it runs is not the project's own code after all.
fn add_unknown(classes: &mut Classes, phrase: &str) {
    classes.add_saying(Class::Unknown, phrase);
    classes.replace(Class::Builds, Class::Unknown);
}
