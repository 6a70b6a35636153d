//! The `target` selector.

use super::{Alternatives, SelectorError, Stance};
use crate::{
    Body, Effect, TargetKey, Targets, Truth,
    pattern::{Wildcard, expand_braces, symbolic},
    target::{Landing, Spot},
};

/// Picks commands by where they land. Each of its keys must hold.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TargetSelector(Vec<(TargetKey, Option<Alternatives<Wildcard>>)>);

impl TargetSelector {
    /// Compiles each key's alternatives, or says under which key one is wrong. A leading `!`
    /// excludes, and an empty list matches nothing.
    pub fn new(targets: &Targets) -> Result<Self, (TargetKey, SelectorError)> {
        let compile_key = |(&key, globs): (&TargetKey, &Vec<String>)| {
            let alternatives = (!globs.is_empty()).then(|| {
                Alternatives::compile(globs.iter().map(String::as_str), |_, text| {
                    expand_braces(text)?.iter().map(|text| compile(key, text)).collect()
                })
            });
            Ok((key, alternatives.transpose().map_err(|error| (key, error))?))
        };
        targets.iter().map(compile_key).collect::<Result<_, _>>().map(Self)
    }

    /// Whether it picks `effect`. An allow needs all that the command lands on to match, and any
    /// other rule one.
    pub fn matches(&self, effect: &Effect, stance: Stance) -> Truth {
        let command = match &effect.body {
            Body::Command(command) => command,
            Body::Unknown(_) => return Truth::Maybe,
            _ => return Truth::No,
        };
        let holds = |(key, globs): &(TargetKey, Option<Alternatives<Wildcard>>)| {
            let each = command.landing.spots(*key).map(|spot| names(globs.as_ref(), spot, stance));
            if stance == Stance::Allow { each.min() } else { each.max() }.unwrap_or(Truth::No)
        };
        let truth = Truth::all(self.0.iter().map(holds));
        match stance {
            Stance::Allow if command.altered_by.is_some() => truth.and(Truth::Maybe),
            Stance::Restrict if symbolic::has_wild(command.name()) => Truth::Maybe,
            _ => truth,
        }
    }

    /// Whether, for its keys, a command and those that it runs surely land nowhere else. An
    /// empty list leaves only what no such call names.
    pub fn confines(&self, landing: &Landing) -> bool {
        let spots = landing.own.iter().chain(&landing.inner);
        spots.filter(|(_, spot)| *spot != Spot::Nowhere).all(|(key, spot)| {
            let mut own = self.0.iter().filter(|(own, _)| own == key);
            own.all(|(_, globs)| match globs {
                None => *spot == Spot::Unnamed,
                Some(globs) => names(Some(globs), spot, Stance::Allow) == Truth::Yes,
            })
        })
    }

    /// Its keys.
    pub fn keys(&self) -> impl Iterator<Item = TargetKey> {
        self.0.iter().map(|(key, _)| *key)
    }

    /// Where `effect` lands under its keys, less the names that it surely does not match.
    pub fn matched(&self, effect: &Effect) -> Targets {
        let Body::Command(command) = &effect.body else { return Targets::new() };
        let is_matched = |(key, spot): &&(TargetKey, Spot)| {
            let mut own = self.0.iter().filter(|(own, _)| own == key);
            own.any(|(_, globs)| names(globs.as_ref(), spot, Stance::Restrict) == Truth::Yes)
        };
        let own = command.landing.own.iter().filter(is_matched).cloned().collect();
        Landing { own, ..Landing::default() }.summary()
    }
}

fn names(globs: Option<&Alternatives<Wildcard>>, spot: &Spot, stance: Stance) -> Truth {
    let Some(globs) = globs else { return Truth::No };
    let of = |names: &[&str]| {
        let truth = |glob: &Wildcard| Truth::any(names.iter().map(|name| glob.truth(name, false)));
        globs.matches(truth, truth)
    };
    match (spot, stance) {
        (Spot::Nowhere, _) => Truth::No,
        (Spot::Named(names), _) => of(&Vec::from_iter(names.iter().map(String::as_str))),
        (Spot::Every, Stance::Restrict) => Truth::Yes,
        (Spot::Every, Stance::Allow) => (of(&[symbolic::UNKNOWN_WORD]) == Truth::Yes).into(),
        (Spot::Open(_) | Spot::Unnamed | Spot::Unstated, _) => of(&[symbolic::UNKNOWN_WORD]),
    }
}

fn compile(key: TargetKey, text: &str) -> Result<Wildcard, String> {
    match (key, text.split_once('/')) {
        (TargetKey::Branch, _) => Wildcard::new(text.strip_prefix("refs/heads/").unwrap_or(text)),
        (TargetKey::Database, Some((host, name))) if host.matches(':').count() != 1 => {
            Wildcard::new(&format!("{}/{name}", host.to_lowercase()))
        }
        (TargetKey::Database, None) if text.ends_with('*') => Wildcard::new(text),
        (TargetKey::Database, _) => Err(format!(
            "`{text}` is not `host/name`; give both, without scheme or port, such as `db.example.com/*`"
        )),
        _ => Wildcard::new(text),
    }
}
