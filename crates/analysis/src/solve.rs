//! Finds values that pass, or fail, the tests of a `match`.

use std::collections::BTreeMap;

use policy::{
    Event, Truth,
    profile::{Condition, Operator},
    value_passes,
};
use serde_json::{Number, Value, json};

use crate::shape::{HOME, PROJECT, Shape, one_at_a_time};

/// How many ways to satisfy one condition are kept.
const MOST_WAYS: usize = 128;
const MOST_VALUES: usize = 48;

/// That the value under a key passes an operator, or that it fails it.
#[derive(Clone)]
pub(super) struct Test {
    pub(super) key: Vec<String>,
    pub(super) operator: Operator,
    pub(super) passes: bool,
}

impl Test {
    pub(super) fn root(&self) -> &str {
        self.key.first().map_or("", String::as_str)
    }

    pub(super) fn is_met_by(&self, value: Option<&Value>) -> bool {
        value_passes(&self.operator, value, &blank_event()) == Truth::from(self.passes)
    }
}

/// An event with nothing but the made-up project and home.
pub(super) fn blank_event() -> Event {
    Event { cwd: Some(PROJECT.to_owned()), home: Some(HOME.to_owned()), ..Event::default() }
}

/// Sets of tests, any one of which makes `condition` come out as `wanted`. Some may be left out.
pub(super) fn ways(condition: &Condition, wanted: bool) -> Vec<Vec<Test>> {
    match (condition, wanted) {
        (Condition::Always, true) => vec![Vec::new()],
        (Condition::Always, false) => Vec::new(),
        (Condition::Not(part), _) => ways(part, !wanted),
        (Condition::Test(key, operator), passes) => {
            vec![vec![Test { key: key.segments().to_vec(), operator: operator.clone(), passes }]]
        }
        (Condition::Any(parts), true) | (Condition::All(parts), false) => {
            parts.iter().flat_map(|part| ways(part, wanted)).take(MOST_WAYS).collect()
        }
        (Condition::All(parts) | Condition::Any(parts), _) => {
            parts.iter().fold(vec![Vec::new()], |all, part| both(&all, &ways(part, wanted)))
        }
    }
}

/// The ways to do one of `first` and one of `second`, less those that plainly contradict.
pub(super) fn both(first: &[Vec<Test>], second: &[Vec<Test>]) -> Vec<Vec<Test>> {
    let clash =
        |a: &Test, b: &Test| a.passes != b.passes && a.key == b.key && a.operator == b.operator;
    let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (a, b)));
    let possible = pairs.filter(|(a, b)| !a.iter().any(|a| b.iter().any(|b| clash(a, b))));
    possible.map(|(a, b)| [a.as_slice(), b].concat()).take(MOST_WAYS).collect()
}

/// What is wanted of the value under one key.
#[derive(Clone, Default)]
pub(super) struct Slot {
    /// It must be text of one of these shapes, if there are any.
    pub(super) shapes: Vec<Shape>,
    /// Values to try first.
    pub(super) preferred: Vec<Value>,
    pub(super) tests: Vec<Test>,
}

pub(super) type Slots = BTreeMap<Vec<String>, Slot>;

pub(super) fn slots<'a>(tests: impl IntoIterator<Item = &'a Test>) -> Slots {
    let mut slots = Slots::new();
    for test in tests {
        slots.entry(test.key.clone()).or_default().tests.push(test.clone());
    }
    slots
}

/// Documents that meet all the slots, which differ from the first in one value each.
pub(super) fn documents(slots: &Slots, most: usize) -> Vec<Value> {
    let choices: Vec<_> = slots.values().map(Slot::values).collect();
    let document = |values: Vec<&Option<Value>>| {
        let mut root = Value::Null;
        for (key, value) in slots.keys().zip(values) {
            value.iter().for_each(|value| put(&mut root, key, value));
        }
        root
    };
    one_at_a_time(&choices).take(most).map(document).collect()
}

fn put(place: &mut Value, key: &[String], value: &Value) {
    let Some((first, rest)) = key.split_first() else { return value.clone_into(place) };
    if !place.is_object() {
        *place = json!({});
    }
    put(&mut place[first], rest, value);
}

impl Slot {
    /// One that holds this text.
    pub(super) fn of(text: &str) -> Self {
        Self { shapes: vec![Shape::literal(text)], ..Self::default() }
    }

    /// Values that meet it, where `None` leaves the key out.
    pub(super) fn values(&self) -> Vec<Option<Value>> {
        let mut candidates: Vec<_> = self.preferred.iter().cloned().map(Some).collect();
        let texts = self.texts().into_iter().map(|text| Some(Value::String(text)));
        if self.shapes.is_empty() {
            candidates.extend(self.named().map(Some));
            candidates.extend(self.numbers().into_iter().chain(self.lists()).map(Some));
            candidates.extend(texts);
            candidates.extend([None, Some(json!("other")), Some(json!(1)), Some(json!(false))]);
        } else {
            candidates.extend(texts);
        }
        let mut values = Vec::new();
        for candidate in candidates {
            let is_met = |test: &Test| test.is_met_by(candidate.as_ref());
            if values.len() < MOST_VALUES
                && !values.contains(&candidate)
                && self.tests.iter().all(is_met)
            {
                values.push(candidate);
            }
        }
        values
    }

    fn named(&self) -> impl Iterator<Item = Value> {
        let named = self.tests.iter().flat_map(|test| match &test.operator {
            Operator::Eq(value) => std::slice::from_ref(value),
            Operator::Member(values) => values,
            _ => &[],
        });
        named.cloned()
    }

    /// The numbers at, beside and between the bounds.
    fn numbers(&self) -> Vec<Value> {
        let bounds: Vec<&Number> = self.tests.iter().filter_map(|it| bound(&it.operator)).collect();
        let beside = bounds
            .iter()
            .flat_map(|it| [1, 0, -1].map(|step| policy::number::add(it, &step.into())));
        let reals: Vec<f64> = bounds.iter().filter_map(|bound| bound.as_f64()).collect();
        let between = reals.iter().flat_map(|a| reals.iter().map(move |b| a.midpoint(*b)));
        let far = reals.iter().flat_map(|it| [it + 0.5, it - 0.5, it.abs() * 1000.0 + 1000.0, 0.0]);
        beside.map(Value::from).chain(between.chain(far).map(number)).collect()
    }

    fn texts(&self) -> Vec<String> {
        let wanted = self.tests.iter().filter(|test| test.passes);
        let mut all = wanted.filter_map(|test| text_shapes(&test.operator));
        let first = if self.shapes.is_empty() { all.next() } else { Some(self.shapes.clone()) };
        let shapes = all.fold(first.unwrap_or_default(), |shapes, more| {
            let met = shapes.iter().flat_map(|shape| more.iter().filter_map(|it| shape.meet(it)));
            met.take(MOST_VALUES).collect()
        });
        // Every shape's plainest sample comes before any shape's second.
        let samples: Vec<_> = shapes.iter().map(Shape::samples).collect();
        let deepest = samples.iter().map(Vec::len).max().unwrap_or(0);
        (0..deepest)
            .flat_map(|at| samples.iter().filter_map(move |it| it.get(at).cloned()))
            .collect()
    }

    fn lists(&self) -> Vec<Value> {
        let mut items = Vec::new();
        let (mut wanted, mut for_all) = (Vec::new(), vec![Vec::new()]);
        for test in &self.tests {
            let (Operator::Some(inner) | Operator::Every(inner)) = &test.operator else { continue };
            let is_about_all = matches!(test.operator, Operator::Every(_)) == test.passes;
            if is_about_all {
                for_all = both(&for_all, &ways(inner, test.passes));
            } else {
                wanted.push(ways(inner, test.passes));
            }
            items.extend(solutions(&ways(inner, !test.passes)).into_iter().take(1));
        }
        if wanted.is_empty() && items.is_empty() {
            return Vec::new();
        }
        if wanted.is_empty() {
            wanted.push(vec![Vec::new()]);
        }
        let choices: Vec<_> = wanted.iter().map(|ways| solutions(&both(ways, &for_all))).collect();
        let lists: Vec<Vec<&Value>> = one_at_a_time(&choices).collect();
        let mixed = lists.iter().take(1).map(|list| list.iter().copied().chain(&items).collect());
        lists.iter().cloned().chain(mixed).chain([Vec::new()]).map(|list| json!(list)).collect()
    }
}

fn solutions(ways: &[Vec<Test>]) -> Vec<Value> {
    ways.iter().flat_map(|tests| documents(&slots(tests), 8)).take(MOST_VALUES).collect()
}

pub(super) fn bound(operator: &Operator) -> Option<&Number> {
    match operator {
        Operator::Gt(it) | Operator::Gte(it) | Operator::Lt(it) | Operator::Lte(it) => Some(it),
        _ => None,
    }
}

/// A whole number is written without a fraction.
pub(super) fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { json!(whole) } else { json!(value) }
}

fn text_shapes(operator: &Operator) -> Option<Vec<Shape>> {
    Some(match operator {
        Operator::Eq(value) => vec![Shape::literal(value.as_str()?)],
        Operator::Member(values) => {
            values.iter().filter_map(Value::as_str).map(Shape::literal).collect()
        }
        Operator::Prefix(text) => vec![Shape::prefix(text)],
        Operator::PathPrefix(path) => {
            vec![Shape::prefix(&format!("{}/", path.trim_end_matches('/'))), Shape::literal(path)]
        }
        Operator::Contains(text) => {
            vec![Shape::literal(text), Shape::anything().then(&Shape::prefix(text))]
        }
        Operator::Glob(glob) => Shape::globs(glob.as_str()),
        Operator::Regex(regex) => Shape::regexes(regex.as_str()),
        _ => return None,
    })
}
