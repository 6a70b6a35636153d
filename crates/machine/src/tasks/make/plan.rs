//! Goes from the goals through their prerequisites to the recipes that would run.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::SystemTime,
};

use super::{Make, Stopped, is_unsure, stem};
use crate::tasks::files::is_shell;

/// How many targets a pattern rule is followed for. More would add nothing but other names.
const MAX_INSTANCES: usize = 4;
const MAX_STEPS: usize = 20_000;
const MAX_CHAIN: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Options {
    /// `-n`, under which only the lines run that start with `+` or call make.
    pub(super) only_prints: bool,
    /// What is up to date counts too.
    pub(super) makes_all: bool,
}

struct Plan<'m, 'f> {
    make: &'m mut Make<'f>,
    options: Options,
    phony: HashSet<String>,
    /// Whether each target that has been reached is made anew.
    reached: HashMap<String, bool>,
    instances: HashMap<usize, usize>,
}

/// A rule as it applies to one target.
struct Applied {
    rule: usize,
    stem: String,
    prerequisites: Vec<String>,
    /// Those after `|`, whose dates do not matter.
    order_only: Vec<String>,
}

pub(super) fn run(make: &mut Make, goals: &[&str], options: Options) -> Result<(), Stopped> {
    let special = make.rules_of.get(".PHONY").into_iter().flatten();
    let phony = special.flat_map(|rule| make.rules[*rule].prerequisites.split_whitespace());
    let phony = phony.map(str::to_owned).collect();
    let default = make.value(".DEFAULT_GOAL")?;
    let mut plan =
        Plan { make, options, phony, reached: HashMap::new(), instances: HashMap::new() };
    // make first brings its own files up to date.
    for makefile in plan.make.makefiles.clone() {
        if plan.make.rules_of.contains_key(&makefile) {
            plan.update(&makefile, false)?;
        }
    }
    let default = Vec::from_iter(default.split_whitespace());
    let goals = if goals.is_empty() { &default } else { goals };
    goals.iter().try_for_each(|goal| plan.update(goal.trim_start_matches("./"), true).map(drop))
}

impl Plan<'_, '_> {
    fn modified(&self, name: &str) -> Option<SystemTime> {
        let is_file = !self.phony.contains(name);
        is_file.then(|| self.make.folder.join(name).metadata().ok()?.modified().ok())?
    }

    /// Adds the steps for `target`, and says whether it is made anew. A goal always is.
    fn update(&mut self, target: &str, is_goal: bool) -> Result<bool, Stopped> {
        if let Some(is_new) = self.reached.get(target).filter(|is_new| **is_new || !is_goal) {
            return Ok(*is_new);
        }
        self.make
            .spend(512 + (self.make.target_variables.len() + self.make.pattern_rules.len()) * 8)?;
        self.reached.insert(target.to_owned(), false);
        if self.make.depth > 40 {
            self.make.leave_unread("its prerequisites are nested too deeply");
            return Ok(true);
        }
        let outer = self.make.locals.len();
        self.make.depth += 1;
        let is_new = self.set_variables(target).and_then(|()| self.apply_rules(target, is_goal));
        self.make.depth -= 1;
        self.make.locals.truncate(outer);
        self.reached.insert(target.to_owned(), is_new.clone()?);
        is_new
    }

    /// Those of `target: NAME = value`, which also hold for its prerequisites.
    fn set_variables(&mut self, target: &str) -> Result<(), Stopped> {
        let own = self
            .make
            .target_variables
            .iter()
            .filter(|(pattern, _)| stem(pattern, target).is_some());
        for assignment in own.map(|it| it.1.clone()).collect::<Vec<_>>() {
            if assignment.exports {
                self.make.exported.insert(assignment.name.clone(), true);
            }
            let variable = self.make.assigned(&assignment)?;
            self.make.locals.extend(variable.map(|variable| (assignment.name, variable)));
        }
        Ok(())
    }

    fn apply_rules(&mut self, target: &str, is_goal: bool) -> Result<bool, Stopped> {
        let (rules, modified) = (self.rules_for(target)?, self.modified(target));
        if rules.is_empty() && (modified.is_none() || is_goal) && !self.phony.contains(target) {
            self.make.leave_unread(format!("no rule that is followed makes `{target}`"));
        }
        let mut is_new = modified.is_none();
        let mut all = Vec::new();
        for applied in &rules {
            for name in &applied.prerequisites {
                is_new |= self.update(name, false)? || self.modified(name) > modified;
                all.push(name.as_str());
            }
            applied.order_only.iter().try_for_each(|name| self.update(name, false).map(drop))?;
        }
        let has_recipe = |it: &&Applied| !self.make.rules[it.rule].recipe.is_empty();
        let with_recipes: Vec<_> = rules.iter().filter(has_recipe).collect();
        let last = with_recipes.iter().rposition(|it| !self.make.rules[it.rule].is_one_of_several);
        let runs_anyway = is_goal || self.options.makes_all;
        for applied in &with_recipes[last.unwrap_or(0)..] {
            let is_unconditional =
                self.make.rules[applied.rule].is_one_of_several && applied.prerequisites.is_empty();
            if is_new || runs_anyway || is_unconditional {
                is_new = true;
                self.run_recipe(target, applied, &all)?;
            }
        }
        Ok(is_new)
    }

    fn rules_for(&mut self, target: &str) -> Result<Vec<Applied>, Stopped> {
        let mut rules = Vec::new();
        for rule in self.make.rules_of.get(target).cloned().unwrap_or_default() {
            let stem =
                self.make.rules[rule].static_pattern.as_ref().and_then(|it| stem(it, target));
            let mut applied = self.applied(rule, stem.map(|stem| ("", stem)));
            if self.make.rules[rule].prerequisites.contains('$')
                && self.make.rules_of.contains_key(".SECONDEXPANSION")
            {
                let (text, locals) = (
                    applied.prerequisites.join(" "),
                    [("@".to_owned(), target), ("*".to_owned(), &applied.stem)],
                );
                let text = self.make.with_locals(locals, |make| make.expand(&text))?;
                applied.prerequisites = text.split_whitespace().map(str::to_owned).collect();
            }
            self.make.spend(applied.prerequisites.len() * 16)?;
            rules.push(applied);
        }
        let has_recipe = rules.iter().any(|it| !self.make.rules[it.rule].recipe.is_empty());
        if !has_recipe && !self.phony.contains(target) && !is_unsure(target) {
            let fallback = self.make.rules_of.get(".DEFAULT").and_then(|it| it.last().copied());
            let fallback = fallback.filter(|_| rules.is_empty() && self.modified(target).is_none());
            let implicit = self.pattern_rule(target, MAX_CHAIN)?;
            rules.splice(0..0, implicit.or(fallback.map(|rule| self.applied(rule, None))));
        }
        Ok(rules)
    }

    /// `matched` has the target's folder, where a pattern left that aside, and what `%` stood for.
    fn applied(&self, rule: usize, matched: Option<(&str, &str)>) -> Applied {
        let text = &self.make.rules[rule].prerequisites;
        let (dated, order_only) = text.split_once('|').unwrap_or((text, ""));
        let names = |text: &str| {
            let words = text.split_whitespace().map(|word| word.trim_start_matches("./"));
            let named = words.map(|word| match matched.filter(|_| word.contains('%')) {
                Some((folder, stem)) => format!("{folder}{}", word.replacen('%', stem, 1)),
                None => word.to_owned(),
            });
            named.filter(|word| word != ".WAIT").collect()
        };
        let stem = matched.map(|(folder, stem)| format!("{folder}{stem}")).unwrap_or_default();
        Applied { rule, stem, prerequisites: names(dated), order_only: names(order_only) }
    }

    /// The one with the shortest stem whose prerequisites are there or can be made.
    fn pattern_rule(&mut self, target: &str, chain: usize) -> Result<Option<Applied>, Stopped> {
        let (folder, name) = target.split_at(target.rfind('/').map_or(0, |at| at + 1));
        let mut candidates = Vec::new();
        for rule in
            self.make.pattern_rules.iter().filter(|it| !self.make.rules[**it].recipe.is_empty())
        {
            let patterns =
                self.make.rules[*rule].targets.iter().filter(|it| *it != "%" || chain == MAX_CHAIN);
            let mut matches = patterns.filter_map(|pattern| match pattern.contains('/') {
                true => Some(("", stem(pattern, target)?)),
                false => Some((folder, stem(pattern, name)?)),
            });
            candidates.extend(
                matches.find(|it| !it.1.is_empty()).map(|it| self.applied(*rule, Some(it))),
            );
        }
        candidates.sort_by_key(|applied| applied.stem.len());
        'candidates: for applied in candidates {
            for name in &applied.prerequisites {
                self.make.spend(512 + self.make.pattern_rules.len() * 8)?;
                let is_there = self.make.rules_of.contains_key(name)
                    || self.phony.contains(name)
                    || is_unsure(name)
                    || self.modified(name).is_some();
                if !is_there && (chain == 0 || self.pattern_rule(name, chain - 1)?.is_none()) {
                    continue 'candidates;
                }
            }
            return Ok(Some(applied));
        }
        Ok(None)
    }

    fn run_recipe(&mut self, target: &str, applied: &Applied, all: &[&str]) -> Result<(), Stopped> {
        let count = self.instances.entry(applied.rule).or_default();
        *count += usize::from(target.contains(['.', '/']));
        if *count > MAX_INSTANCES || self.make.task.steps.len() > MAX_STEPS {
            self.make.leave_unread("a rule makes too many targets to list them all");
            return Ok(());
        }
        let first = applied
            .prerequisites
            .first()
            .map(String::as_str)
            .or(all.first().copied())
            .unwrap_or_default();
        let mut seen = HashSet::new();
        let distinct =
            Vec::from_iter(all.iter().copied().filter(|name| seen.insert(*name))).join(" ");
        let all = all.join(" ");
        let mut locals =
            vec![("^".to_owned(), &*distinct), ("?".to_owned(), &distinct), ("+".to_owned(), &all)];
        for (name, path) in [("@", target), ("<", first), ("*", &applied.stem)] {
            let (folder, file) = path.rsplit_once('/').unwrap_or((".", path));
            locals.extend([
                (name.to_owned(), path),
                (format!("{name}D"), folder),
                (format!("{name}F"), file),
            ]);
        }
        let only_prints = self.options.only_prints;
        target.clone_into(&mut self.make.target);
        let before = self.make.task.steps.len();
        self.make.with_locals(locals, |make| make.recipe(applied.rule, only_prints))?;
        self.make.target.clear();
        // After `clean`, nothing is up to date any more.
        let removes = |run: &str| {
            run.split_whitespace().any(|it| matches!(it, "rm" | "touch" | "clean" | "-delete"))
        };
        self.options.makes_all |=
            self.make.task.steps[before..].iter().any(|step| removes(&step.run));
        Ok(())
    }
}

impl Make<'_> {
    fn recipe(&mut self, rule: usize, only_prints: bool) -> Result<(), Stopped> {
        let shell = self.value("SHELL")?;
        if !shell.split_whitespace().any(is_shell) && !is_unsure(&shell) {
            self.leave_unread("its recipes are not for a shell");
            return Ok(());
        }
        let is_one_shell = self.rules_of.contains_key(".ONESHELL");
        let mut lines = self.rules[rule].recipe.clone();
        if is_one_shell && let Some((at, _)) = lines.first() {
            lines =
                vec![(at.clone(), Vec::from_iter(lines.iter().map(|it| it.1.as_str())).join("\n"))];
        }
        for (at, line) in lines {
            self.at = at;
            let before = self.task.steps.len();
            let text = self.expand(&line)?;
            let mut commands = Vec::<String>::new();
            for part in text.split('\n') {
                let command = part.trim_start_matches(['@', '-', '+', ' ', '\t']);
                let calls_make = line.contains("$(MAKE)") || line.contains("${MAKE}");
                let is_forced = calls_make || part[..part.len() - command.len()].contains('+');
                match commands.last_mut() {
                    Some(last) if last.ends_with('\\') => last.extend(["\n", part]),
                    Some(last) if is_one_shell => last.extend(["\n", command]),
                    _ if is_forced || !only_prints => commands.push(command.to_owned()),
                    _ => {}
                }
            }
            if commands
                .iter()
                .any(|command| command.starts_with("echo ") || command.starts_with("printf "))
            {
                // What `$(shell)` gave is then shown after all.
                for step in &mut self.task.steps[before..] {
                    step.run = step.run.replacen("value=$(", "echo $(", 1);
                }
            }
            for command in commands.into_iter().filter(|it| !it.trim().is_empty()) {
                let mut step = self.step(command);
                step.env = self.environment(&step.run)?;
                self.task.steps.push(step);
            }
        }
        Ok(())
    }

    /// The exported variables. Where a bare `export` makes that all, only those that `command` names.
    fn environment(&mut self, command: &str) -> Result<BTreeMap<String, String>, Stopped> {
        self.spend(self.exported.len() * 16)?;
        let words = command.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let named = words.filter(|word| self.exports_all && self.variables.contains_key(*word));
        let names = self.exported.keys().map(String::as_str).chain(named);
        let names: Vec<_> = names
            .filter(|it| self.exported.get(*it) != Some(&false) && !is_unsure(it))
            .map(str::to_owned)
            .collect();
        let mut env = BTreeMap::new();
        for name in names {
            let value = self.value(&name)?;
            // The engine would take a `${NAME}` in a value as plain text.
            let is_inherited = value.contains(&format!("${{{name}}}"));
            if self.variable(&name).is_some() && !is_inherited {
                env.insert(
                    name,
                    if is_unsure(&value) || value.len() > 512 { "…".to_owned() } else { value },
                );
            }
        }
        Ok(env)
    }
}
