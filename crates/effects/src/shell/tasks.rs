//! Finds the body of a task or a script among the machine's facts, and gives the call its classes.

use std::collections::BTreeMap;

use super::{
    Shell, Walked,
    arguments::{NeedsAllow, is_stream},
    bodies::Found,
    classes::Contents,
    world::{Flow, World},
};
use crate::{
    Access, Body, Called, Class, Classes, Effect, Runner, Start, Task, TaskCall, Want,
    command::Command,
    host, lists,
    pattern::symbolic,
    place::below,
    program_name::base_name,
    programs::{ArgKind, Kind, Role, Scan},
    quoting::quoted,
};

/// The script that `command` runs, if it may be a shell's: its path, and where its arguments start.
fn script_of<'c>(command: &'c Command, scan: &'c Scan) -> Option<(&'c str, Start, usize)> {
    if scan.section.kind == Kind::Shell {
        let at = scan.inner.first()?.range().start;
        let runs_no_file = scan.args[..at].iter().any(|arg| {
            matches!(arg.kind, ArgKind::Flag { bundle } if arg.text[..bundle].contains(['c', 's', 'n']))
        });
        return (!runs_no_file).then_some((&scan.args.get(at)?.text, Start::Shell, at + 1));
    }
    let file = scan.uses.iter().find(|it| it.role == Role::Program && it.is_operand(&scan.args));
    match (command.name(), file.map(|it| (it.text(&scan.args), it.index + 1))) {
        ("source" | ".", Some((file, next))) => Some((file, Start::Sourced, next)),
        ("bun", Some((file, next))) if file.ends_with(".sh") => Some((file, Start::Shell, next)),
        _ => command.location.as_ref().map(|_| (command.program.as_str(), Start::Itself, 0)),
    }
}

/// Whether it starts code of the project that is no shell's, as `node a.js` and `cargo run` do.
fn runs_other_code(command: &Command, scan: &Scan) -> bool {
    let is_own_program = command.location.as_ref().is_some_and(|place| {
        let folder = place.real().rsplit_once('/').map_or("", |(folder, _)| folder);
        !place.is_installed(1) && !lists::DEPENDENCY_FOLDERS.has(folder)
    });
    is_own_program
        || scan.uses.iter().any(|used| matches!(used.role, Role::Task | Role::Program))
        || scan.has_subcommand(&lists::RUNNING_SUBCOMMANDS)
}

fn may_change_files(effect: &Effect) -> bool {
    !effect.classes.possible().is_within(Class::Reads)
}

fn words(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let shown = words.into_iter().map(|word| quoted(&symbolic::show(word.as_ref())).into_owned());
    shown.collect::<Vec<_>>().join(" ")
}

impl<'a> Shell<'a> {
    /// Walks the body of the task or script that `command` runs, and adds what that does to
    /// `classes`. It starts in `world`, and its options take it to `cwd`.
    pub(super) fn follow_task(
        &mut self,
        (command, scan): (&Command, &Scan),
        (world, cwd): (&World, &str),
        classes: &mut Classes,
    ) -> Walked<()> {
        let only_looks = classes.possible().is_within(Class::Reads);
        if self.resolver.machine.is_none() || self.context.is_remote() || only_looks {
            return Ok(());
        }
        let script = script_of(command, scan);
        let of_script = script.and_then(|(path, start, _)| self.script_body(path, start, world));
        let script = script.filter(|_| of_script.is_some());
        let Some((key, task)) = of_script.or_else(|| self.runner_body(command, scan, world)) else {
            if self.context.in_task() && runs_other_code(command, scan) {
                self.bodies.is_partial = true;
            }
            return Ok(());
        };
        let mut inside = world.child();
        match script {
            Some((path, start, next)) => {
                if start == Start::Sourced {
                    inside.scope_mut().variables.clone_from(&world.scope().variables);
                }
                self.give_arguments(&mut inside, (path, start), &scan.texts(next..))?;
            }
            None => (inside.cwd, inside.scope_mut().positional) = (cwd.into(), Some([].into())),
        }
        let args = scan.args.iter().map(|arg| &arg.text);
        let call = words([&command.program].into_iter().chain(args.clone()));
        let is_fresh = self.is_as_it_was_read(task);
        let walked = self.run_body(Found { key, call, task }, inside);
        if walked.is_whole && is_fresh && !args.into_iter().any(|arg| symbolic::has_holes(arg)) {
            classes.forget_name();
        } else {
            self.bodies.is_partial = true;
        }
        classes.add_known_of(&walked.classes);
        Ok(())
    }

    /// `source` inside a body, where what the file defines and sets holds for the rest.
    pub(super) fn source_in_task(
        &mut self,
        operands: &[String],
        world: &World,
    ) -> Walked<Option<Flow>> {
        let Some((path, args)) = operands.split_first() else { return Ok(None) };
        let Some((key, task)) = self.script_body(path, Start::Sourced, world) else {
            return Ok(None);
        };
        self.touch(path, Some(Access::Use), &world.cwd, NeedsAllow::Never)?;
        let mut inside = world.clone();
        self.give_arguments(&mut inside, (path, Start::Sourced), args)?;
        let found = Found { key, call: words(operands), task };
        let mut flow = self.run_sourced(found, inside);
        for after in flow.worlds_mut() {
            after.copy_variable(world, "BASH_SOURCE");
            if !args.is_empty() {
                after.scope_mut().positional.clone_from(&world.scope().positional);
            }
        }
        Ok(Some(flow))
    }

    fn give_arguments(
        &mut self,
        world: &mut World,
        (path, start): (&str, Start),
        args: &[String],
    ) -> Walked<()> {
        world.set_variable("BASH_SOURCE", path);
        if start != Start::Sourced {
            world.set_variable("0", path);
        }
        if start != Start::Sourced || !args.is_empty() {
            world.scope_mut().positional = Some(args.into());
        }
        self.spend_on(args)
    }

    fn script_body(
        &mut self,
        path: &str,
        start: Start,
        world: &World,
    ) -> Option<(String, &'a Task)> {
        if path == "-" || is_stream(path) || host::is_url(path) || self.context.is_remote() {
            return None;
        }
        let place = self.resolver.place(&world.cwd, path);
        let folder = place.named.rsplit_once('/')?.0;
        let is_own = place.in_project().is_some() || place.is_temporary(1);
        if !is_own
            || symbolic::has_wild(&place.named)
            || lists::DEPENDENCY_FOLDERS.has(folder)
            || lists::TOOL_WRAPPERS.has(base_name(&place.named))
        {
            return None;
        }
        let shown = self.beside_call(&place.named);
        let itself =
            words([if shown.starts_with('/') { shown.clone() } else { format!("./{shown}") }]);
        let key = match start {
            Start::Itself => itself.clone(),
            Start::Shell => words(["bash", &shown]),
            Start::Sourced => words(["source", &shown]),
        };
        let called = Called::Script(place.named, start);
        self.body_of(TaskCall { key, cwd: self.resolver.cwd.clone(), called }, itself)
    }

    fn runner_body(
        &mut self,
        command: &Command,
        scan: &Scan,
        world: &World,
    ) -> Option<(String, &'a Task)> {
        let runner = Runner::named(command.name())?;
        if symbolic::has_wild(&world.cwd) || (runner == Runner::Node && !scan.has_option("--run")) {
            return None;
        }
        let reads_variables = matches!(runner, Runner::Make | Runner::Just);
        let exported =
            world.scope().variables.iter().filter(|it| reads_variables && it.1.is_exported);
        let env: BTreeMap<_, _> = exported
            .map(|(name, it)| (name.to_string(), symbolic::show(&it.values.concat())))
            .collect();
        let args: Vec<_> = scan.args.iter().map(|arg| symbolic::show(&arg.text)).collect();
        let folder = match self.beside_call(&world.cwd) {
            here if here.is_empty() => here,
            folder => format!("cd {} && ", words([folder])),
        };
        let line = words([command.name()].into_iter().chain(args.iter().map(String::as_str)));
        let settings = env.iter().map(|(name, value)| format!("{name}={} ", quoted(value)));
        let key = format!("{folder}{}{line}", settings.collect::<String>());
        let follows_changes = runner == Runner::Make && self.effects.iter().any(may_change_files);
        let called = Called::Runner { runner, args, env, follows_changes };
        self.body_of(TaskCall { key, cwd: world.cwd.to_string(), called }, folder + &line)
    }

    /// Asks the hook for the body, and gives it if it is there. A person may state it under `short`.
    fn body_of(&mut self, call: TaskCall, short: String) -> Option<(String, &'a Task)> {
        let tasks = &self.resolver.machine?.tasks;
        let task = tasks.get(&call.key).or_else(|| tasks.get(&short));
        let key = call.key.clone();
        self.want(Want::Task(call));
        task.filter(|task| !task.steps.is_empty() || task.unread.is_none()).map(|task| (key, task))
    }

    /// `path` from the folder where the call starts, if it is in there.
    fn beside_call(&self, path: &str) -> String {
        let rest = below(path, &self.resolver.cwd, false);
        symbolic::show(rest.map_or(path, |rest| rest.trim_start_matches('/')))
    }

    /// Whether nothing in the line can have changed the body since the hook read it.
    fn is_as_it_was_read(&self, task: &Task) -> bool {
        let may_change = |effect: &Effect| {
            !matches!(effect.body, Body::Path(_))
                && effect.source.is_none()
                && may_change_files(effect)
        };
        let project = self.resolver.anchors.project.real();
        let files = task.steps.iter().filter_map(|step| step.file.as_deref());
        let mut files: Vec<_> = files.collect();
        files.dedup();
        let mut written = self.written.iter().filter(|it| it.contents != Contents::Unchanged);
        let is_written = written.any(|written| {
            let name = base_name(written.place.real());
            lists::TASK_FILES.has(name)
                || name.ends_with(".mk")
                || symbolic::has_wild(name)
                || files
                    .iter()
                    .any(|file| written.place.meets(self.resolver.place(project, file).real()))
        });
        // A later round runs after the rest of the loop's body.
        let repeats = self.context.in_loop && !self.context.in_task();
        !is_written && !repeats && !self.effects.iter().any(may_change)
    }
}

/// The line that concurrently makes of a shortcut such as `npm:watch-*`.
pub(super) fn concurrent_line(script: &str) -> Option<String> {
    let (manager, rest) = script.split_once(':')?;
    let (name, args) = rest.split_once(' ').unwrap_or((rest, ""));
    match manager {
        "npm" | "pnpm" | "yarn" | "bun" | "node" if name.contains('*') => Some(format!(
            "run-p {}",
            quoted(format!("{} {args}", name.replacen('*', "**", 1)).trim())
        )),
        "npm" | "pnpm" | "yarn" | "bun" => Some(format!("{manager} run {rest}")),
        "node" => Some(format!("node --run {rest}")),
        _ => None,
    }
}
