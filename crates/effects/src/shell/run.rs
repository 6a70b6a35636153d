//! Runs one simple command in one world.

use std::rc::Rc;

use super::{
    Input, Shell, Walked,
    conditions::is_test,
    syntax::{Origin, Redirect, Simple, Target},
    world::{Flow, Variable, World, find, put},
};
use crate::{Access, pattern::symbolic, quoting::always_quoted};

/// What a command's first word may name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lookup {
    /// An alias, a function, a built-in or a program.
    Anything,
    /// A built-in or a program, as after `command`.
    NoFunction,
}

impl Shell<'_> {
    pub(super) fn simple(&mut self, simple: &Simple, mut world: World) -> Walked<Flow> {
        self.span = simple.span.clone();
        self.context.may_not_run = false;
        let keeps_output = self.context.keeps_output;
        self.context.keeps_output |= self.keeps_words(simple);
        let words = self.command_words(simple, &mut world)?;
        self.context.keeps_output = keeps_output;
        self.context.only_uses_files = self.only_uses_files(simple, &words);
        for redirect in &simple.redirects {
            self.redirect(redirect, &mut world)?;
        }
        self.span = simple.span.clone();
        let before = world.clone();
        for assignment in &simple.assignments {
            self.context.keeps_output = self.context.in_task();
            self.assignment(assignment, &mut world)?;
            self.context.keeps_output = keeps_output;
            if !words.is_empty() {
                self.export(&mut world, &assignment.name);
            }
        }
        let has_prefix = !words.is_empty() && !simple.assignments.is_empty();
        let prefixed = world.scope().altered_by.clone();
        let last_argument = words.last().filter(|_| self.uses_last_argument).cloned();
        let output = self.context.is_captured.then(|| {
            let keeps_output = simple.redirects.iter().all(|it| it.is_input || it.is_error);
            let value = self.known_output(&words, &world).filter(|_| keeps_output);
            (value, self.piped_text(&words, &world).filter(|_| keeps_output))
        });
        let mut flow = self.run(words, world, Lookup::Anything)?;
        (self.output, self.piped_output) = output.unwrap_or_default();

        for world in flow.worlds_mut() {
            if let Some(word) = &last_argument {
                let values = vec![self.hole(vec![word.clone()], true)?.to_string()];
                let variable = Variable { values, ..Variable::default() };
                put(&mut world.scope_mut().variables, "_", Some(Rc::new(variable)));
            }
            simple.arrays.iter().try_for_each(|array| self.assignment(array, world))?;
            if has_prefix {
                let scope = world.scope_mut();
                for assignment in &simple.assignments {
                    put(
                        &mut scope.variables,
                        &assignment.name,
                        before.variable(&assignment.name).cloned(),
                    );
                }
                // Only the prefix's own alteration ends with the command; `export` makes a new one.
                if scope
                    .altered_by
                    .as_ref()
                    .zip(prefixed.as_ref())
                    .is_some_and(|(now, then)| Rc::ptr_eq(now, then))
                {
                    scope.altered_by.clone_from(&before.scope().altered_by);
                }
            }
        }
        if self.context.may_not_run {
            super::world::join(&mut flow.failed, [before]);
        }
        Ok(flow)
    }

    /// Where a hook may find files to leave out, it also notes where each word ends.
    fn command_words(&mut self, simple: &Simple, world: &mut World) -> Walked<Vec<String>> {
        if self.resolver.machine.is_none_or(|machine| machine.files.is_empty())
            || self.context.in_task()
        {
            self.context.words = None;
            return self.expand_words(&simple.words, world);
        }
        let mut ends = Vec::new();
        for word in &simple.words {
            let expanded = self.expand_words(std::slice::from_ref(word), world)?;
            ends.extend(expanded.into_iter().map(|text| (text, word.end)));
        }
        let words = ends.iter().map(|(text, _)| text.clone()).collect();
        self.context.words = Some(ends.into());
        Ok(words)
    }

    pub(super) fn redirect(&mut self, redirect: &Redirect, world: &mut World) -> Walked<()> {
        self.span = redirect.span.clone();
        let (word, accesses): (_, &[Access]) = match &redirect.target {
            Target::Read(word) => (word, &[Access::Read]),
            Target::Write(word) | Target::Duplicate(word) => (word, &[Access::Write]),
            Target::ReadWrite(word) => (word, &Access::ALL),
            Target::HereString(word) => (word, &[]),
            Target::Heredoc(body) => match body.get() {
                Some(word) => (word, &[]),
                None => return Ok(()),
            },
        };
        if accesses.is_empty() {
            let text = self.expand_whole(word, world)?;
            if redirect.is_input {
                self.context.input = Input::Text(text.into());
            }
            return Ok(());
        }

        // What `< <(...)` feeds the command is what its commands name.
        let first_named = self.named.len();
        let is_captured = std::mem::replace(&mut self.context.is_captured, true);
        let targets = self.expand_words(std::slice::from_ref(word), world)?;
        self.context.is_captured = is_captured;
        let mut names = self.named.split_off(first_named);
        if redirect.is_input {
            names.extend(targets.iter().filter(|_| self.context.only_uses_files).cloned());
            if self.context.only_uses_files && self.context.is_captured {
                self.named.extend_from_slice(&targets);
            }
            self.context.input = Input::Named(names.into());
        }
        for target in &targets {
            let is_descriptor = target
                .trim_end_matches('-')
                .chars()
                .all(|c| c.is_ascii_digit() || c == symbolic::NUMBER);
            if !(is_descriptor && matches!(redirect.target, Target::Duplicate(_))) {
                accesses.iter().try_for_each(|&access| self.open(target, access, world))?;
                match accesses {
                    [Access::Read] => self.reach_matching(target, Access::Read, &world.cwd)?,
                    [Access::Write] if !redirect.appends => {
                        self.replace_file(target, &world.cwd)?
                    }
                    _ => {}
                }
            }
        }
        self.context.may_not_run |= !matches!(targets.as_slice(), [target] if matches!(target.as_str(), "/dev/null" | "1" | "2"));
        Ok(())
    }

    /// Runs a program, a function or a built-in with its arguments.
    pub(super) fn run(
        &mut self,
        mut words: Vec<String>,
        world: World,
        lookup: Lookup,
    ) -> Walked<Flow> {
        if words.is_empty() {
            return Ok(Flow::of(world));
        }
        self.bodies.tests += usize::from(self.context.in_task() && is_test(&words));
        // A test prints nothing.
        if self.context.is_captured && !matches!(words[0].as_str(), "[" | "test") {
            self.named.extend_from_slice(&words[1..]);
            if let Input::Text(text) = &self.context.input {
                self.named.push(text.to_string());
            }
        }
        let aliased =
            if lookup == Lookup::Anything { self.run_alias(&words, &world)? } else { None };
        let program = words.remove(0);
        let function = find(&world.scope().functions, &program)
            .copied()
            .filter(|_| lookup == Lookup::Anything);
        let mut flow = if let Some(function) = function {
            let args = words.as_slice().into();
            self.note(program, words);
            self.call(function, Some(args), world)?
        } else if let Some(flow) = self.builtin(&program, &words, &world)? {
            flow
        } else {
            self.program(program, words, world)?
        };
        flow.add(aliased.unwrap_or_default());
        Ok(flow)
    }

    /// Whether aliases are expanded depends on the shell, so the command is walked both ways.
    fn run_alias(&mut self, words: &[String], world: &World) -> Walked<Option<Flow>> {
        let Some(alias) = find(&world.scope().aliases, &words[0]) else { return Ok(None) };
        let line = words[1..]
            .iter()
            .fold(alias.to_string(), |line, word| line + " " + &always_quoted(word));
        let mut inside = world.clone();
        put(&mut inside.scope_mut().aliases, &words[0], None);
        self.run_text(&line, Origin::Within(self.span.clone()), inside, false).map(Some)
    }
}
