//! Whether one rule applies, and to which effects.

use std::borrow::Cow;

use effects::{Body, Effect, EffectKind};
use smallvec::{SmallVec, smallvec};

use super::run::Run;
use crate::{
    Charge, CheckResult, Decision, Reply, Truth,
    compile::{Entry, Role},
    profile::Operator,
};

const NO_CLOCK: &str = "it has a `during`, and no time was given with `at`";

/// Effects, by their places among the event's.
pub(super) type Places = SmallVec<[u32; 4]>;

/// A rule that applied.
pub(super) struct Hit<'a> {
    pub(super) entry: &'a Entry,
    /// Yes or maybe.
    pub(super) truth: Truth,
    /// The effects that it matched, and how surely; none if it is for the whole event.
    pub(super) effects: SmallVec<[(u32, Truth); 2]>,
    /// What it comes to: a maybe on a deny rule asks, and a check's allow is no objection.
    pub(super) decision: Option<Decision>,
    /// What its check said, or why that is of no use.
    pub(super) said: Option<Result<&'a CheckResult, &'a str>>,
    pub(super) rewrote: bool,
}

impl<'a> Hit<'a> {
    pub(super) fn reply(&self) -> Option<&'a Reply> {
        match self.said {
            Some(Ok(CheckResult::Replied(reply))) => Some(reply),
            _ => None,
        }
    }

    pub(super) fn asks(&self) -> bool {
        self.decision == Some(Decision::Ask)
    }

    /// Whether what it surely matches is spared the default.
    fn covers(&self) -> bool {
        matches!(self.entry.role, Role::Decide(Decision::Allow | Decision::Ask))
            && self.truth == Truth::Yes
    }

    pub(super) fn allows(&self) -> bool {
        self.entry.role == Role::Decide(Decision::Allow)
    }
}

impl<'a> Run<'a> {
    /// Tries `entry` on the event and on the effects at `places`, noting any charge to its limit.
    pub(super) fn try_rule(
        &mut self,
        entry: &'a Entry,
        places: impl Iterator<Item = u32>,
    ) -> Option<Hit<'a>> {
        if !entry.is_for(&self.event, self.policy) {
            return None;
        }
        let mut truth = self.condition(entry);
        if truth == Truth::No {
            return None;
        }
        let mut effects = SmallVec::new();
        if entry.selector.is_some() {
            // An allow that only allows has nothing to say of an effect that needs none.
            let is_bare_allow = entry.role == Role::Decide(Decision::Allow)
                && !entry.has_side_effects
                && !entry.has_limit;
            let may_need_allow = |effect: &Effect| effect.needs_allow() || effect.is_chosen_host();
            let places =
                places.filter(|place| !is_bare_allow || may_need_allow(self.effect(*place)));
            let picked = places.map(|place| {
                (place, self.picks(entry, place).and(self.in_its_repository(entry, place)))
            });
            effects.extend(picked.filter(|(_, truth)| *truth != Truth::No));
            if effects.is_empty() {
                return None;
            }
        }
        if entry.has_limit {
            self.charges.extend(self.charge(entry));
            truth = truth.and(self.limit(entry).map_or(Truth::Maybe, Truth::from));
        }
        if !effects.is_empty() {
            effects
                .iter_mut()
                .for_each(|(_, picked): &mut (u32, Truth)| *picked = picked.and(truth));
            truth = Truth::any(effects.iter().map(|(_, truth)| *truth));
        }
        let decision = match (entry.role, truth) {
            (_, Truth::No) | (Role::Decide(Decision::Allow), Truth::Maybe) => return None,
            (Role::Decide(Decision::Allow), _) if self.reads_a_compound_line(entry) => return None,
            (Role::Decide(_), Truth::Maybe) => Some(Decision::Ask),
            (Role::Decide(decision), _) => Some(decision),
            _ => None,
        };
        Some(Hit { entry, truth, effects, decision, said: None, rewrote: false })
    }

    pub(super) fn effect(&self, place: u32) -> &Effect {
        &self.effects()[place as usize]
    }

    /// Whether its `match` and its `during` hold.
    pub(super) fn condition(&self, entry: &Entry) -> Truth {
        self.matches_at(entry, None).and(self.is_in_time(entry))
    }

    pub(super) fn is_in_time(&self, entry: &Entry) -> Truth {
        let during = entry.has_during.then(|| self.policy.rule(entry).during.as_ref()).flatten();
        during
            .map_or(Truth::Yes, |it| self.facts.now.map_or(Truth::Maybe, |at| it.holds(at).into()))
    }

    pub(super) fn picks(&self, entry: &Entry, place: u32) -> Truth {
        let selector = entry.selector.as_ref();
        selector.map_or(Truth::Yes, |selector| selector.matches(self.effect(place), entry.stance()))
    }

    /// Whether its `over` holds, or why that is unknown.
    pub(super) fn limit(&self, entry: &Entry) -> Result<bool, String> {
        let over = self.policy.rule(entry).over.as_ref();
        over.map_or(Ok(true), |over| self.view().exceeds(over, &total_of(entry)))
    }

    fn charge(&self, entry: &Entry) -> Option<Charge> {
        let over = self.policy.rule(entry).over.as_ref()?;
        let amount = self.view().amount(over.sum.as_ref())?;
        Some(Charge { total: total_of(entry).into_owned(), per: over.per, amount })
    }

    /// A test on a line's text cannot tell which of its commands it matched: `git ` starts
    /// `git status; rm -rf ~` too.
    pub(super) fn reads_a_compound_line(&self, entry: &Entry) -> bool {
        let effects = self.effects();
        let Some((line, condition)) = effects.line_key().zip(entry.condition.as_ref()) else {
            return false;
        };
        let reads_line = condition.has_test(&|key, operator| {
            line.starts_with(key.segments()) && !matches!(operator, Operator::Exists(_))
        });
        let is_unread = |effect: &Effect| effect.kind() == EffectKind::Unknown;
        reads_line && (effects.needing_allow().nth(1).is_some() || effects.iter().any(is_unread))
    }

    /// Why `entry` is only a maybe, for the effect at `place` or the whole event.
    pub(super) fn doubt(&self, entry: &Entry, place: Option<u32>) -> String {
        let unsure = place.filter(|place| self.picks(entry, *place) == Truth::Maybe);
        let of_effect = unsure
            .map(|place| self.effect(place))
            .and_then(|effect| doubt_of_target(entry, effect).or_else(|| effect.doubt()));
        let of_condition = || {
            self.views(entry, place.filter(|_| entry.selector.is_some()))
                .find_map(|view| view.doubt(entry.condition.as_ref()?))
        };
        let of_time = || (self.is_in_time(entry) == Truth::Maybe).then(|| NO_CLOCK.to_owned());
        let doubt =
            of_effect.or_else(of_condition).or_else(of_time).or_else(|| self.limit(entry).err());
        doubt.unwrap_or_else(|| "the call can be read in more than one way".to_owned())
    }

    /// The effects that get the default, because no sure allow or ask covers them.
    pub(super) fn uncovered(&self) -> Places {
        if self.event.is_lifecycle() {
            return Places::new();
        }
        let effects = self.effects();
        let mut covered: SmallVec<[bool; 16]> = smallvec![false; effects.len()];
        for hit in self.live_hits().filter(|hit| hit.covers()) {
            if hit.effects.is_empty() {
                return Places::new();
            }
            for (place, truth) in &hit.effects {
                covered[*place as usize] |= *truth == Truth::Yes;
            }
        }
        let places = 0..effects.len() as u32;
        places.filter(|place| !covered[*place as usize] && self.needs_allow(*place)).collect()
    }

    /// Whether the effect at `place` needs an allow. A host does if the command that is sent there
    /// is allowed only for what it does.
    pub(super) fn needs_allow(&self, place: u32) -> bool {
        let is_allowed_by_class = |sender: usize| {
            let covers =
                |hit: &&Hit| hit.covers() && hit.effects.contains(&(sender as u32, Truth::Yes));
            let mut covering = self.live_hits().filter(covers).peekable();
            covering.peek().is_some()
                && covering.all(|hit| hit.allows() && hit.entry.names_only_classes())
        };
        let effect = self.effect(place);
        effect.needs_allow()
            || (effect.is_chosen_host()
                && self.effects().senders(place as usize).any(is_allowed_by_class))
    }
}

fn doubt_of_target(entry: &Entry, effect: &Effect) -> Option<String> {
    let (Some(target), Body::Command(command)) = (entry.selectors().0, &effect.body) else {
        return None;
    };
    let is_unsure = target.matches(effect, entry.stance()) == Truth::Maybe;
    target.keys().filter(|_| is_unsure).find_map(|key| command.landing.doubt(key))
}

/// A shadow rule counts apart, so that putting it in force starts its limit afresh.
fn total_of(entry: &Entry) -> Cow<'_, str> {
    if entry.shadow {
        format!("{} (shadow)", entry.name).into()
    } else {
        entry.name.as_str().into()
    }
}
