//! Evaluates a rule's `match` and `over`.

use std::cmp::Ordering;

use serde_json::{Number, Value};

use super::{
    path_prefix,
    view::{Found, View},
};
use crate::{
    Truth, number,
    profile::{Condition, Key, Operator, Over, Per},
};

const NO_SESSION: &str = "the event has no session";

impl View<'_> {
    pub(super) fn holds(&self, condition: &Condition) -> Truth {
        self.holds_for(condition, None)
    }

    /// `item` is what keys lead into inside `some` and `every`.
    fn holds_for(&self, condition: &Condition, item: Option<&Value>) -> Truth {
        let holds = |part| self.holds_for(part, item);
        match condition {
            Condition::Always => Truth::Yes,
            Condition::Test(key, operator) => match item {
                Some(item) => self.passes(&Found::within(item, key.segments()), operator),
                None => self.passes(&self.find(key), operator),
            },
            Condition::All(parts) => Truth::all(parts.iter().map(holds)),
            Condition::Any(parts) => Truth::any(parts.iter().map(holds)),
            Condition::Not(part) => !holds(part),
        }
    }

    fn passes(&self, found: &Found, operator: &Operator) -> Truth {
        match (found, operator) {
            (Found::Unknown, _) => Truth::Maybe,
            (Found::Missing, Operator::Exists(wanted)) => (!wanted).into(),
            (Found::Missing, _) => Truth::No,
            (_, Operator::Exists(wanted)) => (*wanted).into(),
            (_, Operator::Eq(wanted)) => is(found, wanted).into(),
            (_, Operator::Member(wanted)) => wanted.iter().any(|wanted| is(found, wanted)).into(),
            (Found::Text(text), _) => self.text_passes(text, operator),
            (Found::Other(value), _) => match (&**value, operator) {
                (Value::Number(value), _) => number_passes(value, operator),
                (Value::Array(items), Operator::Some(test)) => {
                    Truth::any(items.iter().map(|item| self.holds_for(test, Some(item))))
                }
                (Value::Array(items), Operator::Every(test)) => {
                    Truth::all(items.iter().map(|item| self.holds_for(test, Some(item))))
                }
                _ => Truth::Maybe,
            },
        }
    }

    fn text_passes(&self, text: &str, operator: &Operator) -> Truth {
        match operator {
            Operator::Prefix(prefix) => text.starts_with(prefix.as_str()).into(),
            Operator::PathPrefix(prefix) => path_prefix::holds(text, prefix, self.event),
            Operator::Contains(part) => text.contains(part.as_str()).into(),
            Operator::Glob(pattern) | Operator::Regex(pattern) => pattern.matches(text),
            _ => Truth::Maybe,
        }
    }

    /// Why `condition` is a maybe, if it is.
    pub(super) fn doubt(&self, condition: &Condition) -> Option<String> {
        if self.holds(condition) != Truth::Maybe {
            return None;
        }
        match condition {
            Condition::Always => None,
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().find_map(|p| self.doubt(p))
            }
            Condition::Not(part) => self.doubt(part),
            Condition::Test(key, operator) => Some(match (self.find(key), operator) {
                (Found::Unknown, _) => format!("it tests `{key}`, and {NO_SESSION}"),
                (_, Operator::Some(_) | Operator::Every(_)) => {
                    format!("`{key}` is not a list of the values that it tests")
                }
                (_, Operator::Gt(_) | Operator::Gte(_) | Operator::Lt(_) | Operator::Lte(_)) => {
                    format!("`{key}` is not a number")
                }
                (Found::Text(_), _) => format!("the event does not say where `{key}` leads"),
                _ => format!("`{key}` is not text"),
            }),
        }
    }

    /// What this event adds to a limit's total, if that is a usable amount.
    pub(super) fn amount(&self, sum: Option<&Key>) -> Option<f64> {
        match sum.map(|key| self.find(key)) {
            None => Some(1.0),
            Some(Found::Other(value)) => value.as_f64().filter(|amount| *amount >= 0.0),
            Some(_) => None,
        }
    }

    /// Whether this event would take the total named `total` past the limit, or why that is unknown.
    pub(super) fn exceeds(&self, over: &Over, total: &str) -> Result<bool, String> {
        let totals = match over.per {
            Per::Session => self.facts.memory.map(|memory| &memory.totals).ok_or(NO_SESSION),
            Per::Day => self.facts.day.ok_or("the day's total is not known"),
        };
        let totals = totals.map_err(|lack| format!("it has a limit, and {lack}"))?;
        let amount = self.amount(over.sum.as_ref()).ok_or_else(|| {
            format!(
                "`{}` is missing, negative or not a number",
                over.sum.clone().unwrap_or_default()
            )
        })?;
        Ok(number::sum(totals.get(total).copied().unwrap_or(0.0), amount) > over.max)
    }
}

fn number_passes(value: &Number, operator: &Operator) -> Truth {
    let (bound, test): (_, fn(Ordering) -> bool) = match operator {
        Operator::Gt(bound) => (bound, Ordering::is_gt),
        Operator::Gte(bound) => (bound, Ordering::is_ge),
        Operator::Lt(bound) => (bound, Ordering::is_lt),
        Operator::Lte(bound) => (bound, Ordering::is_le),
        _ => return Truth::Maybe,
    };
    test(number::compare(value, bound)).into()
}

fn is(found: &Found, wanted: &Value) -> bool {
    match found {
        Found::Text(text) => wanted.as_str() == Some(text),
        Found::Other(value) => number::equal(value, wanted),
        Found::Missing | Found::Unknown => false,
    }
}
