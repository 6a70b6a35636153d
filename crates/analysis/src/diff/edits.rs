//! Which rules and settings differ between two policies.

use foldhash::HashMap;
use policy::{
    Policy,
    profile::{Ask, Response, Rule},
};

use crate::cover::Reach;

/// A rule with its full name. `side` is 0 for the old policy and 1 for the new.
#[derive(Clone, Copy)]
pub(super) struct NamedRule<'a> {
    pub(super) side: usize,
    pub(super) name: &'a str,
    pub(super) rule: &'a Rule,
}

/// A rule that the other policy lacks, and what it became there if it was edited.
pub(super) struct ChangedRule<'a> {
    pub(super) named: NamedRule<'a>,
    pub(super) edited: Option<&'a Rule>,
}

pub(super) struct Edits<'a> {
    /// Both policies' rules, less the shadow ones; a rule that both have is there once.
    pub(super) rules: Vec<NamedRule<'a>>,
    pub(super) changed_rules: Vec<ChangedRule<'a>>,
    /// Whether the default, a timeout, who may answer or the reading of calls changed.
    pub(super) settings: bool,
    /// Whether the declarations of labels changed.
    pub(super) labels: bool,
    /// Whether the rules are the same, and in the same order wherever order counts.
    same_rules: bool,
}

impl<'a> Edits<'a> {
    pub(super) fn between(old: &'a Policy, new: &'a Policy) -> Self {
        let sides = [(0, old), (1, new)].map(|(side, policy)| {
            let live = policy.rules().filter(|(_, rule)| !rule.shadow);
            live.map(|(name, rule)| (meaning(rule), NamedRule { side, name, rule }))
                .collect::<Vec<_>>()
        });
        let mut counts = HashMap::<&str, [usize; 2]>::default();
        for (meaning, named) in sides.iter().flatten() {
            counts.entry(meaning).or_default()[named.side] += 1;
        }
        // Saying a plain decision twice is saying it once; counting twice is not.
        let is_changed = |(meaning, named): &&(String, NamedRule)| {
            let [before, after] = counts.get(meaning.as_str()).copied().unwrap_or_default();
            before != after && (before == 0 || after == 0 || !is_plain(named.rule))
        };
        let mut changed: Vec<NamedRule> =
            sides.iter().flatten().filter(is_changed).map(|it| it.1).collect();
        let added = changed.iter().filter(|named| named.side == 1).copied();
        let rules: Vec<_> = sides[0].iter().map(|it| it.1).chain(added).collect();

        let kept = sides
            .each_ref()
            .map(|side| side.iter().filter(|it| !is_changed(it)).collect::<Vec<_>>());
        let order_counts = rules.iter().any(|named| !is_plain(named.rule));
        let same_order = kept[0].iter().map(|it| &it.0).eq(kept[1].iter().map(|it| &it.0));
        let same_rules = changed.is_empty() && (same_order || !order_counts);
        if order_counts && !same_order {
            let moved = kept[0].iter().zip(&kept[1]).filter(|(old, new)| old.0 != new.0);
            changed.extend(moved.map(|(old, _)| old.1).filter(|named| !is_plain(named.rule)));
        }

        let (before, after) = (old.profile(), new.profile());
        let labels = |policy: &Policy| {
            let declared = policy.declared_labels().iter();
            declared
                .map(|(name, it)| format!("{name} {:?}", (&it.values, &it.initial, it.monotonic)))
                .collect::<Vec<_>>()
        };
        Self {
            changed_rules: changed_rules(&changed),
            rules,
            settings: (before.default, old.is_interactive(), before.ask_timeout, old.settings())
                != (after.default, new.is_interactive(), after.ask_timeout, new.settings())
                || old.open_to_terminal() != new.open_to_terminal()
                || old.members_grant_projects() != new.members_grant_projects()
                || (old.offline(), old.opens_outages_to_host())
                    != (new.offline(), new.opens_outages_to_host()),
            labels: labels(old) != labels(new),
            same_rules,
        }
    }

    pub(super) fn are_none(&self) -> bool {
        self.same_rules && !self.settings && !self.labels
    }
}

fn changed_rules<'a>(changed: &[NamedRule<'a>]) -> Vec<ChangedRule<'a>> {
    let by_name: HashMap<_, _> = changed.iter().map(|it| ((it.side, it.name), it.rule)).collect();
    let changed_rule = |named: &NamedRule<'a>| {
        let only_other = changed.iter().find(|it| changed.len() == 2 && it.side != named.side);
        let edited = by_name.get(&(1 - named.side, named.name)).copied();
        ChangedRule { named: *named, edited: edited.or(only_other.map(|it| it.rule)) }
    };
    let mut changed_rules: Vec<_> = changed.iter().map(changed_rule).collect();
    // When an edit only widens a rule, all that changes is selected by the wider one.
    changed_rules.retain(|ChangedRule { named, edited }| {
        let is_narrower = |edited: &Rule| {
            let (own, other) = (Reach::new(named.rule), Reach::new(edited));
            actions(named.rule) == actions(edited) && other.covers(&own) && !own.covers(&other)
        };
        !edited.is_some_and(is_narrower)
    });
    changed_rules
}

/// Equal for rules that behave alike, whatever their names and reasons.
fn meaning(rule: &Rule) -> String {
    let selectors =
        (&rule.action, &rule.tool, &rule.target, &rule.lands_on, &rule.condition, &rule.over);
    format!("{selectors:?} {:?} {}", rule.during, actions(rule))
}

fn actions(rule: &Rule) -> String {
    format!("{:?}", (&rule.response, &rule.feedback, &rule.set_labels, &rule.update_state))
}

/// Whether it only decides, so that its place among the rules changes nothing.
fn is_plain(rule: &Rule) -> bool {
    let only_decides = match &rule.response {
        Response::Allow | Response::Deny => true,
        Response::Ask(ask) => {
            matches!(**ask, Ask { approvers: None, escalate: None, timeout: None, form: None, .. })
        }
        _ => false,
    };
    only_decides && rule.feedback.is_empty() && !writes(rule)
}

pub(super) fn writes(rule: &Rule) -> bool {
    !rule.set_labels.is_empty() || !rule.update_state.is_empty()
}
