//! Follows loops: value by value where the line lists them, and else until nothing new is reached.

use std::ops::Range;
use std::rc::Rc;

use brush_parser::ast;
use smallvec::smallvec;

use super::syntax::{Leaf, Script, Word};
use super::world::{World, Worlds, join};
use super::{Shell, TooComplex, Walked, symbolic};

/// A loop of unknown length is walked this often before its variables are given up.
const EXACT_ROUNDS: usize = 2;
const MAX_ROUNDS: usize = 12;

impl Shell<'_> {
    pub(super) fn for_clause(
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
    pub(super) fn repeat(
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
}
