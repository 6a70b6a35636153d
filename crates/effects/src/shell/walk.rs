//! Follows lists, pipelines and branches.

use std::rc::Rc;

use brush_parser::ast;
use smallvec::smallvec;

use super::{
    Input, Shell, TooComplex, Walked, symbolic,
    syntax::{self, Leaf, Origin, Script},
    world::{Flow, World, Worlds, join},
};

/// Bounds the stack across scripts that call or evaluate one another.
const MAX_DEPTH: usize = 48;

impl Shell<'_> {
    /// Parses and walks `text`. With `is_posix`, the shell that gets it may not be bash.
    pub(super) fn run_text(
        &mut self,
        text: &str,
        origin: Origin,
        world: World,
        is_posix: bool,
    ) -> Walked<Flow> {
        self.spend(text.len() + self.span.len() / 8)?;
        if symbolic::has_holes(text) {
            self.unknown("part of a script is computed when the line runs");
        }
        match syntax::parse(text, origin) {
            Ok(parsed) => {
                if parsed.may_be_misread {
                    self.unknown(
                        "versions of bash differ on a `;` after a heredoc inside `$(...)`",
                    );
                }
                if is_posix && parsed.needs_bash {
                    self.unknown("a script for `sh` uses syntax that only some shells have");
                }
                let input = if parsed.script.only_command().is_some() {
                    self.context.input.clone()
                } else {
                    self.context.input.shared()
                };
                self.within(
                    |context| context.input = input,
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
        let mark = self.trail.mark();
        let walked = self.within(|it| (it.in_loop, it.in_function) = (false, false), walk);
        self.trail.loosen(mark);
        walked
    }

    pub(super) fn script(&mut self, script: &Rc<Script>, worlds: Worlds) -> Walked<Flow> {
        self.items(script, script.program.complete_commands.iter().flat_map(|list| &list.0), worlds)
    }

    pub(super) fn list(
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
        let (tests, may_be_skipped) = (self.bodies.tests, self.context.may_be_skipped);
        let mut flow = self.pipeline(script, &list.first, worlds, list.additional.is_empty())?;
        for (at, next) in list.additional.iter().enumerate() {
            // After another command, `&&` only says that one step follows another.
            let is_guard = matches!(next, ast::AndOr::Or(_)) || self.bodies.tests > tests;
            self.context.may_be_skipped |=
                is_guard && self.context.in_task() && flow.is_undecided();
            let (pipeline, worlds) = match next {
                ast::AndOr::And(pipeline) => (pipeline, &mut flow.succeeded),
                ast::AndOr::Or(pipeline) => (pipeline, &mut flow.failed),
            };
            let worlds = self.bound(std::mem::take(worlds))?;
            flow.add(self.pipeline(script, pipeline, worlds, at + 1 == list.additional.len())?);
        }
        self.context.may_be_skipped = may_be_skipped;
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
        let mark = self.trail.mark();
        let mut flow = self.within(
            |context| context.is_condition = is_condition,
            |shell| match pipeline.seq.as_slice() {
                [command] => shell.command(script, command, worlds),
                stages => shell.stages(script, stages, worlds),
            },
        )?;
        self.take_over_switches(mark, &mut flow)?;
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
                let is_sure =
                    worlds.len() == 1 && matches!(stages[at - 1], ast::Command::Simple(_));
                self.context.input = match self.piped_output.take().filter(|_| is_sure) {
                    Some(text) => Input::Piped(text.into(), names.into()),
                    None => Input::Named(names.into()),
                };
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
                let leaf = script.command_leaf(simple);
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
        self.spend(world.scope().variables.len() + world.cwd.len() / 2)?;
        match leaf {
            _ if world.is_dead && self.context.in_task() => {}
            Some(Leaf::Words(words)) if self.context.in_task() => {
                return self.decide_test(words, world);
            }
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

    pub(super) fn leaf_in_each(&mut self, leaf: Option<&Leaf>, worlds: Worlds) -> Walked<Worlds> {
        let mut after = Worlds::new();
        for world in worlds {
            join(&mut after, self.leaf(leaf, world)?.all());
        }
        Ok(after)
    }

    pub(super) fn redirected(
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
                // `while read` takes settings from its file, unless it goes on to print them.
                let is_loop = matches!(compound, ast::CompoundCommand::WhileClause(_));
                shell.context.only_uses_files = is_loop && shell.context.in_task();
                for redirect in &redirects.0 {
                    let Some(Leaf::Redirect(redirect)) = script.redirect_leaf(redirect) else {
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
            Compound::CaseClause(clause) if self.context.in_task() => {
                self.decide_case(script, clause, worlds)
            }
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
        let (mut flow, may_be_skipped) = (Flow::default(), self.context.may_be_skipped);
        for (condition, body) in [(Some(&clause.condition), &clause.then)].into_iter().chain(elses)
        {
            let tested = match condition {
                Some(condition) => self.condition(script, condition, worlds)?,
                None => Flow { succeeded: worlds, failed: Worlds::new() },
            };
            self.context.may_be_skipped |= self.context.in_task() && tested.is_undecided();
            flow.add(self.list(script, body, tested.succeeded)?);
            worlds = tested.failed;
        }
        self.context.may_be_skipped = may_be_skipped;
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
}
