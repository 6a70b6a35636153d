//! Proposes the narrowest allow rules that would have saved the most prompts.

mod candidates;
mod confirm;
mod exception;
mod fixes;
mod remedy;
mod tools;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use candidates::Candidate;
pub use confirm::{Draft, RuleChange};
use effects::{Body, Class, ClassSet, Effect, Effects, analyse};
use policy::{
    CheckResult, Decision, Event, Facts, Library, Memory, Policy, Profile, Timestamp, Totals,
    Truth, Verdict, grant::GrantTarget,
};
pub use remedy::{Remedy, remedy};
use serde_json::{Value, json};

use crate::{LintCode, lint};

/// A rule for a call that came up once would only be clutter.
const MIN_SAVED: u64 = 2;
const MAX_SUGGESTIONS: usize = 20;

/// A call that asked and that nobody objected to.
#[derive(Debug, Clone, Copy)]
pub struct Prompt<'a> {
    /// The call.
    pub event: &'a Event,
    /// When it first asked.
    pub at: Timestamp,
    /// How often it asked.
    pub times: u64,
}

/// A rule to add.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Suggested {
    /// The rule, as it would stand in a JSON profile.
    pub rule: Value,
    /// The prompts that it saves, alone or with other suggestions, by their place in the list given.
    pub prompts: Vec<usize>,
}

/// Rules for the profile `id`, compiled to `policy` against `library`, the most useful first.
///
/// No rule covers any part of a `declined` call, so no choice among them allows one. What each saves
/// is confirmed by deciding the prompts with the rules in place.
pub fn suggest(
    id: &str,
    policy: &Policy,
    library: &Library,
    prompts: &[Prompt<'_>],
    declined: &[&Event],
) -> Vec<Suggested> {
    let (mut all_needs, mut calls) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for prompt in prompts {
        let offers = in_new_session(prompt.at, |facts| policy.grant_offers(prompt.event, facts));
        match (offers.as_slice(), prompt.event.tool.as_deref()) {
            ([GrantTarget::Tool { .. }], Some(tool)) => calls.entry(tool).or_default().push(prompt),
            _ => all_needs.extend(needs(policy, prompt, &offers)),
        }
    }
    let declined_effects: Vec<_> =
        declined.iter().map(|&event| (event, analyse(event, policy.settings()))).collect();
    let mut candidates = Vec::new();
    choose(all_needs.iter().collect(), (0, MIN_SAVED), &declined_effects, &mut candidates);

    let mut taken = names(policy);
    let mut rules: Vec<_> = candidates
        .iter()
        .map(|(candidate, does)| {
            rule(candidate.to_json(), *does, &candidate.describe(), &mut taken)
        })
        .collect();
    for (tool, prompts) in calls {
        let selectors = tools::selectors(tool, &prompts, MIN_SAVED, declined).into_iter();
        let does = classes_of_tool(policy, &prompts);
        rules.extend(
            selectors.map(|selector| rule(selector, does, &format!("call {tool}"), &mut taken)),
        );
    }
    confirm(id, policy, library, prompts, rules).unwrap_or_default()
}

/// An effect that asked: the targets that would cover it, widest first, and how often.
struct Need {
    candidates: Vec<Candidate>,
    does: Option<ClassSet>,
    times: u64,
}

/// The `does` of one rule for several effects, if each can do with one.
fn union(classes: impl IntoIterator<Item = Option<ClassSet>>) -> Option<ClassSet> {
    classes.into_iter().try_fold(ClassSet::NONE, |all, own| Some(all | own?))
}

/// A rule with `does` would leave out a tool's paths and hosts.
fn classes_of_tool(policy: &Policy, prompts: &[&Prompt<'_>]) -> Option<ClassSet> {
    let all: Vec<_> = prompts.iter().map(|it| analyse(it.event, policy.settings())).collect();
    let effects = all.iter().flat_map(|effects| effects.iter());
    let is_tool = |effect: &&Effect| matches!(effect.body, Body::Event { .. });
    let needed = effects.filter(|effect| effect.needs_allow() || effect.is_chosen_host());
    union(needed.map(|effect| Some(effect).filter(is_tool).and_then(Candidate::classes_for)))
}

fn in_new_session<T>(at: Timestamp, judge: impl FnOnce(&Facts<'_>) -> T) -> T {
    let (memory, day) = (Memory::default(), Totals::default());
    judge(&Facts { memory: Some(&memory), day: Some(&day), now: Some(at), ..Facts::default() })
}

fn verdict_of(policy: &Policy, prompt: &Prompt<'_>) -> Verdict {
    let no_objection = |_: &_| CheckResult::from_reply(json!({"decision": "continue"}));
    in_new_session(prompt.at, |facts| policy.decide(prompt.event, facts, no_objection)).verdict
}

fn needs(policy: &Policy, prompt: &Prompt<'_>, offers: &[GrantTarget]) -> Vec<Need> {
    let event = prompt.event;
    let effects = analyse(event, policy.settings());
    let needs = offers.iter().flat_map(|offer| {
        let covered = effects.needing_allow().filter(|effect| offer.covers(event, effect));
        covered.map(|effect| Need {
            candidates: candidates::narrowing(offer, event, effect),
            does: Candidate::classes_for(effect)
                .filter(|_| matches!(effect.body, Body::Command(_))),
            times: prompt.times,
        })
    });
    needs.collect()
}

/// Groups `needs` by their candidate at `depth`. A group takes the narrowest that all of it shares,
/// and splits further if that one covers something declined. It must have asked `least` times.
fn choose(
    needs: Vec<&Need>,
    (depth, least): (usize, u64),
    declined: &[(&Event, Effects)],
    chosen: &mut Vec<(Candidate, Option<ClassSet>)>,
) {
    let mut groups: HashMap<&Candidate, Vec<&Need>> = HashMap::new();
    for need in needs {
        if let Some(candidate) = need.candidates.get(depth) {
            groups.entry(candidate).or_default().push(need);
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_cached_key(|(candidate, _)| candidate.to_json().to_string());
    for (candidate, group) in groups {
        if group.iter().map(|need| need.times).sum::<u64>() < least {
            continue;
        }
        let next = group.first().and_then(|need| need.candidates.get(depth + 1));
        let narrows =
            next.is_some() && group.iter().all(|need| need.candidates.get(depth + 1) == next);
        let does = union(group.iter().map(|need| need.does));
        if narrows || covers_any(candidate, does, declined) {
            choose(group, (depth + 1, least), declined, chosen);
        } else if !chosen.contains(&(candidate.clone(), does)) {
            chosen.push((candidate.clone(), does));
        }
    }
}

fn covers_any(candidate: &Candidate, does: Option<ClassSet>, calls: &[(&Event, Effects)]) -> bool {
    let Some(covers) = candidate.compile() else { return true };
    let is_listed =
        |effect: &Effect| does.is_none_or(|it| effect.classes.has_only(it) == Truth::Yes);
    calls.iter().any(|(event, effects)| effects.iter().any(|it| is_listed(it) && covers(event, it)))
}

/// Keeps the rules that really save prompts, and that lint would not warn of.
fn confirm(
    id: &str,
    policy: &Policy,
    library: &Library,
    prompts: &[Prompt<'_>],
    mut rules: Vec<Value>,
) -> Option<Vec<Suggested>> {
    // An agent's odd words must not cost the other suggestions.
    rules.retain(|rule| with_only(std::slice::from_ref(rule)).is_some());
    let warnings = lint(&with_rules(id, policy, library, &rules)?, None);
    rules.retain(|rule| {
        !warnings.iter().any(|w| w.code == LintCode::WideAllow && rule["name"] == w.rule)
    });

    let extended = with_rules(id, policy, library, &rules)?;
    let mut saved: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, prompt) in prompts.iter().enumerate() {
        let verdict = verdict_of(&extended, prompt);
        for name in
            verdict.deciding_rules.into_iter().filter(|_| verdict.decision == Decision::Allow)
        {
            saved.entry(name).or_default().push(index);
        }
    }

    let total = |s: &Suggested| s.prompts.iter().map(|&index| prompts[index].times).sum::<u64>();
    let mut suggestions: Vec<_> = rules
        .into_iter()
        .filter_map(|rule| Some(Suggested { prompts: saved.remove(rule["name"].as_str()?)?, rule }))
        .filter(|suggestion| total(suggestion) >= MIN_SAVED)
        .collect();
    suggestions.sort_by_key(|suggestion| std::cmp::Reverse(total(suggestion)));
    suggestions.truncate(MAX_SUGGESTIONS);
    Some(suggestions)
}

fn with_only(rules: &[Value]) -> Option<Profile> {
    Profile::parse(&json!({"default": "ask", "rules": rules}).to_string()).ok()
}

fn with_rules(id: &str, policy: &Policy, library: &Library, rules: &[Value]) -> Option<Policy> {
    let added = with_only(rules)?;
    let mut profile = policy.profile().clone();
    profile.rules.extend(added.rules);
    Policy::compile(id, profile, library).ok()
}

/// Makes an allow rule of a selector, under a name that is not `taken`.
fn rule(
    mut rule: Value,
    does: Option<ClassSet>,
    described: &str,
    taken: &mut BTreeSet<String>,
) -> Value {
    let described = described.to_lowercase();
    let words =
        described.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(5).collect::<Vec<_>>().join("-");
    rule["name"] = free_name(&stem, taken).into();
    if let Some(does) = does.filter(|does| !does.is_empty()) {
        rule["does"] = does.iter().map(Class::as_str).collect();
    }
    rule["decision"] = json!(Decision::Allow);
    rule
}

fn names(policy: &Policy) -> BTreeSet<String> {
    policy.profile().rules.iter().map(|rule| rule.name.clone()).collect()
}

/// `stem`, with a number if it is `taken`.
fn free_name(stem: &str, taken: &mut BTreeSet<String>) -> Option<String> {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(|name| taken.insert(name.clone()))
}
