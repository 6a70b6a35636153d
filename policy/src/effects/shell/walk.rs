//! Follows lists, branches, loops and functions.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use brush_parser::ast;
use smallvec::smallvec;

use super::syntax::{self, Leaf, Origin, Script, Word};
use super::world::{Flow, World, Worlds, join, put};
use super::{Input, Shell, TooComplex, Walked, symbolic};

/// Bounds the stack across scripts that call or evaluate one another.
const MAX_DEPTH: usize = 48;
/// A loop of unknown length is walked this often before its variables are given up.
const EXACT_ROUNDS: usize = 2;
const MAX_ROUNDS: usize = 12;

pub(super) struct Function {
    script: Rc<Script>,
    body: ast::FunctionBody,
    /// The number of its name's leaf, which tells it from the script's other functions.
    leaf: Option<usize>,
    defined_in: World,
    was_called: Cell<bool>,
    is_running: Cell<bool>,
}

impl Shell<'_> {
    /// Parses and walks `text`. With `is_posix`, the shell that gets it may not be bash.
    pub(super) fn run_text(
        &mut self,
        text: &str,
        origin: Origin,
        world: World,
        is_posix: bool,
    ) -> Walked<Flow> {
        self.spend(text.len())?;
        if symbolic::has_holes(text) {
            self.unknown("part of a script is computed when the line runs");
        }
        match syntax::parse(text, origin) {
            Ok(parsed) => {
                if is_posix && parsed.needs_bash {
                    self.unknown("a script for `sh` uses syntax that only some shells have");
                }
                self.within(
                    |context| context.input = context.input.shared(),
                    |shell| shell.script(&parsed.script, smallvec![world]),
                )
            }
            Err(why) => {
                self.unknown(format!("the line does not parse: {why}"));
                Ok(Flow::of(world))
            }
        }
    }

    /// Runs `walk` one level deeper.
    pub(super) fn deeper<T>(&mut self, walk: impl FnOnce(&mut Self) -> Walked<T>) -> Walked<T> {
        if self.depth == MAX_DEPTH {
            return Err(TooComplex);
        }
        self.depth += 1;
        let result = walk(self);
        self.depth -= 1;
        result
    }

    /// Runs `walk` in a subshell, which no `break` or `return` leaves.
    pub(super) fn subshell<T>(&mut self, walk: impl FnOnce(&mut Self) -> Walked<T>) -> Walked<T> {
        self.within(|context| (context.in_loop, context.in_function) = (false, false), walk)
    }

    pub(super) fn script(&mut self, script: &Rc<Script>, worlds: Worlds) -> Walked<Flow> {
        self.items(script, script.program.complete_commands.iter().flat_map(|list| &list.0), worlds)
    }

    fn list(
        &mut self,
        script: &Rc<Script>,
        list: &ast::CompoundList,
        worlds: Worlds,
    ) -> Walked<Flow> {
        self.items(script, list.0.iter(), worlds)
    }

    fn items<'i>(
        &mut self,
        script: &Rc<Script>,
        items: impl Iterator<Item = &'i ast::CompoundListItem>,
        worlds: Worlds,
    ) -> Walked<Flow> {
        self.deeper(|shell| {
            let mut flow = Flow::either(worlds);
            for ast::CompoundListItem(and_or, separator) in items {
                let worlds = shell.bound(flow.all())?;
                flow = match separator {
                    ast::SeparatorOperator::Sequence => shell.and_or(script, and_or, worlds)?,
                    ast::SeparatorOperator::Async => {
                        shell.subshell(|shell| shell.and_or(script, and_or, worlds.clone()))?;
                        Flow::either(worlds)
                    }
                };
            }
            Ok(flow)
        })
    }

    fn condition(
        &mut self,
        script: &Rc<Script>,
        list: &ast::CompoundList,
        worlds: Worlds,
    ) -> Walked<Flow> {
        self.within(|context| context.is_condition = true, |shell| shell.list(script, list, worlds))
    }

    fn and_or(
        &mut self,
        script: &Rc<Script>,
        list: &ast::AndOrList,
        worlds: Worlds,
    ) -> Walked<Flow> {
        let mut flow = self.pipeline(script, &list.first, worlds, list.additional.is_empty())?;
        for (at, next) in list.additional.iter().enumerate() {
            let (pipeline, worlds) = match next {
                ast::AndOr::And(pipeline) => (pipeline, &mut flow.succeeded),
                ast::AndOr::Or(pipeline) => (pipeline, &mut flow.failed),
            };
            let worlds = self.bound(std::mem::take(worlds))?;
            flow.add(self.pipeline(script, pipeline, worlds, at + 1 == list.additional.len())?);
        }
        Ok(flow)
    }

    fn pipeline(
        &mut self,
        script: &Rc<Script>,
        pipeline: &ast::Pipeline,
        worlds: Worlds,
        is_last: bool,
    ) -> Walked<Flow> {
        let is_condition = self.context.is_condition || !is_last || pipeline.bang;
        let mut flow = self.within(
            |context| context.is_condition = is_condition,
            |shell| match pipeline.seq.as_slice() {
                [command] => shell.command(script, command, worlds),
                stages => shell.stages(script, stages, worlds),
            },
        )?;
        if pipeline.bang {
            std::mem::swap(&mut flow.succeeded, &mut flow.failed);
        } else if !is_condition && matches!(pipeline.seq.as_slice(), [ast::Command::Simple(_)]) {
            let mut failed = std::mem::take(&mut flow.failed);
            failed.iter_mut().for_each(|world| world.is_dead |= world.scope().exits_on_error);
            join(&mut flow.failed, failed);
        }
        Ok(flow)
    }

    fn stages(
        &mut self,
        script: &Rc<Script>,
        stages: &[ast::Command],
        mut worlds: Worlds,
    ) -> Walked<Flow> {
        let (first_named, is_captured) = (self.named.len(), self.context.is_captured);
        let mut last = Flow::default();
        for (at, stage) in stages.iter().enumerate() {
            if at > 0 {
                let mut names = if at == 1 { self.context.input.names() } else { Vec::new() };
                names.extend_from_slice(&self.named[first_named..]);
                self.spend_on(&names)?;
                self.context.input = Input::Named(names.into());
            }
            self.context.is_captured = is_captured || at + 1 < stages.len();
            last = self.subshell(|shell| shell.command(script, stage, worlds.clone()))?;
        }
        if !is_captured {
            self.named.truncate(first_named);
        }
        // zsh runs the last stage in the shell itself.
        join(&mut worlds, last.all());
        Ok(Flow::either(worlds))
    }

    fn command(
        &mut self,
        script: &Rc<Script>,
        command: &ast::Command,
        mut worlds: Worlds,
    ) -> Walked<Flow> {
        match command {
            ast::Command::Simple(simple) => {
                let leaf =
                    script.leaf(simple.word_or_name.as_ref().and_then(|word| word.loc.as_ref()));
                let mut flow = Flow::default();
                for world in worlds {
                    flow.add(self.leaf(leaf, world)?);
                }
                Ok(flow)
            }
            ast::Command::Compound(compound, redirects) => {
                self.redirected(script, compound, redirects.as_ref(), worlds)
            }
            ast::Command::Function(definition) => {
                self.define(script, definition, &mut worlds)?;
                Ok(Flow::either(worlds))
            }
            ast::Command::ExtendedTest(..) => Err(TooComplex),
        }
    }

    /// Walks a leaf that stands where a command does, or in the head of a compound one.
    fn leaf(&mut self, leaf: Option<&Leaf>, mut world: World) -> Walked<Flow> {
        self.spend(world.scope().variables.len())?;
        match leaf {
            Some(Leaf::Simple(simple)) => {
                return self.within(|_| (), |shell| shell.simple(simple, world));
            }
            Some(Leaf::Words(words)) => {
                for word in words {
                    let text = self.expand_whole(word, &mut world)?;
                    self.run_subscripts(&text, &mut world)?;
                }
            }
            Some(Leaf::Arithmetic(word)) => self.arithmetic(word, &mut world)?,
            _ => return Err(TooComplex),
        }
        Ok(Flow::of(world))
    }

    fn leaf_in_each(&mut self, leaf: Option<&Leaf>, worlds: Worlds) -> Walked<Worlds> {
        let mut after = Worlds::new();
        for world in worlds {
            join(&mut after, self.leaf(leaf, world)?.all());
        }
        Ok(after)
    }

    fn redirected(
        &mut self,
        script: &Rc<Script>,
        compound: &ast::CompoundCommand,
        redirects: Option<&ast::RedirectList>,
        mut worlds: Worlds,
    ) -> Walked<Flow> {
        let Some(redirects) = redirects else { return self.compound(script, compound, worlds) };
        self.within(
            |_| (),
            |shell| {
                for redirect in &redirects.0 {
                    let ast::IoRedirect::File(_, _, ast::IoFileRedirectTarget::Filename(token)) =
                        redirect
                    else {
                        return Err(TooComplex);
                    };
                    let Some(Leaf::Redirect(redirect)) = script.leaf(token.loc.as_ref()) else {
                        return Err(TooComplex);
                    };
                    worlds.iter_mut().try_for_each(|world| shell.redirect(redirect, world))?;
                }
                shell.context.input = shell.context.input.shared();
                let mut flow = shell.compound(script, compound, worlds.clone())?;
                if shell.context.may_not_run {
                    join(&mut flow.failed, worlds);
                }
                Ok(flow)
            },
        )
    }

    fn compound(
        &mut self,
        script: &Rc<Script>,
        compound: &ast::CompoundCommand,
        worlds: Worlds,
    ) -> Walked<Flow> {
        use ast::CompoundCommand as Compound;
        match compound {
            Compound::BraceGroup(group) => self.list(script, &group.list, worlds),
            Compound::Subshell(group) => self
                .subshell(|shell| shell.list(script, &group.list, worlds.clone()))
                .map(|_| Flow::either(worlds)),
            Compound::Coprocess(coprocess) => self
                .subshell(|shell| shell.command(script, &coprocess.body, worlds.clone()))
                .map(|_| Flow::either(worlds)),
            Compound::IfClause(clause) => self.if_clause(script, clause, worlds),
            Compound::CaseClause(clause) => self.case_clause(script, clause, worlds),
            Compound::ForClause(clause) => {
                self.for_clause(script, clause, worlds).map(Flow::either)
            }
            Compound::WhileClause(clause) | Compound::UntilClause(clause) => {
                let round = |shell: &mut Self, worlds: Worlds| {
                    let Flow { succeeded, failed } = shell.condition(script, &clause.0, worlds)?;
                    let (entering, mut after) = if matches!(compound, Compound::WhileClause(_)) {
                        (succeeded, failed)
                    } else {
                        (failed, succeeded)
                    };
                    join(&mut after, shell.list(script, &clause.1.list, entering)?.all());
                    Ok(after)
                };
                self.repeat(worlds, round).map(Flow::either)
            }
            // The lexer makes leaves of these.
            Compound::Arithmetic(_) | Compound::ArithmeticForClause(_) => Err(TooComplex),
        }
    }

    fn if_clause(
        &mut self,
        script: &Rc<Script>,
        clause: &ast::IfClauseCommand,
        mut worlds: Worlds,
    ) -> Walked<Flow> {
        let elses =
            clause.elses.iter().flatten().map(|branch| (branch.condition.as_ref(), &branch.body));
        let mut flow = Flow::default();
        for (condition, body) in [(Some(&clause.condition), &clause.then)].into_iter().chain(elses)
        {
            let tested = match condition {
                Some(condition) => self.condition(script, condition, worlds)?,
                None => Flow { succeeded: worlds, failed: Worlds::new() },
            };
            flow.add(self.list(script, body, tested.succeeded)?);
            worlds = tested.failed;
        }
        flow.add(Flow::either(worlds));
        Ok(flow)
    }

    fn case_clause(
        &mut self,
        script: &Rc<Script>,
        clause: &ast::CaseClauseCommand,
        worlds: Worlds,
    ) -> Walked<Flow> {
        let mut entering = self.leaf_in_each(script.leaf(clause.value.loc.as_ref()), worlds)?;
        let mut after = entering.clone();
        for item in &clause.cases {
            entering = self.leaf_in_each(
                script.leaf(item.patterns.first().and_then(|token| token.loc.as_ref())),
                entering,
            )?;
            let Some(body) = &item.cmd else { continue };
            let leaving = self.list(script, body, entering.clone())?.all();
            if !matches!(item.post_action, ast::CaseItemPostAction::ExitCase) {
                join(&mut entering, leaving.clone());
            }
            join(&mut after, leaving);
            after = self.bound(after)?;
        }
        Ok(Flow::either(after))
    }

    fn for_clause(
        &mut self,
        script: &Rc<Script>,
        clause: &ast::ForClauseCommand,
        worlds: Worlds,
    ) -> Walked<Worlds> {
        let (head, body) = (script.leaf(Some(&clause.loc)), &clause.body.list);
        let Some(Leaf::For { name, words, span }) = head else {
            return self.repeat(worlds, |shell, worlds| {
                let worlds = shell.leaf_in_each(head, worlds)?;
                Ok(shell.list(script, body, worlds)?.all())
            });
        };
        let mut after = Worlds::new();
        for mut world in worlds {
            let values = self.loop_values(words.as_deref(), span, &mut world)?;
            // A `break`, or a `select` that is never answered, ends the loop after any round.
            let mut current: Worlds = smallvec![world];
            join(&mut after, current.clone());
            for value in values {
                let round = |shell: &mut Self, mut worlds: Worlds| {
                    let value = symbolic::with_splitting(&value, false);
                    worlds
                        .iter_mut()
                        .try_for_each(|world| shell.assign(world, name, vec![value.to_string()]))?;
                    Ok(shell.list(script, body, worlds)?.all())
                };
                current = if symbolic::has_wild(&value) {
                    self.repeat(current, round)?
                } else {
                    self.round(current, &round)?
                };
                join(&mut after, current.clone());
                after = self.bound(after)?;
            }
        }
        Ok(after)
    }

    fn loop_values(
        &mut self,
        words: Option<&[Word]>,
        span: &Range<usize>,
        world: &mut World,
    ) -> Walked<Vec<String>> {
        self.span = span.clone();
        let values = match words {
            Some(words) => self.expand_words(words, world)?,
            None => world.scope().positional.as_deref().unwrap_or_default().to_vec(),
        };
        // The body is walked even if it may never run.
        Ok(if values.is_empty() { vec![symbolic::HOLE.to_string()] } else { values })
    }

    /// Walks a loop's body once, and gives the worlds in which it ends or is left.
    fn round(
        &mut self,
        worlds: Worlds,
        body: &impl Fn(&mut Self, Worlds) -> Walked<Worlds>,
    ) -> Walked<Worlds> {
        let outer = std::mem::take(&mut self.jumped);
        let mut after =
            self.within(|context| context.in_loop = true, |shell| body(shell, worlds))?;
        let jumped = std::mem::replace(&mut self.jumped, outer);
        if self.context.in_loop {
            // `break 2` also leaves the loop around this one.
            join(&mut self.jumped, jumped.clone());
        }
        join(&mut after, jumped);
        self.bound(after)
    }

    /// Walks a loop of unknown length until it reaches no new world.
    fn repeat(
        &mut self,
        mut reached: Worlds,
        body: impl Fn(&mut Self, Worlds) -> Walked<Worlds>,
    ) -> Walked<Worlds> {
        let mut walked = Worlds::new();
        for round in 0..MAX_ROUNDS {
            let fresh: Worlds =
                reached.iter().filter(|world| !walked.contains(world)).cloned().collect();
            if fresh.is_empty() {
                return Ok(reached);
            }
            walked.extend(fresh.iter().cloned());
            let mut after = self.round(fresh, &body)?;
            if round >= EXACT_ROUNDS {
                // A loop that keeps descending ends up in a directory that is not known.
                let known = |cwd: &str| reached.iter().any(|world| world.cwd.starts_with(cwd));
                after
                    .iter_mut()
                    .filter(|world| !known(&world.cwd))
                    .for_each(|world| world.cwd = symbolic::SOMEWHERE.to_string().into());
            }
            join(&mut reached, after);
            if round >= EXACT_ROUNDS {
                reached = self.fold(reached, false)?;
            }
        }
        Err(TooComplex)
    }

    fn define(
        &mut self,
        script: &Rc<Script>,
        definition: &ast::FunctionDefinition,
        worlds: &mut Worlds,
    ) -> Walked<()> {
        let location = definition.fname.loc.as_ref();
        let (Some(Leaf::FunctionName(name)), Some(world)) = (script.leaf(location), worlds.first())
        else {
            return Err(TooComplex);
        };
        self.spend(self.functions.len() * 16)?;
        let leaf = location.map(|location| location.start.index);
        let known = self
            .functions
            .iter()
            .position(|function| Rc::ptr_eq(&function.script, script) && function.leaf == leaf);
        let number = known.unwrap_or(self.functions.len());
        if known.is_none() {
            let (script, body, defined_in) =
                (Rc::clone(script), definition.body.clone(), world.clone());
            self.functions.push(Rc::new(Function {
                script,
                body,
                leaf,
                defined_in,
                was_called: false.into(),
                is_running: false.into(),
            }));
        }
        worlds
            .iter_mut()
            .for_each(|world| put(&mut world.scope_mut().functions, name, Some(number)));
        Ok(())
    }

    /// Walks a function's body. `args` is `None` if they are not known.
    pub(super) fn call(
        &mut self,
        number: usize,
        args: Option<Rc<[String]>>,
        mut world: World,
    ) -> Walked<Flow> {
        let function = Rc::clone(&self.functions[number]);
        function.was_called.set(true);
        if function.is_running.replace(true) {
            self.unknown("a function calls itself");
            return Ok(Flow::of(world));
        }
        let positional = std::mem::replace(&mut world.scope_mut().positional, args);
        let hidden = std::mem::take(&mut world.scope_mut().hidden);
        let outer = std::mem::take(&mut self.returned);
        let mut flow = self.within(
            |context| {
                (context.in_function, context.in_loop, context.input) =
                    (true, false, context.input.shared())
            },
            |shell| {
                shell.redirected(
                    &function.script,
                    &function.body.0,
                    function.body.1.as_ref(),
                    smallvec![world],
                )
            },
        )?;
        flow.add(Flow::either(std::mem::replace(&mut self.returned, outer)));
        function.is_running.set(false);
        for scope in flow.worlds_mut().map(World::scope_mut) {
            scope.positional.clone_from(&positional);
            for (name, variable) in std::mem::replace(&mut scope.hidden, hidden.clone()) {
                put(&mut scope.variables, &name, variable);
            }
        }
        Ok(flow)
    }

    /// A function that the line never calls may still be called, by a hook of the shell or later.
    pub(super) fn run_uncalled_functions(&mut self) -> Walked<()> {
        let mut number = 0;
        while let Some(function) = self.functions.get(number).cloned() {
            if !function.was_called.get() {
                self.call(number, None, function.defined_in.clone())?;
            }
            number += 1;
        }
        Ok(())
    }
}
