//! Evaluates a rule's `match` and `over`.

use std::cmp::Ordering;

use serde_json::{Number, Value};

use super::{
    path_prefix,
    view::{Found, View},
};
use crate::{
    Event, Truth, number,
    profile::{Condition, Key, Operator, Over, Per},
};

impl View<'_> {
    fn why_no_memory(&self) -> &'static str {
        match self.event.session {
            Some(_) => "its session's past is not known",
            None => "the event has no session",
        }
    }

    pub(super) fn holds(&self, condition: &Condition) -> Truth {
        holds(condition, &|key| self.find(key), self.event)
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
                _ if let Some(Err(why)) = self.fact(key) => format!("it tests `{key}`, and {why}"),
                (Found::Unknown, _) => format!("it tests `{key}`, and {}", self.why_no_memory()),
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
    pub(super) fn amount(&self, sum: Option<&Key>) -> Option<Number> {
        match sum.map(|key| self.find(key)) {
            None => Some(1.into()),
            Some(Found::Other(value)) => {
                value.as_number().filter(|it| !number::is_negative(it)).cloned()
            }
            Some(_) => None,
        }
    }

    /// Whether this event would take the total named `total` past the limit, or why that is unknown.
    pub(super) fn exceeds(&self, over: &Over, total: &str) -> Result<bool, String> {
        let totals = match over.per {
            Per::Session => {
                self.facts.memory.map(|memory| &memory.totals).ok_or(self.why_no_memory())
            }
            Per::Day => self.facts.day.ok_or("the day's total is not known"),
        };
        let totals = totals.map_err(|lack| format!("it has a limit, and {lack}"))?;
        let amount = self.amount(over.sum.as_ref()).ok_or_else(|| {
            format!(
                "`{}` is missing, negative or not a number",
                over.sum.clone().unwrap_or_default()
            )
        })?;
        let reached = number::add(totals.get(total).unwrap_or(&0.into()), &amount);
        Ok(number::compare(&reached, &over.max).is_gt())
    }
}

/// Whether a bare value passes; `None` is a missing key. `event` says where relative paths start.
pub fn value_passes(operator: &Operator, value: Option<&Value>, event: &Event) -> Truth {
    passes(&value.map_or(Found::Missing, |value| Found::within(value, &[])), operator, event)
}

fn holds<'a>(condition: &Condition, find: &impl Fn(&Key) -> Found<'a>, event: &Event) -> Truth {
    let part_holds = |part| holds(part, find, event);
    match condition {
        Condition::Always => Truth::Yes,
        Condition::Test(key, operator) => passes(&find(key), operator, event),
        Condition::All(parts) => Truth::all(parts.iter().map(part_holds)),
        Condition::Any(parts) => Truth::any(parts.iter().map(part_holds)),
        Condition::Not(part) => !part_holds(part),
    }
}

fn passes(found: &Found, operator: &Operator, event: &Event) -> Truth {
    let item_passes = |test, item| holds(test, &|key| Found::within(item, key.segments()), event);
    match (found, operator) {
        (Found::Unknown, _) => Truth::Maybe,
        (Found::Missing, Operator::Exists(wanted)) => (!wanted).into(),
        (Found::Missing, _) => Truth::No,
        (_, Operator::Exists(wanted)) => (*wanted).into(),
        (_, Operator::Eq(wanted)) => is(found, wanted).into(),
        (_, Operator::Member(wanted)) => wanted.iter().any(|wanted| is(found, wanted)).into(),
        (Found::Text(text), _) => text_passes(text, operator, event),
        (Found::Other(value), _) => match (&**value, operator) {
            (Value::Number(value), _) => number_passes(value, operator),
            (Value::Array(items), Operator::Some(test)) => {
                Truth::any(items.iter().map(|item| item_passes(test, item)))
            }
            (Value::Array(items), Operator::Every(test)) => {
                Truth::all(items.iter().map(|item| item_passes(test, item)))
            }
            _ => Truth::Maybe,
        },
    }
}

fn text_passes(text: &str, operator: &Operator, event: &Event) -> Truth {
    match operator {
        Operator::Prefix(prefix) => text.starts_with(prefix.as_str()).into(),
        Operator::PathPrefix(prefix) => path_prefix::holds(text, prefix, event),
        Operator::Contains(part) => text.contains(part.as_str()).into(),
        Operator::Glob(pattern) | Operator::Regex(pattern) => pattern.matches(text),
        _ => Truth::Maybe,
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
