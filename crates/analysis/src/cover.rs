//! Whether one rule surely selects all that another does. "No" only means that it was not shown.

use policy::{
    Decision, TargetKey, number,
    profile::{Condition, Operator, Rule},
};

use crate::{
    probe::{
        CommandShape, Entry, Probe, actions, classes_of, commands_of, landings, targets, tools,
    },
    shape::Shape,
    solve::bound,
};

/// A rule's selectors, ready to be compared.
pub(super) struct Reach<'a> {
    pub(super) rule: &'a Rule,
    /// Its actions, tools and targets.
    axes: [Axis; 3],
    /// Each key of its `target`.
    landings: Vec<(TargetKey, Axis)>,
}

struct Axis {
    included: Vec<Probe>,
    excluded: Vec<Probe>,
}

impl Axis {
    fn new(entries: Vec<Entry>) -> Self {
        let (excluded, included): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|it| it.excludes);
        let probes = |entries: Vec<Entry>| entries.into_iter().flat_map(|it| it.probes).collect();
        Self { included: probes(included), excluded: probes(excluded) }
    }

    fn covers(&self, other: &Self) -> bool {
        other.included.iter().all(|probe| {
            let is_harmless = |excluded: &Probe| {
                excluded.meet(probe).is_none()
                    || other.excluded.iter().any(|it| within(excluded, it))
            };
            self.included.iter().any(|own| within(probe, own))
                && self.excluded.iter().all(is_harmless)
        })
    }
}

impl<'a> Reach<'a> {
    pub(super) fn new(rule: &'a Rule) -> Self {
        let landings =
            rule.lands_on.keys().map(|&key| (key, Axis::new(landings(rule, key)))).collect();
        Self { rule, axes: [actions, tools, targets].map(|axis| Axis::new(axis(rule))), landings }
    }

    pub(super) fn covers(&self, other: &Self) -> bool {
        (self.rule.over.is_none() || self.rule.over == other.rule.over)
            && times_cover(self.rule, other.rule)
            && classes_cover(self.rule, other.rule)
            && self
                .landings
                .iter()
                .all(|(key, own)| other.landings.iter().any(|it| it.0 == *key && own.covers(&it.1)))
            && implies(other.rule.condition.as_ref(), self.rule.condition.as_ref())
            && self.axes.iter().zip(&other.axes).rev().all(|(own, other)| own.covers(other))
    }

    /// The key of a selector whose exclusions take away all of it.
    pub(super) fn emptied(&self) -> Option<&'static str> {
        let is_empty = |axis: &Axis| {
            axis.included.iter().all(|probe| axis.excluded.iter().any(|it| within(probe, it)))
        };
        let target = self.targets().first().map_or("command", |probe| match probe {
            Probe { path: Some(_), .. } => "path",
            Probe { host: Some(_), .. } => "host",
            _ => "command",
        });
        self.axes
            .iter()
            .zip(["action", "tool", target])
            .chain(self.landings.iter().map(|(_, axis)| (axis, "target")))
            .find(|(axis, _)| is_empty(axis))
            .map(|it| it.1)
    }

    pub(super) fn tools(&self) -> &[Probe] {
        &self.axes[1].included
    }

    pub(super) fn targets(&self) -> &[Probe] {
        &self.axes[2].included
    }
}

fn times_cover(outer: &Rule, inner: &Rule) -> bool {
    let Some(outer) = &outer.during else { return true };
    let is_listed = |window| outer.windows().contains(window);
    inner.during.as_ref().is_some_and(|inner| inner.windows().iter().all(is_listed))
}

fn classes_cover(outer: &Rule, inner: &Rule) -> bool {
    let Some(listed) = classes_of(outer) else { return true };
    let allows = |rule: &Rule| rule.decision() == Some(Decision::Allow);
    let names_any = |rule: &Rule| commands_of(rule).iter().any(|it| !it.run.starts_with('!'));
    // An allow that names a command also lets it reach any host, which one by class does not.
    let is_as_wide = || allows(inner) && names_any(outer) == names_any(inner);
    classes_of(inner).is_some_and(|own| own.is_within(listed)) && (!allows(outer) || is_as_wide())
}

fn within(inner: &Probe, outer: &Probe) -> bool {
    fn holds<T>(inner: &Option<T>, outer: &Option<T>, test: impl Fn(&T, &T) -> bool) -> bool {
        outer.as_ref().is_none_or(|outer| inner.as_ref().is_some_and(|inner| test(outer, inner)))
    }
    holds(&inner.command, &outer.command, command_covers)
        && holds(&inner.access, &outer.access, |outer, inner| outer.includes(*inner))
        && holds(&inner.action, &outer.action, Shape::covers)
        && holds(&inner.tool, &outer.tool, Shape::covers)
        && holds(&inner.path, &outer.path, Shape::covers)
        && outer
            .lands
            .iter()
            .all(|(key, it)| inner.lands.get(key).is_some_and(|own| it.covers(own)))
        && holds(&inner.host, &outer.host, Shape::covers)
}

fn command_covers(outer: &CommandShape, inner: &CommandShape) -> bool {
    if outer.exact {
        return outer == inner;
    }
    let has_flag = |spellings: &Vec<String>| {
        inner.flags.iter().any(|own| own.iter().all(|it| spellings.contains(it)))
    };
    outer.words.len() <= inner.words.len()
        && outer.words.iter().zip(&inner.words).all(|(outer, inner)| outer.covers(inner))
        && outer.flags.iter().all(has_flag)
        && outer.args.iter().all(|arg| inner.args.contains(arg))
}

/// Whether `wide` surely holds whenever `narrow` does. No condition always holds.
fn implies(narrow: Option<&Condition>, wide: Option<&Condition>) -> bool {
    let (narrow, wide) = (narrow.unwrap_or(&Condition::Always), wide.unwrap_or(&Condition::Always));
    let pair = |narrow, wide| implies(Some(narrow), Some(wide));
    match (narrow, wide) {
        (_, Condition::Always) => true,
        _ if narrow == wide => true,
        (_, Condition::All(parts)) => parts.iter().all(|part| pair(narrow, part)),
        (Condition::Any(parts), _) => parts.iter().all(|part| pair(part, wide)),
        (Condition::All(parts), _) => parts.iter().any(|part| pair(part, wide)),
        (_, Condition::Any(parts)) => parts.iter().any(|part| pair(narrow, part)),
        (Condition::Test(key, narrow), Condition::Test(same, wide)) => {
            key == same && operator_implies(narrow, wide)
        }
        _ => false,
    }
}

fn operator_implies(narrow: &Operator, wide: &Operator) -> bool {
    use Operator::{Eq, Gt, Gte, Lt, Lte, Member, Prefix};
    let order = bound(narrow).zip(bound(wide)).map(|(narrow, wide)| number::compare(narrow, wide));
    match (narrow, wide, order) {
        (Gt(_), Gt(_) | Gte(_), Some(order)) => order.is_ge(),
        (Lt(_), Lt(_) | Lte(_), Some(order)) => order.is_le(),
        (Gte(_), Gt(_) | Gte(_), Some(order)) => order.is_gt(),
        (Lte(_), Lt(_) | Lte(_), Some(order)) => order.is_lt(),
        (Prefix(narrow), Prefix(wide), _) => narrow.starts_with(wide),
        (Eq(value), Member(values), _) => values.contains(value),
        (Member(some), Member(values), _) => some.iter().all(|value| values.contains(value)),
        _ => false,
    }
}
