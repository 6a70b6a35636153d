//! The narrowest change to a profile after which some calls no longer ask about one topic.

use std::collections::BTreeSet;

use effects::analyse;
use policy::{Event, Policy};

use super::{
    Prompt,
    confirm::{Draft, DraftDocument, MOST_FIXES, RuleChange},
    fixes::{asks_of, fixes},
    verdict_of, with_only,
};
use crate::Topic;

/// A longer pattern is a copy of one script.
const LONGEST_PATTERN: usize = 300;

/// What to do about a topic.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Remedy {
    /// Exceptions to the rules that ask, then the rules that are needed besides.
    pub changes: Vec<RuleChange>,
    /// How many of the prompts the profile still has about the topic, before the changes.
    pub asking: u64,
    /// How many it has after them.
    pub still_asking: u64,
    /// The other topics that the prompts ask about, even after the changes.
    pub other_topics: BTreeSet<String>,
    /// How many of the declined calls have a part that is about the topic.
    pub refused: u64,
    /// The rules that ask about it and can be given no exception here.
    pub fixed_rules: BTreeSet<String>,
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
        let mut asked = verdict_of(draft.policy, prompt).asked;
        asked.retain(|asked| Topic::of(&asked.effect, prompt.event.into()) == *topic);
        remedy.asking += if asked.is_empty() { 0 } else { prompt.times };
        asks.extend(asks_of(draft.policy, prompt, &asked, &mut remedy.fixed_rules));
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
    let Some(document) = DraftDocument::new(draft) else { return remedy };
    remedy.changes = document.confirm(fixes).unwrap_or_default();
    let changed = document.compile(&remedy.changes).unwrap_or_default();
    (remedy.still_asking, remedy.other_topics) = asking(&changed, topic, prompts);
    remedy
}

/// How many of `prompts` one of `policies` has about `topic`, and the names of their other topics.
fn asking(policies: &[Policy], topic: &Topic, prompts: &[Prompt<'_>]) -> (u64, BTreeSet<String>) {
    let (mut count, mut others) = (0, BTreeSet::new());
    for prompt in prompts {
        let asked = policies.iter().flat_map(|policy| verdict_of(policy, prompt).asked);
        let topics = asked.map(|asked| Topic::of(&asked.effect, prompt.event.into()));
        let (own, other): (Vec<_>, Vec<_>) = topics.partition(|it| it == topic);
        count += if own.is_empty() { 0 } else { prompt.times };
        others.extend(other.into_iter().map(|it| it.shown().to_owned()));
    }
    (count, others)
}
