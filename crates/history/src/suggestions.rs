//! Rules that would remove asks. Each is confirmed by judging the calls again with it in place.

use std::{cmp::Reverse, sync::Arc};

use analysis::suggest::{Prompt, Suggested, suggest};
use foldhash::HashMap;
use policy::{Decision, Event, Facts, Library, Memory, Policy, Profile, Timestamp, Totals};
use serde_json::{Value, json};

use crate::{
    call::{Fate, fingerprint},
    judge::{Sample, no_objection},
    report::Suggestion,
    shown::{is_unprintable, shown},
};

/// How much is kept of the calls that rules may cover, and again of those that they must not.
const KEPT_BYTES: usize = 8 << 20;
/// How many different calls rules are made from. All that are kept count towards what they remove.
const MOST_PROMPTS: usize = 400;
const MOST_RULES: usize = 5;
const FEWEST_REMOVED: u64 = 2;

/// The calls that asked only for want of a rule.
#[derive(Default)]
pub(crate) struct Asks {
    wanted: Kept,
    /// They are grave, or somebody refused them.
    unwanted: Kept,
}

#[derive(Default)]
struct Kept {
    times: HashMap<Arc<str>, u64>,
    bytes: usize,
}

impl Kept {
    fn add(&mut self, event: &Arc<str>) {
        if let Some(times) = self.times.get_mut(event) {
            *times += 1;
        } else if self.bytes < KEPT_BYTES {
            self.bytes += event.len();
            self.times.insert(event.clone(), 1);
        }
    }

    /// The commonest first, and then in an order that favours no kind of call.
    fn events(&self) -> impl Iterator<Item = (Event, u64)> {
        let mut all: Vec<_> = self.times.iter().collect();
        all.sort_by_cached_key(|(event, times)| (Reverse(**times), fingerprint(event)));
        all.into_iter().filter_map(|(it, times)| Some((serde_json::from_str(it).ok()?, *times)))
    }
}

impl Asks {
    pub(crate) fn add(&mut self, sample: &Sample, fate: Fate) {
        let is_wanted = sample.is_harmless && fate != Fate::Refused;
        if is_wanted { &mut self.wanted } else { &mut self.unwanted }.add(&sample.event);
    }

    /// The rules, and how many asks they remove together.
    pub(crate) fn suggest(
        &self,
        id: &str,
        policy: &Policy,
        library: &Library,
    ) -> (Vec<Suggestion>, u64) {
        let at = Timestamp::now();
        let wanted: Vec<_> = self.wanted.events().take(MOST_PROMPTS).collect();
        let unwanted: Vec<_> = self.unwanted.events().take(MOST_PROMPTS).collect();
        let prompts: Vec<_> =
            wanted.iter().map(|(event, times)| Prompt { event, at, times: *times }).collect();
        let declined: Vec<_> = unwanted.iter().map(|(event, _)| event).collect();
        let mut rules = Vec::new();
        for Suggested { rule, prompts, .. } in suggest(id, policy, library, &prompts, &declined) {
            let mut its_calls = prompts.iter().filter_map(|place| wanted.get(*place));
            let adds_nothing = with_rules(id, policy, library, &rules).is_some_and(|so_far| {
                its_calls.all(|(event, _)| allowing_rules(&so_far, event, at).is_some())
            });
            rules.extend((!adds_nothing && is_printable(&rule)).then_some(rule));
            if rules.len() == MOST_RULES {
                break;
            }
        }
        while let Some(extended) = with_rules(id, policy, library, &rules) {
            let (mut removed, total) = allowed_by(&extended, &self.wanted, at);
            let (too_wide, _) = allowed_by(&extended, &self.unwanted, at);
            let count = rules.len();
            let name = |rule: &Value| rule["name"].as_str().unwrap_or_default().to_owned();
            rules.retain(|rule| {
                let is_useful = removed.get(&name(rule)).is_some_and(|it| *it >= FEWEST_REMOVED);
                is_useful && !too_wide.contains_key(&name(rule))
            });
            // A call may need two rules, so dropping one can change what another removes.
            if rules.len() == count {
                let suggestion = |rule: Value| Suggestion {
                    removes: removed.remove(&name(&rule)).unwrap_or_default(),
                    yaml: edit::inline(&rule),
                    rule,
                };
                let mut suggestions: Vec<_> = rules.into_iter().map(suggestion).collect();
                suggestions.sort_by_key(|it| Reverse(it.removes));
                return (suggestions, total);
            }
        }
        (Vec::new(), 0)
    }
}

/// A rule that had to be masked or cut would no longer be the one that was confirmed.
fn is_printable(rule: &Value) -> bool {
    let line = edit::inline(rule);
    !line.contains(is_unprintable) && shown(&line) == line
}

/// None if there are no rules, or they are not valid as they are printed.
fn with_rules(id: &str, policy: &Policy, library: &Library, rules: &[Value]) -> Option<Policy> {
    rules.first()?;
    let added = Profile::parse(&edit::inline(&json!({"default": "ask", "rules": rules}))).ok()?;
    let mut profile = policy.profile().clone();
    profile.rules.extend(added.rules);
    Policy::compile(id, profile, library).ok()
}

/// How many of `calls` each rule helps to allow, and how many are allowed in all.
fn allowed_by(policy: &Policy, calls: &Kept, at: Timestamp) -> (HashMap<String, u64>, u64) {
    let (mut by_rule, mut total) = (HashMap::default(), 0);
    for (event, times) in calls.events() {
        if let Some(rules) = allowing_rules(policy, &event, at) {
            total += times;
            rules.into_iter().for_each(|rule| *by_rule.entry(rule).or_default() += times);
        }
    }
    (by_rule, total)
}

/// None unless `event` is allowed, in a new session.
fn allowing_rules(policy: &Policy, event: &Event, at: Timestamp) -> Option<Vec<String>> {
    let (memory, day) = (Memory::default(), Totals::default());
    let facts = Facts { memory: Some(&memory), day: Some(&day), now: Some(at), ..Facts::default() };
    let verdict = policy.decide(event, &facts, |_| no_objection()).verdict;
    (verdict.decision == Decision::Allow).then_some(verdict.deciding_rules)
}
