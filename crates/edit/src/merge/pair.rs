//! Finds each rule or test of one list again in another, though moved, renamed or changed.

use std::collections::VecDeque;

use foldhash::HashMap;
use serde_json::Value;

use crate::render::{self, Syntax};

/// The keys that say which calls a rule or a test is about.
pub(super) const SUBJECT_KEYS: [&str; 14] = [
    "action", "tool", "command", "does", "target", "path", "access", "host", "match", "during",
    "over", "at", "event", "steps",
];

/// What an item has become.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// Its place in the new list.
    pub(super) new: usize,
    /// False if it might as well have been replaced by another.
    pub(super) is_sure: bool,
}

/// For each item of `old`, what it is in `new`.
pub(super) fn changed(old: &[Value], new: &[Value]) -> Vec<Option<Pair>> {
    let mut pairing = Pairing::new(old, new);
    pairing.equal_ends();
    pairing.by(&|item| vec![spelt(item)], &|_, _| true);

    // A name that now has another body, while its body has another name, may have been given away.
    let mut holders: HashMap<String, Vec<&Value>> = HashMap::default();
    for index in pairing.free_new() {
        holders.entry(without_name(&new[index])).or_default().push(&new[index]);
    }
    pairing.by(&name, &|old, new| {
        holders.get(&without_name(old)).is_none_or(|holders| holders.contains(&new))
    });
    pairing.by(&|item| vec![without_name(item)], &|_, _| true);
    pairing.by(&subject, &|old, new| name(old) == name(new));
    pairing.by(&subject_items, &|old, new| name(old) == name(new) && differences(old, new) == 1);
    pairing.in_same_place();
    pairing.pairs
}

/// For each item that one side added, the same one among those that the other added.
pub(super) fn added(one: &[Value], other: &[Value]) -> Vec<Option<Pair>> {
    let mut pairing = Pairing::new(one, other);
    pairing.by(&|item| vec![spelt(item)], &|_, _| true);
    pairing.by(&name, &|_, _| true);
    pairing.pairs
}

struct Pairing<'a> {
    old: &'a [Value],
    new: &'a [Value],
    pairs: Vec<Option<Pair>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn new(old: &'a [Value], new: &'a [Value]) -> Self {
        Self { old, new, pairs: vec![None; old.len()], is_taken: vec![false; new.len()] }
    }

    fn join(&mut self, old: usize, new: usize, is_sure: bool) {
        self.pairs[old] = Some(Pair { new, is_sure });
        self.is_taken[new] = true;
    }

    fn free_new(&self) -> Vec<usize> {
        (0..self.new.len()).filter(|index| !self.is_taken[*index]).collect()
    }

    /// Tells equal items apart by where they stand.
    fn equal_ends(&mut self) {
        let (old, new) = (self.old, self.new);
        let prefix = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let ends = (prefix..old.len()).rev().zip((prefix..new.len()).rev());
        let suffix = ends.take_while(|(from, to)| old[*from] == new[*to]);
        for (from, to) in (0..prefix).map(|index| (index, index)).chain(suffix) {
            self.join(from, to, true);
        }
    }

    /// Pairs the free items that share a mark, in order. A mark that several have is no proof.
    fn by(
        &mut self,
        marks: &dyn Fn(&Value) -> Vec<String>,
        is_sure: &dyn Fn(&Value, &Value) -> bool,
    ) {
        let mut bearers: HashMap<String, (VecDeque<usize>, [usize; 2])> = HashMap::default();
        for index in self.free_new() {
            for mark in marks(&self.new[index]) {
                let (free, counts) = bearers.entry(mark).or_default();
                free.push_back(index);
                counts[1] += 1;
            }
        }
        let free_old = (0..self.old.len()).filter(|index| self.pairs[*index].is_none());
        let free_old: Vec<_> = free_old.map(|index| (index, marks(&self.old[index]))).collect();
        for mark in free_old.iter().flat_map(|(_, marks)| marks) {
            bearers.entry(mark.clone()).or_default().1[0] += 1;
        }
        for (index, mut marks) in free_old {
            marks.sort_by_key(|mark| bearers.get(mark).map(|(_, counts)| counts[0] + counts[1]));
            let found = marks.iter().find_map(|mark| {
                let (free, counts) = bearers.get_mut(mark)?;
                let new = std::iter::from_fn(|| free.pop_front()).find(|new| !self.is_taken[*new]);
                Some((new?, *counts == [1, 1]))
            });
            if let Some((to, is_alone)) = found {
                let (old, new) = (&self.old[index], &self.new[to]);
                self.join(index, to, old == new || (is_alone && is_sure(old, new)));
            }
        }
    }

    /// An item without a name may be known only by what it follows.
    fn in_same_place(&mut self) {
        let mut next = 0;
        for index in 0..self.old.len() {
            let is_unnamed = |item: &Value| item.get("name").is_none();
            if self.pairs[index].is_none()
                && self.is_taken.get(next) == Some(&false)
                && (is_unnamed(&self.old[index]) || is_unnamed(&self.new[next]))
            {
                self.join(index, next, false);
            }
            next = self.pairs[index].map_or(next, |pair| pair.new + 1);
        }
    }
}

/// The same text for equal values.
pub(super) fn spelt(value: &Value) -> String {
    render::inline(value, Syntax::Json)
}

fn name(item: &Value) -> Vec<String> {
    item.get("name").map(spelt).into_iter().collect()
}

fn without_name(item: &Value) -> String {
    let mut item = item.clone();
    _ = item.as_object_mut().map(|keys| keys.remove("name"));
    spelt(&item)
}

fn subject(item: &Value) -> Vec<String> {
    vec![SUBJECT_KEYS.map(|key| spelt(&item[key])).join("\n")]
}

/// Each command, path, host and so on that it lists.
fn subject_items(item: &Value) -> Vec<String> {
    let given = SUBJECT_KEYS.iter().filter_map(|key| Some((key, item.get(key)?)));
    let marks = given.flat_map(|(key, value)| {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        items.iter().map(move |item| format!("{key} {}", spelt(item.get("run").unwrap_or(item))))
    });
    marks.collect()
}

/// In how many keys they differ.
fn differences(old: &Value, new: &Value) -> usize {
    let entries = |item| Value::as_object(item).into_iter().flatten();
    entries(old).filter(|(key, value)| new.get(key) != Some(value)).count()
        + entries(new).filter(|(key, _)| old.get(key).is_none()).count()
}
