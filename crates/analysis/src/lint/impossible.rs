//! Rules that select no event at all.

use std::collections::{BTreeMap, BTreeSet};

use policy::{
    Memory, Policy, StateUpdate, TOOL_CALL, TOOL_RESULT,
    profile::{Check, Condition, Operator, Response, Rewrite},
};
use serde_json::json;

use super::{Lint, LintCode};
use crate::{
    cover::Reach,
    moments::never_holds,
    shape::Shape,
    solve::{Slot, bound, slots, ways},
};

/// A condition with more tests is not searched for contradictions.
const MOST_TESTS: usize = 12;

/// What a session can come to hold.
pub(super) struct Written {
    /// False if a program may write anything.
    is_complete: bool,
    initial: BTreeMap<String, String>,
    labels: BTreeSet<(String, String)>,
    state: BTreeSet<String>,
}

impl Written {
    pub(super) fn by(policy: &Policy) -> Self {
        let rules = || policy.rules().map(|(_, rule)| rule);
        let is_program = |response: &Response| {
            matches!(
                response,
                Response::Check(Check::Program(_)) | Response::Rewrite(Rewrite::Program(_))
            )
        };
        let state = rules().flat_map(|rule| &rule.update_state).filter_map(|update| match update {
            StateUpdate::Delete { .. } => None,
            StateUpdate::Set { key, .. }
            | StateUpdate::Increment { key, .. }
            | StateUpdate::Append { key, .. } => Some(key.clone()),
        });
        Self {
            is_complete: !rules().any(|rule| is_program(&rule.response)),
            initial: policy.labels(&Memory::default()),
            labels: rules().flat_map(|rule| rule.set_labels.clone()).collect(),
            state: state.collect(),
        }
    }

    /// Why no value of `key` can meet the slot, if that is certain.
    fn obstacle(&self, key: &[String], slot: &Slot) -> Option<String> {
        let is_met = |value: Option<&String>| {
            slot.tests.iter().all(|test| test.is_met_by(value.map(|it| json!(it)).as_ref()))
        };
        let name = key.join(".");
        match key {
            [root, label] if root == "labels" && self.is_complete => {
                let written =
                    self.labels.iter().filter(|(it, _)| it == label).map(|(_, value)| Some(value));
                let can_hold = written.chain([self.initial.get(label)]).any(is_met);
                (!can_hold).then(|| format!("no rule gives `{name}` a value that it asks for"))
            }
            [root, state, ..]
                if root == "state" && self.is_complete && !self.state.contains(state) =>
            {
                (!is_met(None)).then(|| format!("no rule writes `{name}`"))
            }
            // For these operators the values that are tried stand for all values.
            _ if slot.tests.iter().all(|test| is_simple(&test.operator))
                && slot.values().is_empty() =>
            {
                Some(format!("its tests of `{name}` contradict each other"))
            }
            _ => None,
        }
    }
}

fn is_simple(operator: &Operator) -> bool {
    bound(operator).is_some()
        || matches!(operator, Operator::Eq(_) | Operator::Member(_) | Operator::Exists(_))
}

pub(super) fn check(reach: &Reach<'_>, session: &Written) -> Option<Lint> {
    let rule = reach.rule;
    let never = |key: &str, why: &str, help: &str| {
        Some(Lint::new(
            LintCode::NeverEffective,
            rule,
            key,
            &format!("can never take effect: {why}"),
            help,
        ))
    };
    if let Some(key) = reach.emptied() {
        return never(
            key,
            &format!("its exclusions take away all of its `{key}`"),
            "narrow the `!` entries, or remove the rule",
        );
    }
    if rule.during.as_deref().is_some_and(never_holds) {
        let help = "all the keys of a window must hold; for either of two, list two windows";
        return never("during", "no time is in its `during`", help);
    }
    let may_be_call = |action: &String| {
        let is =
            |name| Shape::globs(action).iter().any(|shape| shape.covers(&Shape::literal(name)));
        action.starts_with('!') || is(TOOL_CALL) || is(TOOL_RESULT)
    };
    if rule.target.is_some() && !rule.action.is_empty() && !rule.action.iter().any(may_be_call) {
        let help = "remove `action`, or test the event with `match` instead";
        return never(
            "action",
            "only tool calls and their results have commands, paths and hosts",
            help,
        );
    }
    let condition = rule.condition.as_ref().filter(|it| size(it) <= MOST_TESTS)?;
    let obstacles = ways(condition, true)
        .into_iter()
        .map(|tests| slots(&tests).iter().find_map(|(key, slot)| session.obstacle(key, slot)));
    let why = obstacles.collect::<Option<Vec<_>>>()?.into_iter().next();
    let why = why.unwrap_or_else(|| "its `match` contradicts itself".to_owned());
    never("match", &why, "correct the `match`, add the rule that it waits for, or remove it")
}

fn size(condition: &Condition) -> usize {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().map(size).sum(),
        Condition::Not(part) => size(part),
        _ => 1,
    }
}
