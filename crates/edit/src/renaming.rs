//! Keeps a profile's tests on the rules that they name, when those get other names.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::test_steps::TestStep;

/// Writes the new names into the tests. `place` gives where each of `old_rules` now is in `profile`.
pub(crate) fn follow(
    old_rules: &[Value],
    profile: &mut Map<String, Value>,
    place: &dyn Fn(usize) -> Option<usize>,
) {
    let Some(Value::Array(rules)) = profile.get("rules") else { return };
    let mut counts = BTreeMap::<String, usize>::new();
    (0..rules.len()).for_each(|index| *counts.entry(name(rules, index)).or_default() += 1);
    let mut new_names = Map::new();
    for index in 0..old_rules.len() {
        let old = name(old_rules, index);
        // Of two rules with one name, a test means the one that keeps it.
        let new = place(index).filter(|_| !new_names.contains_key(&old));
        // A name that another rule has too would turn the test to that rule.
        let is_own = |new: &String| counts.get(new) == Some(&1);
        new_names.insert(old, new.map(|index| name(rules, index)).filter(is_own).into());
    }
    let renamed =
        |old: &str| new_names.get(old)?.as_str().filter(|new| *new != old).map(str::to_owned);
    // A check's result may also be given under the name of its evaluator or program.
    let checkers = |rule: &Value| {
        ["/check/evaluator", "/check/program", "/rewrite/program"]
            .map(|at| rule.pointer(at).cloned())
    };
    let checkers: Vec<Value> = rules.iter().flat_map(checkers).flatten().collect();
    let is_checker = |key: &str| checkers.iter().any(|name| name == key);
    for test in profile.get_mut("tests").and_then(Value::as_array_mut).into_iter().flatten() {
        for step in TestStep::all(test) {
            let expected: &mut [Value] = match test.pointer_mut(&format!("{}/rules", step.expect)) {
                Some(Value::Array(names)) => names,
                Some(only) => std::slice::from_mut(only),
                None => &mut [],
            };
            for name in expected {
                if let Some(new) = name.as_str().and_then(renamed) {
                    *name = new.into();
                }
            }
            if let Some(Value::Object(checks)) = test.pointer_mut(&format!("{}/checks", step.at)) {
                for (key, result) in std::mem::take(checks) {
                    match renamed(&key).filter(|_| !is_checker(&key)) {
                        Some(new) => _ = checks.insert(new, result),
                        None => _ = checks.entry(key).or_insert(result),
                    }
                }
            }
        }
    }
}

/// A rule without a name is called by its place.
fn name(rules: &[Value], index: usize) -> String {
    match rules.get(index).and_then(|rule| rule.get("name")) {
        Some(Value::String(name)) => name.clone(),
        Some(other) => other.to_string(),
        None => format!("rule-{}", index + 1),
    }
}
