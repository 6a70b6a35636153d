//! Assignments, and what they mean for the commands after them.

use std::rc::Rc;

use super::{
    Shell, TooComplex, Walked,
    environment::Influence,
    syntax::{self, Assigned, Assignment, Word},
    world::{Variable, World, put},
};
use crate::{
    lists,
    pattern::symbolic::{self, NUMBER},
};

const MAX_VARIABLES: usize = 512;

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl Shell<'_> {
    /// Expands and applies an assignment.
    pub(super) fn assignment(&mut self, assignment: &Assignment, world: &mut World) -> Walked<()> {
        let name = &assignment.name;
        let mut values = match &assignment.value {
            Assigned::Scalar(word) => {
                vec![symbolic::with_splitting(&self.expand_whole(word, world)?, false).into_owned()]
            }
            Assigned::Array(words) => self.expand_words(words, world)?,
        };
        if let Some(index) = &assignment.index {
            self.arithmetic(index, world)?;
        }
        let is_array = matches!(assignment.value, Assigned::Array(_));
        let has_keys = matches!(&assignment.value, Assigned::Array(words) if words.iter().any(starts_with_bracket));
        // No script for bash would use these names so, and any line may be run by zsh.
        if (is_array || assignment.index.is_some()) && lists::ZSH_PATHS.has(name)
            || assignment.index.is_some() && lists::ZSH_TABLES.has(name)
        {
            world.alter(name);
        }
        let old = self.values(name, world);
        if assignment.index.is_some()
            || has_keys
            || (!is_array && old.as_ref().is_some_and(|old| old.len() > 1))
        {
            values.iter().try_for_each(|value| self.run_subscripts(value, world))?;
            values.extend(old.unwrap_or_default());
            values = vec![self.hole(values, true)?.to_string()];
        } else if assignment.append {
            values = [old.unwrap_or_else(|| vec![symbolic::hole(0, is_array).to_string()]), values]
                .concat();
            if !is_array {
                values = vec![values.concat()];
            }
        }
        self.assign(world, name, values)
    }

    /// Sets `name`, which alters later commands if they inherit it and it is not harmless.
    pub(super) fn assign(
        &mut self,
        world: &mut World,
        name: &str,
        mut values: Vec<String>,
    ) -> Walked<()> {
        self.spend_on(&values)?;
        if world.scope().variables.len() > MAX_VARIABLES {
            return Err(TooComplex);
        }
        if symbolic::has_wild(name) {
            self.forget_variables(world)?;
            world.alter("a variable whose name is computed");
            return Ok(());
        }
        for value in &values {
            if lists::PROMPTS.has(name) {
                self.run_substitutions(value, world)?
            } else {
                self.run_subscripts(value, world)?
            }
        }
        let old = world.variable(name).cloned().unwrap_or_default();
        if old.is_opaque || lists::SET_BY_THE_SHELL.has(name) {
            values.extend(old.values.iter().cloned());
            values = vec![self.hole(values, true)?.to_string()];
        }
        let is_exported = old.is_exported
            || world.scope().exports_all
            || lists::USUALLY_EXPORTED.has(name)
            || self.context.is_zsh && (lists::ZSH_PATHS.has(name) || lists::ZSH_TABLES.has(name));
        put(
            &mut world.scope_mut().variables,
            name,
            Some(Rc::new(Variable { values, is_opaque: old.is_opaque, ..Variable::default() })),
        );
        if is_exported {
            self.export(world, name);
            let is_sure = (old.is_exported && !old.may_be_unexported) || world.scope().exports_all;
            let own = world.scope_mut().variables.iter_mut().filter(|(own, _)| **own == *name);
            own.for_each(|(_, variable)| Rc::make_mut(variable).may_be_unexported = !is_sure);
        }
        world.scope_mut().globs_dotfiles |= name == "GLOBIGNORE";
        Ok(())
    }

    /// Sets a loop's variable to one of the words that `list` may split into.
    pub(super) fn assign_word(&mut self, world: &mut World, name: &str, list: &str) -> Walked<()> {
        self.assign(world, name, vec![symbolic::with_splitting(list, false).into_owned()])?;
        let is_split =
            symbolic::splits(list) && list.chars().count() == 1 && world.variable("IFS").is_none();
        if let Some(variable) = world.variable(name).filter(|it| is_split && !it.is_opaque) {
            let variable = Variable { is_one_word: true, ..(**variable).clone() };
            put(&mut world.scope_mut().variables, name, Some(Rc::new(variable)));
        }
        Ok(())
    }

    pub(super) fn export(&mut self, world: &mut World, name: &str) {
        if let Some(variable) = world.variable(name) {
            let exported =
                Variable { is_exported: true, may_be_unexported: false, ..(**variable).clone() };
            put(&mut world.scope_mut().variables, name, Some(Rc::new(exported)));
        }
        if self.influence(name, world) == Influence::Alters {
            world.alter(name);
        }
    }

    /// Sets `name` to something computed from `names`. It may have a subscript.
    pub(super) fn assign_computed(
        &mut self,
        world: &mut World,
        name: &str,
        names: Vec<String>,
    ) -> Walked<()> {
        let value = self.hole(names, true)?.to_string();
        self.assign(world, name.split('[').next().unwrap_or(name), vec![value])
    }

    /// After code that is not seen has run, a variable only may still have its value.
    pub(super) fn forget_variables(&mut self, world: &mut World) -> Walked<()> {
        for at in 0..world.scope().variables.len() {
            let variable = Rc::make_mut(&mut world.scope_mut().variables[at].1);
            variable.is_one_word = false;
            variable.values =
                vec![self.hole(std::mem::take(&mut variable.values), true)?.to_string()];
        }
        Ok(())
    }

    pub(super) fn arithmetic(&mut self, word: &Word, world: &mut World) -> Walked<()> {
        let text = self.expand_whole(word, world)?;
        self.evaluate(&text, world)
    }

    /// Follows an arithmetic expression: the substitutions in its subscripts, and what it assigns.
    pub(super) fn evaluate(&mut self, expression: &str, world: &mut World) -> Walked<()> {
        self.run_subscripts(expression, world)?;
        let mut rest = expression;
        while let Some(start) = rest.find(is_name_char) {
            let (before, from_name) = rest.split_at(start);
            let (name, after) =
                from_name.split_at(from_name.find(|c| !is_name_char(c)).unwrap_or(from_name.len()));
            rest = after;
            self.spend(0)?;
            // A variable's value is itself evaluated, and may assign.
            if let Some(value) = self.scalar(name, world).filter(|value| value.contains('=')) {
                self.deeper(|shell| shell.evaluate(&value, world))?;
            }
            let after = after.trim_start();
            let operand = after.trim_start_matches(['+', '-', '*', '/', '%', '&', '|', '^']);
            let assigns = (operand.starts_with('=') && !operand.starts_with("=="))
                || ["++", "--", "<<=", ">>="]
                    .iter()
                    .any(|step| after.starts_with(step) || before.trim_end().ends_with(step));
            if assigns && !name.starts_with(|c: char| c.is_ascii_digit()) {
                self.assign(world, name, vec![NUMBER.to_string()])?;
            }
        }
        Ok(())
    }

    /// bash runs the substitution in `a[$(...)]` wherever it reads that text as a variable's name
    /// or as arithmetic, however it was quoted.
    pub(super) fn run_subscripts(&mut self, text: &str, world: &mut World) -> Walked<()> {
        let subscript = text
            .match_indices('[')
            .map(|(at, _)| at)
            .find(|&at| text[..at].ends_with(is_name_char));
        let inner = subscript.and_then(|open| text[open..].rsplit_once(']'));
        inner.map_or(Ok(()), |(inner, _)| self.run_substitutions(inner, world))
    }

    /// Walks the substitutions in `text`, which the shell will expand once more.
    pub(super) fn run_substitutions(&mut self, text: &str, world: &mut World) -> Walked<()> {
        if !text.contains("$(") && !text.contains('`') {
            return Ok(());
        }
        self.spend(text.len() + self.span.len() / 8)?;
        match syntax::parse_quoted(text, self.origin_of(text)) {
            Ok(word) => self.deeper(|shell| shell.expand_whole(&word, world)).map(drop),
            Err(why) => {
                self.unknown(format!("text that the shell may expand again does not parse: {why}"));
                Ok(())
            }
        }
    }
}

fn starts_with_bracket(word: &Word) -> bool {
    matches!(word.pieces.first(), Some(syntax::Piece::Bare(text)) if text.starts_with('['))
}
