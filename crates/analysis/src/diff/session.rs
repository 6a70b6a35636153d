//! Finds the earlier events that bring a session to where a rule applies.

use policy::{Answer, Event, Simulation, StateUpdate, Timestamp, profile::Rule};
use serde_json::{Value, json};

use super::{
    compare::Results,
    edits::NamedRule,
    events::{SESSION, Sample, is_about_session},
    search::Search,
};
use crate::{
    moments::simulation_during,
    probe::{Probe, probes},
    solve::{Test, slots},
};

/// The most steps that one example has.
const MOST_STEPS: usize = 10_001;
/// How many rules in a row may each wait for the one before to write something.
const LONGEST_CHAIN: usize = 4;

/// The labels and state that a rule writes, each as the start of a key.
pub(super) fn written(rule: &Rule) -> impl Iterator<Item = [&str; 2]> {
    let state = rule.update_state.iter().map(|update| match update {
        StateUpdate::Set { key, .. }
        | StateUpdate::Increment { key, .. }
        | StateUpdate::Append { key, .. }
        | StateUpdate::Delete { key } => ["state", key],
    });
    rule.set_labels.keys().map(|name| ["labels", name.as_str()]).chain(state)
}

pub(super) fn leads_to(written: [&str; 2], key: &[String]) -> bool {
    !key.is_empty() && key.iter().zip(written).all(|(part, written)| part == written)
}

impl<'a> Search<'a> {
    /// Whole sequences that start with `lead`, meet the probe under one side, and end in the sample.
    pub(super) fn sequences(
        &mut self,
        side: usize,
        probe: &Probe,
        sample: &Sample,
        lead: &[Event],
    ) -> Vec<Vec<Event>> {
        let Some(mut events) = self.prepare(side, probe, lead, 0) else { return Vec::new() };
        events
            .extend(std::iter::repeat_n(sample.event.clone(), calls_needed(probe, &sample.event)));
        if probe.over.is_none() || events.len() < 2 {
            return vec![events];
        }
        // A limit for the day holds in another session too, unlike one for the session.
        let mut elsewhere = events.clone();
        elsewhere.last_mut().into_iter().for_each(|last| last.session = Some("another".to_owned()));
        vec![events, elsewhere]
    }

    /// `lead`, and the steps after it that meet the probe's tests of labels and state.
    fn prepare(
        &mut self,
        side: usize,
        probe: &Probe,
        lead: &[Event],
        depth: usize,
    ) -> Option<Vec<Event>> {
        let mut steps = lead.to_vec();
        let tests =
            probe.tests.iter().filter(|test| is_about_session(test) && test.root() != "repeats");
        for test in tests {
            if let Some(enough) = self.repeat_until(side, test, &steps) {
                steps = enough;
                continue;
            }
            let writes_it =
                |named: &&NamedRule<'a>| written(named.rule).any(|it| leads_to(it, &test.key));
            let writers: Vec<_> = self.writers.iter().filter(writes_it).copied().collect();
            steps = writers.into_iter().filter(|_| depth < LONGEST_CHAIN).find_map(|writer| {
                let trigger = self.trigger(writer, depth + 1)?;
                self.repeat_until(side, test, &[&*steps, &trigger].concat())
            })?;
        }
        Some(steps)
    }

    /// `steps`, with the last one repeated as often as it takes to meet `test`, if that does it.
    fn repeat_until(&mut self, side: usize, test: &Test, steps: &[Event]) -> Option<Vec<Event>> {
        let moments = self.comparer.moments.clone();
        let mut times =
            moments.iter().map(|it| Some(it.at)).chain(moments.is_empty().then_some(None));
        times.find_map(|at| self.repeat_at(at, side, test, steps))
    }

    fn repeat_at(
        &mut self,
        at: Option<Timestamp>,
        side: usize,
        test: &Test,
        steps: &[Event],
    ) -> Option<Vec<Event>> {
        let policy = self.comparer.policies[side];
        let mut simulation = Simulation::new(policy);
        simulation.set_time(at);
        let mut taken = Vec::new();
        let mut previous = None;
        loop {
            if taken.len() >= steps.len() {
                let memory = simulation.memory(SESSION).cloned().unwrap_or_default();
                let session = json!({"labels": policy.labels(&memory), "state": memory.state});
                let value =
                    test.key.iter().try_fold(&session, |value, part| value.get(part)).cloned();
                if test.is_met_by(value.as_ref()) {
                    return Some(taken);
                }
                let can_grow = value.as_ref().is_some_and(Value::is_number) && previous != value;
                if !can_grow || taken.len() >= MOST_STEPS || self.is_spent() {
                    return None;
                }
                previous = value;
            }
            let event = steps.get(taken.len()).or(steps.last())?;
            self.spend_on_events(1);
            self.comparer.step(&mut simulation, event, Some(Answer::Accept), &mut Results::new());
            taken.push(event.clone());
        }
    }

    /// Steps that make `writer` write; where there is a choice, ones that nobody has to accept.
    pub(super) fn trigger(&mut self, writer: NamedRule<'a>, depth: usize) -> Option<Vec<Event>> {
        let key = (writer.side, writer.name);
        if let Some(known) = self.triggers.get(&key) {
            return known.clone();
        }
        self.triggers.insert(key, None);
        let own = probes(writer.rule, None);
        let partners = self.partners();
        let paired = partners.iter().filter_map(|partner| own.first()?.meet(partner));
        let mut found = None;
        for probe in own.iter().cloned().chain(paired) {
            let Some(lead) = self.prepare(writer.side, &probe, &[], depth) else { continue };
            for sample in self.maker.samples(&probe, 3) {
                let mut steps = lead.clone();
                steps.extend(std::iter::repeat_n(
                    sample.event.clone(),
                    calls_needed(&probe, &sample.event),
                ));
                self.spend_on_events(steps.len());
                let mut simulation =
                    simulation_during(writer.rule, self.comparer.policies[writer.side])
                        .with_trace();
                let mut last = None;
                for (at, event) in steps.iter().enumerate() {
                    let answer = (at + 1 < steps.len()).then_some(Answer::Accept);
                    last = Some(self.comparer.step(
                        &mut simulation,
                        event,
                        answer,
                        &mut Results::new(),
                    ));
                }
                let has_writes =
                    |it: &policy::Writes| !it.labels.is_empty() || !it.state.is_empty();
                if last.as_ref().is_some_and(|outcome| has_writes(&outcome.writes)) {
                    self.triggers.insert(key, Some(steps.clone()));
                    return Some(steps);
                }
                if found.is_none()
                    && last.is_some_and(|it| it.verdict.decision != policy::Decision::Deny)
                {
                    found = Some(steps);
                }
            }
            if self.is_spent() {
                break;
            }
        }
        self.triggers.insert(key, found.clone());
        found
    }
}

/// How many times the event must be sent for the last to be past the limit, or a repeat.
fn calls_needed(probe: &Probe, event: &Event) -> usize {
    let repeats = slots(probe.tests.iter().filter(|test| test.root() == "repeats"));
    let counts = repeats.values().flat_map(|slot| slot.values()).flatten();
    let earlier = counts.filter_map(|count| count.as_u64()).min().unwrap_or(0) as f64;
    let within_limit = probe.over.as_ref().map_or(0.0, |over| {
        let document = json!(event);
        let amount = over.sum.as_ref().map_or(Some(1.0), |key| {
            key.segments().iter().try_fold(&document, |value, part| value.get(part))?.as_f64()
        });
        let both = over.max.as_f64().zip(amount.filter(|&amount| amount > 0.0));
        both.map_or(0.0, |(max, amount)| (max / amount).floor())
    });
    let earlier = earlier.max(within_limit) as usize;
    if earlier < MOST_STEPS { earlier + 1 } else { 1 }
}
