//! Finds where a command lands: by its options, its environment, the line so far, and the machine.

mod database;
mod facts;
mod git;
mod push;
mod settings;
mod variables;

use super::{
    Shell, Walked,
    switches::{Slot, Switch},
    world::{Flow, World},
};
use crate::{
    Body, Classes, Effect, Landing, TargetKey,
    pattern::symbolic,
    programs::{Scan, Setting, Source, Switched},
    target::{Spot, add_new},
};

/// What the commands so far have done, beyond what the worlds hold.
#[derive(Default)]
pub(super) struct Trail {
    /// Where they have landed, and what they have switched.
    landed: Vec<(TargetKey, Spot)>,
    switched: Vec<Switch>,
    /// The switches whose worlds have ended, and that no other world has taken over yet.
    loose: Vec<Switch>,
}

/// How long the [`Trail`] was at some point.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    landed: usize,
    switched: usize,
    loose: usize,
}

impl Trail {
    pub(super) fn mark(&self) -> Mark {
        Mark { landed: self.landed.len(), switched: self.switched.len(), loose: self.loose.len() }
    }

    /// The worlds since `mark` have ended, so it is no longer known which of their switches hold.
    pub(super) fn loosen(&mut self, mark: Mark) {
        self.loose.truncate(mark.loose);
        let switched = self.switched[mark.switched..].iter();
        self.loose.extend(switched.map(|it| Switch { replaces: false, ..it.clone() }));
    }
}

/// Where one command lands, and what it switches if it succeeds.
pub(super) struct Landed {
    landing: Landing,
    switches: Vec<Switch>,
    start: Mark,
}

/// The values that a source may have.
#[derive(Default)]
struct Found {
    spots: Vec<Spot>,
    /// It surely has one of them, so later sources do not matter.
    is_final: bool,
}

impl Found {
    fn surely(spot: Spot) -> Self {
        Self { spots: vec![spot], is_final: true }
    }

    fn perhaps(spot: Spot) -> Self {
        Self { spots: vec![spot], is_final: false }
    }

    fn of(text: Option<impl Into<String>>) -> Self {
        let text = text.map(Into::into).filter(|text| !text.is_empty());
        text.map_or_else(Self::default, |text| Self::surely(Spot::named(text)))
    }

    fn or(mut self, next: impl FnOnce() -> Self) -> Self {
        if self.is_final {
            return self;
        }
        let next = next();
        add_new(&mut self.spots, next.spots);
        Self { is_final: next.is_final, ..self }
    }

    /// The same for what is switched or stored, which counts for more than a variable that nothing is said of.
    fn or_switched(mut self, switched: Self) -> Self {
        if switched.is_final && !self.is_final {
            self.spots.retain(|spot| *spot != Spot::Unstated);
        }
        self.or(|| switched)
    }

    /// A default holds only where it is known that nothing is set.
    fn or_default(self, name: &str) -> Self {
        if self.spots.iter().any(|it| it.text().is_none()) {
            self
        } else {
            self.or(|| Self::of(Some(name)))
        }
    }
}

/// Works out one command's targets.
struct Finder<'f, 'a, 't> {
    shell: &'f mut Shell<'a>,
    program: &'f str,
    scan: &'f Scan<'t>,
    world: &'f World,
    classes: &'f Classes,
    /// The real path of the folder that it runs in.
    folder: &'f str,
    landed: &'f mut Landed,
    /// The computed words whose values the hook has given.
    resolved: Vec<String>,
}

impl Shell<'_> {
    /// `world` is the one inside the command, which may set variables for what it runs.
    pub(super) fn land<'s, 't: 's>(
        &mut self,
        program: &str,
        scans: impl Iterator<Item = &'s Scan<'t>>,
        classes: &Classes,
        world: &mut World,
    ) -> Walked<Landed> {
        let start = self.trail.mark();
        let mut landed = Landed { landing: Landing::default(), switches: Vec::new(), start };
        let real =
            |shell: &Self, world: &World| shell.resolver.place(&world.cwd, ".").real().to_owned();
        if self.resolver.machine.is_some() && !self.context.is_remote() {
            landed.landing.folders.push(real(self, world));
        }
        for scan in scans {
            let is_git_alias = scan.has_unknown_subcommand && program == "git";
            let mut passed = Vec::new();
            if scan.directions.is_some() || is_git_alias {
                self.spend((world.switches.all().len() + self.trail.loose.len()) * 256)?;
                let (folder, landed, resolved) = (&real(self, world), &mut landed, Vec::new());
                let mut finder =
                    Finder { shell: self, program, scan, world, classes, folder, landed, resolved };
                if is_git_alias {
                    finder.git_alias();
                }
                finder.find_targets();
                passed = finder.find_switches();
            }
            variables::pass_on(program, scan, passed, world);
        }
        Ok(landed)
    }

    /// Ends a command, whose inner ones have run, and gives the worlds after it.
    pub(super) fn finish_landing(&mut self, landed: Landed, world: World) -> (Landing, Flow) {
        let Landed { mut landing, switches, start } = landed;
        add_new(&mut landing.inner, self.trail.landed[start.landed..].iter().cloned());
        self.trail.landed.extend(landing.own.iter().cloned());
        self.trail.loosen(start);
        let mut flow = Flow::of(world);
        for switch in switches {
            flow.succeeded.iter_mut().for_each(|world| world.switches.apply(switch.clone()));
            if !self.context.is_remote() {
                self.trail.switched.push(switch);
            }
        }
        (landing, flow)
    }

    /// Lets the worlds of `flow` take over the switches that have come loose since `mark`.
    pub(super) fn take_over_switches(&mut self, mark: Mark, flow: &mut Flow) -> Walked<()> {
        for switch in self.trail.loose.split_off(mark.loose.min(self.trail.loose.len())) {
            for world in flow.worlds_mut() {
                self.spend(world.switches.all().len() * 64)?;
                world.switches.apply(switch.clone());
            }
        }
        Ok(())
    }
}

/// Adds the landing of `effect` to `earlier`, if the two differ in nothing else.
pub(super) fn absorbs(earlier: &mut Effect, effect: &mut Effect) -> bool {
    let (Body::Command(old), Body::Command(new)) = (&mut earlier.body, &mut effect.body) else {
        return earlier == effect;
    };
    let (mut kept, added) = (std::mem::take(&mut old.landing), std::mem::take(&mut new.landing));
    let is_same = earlier == effect;
    if let (Body::Command(old), Body::Command(new)) = (&mut earlier.body, &mut effect.body) {
        match is_same {
            true => kept.merge(added),
            false => new.landing = added,
        }
        old.landing = kept;
    }
    is_same
}

fn open(why: &str) -> Spot {
    Spot::Open(why.to_owned())
}

impl Finder<'_, '_, '_> {
    fn find_targets(&mut self) {
        for (key, lists) in self.scan.directions.iter().flat_map(|it| &it.targets) {
            let each = lists.iter().map(|sources| match key {
                TargetKey::Database => self.databases(sources),
                _ => self.first_of(sources).spots,
            });
            let mut each: Vec<_> = each.collect();
            // What the line spells out for one cloud says which cloud is meant.
            let is_unstated = |spots: &Vec<Spot>| *spots == [Spot::Unstated];
            if each.iter().any(|spots| !spots.is_empty() && !is_unstated(spots)) {
                each.retain(|spots| !is_unstated(spots));
            }
            let mut spots = each.concat();
            let takes_option = lists.iter().flatten().any(|source| {
                matches!(
                    source,
                    Source::Option(_)
                        | Source::Setting(Setting::Database(_) | Setting::AzureSubscription)
                )
            });
            if takes_option && self.has_computed_option() {
                spots.push(open("a computed word may be an option"));
            }
            let spots = spots.into_iter().map(|spot| (*key, self.completed(*key, spot)));
            let spots: Vec<_> = spots.collect();
            add_new(&mut self.landed.landing.own, spots);
        }
    }

    fn has_computed_option(&self) -> bool {
        self.scan.possible_options().any(|word| !self.resolved.iter().any(|it| it == word))
    }

    /// Fills in what a person has stated, and the short name of `organisation/project/stack`.
    fn completed(&self, key: TargetKey, spot: Spot) -> Spot {
        let stated = || self.shell.resolver.machine?.stated(key);
        let mut spot = match spot {
            Spot::Unstated => stated().map_or(spot, |name| Spot::named(symbolic::clean(name))),
            _ => spot,
        };
        if let (TargetKey::Workspace, Spot::Named(names)) = (key, &mut spot) {
            let short = names.first().and_then(|name| name.rsplit('/').next()).map(str::to_owned);
            add_new(names, short);
        }
        spot
    }

    /// Notes the settings that it switches, and gives the variables that it passes on.
    fn find_switches(&mut self) -> Vec<(String, Spot)> {
        let mut passed = Vec::new();
        for (switched, sources) in self.scan.directions.iter().flat_map(|it| it.switches) {
            let Found { spots, is_final } = self.first_of(sources);
            for (at, spot) in spots.into_iter().enumerate() {
                match switched {
                    Switched::Variable(name) => passed.push((name.to_string(), spot)),
                    Switched::Setting(setting) => {
                        // `kubectx -` goes back to the one before.
                        let is_back = spot.known_name() == Some("-");
                        let spot = if is_back { open("the line switches back") } else { spot };
                        self.switch_setting(*setting, spot, is_final && at == 0);
                    }
                }
            }
        }
        passed
    }

    fn switch(&mut self, slot: Slot, scope: String, to: Spot, replaces: bool) {
        let replaces = replaces && !symbolic::has_wild(&scope);
        let to = if to == Spot::Unnamed { open("the line switches it") } else { to };
        self.landed.switches.push(Switch { slot, scope, to, replaces });
    }

    /// The switches that may hold here.
    fn switches(&self) -> impl Iterator<Item = &Switch> + Clone {
        self.shell.switches(self.world)
    }

    fn first_of(&mut self, sources: &[Source]) -> Found {
        sources.iter().fold(Found::default(), |found, source| match source {
            Source::Default(name) => found.or_default(name),
            Source::Setting(setting) if !found.is_final => self.setting(*setting, found),
            _ => found.or(|| self.source(source)),
        })
    }

    fn source(&mut self, source: &Source) -> Found {
        let (scan, operands) = (self.scan, self.scan.operands());
        match source {
            Source::Option(names) => self.option(names),
            Source::EveryWith(names) if scan.is_on(names) => Found::surely(Spot::Every),
            Source::OpenWith(names) if scan.is_on(names) => {
                let name = names.rsplit('|').next().unwrap_or_default();
                Found::surely(Spot::Open(format!("`{name}` changes it")))
            }
            Source::Variable(name) => self.variable(name),
            Source::First => Found::of(operands.first().map(|arg| self.resolve(&arg.text))),
            Source::Last => Found::of(operands.last().map(|arg| self.resolve(&arg.text))),
            Source::After(words) => self.after(words),
            Source::Open => Found::surely(Spot::Unnamed),
            _ => Found::default(),
        }
    }

    fn option(&mut self, names: &str) -> Found {
        Found::of(self.scan.value_of(names).map(|value| self.resolve(value)))
    }

    /// The names in `WORD a b` and in `WORD/a`.
    fn after(&mut self, words: &str) -> Found {
        let is_word = |text: &str| words.split('|').any(|word| word.eq_ignore_ascii_case(text));
        let operands = Vec::from_iter(self.scan.operands().iter().map(|arg| arg.text.as_str()));
        let names: Vec<_> = match operands.split_first() {
            Some((first, [])) if is_word(first) => {
                return Found::surely(open("the line does not name it"));
            }
            Some((first, rest)) if is_word(first) => rest.to_vec(),
            _ => {
                let pairs = operands.iter().filter_map(|text| text.split_once('/'));
                pairs.filter(|(word, _)| is_word(word)).map(|(_, name)| name).collect()
            }
        };
        let spots: Vec<_> = names.into_iter().map(|name| Spot::named(self.resolve(name))).collect();
        Found { is_final: !spots.is_empty(), spots }
    }
}
