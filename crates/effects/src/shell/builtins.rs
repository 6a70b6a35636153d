//! The built-ins that change the shell itself.

use std::rc::Rc;

use smallvec::smallvec;

use super::{
    Shell, Walked,
    conditions::{decided, succeeds},
    world::{Flow, Variable, World, join, put},
};
use crate::{
    lists,
    pattern::symbolic::{self, SOMEWHERE},
    place::below,
};

/// The letters of the leading options, and the words after them.
fn split_options(args: &[String]) -> (String, &[String]) {
    let count =
        args.iter().take_while(|arg| arg.len() > 1 && arg.starts_with('-') && *arg != "--").count();
    let (options, rest) = args.split_at(count);
    (options.concat(), rest.strip_prefix(&["--".to_owned()]).unwrap_or(rest))
}

impl Shell<'_> {
    /// Runs `name` if it is such a built-in, and gives `None` if it is to be run as a program.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        args: &[String],
        world: &World,
    ) -> Walked<Option<Flow>> {
        let is_effect = match name {
            "alias" | "source" | "." | "printf" | "hash" | "enable" => true,
            // Given no name, these print the environment, as `env` does.
            "set" if args.is_empty() => true,
            "export" | "declare" | "typeset" if args.iter().all(|arg| arg.starts_with('-')) => true,
            "declare" | "typeset" if args[0] == "-p" => true,
            "cd" | "pushd" | "popd" | "eval" | "trap" => false,
            _ if lists::INERT_BUILT_INS.has(name) => false,
            _ => return Ok(None),
        };
        if self.context.in_task()
            && matches!(name, "source" | ".")
            && let Some(flow) = self.source_in_task(split_options(args).1, world)?
        {
            return Ok(Some(flow));
        }
        let mut after = world.clone();
        if is_effect {
            self.change_shell(name, args, &mut after)?;
            self.program(name.to_owned(), args.to_vec(), world.clone())?;
            return Ok(Some(Flow::of(after)));
        }
        if matches!(name, "cd" | "pushd" | "popd" | "eval" | "trap") {
            self.note(name.to_owned(), args.to_vec());
        }
        Ok(Some(match name {
            "cd" | "pushd" | "popd" => self.cd(name, args, after)?,
            "eval" => {
                let script = args.strip_prefix(&["--".to_owned()]).unwrap_or(args).join(" ");
                self.run_text(&script, self.origin_of(&script), after, false)?
            }
            "trap" => self.trap(args, after)?,
            "exit" | "return" | "break" | "continue" => self.jump(name, args, after),
            _ => {
                args.iter().try_for_each(|arg| self.run_subscripts(arg, &mut after))?;
                self.change_shell(name, args, &mut after)?;
                match self.context.in_task() {
                    true => decided(succeeds(name, args, world), after),
                    false => Flow::of(after),
                }
            }
        }))
    }

    fn change_shell(&mut self, name: &str, args: &[String], world: &mut World) -> Walked<()> {
        let (options, operands) = split_options(args);
        match name {
            "export" | "declare" | "typeset" | "local" | "readonly" => {
                self.declare(name, &options, operands, world)?
            }
            "set" => set(args, world),
            "shopt" | "setopt" => {
                let names_option = |option: &str| {
                    args.iter().any(|arg| {
                        arg.to_lowercase().replace('_', "").contains(option)
                            || symbolic::has_wild(arg)
                    })
                };
                let scope = world.scope_mut();
                scope.globs_dotfiles |= names_option("dotglob") || names_option("globdots");
                scope.exports_all |= names_option("allexport");
                scope.traces |= names_option("xtrace");
                scope.exits_on_error &= !names_option("errexit");
            }
            "shift" => {
                let count = args.first().map_or(Some(1), |count| count.parse().ok());
                let positional = world
                    .scope()
                    .positional
                    .as_deref()
                    .filter(|values| !values.iter().any(|value| symbolic::has_wild(value)));
                world.scope_mut().positional = positional
                    .zip(count)
                    .map(|(values, count)| values.get(count..).unwrap_or(values).into());
            }
            "dirs" if options.contains('c') || symbolic::has_wild(&args.concat()) => {
                world.scope_mut().pushed_directories.clear()
            }
            "unset" => self.unset(&options, operands, world)?,
            "let" => args.iter().try_for_each(|arg| self.evaluate(arg, world))?,
            "read" | "mapfile" | "readarray" | "getopts" | "wait" => {
                self.read(name, args, world)?
            }
            "printf" if options.starts_with("-v") => {
                let target = Some(&options[2..])
                    .filter(|attached| !attached.is_empty())
                    .or(operands.first().map(String::as_str))
                    .unwrap_or_default();
                self.run_subscripts(target, world)?;
                self.assign_computed(world, target, operands.to_vec())?;
            }
            "alias" => {
                for (alias, value) in operands.iter().filter_map(|operand| operand.split_once('='))
                {
                    put(&mut world.scope_mut().aliases, alias, Some(value.into()));
                }
            }
            "hash" if !options.contains('p') && !args.concat().contains('=') => {}
            "hash" | "enable" => world.alter(name),
            "source" | "." => self.source(operands, world)?,
            _ => {}
        }
        Ok(())
    }

    fn source(&mut self, operands: &[String], world: &mut World) -> Walked<()> {
        if let Some(file) = operands.first().filter(|file| super::arguments::is_stream(file)) {
            self.run_input(file, world.clone(), false)?;
        }
        let is_usual = |file: &String| {
            file.ends_with("/activate")
                || lists::START_UP_SCRIPTS.has(&self.resolver.with_tilde(file))
        };
        world.scope_mut().has_unseen_environment |= !operands.first().is_some_and(is_usual);
        // In a task, to forget them would be to count each branch that they rule out.
        if self.context.in_task() { Ok(()) } else { self.forget_variables(world) }
    }

    fn declare(
        &mut self,
        builtin: &str,
        options: &str,
        operands: &[String],
        world: &mut World,
    ) -> Walked<()> {
        let exports = builtin == "export" || options.contains('x');
        if options.contains('f') {
            if exports {
                world.alter("an exported function");
            }
            return Ok(());
        }
        if options.contains('n') && builtin != "export" {
            self.unknown("a variable is made to stand for another");
        }
        let is_local = self.context.in_function
            && !matches!(builtin, "export" | "readonly")
            && !options.contains('g');
        for operand in operands {
            let (target, value) = operand
                .split_once('=')
                .map_or((operand.as_str(), None), |(target, value)| (target, Some(value)));
            let name = target.split(['[', '+']).next().unwrap_or(target);
            let old = world.variable(name).cloned();
            if is_local && super::world::find(&world.scope().hidden, name).is_none() {
                put(&mut world.scope_mut().hidden, name, Some(old.clone()));
                self.assign(world, name, Vec::new())?;
            }
            match value {
                Some(value)
                    if name == target
                        && !value.starts_with('(')
                        && !options.contains(['i', 'l', 'u', 'c']) =>
                {
                    self.assign(world, name, vec![value.to_owned()])?
                }
                Some(value) => {
                    // `declare -a 'a=($(...))'` expands the value again, and `-i` evaluates it.
                    self.run_substitutions(value, world)?;
                    self.evaluate(if options.contains('i') { value } else { "" }, world)?;
                    let names = old
                        .iter()
                        .flat_map(|old| old.values.clone())
                        .chain([value.to_owned()])
                        .collect();
                    self.assign_computed(world, name, names)?;
                }
                None if symbolic::has_wild(name) => self.assign(world, name, Vec::new())?,
                None => {}
            }
            if builtin == "readonly" || options.contains(['r', 'i', 'l', 'u', 'c', 'A']) {
                let values =
                    self.values(name, world).unwrap_or_else(|| vec![symbolic::HOLE.to_string()]);
                let is_exported = world.variable(name).is_some_and(|variable| variable.is_exported);
                put(
                    &mut world.scope_mut().variables,
                    name,
                    Some(Rc::new(Variable {
                        values,
                        is_exported,
                        is_opaque: true,
                        may_be_unexported: false,
                        is_one_word: false,
                    })),
                );
            }
            if exports {
                self.export(world, name);
            }
        }
        Ok(())
    }

    fn unset(&mut self, options: &str, names: &[String], world: &mut World) -> Walked<()> {
        for name in names {
            if symbolic::has_wild(name)
                || (!options.contains('v')
                    && super::world::find(&world.scope().functions, name).is_some())
            {
                // Whether the function goes depends on whether a variable has its name.
                if !options.contains('f') || symbolic::has_wild(name) {
                    self.unknown("it is not clear what `unset` removes");
                }
                put(&mut world.scope_mut().functions, name, None);
            }
            if options.contains('f') {
                continue;
            }
            let array = name.split('[').next().unwrap_or(name);
            match world
                .variable(array)
                .filter(|variable| variable.is_opaque || array != name || self.context.in_function)
            {
                Some(variable) => self.assign_computed(world, array, variable.values.clone())?,
                // With no `PATH`, bash looks for programs in the current directory.
                None if name == "PATH" => self.assign(world, name, Vec::new())?,
                None => {
                    put(&mut world.scope_mut().variables, name, (name != "IFS").then(Rc::default))
                }
            }
        }
        Ok(())
    }

    /// `read` and the others that set the variables that they name.
    fn read(&mut self, builtin: &str, args: &[String], world: &mut World) -> Walked<()> {
        let (valued, naming) = match builtin {
            "read" => ("dinNptu", 'a'),
            "wait" => ("", 'p'),
            _ => ("dnOsuCc", '\0'),
        };
        let (mut targets, mut args) =
            (Vec::new(), args.iter().skip(usize::from(builtin == "getopts")));
        while let Some(arg) = args.next() {
            let Some(letters) = arg.strip_prefix('-') else {
                targets.extend((builtin != "wait").then_some(arg.as_str()));
                continue;
            };
            let Some((at, letter)) = letters
                .char_indices()
                .find(|&(_, letter)| letter == naming || valued.contains(letter))
            else {
                continue;
            };
            let value = Some(&letters[at + 1..])
                .filter(|attached| !attached.is_empty())
                .or_else(|| args.next().map(String::as_str))
                .unwrap_or_default();
            if letter == naming {
                targets.push(value);
            } else if letter == 'C' {
                self.run_text(
                    &format!("{value} {}", symbolic::HOLE),
                    self.origin_of(value),
                    world.clone(),
                    false,
                )?;
            }
        }
        match builtin {
            "getopts" => targets.truncate(1),
            "read" if targets.is_empty() => targets.push("REPLY"),
            "mapfile" | "readarray" if targets.is_empty() => targets.push("MAPFILE"),
            _ => {}
        }
        targets
            .into_iter()
            .try_for_each(|target| self.assign_computed(world, target, self.context.input.names()))
    }

    /// A handler may run at any later point, so its own changes may or may not hold from here on.
    fn trap(&mut self, args: &[String], world: World) -> Walked<Flow> {
        let mut flow = Flow::of(world.clone());
        if let (_, [handler, signals @ ..]) = split_options(args)
            && (!signals.is_empty() || symbolic::splits(handler))
            && handler != "-"
        {
            let mut later = world;
            self.forget_variables(&mut later)?;
            let handled = self.subshell(|shell| {
                shell.run_text(handler, shell.origin_of(handler), later, false)
            })?;
            if !signals.iter().all(|signal| matches!(signal.as_str(), "EXIT" | "0")) {
                flow.add(handled);
            }
        }
        Ok(flow)
    }

    fn jump(&mut self, name: &str, args: &[String], world: World) -> Flow {
        let is_sure = args.len() < 2
            && args.iter().all(|arg| {
                arg.parse::<u8>().is_ok_and(|count| count > 0 || name == "exit" || name == "return")
            });
        let leaves = match name {
            "exit" => true,
            "return" => self.context.in_function,
            _ => self.context.in_loop,
        };
        if leaves && name != "exit" {
            join(
                if name == "return" { &mut self.returned } else { &mut self.jumped },
                [world.clone()],
            );
        }
        Flow::of(if leaves && is_sure { world.dead() } else { world })
    }

    fn cd(&mut self, builtin: &str, args: &[String], mut world: World) -> Walked<Flow> {
        let (options, operands) = split_options(args);
        let mut moved = world.clone();
        let is_plain = operands.len() < 2 && options.chars().all(|letter| "-LP".contains(letter));
        let target = match (builtin, operands.first().map(String::as_str)) {
            _ if !is_plain => None,
            ("popd", None) => {
                moved.scope_mut().pushed_directories.pop().map(|directory| directory.to_string())
            }
            ("cd", None) => self.scalar("HOME", &world),
            ("cd" | "pushd", Some("-")) => self.scalar("OLDPWD", &world),
            ("cd" | "pushd", Some(directory)) if !directory.starts_with('+') => {
                Some(directory.to_owned())
            }
            _ => None,
        };
        operands
            .iter()
            .filter(|operand| *operand != "-")
            .try_for_each(|operand| self.enter(operand, &world.cwd))?;
        let place =
            self.resolver.place(&world.cwd, &target.unwrap_or_else(|| SOMEWHERE.to_string()));
        // The directories that the event names exist, and so do those above them.
        let anchors = &self.resolver.anchors;
        let existing = [&self.resolver.cwd, &anchors.project.named]
            .into_iter()
            .chain(anchors.home.as_ref().map(|home| &home.named));
        let exists = |path: &String| {
            existing.clone().any(|directory| below(directory, path, false).is_some())
        };
        let cannot_fail = builtin != "popd"
            && exists(&place.named)
            && place
                .left
                .iter()
                .all(|left| exists(left) || below(&world.cwd, left, false).is_some());
        let was_there = builtin == "popd"
            && !world.scope().pushed_directories.is_empty()
            && is_plain
            && operands.is_empty();

        moved.cwd = if options.contains('P') { place.real() } else { &place.named }.into();
        let scope = moved.scope_mut();
        scope.previous_directory = Some(Rc::clone(&world.cwd));
        if builtin == "pushd" {
            scope.pushed_directories.push(Rc::clone(&world.cwd));
            // If it fails, the `popd` that goes with it has nowhere to go, and so stays.
            if world.scope().pushed_directories.is_empty() {
                world.scope_mut().pushed_directories.push(".".into());
            }
        }
        put(&mut scope.variables, "PWD", None);
        put(&mut scope.variables, "OLDPWD", None);
        // A task that does not test its `cd` knows that the folder is there.
        let context = &self.context;
        let is_trusted = context.in_task() && (!context.is_condition || context.is_captured);
        Ok(Flow {
            succeeded: smallvec![moved],
            failed: smallvec![if cannot_fail || was_there || is_trusted {
                world.dead()
            } else {
                world
            }],
        })
    }
}

fn set(args: &[String], world: &mut World) {
    let scope = world.scope_mut();
    let mut rest = args;
    while let Some((arg, after)) = rest
        .split_first()
        .filter(|(arg, _)| arg.len() > 1 && arg.starts_with(['-', '+']) && *arg != "--")
    {
        let long = after.first().filter(|_| arg.contains('o'));
        let names = |letter: char, name: &str| {
            arg.contains(letter)
                || symbolic::has_wild(arg)
                || long.is_some_and(|long| long == name || symbolic::has_wild(long))
        };
        if names('e', "errexit") {
            scope.exits_on_error = arg.starts_with('-') && !symbolic::has_wild(&args.concat());
        }
        if names('x', "xtrace") {
            scope.traces = arg.starts_with('-') || symbolic::has_wild(&args.concat());
        }
        scope.exports_all |= arg.starts_with('-') && names('a', "allexport");
        if arg.starts_with('-') && names('k', "keyword") {
            scope.altered_by = Some("set -k".into());
        }
        rest = &after[usize::from(long.is_some())..];
    }
    if let Some((first, after)) = rest.split_first() {
        scope.exits_on_error &= !symbolic::has_wild(first);
        scope.positional = Some(if first == "--" || first == "-" { after } else { rest }.into());
    }
}
