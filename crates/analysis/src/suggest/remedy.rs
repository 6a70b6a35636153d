//! The narrowest change to a profile after which some calls no longer ask about one topic.

use std::collections::{BTreeMap, BTreeSet};

use effects::{
    Body, ClassSet, Effect, Effects, PathUse, analyse,
    pattern::{escape, symbolic},
    place::below,
};
use policy::{
    Decision, Event, Library, Policy, Profile,
    diagnostic::shorten,
    grant::{self, GrantTarget},
    yaml,
};
use serde_json::Value;

use super::{
    Need, Prompt,
    candidates::{Candidate, narrowing},
    choose, classes_of_tool, covers_any, exception, rule, tools, verdict_of, with_only,
};
use crate::{LintCode, Topic, lint};

/// More would be too much to review at once.
const MOST_FIXES: usize = 5;
/// A longer pattern is a copy of one script.
const LONGEST_PATTERN: usize = 300;

/// What to do about a topic.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Remedy {
    /// Exceptions to the rules that ask, then the allow rules that are needed besides.
    pub changes: Vec<RuleChange>,
    /// How many of the prompts the profile still has about the topic, before the changes.
    pub asking: u64,
    /// How many of the declined calls have a part that is about the topic.
    pub refused: u64,
    /// The rules that ask about it and can be given no exception here.
    pub fixed_rules: BTreeSet<String>,
}

/// A rule to change or add.
#[derive(Debug, Clone, PartialEq)]
pub struct RuleChange {
    /// The place of the rule that it replaces; none for a new one.
    pub index: Option<u32>,
    /// The whole rule, as it would stand in a JSON profile.
    pub rule: Value,
}

/// A profile that is being written.
#[derive(Debug, Clone, Copy)]
pub struct Draft<'a> {
    /// Its id.
    pub id: &'a str,
    /// Its text.
    pub source: &'a str,
    /// That text, compiled against `library`.
    pub policy: &'a Policy,
    /// The other profiles.
    pub library: &'a Library,
}

/// One effect of one prompt, which asks about the topic.
struct Ask<'a> {
    prompt: &'a Prompt<'a>,
    /// As a verdict words it.
    effect: String,
    /// The places of the rules that ask.
    rules: Vec<usize>,
    /// None for a tool.
    need: Option<Need>,
}

/// One pattern to let through, and the asks that it is for.
struct Fix<'a> {
    selector: Value,
    does: Option<ClassSet>,
    described: String,
    /// Its name is only for now.
    allow: Value,
    asks: Vec<&'a Ask<'a>>,
}

/// Nothing that it lets through covers a part of a `declined` call. Each change is confirmed by
/// deciding the prompts with it in place.
pub fn remedy(
    draft: Draft<'_>,
    topic: &Topic,
    prompts: &[Prompt<'_>],
    declined: &[&Event],
) -> Remedy {
    let (mut remedy, mut asks) = (Remedy::default(), Vec::new());
    for prompt in prompts {
        asks.extend(asks_of(draft.policy, topic, prompt, &mut remedy));
    }
    let is_about = |event: &&&Event| {
        let effects = analyse(event, draft.policy.settings());
        effects.iter().any(|effect| Topic::of(&effect.describe(), (**event).into()) == *topic)
    };
    remedy.refused = declined.iter().filter(is_about).count() as u64;
    let mut fixes = fixes(draft.policy, &asks, declined);
    fixes.retain(|fix| {
        let text = fix.selector.to_string();
        let is_pattern = fix.selector.get("tool").is_some()
            || (text.len() <= LONGEST_PATTERN && !text.contains("\\n"));
        // The log has the placeholder, and the next call will not.
        is_pattern
            && !text.contains("REDACTED")
            && with_only(std::slice::from_ref(&fix.allow)).is_some()
    });
    fixes.sort_by_key(|fix| std::cmp::Reverse(fix.times()));
    fixes.truncate(4 * MOST_FIXES);
    remedy.changes = confirmed(draft, fixes).unwrap_or_default();
    remedy
}

fn asks_of<'a>(
    policy: &Policy,
    topic: &Topic,
    prompt: &'a Prompt<'a>,
    remedy: &mut Remedy,
) -> Vec<Ask<'a>> {
    let event = prompt.event;
    let mut asked = verdict_of(policy, prompt).asked;
    asked.retain(|asked| Topic::of(&asked.effect, event.into()) == *topic);
    remedy.asking += if asked.is_empty() { 0 } else { prompt.times };

    let (effects, mut asks) = (analyse(event, policy.settings()), Vec::<Ask<'a>>::new());
    for effect in effects.iter() {
        let described = shorten(&effect.describe());
        let own: Vec<_> = asked.iter().filter(|it| words_it(&it.effect, &described)).collect();
        if own.is_empty() || asks.iter().any(|ask| ask.effect == described) {
            continue;
        }
        let names: Vec<_> = own.iter().filter_map(|it| it.rule.as_ref()).collect();
        let is_fixed = |name: &&&String| exception::place_of(policy, name).is_none();
        let fixed: Vec<_> = names.iter().filter(is_fixed).map(|name| (*name).clone()).collect();
        if !fixed.is_empty() {
            remedy.fixed_rules.extend(fixed);
            continue;
        }
        let rules: Vec<_> = names.iter().filter_map(|it| exception::place_of(policy, it)).collect();
        let need = match grant::offers(event, [effect]).first() {
            None => continue,
            Some(GrantTarget::Tool { .. }) => None,
            Some(offer) => Some(Need {
                candidates: candidates(offer, event, effect, !rules.is_empty()),
                does: Candidate::classes_for(effect)
                    .filter(|_| matches!(effect.body, Body::Command(_))),
                times: prompt.times,
            }),
        };
        asks.push(Ask { prompt, effect: described, rules, need });
    }
    asks
}

/// Whether `asked` is about the effect that is `described`, in a task or not.
fn words_it(asked: &str, described: &str) -> bool {
    asked.strip_prefix(described).is_some_and(|rest| rest.is_empty() || rest.starts_with(", in "))
}

/// An allow may be for the topic's whole folder. An exception is only for the file.
fn candidates(
    offer: &GrantTarget,
    event: &Event,
    effect: &Effect,
    is_exception: bool,
) -> Vec<Candidate> {
    let mut own = narrowing(offer, event, effect);
    let Body::Path(used) = &effect.body else { return own };
    if is_exception {
        return own.pop().into_iter().collect();
    }
    let folder = whole_folder(used, event);
    let mut all = folder.map(|folder| narrowing(&folder, event, effect)).unwrap_or_default();
    if all.is_empty() || used.runs_in {
        own.retain(|candidate| !all.contains(candidate));
        all.extend(own);
    }
    all
}

/// None if it holds too much: the home, the project, or a folder at the root.
fn whole_folder(used: &PathUse, event: &Event) -> Option<GrantTarget> {
    let folder = crate::Surroundings::from(event).folder_of(used.place.real(), used.runs_in);
    let anchors = &used.place.anchors;
    let mut anchors = anchors.home.iter().chain([&anchors.project]);
    let is_broad = folder.matches('/').count() < 2
        || symbolic::has_marks(&folder)
        || anchors.any(|anchor| below(anchor.real(), &folder, true).is_some());
    (!is_broad).then(|| GrantTarget::Path { path: escape(&folder) + "/**", access: used.access })
}

fn fixes<'a>(policy: &Policy, asks: &'a [Ask<'a>], declined: &[&Event]) -> Vec<Fix<'a>> {
    let mut taken = names(policy);
    let mut fix = |selector: Value, does: Option<ClassSet>, described: &str, asks| {
        let allow = rule(selector.clone(), does, described, &mut taken);
        Fix { selector, does, described: described.to_owned(), allow, asks }
    };
    let refused: Vec<(&Event, Effects)> =
        declined.iter().map(|&event| (event, analyse(event, policy.settings()))).collect();
    let (mut chosen, mut fixes) = (Vec::new(), Vec::new());
    choose(
        asks.iter().filter_map(|ask| ask.need.as_ref()).collect(),
        (0, 1),
        &refused,
        &mut chosen,
    );
    for (candidate, does) in chosen {
        let is_covered =
            |ask: &&Ask<'_>| ask.need.as_ref().is_some_and(|it| it.candidates.contains(&candidate));
        let own: Vec<_> = asks.iter().filter(is_covered).collect();
        // An exclusion holds whatever a command does.
        if own.iter().all(|ask| ask.rules.is_empty()) || !covers_any(&candidate, None, &refused) {
            fixes.push(fix(candidate.to_json(), does, &candidate.describe(), own));
        }
    }
    let own: Vec<_> = asks.iter().filter(|ask| ask.need.is_none()).collect();
    let prompts: Vec<_> = own.iter().map(|ask| ask.prompt).collect();
    if let Some(tool) = prompts.first().and_then(|prompt| prompt.event.tool.as_deref()) {
        let does = classes_of_tool(policy, &prompts);
        for selector in tools::selectors(tool, &prompts, 1, declined) {
            fixes.push(fix(selector, does, &format!("call {tool}"), own.clone()));
        }
    }
    fixes
}

fn names(policy: &Policy) -> BTreeSet<String> {
    policy.profile().rules.iter().map(|rule| rule.name.clone()).collect()
}

impl Fix<'_> {
    fn times(&self) -> u64 {
        self.asks.iter().map(|ask| ask.prompt.times).sum()
    }

    fn count_lifted(&self, policy: &Policy) -> usize {
        let is_lifted = |ask: &&&Ask<'_>| {
            let verdict = verdict_of(policy, ask.prompt);
            verdict.decision != Decision::Deny
                && !verdict.asked.iter().any(|asked| words_it(&asked.effect, &ask.effect))
        };
        self.asks.iter().filter(is_lifted).count()
    }
}

/// The changes of the fixes that work, and that lint would not warn of.
fn confirmed(draft: Draft<'_>, mut fixes: Vec<Fix<'_>>) -> Option<Vec<RuleChange>> {
    let document = yaml::parse(draft.source).ok()?.to_json();
    let own_rules = document["rules"].as_array().cloned().unwrap_or_default();
    let exceptions = |fixes: &[Fix<'_>]| {
        let mut changed = BTreeMap::new();
        for fix in fixes {
            let calls: Vec<_> = fix.asks.iter().map(|ask| ask.prompt.event).collect();
            let places: BTreeSet<_> = fix.asks.iter().flat_map(|ask| &ask.rules).collect();
            for &place in places {
                let Some(own) = own_rules.get(place) else { continue };
                let rule = changed.entry(place).or_insert_with(|| own.clone());
                exception::add(rule, &fix.selector, &calls, draft.policy);
            }
        }
        changed
    };
    let compile = |mut changed: BTreeMap<usize, Value>, added: Vec<Value>| {
        let kept = own_rules.iter().cloned().enumerate();
        let rules = kept.map(|(place, own)| changed.remove(&place).unwrap_or(own)).chain(added);
        let mut document = document.clone();
        document["rules"] = rules.collect();
        Policy::compile(draft.id, Profile::parse(&document.to_string()).ok()?, draft.library).ok()
    };

    let whole = compile(exceptions(&fixes), fixes.iter().map(|fix| fix.allow.clone()).collect())?;
    let mut warnings = lint(&whole, None);
    warnings.retain(|warning| warning.code == LintCode::WideAllow);
    fixes.retain(|fix| {
        !warnings.iter().any(|warning| fix.allow["name"] == warning.rule)
            && fix.count_lifted(&whole) > 0
    });
    // Beside a habit, a call that came up once is clutter.
    let least = fixes.first()?.times().min(2);
    fixes.retain(|fix| fix.times() >= least);
    fixes.truncate(MOST_FIXES);

    let changed = exceptions(&fixes);
    let excepted = compile(changed.clone(), Vec::new())?;
    fixes.retain(|fix| fix.count_lifted(&excepted) < fix.count_lifted(&whole));
    let changed = (changed.into_iter())
        .filter(|(place, rule)| own_rules.get(*place) != Some(rule))
        .map(|(place, rule)| RuleChange { index: Some(place as u32), rule });
    let mut taken = names(draft.policy);
    let added = fixes.into_iter().map(|fix| RuleChange {
        index: None,
        rule: rule(fix.selector, fix.does, &fix.described, &mut taken),
    });
    Some(changed.chain(added).collect())
}
