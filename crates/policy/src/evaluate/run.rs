//! The three passes over the rules.

use std::{borrow::Cow, cell::OnceCell};

use effects::{Effects, Repositories};
use hosts::{Abilities, fault_of};
use smallvec::SmallVec;

use super::{
    matching::Hit,
    rewrite::{self, MAX_GROWTH, TooLarge},
    view::{Sent, View},
};
use crate::{
    Charge, CheckRequest, Decision, Evaluation, Event, Facts, Policy, RewriteTrace,
    compile::{Candidates, Entry, Placeholder, Role},
    grant::CompiledGrant,
    profile::{Response, Rewrite},
};

/// One evaluation.
pub(super) struct Run<'a> {
    pub(super) policy: &'a Policy,
    pub(super) facts: &'a Facts<'a>,
    pub(super) sent: Sent<'a>,
    /// As rewritten so far.
    pub(super) event: Cow<'a, Event>,
    effects: OnceCell<Effects>,
    pub(super) repositories: OnceCell<Repositories>,
    /// The rules that have applied, in order.
    pub(super) hits: SmallVec<[Hit<'a>; 4]>,
    /// What limits are charged if the event is allowed.
    pub(super) charges: Vec<Charge>,
    pub(super) grants: OnceCell<Vec<Option<CompiledGrant>>>,
    /// Notes on the files that its searches were made to leave out.
    pub(super) left_out: Vec<String>,
    /// Kept only for a trace.
    pub(super) rewrites: Option<Vec<RewriteTrace>>,
}

/// Why the passes ended early.
pub(super) enum Stop {
    /// The last hit denies.
    Rule,
    /// The default denies an effect.
    Default,
    /// The event goes past the limit that this names.
    Limit(String),
    /// The call would save this text, which the rule at this place put for a hidden value.
    Placeholder(u32, String),
    /// Its host cannot apply the rewrites, as this says.
    Unsupported(String),
    NeedsCheck(Box<CheckRequest>),
}

impl<'a> Run<'a> {
    pub(super) fn new(
        policy: &'a Policy,
        event: &'a Event,
        facts: &'a Facts<'a>,
        traced: bool,
    ) -> Self {
        Self {
            policy,
            facts,
            sent: Sent::new(event),
            event: Cow::Borrowed(event),
            effects: OnceCell::new(),
            repositories: OnceCell::new(),
            hits: SmallVec::new(),
            charges: Vec::new(),
            grants: OnceCell::new(),
            left_out: Vec::new(),
            rewrites: traced.then(Vec::new),
        }
    }

    pub(super) fn finish(&mut self) -> Evaluation {
        let mut outcome = match self.passes() {
            Ok(()) => self.permitted(),
            Err(Stop::Rule) => self.denied_by_rule(),
            Err(Stop::Default) => self.denied_by_default(),
            Err(Stop::Limit(reason)) => self.denied_by_limit(reason),
            Err(Stop::Placeholder(rule, text)) => self.denied_for_placeholder(rule, &text),
            Err(Stop::Unsupported(reason)) => self.denied_for_host(&reason),
            Err(Stop::NeedsCheck(request)) => return Evaluation::NeedsCheck(request),
        };
        if let Some(rewrites) = self.rewrites.take() {
            outcome.trace = Some(Box::new(self.trace(rewrites)));
        }
        Evaluation::Done(outcome)
    }

    pub(super) fn passes(&mut self) -> Result<(), Stop> {
        if let Some(fault) = fault_of(self.sent.event) {
            return Err(Stop::Limit(format!("it could not be judged: {fault}")));
        }
        self.rewrite()?;
        if let Some(folder) = self.event.machine.as_ref().and_then(|it| it.guarded.as_ref()) {
            return Err(Stop::Limit(format!(
                "no call may read or change {folder}, which is Countersign's own"
            )));
        }
        self.leave_out();
        let candidates =
            self.policy.judges.candidates(&self.event, self.effects()).map_err(Stop::Limit)?;
        let has_checks = self.decide(&candidates)?;
        if self.policy.profile().default == Decision::Deny && !self.uncovered().is_empty() {
            return Err(Stop::Default);
        }
        if let Some(Placeholder { rule, text, .. }) = self.saved_placeholder() {
            return Err(Stop::Placeholder(*rule, text.clone()));
        }
        if let Cow::Owned(new) = &self.event
            && let Some(host) = Abilities::of(self.sent.event)
            && let Some(objection) = host.objection_to(&new.arguments, &new.content)
        {
            return Err(Stop::Unsupported(objection));
        }
        if has_checks { self.check(&candidates) } else { Ok(()) }
    }

    pub(super) fn view(&self) -> View<'_> {
        View {
            policy: self.policy,
            facts: self.facts,
            event: &self.event,
            sent: &self.sent,
            repository: None,
        }
    }

    pub(super) fn effects(&self) -> &Effects {
        self.effects.get_or_init(|| effects::analyse(&self.event, self.policy.settings()))
    }

    pub(super) fn entry(&self, place: u32) -> &'a Entry {
        &self.policy.entries[place as usize]
    }

    /// The hits that count: all but those of shadow rules.
    pub(super) fn live_hits(&self) -> impl Iterator<Item = &Hit<'a>> {
        self.hits.iter().filter(|hit| !hit.entry.shadow)
    }

    fn rewrite(&mut self) -> Result<(), Stop> {
        let mut growth = 0;
        for place in self.policy.rewrites.for_event(&self.event) {
            let entry = self.entry(place);
            let count = if entry.selector.is_some() { self.effects().len() as u32 } else { 0 };
            let Some(mut hit) = self.try_rule(entry, 0..count) else { continue };
            // They are effects of a payload that is about to be replaced.
            hit.effects.clear();
            let mut next = None;
            match &self.policy.rule(entry).response {
                Response::Rewrite(Rewrite::Steps(steps)) => {
                    let next = next.insert(Event::clone(&self.event));
                    let mut grown = growth;
                    let applied =
                        steps.iter().try_for_each(|step| rewrite::apply(step, next, &mut grown));
                    if !entry.shadow {
                        growth = grown;
                        applied.map_err(|TooLarge| {
                            let (name, limit) = (&entry.name, MAX_GROWTH >> 20);
                            Stop::Limit(format!(
                                "{name}: redacting would add over {limit} MiB, the limit"
                            ))
                        })?;
                    }
                }
                _ => {
                    self.apply_check(&mut hit)?;
                    let reply = hit.reply().filter(|reply| reply.decision != Decision::Deny);
                    if let Some(data) = reply.and_then(|reply| reply.data.as_ref()) {
                        rewrite::replace_payload(next.insert(Event::clone(&self.event)), data);
                    }
                }
            }
            if let Some(next) = next.filter(|next| *next != *self.event) {
                hit.rewrote = true;
                if !entry.shadow {
                    self.adopt(entry, next);
                }
            }
            self.record(hit)?;
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, entry: &Entry, next: Event) {
        if let Some(rewrites) = &mut self.rewrites {
            let arguments = ("arguments", &self.event.arguments, &next.arguments);
            let parts = [arguments, ("content", &self.event.content, &next.content)];
            for (key, before, after) in
                parts.into_iter().filter(|(_, before, after)| before != after)
            {
                let (before, after) = (before.clone(), after.clone());
                rewrites.push(RewriteTrace {
                    rule: entry.name.clone(),
                    key: key.into(),
                    before,
                    after,
                });
            }
        }
        self.event = Cow::Owned(next);
        self.effects.take();
        self.repositories.take();
    }

    /// Says whether any of the candidates is a check.
    fn decide(&mut self, candidates: &Candidates) -> Result<bool, Stop> {
        let mut has_checks = false;
        for (place, effects) in candidates.iter() {
            let entry = self.entry(place);
            if entry.role == Role::Check {
                has_checks = true;
            } else if let Some(hit) = self.try_rule(entry, effects) {
                self.record(hit)?;
            }
        }
        Ok(has_checks)
    }

    fn check(&mut self, candidates: &Candidates) -> Result<(), Stop> {
        for (place, effects) in candidates.iter() {
            let entry = self.entry(place);
            if entry.role == Role::Check
                && let Some(mut hit) = self.try_rule(entry, effects)
            {
                self.apply_check(&mut hit)?;
                self.record(hit)?;
            }
        }
        Ok(())
    }

    fn record(&mut self, hit: Hit<'a>) -> Result<(), Stop> {
        let denies = hit.decision == Some(Decision::Deny) && !hit.entry.shadow;
        self.hits.push(hit);
        if denies { Err(Stop::Rule) } else { Ok(()) }
    }
}
