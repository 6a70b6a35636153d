//! Which repository each effect of a call is in, for rules on `machine.repository` and `machine.branch`.

use std::{borrow::Cow, ops::Range};

use crate::{
    Body, Effect, Event,
    pattern::symbolic,
    place::{Resolver, known_part},
    target::add_new,
    worktree::{Unknown, Worktree},
};

/// A fact's value, which may be missing, or why it is not known.
pub type Fact = Result<Option<String>, Cow<'static, str>>;

/// What rules can test of one repository.
#[derive(Debug, Clone, PartialEq)]
pub struct RepositoryFacts {
    /// `machine.repository`.
    pub repository: Fact,
    /// `machine.branch`.
    pub branch: Fact,
}

impl RepositoryFacts {
    fn unknown(why: impl Into<Cow<'static, str>>) -> Self {
        let why = why.into();
        Self { repository: Err(why.clone()), branch: Err(why) }
    }

    /// `None` for a folder that is in no repository, or that nothing is said of.
    fn of(resolver: &Resolver, folder: &str) -> Option<Self> {
        match resolver.worktree(folder) {
            Ok(Worktree { checkout, .. }) => (!checkout.outside).then(|| Self {
                repository: match checkout.partial {
                    true => Err(NOT_GATHERED.into()),
                    false => Ok(checkout.repository.as_deref().map(str::to_lowercase)),
                },
                branch: Ok(checkout.branch.clone()),
            }),
            Err(Unknown::Failed(why)) => Some(Self::unknown(why.to_owned())),
            Err(Unknown::Unstated) => None,
        }
    }
}

const NOT_GATHERED: &str = "the hook did not look at the repository";

/// The repositories of one call.
#[derive(Debug)]
pub struct Repositories {
    /// The first is that of the folder where the call starts.
    all: Vec<RepositoryFacts>,
    /// For each effect, places in `all`. It is empty if `all` has only one.
    by_effect: Vec<Vec<usize>>,
}

impl Repositories {
    /// A command is in the repositories where it runs and where its paths are, and a path in its own.
    /// What is in none counts with the command around it, or else with the call.
    pub fn of(event: &Event, effects: &[Effect]) -> Self {
        let resolver = Resolver::new(event, false);
        let mut all = vec![starting(&resolver)];
        let mut number = |facts: RepositoryFacts| {
            all.iter().position(|own| *own == facts).unwrap_or_else(|| {
                all.push(facts);
                all.len() - 1
            })
        };
        let in_folder = |folder: &String| match is_computed(folder) {
            true => Some(RepositoryFacts::unknown("the folder that it runs in is computed")),
            false => RepositoryFacts::of(&resolver, folder),
        };
        let own = effects.iter().map(|effect| match &effect.body {
            Body::Command(command) => {
                let each = command.landing.folders.iter().map(in_folder);
                each.map(|facts| facts.map_or(0, &mut number)).collect()
            }
            _ => {
                let facts = path_of(effect).and_then(|path| RepositoryFacts::of(&resolver, path));
                Vec::from_iter(facts.map(&mut number))
            }
        });
        let own: Vec<Vec<usize>> = own.collect();
        let by_effect = if all.len() > 1 { spread(effects, &own) } else { Vec::new() };
        Self { all, by_effect }
    }

    /// Those of the effect at `place`, or of the whole call.
    pub fn at(&self, place: Option<usize>) -> impl Iterator<Item = &RepositoryFacts> {
        let has = move |number: &usize| match place {
            _ if self.by_effect.is_empty() => true,
            Some(place) => self.by_effect[place].contains(number),
            None => self.by_effect.iter().any(|numbers| numbers.contains(number)),
        };
        (0..self.all.len()).filter(has).map(|number| &self.all[number])
    }

    /// The folder where the call starts and those where it runs commands, and then its paths.
    pub fn folders_and_paths(event: &Event, effects: &[Effect]) -> [Vec<String>; 2] {
        let resolver = Resolver::new(event, false);
        let start = resolver.place(&resolver.cwd, ".").real().to_owned();
        let runs_in = effects.iter().flat_map(|effect| match &effect.body {
            Body::Command(command) => command.landing.folders.as_slice(),
            _ => &[],
        });
        let folders = [&start].into_iter().chain(runs_in).filter_map(|it| known_part(it));
        let paths = effects.iter().filter_map(path_of).filter_map(known_part);
        [folders.map(str::to_owned).collect(), paths.map(str::to_owned).collect()]
    }
}

fn starting(resolver: &Resolver) -> RepositoryFacts {
    let Some(machine) = resolver.machine else {
        return RepositoryFacts::unknown("the event has no facts from the machine");
    };
    let folder = resolver.place(&resolver.cwd, ".");
    let stated = || RepositoryFacts {
        repository: Ok(machine.repository.as_deref().map(str::to_lowercase)),
        branch: Ok(machine.branch.clone()),
    };
    let mut facts = match resolver.worktree(folder.real()) {
        Err(Unknown::Unstated) if machine.watchlist.is_some() => {
            RepositoryFacts::unknown(NOT_GATHERED)
        }
        _ => RepositoryFacts::of(resolver, folder.real()).unwrap_or_else(stated),
    };
    for (name, fact) in [("repository", &mut facts.repository), ("branch", &mut facts.branch)] {
        if let Some(why) = machine.failed.get(name) {
            *fact = Err(why.clone().into());
        }
    }
    facts
}

/// A number, as in the name of a temporary folder, leads to no other repository.
fn is_computed(folder: &str) -> bool {
    folder.contains(|c| symbolic::is_wild(c) && !symbolic::is_number(c))
}

fn path_of(effect: &Effect) -> Option<&str> {
    let Body::Path(used) = &effect.body else { return None };
    (!used.is_remote).then(|| used.place.real())
}

/// Shares the repositories of each command and of the effects inside it.
fn spread(effects: &[Effect], own: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let span = |at: usize| -> Range<usize> { effects[at].span().unwrap_or(0..usize::MAX) };
    let acts = |at: &usize| matches!(effects[*at].body, Body::Command(_) | Body::Event { .. });
    let (actors, others): (Vec<_>, Vec<_>) = (0..effects.len()).partition(acts);
    let mut all = own.to_vec();
    for inner in others {
        let holds = |at: &&usize| {
            span(**at).start <= span(inner).start && span(inner).end <= span(**at).end
        };
        for &actor in actors.iter().filter(holds) {
            add_new(&mut all[actor], own[inner].iter().copied());
            if own[inner].is_empty() {
                add_new(&mut all[inner], own[actor].iter().copied());
            }
        }
    }
    all.iter_mut().filter(|numbers| numbers.is_empty()).for_each(|numbers| numbers.push(0));
    all
}
