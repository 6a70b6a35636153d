//! Rules for tools that keep to the amounts and destinations that were seen.

use std::collections::{BTreeMap, BTreeSet};

use effects::pattern::{escape, tool_key};
use policy::{
    Event,
    grant::limits::{Directive, directives},
    number,
};
use serde_json::{Value, json};

use super::Prompt;

/// A longer list is a copy of the log, not a habit.
pub(super) const MOST_VALUES: usize = 20;
/// Whoever takes a `to` usually takes these too.
const COPIES: [&str; 2] = ["cc", "bcc"];

type Key<'a> = Vec<&'a str>;

/// The selectors for `prompts`, which are calls of `tool`: one for each set of keys that they use
/// at `least` this often.
pub(super) fn selectors(
    tool: &str,
    prompts: &[&Prompt<'_>],
    least: u64,
    declined: &[&Event],
) -> Vec<Value> {
    let mut groups: BTreeMap<Vec<Key<'_>>, (u64, Vec<Directive<'_>>)> = BTreeMap::new();
    for prompt in prompts {
        let given = directives(&prompt.event.arguments);
        let keys: BTreeSet<_> = given.iter().map(|it| it.key.clone()).collect();
        let (times, seen) = groups.entry(keys.into_iter().collect()).or_default();
        *times += prompt.times;
        seen.extend(given);
    }
    let mut known: BTreeSet<Key<'_>> = groups.keys().flatten().cloned().collect();
    if known.contains(&vec!["to"]) {
        known.extend(COPIES.map(|name| vec![name]));
    }
    let is_own = |event: &&&Event| event.tool.as_deref().map(tool_key) == Some(tool_key(tool));
    let declined: Vec<_> =
        declined.iter().filter(is_own).map(|it| directives(&it.arguments)).collect();

    let habits = groups.iter().filter(|(_, (times, _))| *times >= least);
    let selector = |(keys, (_, seen)): (&Vec<Key<'_>>, &(u64, Vec<Directive<'_>>))| {
        let of_key = |key: &Key<'_>| Range::of(seen.iter().filter(|it| it.key == *key));
        let ranges: Vec<_> = keys.iter().map(of_key).collect::<Option<_>>()?;
        let unused: Vec<_> = known.iter().filter(|key| !keys.contains(key)).collect();
        let would_allow = |call: &Vec<Directive<'_>>| {
            let has = |(key, range): (&Key<'_>, &Range)| {
                call.iter().any(|it| it.key == *key && range.holds(it))
            };
            keys.iter().zip(&ranges).all(has) && call.iter().all(|it| !unused.contains(&&it.key))
        };
        if declined.iter().any(would_allow) {
            return None;
        }
        let tests = keys.iter().zip(&ranges).map(|(key, range)| range.test(&spelt(key)));
        let absent = unused.iter().map(|key| json!({"key": spelt(key), "exists": false}));
        let tests: Vec<_> = tests.chain(absent).collect();
        Some(match tests.is_empty() {
            true => json!({"tool": escape(tool)}),
            false => json!({"tool": escape(tool), "match": joined("all", tests)}),
        })
    };
    habits.filter_map(selector).collect()
}

/// What one argument has been.
#[derive(Default)]
struct Range {
    most: Option<Value>,
    values: Vec<Value>,
    /// The items of its lists.
    items: Vec<Value>,
}

impl Range {
    fn of<'d, 'a: 'd>(seen: impl Iterator<Item = &'d Directive<'a>>) -> Option<Self> {
        let mut range = Self::default();
        for directive in seen {
            if directive.ceiling().is_some() {
                let most = range.most.take().filter(|most| directive.is_within(most));
                range.most = most.or_else(|| Some(directive.value.clone()));
                continue;
            }
            let list =
                if directive.items().is_some() { &mut range.items } else { &mut range.values };
            for value in directive.seen() {
                if !list.iter().any(|known| number::equal(known, &value)) {
                    list.push(value);
                }
                if list.len() > MOST_VALUES {
                    return None;
                }
            }
        }
        Some(range)
    }

    fn holds(&self, directive: &Directive<'_>) -> bool {
        let listed = Value::from([&*self.values, &self.items].concat());
        self.most.iter().chain([&listed]).any(|limit| directive.is_within(limit))
    }

    fn test(&self, key: &Value) -> Value {
        let mut tests = one_of(&self.values);
        tests.extend(self.most.iter().map(|most| json!({"gt": 0, "lte": most})));
        if !self.items.is_empty() {
            tests.push(json!({"every": joined("any", one_of(&self.items))}));
        }
        tests.iter_mut().for_each(|test| test["key"] = key.clone());
        joined("any", tests)
    }
}

/// Tests, of which one passes for each of `values` and for any page of the sites among them.
fn one_of(values: &[Value]) -> Vec<Value> {
    let site = |value: &Value| {
        let text = value.as_str()?;
        policy::grant::parts::site(text)
            .filter(|site| text.strip_suffix('*') == Some(site))
            .map(str::to_owned)
    };
    let plain: Vec<_> = values.iter().filter(|value| site(value).is_none()).collect();
    let sites = values.iter().filter_map(site).map(|site| json!({"prefix": site}));
    sites.chain((!plain.is_empty()).then(|| json!({"member": plain}))).collect()
}

pub(super) fn joined(word: &str, mut tests: Vec<Value>) -> Value {
    if tests.len() == 1 { tests.remove(0) } else { json!({word: tests}) }
}

fn spelt(key: &[&str]) -> Value {
    let whole = [&["arguments"], key].concat();
    if key.iter().any(|name| name.contains('.')) { json!(whole) } else { json!(whole.join(".")) }
}
