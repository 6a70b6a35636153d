//! Runs a program: its paths and hosts, what it runs in turn, and its own effect.

use std::rc::Rc;

use super::{
    Shell, Walked,
    classes::classify_signals,
    world::{Flow, World},
};
use crate::{
    Body, Class, ClassSet, Classes,
    command::Command,
    lists,
    pattern::symbolic,
    programs::{self, Arg, ArgKind, Role, Scan},
};

impl Shell<'_> {
    /// Records a command that needs no allow, so that a deny or an ask can still name it.
    pub(super) fn note(&mut self, program: String, words: Vec<String>) {
        let Scan { args, .. } = programs::scan("", words);
        self.emit(Body::Command(Command { program, args, ..Command::default() }), false);
    }

    pub(super) fn program(
        &mut self,
        program: String,
        words: Vec<String>,
        world: World,
    ) -> Walked<Flow> {
        let mut command = Command { program, ..Command::default() };
        if command.program.contains('/')
            || (self.resolver.anchors.windows && command.program.contains('\\'))
        {
            command.location = Some(Box::new(self.resolver.place(&world.cwd, &command.program)));
        }
        let (mut scan, others) = programs::scan_all(command.name(), words, &self.settings.programs);
        if self.sets_up_settings(command.name(), &scan, &world.cwd)? {
            self.emit(Body::Command(Command { args: scan.args, ..command }), false);
            return Ok(Flow::of(world));
        }
        let (position, first_written, inline_scripts) =
            (self.effects.len(), self.written.len(), self.inline_scripts);
        let mut classes = std::mem::take(&mut scan.classes);
        self.classify_program(&command, &scan, &world, &mut classes);

        let mut inside = world.clone();
        self.change_directory(&scan, &mut inside)?;
        if command.trusted_name().is_none() {
            self.mention(&command.program, &world.cwd)?;
        }
        let scans = [&scan].into_iter().chain(&others);
        let landed = self.land(command.name(), scans, &classes, &mut inside)?;
        let cwd = Rc::clone(&inside.cwd);
        self.show_kept_files(command.name(), &scan.args, &classes)?;
        let is_own_code = self.context.in_task()
            && (classes.sure().has_any(ClassSet::of(&[Class::Builds, Class::Unknown]))
                || scan.with_role(Role::Program).next().is_some());
        for scan in [&scan].into_iter().chain(&others) {
            self.context.is_own_code = is_own_code;
            self.arguments(scan, &cwd)?;
            self.context.is_own_code = false;
            self.searches(&command.program, scan, &cwd)?;
            self.scripts(command.name(), scan, &inside, &mut classes)?;
        }
        self.classify_requests(&scan, &mut classes);
        if !self.context.is_remote() {
            classify_signals(command.name(), &scan, self.context.in_task(), &mut classes);
        }
        self.classify_secrets(command.name(), &scan, &mut classes);
        // `git submodule foreach` sets it, and runs its commands in folders that the line does not name.
        let git_folder = world.variable("GIT_DIR").and_then(|it| it.values.first());
        let is_elsewhere = git_folder.is_some_and(|it| symbolic::has_holes(it));
        let folder = if is_elsewhere { &format!("{cwd}/{}", symbolic::HOLE) } else { &*cwd };
        let is_saved = self.losses(command.name(), &scan, folder, &mut classes)?;
        if self.context.is_given_found_files
            && !is_saved
            && scan.with_role(Role::Remove).next().is_some()
        {
            classes.add_saying(ClassSet::DISCARDS, "deletes the files that are found");
        }
        self.classify_writes(command.name(), &scan, first_written, &cwd, &mut classes);
        self.spend(self.downloaded.len() * (self.effects.len() - position) * 16)?;
        self.classify_downloads(
            (&scan, command.location.as_deref()),
            (position, first_written),
            &cwd,
            &mut classes,
        );
        for other in &others {
            self.deeper(|it| it.launch(command.name(), other, inside.clone(), &mut classes))?;
        }
        let launch =
            self.deeper(|shell| shell.launch(command.name(), &scan, inside, &mut classes))?;
        self.follow_task((&command, &scan), (&world, &cwd), &mut classes)?;
        // All that a task runs is the project's own code.
        let may_show = classes.sure().has_any(Class::Reveals)
            || (!self.context.in_task()
                && (self.inline_scripts > inline_scripts
                    || classes.sure().has_any(Class::Unknown)));
        for scan in [&scan].into_iter().chain(&others) {
            self.used_files(scan, may_show, &cwd)?;
        }

        command.altered_by = (scan.altered_by.take())
            .or(self.computed_alteration(command.name(), &scan.args)?)
            .or_else(|| world.scope().altered_by.as_deref().map(str::to_owned))
            .or_else(|| self.own_variable(command.name(), &classes, &world));
        if let Some(doubt) = command.altered_by.as_ref().and_then(|_| command.doubt()) {
            classes.add_maybe(Class::Unknown, || doubt);
        }
        if command.altered_by.is_none() && self.has_project_path(&world) {
            command.altered_by = Some("PATH".to_owned());
            self.classify_search(&command.program, &mut classes);
        }
        let is_trusted = command.trusted_name() == Some(command.name());
        let is_inert = command.location.is_some() && lists::INERT_PROGRAMS.has(command.name());
        let is_transparent =
            launch.is_transparent && classes.possible().is_within(ClassSet::ROUTINE);
        let needs_allow =
            !(is_trusted && (is_transparent || is_inert)) || command.altered_by.is_some();
        if !needs_allow {
            classes.replace(Class::Reads, ClassSet::NONE);
        } else {
            self.run_in(&cwd);
            if classes.possible().is_empty() {
                classes = Classes::of(Class::Reads);
            }
        }
        let stays_in_shell = scan.style.in_shell && command.location.is_none();
        (command.args, command.implied) = (scan.args, scan.implied);
        let mut flow;
        (command.landing, flow) = self.finish_landing(landed, world);
        let end = self.effects.len();
        self.emit_doing(Body::Command(command), needs_allow, classes);
        if self.effects.len() > end && end < super::SEARCHED {
            // A command reads best before the paths that it touches and the commands that it runs.
            self.effects[position..].rotate_right(1);
        }
        // `command cd` moves the shell, but `time` may be the program, which does not.
        flow.add(launch.flow.filter(|_| stays_in_shell).unwrap_or_default());
        Ok(flow)
    }

    /// An option that changes what `program` runs, if the commands that compute an argument name one.
    fn computed_alteration(&mut self, program: &str, args: &[Arg]) -> Walked<Option<String>> {
        let may_be_option =
            |arg: &Arg| arg.kind == ArgKind::Operand && symbolic::has_holes(&arg.text);
        let Some(first) = args.iter().position(may_be_option) else { return Ok(None) };
        let holes = args.iter().filter(|arg| may_be_option(arg)).flat_map(|arg| arg.text.chars());
        let origins = holes.filter_map(|hole| symbolic::origin(hole)?.checked_sub(1));
        for origin in origins {
            let Some(names) = self.origins.get(origin).cloned() else { continue };
            self.spend_on(&names)?;
            let words = names.iter().flat_map(|name| name.split_whitespace());
            for option in words.filter(|word| word.len() > 2 && word.starts_with("--")) {
                let before = args[..=first].iter().map(|arg| arg.text.clone());
                let words: Vec<_> = before.chain([option.to_owned()]).collect();
                self.spend_on(&words)?;
                let altered_by = programs::scan(program, words).altered_by;
                if altered_by.as_ref().is_some_and(|cause| cause.starts_with("--")) {
                    return Ok(altered_by);
                }
            }
        }
        Ok(None)
    }
}
