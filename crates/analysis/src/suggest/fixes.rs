//! The patterns that would let through what asks about one topic.

use std::collections::BTreeSet;

use effects::{
    Body, ClassSet, Effect, Effects, PathUse, analyse,
    pattern::{escape, symbolic},
    place::below,
};
use policy::{
    Asked, Decision, Event, Policy,
    diagnostic::shorten,
    grant::{self, GrantTarget},
};
use serde_json::Value;

use super::{
    Need, Prompt,
    candidates::{Candidate, narrowing, with_same_options},
    choose, classes_of_tool, covers_any, exception, names, rule, tools, verdict_of,
};

/// One effect of one prompt, which asks about the topic.
pub(super) struct Ask<'a> {
    pub(super) prompt: &'a Prompt<'a>,
    /// As a verdict words it.
    effect: String,
    /// The places of the rules that ask.
    pub(super) rules: Vec<usize>,
    /// None for a tool.
    need: Option<Need>,
}

/// One pattern to let through, and the asks that it is for.
pub(super) struct Fix<'a> {
    pub(super) selector: Value,
    pub(super) does: Option<ClassSet>,
    pub(super) described: String,
    /// Its name is only for now.
    pub(super) allow: Value,
    pub(super) asks: Vec<&'a Ask<'a>>,
}

/// `asked` is what `prompt` asks about the topic. Adds to `fixed_rules` those that ask and can be
/// given no exception.
pub(super) fn asks_of<'a>(
    policy: &Policy,
    prompt: &'a Prompt<'a>,
    asked: &[Asked],
    fixed_rules: &mut BTreeSet<String>,
) -> Vec<Ask<'a>> {
    let event = prompt.event;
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
            fixed_rules.extend(fixed);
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

/// An allow may be for the topic's whole folder. An exception is only for the file, or for the
/// command with the options that it had.
fn candidates(
    offer: &GrantTarget,
    event: &Event,
    effect: &Effect,
    is_exception: bool,
) -> Vec<Candidate> {
    if is_exception && let Some(same) = with_same_options(offer, event, effect) {
        return same;
    }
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

pub(super) fn fixes<'a>(policy: &Policy, asks: &'a [Ask<'a>], declined: &[&Event]) -> Vec<Fix<'a>> {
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

impl Fix<'_> {
    pub(super) fn times(&self) -> u64 {
        self.asks.iter().map(|ask| ask.prompt.times).sum()
    }

    pub(super) fn count_lifted(&self, policy: &Policy) -> usize {
        let is_lifted = |ask: &&&Ask<'_>| {
            let verdict = verdict_of(policy, ask.prompt);
            verdict.decision != Decision::Deny
                && !verdict.asked.iter().any(|asked| words_it(&asked.effect, &ask.effect))
        };
        self.asks.iter().filter(is_lifted).count()
    }
}
