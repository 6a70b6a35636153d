//! Who asks, about which effects, and which asks the grants lift.

use effects::{Class, ClassSet, Effect, EffectKind, describe_targets, select::EffectSelector};

use super::{
    matching::{Hit, Places},
    run::Run,
};
use crate::{
    Asked, Asker, Decision, Truth,
    compile::{Entry, Role},
    diagnostic::shorten,
    fingerprint::fingerprint_value,
    grant::{self, GrantTarget},
    profile::{Ask, AskAt, DEFAULT_ASK_TIMEOUT, Response, Target},
};

/// How many effects a verdict names as needing a person; the trace has them all.
const MOST_ASKED: usize = 100;
/// How many effects a reason names.
const MOST_NAMED: usize = 3;

/// A rule, or the default, that asks and that no grant has lifted.
pub(super) struct OpenAsk<'r, 'a> {
    /// None for the default.
    pub(super) hit: Option<&'r Hit<'a>>,
    places: Places,
    grantable: bool,
    at: AskAt,
    /// How many further rules it stands for, all of which ask only since the call is unclear.
    others: usize,
}

impl OpenAsk<'_, '_> {
    /// Whether its reason is one rule's, and so follows that rule's name.
    pub(super) fn is_alone(&self) -> bool {
        self.others == 0
    }
}

impl<'a> Run<'a> {
    /// Those that still ask, in order. The grants that have a part in lifting any go in `used`.
    pub(super) fn open_asks(
        &self,
        uncovered: Places,
        used: &mut Vec<usize>,
    ) -> Vec<OpenAsk<'_, 'a>> {
        let by_rules = self.live_hits().filter(|hit| hit.asks()).map(|hit| OpenAsk {
            hit: Some(hit),
            places: self.places_of(hit),
            grantable: self.is_grantable(hit),
            at: self.ask_at(hit),
            others: 0,
        });
        let default_asks = self.policy.profile().default == Decision::Ask && !uncovered.is_empty();
        let by_default = default_asks.then_some(OpenAsk {
            hit: None,
            places: uncovered,
            grantable: true,
            at: self.policy.profile().ask_at,
            others: 0,
        });
        let unlifted = by_rules.chain(by_default).filter_map(|mut asking| {
            if asking.grantable && !asking.places.is_empty() {
                asking.places.retain(|place| {
                    self.grant_for(*place).inspect(|grant| used.push(*grant)).is_none()
                });
                if asking.places.is_empty() {
                    return None;
                }
            }
            let is_known = |place: &u32| self.effect(*place).kind() != EffectKind::Unknown;
            asking.grantable &= !asking.places.is_empty() && asking.places.iter().all(is_known);
            Some(asking)
        });
        self.joined(unlifted.collect())
    }

    /// Makes one ask of those that have no other cause than that an effect may do anything.
    fn joined<'r>(&self, mut asks: Vec<OpenAsk<'r, 'a>>) -> Vec<OpenAsk<'r, 'a>> {
        let Some(at) = asks.iter().position(|asking| self.only_doubts(asking)) else { return asks };
        let later = asks.split_off(at + 1);
        for mut asking in later {
            let first = &mut asks[at];
            if self.only_doubts(&asking) {
                first.others += 1;
                first.grantable &= asking.grantable;
                first.at = first.at.min(asking.at);
                first.places.extend(asking.places);
                first.places.sort_unstable();
                first.places.dedup();
                continue;
            }
            if asking.hit.is_none() {
                first.at = first.at.min(asking.at);
                asking.places.retain(|place| !first.places.contains(place));
            }
            if asking.hit.is_some() || !asking.places.is_empty() {
                asks.push(asking);
            }
        }
        asks
    }

    /// A rule with approvers, a form or an escalation has more to say.
    fn only_doubts(&self, asking: &OpenAsk) -> bool {
        let Some(hit) = asking.hit.filter(|hit| hit.truth == Truth::Maybe) else { return false };
        let may_do_anything = |place: &u32| {
            let effect = self.effect(*place);
            let is_unclear = effect.kind() == EffectKind::Unknown
                || !effect.classes.unlisted().is_empty()
                || effect.classes.maybe() == ClassSet::ALL;
            is_unclear && self.picks(hit.entry, *place) == Truth::Maybe
        };
        matches!(hit.entry.role, Role::Decide(_))
            && self.ask_of(hit).is_none_or(|ask| {
                ask.approvers.is_none() && ask.form.is_none() && ask.escalate.is_none()
            })
            && !asking.places.is_empty()
            && asking.places.iter().all(may_do_anything)
    }

    fn places_of(&self, hit: &Hit) -> Places {
        if hit.effects.is_empty() {
            return (0..self.effects().len() as u32)
                .filter(|place| self.effect(*place).needs_allow())
                .collect();
        }
        hit.effects.iter().map(|(place, _)| *place).collect()
    }

    fn ask_of(&self, hit: &Hit) -> Option<&'a Ask> {
        match &self.policy.rule(hit.entry).response {
            Response::Ask(ask) => Some(ask),
            _ => None,
        }
    }

    fn ask_at(&self, hit: &Hit) -> AskAt {
        let ask = self.ask_of(hit);
        if ask.is_some_and(|ask| ask.approvers.is_some() || ask.form.is_some()) {
            return AskAt::Queue;
        }
        ask.and_then(|ask| ask.at).unwrap_or(self.policy.owner(hit.entry).ask_at)
    }

    fn is_grantable(&self, hit: &Hit) -> bool {
        let is_sure =
            hit.truth == Truth::Yes && hit.effects.iter().all(|(_, truth)| *truth == Truth::Yes);
        let can_be_named = |(place, truth): &(u32, Truth)| {
            *truth == Truth::Yes || self.doubts_only_unlisted(hit.entry, *place)
        };
        self.ask_of(hit).is_some_and(|ask| ask.grantable)
            && (is_sure || (!hit.effects.is_empty() && hit.effects.iter().all(can_be_named)))
    }

    /// Whether `entry` is a maybe only because the tables lack a word of the effect at `place`.
    /// That is the one maybe that a grant lifts, since no later call would be any clearer.
    pub(super) fn doubts_only_unlisted(&self, entry: &Entry, place: u32) -> bool {
        let (target, Some(EffectSelector::Does(does))) = entry.selectors() else { return false };
        does.doubts_only_unlisted(self.effect(place))
            && target.is_none_or(|it| it.matches(self.effect(place), entry.stance()) == Truth::Yes)
            && self.condition(entry).and(self.in_its_repository(entry, place)) == Truth::Yes
            && self.limit(entry) == Ok(true)
    }

    /// The first grant that covers the effect at `place`.
    pub(super) fn grant_for(&self, place: u32) -> Option<usize> {
        let effect = self.effect(place);
        // A grant for a command is also one for the host that it names, and for its task's body.
        let is_part = effect.is_chosen_host() || effect.source().is_some();
        let senders = || self.effects().senders(place as usize).map(|at| self.effect(at as u32));
        let lifts = |grant: &grant::CompiledGrant| {
            let covers = |effect| grant.covers(&self.event, effect);
            covers(effect) || (is_part && senders().next().is_some() && senders().all(covers))
        };
        let Some(finder) = self.facts.grant_finder else {
            let compile = || self.facts.grants.iter().map(|it| it.compile().ok()).collect();
            let mut grants = self.grants.get_or_init(compile).iter();
            return grants.position(|grant| grant.as_ref().is_some_and(&lifts));
        };
        let first_for = |effect| {
            let mut candidates = finder.candidates(&self.event, effect).into_iter();
            candidates.find(|(_, grant)| lifts(grant)).map(|(place, _)| place)
        };
        let sender = is_part.then(|| senders().next()).flatten();
        [effect].into_iter().chain(sender).filter_map(first_for).min()
    }

    /// The narrowest grants for the effects that ask, if every asker can be lifted.
    /// The grants that lift the others go in `used`.
    pub(super) fn offers(&mut self, used: &mut Vec<usize>) -> Vec<GrantTarget> {
        if self.passes().is_err() {
            return Vec::new();
        }
        let open_asks = self.open_asks(self.uncovered(), used);
        if open_asks.iter().any(|asking| !asking.grantable) {
            return Vec::new();
        }
        let places = open_asks.iter().flat_map(|asking| &asking.places);
        let granted = places.flat_map(|&place| match self.effect(place).source() {
            Some(_) => self.effects().senders(place as usize).map(|at| at as u32).collect(),
            None => Places::from_slice(&[place]),
        });
        grant::offers(&self.event, granted.map(|place| self.effect(place)))
    }

    pub(super) fn asker(&self, asking: &OpenAsk) -> Asker {
        let ask = asking.hit.and_then(|hit| self.ask_of(hit));
        let timeout = (ask.and_then(|ask| ask.timeout))
            .or(self.policy.profile().ask_timeout)
            .or_else(|| self.policy.owner(asking.hit?.entry).ask_timeout);
        let (approvers, form) =
            ask.map_or((None, None), |ask| (ask.approvers.clone(), ask.form.clone()));
        let mut id = asking
            .hit
            .map_or_else(|| "default".to_owned(), |hit| ["rule:", &hit.entry.name].concat());
        if approvers.is_some() || form.is_some() {
            id = format!("{}:{id}", fingerprint_value(&serde_json::json!([approvers, form])));
        }
        let escalate = ask.and_then(|ask| ask.escalate.clone());
        if let Some(escalate) = &escalate {
            id = format!("{}:{id}", fingerprint_value(&serde_json::json!(escalate)));
        }
        if !asking.at.is_queue() {
            id = format!("{}:{id}", fingerprint_value(&serde_json::json!(asking.at)));
        }
        Asker {
            id,
            ask_at: asking.at,
            members_grant_projects: asking.grantable && self.policy.members_grant_projects(),
            rule: asking.hit.map(|hit| hit.entry.name.clone()),
            reason: match asking.hit {
                None => self.no_rule_for("", &asking.places),
                Some(hit) if asking.is_alone() => self.why_it_asks(hit),
                Some(hit) => self.why_it_is_unclear(hit, asking),
            },
            approvers,
            escalate,
            timeout_ms: timeout.unwrap_or(DEFAULT_ASK_TIMEOUT).as_millis() as u64,
            form,
            grantable: asking.grantable,
        }
    }

    fn why_it_is_unclear(&self, hit: &Hit, asking: &OpenAsk) -> String {
        let effect = self.effect(asking.places[0]);
        let subject = match effect.kind() {
            EffectKind::Unknown => "the call".to_owned(),
            _ => format!("`{}`", shorten(&effect.subject())),
        };
        let doubt = effect.doubt().unwrap_or_else(|| self.doubt(hit.entry, None));
        format!("it is not clear what {subject} does, as {doubt}")
    }

    pub(super) fn why_it_asks(&self, hit: &Hit) -> String {
        if let Some(finding) = self.finding(hit) {
            return finding;
        }
        let reason = self.policy.rule(hit.entry).reason.as_deref();
        if hit.truth == Truth::Yes {
            let reason = self.with_what_it_does(hit, reason.unwrap_or("approval required"));
            return self.with_found_file(hit, reason);
        }
        let place = hit.effects.first().map(|(place, _)| *place);
        let subject = place
            .map(|place| self.effect(place))
            .filter(|effect| effect.kind() != EffectKind::Unknown);
        let subject = subject.map(|effect| format!(" to `{}`", shorten(&effect.subject())));
        let doubt = format!(
            "may apply{}, as {}",
            subject.unwrap_or_default(),
            self.doubt(hit.entry, place)
        );
        reason.map_or_else(|| doubt.clone(), |reason| format!("{reason} ({doubt})"))
    }

    /// `reason`, and the file that it is about if the call names none.
    fn with_found_file(&self, hit: &Hit, reason: String) -> String {
        let Some(file) = self.unnamed_file(hit) else { return reason };
        format!("{}. It would {}.", reason.trim_end_matches('.'), described(file))
    }

    /// The first file that `hit` surely matches, if the call only reaches them all.
    pub(super) fn unnamed_file(&self, hit: &Hit) -> Option<&Effect> {
        let sure = hit.effects.iter().filter(|(_, truth)| *truth == Truth::Yes);
        let mut sure = sure.map(|(place, _)| self.effect(*place));
        sure.clone().next().filter(|_| sure.all(Effect::is_found))
    }

    /// `reason`, and for a rule on what calls do or where they land, that of this one.
    pub(super) fn with_what_it_does(&self, hit: &Hit, reason: &str) -> String {
        let is_on_classes = matches!(self.policy.rule(hit.entry).target, Some(Target::Does { .. }));
        let sure = hit.effects.iter().filter(|(_, truth)| *truth == Truth::Yes);
        let phrase = |effect: &Effect| {
            let matched = hit.entry.selectors().0.map(|target| target.matched(effect));
            let lands = matched.filter(|it| !it.is_empty()).map(|it| describe_targets(&it));
            match (effect.says().filter(|_| is_on_classes).map(shorten), lands.map(cut)) {
                (Some(says), Some(lands)) => Some(format!("{says}, and lands on {lands}")),
                (says, lands) => says.or(lands.map(|lands| format!("lands on {lands}"))),
            }
        };
        let mut effects =
            self.innermost(hit).into_iter().chain(sure.map(|(place, _)| self.effect(*place)));
        let reason = match effects.find_map(phrase) {
            Some(says) if reason.ends_with('.') => format!("{reason} It {says}."),
            Some(says) => format!("{reason} (it {says})"),
            None => reason.to_owned(),
        };
        self.with_its_source(hit, reason)
    }

    /// Of what `hit` surely matches inside tasks, the deepest, since a task has its body's classes.
    fn innermost(&self, hit: &Hit) -> Option<&Effect> {
        let sure = hit.effects.iter().filter(|(_, truth)| *truth == Truth::Yes);
        deepest(sure.map(|(place, _)| self.effect(*place)))
    }

    /// `reason`, and for a rule that matches inside a task or a script, where.
    pub(super) fn with_its_source(&self, hit: &Hit, reason: String) -> String {
        with_source(reason, self.innermost(hit))
    }

    /// Says, after `lead`, that no rule covers the effects at `places`.
    pub(super) fn no_rule_for(&self, lead: &str, places: &[u32]) -> String {
        let mut reason = String::with_capacity(96);
        reason.extend([lead, "no rule lets it "]);
        let mut named: Vec<&Effect> = places.iter().map(|place| self.effect(*place)).collect();
        // Several commands of a line may use one folder.
        named.dedup_by(|one, other| one.body == other.body);
        for (number, effect) in named.iter().take(MOST_NAMED).enumerate() {
            reason.extend([if number > 0 { ", or " } else { "" }, &described(effect)]);
            if let Some(doubt) = effect.doubt() {
                reason.extend([" (", &doubt, ")"]);
            }
        }
        if named.len() > MOST_NAMED {
            reason.push_str(&format!(", and {} more", named.len() - MOST_NAMED));
        }
        let is_cause = |effect: &&Effect| {
            let is_its_task = |task: &&Effect| task.span() == effect.span();
            effect.classes.sure().has_any(ClassSet::ALL - ClassSet::ROUTINE - Class::Unknown)
                && named.iter().take(MOST_NAMED).any(is_its_task)
        };
        with_source(reason, deepest(self.effects().iter().filter(is_cause)))
    }

    /// Adds what `asking` asks about to `asked`.
    pub(super) fn list_asked(&self, asking: &OpenAsk, asker: &Asker, asked: &mut Vec<Asked>) {
        let room = MOST_ASKED.saturating_sub(asked.len());
        let item =
            |effect, span, why| Asked { effect, span, rule: asker.rule.clone(), why, says: None };
        if asking.places.is_empty() && room > 0 {
            let name = self.event.tool.as_deref().unwrap_or(self.event.action());
            asked.push(item(shorten(name), None, asker.reason.clone()));
        }
        for &place in asking.places.iter().take(room) {
            let effect = self.effect(place);
            let why = match asking.hit {
                None => effect.doubt().unwrap_or_else(|| "no rule covers it".to_owned()),
                Some(_) if !asking.is_alone() => {
                    effect.doubt().unwrap_or_else(|| cut(asker.reason.clone()))
                }
                Some(hit)
                    if matches!(hit.entry.role, Role::Decide(_))
                        && hit.effects.contains(&(place, Truth::Maybe)) =>
                {
                    format!("the rule may apply, as {}", self.doubt(hit.entry, Some(place)))
                }
                Some(_) => cut(asker.reason.clone()),
            };
            let span = effect.span().map(|span| [span.start as u32, span.end as u32]);
            let says = effect.says().map(shorten);
            let within = effect.source().map(|source| {
                format!(
                    ", in {}",
                    source.place().unwrap_or_else(|| format!("`{}`", shorten(&source.task)))
                )
            });
            let described = cut(effect.describe()) + &within.unwrap_or_default();
            asked.push(Asked { says, ..item(described, span, why) });
        }
    }
}

/// The first of those that lie deepest in tasks, if any is in one.
fn deepest<'e>(effects: impl Iterator<Item = &'e Effect>) -> Option<&'e Effect> {
    let inside = effects.filter_map(|effect| Some((effect, effect.source()?.depth)));
    inside.min_by_key(|(_, depth)| std::cmp::Reverse(*depth)).map(|(effect, _)| effect)
}

/// `reason`, and the line of a task that `effect` comes from.
fn with_source(reason: String, effect: Option<&Effect>) -> String {
    let Some(source) = effect.and_then(Effect::source) else { return reason };
    let place = source.place().map(|place| format!(" ({place})")).unwrap_or_default();
    let stop = if reason.ends_with('.') { "" } else { "." };
    format!("{reason}{stop} `{}` runs `{}`{place}.", shorten(&source.task), shorten(&source.text))
}

/// Such as "run `kubectl delete pods a b c`, which deletes 3 pods".
pub(super) fn described(effect: &Effect) -> String {
    let description = cut(effect.describe());
    match effect.says() {
        Some(says) => [&description, ", which ", &shorten(says)].concat(),
        None => description,
    }
}

/// Like [`shorten`], without copying a text that is short already.
fn cut(text: String) -> String {
    if text.len() <= crate::diagnostic::LONGEST_QUOTE { text } else { shorten(&text) }
}
