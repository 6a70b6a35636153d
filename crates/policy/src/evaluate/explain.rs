//! Builds the trace. Each effect is judged by itself against all the rules, also those after the
//! first deny, so that every part of a line can be marked.

use effects::{Access, AccessFilter, Body, Class, ClassSet, select::Stance};

use super::{run::Run, view::Found};
use crate::{
    Basis, CheckResult, CheckTrace, Decision, EffectTrace, RewriteTrace, RuleNote, RuleTrace,
    Trace, Truth,
    compile::{Entry, Role},
    profile::{Key, Response, Target},
};

/// How many maybes, and how many misses, are noted for one effect.
const MOST_NOTES: usize = 12;

/// What the rules make of one effect so far.
#[derive(Default)]
struct EffectResult<'a> {
    /// The strictest that matches, the first among equals, by what it comes to.
    strictest: Option<(Decision, Basis, &'a Entry)>,
    is_covered: bool,
    maybes: Vec<RuleNote>,
    missed: Vec<RuleNote>,
}

impl<'a> Run<'a> {
    pub(super) fn trace(&self, rewrites: Vec<RewriteTrace>) -> Trace {
        let line =
            self.effects().line_key().and_then(|key| match self.view().find(&Key(key.into())) {
                Found::Text(line) => Some(line.to_owned()),
                _ => None,
            });
        let rules = self.hits.iter().map(|hit| RuleTrace {
            rule: hit.entry.name.clone(),
            truth: hit.truth,
            decision: hit.decision,
            shadow: hit.entry.shadow,
        });
        let checks = self.hits.iter().filter_map(|hit| {
            let result = hit.said?.map_or_else(CheckResult::failed, CheckResult::clone);
            let checker = self.policy.rule(hit.entry).checker()?;
            Some(CheckTrace {
                rule: hit.entry.name.clone(),
                checker,
                result,
                decision: hit.decision?,
            })
        });
        Trace {
            rewrites,
            line,
            effects: self.effect_traces(),
            rules: rules.collect(),
            checks: checks.collect(),
        }
    }

    fn effect_traces(&self) -> Vec<EffectTrace> {
        let Ok(candidates) = self.policy.judges.candidates(&self.event, self.effects()) else {
            return Vec::new();
        };
        let mut results: Vec<EffectResult> =
            self.effects().iter().map(|_| EffectResult::default()).collect();
        for (place, effects) in candidates.iter() {
            let entry = self.entry(place);
            let Role::Decide(decision) = entry.role else { continue };
            if entry.shadow || !entry.is_for(&self.event, self.policy) {
                continue;
            }
            let whole = self.beyond_selector(entry);
            let mut apply_rule = |place: u32| {
                let whole = match self.in_its_repository(entry, place) {
                    Truth::No => Err("its `match` does not hold"),
                    there => whole.map(|truth| truth.and(there)),
                };
                self.apply_rule(entry, decision, whole, place, &mut results[place as usize])
            };
            if entry.selector.is_some() {
                effects.for_each(&mut apply_rule);
            } else {
                (0..self.effects().len() as u32)
                    .filter(|place| self.effect(*place).needs_allow())
                    .for_each(apply_rule);
            }
        }
        results.into_iter().zip(0..).map(|(result, place)| self.settle(result, place)).collect()
    }

    /// Whether its `match`, `during` and `over` hold, and if not, which does not.
    fn beyond_selector(&self, entry: &Entry) -> Result<Truth, &'static str> {
        let condition = self.condition(entry);
        let limit = self.limit(entry).map_or(Truth::Maybe, Truth::from);
        match (condition, limit) {
            _ if self.is_in_time(entry) == Truth::No => Err("the time is outside its `during`"),
            (Truth::No, _) => Err("its `match` does not hold"),
            (_, Truth::No) => Err("the total stays within its limit"),
            _ if entry.role == Role::Decide(Decision::Allow)
                && self.reads_a_compound_line(entry) =>
            {
                Err("it tests the line's text, so it covers only a line with one effect")
            }
            _ => Ok(condition.and(limit)),
        }
    }

    fn apply_rule(
        &self,
        entry: &'a Entry,
        decision: Decision,
        whole: Result<Truth, &'static str>,
        place: u32,
        result: &mut EffectResult<'a>,
    ) {
        let note = |notes: &mut Vec<RuleNote>, why: &dyn Fn() -> String| {
            if notes.len() < MOST_NOTES {
                notes.push(RuleNote { rule: entry.name.clone(), why: why() });
            }
        };
        let is_lifted = || {
            matches!(&self.policy.rule(entry).response, Response::Ask(ask) if ask.grantable)
                && self.grant_for(place).is_some()
        };
        let (comes_to, basis) = match (self.picks(entry, place), whole) {
            (Truth::No, _) => {
                return note(&mut result.missed, &|| self.why_not_picked(entry, place));
            }
            (_, Err(why)) => return note(&mut result.missed, &|| why.to_owned()),
            (Truth::Yes, Ok(Truth::Yes)) => {
                result.is_covered = true;
                if is_lifted() { (Decision::Allow, Basis::Grant) } else { (decision, Basis::Rule) }
            }
            _ => {
                note(&mut result.maybes, &|| self.doubt(entry, Some(place)));
                if decision == Decision::Allow {
                    return;
                }
                if self.doubts_only_unlisted(entry, place) && is_lifted() {
                    (Decision::Allow, Basis::Grant)
                } else {
                    (Decision::Ask, Basis::Maybe)
                }
            }
        };
        let rank = |decision, basis| (decision, basis == Basis::Grant, basis != Basis::Maybe);
        if result
            .strictest
            .is_none_or(|(old, old_basis, _)| rank(comes_to, basis) > rank(old, old_basis))
        {
            result.strictest = Some((comes_to, basis, entry));
        }
    }

    fn why_not_picked(&self, entry: &Entry, place: u32) -> String {
        if let (Some(_), beside) = entry.selectors()
            && beside.is_none_or(|it| it.matches(self.effect(place), entry.stance()) != Truth::No)
        {
            return "its `target` does not match".to_owned();
        }
        match &self.policy.rule(entry).target {
            Some(Target::Command(commands)) => match commands.as_slice() {
                [only] if !only.flags.is_empty() => {
                    format!("it is for `{}` with {}", only.run, only.flags.join(" and "))
                }
                _ => "its `command` does not match".to_owned(),
            },
            Some(Target::Does { classes, .. }) => {
                let own = self.effect(place).classes.sure();
                let listed =
                    |set: ClassSet| Vec::from_iter(set.iter().map(Class::as_str)).join(", ");
                match (entry.stance(), own - *classes) {
                    (Stance::Allow, _)
                        if matches!(self.effect(place).body, Body::Path(_) | Body::Host(_)) =>
                    {
                        "`does` allows no path or host".to_owned()
                    }
                    (Stance::Allow, others) if !others.is_empty() => {
                        format!("its `does` does not list {}", listed(others))
                    }
                    _ if own.has_any(*classes) => "its `command` does not match".to_owned(),
                    _ => format!("it is only for what {}", listed(*classes)),
                }
            }
            Some(Target::Path { access, .. }) if *access != AccessFilter::ANY => match access
                .words()
                .as_slice()
            {
                [only] if Access::from_word(only).is_some() => {
                    format!("it is only for a {only} of its `path`")
                }
                words => format!("it is only for `access: [{}]` of its `path`", words.join(", ")),
            },
            Some(Target::Path { .. }) => "its `path` does not match".to_owned(),
            _ => "its `host` does not match".to_owned(),
        }
    }

    fn settle(&self, result: EffectResult, place: u32) -> EffectTrace {
        let effect = self.effect(place);
        let gets_default =
            !result.is_covered && self.needs_allow(place) && !self.event.is_lifecycle();
        let default = self.policy.profile().default;
        let (decision, basis, rule) = match result.strictest {
            Some((decision, basis, entry)) if !gets_default || default <= decision => {
                (decision, basis, Some(entry))
            }
            _ if !gets_default => (Decision::Allow, Basis::NoObjection, None),
            _ if default == Decision::Ask && self.grant_for(place).is_some() => {
                (Decision::Allow, Basis::Grant, None)
            }
            _ => (default, Basis::Default, None),
        };
        let EffectResult { maybes, missed, .. } = result;
        let mut summary = effect.summary();
        summary.needs_allow = self.needs_allow(place);
        EffectTrace {
            effect: summary,
            decision,
            basis,
            rule: rule.map(|entry| entry.name.clone()),
            maybes,
            missed,
        }
    }
}
