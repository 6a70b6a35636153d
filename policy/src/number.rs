//! Arithmetic on JSON numbers that gives the answers people expect.

use std::cmp::Ordering;

use serde_json::{Number, Value};

/// Equality with numbers compared by value, at any depth.
pub(crate) fn equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => compare(left, right).is_eq(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(l, r)| equal(l, r))
        }
        (Value::Object(left), Value::Object(right)) => {
            let agrees = |(key, l): (&String, _)| right.get(key).is_some_and(|r| equal(l, r));
            left.len() == right.len() && left.iter().all(agrees)
        }
        _ => left == right,
    }
}

/// Compares by value, so that 1 equals 1.0, and integers too large for a float stay distinct.
pub(crate) fn compare(left: &Number, right: &Number) -> Ordering {
    match (whole(left), whole(right)) {
        (Some(left), Some(right)) => left.cmp(&right),
        _ => float(left).partial_cmp(&float(right)).unwrap_or(Ordering::Equal),
    }
}

pub(crate) fn add(left: &Number, right: &Number) -> Number {
    let exact = left.as_i64().zip(right.as_i64()).and_then(|(left, right)| left.checked_add(right));
    let inexact = || Number::from_f64(sum(float(left), float(right)));
    exact.map(Number::from).or_else(inexact).unwrap_or_else(|| left.clone())
}

/// The finite sum, rounded to the 15 digits that a float holds, so that 0.1 and 0.2 make 0.3.
pub(crate) fn sum(left: f64, right: f64) -> f64 {
    let sum = (left + right).clamp(f64::MIN, f64::MAX);
    if sum.fract() == 0.0 { sum } else { format!("{sum:.14e}").parse().unwrap_or(sum) }
}

/// `number` as an integer, if it is one, however it is written.
pub(crate) fn whole(number: &Number) -> Option<i128> {
    let from_float = || number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 1e38);
    number.as_i128().or_else(|| from_float().map(|n| n as i128))
}

fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or_default()
}
