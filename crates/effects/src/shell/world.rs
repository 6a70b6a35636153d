//! The states that a shell may be in.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::{Shell, TooComplex, Walked, switches::Switches};

/// Past this many worlds, those in one directory are folded into one.
const FOLD_AT: usize = 8;
const MAX_WORLDS: usize = 64;

/// One state that the shell may be in.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct World {
    pub(super) cwd: Rc<str>,
    scope: Rc<Scope>,
    pub(super) switches: Switches,
    /// The line cannot get here. What follows is still walked, unless a live world also gets there.
    pub(super) is_dead: bool,
}

pub(super) type Worlds = SmallVec<[World; 1]>;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Scope {
    pub(super) variables: Vec<(Rc<str>, Rc<Variable>)>,
    /// `$1` and on, where the line sets them.
    pub(super) positional: Option<Rc<[String]>>,
    /// What `local` has hidden, to be restored when the function returns.
    pub(super) hidden: Vec<(Rc<str>, Option<Rc<Variable>>)>,
    /// Each name with its place in [`Shell::functions`].
    pub(super) functions: Vec<(Rc<str>, usize)>,
    pub(super) aliases: Vec<(Rc<str>, Rc<str>)>,
    /// Where `cd -` goes.
    pub(super) previous_directory: Option<Rc<str>>,
    pub(super) pushed_directories: Vec<Rc<str>>,
    /// What has changed the code that later commands run.
    pub(super) altered_by: Option<Rc<str>>,
    /// A file or a program has set variables that the line does not spell out.
    pub(super) has_unseen_environment: bool,
    pub(super) globs_dotfiles: bool,
    pub(super) exits_on_error: bool,
    pub(super) exports_all: bool,
    /// It prints each command with its expanded words, as after `set -x`.
    pub(super) traces: bool,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Variable {
    /// One for a scalar, none if it is unset.
    pub(super) values: Vec<String>,
    pub(super) is_exported: bool,
    /// It only counts as exported, since it usually is.
    pub(super) may_be_unexported: bool,
    /// An attribute such as `readonly` means that it may not hold what it is assigned.
    pub(super) is_opaque: bool,
    /// A loop took it from words that were split already, so it does not split again.
    pub(super) is_one_word: bool,
}

/// The value of `name` in a short list of names.
pub(super) fn find<'l, T>(list: &'l [(Rc<str>, T)], name: &str) -> Option<&'l T> {
    list.iter().find(|(own, _)| **own == *name).map(|(_, value)| value)
}

/// Sets or removes `name`. The list stays sorted, so that equal scopes compare equal.
pub(super) fn put<T>(list: &mut Vec<(Rc<str>, T)>, name: &str, value: Option<T>) {
    match (list.binary_search_by(|(own, _)| (**own).cmp(name)), value) {
        (Ok(at), Some(value)) => list[at].1 = value,
        (Ok(at), None) => drop(list.remove(at)),
        (Err(at), Some(value)) => list.insert(at, (name.into(), value)),
        (Err(_), None) => {}
    }
}

impl World {
    pub(super) fn new(cwd: Rc<str>) -> Self {
        Self { cwd, scope: Rc::default(), switches: Switches::default(), is_dead: false }
    }

    pub(super) fn scope(&self) -> &Scope {
        &self.scope
    }

    pub(super) fn scope_mut(&mut self) -> &mut Scope {
        Rc::make_mut(&mut self.scope)
    }

    pub(super) fn variable(&self, name: &str) -> Option<&Rc<Variable>> {
        find(&self.scope.variables, name)
    }

    /// Sets a variable as the shell itself does.
    pub(super) fn set_variable(&mut self, name: &str, value: &str) {
        let variable = Variable { values: vec![value.to_owned()], ..Variable::default() };
        put(&mut self.scope_mut().variables, name, Some(Rc::new(variable)));
    }

    pub(super) fn copy_variable(&mut self, from: &Self, name: &str) {
        put(&mut self.scope_mut().variables, name, from.variable(name).cloned());
    }

    pub(super) fn alter(&mut self, cause: &str) {
        self.scope_mut().altered_by = Some(cause.into());
    }

    pub(super) fn dead(&self) -> Self {
        Self { is_dead: true, ..self.clone() }
    }

    /// What a new shell inherits.
    pub(super) fn child(&self) -> Self {
        let variables = self
            .scope
            .variables
            .iter()
            .filter(|(name, variable)| variable.is_exported && **name != *"IFS")
            .cloned()
            .collect();
        // It does not know which variables were unset.
        let has_unseen_environment = self.scope.has_unseen_environment
            || self.scope.variables.iter().any(|(_, variable)| variable.values.is_empty());
        let altered_by = self.scope.altered_by.clone();
        let scope = Scope { variables, altered_by, has_unseen_environment, ..Scope::default() };
        Self { scope: Rc::new(scope), ..self.clone() }
    }

    /// Whether the two differ at most in the values of variables.
    fn is_like(&self, other: &Self) -> bool {
        let without_values = |world: &Self| Scope {
            variables: Vec::new(),
            previous_directory: None,
            ..(*world.scope).clone()
        };
        self.cwd == other.cwd && without_values(self) == without_values(other)
    }
}

/// The worlds after a command, by whether it succeeded.
#[derive(Default)]
pub(super) struct Flow {
    pub(super) succeeded: Worlds,
    pub(super) failed: Worlds,
}

impl Flow {
    pub(super) fn either(worlds: Worlds) -> Self {
        Self { succeeded: worlds.clone(), failed: worlds }
    }

    pub(super) fn of(world: World) -> Self {
        Self::either(smallvec![world])
    }

    pub(super) fn add(&mut self, other: Self) {
        join(&mut self.succeeded, other.succeeded);
        join(&mut self.failed, other.failed);
    }

    /// Whether the command may really succeed, and may really fail.
    pub(super) fn is_undecided(&self) -> bool {
        [&self.succeeded, &self.failed].iter().all(|worlds| worlds.iter().any(|it| !it.is_dead))
    }

    pub(super) fn all(mut self) -> Worlds {
        join(&mut self.succeeded, self.failed);
        self.succeeded
    }

    pub(super) fn worlds_mut(&mut self) -> impl Iterator<Item = &mut World> {
        self.succeeded.iter_mut().chain(&mut self.failed)
    }
}

/// Adds `more` to `worlds`, without repeats, and without dead ones if any is live.
pub(super) fn join(worlds: &mut Worlds, more: impl IntoIterator<Item = World>) {
    for world in more {
        match worlds.first() {
            Some(first) if first.is_dead && !world.is_dead => worlds.clear(),
            Some(first) if !first.is_dead && world.is_dead => continue,
            _ => {}
        }
        // Switches alone make no further world, which every later command would pay for.
        match worlds.iter_mut().find(|own| own.cwd == world.cwd && own.scope == world.scope) {
            Some(same) => same.switches.merge(&world.switches),
            None => worlds.push(world),
        }
    }
}

impl Shell<'_> {
    /// Keeps the number of worlds small.
    pub(super) fn bound(&mut self, worlds: Worlds) -> Walked<Worlds> {
        if worlds.len() <= FOLD_AT { Ok(worlds) } else { self.fold(worlds, true) }
    }

    /// Merges worlds that differ only in variables, which become holes.
    ///
    /// With `keeps_names` a hole still mentions the values; a loop drops them, so that it settles.
    pub(super) fn fold(&mut self, worlds: Worlds, keeps_names: bool) -> Walked<Worlds> {
        let mut folded = Worlds::new();
        for world in worlds {
            self.spend(folded.len() * 64)?;
            let Some(like) = folded.iter().position(|other| other.is_like(&world)) else {
                folded.push(world);
                continue;
            };
            let like = &mut folded[like];
            like.switches.merge(&world.switches);
            let names: Vec<Rc<str>> = like
                .scope
                .variables
                .iter()
                .chain(&world.scope.variables)
                .map(|(name, _)| Rc::clone(name))
                .collect();
            for name in names {
                let both = [like.variable(&name).cloned(), world.variable(&name).cloned()];
                if both[0] == both[1] {
                    continue;
                }
                let both = both.iter().flatten();
                let values = both
                    .clone()
                    .filter(|_| keeps_names)
                    .flat_map(|variable| variable.values.clone())
                    .collect();
                let variable = Variable {
                    values: vec![self.hole(values, true)?.to_string()],
                    is_exported: both.clone().any(|variable| variable.is_exported),
                    is_opaque: both.clone().any(|variable| variable.is_opaque),
                    may_be_unexported: true,
                    is_one_word: false,
                };
                put(&mut like.scope_mut().variables, &name, Some(Rc::new(variable)));
            }
            if like.scope.previous_directory != world.scope.previous_directory {
                like.scope_mut().previous_directory = None;
            }
        }
        if folded.len() > MAX_WORLDS { Err(TooComplex) } else { Ok(folded) }
    }
}
